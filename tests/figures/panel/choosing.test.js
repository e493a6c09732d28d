import assert from "node:assert/strict";
import { test } from "node:test";

import { nextOfClass } from "../../../capsnet_core/figures/panel/picker.js";

test("the next digit of a class goes round at the end", () => {
  const labels = Uint8Array.of(7, 2, 7, 1);
  assert.equal(nextOfClass(labels, 0, 7), 2);
  assert.equal(nextOfClass(labels, 2, 7), 0);
});
