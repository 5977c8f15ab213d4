import {
  checkLength,
  ids,
  idsFor,
  namedNumbers,
  numbers,
  numbersFor,
  optionalText,
  text,
  texts,
} from "../native/arguments.js";
import { choice, id } from "../native/checks.js";
import { Stance, structs } from "../native/declarations.js";
import { use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { nameIn } from "../native/memory.js";
import { readClaim, readRecollection, readRelation } from "../native/records.js";
import { outBool, outList, outStruct, outWhole } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { columns, struct, structArray } from "../native/structs.js";
import { worldTexts } from "../native/symbols.js";
import { inBulk, WorldAgents } from "./agents.js";
import { readColumn } from "./view.js";

/** @import { Recollection, RecollectionColumns, TextOf } from "../native/records.js" */
/** @import { StructName } from "../native/structs.js" */
/** @import { Agent, Agents, Given, Numbers, Skipped } from "../types.js" */

/** @typedef {"neutral" | "friendly" | "enemy"} Regard */

/**
 * One agent's list of records.
 * @template T
 * @param {WorldAgents} view
 * @param {Agent} agent
 * @param {StructName} name
 * @param {(at: number, textOf: TextOf) => T} read
 * @param {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} list
 */
export function listOf(view, agent, name, read, list) {
  return use(view, (world) => {
    const textOf = worldTexts(world);
    return outList(
      name,
      (at) => read(at, textOf),
      (...out) => list(world, id(agent, "agent"), ...out),
    );
  });
}

/** The blackboard, world values, relations, stances and claims. Their names must be declared by the definitions. */
export class WorldTies extends WorldAgents {
  /** @type {(agent: Agent, entry: string) => Recollection} */
  recall(agent, entry) {
    return use(this, (world) => {
      const them = ids(id(agent, "agent"));
      return outStruct("mst_recollection", readRecollection, (out) =>
        c.mst_world_recall(world, ...them, text(entry, "entry"), out, 0),
      );
    });
  }

  /** @type {(agents: Agents, entry: string) => RecollectionColumns} */
  recallColumns(agents, entry) {
    return use(this, (world) => {
      const [list, count] = ids(agents);
      const out = allocate(count * structs.mst_recollection.size);
      c.mst_world_recall(world, list, count, text(entry, "entry"), out, 0);
      return columns("mst_recollection", out, count);
    });
  }

  /**
   * @param {Agents} agents
   * @param {string} entry
   * @param {Given<Recollection> | readonly Given<Recollection>[]} what One for all, or one for each. `{}` clears it.
   * @returns {Skipped}
   */
  remember(agents, entry, what) {
    return inBulk(this, agents, (world, list, count) => {
      if (!Array.isArray(what)) struct("mst_recollection", what, "what");
      const [rows, length] = structArray(
        "mst_recollection",
        Array.isArray(what) ? what : Array(count).fill(what),
        "what",
      );
      checkLength(length, count, "what");
      return c.mst_world_remember(world, list, count, text(entry, "entry"), rows, 0);
    });
  }

  /** @param {Record<string, number>} values All of them are set, or none. */
  setWorldValues(values) {
    use(this, (world) => {
      const named = namedNumbers(values, "values");
      const [names, count] = texts(
        named.map((it) => it.name),
        "values",
      );
      c.mst_world_set_world_values(
        world,
        names,
        count,
        numbers(
          Float64Array,
          named.map((it) => it.number),
          count,
          "values",
        ),
        0,
      );
    });
  }

  /**
   * The number that each of `agents` keeps about the same row of `others`, which may be one agent for all.
   * @param {Agents} agents
   * @param {Agents} others
   * @param {string} name
   * @param {Float32Array} [out]
   * @returns {Float32Array}
   */
  relations(agents, others, name, out) {
    return readColumn(this, agents, Float32Array, out, (world, list, count, ...rows) =>
      c.mst_world_get_relations(world, list, count, idsFor(others, count, "others"), text(name, "name"), ...rows),
    );
  }

  /** @type {(agents: Agents, others: Agents, name: string, values: Numbers | number) => Skipped} */
  setRelations(agents, others, name, values) {
    return inBulk(this, agents, (world, list, count) => {
      const [towards, rows] = [idsFor(others, count, "others"), numbersFor(Float32Array, values, count, "values")];
      return c.mst_world_set_relations(world, list, count, towards, text(name, "name"), rows, 0);
    });
  }

  /** @param {Agent} agent */
  relationsOf(agent) {
    return listOf(this, agent, "mst_relation", readRelation, c.mst_world_relations_of);
  }

  /**
   * Null stands for the agents that have no faction.
   * @param {?string} faction
   * @param {?string} towards
   * @returns {Regard}
   */
  stance(faction, towards) {
    const stance = use(this, (world) =>
      outWhole((out) =>
        c.mst_world_get_stance(world, optionalText(faction, "faction"), optionalText(towards, "towards"), out),
      ),
    );
    return /** @type {Regard} */ (nameIn(Stance, stance));
  }

  /**
   * In one direction only.
   * @param {?string} faction
   * @param {?string} towards
   * @param {Regard} stance
   */
  setStance(faction, towards, stance) {
    use(this, (world) => {
      const [from, to] = [optionalText(faction, "faction"), optionalText(towards, "towards")];
      c.mst_world_set_stance(world, from, to, choice(Stance, stance, "stance"));
    });
  }

  /**
   * Values of `Stance`.
   * @param {Agents} agents
   * @param {Agents} others
   * @param {Uint32Array} [out]
   * @returns {Uint32Array}
   */
  stancesTowards(agents, others, out) {
    return readColumn(this, agents, Uint32Array, out, (world, list, count, ...rows) =>
      c.mst_world_get_stances_towards(world, list, count, idsFor(others, count, "others"), ...rows),
    );
  }

  /**
   * "faction" takes it back.
   * @param {Agents} agents
   * @param {Agents} others
   * @param {Regard | "faction"} stance
   * @returns {Skipped}
   */
  setStancesTowards(agents, others, stance) {
    return inBulk(this, agents, (world, list, count) =>
      c.mst_world_set_stances_towards(
        world,
        list,
        count,
        idsFor(others, count, "others"),
        choice(Stance, stance, "stance"),
      ),
    );
  }

  /** @param {Agent} agent The holder. */
  claims(agent) {
    return listOf(this, agent, "mst_claim", readClaim, c.mst_world_claims);
  }

  /** @param {Agent} agent The target. */
  claimsOn(agent) {
    return listOf(this, agent, "mst_claim", readClaim, c.mst_world_claims_on);
  }

  /**
   * How many may claim it for that purpose at a time.
   * @param {Agent} target
   * @param {string} purpose
   * @returns {number}
   */
  capacity(target, purpose) {
    return use(this, (world) =>
      outWhole((out) => c.mst_world_get_capacity(world, id(target, "target"), text(purpose, "purpose"), out)),
    );
  }

  /**
   * Claims at once, if the target has room.
   * @param {Agent} agent
   * @param {Agent} target
   * @param {string} purpose
   * @returns {boolean}
   */
  claim(agent, target, purpose) {
    return use(this, (world) =>
      outBool((out) =>
        c.mst_world_claim(world, id(agent, "agent"), id(target, "target"), text(purpose, "purpose"), out),
      ),
    );
  }

  /**
   * Ends those that `claim` has made.
   * @param {Agent} agent
   * @param {Agent} [target]
   * @param {string} [purpose]
   */
  releaseClaims(agent, target = 0n, purpose) {
    use(this, (world) =>
      c.mst_world_release_claims(world, id(agent, "agent"), id(target, "target"), optionalText(purpose, "purpose")),
    );
  }
}
