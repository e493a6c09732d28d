// One digit's routing, from the payload of views/routing.py. No drawing here.

import { range } from "../shared/dom.js";
import { clamp } from "../shared/scales.js";
import { at } from "../shared/unpack.js";

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const dot = (a, b) => a.reduce((total, value, k) => total + value * b[k], 0);
const norm = (vector) => Math.sqrt(dot(vector, vector));

/** `valueAt(step)` at a time that may lie between two iterations. */
export function between(time, valueAt) {
  const [before, after] = [valueAt(Math.floor(time)), valueAt(Math.ceil(time))];
  return before + (after - before) * (time % 1);
}

/** Equation 3 on each run of `classes` logits. */
function softmax(logits, classes) {
  const shares = new Float32Array(logits.length);
  for (let start = 0; start < logits.length; start += classes) {
    const end = start + classes;
    let [largest, total] = [-Infinity, 0];
    for (let k = start; k < end; k++) largest = Math.max(largest, logits[k]);
    for (let k = start; k < end; k++) total += shares[k] = Math.exp(logits[k] - largest);
    for (let k = start; k < end; k++) shares[k] /= total;
  }
  return shares;
}

export class Routing {
  constructor({ laterLogits, ...payload }, { matrices }) {
    Object.assign(this, payload, { matrices });
    [this.steps, this.classes] = this.poses.shape;
    this.capsules = this.order.length;
    this.even = 1 / this.classes;
    const shape = [this.steps, this.capsules, this.classes];
    this.logits = Object.assign(new Float32Array(this.steps * this.capsules * this.classes), { shape });
    this.logits.set(laterLogits, this.capsules * this.classes);
    this.couplings = softmax(this.logits, this.classes);
  }

  coupling(time, capsule, digit) {
    return between(time, (step) => this.couplings[(step * this.capsules + capsule) * this.classes + digit]);
  }

  /** How much a coupling has moved since the iteration before. */
  change(time, capsule, digit) {
    return this.coupling(time, capsule, digit) - this.coupling(Math.max(0, time - 1), capsule, digit);
  }

  largestChange() {
    const stride = this.capsules * this.classes;
    const later = this.couplings.subarray(stride);
    return later.reduce((most, value, k) => Math.max(most, Math.abs(value - this.couplings[k])), 0);
  }

  length(time, digit) {
    return between(time, (step) => norm(at(this.poses, step, digit)));
  }

  strength(capsule) {
    return norm(at(this.primary, capsule));
  }

  place(capsule) {
    const { grid } = this;
    const cell = capsule % grid ** 2;
    return { type: Math.floor(capsule / grid ** 2), row: Math.floor(cell / grid), column: cell % grid };
  }

  capsuleAt({ type, row, column }) {
    return (type * this.grid + row) * this.grid + column;
  }

  /** The capsules whose patch is centred nearest to a point of the image, in pixels, strongest first. */
  capsulesNear(x, y) {
    const cell = (pixel) => clamp(Math.round((pixel - this.patch / 2) / this.stride), 0, this.grid - 1);
    const first = this.capsuleAt({ type: 0, row: cell(y), column: cell(x) });
    return this.order.filter((capsule) => capsule % this.grid ** 2 === first);
  }

  /** The top left pixel of the patch that a capsule sees, as [x, y]. */
  corner(capsule) {
    const { row, column } = this.place(capsule);
    return [column * this.stride, row * this.stride];
  }

  patchOf(capsule) {
    const [left, top] = this.corner(capsule);
    const rows = range(this.patch).map((row) => at(this.image, top + row).subarray(left, left + this.patch));
    return Object.assign(
      rows.flatMap((row) => [...row]),
      { shape: [this.patch, this.patch] },
    );
  }

  label(capsule) {
    const { type, row, column } = this.place(capsule);
    return `Type ${type}, row ${row}, column ${column}`;
  }

  /** Equation 2: the pose that a capsule predicts for a digit. */
  vote(capsule, digit) {
    const [matrix, vector] = [at(this.matrices, capsule, digit), at(this.primary, capsule)];
    return range(matrix.shape[0]).map((row) => dot(at(matrix, row), vector));
  }

  /** Every number in the update that takes a capsule's couplings into `step`, one entry per digit. */
  update(step, capsule) {
    const terms = range(this.classes).map((digit) => {
      const [vote, pose] = [this.vote(capsule, digit), [...at(this.poses, step - 1, digit)]];
      const [before, agreement] = [at(this.logits, step - 1, capsule, digit), dot(vote, pose)];
      return {
        vote,
        pose,
        before,
        agreement,
        logit: before + agreement,
        power: Math.exp(before + agreement),
      };
    });
    const total = sum(terms.map(({ power }) => power));
    return terms.map((term) => ({ ...term, total, coupling: term.power / total }));
  }
}
