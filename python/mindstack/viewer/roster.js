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
  /** @type {Agent[]} All but the fixtures, and those with a Mind first. */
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
    const actors = agents.filter((agent) => !agent.fixture);
    this.agents = [...actors.filter((agent) => agent.hasMind), ...actors.filter((agent) => !agent.hasMind)];
    this.findable = [...this.agents, ...agents.filter((agent) => agent.fixture)];
  }

  focusFilter() {
    byId("filter").focus();
  }

  /** @param {number} direction 1 or -1. */
  step(direction) {
    const { listed } = this;
    if (listed.length) this.app.select(listed.at((listed.indexOf(this.app.selected) + direction) % listed.length));
  }

  /** @param {KeyboardEvent} event */
  #onFilterKey(event) {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (direction) this.step(direction);
    else if (event.key === "Enter" || event.key === "Escape") byId("filter").blur();
    else return;
    event.preventDefault();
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
    const { moods, time, selected } = this.app,
      wanted = byId("filter").value.trim().toLowerCase();
    const doing = (agent) => (agent.isPresent(time) ? statusOf(agent, moods, time) : "absent");
    const matches = (agent) =>
      `${agent.name} ${agent.identity.archetype} ${doing(agent)}`.toLowerCase().includes(wanted);
    const before = this.listed.slice(0, ROSTER_ROWS);
    this.listed = wanted ? this.findable.filter(matches) : this.agents;
    const shown = this.listed.slice(0, ROSTER_ROWS),
      more = this.listed.length - shown.length;
    if (!shown.length || shown.length !== before.length || shown.some((agent, at) => agent !== before[at]))
      byId("agents").replaceChildren(...shown.map((agent) => this.#row(agent)), this.remark);
    this.remark.textContent = more ? `${more} more; filter to find them.` : shown.length ? "" : "No agents.";

    for (const agent of shown) {
      const row = this.#row(agent),
        text = doing(agent),
        isChosen = agent === selected;
      if (row.title !== agent.name) row.title = row.children[1].textContent = agent.name;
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
    const listed = moods.all
      .filter((mood) => moods.all.length <= LEGEND_ITEMS || counts.has(mood))
      .slice(0, LEGEND_ITEMS);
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
