// Opening a test digit in another page. Every figure that offers this shares one choice of page.

import { html } from "../shared/dom.js";

const menus = [];

const titled = (name) => name[0].toUpperCase() + name.slice(1);

export function createOpener(send, destinations) {
  const menu = html(
    "select",
    { onchange: () => menus.forEach((other) => (other.value = menu.value)) },
    destinations.map((name) => html("option", { value: name }, titled(name))),
  );
  menus.push(menu);
  menu.value = menus[0].value;
  return {
    element: html("label", { class: "row note" }, "A click opens a digit in", menu),
    open: (test) => send({ test, destination: menu.value }),
  };
}
