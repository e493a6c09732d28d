import assert from "node:assert/strict";
import { test } from "node:test";

import * as layout from "../../../capsnet_core/figures/routing/layout.js";

const BOX = { left: 40, top: 10, width: 300, height: 400 };

test("twelve capsules at one place stay near it, and none hides another", () => {
  const discs = layout.separate(Array.from({ length: 12 }, () => ({ x: 100, y: 100, radius: 8 })));
  discs.forEach((a, k) => {
    assert.ok(Math.hypot(a.x - 100, a.y - 100) < 36);
    for (const b of discs.slice(0, k)) assert.ok(Math.hypot(a.x - b.x, a.y - b.y) >= 16);
  });
});

test("a capsule with room stays at its place", () => {
  const [, { x, y }] = layout.separate([0, 50].map((at) => ({ x: at, y: at, radius: 8 })));
  assert.ok(Math.hypot(x - 50, y - 50) < 0.2);
});

test("a weak capsule that is chosen takes the last tile", () => {
  const order = Int32Array.of(9, 4, 7, 1, 3);
  assert.deepEqual(layout.featured(order, 3, 4), [9, 4, 7]);
  assert.deepEqual(layout.featured(order, 3, 3), [9, 4, 3]);
});

test("tiles and digit capsules stay inside the figure at any width", () => {
  for (const width of [340, 366, 479, 480, 600, 860]) {
    const { height, slots, tile, digit } = layout.networkLayout(width, 10);
    for (const [x, y] of [tile(0), tile(slots - 1), digit(0), digit(9)]) {
      assert.ok(x >= 17 && x <= width - 17 && y >= 17 && y <= height - 17, `${x}, ${y} at ${width}`);
    }
  }
});

test("the matrix's bands hold every capsule once", () => {
  for (const capsules of [1, 24, 25, 288, 1152, 3200]) {
    const bands = layout.matrixBands(capsules);
    const ranks = bands.flatMap(({ first, count }) => Array.from({ length: count }, (_, k) => first + k));
    assert.deepEqual(ranks, [...Array(capsules).keys()]);
  }
});

test("the plane holds every point, on one scale for both axes, and says how far it shrank the sum", () => {
  const { x, y, shrink } = layout.fitPlane([2, 0, -1, 1.5, 0, -0.5], [1, 0.5, 6, 0], BOX);
  assert.equal(shrink, 3);
  assert.ok(Math.abs(x(1) - x(0) - (y(0) - y(1))) < 1e-9);
  assert.ok(x(-1) > 40 && x(2) < 340 && y(1.5) > 10 && y(-0.5) < 410);
});

test("a short sum is never enlarged, and a plane of zeros still has a scale", () => {
  assert.equal(layout.fitPlane([2, 0], [0.1, 0], BOX).shrink, 1);
  const { x, y } = layout.fitPlane([0, 0], [0, 0], BOX);
  assert.deepEqual([x(0), y(0)], [190, 210]);
});

test("a pointer picks the strongest dot under it, else a near one, else none", () => {
  const dots = [
    { x: 0, y: 0, radius: 10 },
    { x: 5, y: 0, radius: 3 },
    { x: 50, y: 0, radius: 2 },
  ];
  assert.deepEqual(
    [5, 42, 100].map((x) => layout.pick(dots, x, 0)),
    [dots[0], dots[2], undefined],
  );
});
