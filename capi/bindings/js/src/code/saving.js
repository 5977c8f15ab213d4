// The data of States and Tasks in a save. A value is JSON, in which an array's first item says what it stands for.
import { contents, copied } from "../native/arguments.js";
import { id, wrongType } from "../native/checks.js";
import { c } from "../native/instance.js";
import { readText } from "../native/memory.js";
import { outId, outWhole } from "../native/results.js";
import { allocate } from "../native/scope.js";

/** @import { Loan } from "../native/callbacks.js" */

const MOST_DEPTH = 64;
const PLAIN_DATA = "plain data, to be saved (a primitive, an array, a plain object, a Map, a Set or a typed array)";

/** @type {Map<string, any>} */
const COLLECTIONS = new Map(
  [Array, Map, Set, Float32Array, Float64Array, BigInt64Array, BigUint64Array, Uint8ClampedArray]
    .concat(/** @type {any[]} */ ([Int8Array, Int16Array, Int32Array, Uint8Array, Uint16Array, Uint32Array]))
    .map((Kind) => [Kind.name, Kind]),
);

/** @type {(value: any, label: string, depth?: number) => unknown} */
function encode(value, label, depth = 0) {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (value === undefined) return ["undefined"];
  if (typeof value === "bigint") return ["bigint", String(value)];
  if (Object.is(value, -0)) return ["number", "-0"];
  if (typeof value === "number") return Number.isFinite(value) ? value : ["number", String(value)];
  if (depth === MOST_DEPTH)
    throw new RangeError(`${label.slice(0, 60)}… contains itself, or is nested more than ${MOST_DEPTH} deep`);
  const Kind = typeof value === "object" ? (Object.getPrototypeOf(value)?.constructor ?? Object) : null;
  if (Kind === Object)
    return Object.fromEntries(
      Object.entries(value).map(([key, it]) => [key, encode(it, `${label}.${key}`, depth + 1)]),
    );
  if (!Kind || COLLECTIONS.get(Kind.name) !== Kind) throw wrongType(label, PLAIN_DATA, value);
  return [Kind.name, Array.from(value, (it, index) => encode(it, `${label}[${index}]`, depth + 1))];
}

/** @type {(saved: any) => any} */
function decode(saved) {
  if (typeof saved !== "object" || saved === null) return saved;
  if (!Array.isArray(saved)) return Object.fromEntries(Object.entries(saved).map(([key, it]) => [key, decode(it)]));
  const [kind, body] = saved;
  if (kind === "undefined") return undefined;
  if (kind === "bigint") return BigInt(body);
  if (kind === "number") return Number(body);
  return kind === "Array" ? body.map(decode) : new (COLLECTIONS.get(kind))(body.map(decode));
}

/** Lent to `save`. */
export class Writer {
  #loan;

  /** @param {Loan} loan */
  constructor(loan) {
    this.#loan = loan;
  }

  /**
   * @param {unknown} value A primitive, or arrays, plain objects, Maps, Sets and typed arrays, up to 64 deep.
   * @param {string} [label] Its name in the message, if it is none of those.
   */
  write(value, label = "value") {
    this.#loan.use((writer) => {
      const [json, size] = contents(JSON.stringify(encode(value, label)), label);
      c.mst_writer_write(writer, copied(Uint32Array.of(size)), 4);
      c.mst_writer_write(writer, json, size);
    });
  }

  /**
   * An id that is written so also survives an export and import.
   * @param {bigint} agent
   */
  writeAgent(agent) {
    this.#loan.use((writer) => c.mst_writer_write_agent(writer, id(agent, "agent")));
  }

  /** @param {bigint} task */
  writeTask(task) {
    this.#loan.use((writer) => c.mst_writer_write_task(writer, id(task, "task")));
  }
}

/** Lent to `restore`, which reads what `save` wrote, in the same order. */
export class Reader {
  #loan;

  /** @param {Loan} loan */
  constructor(loan) {
    this.#loan = loan;
  }

  /** Bytes not yet read. A State that has gained a field can tell an older record by this. */
  get remaining() {
    return this.#loan.use((reader) => outWhole((out) => c.mst_reader_remaining(reader, out)));
  }

  /** @returns {any} */
  read() {
    return this.#loan.use((reader) => {
      const size = outWhole((out) => c.mst_reader_read(reader, out, 4));
      if (size > this.remaining) throw new RangeError("the saved record has no value here");
      const json = allocate(size);
      c.mst_reader_read(reader, json, size);
      return decode(JSON.parse(readText(json, size)));
    });
  }

  readAgent() {
    return this.#loan.use((reader) => outId((out) => c.mst_reader_read_agent(reader, out)));
  }

  readTask() {
    return this.#loan.use((reader) => outId((out) => c.mst_reader_read_task(reader, out)));
  }
}
