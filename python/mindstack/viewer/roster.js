// The list of agents, and the legend of moods.

const ROSTER_ROWS = 500,
  LEGEND_ITEMS = 14;

/**
 * What an agent that is present is doing, in a word or two; perhaps nothing, if it has no Mind.
 * @param {Agent} agent
 * @param {Moods} moods
 * @param {number} time
 * @returns {string}
 */
function statusOf(agent, moods, time) {
  if (agent.fixture) return fixtureStatus(agent, time);
  return moods.at(agent, time)?.name ?? (agent.tagsAt(time).includes("Hidden") ? "hidden" : "");
}

class Roster {
  #rows = new WeakMap();
  #chosen = null;
  /** @type {Agent[]} All but the fixtures: people before things, and those with a Mind first. */
  agents = [];
  /** @type {Agent[]} Only a filter finds the fixtures. */
  findable = [];
  /** The agents that pass the filter, in the list's order. */
  listed = [];

  constructor(app) {
    this.app = app;
    this.remark = element("p.dim");
    byId("filter").oninput = () => app.redraw();
    byId("filter").onkeydown = (event) => this.#onFilterKey(event);
  }

  grow() {
    const { agents } = this.app.recording;
    const groups = [[], [], [], []];
    for (const agent of agents) if (!agent.fixture) groups[2 * isThing(agent) + !agent.hasMind].push(agent);
    this.agents = groups.flat();
    this.findable = [...this.agents, ...agents.filter((agent) => agent.fixture)];
  }

  focusFilter() {
    byId("filter").focus();
    byId("filter").select();
  }

  /** @param {number} direction 1 or -1. */
  step(direction) {
    const listed = this.#find(),
      at = listed.indexOf(this.app.selected);
    if (listed.length) this.app.select(listed.at((at < 0 ? Math.min(direction, 0) : at + direction) % listed.length));
  }

  /** @param {KeyboardEvent} event */
  #onFilterKey(event) {
    if (event.isComposing) return;
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter") this.#chooseMatch();
    if (direction) this.step(direction);
    else if (event.key === "Enter" || event.key === "Escape") byId("filter").blur();
    else return;
    event.preventDefault();
  }

  /** Chooses the only match, or the only one whose whole name was typed. */
  #chooseMatch() {
    const found = this.#find(),
      wanted = comparable(byId("filter").value);
    const best = found.length > 1 ? found.filter(({ name }) => comparable(name) === wanted) : found;
    if (best.length === 1) this.app.select(best[0]);
  }

  #doing(agent) {
    const { moods, time } = this.app;
    return agent.isPresent(time) ? statusOf(agent, moods, time) : "absent";
  }

  /** @returns {Agent[]} Those that pass the filter, in the list's order. */
  #find() {
    const words = comparable(byId("filter").value).match(/\S+/g);
    if (!words) return this.agents;
    const { time, recording } = this.app,
      isThinned = recording.thinned !== "";
    return this.findable.filter((agent) => matchesFilter(agent, words, time, this.#doing(agent), isThinned));
  }

  #row(agent) {
    if (!this.#rows.has(agent)) {
      const row = element("div.row", element("i.dot"), element("span.name", agent.name), element("span.doing"));
      Object.assign(row, { role: "option", title: agent.name, onclick: () => this.app.select(agent) });
      this.#rows.set(agent, row);
    }
    return this.#rows.get(agent);
  }

  draw() {
    const { moods, time, selected } = this.app;
    const before = this.listed.slice(0, ROSTER_ROWS);
    this.listed = this.#find();
    const shown = this.listed.slice(0, ROSTER_ROWS),
      more = this.listed.length - shown.length;
    if (!shown.length || shown.length !== before.length || shown.some((agent, at) => agent !== before[at]))
      byId("agents").replaceChildren(...shown.map((agent) => this.#row(agent)), this.remark);
    const none = this.findable.length ? "No agent matches." : "No agents.";
    setText(this.remark, more ? `${more} more; filter to find them.` : shown.length ? "" : none);

    for (const agent of shown) {
      const row = this.#row(agent),
        text = this.#doing(agent),
        isChosen = agent === selected;
      if (row.title !== agent.name) row.title = row.children[1].textContent = agent.name;
      row.classList.toggle("thing", isThing(agent));
      if (row.shows === text && row.ariaSelected === String(isChosen)) continue;
      row.lastChild.textContent = row.shows = text;
      row.ariaSelected = isChosen;
      row.classList.toggle("absent", !agent.isPresent(time));
      tinted(row, moods.colourAt(agent, time));
    }
    if (selected !== this.#chosen) this.#reveal(this.#rows.get((this.#chosen = selected)));
  }

  /** `scrollIntoView` would also scroll the notebook around the page. */
  #reveal(row) {
    if (!row?.isConnected) return;
    const list = byId("agents");
    list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
    list.scrollLeft = clamp(list.scrollLeft, row.offsetLeft + row.offsetWidth - list.clientWidth, row.offsetLeft);
  }
}

class Legend {
  #shows = null;

  constructor(app) {
    this.app = app;
  }

  draw() {
    const { moods, time } = this.app,
      counts = this.app.countMoods(time);
    const worthy = moods.all.filter((mood) => moods.all.length <= LEGEND_ITEMS || counts.has(mood));
    const commonest = worthy.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, LEGEND_ITEMS);
    const listed = worthy.filter((mood) => commonest.includes(mood));
    const shows = listed.map((mood) => [mood.name, mood.colour, counts.get(mood)]).join();
    if (shows === this.#shows) return;
    this.#shows = shows;
    byId("legend").replaceChildren(
      ...listed.map((mood) =>
        element(
          counts.has(mood) ? "span" : "span.unused",
          tinted(element("i.dot"), mood.colour),
          mood.name,
          dim(String(counts.get(mood) ?? 0)),
        ),
      ),
    );
  }
}
