// @ts-check
// The row under the header. It says how the game stands, and controls the game; the footer only plays what is past.

const NOTICE_MILLISECONDS = 5000;

/** @type {Record<string, [string, string]>} A title and an explanation for each state of the game. */
const GAME_STATES = {
  connecting: ["Connecting", "Waiting for the game to call serve."],
  running: ["Running", ""],
  paused: ["Paused", ""],
  silent: ["Not responding", "The game is not calling serve. It may be loading, or stopped in a debugger."],
  ended: ["Game ended", "You can still look at what happened, and save it."],
  refused: ["Wrong token", "Open the whole address that the game printed. Each run has its own."],
};

class GameBar {
  #state = control("span", { id: "game-state", role: "status" });
  #clock = control("span", { id: "game-clock" });
  #reason = new Region(control("div", { id: "game-reason" }));
  #ticks = choiceField("Ticks in a step", { 1: "1 tick", 10: "10 ticks", 60: "60 ticks", 600: "600 ticks" });
  #followAll = control("input", { type: "checkbox", id: "follow-all" });
  #followLabel = control(
    "label",
    { title: "In a large World, only the agents that you have chosen are streamed in full. Following all costs time." },
    this.#followAll,
    "Follow every agent",
  );
  #pastWords = element("span");
  #past;
  #notice = control("div", { id: "notice", role: "status", hidden: true });
  #noticeTimer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.pause = actionButton("Pause game", () => session.togglePause(), { id: "pause-game", title: "Key: P" });
    this.step = actionButton("Step", () => session.step(Number(this.#ticks.value)), {
      id: "step-game",
      title: "Let the game go on for so many ticks (.)",
    });
    this.reload = actionButton("Reload files", () => session.reload(), { id: "reload", title: "Key: R" });
    this.save = actionButton("Save recording", () => saveRecording(session.link.entries, session.recording.title), {
      id: "save-recording",
      title: "Save what this page has seen, for mindstack view",
    });
    this.#followAll.onchange = () => session.followAll(this.#followAll.checked);
    const root = /** @type {HTMLElement} */ (byId("live-bar"));
    root.append(
      element("div.standing", this.#state, this.#clock),
      element("div.buttons", this.pause, element("span.joined", this.step, this.#ticks)),
      this.#reason.root,
      this.#followLabel,
      element("div.buttons", this.reload, this.save),
    );
    byId("play")?.setAttribute("title", "Hold the picture, or play the past. The game goes on. (Space)");
    const back = actionButton("Back to live", () => session.goLive(), { id: "back-to-live", title: "Key: L" });
    this.#past = control("div", { id: "past", hidden: true }, this.#pastWords, back);
    document.querySelector("main")?.append(element("div.over-map", this.#past, this.#notice));
  }

  draw() {
    const { session } = this,
      { link, status, state, isInPast } = session,
      [title, explanation] = GAME_STATES[state];
    setText(this.#state, title);
    this.#state.dataset.state = state;
    const { clockRemark } = session;
    setText(this.#clock, state === "paused" && status ? this.#clockWords(status.time) : "");
    this.#clock.title = `This is ${clockRemark || "the World's clock"}.`;
    const hit = state === "paused" ? status?.hit : null,
      agent = hit && session.agentWithId(hit.agent),
      // A frame may run several ticks, and the game can pause only between frames.
      when = hit && hit.time !== status?.time ? ` at World time ${seconds(hit.time)}` : "";
    this.#reason.show([explanation, hit?.text, hit?.where, agent, when], () => {
      this.#reason.root.title = hit ? hit.text + when : explanation;
      if (!hit) return element("span.dim.words", explanation);
      const words = element("span.words", agent ? this.#withLink(hit.text, agent) : hit.text, when);
      return [words, sourcePlace(hit.where)];
    });
    setText(this.pause, status?.paused ? "Resume game" : "Pause game");
    this.pause.classList.toggle("primary", Boolean(status?.paused));
    for (const button of [this.pause, this.step, this.#ticks, this.reload, this.#followAll])
      button.disabled = !link.isOpen || !status;
    this.save.disabled = !link.entries.length;
    this.#followLabel.hidden = !status || (status.follows_all && !this.#followAll.checked);
    this.#past.hidden = !isInPast || !link.isOpen;
    if (isInPast) setText(this.#pastWords, `Looking ${(session.recording.end - session.app.time).toFixed(1)} s back`);
  }

  /** @param {number} time The World's time. */
  #clockWords(time) {
    const { clockRemark, recording } = this.session;
    if (!clockRemark) return `at ${seconds(time)}`;
    return `World ${seconds(time)} · timeline ${seconds(time + recording.clockLag)}`;
  }

  /**
   * A sentence of the game's about an agent, with a link in the place of the agent's label or id.
   * @param {string} text
   * @param {Agent} agent
   */
  #withLink(text, agent) {
    const link = actionButton(agent.name, () => this.session.app.select(agent), { className: "link" });
    const called = text.match(new RegExp(`(\\S+ )?agent ${agent.id}( \\(key \\d+\\))?`))?.[0] ?? agent.name,
      at = text.indexOf(called);
    return at < 0 ? [link, ": ", text] : [text.slice(0, at), link, text.slice(at + called.length)];
  }

  /**
   * Shows a line over the map.
   * @param {string} words Empty to take it away.
   * @param {boolean} stays Otherwise it goes by itself.
   */
  notify(words, stays = false) {
    Object.assign(this.#notice, { textContent: words, hidden: !words });
    clearTimeout(this.#noticeTimer);
    if (!stays) this.#noticeTimer = setTimeout(() => (this.#notice.hidden = true), NOTICE_MILLISECONDS);
  }
}
