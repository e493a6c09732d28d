// One number of the pose: its name, its slider, its value, and its strip of the sweep.

import { html, pointerIn, set } from "../shared/dom.js";
import { pixelCanvas } from "../shared/pixels.js";
import { clamp, fixed } from "../shared/scales.js";
import { meaning, signed } from "./meanings.js";

const SLIDER_STEP = 0.005;

export function createRow(dimension, steps, hover, { onMove, onSettle }) {
  let base, capsule, returned;
  const title = `Dimension ${dimension + 1}`;
  const [min, max] = [steps[0], steps.at(-1)];
  const shareOf = (offset) => clamp((offset - min) / (max - min), 0, 1);
  const stepAt = (event) =>
    steps[clamp(Math.floor(pointerIn(canvas, event)[0] * steps.length), 0, steps.length - 1)];

  const slider = html("input", {
    type: "range",
    id: `dimension-${dimension}`,
    min,
    max,
    step: SLIDER_STEP,
    oninput: () => onMove(dimension, slider.valueAsNumber),
    onchange: onSettle,
  });
  const [name, hint, value] = ["name", "hint", "value"].map((kind) => html("span", { class: kind }));
  const [band, echo, mark] = ["band", "echo", "mark"].map((kind) => html("i", { class: kind }));
  const canvas = pixelCanvas(`Sweep, row ${dimension + 1}: the digit at each step of its slider`);
  canvas.onclick = (event) => {
    onMove(dimension, stepAt(event));
    onSettle();
  };
  hover(canvas, (event) => [
    `${title}: ${fixed(base + stepAt(event), 3)}`,
    `The network's ${fixed(base, 3)}, moved by ${signed(stepAt(event), 2)}`,
  ]);
  const realRange = () => `${fixed(capsule.low[dimension], 3)} to ${fixed(capsule.high[dimension], 3)}`;
  const caption = hover(
    html("div", { class: "caption" }, html("label", { for: slider.id }, title), name, hint, value),
    () => [
      `${title}: ${value.textContent}`,
      ...(capsule ? [...meaning(capsule, dimension).lines, `Real digits: ${realRange()}`] : []),
      ...(returned === undefined ? [] : [`Read back: moved by ${signed(returned, 3)}`]),
    ],
  );
  const element = html(
    "div",
    { class: "dimension" },
    caption,
    html("div", { class: "track" }, band, slider, echo),
    html("div", { class: "strip" }, canvas, mark),
  );

  /** `nextCapsule` is what was measured of this row's capsule, if anything yet. */
  function showPose(nextBase, nextCapsule) {
    [base, capsule] = [nextBase, nextCapsule];
    const words = capsule ? meaning(capsule, dimension) : {};
    name.textContent = words.name ?? "";
    hint.textContent = words.hint ?? "";
    name.classList.toggle("mixed", words.name === "mixed");
    set(slider, {
      "aria-label": capsule ? `${title}: ${words.name}` : title,
      "aria-description": capsule && [...words.lines, `Real digits: ${realRange()}`].join(". "),
    });
    band.hidden = !capsule;
    if (!capsule) return;
    const [low, high] = [capsule.low, capsule.high].map((ends) => shareOf(ends[dimension] - base));
    set(band, { style: `--low: ${low}; --high: ${high}` });
  }

  function showOffset(offset) {
    slider.value = offset;
    value.textContent = fixed(base + offset, 3);
    set(slider, { "aria-valuetext": `${value.textContent}, moved by ${signed(offset, 3)}` });
    const nearest = Math.round(shareOf(offset) * (steps.length - 1));
    element.classList.toggle("moved", offset !== 0);
    element.style.setProperty("--share", shareOf(offset));
    mark.classList.toggle("between", steps[nearest] !== offset);
    mark.style.left = `${(100 * nearest) / steps.length}%`;
  }

  function showEcho(move) {
    returned = move;
    set(echo, { hidden: move === undefined, style: `--share: ${shareOf(move ?? 0)}` });
  }

  return { element, canvas, showPose, showOffset, showEcho };
}
