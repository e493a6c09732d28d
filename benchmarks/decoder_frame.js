// Runs in the page for decoder_frame.py, and keeps times in milliseconds in `window.times`.

const times = (window.times = { decode: [], frame: [], sweep: [] });
const since = (start, list) => list.push(performance.now() - start);

let input;
addEventListener("input", () => (input = performance.now()), { capture: true });
addEventListener("input", () => {
  const start = input;
  since(start, times.decode);
  // A message posted from an animation frame arrives once that frame has been laid out and painted.
  const channel = new MessageChannel();
  channel.port1.onmessage = () => since(start, times.frame);
  requestAnimationFrame(() => channel.port2.postMessage(null));
});

window.timeSweeps = (grid) => {
  let asked;
  new MutationObserver(() => {
    if (grid.dataset.sweep === "stale") asked = performance.now();
    else since(asked, times.sweep);
  }).observe(grid, { attributeFilter: ["data-sweep"] });
};
