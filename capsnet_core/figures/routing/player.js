// The clock of the page. `step` is an iteration counted from 0; `time` glides to it, and figures draw `time`.

const GLIDE = 700; // milliseconds from one iteration to the next
const HOLD = 900; // milliseconds on each iteration while playing

const ease = (share) => share * share * (3 - 2 * share);

/** Pure of the browser: whoever owns it calls `advance` with the milliseconds that passed, while `busy`. */
export class Player {
  playing = false;
  #from = 0;
  #elapsed = Infinity;

  constructor(steps) {
    this.steps = steps;
    this.step = this.time = steps - 1;
  }

  get busy() {
    return this.playing || this.time !== this.step;
  }

  /** Keep the iteration when the digit changes. Someone on the last stays on the last. */
  resize(steps) {
    if (steps === this.steps) return;
    const wasLast = this.step === this.steps - 1;
    this.steps = steps;
    this.jump(wasLast ? steps - 1 : this.step);
    this.playing = false;
  }

  /** Go to an iteration, wrapping round at either end. */
  seek(step) {
    this.playing = false;
    this.#glideTo((step + this.steps) % this.steps);
  }

  /** Be at an iteration, with no glide. */
  jump(step) {
    this.step = this.time = this.#from = Math.min(step, this.steps - 1);
  }

  toggle() {
    this.playing = !this.playing && this.steps > 1;
    if (!this.playing) return;
    if (this.step === this.steps - 1) this.step = this.time = 0;
    else this.step += 1;
    this.#glideTo(this.step);
  }

  advance(milliseconds, { still }) {
    this.#elapsed += milliseconds;
    const hasNext = this.playing && this.step < this.steps - 1;
    if (hasNext && this.#elapsed >= GLIDE + HOLD) this.#glideTo(this.step + 1);
    const arrived = still || this.#elapsed >= GLIDE;
    this.time = arrived ? this.step : this.#from + (this.step - this.#from) * ease(this.#elapsed / GLIDE);
    if (this.time === this.steps - 1 && this.step === this.time) this.playing = false;
  }

  #glideTo(step) {
    this.#from = this.time;
    this.#elapsed = 0;
    this.step = step;
  }
}
