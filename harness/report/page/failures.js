
// The list of findings, and search.

// Failures: each is the count of its details, then numbers of fields for its group, details and twin.

const PAGE_SIZE = 40;

let loaded;
const data = () => (loaded ??= JSON.parse(byId("failures").textContent));
const fieldText = (number) => data().fields[number].replace(/^[^\t]*\t/, "");
const fieldLabel = (number) => data().fields[number].split("\t", 1)[0];
const idOf = (failure) => fieldText(failure[2]);
const detailsOf = (failure) => failure.slice(2, failure[0] + 2);
const detail = (failure, label) => detailsOf(failure).find((n) => fieldLabel(n) === label);

function isInView(failure, { group, area, damage }) {
  const name = fieldText(failure[1]);
  if (damage) {
    const number = detail(failure, "damage");
    if ((number === undefined ? "Other" : fieldText(number)) !== damage) return false;
  }
  return group ? name === group : !area || (AREA_OF_GROUP[name] ?? "strict parsing") === area;
}

// Gives a function that says how well a failure matches, or 0 unless it has every word. A word
// counts most in a title or an id, and more where a word begins than inside another.
function ranker(search = "") {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matchers = words.map((word) => {
    const start = new RegExp(`(?<![a-z0-9])${word.replace(/[^a-z0-9]/g, "\\$&")}`);
    const known = new Map();
    const inText = (text) => (!text.includes(word) ? 0 : start.test(text) ? 3 : 1);
    const inField = (number) =>
      known.get(number) ?? known.set(number, inText(fieldText(number).toLowerCase())).get(number);
    return (title, failure) =>
      Math.max(2 * inText(title), 2 * inField(failure[2]), ...detailsOf(failure).map(inField));
  });
  return (title, failure) => {
    const scores = matchers.map((matcher) => matcher(title, failure));
    return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 1);
  };
}

function findCauses(view) {
  const rank = ranker(view.search);
  const best = (a, b) => b.score - a.score;
  return runs
    .filter((run) => view.parser === undefined || run.key === view.parser)
    .flatMap((run) => data().causes[run.index].map((cause) => ({ run, cause })))
    .map(({ run, cause }) => {
      const title = cause.title.toLowerCase();
      const matches = cause.failures
        .filter((failure) => isInView(failure, view))
        .map((failure) => ({ failure, score: rank(title, failure) }))
        .filter(({ score }) => score)
        .sort(best);
      return { run, cause, failures: matches.map((m) => m.failure), score: matches[0]?.score };
    })
    .filter(({ score }) => score)
    .sort(best);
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

function drawCause({ run, cause, failures }, view) {
  const clause = detail(failures[0], "clause");
  const summary = element(
    "summary",
    {},
    element("b", {}, run.key),
    ` ${cause.known ? "(known) " : ""}${cause.title} `,
    element(
      "small",
      {},
      cause.gravity ? `${cause.gravity}; ` : "",
      counted(failures.length, "case"),
      cause.known || clause === undefined ? "" : `; ${fieldText(clause)}`,
    ),
  );
  const list = element("ul", {});
  appendPaged(list, failures, (failure) => {
    const href = address({ ...view, of: run.key, case: idOf(failure) });
    return element("li", {}, element("a", { href }, idOf(failure)));
  });
  return element("details", {}, summary, list);
}

function drawFailures(view) {
  const scope = [view.parser, view.group ?? view.area, view.damage].filter(Boolean);
  byId("heading").textContent = ["Findings", ...scope].join(" \u203a ");
  byId("causes").replaceChildren();
  byId("status").replaceChildren();
  const search = view.search?.trim();
  if (!scope.length && !search) return;
  const found = findCauses(view);
  const total = found.reduce((sum, { failures }) => sum + failures.length, 0);
  byId("status").append(
    view.parser && !runNamed(view.parser)
      ? "This report has no such parser. "
      : total
        ? `${counted(total, "failure")} in ${counted(found.length, "finding")}. `
        : search
          ? `Nothing matches \u201c${search}\u201d. Only failures are searched. `
          : "Nothing fails here. ",
  );
  if (scope.length) {
    const href = address(view.search ? { search: view.search } : {});
    byId("status").append(element("a", { href }, "Search all parsers"));
  }
  appendPaged(byId("causes"), found, (item) => drawCause(item, view));
  byId("causes").querySelector("details")?.toggleAttribute("open");
}
