// The share of test pairs with both digits right, with routing and without.

import { byIteration } from "../../evaluate/iterations.js";
import { createChart } from "../../shared/chart.js";
import { html } from "../../shared/dom.js";
import { counted, percent, whole } from "../../shared/numbers.js";
import { tooltips } from "../../shared/tooltip.js";

const PAPER = "The paper reports 5.2% error with far more training.";
const CAVEAT = "One that was trained with uniform couplings might do better than our “without”.";

export default function create(root) {
  const chart = createChart(tooltips(root), 230);
  const [method, context] = [html("p", { class: "note" }), html("p")];
  const shares = html("div", { class: "shares" });
  const title = html("h2", {}, "How often are both digits right?");
  const words = html("div", {}, title, method, shares, context);
  root.append(html("section", { class: "card" }, words, chart.element));

  return ({ pairs, right, trainedOn }) => {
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
      share("with", right.at(-1), "with routing", `${counted(right.length, "iteration")}, as trained`),
      share("without", right[0], "without", "The same weights, with uniform couplings"),
    );
    const training = trainedOn ? ` This network learned from ${whole(trainedOn)} pairs.` : "";
    context.textContent = `${PAPER}${training} ${CAVEAT}`;
    const errors = right.map((count) => pairs - count);
    chart.show(byIteration(errors, pairs, right.length, "Both right"));
  };
}
