// What the visitor has asked of the server. It acts at once, and routing_controls.py follows.

import { createOutbox } from "../shared/outbox.js";

export const UNCHANGED = { iterations: null, capsules: [], types: [], places: [], strongest: 0 };

/** `list` with `members` put in, or taken out. */
export const including = (list, members, wanted) =>
  wanted ? [...new Set([...list, ...members])] : list.filter((member) => !members.includes(member));

export class Controls {
  values;
  settled = true; // whether the figures show all that has been asked

  constructor(send) {
    this.outbox = createOutbox((serial) => send({ serial, controls: this.values }));
  }

  get changed() {
    const { iterations, capsules, types, places, strongest } = this.values;
    return iterations !== null || capsules.length + types.length + places.length + strongest > 0;
  }

  /** A measured accuracy is of one intervention, so a new one has to ask for its own. */
  set(change, { dragging = false } = {}) {
    const intervening = Object.keys(change).some((name) => name in UNCHANGED);
    this.values = { ...this.values, ...(intervening && { accuracy: false }), ...change };
    this.settled = false;
    if (dragging) this.outbox.changing();
    else this.outbox.changed();
  }

  /** The server's values win once it has heard everything: it may have refused some, or changed network. */
  answered(serial, values) {
    this.values ??= values;
    this.settled = this.outbox.answered(serial);
    if (this.settled) this.values = values;
  }
}
