// The ten lengths along the sweep, under the two networks' verdicts.

import { html, range, set, svg } from "../shared/dom.js";
import { fixed, linear, yAxis } from "../shared/scales.js";
import { at } from "../shared/unpack.js";
import { describeSeen, points, seenBands, stepAt } from "./amounts.js";
import { RIBBON, ribbon } from "./verdicts.js";

const [TOP, BOTTOM] = [2 * RIBBON + 24, 222];
const NAMED = 0.25; // a line that gets this high has its name at its peak
const CROWDED = 13; // pixels between two names

/** The capsule that is followed, those that take the verdict from it somewhere, and the others. */
export function role({ capsule, verdicts }, digit) {
  if (digit === capsule) return "kept";
  return verdicts.includes(digit) ? "flipped" : "other";
}

function namePeaks(lines, x, y) {
  const placed = [];
  for (const line of [...lines].sort((a, b) => Math.max(...b.values) - Math.max(...a.values))) {
    const peak = Math.max(...line.values);
    const place = { x: x(line.values.indexOf(peak)), y: y(peak) - 5 };
    const isClear = placed.every((other) => Math.hypot(other.x - place.x, other.y - place.y) > CROWDED);
    if (isClear && (peak > NAMED || line.role !== "other")) placed.push({ ...place, line });
  }
  return placed.map(({ line, ...place }) => svg("text", { class: `peak ${line.role}`, ...place }, line.name));
}

export function createLengths(hover) {
  const chart = svg("svg", { role: "img", width: "100%", height: BOTTOM + 6 });
  const cursor = svg("line", { class: "cursor", y1: TOP - 16, y2: BOTTOM });
  const dot = svg("circle", { class: "kept", r: 4.5 });
  const note = html("span", { class: "note" });
  const heading = html("div", { class: "row heading" }, html("h3", {}, "Verdict and lengths"), note);
  const y = linear([0, 1], [BOTTOM, TOP]);
  let shown, x;

  hover(chart, (event) => {
    const { sweep, warp, names } = shown;
    const step = stepAt(chart, event, x);
    const lengths = at(sweep.lengths, step);
    const order = range(names.length).sort((a, b) => lengths[b] - lengths[a]);
    return [
      `At ${warp.labels[step]}`,
      ...order.slice(0, 4).map((digit) => `Length of the ${names[digit]}: ${fixed(lengths[digit], 3)}`),
      ...(sweep.cnnVerdicts ? [`The CNN's verdict: ${names[sweep.cnnVerdicts[step]]}`] : []),
    ];
  });

  return {
    chart,
    element: html("div", {}, heading, chart),

    draw(next, scale) {
      [shown, x] = [next, scale];
      const { sweep, warp, names } = shown;
      const steps = range(warp.amounts.length);
      const lines = names.map((name, digit) => ({
        name,
        role: role(sweep, digit),
        values: steps.map((step) => at(sweep.lengths, step, digit)),
      }));
      const trace = ({ values, role }) =>
        svg("polyline", { class: `length ${role}`, points: points(values.map((v, i) => [x(i), y(v)])) });
      const marks = [
        ribbon("Capsules", sweep.verdicts, names, names[sweep.capsule], x, 0),
        sweep.cnnVerdicts && ribbon("CNN", sweep.cnnVerdicts, names, names[sweep.capsule], x, RIBBON + 3),
        seenBands(warp, x, TOP, BOTTOM),
        yAxis(y, x(-0.5), "Length", { values: [0, 0.5, 1] }),
        svg("g", { class: "axis" }, svg("line", { x1: x(-0.5), x2: x.span[1], y1: BOTTOM, y2: BOTTOM })),
        ["other", "flipped", "kept"].map((kind) => lines.filter((line) => line.role === kind).map(trace)),
        namePeaks(lines, x, y),
      ];
      note.textContent = describeSeen(warp);
      set(chart, { "aria-label": `The length of each digit capsule along the sweep. ${sweep.story}` });
      chart.replaceChildren(svg("g", {}, marks, cursor, dot));
    },

    move(step) {
      set(cursor, { x1: x(step), x2: x(step) });
      set(dot, { cx: x(step), cy: y(at(shown.sweep.lengths, step, shown.sweep.capsule)) });
    },
  };
}
