import { checkLength, copied, ids, numbersFor, text } from "../native/arguments.js";
import { array, choice, id, object, string, whole } from "../native/checks.js";
import { Outcome, structs } from "../native/declarations.js";
import { use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { readArray } from "../native/memory.js";
import { readCommand, readQuery, readTransition, readWorldEvent, readWorldInfo } from "../native/records.js";
import { outId, outItems, outNames, outStruct, outWhole } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { columns, struct, structArray } from "../native/structs.js";
import { worldTexts } from "../native/symbols.js";
import { inBulk } from "./agents.js";
import { WorldTies } from "./ties.js";

/** @import * as records from "../native/records.js" */
/** @import { Agent, Agents, Given, Numbers, Skipped } from "../types.js" */

/** @typedef {"succeeded" | "failed"} Report */

const REPORTS = { succeeded: Outcome.succeeded, failed: Outcome.failed };

const QUEUES = /** @type {const} */ ({
  mst_command: ["waitingCommands", "mst_world_drain_commands"],
  mst_query: ["waitingQueries", "mst_world_drain_queries"],
  mst_event: ["waitingEvents", "mst_world_drain_events"],
  mst_transition: ["waitingTransitions", "mst_world_drain_transitions"],
});

/** @param {number} world */
export const infoOf = (world) =>
  outStruct("mst_world_info", readWorldInfo, (...out) => c.mst_world_get_info(world, ...out));

/**
 * Takes every row that waits in one of the queues.
 * @template T
 * @param {WorldTies} view
 * @param {keyof typeof QUEUES} name
 * @param {(at: number, count: number, world: number) => T} read
 */
function drain(view, name, read) {
  const [waiting, take] = QUEUES[name];
  return use(view, (world) => {
    const capacity = infoOf(world)[waiting];
    const rows = allocate(capacity * structs[name].size);
    return read(rows, capacity && outWhole((count) => c[take](world, rows, capacity, count)), world);
  });
}

/** @type {<T>(view: WorldTies, name: keyof typeof QUEUES, read: (at: number, textOf: records.TextOf) => T) => T[]} */
const drainRecords = (view, name, read) =>
  drain(view, name, (rows, count, world) => {
    const textOf = worldTexts(world);
    return readArray(rows, count, structs[name].size, (at) => read(at, textOf));
  });

/** @type {(view: WorldTies, name: keyof typeof QUEUES) => any} */
const drainColumns = (view, name) => drain(view, name, (rows, count) => columns(name, rows, count));

/** @type {(world: number, name: string, payload?: Given<records.Payload>) => number} */
function messageOf(world, name, payload) {
  const symbolOf = () => outId((out) => c.mst_world_symbol(world, text(name, "message"), out));
  return struct("mst_message", { name: string(name, "message"), payload }, "", symbolOf);
}

/** @type {(rows: number, count: number, world: number) => (records.Command & {lane: string})[]} */
export function readCommands(rows, count, world) {
  const textOf = worldTexts(world);
  /** @type {string[] | undefined} */
  let lanes;
  return readArray(rows, count, structs.mst_command.size, (at) => {
    const place = c.mst_command_lane(at);
    if (place !== 0) lanes ??= outNames(textOf, (...out) => c.mst_world_lanes(world, ...out));
    return Object.assign(readCommand(at, textOf), { lane: lanes?.[place - 1] ?? "" });
  });
}

/**
 * What passes between a World and its host. A drain takes all the rows that wait, as objects or, which is faster for a
 * crowd, as a typed array for each field.
 */
export class WorldTraffic extends WorldTies {
  /**
   * To their inboxes.
   * @param {Agents} agents
   * @param {string} message
   * @param {Given<records.Payload>} [payload]
   * @returns {Skipped}
   */
  post(agents, message, payload) {
    return inBulk(this, agents, (world, ...them) =>
      c.mst_world_post(world, ...them, messageOf(world, message, payload), 1),
    );
  }

  /**
   * It is handled at once.
   * @param {Agents} agents
   * @param {string} message
   * @param {Given<records.Payload>} [payload]
   * @returns {Skipped}
   */
  sendPriority(agents, message, payload) {
    return inBulk(this, agents, (world, ...them) =>
      c.mst_world_send_priority(world, ...them, messageOf(world, message, payload), 1),
    );
  }

  /**
   * Steers the Machine on top, as with "setStateTo: FLEE".
   * @param {Agent} agent
   * @param {string} command
   */
  controlMachine(agent, command) {
    use(this, (world) => c.mst_world_control_machine(world, id(agent, "agent"), text(command, "command")));
  }

  /** Host commands, and the starts and ends of host tasks. The row of a task names its `lane`. */
  drainCommands() {
    return drain(this, "mst_command", readCommands);
  }

  /** @returns {records.CommandColumns} */
  drainCommandColumns() {
    return drainColumns(this, "mst_command");
  }

  /** A "task_start" row for each host task that is still open, for a host that has just loaded a save. */
  openHostTasks() {
    return use(this, (world) => {
      const rows = outItems(structs.mst_command.size, (...out) => c.mst_world_open_host_tasks(world, ...out));
      return readCommands(...rows, world);
    });
  }

  /**
   * Its State hears at the next think. A late report is ignored.
   * @param {bigint} task
   * @param {Report} [outcome]
   */
  finishTask(task, outcome = "succeeded") {
    use(this, (world) => c.mst_world_finish_task(world, id(task, "task"), choice(REPORTS, outcome, "outcome")));
  }

  /** @type {(tasks: BigUint64Array | readonly bigint[], outcome?: Report) => void} */
  finishTasks(tasks, outcome = "succeeded") {
    use(this, (world) => {
      const outcomes = copied(Uint32Array.of(choice(REPORTS, outcome, "outcome")));
      c.mst_world_finish_tasks(world, ...ids(tasks, "tasks"), 0, outcomes, 1);
    });
  }

  /** There are none unless the World has `bufferedQueries`. */
  drainQueries() {
    return drainRecords(this, "mst_query", readQuery);
  }

  /** @returns {records.QueryColumns} */
  drainQueryColumns() {
    return drainColumns(this, "mst_query");
  }

  /**
   * @param {BigUint64Array | readonly bigint[]} queryIds
   * @param {Numbers | number} fractions How much of each sight or sound gets through, from 0 to 1.
   */
  answerQueries(queryIds, fractions) {
    use(this, (world) => {
      const [list, count] = ids(queryIds, "queryIds");
      c.mst_world_answer_queries(world, list, 0, numbersFor(Float32Array, fractions, count, "fractions"), 0, count);
    });
  }

  /**
   * The same with whole answers, as a path needs. An answer's `fraction` is 1 unless it says otherwise.
   * @param {BigUint64Array | readonly bigint[]} queryIds
   * @param {readonly Given<records.Answer>[]} answers
   */
  giveAnswers(queryIds, answers) {
    use(this, (world) => {
      const [list, count] = ids(queryIds, "queryIds");
      c.mst_world_give_answers(world, list, 0, answerRows(answers, count, "answers"), 0, count);
    });
  }

  /** @param {number} queries The most of one tick, or 0 for any number. */
  setQueryBudget(queries) {
    use(this, (world) => c.mst_world_set_query_budget(world, whole(queries, "queries")));
  }

  /** Faults, refused requests and the like, which the game's programmer or the AI's author should hear of. */
  drainEvents() {
    return drainRecords(this, "mst_event", readWorldEvent);
  }

  /** @returns {records.WorldEventColumns} */
  drainEventColumns() {
    return drainColumns(this, "mst_event");
  }

  /** Changes of State, rung and enemy. There are none unless the World has `reportsTransitions`. */
  drainTransitions() {
    return drainRecords(this, "mst_transition", readTransition);
  }

  /** @returns {records.TransitionColumns} */
  drainTransitionColumns() {
    return drainColumns(this, "mst_transition");
  }
}

/** @type {(answers: readonly Given<records.Answer>[], count: number, label: string) => number} */
function answerRows(answers, count, label) {
  checkLength(array(answers, label).length, count, label);
  const rows = Array.from(answers, (it, row) => ({ ...object(it, `${label}[${row}]`), fraction: it.fraction ?? 1 }));
  return structArray("mst_answer", rows, label)[0];
}
