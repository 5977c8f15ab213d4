// The inspector: all that is known of the chosen agent at one moment.

const HISTORY_ROWS = 16;
const CONDITION_ROWS = 3;
const METER_ROWS = 8;
/** How many of the latest setbacks are searched for different ones. */
const SETBACKS_SEARCHED = 200;

/** A titled part of the inspector. It is built again only when what it shows has changed, and hides when empty. */
class Section {
  #sources = null;

  constructor(id, title, extra) {
    this.body = element("div");
    this.root = Object.assign(element("section", title && element("h3", title, extra), this.body), { id });
    byId("inspector").append(this.root);
  }

  /** Returns whether it was built again. */
  show(sources, build) {
    if (this.#sources?.every((source, at) => source === sources[at])) return false;
    this.#sources = sources;
    this.body.replaceChildren(...element("div", build()).childNodes);
    this.root.hidden = !this.body.firstChild;
    return true;
  }
}

const split = (left, right) => element("div.split", element("span", left), element("span.dim", right));

const lines = (items, line) => items.length && items.map((item) => element("div", line(item)));

/** `rows` are pairs of a name and a value; those with no value are left out. */
function facts(rows) {
  const known = rows.filter(([, value]) => value);
  return (
    known.length &&
    element(
      "dl.facts",
      known.map(([name, value]) => [element("dt", name), element("dd", value)]),
    )
  );
}

function bar(share, colour) {
  const made = tinted(element("div.bar"), colour);
  made.style.setProperty("--share", `${clamp(share, 0, 1) * 100}%`);
  return made;
}

/** @param {{other: Agent, level: number, isOwn: boolean}} meter */
const meterRow = ({ other, level, isOwn }) =>
  element(
    "div.option",
    split(
      isOwn ? [dim("of "), agentLink(other)] : [agentLink(other), dim(" is aware of it")],
      `${Math.floor(level * 100)}%`,
    ),
    bar(level, meterColour(level)),
  );

class Inspector {
  #everything = false;

  constructor(app) {
    this.app = sourceView.app = app;
    this.level = element("output");
    this.scorer = element("output");
    const toggle = Object.assign(element("button", "All records"), { id: "all-records", ariaPressed: "false" });
    toggle.onclick = () => {
      toggle.ariaPressed = this.#everything = !this.#everything;
      app.redraw();
    };
    this.heading = new Section("heading");
    this.stack = new Section("stack", "Stack");
    this.outlines = new Outlines(app);
    this.alert = new Section("alert", "Alert level", this.level);
    this.awareness = new Section("awareness", "Awareness");
    this.states = new Section("states", "States over time");
    this.scores = new Section("scores", "Brain scores", this.scorer);
    this.setbacks = new Section("setbacks", "Latest setbacks");
    this.knowledge = new Section("knowledge", "Now");
    this.ties = new Section("ties", "Claims and memory");
    this.world = new Section("world", "World values");
    this.history = new Section("history", "History", toggle);
    const chart = (Chart, section, id) =>
      new Chart(app, section.body.appendChild(Object.assign(element("canvas"), { id })));
    this.alertPlot = chart(AlertPlot, this.alert, "alert-plot");
    this.stateStrip = chart(StateStrip, this.states, "state-strip");
    // On the press, since a row may be built again before the release while the replay plays.
    byId("inspector").onpointerdown = ({ target }) => {
      if (target.closest(".where")) return;
      if (target.agent?.poses.length) app.select(target.agent);
      else if (target.closest(".moment")) app.pauseAt(target.closest(".moment").time);
    };
  }

  draw() {
    const { selected: agent, time, moods, recording } = this.app;
    byId("inspector").hidden = !agent;
    if (!agent) return;
    const present = agent.isPresent(time),
      pose = agent.poseAt(time),
      mood = moods.at(agent, time);
    const part = (kind) => (present ? agent.part(kind, time) : null);
    const [stack, scores, ...known] = ["stack", "scores", "attention", "tasks", "inbox", "values"].map(part);
    const transition = lastAt(agent.transitions, time);
    const place = present ? this.#place(pose) : "";

    const tags = agent.tagsAt(time);
    this.heading.show([agent, present, mood, tags], () => this.#heading(agent, present, mood, tags));
    this.stack.show([stack, transition], () => stack && this.#stack(agent, stack, transition));
    this.outlines.draw(agent, stack, time);
    // The scores are those of the highest Brain, which goes on scoring under its job.
    const brain = stack?.findLast(({ kind }) => kind === "Brain");
    this.scorer.value = brain && brain !== stack.at(-1) ? brain.name : "";
    this.scores.show([scores, stack], () => (brain === stack?.at(-1) || runsJob(brain)) && this.#scores(scores ?? []));
    const meters = present ? this.#meters(agent) : [];
    this.awareness.show([agent, meters.map(({ other, level }) => `${other.id} ${level}`).join()], () =>
      meters.map(meterRow),
    );
    const setback = lastAt(agent.setbacks, time);
    this.setbacks.show([agent, setback], () => this.#setbacks(agent.setbacks, setback));
    const [ties, relations] = ["ties", "relations"].map(part),
      holds = present ? recording.claimsOn(agent, time) : [];
    const holders = holds.map(({ holder, purpose }) => `${holder.id} ${purpose}`).join();
    this.ties.show([ties, relations, holders], () => this.#ties(ties, relations, holds));
    const world = recording.worldValues[lastAt(recording.worldValues, time)];
    this.world.show([world], () => world && facts(world.values.map(({ name, value }) => [name, amount(value, 3)])));
    this.knowledge.show([place, ...known], () => present && this.#knowledge(agent, place, ...known));
    const records = this.#everything ? agent.records : agent.transitions,
      last = lastAt(records, time);
    this.history.show([records, last], () => this.#history(records, last));

    agent.isEverAlert = agent.identity.rungs.length > 0 || agent.levels.length > 1 || agent.levels[0].level > 0;
    this.alert.root.hidden = !agent.isEverAlert;
    this.states.root.hidden = !agent.hasMind;
    this.level.value = pose.alert.toFixed(1);
    if (agent.isEverAlert) this.alertPlot.draw();
    if (agent.hasMind) this.stateStrip.draw();
  }

  /** In the host's own axes and units. */
  #place({ x, y, height, light }) {
    const { up, unitsPerMetre } = this.app.recording;
    const axes = [x, y].toSpliced("xyz".indexOf(up), 0, height).map((metres) => short(metres * unitsPerMetre, 1));
    const { floors } = this.app.map,
      floor = floors?.all.length > 1 ? `, ${floorName(floors.indexAt({ height }))}` : "";
    return `(${axes.join(", ")})${floor}${light < 1 ? `, lit ${Math.round(light * 100)}%` : ""}`;
  }

  /**
   * The agent's meters for others, and then those of others for it.
   * @param {Agent} agent
   * @returns {{other: Agent, level: number, isOwn: boolean}[]}
   */
  #meters(agent) {
    const { recording, time } = this.app;
    const metersOf = (observer) => (observer.isPresent(time) && observer.part("awareness", time)) || [];
    const own = metersOf(agent).map(({ target, level }) => ({ other: target, level, isOwn: true }));
    const others = recording.agents.flatMap((other) =>
      (other.parts.awareness ? metersOf(other) : [])
        .filter(({ target }) => target === agent)
        .map(({ level }) => ({ other, level, isOwn: false })),
    );
    return [own, others].flatMap((meters) => meters.sort((a, b) => b.level - a.level).slice(0, METER_ROWS));
  }

  #heading(agent, present, mood, tags) {
    const { archetype, faction, key } = agent.identity;
    const status = present ? statusOf(agent, this.app.moods, this.app.time) || "no Mind" : "not in the World";
    const about = [archetype, faction && `faction ${faction}`, ...tags, key && `key ${key}`, `id ${agent.id}`];
    return [
      element(
        "h2",
        element("span", agent.name),
        tinted(element("span.pill", status), (present && mood?.colour) || INK.dim),
      ),
      dim(about.filter(Boolean).join(" · ")),
    ];
  }

  #stack(agent, stack, transition) {
    let pushes = agent.transitions[transition]?.pushes;
    return stack.toReversed().map((state, depth) => {
      const below = stack[stack.length - 2 - depth];
      const push = pushes?.record.name === state.name ? pushes.record : null;
      const change = state.activity && this.#lastChange(agent, transition, state, push && pushes);
      pushes = push && pushes.below;
      const role = [
        state.kind,
        runsJob(below) && `job of ${below.activity}`,
        state.rung >= 0 && `rung ${state.rung}`,
        !state.entered && "passed through",
      ];
      const frame = element(
        "div.frame",
        split(bold(state.name), role.filter(Boolean).join(" · ")),
        element("div", push ? [dim(seconds(push.time), " "), originPhrase(push)] : dim("from before the recording")),
        state.activity &&
          element(
            "div",
            "▸ ",
            bold(state.activity),
            state.machine !== state.name && state.machine && ` of ${state.machine}`,
            state.suspended && ` (${state.suspended} suspended)`,
            state.target && state.target !== agent && [" → ", agentLink(state.target)],
            change && [dim(" ", seconds(change.time), " "), originPhrase(change)],
          ),
      );
      return tinted(frame, this.app.moods.ofState(agent.identity, state).colour);
    });
  }

  /** The record of a State beginning its present activity. */
  #lastChange({ transitions }, from, state, pushes) {
    for (let at = from; at >= 0 && transitions[at] !== pushes?.record; --at) {
      const record = transitions[at],
        isStart = record.kind === "node" && record.detail === "started",
        isChange = isStart || record.kind === "machine_state" || record.kind === "decision";
      if (isChange && record.name === state.activity) return record;
    }
    return null;
  }

  #scores(options) {
    const best = Math.max(1, ...options.map(({ score }) => score));
    return options.map(({ name, target, wins, excluded, score, weight, momentum, factors }) => {
      const colour = wins ? this.app.moods.named(name).colour : INK.scenery;
      const title = [wins ? bold(name) : name, target && [" → ", agentLink(target)]];
      if (excluded) return element("div.option.excluded", title, dim(": ", withLinks(excluded, this.app.recording)));
      const rows = factors.map((factor) =>
        element(
          "div.factor",
          element("span", factor.name),
          element("span", `${amount(factor.input)} →`),
          bar(factor.score, colour),
          element("span", factor.score.toFixed(2)),
        ),
      );
      const multipliers =
        rows.length && `× weight ${short(weight)}${momentum === 1 ? "" : ` × momentum ${short(momentum)}`}`;
      return element(
        "div.option",
        split(title, bold(score.toFixed(2))),
        score && bar(score / best, colour),
        rows,
        multipliers && element("div.multipliers", multipliers),
      );
    });
  }

  #knowledge(agent, place, { enemy, cause, seen }, tasks, inbox, values) {
    const none = () => agent.hasMind && dim("none");
    return facts([
      [
        "Tasks",
        lines(tasks, ({ name, lane, owner, running }) => [
          running ? name : dim(name),
          dim(` ${lane} · ${owner}${running ? "" : " · waiting"}`),
        ]) || none(),
      ],
      ["Inbox", lines(inbox, ({ name, sender }) => [name, sender && [dim(" from "), agentLink(sender)]]) || none()],
      ["Enemy", agentLink(enemy)],
      ["Alerted by", cause && [cause.name, cause.subject && [dim(" of "), agentLink(cause.subject)]]],
      ["Sees", lines(seen, agentLink)],
      ["Position", place],
      ...values.map(({ name, value }) => [name, short(value, 3)]),
    ]);
  }

  #ties(ties, relations, holds) {
    const { claims = [], entries = [] } = ties ?? {},
      { count = 0, strongest = [] } = relations ?? {};
    const opinion = ({ other, name, number, stance }) => [
      name ? [`${name} ${amount(number, 3)}`, dim(" of ")] : [stance, dim(" towards ")],
      agentLink(other),
    ];
    return facts([
      ["Claims", lines(claims, ({ purpose, target }) => [purpose, dim(" on "), agentLink(target)])],
      ["Claimed by", lines(holds, ({ holder, purpose }) => [agentLink(holder), dim(" for "), purpose])],
      ...entries.map(({ name, agent, point }) => [name, heldPhrase(agent, point, this.app.recording)]),
      [
        "Relations",
        count && [lines(strongest, opinion), count > strongest.length && dim(`and ${count - strongest.length} more`)],
      ],
    ]);
  }

  /** The latest preemption, the latest claim that failed, and the latest failures of a few conditions. */
  #setbacks(records, last) {
    const latest = new Map();
    let conditions = 0;
    for (const record of records.slice(Math.max(0, last + 1 - SETBACKS_SEARCHED), last + 1).reverse()) {
      const isCondition = record.kind === "condition",
        sort = isCondition ? `${record.where} ${record.name}` : record.kind;
      if (!latest.has(sort) && (!isCondition || ++conditions <= CONDITION_ROWS)) latest.set(sort, record);
    }
    return [...latest.values()].map((record) => this.#moment(record));
  }

  #history(records, last) {
    if (last < 0) return dim("Nothing yet.");
    return records
      .slice(Math.max(0, last + 1 - HISTORY_ROWS), last + 1)
      .reverse()
      .map((record) => this.#moment(record));
  }

  #moment(record) {
    const words = element("span", recordPhrase(record, this.app.recording), " ", originPhrase(record));
    return Object.assign(element("div.moment", element("span", record.time.toFixed(2)), words), { time: record.time });
  }
}
