// A drawing is a list of strokes, each a list of [x, y] in whole units from 0 to SIDE, with y downward.

export const SIDE = 1000;

export const countPoints = (strokes) => strokes.reduce((count, stroke) => count + stroke.length, 0);

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const between = (a, b, share) => [0, 1].map((axis) => Math.round(a[axis] + (b[axis] - a[axis]) * share));

/** The shares of the way from a to b at which that segment enters and leaves a disc, or null. */
function crossing(a, b, centre, radius) {
  const length = distance(a, b);
  if (!length) return null;
  const nearest = ((centre[0] - a[0]) * (b[0] - a[0]) + (centre[1] - a[1]) * (b[1] - a[1])) / length;
  const halfChord = Math.sqrt(radius ** 2 - distance(a, centre) ** 2 + nearest ** 2);
  const [enters, leaves] = [(nearest - halfChord) / length, (nearest + halfChord) / length];
  return enters < 1 && leaves > 0 ? [enters, leaves] : null;
}

/** The pieces of a stroke that lie outside a disc. */
function cut(stroke, centre, radius) {
  if (stroke.length === 1) return distance(stroke[0], centre) < radius ? [] : [stroke];
  const pieces = [[stroke[0]]];
  for (let i = 1; i < stroke.length; i++) {
    const [a, b] = [stroke[i - 1], stroke[i]];
    const [enters, leaves] = crossing(a, b, centre, radius) ?? [];
    if (enters === undefined) {
      pieces.at(-1).push(b);
      continue;
    }
    if (enters > 0) pieces.at(-1).push(between(a, b, enters));
    pieces.push(leaves < 1 ? [between(a, b, leaves), b] : [b]);
  }
  // A crumb is too small to see or to aim at, yet it would stretch the box that the digit is fitted to.
  const isCrumb = (piece) => piece.every((point) => distance(point, piece[0]) < radius / 4);
  return pieces.length === 1 ? [stroke] : pieces.filter((piece) => !isCrumb(piece));
}

/** What is left when a round eraser has moved from one point to another. */
export function erase(strokes, from, to, radius) {
  const steps = Math.ceil((2 * distance(from, to)) / radius) || 1;
  let left = strokes;
  for (let step = 1; step <= steps; step++) {
    const centre = between(from, to, step / steps);
    left = left.flatMap((stroke) => cut(stroke, centre, radius));
  }
  return left;
}
