// The training history, as the checkpoint recorded it.

import { createChart, key } from "../../shared/chart.js";
import { html } from "../../shared/dom.js";
import { counted } from "../../shared/numbers.js";
import { tooltips } from "../../shared/tooltip.js";
import { figures } from "./figures.js";

function summary(epochs) {
  if (!epochs.length) return "This checkpoint has no record of its training.";
  const held =
    epochs.at(-1).validation_accuracy === null
      ? "No digits were held out for validation."
      : "Validation digits were held out of training, and are not the test digits.";
  return (
    `${counted(epochs.length, "epoch")} and ${counted(epochs.at(-1).step, "step")}. ` +
    `Training figures are from the batches as the network met them, with any distortions. ${held}`
  );
}

export default function create(root) {
  let shown;
  const hover = tooltips(root);
  const [sentence, charts] = [html("p", { class: "note" }), html("div", { class: "charts" })];
  root.append(html("section", { class: "card" }, html("h2", {}, "How it was trained"), sentence, charts));

  function figure(described) {
    const { title, series, format } = described;
    const chart = createChart(hover, 210);
    chart.show(described);
    const ends = series.map(({ name, colour, values }) => {
      return { colour, name: `${name} ${format(values.findLast((value) => value !== null))}` };
    });
    return html("figure", {}, html("h3", {}, title), html("figcaption", {}, key(ends)), chart.element);
  }

  return ({ epochs }) => {
    if (shown === JSON.stringify(epochs)) return;
    shown = JSON.stringify(epochs);
    sentence.textContent = summary(epochs);
    charts.replaceChildren(...figures(epochs).map(figure));
  };
}
