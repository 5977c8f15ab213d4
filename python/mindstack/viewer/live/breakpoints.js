// @ts-check
// The dock's tab for adding and removing breakpoints.

/** @type {Record<string, {words: string, asks?: string, offers?: keyof GameNames}>} By a breakpoint's `on`. */
const BREAKPOINT_KINDS = {
  state: { words: "enters", asks: "State", offers: "states" },
  node: { words: "starts the node", asks: "Node", offers: "nodes" },
  message: { words: "gets the message", asks: "Message", offers: "messages" },
  fault: { words: "has a fault" },
  expression: { words: "finds it true that", asks: "Expression" },
};

class BreakpointsTab {
  title = "Breakpoints";
  #outcome = new Outcome();
  #list = new Region(control("div", { id: "breakpoints" }));
  #who = choiceField("Who", { any: "any agent", chosen: "the chosen agent" });
  #on = choiceField(
    "Does what",
    Object.fromEntries(Object.entries(BREAKPOINT_KINDS).map(([on, { words }]) => [on, words])),
  );

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.name = new NameField(session, "Name");
    this.#on.onchange = () => {
      this.#outcome.say();
      this.draw();
    };
    const fields = [dim("Pause when"), this.#who, this.#on, this.name.parts, element("button.primary", "Add")];
    this.root = element(
      "div",
      formRow("add-breakpoint", () => this.#add(), fields),
      this.#outcome.root,
      this.#list.root,
    );
  }

  get badge() {
    return this.session.status?.breakpoints.length ?? 0;
  }

  async #add() {
    const { session } = this,
      on = this.#on.value,
      name = BREAKPOINT_KINDS[on].asks ? this.name.value : undefined;
    const request =
      this.#who.value === "chosen" ? session.orderChosen("break", { on, name }) : session.order("break", { on, name });
    if ((await this.#outcome.report(request)) && this.name.value === name) this.name.input.value = "";
  }

  draw() {
    const { session, name } = this,
      { asks, offers } = BREAKPOINT_KINDS[this.#on.value];
    setText(this.#who.options[1], session.chosen?.name ?? "the chosen agent");
    Object.assign(name.input, { hidden: !asks, required: Boolean(asks), placeholder: asks ?? "" });
    name.offer(offers && session.names?.[offers]);
    const { breakpoints = [], hit = null } = session.status ?? {};
    this.#list.show([JSON.stringify(breakpoints), hit?.id, session.recording], () =>
      breakpoints.length
        ? breakpoints.map((breakpoint) => this.#row(breakpoint, breakpoint.id === hit?.id))
        : element("p.dim", "No breakpoints. Add one here, or click a node in the graph."),
    );
  }

  /**
   * @param {Breakpoint} breakpoint
   * @param {boolean} isHit
   * @returns {HTMLElement}
   */
  #row({ id, on, name, agent, hits }, isHit) {
    const who = agent ? (this.session.agentWithId(agent)?.name ?? "An agent that has gone") : "Any agent";
    const row = element(
      isHit ? "div.breakpoint.hit" : "div.breakpoint",
      element("i.dot"),
      element("span", who, dim(` ${BREAKPOINT_KINDS[on].words} `), name && (on === "expression" ? code : bold)(name)),
      dim(counted(hits, "hit")),
      actionButton("Remove", () => this.#outcome.report(this.session.order("unbreak", { id }))),
    );
    return Object.assign(row, { key: id });
  }
}
