import { numbersFor, text } from "../native/arguments.js";
import { notAsync } from "../native/callbacks.js";
import { callable, whole } from "../native/checks.js";
import { structs } from "../native/declarations.js";
import { c } from "../native/instance.js";
import { view } from "../native/memory.js";
import { copyOf, idAt, outColumn, wholeAt } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { columns } from "../native/structs.js";
import { payloadOf } from "./context.js";

/** @import { Loan } from "../native/callbacks.js" */
/** @import { CommandColumns, Payload } from "../native/records.js" */
/** @import { Given, Numbers } from "../types.js" */
/** @import { WorldView } from "../world/view.js" */

/**
 * The rows for which an input is wanted. The targets are empty if it takes none.
 * @typedef {object} InputBatch
 * @property {number} count
 * @property {BigUint64Array} agents
 * @property {BigUint64Array} keys
 * @property {BigUint64Array} targets
 * @property {BigUint64Array} targetKeys
 * @property {WorldView} world While agents think, it reads as it stood when the tick began.
 */

/** @type {(batch: number, count: number, world: WorldView) => InputBatch} */
export function readInputBatch(batch, count, world) {
  const { agents, keys, targets, target_keys } = structs.mst_input_batch.fields;
  const column = (/** @type {{offset: number}} */ { offset }) =>
    copyOf(BigUint64Array, wholeAt(batch + offset), wholeAt(batch + offset) === 0 ? 0 : count);
  return {
    count,
    agents: column(agents),
    keys: column(keys),
    targets: column(targets),
    targetKeys: column(target_keys),
    world,
  };
}

const { fields } = structs.mst_batch;

/**
 * Up to 16,384 agents that have come to the same batched command, or are in the same batched State. Its arrays are
 * copies, with an item for each row. Its methods are valid until the callback returns.
 */
export class Batch {
  #loan;

  /**
   * @param {Loan} loan
   * @param {WorldView} world
   */
  constructor(loan, world) {
    const batch = loan.address;
    this.#loan = loan;
    /** While agents think, it reads as it stood when the tick began. */
    this.world = world;
    /** @readonly */
    this.count = wholeAt(batch + fields.count.offset);
    /** @readonly @type {BigUint64Array} */
    this.agents = copyOf(BigUint64Array, wholeAt(batch + fields.agents.offset), this.count);
    /** @readonly @type {BigUint64Array} */
    this.keys = copyOf(BigUint64Array, wholeAt(batch + fields.keys.offset), this.count);
    /** The number that the command's argument starts with, or 0. */
    this.number = view.getFloat64(batch + fields.number.offset, true);
  }

  /** That of the command or State. */
  get name() {
    return this.#loan.use((batch) => this.world.text(idAt(batch + fields.name.offset)));
  }

  /** The command's argument. */
  get text() {
    return this.#loan.use((batch) => this.world.text(idAt(batch + fields.text.offset)));
  }

  /**
   * What the host would have drained for each agent, with its target.
   * @returns {CommandColumns}
   */
  rows() {
    return this.#loan.use((batch) => {
      const out = allocate(this.#rowCount(batch) * structs.mst_command.size);
      c.mst_batch_get_rows(batch, out);
      return columns("mst_command", out, this.#rowCount(batch));
    });
  }

  /**
   * Seconds since each agent's last think.
   * @returns {Float64Array}
   */
  dt() {
    return this.#loan.use((batch) =>
      outColumn(Float64Array, this.#rowCount(batch), undefined, (out) => c.mst_batch_get_times(batch, out, 0)),
    );
  }

  /**
   * Seconds since each agent entered the batched State.
   * @returns {Float64Array}
   */
  timeInState() {
    return this.#loan.use((batch) =>
      outColumn(Float64Array, this.#rowCount(batch), undefined, (out) => c.mst_batch_get_times(batch, 0, out)),
    );
  }

  /**
   * The agents' own, with all that they have written in this think.
   * @param {string} name
   * @returns {Float32Array}
   */
  values(name) {
    return this.#loan.use((batch) =>
      outColumn(Float32Array, this.#rowCount(batch), undefined, (out) =>
        c.mst_batch_get_values(batch, text(name, "name"), out),
      ),
    );
  }

  /**
   * They take effect when the callback returns.
   * @param {string} name
   * @param {Numbers | number} values
   */
  setValues(name, values) {
    this.#loan.use((batch) =>
      c.mst_batch_set_values(
        batch,
        text(name, "name"),
        numbersFor(Float32Array, values, this.#rowCount(batch), "values"),
      ),
    );
  }

  /**
   * Answers one row. A command's reply is a priority message to the agent itself, and a State's is its outcome.
   * @param {number} row
   * @param {string} message
   * @param {Given<Payload>} [payload]
   */
  reply(row, message, payload) {
    this.#loan.use((batch) =>
      c.mst_batch_reply(
        batch,
        whole(row, "row", this.#rowCount(batch) - 1),
        text(message, "message"),
        payloadOf(payload),
      ),
    );
  }

  /**
   * Answers many rows, faster than `reply` would.
   * @param {string} message
   * @param {(row: number) => boolean} [isFor] By default it is for all.
   */
  replyWhere(message, isFor = () => true) {
    this.#loan.use((batch) => {
      const name = text(message, "message");
      callable(isFor, "isFor");
      for (let row = 0, count = this.#rowCount(batch); row < count; ++row)
        if (notAsync(isFor(row), "isFor")) c.mst_batch_reply(batch, row, name, 0);
    });
  }

  /**
   * The sizes of buffers do not rest on `count`, which a caller could overwrite.
   * @param {number} batch
   */
  #rowCount(batch) {
    return wholeAt(batch + fields.count.offset);
  }
}
