// The same votes, clustered step by step by k-means and by routing (analysis/routing/toys.py).

import { html, range, set, svg } from "../../shared/dom.js";
import { fixed } from "../../shared/scales.js";
import { tooltips } from "../../shared/tooltip.js";
import { at } from "../../shared/unpack.js";

export const borrows = ["tour/figures"];

const WHOLES = { house: "digit", boat: "warning" };
const METHODS = {
  means: ["k-means", "Each part goes wholly to the nearer centre. The arrow is its members' mean."],
  routing: [
    "Routing",
    "Each part leans towards the pose that it agrees with. The arrow is the squashed sum.",
  ],
};

export default function create(root, { view }) {
  let data, step;
  const hover = tooltips(root);
  const [steps, cards] = [html("div", { class: "row" }), html("div", { class: "methods" })];
  const again = html(
    "button",
    { onclick: () => view.ask({ seed: view.values.seed + 1, round: 1 }) },
    "New votes",
  );
  const note =
    "Every part has one dot in each square: its vote for that whole. The dot's area is the share that it " +
    "gives.";
  root.append(
    html(
      "div",
      { class: "stack" },
      html("div", { class: "row" }, "Iteration", steps, again),
      cards,
      html("p", { class: "note" }, note),
    ),
  );

  function space({ shares, centres }, [name, colour], j) {
    const [x, y] = at(centres, step, j);
    const given = range(data.votes.shape[0]).map((part) => at(shares, step, part, j));
    const dot = (share, part) => {
      const [cx, cy] = at(data.votes, part, j);
      const circle = svg("circle", {
        class: "vote",
        cx,
        cy,
        r: 0.02 + 0.11 * Math.sqrt(share),
        "fill-opacity": share && 0.45,
      });
      return hover(circle, () => `Part ${part + 1} gives ${fixed(share)} to the ${name}`);
    };
    const turned = `translate(${x} ${y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
    const label = `Shares given to the ${name}: ${given.map((share) => fixed(share)).join(", ")}`;
    const scene = svg(
      "svg",
      {
        class: "scene",
        viewBox: "-1.4 -1.4 2.8 2.8",
        role: "img",
        "aria-label": label,
        style: `color: var(--${colour})`,
      },
      svg("circle", { class: "guide", r: 1, opacity: 0.4 }),
      given.map(dot),
      svg("line", { class: "centre", x2: x, y2: y }),
      svg("path", { class: "head", d: "M.04 0l-.16.08v-.16z", transform: turned }),
    );
    const total = fixed(
      given.reduce((sum, share) => sum + share),
      1,
    );
    return html("div", {}, scene, html("p", { class: "note" }, `The ${name} holds ${total} parts`));
  }

  function draw() {
    step = view.values.round - 1;
    [...steps.children].forEach((button, k) => set(button, { "aria-pressed": String(k === step) }));
    const card = ([key, [title, words]]) => {
      const spaces = Object.entries(WHOLES).map((whole, j) => space(data[key], whole, j));
      return html(
        "section",
        { class: "card stack" },
        html("div", {}, html("h3", {}, title), html("p", {}, words)),
        html("div", { class: "spaces" }, spaces),
      );
    };
    cards.replaceChildren(...Object.entries(METHODS).map(card));
  }

  return (next) => {
    data = next;
    const show = (round) => (view.set({ round }), draw());
    const button = (k) =>
      html("button", { "aria-label": `Iteration ${k + 1}`, onclick: () => show(k + 1) }, k + 1);
    if (!steps.children.length) steps.append(...range(data.routing.shares.shape[0]).map(button));
    draw();
  };
}
