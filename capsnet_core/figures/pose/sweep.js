// The sweep: every picture that moving one slider to one of its steps would give.

/** A pose with each dimension moved by its offset. */
export const moved = (pose, offsets) => Array.from(pose, (value, dimension) => value + offsets[dimension]);

/** `count` pictures from `pictureAt(column)`, side by side as rows of pixels. */
export function filmStrip(pictureAt, count, size) {
  const strip = new Float32Array(size * count * size);
  for (let column = 0; column < count; column++) {
    const pixels = pictureAt(column);
    for (let row = 0; row < size; row++) {
      strip.set(pixels.subarray(row * size, (row + 1) * size), (row * count + column) * size);
    }
  }
  return strip;
}

/**
 * A strip for each dimension: its steps side by side, as rows of pixels in 0..1. The other dimensions keep
 * their offsets, so each picture is the one that a click on it gives.
 */
export function sweep(decode, { pose, digit, offsets, steps, size }) {
  const current = decode(moved(pose, offsets), digit);
  return offsets.map((offset, dimension) => {
    const pictureAt = (column) =>
      steps[column] === offset ? current : decode(moved(pose, offsets.with(dimension, steps[column])), digit);
    return filmStrip(pictureAt, steps.length, size);
  });
}
