"use strict";
// Everything from the results reaches the page as a text node, never as markup. The address after
// "#" holds what is shown, so that any view can be linked to.

const PAGE_SIZE = 40;
const HEAT_FLOORS = [100, 99, 95, 80, 50, 0];
const AREA_OF_GROUP = { Encodings: "encodings", Validation: "validation", Recovery: "recovery" };
const PROSE = new Set(["about", "clause", "rule", "mode", "off"]);

const byId = (id) => document.getElementById(id);
const runs = JSON.parse(byId("results").textContent);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const address = (view) => "#" + new URLSearchParams(view);
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

// The matrix

function scoreCell(tally, view, label) {
  if (typeof tally?.score !== "number") {
    return element("td", {}, tally?.["out-of-scope"] ? "omitted" : "\u2013");
  }
  const outOfScope = tally["out-of-scope"];
  const title =
    `${label}: ${tally.good.join(" of ")} good documents read rightly, ` +
    `${tally.bad.join(" of ")} bad ones rejected, ${tally.refused} refused, ` +
    `${outOfScope} out of scope`;
  const judged = tally.verdicts[1];
  const isThin = 10 * judged < judged + outOfScope + tally["not-applicable"];
  const heat = isThin ? "thin" : `heat${HEAT_FLOORS.findIndex((floor) => tally.score >= floor)}`;
  const text = (tally.score === 100 ? "100" : tally.score.toFixed(1)) + (outOfScope ? "*" : "");
  const attributes = { href: address(view), class: heat, title, tabindex: -1 };
  return element(
    "td",
    {},
    element("a", { ...attributes, "aria-label": `${text}. ${title}` }, text),
  );
}

function scoreRows(heading, member, key) {
  const names = [...new Set(runs.flatMap((run) => Object.keys(run[member])))].filter(
    (name) =>
      !AREA_OF_GROUP[name] && runs.some((run) => typeof run[member][name]?.score === "number"),
  );
  const rows = names.map((name) => {
    const cells = runs.map((run, parser) =>
      scoreCell(run[member][name], { parser, [key]: name }, `${run.parser.name}, ${name}`),
    );
    const label = name.charAt(0).toUpperCase() + name.slice(1);
    return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
  });
  const top = element("tr", {}, element("th", { scope: "rowgroup" }, heading));
  return element("tbody", {}, top, ...rows);
}

function drawMatrix() {
  const heads = runs.map(({ parser, stopped }) => {
    const version = element("small", {}, parser.version ?? "", stopped ? " (stopped early)" : "");
    return element("th", { scope: "col", title: parser.profile ?? "" }, parser.name, version);
  });
  byId("matrix").append(
    element("thead", {}, element("tr", {}, element("td", {}), ...heads)),
    scoreRows("Scores, %", "scores", "area"),
    scoreRows("Strict parsing by rules", "groups", "group"),
  );
  byId("matrix").querySelector("a")?.setAttribute("tabindex", 0);
  const distinct = (values) => [...new Set(values)].join(", ");
  byId("about").textContent =
    `${counted(runs.length, "parser")} against ${distinct(runs.map((run) => run.suite ?? "the suite"))}, ` +
    `run by xmlassay ${distinct(runs.map((run) => run.xmlassay))}.`;
}

// The matrix is one stop for the Tab key, and arrows move within it.
function moveInMatrix(event) {
  const steps = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const cell = event.target.closest("td");
  if (!cell || !steps[event.key] || event.altKey) return;
  event.preventDefault();
  const { rows } = byId("matrix");
  const [down, right] = steps[event.key];
  let [row, column] = [cell.parentElement.rowIndex, cell.cellIndex];
  while (rows[(row += down)] && (column += right) > 0 && column <= runs.length) {
    const link = rows[row].cells[column]?.querySelector("a");
    if (link) {
      event.target.tabIndex = -1;
      link.tabIndex = 0;
      return link.focus();
    }
  }
}

// Failures: each is the count of its details, then numbers of fields for its group, details and twin.

let loaded;
const data = () => (loaded ??= JSON.parse(byId("failures").textContent));
const fieldText = (number) => data().fields[number].replace(/^[^\t]*\t/, "");
const fieldLabel = (number) => data().fields[number].split("\t", 1)[0];
const idOf = (failure) => fieldText(failure[2]);

function matcher({ group, area, search }) {
  const groups = new Map();
  const isInView = (number) => {
    const name = fieldText(number);
    return group ? name === group : !area || (AREA_OF_GROUP[name] ?? "strict parsing") === area;
  };
  const wanted = search?.toLowerCase();
  const hits =
    wanted &&
    data().fields.map((field) => field.toLowerCase().includes(wanted, field.indexOf("\t")));
  return (cause, failure) => {
    if (!groups.has(failure[1])) groups.set(failure[1], isInView(failure[1]));
    if (!groups.get(failure[1])) return false;
    if (!wanted || cause.title.toLowerCase().includes(wanted)) return true;
    return failure.some((number, place) => place > 0 && place < failure[0] + 2 && hits[number]);
  };
}

function appendPaged(parent, items, draw, from = 0) {
  const drawn = items.slice(from, from + PAGE_SIZE).map(draw);
  parent.append(...drawn);
  if (from) drawn[0].querySelector("a, summary").focus();
  const left = items.length - from - PAGE_SIZE;
  if (left <= 0) return;
  const more = element(
    "button",
    { type: "button" },
    `Show more (${left.toLocaleString("en")} left)`,
  );
  more.addEventListener("click", () => {
    more.remove();
    appendPaged(parent, items, draw, from + PAGE_SIZE);
  });
  parent.append(more);
}

function drawCause({ parser, cause, failures }, view) {
  const clause = failures[0].slice(2).find((number) => fieldLabel(number) === "clause");
  const summary = element(
    "summary",
    {},
    element("b", {}, runs[parser].parser.name),
    ` ${cause.known ? "(known) " : ""}${cause.title} `,
    element(
      "small",
      {},
      counted(failures.length, "case"),
      cause.known || clause === undefined ? "" : `; ${fieldText(clause)}`,
    ),
  );
  const list = element("ul", {});
  appendPaged(list, failures, (failure) => {
    const href = address({ ...view, of: parser, case: idOf(failure) });
    return element("li", {}, element("a", { href }, idOf(failure)));
  });
  return element("details", {}, summary, list);
}

function drawFailures(view) {
  const scope = [runs[view.parser]?.parser.name, view.group ?? view.area].filter(Boolean);
  byId("heading").textContent = ["Failures", ...scope].join(" \u203a ");
  byId("causes").replaceChildren();
  byId("status").replaceChildren();
  if (!scope.length && !view.search) return;
  const matches = matcher(view);
  const found = data()
    .causes.flatMap((causes, parser) => causes.map((cause) => ({ parser, cause })))
    .filter(({ parser }) => view.parser === undefined || parser === Number(view.parser))
    .map((item) => ({
      ...item,
      failures: item.cause.failures.filter((f) => matches(item.cause, f)),
    }))
    .filter(({ failures }) => failures.length);
  const total = found.reduce((sum, { failures }) => sum + failures.length, 0);
  byId("status").append(`${counted(total, "failure")} from ${counted(found.length, "cause")}. `);
  if (scope.length) {
    const href = address(view.search ? { search: view.search } : {});
    byId("status").append(element("a", { href }, "Search all parsers"));
  }
  appendPaged(byId("causes"), found, (item) => drawCause(item, view));
  byId("causes").querySelector("details")?.toggleAttribute("open");
}

// One case

// The text, with the part marked in which it differs from another.
function marked(text, other) {
  if (other === undefined || other === text) return [text];
  const shared = Math.min(text.length, other.length);
  let [start, end] = [0, 0];
  while (start < shared && text[start] === other[start]) start++;
  while (start + end < shared && text.at(-1 - end) === other.at(-1 - end)) end++;
  if (start + end < 3) return [text];
  const stop = text.length - end;
  return [text.slice(0, start), element("mark", {}, text.slice(start, stop)), text.slice(stop)];
}

function drawFields(numbers, id, counterparts) {
  const rows = numbers.map((number) => {
    const label = fieldLabel(number);
    const text = label === "rerun" ? fieldText(number).replace("\t", () => id) : fieldText(number);
    const value = PROSE.has(label)
      ? text
      : element("pre", {}, ...marked(text, counterparts[label]));
    return [element("dt", {}, label), element("dd", {}, value)];
  });
  return element("dl", {}, ...rows.flat());
}

function drawCase(view) {
  const dialog = byId("case");
  const findIn = (causes) => causes.flatMap((c) => c.failures).find((f) => idOf(f) === view.case);
  const failures = view.case ? data().causes.map(findIn) : [];
  const failure = failures[view.of];
  if (!failure) return dialog.close();
  const [details, twin] = [failure.slice(3, failure[0] + 2), failure.slice(failure[0] + 2)];
  const texts = (numbers) => Object.fromEntries(numbers.map((n) => [fieldLabel(n), fieldText(n)]));
  const own = texts(details);
  const close = element("button", { type: "button" }, "Close");
  close.addEventListener("click", () => dialog.close());
  dialog.replaceChildren(
    close,
    element("h2", { id: "case-title" }, `${runs[view.of].parser.name}: ${view.case}`),
    drawFields(details, view.case, {
      document: texts(twin).document,
      expected: own.actual,
      actual: own.expected,
    }),
  );
  if (twin.length) {
    dialog.append(
      element("h3", {}, "Its twin, to be accepted"),
      drawFields(twin, "", { document: own.document }),
    );
  }
  const others = runs.flatMap(({ parser }, of) =>
    failures[of] && failures[of] !== failure
      ? [" ", element("a", { href: address({ ...view, of }) }, parser.name)]
      : [],
  );
  if (others.length) dialog.append(element("p", {}, "Also failed by:", ...others));
  if (!dialog.open) dialog.showModal();
  close.focus();
}

let listed;
function draw() {
  const view = currentView();
  const { of, case: id, ...list } = view;
  if (address(list) !== listed) {
    listed = address(list);
    drawFailures(list);
    if (byId("search").value !== (list.search ?? "")) byId("search").value = list.search ?? "";
    for (const link of byId("matrix").querySelectorAll("a")) {
      if (link.hash === listed) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
    }
    if (list.parser && document.activeElement !== byId("search")) {
      byId("heading").focus({ preventScroll: true });
      byId("heading").scrollIntoView();
    }
  }
  drawCase(view);
}

drawMatrix();
byId("matrix").addEventListener("keydown", moveInMatrix);
byId("case").addEventListener("close", () => {
  if (currentView().case) history.replaceState(null, "", listed);
});
addEventListener("DOMContentLoaded", () => {
  byId("search").addEventListener("input", ({ target }) => {
    history.replaceState(null, "", address({ ...currentView(), search: target.value }));
    draw();
  });
  addEventListener("hashchange", draw);
  draw();
});
