// The input panel's controls. They act at once, and the server follows (outbox.js, selection.py).

import { inputParameters, showInAddress } from "../shared/address.js";
import { colourMap } from "../shared/colours.js";
import { html, set } from "../shared/dom.js";
import { createOutbox } from "../shared/outbox.js";
import { paint, pixelCanvas } from "../shared/pixels.js";
import { turns } from "../shared/turns.js";
import { createPad } from "./pad.js";
import { createPicker } from "./picker.js";
import { Sketch } from "./sketch.js";

const TABS = { draw: "Draw", test: "Test digit", picture: "Picture", camera: "Camera" };
const SWITCHES = {
  centre: ["Centre", "Put the centre of mass in the middle, as in the training digits"],
  normalise_width: ["Normalise stroke", "Make the stroke as wide as in the training digits"],
};

function build(root, send, { labels, names, mostPoints }) {
  let choice; // all of the state but the strokes, which the sketch holds
  let erasing = false;
  let host = root.parentNode;
  const sketch = new Sketch(mostPoints);
  const outbox = createOutbox((serial) => {
    if (root.isConnected) send({ serial, choice: { ...choice, strokes: sketch.strokes } });
  });

  function choose(change) {
    Object.assign(choice, change);
    if (choice.tab !== "draw" || !sketch.strokes.length) erasing = false;
    show();
    outbox.changed();
  }

  const pad = createPad(root, sketch, {
    isErasing: () => erasing,
    onbegin() {
      turns.penDown(root);
      if (choice.tab !== "draw") sketch.clear();
      choice.tab = "draw";
    },
    onchange() {
      show();
      outbox.changing();
    },
    onend() {
      erasing &&= sketch.strokes.length > 0;
      show();
      turns.penUp(root);
      if (outbox.finished()) turns.answered();
    },
  });

  const button = (name, onclick) => html("button", { onclick }, name);
  const edit = (name, act) =>
    button(name, () => {
      act();
      choose({});
    });
  const tabs = Object.entries(TABS).map(([tab, name]) => [tab, button(name, () => choose({ tab }))]);
  const eraser = button("Eraser", () => {
    erasing = !erasing;
    show();
  });
  const undo = edit("Undo", () => sketch.undo());
  const pens = html(
    "div",
    { class: "row pens" },
    eraser,
    undo,
    edit("Clear", () => sketch.clear()),
  );
  const picker = createPicker(labels, names, (test) => choose({ test }));
  const boxes = Object.keys(SWITCHES).map((name) =>
    html("input", { type: "checkbox", name, onchange: ({ target }) => choose({ [name]: target.checked }) }),
  );
  const switches = html(
    "div",
    { class: "row switches" },
    boxes.map((box) => html("label", { title: SWITCHES[box.name][1] }, box, SWITCHES[box.name][0])),
  );
  const testDigit = pixelCanvas("The test digit");
  const hint = html("div", { class: "hint" });
  const square = html("div", { class: "pad" }, testDigit, pad.elements, hint);
  const segments = html("div", { class: "segments", role: "group", "aria-label": "Input" });
  segments.append(...tabs.map(([, element]) => element));
  root.append(segments, square, picker.element, pens, switches);

  function hintText() {
    if (choice.tab === "test") return "Draw your own here";
    if (sketch.full) return "The canvas is full: clear it or undo";
    return sketch.strokes.length ? "" : "Draw a digit";
  }

  function show() {
    const { tab } = choice;
    for (const [name, element] of tabs) set(element, { "aria-pressed": String(name === tab) });
    set(square, { hidden: tab !== "draw" && tab !== "test", "data-tab": tab });
    testDigit.hidden = picker.element.hidden = tab !== "test";
    pens.hidden = tab !== "draw";
    switches.hidden = tab === "test";
    set(eraser, { "aria-pressed": String(erasing) });
    undo.disabled = !sketch.canUndo;
    for (const box of boxes) box.checked = choice[box.name];
    hint.textContent = hintText();
    picker.show(choice.test);
    pad.draw();
  }

  return (data) => {
    const settled = outbox.answered(data.serial);
    if (settled) turns.answered();
    if (root.parentNode !== host) {
      host = root.parentNode;
      if (pad.isDown()) pad.lift(); // moving the canvas took the pointer from it
      outbox.interrupted();
    }
    if (!choice || (settled && !pad.isDown())) ({ strokes: sketch.strokes, ...choice } = data.choice);
    if (data.testImage) paint(testDigit, data.testImage, colourMap(root, "ink"));
    show();
    showInAddress(root, inputParameters(data.choice, data.drawing));
  };
}

export default function create(root, { send }) {
  let update;
  return (data, constants) => (update ??= build(root, send, constants))(data);
}
