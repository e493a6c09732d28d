import assert from "node:assert/strict";
import test from "node:test";

import { expectation } from "../../../../app/components/pose/capsules.js";
import { createSweeper } from "../../../../app/components/pose/sweeper.js";

test("only the newest request waits for a busy worker", () => {
  const [asked, drawn] = [[], []];
  const worker = { postMessage: ({ setting }) => asked.push(setting) };
  const sweeper = createSweeper(worker, (strips, isLatest) => drawn.push([strips, isLatest]));

  ["a", "b", "c"].forEach(sweeper.request);
  assert.deepEqual(asked, ["a"]);
  worker.onmessage({ data: "A" });
  worker.onmessage({ data: "C" });
  assert.deepEqual(asked, ["a", "c"]);
  assert.deepEqual(drawn, [["A", false], ["C", true]]);

  sweeper.request("d");
  assert.deepEqual(asked, ["a", "c", "d"]);
});

test("a short capsule is said to decode to little, even when it is the longest", () => {
  assert.match(expectation("3", 0.02, false), /only 0\.02 long.*little/);
  assert.match(expectation("3", 0.2, true), /only 0\.20 long/);
  assert.match(expectation("3", 0.6, false), /is not the longest/);
  assert.match(expectation("3", 0.95, true), /is the longest/);
});
