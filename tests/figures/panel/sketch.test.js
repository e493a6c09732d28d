import assert from "node:assert/strict";
import { test } from "node:test";

import { Sketch } from "../../../capsnet_core/figures/panel/sketch.js";
import { countPoints, erase } from "../../../capsnet_core/figures/panel/strokes.js";

const line = (...values) => values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]]]));

function gesture(sketch, [first, ...rest], erasing = false) {
  sketch.begin(first, erasing);
  rest.forEach((point) => sketch.extend(point));
}

test("the eraser cuts a stroke at its rim, even between two far points", () => {
  const left = erase([line(0, 500, 1000, 500)], [500, 530], [500, 530], 50);
  assert.deepEqual(left, [line(0, 500, 460, 500), line(540, 500, 1000, 500)]);
});

test("a quick sweep of the eraser misses nothing on its way", () => {
  const left = erase([line(0, 500, 1000, 500), line(500, 200)], [500, 0], [500, 1000], 50);
  assert.deepEqual(left, [line(0, 500, 450, 500), line(550, 500, 1000, 500)]);
});

test("the eraser leaves other strokes and dots alone", () => {
  const strokes = [line(0, 0, 5, 0), line(900, 900), line(0, 500, 400, 500)];
  assert.deepEqual(erase(strokes, [500, 500], [500, 500], 50), strokes);
});

test("the eraser leaves no crumbs", () => {
  assert.deepEqual(erase([line(445, 500, 480, 500, 555, 500)], [500, 500], [500, 500], 50), []);
});

test("undo takes back a stroke, an erasure and a clearing, one at a time", () => {
  const sketch = new Sketch(100);
  const states = [];
  for (const act of [
    () => gesture(sketch, line(0, 500, 500, 500, 1000, 500)),
    () => gesture(sketch, line(500, 400, 500, 600), true),
    () => sketch.clear(),
  ]) {
    states.push(structuredClone(sketch.strokes));
    act();
    assert.notDeepEqual(sketch.strokes, states.at(-1));
  }
  while (states.length) {
    sketch.undo();
    assert.deepEqual(sketch.strokes, states.pop());
  }
  assert.equal(sketch.canUndo, false);
});

test("a full sketch takes no more points, but can still be erased", () => {
  const sketch = new Sketch(3);
  gesture(sketch, line(0, 0, 10, 0, 20, 0, 30, 0));
  gesture(sketch, line(500, 500, 600, 600));
  assert.equal(countPoints(sketch.strokes), 3);
  gesture(sketch, line(100, 0, 10, 0), true);
  assert.deepEqual(sketch.strokes, []);
});

test("an eraser's gesture takes one Undo if it erases something, and otherwise none", () => {
  const sketch = new Sketch(100);
  gesture(sketch, line(0, 500, 1000, 500));
  const drawn = sketch.strokes;
  gesture(sketch, line(500, 0, 500, 100), true);
  gesture(sketch, line(200, 0, 200, 500, 800, 500), true);
  sketch.undo();
  assert.equal(sketch.strokes, drawn);
  sketch.undo();
  assert.deepEqual([sketch.strokes, sketch.canUndo], [[], false]);
});
