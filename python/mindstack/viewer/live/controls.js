// @ts-check
// The controls that the debugger's panels share. Whatever the game says only ever becomes a text node.

/** A longer list is of no use. The others can be picked on the map. */
const AGENTS_OFFERED = 200;
const COLUMNS_BEFORE_CARET = 44;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...unknown} children As for `element`.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const control = (tag, properties, ...children) =>
  /** @type {HTMLElementTagNameMap[Tag]} */ (Object.assign(element(tag, children), properties));

/**
 * @param {string} words
 * @param {() => unknown} act
 * @param {Partial<HTMLButtonElement>} [properties]
 */
const actionButton = (words, act, properties) =>
  control("button", { type: "button", onclick: () => act(), ...properties }, words);

/**
 * @param {string} name
 * @param {Partial<HTMLInputElement>} [properties]
 */
const numberField = (name, properties) =>
  control("input", { type: "number", step: "any", required: true, ariaLabel: name, placeholder: name, ...properties });

/**
 * @param {string} name
 * @param {Partial<HTMLInputElement>} [properties]
 */
const textField = (name, properties) =>
  control("input", {
    type: "text",
    required: true,
    spellcheck: false,
    autocomplete: "off",
    ariaLabel: name,
    placeholder: name,
    ...properties,
  });

/**
 * @param {string} name
 * @param {Record<string, string>} options The words for each value.
 */
const choiceField = (name, options) =>
  control(
    "select",
    { ariaLabel: name },
    Object.entries(options).map(([value, words]) => new Option(words, value)),
  );

/**
 * A row of fields that Enter submits.
 * @param {string} id
 * @param {() => unknown} submit
 * @param {...unknown} children
 */
function formRow(id, submit, ...children) {
  const form = control("form", { id }, children);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return form;
}

/** An element that is built again only when what it shows has changed, so that a click on it is not lost. */
class Region {
  /** @type {?unknown[]} */
  #sources = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {unknown[]} sources
   * @param {() => unknown} build It gives children, as for `element`.
   * @returns {boolean} Whether it was built again.
   */
  show(sources, build) {
    if (areSame(sources, this.#sources)) return false;
    this.#sources = sources;
    rebuild(this.root, build());
    return true;
  }
}

/**
 * Cuts off the start of a line, if its caret would otherwise be out of sight.
 * @param {string} excerpt
 * @returns {string}
 */
function nearCaret(excerpt) {
  const [line, caret = "", ...rest] = excerpt.split("\n"),
    indent = line.search(/\S/),
    column = caret.indexOf("^");
  if (rest.some(Boolean) || column < indent || indent < 0) return excerpt;
  const cut = Math.max(indent, column - COLUMNS_BEFORE_CARET),
    [mark, gap] = cut > indent ? ["…", " "] : ["", ""];
  return `${mark}${[...line].slice(cut).join("")}\n${gap}${caret.slice(cut)}`;
}

/**
 * @param {Diagnostic} diagnostic
 * @param {boolean} isInFile An expression that was typed has no place worth telling.
 * @returns {HTMLElement}
 */
function diagnosticBlock({ severity, file, line, column, message, excerpt }, isInFile) {
  // It is no link, as the game has only the text of the file from before the mistake.
  const place = isInFile && file && code([file, line, line && column].filter(Boolean).join(":"));
  return element(
    severity === "error" ? "div.diagnostic.error" : "div.diagnostic",
    element("div", place && [place, " "], element("span.severity", `${severity}: `), message),
    excerpt && element("pre", nearCaret(excerpt)),
  );
}

/** Says, beside a control, how its latest request went. */
class Outcome {
  root = control("div", { className: "outcome", role: "status" });

  /** @param {...unknown} words */
  say(...words) {
    this.root.classList.remove("failed");
    this.root.replaceChildren(...element("div", words).childNodes);
  }

  /** @param {unknown} error Anything but a RequestError is a fault of the page's, and is thrown on. */
  refuse(error) {
    if (!(error instanceof RequestError)) throw error;
    const { diagnostics, message } = error;
    this.say(diagnostics.length ? diagnostics.map((diagnostic) => diagnosticBlock(diagnostic, false)) : message);
    this.root.classList.add("failed");
  }

  /**
   * @param {Promise<any>} request
   * @param {(reply: any) => unknown} [words] What to say if it succeeds.
   * @returns {Promise<boolean>} Whether it did.
   */
  report(request, words = () => "") {
    return request.then(
      (reply) => (this.say(words(reply)), true),
      (error) => (this.refuse(error), false),
    );
  }
}

/** A text field that offers names, and takes any other too. */
class NameField {
  static #count = 0;
  #offers = new Region(control("datalist", { id: `offers-${++NameField.#count}` }));

  /**
   * @param {Session} session
   * @param {string} name
   */
  constructor(session, name) {
    // A game can declare values and messages as it goes.
    this.input = textField(name, { onfocus: () => session.fetchNames() });
    this.input.setAttribute("list", this.#offers.root.id);
    this.parts = [this.input, this.#offers.root];
  }

  get value() {
    return this.input.value.trim();
  }

  /** @param {string[]} names */
  offer(names = []) {
    this.#offers.show(names, () => names.map((name) => new Option("", name)));
  }
}

/** Chooses an agent from a list, or on the map. It keeps the id, which outlasts a fresh start of the stream. */
class AgentField {
  id = "";
  #options;

  /**
   * @param {Session} session
   * @param {string} name
   * @param {string} nobody The words for no choice.
   */
  constructor(session, name, nobody) {
    this.session = session;
    this.nobody = nobody;
    this.list = control("select", { ariaLabel: name, onchange: () => this.#choose(this.list.value) });
    this.#options = new Region(this.list);
    const pick = () =>
      session.pick(`Click the ${name.toLowerCase()}`, (_, agent) => agent && this.#choose(idOf(agent)));
    this.parts = [this.list, actionButton("On the map", pick, { title: `Pick the ${name.toLowerCase()} on the map` })];
  }

  /** @param {string} id */
  #choose(id) {
    this.id = id;
    this.session.redraw();
  }

  draw() {
    const { agents, end } = this.session.recording;
    const present = agents.filter((agent) => agent.isPresent(end));
    const offered = [...present.filter((agent) => !agent.fixture), ...present.filter((agent) => agent.fixture)].filter(
      (agent, at) => at < AGENTS_OFFERED || idOf(agent) === this.id,
    );
    if (!offered.some((agent) => idOf(agent) === this.id)) this.id = "";
    this.#options.show(
      offered.flatMap((agent) => [agent.id, agent.name]),
      () => [new Option(this.nobody, ""), offered.map((agent) => new Option(agent.name, idOf(agent)))],
    );
    if (this.list.value !== this.id) this.list.value = this.id;
  }
}

/**
 * An agent as a request names it.
 * @param {Agent} agent
 * @returns {string}
 */
const idOf = (agent) => String(agent.id);
