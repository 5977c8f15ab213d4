// The clock, the choice of agent, and the controls.

const CAPTION_SECONDS = 4;
/** Laying out text costs as much as drawing the map, and in motion nobody can read it at every frame. */
const TEXT_MILLISECONDS = 125;

class App {
  time = 0;
  playing = false;
  scrubbing = false;
  /** Whether the playhead stays at the end of a live recording as it grows. */
  sticksToEnd = false;
  layers = { Vision: true, Sounds: true, Trails: true, Names: true };
  /** @type {Agent | undefined} */
  selected;
  /** @type {?(agent: Agent) => void} */
  onSelect = null;
  /** Whether it has ever been live. The link to the game may come and go. */
  isDebugger = false;
  #isLive = false;
  /** The id of the chosen agent, which a recording that has just been opened may not have yet. */
  #chosenId = null;
  #frameWanted = false;
  #textWanted = false;
  #textTimer = 0;
  #playedAt = null;
  #writtenAt = -Infinity;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.moods = new Moods(recording);
    this.keys = new Keys(() => this.redraw());
    this.address = new Address(this);
    this.map = new MapView(this);
    this.roster = new Roster(this);
    this.scrubBar = new ScrubBar(this, byId("scrub"));
    /** @type {{draw(): void}[]} */
    this.textPanels = [this.roster, new Legend(this), new Inspector(this)];
    this.#connectButtons();
    this.#connectKeys();
    this.#takeIn();
  }

  /** Whether the recording comes from a running game. Setting it goes to the end. */
  get isLive() {
    return this.#isLive;
  }

  set isLive(isLive) {
    if (isLive === this.#isLive) return;
    this.#isLive = this.sticksToEnd = isLive;
    this.isDebugger ||= isLive;
    this.#takeIn();
  }

  /** Call it after `recording.append`. */
  grow() {
    this.moods.grow();
    this.#takeIn();
  }

  /**
   * Shows another recording of the same World, with the same camera, layers and chosen agent.
   * @param {Recording} recording
   */
  open(recording) {
    this.recording = recording;
    this.moods = new Moods(recording);
    this.selected = undefined;
    this.#takeIn();
    this.redraw();
  }

  #takeIn() {
    const { recording } = this;
    findFixtures(recording);
    this.map.grow();
    this.roster.grow();
    if (this.selected?.id !== this.#chosenId) {
      const chosen = recording.agents.find(({ id }) => id === this.#chosenId) ?? this.selected ?? this.#busiest();
      this.#chosenId ??= chosen?.id ?? null;
      this.#show(chosen);
    }
    this.time = this.sticksToEnd ? recording.end : clamp(this.time, recording.start, recording.end);
    this.#requestFrame();
  }

  #busiest() {
    const detailed = this.recording.thinned ? this.roster.agents.filter(({ spell }) => spell === 0) : [];
    const agents = detailed.length ? detailed : this.roster.agents;
    return agents.reduce((best, agent) => (agent.moods.length > best.moods.length ? agent : best), agents[0]);
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, this.recording.start, this.recording.end);
    this.sticksToEnd = this.#isLive && time >= this.recording.end;
    this.recording.showAsAt(this.time);
    this.redraw();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.playing = false;
    this.seek(time);
  }

  /** @param {Agent | undefined} agent */
  select(agent) {
    this.#chosenId = agent?.id ?? null;
    this.#show(agent);
    this.redraw();
  }

  #show(agent) {
    if (agent === this.selected) return;
    this.selected = agent;
    if (agent) this.onSelect?.(agent);
  }

  countMoods(time) {
    const counts = new Map();
    for (const agent of this.recording.agents) {
      const mood = agent.isPresent(time) && this.moods.at(agent, time);
      if (mood) counts.set(mood, (counts.get(mood) ?? 0) + 1);
    }
    return counts;
  }

  /** Asks for one drawing, at the browser's next frame. */
  redraw() {
    this.#textWanted = true;
    this.#requestFrame();
  }

  #requestFrame() {
    if (this.#frameWanted) return;
    this.#frameWanted = true;
    requestAnimationFrame((now) => {
      this.address.update();
      this.#frameWanted = false;
      if (this.playing) this.#advance(now);
      this.#drawPictures();
      const wait = this.#writtenAt + TEXT_MILLISECONDS - now;
      clearTimeout(this.#textTimer);
      if (wait > 0 && (this.playing || this.scrubbing)) return this.redraw();
      if (wait > 0 && !this.#textWanted) return (this.#textTimer = setTimeout(() => this.redraw(), wait));
      this.#writtenAt = now;
      this.#textWanted = false;
      this.#drawText();
    });
  }

  #drawPictures() {
    this.recording.showAsAt(this.time);
    this.map.draw();
    this.scrubBar.draw();
    byId("clock").value = seconds(this.time);
  }

  #drawText() {
    const { time, recording } = this,
      { start, end } = recording;
    this.#writeHeader();
    for (const panel of this.textPanels) panel.draw();
    byId("caption").textContent = recording
      .notesBetween(time - CAPTION_SECONDS, time)
      .slice(-2)
      .map(({ name }) => name)
      .join("\n");
    byId("play").ariaPressed = this.playing || this.sticksToEnd;
    byId("follow").ariaPressed = this.map.camera.following;
    Object.assign(byId("scrub"), { ariaValueMin: start, ariaValueMax: end, ariaValueNow: time });
  }

  #advance(now) {
    // A tab that was hidden goes on from where it was.
    const elapsed = Math.min((now - (this.#playedAt ?? now)) / 1000, 0.25);
    this.#playedAt = now;
    this.seek(this.time + elapsed * byId("speed").value);
    this.playing = this.time < this.recording.end;
  }

  /** Live, it holds the picture still while the game goes on. */
  #togglePlay() {
    this.playing = !this.playing && !this.sticksToEnd;
    this.sticksToEnd = false;
    this.#playedAt = null;
    if (this.playing && !this.#isLive && this.time >= this.recording.end) this.seek(this.recording.start);
  }

  /** To the next of `moments` in `direction`, 1 or -1, if there is one. */
  #stepThrough(moments, direction, timeOf = ({ time }) => time) {
    const next = direction > 0 ? lastAt(moments, this.time, timeOf) + 1 : lastAt(moments, this.time - 1e-9, timeOf);
    if (moments[next]) this.pauseAt(timeOf(moments[next]));
  }

  /** @param {number} direction 1 or -1. */
  #stepThroughTransitions(direction) {
    const { selected } = this;
    if (selected) this.#stepThrough(selected.transitions, direction, (record) => selected.shownAt(record));
  }

  #writeHeader() {
    const { title, agents, start, end, transitions, trimmed, thinned, lost } = this.recording;
    const product = this.isDebugger ? "Mindstack debugger" : "Mindstack replay";
    setText(byId("title"), title || product);
    setText(document.querySelector("title"), title ? `${title} · ${product}` : product);
    const fixtures = agents.filter(({ fixture }) => fixture).length;
    const summary = [
      counted(agents.length - fixtures, "agent"),
      ...(fixtures ? [counted(fixtures, "fixture")] : []),
      `${short(end - start, 1)} s`,
      counted(transitions.length, "transition") + (agents.some(({ spell }) => spell) ? " of those followed" : ""),
    ];
    setText(byId("summary"), summary.join(" · "));
    const warnings = [
      trimmed && !this.isDebugger && "The start was dropped to fit the byte limit.",
      lost && `${counted(lost, "trace record")} lost.`,
      thinned,
    ];
    const warning = warnings.filter(Boolean).join(" ");
    setText(byId("warning"), warning);
    // A narrow page cuts it short.
    byId("warning").title = warning;
  }

  #connectButtons() {
    const { camera } = this.map;
    const actions = {
      play: () => this.#togglePlay(),
      back: () => this.#stepThrough(this.recording.frames, -1),
      forward: () => this.#stepThrough(this.recording.frames, 1),
      previous: () => this.#stepThroughTransitions(-1),
      next: () => this.#stepThroughTransitions(1),
      fit: () => Object.assign(camera, { fitting: true, following: false }),
      follow: () => Object.assign(camera, { fitting: false, following: !camera.following }),
      "show-help": () => byId("help").showModal(),
      help: () => byId("help").close(),
    };
    for (const layer of Object.keys(this.layers)) {
      const button = Object.assign(element("button", layer), {
        id: layer,
        ariaPressed: "true",
        title: `Key: ${layer[0]}`,
      });
      byId("layers").append(button);
      actions[layer] = () => (button.ariaPressed = this.layers[layer] = !this.layers[layer]);
    }
    for (const [id, act] of Object.entries(actions)) {
      byId(id).onclick = () => {
        act();
        this.redraw();
      };
    }
  }

  #connectKeys() {
    const press = (id) => () => byId(id).click();
    const pair = (act) => [() => act(-1), () => act(1)];
    const speed = byId("speed"),
      layers = Object.keys(this.layers);
    const bindings = [
      [["Space"], "Play or pause", [press("play")]],
      [["←", "→"], "Step one sample", [press("back"), press("forward")]],
      [["Shift ←", "Shift →"], "Jump five seconds", pair((way) => this.seek(this.time + 5 * way))],
      [["[", "]"], "The agent's previous or next transition", [press("previous"), press("next")]],
      [["Home", "End"], "The start or the end", pair((way) => this.pauseAt(way * Infinity))],
      [
        ["<", ">"],
        "Slower or faster",
        pair((way) => (speed.selectedIndex = clamp(speed.selectedIndex + way, 0, speed.length - 1))),
      ],
      [["↑", "↓"], "Choose an agent", pair((way) => this.roster.step(way))],
      [["-", "+"], "Zoom", pair((way) => this.map.camera.zoom(1.3 ** way))],
      [["F", "C"], "Fit everything; follow the agent", [press("fit"), press("follow")]],
      [layers.map((layer) => layer[0]), layers.join(", "), layers.map(press)],
      [["/"], "Filter the agents", [() => this.roster.focusFilter()]],
      [["?"], "These keys", [press("show-help")]],
    ];
    for (const binding of bindings) this.keys.add(...binding);
  }
}
