// A chart against the warp's amount, of lines that each lie in a band.

import { html, range, set, svg } from "../../shared/dom.js";
import { linear, yAxis } from "../../shared/scales.js";
import { at } from "../../shared/unpack.js";
import { amountAxis, lastStep, points, seenBands, stepAt } from "../amounts.js";

const [HEIGHT, TOP, LEFT, RIGHT, BELOW] = [300, 8, 48, 14, 38];

export function createChart(hover) {
  const chart = svg("svg", { role: "img", width: "100%", height: HEIGHT });
  const element = html("div", {}, chart);
  let shown, x;

  hover(chart, (event) => {
    if (!shown.series.length) return null;
    const step = stepAt(chart, event, x, shown.stride);
    return [`At ${shown.warp.labels[step]}`, ...shown.describe(step / shown.stride)];
  });

  /** Each of `series` is { kind, values [3, A] }: its band's low edge, its line, and its band's high edge. */
  function draw(next) {
    shown = next;
    const { warp, stride, axis, series, guides = [], title, describe } = shown;
    x = linear([0, lastStep(warp)], [LEFT, element.clientWidth - RIGHT]);
    const y = linear(axis.domain, [HEIGHT - BELOW, TOP]);
    const places = (values, row) => Array.from(at(values, row), (value, i) => [x(i * stride), y(value)]);
    const band = ({ kind, values }) =>
      svg("polygon", { class: kind, points: points([...places(values, 0), ...places(values, 2).reverse()]) });
    const line = ({ kind, values }) =>
      svg(
        "g",
        { class: kind },
        svg("polyline", { points: points(places(values, 1)) }),
        places(values, 1).map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })),
      );
    const guide = ({ name, from, to, nudge: [dx, dy] }) => [
      svg("line", { class: "guide", x1: x.span[0], y1: y(from), x2: x.span[1], y2: y(to) }),
      svg("text", { class: "guide-name", x: x.span[1] + dx, y: y(to) + dy }, name),
    ];
    const marks = [
      seenBands(warp, x, TOP, HEIGHT - BELOW),
      amountAxis(warp, x, HEIGHT - BELOW),
      yAxis(y, LEFT, axis.name, axis),
      series.map(band),
      guides.map(guide),
      series.map(line),
    ];
    const columns = range(series[0]?.values.shape[1] ?? 0).filter((column) => column % 2 === 0);
    const spoken = columns.map((i) => `At ${warp.labels[i * stride]}: ${describe(i).join(", ")}.`);
    set(chart, { "aria-label": [`${title}.`, ...spoken].join(" ") }).replaceChildren(svg("g", {}, marks));
  }

  return { element, draw };
}
