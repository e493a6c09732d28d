// The main figure: the strongest primary capsules, on the digit and as tiles, linked to the digit capsules.

import { colour, ramp } from "../shared/colours.js";
import { html, pointerIn, range, set, svg } from "../shared/dom.js";
import { marks } from "../shared/marks.js";
import { paint, pixelCanvas } from "../shared/pixels.js";
import { fixed } from "../shared/scales.js";
import { describe } from "./choosing.js";
import { featured, networkLayout, separate } from "./layout.js";
import { titled } from "./routing.js";

const NODE = 17; // half the side of a tile, and the radius of a digit capsule
const THICKEST = 13; // a link that carries a whole capsule

const centred = ([x, y]) => `left: ${x}px; top: ${y}px`;

/** A curve along the flow, which stops short of each end by its gap. */
function curve([dx, dy], [x0, y0], startGap, [x1, y1], endGap) {
  const [a, b, c, d] = [x0 + dx * startGap, y0 + dy * startGap, x1 - dx * endGap, y1 - dy * endGap];
  const [bendX, bendY] = [(dx * (c - a)) / 2, (dy * (d - b)) / 2];
  return `M${a} ${b}C${a + bendX} ${b + bendY} ${c - bendX} ${d - bendY} ${c} ${d}`;
}

/** The look of a link. Its colours are the couplings' own, but grey at the centre, where those vanish. */
function linkStyle(root, { even, most }) {
  const stops = ["away", "muted", "coupling"].map((name) => colour(root, name));
  const map = ramp(stops, [0, even, 3 * even]);
  return (coupling) => ({
    stroke: map.css(coupling),
    "stroke-width": 0.3 + (THICKEST * Math.abs(coupling)) / most,
    "stroke-opacity": Math.min(0.88, 0.12 + (0.2 * Math.abs(coupling)) / (even || most)),
  });
}

function linkKey(style, routing) {
  const { even, most, sharesOut } = routing;
  const sample = (coupling, note = "") =>
    html(
      "span",
      { class: "row" },
      svg("svg", { width: 26, height: 14 }, svg("path", { d: "M0 7h26", ...style(coupling) })),
      routing.brief(coupling) + note,
    );
  const middle = sample(even, sharesOut ? " (no preference)" : " (the first mean)");
  return ["Coupling", sample(0), middle, sample(most / 2), sample(most)];
}

export function network(page) {
  const image = pixelCanvas("The input image. Its strongest primary capsules are the buttons that follow.");
  const [lines, nodes] = [svg("svg", { "aria-hidden": "true" }), html("div")];
  const stage = html("div", { class: "stage" }, image, lines, nodes);
  const [heading, caption, key] = [html("h3"), html("figcaption"), html("div", { class: "key row note" })];
  const element = html("figure", { class: "network" }, heading, stage, key, caption);
  const tips = new WeakMap();
  const tipped = (node, tip) => (tips.set(node, tip), node);
  let layout, style, links, digits;

  /** Several types share each place on the image. Clicking it again goes on to the next strongest. */
  function nextUnder(event) {
    const [x, y] = pointerIn(image, event).map((fraction) => fraction * image.width);
    const here = page.routing.capsulesNear(x, y);
    return here[(here.indexOf(page.capsule) + 1) % here.length];
  }
  image.onclick = (event) => page.choose({ capsule: nextUnder(event) });
  tipped(image, (event) => describe(page, nextUnder(event), page.digit));
  page.hover(stage, (event) => tips.get(event.target)?.(event));

  function onImage([x, y]) {
    const { left, top, size } = layout.image;
    return [left + (x * size) / image.width, top + (y * size) / image.height];
  }

  const centreOf = (capsule) => onImage(page.routing.centre(capsule));

  /** Markers in the order of their tiles, which is their order across the flow, so that few lines cross. */
  function placeMarkers(capsules) {
    const discs = capsules.map((capsule) => {
      const [x, y] = centreOf(capsule);
      return { capsule, x, y, radius: 3.5 + 4.5 * page.routing.formerStrengths[capsule] };
    });
    const across = layout.flow[0] ? "y" : "x";
    return separate(discs).sort((a, b) => a[across] - b[across]);
  }

  /** A strong capsule that has been silenced. */
  function drawCross({ capsule, x, y, radius }) {
    const arm = 0.55 * radius;
    const marker = svg("circle", { class: "marker", r: radius, onclick: () => page.choose({ capsule }) });
    return svg(
      "g",
      { class: "cross", transform: `translate(${x} ${y})` },
      tipped(marker, () => describe(page, capsule, page.digit)),
      svg("path", { d: `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}` }),
    );
  }

  function drawRegion(place) {
    const { x, y, width, height } = page.routing.areaOf(place);
    const [[left, top], [right, bottom]] = [onImage([x, y]), onImage([x + width, y + height])];
    return `M${left} ${top}H${right}V${bottom}H${left}z`;
  }

  function drawPatch(capsule) {
    const side = (page.routing.patch * layout.image.size) / image.width;
    const [x, y] = onImage(page.routing.corner(capsule));
    return svg("rect", { class: "patch", x, y, width: side, height: side });
  }

  /** One primary capsule: its patch and marker on the image, its tile, and its links. */
  function drawCapsule({ capsule, x, y, radius }, slot) {
    const { routing } = page;
    const [chosen, centre] = [capsule === page.capsule, layout.tile(slot)];
    const onclick = () => page.choose({ capsule });
    const tip = (digit) => () => describe(page, capsule, digit);
    const silenced = Boolean(routing.silenced[capsule]);
    const own = range(silenced ? 0 : routing.classes).map((digit) => {
      const d = curve(layout.flow, centre, NODE + 2, layout.digit(digit), NODE);
      const path = svg("path", { class: "link", d, onclick: () => page.choose({ capsule, digit }) });
      return { capsule, digit, path: tipped(path, tip(digit)) };
    });
    const marker = svg("circle", { class: "marker", cx: x, cy: y, r: radius, onclick });
    const wiring = svg(
      "g",
      { class: "wiring", "data-capsule": capsule, "data-chosen": chosen },
      routing.image && [
        drawPatch(capsule),
        svg("path", { class: "leader", d: curve(layout.flow, [x, y], radius, centre, NODE) }),
      ],
      own.map(({ path }) => path),
    );
    const face = routing.image ? html("canvas", { class: "pixels" }) : String(capsule);
    if (routing.image) paint(face, routing.patchOf(capsule), page.ink);
    const tile = html(
      "button",
      {
        class: "tile",
        style: `${centred(centre)}; --length: ${routing.strength(capsule)}`,
        "aria-label": describe(page, capsule, page.digit).join(". "),
        "aria-pressed": String(chosen),
        "data-key": `capsule-${capsule}`,
        "data-silenced": silenced,
        onclick,
      },
      face,
    );
    for (const handle of [tile, set(marker, { "data-chosen": chosen, "data-silenced": silenced })]) {
      handle.onpointerenter = (event) => wiring.classList.toggle("lit", event.pointerType === "mouse");
      handle.onpointerleave = () => wiring.classList.remove("lit");
      tipped(handle, tip(page.digit));
    }
    return { wiring, marker, tile, own };
  }

  function drawDigit(digit) {
    const { routing, player } = page;
    const name = `${titled(routing.nouns.parent)} capsule ${routing.names[digit]}`;
    const length = routing.length(player.step, digit);
    const readout = html("span", { class: "length" });
    const button = html(
      "button",
      {
        class: "digit",
        style: centred(layout.digit(digit)),
        "aria-label": `${name}: ${fixed(length)} long`,
        "aria-pressed": String(digit === page.digit),
        "data-key": `digit-${digit}`,
        onclick: () => page.choose({ digit }),
      },
      html("span", { class: "name" }, marks(routing.names)[digit]),
      " ",
      readout,
    );
    return { readout, button: tipped(button, () => [name, `Length ${fixed(length, 4)}`]) };
  }

  function draw(width) {
    const { routing } = page;
    layout = networkLayout(width, routing.classes, routing.capsules, Boolean(routing.image));
    style = linkStyle(page.root, routing);
    const { left, top, size } = layout.image;
    set(image, { hidden: !routing.image, style: `left: ${left}px; top: ${top}px; width: ${size}px` });
    if (routing.image) paint(image, routing.image, page.ink);
    const tiled = featured(routing.order, layout.slots, page.capsule);
    const marked = [...new Set([...tiled, ...routing.missed(layout.slots)])];
    const discs = routing.image ? placeMarkers(marked) : tiled.map((capsule) => ({ capsule }));
    const capsules = discs.filter(({ capsule }) => tiled.includes(capsule)).map(drawCapsule);
    const crosses = discs.filter(({ capsule }) => !tiled.includes(capsule)).map(drawCross);
    const places = range(routing.grid ** 2).map((capsule) => `M${centreOf(capsule)}h0`);
    links = capsules.flatMap(({ own }) => own);
    digits = range(routing.classes).map(drawDigit);
    stage.dataset.flow = layout.flow[0] ? "right" : "down";
    set(lines, { width, height: layout.height }).replaceChildren(
      svg("path", { class: "region", d: routing.silencedPlaces.map(drawRegion).join("") }),
      svg("path", { class: "places", d: places.join("") }),
      ...capsules.map(({ wiring }) => wiring),
      ...crosses,
      ...(routing.image ? capsules.map(({ marker }) => marker) : []),
    );
    nodes.replaceChildren(...capsules.map(({ tile }) => tile), ...digits.map(({ button }) => button));
    const { child, parent } = routing.nouns;
    heading.textContent = routing.sharesOut
      ? `Each part shares itself out among the ${parent}s`
      : `How much each ${parent} listens to each part`;
    key.replaceChildren(...linkKey(style, routing));
    const longest = `The longest of ${routing.capsules.toLocaleString("en")} ${child}s`;
    caption.textContent = routing.image
      ? `${longest}, each with the patch it sees. Click one, or anywhere on the image for the others. ` +
        (crosses.length ? "A cross is a long capsule that has been silenced." : (routing.credit ?? ""))
      : `${longest}, by number. Click one, or any vote in the plane.`;
  }

  function glide(time) {
    for (const { path, capsule, digit } of links)
      set(path, style(page.routing.coupling(time, capsule, digit)));
    digits.forEach(({ button, readout }, digit) => {
      const length = page.routing.length(time, digit);
      button.style.setProperty("--length", length);
      readout.textContent = fixed(length);
    });
  }

  return { element, draw, glide };
}
