// Draws the page from the data that page.c wrote. Whatever came from a student goes in as text,
// and never as markup.
"use strict";

/**
 * @typedef {object} Student
 * @property {string} name
 * @property {string} id
 * @property {string} key
 * @property {string} status
 * @property {""|"yes"|"no"} late
 * @property {string} note
 * @property {number} [own] the place of the student's own submission, or their team's
 * @property {number} [work] the place of the submission that counts for them
 * @property {string} [file]
 * @property {number} [score]
 * @property {number} [late_penalty]
 * @property {number} [adjustment]
 * @property {string[]} [logins] in the gradebook
 * @typedef {object} Submission Only a graded one has the optional fields.
 * @property {string} name
 * @property {string} id
 * @property {string} stem
 * @property {number[]} [points] one for each function
 * @property {string[]} [verdicts] one for each function
 * @property {number} [deductions]
 * @typedef {object} Example One student's failure, with the fields of tttgrade's JSON.
 * @property {number} submission
 * @property {string} verdict
 * @property {string} cause
 * @property {string} [diagnosis] the cause, if it was confirmed
 * @property {string} [call]
 * @property {string} [expected]
 * @property {string} [returned]
 * @property {boolean} [is_hidden_case]
 * @property {string} [board]
 * @property {number} [board_columns]
 * @property {string} [file]
 * @property {number} [line]
 * @property {{file?: string, line?: number, text: string}} [hint]
 * @typedef {{function: string, submissions: number[], example: Example, shares_case: boolean}} Mistake
 * @typedef {{student?: number, label?: string, remark: string}} Listed The label is for one who has left.
 * @typedef {{name: string, text: string, is_cut: boolean, marks: {line: number, text: string}[]}} Source
 * @typedef {{title: string, value: (student: Student) => string|number|undefined, look?: (student: Student) => string}} Column
 * @typedef {object} ClassData
 * @property {number} max_score
 * @property {string[]} assignments
 * @property {string[]} functions
 * @property {Student[]} students
 * @property {Submission[]} submissions
 * @property {{assignment: string, submissions: number[]}[]} identical
 * @property {Mistake[]} mistakes
 * @property {{title: string, explanation?: string, items: Listed[]}[]} lists
 * @property {Listed[]} changes
 */

const MISTAKES_AT_FIRST = 6;
const LONGEST_OPEN_LIST = 8;
const ROWS_AT_FIRST = 100;
const MILLISECONDS_BEFORE_THE_REST = 200;
const LINES_AROUND_A_MISTAKE = 3;
const MOST_LINES_ON_A_CARD = 16;
const LISTS_IN_FIGURES = ["Not graded", "Nothing handed in"];
const NARROW_SCREEN = "(max-width: 700px)";

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/** @type {ClassData} */
const data = JSON.parse(byId("data").textContent);
const { students, submissions } = data;

// ---- Small helpers ----

/** @type {(tag: string, properties: object, ...children: (Node|string)[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @type {(number: number) => number} */
const rounded = (number) => Math.round(number * 100) / 100;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(name: string) => string} */
const shortName = (name) => (data.assignments.length > 1 ? name : name.split("/")[1]);

/** @type {(student: Student) => Submission|undefined} */
const workOf = (student) => submissions[student.work ?? -1];

/** @type {(student: Student) => {feedback: string, is_concealed: boolean, sources: Source[]}} */
const detailsOf = (student) => JSON.parse(byId(`details-${students.indexOf(student)}`).textContent);

/**
 * For each submission, the students who have it in that field.
 * @type {(field: "own"|"work") => Student[][]}
 */
function studentsBySubmission(field) {
  /** @type {Student[][]} */
  const lists = submissions.map(() => []);
  for (const student of students) {
    lists[student[field] ?? -1]?.push(student);
  }
  return lists;
}
const authors = studentsBySubmission("own");
const credited = studentsBySubmission("work");

/** @type {(owner: {name: string, id: string}) => string} */
const addressOf = ({ name, id }) =>
  `#student=${encodeURIComponent([name, id].filter(Boolean).join("_")).replaceAll("'", "%27")}`;

/**
 * An address holds the student's name and id, so it never opens someone else after a regrade.
 * @type {Map<Student, string>}
 */
const addresses = new Map();
/** @type {Map<string, Student>} */
const studentAt = new Map();
for (const student of students) {
  let address = addressOf(student);
  if (studentAt.has(address)) {
    address += encodeURIComponent(`_${student.key}`);
  }
  addresses.set(student, address);
  studentAt.set(address, student);
}
// A run without the gradebook knows a student by the download's name, and its links work here too.
submissions.forEach((submission, place) => {
  if (authors[place].length === 1 && !studentAt.has(addressOf(submission))) {
    studentAt.set(addressOf(submission), authors[place][0]);
  }
});

/** @type {(student: Student) => HTMLElement} */
const link = (student) => element("a", { href: addresses.get(student) }, student.name);

/** @type {(student: Student) => (Node|string)[]} */
const linkAndId = (student) => [link(student), " ", element("small", {}, student.id)];

/** @type {(summary: string, open: boolean, ...content: Node[]) => HTMLElement} */
const foldedPart = (summary, open, ...content) => element("details", { open }, element("summary", {}, summary), ...content);

// ---- Who needs following up ----

const isLatenessKnown = students.some((student) => student.late);

/** @type {(title: string, hint: string, items: (Node|string)[][]) => void} */
function drawList(title, hint, items) {
  if (items.length > 0) {
    byId("lists").append(foldedPart(`${title} (${items.length})`, items.length <= LONGEST_OPEN_LIST,
      element("p", { className: "hint", hidden: !hint }, hint),
      element("ul", {}, ...items.map((item) => element("li", {}, ...item)))));
  }
}

/** @type {(listed: Listed) => (Node|string)[]} */
function listItem({ student, label, remark }) {
  const who = student === undefined ? [label ?? ""] : linkAndId(students[student]);
  return [...who, " ", remark];
}

function drawLists() {
  drawList("Changed since the last run", "The same is in changes.csv.", data.changes.map(listItem));
  for (const { title, explanation, items } of data.lists) {
    drawList(title, explanation ? `… ${explanation}.` : "", items.map(listItem));
  }
  drawList(
    "Groups with identical code",
    "Each group's solutions compile to the same code, whatever their names, comments and layout. " +
      "That is no verdict: partners, a short task or code from a lecture can explain it. No student sees this.",
    data.identical.map((group) => [
      element("span", { className: "names" }, ...group.submissions.flatMap((place) => authors[place]).map(link)),
      element("small", {}, group.assignment),
    ]),
  );
  byId("lists-section").hidden = byId("lists").childElementCount === 0;
}

// ---- Figures and charts ----

const scores = students.flatMap((student) => student.score ?? []).sort((a, b) => a - b);

function drawFigures() {
  /** @type {(score: number) => string} */
  const outOf = (score) => (scores.length ? `${Math.round(score * 10) / 10} / ${data.max_score}` : "none");
  const middle = (scores.length - 1) / 2;
  /** @type {Record<string, string|number>} */
  const figures = {
    Students: students.length,
    Mean: outOf(scores.reduce((sum, score) => sum + score, 0) / scores.length),
    Median: outOf((scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2),
    "Full marks": scores.filter((score) => score >= rounded(data.max_score)).length,
  };
  for (const { title, items } of data.lists) {
    if (LISTS_IN_FIGURES.includes(title) || (title === "Late" && isLatenessKnown)) {
      figures[title] = items.length;
    }
  }
  byId("assignments").append(data.assignments.join(", "));
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, `${value}`)));
  }
}

// Full marks and more have a bar of their own.
function drawHistogram() {
  const bins = Array(11).fill(0);
  for (const score of scores) {
    const tenths = Math.floor((10 * score) / (rounded(data.max_score) || 1) + 1e-9);
    bins[Math.min(10, tenths)]++;
  }
  bins.forEach((count, bin) => {
    const bar = element("div", { className: "bar", style: `height: ${(80 * count) / Math.max(1, ...bins)}%` });
    const label = element("small", {}, bin < 10 ? `${bin * 10}+` : "100");
    byId("histogram").append(element("div", {}, `${count || ""}`, bar, label));
  });
}

function drawRates() {
  const verdictLists = students.map((student) => workOf(student)?.verdicts ?? []).filter((list) => list.length);
  data.functions.forEach((name, place) => {
    const verdicts = verdictLists.map((list) => list[place]);
    const passed = verdicts.filter((verdict) => verdict === "pass").length;
    const failed = verdicts.filter((verdict) => !["pass", "not_started", ""].includes(verdict)).length;
    /** @type {(count: number) => number} */
    const percent = (count) => (100 * count) / Math.max(1, verdicts.length);
    const title = `${passed} passed and ${failed} failed, of ${verdicts.length}`;
    byId("rates").append(
      element("code", {}, shortName(name)),
      element("div", { className: "track", role: "img", title },
        element("div", { className: "passed", style: `width: ${percent(passed)}%` }),
        element("div", { className: "failed", style: `width: ${percent(failed)}%` })),
      element("span", {}, `${Math.round(percent(passed))}%`),
    );
  });
}

// ---- Mistakes ----

/**
 * A line that has to wrap goes on a little to the right of its own start.
 * @type {(text: string) => HTMLElement}
 */
function wrappingLine(text) {
  const indent = Math.min(12, Math.max(0, text.search(/\S/)) + 2);
  return element("div", { style: `padding-left: ${indent}ch; text-indent: -${indent}ch` }, text);
}

/** @type {(number: number, text: string, isMarked: boolean) => HTMLElement} */
function codeLine(number, text, isMarked) {
  const line = element("div", { className: isMarked ? "line marked" : "line" }, wrappingLine(text));
  line.dataset.number = `${number}`;
  return line;
}

/**
 * Comments may hold the student's name. The line ends stay, so the lines keep their numbers.
 * @type {(code: string) => string}
 */
function withoutComments(code) {
  const literalOrComment = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
  return code.replace(literalOrComment, (found) => (found[0] === "/" ? found.replace(/[^\n]/g, "") : found));
}

/**
 * The lines around the example's fault. Where only its function is known, that function.
 * @type {(example: Example, functionName: string) => HTMLElement[]}
 */
function exampleLines(example, functionName) {
  const place = example.hint?.line ? example.hint : example;
  const source = detailsOf(credited[example.submission][0]).sources.find(({ name }) => name === place.file);
  const lines = withoutComments(source?.text ?? "").split("\n");
  const at = (place.line ?? 0) - 1;
  const mayShowName = functionName === "compile"; // as in a line of prose above the code
  if (mayShowName || !lines[at]?.trim()) {
    return [];
  }
  const isHead = lines[at].includes(functionName) || /\bmain\s*\(/.test(lines[at]); // a part's code is main
  const isWholeFunction = place === example && /^\w/.test(lines[at]) && isHead;
  let first = Math.max(0, at - LINES_AROUND_A_MISTAKE);
  let last = at + LINES_AROUND_A_MISTAKE;
  if (isWholeFunction) {
    const end = lines.findIndex((line, number) => number >= at && /^}|^\w.*}\s*$/.test(line));
    first = at;
    last = end < 0 ? lines.length : end;
  }
  const shown = lines
    .map((text, number) => ({ text: text.trimEnd(), number }))
    .slice(first, last + 1)
    .filter(({ text }) => text)
    .slice(0, MOST_LINES_ON_A_CARD);
  const indent = Math.min(...shown.map(({ text }) => text.search(/\S/)));
  return shown.map(({ text, number }) => codeLine(number + 1, text.slice(indent), number === at && !isWholeFunction));
}

/** @type {(marks: string, columns: number) => HTMLElement} */
function board(marks, columns) {
  const style = `grid-template-columns: repeat(${columns}, auto)`;
  const cells = [...marks].map((mark) => element("b", {}, mark));
  return element("div", { className: "board", role: "img", ariaLabel: `The board "${marks}"`, style }, ...cells);
}

/**
 * The example's call and answers, under a heading that says for whom they hold.
 * @type {(mistake: Mistake, count: number) => HTMLElement[]}
 */
function exampleCase({ example, shares_case }, count) {
  /** @type {("call"|"expected"|"returned")[]} */
  const names = ["call", "expected", "returned"];
  const fields = names.filter((name) => example[name]);
  const hasMarks = Boolean(example.board?.trim());
  if (fields.length === 0) {
    return [];
  }
  const rows = fields.flatMap((name) => [
    element("dt", {}, name),
    element("dd", { className: `mono ${name}` }, example[name] ?? ""),
  ]);
  const drawn = hasMarks ? [board(example.board ?? "", example.board_columns ?? 3)] : [];
  let heading = "For one of them";
  if (count === 1) {
    heading = "For example";
  } else if (shares_case) {
    heading = "For each of them";
  }
  if (example.is_hidden_case) {
    heading += " (a hidden case, so keep it off a slide)";
  }
  return [element("h4", {}, heading), element("div", { className: "case" }, ...drawn, element("dl", {}, ...rows))];
}

/**
 * The confirmed cause, or else what is known: the grader's first sentence.
 * @type {(example: Example, count: number) => string}
 */
function headline({ diagnosis, verdict, cause }, count) {
  const isByAnswers = verdict === "wrong" && count > 1;
  return diagnosis ?? (isByAnswers ? `They fail in exactly the same way. ${cause}` : cause);
}

/**
 * The grader quotes code in backticks.
 * @type {(text: string) => (Node|string)[]}
 */
const withCode = (text) => text.split("`").map((part, place) => (place % 2 ? element("code", {}, part) : part));

/** @type {(mistake: Mistake) => Student[]} */
const studentsWith = (mistake) => mistake.submissions.flatMap((place) => credited[place]);

/** @type {(mistake: Mistake) => HTMLElement} */
function mistakeCard(mistake) {
  const { example } = mistake;
  const who = studentsWith(mistake);
  const card = element("article", { className: "mistake", tabIndex: -1 },
    element("h3", {}, counted(who.length, "student"), element("code", {}, shortName(mistake.function))),
    element("p", {}, ...withCode(headline(example, who.length))));
  card.append(...exampleCase(mistake, who.length));

  const lines = exampleLines(example, mistake.function.split("/")[1]);
  if (lines.length > 0) {
    card.append(element("h4", {}, "One student's code"), element("div", { className: "lines mono" }, ...lines));
  }
  const isHeadline = example.diagnosis || example.verdict === "compile_error";
  if (example.hint && !isHeadline) {
    card.append(element("p", { className: "hint" }, ...withCode(example.hint.text)));
  }
  card.append(foldedPart("Who", false, element("div", { className: "names" }, ...who.map(link))));
  return card;
}

function drawMistakes() {
  const mistakes = [...data.mistakes].sort((a, b) => studentsWith(b).length - studentsWith(a).length);
  let shown = 0;
  /** @type {(count: number) => HTMLElement[]} */
  function showMore(count) {
    const cards = mistakes.slice(shown, shown + count).map(mistakeCard);
    shown += cards.length;
    byId("mistakes").append(...cards);
    byId("more").hidden = shown === mistakes.length;
    byId("more").textContent = `Show more (${mistakes.length - shown} left)`;
    return cards;
  }
  if (showMore(MISTAKES_AT_FIRST).length === 0) {
    byId("mistakes").append("None.");
  }
  // The keyboard goes on from the first new card, also when the button has just disappeared.
  byId("more").onclick = () => showMore(2 * MISTAKES_AT_FIRST)[0].focus();
}

// ---- The table of students ----

/**
 * One who has no row in grades.csv has no status there, either.
 * @type {(student: Student) => string}
 */
const statusOf = (student) => (student.file || student.status === "excused" ? student.status : "no work");

/** @type {() => Column[]} */
function tableColumns() {
  /** @type {Column[]} */
  const columns = [
    { title: "Student", value: (student) => student.name },
    { title: "Score", value: (student) => student.score ?? statusOf(student), look: () => "score" },
  ];
  /** @type {(title: string, value: Column["value"]) => void} */
  function addIfUsed(title, value) {
    if (students.some(value)) {
      columns.push({ title, value });
    }
  }
  if (isLatenessKnown) {
    columns.push({ title: "Late", value: (student) => (student.late === "yes" ? "late" : undefined) });
  }
  addIfUsed("Penalty", (student) => -(student.late_penalty ?? 0) || undefined);
  addIfUsed("Adjustment", (student) => student.adjustment || undefined);
  data.functions.forEach((name, place) => {
    columns.push({
      title: shortName(name),
      value: (student) => workOf(student)?.points?.[place],
      look: (student) => ((workOf(student)?.verdicts?.[place] ?? "pass") === "pass" ? "" : "lost"),
    });
  });
  addIfUsed("Deductions", (student) => -(workOf(student)?.deductions ?? 0) || undefined);
  columns.push({ title: "Note", value: (student) => student.note || undefined });
  return columns;
}

/** @type {(student: Student, columns: Column[]) => HTMLElement} */
function tableRow(student, columns) {
  const cells = columns.slice(1).map(({ value, look }) => {
    const content = value(student) ?? "";
    const text = typeof content === "number" ? `${rounded(content)}` : content;
    return element("td", { className: look?.(student) ?? "" }, text);
  });
  return element("tr", {}, element("td", {}, ...linkAndId(student)), ...cells);
}

/** Letters that have no accent to take off, as people type them without one. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** @type {(text: string) => string[]} */
function searchWords(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return plain.replace(/[øłđðıßæœþ]/g, (letter) => PLAIN_LETTERS[letter]).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Each name with its words run together, so that "Jane Doe" and "doejane" find each other.
 * @type {(student: Student) => string}
 */
function searchText(student) {
  const upload = submissions[student.own ?? -1];
  const names = [student.name, student.id, upload?.name ?? "", upload?.id ?? "", ...(student.logins ?? [])];
  return names.map(searchWords).flatMap((words) => [words.join(""), words.reverse().join("")]).join(" ");
}

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Numbers come before words, and empty cells last, in either direction.
 * @type {(a: string|number|undefined, b: string|number|undefined, direction: number) => number}
 */
function compareCells(a, b, direction) {
  const kinds = ["number", "string", "undefined"];
  if (typeof a !== typeof b) {
    return kinds.indexOf(typeof a) - kinds.indexOf(typeof b);
  }
  if (typeof a === "number") {
    return direction * (a - Number(b));
  }
  return direction * collator.compare(`${a}`, `${b}`);
}

function drawTable() {
  const columns = tableColumns();
  const searchTexts = new Map(students.map((student) => [student, searchText(student)]));
  const sorted = [...students];
  let timer = 0;

  /** @type {(list: Student[]) => HTMLElement[]} */
  const rowsOf = (list) => list.map((student) => tableRow(student, columns));

  /** @type {() => Student[]} */
  function search() {
    const words = searchWords(byId("search").value);
    return sorted.filter((student) => words.every((word) => searchTexts.get(student)?.includes(word)));
  }

  /** @type {(event: KeyboardEvent) => void} */
  function openOnEnter(event) {
    const found = event.key === "Enter" && !event.isComposing ? search() : [];
    if (found.length === 1) {
      event.preventDefault();
      location.hash = addresses.get(found[0]) ?? "";
    }
  }

  // The first rows come at once, so that a large class opens and searches like a small one.
  function showFound() {
    const found = search();
    byId("found").textContent = byId("search").value.trim() ? `Found ${found.length} of ${students.length}.` : "";
    byId("rows").replaceChildren(...rowsOf(found.slice(0, ROWS_AT_FIRST)));
    clearTimeout(timer);
    timer = setTimeout(() => byId("rows").append(...rowsOf(found.slice(ROWS_AT_FIRST))), MILLISECONDS_BEFORE_THE_REST);
  }

  /** @type {(column: Column, heading: HTMLElement) => void} */
  function sortBy({ value }, heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    byId("headings").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    sorted.sort((a, b) => compareCells(value(a), value(b), direction));
    showFound();
  }

  for (const column of columns) {
    const heading = element("th", { scope: "col" });
    heading.append(element("button", { onclick: () => sortBy(column, heading) }, column.title));
    byId("headings").append(heading);
  }
  sortBy(columns[0], byId("headings").firstChild);
  byId("search").oninput = showFound;
  byId("search").onkeydown = openOnEnter;
}

// The headings and the names stay in view, and whatever has the focus must not end up under them.
function keepFocusInView() {
  const corner = byId("headings").firstChild;
  byId("table").addEventListener("focusin", (/** @type {FocusEvent} */ { target }) => {
    const cell = /** @type {HTMLElement} */ (target).closest("td, th");
    const covered = corner.getBoundingClientRect();
    if (cell?.matches("td")) {
      byId("table").scrollTop -= Math.max(0, covered.bottom - cell.getBoundingClientRect().top);
    } else if (cell && cell !== corner) {
      byId("table").scrollLeft -= Math.max(0, covered.right - cell.getBoundingClientRect().left);
    }
  });
}

// ---- One student's feedback and code ----

/**
 * Joins the lines of each paragraph, which were broken for 80 columns, and closes wide gaps.
 * @type {(lines: string[]) => string[]}
 */
function reflowed(lines) {
  /** @type {(line: string) => boolean} */
  const isProse = (line) => !/\s{2}|[|>✓✗]|---/.test(line.trim()) && line.trim() !== "";
  /** @type {string[]} */
  const joined = [];
  lines.forEach((line, number) => {
    const before = lines[number - 1] ?? "";
    const wasBroken = before.trim().length + line.trim().split(" ")[0].length >= 74;
    if (wasBroken && isProse(before) && isProse(line) && before.search(/\S/) === line.search(/\S/)) {
      joined[joined.length - 1] += ` ${line.trim()}`;
    } else {
      joined.push(line.includes("|") ? line : line.replace(/(\S) {14,}/g, "$1  "));
    }
  });
  return joined.map((line) => line.replace(/^ {4}/, ""));
}

/** @type {(feedback: string) => HTMLElement[]} */
function feedbackLines(feedback) {
  let lines = feedback.trimEnd().split("\n");
  if (matchMedia(NARROW_SCREEN).matches) {
    lines = reflowed(lines);
  }
  return lines.map(wrappingLine);
}

/** @type {(source: Source, stem: string) => HTMLElement[]} */
function sourceListing(source, stem) {
  const listing = element("div", { className: "lines mono" });
  source.text.replace(/\n$/, "").split("\n").forEach((text, index) => {
    const marks = source.marks.filter(({ line }) => line === index + 1);
    listing.append(codeLine(index + 1, text, marks.length > 0));
    listing.append(...marks.map((mark) => element("div", { className: "remark" }, mark.text)));
  });
  const parts = [element("h3", {}, source.name), listing];
  if (source.is_cut) {
    parts.push(element("p", { className: "hint" }, `The rest is in sources/${stem}/.`));
  }
  return parts;
}

// The address names the student who is shown, so Back closes the dialog and a link opens it.
function showStudent() {
  const student = studentAt.get(location.hash);
  if (!student) {
    byId("student").close();
    return;
  }
  const { feedback, is_concealed, sources } = detailsOf(student);
  const file = student.file ?? "";
  byId("student-name").replaceChildren(student.name, " ", element("small", {}, student.id));
  Object.assign(byId("feedback-file"), { href: file, textContent: file, hidden: !file });
  byId("concealed").hidden = !is_concealed;
  byId("feedback").replaceChildren(...feedbackLines(feedback));
  byId("code").replaceChildren(...sources.flatMap((source) => sourceListing(source, workOf(student)?.stem ?? "")));
  byId("code").hidden = sources.length === 0;
  if (!byId("student").open) {
    byId("student").showModal();
  }
  byId("panes").scrollTop = 0;
  byId("feedback").parentElement.scrollTop = 0;
  byId("code").scrollTop = 0;
  byId("code").querySelector(".marked")?.scrollIntoView({ block: "center" });
}

drawFigures();
drawHistogram();
drawRates();
drawMistakes();
drawLists();
drawTable();
keepFocusInView();
showStudent();
window.onhashchange = showStudent;
byId("student").onclose = () => history.replaceState(null, "", "#class");
