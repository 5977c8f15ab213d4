// A mood is the name and colour by which an agent is shown: its rung; or, off the ladder, what it is doing.

const RUNG_COLOURS = ["#4cc9a0", "#e6dc6a", "#ffb347", "#ff7f45", "#ff4566"];
const OTHER_COLOURS = [
  "#6aaeff",
  "#b98cff",
  "#4fd6e0",
  "#f58ad0",
  "#a5d86a",
  "#f2c879",
  "#7f86f5",
  "#ef8f7a",
  "#5fc79b",
  "#d7b8f3",
  "#c9a27a",
  "#9fc3d9",
];
/** What an archetype with no `ai_type` runs. The name would tell a designer nothing. */
const EMPTY_MACHINE = "nullAI.plist";
/** In seconds. */
const LONGEST_RESTART = 0.25;

/** A Brain or a Tree that is covered has an activity only while that activity's job is what covers it. */
const runsJob = (state) => (state?.kind === "Brain" || state?.kind === "Tree") && state.activity !== "";

/** The State that says what an agent is doing: the top one, or the Brain or Tree whose job that is, or is a part of. */
function leadingState(stack) {
  let at = stack.length - 1,
    leading = stack[at];
  while (at > 0 && stack[at].kind !== "Brain" && stack[at].rung < 0) {
    if (runsJob(stack[--at])) leading = stack[at];
    else if (stack[at].kind !== "Flow") break;
  }
  return leading;
}

/**
 * The name of the work that a Brain has pushed a State for, which says more than where that State has got to.
 * @param {Agent} agent
 * @param {StackedState[]} stack
 * @param {number} time
 * @returns {string} The behaviour that pushed it, or else its own name. Empty if no Brain is covered in that way.
 */
function pushedWork(agent, stack, time) {
  const at = stack.findLastIndex(({ kind }) => kind === "Brain");
  const above = stack.slice(at + 1);
  if (at < 0 || !above.length || runsJob(stack[at]) || above.some(({ rung }) => rung >= 0)) return "";
  const push = agent.pushesAt(time)[at + 1];
  if (!push) return above[0].name;
  for (const { kind, name, serial } of agent.recall(agent.transitions, push.time)) {
    if (serial > push.serial || kind !== "decision") continue;
    return name && (push.cause === name || push.cause.startsWith(`${name}.`)) ? name : above[0].name;
  }
  return above[0].name;
}

/** Past the colours that were picked, hues a golden angle apart stay far from the ones just before them. */
function otherColour(index) {
  const channel = (shift) => 175 + 70 * Math.cos(index * 2.39996 + shift) - 25 * (index % 2);
  const digits = [0, 2.094, 4.189].map((shift) => Math.round(channel(shift)).toString(16));
  return OTHER_COLOURS[index] ?? `#${digits.join("")}`;
}

/**
 * A Tree has no activity from its root's end to the next think. So that its colour does not flicker, that moment counts
 * as the one that follows.
 * @param {Agent} agent
 * @param {number} time
 * @returns {object[]}
 */
function steadyStack(agent, time) {
  const stack = agent.part("stack", time),
    top = stack.at(-1);
  if (top?.kind !== "Tree" || top.activity) return stack;
  const next = agent.parts.stack[lastAt(agent.parts.stack, time) + 1],
    then = next?.time - time <= LONGEST_RESTART && agent.part("stack", next.time);
  return then && then[stack.length - 1]?.name === top.name ? then : stack;
}

class Moods {
  #known = new Map();
  #others = 0;
  #recording;
  /** How many of the recording's `changed` have been seen to. */
  #seen = 0;
  /** By agent, how many versions of its stack have been read. */
  #read = new Map();
  /** Those that some agent has been in, and every rung. */
  all = [];

  /** Gives each agent `moods`: its changes of mood, in order. */
  constructor(recording) {
    this.#recording = recording;
    this.grow();
  }

  /** Takes in what has been appended to the recording. */
  grow() {
    const changed = this.#recording.changed.slice(this.#seen);
    this.#seen += changed.length;
    if (!changed.length) return;
    const identities = changed.map((agent) => agent.identityAt(Infinity));
    for (const identity of identities.sort((a, b) => b.rungs.length - a.rungs.length))
      identity.rungs.forEach((_, rung) => this.ofRung(identity, rung));
    for (const agent of changed) this.#follow(agent);
    this.all.length = 0;
    for (const mood of this.#known.values()) if (mood.used || mood.rung >= 0) this.all.push(mood);
  }

  #follow(agent) {
    const versions = agent.parts.stack;
    // The last that was read is read again, since its mood may depend on the one after it.
    const from = versions[(this.#read.get(agent) ?? 1) - 1].time;
    while (agent.moods.at(-1)?.time >= from) agent.moods.pop();
    for (let at = lastAt(versions, from); at < versions.length; ++at) {
      const { time } = versions[at],
        mood = this.#ofStack(agent, time);
      if (mood !== agent.moods.at(-1)?.mood) agent.moods.push({ time, mood });
      if (mood) agent.hasMind = mood.used = true;
    }
    this.#read.set(agent, versions.length);
  }

  /** Null if the agent has no Mind. */
  at(agent, time) {
    return agent.moods[lastAt(agent.moods, time)]?.mood ?? null;
  }

  colourAt(agent, time) {
    return (
      this.at(agent, time)?.colour ??
      (agent.fixture || agent.identity.tags.includes("Landmark") ? INK.scenery : INK.plain)
    );
  }

  ofRung({ rungs }, rung) {
    const share = rung / Math.max(1, rungs.length - 1);
    return this.named(rungs[rung], rung, RUNG_COLOURS[Math.round(share * (RUNG_COLOURS.length - 1))]);
  }

  ofState(identity, state) {
    if (state.rung >= 0) return this.ofRung(identity, state.rung);
    if (state.name === EMPTY_MACHINE && state.machine === EMPTY_MACHINE) return this.named("no AI");
    // Every machine has a state GLOBAL, so that name tells nothing.
    return this.named(state.activity === "GLOBAL" ? state.machine || state.name : state.activity || state.name);
  }

  named(name, rung = -1, colour = null) {
    if (!this.#known.has(name)) {
      // The rungs of a second ladder must not look like those of the first.
      if (colour && [...this.#known.values()].some((mood) => mood.colour === colour)) colour = null;
      colour ??= otherColour(this.#others++);
      this.#known.set(name, { name, rung, colour });
    }
    return this.#known.get(name);
  }

  #ofStack(agent, time) {
    const identity = agent.identityAt(time),
      stack = steadyStack(agent, time);
    if (!stack.length) return null;
    const work = pushedWork(agent, stack, time),
      rung = work && stack.findLast(({ kind }) => kind === "Brain").rung;
    if (work) return rung >= 0 ? this.ofRung(identity, rung) : this.named(work);
    // The children of a Flow that is a rung count as that rung, and so do the jobs of a Brain or a Tree.
    let owner = stack.length - 1;
    while (owner > 0 && stack[owner].rung < 0 && (stack[owner - 1].kind === "Flow" || runsJob(stack[owner - 1])))
      --owner;
    return this.ofState(identity, stack[owner].rung >= 0 ? stack[owner] : leadingState(stack));
  }
}
