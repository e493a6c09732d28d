// The two digits. Each `kind` is a class in style.css, and names its colours there.

export const SIDES = [
  { kind: "first", name: "First digit" },
  { kind: "second", name: "Second digit" },
];
