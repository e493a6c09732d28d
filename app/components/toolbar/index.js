// Beside every page's title: the choice of network, and menus to share, save and look up words.

import { currentLink, setLinkFormat, showInAddress } from "../shared/address.js";
import { html, set } from "../shared/dom.js";
import { marks } from "../shared/marks.js";
import { TERMS } from "../shared/terms.js";
import { download, saving } from "./saving.js";

export const lasting = true;

const UPLOADING = "+";
const note = (words) => html("p", { class: "note" }, words);

function sharing(network) {
  const link = currentLink();
  if (!link) return note("This view holds too much for a link. Silence fewer capsules one by one.");
  const box = html("input", { readonly: true, value: link, "aria-label": "Link to this view" });
  const said = html("span", { class: "note", role: "status" });
  async function copy() {
    box.select();
    said.textContent = "Press Ctrl+C or ⌘C to copy."; // the clipboard is open only on localhost and HTTPS
    await navigator.clipboard?.writeText(link).then(
      () => (said.textContent = "Copied."),
      () => {},
    );
  }
  return [
    html("h3", {}, "A link to this view"),
    box,
    html("div", { class: "row" }, html("button", { onclick: copy }, "Copy link"), said),
    note(
      "It holds the page, the network, a test digit or a drawing, and the controls. It never holds a " +
      "picture.",
    ),
    network === "upload" &&
      note("Your uploaded network stays with you, so this link will not open for others."),
  ];
}

const terms = () =>
  html(
    "dl",
    {},
    Object.keys(TERMS)
      .sort()
      .map((term) => [html("dt", {}, term), html("dd", {}, TERMS[term])]),
  );

function classKey(names) {
  if (names.every((name, k) => marks(names)[k] === name)) return [];
  const entry = (name, k) => html("span", {}, html("b", {}, marks(names)[k]), ` ${name}`);
  return names.slice(0, 64).map(entry);
}

export default function create(root, { send }) {
  let data, saved;
  let serial = 0;
  const onchange = () => send(picker.value === UPLOADING ? { uploading: true } : { network: picker.value });
  const picker = html("select", { id: "network", onchange });
  const sheet = html("div", { class: "card sheet", popover: "auto", role: "group" });
  const ask = (file) => send({ file, serial: `${Date.now()} ${serial++}` });
  const menus = { Share: () => sharing(data.network), Save: () => saving(data.files, ask), Terms: terms };
  const buttons = Object.entries(menus).map(([name, fill]) => {
    const button = html("button", {}, name);
    button.popoverTargetElement = sheet;
    button.onclick = () => {
      const isOther = sheet.ariaLabel !== name;
      button.popoverTargetAction = isOther ? "show" : "toggle";
      const { bottom, right } = bar.getBoundingClientRect();
      set(sheet, {
        "aria-label": name,
        tabindex: 0,
        style: `top: ${bottom + 6}px; right: ${innerWidth - right}px`,
      });
      sheet.replaceChildren(html("div", {}, fill()));
    };
    return button;
  });
  const bar = html("div", { class: "bar" }, html("label", { for: picker.id }, "Network"), picker, buttons);
  const key = html("p", { class: "note key" });
  root.append(bar, sheet, key);

  return (next) => {
    data = next;
    const options = [...data.options, [UPLOADING, "Upload a checkpoint…"]];
    if (picker.dataset.options !== JSON.stringify(options)) {
      picker.dataset.options = JSON.stringify(options);
      picker.replaceChildren(...options.map(([value, name]) => html("option", { value }, name)));
    }
    picker.value = data.uploading ? UPLOADING : data.network;
    key.replaceChildren(...classKey(data.names));
    setLinkFormat(data.links);
    showInAddress(root, { model: data.network === "main" ? null : data.network });
    if (data.file && data.file.serial !== saved) download(data.file.name, new Blob([data.file.content]));
    saved = data.file?.serial ?? saved;
  };
}
