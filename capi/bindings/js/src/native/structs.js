// Fills the header's structs from objects, and reads arrays of them as columns.
import { optionalText, text, writeVector } from "./arguments.js";
import { array, bits, bool, choice, id, number, object, whole } from "./checks.js";
import { enums, structs } from "./declarations.js";
import { c } from "./instance.js";
import { bytes, readArray, readPointedText, view } from "./memory.js";
import { allocate } from "./scope.js";

/** @typedef {keyof typeof structs} StructName */
/** @typedef {{offset: number, size: number, stored: string, meaning: string}} Field */
/** @typedef {(name: string, label: string) => bigint} SymbolOf */

/** @type {Map<StructName, {columns: [string, Field][], fields: Map<string, Field & {flag?: Field}>, keys: string[]}>} */
const shapes = new Map();

/**
 * The fields by their names in JavaScript. A `has_position` is no key of its own: it follows `position`.
 * @param {StructName} name
 */
function shapeOf(name) {
  let shape = shapes.get(name);
  if (shape) return shape;
  /** @type {Record<string, Field>} */
  const declared = structs[name].fields;
  const camelCase = (/** @type {string} */ key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const shown = Object.keys(declared).filter((key) => key !== "size" && key !== "padding");
  const settable = shown.filter((key) => !(key.startsWith("has_") && key.slice(4) in declared));
  shape = {
    columns: shown.map((key) => [camelCase(key), declared[key]]),
    fields: new Map(settable.map((key) => [camelCase(key), { ...declared[key], flag: declared[`has_${key}`] }])),
    keys: settable.map(camelCase),
  };
  shapes.set(name, shape);
  return shape;
}

/** @param {StructName} name */
export const keysOf = (name) => shapeOf(name).keys;

/** @type {SymbolOf} */
const hashed = (name, label) => c.mst_symbol_of(text(name, label));

/**
 * A key that is null or undefined leaves its field as it is. A pointer is given as an address.
 * @param {StructName} name
 * @param {number} at
 * @param {object} values
 * @param {string} label
 * @param {SymbolOf} [symbolOf]
 */
export function fill(name, at, values, label, symbolOf = hashed) {
  const { fields, keys } = shapeOf(name);
  object(values, label, keys);
  for (const [key, field] of fields) {
    const value = Reflect.get(values, key);
    if (value == null) continue;
    const inner = label ? `${label}.${key}` : key;
    if (field.stored === "mst_vec3") writeVector(at + field.offset, value, inner);
    else if (field.meaning !== "struct") store(at, field, numberFor(field, value, inner, symbolOf));
    else fill(/** @type {StructName} */ (field.stored), at + field.offset, value, inner, symbolOf);
    if (field.flag) store(at, field.flag, 1);
  }
}

/** @type {(field: Field, value: any, label: string, symbolOf: SymbolOf) => number | bigint} */
function numberFor({ meaning, stored, size }, value, label, symbolOf) {
  if (meaning === "text") return optionalText(value, label);
  if (meaning === "symbol") return symbolOf(value, label);
  if (meaning === "id") return id(value, label);
  if (meaning === "bits" || meaning === "count") return bits(value, label);
  if (meaning === "bool") return bool(value, label);
  if (meaning in enums) return choice(Reflect.get(enums, meaning), value, label);
  return stored.startsWith("Uint") ? whole(value, label, 2 ** (8 * size) - 1) : number(value, label);
}

/** @type {(at: number, field: Field, value: number | bigint) => void} */
function store(at, { offset, stored }, value) {
  Reflect.get(view, `set${stored}`).call(view, at + offset, value, true);
}

/** @param {number} size */
function zeroed(size) {
  const at = allocate(size);
  bytes.fill(0, at, at + size);
  return at;
}

/** @type {(name: StructName, values: object, label: string, symbolOf?: SymbolOf) => number} */
export function struct(name, values, label, symbolOf = hashed) {
  const at = zeroed(structs[name].size);
  fill(name, at, values, label, symbolOf);
  return at;
}

/** @type {(name: StructName, values: object | null | undefined, label: string) => number} */
export const optionalStruct = (name, values, label) => (values == null ? 0 : struct(name, values, label));

/**
 * @type {(name: StructName, rows: readonly object[], label: string, symbolOf?: SymbolOf) =>
 *   [address: number, count: number]}
 */
export function structArray(name, rows, label, symbolOf = hashed) {
  const { size } = structs[name];
  const { length } = array(rows, label);
  const at = zeroed(size * length);
  for (let row = 0; row < length; ++row) fill(name, at + row * size, rows[row], `${label}[${row}]`, symbolOf);
  return [at, length];
}

/**
 * A struct that starts with the defaults of its _init function.
 * @type {(name: StructName, values: object, label: string) => number}
 */
export function definition(name, values, label) {
  const at = allocate(structs[name].size);
  Reflect.get(c, `${name}_init`)(at, structs[name].size);
  fill(name, at, values, label);
  return at;
}

/**
 * Copies an array of structs into a typed array for each field.
 * @param {StructName} name
 * @param {number} at
 * @param {number} count
 * @returns {any} The struct's Columns type.
 */
export function columns(name, at, count) {
  const stride = structs[name].size;
  /** @type {Record<string, unknown>} */
  const result = { count };
  for (const [key, { offset, size, stored, meaning }] of shapeOf(name).columns) {
    if (meaning === "text") {
      result[key] = readArray(at + offset, count, stride, readPointedText);
    } else {
      const Items = Reflect.get(globalThis, stored === "mst_vec3" ? "Float32Array" : `${stored}Array`);
      const column = (result[key] = new Items((count * size) / Items.BYTES_PER_ELEMENT));
      if (count > 0) (size % 4 === 0 ? gatherWords : gatherBytes)(column.buffer, at + offset, size, stride);
    }
  }
  return result;
}

/**
 * Copying words is many times faster than reading a bigint for each row.
 * @type {(column: ArrayBuffer, first: number, size: number, stride: number) => void}
 */
function gatherWords(column, first, size, stride) {
  const [from, to] = [new Int32Array(bytes.buffer), new Int32Array(column)];
  const [width, step] = [size >> 2, stride >> 2];
  for (let word = 0; word < width; ++word)
    for (let source = (first >> 2) + word, target = word; target < to.length; source += step, target += width)
      to[target] = from[source];
}

/** @type {typeof gatherWords} */
function gatherBytes(column, first, size, stride) {
  const [from, to] = [bytes, new Uint8Array(column)];
  for (let byte = 0; byte < size; ++byte)
    for (let source = first + byte, target = byte; target < to.length; source += stride, target += size)
      to[target] = from[source];
}
