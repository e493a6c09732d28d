// The Pose page: move one number of a digit capsule, and watch the decoder redraw the digit.

import { html, range, set } from "../shared/dom.js";
import { tooltips } from "../shared/tooltip.js";
import { at } from "../shared/unpack.js";
import { createCapsules } from "./capsules.js";
import { createDecoder } from "./decoder.js";
import { createDimensions } from "./dimensions.js";
import { createStage } from "./stage.js";
import { moved } from "./sweep.js";
import { createSweeper } from "./sweeper.js";

const LEAD =
  "A capsule's length says whether its digit is there. Its direction says how the digit is written: " +
  "drag a slider, and look for slant, width and thickness.";

export default function create(root) {
  let model, decode, capsules, dimensions; // these last as long as the network does
  let data, digit, offsets;

  const hover = tooltips(root);
  const stage = createStage(root, hover, () => choose(digit));
  const worker = new Worker(new URL("sweep-worker.js", import.meta.url), { type: "module" });
  const sweeper = createSweeper(worker, (strips, isLatest) => {
    dimensions.showSweep(strips, data.image.shape[1]);
    set(dimensions.element, { "data-sweep": isLatest ? "drawn" : "stale" });
  });

  function build() {
    decode = createDecoder(model.layers);
    sweeper.load(model.layers);
    capsules = createCapsules(model.names, choose);
    const handlers = { onMove, onSettle: requestSweep };
    dimensions = createDimensions(data.poses.shape[1], model.steps, hover, handlers);
    const side = html("div", { class: "side" }, stage.element, capsules.element);
    root.replaceChildren(html("p", {}, LEAD), html("div", { class: "deck" }, side, dimensions.element));
  }

  // Browsers send a slider's `input` once a frame, so this draws at once and waits for nothing.
  function drawFrame() {
    const pose = at(data.poses, digit);
    stage.showDecoded(decode(moved(pose, offsets), digit));
    dimensions.show(pose, offsets);
  }

  function requestSweep() {
    const pose = [...at(data.poses, digit)];
    set(dimensions.element, { "data-sweep": "stale" });
    sweeper.request({ pose, digit, offsets, steps: model.steps, size: data.image.shape[1] });
  }

  function onMove(dimension, offset) {
    offsets = offsets.with(dimension, offset);
    drawFrame();
  }

  function choose(capsule) {
    const [classes, poseSize] = data.poses.shape;
    digit = capsule;
    offsets = Array(poseSize).fill(0);
    requestSweep();
    drawFrame();
    capsules.show(range(classes).map((index) => Math.hypot(...at(data.poses, index))), digit, data.verdict);
  }

  return (next, constants) => {
    const isNew = constants !== model || next.poses.some((value, index) => value !== data.poses[index]);
    data = next;
    if (constants !== model) {
      model = constants;
      build();
    }
    stage.showOriginal(data.image);
    if (isNew) choose(data.verdict);
    else drawFrame();
  };
}
