// The page's sentences, which the server writes from the numbers.

import { html } from "../shared/dom.js";
import { explained } from "../shared/terms.js";

function departure({ asThePaper, rule, nouns }) {
  const hidden =
    nouns.child === "hidden capsule" && "Here is the last layer, whose children are the hidden capsules.";
  const other = rule === "dynamic" ? "a softmax over the inputs" : `“${rule}” routing`;
  const words = [!asThePaper && `These are the couplings of ${other}.`, hidden].filter(Boolean).join(" ");
  return words ? { name: "Not the paper's network.", words } : null;
}

/** Which network this is, when it is not the main one. */
export function introduction(page) {
  const element = html("p", { class: "introduction" });
  function draw() {
    const { name, words } = page.routing.introduction ?? departure(page.routing) ?? {};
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
  const [title, words] = [html("h2", {}, "What routing did here"), html("p", { class: "finding" })];
  return {
    element: html("section", { class: "conclusion" }, title, words),
    draw: () => (words.textContent = page.routing.conclusion),
  };
}
