// Reads the entries of a recording, as docs/reference/recording-format.md describes them. Lengths come out in metres.

const ENTRIES = [
  "world",
  "map",
  "segment",
  "text",
  "agent",
  "time",
  "frame",
  "note",
  "record",
  "pose",
  "gone",
  "identity",
  "stack",
  "tasks",
  "inbox",
  "attention",
  "values",
  "scores",
  "ties",
  "relations",
  "world_values",
  "nodes",
  "running_nodes",
];
const RECORD_KINDS = [
  "spawn",
  "remove",
  "push",
  "pop",
  "machine_state",
  "post",
  "message",
  "command",
  "alert",
  "enemy",
  "stimulus",
  "sound",
  "task_start",
  "task_end",
  "decision",
  "event",
  "claim",
  "condition",
  "remember",
  "relation",
  "world_value",
  "node",
];
const STATE_KINDS = ["Code", "Machine", "Brain", "Flow", "Tree"];
const TRANSITIONS = new Set(["push", "pop", "machine_state", "decision", "event"]);
const WALL = 255;
const JUST_BEFORE = 1e-6;
/** Far more than a Tree may have. The outline is built by recursion. */
const DEEPEST_NODE = 256;
const utf8 = new TextDecoder();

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

/** The fields of one entry. `segment` has the texts and agents that its numbers stand for. */
class Fields {
  constructor(view, at, end, segment) {
    this.view = view;
    this.at = at;
    this.end = end;
    this.segment = segment;
  }

  get more() {
    return this.at < this.end;
  }
  take(size) {
    if (this.at + size > this.end) throw new Error("an entry ends in the middle of a field");
    return (this.at += size) - size;
  }
  byte() {
    return this.view.getUint8(this.take(1));
  }
  double() {
    const number = this.view.getFloat64(this.take(8), true);
    if (!Number.isFinite(number)) throw new Error("a number is not finite");
    return number;
  }
  id() {
    return this.view.getBigUint64(this.take(8), true);
  }
  bytes(size) {
    return new Uint8Array(this.view.buffer, this.take(size), size);
  }
  count() {
    for (let number = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      number += (byte & 127) * scale;
      if (byte < 128) return number;
      if (scale > 2 ** 56) throw new Error("a number has more than 64 bits");
    }
  }
  integer() {
    const number = this.count();
    return number % 2 ? -(number + 1) / 2 : number / 2;
  }
  thousandths() {
    return this.integer() / 1000;
  }
  point() {
    return { x: this.integer() / 100, y: this.integer() / 100 };
  }
  text(size = this.count()) {
    return utf8.decode(this.bytes(size));
  }
  declared(table) {
    const found = table[this.count()];
    if (found === undefined) throw new Error("an entry uses a number that was not declared");
    return found;
  }
  name() {
    return this.declared(this.segment.texts);
  }
  agent() {
    return this.declared(this.segment.agents);
  }
  /** `count` items; with no count, all up to the entry's end. */
  list(read, count) {
    const items = [];
    while (count === undefined ? this.more : items.length < count) items.push(read());
    return items;
  }
}

const PART_READERS = {
  identity(f) {
    const identity = {
      key: f.id(),
      label: f.name(),
      archetype: f.name(),
      faction: f.name(),
      sight: f.thousandths(),
      fieldOfView: f.thousandths(),
      neighborRadius: f.thousandths(),
      tags: f.list(() => f.name(), f.count()),
      rungs: f.list(() => f.name(), f.count()),
    };
    identity.thresholds = f.list(() => f.thousandths(), identity.rungs.length && identity.rungs.length + 1);
    return identity;
  },
  stack: (f) =>
    f.list(() => ({
      name: f.name(),
      kind: STATE_KINDS[f.byte()],
      rung: f.integer(),
      entered: f.count() > 0,
      machine: f.name(),
      activity: f.name(),
      suspended: f.count(),
      target: f.agent(),
    })),
  tasks: (f) => f.list(() => ({ name: f.name(), lane: f.name(), owner: f.name(), running: (f.count() & 1) > 0 })),
  inbox: (f) => f.list(() => ({ name: f.name(), sender: f.agent() })),
  attention(f) {
    const enemy = f.agent(),
      cause = f.name();
    return { enemy, cause: cause && { name: cause, subject: f.agent(), ...f.point() }, seen: f.list(() => f.agent()) };
  },
  values: (f) => f.list(() => ({ name: f.name(), value: f.thousandths() })),
  scores: (f) =>
    f.list(() => {
      const option = {
        name: f.name(),
        target: f.agent(),
        wins: f.count() > 0,
        excluded: f.name(),
        score: f.thousandths(),
      };
      const factors = f.count();
      if (factors) Object.assign(option, { weight: f.thousandths(), momentum: f.thousandths() });
      option.factors = f.list(() => ({ name: f.name(), input: f.thousandths(), score: f.thousandths() }), factors);
      return option;
    }),
  ties: (f) => ({
    claims: f.list(() => ({ purpose: f.name(), target: f.agent() }), f.more ? f.count() : 0),
    entries: f.list(() => ({ name: f.name(), agent: f.agent(), point: f.count() ? f.point() : null })),
  }),
  relations: (f) => ({
    count: f.more ? f.count() : 0,
    strongest: f.list(() => {
      const other = f.agent(),
        name = f.name();
      return name ? { other, name, number: f.thousandths() } : { other, stance: f.name() };
    }),
  }),
  running_nodes: (f) => f.list(() => ({ state: f.name(), indices: f.list(() => f.count(), f.count()) })),
};

/**
 * @typedef {object} TreeNode
 * @property {string} path
 * @property {string} name
 * @property {string} kind
 * @property {string} text
 * @property {string} decorators
 * @property {string} where
 * @property {number} index
 * @property {number} depth
 * @property {number} size How many nodes it is, with all that are inside it.
 * @property {?TreeNode} parent
 * @property {TreeNode[]} children
 */

/**
 * @param {Fields} f
 * @returns {TreeNode[]}
 */
function readNodes(f) {
  const nodes = [];
  while (f.more) {
    const [path, name, kind, text, decorators, where] = f.list(() => f.name(), 6);
    const parent = nodes[f.integer()] ?? null,
      index = nodes.length,
      depth = parent ? parent.depth + 1 : 0;
    if ((index && !parent) || depth > DEEPEST_NODE) throw new Error("the nodes of a State are not a tree");
    nodes.push({ path, name, kind, text, decorators, where, index, depth, size: 1, parent, children: [] });
    parent?.children.push(nodes[index]);
  }
  for (const node of nodes.toReversed()) if (node.parent) node.parent.size += node.size;
  return nodes;
}

/**
 * A record does not name the State that its node is in, so its place tells apart those that share a path.
 * @param {string} kind
 * @param {string} path
 * @param {string} where
 * @returns {string}
 */
const nodeKey = (kind, path, where) => `${kind}\n${path}\n${where}`;

class Agent {
  #byNode = new Map();

  constructor(id) {
    this.id = id;
    this.name = `agent ${id & 0xffffffffn}`;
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
    return version ? (version.value ??= PART_READERS[kind](version.fields)) : null;
  }

  poseAt(time) {
    const index = Math.max(0, lastAt(this.poses, time));
    const from = this.poses[index],
      to = this.poses[index + 1];
    if (!to || time <= from.time) return from;
    const share = (time - from.time) / (to.time - from.time);
    const turn = ((to.heading - from.heading + 540) % 360) - 180;
    const between = (field) => from[field] + (to[field] - from[field]) * share;
    return { ...from, x: between("x"), y: between("y"), alert: between("alert"), heading: from.heading + turn * share };
  }

  /**
   * The latest record about a node, or null.
   * @param {"node" | "condition"} kind
   * @param {TreeNode} node
   * @param {number} time
   * @returns {?object}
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
  map = null;
  frames = [];
  notes = [];
  sounds = [];
  transitions = [];
  worldValues = [];
  #known = new Map();
  #nodes = new Map();
  #records = [];
  #segment = null;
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
        this.map = { columns: f.count(), rows: f.count(), tile: f.double(), x: f.double(), y: f.double() };
        return (this.map.tiles = f.bytes(this.map.columns * this.map.rows));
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
        return (f.agent().parts[kind] ??= []).push({ time, fields: f, value: null });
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
