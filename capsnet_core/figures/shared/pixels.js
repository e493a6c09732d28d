// Arrays as pictures, one crisp square per value.

import { html, pointerIn } from "./dom.js";
import { clamp, fixed } from "./scales.js";

/** A canvas for `paint`. Give it a width in CSS: its height follows. */
export const pixelCanvas = (label) => html("canvas", { class: "pixels", role: "img", "aria-label": label });

/** Draws row-major `values` through a colour map. By default the last axis of their shape is a row. */
export function paint(canvas, values, map, columns = values.shape.at(-1)) {
  const image = new ImageData(columns, values.length / columns);
  const { data } = image;
  for (let i = 0; i < values.length; i++) {
    const rgb = map(values[i]);
    data[4 * i] = rgb[0];
    data[4 * i + 1] = rgb[1];
    data[4 * i + 2] = rgb[2];
    data[4 * i + 3] = 255;
  }
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** The pixel of a painted canvas that lies under a pointer event. */
export function pixelAt(canvas, event) {
  const [x, y] = pointerIn(canvas, event);
  const column = clamp(Math.floor(x * canvas.width), 0, canvas.width - 1);
  const row = clamp(Math.floor(y * canvas.height), 0, canvas.height - 1);
  return { row, column, index: row * canvas.width + column };
}

/** A tooltip for the pixel under the pointer. */
export function describePixel(canvas, event, values, name) {
  const { row, column, index } = pixelAt(canvas, event);
  return [`${name} ${fixed(values[index], 3)}`, `Row ${row}, column ${column}`];
}
