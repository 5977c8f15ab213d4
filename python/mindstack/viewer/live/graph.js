// @ts-check
// The dock's tab with the graph of one of the chosen agent's States, lit as it was at the playhead's time.

/** A graph that would have to shrink more than this to fit keeps its size, and scrolls. */
const LEAST_GRAPH_SCALE = 0.8;
const GRAPHS_OFFERED = 8;
/** In pixels. */
const SCROLL_BAR = 12;

/**
 * @typedef {object} GraphSubject The ladder, or a State on the stack.
 * @property {string} key
 * @property {string} name
 * @property {string} kind
 * @property {string[]} active The keys of the boxes that are lit.
 * @property {boolean} [isGone] It is kept in view, though it has left the stack.
 * @property {boolean} [isCovered] A higher rung has taken over from it.
 */

/**
 * What can be drawn of an agent, from the bottom of its stack to the top.
 * @param {Agent} agent
 * @param {number} time
 * @returns {GraphSubject[]}
 */
function graphSubjects(agent, time) {
  /** @type {StackedState[]} */
  const stack = (agent.isPresent(time) && agent.part("stack", time)) || [];
  /** @type {RunningNodes[]} */
  const running = agent.part("running_nodes", time) ?? [];
  const topRung = stack.findLastIndex((state) => state.rung >= 0);
  const subjects = stack.map(({ name: state, kind, machine, activity, entered }, at) => {
    const name = (kind === "Machine" && machine) || state;
    let active = activity ? [activity] : [];
    if (kind === "Flow") active = stack.slice(at + 1, at + 2).map((child) => child.name);
    if (kind === "Tree") active = running.findLast((nodes) => nodes.state === state)?.indices.map(String) ?? [];
    if (kind === "Code") active = [name];
    return { key: `${kind} ${name}`, name, kind, active: entered ? active : [], isCovered: at < topRung };
  });
  const rung = stack[topRung]?.rung;
  const ladder = { key: "Ladder", name: "Ladder", kind: "Ladder", active: rung === undefined ? [] : [String(rung)] };
  // A State that is on the stack twice is shown where it is higher.
  const distinct = subjects.filter(({ key }, at) => subjects.findLastIndex((other) => other.key === key) === at);
  return agent.identity.rungs.length ? [ladder, ...distinct] : distinct;
}

class GraphTab {
  title = "Graph";
  #choices = new Region(control("div", { id: "graph-choices", role: "group", ariaLabel: "States on the stack" }));
  #sheet = new Region(control("div", { id: "graph" }));
  #details = new Region(control("div", { id: "graph-node" }));
  #outcome = new Outcome();
  /** @type {?GraphSubject} What the reader has chosen to keep in view. */
  #pinned = null;
  #pinnedFor = "";
  /** @type {Map<string, Diagram | string>} By name, a diagram or why there is none. */
  #fetched = new Map();
  #edition = 0;
  /** @type {?Picture} */
  #picture = null;
  /** @type {?Box} */
  #chosenBox = null;
  /** @type {SVGElement | undefined} */
  #revealed;
  #fitsAll = false;
  #room = { width: 0, height: 0 };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const fit = actionButton("Fit", () => {
      fit.ariaPressed = String((this.#fitsAll = !this.#fitsAll));
      this.#revealed = undefined;
      session.redraw();
    });
    Object.assign(fit, { ariaPressed: "false", title: "Shrink the graph until all of it shows" });
    const top = element(
      "div.graph-top",
      this.#choices.root,
      dim("Click a node for its source, or to break there."),
      fit,
    );
    this.root = element("div.graph", top, this.#sheet.root, this.#details.root);
    // The outer size does not change as scroll bars come and go.
    new ResizeObserver(() => {
      const { offsetWidth, offsetHeight } = this.#sheet.root;
      if (offsetWidth - SCROLL_BAR !== this.#room.width) this.#revealed = undefined;
      this.#room = { width: offsetWidth - SCROLL_BAR, height: offsetHeight - 4 };
      session.redraw();
    }).observe(this.#sheet.root, { box: "border-box" });
  }

  draw() {
    const { selected: agent = null, time } = this.session.app;
    if (this.#pinnedFor !== String(agent?.id)) this.#pinned = null;
    this.#pinnedFor = String(agent?.id);
    const subjects = agent ? graphSubjects(agent, time) : [],
      pinned = this.#pinned;
    if (pinned && !subjects.some(({ key }) => key === pinned.key))
      subjects.push({ ...pinned, active: [], isGone: true });
    const subject =
      subjects.find(({ key }) => key === pinned?.key) ??
      subjects.findLast(({ kind, isCovered }) => kind !== "Code" && !isCovered) ??
      subjects.at(-1);
    this.#drawChoices(subjects, subject);
    this.#drawSheet(agent, subject);
    if (agent && subject && this.#picture) this.#light(this.#picture, agent, subject);
    this.#drawDetails(subject);
  }

  /**
   * @param {GraphSubject[]} subjects
   * @param {GraphSubject | undefined} shown
   */
  #drawChoices(subjects, shown) {
    /** @type {(subject: ?GraphSubject, words: string, title: string) => HTMLElement} */
    const choice = (subject, words, title) => {
      const pin = () => {
        this.#pinned = subject;
        this.session.redraw();
      };
      const isPinned = subject?.key === this.#pinned?.key;
      return actionButton(words, pin, {
        title,
        ariaPressed: String(isPinned),
        className: subject && subject === shown ? "shown" : "",
      });
    };
    const offered = subjects.filter((subject, at) => !at || at > subjects.length - GRAPHS_OFFERED || subject === shown);
    const isBuilt = this.#choices.show([this.#pinned, shown?.key, ...offered.map(({ key }) => key)], () => [
      choice(null, "Auto", "Show the highest State that has a graph"),
      offered.map((subject) => choice(subject, subject.name, `${subject.kind}. Click to keep it in view.`)),
    ]);
    const { root } = this.#choices,
      button = isBuilt && root.querySelector(".shown");
    if (button instanceof HTMLElement) root.scrollLeft = button.offsetLeft + button.offsetWidth - root.clientWidth;
  }

  /**
   * @param {?Agent} agent
   * @param {GraphSubject | undefined} subject
   */
  #drawSheet(agent, subject) {
    const { session } = this;
    /** @type {(sources: unknown[], make: () => Diagram | string) => unknown} */
    const show = (sources, make) =>
      this.#sheet.show(sources, () => {
        const diagram = make(),
          chosen = this.#chosenBox;
        this.#picture = this.#chosenBox = null;
        if (typeof diagram === "string") return element("p.dim", diagram);
        this.#chosenBox = diagram.boxes.find(({ key, title }) => key === chosen?.key && title === chosen.title) ?? null;
        this.#picture = new Picture(diagram, this.#room.width, (box) => this.#choose(box));
        return this.#picture.root;
      });
    if (!agent) return show(["nobody"], () => "Choose an agent.");
    if (!subject) return show([agent.name], () => `${agent.name} has no State.`);
    const { name, kind, key } = subject;
    if (kind === "Ladder") {
      const { rungs, thresholds } = agent.identity;
      return show([key, ...rungs, ...thresholds], () => ladderDiagram(agent.identity, session.app.moods));
    }
    if (kind === "Code") {
      const box = { key: name, title: name, lines: ["written in code, so it has no graph"] };
      return show([key], () => ({ shape: "rows", boxes: [{ ...box, breakpoint: { on: "state", name } }], arrows: [] }));
    }
    if (kind === "Tree") {
      const nodes = session.recording.nodesOf(name, session.app.time);
      // Each segment of the stream repeats the nodes, and that must not draw them again.
      const sources = nodes?.flatMap(({ path, kind, text, decorators, where }) => [
        path,
        kind,
        text,
        decorators,
        where,
      ]);
      return show([key, sources?.join("\n")], () => (nodes?.length ? treeDiagram(nodes) : "Its nodes are not known."));
    }
    const diagram = this.#fetch(name);
    show([diagram, kind === "Brain" && this.#room.width], () => diagram);
  }

  /**
   * @param {string} name
   * @returns {Diagram | string}
   */
  #fetch(name) {
    const { session } = this,
      { edition } = session;
    if (edition !== this.#edition) this.#fetched = new Map();
    this.#edition = edition;
    const fetched = this.#fetched;
    if (!fetched.has(name)) {
      if (session.link.state !== "connected") return `The game cannot be asked for the graph of ${name}.`;
      fetched.set(name, "Asking the game…");
      session.link
        .ask("graph", { name })
        .then(outlineDiagram, (error) => error.message)
        .then((diagram) => {
          fetched.set(name, diagram.boxes?.length === 0 ? `${name} has nothing to draw.` : diagram);
          // A game that did not respond is asked again once it does.
          if (typeof diagram === "string" && session.link.state !== "connected") fetched.delete(name);
          session.redraw();
        });
    }
    return fetched.get(name) ?? "";
  }

  /**
   * @param {Picture} picture
   * @param {Agent} agent
   * @param {GraphSubject} subject
   */
  #light(picture, agent, { name, kind, active }) {
    const { width, height } = this.#room,
      fitting = Math.min(1, width / picture.width, height / picture.height),
      across = Math.min(1, width / picture.width);
    const scale = this.#fitsAll || fitting >= LEAST_GRAPH_SCALE ? fitting : across >= LEAST_GRAPH_SCALE ? across : 1;
    picture.scaleTo(Math.max(scale, 0.05));

    const lit = picture.light(new Set(active));
    const parents = new Set(),
      parentOf = (/** @type {string} */ key) => picture.diagram.boxes.find((box) => box.key === key)?.parent;
    for (let parent = parentOf(active[0]); parent && !parents.has(parent); parent = parentOf(parent))
      parents.add(parent);
    picture.mark("around", ({ key }) => parents.has(key));
    picture.mark("chosen", (box) => box === this.#chosenBox);
    picture.mark("breaks", (box) => this.#breakpointsAt(box).length);
    if (kind === "Brain") picture.showScores(this.#scores(agent, name));
    // It scrolls only when the light moves, and never from under the pointer.
    if (lit && lit !== this.#revealed && width > 0) {
      if (!this.#revealed?.isConnected || !this.#sheet.root.matches(":hover")) this.#reveal(lit);
      this.#revealed = lit;
    }
  }

  /** @param {SVGElement} box */
  #reveal(box) {
    const sheet = this.#sheet.root,
      seen = sheet.getBoundingClientRect(),
      { left, right, top, bottom } = box.getBoundingClientRect();
    if (left < seen.left || right > seen.right) sheet.scrollLeft += (left + right - seen.left - seen.right) / 2;
    if (top < seen.top || bottom > seen.bottom) sheet.scrollTop += (top + bottom - seen.top - seen.bottom) / 2;
  }

  /**
   * Each behaviour's best score in a Brain's latest think, if it has had one since it came onto the stack.
   * @param {Agent} agent
   * @param {string} brain
   * @returns {Map<string, number>}
   */
  #scores(agent, brain) {
    const { time } = this.session.app,
      scores = new Map();
    /** @type {StackedState[]} */
    const stack = (agent.isPresent(time) && agent.part("stack", time)) || [],
      depth = stack.findLastIndex(({ name }) => name === brain);
    const think = depth >= 0 && scoringOf(this.session.recording, agent, depth, time);
    for (const { name, score, excluded } of think ? readPart("scores", think.scores) : [])
      if (!excluded) scores.set(name, Math.max(score, scores.get(name) ?? 0));
    return scores;
  }

  /** @param {Box} box */
  #breakpointsAt({ breakpoint: here, title }) {
    const { status, chosen } = this.session;
    return (status?.breakpoints ?? []).filter(
      ({ on, name, agent }) =>
        on === here?.on && (name === here.name || name === title) && (!agent || agent === String(chosen?.id)),
    );
  }

  /** @param {Box} box */
  #choose(box) {
    this.#chosenBox = box === this.#chosenBox ? null : box;
    this.#outcome.say();
    this.session.redraw();
  }

  /**
   * Why the picture may not be what the agent is doing.
   * @param {GraphSubject} subject
   * @returns {string}
   */
  #cautionFor({ name, kind, active, isGone, isCovered }) {
    const { app, reloadedAt } = this.session;
    if (isGone) return `${name} is not on the stack.`;
    if (isCovered) return `${name} waits under a higher rung.`;
    if (app.time < reloadedAt && ["Machine", "Flow", "Brain"].includes(kind))
      return "The files have been reloaded since. This is the new graph.";
    if (kind === "Tree" && !app.selected?.isDetailed(app.time)) return "The agent was not followed at this time.";
    return active.length ? "" : "Nothing in it is running at this moment.";
  }

  /** @param {GraphSubject | undefined} subject */
  #drawDetails(subject) {
    const { session } = this,
      box = this.#chosenBox,
      set = box ? this.#breakpointsAt(box) : [];
    const caution = subject ? this.#cautionFor(subject) : "";
    this.#details.show([box, caution, session.chosen?.name, ...set.map(({ id }) => id)], () => {
      if (!box) return caution && element("span.caution", caution);
      /** @type {(words: string, request: () => Promise<unknown>) => HTMLElement} */
      const action = (words, request) => actionButton(words, () => this.#outcome.report(request()));
      const actions = set.length
        ? action("Remove breakpoint", () => Promise.all(set.map(({ id }) => session.order("unbreak", { id }))))
        : box.breakpoint && [
            action("Break here", () => session.orderChosen("break", box.breakpoint)),
            action("Break here for anyone", () => session.order("break", box.breakpoint)),
          ];
      return [bold(box.title), sourcePlace(box.where ?? ""), actions, this.#outcome.root];
    });
  }
}
