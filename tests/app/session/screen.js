// Runs in the page, for test_views.py: what some figures show, in a form that can be compared.

(roots) =>
  roots.map((root) => {
    const seen = (selector) => [...root.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const digest = (text) => [...text].reduce((sum, sign) => (31 * sum + sign.charCodeAt(0)) | 0, 0);
    const passing = seen(".tooltip, .chart, details[open] table"); // no link holds a hover or a zoom
    const text = passing.reduce((left, one) => left.replace(one.innerText.trim(), ""), root.innerText);
    return {
      name: root.dataset.component,
      text: text.split(/\s+/).join(" ").trim(),
      controls: seen("input, select").map((one) => (one.type === "checkbox" ? one.checked : one.value)),
      pressed: seen("[aria-pressed=true]").map((one) => one.ariaLabel ?? one.textContent),
      pictures: seen("canvas.pixels").map((canvas) => digest(canvas.toDataURL())),
    };
  });
