// The drawing that the user is making, with its undo history. It knows nothing of the page.

import { countPoints, distance, erase } from "./strokes.js";

export const ERASER_RADIUS = 55;
const LEAST_STEP = 4; // a shorter move adds nothing at 28x28
const MOST_UNDOS = 100;

/** `strokes` is replaced, never changed in place, so the history can hold on to old ones. */
export class Sketch {
  strokes = [];
  #history = [];
  #mostPoints;
  #erasing = false;
  #last = null;
  #hasErased = false; // in this gesture

  constructor(mostPoints) {
    this.#mostPoints = mostPoints;
  }

  get full() {
    return countPoints(this.strokes) >= this.#mostPoints;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  begin(point, erasing) {
    [this.#erasing, this.#last, this.#hasErased] = [erasing, point, false];
    if (erasing) this.#eraseTo(point);
    else if (!this.full) this.#commit([...this.strokes, [point]]);
  }

  /** Returns whether the drawing may have changed. */
  extend(point) {
    if (distance(this.#last, point) < LEAST_STEP || (this.full && !this.#erasing)) return false;
    if (this.#erasing) this.#eraseTo(point);
    else this.strokes = [...this.strokes.slice(0, -1), [...this.strokes.at(-1), point]];
    this.#last = point;
    return true;
  }

  clear() {
    if (this.strokes.length) this.#commit([]);
  }

  undo() {
    this.strokes = this.#history.pop() ?? this.strokes;
  }

  /** A gesture takes one Undo, and only if it erases something. */
  #eraseTo(point) {
    const left = erase(this.strokes, this.#last, point, ERASER_RADIUS);
    if (left.length === this.strokes.length && left.every((stroke, k) => stroke === this.strokes[k])) return;
    if (this.#hasErased) this.strokes = left;
    else this.#commit(left);
    this.#hasErased = true;
  }

  #commit(strokes) {
    this.#history = [...this.#history, this.strokes].slice(-MOST_UNDOS);
    this.strokes = strokes;
  }
}
