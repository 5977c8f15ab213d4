// @ts-check
// The dock's tab for questions about the chosen agent. The game answers them, so they are always about the present.

const SIGHT_MILLISECONDS = 300;

/** @type {[string, string, (number: number) => string][]} A sight report's keys, with their names and units. */
const SIGHT_FACTORS = [
  ["distance", "Distance", (number) => short(number, 1)],
  ["range", "Range in this light", (number) => short(number, 1)],
  ["angle", "Angle", (number) => `${short(number, 0)}°`],
  ["elevation", "Elevation", (number) => `${short(number, 0)}°`],
  ["light", "Light", (number) => short(number)],
  ["acuity", "Acuity", (number) => short(number)],
  ["periphery", "Periphery", (number) => short(number)],
  ["visibility", "Visibility", (number) => short(number)],
  ["clearness", "Line of sight", (number) => short(number)],
  ["awareness", "Awareness", (number) => short(number)],
];

class WhyTab {
  title = "Why";
  #why = new Outcome();
  #sight = new Outcome();
  #result = new Outcome();
  #whyHeading = element("span");
  #sightHeading = element("span");
  #caution = element("p.about.caution", "You are looking at the past, but these answers are about the present.");
  #clocks = control("p", { id: "why-clock", className: "about caution" });
  /** What the latest question of each kind was about. It is not asked again until that changes. */
  #asked = { why: "", sight: "" };
  #isAskingSight = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.target = new AgentField(session, "Target", "Choose a target…");
    const expression = textField("Expression");
    const evaluate = () => this.#evaluate(expression.value);
    const again = actionButton("Ask again", () => this.#askWhy());
    this.root = element(
      "div",
      this.#caution,
      this.#clocks,
      element(
        "div.columns",
        control("section", { id: "why" }, element("h4", this.#whyHeading, again), this.#why.root),
        element(
          "div",
          control(
            "section",
            { id: "sight" },
            element("h4", this.#sightHeading),
            element("div.fields", this.target.parts),
            this.#sight.root,
          ),
          control(
            "section",
            { id: "evaluation" },
            formRow("evaluate", evaluate, expression, element("button", "Evaluate")),
            this.#result.root,
          ),
        ),
      ),
    );
    setInterval(() => document.hidden || !this.root.checkVisibility() || this.#askSight(), SIGHT_MILLISECONDS);
  }

  /** It changes whenever an answer may have, unless the game is running. */
  get #moment() {
    const { status, changes, recording } = this.session;
    // The host too may change a paused World.
    return status?.paused ? `${status.time} ${status.reloads} ${changes} ${recording.news}` : "";
  }

  draw() {
    const { chosen, isInPast, link, clockRemark } = this.session,
      name = chosen?.name ?? "the agent";
    this.#caution.hidden = !isInPast;
    this.#clocks.hidden = !clockRemark;
    setText(this.#clocks, clockRemark && `The game's answers give times by ${clockRemark}.`);
    setText(this.#whyHeading, `What is ${name} doing?`);
    setText(this.#sightHeading, `Why does ${name} not see…`);
    this.target.draw();
    // Text that changed at every frame could not be read, so a running game is asked only about a new agent.
    const isStale = this.#moment
      ? this.#asked.why !== `${chosen?.id} ${this.#moment}`
      : !this.#asked.why.startsWith(`${chosen?.id} `);
    if (isStale && link.isOpen) this.#askWhy();
  }

  /** A tab that comes into view shows no old answer. */
  open() {
    this.#asked.why = "";
  }

  async #askWhy() {
    const { session } = this,
      question = (this.#asked.why = `${session.chosen?.id} ${this.#moment}`);
    const request = session.askChosen("why");
    await request.catch(() => {});
    if (question !== this.#asked.why) return;
    this.#why.report(request, ({ text }) => text.split("\n").map(explanationLine));
  }

  async #askSight() {
    const { session } = this,
      target = this.target.id,
      question = `${session.chosen?.id} ${target} ${this.#moment}`;
    if (this.#isAskingSight || !session.link.isOpen || (this.#moment && question === this.#asked.sight)) return;
    this.#asked.sight = question;
    if (!target) return this.#sight.say();
    this.#isAskingSight = true;
    await this.#sight.report(session.askChosen("why_not_seen", { target }), (report) => [
      element("p.sentence", report.text),
      element(
        "dl.factors",
        SIGHT_FACTORS.map(([key, name, write]) =>
          element("div", element("dt", name), element("dd", Number.isFinite(report[key]) ? write(report[key]) : "–")),
        ),
      ),
    ]);
    this.#isAskingSight = false;
  }

  /** @param {string} expression Its target is that of the question above it. */
  async #evaluate(expression) {
    const { session } = this,
      about = ` for ${session.chosen?.name} at ${seconds(session.recording.end)}`;
    const request = session.askChosen("evaluate", { expression, target: this.target.id || undefined });
    await this.#result.report(request, ({ number }) => [
      bold(number === null ? "unknown" : amount(number, 6)),
      dim(about),
    ]);
    this.#result.root.scrollIntoView({ block: "nearest" });
  }
}

/**
 * A line of the game's, in which each [file:line] opens its source. It keeps its indent when it is wrapped.
 * @param {string} line
 * @returns {HTMLElement}
 */
function explanationLine(line) {
  const words = line.trimStart(),
    parts = words.split(/\[([^[\]]+:\d+)\]/).map((part, at) => (at % 2 ? sourcePlace(part) : part));
  const made = element("div.explanation", parts);
  made.style.setProperty("--indent", String(line.length - words.length));
  return made;
}
