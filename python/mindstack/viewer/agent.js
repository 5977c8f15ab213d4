// What a recording says of one agent, at any time.

/** These come even while an agent is not streamed in full. */
const CONSTANT_PARTS = new Set(["identity", "stack"]);
/** What stands for a part that is not known, and that is not a list. */
const BLANK_PARTS = {
  attention: { enemy: null, cause: "", seen: [] },
  ties: { claims: [], entries: [] },
  relations: { count: 0, strongest: [] },
};
const NO_ITEMS = Object.freeze([]);

/** By the kind of an agent's latest transition, whether a stack shows it. */
const IS_IN_STACK = {
  push: (stack, { name }) => stack.at(-1)?.name === name,
  pop: (stack, { name }) => stack.at(-1)?.name !== name,
  machine_state: (stack, { name }) => stack.some(({ activity }) => activity === name),
};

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

/**
 * @typedef {object} DetailChange From its time on, an agent is streamed in full or is not.
 * @property {number} time
 * @property {number} serial
 * @property {number} spell
 * @property {boolean} isDetailed
 * @property {boolean} isAssumed
 */

class Agent {
  /** `Moods` sets it. */
  hasMind = false;
  /** `Moods` keeps here its changes of mood, in order. */
  moods = [];
  /** @type {string | undefined} `findFixtures` sets it. */
  fixture;
  /** @type {ReturnType<typeof PART_READERS.identity>} Like its name, it is that of the playhead's time. */
  identity;
  /** @type {Pose[]} */
  poses = [];
  presence = [];
  /** @type {AgentRecord[]} */
  records = [];
  /** @type {AgentRecord[]} */
  transitions = [];
  /** @type {AgentRecord[]} */
  setbacks = [];
  /** @type {AgentRecord[]} */
  nodeRecords = [];
  /** @type {AgentRecord[]} */
  alerts = [];
  /** @type {{time: number, level: number}[]} Each change of its alert level that was sampled. */
  levels = [];
  /** @type {{time: number, kind: string, where: string, message: string}[]} */
  events = [];
  /** @type {Map<string, Scoring[]>} By the Brain's name. */
  scorings = new Map();
  /** @type {Record<string, any[]>} */
  parts = {};
  /** How often it has stopped being streamed in full. What was known before such a gap may not hold after it. */
  spell = 0;
  /** @type {DetailChange[]} */
  details = [];
  #byNode = new Map();
  #recording;

  constructor(id, recording) {
    this.id = id;
    this.name = `agent ${id & 0xffffffffn}`;
    this.#recording = recording;
  }

  isPresent(time) {
    return this.presence[lastAt(this.presence, time)]?.present ?? false;
  }

  /** Whether more than its identity, pose and stack is known at `time`. */
  isDetailed(time) {
    return this.details[lastAt(this.details, time)]?.isDetailed ?? true;
  }

  spellAt(time) {
    return this.details[lastAt(this.details, time)]?.spell ?? 0;
  }

  /**
   * A part as it stood at `time`, or null if it has had none. One that is out of date, as while the agent is not
   * streamed in full, is empty. Each version is read when it is first wanted.
   */
  part(kind, time) {
    const version = this.versionOf(kind, time);
    if (!version) return kind === "goals" ? NO_ITEMS : null;
    const isStale =
      (this.spell > 0 && !CONSTANT_PARTS.has(kind) && version.spell !== this.spellAt(time)) ||
      (kind === "goals" && version.serial < this.versionOf("tasks", time)?.serial);
    return isStale ? (BLANK_PARTS[kind] ?? NO_ITEMS) : readPart(kind, version);
  }

  versionOf(kind, time) {
    const versions = this.parts[kind] ?? NO_ITEMS;
    return versions[lastAt(versions, time)];
  }

  /**
   * @param {number} time
   * @returns {string[]}
   */
  tagsAt(time) {
    return this.identityAt(time).tags;
  }

  /**
   * A reload or the host may change it, and after a rollback the id may even be given to another agent.
   * @param {number} time
   * @returns {ReturnType<typeof PART_READERS.identity>} Its first, before it has come.
   */
  identityAt(time) {
    return readPart("identity", this.versionOf("identity", time) ?? this.parts.identity[0]);
  }

  /**
   * A host may label an agent some time after it has spawned, so a label also holds for the time before it.
   * @param {number} time
   * @returns {string}
   */
  nameAt(time) {
    const versions = this.parts.identity,
      { archetype, tags, key } = this.identityAt(time);
    const first = Math.max(0, lastAt(versions, time));
    for (let at = first; versions[at]?.era === versions[first].era; ++at) {
      const { label } = readPart("identity", versions[at]);
      if (label) return label;
    }
    return `${archetype || tags[0] || "agent"} ${key || this.id & 0xffffffffn}`;
  }

  /** @returns {string[]} All that it has been called. */
  get names() {
    return this.parts.identity.map(({ time }) => this.nameAt(time));
  }

  /** @param {number} time */
  showAsAt(time) {
    this.identity = this.identityAt(time);
    this.name = this.nameAt(time);
  }

  /**
   * The first time that shows what a record did. What the host does between two ticks has the earlier one's time, but
   * is sampled only after the later.
   * @param {AgentRecord} record
   * @returns {number}
   */
  shownAt(record) {
    const { time, serial, era } = record,
      versions = this.parts.stack ?? NO_ITEMS,
      at = lastAt(versions, time);
    const next = versions[at + 1];
    if (versions[at]?.serial > serial || next?.era !== era) return time;
    const { frames } = this.#recording;
    if (frames[lastAt(frames, time) + 1]?.time < next.time) return time;
    // A tick's own records may leave the stack as it was, and then the next change is none of theirs.
    const { transitions } = this;
    for (let last = lastAt(transitions, time); transitions[last]?.serial >= serial; --last) {
      const isIn = IS_IN_STACK[transitions[last].kind];
      if (isIn) return at >= 0 && isIn(readPart("stack", versions[at]), transitions[last]) ? time : next.time;
    }
    return time;
  }

  /**
   * The alert level. It jumps when something happens, so it is never interpolated.
   * @param {number} time
   * @returns {number}
   */
  levelAt(time) {
    const sampled = this.levels[Math.max(0, lastAt(this.levels, time))];
    const { isOld, frames } = this.#recording;
    // Release 0.1 sampled the level only at frames, so a record may be newer.
    const record = isOld && this.alerts[lastAt(this.alerts, time)];
    const isNewer = record && record.time > Math.max(sampled.time, frames[lastAt(frames, time)]?.time ?? -Infinity);
    return isNewer ? record.number : sampled.level;
  }

  /** @returns {Step[]} Every change of `levelAt`. */
  levelSteps() {
    const { isOld, frames } = this.#recording;
    if (!isOld) return this.levels;
    const nextFrames = this.alerts.flatMap(({ time }) => frames[lastAt(frames, time) + 1] ?? []);
    const times = [...this.levels, ...this.alerts, ...nextFrames].map(({ time }) => time).sort((a, b) => a - b);
    return times.filter((time) => time >= this.levels[0].time).map((time) => ({ time, level: this.levelAt(time) }));
  }

  /** @returns {Pose} */
  poseAt(time) {
    const index = Math.max(0, lastAt(this.poses, time));
    const from = this.poses[index],
      to = this.poses[index + 1],
      alert = this.levelAt(time);
    // Nobody walks to where a rewind puts them.
    if (!to || time <= from.time || to.era !== from.era) return alert === from.alert ? from : { ...from, alert };
    const share = (time - from.time) / (to.time - from.time);
    const turn = ((to.heading - from.heading + 540) % 360) - 180;
    const between = (field) => from[field] + (to[field] - from[field]) * share;
    const [x, y, height] = ["x", "y", "height"].map(between);
    return { ...from, x, y, height, alert, heading: from.heading + turn * share };
  }

  /**
   * Those of its records that lead to a moment with no gap, the latest first.
   * @param {AgentRecord[]} records
   * @param {number} time
   * @returns {Generator<AgentRecord>}
   */
  *recall(records, time) {
    const spell = this.spellAt(time);
    for (const record of this.#recording.timeline.back(records, time)) {
      if (record.spell !== spell) return;
      yield record;
    }
  }

  /**
   * The first that `recall` gives.
   * @param {AgentRecord[]} records
   * @param {number} time
   * @returns {?AgentRecord}
   */
  latest(records, time) {
    return this.recall(records, time).next().value ?? null;
  }

  /**
   * For each State on the stack, from the bottom, the record of its push; or null, if that is not known.
   * @param {number} time
   * @returns {(?AgentRecord)[]}
   */
  pushesAt(time) {
    let pushes;
    for (const record of this.recall(this.transitions, time)) {
      if (this.shownAt(record) > time) continue;
      pushes = record.pushes;
      break;
    }
    const fromTop = (this.part("stack", time) ?? []).toReversed().map(({ name }) => {
      const push = pushes?.record.name === name ? pushes.record : null;
      pushes = push && pushes.below;
      return push;
    });
    return fromTop.reverse();
  }

  /**
   * The words of a record of the kind `event`, if the recording has them.
   * @param {AgentRecord} record
   * @returns {{where: string, message: string} | undefined}
   */
  eventOf({ time, name, serial }) {
    const atOnce = (items) => items.slice(lastAt(items, time - JUST_BEFORE) + 1, lastAt(items, time) + 1);
    const earlier = atOnce(this.records).filter((it) => it.kind === "event" && it.name === name && it.serial < serial);
    return atOnce(this.events).filter(({ kind }) => kind === name)[earlier.length];
  }

  /**
   * The latest record about a node, or null.
   * @param {"node" | "condition"} kind
   * @param {TreeNode} node
   * @param {number} time
   * @returns {?AgentRecord}
   */
  lastOfNode(kind, { path, where }, time) {
    return this.latest(this.#byNode.get(nodeKey(kind, path, where)) ?? NO_ITEMS, time);
  }

  addLevel(time, level) {
    if (this.levels.at(-1)?.level !== level) this.levels.push({ time, level });
  }

  /** A new segment takes every agent to be in full until it says otherwise, so that is only `isAssumed`. */
  addDetail(time, serial, isDetailed, isAssumed = false) {
    if (!isAssumed && this.details.at(-1)?.isAssumed && this.details.at(-1).time === time) this.details.pop();
    if (isDetailed === this.isDetailed(Infinity)) return;
    if (!isDetailed) ++this.spell;
    this.details.push({ time, serial, isDetailed, isAssumed, spell: this.spell });
  }

  /** @param {AgentRecord} record */
  addRecord(record) {
    this.records.push(record);
    if (isSetback(record)) this.setbacks.push(record);
    if (record.kind === "alert") this.alerts.push(record);
    else if (record.cause === "ladder") record.alert = this.#before(record, this.alerts);
    if (record.kind !== "node" && record.kind !== "condition") return;
    const key = nodeKey(record.kind, record.kind === "node" ? record.name : record.cause, record.where);
    listIn(this.#byNode, key).push(record);
    this.nodeRecords.push(record);
  }

  /**
   * Links it to the pushes that are still on the stack.
   * @param {AgentRecord} record
   */
  addTransition(record) {
    const pushes = this.#before(record, this.transitions)?.pushes;
    if (record.kind === "push") record.pushes = { record, below: pushes };
    else record.pushes = record.kind === "pop" ? pushes?.below : pushes;
    this.transitions.push(record);
  }

  /** The latest of `records` that leads to one that is being added. */
  #before({ time, era, spell }, records) {
    const found = this.#recording.timeline.back(records, time, era).next().value;
    return found?.spell === spell ? found : null;
  }
}

const readPart = (kind, version) => (version.value ??= PART_READERS[kind](version.fields, version.height));
