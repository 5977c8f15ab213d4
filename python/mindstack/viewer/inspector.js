// The inspector: all that is known of the chosen agent at one moment.

const METER_ROWS = 8;
const UNFOLLOWED_NOTICE =
  "This agent was not followed at this time, so only its place, alert level and stack are known. " +
  "In a large World, the debugger streams the rest only for the agents that have been chosen.";
const THINNED_NOTICE =
  "This replay was thinned to fit, and has only this agent's place, alert level and stack. " +
  "Filter the list by “detailed” for the agents that have the rest.";

/** @param {Rewind} rewind */
const unsampledNotice = (rewind) =>
  `${breakPhrase(rewind)} How it stands is not known until the next sample` +
  (rewind.sampledAt < Infinity ? `, at ${seconds(rewind.sampledAt)}.` : ".");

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
  constructor(app) {
    this.app = sourceView.app = app;
    this.level = element("output");
    this.heading = new Section("heading");
    this.notice = new Section("not-known");
    this.stack = new Section("stack", "Stack");
    this.outlines = new Outlines(app);
    this.alert = new Section("alert", "Alert level", this.level);
    this.awareness = new Section("awareness", "Awareness");
    this.states = new Section("states", "States over time");
    this.scores = new Scores(app);
    this.setbacks = new Section("setbacks", "Latest setbacks");
    this.knowledge = new Section("knowledge", "Now");
    this.values = new ValueCharts(app, "values", "Values");
    this.ties = new Section("ties", "Claims and memory");
    this.world = new ValueCharts(app, "world", "World values");
    this.history = new AgentHistory(app);
    const chart = (Chart, section, id) =>
      new Chart(app, section.body.appendChild(Object.assign(element("canvas"), { id })));
    this.alertPlot = chart(AlertPlot, this.alert, "alert-plot");
    this.stateStrip = chart(StateStrip, this.states, "state-strip");
    Section.holdWhilePressed(byId("inspector"), () => app.redraw());
    byId("inspector").onclick = (event) => {
      if (event.target.agent?.identity && Section.isPlain(event)) app.select(event.target.agent);
    };
  }

  draw() {
    const { selected: agent, time, moods, recording } = this.app;
    byId("inspector").hidden = !agent;
    if (!agent) return;
    const rewind = recording.timeline.rewindAt(time);
    // From a rewind to the next sample, all that the recording has is from the World that was abandoned.
    const unsampled = rewind && time < rewind.sampledAt ? rewind : null;
    const present = !unsampled && agent.isPresent(time),
      isDetailed = agent.isDetailed(time),
      isKnown = present && isDetailed;
    const stack = present ? agent.part("stack", time) : null,
      mood = moods.at(agent, time),
      tags = agent.tagsAt(time);

    this.heading.show([agent, agent.name, agent.identity, present, unsampled, mood, tags], () =>
      this.#heading(agent, present, unsampled, mood, tags),
    );
    const lack = recording.thinned ? THINNED_NOTICE : UNFOLLOWED_NOTICE;
    const notice = unsampled ? unsampledNotice(unsampled) : present && !isDetailed ? lack : "";
    this.notice.show([notice], () => notice);
    this.stack.show(
      [stack, agent.latest(agent.transitions, time), rewind, isDetailed, agent.spellAt(time)],
      () => stack && this.#stack(agent, stack, time),
    );
    this.outlines.draw(agent, isKnown ? stack : null, time);
    this.scores.draw(agent, isKnown ? stack : null, time);
    this.#drawKnowledge(agent, present, isKnown);
    const values = isKnown ? agent.parts.values : null;
    this.values.draw(values, (version) => readPart("values", version), agent);
    this.world.draw(unsampled ? null : recording.worldValues, (sample) => sample.values, null);
    this.history.draw(agent, time);

    const isEverAlert = agent.identity.rungs.length > 0 || agent.levels.length > 1 || agent.levels[0].level !== 0;
    this.alert.root.hidden = !isEverAlert;
    this.states.root.hidden = !agent.hasMind;
    this.level.value = present ? agent.levelAt(time).toFixed(2) : "";
    if (isEverAlert) this.alertPlot.draw();
    if (agent.hasMind) this.stateStrip.draw();
  }

  /** What the agent senses, holds and remembers. */
  #drawKnowledge(agent, present, isKnown) {
    const { time, recording } = this.app;
    const part = (kind) => (isKnown ? agent.part(kind, time) : null);
    // What others know of this agent is recorded with them.
    const isPartial = isKnown && recording.agents.some((other) => !other.isDetailed(time) && other.isPresent(time));
    const caveat = (what) => isPartial && element("div.caveat", `Others' ${what} shown only if they are followed.`);

    const meters = isKnown ? this.#meters(agent) : [];
    this.awareness.show(
      [agent, isPartial, meters.map(({ other, level }) => `${other.id} ${level}`).join()],
      () => meters.length && [meters.map(meterRow), caveat("awareness of it is")],
    );
    const setback = isKnown ? agent.latest(agent.setbacks, time) : null;
    this.setbacks.show([setback], () => setback && latestSetbacks(agent, time).map((it) => momentRow(this.app, it)));
    const [ties, relations] = ["ties", "relations"].map(part),
      holds = isKnown ? recording.claimsOn(agent, time) : [];
    const holders = holds.map(({ holder, purpose }) => `${holder.id} ${purpose}`).join();
    this.ties.show([ties, relations, holders, isPartial], () => {
      const known = this.#ties(ties, relations, holds);
      return known && [known, caveat("claims on it are")];
    });
    const place = present ? this.#place(agent.poseAt(time)) : "",
      known = ["attention", "tasks", "goals", "inbox"].map(part);
    this.knowledge.show([place, ...known], () =>
      known.every(Boolean) ? this.#knowledge(agent, place, ...known) : facts([["Position", place]]),
    );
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

  #heading(agent, present, unsampled, mood, tags) {
    const { archetype, faction, key } = agent.identity;
    const absence = unsampled ? "not known" : "not in the World";
    const status = present ? statusOf(agent, this.app.moods, this.app.time) || "no Mind" : absence;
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

  #stack(agent, stack, time) {
    const pushes = agent.pushesAt(time),
      gap = gapBefore(agent, time, this.app.recording.timeline.horizonAt(time));
    const unknown = agent.isDetailed(time) ? `from before ${gap ? gapName(gap) : "the recording"}` : "cause not known";
    return stack.toReversed().map((state, depth) => {
      const below = stack[stack.length - 2 - depth],
        push = pushes[stack.length - 1 - depth];
      const change = state.activity && this.#lastChange(agent, time, state, push);
      const role = [
        state.kind,
        runsJob(below) && `job of ${below.activity}`,
        state.rung >= 0 && `rung ${state.rung}`,
        !state.entered && "passed through",
      ];
      const frame = element(
        "div.frame",
        split(bold(state.name), role.filter(Boolean).join(" · ")),
        element("div", push ? [dim(seconds(push.time), " "), originPhrase(push)] : dim(unknown)),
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
  #lastChange(agent, time, state, push) {
    for (const record of agent.recall(agent.transitions, time)) {
      if (record === push) break;
      const isStart = record.kind === "node" && record.detail === "started",
        isChange = isStart || record.kind === "machine_state" || record.kind === "decision";
      if (isChange && record.name === state.activity) return record;
    }
    return null;
  }

  #knowledge(agent, place, { enemy, cause, seen }, tasks, goals, inbox) {
    const none = () => agent.hasMind && dim("none");
    return facts([
      [
        "Tasks",
        lines(tasks, ({ name, lane, owner, running }, at) => [
          running ? name : dim(name),
          dim(` ${lane} · ${owner}${running ? "" : " · waiting"}`),
          goals[at] && element("div.goal", goalPhrase(goals[at], this.app.recording)),
        ]) || none(),
      ],
      ["Inbox", lines(inbox, ({ name, sender }) => [name, sender && [dim(" from "), agentLink(sender)]]) || none()],
      ["Enemy", agentLink(enemy)],
      ["Alerted by", cause && [cause.name, cause.subject && [dim(" of "), agentLink(cause.subject)]]],
      ["Sees", lines(seen, agentLink)],
      ["Position", place],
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
}
