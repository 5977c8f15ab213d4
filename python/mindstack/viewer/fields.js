// @ts-check
// Reads the fields of a recording's entries, as docs/reference/recording-format.md describes them.
// Lengths come out in metres.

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
  "floor",
  "lamp_radius",
  "height",
  "awareness",
  "scoring",
  "level",
  "rewind",
  "source",
  "walls",
  "goals",
  "event",
  "detail",
  "status",
  "supersedes",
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
const WALL = 255;
/** Far more than a Tree may have. The outline is built by recursion. */
const DEEPEST_NODE = 256;
const utf8 = new TextDecoder();

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {time: number, height: number, heading: number, alert: number, light: number}} Pose */

/**
 * @typedef {object} Segment The texts and agents that an entry's numbers stand for.
 * @property {string[]} texts
 * @property {(?Agent)[]} agents The first is null, for nobody.
 * @property {Map<Agent, number[]>} sums Each agent's latest pose, as the file counts it.
 */

/**
 * @typedef {object} StackedState
 * @property {string} name
 * @property {string} kind
 * @property {number} rung
 * @property {boolean} entered
 * @property {string} machine
 * @property {string} activity
 * @property {number} suspended
 * @property {?Agent} target
 */

/**
 * @typedef {object} AgentRecord
 * @property {number} time
 * @property {number} serial
 * @property {number} era
 * @property {number} spell
 * @property {Agent} agent
 * @property {string} kind
 * @property {string} name
 * @property {string} detail
 * @property {string} cause
 * @property {string} where
 * @property {?Agent} subject
 * @property {number} number
 * @property {?Point} point
 * @property {?number[]} operands
 * @property {?AgentRecord} [alert] The change of level that moved the ladder.
 * @property {Pushes} [pushes] Of a transition: those that are on the stack after it.
 */

/** @typedef {{record: AgentRecord, below?: Pushes}} Pushes */

/** @typedef {{text: string, subject: ?Agent, number: number, where: string, point: ?Point}} Goal */
/** @typedef {{state: string, indices: number[]}} RunningNodes */

/** The fields of one entry. */
class Fields {
  /**
   * @param {DataView} view
   * @param {number} at
   * @param {number} end
   * @param {Segment} segment Only `name` and `agent` need it.
   */
  constructor(view, at, end, segment) {
    this.view = view;
    this.at = at;
    this.end = end;
    this.segment = segment;
  }

  get more() {
    return this.at < this.end;
  }
  /** @param {number} size */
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
  /** @param {number} size */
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
  /**
   * @template T
   * @param {T[]} table
   * @returns {T}
   */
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
  /**
   * @template T
   * @param {() => T} read
   * @param {number} [count] Without it, all the items up to the entry's end are read.
   * @returns {T[]}
   */
  list(read, count) {
    const items = [];
    while (count === undefined ? this.more : items.length < count) items.push(read());
    return items;
  }
}

/** @satisfies {Record<string, (f: Fields, height?: number) => object>} */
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
    const thresholds = f.list(() => f.thousandths(), identity.rungs.length && identity.rungs.length + 1);
    return { ...identity, thresholds };
  },
  /** @returns {StackedState[]} */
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
  /** @returns {Goal[]} */
  goals: (f) =>
    f.list(() => ({
      text: f.name(),
      subject: f.agent(),
      number: f.thousandths(),
      where: f.name(),
      point: f.count() ? f.point() : null,
    })),
  inbox: (f) => f.list(() => ({ name: f.name(), sender: f.agent() })),
  attention(f, height) {
    const enemy = f.agent(),
      name = f.name(),
      cause = name && { name, subject: f.agent(), ...f.point(), height };
    return { enemy, cause, seen: f.list(() => f.agent()) };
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
      const count = f.count();
      if (count) Object.assign(option, { weight: f.thousandths(), momentum: f.thousandths() });
      const factors = f.list(() => ({ name: f.name(), input: f.thousandths(), score: f.thousandths() }), count);
      return { ...option, factors };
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
  awareness: (f) => f.list(() => ({ target: f.agent(), level: f.thousandths() })),
  /** @returns {RunningNodes[]} */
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
  /** @type {TreeNode[]} */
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
