// WebAssembly would turn any value into some number, so every argument is checked. `label` is its name in the message.

const MOST_BITS = 2n ** 64n - 1n;

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name || "Object";
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/**
 * @param {string} label
 * @param {string} wanted
 * @param {unknown} value
 */
export const wrongType = (label, wanted, value) => new TypeError(`${label} must be ${wanted}, not ${describe(value)}`);

/**
 * @param {string} label
 * @param {string} wanted
 * @param {unknown} value
 */
export const outOfRange = (label, wanted, value) =>
  new RangeError(`${label} must be ${wanted}, not ${describe(value)}`);

/** @type {(value: unknown, label: string) => number} */
export function number(value, label) {
  if (typeof value !== "number") throw wrongType(label, "a number", value);
  return value;
}

/** @type {(value: unknown, label: string, most?: number) => number} */
export function whole(value, label, most = 2 ** 32 - 1) {
  const given = number(value, label);
  if (!Number.isInteger(given) || given < 0 || given > most)
    throw outOfRange(label, `a whole number from 0 to ${most}`, value);
  return given;
}

/** @type {(value: unknown, label: string) => number} */
export function bool(value, label) {
  if (typeof value !== "boolean") throw wrongType(label, "true or false", value);
  return value ? 1 : 0;
}

/** @type {(value: unknown, label: string) => string} */
export function string(value, label) {
  if (typeof value !== "string") throw wrongType(label, "a string", value);
  return value;
}

/**
 * An agent, a task or a symbol. A number is refused, since it may have lost some of the bits.
 * @type {(value: unknown, label: string) => bigint}
 */
export function id(value, label) {
  if (typeof value !== "bigint") throw wrongType(label, "a bigint", value);
  if (value < 0n || value > MOST_BITS) throw outOfRange(label, "from 0 to 2^64 - 1", value);
  return value;
}

/**
 * A key, a seed or an incident, which the host chooses, and so may give as a number.
 * @type {(value: unknown, label: string) => bigint}
 */
export function bits(value, label) {
  if (typeof value === "number") return BigInt(whole(value, label, Number.MAX_SAFE_INTEGER));
  if (typeof value !== "bigint") throw wrongType(label, "a whole number or a bigint", value);
  return id(value, label);
}

/** @type {(members: Record<string, number>, value: unknown, label: string) => number} */
export function choice(members, value, label) {
  const name = string(value, label);
  if (!Object.hasOwn(members, name)) throw outOfRange(label, `one of ${Object.keys(members).join(", ")}`, value);
  return members[name];
}

/** @type {<T>(value: T, label: string) => T} */
export function callable(value, label) {
  if (typeof value !== "function") throw wrongType(label, "a function", value);
  return value;
}

/** @type {<T>(value: readonly T[], label: string) => readonly T[]} */
export function array(value, label) {
  if (!Array.isArray(value)) throw wrongType(label, "an array", value);
  return value;
}

/**
 * An object that has no keys but those in `known`, if that is given, so that a misspelt option is not passed over.
 * @type {<T>(value: T, label: string, known?: readonly string[]) => T & object}
 */
export function object(value, label, known) {
  if (typeof value !== "object" || value === null || Symbol.iterator in value || value instanceof Promise)
    throw wrongType(label, "an object", value);
  const stray = known && Object.keys(value).find((key) => !known.includes(key));
  if (stray !== undefined) throw new TypeError(`${label} has no key "${stray}"; its keys are ${known?.join(", ")}`);
  return value;
}
