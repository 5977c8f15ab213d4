// @ts-check
// The end of the page's address, `#t=12.5&agent=Ada`. It moves the page, and follows it.

/** Browsers refuse a page that changes its address much more often. */
const ADDRESS_MILLISECONDS = 400;
const COPIED_MILLISECONDS = 2000;
/** The clock and the history show two decimals, so they may be out by this many seconds. */
const CLOCK_ROUNDING = 0.005 + 1e-9;

/**
 * Reads "56", "56.25 s", "0:56" or "1:00:56".
 * @param {string} text
 * @returns {?{time: number, isRounded: boolean}} It is rounded if it has no more decimals than the clock shows.
 */
function parseTime(text) {
  const match = /^((?:\d+:){0,2}(?:\d+\.?\d*|\.\d+)|\d+(?:\.\d+)?e[+-]?\d+) ?s?$/i.exec(text.trim());
  if (!match) return null;
  const time = match[1].split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return { time, isRounded: !/\.\d{3}/.test(text) };
}

class Address {
  /** @type {?URLSearchParams} What the address asks for, until there is a recording to look for it in. */
  #asked = new URLSearchParams(location.hash.slice(1));
  /** The time and the agent that the address stands for. What was typed is left there until they change. */
  #standsFor = "";
  #timer = 0;
  #note = /** @type {HTMLElement} */ (byId("address-note"));
  #button = /** @type {HTMLElement} */ (byId("copy-link"));

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    // A notebook's frame has no address of its own.
    this.#button.hidden = !/^(https?|file):$/.test(location.protocol);
    this.#button.onclick = () => this.#copy();
    /** @type {HTMLElement} */ (this.#note.lastElementChild).onclick = () => this.#say("");
    window.addEventListener("hashchange", ({ newURL }) => {
      this.#asked = new URLSearchParams(new URL(newURL).hash.slice(1));
      app.redraw();
    });
  }

  /** Call it before each drawing. */
  update() {
    const { app } = this;
    if (this.#asked) {
      if (app.isDebugger && !app.recording.agents.length) return;
      this.#say(this.#obey(this.#asked).join(" "));
      this.#asked = null;
      this.#standsFor = this.#state();
    } else if (!this.#timer && !this.#button.hidden && this.#state() !== this.#standsFor) {
      this.#timer = setTimeout(() => this.#write(), ADDRESS_MILLISECONDS);
    }
  }

  #state() {
    const { sticksToEnd, time, selected } = this.app;
    return `${sticksToEnd || time} ${selected?.id}`;
  }

  /**
   * @param {URLSearchParams} asked
   * @returns {string[]} What could not be done as it was asked.
   */
  #obey(asked) {
    const { app } = this,
      [when, who] = [asked.get("t"), asked.get("agent")];
    const troubles = [...new Set(asked.keys())]
      .filter((key) => key !== "t" && key !== "agent")
      .map((key) => `The address takes “t” and “agent”, and not “${key}”.`);
    const parsed = when === null ? null : parseTime(when);
    if (when !== null && !parsed) troubles.push(`“${when}” is not a time. Write t=56.25, t=56s or t=0:56.`);

    if (who !== null) {
      const found = this.#agentsCalled(who),
        agent = found.find((one) => one.isPresent(parsed?.time ?? app.time)) ?? found[0];
      if (agent) app.select(agent);
      else troubles.push(`No agent has the name or the id “${who}”.`);
      if (found.length > 1) troubles.push(`${found.length} agents are called “${who}”. This one's id is ${agent.id}.`);
    }

    if (parsed) {
      const { start, end } = app.recording,
        { time } = parsed;
      const isOutside = time > end + CLOCK_ROUNDING || (time > 0 && time < start - CLOCK_ROUNDING);
      if (isOutside) troubles.push(`“${when}” is outside the recording, from ${seconds(start)} to ${seconds(end)}.`);
      app.pauseAt(isOutside && app.isLive ? end : this.#landing(parsed));
    } else if (when === null && app.isLive) {
      app.pauseAt(Infinity);
    }
    return troubles;
  }

  /**
   * @param {string} text An id, or a name. Case matters only between names that differ in nothing else.
   * @returns {Agent[]}
   */
  #agentsCalled(text) {
    const { agents } = this.app.recording,
      wanted = comparable(text);
    /** @type {((agent: Agent) => boolean)[]} */
    const tests = [
      ({ id }) => String(id) === wanted,
      ({ names }) => names.includes(text),
      ({ names }) => names.some((name) => comparable(name) === wanted),
    ];
    return tests.map((test) => agents.filter(test)).find((found) => found.length) ?? [];
  }

  /** @returns {{time: number}[][]} All that the page shows with a time. */
  #moments() {
    const { recording, selected } = this.app;
    return [recording.frames, recording.transitions, recording.notes, selected?.records ?? []];
  }

  /**
   * A rounded time may be just before what was shown with it, so it goes on to the last such moment, and from there to
   * where the chosen agent's transition shows.
   * @param {{time: number, isRounded: boolean}} parsed
   * @returns {number}
   */
  #landing({ time, isRounded }) {
    if (!isRounded) return time;
    const shownSo = this.#moments().map((items) => {
      let at = lastAt(items, time + CLOCK_ROUNDING);
      while (items[at]?.time > time && seconds(items[at].time) !== seconds(time)) --at;
      return items[at]?.time ?? time;
    });
    const moment = Math.max(time, ...shownSo),
      { selected } = this.app,
      latest = selected?.transitions[lastAt(selected.transitions, moment)];
    return latest && seconds(latest.time) === seconds(time) ? Math.max(moment, selected.shownAt(latest)) : moment;
  }

  /** The playhead's time, with the fewest decimals that lead back to the same moment. */
  #timeText() {
    const { time } = this.app;
    const texts = [2, 3, 6, 9, 17].map((digits) => time.toFixed(digits));
    const leadsBack = (/** @type {string} */ text, /** @type {number} */ at) => {
      const landing = this.#landing({ time: Number(text), isRounded: at === 0 });
      return this.#moments().every((items) => lastAt(items, landing) === lastAt(items, time));
    };
    return texts.find(leadsBack) ?? String(time);
  }

  #link() {
    const { sticksToEnd, selected } = this.app,
      fields = new URLSearchParams();
    if (!sticksToEnd) fields.set("t", this.#timeText());
    if (selected) {
      const found = this.#agentsCalled(selected.name);
      fields.set("agent", found.length === 1 && found[0] === selected ? selected.name : String(selected.id));
    }
    return Object.assign(new URL(location.href), { hash: String(fields) });
  }

  #write() {
    this.#timer = 0;
    if (this.#asked || this.#state() === this.#standsFor) return;
    this.#standsFor = this.#state();
    try {
      history.replaceState(history.state, "", this.#link());
    } catch {
      // A sandboxed frame may not change its address, and loses nothing by it.
    }
  }

  async #copy() {
    const link = this.#link();
    try {
      await navigator.clipboard.writeText(link.href);
    } catch {
      return this.#say(`The browser would not copy it. The link is ${link}`);
    }
    this.#say(link.searchParams.has("token") ? "The link holds the token that lets its reader control the game." : "");
    this.#button.textContent = "Copied";
    setTimeout(() => (this.#button.textContent = "Copy link"), COPIED_MILLISECONDS);
  }

  /** @param {string} text */
  #say(text) {
    /** @type {HTMLElement} */ (this.#note.firstElementChild).textContent = text;
    this.#note.hidden = !text;
  }
}
