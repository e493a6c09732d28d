// Keeps the address in step with the panel, so that a reload or a copied link opens the same input.

/** The query string for a choice. Parameters that are not the panel's stay as they are. */
export function query(search, { tab, test }) {
  const parameters = new URLSearchParams(search);
  parameters.delete("input");
  parameters.delete("test");
  if (tab === "draw") parameters.set("input", "draw");
  if (tab === "test" && test !== 0) parameters.set("test", test);
  return parameters.size ? `?${parameters}` : "";
}

/** Streamlit's own `st.query_params` would add a step to the Back button for every digit. */
export function showInAddress(choice) {
  const wanted = query(location.search, choice);
  if (wanted !== location.search) history.replaceState(history.state, "", location.pathname + wanted);
}
