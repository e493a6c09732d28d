// Putting one class's points on a canvas.

import { colour } from "../../shared/colours.js";
import { linear } from "../../shared/scales.js";
import { at } from "../../shared/unpack.js";

/** Scales that fit a class into a box, `margin` pixels inside, and its points { test, wrong, x, y }. */
export function fit({ points, labels, predictions }, label, spans, margin) {
  const tests = [...labels.keys()].filter((test) => labels[test] === label);
  const [x, y] = spans.map((span, axis) => {
    const values = tests.map((test) => at(points, test, axis));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const room = ((high - low) * margin) / (Math.abs(span[1] - span[0]) - 2 * margin) || 1;
    return linear([low - room, high + room], span);
  });
  const place = (test) => ({ x: x(at(points, test, 0)), y: y(at(points, test, 1)) });
  const point = (test) => ({ test, wrong: predictions[test] !== label, ...place(test) });
  return { x, y, points: tests.map(point) };
}

/** Dots for the digits read rightly, under crosses for the mistakes. */
export function scatter(root, context, points, radius) {
  Object.assign(context, { fillStyle: colour(root, "digit"), globalAlpha: 0.4 });
  for (const { x, y } of points.filter(({ wrong }) => !wrong)) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  Object.assign(context, { strokeStyle: colour(root, "warning"), globalAlpha: 1, lineWidth: 1 + radius / 3 });
  context.beginPath();
  const arm = radius + 1.5;
  for (const { x, y } of points.filter(({ wrong }) => wrong)) {
    for (const slope of [-1, 1]) {
      context.moveTo(x - arm, y - slope * arm);
      context.lineTo(x + arm, y + slope * arm);
    }
  }
  context.stroke();
}
