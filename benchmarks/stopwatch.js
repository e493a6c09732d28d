// Runs in the page before the app does, and notes when things reach the screen.

const times = { input: 0, drawn: {} };

/** A message posted from an animation frame arrives once that frame has been laid out and painted. */
function afterPaint(note) {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => note(performance.now());
  requestAnimationFrame(() => channel.port2.postMessage(null));
}

addEventListener("pointerup", (event) => (times.input = event.timeStamp), true);
addEventListener("drawn", ({ detail }) => afterPaint((now) => (times.drawn[detail] = now)));

/** Waits for the page to fall quiet. Gives the ms from the last pointer-up to each figure's last redraw. */
globalThis.lap = async (quiet) => {
  const latest = () => Math.max(times.input, ...Object.values(times.drawn));
  const running = () => !document.querySelector("[data-test-script-state=notRunning]");
  while (running() || performance.now() - latest() < quiet) await new Promise((wake) => setTimeout(wake, 50));
  const since = (time) => Math.max(0, time - times.input);
  return { verdict: since(times.drawn["panel/verdict"]), figures: since(latest()) };
};
