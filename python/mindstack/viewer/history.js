// @ts-check
// The inspector's lists of what has happened to an agent: its history, and its latest setbacks.

const HISTORY_ROWS = 16;
const EARLIER_ROWS = 64;
const CONDITION_ROWS = 3;
/** How many of the latest setbacks are searched for different ones. */
const SETBACKS_SEARCHED = 200;

/** @typedef {AgentRecord | Rewind | DetailChange} Moment */

class AgentHistory {
  #everything = false;
  #rows = HISTORY_ROWS;
  /** @type {?Agent} */
  #agent = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const toggle = Object.assign(element("button", "All records"), { id: "all-records", ariaPressed: "false" });
    toggle.onclick = () => {
      this.#everything = !this.#everything;
      toggle.ariaPressed = String(this.#everything);
      app.redraw();
    };
    this.section = new Section("history", "History", toggle);
  }

  /**
   * @param {Agent} agent
   * @param {number} time
   */
  draw(agent, time) {
    if (agent !== this.#agent) this.#rows = HISTORY_ROWS;
    this.#agent = agent;
    const { timeline } = this.app.recording;
    /** @type {Moment[][]} */
    const lists = [this.#everything ? agent.records : agent.transitions, timeline.rewinds, agent.details];
    const counts = lists.map((list) => lastAt(list, time) + 1);
    this.section.show([lists[0], ...counts, this.#rows, agent.events.length], () => {
      const { lines, earlier } = latestLines(lists, counts, this.#rows);
      const rows = lines.map(({ moment, count }) =>
        momentRow(this.app, moment, "agent" in moment && timeline.isUndone(moment, time), count),
      );
      return rows.length ? [rows, earlier > 0 && this.#earlierButton(earlier)] : dim("Nothing yet.");
    });
  }

  /** @param {number} count */
  #earlierButton(count) {
    const words = `${count > EARLIER_ROWS ? `${EARLIER_ROWS} of ` : ""}${counted(count, "earlier line")}`;
    const onclick = () => {
      this.#rows += EARLIER_ROWS;
      this.app.redraw();
    };
    return Object.assign(element("button", `Show ${words}`), { id: "earlier", key: "earlier", tabIndex: 0, onclick });
  }
}

/** @param {Moment} moment */
const isRollback = (moment) => "isLoad" in moment && !moment.isLoad;

/**
 * Merges lists of moments into lines, the latest first. A game may roll back in every frame, so rollbacks with nothing
 * between them share a line.
 * @param {Moment[][]} lists
 * @param {number[]} counts How many moments of each list have happened.
 * @param {number} most The most lines to return.
 * @returns {{lines: {moment: Moment, count: number}[], earlier: number}} `earlier` counts the moments left out.
 */
function latestLines(lists, counts, most) {
  const left = [...counts];
  /** @type {{moment: Moment, count: number}[]} */
  const lines = [];
  /** @param {number} list */
  const serialOf = (list) => lists[list][left[list] - 1]?.serial ?? -Infinity;
  while (left.some((count) => count > 0)) {
    const list = left.reduce((latest, _, at) => (serialOf(at) > serialOf(latest) ? at : latest), 0),
      moment = lists[list][left[list] - 1],
      last = lines.at(-1);
    if (last && isRollback(last.moment) && isRollback(moment)) ++last.count;
    else if (lines.length < most) lines.push({ moment, count: 1 });
    else break;
    --left[list];
  }
  return { lines, earlier: left.reduce((sum, count) => sum + count) };
}

/**
 * The latest preemption, the latest claim that failed, and the latest failures of a few conditions.
 * @param {Agent} agent
 * @param {number} time
 * @returns {AgentRecord[]}
 */
function latestSetbacks(agent, time) {
  const latest = new Map();
  let conditions = 0,
    searched = 0;
  for (const record of agent.recall(agent.setbacks, time)) {
    if (++searched > SETBACKS_SEARCHED) break;
    const isCondition = record.kind === "condition",
      sort = isCondition ? `${record.where} ${record.name}` : record.kind;
    if (!latest.has(sort) && (!isCondition || ++conditions <= CONDITION_ROWS)) latest.set(sort, record);
  }
  return [...latest.values()];
}

/**
 * A line that takes the playhead to its time, on a click or on Enter.
 * @param {App} app
 * @param {Moment} moment
 * @param {boolean} [isUndone]
 * @param {number} [count] How many rollbacks the line stands for.
 * @returns {HTMLElement}
 */
function momentRow(app, moment, isUndone = false, count = 1) {
  const words =
    "agent" in moment
      ? [isUndone && element("span.mark", "undone"), recordPhrase(moment, app.recording), " ", originPhrase(moment)]
      : breakPhrase(moment, count);
  const row = element("div.moment", element("span", moment.time.toFixed(2)), element("span", words));
  row.classList.toggle("undone", isUndone);
  row.classList.toggle("break", !("agent" in moment));
  const go = () => {
    if ("agent" in moment) app.pauseAt(moment.agent.shownAt(moment));
    else app.pauseAt("sampledAt" in moment ? moment.sampledAt : moment.time);
  };
  row.onclick = (event) => {
    if (Section.isPlain(event) && !(event.target instanceof HTMLButtonElement)) go();
  };
  row.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target === row) go();
  };
  return Object.assign(row, { key: moment, tabIndex: 0 });
}

/**
 * @param {Rewind | DetailChange} moment
 * @param {number} [count] How many rollbacks in a row end with this one.
 */
function breakPhrase(moment, count = 1) {
  if ("isDetailed" in moment)
    return moment.isDetailed ? "Followed from here on." : "Not followed from here on, so nothing was recorded.";
  if (moment.isLoad) return "A save was loaded.";
  const snapshot = moment.to === null ? "a snapshot" : `its snapshot from ${seconds(moment.to)} on the timeline`;
  return `The World was rolled back ${count > 1 ? `${counted(count, "time")}, most recently ` : ""}to ${snapshot}.`;
}

/**
 * What last cut an agent's story short: a rewind, or a time in which it was not followed. Null if nothing has.
 * @param {Agent} agent
 * @param {number} time
 * @param {?Rewind} rewind
 * @returns {?(Rewind | DetailChange)}
 */
function gapBefore(agent, time, rewind) {
  const change = agent.details[lastAt(agent.details, time)] ?? null;
  return rewind && !(change?.serial > rewind.serial) ? rewind : change;
}

/**
 * Words to follow "before" or "since".
 * @param {Rewind | DetailChange} gap
 */
const gapName = (gap) => ("isLoad" in gap ? (gap.isLoad ? "the load" : "the rollback") : "it was followed");
