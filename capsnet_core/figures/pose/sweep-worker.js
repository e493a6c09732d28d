// Decodes sweeps and morphs off the page's thread. sweeper.js is the other half.

import { morphStrip } from "./blend.js";
import { createDecoder } from "./decoder.js";
import { sweep } from "./sweep.js";

let decode;

self.onmessage = ({ data: { layers, setting } }) => {
  if (layers) {
    decode = createDecoder(layers);
    return;
  }
  const strips = setting.ends ? [morphStrip(decode, setting)] : sweep(decode, setting);
  self.postMessage(strips, { transfer: strips.map((strip) => strip.buffer) });
};
