// Lines over whole steps, such as epochs or iterations. It needs no style sheet.

import { html, onResize, range, svg } from "./dom.js";
import { createPlot } from "./plot.js";
import { clamp, linear, ticks, xAxis, yAxis } from "./scales.js";

const [LEFT, TOP, BOTTOM] = [56, 12, 38];

/** A domain with room around the values, even if there is only one. It stays within `limits`. */
export function roomAround(values, [least, most] = [0, Infinity]) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = (high - low) * 0.2 || Math.abs(high) * 0.05 || 1;
  return [Math.max(least, low - room), Math.min(most, high + room)];
}

function line({ values, colour }, x, y) {
  const points = values.flatMap((value, step) => (value === null ? [] : [[x(step + 1), y(value)]]));
  const r = points.length > 40 ? 1.5 : 3.5;
  return svg(
    "g",
    { style: `color: var(--${colour})`, fill: "currentcolor" },
    svg("polyline", { points: points.join(" "), fill: "none", stroke: "currentcolor", "stroke-width": 2 }),
    points.map(([cx, cy]) => svg("circle", { cx, cy, r })),
  );
}

/**
 * `show` takes { across, up, series, format, limits, decorate }. Each series is { name, colour, values },
 * with null for a missing value. `format(value)` gives the exact value.
 * `decorate(x, y)` gives marks to go { under, over } the lines.
 */
export function createChart(hover, height) {
  const plot = createPlot(hover);
  let shown;

  function draw() {
    const width = plot.element.clientWidth;
    if (!shown || !width) return;
    const { across, up, series, format, limits, decorate } = shown;
    const steps = series[0].values.length;
    const known = series.flatMap(({ values }) => values).filter((value) => value !== null);
    const x = linear([0.5, steps + 0.5], [LEFT, width - 4]);
    const y = linear(roomAround(known, limits), [height - BOTTOM, TOP]);
    const describe = (step) => [
      `${across} ${step + 1}`,
      ...series
        .filter(({ values }) => values[step] !== null)
        .map(({ name, values }) => `${name}: ${format(values[step])}`),
    ];
    const { under, over } = decorate?.(x, y) ?? {};
    const values = ticks(y.domain, 4);
    const decimals = Math.max(...values.map((value) => String(value).split(".")[1]?.length ?? 0));
    const upright = yAxis(y, LEFT, up, { values, format: (value) => value.toFixed(decimals) });
    upright.lastChild.setAttribute("y", 11 - LEFT); // its name makes way for long numbers
    plot.show({
      height,
      label: `${up}. ${range(steps).map((step) => describe(step).join(", ")).join(". ")}`,
      marks: [
        under,
        xAxis(x, y.span[0], across, { values: ticks([1, steps], 6).filter(Number.isInteger) }),
        upright,
        series.map((one) => line(one, x, y)),
        over,
      ],
      targets: [{ x: x(1), y: y(known[0]), describe: () => describe(0) }],
      elsewhere: (place) => describe(clamp(Math.round(x.invert(place)), 1, steps) - 1),
    });
  }
  onResize(plot.element, draw);

  return {
    element: plot.element,
    show(next) {
      shown = next;
      draw();
    },
  };
}

export const key = (series) =>
  series.map(({ name, colour }) =>
    html("span", {}, html("span", { style: `color: var(--${colour})`, "aria-hidden": "true" }, "● "), name),
  );
