import { Library } from "../library.js";
import { binary, ids } from "../native/arguments.js";
import { number, object } from "../native/checks.js";
import { created, Handle, instanceOf, Owner, use } from "../native/handle.js";
import { c } from "../native/instance.js";
import { readLoadReport, readSettingsDef } from "../native/records.js";
import { outBytes, outId, outIds, outStruct, outText, outWhole } from "../native/results.js";
import { definition, keysOf } from "../native/structs.js";
import { HOST_KEYS, withHost } from "./host.js";
import { WorldInspection } from "./inspection.js";

/** @import { SettingsDef } from "../native/records.js" */
/** @import { Agents, Bytes } from "../types.js" */
/** @import { HostOptions } from "./host.js" */

/** @typedef {Partial<Omit<SettingsDef, "seed">> & {seed?: bigint | number} & HostOptions} WorldOptions */

/** @param {number} world */
const destroyWorld = (world) => c.mst_world_destroy(world);

/**
 * @param {Library} library
 * @param {HostOptions} options
 * @param {(library: number, host: number, out: number) => unknown} create
 */
function madeFrom(library, options, create) {
  const make = (/** @type {number} */ out) =>
    use(instanceOf(Library, library, "library"), (source) => withHost(options, (host) => create(source, host, out)));
  return created("World", make, destroyWorld);
}

/** @type {(library: Library, options: WorldOptions) => Handle} */
function newWorld(library, options) {
  const keys = keysOf("mst_settings_def");
  object(options, "options", [...keys, ...HOST_KEYS]);
  const settings = Object.fromEntries(keys.map((key) => [key, Reflect.get(options, key)]));
  return madeFrom(library, options, (source, host, out) =>
    c.mst_world_create(source, definition("mst_settings_def", settings, "options"), host, out),
  );
}

/** @param {number} world */
const loadReport = (world) =>
  outStruct("mst_load_report", readLoadReport, (...out) => c.mst_world_get_load_report(world, ...out));

/**
 * A World over a handle that exists already, such as a sandbox's.
 * @type {(handle: Handle) => World}
 */
export const worldOver = (handle) => Reflect.construct(World, [handle]);

/** A World at one moment, for rollback. It fits only the World that filled it, until that reloads or loads a save. */
export class Snapshot extends Owner {
  constructor() {
    super(created("Snapshot", (out) => c.mst_snapshot_create(out), destroySnapshot));
  }

  /** In bytes. */
  get size() {
    return use(this, (snapshot) => outWhole((out) => c.mst_snapshot_get_size(snapshot, out)));
  }
}

/** @param {number} snapshot */
const destroySnapshot = (snapshot) => c.mst_snapshot_destroy(snapshot);

/**
 * Agents and their time. Its hooks and callbacks act through their context: a call on the World itself throws "busy".
 * If one of them throws, the call that ran it finishes, and then throws the first such error.
 */
export class World extends WorldInspection {
  /** Asking for a save's size costs as much as saving, so the room for the next is judged by the last. */
  #expectedSaveBytes = 1 << 16;

  /**
   * Links the Library's definitions, and reports every name that is unknown.
   * @param {Library} library
   * @param {WorldOptions} [options]
   */
  constructor(library, options = {}) {
    super(library instanceof Handle ? library : newWorld(library, options));
  }

  /**
   * A new World from a save, which may come from any platform. The save has the settings. Loading runs no hooks.
   * @param {Library} library
   * @param {Bytes} save
   * @param {HostOptions} [options]
   */
  static load(library, save, options = {}) {
    const handle = madeFrom(library, object(options, "options", HOST_KEYS), (source, host, out) =>
      c.mst_world_create_from_save(source, ...binary(save, "save"), host, out),
    );
    return worldOver(handle);
  }

  /**
   * Advances the clock, and has every agent that is due think once.
   * @param {number} dt Seconds, at least 0.
   */
  tick(dt) {
    use(this, (world) => c.mst_world_tick(world, number(dt, "dt")));
  }

  settings() {
    return use(this, (world) => {
      const out = definition("mst_settings_def", {}, "");
      c.mst_world_get_settings(world, out);
      return readSettingsDef(out);
    });
  }

  save() {
    const save = use(this, (world) => outBytes((...out) => c.mst_world_save(world, ...out), this.#expectedSaveBytes));
    this.#expectedSaveBytes = Math.ceil(1.25 * save.length);
    return save;
  }

  /**
   * Replaces this World's agents, time and settings with a save's, under its Library's present definitions.
   * @param {Bytes} save
   */
  loadInPlace(save) {
    return use(this, (world) => {
      c.mst_world_load_in_place(world, ...binary(save, "save"));
      return loadReport(world);
    });
  }

  /**
   * Adopts the present definitions, and keeps what it can of each agent.
   * @param {Library} [library] Another Library, which is the World's from then on.
   */
  reload(library) {
    return use(this, (world) => {
      if (library === undefined) c.mst_world_reload(world);
      else use(instanceOf(Library, library, "library"), (source) => c.mst_world_reload_from(world, source));
      return loadReport(world);
    });
  }

  /** What became of the agents in the latest load, reload or import. */
  loadReport() {
    return use(this, loadReport);
  }

  /** @param {Snapshot} [into] One that is used again keeps its memory. */
  snapshot(into = new Snapshot()) {
    use(this, (world) => use(instanceOf(Snapshot, into, "into"), (snapshot) => c.mst_world_snapshot(world, snapshot)));
    return into;
  }

  /** @param {Snapshot} snapshot */
  restore(snapshot) {
    use(this, (world) => use(instanceOf(Snapshot, snapshot, "snapshot"), (from) => c.mst_world_restore(world, from)));
  }

  /** Of all that decides what happens next. It is the same on every platform, within one release. */
  stateHash() {
    return use(this, (world) => outId((out) => c.mst_world_state_hash(world, out)));
  }

  /**
   * The first agent and field in which the Worlds differ, in words; "" if their hashes are equal.
   * @param {World} other
   * @returns {string}
   */
  firstDifference(other) {
    return use(this, (world) =>
      use(instanceOf(World, other, "other"), (twin) =>
        outText((...out) => c.mst_world_first_difference(world, twin, ...out)),
      ),
    );
  }

  /**
   * A save of some agents, for another World. Each needs a key. They stay in this World.
   * @param {Agents} agents
   */
  exportAgents(agents) {
    return use(this, (world) => outBytes((...out) => c.mst_world_export_agents(world, ...ids(agents), ...out)));
  }

  /**
   * It returns their new ids, and is refused if a key is in use.
   * @param {Bytes} exported
   * @returns {BigUint64Array}
   */
  importAgents(exported) {
    return use(this, (world) => {
      c.mst_world_import_agents(world, ...binary(exported, "exported"));
      return outIds((...out) => c.mst_world_imported_agents(world, ...out));
    });
  }
}
