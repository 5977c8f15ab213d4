// @ts-check
// Joins the game to the page: the stream goes to the replay, and the panels ask through here.

/** The latest agents to have been chosen stay streamed in full, so that one can go back and forth between them. */
const AGENTS_FOLLOWED = 8;

/** @typedef {{id: number, on: string, name: string, agent: ?string, hits: number}} Breakpoint */
/** @typedef {{name: string, mean: number, thinks?: number}} Cost */
/** @typedef {Record<"states" | "nodes" | "messages" | "values" | "world_values", string[]>} GameNames */

/**
 * @typedef {object} GameStatus
 * @property {number} time
 * @property {boolean} paused
 * @property {?{id: number, agent: ?string, time: number, text: string, where: string}} hit
 * @property {Breakpoint[]} breakpoints
 * @property {boolean} follows_all
 * @property {number} reloads
 * @property {number} undone_edits
 * @property {?{ticks: number, mean: number, worst: number, steps: Cost[], states: Cost[]}} profile
 */

class Session {
  app = new App(new Recording());
  /** @type {?GameStatus} */
  status = null;
  /** @type {?GameNames} */
  names = null;
  /** How many changes this page has made to the game. */
  changes = 0;
  /** It goes up whenever the game's definitions may have changed. */
  edition = 0;
  /** The time of the latest reload that this page has seen. */
  reloadedAt = -Infinity;
  /** @type {string[]} The latest is first. */
  #chosenIds = [];
  #followsAll = false;
  /** @type {?string} The latest `follow` that was sent. */
  #followed = null;
  #shownHit = "";

  /**
   * @param {(reader: StreamReader) => Link} connect
   * @param {boolean} hasFiles Whether the game can read its definitions again.
   */
  constructor(connect, hasFiles) {
    const { app } = this;
    this.link = connect({
      take: (entries, isFresh) => this.#take(entries, isFresh),
      changed: () => {
        app.isLive = this.link.isOpen;
        this.redraw();
      },
      needsPast: () => this.isInPast,
    });
    this.bar = new GameBar(this);
    this.reloading = new ReloadTab(this);
    const tabs = [GraphTab, BreakpointsTab, WhyTab, EditTab, ProfileTab].map((Tab) => new Tab(this));
    this.dock = new Dock(this, hasFiles ? [...tabs, this.reloading] : tabs);
    app.textPanels.push(this.bar, this.dock);
    app.isLive = true;
    app.onSelect = (agent) => {
      this.#chosenIds = [...new Set([idOf(agent), ...this.#chosenIds])].slice(0, AGENTS_FOLLOWED);
      this.#follow();
    };
    sourceView.fetchFile = async (file) => (await this.link.ask("source", { file })).text;
    app.keys.add(["P"], "Pause or resume the game", [() => this.bar.pause.click()]);
    app.keys.add(["."], "Step the game", [() => this.bar.step.click()]);
    app.keys.add(["L"], "Back to live", [() => this.goLive()]);
    this.bar.reload.hidden = !hasFiles;
    if (hasFiles) app.keys.add(["R"], "Reload the game's files", [() => this.bar.reload.click()]);
  }

  get recording() {
    return this.app.recording;
  }

  get chosen() {
    return this.app.selected ?? null;
  }

  get isInPast() {
    return this.app.time < this.recording.end;
  }

  /** Words on how the World's clock differs from the timeline's, which never goes back. Empty if it does not. */
  get clockRemark() {
    const lag = this.recording.clockLag;
    return lag < CLOCK_ROUNDING ? "" : `the World's clock, which is now ${seconds(lag)} behind the timeline`;
  }

  /** A key of GAME_STATES. */
  get state() {
    const { state } = this.link;
    return state !== "connected" ? state : this.status?.paused ? "paused" : "running";
  }

  redraw() {
    this.app.redraw();
  }

  /**
   * @param {?string} id
   * @returns {?Agent} Null until the stream has told of it.
   */
  agentWithId(id) {
    const agent = id && this.recording.agentWithId(BigInt(id));
    return agent?.identity ? agent : null;
  }

  /**
   * Asks for a change to the game.
   * @param {string} verb
   * @param {object} [keys]
   */
  async order(verb, keys) {
    const reply = await this.link.order(verb, keys);
    ++this.changes;
    this.redraw();
    return reply;
  }

  /**
   * @param {string} verb
   * @param {object} [keys]
   */
  async orderChosen(verb, keys) {
    return this.order(verb, { agent: this.#chosenId(), ...keys });
  }

  /**
   * @param {string} verb
   * @param {object} [keys]
   */
  async askChosen(verb, keys) {
    return this.link.ask(verb, { agent: this.#chosenId(), ...keys });
  }

  #chosenId() {
    const { chosen } = this;
    if (!chosen) throw new RequestError("Choose an agent first.");
    if (!chosen.isPresent(this.recording.end)) throw new RequestError(`${chosen.name} is no longer in the World.`);
    return idOf(chosen);
  }

  goLive() {
    this.app.pauseAt(Infinity);
  }

  togglePause() {
    this.#run(this.status?.paused ? "resume" : "pause");
  }

  /** @param {number} ticks */
  step(ticks) {
    this.#run("step", { ticks });
  }

  /**
   * @param {string} verb
   * @param {object} [keys]
   */
  #run(verb, keys) {
    // One who pauses the game while looking at the past wants to go on looking.
    if (verb !== "pause") this.goLive();
    this.order(verb, keys).catch((error) => this.bar.notify(error.message));
  }

  async reload() {
    const { words, needsReading } = await this.reloading.reload();
    this.bar.notify(words);
    if (needsReading) this.dock.show(this.reloading);
  }

  /**
   * Has the reader click on the map.
   * @param {string} prompt
   * @param {(place: Place, agent: ?Agent) => void} act
   */
  pick(prompt, act) {
    const end = () => this.bar.notify("");
    this.app.map.pickOnce((place, agent) => {
      end();
      act(place, agent);
    }, end);
    this.bar.notify(`${prompt}, or press Escape.`, true);
  }

  async fetchNames() {
    // They are only offers, so a field does without them.
    this.names = await this.link.ask("names").catch(() => this.names);
    this.redraw();
  }

  /** @param {boolean} followsAll */
  followAll(followsAll) {
    this.#followsAll = followsAll;
    this.#follow();
  }

  #follow() {
    // One agent that has gone would fail the whole request.
    const agents = this.#chosenIds.filter((id) => this.agentWithId(id)?.isPresent(this.recording.end));
    const wanted = `${agents} ${this.#followsAll}`;
    if (wanted === this.#followed) return;
    this.#followed = wanted;
    this.link.order("follow", { agents, all: this.#followsAll }).catch(() => {});
  }

  /**
   * @param {ArrayBuffer} entries
   * @param {boolean} isFresh
   */
  #take(entries, isFresh) {
    const { app, status: before } = this;
    if (isFresh) {
      this.#followed = null;
      app.open(new Recording(entries));
    } else {
      this.recording.append(entries);
      app.grow();
    }
    const status = (this.status = this.recording.status ?? before);
    if (isFresh || status?.reloads !== before?.reloads) {
      ++this.edition;
      this.reloadedAt = isFresh || !before ? -Infinity : this.recording.end;
      this.fetchNames();
    }
    if (status && before && status.undone_edits > before.undone_edits)
      this.bar.notify("The game rolled back to a snapshot from before an edit, so that edit was undone.");
    this.#showHit();
    this.#follow();
    if (status?.paused !== before?.paused) this.redraw();
  }

  /** Goes to the agent that has hit a breakpoint, once: after that the reader may look elsewhere. */
  #showHit() {
    const { hit = null, time = 0 } = this.status ?? {},
      agent = hit && this.agentWithId(hit.agent),
      which = agent ? `${hit.id} ${hit.agent} ${time}` : "";
    if (agent && which !== this.#shownHit) {
      this.app.select(agent);
      this.goLive();
    }
    this.#shownHit = which;
  }
}
