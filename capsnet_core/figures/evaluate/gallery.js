// A page of test digits, each beside what two of its capsules draw.

import { colourMap } from "../shared/colours.js";
import { html } from "../shared/dom.js";
import { marks } from "../shared/marks.js";
import { counted } from "../shared/numbers.js";
import { paint, pixelCanvas } from "../shared/pixels.js";
import { fixed } from "../shared/scales.js";
import { at } from "../shared/unpack.js";

function headings({ cell, count }, names) {
  const wrongly = "Each is redrawn from the capsule that won, then from its label's. The worst come first.";
  if (!cell) return [counted(count, "mistake"), count ? wrongly : "Every digit is read as it is labelled."];
  const [label, verdict] = cell.map((digit) => names[digit]);
  const title = `${counted(count, "digit")} labelled ${label} and read as ${verdict}`;
  if (!count) return [title, "The network never does this."];
  const rightly = "Each is redrawn from the runner-up capsule, then from its label's. Close calls first.";
  return [title, label === verdict ? rightly : wrongly];
}

/** `ask({ cell, page })` fetches another listing. */
export function createGallery(root, hover, names, opener, ask) {
  let listing;
  const [title, sentence] = [html("h2"), html("p", { class: "note" })];
  const [list, place] = [html("div", { class: "digits" }), html("span", { role: "status" })];
  const turn = (name, by) =>
    html("button", { onclick: () => ask({ cell: listing.cell, page: listing.page + by }) }, name);
  const [previous, next] = [turn("Previous", -1), turn("Next", 1)];
  const all = html("button", { onclick: () => ask({ cell: null, page: 0 }) }, "All mistakes");
  const pager = html("div", { class: "row pager" }, previous, place, next);
  const element = html(
    "section",
    { class: "card gallery" },
    html("header", { class: "row" }, title, all, opener.element),
    sentence,
    list,
    pager,
  );

  function entry(test, row, ink) {
    const [contenders, lengths] = [[...at(listing.contenders, row)], at(listing.lengths, row)];
    const [rival, label] = contenders.map((digit) => names[digit]);
    const short = contenders.map((digit) => marks(names)[digit]);
    const wrong = !listing.cell || listing.cell[0] !== listing.cell[1];
    const role = wrong ? "read as" : "runner-up";
    const picture = (column, name, kind, ...words) => {
      const canvas = pixelCanvas(name);
      paint(canvas, at(listing.images, row, column), ink);
      return html("span", { class: kind }, canvas, words.map((line) => html("span", {}, line)));
    };
    const button = html(
      "button",
      {
        "aria-description": `Open test digit ${test}, labelled ${label}, ${role} ${rival}`,
        onclick: () => opener.open(test),
      },
      picture(0, `Test digit ${test}`, "input", "test", String(test)),
      picture(1, `Digit ${test} as a ${rival}`, wrong && "wrong", `${role} ${short[0]}`, fixed(lengths[0])),
      picture(2, `Digit ${test} as a ${label}`, "label", `label ${short[1]}`, fixed(lengths[1])),
    );
    return hover(button, () => [
      `Test digit ${test}, labelled ${label}`,
      ...[rival, label].map((digit, which) => `Length of the ${digit}: ${fixed(lengths[which], 4)}`),
    ]);
  }

  function show(data) {
    listing = data;
    const ink = colourMap(root, "ink");
    [title.textContent, sentence.textContent] = headings(listing, names);
    if (listing.count) sentence.append(" Under each is the capsule's length.");
    list.replaceChildren(...Array.from(listing.tests, (test, row) => entry(test, row, ink)));
    place.textContent = `Page ${listing.page + 1} of ${listing.pages}`;
    all.hidden = !listing.cell;
    pager.hidden = listing.pages === 1;
    previous.disabled = listing.page === 0;
    next.disabled = listing.page === listing.pages - 1;
  }

  return { element, show };
}
