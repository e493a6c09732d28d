// The Save menu: any figure on the page as a picture, and this digit's numbers as files.

import { html } from "../shared/dom.js";
import { shownRoots } from "../shared/mount.js";

const titleOf = (element) =>
  element.querySelector("h2, h3, strong, figcaption")?.innerText.trim().replaceAll("\n", ", ");

/** Each component that draws something, whole, and then each titled figure inside it. */
function figures() {
  const draws = (element) => element.offsetHeight && element.querySelector("svg, canvas");
  const roots = shownRoots().filter(
    (root) => draws(root) && !/^(panel|toolbar)/.test(root.dataset.component),
  );
  return roots
    .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
    .flatMap((root) => {
      const blocks = [...root.querySelectorAll(".card, section, figure")].filter(draws);
      const named = blocks.map((element) => {
        const title = titleOf(element) || element.querySelector("[aria-label][role=img]")?.ariaLabel;
        return { element, title: title?.split(". ")[0].slice(0, 70) };
      });
      const name = root.dataset.component.replace("/", " ");
      return [{ element: root, title: `All of: ${name}` }, ...named.filter(({ title }) => title)];
    });
}

export function download(name, blob) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** `ask(name)` asks the server for one of `files`. */
export function saving(files, ask) {
  const found = figures();
  const menu = html(
    "select",
    { "aria-label": "Figure to save" },
    found.map(({ title }) => html("option", {}, title)),
  );
  const saveAs = (ending, convert) => async () => {
    const { element, title } = found[menu.selectedIndex];
    const name =
      title
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "figure";
    download(`${name}.${ending}`, await (await import("./picture.js"))[convert](element));
  };
  const buttons = [
    html("button", { onclick: saveAs("svg", "asSvg") }, "Save as SVG"),
    html("button", { onclick: saveAs("png", "asPng") }, "Save as PNG"),
  ];
  const numbers = Object.entries(files).map(([name, label]) =>
    html("button", { onclick: () => ask(name) }, label),
  );
  return [
    html("h3", {}, "A figure"),
    found.length
      ? [menu, html("div", { class: "row" }, buttons)]
      : html("p", {}, "There is none on this page yet."),
    numbers.length > 0 && [html("h3", {}, "This digit"), html("div", { class: "files" }, numbers)],
  ];
}
