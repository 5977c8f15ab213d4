// The clock, the choice of agent, and the controls.

const CAPTION_SECONDS = 4;
/** Laying out text costs as much as drawing the map, and in motion nobody can read it at every frame. */
const TEXT_MILLISECONDS = 125;

class App {
  playing = false;
  scrubbing = false;
  layers = { Vision: true, Sounds: true, Trails: true, Names: true };
  #frameWanted = false;
  #playedAt = null;
  #writtenAt = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.moods = new Moods(recording);
    findFixtures(recording);
    this.map = new MapView(this);
    this.roster = new Roster(this);
    this.scrubBar = new ScrubBar(this, byId("scrub"));
    this.textPanels = [this.roster, new Legend(this), new Inspector(this)];
    this.#writeHeader();
    this.#connectButtons();
    this.#connectKeys();

    const link = new URLSearchParams(location.hash.slice(1));
    const busiest = this.roster.agents.reduce(
      (best, agent) => (agent.moods.length > best.moods.length ? agent : best),
      this.roster.agents[0],
    );
    this.select(recording.agents.find(({ name }) => name === link.get("agent")) ?? busiest);
    this.seek(Number(link.get("t")) || 0);
  }

  seek(time) {
    this.time = clamp(time, this.recording.start, this.recording.end);
    this.redraw();
  }

  pauseAt(time) {
    this.playing = false;
    this.seek(time);
  }

  select(agent) {
    this.selected = agent;
    this.redraw();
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
    if (this.#frameWanted) return;
    this.#frameWanted = true;
    requestAnimationFrame((now) => {
      this.#frameWanted = false;
      if (this.playing) this.#advance(now);
      this.#drawPictures();
      if ((this.playing || this.scrubbing) && now - this.#writtenAt < TEXT_MILLISECONDS) return this.redraw();
      this.#writtenAt = now;
      this.#drawText();
    });
  }

  #drawPictures() {
    this.map.draw();
    this.scrubBar.draw();
    byId("clock").value = seconds(this.time);
  }

  #drawText() {
    const {
      time,
      recording: { notes, start, end },
    } = this;
    for (const panel of this.textPanels) panel.draw();
    const recent = notes.slice(lastAt(notes, time - CAPTION_SECONDS) + 1, lastAt(notes, time) + 1);
    byId("caption").textContent = recent
      .slice(-2)
      .map(({ name }) => name)
      .join("\n");
    byId("play").ariaPressed = this.playing;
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

  #togglePlay() {
    this.playing = !this.playing;
    this.#playedAt = null;
    this.seek(this.playing && this.time >= this.recording.end ? this.recording.start : this.time);
  }

  /** To the next of `moments` in `direction`, 1 or -1. */
  #stepThrough(moments, direction) {
    const next = direction > 0 ? lastAt(moments, this.time) + 1 : lastAt(moments, this.time - 1e-9);
    this.pauseAt(moments[next]?.time ?? direction * Infinity);
  }

  #stepAgent(direction) {
    const { listed } = this.roster;
    if (listed.length) this.select(listed.at((listed.indexOf(this.selected) + direction) % listed.length));
  }

  #writeHeader() {
    const { title, agents, start, end, transitions, trimmed, lost } = this.recording;
    if (title) document.title = `${(byId("title").textContent = title)} · Mindstack replay`;
    const fixtures = agents.filter(({ fixture }) => fixture).length;
    byId("summary").textContent = [
      counted(agents.length - fixtures, "agent"),
      ...(fixtures ? [counted(fixtures, "fixture")] : []),
      `${short(end - start, 1)} s`,
      counted(transitions.length, "transition"),
    ].join(" · ");
    byId("warning").textContent = [
      trimmed && "The start was dropped to fit the byte limit.",
      lost && `${counted(lost, "trace record")} lost.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  #connectButtons() {
    const { camera } = this.map;
    const actions = {
      play: () => this.#togglePlay(),
      back: () => this.#stepThrough(this.recording.frames, -1),
      forward: () => this.#stepThrough(this.recording.frames, 1),
      previous: () => this.#stepThrough(this.selected?.transitions ?? [], -1),
      next: () => this.#stepThrough(this.selected?.transitions ?? [], 1),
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
      [["↑", "↓"], "Choose an agent", pair((way) => this.#stepAgent(way))],
      [["-", "+"], "Zoom", pair((way) => this.map.camera.zoom(1.3 ** way))],
      [["F", "C"], "Fit everything; follow the agent", [press("fit"), press("follow")]],
      [layers.map((layer) => layer[0]), layers.join(", "), layers.map(press)],
      [["/"], "Filter the agents", [() => byId("filter").focus()]],
      [["?"], "These keys", [press("show-help")]],
    ];
    const actions = new Map(bindings.flatMap(([keys, , acts]) => keys.map((key, at) => [key.toUpperCase(), acts[at]])));
    byId("keys").append(
      ...bindings.flatMap(([keys, meaning]) => [
        element(
          "dt",
          keys.map((key) => element("kbd", key)),
        ),
        element("dd", meaning),
      ]),
    );

    const names = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "=": "+" };
    document.onkeydown = (event) => {
      const { key, target } = event;
      if (key === "Enter" && target.agent?.poses.length) this.select(target.agent);
      if (target.id === "filter" && (key === "Enter" || key === "Escape")) target.blur();
      const typing = target.id === "filter" && key !== "ArrowUp" && key !== "ArrowDown";
      if (typing || byId("help").open || event.ctrlKey || event.metaKey) return;
      const name = (names[key] ?? key).toUpperCase();
      const act = (event.shiftKey && actions.get(`SHIFT ${name}`)) || actions.get(name);
      if (!act) return;
      event.preventDefault();
      act();
      this.redraw();
    };
  }
}

function refuse(error) {
  byId("status").textContent = `This recording cannot be shown: ${error.message}`;
  byId("status").hidden = false;
}

// Most of a recording is read only when it is drawn.
window.addEventListener("error", (event) => event.error && refuse(event.error));
try {
  window.replay = new App(await unpackRecording(byId("recording").textContent));
  byId("status").hidden = true;
} catch (error) {
  refuse(error);
}
