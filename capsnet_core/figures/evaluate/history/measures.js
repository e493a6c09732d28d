// @ts-check
// Which charts a training history can fill.

/** @import { Epoch } from "../../payloads.js" */

/** @typedef {keyof Epoch} Field */

/** @type {{ title: string, up: string, training?: Field, validation?: Field, unit?: string }[]} */
const MEASURES = [
  { title: "Loss", up: "Mean loss", training: "loss" },
  { title: "Accuracy", up: "Accuracy, %", training: "accuracy", validation: "validationAccuracy", unit: "%" },
  { title: "Reconstruction", up: "Mean squared pixel error", validation: "validationPixelError" },
  { title: "Strength of routing", up: "Largest coupling, median", validation: "validationCoupling" },
];

/**
 * A series that was never measured is left out, and so is a chart with none.
 * @param {Epoch[]} epochs
 */
export const measures = (epochs) =>
  MEASURES.map(({ title, up, training, validation, unit = "" }) => {
    /** @param {Field | undefined} field */
    const valuesOf = (field) =>
      epochs.map((epoch) => (field && epoch[field] !== null ? epoch[field] * (unit ? 100 : 1) : null));
    const series = [
      { name: "Training", tone: "muted", values: valuesOf(training) },
      { name: "Validation", tone: "digit", values: valuesOf(validation) },
    ].filter(({ values }) => values.some((value) => value !== null));
    return { title, up, unit, decimals: unit ? 2 : 4, series };
  }).filter(({ series }) => series.length);
