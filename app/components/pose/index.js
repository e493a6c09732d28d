// The Pose page: move one number of a digit capsule, and watch the decoder redraw the digit.

import { showInAddress } from "../shared/address.js";
import { html, range, set } from "../shared/dom.js";
import { explained } from "../shared/terms.js";
import { tooltips } from "../shared/tooltip.js";
import { turns } from "../shared/turns.js";
import { at } from "../shared/unpack.js";
import { createCapsules } from "./capsules.js";
import { createDecoder } from "./decoder.js";
import { createDimensions } from "./dimensions.js";
import { createEchoes, echoWords } from "./echo.js";
import { createMorph } from "./morph.js";
import { createStage } from "./stage.js";
import { moved } from "./sweep.js";
import { createSweeper, startWorker } from "./sweeper.js";
import { createTable } from "./table.js";

const LEAD =
  "A capsule's length says whether its digit is there. Its direction says how the digit is written: " +
  "drag a slider, and see if its name fits.";

export const lasting = true; // it has workers, which would outlive it

export default function create(root, { send, link }) {
  let model, decode, capsules, dimensions, morph, table; // these last as long as the network does
  let data, digit, pose, offsets;
  let linked = link;

  const hover = tooltips(root);
  const stage = createStage(root, hover, () => choose(digit));
  const conclusion = html("p", { class: "conclusion" });
  const sweeper = createSweeper(startWorker(), (strips, isLatest) => {
    dimensions.showSweep(strips, data.image.shape[1]);
    set(dimensions.element, { "data-sweep": isLatest ? "drawn" : "stale" });
  });
  const echoes = createEchoes(
    (message) => root.isConnected && send(message),
    (found) => {
      dimensions.showEcho(found?.moves);
      stage.showEcho(echoWords(found, offsets.some(Boolean), model.names, digit));
    },
  );

  function build() {
    decode = createDecoder(model.layers);
    sweeper.load(model.layers);
    capsules = createCapsules(model.names, choose);
    dimensions = createDimensions(data.poses.shape[1], model, hover, { onMove, onSettle });
    morph = createMorph(model, decode, hover);
    table = createTable(root, model, hover);
    const side = html("div", { class: "side" }, stage.element, capsules.element);
    root.replaceChildren(
      html("p", {}, explained(LEAD, hover)),
      html("div", { class: "deck" }, side, dimensions.element),
      html("div", { class: "cards" }, morph.element, table.element),
      conclusion,
    );
  }

  // Browsers send a slider's `input` once a frame, so this draws at once and waits for nothing.
  function drawFrame() {
    stage.showDecoded(decode(moved(pose, offsets), digit));
    dimensions.showOffsets(offsets);
  }

  function edit(next) {
    offsets = next;
    drawFrame();
    echoes.edited({ pose, digit, offsets });
    showInAddress(root, {
      digit: digit === data.verdict ? null : digit,
      sliders: offsets.some(Boolean) ? offsets : null,
    });
  }

  function onMove(dimension, offset) {
    edit(offsets.with(dimension, offset));
  }

  function onSettle() {
    set(dimensions.element, { "data-sweep": "stale" });
    const setting = { pose, digit, offsets, steps: model.steps, size: data.image.shape[1] };
    turns.afterPen("sweep", () => sweeper.request(setting));
    echoes.settled();
  }

  function showMeasurement(isNew) {
    const [capsule, isMeasuring] = [data.survey?.capsules[digit], !data.survey];
    dimensions.showPose(pose, capsule, { isNew, isMeasuring });
    table.show(capsule, digit, isMeasuring);
    conclusion.textContent = data.survey?.conclusion ?? "";
  }

  function choose(capsule, start) {
    const [classes, poseSize] = data.poses.shape;
    [digit, pose] = [capsule, [...at(data.poses, capsule)]];
    showMeasurement(true);
    edit(start ?? Array(poseSize).fill(0));
    onSettle();
    capsules.show(
      range(classes).map((index) => Math.hypot(...at(data.poses, index))),
      digit,
      data.verdict,
    );
  }

  return (next, constants) => {
    const isNew = constants !== model || next.poses.some((value, index) => value !== data.poses[index]);
    const isNewlyMeasured = next.survey && !data?.survey;
    data = next;
    if (constants !== model) {
      model = constants;
      build();
    }
    stage.showOriginal(data.image);
    if (isNew) choose(linked.digit ?? data.verdict, linked.sliders);
    else {
      showMeasurement(false);
      drawFrame();
    }
    if (isNew || isNewlyMeasured) {
      const start = { pose: [...at(data.poses, data.verdict)], digit: data.verdict, image: data.image };
      morph.show(start, data.survey?.capsules);
    }
    linked = {};
    if (data.echo) echoes.answered(data.echo);
  };
}
