// The exact value under the pointer.

import { html } from "./dom.js";
import { clamp } from "./scales.js";

const GAP = 14;

/**
 * Returns `hover(element, describe, onFocusToo)`. `describe(event)` gives a line, a list of lines with the
 * heading first, or null for no tooltip. A tap shows it too.
 */
export function tooltips(root) {
  const tip = html("div", { class: "tooltip", role: "tooltip", hidden: true });
  const hide = () => (tip.hidden = true);
  let hasMoved; // a scroll is reported a frame late, and may be the one that brought the element into view
  addEventListener("scroll", () => !tip.hidden && hasMoved() && hide(), { capture: true, passive: true });

  function show(element, event, lines) {
    if (!lines) return hide();
    const { x, y } = element.getBoundingClientRect();
    hasMoved = () => element.getBoundingClientRect().x !== x || element.getBoundingClientRect().y !== y;
    if (tip.parentNode !== root) root.append(tip);
    tip.replaceChildren(...[lines].flat().map((line) => html("div", {}, line)));
    tip.hidden = false;
    tip.style.left = tip.style.top = 0;
    const origin = tip.getBoundingClientRect(); // in a notebook, a fixed place is not counted from the window
    const above = event.clientY - origin.height - GAP;
    const top = above > origin.top + 64 ? above : event.clientY + GAP; // a host's header may cover the top
    tip.style.left = `${clamp(event.clientX + GAP, 4, innerWidth - origin.width - 4) - origin.left}px`;
    tip.style.top = `${top - origin.top}px`;
  }

  return (element, describe, onFocusToo = false) => {
    if (onFocusToo) {
      element.onfocus = () => {
        const { left, top } = element.getBoundingClientRect();
        show(element, { clientX: left, clientY: top + GAP / 2 }, describe());
      };
      element.onblur = element.onkeydown = hide;
    }
    for (const type of ["pointermove", "pointerdown"]) {
      element.addEventListener(type, (event) => show(element, event, describe(event)));
    }
    element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hide());
    return element;
  };
}
