// The few dimensions of the pose that do most, on the decoder that runs in the browser.

import { createDecoder } from "../../pose/decoder.js";
import { grey } from "../../pose/greys.js";
import { meaning } from "../../pose/meanings.js";
import { moved } from "../../pose/sweep.js";
import { html, range } from "../../shared/dom.js";
import { paint, pixelCanvas } from "../../shared/pixels.js";

export const borrows = ["tour/figures"];

const SLIDERS = 5;

export default function create(root) {
  let data, decode, offsets, shown;
  const [canvas, sliders] = [pixelCanvas("Decoded digit"), html("div", { class: "stack" })];
  const figure = html("figure", {}, canvas, html("figcaption", {}, "Decoded from the pose, as you drag"));
  root.append(html("div", { class: "split" }, figure, sliders));

  const draw = () => paint(canvas, decode(moved(data.pose, offsets), data.digit), grey, data.side);

  function slider(dimension, steps) {
    const oninput = ({ target }) => ((offsets[dimension] = target.valueAsNumber), draw());
    const { name, hint } = data.capsule ? meaning(data.capsule, dimension) : {};
    const input = html("input", { type: "range", min: steps[0], max: steps.at(-1), step: 0.005, oninput });
    input.value = offsets[dimension];
    const title = html("strong", {}, `Dimension ${dimension + 1}`, name && `: ${name}`);
    return html("label", {}, title, " ", html("span", { class: "note" }, hint), input);
  }

  return (next, { layers, steps }) => {
    if (String(next.pose) !== String(data?.pose)) [offsets, shown] = [Array(next.pose.length).fill(0), null];
    data = next;
    decode ??= createDecoder(layers);
    const order = (data.capsule?.order ?? range(offsets.length)).slice(0, SLIDERS);
    if (String(order) !== shown)
      sliders.replaceChildren(...order.map((dimension) => slider(dimension, steps)));
    shown = String(order);
    draw();
  };
}
