// The controls, which stay in view down the page.

import { html, range, set, svg } from "../shared/dom.js";

const FEW = 3; // iterations that each have room for a button on a phone

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  previous: "M3 3h2v10H3zM13 3L6 8l7 5z",
  next: "M11 3h2v10h-2zM3 3l7 5-7 5z",
};

const icon = (name) => svg("svg", { viewBox: "0 0 16 16", class: "icon" }, svg("path", { d: ICONS[name] }));

export function transport(page) {
  const { player } = page;
  const button = (attributes, move, ...children) =>
    html("button", { ...attributes, onclick: () => (move(), page.wake()) }, children);
  const skip = (name, label, by) =>
    button({ class: "skip", "aria-label": label }, () => player.seek(player.step + by), icon(name));

  const play = button({ class: "play" }, () => player.toggle());
  const steps = html("div", { class: "steps row" });
  const chosen = html("span", { class: "note" });
  const tag = html("span", { class: "tag roomy" }, "Paper's loss");
  const inspect = html("button", { onclick: () => page.goTo("inspector") }, "Inspect");
  const intervene = html("button", { class: "to-intervene", onclick: () => page.goTo("intervene") });
  const element = html(
    "div",
    { class: "transport row", role: "group", "aria-label": "Routing iterations" },
    play,
    html("span", { class: "roomy" }, "Iteration"),
    skip("previous", "Previous iteration", -1),
    steps,
    skip("next", "Next iteration", 1),
    tag,
    page.canInspect && html("div", { class: "chosen row" }, chosen, inspect, page.canIntervene && intervene),
  );

  function draw() {
    if (steps.children.length !== player.steps) {
      const jump = (step) =>
        button({ "aria-label": `Iteration ${step + 1}` }, () => player.seek(step), step + 1);
      steps.replaceChildren(...range(player.steps).map(jump));
    }
    [...steps.children].forEach((jump, step) => set(jump, { "aria-pressed": String(step === player.step) }));
    for (const one of [play, ...element.querySelectorAll(".skip")]) one.disabled = player.steps === 1;
    set(element, { "data-many": player.steps > FEW });
    tag.hidden = !page.routing.introduction;
    const { finding, silencedCount } = page.routing;
    const change = silencedCount ? `${silencedCount.toLocaleString("en")} silent` : "Changed";
    set(intervene, { "data-changed": Boolean(finding) }).textContent = finding ? change : "Intervene";
    chosen.textContent = `Chosen capsule: ${page.routing.label(page.capsule).toLowerCase()}`;
  }

  function glide() {
    const action = player.playing ? "Pause" : "Play";
    if (play.textContent !== action) play.replaceChildren(icon(action.toLowerCase()), action);
  }

  return { element, draw, glide };
}
