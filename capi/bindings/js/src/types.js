// The forms that arguments may take.

/** @import { Vec3 } from "./native/records.js" */

/**
 * An agent's id. 0n, which is falsy, stands for none.
 * @typedef {bigint} Agent
 */
/**
 * The agents of a bulk call, or just one. A BigUint64Array is the fastest.
 * @typedef {BigUint64Array | readonly bigint[] | bigint} Agents
 */
/** @typedef {BigUint64Array | readonly (bigint | number)[]} Keys */
/** @typedef {Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array | readonly number[]} Numbers */
/** @typedef {Vec3 | Numbers} Vec3Like */
/** @typedef {Uint8Array | ArrayBuffer} Bytes */
/**
 * The rows that a bulk call has skipped, since their agents have been removed.
 * @typedef {readonly number[]} Skipped
 */
/**
 * @template T
 * @typedef {T extends Vec3 ? Vec3Like : T} Loose
 */
/**
 * A record as an argument: each key is optional, and a vector may be an array.
 * @template T
 * @typedef {{[K in keyof T]?: Loose<T[K]>}} Given
 */

export {};
