// The same warp over many test digits: does the pose follow, and do capsules stay right longer than a CNN?

import { html, onResize } from "../../shared/dom.js";
import { legend } from "../../shared/plot.js";
import { fixed } from "../../shared/scales.js";
import { tooltips } from "../../shared/tooltip.js";
import { at } from "../../shared/unpack.js";
import { amountTicks, describeSeen, inUnits, lastStep } from "../amounts.js";
import { createChart } from "./chart.js";

const percent = (share) => `${fixed(100 * share, 1)}%`;

function accuracyChart(warp, curves) {
  const networks = { capsules: "Capsules", ...(curves?.cnn && { cnn: "CNN" }) };
  const score = (kind, column) => {
    const [low, accuracy, high] = [0, 1, 2].map((row) => percent(at(curves[kind], row, column)));
    return `${networks[kind]} ${accuracy} (${low} to ${high})`;
  };
  return {
    title: `Test accuracy against the amount: ${warp.title.toLowerCase()}`,
    axis: { name: "Test accuracy (%)", domain: [0, 1], format: (share) => fixed(100 * share, 0) },
    series: curves ? Object.keys(networks).reverse().map((kind) => ({ kind, values: curves[kind] })) : [],
    describe: (column) => Object.keys(networks).map((kind) => score(kind, column)),
  };
}

function redrawingChart(warp, curves) {
  const last = lastStep(warp);
  const amount = (row, column) => warp.labels[at(curves.redrawnSteps, row, column)];
  return {
    title: "The amount in the redrawing against the amount applied",
    axis: { name: inUnits("Amount redrawn", warp), domain: [0, last], ...amountTicks(warp) },
    series: curves ? [{ kind: "capsules", values: curves.redrawnSteps }] : [],
    guides: [
      { name: "Equivariant", from: 0, to: last, nudge: [-22, 6] },
      { name: "Invariant", from: warp.rest, to: warp.rest, nudge: [0, warp.rest ? 15 : -5] },
    ],
    describe: (column) => [
      `Median redrawing: ${amount(1, column)}`,
      `Middle half: ${amount(0, column)} to ${amount(2, column)}`,
    ],
  };
}

export default function create(root) {
  let data, constants;
  const hover = tooltips(root);
  const [accuracy, redrawing] = [createChart(hover), createChart(hover)];
  const card = (name, key, chart) =>
    html("div", { class: "card" }, html("h3", {}, name), key, chart.element);
  const [title, method] = [html("h2"), html("p", { class: "note" })];
  const story = html("p", { class: "story", role: "status" });
  const key = html("div");
  const cards = [
    card(
      "Does the redrawing follow?",
      legend({ capsules: "Median digit", band: "The middle half of the digits" }),
      redrawing,
    ),
    card("Do capsules stay right for longer?", key, accuracy),
  ];
  root.append(title, html("div", { class: "cards" }, cards), method, story);
  onResize(root, draw);

  function draw() {
    const { curves } = data;
    const [warp, { stride }] = [constants.warps[data.warp], constants];
    title.textContent = `${warp.title}: the same sweep over ${constants.count} test digits`;
    method.textContent = `${describeSeen(warp)} ${constants.method}`;
    const rival = constants.hasCnn && { cnn: "Ordinary CNN" };
    key.replaceChildren(legend({ capsules: "Capsules", ...rival, band: "95% interval" }));
    story.textContent = curves?.story ?? "";
    accuracy.draw({ warp, stride, ...accuracyChart(warp, curves) });
    redrawing.draw({ warp, stride, ...redrawingChart(warp, curves) });
  }

  // Every new digit brings the same curves again, and a drawing should not wait while they are redrawn.
  return (next, model) => {
    const isNew = model !== constants || next.warp !== data.warp || !next.curves !== !data.curves;
    [data, constants] = [next, model];
    if (isNew) draw();
  };
}
