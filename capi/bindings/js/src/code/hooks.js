// States and Tasks as JavaScript classes. An instance's memory in the module holds only the ticket of its object.
import { namedNumbers, text } from "../native/arguments.js";
import { attempt, callback, forget, handOver, keep, keptAs, Loan, notAsync } from "../native/callbacks.js";
import { bool, choice, object, wrongType } from "../native/checks.js";
import { MST_TASK_FAILED, Outcome, Task as TaskStatus } from "../native/declarations.js";
import { isCollecting } from "../native/handle.js";
import { c } from "../native/instance.js";
import { nameIn, view } from "../native/memory.js";
import { readMessage, readStimulus, readTaskResult, readVec3 } from "../native/records.js";
import { definition, structArray } from "../native/structs.js";
import { contextTexts } from "../native/symbols.js";
import { Reader, Writer } from "./saving.js";
import { StateContext, TaskContext } from "./state-context.js";

/** @import { Message, Stimulus, TaskResult, TextOf, Vec3 } from "../native/records.js" */

/**
 * @typedef {object} CodeOptions
 * @property {Record<string, number>} [tuning] Keys that an archetype's `tuning` may set, with their defaults.
 * @property {string} [file] With `line`: where it was written, for messages.
 * @property {number} [line]
 */

/* eslint-disable no-unused-vars -- The empty hooks declare their parameters for those who override them. */

/** What States and Tasks share. The constructor takes no arguments, and runs on a load too. */
class Saved {
  /**
   * By default, writes the instance's own fields, which must be plain data. Private `#fields` are not among them.
   * @param {Writer} writer
   */
  save(writer) {
    writer.write({ ...this }, this.constructor.name);
  }

  /**
   * Runs on a new instance. By default, a field that the save lacks stays as the constructor has set it.
   * @param {Reader} reader
   */
  restore(reader) {
    Object.defineProperties(this, Object.getOwnPropertyDescriptors(reader.read()));
  }

  /**
   * Add `offset` to each place that the instance keeps.
   * @param {Vec3} offset
   */
  shiftOrigin(offset) {}
}

/** A State in JavaScript. Override at least one hook, as a method. The hooks that you leave out cost nothing. */
export class State extends Saved {
  /** @param {StateContext} ctx */
  enter(ctx) {}

  /** @param {StateContext} ctx */
  think(ctx) {}

  /** @param {StateContext} ctx It is about to be covered. Requests are refused here and in `exit`. */
  suspend(ctx) {}

  /**
   * `outcome` is that of the State that has ended above it.
   * @param {StateContext} ctx
   * @param {string} outcome
   */
  resume(ctx, outcome) {}

  /** @param {StateContext} ctx It runs once for each `enter`. */
  exit(ctx) {}

  /** @type {(ctx: StateContext, message: Message) => void} */
  onMessage(ctx, message) {}

  /** @type {(ctx: StateContext, result: TaskResult) => void} */
  onTaskFinished(ctx, result) {}

  /**
   * Each think, for each agent that is seen.
   * @param {StateContext} ctx
   * @param {Stimulus} sight
   */
  onSight(ctx, sight) {
    ctx.react(sight);
  }

  /** @type {(ctx: StateContext, sound: Stimulus) => void} */
  onSound(ctx, sound) {
    ctx.react(sound);
  }

  /**
   * An alarm, or a stimulus that the host has raised.
   * @param {StateContext} ctx
   * @param {Stimulus} stimulus
   */
  onStimulus(ctx, stimulus) {
    ctx.react(stimulus);
  }

  /** @type {(ctx: StateContext, sight: Stimulus) => void} */
  onSightLost(ctx, sight) {}

  /**
   * It is asked in each think, while a child that it supervises runs.
   * @param {StateContext} ctx
   * @returns {boolean}
   */
  childGoesOn(ctx) {
    return true;
  }
}

/** A Task in JavaScript. It must override `think`. */
export class Task extends Saved {
  /** @param {TaskContext} ctx */
  start(ctx) {}

  /**
   * Each think, while it is the front of its lane.
   * @param {TaskContext} ctx
   * @returns {keyof typeof TaskStatus | void} Nothing means "running".
   */
  think(ctx) {}

  /** @param {TaskContext} ctx */
  suspend(ctx) {}

  /** @param {TaskContext} ctx */
  resume(ctx) {}

  /**
   * It runs once for each `start`.
   * @param {TaskContext} ctx
   * @param {keyof typeof Outcome} outcome
   */
  stop(ctx, outcome) {}
}

/* eslint-enable no-unused-vars */

/** @param {number} self */
const objectAt = (self) => keptAs(view.getUint32(self, true));

/** @type {(self: number, hook: string, ...given: unknown[]) => any} */
function callHook(self, hook, ...given) {
  return notAsync(objectAt(self)[hook](...given), hook);
}

/** @type {(loan: Loan, body: () => void, fail?: (reason: number) => unknown) => number} */
function lending(loan, body, fail) {
  const status = attempt(body, fail);
  loan.end();
  return status;
}

/** @type {(state: number, body: (ctx: StateContext) => void) => void} */
function inState(state, body) {
  if (isCollecting) return;
  const loan = new Loan("context", state);
  lending(
    loan,
    () => body(new StateContext(loan)),
    (reason) => c.mst_context_fail(c.mst_state_base(state), reason),
  );
}

/** @type {(task: number, body: (ctx: TaskContext) => void) => void} */
function inTask(task, body) {
  if (isCollecting) return;
  const loan = new Loan("context", task);
  lending(
    loan,
    () => body(new TaskContext(loan)),
    (reason) => c.mst_context_fail(c.mst_task_base(task), reason),
  );
}

/** @param {number} state */
const stateTexts = (state) => contextTexts(c.mst_state_base(state));

/** @param {string} hook */
const stateHook = (hook) =>
  callback("mst_state_fn", (_, self, state) => inState(state, (ctx) => callHook(self, hook, ctx)));

/** @type {(hook: string, read: (at: number, textOf: TextOf) => unknown) => () => number} */
const recordHook = (hook, read) =>
  callback("mst_message_fn", (_, self, state, record) =>
    inState(state, (ctx) => callHook(self, hook, ctx, read(record, stateTexts(state)))),
  );

/** @param {string} hook */
const taskHook = (hook) => callback("mst_task_fn", (_, self, task) => inTask(task, (ctx) => callHook(self, hook, ctx)));

const shiftOrigin = callback("mst_shift_fn", (_, self, offset) => {
  attempt(() => callHook(self, "shiftOrigin", readVec3(offset)));
});

const STATE_HOOKS = {
  enter: stateHook("enter"),
  think: stateHook("think"),
  suspend: stateHook("suspend"),
  resume: callback("mst_resume_fn", (_, self, state, outcome) =>
    inState(state, (ctx) => callHook(self, "resume", ctx, stateTexts(state)(outcome))),
  ),
  exit: stateHook("exit"),
  onMessage: recordHook("onMessage", readMessage),
  onTaskFinished: recordHook("onTaskFinished", readTaskResult),
  onSight: recordHook("onSight", readStimulus),
  onSound: recordHook("onSound", readStimulus),
  onStimulus: recordHook("onStimulus", readStimulus),
  onSightLost: recordHook("onSightLost", readStimulus),
  childGoesOn: callback("mst_goes_on_fn", (_, self, state) => {
    let goesOn = 1;
    inState(state, (ctx) => (goesOn = bool(callHook(self, "childGoesOn", ctx), "what childGoesOn returns")));
    return goesOn;
  }),
  shiftOrigin,
};

const TASK_HOOKS = {
  start: taskHook("start"),
  think: callback("mst_task_think_fn", (_, self, task) => {
    let status = MST_TASK_FAILED;
    inTask(
      task,
      (ctx) => (status = choice(TaskStatus, callHook(self, "think", ctx) ?? "running", "what think returns")),
    );
    return status;
  }),
  suspend: taskHook("suspend"),
  resume: taskHook("resume"),
  stop: callback("mst_task_stop_fn", (_, self, task, outcome) =>
    inTask(task, (ctx) => callHook(self, "stop", ctx, nameIn(Outcome, outcome))),
  ),
  shiftOrigin,
};

const HOOK_NAMES = new Set([...Object.keys(STATE_HOOKS), ...Object.keys(TASK_HOOKS)]);

/**
 * Hooks are looked for in the class, so one that is an arrow function in a field would never be called.
 * @param {new () => object} Kind
 */
function newInstance(Kind) {
  const made = new Kind();
  const field = Object.entries(made).find(([key, value]) => typeof value === "function" && HOOK_NAMES.has(key));
  if (field) throw new TypeError(`${Kind.name}.${field[0]} must be a method, and not a field`);
  return made;
}

const LIFE_CYCLE = {
  create: callback("mst_create_fn", (user, self) =>
    attempt(() => {
      const ticket = keep(newInstance(keptAs(user)));
      view.setUint32(self, ticket, true);
    }),
  ),
  destroy: callback("mst_destroy_fn", (_, self) => forget(view.getUint32(self, true))),
  save: callback("mst_save_fn", (_, self, writer) => {
    const loan = new Loan("writer", writer);
    return lending(loan, () => callHook(self, "save", new Writer(loan)));
  }),
  restore: callback("mst_restore_fn", (_, self, reader) => {
    const loan = new Loan("reader", reader);
    return lending(loan, () => callHook(self, "restore", new Reader(loan)));
  }),
};

/**
 * The fields of the definition struct, with a callback for each hook that the class overrides.
 * @param {typeof State | typeof Task} Base
 * @param {Function} Kind
 * @param {Record<string, () => number>} hooks
 * @param {CodeOptions} options
 */
function tableOf(Base, Kind, hooks, options) {
  if (typeof Kind !== "function" || !(Kind.prototype instanceof Base))
    throw wrongType("Kind", `a class that extends ${Base.name}`, Kind);
  const overrides = (/** @type {string} */ hook) => Kind.prototype[hook] !== Reflect.get(Base.prototype, hook);
  const overridden = Object.entries(hooks).filter(([hook]) => overrides(hook));
  for (const hook of Object.keys(hooks)) {
    // The rest of the manual spells hooks so, and such a method would never be called.
    const snakeCase = hook.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    if (snakeCase !== hook && snakeCase in Kind.prototype && !overrides(hook))
      throw new TypeError(`${Kind.name}.${snakeCase} must be named ${hook}`);
  }
  // Most engines call their hook for each frame `update`.
  if ("update" in Kind.prototype && !overrides("think")) throw new TypeError(`${Kind.name}.update must be named think`);
  if (Base === State && !overridden.length && !overrides("save"))
    throw new TypeError(`Kind must have a hook as a method, such as think, but ${Kind.name} has none`);
  const callbacks = [...Object.entries(LIFE_CYCLE), ...overridden].map(([hook, address]) => [hook, address()]);
  const defaults = namedNumbers(options.tuning ?? {}, "options.tuning");
  const [tuning, tuningCount] = structArray("mst_named_number", defaults, "options.tuning");
  return { ...options, ...Object.fromEntries(callbacks), instanceSize: 4, tuning, tuningCount };
}

/** @type {(library: number, name: string, Kind: new () => State, options: CodeOptions) => void} */
export function addState(library, name, Kind, options) {
  const table = tableOf(
    State,
    Kind,
    STATE_HOOKS,
    object(options, "options", ["tuning", "checkAlertLevel", "file", "line"]),
  );
  handOver(Kind, (owned) =>
    c.mst_library_add_state(
      library,
      text(name, "name"),
      definition("mst_state_def", { ...table, ...owned }, "options"),
    ),
  );
}

/** @type {(library: number, name: string, Kind: new () => Task, options: CodeOptions) => void} */
export function addTask(library, name, Kind, options) {
  const table = tableOf(Task, Kind, TASK_HOOKS, object(options, "options", ["tuning", "file", "line"]));
  if (!table.think) throw new TypeError(`Kind must have a think method, but ${Kind.name} has none`);
  handOver(Kind, (owned) =>
    c.mst_library_add_task(library, text(name, "name"), definition("mst_task_def", { ...table, ...owned }, "options")),
  );
}
