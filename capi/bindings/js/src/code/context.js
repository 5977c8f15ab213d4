import { optionalText, optionalVector, text, vector } from "../native/arguments.js";
import { bool, choice, id, number, object } from "../native/checks.js";
import { Stance } from "../native/declarations.js";
import { c } from "../native/instance.js";
import { optionalStruct, struct } from "../native/structs.js";
import { inContext, Outlook } from "./outlook.js";

/** @import { Arguments, Payload, Stimulus } from "../native/records.js" */
/** @import { Agent, Given, Vec3Like } from "../types.js" */
/** @import { Audience } from "./outlook.js" */

/** @type {(payload?: Given<Payload>) => number} */
export const payloadOf = (payload) => optionalStruct("mst_payload", payload, "payload");

/**
 * One agent's view of the World, which is valid until its hook or callback returns. A call that breaks a rule of the
 * World, as by naming a value that does not exist, does nothing and raises an event.
 */
export class Context extends Outlook {
  /**
   * @param {string} name It must be named by a definition, or have been set once by the host.
   * @param {number} value
   */
  setValue(name, value) {
    inContext(this, (ctx) => c.mst_context_set_value(ctx, text(name, "name"), number(value, "value")));
  }

  /** @param {string} tag */
  setTag(tag, present = true) {
    inContext(this, (ctx) => c.mst_context_set_tag(ctx, text(tag, "tag"), bool(present, "present")));
  }

  passWaypoint() {
    inContext(this, (ctx) => c.mst_context_pass_waypoint(ctx));
  }

  /**
   * Asks the host for the way there, unless it is known. The agent is sent PATH_KNOWN within half a second.
   * @param {Vec3Like} place
   */
  askPath(place) {
    inContext(this, (ctx) => c.mst_context_ask_path(ctx, vector(place, "place")));
  }

  /**
   * Counts the place as unreachable for so long.
   * @param {Vec3Like} place
   * @param {number} seconds
   */
  giveUp(place, seconds) {
    inContext(this, (ctx) => c.mst_context_give_up(ctx, vector(place, "place"), number(seconds, "seconds")));
  }

  /**
   * Each is from 0 to 1,000, and holds until it is set again.
   * @param {number} sight
   * @param {number} hearing
   */
  scaleSenses(sight, hearing) {
    inContext(this, (ctx) => c.mst_context_scale_senses(ctx, number(sight, "sight"), number(hearing, "hearing")));
  }

  /**
   * @param {string} entry
   * @param {{agent?: Agent, position?: Vec3Like | null}} [what] With neither, it clears the entry.
   */
  remember(entry, what = {}) {
    inContext(this, (ctx) => {
      const { agent = 0n, position } = object(what, "what", ["agent", "position", "time"]);
      c.mst_context_remember(
        ctx,
        text(entry, "entry"),
        id(agent, "what.agent"),
        optionalVector(position, "what.position"),
      );
    });
  }

  /**
   * It takes effect at the end of this tick.
   * @param {string} name
   * @param {number} value
   */
  setWorldValue(name, value) {
    inContext(this, (ctx) => c.mst_context_set_world_value(ctx, text(name, "name"), number(value, "value")));
  }

  /**
   * It takes effect at the end of this tick.
   * @param {string} name
   * @param {number} amount
   */
  addWorldValue(name, amount) {
    inContext(this, (ctx) => c.mst_context_add_world_value(ctx, text(name, "name"), number(amount, "amount")));
  }

  /** @type {(other: Agent, name: string, value: number) => void} */
  setRelation(other, name, value) {
    inContext(this, (ctx) =>
      c.mst_context_set_relation(ctx, id(other, "other"), text(name, "name"), number(value, "value")),
    );
  }

  /**
   * "faction" takes it back.
   * @param {Agent} other
   * @param {Exclude<keyof typeof Stance, "any">} stance
   */
  setStanceTowards(other, stance) {
    inContext(this, (ctx) =>
      c.mst_context_set_stance_towards(ctx, id(other, "other"), choice(Stance, stance, "stance")),
    );
  }

  /** @param {number} level */
  setAlertLevel(level) {
    inContext(this, (ctx) => c.mst_context_set_alert_level(ctx, number(level, "level")));
  }

  /** @param {number} level */
  raiseAlertTo(level) {
    inContext(this, (ctx) => c.mst_context_raise_alert_to(ctx, number(level, "level")));
  }

  /** @type {(amount: number, source?: Agent) => void} */
  addAlert(amount, source = 0n) {
    inContext(this, (ctx) => c.mst_context_add_alert(ctx, number(amount, "amount"), id(source, "source")));
  }

  /** @param {number} seconds For which the level does not decay. */
  holdAlert(seconds) {
    inContext(this, (ctx) => c.mst_context_hold_alert(ctx, number(seconds, "seconds")));
  }

  /** @param {Agent} enemy 0n forgets it. */
  setEnemy(enemy) {
    inContext(this, (ctx) => c.mst_context_set_enemy(ctx, id(enemy, "enemy")));
  }

  /** @type {(kind: string, position: Vec3Like, weight: number) => void} */
  setAlertCause(kind, position, weight) {
    inContext(this, (ctx) =>
      c.mst_context_set_alert_cause(ctx, text(kind, "kind"), vector(position, "position"), number(weight, "weight")),
    );
  }

  /**
   * The default reaction: raises the alert and remembers.
   * @param {Given<Stimulus>} stimulus
   */
  react(stimulus) {
    inContext(this, (ctx) => c.mst_context_react(ctx, struct("mst_stimulus", stimulus, "stimulus")));
  }

  /**
   * A priority message to the agent itself.
   * @param {string} message
   * @param {Given<Payload>} [payload]
   */
  reply(message, payload) {
    this.sendPriority(this.agent, message, payload);
  }

  /**
   * To an inbox.
   * @param {Agent} to
   * @param {string} message
   * @param {Given<Payload>} [payload]
   */
  post(to, message, payload) {
    inContext(this, (ctx) => c.mst_context_post(ctx, id(to, "to"), text(message, "message"), payloadOf(payload)));
  }

  /**
   * To a top State.
   * @param {Agent} to
   * @param {string} message
   * @param {Given<Payload>} [payload]
   */
  sendPriority(to, message, payload) {
    inContext(this, (ctx) =>
      c.mst_context_send_priority(ctx, id(to, "to"), text(message, "message"), payloadOf(payload)),
    );
  }

  /** @type {(message: string, metres: number, audience?: Audience, payload?: Given<Payload>) => void} */
  broadcast(message, metres, audience = "any", payload) {
    const [range, stance] = [number(metres, "metres"), choice(Stance, audience, "audience")];
    inContext(this, (ctx) => c.mst_context_broadcast(ctx, text(message, "message"), range, stance, payloadOf(payload)));
  }

  /**
   * Gives friends in range that share of its alert level.
   * @param {number} metres
   * @param {number} [share]
   */
  raiseAlarm(metres, share = 0.9) {
    inContext(this, (ctx) => c.mst_context_raise_alarm(ctx, number(metres, "metres"), number(share, "share")));
  }

  /** @type {(decibels: number, kind?: string) => void} */
  makeSound(decibels, kind) {
    inContext(this, (ctx) => c.mst_context_make_sound(ctx, number(decibels, "decibels"), optionalText(kind, "kind")));
  }

  /**
   * Its callback runs at once, or else a row is added.
   * @param {string} name
   * @param {Given<Arguments>} [args]
   */
  command(name, args) {
    inContext(this, (ctx) =>
      c.mst_context_command(ctx, text(name, "name"), optionalStruct("mst_arguments", args, "args")),
    );
  }

  /**
   * At the end of this tick. The agent is sent SPAWNED.
   * @param {string} archetype
   * @param {Vec3Like} [position]
   */
  spawn(archetype, position) {
    inContext(this, (ctx) =>
      c.mst_context_spawn(ctx, text(archetype, "archetype"), optionalVector(position, "position")),
    );
  }

  /** @param {Agent} [agent] It goes at the end of this tick. By default, itself. */
  remove(agent = this.agent) {
    inContext(this, (ctx) => c.mst_context_remove(ctx, id(agent, "agent")));
  }
}
