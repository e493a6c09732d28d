import assert from "node:assert/strict";
import { test } from "node:test";

import { strongestFlows } from "../../../capsnet_core/figures/digit/map/flows.js";
import { tiling } from "../../../capsnet_core/figures/digit/map/tiles.js";

test("every cell of a sheet is found again at its own pixel", () => {
  const layout = tiling([5, 3, 4], 2);
  assert.deepEqual([layout.width, layout.height], [9, 11]);
  assert.deepEqual(layout.pixelOf(3 * 12 + 2 * 4 + 1), [6, 6]);
  for (let index = 0; index < 60; index++) assert.equal(layout.cellAt(...layout.pixelOf(index)).index, index);
  assert.equal(layout.cellAt(8, 10), null);
});

test("links are ranked by length times coupling", () => {
  const lengths = [0.1, 0.9, 0.5];
  const couplings = Object.assign([0.99, 0.01, 0.4, 0.6, 0.9, 0.1], { shape: [3, 2] });
  const ranked = (most, only) =>
    strongestFlows(lengths, couplings, most, only).map(({ child, parent }) => `${child}>${parent}`);
  assert.deepEqual(ranked(3), ["1>1", "2>0", "1>0"]);
  assert.deepEqual(ranked(9, { child: 0 }), ["0>0", "0>1"]);
  assert.deepEqual(ranked(2, { parent: 0 }), ["2>0", "1>0"]);
});
