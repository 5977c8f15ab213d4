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
      const shown = lists
        .flatMap((list, at) => list.slice(Math.max(0, counts[at] - this.#rows), counts[at]))
        .sort((a, b) => b.serial - a.serial)
        .slice(0, this.#rows);
      const earlier = counts.reduce((sum, count) => sum + count) - shown.length;
      const rows = shown.map((it) => momentRow(this.app, it, "agent" in it && timeline.isUndone(it, time)));
      return shown.length ? [rows, earlier > 0 && this.#earlierButton(earlier)] : dim("Nothing yet.");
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
 * @returns {HTMLElement}
 */
function momentRow(app, moment, isUndone = false) {
  const words =
    "agent" in moment
      ? [isUndone && element("span.mark", "undone"), recordPhrase(moment, app.recording), " ", originPhrase(moment)]
      : breakPhrase(moment);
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

/** @param {Rewind | DetailChange} moment */
function breakPhrase(moment) {
  if ("isDetailed" in moment)
    return moment.isDetailed ? "Followed from here on." : "Not followed from here on, so nothing was recorded.";
  if (moment.isLoad) return "A save was loaded.";
  return `The World was rolled back to ${moment.to === null ? "a snapshot" : `its snapshot of ${seconds(moment.to)}`}.`;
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
