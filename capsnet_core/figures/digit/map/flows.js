// Which links between the two layers of capsules are worth drawing.

/**
 * The `most` links that carry the most, strongest first. A link carries its primary capsule's length
 * times its coupling. `only` keeps to one `child` (a primary capsule) or one `parent` (a digit capsule).
 */
export function strongestFlows(lengths, couplings, most, only = {}) {
  const parents = couplings.shape[1];
  const flows = [];
  for (let child = 0; child < lengths.length; child++) {
    if ((only.child ?? child) !== child) continue;
    for (let parent = 0; parent < parents; parent++) {
      const coupling = couplings[child * parents + parent];
      const flow = { child, parent, coupling, carried: lengths[child] * coupling };
      if ((only.parent ?? parent) !== parent) continue;
      if (flows.length === most && flow.carried <= flows[most - 1].carried) continue;
      const place = flows.findIndex((other) => other.carried < flow.carried);
      flows.splice(place < 0 ? flows.length : place, 0, flow);
      flows.length = Math.min(flows.length, most);
    }
  }
  return flows;
}
