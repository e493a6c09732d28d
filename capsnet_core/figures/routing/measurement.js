// A measurement on the test digits, from measurements.py: its button, its progress, its result.

import { html } from "../shared/dom.js";

const latest = {};
const arrivals = new EventTarget();

/** A component that shows nothing, and passes on what it is given. */
export const courier = (name) => () => (data, result) => {
  latest[name] = { ...data, result };
  arrivals.dispatchEvent(new Event(name));
};

/** `name` is both the control that asks for it and its courier. `present(result)` gives what to show. */
export function measurement(page, name, invitation, present) {
  const button = html("button", { onclick: () => page.ask({ [name]: !page.view.values[name] }) });
  const [bar, words] = [html("progress", { "aria-label": invitation }), html("span", { class: "note" })];
  const [asking, answer] = [html("div", { class: "asking row" }, button, bar, words), html("div")];
  answer.tabIndex = -1;

  function draw() {
    const asked = page.view.values[name];
    const current = asked && latest[name]?.subject === page.routing.subjects[name];
    const { share = 0, text = "", result } = current ? latest[name] : {};
    const label = asked ? "Stop measuring" : invitation;
    if (button.textContent !== label) button.textContent = label;
    Object.assign(bar, { hidden: !asked, value: share });
    words.textContent = text;
    answer.hidden = !result;
    if (result) answer.replaceChildren(...present(result));
    if (result && button.matches(":focus")) answer.focus({ preventScroll: true });
    asking.hidden = Boolean(result);
  }

  arrivals.addEventListener(name, () => page.routing && draw());
  return { element: html("div", { class: name }, asking, answer), button, draw };
}
