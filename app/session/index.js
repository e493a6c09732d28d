// @ts-check
// What the visitor is told: what was refused, substituted or dropped, and how far a file has got. It floats,
// so it is in sight on any screen and moves nothing under the pen.

import { html } from "../../capsnet_core/figures/shared/dom.js";
import { store } from "./store.js";

export const lasting = true;
export const control = true;

/** @param {HTMLElement} root */
export default function create(root) {
  const toast = html("div", { class: "toast", popover: "manual" });
  const dismiss = html("button", { "aria-label": "Dismiss", onclick: store.dismiss }, "×");
  let said = "";
  root.append(toast);

  function show() {
    const [notes, upload] = [store.notes(), store.uploading()];
    const share = upload?.offset ? ` ${Math.round((100 * upload.offset) / upload.file.size)}%` : "";
    const progress = upload ? `Reading ${upload.file.name}…${share}` : "";
    if (said !== String([notes, progress])) {
      said = String([notes, progress]);
      const alert = html("div", { role: "alert" }, notes.map((note) => html("p", {}, note)));
      toast.replaceChildren(...(notes.length ? [alert, dismiss] : []), progress && html("p", {}, progress));
      toast.classList.toggle("warning", notes.length > 0);
    }
    if (root.isConnected) toast.togglePopover(Boolean(notes.length || upload));
  }

  store.subscribe(show);
  return show;
}
