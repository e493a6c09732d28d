// The Pose page: move one number of a digit capsule, and watch the decoder redraw the digit.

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
const EXPORTED = "The live figure and the sweeps follow the capsule and the sliders that are on the screen.";

export const lasting = true; // it has workers, which would outlive it

export default function create(root, { view, send }) {
  let model, decode, capsules, dimensions, morph, table; // these last as long as the network does
  let data, digit, pose, offsets;

  root.toggleAttribute("data-alone", !send); // nothing can then read an edited picture back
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
      if (send) stage.showEcho(echoWords(found, offsets.some(Boolean), model.names, digit));
    },
  );

  function build() {
    decode = createDecoder(model.layers);
    sweeper.load(model.layers);
    capsules = createCapsules(model.names, choose);
    dimensions = createDimensions(data.poses.shape[1], model, hover, view, { onMove, onSettle });
    morph = createMorph(model, decode, hover, view);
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
    const choices = {
      digit: digit === data.verdict ? null : digit,
      sliders: offsets.some(Boolean) ? offsets : null,
    };
    view.set(choices);
    root.dataset.exported = (choices.digit ?? choices.sliders) === null ? "" : EXPORTED;
  }

  function onMove(dimension, offset) {
    edit(offsets.with(dimension, offset));
  }

  function onSettle() {
    set(dimensions.element, { "data-sweep": "stale" });
    const setting = { pose, digit, offsets, steps: model.steps, size: data.image.shape[1] };
    turns.afterPen("sweep", () => sweeper.request(setting));
    if (send) echoes.settled();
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
    const opening = data ? {} : view.values; // a later digit starts afresh
    data = next;
    if (constants !== model) {
      model = constants;
      build();
    }
    stage.showOriginal(data.image);
    if (isNew) choose(opening.digit ?? data.verdict, opening.sliders);
    else {
      showMeasurement(false);
      drawFrame();
    }
    if (isNew || isNewlyMeasured) {
      const start = { pose: [...at(data.poses, data.verdict)], digit: data.verdict, image: data.image };
      morph.show(start, data.survey?.capsules);
    }
    if (data.echo) echoes.answered(data.echo);
  };
}
