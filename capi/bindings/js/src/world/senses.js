import { copied, optionalText, optionalVector, text, vector, vectors } from "../native/arguments.js";
import { bits, bool, id, number, object } from "../native/checks.js";
import { use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { readAwareness, readSenseScales, readSightReport, readWaypoint } from "../native/records.js";
import { outIds, outSigned, outStruct } from "../native/results.js";
import { optionalStruct, structArray } from "../native/structs.js";
import { inBulk } from "./agents.js";
import { listOf } from "./ties.js";
import { WorldTraffic } from "./traffic.js";
import { readColumn } from "./view.js";

/** @import { Payload, SenseScales, SightReport, Waypoint } from "../native/records.js" */
/** @import { Agent, Agents, Given, Skipped, Vec3Like } from "../types.js" */

/** Sounds, sight, awareness, alert and routes. */
export class WorldSenses extends WorldTraffic {
  /**
   * A noise, which is heard in the next tick. One with a `source` alerts only those who count that a threat.
   * @param {Vec3Like} position
   * @param {number} decibels
   * @param {{source?: Agent, kind?: string, incident?: bigint | number}} [options]
   */
  makeSound(position, decibels, options = {}) {
    use(this, (world) => {
      const { source = 0n, kind, incident = 0n } = object(options, "options", ["source", "kind", "incident"]);
      const [place, loudness] = [vector(position, "position"), number(decibels, "decibels")];
      const [maker, named] = [id(source, "options.source"), optionalText(kind, "options.kind")];
      c.mst_world_make_sound(world, place, loudness, maker, named, bits(incident, "options.incident"));
    });
  }

  /**
   * @param {Agent} agent
   * @param {string} kind From the `stimuli` section.
   * @param {Given<Payload>} [payload] Its number, if higher than the kind's `raise_to`, takes the place of that.
   * @param {number} [weight] By default, the kind's.
   */
  raiseStimulus(agent, kind, payload, weight) {
    use(this, (world) => {
      const carried = optionalStruct("mst_payload", payload, "payload");
      const weighs = weight === undefined ? 0 : copied(Float32Array.of(number(weight, "weight")));
      c.mst_world_raise_stimulus(world, id(agent, "agent"), text(kind, "kind"), carried, weighs);
    });
  }

  /**
   * It never lowers the level.
   * @param {Agent} agent
   * @param {number} level
   */
  raiseAlertTo(agent, level) {
    use(this, (world) => c.mst_world_raise_alert_to(world, id(agent, "agent"), number(level, "level")));
  }

  /** @type {(agent: Agent, amount: number, source?: Agent) => void} */
  addAlert(agent, amount, source = 0n) {
    use(this, (world) =>
      c.mst_world_add_alert(world, id(agent, "agent"), number(amount, "amount"), id(source, "source")),
    );
  }

  /**
   * An enemy of 0n forgets it.
   * @param {Agent} agent
   * @param {Agent} enemy
   */
  setEnemy(agent, enemy) {
    use(this, (world) => c.mst_world_set_enemy(world, id(agent, "agent"), id(enemy, "enemy")));
  }

  /**
   * From 0 to 1 for each, for a HUD.
   * @param {Agents} agents
   * @param {Agent} target
   * @param {Float32Array} [out]
   * @returns {Float32Array}
   */
  awareness(agents, target, out) {
    return readColumn(this, agents, Float32Array, out, (world, list, count, ...rows) =>
      c.mst_world_get_awareness(world, list, count, id(target, "target"), ...rows),
    );
  }

  /**
   * A row for each target that the agent sees or is at all aware of.
   * @param {Agent} agent
   */
  awarenessOf(agent) {
    return listOf(this, agent, "mst_awareness", readAwareness, c.mst_world_awareness_of);
  }

  /**
   * Those whom it has in sight.
   * @param {Agent} agent
   * @returns {BigUint64Array}
   */
  seen(agent) {
    return use(this, (world) => outIds((...out) => c.mst_world_seen(world, id(agent, "agent"), ...out)));
  }

  /**
   * Every factor of its sight of the target.
   * @param {Agent} agent
   * @param {Agent} target
   * @returns {SightReport}
   */
  whyNotSeen(agent, target) {
    const [observer, observed] = [id(agent, "agent"), id(target, "target")];
    return use(this, (world) =>
      outStruct("mst_sight_report", readSightReport, (...out) =>
        c.mst_world_why_not_seen(world, observer, observed, ...out),
      ),
    );
  }

  /** @param {Agent} agent */
  senseScales(agent) {
    return use(this, (world) =>
      outStruct("mst_sense_scales", readSenseScales, (out) =>
        c.mst_world_get_sense_scales(world, id(agent, "agent"), out),
      ),
    );
  }

  /**
   * Each is from 0 to 1,000, and by default 1.
   * @param {Agents} agents
   * @param {Partial<SenseScales>} scales
   * @returns {Skipped}
   */
  setSenseScales(agents, scales) {
    return inBulk(this, agents, (world, list, count) => {
      const { sight = 1, hearing = 1 } = object(scales, "scales", ["sight", "hearing"]);
      const row = [number(sight, "scales.sight"), number(hearing, "scales.hearing")];
      const rows = Float32Array.from({ length: 2 * count }, (_, index) => row[index % 2]);
      return c.mst_world_set_sense_scales(world, list, count, copied(rows), 0);
    });
  }

  /**
   * The post to which it goes back.
   * @param {Agent} agent
   * @param {Vec3Like} position
   * @param {Vec3Like} [facing]
   */
  setHome(agent, position, facing) {
    use(this, (world) =>
      c.mst_world_set_home(world, id(agent, "agent"), vector(position, "position"), optionalVector(facing, "facing")),
    );
  }

  /**
   * Up to 1,024 points, for its States to patrol.
   * @param {Agent} agent
   * @param {readonly Vec3Like[]} points
   */
  setRoute(agent, points) {
    use(this, (world) => c.mst_world_set_route(world, id(agent, "agent"), ...vectors(points, "points"), 0));
  }

  /**
   * A route with waits, facings and actions. It loops, or with `turnsBack` is walked there and back.
   * @param {Agent} agent
   * @param {readonly Given<Waypoint>[]} waypoints
   * @param {{turnsBack?: boolean}} [options]
   */
  setWaypoints(agent, waypoints, options = {}) {
    use(this, (world) => {
      const { turnsBack = false } = object(options, "options", ["turnsBack"]);
      const rows = structArray("mst_waypoint", waypoints, "waypoints");
      c.mst_world_set_waypoints(world, id(agent, "agent"), ...rows, 0, bool(turnsBack, "options.turnsBack"));
    });
  }

  /** @param {Agent} agent */
  waypoints(agent) {
    return listOf(this, agent, "mst_waypoint", readWaypoint, c.mst_world_waypoints);
  }

  /**
   * That of the point which the agent is bound for; -1 if it has no route.
   * @param {Agent} agent
   */
  waypointIndex(agent) {
    return use(this, (world) => outSigned((out) => c.mst_world_get_waypoint_index(world, id(agent, "agent"), out)));
  }
}
