// A picture, the digits found in it, and the steps that bring the chosen one to the network's size.

import { colourMap } from "../shared/colours.js";
import { html, set } from "../shared/dom.js";
import { paint, pixelCanvas } from "../shared/pixels.js";

function photo(rgb) {
  const [height, width] = rgb.shape;
  const image = new ImageData(width, height);
  image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 ? 255 : rgb[3 * (i >> 2) + (i % 4)]));
  const canvas = html("canvas", { width, height, role: "img", "aria-label": "The original picture" });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function painted(label, values, map) {
  const canvas = pixelCanvas(label);
  paint(canvas, values, map);
  return canvas;
}

function outline([left, top, right, bottom], onclick) {
  const inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
  return html("div", { class: "box", style: `inset: ${inset}`, onclick });
}

const stage = (name, canvas) => html("figure", {}, canvas, html("figcaption", {}, name));

/** Fills `element`, and returns `show(picked)`. A click on a digit calls `pick(index)`. */
export function createPicture(root, element, { name, original, ink, digits }, pick) {
  const [bytes, floats] = [colourMap(root, "ink", [0, 255]), colourMap(root, "ink")];
  const boxes = digits.map(({ box }, index) => outline(box, () => pick(index)));
  const buttons = digits.map(({ image }, index) => {
    const label = `Digit ${index + 1} of ${digits.length}`;
    return html("button", { "aria-label": label, onclick: () => pick(index) }, painted(label, image, floats));
  });
  const [caption, stages] = [html("figcaption", { class: "name" }), html("div", { class: "stages" })];
  const inkStage = stage("Ink", painted("The ink found in the picture", ink, bytes));
  const shape = `--aspect: ${original.shape[1] / original.shape[0]}`;
  element.replaceChildren(
    html("figure", {}, html("div", { class: "original", style: shape }, photo(original), boxes), caption),
    html("div", { class: "row", hidden: digits.length < 2 }, `Pick one of ${digits.length}:`, buttons),
    stages,
  );

  return (picked) => {
    const { crop, image } = digits[picked] ?? digits[0];
    caption.textContent = `Original: ${name}`;
    boxes.forEach((box, index) => box.classList.toggle("picked", index === picked));
    buttons.forEach((button, index) => set(button, { "aria-pressed": String(index === picked) }));
    stages.replaceChildren(
      inkStage,
      stage("Crop", painted("The chosen digit's ink", crop, bytes)),
      stage(image.shape.join("×"), painted("The chosen digit, fitted", image, floats)),
    );
  };
}
