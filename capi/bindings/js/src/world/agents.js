import { checkLength, ids, keys, namedNumbers, numberList, numbers, numbersFor } from "../native/arguments.js";
import { optionalText, optionalVector, text, texts, vector, vectors } from "../native/arguments.js";
import { bits, bool, id, number, object, whole } from "../native/checks.js";
import { use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { copyOf, outId, outIds, outText, skipped } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { definition, structArray } from "../native/structs.js";
import { WorldView } from "./view.js";

/** @import { Agent, Agents, Keys, Numbers, Skipped, Vec3Like } from "../types.js" */

/**
 * What new agents start with, beyond their archetype.
 * @typedef {object} SharedSpawnOptions
 * @property {string} [faction]
 * @property {readonly string[]} [tags]
 * @property {Record<string, number>} [values]
 * @property {readonly Vec3Like[]} [route] Up to 1,024 points, for its States to patrol.
 */
/**
 * A key is the host's own number for the agent. No two live agents share one, and it seeds the random stream.
 * @typedef {SharedSpawnOptions & {position?: Vec3Like, facing?: Vec3Like, key?: bigint | number}} SpawnOptions
 */
/**
 * Positions and facings have three numbers for each agent. Without `count`, there are as many as the arrays have rows.
 * @typedef {SharedSpawnOptions & {count?: number, positions?: Numbers, facings?: Numbers, keys?: Keys}}
 *   SpawnManyOptions
 */

const SHARED_KEYS = ["faction", "tags", "values", "route"];
const MOST_AGENTS = 2 ** 26;

/**
 * Only null means no Mind, since undefined is more likely a slip.
 * @param {?string} archetype
 */
const archetypeOf = (archetype) => (archetype === null ? 0 : text(archetype, "archetype"));

/** @type {(options: SharedSpawnOptions, rows: {positions: number, facings: number, keys: number}) => number} */
function spawnDef(options, rows) {
  const [tags, tagCount] = texts(options.tags ?? [], "options.tags");
  const named = namedNumbers(options.values ?? {}, "options.values");
  const [values, valueCount] = structArray("mst_named_number", named, "options.values");
  const [route, routeCount] = vectors(options.route ?? [], "options.route");
  const shared = { faction: options.faction, tags, tagCount, values, valueCount, route, routeCount };
  return definition("mst_spawn_def", { ...shared, ...rows }, "options");
}

/** @param {SpawnManyOptions} options */
function spawnRows({ count, positions, facings, keys: chosenKeys }) {
  const [keyRows, keyCount] = chosenKeys ? keys(chosenKeys, "options.keys") : [0, undefined];
  const rowsIn = (/** @type {Numbers | undefined} */ given, /** @type {string} */ label) =>
    given && Math.ceil(numberList(given, label).length / 3);
  const wanted = count ?? keyCount ?? rowsIn(positions, "options.positions") ?? rowsIn(facings, "options.facings");
  const rowCount = whole(wanted, "options.count", MOST_AGENTS);
  checkLength(keyCount ?? rowCount, rowCount, "options.keys");
  return {
    count: rowCount,
    keys: keyRows,
    positions: positions == null ? 0 : numbers(Float32Array, positions, 3 * rowCount, "options.positions"),
    facings: facings == null ? 0 : numbers(Float32Array, facings, 3 * rowCount, "options.facings"),
  };
}

/**
 * Makes a bulk call.
 * @param {WorldView} view
 * @param {Agents} agents
 * @param {(world: number, agents: number, count: number) => number} call
 */
export const inBulk = (view, agents, call) => use(view, (world) => skipped(call(world, ...ids(agents))));

/**
 * Spawning, and the columns that the host writes. A bulk call skips removed agents, and returns their rows. A number
 * that is not finite refuses the whole call.
 */
export class WorldAgents extends WorldView {
  /**
   * Makes an agent, and enters its first State at once.
   * @param {?string} archetype It may also name a State. With null, the agent has no Mind.
   * @param {SpawnOptions} [options]
   * @returns {Agent}
   */
  spawn(archetype, options = {}) {
    return use(this, (world) => {
      const { position, facing, key } = object(options, "options", ["position", "facing", "key", ...SHARED_KEYS]);
      const def = spawnDef(options, {
        positions: optionalVector(position, "options.position"),
        facings: optionalVector(facing, "options.facing"),
        keys: key == null ? 0 : keys([bits(key, "options.key")], "options.key")[0],
      });
      return outId((out) => c.mst_world_spawn(world, archetypeOf(archetype), def, out, 1));
    });
  }

  /** @type {(archetype: ?string, options: SpawnManyOptions) => BigUint64Array} */
  spawnMany(archetype, options) {
    return use(this, (world) => {
      object(options, "options", ["count", "positions", "facings", "keys", ...SHARED_KEYS]);
      const { count, ...rows } = spawnRows(options);
      const out = allocate(8 * count);
      c.mst_world_spawn(world, archetypeOf(archetype), spawnDef(options, rows), out, count);
      return copyOf(BigUint64Array, out, count);
    });
  }

  /**
   * Their States exit first.
   * @param {Agents} agents
   * @returns {Skipped}
   */
  remove(agents) {
    return inBulk(this, agents, c.mst_world_remove);
  }

  /**
   * All that are alive.
   * @returns {BigUint64Array}
   */
  agents() {
    return use(this, (world) => outIds((...out) => c.mst_world_agents(world, ...out)));
  }

  /**
   * Each gets a new Mind, and keeps its id and its values.
   * @param {Agents} agents
   * @param {?string} archetype
   * @returns {Skipped}
   */
  setArchetype(agents, archetype) {
    return inBulk(this, agents, (...them) => c.mst_world_set_archetype(...them, archetypeOf(archetype)));
  }

  /** @param {Agent} agent */
  label(agent) {
    return use(this, (world) => outText((...out) => c.mst_world_get_label(world, id(agent, "agent"), ...out)));
  }

  /**
   * What `why`, events and replays call it, in up to 1,024 bytes.
   * @param {Agent} agent
   * @param {string} label
   */
  setLabel(agent, label) {
    use(this, (world) => c.mst_world_set_label(world, id(agent, "agent"), text(label, "label")));
  }

  /**
   * Three numbers for each agent.
   * @param {Agents} agents
   * @param {Numbers} positions
   * @returns {Skipped}
   */
  setPositions(agents, positions) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_positions(world, list, count, numbers(Float32Array, positions, 3 * count, "positions"), 0),
    );
  }

  /**
   * Three numbers for each agent, of any length but 0.
   * @param {Agents} agents
   * @param {Numbers} facings
   * @returns {Skipped}
   */
  setFacings(agents, facings) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_facings(world, list, count, numbers(Float32Array, facings, 3 * count, "facings"), 0),
    );
  }

  /**
   * 0 is unseen, and 1, the default, is full light.
   * @param {Agents} agents
   * @param {Numbers | number} lights
   * @returns {Skipped}
   */
  setLights(agents, lights) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_lights(world, list, count, numbersFor(Float32Array, lights, count, "lights"), 0),
    );
  }

  /** @type {(agents: Agents, name: string, values: Numbers | number) => Skipped} */
  setValues(agents, name, values) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_values(
        world,
        list,
        count,
        text(name, "name"),
        numbersFor(Float32Array, values, count, "values"),
        0,
      ),
    );
  }

  /** @type {(agents: Agents, tag: string, present?: boolean) => Skipped} */
  setTags(agents, tag, present = true) {
    return inBulk(this, agents, (...them) => c.mst_world_set_tags(...them, text(tag, "tag"), bool(present, "present")));
  }

  /** @type {(agents: Agents, faction: ?string) => Skipped} */
  setFactions(agents, faction) {
    return inBulk(this, agents, (...them) => c.mst_world_set_factions(...them, optionalText(faction, "faction")));
  }

  /**
   * The stack moves at the agent's next think.
   * @param {Agents} agents
   * @param {Numbers | number} levels
   * @returns {Skipped}
   */
  setAlertLevels(agents, levels) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_alert_levels(world, list, count, numbersFor(Float64Array, levels, count, "levels"), 0),
    );
  }

  /**
   * @param {Agents} agents
   * @param {number} seconds They think once in each such interval. With 0, they think in every tick.
   * @param {Numbers | number} [phases] Fractions of the interval. Without them, the agents are spread evenly.
   * @returns {Skipped}
   */
  setThinkInterval(agents, seconds, phases) {
    return inBulk(this, agents, (world, list, count) => {
      const rows = phases === undefined ? 0 : numbersFor(Float32Array, phases, count, "phases");
      return c.mst_world_set_think_interval(world, list, count, number(seconds, "seconds"), rows, 0);
    });
  }

  /**
   * A dormant agent neither thinks nor hears.
   * @param {Agents} agents
   * @param {boolean} [dormant]
   * @returns {Skipped}
   */
  setDormant(agents, dormant = true) {
    return inBulk(this, agents, (...them) => c.mst_world_set_dormant(...them, bool(dormant, "dormant")));
  }

  /** @param {Vec3Like} offset It is added to every place that the World keeps. */
  shiftOrigin(offset) {
    use(this, (world) => c.mst_world_shift_origin(world, vector(offset, "offset")));
  }
}
