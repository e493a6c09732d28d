// Runs a component inside the element that Streamlit gives it. kit.py is the other half.
//
// A component's index.js exports `default function (root, { send })`, which builds its DOM and returns
// `update(data, constants)`. It is built once per browser tab, and moves with its state to each new host,
// so it outlives reruns and page changes. `update` runs on new data and on a change of theme.

import { html } from "./dom.js";
import { unpack } from "./unpack.js";

const components = new Map();
const sheets = new Map();
const constants = new Map();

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
  const [{ default: create }, ...styles] = await Promise.all([
    import(`../${name}/index.js`),
    loadSheet("theme.css"),
    loadSheet(`../${name}/style.css`),
  ]);
  return { create, styles, root: html("div", { class: "root", "data-component": name }) };
}

export async function mount(host) {
  const envelope = unpack(host.data);
  if (envelope.constants) remember(constants, envelope.digest, () => unpack(envelope.constants));
  if (envelope.digest && !constants.has(envelope.digest)) {
    host.setTriggerValue("missing", true);
    return;
  }
  const component = await remember(components, envelope.name, () => load(envelope.name));
  const { root } = component;
  const shadow = host.parentElement;
  if (!shadow.isConnected) return;
  if (root.parentNode !== shadow) {
    shadow.adoptedStyleSheets = component.styles;
    shadow.append(root);
  }
  root.dataset.theme = getComputedStyle(shadow.host).colorScheme;
  component.host = host;
  component.update ??= component.create(root, {
    send: (message) => component.host.setTriggerValue("message", message),
  });
  component.update(envelope.data, constants.get(envelope.digest));
  root.dispatchEvent(new CustomEvent("drawn", { bubbles: true, composed: true, detail: envelope.name }));
}
