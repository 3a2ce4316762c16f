// Uses the class page as a reader would, and says what it shows. use-page.txt has the right answers.
(async () => {
  const lines = [];
  const say = (what, value) => lines.push(`${what}: ${value}`);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const texts = (selector, root) => all(selector, root).map((node) => node.textContent).join(" | ");

  say("headings", texts("th"));
  say("pass rate", texts("#rates span"));
  for (const list of all("#lists > details")) {
    say(texts("summary", list), texts("a", list));
  }
  all("#more")[0].click();
  for (const card of all(".mistake")) {
    say(`card of ${texts("a", card)}`, `${texts(":scope > p", card)} ${texts("dd", card).replace(/ +/g, " ")}`);
  }
  say("a comment on a card", texts(".mistake .lines").includes("Jane"));

  for (const query of ["Jane Doe", "doejane", "jose munoz", "MUÑOZ", "S002", "noe ed", ""]) {
    all("#search")[0].value = query;
    all("#search")[0].dispatchEvent(new Event("input"));
    say(`search "${query}"`, texts("#rows a"));
  }
  all("th button")[1].click();
  all("th button")[1].click();
  say("by score, downwards", texts("#rows .score"));

  const table = all("#table")[0];
  const firstLink = all("#rows a")[1];
  table.scrollTop = firstLink.closest("tr").offsetTop;
  firstLink.focus({ preventScroll: true });
  firstLink.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
  say("focus is below the headings", firstLink.getBoundingClientRect().top >= all("th")[0].getBoundingClientRect().bottom);

  const changed = () => new Promise((resolve) => addEventListener("hashchange", resolve));
  const enter = (value) => Object.assign(all("#search")[0], { value }).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  enter("small");
  say("Enter on two results", `"${location.hash}"`);
  enter("two");
  await changed();
  say("Enter on one", `${texts("dialog[open] h2")}with ${texts("#code h3")}`);
  location.hash = "#student=doejane_4711";
  await changed();
  say("by the download's name", texts("dialog[open] h2"));
  all("#rows a").find((link) => link.textContent === "Doe, Jane").click();
  await changed();
  say("address", location.hash);
  say("open", texts("dialog[open] h2"));
  say("marked", all("#code .marked")[0].textContent);
  const { top, bottom } = all("#code .marked")[0].getBoundingClientRect();
  say("in view on a narrow screen", innerWidth < 600 && top > 0 && bottom < innerHeight);
  say("markup in code is text", texts("#code").includes("<img src=x>"));
  say("images", all("img").length);

  document.body.append(Object.assign(document.createElement("pre"), { id: "said", textContent: `${lines.join("\n")}\n` }));
})();
