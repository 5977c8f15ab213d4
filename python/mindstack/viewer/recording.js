// What a recording says of the World. It can grow, as the debugger's does.

const TRANSITIONS = new Set(["push", "pop", "machine_state", "decision", "event"]);
const JUST_BEFORE = 1e-6;
/** Release 0.1 wrote no entry from this one on. */
const FIRST_NEW_ENTRY = ENTRIES.indexOf("scoring");

/**
 * @typedef {Stamp & {decidedAt: number, isChange: boolean, isByLot: boolean, scores: object}} Scoring One think of a
 * Brain. `scores` is a version of that part.
 */

class Recording {
  title = "";
  /** What was left out to make the page fit a size, as a sentence. */
  thinned = "";
  /** @type {?TileMap} */
  map = null;
  /** @type {{height: number, segments: {from: Point, to: Point}[]}[]} By floor, from the lowest. */
  walls = [];
  lampRadius = 0;
  start = 0;
  end = 0;
  /** It goes up with every `append`. */
  revision = 0;
  /** It goes up with every entry that says something of an agent. */
  news = 0;
  /** Whether nothing in it is newer than release 0.1. */
  isOld = true;
  /** @type {Agent[]} */
  agents = [];
  frames = [];
  notes = [];
  sounds = [];
  /** @type {AgentRecord[]} */
  transitions = [];
  /** @type {AgentRecord[]} The records of events. */
  faults = [];
  worldValues = [];
  /** @type {Agent[]} An agent is added whenever it joins `agents`, or an `append` changes its stack or identity. */
  changed = [];
  timeline = new Timeline();
  #known = new Map();
  #nodes = new Map();
  #sources = new Map();
  /** The latest note with each text. */
  #notes = new Map();
  #status = null;
  /** The records that may be transitions, and of which entries that are yet to come may tell more. */
  #unsettled = [];
  #touched = new Set();
  #listed = new Set();
  /** The agents that have more than one identity. */
  #changeable = new Set();
  #posed = 0;
  #segment = null;
  /** The latest record or part, to which a `height` belongs. */
  #latest = {};
  #time = 0;
  #serial = 0;
  #firstPosedAt = null;

  /** @param {ArrayBuffer} [buffer] */
  constructor(buffer = new ArrayBuffer(0)) {
    this.append(buffer);
  }

  /**
   * Takes further whole entries, at a cost that follows their size. The buffer is kept, and must not be changed.
   * @param {ArrayBuffer} buffer
   */
  append(buffer) {
    const hadStarted = this.#firstPosedAt !== null;
    const file = new Fields(new DataView(buffer), 0, buffer.byteLength);
    while (file.more) {
      const number = file.byte(),
        size = file.count(),
        start = file.take(size);
      ++this.#serial;
      if (!ENTRIES[number]) continue;
      if (number >= FIRST_NEW_ENTRY) this.isOld = false;
      this.#read(ENTRIES[number], new Fields(file.view, start, start + size, this.#segment));
    }
    this.end = this.#time;
    // The replay opens on its first agent, and not on the empty World that was sampled before it.
    this.start = this.#firstPosedAt ?? this.end;
    if (!hadStarted) for (const note of this.notes) note.time = Math.max(note.time, this.start);
    this.#findTransitions();
    this.#listAgents();
    ++this.revision;
  }

  /** The debugger's latest status, or null. */
  get status() {
    const latest = this.#status;
    return latest && (latest.value ??= JSON.parse(latest.text));
  }

  /** How many seconds the World's clock was behind the recording's at the latest status, as it is after a rewind. */
  get clockLag() {
    return this.#status ? this.#status.time - this.status.time : 0;
  }

  /**
   * Gives each agent the `identity` and the `name` that it had at `time`.
   * @param {number} time
   */
  showAsAt(time) {
    for (const agent of this.#changeable) agent.showAsAt(time);
  }

  /** The notes after `from` and up to `to`, without those that others have replaced by then. */
  notesBetween(from, to) {
    const { notes } = this;
    return notes.slice(lastAt(notes, from) + 1, lastAt(notes, to) + 1).filter((note) => !(note.successor?.time <= to));
  }

  /**
   * The lines around a place as they stood at `time`, or as they first did; or null.
   * @param {string} where
   * @param {number} time
   * @returns {?{first: number, text: string}}
   */
  sourceOf(where, time) {
    const versions = this.#sources.get(where) ?? [];
    return versions[Math.max(0, lastAt(versions, time))] ?? null;
  }

  agentWithId(id) {
    return this.#known.get(id);
  }

  /** The claims that are held on `target` at `time`, one for each holder and purpose. */
  claimsOn(target, time) {
    return this.agents.flatMap((holder) => {
      const claims = (holder.parts.ties && holder.isPresent(time) && holder.part("ties", time)?.claims) || [];
      const purposes = new Set(claims.filter((claim) => claim.target === target).map(({ purpose }) => purpose));
      return [...purposes].map((purpose) => ({ holder, purpose }));
    });
  }

  /**
   * The nodes of a State as they stood at `time`, or null.
   * @param {string} state
   * @param {number} time
   * @returns {?TreeNode[]}
   */
  nodesOf(state, time) {
    const versions = this.#nodes.get(state) ?? [];
    return versions[lastAt(versions, time)]?.nodes ?? null;
  }

  /** Whether a node's record is a transition shows only in the entries that follow it, so the latest are redone. */
  #findTransitions() {
    const records = this.#unsettled;
    while (this.transitions.at(-1)?.serial >= records[0]?.serial) this.transitions.pop().agent.transitions.pop();
    for (const record of records) {
      if (record.kind === "node" && !this.#changesCourse(record)) continue;
      record.agent.addTransition(record);
      this.transitions.push(record);
    }
    const open = records.findIndex(({ kind, time }) => kind === "node" && time === this.end);
    this.#unsettled = open < 0 ? [] : records.slice(open);
  }

  #listAgents() {
    const touched = [...this.#touched].filter(({ poses }) => poses.length).sort((a, b) => a.order - b.order);
    this.#touched.clear();
    for (const agent of touched) {
      if (!agent.parts.identity || !agent.parts.stack) continue;
      agent.showAsAt(Infinity);
      if (agent.parts.identity.length > 1) this.#changeable.add(agent);
      if (!this.#listed.has(agent)) this.agents.push(agent);
      this.#listed.add(agent);
      this.changed.push(agent);
    }
  }

  /**
   * Whether a `node` record starts or aborts what the agent is seen to do: an activity, or a named node that lasts.
   * @param {object} record
   * @returns {boolean}
   */
  #changesCourse({ agent, name, detail, number, time }) {
    if (detail !== "started" && detail !== "aborted") return false;
    const when = detail === "started" ? time : time - JUST_BEFORE;
    const isNamedIn = ({ state, indices }) => {
      const node = indices.includes(number) && this.nodesOf(state, when)?.[number];
      return node && node.name && node.path === name;
    };
    return Boolean(
      agent.part("stack", when)?.some(({ activity }) => activity === name) ||
      agent.part("running_nodes", when)?.some(isNamedIn),
    );
  }

  #read(kind, f) {
    const time = this.#time;
    switch (kind) {
      case "world":
        return Object.assign(this, {
          title: f.text(),
          up: "xyz"[f.byte()],
          unitsPerMetre: f.double(),
          trimmed: f.count() > 0,
          lost: f.count(),
          thinned: f.more ? f.text() : "",
        });
      case "map":
        this.map = { columns: f.count(), rows: f.count(), tile: f.double(), x: f.double(), y: f.double(), floors: [] };
        return (this.map.tiles = f.bytes(this.map.columns * this.map.rows));
      case "floor":
        if (!this.map) throw new Error("it has a floor, but no map");
        return this.map.floors.push({ height: f.double(), tiles: f.bytes(this.map.tiles.length) });
      case "lamp_radius":
        return (this.lampRadius = f.double());
      case "height":
        return (this.#latest.height = f.integer() / 100);
      case "segment":
        return (this.#segment = { texts: [""], agents: [null], sums: new Map() });
      case "text":
        return f.segment.texts.push(f.text(f.end - f.at));
      case "agent":
        return f.segment.agents.push(this.#agent(f.id()));
      case "time":
        if ((this.#time = f.double()) < time) throw new Error("its time goes back");
        return;
      case "frame":
        this.timeline.addFrame(time);
        return this.frames.push({ time });
      case "note":
        if (this.notes.length) this.#notes.set(this.notes.at(-1).name, this.notes.at(-1));
        return this.notes.push({ time, kind, agent: f.agent(), name: f.text() });
      case "supersedes": {
        const earlier = this.#notes.get(f.text());
        return earlier && (earlier.successor ??= this.notes.at(-1));
      }
      case "walls":
        return this.walls.push({ height: f.double(), segments: f.list(() => ({ from: f.point(), to: f.point() })) });
      case "status":
        return (this.#status = { time, text: f.text(f.end - f.at), value: null });
      case "rewind":
        return this.timeline.addRewind(time, this.#serial, f.count() === 0, f.more ? f.double() : null);
      case "source":
        return listIn(this.#sources, f.name()).push({ time, first: f.count(), text: f.text() });
      case "level":
        return f.agent().addLevel(time, f.thousandths());
      case "detail":
        return f.agent().addDetail(time, this.#serial, f.count() > 0);
      case "event":
        return f.agent().events.push({ time, kind: f.name(), where: f.name(), message: f.text() });
      case "scoring":
        return this.#readScoring(f);
      case "record":
        return this.#readRecord(f);
      case "pose":
        return this.#readPose(f);
      case "world_values":
        return this.worldValues.push({ time, values: PART_READERS.values(f) });
      case "nodes":
        return listIn(this.#nodes, f.name()).push({ time, nodes: readNodes(f) });
      case "gone": {
        const agent = f.agent();
        f.segment.sums.delete(agent);
        return agent.presence.push({ time, present: false });
      }
      default:
        return this.#keepPart(kind, f);
    }
  }

  #keepPart(kind, f) {
    const agent = f.agent(),
      era = this.timeline.rewinds.length;
    this.#latest = { time: this.#time, serial: this.#serial, era, spell: agent.spell, fields: f, value: null };
    (agent.parts[kind] ??= []).push(this.#latest);
    ++this.news;
    if (CONSTANT_PARTS.has(kind)) this.#touched.add(agent);
  }

  #readScoring(f) {
    const agent = f.agent(),
      scores = agent.parts.scores?.at(-1);
    if (!scores) throw new Error("it says whose some scores are, but has none");
    const { time, serial, era, spell } = scores;
    const [state, age, flags] = [f.name(), f.thousandths(), f.count()];
    const about = { decidedAt: time - age, isChange: (flags & 1) > 0, isByLot: (flags & 2) > 0 };
    listIn(agent.scorings, state).push({ time, serial, era, spell, scores, ...about });
  }

  #agent(id) {
    if (!this.#known.has(id)) this.#known.set(id, new Agent(id, this));
    return this.#known.get(id);
  }

  #readRecord(f) {
    const agent = f.agent(),
      kind = RECORD_KINDS[f.count()],
      has = f.count();
    const name = (bit) => (has & bit ? f.name() : "");
    const record = {
      time: this.#time,
      serial: this.#serial,
      era: this.timeline.rewinds.length,
      spell: agent?.spell ?? 0,
      agent,
      kind,
      name: name(1),
      detail: name(2),
      cause: name(4),
      where: name(8),
      subject: has & 16 ? f.agent() : null,
      number: has & 32 ? f.thousandths() : 0,
      point: has & 64 ? f.point() : null,
      operands: has & 128 ? [f.thousandths(), f.thousandths()] : null,
    };
    this.#latest = record;
    if (!kind) return;
    if (kind === "sound") this.sounds.push(record);
    if (!agent) return;
    agent.addRecord(record);
    ++this.news;
    if (kind === "event") this.faults.push(record);
    if (kind === "node" || TRANSITIONS.has(kind)) this.#unsettled.push(record);
  }

  #readPose(f) {
    const agent = f.agent(),
      changed = f.count(),
      time = this.#time;
    this.#firstPosedAt ??= time;
    ++this.news;
    // Agents are listed as the World has them, and not as they happen to be mentioned by others.
    if (!agent.poses.length) this.#touched.add(Object.assign(agent, { order: ++this.#posed }));
    if (!f.segment.sums.has(agent)) agent.addDetail(time, this.#serial, true, true);
    const sums = f.segment.sums.get(agent) ?? [0, 0, 0, 0, 0, 0];
    f.segment.sums.set(agent, sums);
    for (let field = 0; field < sums.length; ++field) if (changed & (1 << field)) sums[field] += f.integer();
    // An agent that stood still left no poses, and must not seem to drift from its last one to this.
    const last = agent.poses.at(-1),
      stillAt = this.frames.at(-2)?.time;
    if (last?.time < stillAt)
      agent.poses.push({ ...last, time: stillAt, era: this.timeline.eraAt(stillAt - JUST_BEFORE) });
    agent.poses.push({
      time,
      era: this.timeline.rewinds.length,
      x: sums[0] / 100,
      y: sums[1] / 100,
      height: sums[2] / 100,
      heading: sums[3],
      alert: sums[4] / 100,
      light: sums[5] / 100,
    });
    agent.addLevel(time, sums[4] / 100);
    if (!agent.presence.at(-1)?.present) agent.presence.push({ time, present: true });
  }
}

/** The list that `lists` has for `key`, which is made if there is none. */
function listIn(lists, key) {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key);
}

/** `text` is the entries, deflated and then in base64. */
async function unpackRecording(text) {
  const packed = atob(text),
    bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = packed.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Recording(await new Response(stream).arrayBuffer());
}
