// Documents are other people's text, so it only ever enters the page as text nodes.
function add(parent, tag, text = "", className = "") {
  const element = Object.assign(document.createElement(tag), { textContent: text, className });
  parent.append(element);
  return element;
}

function showDocument(pane, example) {
  const spans = new Map();
  if (example.title) add(pane, "h4", example.title);
  let next = 0;
  for (const [index, text, heading] of example.sentences) {
    if (index > next) add(pane, "p", `[${index - next} sentences not shown]`);
    if (heading && text.startsWith(`${heading}:`)) add(pane, "div"); // a speaker's turn
    else if (heading) add(pane, "h4", heading);
    spans.set(index, add(pane, "span", text));
    pane.append(" ");
    next = index + 1;
  }
  if (example.length > next) add(pane, "p", `[${example.length - next} sentences not shown]`);
  return spans;
}

function showExample(browser, example) {
  const [summaries, pane] = [".summaries", ".document"].map((name) => browser.querySelector(name));
  const chosen = summaries.querySelector(".chosen strong")?.textContent;
  summaries.replaceChildren();
  pane.replaceChildren();
  const spans = showDocument(pane, example);

  const given = [["Query", example.query], ...example.references.map((text) => ["Reference", text])];
  for (const [label, text] of given.filter(([, text]) => text)) {
    const card = add(summaries, "div", "", "card given");
    add(card, "strong", label);
    add(card, "p", text);
  }

  const choosers = example.outputs.map((output) => {
    const card = add(summaries, "div", "", "card output");
    card.tabIndex = 0;
    add(card, "strong", output.system);
    card.append(" ");
    if (output.usesReference) add(card, "span", "uses reference", "badge");
    if (output.rouge1 !== null) add(card, "small", ` ROUGE-1 ${output.rouge1.toFixed(1)}`);
    if (output.query) add(card, "small", `; query: ${output.query}`);
    const prose = add(card, "p", output.sentences.length ? "" : "(empty)");
    const sentences = output.sentences.map((text) => add(prose, "span", `${text} `));

    function choose(event) {
      const all = output.sources.flat();
      const sought = output.sources[sentences.indexOf(event?.target)] ?? [];
      for (const other of summaries.children) other.classList.toggle("chosen", other === card);
      for (const [index, span] of spans) {
        span.classList.toggle("source", all.includes(index));
        span.classList.toggle("sought", sought.includes(index));
      }
      pane.scrollTop = (spans.get(sought[0] ?? Math.min(...all))?.offsetTop ?? 0) - 60;
    }
    card.addEventListener("click", choose);
    card.addEventListener("focus", choose);
    return choose;
  });
  choosers[Math.max(example.outputs.findIndex((output) => output.system === chosen), 0)]();
}

for (const browser of document.querySelectorAll(".browser")) {
  const examples = JSON.parse(browser.querySelector("script").textContent);
  const select = browser.querySelector("select");
  const show = () => showExample(browser, examples[select.selectedIndex]);
  examples.forEach((example, at) => {
    const about = example.query || example.title || example.sentences[0][1];
    add(select, "option", `${at + 1} of ${examples.length}. ${example.id}: ${about}`.slice(0, 140));
  });
  select.addEventListener("change", show);
  for (const button of browser.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const count = examples.length;
      select.selectedIndex = (select.selectedIndex + Number(button.dataset.step) + count) % count;
      show();
    });
  }
  show();
}
