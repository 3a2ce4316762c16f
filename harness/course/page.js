// Draws the page. Whatever came from a student goes in as text, and never as markup.
"use strict";

const $ = (id) => document.getElementById(id);
const { tally, students } = JSON.parse($("data").textContent);
const graded = students.filter((student) => student.points);
const ungraded = students.filter((student) => !student.points);
const assignments = Object.keys(tally.assignments);
const MISTAKES_AT_FIRST = 6;
students.forEach((student, index) => (student.anchor = `#student-${index + 1}`));

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const rounded = (number) => Math.round(number * 100) / 100;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const shortName = (name) => (assignments.length > 1 ? name : name.split("/")[1]);
const link = (student) => element("a", { href: student.anchor }, student.name);
const nameCell = (student) => element("td", {}, link(student), " ", element("small", {}, student.id));

function drawFigures() {
  const scores = graded.map((student) => student.score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const outOf = (score) => (scores.length ? `${Math.round(score * 10) / 10} / ${tally.max_score}` : "none");
  const figures = {
    Students: students.length,
    Mean: outOf(scores.reduce((sum, score) => sum + score, 0) / scores.length),
    Median: outOf((scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2),
    "Full marks": scores.filter((score) => score >= tally.max_score).length,
    "Not graded": ungraded.length,
  };
  if (students.some((student) => student.late)) {
    figures.Late = students.filter((student) => student.late === "yes").length;
  }
  $("assignments").append(assignments.join(", "));
  for (const [name, value] of Object.entries(figures)) {
    $("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  }
}

// Full marks have a bar of their own.
function drawHistogram() {
  const bins = Array(11).fill(0);
  for (const student of graded) {
    bins[Math.floor((10 * student.score) / (tally.max_score || 1) + 1e-9)]++;
  }
  bins.forEach((count, bin) => {
    const bar = element("div", { className: "bar", style: `height: ${(80 * count) / Math.max(1, ...bins)}%` });
    const label = element("small", {}, bin < 10 ? `${bin * 10}+` : "100");
    $("histogram").append(element("div", {}, count || "", bar, label));
  });
}

function drawRates() {
  for (const [name, counts] of Object.entries(tally.functions)) {
    const percent = (kind) => (100 * counts[kind]) / graded.length;
    const part = (kind) => element("div", { className: kind, style: `width: ${percent(kind)}%` });
    const title = `${counts.passed} passed and ${counts.failed} failed, of ${graded.length}`;
    $("rates").append(
      element("code", {}, shortName(name)),
      element("div", { className: "track", title }, part("passed"), part("failed")),
      element("span", {}, `${Math.floor(percent("passed"))}%`),
    );
  }
}

function board(marks) {
  const cells = [...marks].map((mark) => element("b", { className: mark.toUpperCase() }, mark));
  return element("div", { className: "board", role: "img", ariaLabel: `The board "${marks}"` }, ...cells);
}

function mistakeCard(mistake) {
  const who = mistake.students.map((index) => link(students[index]));
  const words = element("div", {},
    element("h3", {}, counted(who.length, "student"), element("code", {}, shortName(mistake.function))),
    element("p", {}, mistake.cause),
    element("p", { className: "verdict" }, mistake.summary),
    element("details", {}, element("summary", {}, "Who"), ...who));
  return element("article", { className: "mistake" }, mistake.board && board(mistake.board), words);
}

function drawMistakes(count) {
  const cards = tally.mistakes.slice(0, count).map(mistakeCard);
  const left = tally.mistakes.length - cards.length;
  $("mistakes").replaceChildren(...(cards.length ? cards : ["None."]));
  Object.assign($("more"), {
    hidden: left === 0,
    textContent: `Show more (${left} left)`,
    onclick: () => drawMistakes(count * 4),
  });
}

function drawUngraded() {
  $("ungraded-section").hidden = ungraded.length === 0;
  for (const student of ungraded) {
    const whose = student.status === "grader fault" ? "The grader's fault: " : "";
    $("ungraded").append(element("tr", {}, nameCell(student), element("td", {}, whose, student.note)));
  }
}

function drawTable() {
  const functionColumn = ([name, { max_score }]) => ({
    title: shortName(name),
    value: (student) => student.points[name] ?? 0,
    look: (points) => (points < max_score ? "lost" : ""),
  });
  const columns = [
    { title: "Student", value: (student) => student.name },
    { title: "Score", value: (student) => rounded(student.score), look: () => "score" },
    { title: "Late", value: (student) => (student.late === "yes" ? "late" : "") },
    ...Object.entries(tally.functions).map(functionColumn),
    { title: "Note", value: (student) => student.note },
  ];
  const cell = (student, { value, look }) =>
    element("td", { className: look?.(value(student)) ?? "" }, value(student));
  for (const student of graded) {
    student.row = element("tr", {}, nameCell(student), ...columns.slice(1).map((column) => cell(student, column)));
  }

  function sortBy({ heading, value }) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const order = (a, b) => (typeof a === "number" ? a - b : a.localeCompare(b));
    columns.forEach((column) => column.heading.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const sorted = [...graded].sort((a, b) => sign * order(value(a), value(b)));
    $("graded").replaceChildren(...sorted.map((student) => student.row));
  }
  for (const column of columns) {
    column.heading = element("th", {}, element("button", { onclick: () => sortBy(column) }, column.title));
    $("headings").append(column.heading);
  }
  sortBy(columns[0]);

  $("search").oninput = () => {
    const wanted = $("search").value.toLowerCase();
    for (const student of graded) {
      student.row.hidden = !`${student.name} ${student.id}`.toLowerCase().includes(wanted);
    }
  };
}

// The address names the student whose feedback is open, so Back closes it and a link opens it.
function showFeedback() {
  const student = students.find(({ anchor }) => anchor === location.hash);
  if (!student) {
    $("feedback").close();
    return;
  }
  Object.assign($("feedback-file"), { href: student.file, textContent: student.file });
  $("feedback-text").textContent = student.feedback;
  if (!$("feedback").open) $("feedback").showModal();
}

drawFigures();
drawHistogram();
drawRates();
drawMistakes(MISTAKES_AT_FIRST);
drawUngraded();
drawTable();
showFeedback();
window.onhashchange = showFeedback;
$("feedback").onclose = () => location.replace("#class");
