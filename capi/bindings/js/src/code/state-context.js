import { optionalText, text } from "../native/arguments.js";
import { bool, id, number, object } from "../native/checks.js";
import { MST_OK } from "../native/declarations.js";
import { c } from "../native/instance.js";
import { readArguments, readMessage } from "../native/records.js";
import { outDouble, outId, outStruct } from "../native/results.js";
import { definition, keysOf, struct } from "../native/structs.js";
import { contextTexts } from "../native/symbols.js";
import { Context, payloadOf } from "./context.js";

/** @import { Loan } from "../native/callbacks.js" */
/** @import { Functions } from "../native/declarations.js" */
/** @import * as records from "../native/records.js" */
/** @import { Agent, Given } from "../types.js" */

/** @typedef {Given<records.Arguments & records.TaskOptions>} TaskOptions */

/**
 * What only a State can do: switch States, claim, and hand out Tasks. A request to switch takes effect when the hook
 * returns. The first wins; a later or a forbidden one returns false, and raises an event.
 */
export class StateContext extends Context {
  #loan;

  /** @param {Loan} loan */
  constructor(loan) {
    super(loan, c.mst_state_base);
    this.#loan = loan;
  }

  /** The message that the State was entered with. */
  enteredWith() {
    return this.#loan.use((state) => {
      const read = (/** @type {number} */ at) => readMessage(at, contextTexts(c.mst_state_base(state)));
      return outStruct("mst_message", read, (out) => c.mst_state_get_payload(state, out));
    });
  }

  /** In seconds. */
  get timeInState() {
    return this.#loan.use((state) => outDouble((out) => c.mst_state_get_time_in_state(state, out)));
  }

  /** Whether this State, if it is not a rung, ends when the alert index changes. */
  checkAlertLevel(check = true) {
    this.#loan.use((state) => c.mst_state_check_alert_level(state, bool(check, "check")));
  }

  /** @type {(request: Functions["mst_state_push"], name: string, payload?: Given<records.Payload>) => boolean} */
  #request(request, name, payload) {
    return this.#loan.use((state) => request(state, text(name, "name"), payloadOf(payload)) === MST_OK);
  }

  /** @type {(name: string, payload?: Given<records.Payload>) => boolean} */
  pushState(name, payload) {
    return this.#request(c.mst_state_push, name, payload);
  }

  /** @type {(name: string, payload?: Given<records.Payload>) => boolean} */
  switchState(name, payload) {
    return this.#request(c.mst_state_switch, name, payload);
  }

  /**
   * Pushes a child, under `childGoesOn`.
   * @param {string} name
   * @param {Given<records.Payload>} [payload]
   * @returns {boolean}
   */
  supervise(name, payload) {
    return this.#request(c.mst_state_supervise, name, payload);
  }

  /** @type {(outcome?: string, payload?: Given<records.Payload>) => boolean} */
  endState(outcome, payload) {
    return this.#loan.use(
      (state) => c.mst_state_end(state, optionalText(outcome, "outcome"), payloadOf(payload)) === MST_OK,
    );
  }

  /**
   * It is answered by CLAIMED or CLAIM_REFUSED.
   * @param {Agent} target
   * @param {string} purpose
   * @param {number} [score]
   */
  claim(target, purpose, score = 0) {
    this.#loan.use((state) =>
      c.mst_state_claim(state, id(target, "target"), text(purpose, "purpose"), number(score, "score")),
    );
  }

  /**
   * By default, all of this State's.
   * @param {Agent} [target]
   * @param {string} [purpose]
   */
  releaseClaims(target = 0n, purpose) {
    this.#loan.use((state) =>
      c.mst_state_release_claims(state, id(target, "target"), optionalText(purpose, "purpose")),
    );
  }

  /** @type {(add: Functions["mst_state_push_task"], lane: string, name: string, options: TaskOptions) => bigint} */
  #addTask(add, lane, name, options) {
    return this.#loan.use((state) => {
      const { keep, timeout, ...rest } = object(options, "options", [...keysOf("mst_arguments"), "keep", "timeout"]);
      const args = struct("mst_arguments", rest, "options");
      const def = definition("mst_task_options", { keep, timeout }, "options");
      return outId((out) => add(state, text(lane, "lane"), text(name, "name"), args, def, out));
    });
  }

  /**
   * Covers the lane's front task.
   * @param {string} lane
   * @param {string} name A Task of the Library, or else a host task.
   * @param {TaskOptions} [options]
   * @returns The task's id, or 0n if it is refused.
   */
  pushTask(lane, name, options = {}) {
    return this.#addTask(c.mst_state_push_task, lane, name, options);
  }

  /**
   * It waits behind the lane's last task.
   * @param {string} lane
   * @param {string} name
   * @param {TaskOptions} [options]
   * @returns {bigint}
   */
  queueTask(lane, name, options = {}) {
    return this.#addTask(c.mst_state_queue_task, lane, name, options);
  }

  /**
   * It cancels the lane's front task.
   * @param {string} lane
   * @param {string} name
   * @param {TaskOptions} [options]
   * @returns {bigint}
   */
  switchTask(lane, name, options = {}) {
    return this.#addTask(c.mst_state_switch_task, lane, name, options);
  }

  /** @param {string} lane */
  clearTasks(lane) {
    this.#loan.use((state) => c.mst_state_clear_tasks(state, text(lane, "lane")));
  }

  /**
   * The name of the lane's front task, or "".
   * @param {string} lane
   */
  frontTask(lane) {
    return this.#loan.use((state) =>
      contextTexts(c.mst_state_base(state))(outId((out) => c.mst_state_front_task(state, text(lane, "lane"), out))),
    );
  }
}

/** What a Task knows of itself. */
export class TaskContext extends Context {
  #loan;

  /** @param {Loan} loan */
  constructor(loan) {
    super(loan, c.mst_task_base);
    this.#loan = loan;
  }

  get task() {
    return this.#loan.use((task) => outId((out) => c.mst_task_get_id(task, out)));
  }

  get arguments() {
    return this.#loan.use((task) =>
      outStruct("mst_arguments", readArguments, (out) => c.mst_task_get_arguments(task, out)),
    );
  }

  /** Seconds that it has been at the front of its lane. */
  get elapsed() {
    return this.#loan.use((task) => outDouble((out) => c.mst_task_get_elapsed(task, out)));
  }
}
