// Equations 1 and 4 of the paper, as capsnet_core/model/squash.py and loss.py compute them.

/** The length that squash gives to a vector of length n. */
export const squashLength = (n) => n ** 2 / (1 + n ** 2);

export function squash(vector) {
  const length = Math.hypot(...vector);
  return vector.map((value) => (value * length) / (1 + length ** 2));
}

/** What one class adds to the margin loss, and by how much its capsule misses the margin. */
export function marginTerm(length, isPresent, { present, absent, weight }) {
  const miss = Math.max(0, isPresent ? present - length : length - absent);
  return { miss, loss: (isPresent ? 1 : weight) * miss ** 2 };
}

/** The ten terms and their sum, when the class `presentClass` is in the image and no other is. */
export function marginLoss(lengths, presentClass, margins) {
  const terms = Array.from(lengths, (length, digit) => marginTerm(length, digit === presentClass, margins));
  return { terms, total: terms.reduce((sum, term) => sum + term.loss, 0) };
}
