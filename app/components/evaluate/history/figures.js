// Which charts a training history can fill.

const FIGURES = [
  { title: "Loss", up: "Mean loss", fields: { loss: "Training" } },
  {
    title: "Accuracy",
    up: "Accuracy, %",
    fields: { accuracy: "Training", validation_accuracy: "Validation" },
    scale: 100,
    format: (value) => `${value.toFixed(2)}%`,
    limits: [0, 100],
  },
  {
    title: "Reconstruction",
    up: "Mean squared pixel error",
    fields: { validation_pixel_error: "Validation" },
  },
  {
    title: "Strength of routing",
    up: "Largest coupling, median",
    fields: { validation_coupling: "Validation" },
    limits: [0, 1],
  },
];
const COLOURS = { Training: "muted", Validation: "digit" };

/** A series that was never measured is left out, and so is a chart with none. */
export function figures(epochs) {
  return FIGURES.map(({ fields, scale = 1, ...figure }) => ({
    across: "Epoch",
    format: (value) => value.toFixed(4),
    ...figure,
    series: Object.entries(fields)
      .map(([field, name]) => ({
        name,
        colour: COLOURS[name],
        values: epochs.map((epoch) => (epoch[field] === null ? null : scale * epoch[field])),
      }))
      .filter(({ values }) => values.some((value) => value !== null)),
  })).filter(({ series }) => series.length);
}
