// The margin loss's two curves, with this digit's ten terms on them.

import { svg } from "../shared/dom.js";
import { LANE, digitMarks, graph, isWithin } from "../shared/plot.js";
import { fixed, linear, xAxis, yAxis } from "../shared/scales.js";
import { marginTerm } from "./maths.js";

export const DECIMALS = 4;

/** One class's term, with its numbers in it. */
export function working(length, isPresent, { present, absent, weight }) {
  return isPresent
    ? `max(0, ${fixed(present)} − ${fixed(length, DECIMALS)})²`
    : `${fixed(weight)} × max(0, ${fixed(length, DECIMALS)} − ${fixed(absent)})²`;
}

export function drawLosses(plot, { names, lengths, chosen, margins, terms }) {
  const width = plot.element.clientWidth;
  const height = width < 480 ? 280 : 310;
  const x = linear([0, 1], [46, width - 12]);
  const y = linear([0, 1], [height - 38, LANE]);
  const cost = (isPresent) => (length) => marginTerm(length, isPresent, margins).loss;
  const digits = digitMarks(
    terms.map(({ loss }, digit) => ({
      x: x(lengths[digit]),
      y: y(loss),
      name: names[digit],
      isChosen: digit === chosen,
      describe: () => [
        `Capsule ${names[digit]}, taken as ${digit === chosen ? "present" : "absent"}`,
        `${working(lengths[digit], digit === chosen, margins)} = ${fixed(loss, DECIMALS)}`,
      ],
    })),
    x.span,
  );
  const margin = (length, name, side) => [
    svg("path", { class: "guide", d: `M${x(length)},${y(0)}V${y(1)}` }),
    svg(
      "text",
      { x: x(length) + 5 * side, y: y(side < 0 ? 0.9 : 0.96), "text-anchor": side < 0 ? "end" : "start" },
      name,
    ),
  ];
  plot.show({
    height,
    label: "Loss against length, for a present and an absent class. The table gives each point.",
    marks: [
      xAxis(x, y(0), "Length of the digit capsule, |v|"),
      yAxis(y, x(0), "Loss"),
      margin(margins.absent, "m⁻", 1),
      margin(margins.present, "m⁺", -1),
      graph(x, y, cost(false), { class: "curve absent" }),
      graph(x, y, cost(true), { class: "curve present" }),
      digits.marks,
    ],
    targets: digits.targets,
    elsewhere(left, top) {
      if (!isWithin(left, x) || !isWithin(top, y)) return null;
      const length = x.invert(left);
      const [present, absent] = [true, false].map((isPresent) => fixed(cost(isPresent)(length), DECIMALS));
      return [`Length ${fixed(length, 3)}`, `Loss if present: ${present}`, `Loss if absent: ${absent}`];
    },
  });
}
