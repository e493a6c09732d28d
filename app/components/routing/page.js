// A page of views of one routing. Each takes the shared `page` and returns its `element`, with `draw` for a
// new digit, choice, iteration or width, and perhaps `glide` for each frame between two iterations.

import { showInAddress } from "../shared/address.js";
import { colourMap } from "../shared/colours.js";
import { html, onResize, set } from "../shared/dom.js";
import { tooltips } from "../shared/tooltip.js";
import { turns } from "../shared/turns.js";
import { Controls } from "./controls.js";
import { Player } from "./player.js";
import { Routing } from "./routing.js";

export function createPage(root, { send, link }, makers) {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const pinned = { capsule: link.capsule, digit: link.digit }; // choices that outlast the digit
  const usual = () => ({ capsule: page.routing.keenest(), digit: page.routing.winner });
  let lastFrame = null;
  let drawnStep, held;
  let host = root.parentNode;

  const page = {
    root,
    player: new Player(1),
    controls: new Controls((message) => root.isConnected && send(message)),
    hover: tooltips(root),
    /** Choosing the keenest capsule, or the winning digit, goes back to following it. */
    choose(choices) {
      for (const [kind, value] of Object.entries(choices)) {
        pinned[kind] = value === usual()[kind] ? undefined : value;
      }
      draw();
    },
    /** Stay on the chosen capsule, even if it ceases to be the keenest. */
    hold: () => (held = pinned.capsule = page.capsule),
    release() {
      if (pinned.capsule === held) pinned.capsule = undefined;
    },
    /** Ask the server for an intervention or a measurement. The figures follow with its answer. */
    ask(change, options) {
      page.controls.set(change, options);
      views.intervene.drawControls();
      views.inspector.drawGallery();
    },
    goTo(name) {
      const { element } = views[name];
      set(element, { tabindex: -1 }).focus({ preventScroll: true });
      element.scrollIntoView({ behavior: stillness.matches ? "auto" : "smooth" });
    },
    /** Call after telling the player to move. */
    wake() {
      draw();
      if (lastFrame === null) requestAnimationFrame(tick);
      lastFrame ??= performance.now();
    },
  };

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
    page.capsule = pinned.capsule ?? capsule;
    page.digit = pinned.digit < page.routing.classes ? pinned.digit : digit;
    drawnStep = page.player.step;
    const { iterations, strongest, capsules, types, places } = page.routing.controls;
    const iteration = drawnStep === page.player.steps - 1 ? null : drawnStep + 1;
    showInAddress(root, {
      iteration,
      ...pinned,
      iterations,
      strongest: strongest || null,
      capsules,
      types,
      places,
    });
    // Measuring after any view has drawn would make the browser lay the page out again.
    const measured = Object.entries(views).map(([name, view]) => ({
      name,
      view,
      width: view.element.clientWidth,
      isHidden: view.element.getBoundingClientRect().top > innerHeight,
    }));
    for (const { name, view, width, isHidden } of measured) {
      const redraw = () => (view.draw(width), view.glide?.(page.player.time));
      turns.afterPen(`routing/${name}`, redraw, isHidden);
    }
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
    const isFirst = !page.routing;
    page.routing = new Routing(payload, constants);
    page.controls.answered(payload.serial, payload.controls);
    if (root.parentNode !== host) page.controls.outbox.interrupted();
    host = root.parentNode;
    page.player.resize(page.routing.steps);
    if (isFirst && link.iteration) page.player.jump(link.iteration - 1);
    page.ink = colourMap(root, "ink");
    page.couplingMap = colourMap(root, "coupling", [0, page.routing.even, 1]);
    draw();
  };
}
