// Runs a component inside the element that Streamlit gives it. kit.py is the other half.
//
// A component's index.js exports `default function (root, { send, link })`, which builds its DOM and returns
// `update(data, constants)`. It is built once per browser tab and network, and moves with its state to each
// new host, so it outlives reruns and page changes. `update` runs on new data and on a change of theme.
// `link` is the view that the address asked for, already checked by links.py.
//
// It may also export `borrows`, other components whose styles it needs, and `lasting`, if it can follow a
// change of network without being built again.

import { html } from "./dom.js";
import { turns } from "./turns.js";
import { unpack } from "./unpack.js";

const ROOMY_CLASSES = 12; // figures with more keep a least width, and scroll
const CLASS_WIDTH = 30;

const [modules, components, sheets, constants] = [new Map(), new Map(), new Map(), new Map()];

const isControl = (name) => name.startsWith("panel") || name === "toolbar";

function remember(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key);
}

function loadSheet(path) {
  return remember(sheets, path, async () => {
    const response = await fetch(new URL(path, import.meta.url));
    return new CSSStyleSheet().replace(await response.text());
  });
}

async function load(name) {
  const [module, theme, own] = await Promise.all([
    import(`../${name}/index.js`),
    loadSheet("theme.css"),
    loadSheet(`../${name}/style.css`),
  ]);
  const borrowed = await Promise.all(
    (module.borrows ?? []).map((other) => loadSheet(`../${other}/style.css`)),
  );
  return { create: module.default, lasting: module.lasting, styles: [theme, ...borrowed, own] };
}

/** The root of every component that is on the page now. */
export const shownRoots = () =>
  [...components.values()].map(({ root }) => root).filter((root) => root.isConnected);

export async function mount(host) {
  const envelope = unpack(host.data);
  const { name } = envelope;
  if (envelope.constants) remember(constants, envelope.digest, () => unpack(envelope.constants));
  if (envelope.digest && !constants.has(envelope.digest)) {
    host.setTriggerValue("missing", true);
    return;
  }
  const module = await remember(modules, name, () => load(name));
  const isShown = components.get(name)?.root.parentNode === host.parentElement;
  turns.afterVerdict(name, () => draw(host, envelope, module), isShown && !isControl(name));
}

function draw(host, envelope, { create, lasting, styles }) {
  const { name, network, link, data } = envelope;
  const shadow = host.parentElement;
  if (!shadow.isConnected) return;
  if (!lasting && components.get(name)?.network !== network) components.delete(name);
  const component = remember(components, name, () => ({
    network,
    root: html("div", { class: "root", "data-component": name }),
  }));
  const { root } = component;
  if (root.parentNode !== shadow) {
    shadow.querySelector(".root")?.remove();
    shadow.adoptedStyleSheets = styles;
    shadow.append(root);
  }
  root.dataset.theme = getComputedStyle(shadow.host).colorScheme;
  const classes = (data.names ?? constants.get(envelope.digest)?.names)?.length;
  const isCrowded = classes > ROOMY_CLASSES && !["panel", "toolbar"].includes(name);
  root.style.minWidth = isCrowded ? `${200 + CLASS_WIDTH * classes}px` : "";
  shadow.host.style.overflowX = isCrowded ? "auto" : "";
  root.toggleAttribute("data-scrolls", isCrowded);
  component.host = host;
  component.update ??= create(root, {
    link,
    send: (message) => component.host.setTriggerValue("message", message),
  });
  component.update(data, constants.get(envelope.digest));
  root.dispatchEvent(new CustomEvent("drawn", { bubbles: true, composed: true, detail: name }));
}
