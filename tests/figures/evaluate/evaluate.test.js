import assert from "node:assert/strict";
import { test } from "node:test";

import { figures } from "../../../capsnet_core/figures/evaluate/history/figures.js";
import { fit } from "../../../capsnet_core/figures/evaluate/map/drawing.js";
import { nearest, onward, thinned } from "../../../capsnet_core/figures/evaluate/map/places.js";
import { roomAround } from "../../../capsnet_core/figures/shared/chart.js";

const UNVALIDATED = { validation_accuracy: null, validation_pixel_error: null, validation_coupling: null };

test("a history has only the charts and the series that were measured", () => {
  const drawn = (epochs) => figures(epochs).map(({ title, series }) => [title, series.map((s) => s.values)]);
  const first = { loss: 0.4, accuracy: 0.5, ...UNVALIDATED };
  assert.deepEqual(drawn([]), []);
  assert.deepEqual(drawn([first]), [["Loss", [[0.4]]], ["Accuracy", [[50]]]]);
  const [, accuracy] = drawn([first, { ...first, validation_accuracy: 0.75 }]);
  assert.deepEqual(accuracy, ["Accuracy", [[50, 50], [null, 75]]]);
});

test("a chart has room around a lone value, but none past its limits", () => {
  assert.deepEqual(roomAround([20]), [19, 21]);
  assert.deepEqual(roomAround([0]), [0, 1]);
  assert.deepEqual(roomAround([50, 100], [0, 100]), [40, 100]);
});

test("a class fills its box up to the margin, and its mistakes are marked", () => {
  const points = Object.assign(Float32Array.of(-1, 0, 50, 50, 3, 2), { shape: [3, 2] });
  const poses = { points, labels: Uint8Array.of(4, 5, 4), predictions: Uint8Array.of(4, 5, 9) };
  assert.deepEqual(fit(poses, 4, [[0, 100], [60, 0]], 10).points, [
    { test: 0, wrong: false, x: 10, y: 50 },
    { test: 2, wrong: true, x: 90, y: 10 },
  ]);
});

test("points are found by nearness and by direction, and thinned in order", () => {
  const points = [[0, 0], [3, 4], [6, 0], [-2, 0]].map(([x, y]) => ({ x, y }));
  assert.equal(nearest(points, { x: 3, y: 3 }), points[1]);
  assert.equal(onward(points, points[0], [1, 0]), points[2]);
  assert.equal(onward(points, points[0], [0, -1]), points[0]);
  assert.deepEqual(thinned(points, 5), [points[0], points[2]]);
});
