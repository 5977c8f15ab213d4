// Each of these lends a call the room for its result, and returns a copy, which no growth of the memory can touch.
import { checkLength } from "./arguments.js";
import { wrongType } from "./checks.js";
import { MST_ROWS_SKIPPED, MST_SHORT_BUFFER, structs } from "./declarations.js";
import { c } from "./instance.js";
import { bytes, readArray, readPointedText, readText, view } from "./memory.js";
import { allocate } from "./scope.js";

/** @import { StructName } from "./structs.js" */

/** @typedef {(out: number) => unknown} OneCall */
/** @typedef {(out: number, capacity: number, count: number) => number} ListCall */
/** @typedef {Float32Array | Float64Array | Uint32Array | BigUint64Array} Column */

/** A list that is longer than this takes a second call. */
const USUAL_BYTES = 1 << 16;

/** @param {OneCall} call */
function one(call) {
  const out = allocate(8);
  call(out);
  return out;
}

/** @type {<T>(read: (at: number) => T) => (call: OneCall) => T} */
const reading = (read) => (call) => read(one(call));

/** @param {number} at */
export const idAt = (at) => view.getBigUint64(at, true);
/** @param {number} at */
export const wholeAt = (at) => view.getUint32(at, true);

export const outId = reading(idAt);
/** Also for a pointer or a size. */
export const outWhole = reading(wholeAt);
export const outSigned = reading((at) => view.getInt32(at, true));
export const outBool = reading((at) => wholeAt(at) !== 0);
export const outFloat = reading((at) => view.getFloat32(at, true));
export const outDouble = reading((at) => view.getFloat64(at, true));
export const outPointedText = reading(readPointedText);

/** @type {<T>(name: StructName, read: (at: number) => T, call: (out: number, size: number) => unknown) => T} */
export function outStruct(name, read, call) {
  const out = allocate(structs[name].size);
  call(out, structs[name].size);
  return read(out);
}

/**
 * @param {number} size The bytes of one item.
 * @param {ListCall} call
 * @param {number} [expectedBytes]
 * @returns {[address: number, count: number]}
 */
export function outItems(size, call, expectedBytes = USUAL_BYTES) {
  const count = allocate(4);
  for (let capacity = Math.ceil(expectedBytes / size); ; capacity = wholeAt(count)) {
    const out = allocate(capacity * size);
    if (call(out, capacity, count) !== MST_SHORT_BUFFER) return [out, wholeAt(count)];
  }
}

/** @type {<T>(name: StructName, read: (at: number) => T, call: ListCall) => T[]} */
export function outList(name, read, call) {
  const { size } = structs[name];
  return readArray(...outItems(size, call), size, read);
}

/** @param {ListCall} call */
export const outIds = (call) => copyOf(BigUint64Array, ...outItems(8, call));

/** @type {(textOf: (symbol: bigint) => string, call: ListCall) => string[]} */
export const outNames = (textOf, call) => Array.from(outIds(call), textOf);

/** @param {ListCall} call */
export const outTexts = (call) => readArray(...outItems(4, call), 4, readPointedText);

/** @param {ListCall} call */
export function outText(call) {
  const [at, size] = outItems(1, call);
  return readText(at, size - 1);
}

/** @type {(call: ListCall, expectedBytes?: number) => Uint8Array<ArrayBuffer>} */
export function outBytes(call, expectedBytes) {
  const [at, size] = outItems(1, call, expectedBytes);
  return bytes.slice(at, at + size);
}

/**
 * @template {Column} T
 * @param {{new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number}} Items
 * @param {number} at
 * @param {number} length
 */
export const copyOf = (Items, at, length) => new Items(bytes.buffer.slice(at, at + length * Items.BYTES_PER_ELEMENT));

/**
 * @template {Column} T
 * @param {{new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number, name: string}} Items
 * @param {number} length
 * @param {T | undefined} into The caller's own array, if it has one.
 * @param {OneCall} call
 * @returns {T}
 */
export function outColumn(Items, length, into, call) {
  if (into !== undefined) {
    if (!(into instanceof Items)) throw wrongType("out", `a ${Items.name}`, into);
    checkLength(into.length, length, "out");
  }
  const size = length * Items.BYTES_PER_ELEMENT;
  const out = allocate(size);
  call(out);
  if (into === undefined) return copyOf(Items, out, length);
  new Uint8Array(into.buffer, into.byteOffset, size).set(bytes.subarray(out, out + size));
  return into;
}

/** @type {readonly number[]} */
const NO_ROWS = Object.freeze([]);

/**
 * The rows of removed agents, which a bulk call has just skipped.
 * @param {number} status
 */
export const skipped = (status) =>
  status === MST_ROWS_SKIPPED ? readArray(...outItems(4, c.mst_last_skipped), 4, wholeAt) : NO_ROWS;
