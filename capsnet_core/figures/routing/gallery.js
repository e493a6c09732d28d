// The patches of the test digits that make the chosen capsule longest.

import { html, range } from "../shared/dom.js";
import { paint, pixelCanvas } from "../shared/pixels.js";
import { fixed } from "../shared/scales.js";
import { at } from "../shared/unpack.js";
import { measurement } from "./measurement.js";

/** What a capsule's patches show, from their lengths, their digits' names, and how often it is on. */
export function summarise(lengths, names, shareOn, { on, alive }) {
  if (lengths[0] < alive)
    return `No test digit makes it longer than ${fixed(lengths[0], 3)}: it is dead, and these mean little.`;
  const classes = [...new Set(names)].sort();
  const source =
    classes.length === 1
      ? `All of these come from the digit ${classes[0]}.`
      : `These come from the digits ${new Intl.ListFormat("en-GB").format(classes)}.`;
  if (shareOn === 0) return `No test digit makes it ${on} long: it is a faint part at best. ${source}`;
  const share = shareOn < 0.001 ? "under 0.1%" : `${fixed(100 * shareOn, 1)}%`;
  const moral = shareOn > 0.5 ? ", so being long says little about what it has seen" : "";
  return `It is at least ${on} long on ${share} of the test digits${moral}. ${source}`;
}

export function gallery(page) {
  function present(result) {
    const { capsule } = page;
    const [lengths, sources] = [at(result.lengths, capsule), at(result.sources, capsule)];
    const names = Array.from(at(result.labels, capsule), (label) => result.names[label]);
    const figures = range(lengths.length).map((k) => {
      const lines = [`Test digit ${sources[k]}, labelled ${names[k]}`, `Length ${fixed(lengths[k], 4)}`];
      const canvas = page.hover(pixelCanvas(lines.join(". ")), () => lines);
      paint(canvas, at(result.pixels, capsule, k), (value) => page.ink(value / 255));
      return html("figure", {}, canvas, html("figcaption", {}, `Length ${fixed(lengths[k])}`));
    });
    const summary = summarise(lengths, names, result.shareOn[capsule], result);
    return [html("div", { class: "gallery" }, figures), html("p", {}, summary)];
  }

  const { element, draw } = measurement(page, "patches", "Find the test patches", present);
  return { element: html("div", { class: "part" }, html("h3", {}, "What excites it most"), element), draw };
}
