// Choosing one of the two digits, with the input panel's own canvas and picker.

import { createPad } from "../panel/pad.js";
import { createPicker } from "../panel/picker.js";
import { Sketch } from "../panel/sketch.js";
import { colourMap } from "../shared/colours.js";
import { html, set } from "../shared/dom.js";
import { paint, pixelCanvas } from "../shared/pixels.js";

const TABS = { test: "Test digit", draw: "Draw" };

export function createSlot(root, { kind, name }, { labels, names, mostPoints }, outbox) {
  let choice; // all of the state but the strokes, which the sketch holds
  const sketch = new Sketch(mostPoints);

  function choose(change) {
    Object.assign(choice, change);
    show();
    outbox.changed();
  }

  const pad = createPad(root, sketch, {
    isErasing: () => false,
    onbegin() {
      if (choice.tab !== "draw") sketch.clear();
      choice.tab = "draw";
    },
    onchange: () => (show(), outbox.changing()),
    onend: outbox.finished,
  });
  const button = (words, onclick) => html("button", { onclick }, words);
  const tabs = Object.entries(TABS).map(([tab, words]) => [tab, button(words, () => choose({ tab }))]);
  const undo = button("Undo", () => (sketch.undo(), choose({})));
  const clear = button("Clear", () => (sketch.clear(), choose({})));
  const pens = html("div", { class: "row" }, undo, clear);
  const picker = createPicker(labels, names, (test) => choose({ tab: "test", test }));
  const [picture, hint] = [pixelCanvas(`The ${name.toLowerCase()}`), html("div", { class: "hint" })];
  const square = html("div", { class: "pad" }, picture, pad.elements, hint);
  const element = html(
    "div",
    { class: `slot ${kind}`, role: "group", "aria-label": name },
    html("h3", { class: "side" }, name),
    html("div", { class: "segments" }, tabs.map(([, tab]) => tab)),
    square,
    picker.element,
    pens,
  );

  function show() {
    const drawing = choice.tab === "draw";
    for (const [tab, element] of tabs) set(element, { "aria-pressed": String(tab === choice.tab) });
    square.dataset.tab = drawing ? "draw" : "test";
    picture.hidden = picker.element.hidden = drawing;
    pens.hidden = !drawing;
    undo.disabled = !sketch.canUndo;
    hint.hidden = !drawing || (sketch.strokes.length > 0 && !sketch.full);
    hint.textContent = sketch.full ? "The canvas is full" : "Draw a digit";
    picker.show(choice.test);
    pad.draw();
  }

  return {
    element,
    pad,
    choice: () => ({ ...choice, strokes: sketch.strokes }),
    adopt: (given) => ({ strokes: sketch.strokes, ...choice } = given),
    show(image) {
      paint(picture, image, colourMap(root, "ink"));
      show();
    },
  };
}
