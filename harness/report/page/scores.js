
// The ranking, and the matrix of scores.

const HEAT_FLOORS = [100, 99, 95, 80, 50, 0];

const percent = (score) =>
  typeof score !== "number" ? "\u2013" : score === 100 ? "100" : score.toFixed(1);

// Results from before there was a headline score have only their profile to say it.
function omissionsOf(run) {
  const phrases = run.omits ?? /^omits (.*)/m.exec(run.parser.profile ?? "")?.[1].split(" ") ?? [];
  return phrases.length
    ? element("ul", {}, ...phrases.map((phrase) => element("li", {}, phrase)))
    : "nothing";
}

function rankingRow(run) {
  const caveats = [
    run.stopped && "stopped early",
    run.partial && "only some of the cases",
    run.conformance === undefined && "saved by an earlier xmlassay",
  ].filter(Boolean);
  const rank =
    1 + runs.filter((other) => isRanked(other) && other.conformance > run.conformance).length;
  const name = element("a", { href: address({ parser: run.key }) }, run.parser.name);
  const note = element("small", {}, [run.parser.version, ...caveats].filter(Boolean).join(", "));
  return element(
    "tr",
    {},
    element("td", {}, isRanked(run) ? rank : "\u2013"),
    element("th", { scope: "row" }, name, " ", note),
    element("td", {}, element("b", {}, percent(run.conformance))),
    element("td", {}, percent(run["within-scope"])),
    element("td", {}, run.causes),
    element("td", { class: "omits" }, omissionsOf(run)),
  );
}

function drawRanking() {
  const heads = ["#", "Parser", "Conformance", "Own scope", "Findings", "Omits"];
  byId("ranking").append(
    element("thead", {}, element("tr", {}, ...heads.map((h) => element("th", { scope: "col" }, h)))),
    element("tbody", {}, ...runs.map(rankingRow)),
  );
}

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
  const isThin = judged < outOfScope || 9 * judged < outOfScope + tally["not-applicable"];
  const heat = isThin ? "thin" : `heat${HEAT_FLOORS.findIndex((floor) => tally.score >= floor)}`;
  const text = percent(tally.score) + (outOfScope ? "*" : "");
  const attributes = { href: address(view), class: heat, title, tabindex: -1 };
  return element(
    "td",
    {},
    element("a", { ...attributes, "aria-label": `${text}. ${title}` }, text),
  );
}

function scoreRows(heading, member, viewOf) {
  const names = [...new Set(runs.flatMap((run) => Object.keys(run[member] ?? {})))].filter(
    (name) =>
      !(member === "groups" && AREA_OF_GROUP[name]) &&
      runs.some((run) => typeof run[member]?.[name]?.score === "number"),
  );
  const rows = names.map((name) => {
    const cells = runs.map((run) =>
      scoreCell(run[member]?.[name], { parser: run.key, ...viewOf(name) }, `${run.parser.name}, ${name}`),
    );
    const label = name.charAt(0).toUpperCase() + name.slice(1);
    return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
  });
  const top = element("tr", {}, element("th", { scope: "rowgroup" }, heading));
  return element("tbody", {}, ...(rows.length ? [top, ...rows] : []));
}

function drawMatrix() {
  const heads = runs.map(({ parser, stopped }) => {
    const version = element("small", {}, parser.version ?? "", stopped ? " (stopped early)" : "");
    return element("th", { scope: "col", title: parser.profile ?? "" }, parser.name, version);
  });
  byId("matrix").append(
    element("thead", {}, element("tr", {}, element("td", {}), ...heads)),
    scoreRows("Scores, %", "scores", (area) => ({ area })),
    scoreRows("Strict parsing by rules", "groups", (group) => ({ group })),
    scoreRows("Recovery by damage", "damage", (damage) => ({ area: "recovery", damage })),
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
