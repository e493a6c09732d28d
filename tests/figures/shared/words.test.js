import assert from "node:assert/strict";
import { test } from "node:test";

import { inputParameters, query } from "../../../capsnet_core/figures/shared/address.js";
import { marks } from "../../../capsnet_core/figures/shared/marks.js";
import { findTerms } from "../../../capsnet_core/figures/shared/terms.js";

const FORMAT = { version: "1", names: ["test", "input", "draw", "off", "sliders", "capsule"] };
const address = (search, choice, drawing) => query(search, inputParameters(choice, drawing), FORMAT);

test("the address names the input, and keeps what is not ours", () => {
  assert.equal(address("?embed=true&test=4", { tab: "draw", test: 4 }), "?embed=true&input=draw");
  assert.equal(address("?v=1&draw=x", { tab: "test", test: 4 }), "?test=4");
  assert.equal(address("?test=4", { tab: "picture", test: 4 }), "");
  assert.equal(address("", { tab: "draw", centre: false }, "eJ-_"), "?v=1&draw=eJ-_&off=centre");
});

test("a zero is kept, and an empty list is not", () => {
  assert.equal(
    query("", { capsule: 0, off: [], sliders: [0, -0.25] }, FORMAT),
    "?v=1&capsule=0&sliders=0,-0.25",
  );
});

test("marks are short and all different", () => {
  assert.deepEqual(marks(["0", "Sa", "Sandal", "Shirt", "Shoe", "T-shirt"]), [
    "0",
    "Sa",
    "Sn",
    "Sh",
    "So",
    "Ts",
  ]);
  assert.deepEqual(marks(["aaa", "aaa", "***", ""]), ["aa", "1", "2", "3"]);
  assert.deepEqual(marks(["class_1", "class_10", "class_cat"]), ["1", "10", "ca"]);
  assert.deepEqual(marks(["sign7", "sign8"]), ["7", "8"]);
});

test("only a term's first use is marked, and the longest term wins", () => {
  const text = "Primary capsules vote. A vote, a capsule, the margin loss, devoted.";
  const pieces = findTerms(text);
  assert.deepEqual(
    pieces.flatMap(({ term }) => term ?? []),
    ["primary capsule", "vote", "capsule", "margin loss"],
  );
  assert.equal(pieces.map((piece) => piece.text ?? piece).join(""), text);
});
