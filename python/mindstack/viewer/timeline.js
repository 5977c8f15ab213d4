// @ts-check
// A recording's clock never goes back, but its World may. This tells which of the past still leads to a given moment.

/** Two sums of the same times may differ by this much. */
const SAME_TIME = 1e-7;

/**
 * The index of the last item whose time is at most `time`, or -1.
 * @template T
 * @param {T[]} items
 * @param {number} time
 * @param {(item: any) => number} [timeOf]
 * @returns {number}
 */
function lastAt(items, time, timeOf = (item) => item.time) {
  let low = 0,
    high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * @typedef {object} Stamp When an entry came.
 * @property {number} time
 * @property {number} serial Its place among all the entries.
 * @property {number} era How many rewinds came before it.
 * @property {number} spell How often its agent had stopped being streamed in full.
 */

/**
 * @typedef {object} Rewind A load or a rollback, which begins an era.
 * @property {"rewind"} kind
 * @property {number} time
 * @property {number} serial
 * @property {number} era
 * @property {boolean} isLoad
 * @property {?number} to When the snapshot was taken, if that is known.
 * @property {number} from The era in which the snapshot was taken, or -1 if that is not known.
 * @property {number} sampledAt The time of the next frame. Until then the agents are as they were before it.
 */

class Timeline {
  /** @type {Rewind[]} */
  rewinds = [];

  /**
   * @param {number} time
   * @param {number} serial
   * @param {boolean} isLoad
   * @param {?number} to
   */
  addRewind(time, serial, isLoad, to) {
    const era = this.rewinds.length + 1,
      from = to === null ? -1 : this.#eraOfSnapshot(to);
    this.rewinds.push({ kind: "rewind", time, serial, era, isLoad, to, from, sampledAt: Infinity });
  }

  /** @param {number} time */
  addFrame(time) {
    for (let at = this.rewinds.length - 1; this.rewinds[at]?.sampledAt === Infinity; --at)
      this.rewinds[at].sampledAt = time;
  }

  /** @param {number} time */
  eraAt(time) {
    return lastAt(this.rewinds, time) + 1;
  }

  /**
   * @param {number} time
   * @returns {?Rewind} The latest.
   */
  rewindAt(time) {
    return this.rewinds[this.eraAt(time) - 1] ?? null;
  }

  /**
   * The rewind beyond which the causes of a moment are not known, or null if they go back to the recording's start.
   * @param {number} time
   * @returns {?Rewind}
   */
  horizonAt(time) {
    let rewind = this.rewindAt(time);
    while (rewind && rewind.from >= 0) rewind = this.rewinds[rewind.from - 1] ?? null;
    return rewind;
  }

  /**
   * The items that lead to a moment, the latest first. Those that a rewind has undone are left out.
   * @template {{time: number, era: number}} T
   * @param {T[]} items
   * @param {number} time
   * @param {number} [last] The era of the moment.
   * @returns {Generator<T>}
   */
  *back(items, time, last) {
    for (let era = last ?? this.eraAt(time); ; ) {
      let at = lastAt(items, time, (item) => (item.era > era ? Infinity : item.time));
      while (items[at]?.era === era) yield items[at--];
      const rewind = this.rewinds[era - 1];
      if (at < 0 || !rewind || rewind.to === null || rewind.from < 0) return;
      era = rewind.from;
      time = rewind.to + SAME_TIME;
    }
  }

  /**
   * Whether something in the past of a moment no longer leads to it.
   * @param {{time: number, era: number}} item
   * @param {number} time
   * @returns {boolean} False also if that is not known, as after a load.
   */
  isUndone(item, time) {
    let era = this.eraAt(time);
    while (era > item.era) {
      const { from, to } = this.rewinds[era - 1];
      if (from < 0 || to === null) return false;
      era = from;
      time = to + SAME_TIME;
    }
    return era < item.era || item.time > time;
  }

  /**
   * A snapshot from the very time of a rewind may be of the World before it or after it.
   * @param {number} time
   */
  #eraOfSnapshot(time) {
    const before = this.eraAt(time - SAME_TIME),
      between = this.rewinds.slice(before, this.eraAt(time + SAME_TIME));
    return between.every(({ to }) => to !== null && Math.abs(to - time) <= SAME_TIME) ? before : -1;
  }
}
