// @ts-check
// A page of panels about one routing. Each takes the shared `page` and returns its `element`, with `draw` for
// a new digit, choice, iteration or width, and perhaps `glide` for each frame between two iterations.

import { colourMap } from "../shared/colours.js";
import { html, onResize, set } from "../shared/dom.js";
import { createAnimation, prefersStill } from "../shared/frames.js";
import { tooltips } from "../shared/tooltip.js";
import { turns } from "../shared/turns.js";
import { UNCHANGED } from "./changes.js";
import { Player } from "./player.js";
import { Routing } from "./routing.js";

/** @import { Routed, RoutedLayer, RoutingView } from "../payloads.js" */
/** @import { Tools } from "../shared/view.js" */
/** @typedef {{ element: HTMLElement, draw(width: number): void, glide?(time: number): void }} Panel */
/** @typedef {Record<string, (page: any) => Panel & Record<string, any>>} Makers */

/**
 * @param {HTMLElement} root
 * @param {Tools<RoutingView>["view"]} view
 * @param {Makers} makers
 * @param {Routing} first
 */
function build(root, view, makers, first) {
  const usual = () => ({ capsule: page.routing.keenest(), digit: page.routing.winner });
  let drawnStep = -1;
  /** @type {number | undefined} */
  let held;

  const page = {
    root,
    view,
    routing: first,
    player: new Player(first.steps),
    hover: tooltips(root),
    canIntervene: "intervene" in makers,
    canInspect: "inspector" in makers,
    capsule: 0,
    digit: 0,
    /**
     * Choosing the keenest capsule, or the winning digit, goes back to following it.
     * @param {{ capsule?: number, digit?: number }} choices
     */
    choose(choices) {
      for (const kind of /** @type {const} */ (["capsule", "digit"])) {
        if (kind in choices) view.set({ [kind]: choices[kind] === usual()[kind] ? null : choices[kind] });
      }
      draw();
    },
    /** Stay on the chosen capsule, even if it ceases to be the keenest. */
    hold: () => view.set({ capsule: (held = page.capsule) }),
    release: () => view.values.capsule === held && view.set({ capsule: null }),
    /**
     * Ask for an intervention or a measurement. A measured accuracy is of one intervention alone.
     * @type {typeof view.ask}
     */
    ask(changes, options) {
      const isIntervening = Object.keys(changes).some((name) => name in UNCHANGED);
      const steps = { ...view.values, ...changes }.iterations;
      view.ask(
        { ...(isIntervening && { accuracy: false }), ...changes, iteration: iteration(steps) },
        options,
      );
      panels.intervene.drawControls();
      panels.inspector.drawGallery();
    },
    /** @param {string} name */
    goTo(name) {
      const { element } = panels[name];
      set(element, { tabindex: -1 }).focus({ preventScroll: true });
      element.scrollIntoView({ behavior: prefersStill() ? "auto" : "smooth" });
    },
    /** Call after telling the player to move. */
    wake: () => (animate(), draw()),
  };

  const panels = Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(page)]));
  const elements = Object.values(panels).map(({ element }) => element);
  root.append(html("div", { class: "page" }, elements));
  if (view.values.iteration) page.player.jump(view.values.iteration - 1);

  /**
   * The iteration for the view, where the last is null.
   * @param {number | null} steps How many have been asked for, which the player may not know yet.
   */
  function iteration(steps) {
    const last = Math.min(page.player.steps, steps ?? page.routing.trainedSteps);
    return page.player.step + 1 < last ? page.player.step + 1 : null;
  }

  function draw() {
    if (!root.clientWidth) return;
    const { activeElement } = /** @type {ShadowRoot} */ (root.getRootNode());
    const focused = activeElement?.getAttribute("data-key");
    page.capsule = view.values.capsule ?? usual().capsule;
    page.digit = view.values.digit ?? usual().digit;
    drawnStep = page.player.step;
    view.set({ iteration: iteration(view.values.iterations) });
    // Measuring after any panel has drawn would make the browser lay the page out again.
    const measured = Object.entries(panels).map(([name, panel]) => ({
      name,
      panel,
      width: panel.element.clientWidth,
      isHidden: panel.element.getBoundingClientRect().top > innerHeight,
    }));
    for (const { name, panel, width, isHidden } of measured) {
      const redraw = () => (panel.draw(width), panel.glide?.(page.player.time));
      turns.afterPen(`routing/${name}`, redraw, isHidden);
    }
    // Drawing replaces buttons. The keyboard stays on the one with the same key.
    const button = /** @type {HTMLElement | null} */ (
      focused && root.querySelector(`[data-key="${focused}"]`)
    );
    if (button) button.focus({ preventScroll: true });
  }

  const animate = createAnimation(
    (milliseconds) => {
      page.player.advance(milliseconds, { still: prefersStill() });
      if (page.player.step !== drawnStep) draw();
      else for (const panel of Object.values(panels)) panel.glide?.(page.player.time);
    },
    () => page.player.busy,
  );

  onResize(root, draw);
  return (/** @type {Routing} */ routing) => {
    const couplingMap = colourMap(root, "coupling", [routing.least, routing.even, routing.most]);
    Object.assign(page, { routing, ink: colourMap(root, "ink"), couplingMap });
    page.player.resize(routing.steps);
    root.dataset.exported = routing.finding
      ? "These files include the intervention that is on the screen."
      : "";
    draw();
  };
}

/**
 * @param {HTMLElement} root
 * @param {Tools<RoutingView>} tools
 * @param {(layer: RoutedLayer) => Makers} choose
 * @returns {(data: Routed, layer: RoutedLayer) => void}
 */
export function createPage(root, { view }, choose) {
  /** @type {ReturnType<typeof build>} */
  let update;
  return (data, layer) => {
    const routing = new Routing(data, layer);
    (update ??= build(root, view, choose(layer), routing))(routing);
  };
}
