// A symbol is the hash of a name, and so has the same text in every World.
import { c } from "./instance.js";
import { outPointedText } from "./results.js";

const MOST_REMEMBERED = 1 << 14;

/** @type {Map<bigint, string>} */
const known = new Map();

/**
 * @param {(symbol: bigint, out: number) => unknown} lookUp
 * @returns {(symbol: bigint) => string} It gives "" for 0.
 */
const textsFrom = (lookUp) => (symbol) => {
  let name = symbol === 0n ? "" : known.get(symbol);
  if (name === undefined) {
    name = outPointedText((out) => lookUp(symbol, out));
    if (known.size === MOST_REMEMBERED) known.clear();
    if (name !== "") known.set(symbol, name);
  }
  return name;
};

/** @param {number} world */
export const worldTexts = (world) => textsFrom((symbol, out) => c.mst_world_text(world, symbol, out));

/** @param {number} context */
export const contextTexts = (context) => textsFrom((symbol, out) => c.mst_context_text(context, symbol, out));
