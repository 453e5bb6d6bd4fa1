
// One failing case.

const PROSE = new Set(["about", "clause", "given", "rule", "mode", "off", "damage", "baseline", "where"]);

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

function fieldsOf(numbers, id) {
  return numbers.map((number) => {
    const [label, text] = [fieldLabel(number), fieldText(number)];
    return [label, label === "rerun" ? text.replace("\t", () => id) : text];
  });
}

function copyButton(label, text) {
  const button = element("button", { type: "button", "aria-live": "polite" }, label);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser does not allow copying";
    }
  });
  return button;
}

function rerunNote(run, command) {
  const valueOf = (option) => new RegExp(` ${option} ('[^']*'|\\S+)`).exec(command)?.[1];
  const [adapter, program] = [valueOf("--adapter"), valueOf("--")];
  const needs = [
    `xmlassay ${run.xmlassay} or later`,
    adapter ? `the adapter ${adapter}${program ? " with its arguments" : ""}` : `the command ${program}`,
    valueOf("--profile") && `the profile ${valueOf("--profile")}`,
    valueOf("--suite") && `the suite ${valueOf("--suite")}`,
  ].filter(Boolean);
  const parser = [run.parser.name, run.parser.version].filter(Boolean).join(" ");
  return `It needs ${needs.join(", ")}, and ${parser}. Paths are as on the machine that ran it.`;
}

function drawFields(fields, counterparts, run) {
  const rows = fields.map(([label, text]) => {
    const value = PROSE.has(label)
      ? [text]
      : [element("pre", {}, ...marked(text, counterparts[label]))];
    if (label === "rerun") {
      value.push(copyButton("Copy the command", text), element("small", {}, rerunNote(run, text)));
    }
    return [element("dt", {}, label), element("dd", {}, ...value)];
  });
  return element("dl", {}, ...rows.flat());
}

function drawOthers(view) {
  const statuses = data().statuses.find(([id]) => id === view.case)?.[1] ?? "";
  const reasons = { r: " (refused)", o: " (out of scope)", n: " (does not apply)" };
  const groups = { "fails it": [], "passes it": [], "never ran it": [] };
  for (const run of runs) {
    const status = statuses[run.index];
    const link = element("a", { href: address({ ...view, of: run.key }) }, run.key);
    const group = groups[{ f: "fails it", p: "passes it" }[status] ?? "never ran it"];
    group.push(group.length ? ", " : "", status === "f" ? link : run.key + (reasons[status] ?? ""));
  }
  const rows = Object.entries(groups).map(([label, names]) => [
    element("dt", {}, label),
    element("dd", {}, ...(names.length ? names : ["none"])),
  ]);
  return [element("h3", {}, "Each parser"), element("dl", { id: "others" }, ...rows.flat())];
}

function drawCase(view) {
  const [dialog, run] = [byId("case"), runNamed(view.of)];
  const failures = run && view.case ? data().causes[run.index].flatMap((c) => c.failures) : [];
  const failure = failures.find((each) => idOf(each) === view.case);
  if (!failure) return dialog.close();
  const details = fieldsOf(detailsOf(failure), view.case);
  const twin = fieldsOf(failure.slice(failure[0] + 2), "");
  const own = Object.fromEntries(details);
  const close = element("button", { type: "button" }, "Close");
  close.addEventListener("click", () => dialog.close());
  const counterparts = {
    document: Object.fromEntries(twin).document,
    expected: own.actual,
    actual: own.expected,
  };
  dialog.replaceChildren(
    close,
    copyButton("Copy", details.map(([label, text]) => `${label}: ${text}\n`).join("")),
    element("h2", { id: "case-title" }, `${run.key}: ${view.case}`),
    drawFields(details.slice(1), counterparts, run),
  );
  if (run.growth?.[view.case]?.points) dialog.append(growthPlot(run.growth[view.case], run.key));
  if (twin.length) {
    dialog.append(
      element("h3", {}, "Its twin, to be accepted"),
      drawFields(twin, { document: own.document }),
    );
  }
  if (runs.length > 1) dialog.append(...drawOthers(view));
  if (!dialog.open) dialog.showModal();
  close.focus();
}
