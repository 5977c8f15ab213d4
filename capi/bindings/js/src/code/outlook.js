import { optionalText, text, texts, vector } from "../native/arguments.js";
import { choice, id, number, object, whole } from "../native/checks.js";
import { Stance, structs } from "../native/declarations.js";
import { c } from "../native/instance.js";
import * as records from "../native/records.js";
import { outBool, outDouble, outFloat, outId, outIds, outList, outStruct, outWhole } from "../native/results.js";
import { allocate } from "../native/scope.js";
import { contextTexts } from "../native/symbols.js";

/** @import { Loan } from "../native/callbacks.js" */
/** @import { Agent, Vec3Like } from "../types.js" */

/** @typedef {Exclude<keyof typeof Stance, "faction">} Audience */
/** @typedef {{tag?: string, stance?: Audience}} NeighborFilter */

/** @type {(filter: NeighborFilter) => [tag: number, stance: number]} */
function filterOf(filter) {
  const { tag, stance = "any" } = object(filter, "filter", ["tag", "stance"]);
  return [optionalText(tag, "filter.tag"), choice(Stance, stance, "filter.stance")];
}

/** @type {<T>(outlook: Outlook, body: (context: number) => T) => T} */
export let inContext;

/** The part of a context that reads. Others read as they stood when the tick began. */
export class Outlook {
  #loan;
  #baseOf;
  /** @type {records.ContextInfo | undefined} */
  #firstInfo;

  static {
    inContext = (outlook, body) => outlook.#loan.use((address) => body(outlook.#baseOf?.(address) ?? address));
  }

  /**
   * @param {Loan} loan
   * @param {(address: number) => number} [baseOf] For a State's or a Task's context.
   */
  constructor(loan, baseOf) {
    this.#loan = loan;
    this.#baseOf = baseOf;
  }

  /** The agent's key, alert level and alert index, and the World's time and units. */
  info() {
    return inContext(this, (ctx) =>
      outStruct("mst_context_info", records.readContextInfo, (...out) => c.mst_context_get_info(ctx, ...out)),
    );
  }

  /** For the fields that no hook can change, which are read once. */
  get #steady() {
    this.#loan.check();
    return (this.#firstInfo ??= this.info());
  }

  /** The agent that is thinking. */
  get agent() {
    return this.#steady.self;
  }

  get key() {
    return this.#steady.key;
  }

  get time() {
    return this.#steady.time;
  }

  /** Seconds since the agent's last think; 0 outside a think. */
  get dt() {
    return this.#steady.dt;
  }

  memory() {
    return inContext(this, (ctx) => {
      const read = (/** @type {number} */ at) => records.readMemory(at, contextTexts(ctx));
      return outStruct("mst_memory", read, (out) => c.mst_context_get_memory(ctx, out));
    });
  }

  /**
   * What the agent can know of another, or of itself.
   * @param {Agent} [agent]
   */
  observe(agent = this.agent) {
    const other = id(agent, "agent");
    return inContext(this, (ctx) =>
      outStruct("mst_observation", records.readObservation, (...out) => c.mst_context_observe(ctx, other, ...out)),
    );
  }

  /**
   * @param {string} name
   * @param {Agent} [agent] By default, itself.
   */
  value(name, agent = this.agent) {
    return inContext(this, (ctx) =>
      outFloat((out) => c.mst_context_get_value(ctx, id(agent, "agent"), text(name, "name"), out)),
    );
  }

  /**
   * @param {string} tag
   * @param {Agent} [agent] By default, itself.
   */
  hasTag(tag, agent = this.agent) {
    return inContext(this, (ctx) =>
      outBool((out) => c.mst_context_has_tag(ctx, id(agent, "agent"), text(tag, "tag"), out)),
    );
  }

  /**
   * The archetype's number for a tuning key that a State or Task has declared.
   * @param {string} key
   */
  tuning(key) {
    return inContext(this, (ctx) => outDouble((out) => c.mst_context_get_tuning(ctx, text(key, "key"), out)));
  }

  /** The next draw from the agent's own stream, in [0, 1). Unlike `Math.random`, it is saved. */
  random() {
    return inContext(this, (ctx) => outDouble((out) => c.mst_context_random(ctx, out)));
  }

  /**
   * The level unit vector at that angle around the up axis.
   * @param {number} degrees
   */
  heading(degrees) {
    const angle = number(degrees, "degrees");
    return inContext(this, (ctx) =>
      outStruct("mst_vec3", records.readVec3, (out) => c.mst_context_heading(ctx, angle, out)),
    );
  }

  route() {
    return inContext(this, (ctx) =>
      outList("mst_vec3", records.readVec3, (...out) => c.mst_context_route(ctx, ...out)),
    );
  }

  /** The point of the route that the agent is bound for, or null if it has no route. */
  waypoint() {
    return inContext(this, (ctx) => {
      const out = allocate(structs.mst_waypoint.size);
      return outBool((found) => c.mst_context_waypoint(ctx, out, found)) ? records.readWaypoint(out) : null;
    });
  }

  /** @param {Vec3Like} place */
  pathTo(place) {
    return inContext(this, (ctx) =>
      outStruct("mst_path_info", records.readPathInfo, (...out) => c.mst_context_path_to(ctx, vector(place, "place"), ...out)),
    );
  }

  /**
   * From 0 to 1.
   * @param {Agent} target
   */
  awareness(target) {
    return inContext(this, (ctx) => outFloat((out) => c.mst_context_get_awareness(ctx, id(target, "target"), out)));
  }

  /** @param {{tags?: readonly string[], without?: readonly string[], stance?: Audience}} [filter] */
  neighbors(filter = {}) {
    return inContext(this, (ctx) => {
      const { tags = [], without = [], stance = "any" } = object(filter, "filter", ["tags", "without", "stance"]);
      const [wanted, unwanted] = [texts(tags, "filter.tags"), texts(without, "filter.without")];
      const regard = choice(Stance, stance, "filter.stance");
      return outIds((...out) => c.mst_context_neighbors_with(ctx, ...wanted, ...unwanted, regard, ...out));
    });
  }

  /** @param {NeighborFilter} [filter] */
  nearestNeighbor(filter = {}) {
    return inContext(this, (ctx) => outId((out) => c.mst_context_nearest_neighbor(ctx, ...filterOf(filter), out)));
  }

  /** @param {NeighborFilter} [filter] */
  randomNeighbor(filter = {}) {
    return inContext(this, (ctx) => outId((out) => c.mst_context_random_neighbor(ctx, ...filterOf(filter), out)));
  }

  nearestSeen() {
    return inContext(this, (ctx) => outId((out) => c.mst_context_nearest_seen(ctx, out)));
  }

  /** @param {string} entry Of the blackboard. */
  recall(entry) {
    return inContext(this, (ctx) =>
      outStruct("mst_recollection", records.readRecollection, (out) =>
        c.mst_context_recall(ctx, text(entry, "entry"), out),
      ),
    );
  }

  /** @param {string} name */
  worldValue(name) {
    return inContext(this, (ctx) => outDouble((out) => c.mst_context_get_world_value(ctx, text(name, "name"), out)));
  }

  /** @type {(other: Agent, name: string) => number} */
  relation(other, name) {
    return inContext(this, (ctx) =>
      outFloat((out) => c.mst_context_get_relation(ctx, id(other, "other"), text(name, "name"), out)),
    );
  }

  /**
   * How many claims others held on it when the tick began.
   * @param {Agent} target
   * @param {string} [purpose]
   * @returns {number}
   */
  claimsOn(target, purpose) {
    return inContext(this, (ctx) =>
      outWhole((out) => c.mst_context_claims_on(ctx, id(target, "target"), optionalText(purpose, "purpose"), out)),
    );
  }

  /** @type {(target: Agent, purpose?: string) => boolean} */
  holdsClaim(target, purpose) {
    return inContext(this, (ctx) =>
      outBool((out) => c.mst_context_holds_claim(ctx, id(target, "target"), optionalText(purpose, "purpose"), out)),
    );
  }

  /** @param {number} rung */
  alertThreshold(rung) {
    return inContext(this, (ctx) =>
      outDouble((out) => c.mst_context_get_alert_threshold(ctx, whole(rung, "rung"), out)),
    );
  }
}
