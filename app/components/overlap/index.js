// The Overlap page's main figure. The controls act at once, and the server follows (see shared/outbox.js).

import { inputParameters, showInAddress } from "../shared/address.js";
import { html } from "../shared/dom.js";
import { createOutbox } from "../shared/outbox.js";
import { tooltips } from "../shared/tooltip.js";
import { at } from "../shared/unpack.js";
import { createAllegiance } from "./allegiance.js";
import { createAnswer } from "./answer.js";
import { createLengths } from "./lengths.js";
import { SIDES } from "./sides.js";
import { createSlot } from "./slot.js";
import { createStage } from "./stage.js";

export const borrows = ["digit", "panel"];

function build(root, send, constants) {
  let host = root.parentNode;
  const hover = tooltips(root);
  const outbox = createOutbox((serial) => {
    const choices = slots.map((slot) => slot.choice());
    if (root.isConnected) send({ serial, choices, shifts: stage.shifts() });
  });
  const slots = SIDES.map((side) => createSlot(root, side, constants, outbox));
  const stage = createStage(root, constants.reach, outbox.changed);
  const results = [
    createAnswer(root, hover),
    createAllegiance(root, hover, constants),
    createLengths(hover, constants.margins),
  ];
  const [answer, ...below] = results.map(({ element }) => element);
  const inputs = html("div", { class: "slots" }, slots.map(({ element }) => element));
  root.append(
    html("div", { class: "card above" }, inputs, stage.element, answer),
    html("div", { class: "below" }, below),
  );

  return (data) => {
    const settled = outbox.answered(data.serial);
    const pads = slots.map(({ pad }) => pad);
    if (root.parentNode !== host) {
      host = root.parentNode; // moving took the pointer from whatever held it
      for (const holder of [stage, ...pads.filter((pad) => pad.isDown())]) holder.lift();
      outbox.interrupted();
    }
    if (!stage.shifts() || (settled && !pads.some((pad) => pad.isDown()))) {
      slots.forEach((slot, which) => slot.adopt(data.choices[which]));
      stage.adopt(data.shifts);
    }
    slots.forEach((slot, which) => slot.show(at(data.digits, which)));
    stage.show(data.digits);
    for (const result of results) result.show(data);
    const inputs = data.choices.map((choice, k) => inputParameters(choice, data.drawings[k], k ? "2" : ""));
    showInAddress(root, { ...inputs[0], ...inputs[1], shifts: data.shifts.flat() });
  };
}

export default function create(root, { send }) {
  let update;
  return (data, constants) => (update ??= build(root, send, constants))(data);
}
