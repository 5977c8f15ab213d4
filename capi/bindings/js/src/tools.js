// What needs no Library and no World.
import { contents, numberList, numbers, text } from "./native/arguments.js";
import { choice, number } from "./native/checks.js";
import { Format } from "./native/declarations.js";
import { c } from "./native/instance.js";
import { readText } from "./native/memory.js";
import { outColumn, outText } from "./native/results.js";
import { scoped } from "./native/scope.js";

/** @import { Bytes, Numbers } from "./types.js" */

/** "major.minor.patch" of the module that is running. */
export const version = () => readText(c.mst_version());

/**
 * What stands for a name in columns. It is the same in every World, save and release.
 * @param {string} name
 */
export const symbolOf = (name) => scoped(() => BigInt.asUintN(64, c.mst_symbol_of(text(name, "name"))));

/**
 * Rewrites a definitions file in another format.
 * @param {string} name For messages.
 * @param {string | Bytes} file
 * @param {keyof typeof Format} format
 */
export function convert(name, file, format) {
  return scoped(() => {
    const [named, source, wanted] = [text(name, "name"), contents(file, "file"), choice(Format, format, "format")];
    return outText((...out) => c.mst_convert(named, ...source, wanted, ...out));
  });
}

/**
 * @param {string} curve As a definitions file would have it: a name, or a dictionary.
 * @param {Numbers} xs
 * @returns {Float32Array}
 */
export function evaluateCurve(curve, xs) {
  return scoped(() => {
    const { length } = numberList(xs, "xs");
    const [written, inputs] = [text(curve, "curve"), numbers(Float32Array, xs, length, "xs")];
    return outColumn(Float32Array, length, undefined, (out) => c.mst_curve_evaluate(written, inputs, out, length));
  });
}

/**
 * Unlike `Math.sin`, this gives the same bits in every browser, so a State that uses it stays reproducible.
 * @param {number} angle
 */
export const sinDegrees = (angle) => c.mst_sin_degrees(number(angle, "angle"));

/** @param {number} angle */
export const cosDegrees = (angle) => c.mst_cos_degrees(number(angle, "angle"));

/** @type {(y: number, x: number) => number} */
export const atan2Degrees = (y, x) => c.mst_atan2_degrees(number(y, "y"), number(x, "x"));
