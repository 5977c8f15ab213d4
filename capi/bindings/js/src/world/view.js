// A World is built up by subject: view.js, agents.js, ties.js, traffic.js, senses.js, inspection.js and world.js.
import { MindstackError } from "../errors.js";
import { ids, text, texts } from "../native/arguments.js";
import { bits, id, string } from "../native/checks.js";
import { Handle, inUse, Owner, use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { outBool, outColumn, outDouble, outId } from "../native/results.js";
import { worldTexts } from "../native/symbols.js";

/** @import { Agent, Agents } from "../types.js" */

/**
 * Reads one of the World's columns, with `width` items for each agent.
 * @template {import("../native/results.js").Column} T
 * @param {WorldView} view
 * @param {Agents} agents
 * @param {{new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number, name: string}} Items
 * @param {T | undefined} into
 * @param {(world: number, agents: number, count: number, out: number, stride: number) => unknown} get
 */
export function readColumn(view, agents, Items, into, get, width = 1) {
  return use(view, (world) => {
    const [list, count] = ids(agents);
    return outColumn(Items, count * width, into, (out) => get(world, list, count, out, 0));
  });
}

/**
 * The part of a World that inputs and batches may read. A bulk read fills `out` if it is given, and else makes a new
 * array. The rows of removed agents read as zeros.
 */
export class WorldView extends Owner {
  /** In seconds. */
  get time() {
    return use(this, (world) => outDouble((out) => c.mst_world_get_time(world, out)));
  }

  /** @param {Agent} agent */
  isAlive(agent) {
    return use(this, (world) => outBool((out) => c.mst_world_is_alive(world, id(agent, "agent"), out)));
  }

  /**
   * The agent with that key, or 0n.
   * @param {bigint | number} key
   */
  find(key) {
    return use(this, (world) => outId((out) => c.mst_world_find(world, bits(key, "key"), out)));
  }

  /**
   * The name that a symbol of a column stands for, or "" if the World has not met it.
   * @param {bigint} symbol
   */
  text(symbol) {
    return use(this, (world) => worldTexts(world)(id(symbol, "symbol")));
  }

  /** @type {(agents: Agents, out?: BigUint64Array) => BigUint64Array} */
  keys(agents, out) {
    return readColumn(this, agents, BigUint64Array, out, c.mst_world_get_keys);
  }

  /**
   * Three numbers for each agent.
   * @param {Agents} agents
   * @param {Float32Array} [out]
   * @returns {Float32Array}
   */
  positions(agents, out) {
    return readColumn(this, agents, Float32Array, out, c.mst_world_get_positions, 3);
  }

  /**
   * Three numbers for each agent.
   * @param {Agents} agents
   * @param {Float32Array} [out]
   * @returns {Float32Array}
   */
  facings(agents, out) {
    return readColumn(this, agents, Float32Array, out, c.mst_world_get_facings, 3);
  }

  /** @type {(agents: Agents, out?: Float32Array) => Float32Array} */
  lights(agents, out) {
    return readColumn(this, agents, Float32Array, out, c.mst_world_get_lights);
  }

  /** @type {(agents: Agents, name: string, out?: Float32Array) => Float32Array} */
  values(agents, name, out) {
    return readColumn(this, agents, Float32Array, out, (world, list, count, ...rows) =>
      c.mst_world_get_values(world, list, count, text(name, "name"), ...rows),
    );
  }

  /**
   * 1 or 0 for each agent.
   * @param {Agents} agents
   * @param {string} tag
   * @param {Uint32Array} [out]
   * @returns {Uint32Array}
   */
  haveTag(agents, tag, out) {
    return readColumn(this, agents, Uint32Array, out, (world, list, count, ...rows) =>
      c.mst_world_have_tag(world, list, count, text(tag, "tag"), ...rows),
    );
  }

  /**
   * A symbol for each agent.
   * @param {Agents} agents
   * @param {BigUint64Array} [out]
   * @returns {BigUint64Array}
   */
  factions(agents, out) {
    return readColumn(this, agents, BigUint64Array, out, c.mst_world_get_factions);
  }

  /** @type {(agents: Agents, out?: Float64Array) => Float64Array} */
  alertLevels(agents, out) {
    return readColumn(this, agents, Float64Array, out, c.mst_world_get_alert_levels);
  }

  /** @param {string} name */
  worldValue(name) {
    return use(this, (world) =>
      outDouble((out) => c.mst_world_get_world_values(world, ...texts([string(name, "name")], "name"), out, 0)),
    );
  }
}

/** The World whose callback is running. It is the one that was called, or the `world` of a host such as a sandbox. */
export function runningWorld() {
  for (let depth = inUse.length - 1; depth >= 0; --depth) {
    const world = inUse[depth] instanceof WorldView ? inUse[depth] : Reflect.get(inUse[depth], "world");
    if (world instanceof WorldView) return world;
  }
  // A sandbox runs callbacks while it is still being made.
  return new WorldView(new UnmadeWorld("World", 0, () => {}));
}

class UnmadeWorld extends Handle {
  /** @returns {never} */
  get address() {
    throw new MindstackError("busy", "the World cannot be read while it is being made");
  }
}
