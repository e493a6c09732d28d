// A map of the test digits' poses, one class at a time, with the digits themselves drawn on it.

import { ARROWS } from "../../shared/arrows.js";
import { colour, colourMap } from "../../shared/colours.js";
import { html, onResize, pointerIn, range, set, sharpContext, svg } from "../../shared/dom.js";
import { marks } from "../../shared/marks.js";
import { percent } from "../../shared/numbers.js";
import { paint, pixelCanvas } from "../../shared/pixels.js";
import { fixed, xAxis, yAxis } from "../../shared/scales.js";
import { tooltips } from "../../shared/tooltip.js";
import { createOpener } from "../opening.js";
import { fit, scatter } from "./drawing.js";
import { nearest, onward, thinned, within } from "./places.js";

const [HEIGHT, LEFT, BOTTOM] = [440, 48, 38];
const GAP = 44; // between the digits that are drawn on the map
const REACH = 24; // of the pointer

async function inflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function build(root, opener, poses, names) {
  const { side, shares } = poses;
  let label = poses.labels[0];
  let pixels, ink, chosen, points, drawn, touching;

  const minis = range(shares.shape[0]).map(() => html("canvas"));
  const tabs = minis.map((mini, index) => {
    const onclick = () => ((label = index), drawMap());
    const attributes = {
      "aria-label": `Map of the ${names[index]}s`,
      disabled: !poses.labels.includes(index),
    };
    return html("button", { ...attributes, onclick }, html("span", {}, marks(names)[index]), mini);
  });
  const canvas = html("canvas", { tabindex: 0, role: "application" });
  const [axes, ring] = [svg("svg", { "aria-hidden": "true" }), svg("circle", { class: "ring" })];
  const [stamp, portrait] = [html("canvas"), pixelCanvas("The chosen test digit")];
  const words = html("div", { role: "status" });
  const open = html("button", { onclick: () => opener.open(chosen.test) }, "Open this digit");
  const map = html("div", { class: "map", style: `height: ${HEIGHT}px` }, canvas, axes);
  const sentence =
    "Each point is a test digit's pose in its label's capsule, and crosses and frames mark the mistakes. " +
    "Every capsule has axes of its own, so each class has a map. See how the writing changes across it.";
  root.append(
    html(
      "section",
      { class: "card" },
      html("header", { class: "row" }, html("h2", {}, "A map of the poses"), opener.element),
      html("p", { class: "note" }, sentence),
      html("div", { class: "classes", role: "group", "aria-label": "Class" }, tabs),
      html("div", { class: "body" }, map, html("aside", {}, portrait, html("div", {}, words, open))),
    ),
  );

  const paintDigit = (target, test) =>
    paint(target, pixels.subarray(test * side ** 2, (test + 1) * side ** 2), ink, side);

  const describe = ({ test }) => [
    `Test digit ${test}`,
    `Labelled ${names[label]}, read as ${names[poses.predictions[test]]}`,
    `Length of the ${names[label]}: ${fixed(poses.lengths[test], 3)}`,
  ];

  function choose(point) {
    chosen = point;
    set(ring, { cx: point.x, cy: point.y, r: drawn.includes(point) ? 0.8 * side : 7 });
    paintDigit(portrait, point.test);
    words.replaceChildren(...describe(point).map((line) => html("div", {}, line)));
  }

  function pointAt(event) {
    const [across, down] = pointerIn(canvas, event);
    const place = { x: across * canvas.clientWidth, y: down * HEIGHT };
    const point = drawn?.find((one) => within(one, place, side / 2)) ?? nearest(points ?? [], place);
    return point && within(point, place, REACH) ? point : null;
  }

  tooltips(root)(canvas, (event) => {
    const point = pointAt(event);
    touching = event.pointerType === "touch";
    canvas.style.cursor = point ? "pointer" : "";
    if (!point) return null;
    choose(point);
    const place = [0, 1].map((axis) => fixed(poses.points[2 * point.test + axis], 3));
    return [...describe(point), `At ${place.join(", ")}`];
  });
  // A finger cannot hover, so its tap only shows the digit, beside a button that opens it.
  canvas.onclick = (event) => !touching && pointAt(event) && opener.open(chosen.test);
  canvas.onkeydown = (event) => {
    if (event.key === "Enter") opener.open(chosen.test);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    choose(onward(points, chosen, ARROWS[event.key]));
  };

  function drawMap() {
    const width = map.clientWidth;
    const {
      x,
      y,
      points: placed,
    } = fit(
      poses,
      label,
      [
        [LEFT, width],
        [HEIGHT - BOTTOM, 0],
      ],
      0.7 * side,
    );
    const context = sharpContext(canvas, width, HEIGHT);
    points = placed.toSorted((a, b) => b.wrong - a.wrong);
    drawn = thinned(points, GAP);
    scatter(root, context, points, 2.2);
    Object.assign(context, { imageSmoothingEnabled: false, lineWidth: 3 });
    context.strokeStyle = colour(root, "warning");
    for (const point of drawn) {
      const box = [Math.round(point.x - side / 2), Math.round(point.y - side / 2), side, side];
      paintDigit(stamp, point.test);
      context.drawImage(stamp, ...box);
      if (point.wrong) context.strokeRect(...box);
    }
    const name = (order, axis) =>
      `${order} principal component: ${percent(shares[2 * label + axis], 0)} of variance`;
    axes.replaceChildren(xAxis(x, y.span[0], name("First", 0)), yAxis(y, LEFT, name("Second", 1)), ring);
    tabs.forEach((tab, index) => set(tab, { "aria-pressed": String(index === label) }));
    set(canvas, {
      "aria-label": `The poses of the ${names[label]}s. Arrow keys choose a digit; Enter opens it.`,
    });
    choose(points.find(({ test }) => test === chosen?.test) ?? points[0]);
  }

  function draw() {
    if (!pixels || !map.clientWidth) return;
    ink = colourMap(root, "ink", [0, 255]);
    minis.forEach((mini, index) => {
      const [width, height] = [mini.clientWidth, mini.clientHeight];
      const placed = fit(
        poses,
        index,
        [
          [0, width],
          [height, 0],
        ],
        4,
      ).points;
      scatter(root, sharpContext(mini, width, height), placed, 0.8);
    });
    drawMap();
  }

  onResize(map, draw);
  inflate(poses.pixels).then((inflated) => ((pixels = inflated), draw()));
  return draw;
}

export default function create(root, { send }) {
  let opener, draw, shown, theme;
  return ({ destinations, names }, poses) => {
    opener ??= createOpener(send, destinations);
    if (poses !== shown) {
      root.replaceChildren();
      draw = build(root, opener, poses, names);
    } else if (root.dataset.theme !== theme) draw();
    [shown, theme] = [poses, root.dataset.theme];
  };
}
