"use strict";
// Everything from the results reaches the page as a text node, never as markup. The address after
// "#" holds what is shown, so that any view can be linked to.

const AREA_OF_GROUP = {
  Encodings: "encodings",
  Validation: "validation",
  Recovery: "recovery",
  Growth: "growth",
  Writing: "writing",
};

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const address = (view) => "#" + new URLSearchParams(view);
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// A score of some of the cases cannot be held against one of all.
const isRanked = (run) => typeof run.conformance === "number" && !run.partial && !run.stopped;

// Best first. `index` is a run's place in the data, and `key` is its name in an address.
const runs = JSON.parse(byId("results").textContent)
  .map((run, index) => ({ ...run, index }))
  .sort((a, b) => isRanked(b) - isRanked(a) || (b.conformance ?? -1) - (a.conformance ?? -1));
for (const run of runs) {
  const { name, version } = run.parser;
  const namesakes = runs.filter(({ parser }) => parser.name === name);
  const alike = namesakes.filter(({ parser }) => parser.version === version);
  run.key = [name, namesakes.length > 1 && version, alike.length > 1 && `(${alike.indexOf(run) + 1})`]
    .filter(Boolean)
    .join(" ");
}
const runNamed = (key) => runs.find((run) => run.key === key);

function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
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

addEventListener("DOMContentLoaded", () => {
  drawRanking();
  drawMatrix();
  byId("matrix").addEventListener("keydown", moveInMatrix);
  byId("case").addEventListener("close", () => {
    if (currentView().case) history.replaceState(null, "", listed);
  });
  byId("search").addEventListener("input", ({ target }) => {
    history.replaceState(null, "", address({ ...currentView(), search: target.value }));
    draw();
  });
  addEventListener("hashchange", draw);
  draw();
});
