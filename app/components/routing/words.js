// The page's sentences, which the server writes from the numbers.

import { html } from "../shared/dom.js";
import { explained } from "../shared/terms.js";

/** Which network this is, when it is not the main one. */
export function introduction(page) {
  const element = html("p", { class: "introduction" });
  function draw() {
    const { name, words } = page.routing.introduction ?? {};
    element.hidden = !name;
    element.replaceChildren(...(name ? [html("strong", {}, name), ` ${words}`] : []));
  }
  return { element, draw };
}

export function story(page) {
  const element = html("p", { class: "story", role: "status" });
  function draw() {
    const { step, steps } = page.player;
    const [lead, words] = [`Iteration ${step + 1} of ${steps}. `, page.routing.story[step]];
    if (element.textContent === lead + words) return;
    element.replaceChildren(html("strong", {}, lead), ...explained(words, page.hover));
  }
  return { element, draw };
}

export function conclusion(page) {
  const [title, words] = [html("h2", {}, "What routing did for this digit"), html("p", { class: "finding" })];
  return {
    element: html("section", { class: "conclusion" }, title, words),
    draw: () => (words.textContent = page.routing.conclusion),
  };
}
