import assert from "node:assert/strict";
import { test } from "node:test";

import { Controls, including, UNCHANGED } from "../../../capsnet_core/figures/routing/controls.js";

const START = { ...UNCHANGED, accuracy: false, patches: false };

function start(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const controls = new Controls((message) => sent.push(message));
  controls.answered(0, START);
  return { controls, sent };
}

test("a late answer does not undo a newer change, and the last answer is believed", (t) => {
  const { controls, sent } = start(t);
  controls.set({ strongest: 3 });
  controls.set({ types: [40] });
  controls.answered(1, sent[0].controls);
  assert.deepEqual([controls.values.types, controls.settled], [[40], false]);
  assert.deepEqual(sent[1], { serial: 2, controls: { ...START, strongest: 3, types: [40] } });
  controls.answered(2, sent[0].controls);
  assert.deepEqual([controls.values.types, controls.settled], [[], true]);
});

test("only a new intervention withdraws the request for accuracy", (t) => {
  const { controls } = start(t);
  controls.set({ accuracy: true });
  controls.set({ patches: true });
  assert.deepEqual([controls.values.accuracy, controls.changed], [true, false]);
  controls.set({ iterations: 1 });
  assert.deepEqual(controls.values, { ...START, iterations: 1, patches: true });
  assert.ok(controls.changed);
});

test("a member is listed once, and can be taken out", () => {
  assert.deepEqual(including([1, 2], [2, 3], true), [1, 2, 3]);
  assert.deepEqual(including([1, 2], [2, 3], false), [1]);
});
