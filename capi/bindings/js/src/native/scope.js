// A scope is one call into the module. It owns the memory of that call's arguments, and what its callbacks throw.
import { MindstackError } from "../errors.js";
import { absence, c, instance } from "./instance.js";

const SCRATCH_BYTES = 1 << 18;
const MOST_BYTES = 2 ** 31 - 1;

/** @type {?object} The instance in which the scratch memory lies. */
let home = null;
let scratchTop = 0;
let scratchEnd = 0;
/** @type {number[]} The blocks that did not fit in the scratch memory. */
let spilled = [];
/** @type {?{error: unknown}} */
let thrown = null;

/**
 * Runs `body`, and frees what it has allocated. If a callback has thrown meanwhile, the first such error comes out.
 * @template T, A
 * @param {(argument: A) => T} body
 * @param {A} [argument]
 * @returns {T}
 */
export function scoped(body, argument) {
  if (home !== instance || !instance) moveIn();
  const outerTop = scratchTop;
  const outerSpills = spilled.length;
  const outerThrown = thrown;
  thrown = null;
  try {
    const result = body(/** @type {A} */ (argument));
    rethrow();
    return result;
  } catch (error) {
    rethrow();
    throw error;
  } finally {
    thrown = outerThrown;
    scratchTop = outerTop;
    while (instance && spilled.length > outerSpills) c.free(/** @type {number} */ (spilled.pop()));
  }
}

function rethrow() {
  if (thrown && instance) throw thrown.error;
}

function moveIn() {
  if (!instance) throw absence();
  scratchTop = c.malloc(SCRATCH_BYTES);
  scratchEnd = scratchTop + SCRATCH_BYTES;
  spilled = [];
  home = instance;
}

/**
 * Keeps a callback's error until the call that ran it has returned.
 * @param {unknown} error
 */
export function throwLater(error) {
  thrown ??= { error };
}

/**
 * Memory that lasts as long as the scope. It is aligned to 8 bytes, and is not cleared.
 * @param {number} size
 */
export function allocate(size) {
  if (size < scratchEnd - scratchTop - 8) {
    const address = scratchTop;
    scratchTop += (size + 7) & ~7;
    return address;
  }
  const address = lasting(size);
  spilled.push(address);
  return address;
}

/**
 * Memory that the caller must free.
 * @param {number} size
 */
export function lasting(size) {
  const address = size >= MOST_BYTES ? 0 : c.malloc(size + 1);
  if (address === 0) throw new MindstackError("out_of_memory", `out of memory: there is no room for ${size} bytes`);
  return address;
}
