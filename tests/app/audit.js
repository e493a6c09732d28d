// Runs in the page, after axe-core.
/* global axe, innerWidth */

globalThis.audit = async (roots) => {
  const { violations } = await axe.run(roots, { resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const wide = roots.filter((root) => root.getBoundingClientRect().left + root.scrollWidth > innerWidth);
  return [
    ...serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => [id, html, failureSummary]),
    ),
    ...wide.map((root) => ["too wide", root.dataset.component]),
  ];
};
