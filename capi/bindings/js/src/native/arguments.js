// Each of these checks a value, copies it into the scope's memory, and returns its address.
import { array, bits, id, number, object, outOfRange, string, wrongType } from "./checks.js";
import { bytes, view } from "./memory.js";
import { allocate } from "./scope.js";

/** @import { Agents, Bytes, Keys, Numbers, Vec3Like } from "../types.js" */

const encoder = new TextEncoder();

/** @type {(value: string, label: string) => number} */
export function text(value, label) {
  const { length } = string(value, label);
  if (value.includes("\0")) throw outOfRange(label, "text with no NUL in it", value);
  const at = allocate(3 * length + 1);
  // Most names are short and in ASCII, for which a loop is faster than the encoder.
  let size = 0;
  while (size < length && value.charCodeAt(size) < 128) bytes[at + size] = value.charCodeAt(size++);
  if (size < length) size = encoder.encodeInto(value, bytes.subarray(at, at + 3 * length)).written;
  bytes[at + size] = 0;
  return at;
}

/** @type {(value: string | null | undefined, label: string) => number} */
export const optionalText = (value, label) => (value == null ? 0 : text(value, label));

/** @type {(values: readonly string[], label: string) => [address: number, count: number]} */
export function texts(values, label) {
  const addresses = Uint32Array.from(array(values, label), (value, index) => text(value, `${label}[${index}]`));
  return [copied(addresses), addresses.length];
}

/** @param {ArrayBufferView} items */
export function copied(items) {
  const at = allocate(items.byteLength);
  bytes.set(new Uint8Array(items.buffer, items.byteOffset, items.byteLength), at);
  return at;
}

/** @type {(value: Bytes, label: string) => [address: number, size: number]} */
export function binary(value, label) {
  const items = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  if (!ArrayBuffer.isView(items)) throw wrongType(label, "a Uint8Array or an ArrayBuffer", value);
  return [copied(items), items.byteLength];
}

/** @type {(value: string | Bytes, label: string) => [address: number, size: number]} */
export function contents(value, label) {
  if (typeof value === "string") return binary(encoder.encode(value), label);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return binary(value, label);
  throw wrongType(label, "a string, a Uint8Array or an ArrayBuffer", value);
}

/** @type {(at: number, value: any, label: string) => void} */
export function writeVector(at, value, label) {
  if (typeof value !== "object" || value === null) throw wrongType(label, "{x, y, z} or [x, y, z]", value);
  const isList = Symbol.iterator in value;
  if (isList && value.length !== 3) throw new RangeError(`${label} must have 3 numbers, not ${value.length}`);
  for (let axis = 0; axis < 3; ++axis) {
    const part = value[isList ? axis : "xyz"[axis]];
    if (typeof part !== "number")
      throw wrongType(isList ? `${label}[${axis}]` : `${label}.${"xyz"[axis]}`, "a number", part);
    view.setFloat32(at + 4 * axis, part, true);
  }
}

/** @type {(value: Vec3Like, label: string) => number} */
export function vector(value, label) {
  const at = allocate(12);
  writeVector(at, value, label);
  return at;
}

/** @type {(value: Vec3Like | null | undefined, label: string) => number} */
export const optionalVector = (value, label) => (value == null ? 0 : vector(value, label));

/** @type {(values: readonly Vec3Like[], label: string) => [address: number, count: number]} */
export function vectors(values, label) {
  const { length } = array(values, label);
  const at = allocate(12 * length);
  for (let index = 0; index < length; ++index) writeVector(at + 12 * index, values[index], `${label}[${index}]`);
  return [at, length];
}

/** @type {(values: Agents | Keys, label: string, check: typeof id) => [address: number, count: number]} */
function wideList(values, label, check) {
  if (values instanceof BigUint64Array) return [copied(values), values.length];
  if (typeof values !== "bigint" && !Array.isArray(values))
    throw wrongType(label, "a BigUint64Array, an array or a bigint", values);
  const items = Array.isArray(values) ? values : [check(values, label)];
  const { length } = items;
  const at = allocate(8 * length);
  for (let index = 0; index < length; ++index) {
    const item = check(items[index], `${label}[${index}]`);
    view.setBigUint64(at + 8 * index, item, true);
  }
  return [at, length];
}

/** @type {(values: Agents, label?: string) => [address: number, count: number]} */
export const ids = (values, label = "agents") => wideList(values, label, id);

/** @type {(values: Keys, label: string) => [address: number, count: number]} */
export const keys = (values, label) => wideList(values, label, bits);

/**
 * One for each of `count` rows, or one for all.
 * @type {(values: Agents, count: number, label: string) => number}
 */
export function idsFor(values, count, label) {
  if (typeof values === "bigint") return copied(new BigUint64Array(count).fill(id(values, label)));
  const [at, length] = ids(values, label);
  checkLength(length, count, label);
  return at;
}

/** @type {(length: number, wanted: number, label: string) => void} */
export function checkLength(length, wanted, label) {
  if (length !== wanted) throw new RangeError(`${label} must have a length of ${wanted}, not ${length}`);
}

/** @type {(values: Numbers, label: string) => Numbers} */
export function numberList(values, label) {
  if (Array.isArray(values)) {
    const wrong = values.findIndex((value) => typeof value !== "number");
    if (wrong >= 0) number(values[wrong], `${label}[${wrong}]`);
  } else if (!ArrayBuffer.isView(values) || /^(Big|DataView)/.test(Reflect.get(values, Symbol.toStringTag))) {
    throw wrongType(label, "a typed array or an array of numbers", values);
  }
  return values;
}

/**
 * Exactly `length` numbers.
 * @param {Float32ArrayConstructor | Float64ArrayConstructor} Items
 * @param {Numbers} values
 * @param {number} length
 * @param {string} label
 */
export function numbers(Items, values, length, label) {
  checkLength(numberList(values, label).length, length, label);
  const at = allocate(length * Items.BYTES_PER_ELEMENT);
  new Items(bytes.buffer, at, length).set(values);
  return at;
}

/**
 * One for each of `count` rows, or one for all.
 * @param {Float32ArrayConstructor | Float64ArrayConstructor} Items
 * @param {Numbers | number} values
 * @param {number} count
 * @param {string} label
 */
export function numbersFor(Items, values, count, label) {
  return typeof values === "number" ? copied(new Items(count).fill(values)) : numbers(Items, values, count, label);
}

/** @type {(values: Record<string, number>, label: string) => {name: string, number: number}[]} */
export function namedNumbers(values, label) {
  return Object.entries(object(values, label)).map(([name, it]) => ({ name, number: number(it, `${label}.${name}`) }));
}
