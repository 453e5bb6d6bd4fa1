"use strict";
// A growth failure's cost against its size, with the reference beside it. Both axes are
// logarithmic, so a cost in proportion to the size is parallel to the dotted guide.

// `entry` is a member of `growth` in saved results. A point is [count, bytes, seconds, memory, end].
function growthPlot(entry, parserName) {
  const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 260, 62, 26, 12, 40];
  const NOTABLE_MEMORY = 64 << 20;
  const BYTES = { B: 1, KB: 1e3, MB: 1e6, GB: 1e9 };
  const SECONDS = { ms: 1e-3, s: 1 };
  const series = [
    { name: parserName, points: entry.points, colour: "#d1495b", dashes: "none" },
    { name: "the reference", points: entry.reference ?? [], colour: "#2e86ab", dashes: "6 3" },
  ];

  function shape(name, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.append(...children);
    return made;
  }

  function label(x, y, anchor, text) {
    return shape("text", { x, y, "text-anchor": anchor, fill: "currentColor" }, text);
  }

  function inUnits(amount, units) {
    const entries = Object.entries(units);
    const [name, size] = entries.findLast(([, size]) => amount >= size * 0.999) ?? entries[0];
    return `${Number((amount / size).toPrecision(2))} ${name}`;
  }

  // Whole powers of ten around the values, spread from one coordinate to another.
  function axis(values, from, to) {
    const low = Math.floor(Math.log10(Math.min(...values)));
    const high = Math.max(Math.ceil(Math.log10(Math.max(...values))), low + 1);
    return {
      ticks: Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)),
      place: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
    };
  }

  function grid(x, y, units) {
    const line = (d) => shape("path", { d, stroke: "currentColor", opacity: 0.15 });
    return [
      ...x.ticks.flatMap((tick) => [
        line(`M${x.place(tick)} ${TOP}V${HEIGHT - BOTTOM}`),
        label(x.place(tick), HEIGHT - BOTTOM + 15, "middle", inUnits(tick, BYTES)),
      ]),
      ...y.ticks.flatMap((tick) => [
        line(`M${LEFT} ${y.place(tick)}H${WIDTH - RIGHT}`),
        label(LEFT - 6, y.place(tick) + 4, "end", inUnits(tick, units)),
      ]),
    ];
  }

  function plot(what, costOf, units) {
    const all = series.flatMap(({ points }) => points);
    const x = axis(
      all.map((point) => point[1]),
      LEFT,
      WIDTH - RIGHT,
    );
    const y = axis(all.map(costOf), HEIGHT - BOTTOM, TOP);
    const path = (pairs) => "M" + pairs.map(([size, cost]) => [x.place(size), y.place(cost)]).join("L");
    const rise = Math.min(x.ticks.at(-1) / x.ticks[0], y.ticks.at(-1) / y.ticks[0]);
    const guide = path([1, rise].map((factor) => [x.ticks[0] * factor, y.ticks[0] * factor]));
    const curves = series.flatMap(({ name, points, colour, dashes }) => [
      shape("path", {
        d: points.length ? path(points.map((point) => [point[1], costOf(point)])) : "",
        fill: "none",
        stroke: colour,
        "stroke-width": 2,
        "stroke-dasharray": dashes,
      }),
      ...points.map((point) => {
        const [cx, cy] = [x.place(point[1]), y.place(costOf(point))];
        const fill = point[4] === points[0][4] ? colour : "Canvas";
        const words = `${name}: ${inUnits(point[1], BYTES)}, ${inUnits(costOf(point), units)}`;
        const title = shape("title", {}, `${words}, ${point[4]}`);
        return shape("circle", { cx, cy, r: 4, fill, stroke: colour, "stroke-width": 2 }, title);
      }),
    ]);
    const title = `${what} against the document's size`;
    const size = { width: WIDTH, viewBox: `0 0 ${WIDTH} ${HEIGHT}`, style: "max-width: 100%" };
    return shape(
      "svg",
      { ...size, role: "img", "aria-label": title, "font-size": 11 },
      ...grid(x, y, units),
      shape("path", { d: guide, stroke: "currentColor", "stroke-dasharray": "1 4" }),
      ...curves,
      label((LEFT + WIDTH - RIGHT) / 2, HEIGHT - 6, "middle", title),
    );
  }

  const figure = document.createElement("figure");
  figure.style.margin = "1em 0";
  figure.append(plot("Processor time", (point) => Math.max(point[2], 1e-4), SECONDS));
  if (entry.points.some((point) => point[3] >= NOTABLE_MEMORY)) {
    figure.append(plot("Peak memory", (point) => Math.max(point[3], 1e6), BYTES));
  }
  const caption = figure.appendChild(document.createElement("figcaption"));
  caption.append(
    `Solid: ${parserName}. Dashed: the reference. Dotted: the slope of a cost in proportion. ` +
      "A point is hollow where the answer changed, or where the parser was stopped.",
  );
  return figure;
}
