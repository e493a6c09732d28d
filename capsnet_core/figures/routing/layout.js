// Where things go in the figures. No drawing here, so all of it is tested without a browser.

import { linear } from "../shared/scales.js";

const NO_IMAGE = -30; // as its size, which also takes back most of the gap beside it

/** Nudge discs {x, y, radius} apart until none covers another. They stay near where they were asked for. */
export function separate(discs) {
  const GOLDEN_ANGLE = 2.39996; // sends discs that start at one point off in well-spread directions
  const placed = discs.map((disc, k) => ({
    ...disc,
    x: disc.x + Math.cos(k * GOLDEN_ANGLE) / 10,
    y: disc.y + Math.sin(k * GOLDEN_ANGLE) / 10,
  }));
  for (let pass = 0; pass < 60; pass++) {
    for (const [k, a] of placed.entries()) {
      for (const b of placed.slice(0, k)) {
        const distance = Math.hypot(a.x - b.x, a.y - b.y);
        const push = Math.max(0, a.radius + b.radius + 1 - distance) / distance / 2;
        const [dx, dy] = [(a.x - b.x) * push, (a.y - b.y) * push];
        Object.assign(a, { x: a.x + dx, y: a.y + dy });
        Object.assign(b, { x: b.x - dx, y: b.y - dy });
      }
    }
  }
  return placed;
}

/** The capsules that get a tile: the strongest, and the chosen one in the last slot if it is not one. */
export function featured(order, slots, chosen) {
  const capsules = Array.from(order.slice(0, slots));
  return capsules.includes(chosen) ? capsules : [...capsules.slice(0, -1), chosen];
}

/**
 * The main figure flows from the image, through a line of tiles, to a line of digit capsules: rightward, or
 * downward when it is narrow. `tile(k)` and `digit(k)` are centres, and `flow` is the direction as [x, y].
 */
export function networkLayout(width, classes, capsules = Infinity, hasImage = true) {
  if (width < 480) {
    const size = hasImage ? Math.min(width, 252) : NO_IMAGE;
    const slots = Math.min(capsules, Math.floor(width / 39));
    const line = (count, y) => (k) => [((k + 0.5) * width) / count, y];
    const image = { left: (width - size) / 2, top: 0, size };
    const [tile, digit] = [line(slots, size + 52), line(classes, size + 206)];
    return { flow: [0, 1], height: size + 246, image, slots, tile, digit };
  }
  const [height, slots] = [Math.max(510, 36 * classes), Math.min(capsules, 12)];
  const size = hasImage ? Math.min(Math.round(width * 0.44), 480) : NO_IMAGE;
  const line = (count, x) => (k) => [x, ((k + 0.5) * height) / count];
  const image = { left: 0, top: (height - size) / 2, size };
  const [tile, digit] = [line(slots, size + 62), line(classes, width - 56)];
  return { flow: [1, 0], height, image, slots, tile, digit };
}

/**
 * The matrix, strongest capsule first, wraps like text into bands with a column per capsule and a row per
 * digit. The first bands hold few capsules, so the ones that matter are large.
 */
export function matrixBands(capsules) {
  const LEADING = [
    { columns: 24, rowHeight: 13 },
    { columns: 72, rowHeight: 5 },
  ];
  const bands = [];
  for (let first = 0; first < capsules; first += bands.at(-1).count) {
    const { columns, rowHeight } = LEADING[bands.length] ?? { columns: 264, rowHeight: 3 };
    bands.push({ first, count: Math.min(columns, capsules - first), columns, rowHeight });
  }
  return bands;
}

/**
 * Fit one digit's votes and sums, flat arrays of x and y, into a box, with one scale on both axes so that
 * angles are true. A sum that would dwarf its votes is divided by `shrink`, a whole number.
 */
export function fitPlane(votes, totals, { left, top, width, height }) {
  const reach = (points) => {
    let longest = 1e-3;
    for (let k = 0; k < points.length; k += 2)
      longest = Math.max(longest, Math.hypot(points[k], points[k + 1]));
    return longest;
  };
  const shrink = Math.max(1, Math.round(reach(totals) / reach(votes)));
  const points = [...votes, ...Array.from(totals, (value) => value / shrink)];
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, k) => k % 2 === axis));
  const least = reach(points) / 4;
  const [low, high] = [Math.min(-least, ...xs), Math.max(least, ...xs)];
  const tall = Math.max(least, ...ys.map(Math.abs));
  const unit = 0.88 * Math.min(width / (high - low), height / (2 * tall));
  const [middle, halfWide, halfTall] = [(low + high) / 2, width / unit / 2, height / unit / 2];
  return {
    shrink,
    x: linear([middle - halfWide, middle + halfWide], [left, left + width]),
    y: linear([-halfTall, halfTall], [top + height, top]),
  };
}

/** The disc {x, y, radius} that a pointer means: the first one under it, else the nearest within reach. */
export function pick(discs, x, y) {
  const REACH = 14;
  const gaps = discs.map((disc) => Math.max(0, Math.hypot(disc.x - x, disc.y - y) - disc.radius));
  const least = Math.min(...gaps);
  return least <= REACH ? discs[gaps.indexOf(least)] : undefined;
}
