// Keeps the address in step with the view, so that a reload or a link opens the same. links.py reads it.

const PAUSE = 350; // ms. Safari allows only a hundred changes of address in thirty seconds.
const UNVERSIONED = ["test", "input"];

const parts = new Map(); // each owner's parameters
let format, timer;

const isEmpty = (value) => value === undefined || value === null || value.length === 0;

/** The query string for these parameters. Those in `search` that are not ours stay as they are. */
export function query(search, values, { version, names }) {
  const parameters = new URLSearchParams(search);
  for (const name of ["v", ...names]) parameters.delete(name);
  const given = Object.entries(values).filter(([, value]) => !isEmpty(value));
  if (given.some(([name]) => !UNVERSIONED.includes(name))) parameters.set("v", version);
  for (const [name, value] of given) parameters.set(name, value);
  return parameters.size ? `?${parameters}`.replaceAll("%2C", ",") : "";
}

/** The parameters for an input panel's choice. `drawing` is its strokes, as the server wrote them. */
export function inputParameters({ tab, test, ...switches }, drawing, suffix = "") {
  if (tab === "test") return { [`test${suffix}`]: test || null };
  if (tab !== "draw") return {};
  if (suffix) return { [`draw${suffix}`]: drawing };
  const off = ["centre", "normalise_width"].filter((name) => switches[name] === false);
  return drawing ? { draw: drawing, off } : { input: "draw" };
}

/** The link to the present view, or null if that would be too long. */
export function currentLink() {
  const shown = [...parts].filter(([owner]) => owner.isConnected).map(([, values]) => values);
  const search = query(location.search, Object.assign({}, ...shown), format);
  return search.length > format.most ? null : location.origin + location.pathname + search;
}

/** Streamlit's own `st.query_params` would add a step to the Back button for every change. */
function write() {
  timer = null;
  const link = format && currentLink();
  if (link && link !== location.href) history.replaceState(history.state, "", link);
}

export const setLinkFormat = (next) => (format = next);

/** `values` count for as long as the element `owner` is on the page. Empty ones are left out. */
export function showInAddress(owner, values) {
  parts.set(owner, values);
  timer ??= setTimeout(write, PAUSE);
}
