// The rows of the pose, in order of effect. They never change places under someone who is using them.

import { html, range, set } from "../shared/dom.js";
import { paint } from "../shared/pixels.js";
import { grey } from "./greys.js";
import { percent, signed } from "./meanings.js";
import { createRow } from "./row.js";

/** `onMove(dimension, offset)` comes all through a drag, and `onSettle()` at its end. */
export function createDimensions(count, { steps, method }, hover, view, handlers) {
  let capsule;
  let isPointedAt = false;

  const rows = range(count).map((dimension) => createRow(dimension, steps, hover, handlers));
  const list = html("div", { class: "rows" }, rows.map((row) => row.element));
  const isByEffect = () => toggle.getAttribute("aria-pressed") === "true";
  const toggle = html("button", { "aria-pressed": "false" }, "Order by effect");
  const status = html("span");
  const key = html(
    "div",
    { class: "legend" },
    html("div", {}, html("i", { class: "band" }), status),
    html("div", {}, html("i", { class: "echo" }), "Read back from the picture"),
  );
  const heading = html(
    "div",
    { class: "heading note" },
    html("div", { class: "tools" }, key, toggle),
    html(
      "div",
      { class: "strip" },
      html("div", {}, "Offset from the network's value. Click a picture to go there."),
      html("div", { class: "steps" }, steps.map((step) => html("span", {}, signed(step, 2)))),
    ),
  );
  const element = html("div", { class: "dimensions", style: `--steps: ${steps.length}` }, heading, list);

  function arrange() {
    const byEffect = !view.values.numbered && Boolean(capsule);
    const ordered = (byEffect ? capsule.byEffect : range(count)).map((dimension) => rows[dimension].element);
    set(toggle, { "aria-pressed": String(byEffect) });
    if (ordered.every((row, place) => row === list.children[place])) return;
    const focused = list.querySelector(":focus");
    list.append(...ordered); // and not CSS's `order`, which the Tab key ignores
    focused?.focus({ preventScroll: true });
  }

  function arrangeIfIdle() {
    if (!isPointedAt && !list.querySelector(":focus, .moved")) arrange();
  }

  toggle.onclick = () => {
    view.set({ numbered: isByEffect() });
    arrange();
  };
  list.onpointermove = list.onpointerenter = () => (isPointedAt = true);
  list.onpointerleave = ({ pointerType }) => {
    isPointedAt = false;
    if (pointerType !== "touch") arrangeIfIdle(); // a finger leaves before its tap has landed
  };

  return {
    element,

    /** `next` is the capsule's measurement. A new pose resets the sliders anyway, so it may reorder them. */
    showPose(pose, next, { isNew, isMeasuring }) {
      capsule = next;
      rows.forEach((row, dimension) => row.showPose(pose[dimension], capsule));
      toggle.disabled = !capsule;
      const missing = isMeasuring ? "Measuring the dimensions…" : "Too few digits to measure";
      status.textContent = capsule ? `${percent(method.covered)} of real digits` : missing;
      if (isNew) arrange();
      else arrangeIfIdle();
    },

    showOffsets: (offsets) => rows.forEach((row, dimension) => row.showOffset(offsets[dimension])),
    showEcho: (moves) => rows.forEach((row, dimension) => row.showEcho(moves?.[dimension])),
    showSweep(strips, size) {
      rows.forEach((row, dimension) => paint(row.canvas, strips[dimension], grey, size * steps.length));
    },
  };
}
