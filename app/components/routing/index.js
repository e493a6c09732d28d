// The Routing page. Each view takes the shared `page` and returns its `element`, with `draw` for a new digit,
// choice, iteration or width, and perhaps `glide` for each frame between two iterations.

import { colourMap } from "../shared/colours.js";
import { html, onResize } from "../shared/dom.js";
import { tooltips } from "../shared/tooltip.js";
import { history } from "./history.js";
import { inspector } from "./inspector.js";
import { matrix } from "./matrix.js";
import { network } from "./network.js";
import { plane } from "./plane.js";
import { Player } from "./player.js";
import { Routing } from "./routing.js";
import { story, transport } from "./transport.js";

export default function create(root) {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const pinned = {}; // the visitor's choices, which outlast the digit
  const usual = () => ({ capsule: page.routing.order[0], digit: page.routing.winner });
  let lastFrame = null;
  let drawnStep;

  const page = {
    root,
    player: new Player(1),
    hover: tooltips(root),
    /** Choosing the strongest capsule, or the winning digit, goes back to following it. */
    choose(choices) {
      for (const [kind, value] of Object.entries(choices)) {
        pinned[kind] = value === usual()[kind] ? undefined : value;
      }
      draw();
    },
    inspect: () =>
      views.inspector.element.scrollIntoView({ behavior: stillness.matches ? "auto" : "smooth" }),
    /** Call after telling the player to move. */
    wake() {
      draw();
      if (lastFrame === null) requestAnimationFrame(tick);
      lastFrame ??= performance.now();
    },
  };

  const makers = { transport, story, network, plane, inspector, matrix, history };
  const views = Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(page)]));
  root.append(
    html(
      "div",
      { class: "page" },
      Object.values(views).map((view) => view.element),
    ),
  );

  function draw() {
    if (!root.clientWidth) return;
    const focused = root.getRootNode().activeElement?.dataset.key;
    const { capsule, digit } = usual();
    page.capsule = pinned.capsule < page.routing.capsules ? pinned.capsule : capsule;
    page.digit = pinned.digit < page.routing.classes ? pinned.digit : digit;
    drawnStep = page.player.step;
    // Reading a width after any view has drawn would make the browser lay the page out again.
    const widths = Object.values(views).map((view) => view.element.clientWidth);
    Object.values(views).forEach((view, k) => view.draw(widths[k]));
    glide();
    // Drawing replaces buttons. The keyboard stays on the one with the same key.
    if (focused) root.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
  }

  function glide() {
    for (const view of Object.values(views)) view.glide?.(page.player.time);
  }

  function tick() {
    const now = performance.now();
    page.player.advance(now - lastFrame, { still: stillness.matches });
    if (page.player.step === drawnStep) glide();
    else draw();
    lastFrame = page.player.busy ? now : null;
    if (page.player.busy) requestAnimationFrame(tick);
  }

  onResize(root, draw);
  return (payload, constants) => {
    page.routing = new Routing(payload, constants);
    page.player.resize(page.routing.steps);
    page.ink = colourMap(root, "ink");
    page.couplingMap = colourMap(root, "coupling", [0, page.routing.even, 1]);
    draw();
  };
}
