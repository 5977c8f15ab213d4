// The module's memory. Any call may grow it, which empties every older view, so never keep one across a call.

export let view = new DataView(new ArrayBuffer(0));
export let bytes = new Uint8Array(0);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {WebAssembly.Memory} memory */
export function renewViews(memory) {
  view = new DataView(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
}

/**
 * @param {number} at The address of UTF-8, or 0 for "".
 * @param {number} [size] In bytes. Without it, the text ends at a NUL.
 */
export function readText(at, size) {
  return at === 0 ? "" : decoder.decode(bytes.subarray(at, size === undefined ? bytes.indexOf(0, at) : at + size));
}

/** @param {number} at The address of a pointer to text. */
export const readPointedText = (at) => readText(view.getUint32(at, true));

/**
 * @template T
 * @param {number} at
 * @param {number} count
 * @param {number} size The bytes of one item.
 * @param {(at: number) => T} read
 */
export function readArray(at, count, size, read) {
  const items = [];
  for (let index = 0; index < count; ++index) items.push(read(at + index * size));
  return items;
}

/** @type {Map<object, string[]>} */
const namesByValue = new Map();

/**
 * @template {Record<string, number>} E
 * @param {E} members
 * @param {number} value
 */
export function nameIn(members, value) {
  let names = namesByValue.get(members);
  if (!names) {
    namesByValue.set(members, (names = []));
    for (const [name, each] of Object.entries(members)) names[each] = name;
  }
  return /** @type {keyof E} */ (names[value]);
}
