// What a recording says of the World and of each agent, at any time.

const TRANSITIONS = new Set(["push", "pop", "machine_state", "decision", "event"]);
const JUST_BEFORE = 1e-6;

/** The index of the last item whose time is at most `time`, or -1. */
function lastAt(items, time, timeOf = (item) => item.time) {
  let low = 0,
    high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Whether a record says that the agent could not do what it set out to. */
const isSetback = ({ kind, detail }) =>
  kind === "condition" ||
  (kind === "claim" && (detail === "refused" || detail === "lost")) ||
  (kind === "pop" && detail === "preempted");

/**
 * A record does not name the State that its node is in, so its place tells apart those that share a path.
 * @param {string} kind
 * @param {string} path
 * @param {string} where
 * @returns {string}
 */
const nodeKey = (kind, path, where) => `${kind}\n${path}\n${where}`;

class Agent {
  /** @type {boolean} `Moods` sets it. */
  hasMind;
  /** @type {string | undefined} `findFixtures` sets it. */
  fixture;
  /** @type {ReturnType<typeof PART_READERS.identity>} Its last. */
  identity;
  #byNode = new Map();

  constructor(id) {
    this.id = id;
    this.name = `agent ${id & 0xffffffffn}`;
    /** @type {Pose[]} */
    this.poses = [];
    this.presence = [];
    this.records = [];
    this.transitions = [];
    this.setbacks = [];
    this.nodeRecords = [];
    this.parts = {};
  }

  isPresent(time) {
    return this.presence[lastAt(this.presence, time)]?.present ?? false;
  }

  /** A part as it stood at `time`, or null. Each version is read when it is first wanted. */
  part(kind, time) {
    const versions = this.parts[kind] ?? [];
    const version = versions[lastAt(versions, time)];
    return version ? (version.value ??= PART_READERS[kind](version.fields, version.height)) : null;
  }

  /**
   * @param {number} time
   * @returns {string[]}
   */
  tagsAt(time) {
    return (this.part("identity", time) ?? this.identity).tags;
  }

  poseAt(time) {
    const index = Math.max(0, lastAt(this.poses, time));
    const from = this.poses[index],
      to = this.poses[index + 1];
    if (!to || time <= from.time) return from;
    const share = (time - from.time) / (to.time - from.time);
    const turn = ((to.heading - from.heading + 540) % 360) - 180;
    const between = (field) => from[field] + (to[field] - from[field]) * share;
    const [x, y, height, alert] = ["x", "y", "height", "alert"].map(between);
    return { ...from, x, y, height, alert, heading: from.heading + turn * share };
  }

  /**
   * The latest record about a node, or null.
   * @param {"node" | "condition"} kind
   * @param {TreeNode} node
   * @param {number} time
   * @returns {?AgentRecord}
   */
  lastOfNode(kind, { path, where }, time) {
    const records = this.#byNode.get(nodeKey(kind, path, where)) ?? [];
    return records[lastAt(records, time)] ?? null;
  }

  /** @param {object} record Of the kind `node` or `condition`. */
  #addToNode(record) {
    const key = nodeKey(record.kind, record.kind === "node" ? record.name : record.cause, record.where);
    if (!this.#byNode.has(key)) this.#byNode.set(key, []);
    this.#byNode.get(key).push(record);
    this.nodeRecords.push(record);
  }

  /** Links a record to what explains it: the change of alert before it, and the pushes still on the stack. */
  addRecord(record, isTransition) {
    this.records.push(record);
    if (isSetback(record)) this.setbacks.push(record);
    if (record.kind === "alert") this.lastAlert = record;
    if (record.kind === "node" || record.kind === "condition") this.#addToNode(record);
    if (!isTransition) return;
    if (record.cause === "ladder") record.alert = this.lastAlert;
    const pushes = this.transitions.at(-1)?.pushes;
    if (record.kind === "push") record.pushes = { record, below: pushes };
    else record.pushes = record.kind === "pop" ? pushes?.below : pushes;
    this.transitions.push(record);
  }
}

class Recording {
  title = "";
  /** @type {?TileMap} */
  map = null;
  lampRadius = 0;
  frames = [];
  notes = [];
  sounds = [];
  transitions = [];
  worldValues = [];
  #known = new Map();
  #nodes = new Map();
  #records = [];
  #segment = null;
  /** The latest record or part, to which a `height` belongs. */
  #latest = {};
  #time = 0;

  constructor(buffer) {
    const file = new Fields(new DataView(buffer), 0, buffer.byteLength);
    while (file.more) {
      const kind = ENTRIES[file.byte()],
        size = file.count(),
        start = file.take(size);
      if (kind) this.#read(kind, new Fields(file.view, start, start + size, this.#segment));
    }
    // Whether a node's record is a transition shows only in the entries that follow it.
    for (const record of this.#records.splice(0)) {
      const isTransition = TRANSITIONS.has(record.kind) || (record.kind === "node" && this.#changesCourse(record));
      record.agent.addRecord(record, isTransition);
      if (isTransition) this.transitions.push(record);
    }
    this.end = this.#time;
    this.start ??= this.end;
    for (const note of this.notes) note.time = Math.max(note.time, this.start);
    /** @type {Agent[]} */
    this.agents = [...this.#known.values()].filter((agent) => agent.poses.length);
    for (const agent of this.agents) {
      agent.identity = agent.part("identity", Infinity);
      const { label, archetype, tags, key } = agent.identity;
      agent.name = label || `${archetype || tags[0] || "agent"} ${key || agent.id & 0xffffffffn}`;
    }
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
        return this.frames.push({ time });
      case "note":
        return this.notes.push({ time, kind, agent: f.agent(), name: f.text() });
      case "record":
        return this.#readRecord(f);
      case "pose":
        return this.#readPose(f);
      case "world_values":
        return this.worldValues.push({ time, values: PART_READERS.values(f) });
      case "nodes": {
        const state = f.name();
        if (!this.#nodes.has(state)) this.#nodes.set(state, []);
        return this.#nodes.get(state).push({ time, nodes: readNodes(f) });
      }
      case "gone": {
        const agent = f.agent();
        f.segment.sums.delete(agent);
        return agent.presence.push({ time, present: false });
      }
      default:
        return (f.agent().parts[kind] ??= []).push((this.#latest = { time, fields: f, value: null }));
    }
  }

  #agent(id) {
    if (!this.#known.has(id)) this.#known.set(id, new Agent(id));
    return this.#known.get(id);
  }

  #readRecord(f) {
    const agent = f.agent(),
      kind = RECORD_KINDS[f.count()],
      has = f.count();
    const name = (bit) => (has & bit ? f.name() : "");
    const record = {
      time: this.#time,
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
    if (agent) this.#records.push(record);
    if (kind === "sound") this.sounds.push(record);
  }

  #readPose(f) {
    const agent = f.agent(),
      changed = f.count(),
      time = this.#time;
    // The replay opens on its first agent, and not on the empty World that was sampled before it.
    this.start ??= time;
    const sums = f.segment.sums.get(agent) ?? [0, 0, 0, 0, 0, 0];
    f.segment.sums.set(agent, sums);
    for (let field = 0; field < sums.length; ++field) if (changed & (1 << field)) sums[field] += f.integer();
    // An agent that stood still left no poses, and must not seem to drift from its last one to this.
    const last = agent.poses.at(-1),
      stillAt = this.frames.at(-2)?.time;
    if (last?.time < stillAt) agent.poses.push({ ...last, time: stillAt });
    agent.poses.push({
      time,
      x: sums[0] / 100,
      y: sums[1] / 100,
      height: sums[2] / 100,
      heading: sums[3],
      alert: sums[4] / 100,
      light: sums[5] / 100,
    });
    if (!agent.presence.at(-1)?.present) agent.presence.push({ time, present: true });
  }
}

/** `text` is the entries, deflated and then in base64. */
async function unpackRecording(text) {
  const packed = atob(text),
    bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = packed.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Recording(await new Response(stream).arrayBuffer());
}
