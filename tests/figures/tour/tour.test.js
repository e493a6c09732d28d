import assert from "node:assert/strict";
import { test } from "node:test";

import { agreement, scrambled, tidy } from "../../../capsnet_core/figures/tour/parts/face.js";

test("a face agrees wherever it stands, and no scramble of it does", () => {
  assert.equal(agreement(tidy().map(([x, y]) => [x + 9, y - 4])), 1);
  for (const draw of [0, 0.4, 0.99]) assert.ok(agreement(scrambled(() => draw)) < 0.3);
});
