// JavaScript functions as C callbacks. No exception may pass through the module's frames, so each is caught here.
import { MindstackError } from "../errors.js";
import { text } from "./arguments.js";
import { callbacks, MST_FAILED, MST_OK } from "./declarations.js";
import { absence, instance } from "./instance.js";
import { scoped, throwLater } from "./scope.js";

/** @import { Callbacks } from "./declarations.js" */

/** @type {Record<string, number>} */
const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };

/**
 * Only a WebAssembly function fits in a table. This makes one with a module that exports what it imports.
 * @param {keyof Callbacks} type
 * @param {Function} body
 */
function asWasmFunction(type, body) {
  const counted = (/** @type {number[]} */ items) => [items.length, ...items];
  const signature = callbacks[type].flatMap((types) => counted(types.map((name) => TYPE_CODES[name])));
  const name = counted(["f".charCodeAt(0)]);
  const preamble = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const typeSection = [1, ...counted([1, 0x60, ...signature])];
  const importSection = [2, ...counted([1, ...name, ...name, 0, 0])];
  const exportSection = [7, ...counted([1, ...name, 0, 0])];
  const module = new WebAssembly.Module(Uint8Array.of(...preamble, ...typeSection, ...importSection, ...exportSection));
  return new WebAssembly.Instance(module, { f: { f: body } }).exports.f;
}

/**
 * Gives a function that returns the callback's address. The table never shrinks, so make each callback once, and tell
 * its uses apart by their `user`.
 * @template {keyof Callbacks} K
 * @param {K} type
 * @param {Callbacks[K]} body It must not throw.
 */
export function callback(type, body) {
  /** @type {?object} */
  let home = null;
  let address = 0;
  return () => {
    if (!instance) throw absence();
    if (home !== instance) {
      const table = instance.__indirect_function_table;
      address = table.grow(1);
      table.set(address, asWasmFunction(type, body));
      home = instance;
    }
    return address;
  };
}

/**
 * Runs the host's code. What it throws comes out of the call that led here, once that has finished.
 * @param {() => void} body
 * @param {(reason: number) => unknown} [fail] It is given the address of the error's text, to report as a fault.
 * @returns {number} A status.
 */
export function attempt(body, fail) {
  try {
    scoped(body);
    return MST_OK;
  } catch (error) {
    throwLater(error);
    if (fail && instance) reportFault(error, fail);
    return MST_FAILED;
  }
}

/** @type {(error: unknown, fail: (reason: number) => unknown) => void} */
function reportFault(error, fail) {
  const report = (/** @type {string} */ reason) => scoped(() => fail(text(reason.replaceAll("\0", ""), "reason")));
  try {
    report(String(error));
  } catch {
    // Not all that can be thrown has a text, and there may be no memory for it.
    attempt(() => report("an exception"));
  }
}

/**
 * The World cannot wait, so the part of an async function after its first `await` would come too late. Nor does
 * it step a generator, whose body would never run.
 * @type {<T>(result: T, what: string) => T}
 */
export function notAsync(result, what) {
  if (typeof result !== "object" || result === null) return result;
  if (result instanceof Promise) {
    // The rest of it finds its context expired. That rejection would end node, even if the host catches this error.
    result.catch(() => {});
    throw new TypeError(`${what} must not be async`);
  }
  if (/^(Async)?Generator$/.test(String(Reflect.get(result, Symbol.toStringTag))))
    throw new TypeError(`${what} must not be a generator`);
  return result;
}

/** @type {Map<number, any>} What the module refers to by number: a callback's `user`, or an instance of a State. */
const kept = new Map();
let lastTicket = 0;

/** @param {unknown} value */
export function keep(value) {
  do lastTicket = (lastTicket % 0x7fffffff) + 1;
  while (kept.has(lastTicket));
  kept.set(lastTicket, value);
  return lastTicket;
}

/** @param {number} ticket */
export const keptAs = (ticket) => kept.get(ticket);

/** @param {number} ticket */
export const forget = (ticket) => void kept.delete(ticket);

const release = callback("mst_release_fn", forget);

/**
 * Keeps `value` for as long as the module needs it. The module releases nothing of a call that fails.
 * @template T
 * @param {unknown} value
 * @param {(ownership: {user: number, release: number}) => T} call
 */
export function handOver(value, call) {
  const user = keep(value);
  try {
    return call({ user, release: release() });
  } catch (error) {
    forget(user);
    throw error;
  }
}

/** An address that is valid only until a callback returns. */
export class Loan {
  #address;
  #kind;

  /**
   * @param {string} kind As in "context", for messages.
   * @param {number} address
   */
  constructor(kind, address) {
    this.#kind = kind;
    this.#address = address;
  }

  check() {
    if (this.#address === 0)
      throw new MindstackError("expired", `this ${this.#kind} was lent to a call that has returned; do not keep it`);
  }

  get address() {
    this.check();
    return this.#address;
  }

  /**
   * @template T
   * @param {(address: number) => T} body
   */
  use(body) {
    return scoped(body, this.address);
  }

  end() {
    this.#address = 0;
  }
}
