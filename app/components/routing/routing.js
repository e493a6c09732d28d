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
  constructor({ laterLogits, ...payload }, constants) {
    Object.assign(this, payload, constants);
    [this.steps, this.classes] = this.poses.shape;
    this.capsules = this.order.length;
    this.types = this.capsules / this.grid ** 2;
    this.silencedCount = sum(this.silenced);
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

  /** The least and the greatest coupling of an iteration. */
  span(step) {
    const stride = this.capsules * this.classes;
    const all = this.couplings.subarray(step * stride, (step + 1) * stride);
    return [Math.min, Math.max].map((extreme) => all.reduce((so, value) => extreme(so, value)));
  }

  length(time, digit) {
    return between(time, (step) => norm(at(this.poses, step, digit)));
  }

  /** Of the few longest capsules, the one that ends up giving most to the winner: routing at its clearest. */
  keenest() {
    const given = (capsule) => this.coupling(this.steps - 1, capsule, this.winner);
    return this.order.slice(0, 8).reduce((best, capsule) => (given(capsule) > given(best) ? capsule : best));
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

  /** The place whose patch is centred nearest to a point, in pixels. Its number is its first capsule's. */
  placeNear(x, y) {
    const cell = (pixel) => clamp(Math.round((pixel - this.patch / 2) / this.stride), 0, this.grid - 1);
    return this.capsuleAt({ type: 0, row: cell(y), column: cell(x) });
  }

  /** The places that a straight stroke passes through, however quick it was. */
  placesAlong([x0, y0], [x1, y1]) {
    const strides = Math.ceil(4 * Math.hypot(x1 - x0, y1 - y0)) || 1;
    const near = (k) => this.placeNear(x0 + ((x1 - x0) * k) / strides, y0 + ((y1 - y0) * k) / strides);
    return [...new Set(range(strides + 1).map(near))];
  }

  /** The part of the image that is nearest to a place, in pixels. The outer places reach to the edge. */
  areaOf(place) {
    const { row, column } = this.place(place);
    const edge = (cell) => {
      if (cell % this.grid === 0) return cell && this.image.shape[0];
      return this.patch / 2 + this.stride * (cell - 0.5);
    };
    const [x, y] = [edge(column), edge(row)];
    return { x, y, width: edge(column + 1) - x, height: edge(row + 1) - y };
  }

  /** The capsules at the place nearest to a point, strongest first. */
  capsulesNear(x, y) {
    const place = this.placeNear(x, y);
    return this.order.filter((capsule) => capsule % this.grid ** 2 === place);
  }

  /** The length of the longest capsule at a place, before any was silenced. */
  peakAt(place) {
    return Math.max(...range(this.types).map((type) => this.formerStrengths[type * this.grid ** 2 + place]));
  }

  /** The silenced capsules that would have been among the `count` longest. */
  missed(count) {
    if (!this.silencedCount) return [];
    const ranked = range(this.capsules).sort((a, b) => this.formerStrengths[b] - this.formerStrengths[a]);
    return ranked.slice(0, count).filter((capsule) => this.silenced[capsule]);
  }

  /** The top left pixel of the patch that a capsule sees, as [x, y]. */
  corner(capsule) {
    const { row, column } = this.place(capsule);
    return [column * this.stride, row * this.stride];
  }

  centre(capsule) {
    return this.corner(capsule).map((start) => start + this.patch / 2);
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
