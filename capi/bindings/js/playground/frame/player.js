// @ts-check
// Takes over the scene's thief, and says how the run has ended.

/** In pixels for a metre. A map that would be smaller when it is shown whole follows the player instead. */
const LEAST_PLAYING_SCALE = 13,
  FOLLOWING_SCALE = 24;

class Player {
  /** Whether the reader wants to steer. It lasts from one run to the next. */
  isPlaying = false;
  /** @type {?Agent} */
  #steered = null;
  /** @type {?PlayerStatus} */
  #status = null;
  /** @type {?Recording} That of the run before, until the new one's stream has come. */
  #stale = null;
  /** The scene's, even after he has left it. */
  #name = "";
  #ending = "";
  #wantsCamera = false;
  #hud = new Hud();
  #banner = control("div", { id: "outcome", role: "alert", hidden: true });
  #button = actionButton("", () => this.#setPlaying(!this.isPlaying), { id: "take-over", hidden: true });
  #session;
  #link;
  #restart;
  #keys;

  /**
   * @param {Session} session
   * @param {WorkerLink} link
   * @param {() => void} restart
   */
  constructor(session, link, restart) {
    this.#session = session;
    this.#link = link;
    this.#restart = restart;
    this.#keys = new SteeringKeys({
      steer: () => this.#steer(),
      interact: () => link.tell({ call: "interact" }),
      leave: () => this.#setPlaying(false),
    });
    link.onAnswer = (answer) => this.#take(answer);
    session.app.textPanels.push(this);
    for (const change of ["focus", "blur"]) window.addEventListener(change, () => session.redraw());
    byId("live-bar")?.prepend(this.#button);
    document.querySelector("main")?.append(this.#banner);
  }

  /** Call it before a new run is connected. */
  forget() {
    this.#stale = this.#session.recording;
    this.#steered = this.#status = null;
    this.#name = "";
  }

  draw() {
    this.#button.hidden = !this.#name && !this.isPlaying;
    setText(this.#button, this.isPlaying ? "Stop playing" : `Play as ${this.#name}`);
    if (this.#steered && this.#status) this.#hud.draw(this.#session.app, this.#steered, this.#status);
    else this.#hud.clear(this.#name ? "" : "Waiting for an actor with the tag Player");
    if (this.#wantsCamera && this.#steered) this.#aimCamera();
  }

  /** The first who is there now and has the tag Player. */
  #findThief() {
    const { recording } = this.#session,
      { agents, end } = recording;
    if (recording === this.#stale) return null;
    return agents.find((agent) => agent.isPresent(end) && agent.tagsAt(end).includes("Player")) ?? null;
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    const session = this.#session;
    this.isPlaying = this.#keys.isOn = this.#wantsCamera = isPlaying;
    this.#steered = this.#status = null;
    document.body.classList.toggle("playing", isPlaying);
    Object.assign(session.app.map.camera, { fitting: true, following: false });
    // Space and Enter must not press the button again.
    this.#button.blur();
    window.focus();
    session.goLive();
    if (!isPlaying) this.#link.tell({ call: "release" });
    else if (this.#ending || !this.#findThief()) this.#restart();
    else if (session.status?.paused) session.togglePause();
  }

  /** The map must have been fitted to its new room. */
  #aimCamera() {
    const { app } = this.#session,
      { camera, surface } = app.map;
    if (surface.width !== surface.canvas.clientWidth) return;
    this.#wantsCamera = false;
    if (camera.scale < LEAST_PLAYING_SCALE)
      Object.assign(camera, { fitting: false, following: true, scale: FOLLOWING_SCALE });
  }

  #steer() {
    if (!this.#steered) return;
    const { right, down, runs } = this.#keys.wanted,
      { app } = this.#session;
    this.#link.tell({ call: "steer", agent: this.#steered.id, x: right, y: down * app.map.camera.down, runs });
    if (!right && !down) return;
    app.select(this.#steered);
    this.#session.goLive();
  }

  /** @param {Answer} answer */
  #take({ player, outcome, failure }) {
    const thief = this.#steered ? null : this.#findThief();
    this.#status = player ?? this.#status;
    this.#name = thief?.name ?? this.#name;
    if (thief && this.isPlaying && !outcome) {
      this.#steered = thief;
      this.#session.app.select(thief);
      this.#steer();
    }
    if (this.#ending === (failure || outcome)) return;
    this.#ending = failure || outcome;
    this.#showEnding(outcome, failure);
    this.#session.redraw();
  }

  /**
   * @param {Answer["outcome"]} outcome
   * @param {string} failure
   */
  #showEnding(outcome, failure) {
    const { recording } = this.#session,
      after = `After ${Math.round(recording.end)} seconds.`;
    const [title, words] = {
      "": ["The run has stopped", failure],
      over: ["The scene is over", "Drag the timeline to look back, or change something."],
      caught: ["Caught!", `${after} Drag the timeline to see what gave you away.`],
      removed: ["You have left the scene", after],
    }[failure ? "" : outcome];
    const again = actionButton(this.isPlaying ? "Try again" : "Run again", this.#restart, { className: "inviting" });
    this.#banner.replaceChildren(element("h2", title), element("p", words), again);
    this.#banner.dataset.outcome = failure ? "failure" : outcome;
    this.#banner.hidden = !this.#ending;
  }
}
