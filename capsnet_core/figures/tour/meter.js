// A named bar from 0 to 1, with its value in words.

import { html } from "../shared/dom.js";

export function meter(name, colour = "digit") {
  const [bar, value] = [html("i", { style: `background: var(--${colour})` }), html("b")];
  return {
    element: html("div", { class: "meter" }, html("span", {}, name), value, html("div", {}, bar)),
    show(share, words) {
      bar.style.width = `${100 * share}%`;
      value.textContent = words;
    },
  };
}
