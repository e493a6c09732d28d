// The input, the longest capsule's pose, what the decoder draws from that, and what it missed.

import { colourBar, colourMap } from "../shared/colours.js";
import { html, svg } from "../shared/dom.js";
import { describePixel, paint, pixelCanvas } from "../shared/pixels.js";
import { fixed } from "../shared/scales.js";
import { at } from "../shared/unpack.js";

const REACH = 0.6; // the least value at the top of the pose's chart, so that its scale seldom moves

function poseBars(pose, map, hover) {
  const slot = 100 / pose.length;
  const scale = 48 / Math.max(REACH, ...pose.map(Math.abs));
  const bars = Array.from(pose, (value, index) => {
    const [x, height] = [slot * index, Math.abs(value) * scale];
    const bar = { x: x + 0.15 * slot, width: 0.7 * slot, y: value > 0 ? 50 - height : 50, height, rx: 0.8 };
    const group = svg(
      "g",
      {},
      svg("rect", { class: "reach", x, width: slot, height: 100 }),
      svg("rect", { ...bar, fill: map.css(Math.sign(value) / 2) }),
    );
    return hover(group, () => [fixed(value, 3), `Number ${index + 1} of ${pose.length}`]);
  });
  return [svg("line", { class: "level", x2: 100, y1: 50, y2: 50 }), ...bars];
}

export function createRedrawing(root, hover) {
  const shown = {};
  const picture = (key, label, quantity) => {
    const canvas = pixelCanvas(label);
    return hover(canvas, (event) => describePixel(canvas, event, shown[key], quantity));
  };
  const canvases = {
    image: picture("image", "The input", "Brightness"),
    reconstruction: picture("reconstruction", "The reconstruction", "Brightness"),
    difference: picture("difference", "The reconstruction minus the input", "Difference"),
  };
  const pose = svg("svg", { class: "pose", viewBox: "0 0 100 100", role: "img", "aria-label": "The pose" });
  const captions = {};
  const figure = (name, content) =>
    html("figure", {}, html("h3", {}, name), content, (captions[name] = html("figcaption")));
  const element = html(
    "div",
    { class: "redrawing" },
    figure("Pose", pose),
    figure("Reconstruction", canvases.reconstruction),
    figure("Input", canvases.image),
    figure("Difference", canvases.difference),
  );

  function show({ image, reconstruction, poses, digit, names, pixelError }) {
    const difference = reconstruction.map((value, index) => value - image[index]);
    Object.assign(shown, { image, reconstruction, difference });
    const [ink, signed] = [colourMap(root, "ink"), colourMap(root, "signed", [-1, 0, 1])];
    for (const [key, canvas] of Object.entries(canvases)) {
      paint(canvas, shown[key], key === "difference" ? signed : ink, image.shape[1]);
    }
    pose.replaceChildren(...poseBars(at(poses, digit), signed, hover));
    captions.Pose.textContent = `The ${poses.shape[1]} numbers in the capsule for ${names[digit]}`;
    captions.Reconstruction.textContent = `From those alone. Mean squared error ${fixed(pixelError, 4)}`;
    captions.Input.textContent = `${image.length} numbers, one for each pixel`;
    captions.Difference.replaceChildren(colourBar(signed, "Ink lost (−) and added (+)"));
  }

  return { element, show };
}
