// The Transform page's sweep of one digit. The server sends every step, so scrubbing is all done here.

import { showInAddress } from "../shared/address.js";
import { html, onResize, set } from "../shared/dom.js";
import { linear } from "../shared/scales.js";
import { explained } from "../shared/terms.js";
import { tooltips } from "../shared/tooltip.js";
import { lastStep, stepAt } from "./amounts.js";
import { createAsker } from "./asking.js";
import { createFilm } from "./film.js";
import { createLengths } from "./lengths.js";
import { createPose } from "./pose.js";
import { createStage } from "./stage.js";

const [LEFT, RIGHT] = [56, 38];
const LEAD = "Equivariant: the pose changes with the digit while the length holds.";
const WAITING = "The sweep follows when the pen lifts.";

export default function create(root, { send, link }) {
  let data, constants, chosen, shown, x;
  const steps = { [link.warp ?? "rotate"]: link.amount }; // where the visitor left each warp

  const hover = tooltips(root);
  const stage = createStage(root, hover);
  const tracks = [createFilm(root, move), createLengths(hover), createPose(root, hover, draw)];
  const timeline = html(
    "div",
    { class: "timeline" },
    tracks.map((track) => track.element),
  );
  const deck = html("div", { class: "deck", hidden: true }, stage.element, timeline);
  const warps = html("div", { class: "row", role: "group", "aria-label": "Warp" });
  const story = html("p", { class: "story", role: "status" });
  root.append(
    html("div", { class: "row top" }, warps, html("p", { class: "note" }, explained(LEAD, hover))),
    story,
    deck,
  );
  onResize(timeline, draw);

  const asker = createAsker(() => {
    if (root.isConnected) send({ warp: chosen, digit: data.digit });
    return root.isConnected;
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    addEventListener(type, (event) => asker.pen(event.buttons > 0), { capture: true, passive: true });
  }
  for (const { chart } of tracks) {
    const scrub = (event) => chart.hasPointerCapture(event.pointerId) && move(stepAt(chart, event, x));
    const grab = (event) => chart.setPointerCapture(event.pointerId);
    set(chart, { onpointerdown: grab, onpointermove: scrub, onpointerup: scrub });
  }

  function move(step) {
    steps[shown.name] = step;
    showInAddress(root, { warp: shown.name, amount: step });
    for (const part of [stage, ...tracks]) part.move(step);
  }

  function draw() {
    if (!shown || !timeline.clientWidth) return;
    const { warp, name } = shown;
    const last = lastStep(warp);
    const edges = linear([-0.5, last + 0.5], [LEFT, timeline.clientWidth - RIGHT]);
    x = linear([0, last], [edges(0), edges(last)]);
    for (const part of [stage, ...tracks]) part.draw(shown, x);
    move(steps[name] ?? Math.round(warp.rest + (last - warp.rest) / 3));
  }

  function refresh() {
    const isCurrent = Boolean(data.sweep) && data.warp === chosen;
    for (const button of warps.children) set(button, { "aria-pressed": String(button.value === chosen) });
    set(deck, { "aria-busy": String(!isCurrent) });
    const words = data.sweep ? data.sweep.story : WAITING;
    if (story.textContent !== words) story.textContent = words; // a screen reader speaks each change
    asker.need(!isCurrent);
  }

  function choose({ target }) {
    chosen = target.value;
    refresh();
  }

  return (next, model) => {
    const button = ([value, { title }]) => html("button", { value, onclick: choose }, title);
    if (model !== constants) warps.replaceChildren(...Object.entries(model.warps).map(button));
    [data, constants] = [next, model];
    chosen ??= data.warp;
    refresh();
    if (!data.sweep) return;
    const { names } = constants;
    shown = { name: data.warp, warp: constants.warps[data.warp], sweep: data.sweep, names };
    deck.hidden = false;
    draw();
  };
}
