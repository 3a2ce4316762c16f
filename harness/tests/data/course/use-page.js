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
  for (const card of all(".mistake")) {
    say(`card ${texts("dd", card).replace(/ +/g, " ")}`, texts("a", card));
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

  const opened = new Promise((resolve) => addEventListener("hashchange", resolve));
  all("#rows a").find((link) => link.textContent === "Doe, Jane").click();
  await opened;
  say("address", location.hash);
  say("open", texts("dialog[open] h2"));
  say("marked", all("#code .marked")[0].textContent);
  say("markup in code is text", texts("#code").includes("<img src=x>"));
  say("images", all("img").length);

  document.body.append(Object.assign(document.createElement("pre"), { id: "said", textContent: `${lines.join("\n")}\n` }));
})();
