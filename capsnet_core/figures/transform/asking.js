// Asks the server for a sweep, but never while the pen is down: the server would be late with the verdict.

import { PATIENCE } from "../shared/outbox.js";

export const GRACE = 150; // ms after the pen lifts, in which the finished drawing reaches the server first

/** `post()` sends the request, and returns false if the page has been left. */
export function createAsker(post) {
  let [needed, penDown, timer] = [false, false, null];

  function askIn(delay) {
    clearTimeout(timer);
    if (needed && !penDown) timer = setTimeout(() => post() && askIn(PATIENCE), delay);
  }

  return {
    /** Whether the sweep on show is out of date. */
    need(isNeeded) {
      needed = isNeeded;
      askIn(0);
    },

    pen(isDown) {
      if (isDown === penDown) return;
      penDown = isDown;
      askIn(GRACE);
    },
  };
}
