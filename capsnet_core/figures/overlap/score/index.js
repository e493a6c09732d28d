// @ts-check
// The share of test pairs with both digits right, with routing and without. The page follows the pen, so
// these few numbers are bars and not a chart.

import { html } from "../../shared/dom.js";
import { counted, percent, whole } from "../../shared/numbers.js";
import { meter } from "../../tour/meter.js";

export const borrows = ["tour/figures"];

const PAPER = "The paper reports 5.2% error with far more training.";
const CAVEAT = "One that was trained with uniform couplings might do better than our “without”.";

/** @param {HTMLElement} root */
export default function create(root) {
  const [method, context] = [html("p", { class: "note" }), html("p")];
  const [shares, steps] = [html("div", { class: "shares" }), html("div", { class: "stack" })];
  const title = html("h2", {}, "How often are both digits right?");
  root.append(html("section", { class: "card" }, html("div", {}, title, method, shares, context), steps));

  return (/** @type {import("../../payloads.js").PairScore} */ { pairs, right, trainedOn }) => {
    /** @type {(kind: string, count: number, name: string, detail: string) => HTMLElement} */
    const share = (kind, count, name, detail) =>
      html(
        "div",
        { class: kind },
        html("strong", {}, percent(count / pairs, 1)),
        ` ${name}`,
        html("div", { class: "note" }, detail),
      );
    method.textContent = `${whole(pairs)} pairs: each test digit and one of another class, both shifted.`;
    shares.replaceChildren(
      share(
        "with",
        right[right.length - 1],
        "with routing",
        `${counted(right.length, "iteration")}, as trained`,
      ),
      share("without", right[0], "without", "The same weights, with uniform couplings"),
    );
    const training = trainedOn ? ` This network learned from ${whole(trainedOn)} pairs.` : "";
    context.textContent = `${PAPER}${training} ${CAVEAT}`;
    const bars = right.map((count, step) => {
      const bar = meter(`Iteration ${step + 1}`, step === right.length - 1 ? "digit" : "muted");
      bar.show(count / pairs, `${percent(count / pairs)}, with ${counted(pairs - count, "error")}`);
      return bar.element;
    });
    steps.replaceChildren(html("h3", {}, "Both right, by iteration"), ...bars);
  };
}
