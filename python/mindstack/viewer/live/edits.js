// @ts-check
// The dock's tab for changing the game: values, the alert level, messages and sounds.

class EditTab {
  title = "Edit";
  #outcome = new Outcome();
  #subject = element("p.about");
  /** @type {(() => void)[]} Each keeps one row up to date. */
  #drawers = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const rows = [this.#valueRow(), this.#alertRow(), this.#messageRow(), this.#worldValueRow(), this.#soundRow()];
    this.root = element("div.edits", this.#subject, rows, this.#outcome.root);
  }

  draw() {
    const { chosen, isInPast } = this.session;
    const whom = chosen ? `The first three are for ${chosen.name}.` : "Choose an agent for the first three.";
    const when = isInPast ? "You are looking at the past, but an edit changes" : "An edit changes";
    setText(this.#subject, `${when} the game as it is now. ${whom}`);
    this.#subject.classList.toggle("caution", isInPast);
    for (const draw of this.#drawers) draw();
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {unknown[]} fields
   * @param {string} verb
   * @param {() => unknown} submit
   */
  #row(id, label, fields, verb, submit) {
    const act = () => {
      // The outcome goes under the row that was used, where the reader is looking.
      row.after(this.#outcome.root);
      this.#outcome.say();
      submit();
    };
    const row = formRow(id, act, element("span.label", label), element("div.fields", fields, element("button", verb)));
    return row;
  }

  /**
   * @param {Promise<unknown>} request
   * @param {string} words
   */
  #report(request, words) {
    this.#outcome.report(request, () => [words, this.session.status?.paused && " Step to see what follows."]);
  }

  #valueRow() {
    const { session } = this,
      name = new NameField(session, "Name"),
      number = numberField("Number");
    this.#drawers.push(() => name.offer(session.names?.values));
    return this.#row("set-value", "Value", [name.parts, number], "Set", () =>
      this.#report(
        session.orderChosen("set_value", { name: name.value, number: number.valueAsNumber }),
        `Set ${name.value} of ${session.chosen?.name} to ${number.value}.`,
      ),
    );
  }

  #alertRow() {
    const { session } = this,
      number = numberField("Level", { min: "0" }),
      hint = dim();
    this.#drawers.push(() => {
      const { rungs = [], thresholds = [] } = session.chosen?.identity ?? {};
      setText(
        hint,
        (hint.title = rungs
          .map((rung, at) => `${rung} ${short(thresholds[at])}`)
          .slice(1)
          .join(" · ")),
      );
    });
    const row = this.#row("set-alert", "Alert level", [number], "Set", () =>
      this.#report(
        session.orderChosen("set_alert_level", { number: number.valueAsNumber }),
        `Set the alert level of ${session.chosen?.name} to ${number.value}.`,
      ),
    );
    row.lastElementChild?.append(hint);
    return row;
  }

  #messageRow() {
    const { session } = this,
      name = new NameField(session, "Name"),
      subject = new AgentField(session, "Subject", "No subject"),
      number = numberField("Number", { required: false }),
      priority = control("input", { type: "checkbox" });
    this.#drawers.push(() => {
      name.offer(session.names?.messages);
      subject.draw();
    });
    const fields = [name.parts, number, subject.parts, element("label", priority, "Priority")];
    return this.#row("post", "Message", fields, "Post", () =>
      this.#report(
        session.orderChosen("post", {
          name: name.value,
          subject: subject.id || undefined,
          number: number.value ? number.valueAsNumber : undefined,
          priority: priority.checked,
        }),
        `${priority.checked ? "Sent" : "Posted"} ${name.value} to ${session.chosen?.name}.`,
      ),
    );
  }

  #worldValueRow() {
    const { session } = this,
      name = new NameField(session, "Name"),
      number = numberField("Number");
    this.#drawers.push(() => name.offer(session.names?.world_values));
    return this.#row("set-world-value", "World value", [name.parts, number], "Set", () =>
      this.#report(
        session.order("set_world_value", { name: name.value, number: number.valueAsNumber }),
        `Set the world value ${name.value} to ${number.value}.`,
      ),
    );
  }

  #soundRow() {
    const { session } = this,
      loudness = numberField("Loudness", { value: "55" }),
      kind = textField("Kind", { required: false }),
      source = new AgentField(session, "Source", "No source");
    this.#drawers.push(() => source.draw());
    /** @param {Place} place */
    const make = (place) => {
      const position = hostPosition(place, session.recording);
      this.#report(
        session.order("make_sound", {
          position,
          loudness: loudness.valueAsNumber,
          name: kind.value.trim() || undefined,
          agent: source.id || undefined,
        }),
        `Made a sound of ${loudness.value} dB at (${position.map((along) => short(along, 1)).join(", ")}).`,
      );
    };
    return this.#row("make-sound", "Sound", [loudness, dim("dB"), kind, source.list], "Place on the map", () =>
      session.pick("Click where the sound is made", make),
    );
  }
}

/**
 * A place on the map, in the host's axes and units.
 * @param {Place} place
 * @param {Recording & {up?: string, unitsPerMetre?: number}} recording
 * @returns {number[]}
 */
function hostPosition({ x, y, height = 0 }, { up = "z", unitsPerMetre = 1 }) {
  const axes = [x, y].toSpliced("xyz".indexOf(up), 0, Number.isFinite(height) ? height : 0);
  return axes.map((metres) => metres * unitsPerMetre);
}
