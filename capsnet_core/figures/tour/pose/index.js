// @ts-check
// The few dimensions of the pose that do most, on the decoder that runs in the browser.

import { createDecoder } from "../../pose/decoder.js";
import { grey } from "../../pose/greys.js";
import { meaning } from "../../pose/meanings.js";
import { moved } from "../../pose/sweep.js";
import { html, range } from "../../shared/dom.js";
import { paint, pixelCanvas } from "../../shared/pixels.js";
import { at } from "../../shared/unpack.js";

/** @import { Decoder, Meanings, TourPose } from "../../payloads.js" */

export const borrows = ["tour/figures"];

const SLIDERS = 5;

/**
 * @param {HTMLElement} root
 * @param {import("../../shared/view.js").Tools<import("../../payloads.js").TourView>} tools
 * @returns {(data: TourPose, decoder: Decoder) => void}
 */
export default function create(root, { view }) {
  /** @type {TourPose} */
  let data;
  /** @type {ReturnType<typeof createDecoder>} */
  let decode;
  let listed = "";
  const [canvas, sliders] = [pixelCanvas("Decoded digit"), html("div", { class: "stack" })];
  const figure = html("figure", {}, canvas, html("figcaption", {}, "Decoded from the pose, as you drag"));
  root.append(html("div", { class: "split" }, figure, sliders));

  /** @returns {number[]} */
  const offsets = () => view.values.sliders ?? Array(data.poses.shape[1]).fill(0);

  function draw() {
    const pose = moved(at(data.poses, data.verdict), offsets());
    paint(canvas, decode(pose, data.verdict), grey, data.image.shape[1]);
  }

  /** @type {(dimension: number, steps: number[], capsule?: Meanings | null) => HTMLElement} */
  function slider(dimension, steps, capsule) {
    const { name = "", hint = "" } = capsule ? meaning(capsule, dimension) : {};
    const input = html("input", { type: "range", min: steps[0], max: steps.at(-1), step: 0.005 });
    input.oninput = () => (view.set({ sliders: offsets().with(dimension, input.valueAsNumber) }), draw());
    input.value = offsets()[dimension];
    const title = html("strong", {}, `Dimension ${dimension + 1}`, name && `: ${name}`);
    return html("label", {}, title, " ", html("span", { class: "note" }, hint), input);
  }

  return (next, { layers, steps }) => {
    if (data && String(next.poses) !== String(data.poses)) view.set({ sliders: null });
    data = next;
    decode ??= createDecoder(layers);
    const capsule = data.survey?.capsules[data.verdict];
    const order = (capsule?.byEffect ?? range(offsets().length)).slice(0, SLIDERS);
    const wanted = String([order, data.poses]);
    if (wanted !== listed) sliders.replaceChildren(...order.map((one) => slider(one, steps, capsule)));
    listed = wanted;
    draw();
  };
}
