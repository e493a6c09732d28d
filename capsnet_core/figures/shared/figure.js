// @ts-check
// What every host does with a figure.
//
// A figure's index.js exports `default function (root, tools)`, which builds its DOM and returns
// `update(data, constants)`. That runs on new data and on a change of theme. view.js describes the tools.
//
// It may also export `borrows`, other figures whose styles it needs; `lasting`, if it can follow a change of
// network without being built again; and `control`, if it must never wait for other drawing.

import { html } from "./dom.js";
import { guardSliders } from "./touch.js";

/** @import { Library } from "./modules.js" */

/**
 * @typedef {object} Kind
 * @property {(root: HTMLElement, tools: any) => (data: any, constants: any) => void} create
 * @property {boolean} lasting
 * @property {boolean} control
 * @property {CSSStyleSheet[]} styles
 */

export const FIGURES = "capsnet_core/figures";

const ROOMY_CLASSES = 12; // figures with more keep a least width, and scroll
const CLASS_WIDTH = 30;

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/** @param {string} text */
export function sheetOf(text) {
  const sheet = sheets.get(text) ?? new CSSStyleSheet();
  if (!sheets.has(text)) sheet.replaceSync(text);
  sheets.set(text, sheet);
  return sheet;
}

/**
 * @param {Library} library
 * @param {string} folder
 * @param {string} hostStyle The path of the host's own style sheet.
 * @returns {Promise<Kind>}
 */
export async function loadFigure(library, folder, hostStyle) {
  const module = await library.load(`${folder}/index.js`);
  const borrowed = (module.borrows ?? []).map((/** @type {string} */ name) => `${FIGURES}/${name}/style.css`);
  const paths = [`${FIGURES}/shared/theme.css`, hostStyle, ...borrowed, `${folder}/style.css`];
  const styles = paths.map((path) => sheetOf(library.sources[path] ?? ""));
  return { create: module.default, lasting: module.lasting, control: module.control, styles };
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
export function createRoot(name) {
  const root = html("div", { class: "root", "data-component": name });
  guardSliders(root);
  return root;
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} scroller
 * @param {string[]} names The classes'.
 */
export function makeRoom(root, scroller, names = []) {
  const isCrowded = names.length > ROOMY_CLASSES;
  root.style.minWidth = isCrowded ? `${200 + CLASS_WIDTH * names.length}px` : "";
  scroller.style.overflowX = isCrowded ? "auto" : "";
  root.toggleAttribute("data-scrolls", isCrowded);
}
