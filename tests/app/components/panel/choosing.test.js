import assert from "node:assert/strict";
import { test } from "node:test";

import { query } from "../../../../app/components/panel/address.js";
import { nextOfClass } from "../../../../app/components/panel/picker.js";

test("the next digit of a class goes round at the end", () => {
  const labels = Uint8Array.of(7, 2, 7, 1);
  assert.equal(nextOfClass(labels, 0, 7), 2);
  assert.equal(nextOfClass(labels, 2, 7), 0);
});

test("the address names the input, and keeps what is not the panel's", () => {
  assert.equal(query("?embed=true&test=4", { tab: "draw", test: 4 }), "?embed=true&input=draw");
  assert.equal(query("?input=draw", { tab: "test", test: 4 }), "?test=4");
  assert.equal(query("?test=4", { tab: "picture", test: 4 }), "");
});
