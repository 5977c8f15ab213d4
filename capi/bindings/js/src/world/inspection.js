import { ids, idsFor, optionalText, text, vector } from "../native/arguments.js";
import { bits, id, number, whole } from "../native/checks.js";
import { structs } from "../native/declarations.js";
import { use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { readArray } from "../native/memory.js";
import * as records from "../native/records.js";
import { copyOf, outIds, outItems, outList, outNames, outStruct, outText, outWhole } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { columns } from "../native/structs.js";
import { worldTexts } from "../native/symbols.js";
import { WorldSenses } from "./senses.js";
import { listOf } from "./ties.js";
import { infoOf } from "./traffic.js";
import { readColumn } from "./view.js";

/** @import { Agent, Agents, Vec3Like } from "../types.js" */

/** @type {<T>(world: number, read: (at: number, textOf: records.TextOf) => T) => (at: number) => T} */
function named(world, read) {
  const textOf = worldTexts(world);
  return (at) => read(at, textOf);
}

/** @type {(world: number, agents: Agents) => [address: number, count: number]} */
function topStateRows(world, agents) {
  const [list, count] = ids(agents);
  const out = allocate(count * structs.mst_state_info.size);
  c.mst_world_get_top_states(world, list, count, out, 0);
  return [out, count];
}

/** Looking inside. None of this changes a result. */
export class WorldInspection extends WorldSenses {
  /** Its time, and how many agents and waiting rows it has. */
  info() {
    return use(this, infoOf);
  }

  /** From linking the definitions. */
  warnings() {
    return use(this, (world) =>
      outList("mst_diagnostic", records.readDiagnostic, (...out) => c.mst_world_warnings(world, ...out)),
    );
  }

  /**
   * Why the agent is in its State, in words. It says more with tracing on.
   * @param {Agent} agent
   */
  why(agent) {
    return use(this, (world) => outText((...out) => c.mst_world_why(world, id(agent, "agent"), ...out)));
  }

  /** @param {Agents} agents */
  topStates(agents) {
    return use(this, (world) =>
      readArray(...topStateRows(world, agents), structs.mst_state_info.size, named(world, records.readStateInfo)),
    );
  }

  /** @type {(agents: Agents) => records.StateInfoColumns} */
  topStateColumns(agents) {
    return use(this, (world) => columns("mst_state_info", ...topStateRows(world, agents)));
  }

  /**
   * From the bottom.
   * @param {Agent} agent
   */
  stack(agent) {
    return listOf(this, agent, "mst_state_info", records.readStateInfo, c.mst_world_stack);
  }

  /** @param {Agent} agent */
  rungs(agent) {
    return listOf(this, agent, "mst_rung", records.readRung, c.mst_world_rungs);
  }

  /** @param {Agent} agent */
  inbox(agent) {
    return listOf(this, agent, "mst_message", records.readMessage, c.mst_world_inbox);
  }

  /**
   * By lane, each from its front.
   * @param {Agent} agent
   */
  tasks(agent) {
    return listOf(this, agent, "mst_task_info", records.readTaskInfo, c.mst_world_tasks);
  }

  /**
   * Those of each Tree on its stack.
   * @param {Agent} agent
   */
  runningNodes(agent) {
    return listOf(this, agent, "mst_node_info", records.readNodeInfo, c.mst_world_running_nodes);
  }

  /** @param {string} tree */
  nodes(tree) {
    return use(this, (world) =>
      outList("mst_node_info", named(world, records.readNodeInfo), (...out) =>
        c.mst_world_nodes(world, text(tree, "tree"), ...out),
      ),
    );
  }

  /**
   * Every option of the agent's Brain, as it would be scored now.
   * @param {Agent} agent
   */
  explain(agent) {
    return listOf(this, agent, "mst_option", records.readBrainOption, c.mst_world_explain);
  }

  /** @param {Agent} agent */
  tags(agent) {
    return use(this, (world) =>
      outNames(worldTexts(world), (...out) => c.mst_world_tags(world, id(agent, "agent"), ...out)),
    );
  }

  /** @param {Agent} agent */
  archetype(agent) {
    return use(this, (world) =>
      outStruct("mst_archetype_info", named(world, records.readArchetypeInfo), (...out) =>
        c.mst_world_get_archetype_info(world, id(agent, "agent"), ...out),
      ),
    );
  }

  /** @param {Agent} agent */
  alertIndex(agent) {
    return use(this, (world) => outWhole((out) => c.mst_world_get_alert_index(world, id(agent, "agent"), out)));
  }

  /**
   * Its enemy, the cause of its alert, and its home.
   * @param {Agent} agent
   */
  memory(agent) {
    return use(this, (world) =>
      outStruct("mst_memory", named(world, records.readMemory), (out) =>
        c.mst_world_get_memory(world, id(agent, "agent"), out),
      ),
    );
  }

  /** The names that the definitions and the host have declared. */
  names() {
    return use(this, (world) => {
      const namesIn = (/** @type {typeof c.mst_world_lanes} */ list) =>
        outNames(worldTexts(world), (...out) => list(world, ...out));
      return {
        values: namesIn(c.mst_world_value_names),
        worldValues: namesIn(c.mst_world_world_value_names),
        blackboard: namesIn(c.mst_world_blackboard_names),
        relations: namesIn(c.mst_world_relation_names),
        lanes: namesIn(c.mst_world_lanes),
      };
    });
  }

  /** @type {(agent: Agent) => BigUint64Array} */
  neighbors(agent) {
    return use(this, (world) => outIds((...out) => c.mst_world_neighbors(world, id(agent, "agent"), ...out)));
  }

  /**
   * The neighbors of `agents[i]` are `rows[offsets[i]]` up to `rows[offsets[i + 1]]`, each as its index in `agents`.
   * @param {Agents} agents
   * @returns {{offsets: Uint32Array, rows: Uint32Array}}
   */
  neighborRows(agents) {
    return use(this, (world) => {
      const [list, count] = ids(agents);
      const offsets = allocate(4 * (count + 1));
      const rows = outItems(4, (...out) => c.mst_world_neighbor_rows(world, list, count, offsets, ...out));
      return { offsets: copyOf(Uint32Array, offsets, count + 1), rows: copyOf(Uint32Array, ...rows) };
    });
  }

  /**
   * `radius` is in the host's units.
   * @param {Vec3Like} position
   * @param {number} radius
   * @param {string} [tag]
   * @returns {BigUint64Array}
   */
  agentsAround(position, radius, tag) {
    return use(this, (world) => {
      const [centre, reach, wanted] = [
        vector(position, "position"),
        number(radius, "radius"),
        optionalText(tag, "tag"),
      ];
      return outIds((...out) => c.mst_world_agents_around(world, centre, reach, wanted, ...out));
    });
  }

  /**
   * What an expression gives for each agent now: 1 or 0 for a condition, and NaN if it is unknown.
   * @param {Agents} agents
   * @param {string} expression
   * @param {Agents} [targets]
   * @returns {Float64Array}
   */
  evaluate(agents, expression, targets) {
    return readColumn(this, agents, Float64Array, undefined, (world, list, count, ...rows) => {
      const others = targets === undefined ? 0 : idsFor(targets, count, "targets");
      c.mst_world_evaluate(world, list, count, others, text(expression, "expression"), ...rows);
    });
  }

  /**
   * Keeps so many of the latest records; by default, of all.
   * @param {number} [capacity]
   * @param {Agents} [agents]
   */
  startTracing(capacity = 10000, agents = []) {
    use(this, (world) => c.mst_world_start_tracing(world, whole(capacity, "capacity"), ...ids(agents)));
  }

  stopTracing() {
    use(this, (world) => c.mst_world_stop_tracing(world));
  }

  /** The kept records that came after the first `skip` of `info().traceCount`, oldest first. */
  trace(skip = 0) {
    return use(this, (world) =>
      outList("mst_trace_record", named(world, records.readTraceRecord), (...out) =>
        c.mst_world_trace(world, bits(skip, "skip"), ...out),
      ),
    );
  }
}
