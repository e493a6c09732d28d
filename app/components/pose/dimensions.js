// A row for each number of the pose: its slider, its value, and its strip of the sweep.

import { html, pointerIn, range, set } from "../shared/dom.js";
import { paint, pixelCanvas } from "../shared/pixels.js";
import { clamp, fixed } from "../shared/scales.js";
import { grey } from "./greys.js";

const SLIDER_STEP = 0.005;

const signed = (offset, decimals) => (offset > 0 ? "+" : "") + (offset ? fixed(offset, decimals) : "0");

function createRow(dimension, steps, hover, { onMove, onSettle }) {
  let base;
  const name = `Dimension ${dimension + 1}`;
  const [min, max] = [steps[0], steps.at(-1)];
  const stepAt = (event) =>
    steps[clamp(Math.floor(pointerIn(canvas, event)[0] * steps.length), 0, steps.length - 1)];

  const slider = html("input", {
    type: "range",
    id: `dimension-${dimension}`,
    "aria-label": name,
    min,
    max,
    step: SLIDER_STEP,
    oninput: () => onMove(dimension, slider.valueAsNumber),
    onchange: onSettle,
  });
  const value = html("span", { class: "value" });
  const mark = html("div", { class: "mark" });
  const canvas = pixelCanvas(`Sweep, row ${dimension + 1}: the digit at each step of its slider`);
  canvas.onclick = (event) => {
    onMove(dimension, stepAt(event));
    onSettle();
  };
  hover(canvas, (event) => [
    `${name}: ${fixed(base + stepAt(event), 3)}`,
    `The network's ${fixed(base, 3)}, moved by ${signed(stepAt(event), 2)}`,
  ]);
  const element = html(
    "div",
    { class: "dimension" },
    html("label", { for: slider.id }, name),
    slider,
    value,
    html("div", { class: "strip" }, canvas, mark),
  );

  function show(nextBase, offset) {
    base = nextBase;
    slider.value = offset;
    value.textContent = fixed(base + offset, 3);
    set(slider, { "aria-valuetext": `${value.textContent}, moved by ${signed(offset, 3)}` });
    const share = (offset - min) / (max - min);
    const nearest = Math.round(share * (steps.length - 1));
    element.classList.toggle("moved", offset !== 0);
    element.style.setProperty("--share", share);
    mark.classList.toggle("between", steps[nearest] !== offset);
    mark.style.left = `${(100 * nearest) / steps.length}%`;
  }

  return { element, canvas, show };
}

/** `onMove(dimension, offset)` comes all through a drag, and `onSettle()` at its end. */
export function createDimensions(count, steps, hover, handlers) {
  const rows = range(count).map((dimension) => createRow(dimension, steps, hover, handlers));
  const heading = html(
    "div",
    { class: "dimension heading note" },
    html("span", { class: "sliders" }, "The capsule's pose"),
    html("span", { class: "value" }, "Value"),
    html(
      "div",
      { class: "strip" },
      html("div", {}, "Offset from the network's value. Click a picture to go there."),
      html("div", { class: "steps" }, steps.map((step) => html("span", {}, signed(step, 2)))),
    ),
  );
  const element = html(
    "div",
    { class: "dimensions", style: `--steps: ${steps.length}` },
    heading,
    rows.map((row) => row.element),
  );

  return {
    element,
    show: (pose, offsets) => rows.forEach((row, dimension) => row.show(pose[dimension], offsets[dimension])),
    showSweep(strips, size) {
      rows.forEach((row, dimension) => paint(row.canvas, strips[dimension], grey, size * steps.length));
    },
  };
}
