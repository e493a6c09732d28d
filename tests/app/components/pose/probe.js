// For test_decoder.py: decodes the poses on standard input, and sweeps the settings.

import { buffer } from "node:stream/consumers";

import { morphStrip } from "../../../../app/components/pose/blend.js";
import { createDecoder } from "../../../../app/components/pose/decoder.js";
import { sweep } from "../../../../app/components/pose/sweep.js";
import { unpack } from "../../../../app/components/shared/unpack.js";

const { constants, capsules = [], settings = [], morphs = [] } = unpack(await buffer(process.stdin));
const { layers, steps } = unpack(constants);
const decode = createDecoder(layers);

const images = capsules.map(({ pose, digit }) => [...decode(pose, digit)]);
const sweeps = settings.map((setting) => sweep(decode, { ...setting, steps }).map((strip) => [...strip]));
const strips = morphs.map((morph) => [...morphStrip(decode, morph)]);
console.log(JSON.stringify({ images, sweeps, strips }));
