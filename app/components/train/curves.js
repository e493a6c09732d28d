// One measure against the training step, for several runs at once.

import { roomAround } from "../shared/chart.js";
import { html, svg } from "../shared/dom.js";
import { createPlot } from "../shared/plot.js";
import { linear, ticks, xAxis, yAxis } from "../shared/scales.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [188, 50, 8, 38];

export const MEASURES = [
  { key: "loss", title: "Loss", up: "Mean loss", decimals: 3 },
  { key: "accuracy", title: "Accuracy on the training batches", up: "Accuracy", decimals: 3, most: 1 },
  { key: "pixel_error", title: "Reconstructions sharpen", up: "Pixel error", decimals: 4 },
  { key: "coupling", title: "Do couplings leave uniform?", up: "Largest coupling", decimals: 3, most: 1 },
];

/** Runs differ in their dashes as well as their colours. */
export const LOOKS = ["digit", "warning", "primary", "away-high", "muted", "text"].map((colour, k) => ({
  style: `stroke: var(--${colour})`,
  "stroke-dasharray": ["none", "7 3", "2 3", "10 3 2 3", "none", "4 6"][k],
  "stroke-width": k ? 1.75 : 2.5,
  fill: "none",
}));

export function createCurves(hover, { key, title, up, decimals, most }) {
  const plot = createPlot(hover);

  /** The first of `runs` is the one being watched. */
  function show(runs) {
    const points = (run) => run.progress?.points ?? [];
    const values = runs.flatMap(points).map((point) => point[key]);
    const x = linear(
      [0, Math.max(1, ...runs.map((run) => run.progress?.steps ?? 0))],
      [LEFT, plot.element.clientWidth - 10],
    );
    const y = linear([0, most ?? roomAround([0, ...values])[1]], [HEIGHT - BOTTOM, TOP]);
    const said = (run, point) => `${run.name}: ${point[key].toFixed(decimals)} at step ${point.step}`;
    const near = (run, step) => points(run).find((point) => point.step >= step) ?? points(run).at(-1);
    const describe = (step) => [
      up,
      ...runs.filter((run) => near(run, 0)).map((run) => said(run, near(run, step))),
    ];
    const line = (run, k) =>
      svg("polyline", {
        ...LOOKS[k],
        points: points(run)
          .map((p) => [x(p.step), y(p[key])])
          .join(" "),
      });
    const level = y(runs[0].progress?.uniform ?? 0);
    const uniform = key === "coupling" && [
      svg("line", { class: "guide", x1: x.span[0], x2: x.span[1], y1: level, y2: level }),
      svg("text", { class: "uniform", x: x.span[1], y: level - 4 }, "uniform"),
    ];
    const axes = [
      xAxis(x, y.span[0], "Step", { values: ticks(x.domain, 4) }),
      yAxis(y, LEFT, up, { values: ticks(y.domain, 3) }),
    ];
    plot.show({
      height: HEIGHT,
      label: describe(Infinity).join(". "),
      marks: [axes, uniform, runs.map(line).reverse()],
      targets: [{ x: x(0), y: y(0), describe: () => describe(0) }],
      elsewhere: (place) => describe(x.invert(place)),
    });
  }

  return { element: html("figure", {}, html("h3", {}, title), plot.element), show };
}
