// Watching a World: a Recorder for the replay page, and a Monitor for a live panel. Neither changes a result.
import { contents, copied, numberList, numbers, text, texts, vector } from "./native/arguments.js";
import { id, number, object } from "./native/checks.js";
import { created, instanceOf, Owner, use } from "./native/handle.js";
import { c } from "./native/instance.js";
import { bytes, readText } from "./native/memory.js";
import { idAt, outBool, outBytes, outId, outWhole, wholeAt } from "./native/results.js";
import { allocate } from "./native/scope.js";
import { definition, structArray } from "./native/structs.js";
import { World } from "./world/world.js";

/** @import { MonitorDef, RecorderDef, Wall } from "./native/records.js" */
/** @import { Agent, Given, Numbers, Vec3Like } from "./types.js" */

/**
 * @typedef {object} MapOptions
 * @property {number} [tileSize] In the host's units; 1.
 * @property {Vec3Like} [origin] The outer corner of the first tile.
 * @property {Numbers} [light] A level from 0 to 1 for each tile, row by row.
 */

/** @type {(rows: readonly string[], options: MapOptions) => [number, number, number, number, number, number]} */
function mapOf(rows, options) {
  const { tileSize = 1, origin = [0, 0, 0], light = [] } = object(options, "options", ["tileSize", "origin", "light"]);
  const { length } = numberList(light, "options.light");
  const [size, corner] = [number(tileSize, "options.tileSize"), vector(origin, "options.origin")];
  return [...texts(rows, "rows"), size, corner, numbers(Float32Array, light, length, "options.light"), length];
}

/** @param {number} recorder */
const destroyRecorder = (recorder) => c.mst_recorder_destroy(recorder);
/** @param {number} monitor */
const destroyMonitor = (monitor) => c.mst_monitor_destroy(monitor);

/** Records one World. `mindstack view` makes a page of what `save` gives. */
export class Recorder extends Owner {
  /** @param {Partial<RecorderDef>} [options] */
  constructor(options = {}) {
    super(
      created(
        "Recorder",
        (out) => c.mst_recorder_create(definition("mst_recorder_def", options, "options"), out),
        destroyRecorder,
      ),
    );
  }

  /**
   * Call it after each tick, and once before the first spawn.
   * @param {World} world
   */
  sample(world) {
    use(this, (recorder) =>
      use(instanceOf(World, world, "world"), (watched) => c.mst_recorder_sample(recorder, watched)),
    );
  }

  /**
   * A backdrop of tiles, in which "#" is a wall.
   * @param {readonly string[]} rows
   * @param {MapOptions} [options]
   */
  setMap(rows, options = {}) {
    use(this, (recorder) => c.mst_recorder_set_map(recorder, ...mapOf(rows, options)));
  }

  /**
   * Those of the floor at that height.
   * @param {readonly Given<Wall>[]} walls
   * @param {number} [height]
   */
  setWalls(walls, height = 0) {
    use(this, (recorder) =>
      c.mst_recorder_set_walls(recorder, ...structArray("mst_wall", walls, "walls"), number(height, "height")),
    );
  }

  /**
   * The name that the replay shows, in place of the agent's own.
   * @param {Agent} agent
   * @param {string} label
   */
  setLabel(agent, label) {
    use(this, (recorder) => c.mst_recorder_set_label(recorder, id(agent, "agent"), text(label, "label")));
  }

  /**
   * A line on the timeline, at the time of the latest sample.
   * @param {string} note
   * @param {Agent} [agent]
   */
  addNote(note, agent = 0n) {
    use(this, (recorder) => c.mst_recorder_add_note(recorder, text(note, "note"), id(agent, "agent")));
  }

  /** Trace records that were overwritten before a sample took them. */
  get lostRecords() {
    return Number(use(this, (recorder) => outId((out) => c.mst_recorder_get_lost_records(recorder, out))));
  }

  /** The recording so far. Recording may go on. */
  save() {
    return use(this, (recorder) => outBytes((...out) => c.mst_recorder_save(recorder, ...out)));
  }
}

/** A stream of what happens and a queue of requests, in the debugger's protocol. It has no socket. */
export class Monitor extends Owner {
  /** @param {Partial<MonitorDef>} [options] */
  constructor(options = {}) {
    super(
      created(
        "Monitor",
        (out) => c.mst_monitor_create(definition("mst_monitor_def", options, "options"), out),
        destroyMonitor,
      ),
    );
  }

  /**
   * Call it before each tick, and once a frame while the game is paused. It carries out the requests that wait.
   * @param {World} world
   * @returns Whether the game should tick.
   */
  serve(world) {
    return use(this, (monitor) =>
      use(instanceOf(World, world, "world"), (watched) => outBool((out) => c.mst_monitor_serve(monitor, watched, out))),
    );
  }

  /** How often a request has reloaded the World. Each time, the host's snapshots go stale. */
  get reloads() {
    return Number(use(this, (monitor) => outId((out) => c.mst_monitor_get_reloads(monitor, out))));
  }

  /** @type {(rows: readonly string[], options?: MapOptions) => void} */
  setMap(rows, options = {}) {
    use(this, (monitor) => c.mst_monitor_set_map(monitor, ...mapOf(rows, options)));
  }

  /** @type {(walls: readonly Given<Wall>[], height?: number) => void} */
  setWalls(walls, height = 0) {
    use(this, (monitor) =>
      c.mst_monitor_set_walls(monitor, ...structArray("mst_wall", walls, "walls"), number(height, "height")),
    );
  }

  /** @type {(note: string, agent?: Agent) => void} */
  addNote(note, agent = 0n) {
    use(this, (monitor) => c.mst_monitor_add_note(monitor, text(note, "note"), id(agent, "agent")));
  }

  /**
   * Queues a request. Up to 64 may wait.
   * @param {string} json
   * @returns A ticket for its reply.
   */
  request(json) {
    return use(this, (monitor) => outId((out) => c.mst_monitor_request(monitor, ...contents(json, "json"), out)));
  }

  /**
   * The reply in JSON, which is given once; or null until the request has been served.
   * @param {bigint} ticket
   */
  takeReply(ticket) {
    return use(this, (monitor) => {
      const reply = outWhole((out) => c.mst_monitor_take_reply(monitor, id(ticket, "ticket"), out));
      return reply === 0 ? null : readText(reply);
    });
  }

  /**
   * Some whole entries of the stream, or none, and the cursor for the next call.
   * @param {bigint} [cursor]
   */
  read(cursor = 0n) {
    return use(this, (monitor) => {
      const [place, first] = [copied(BigUint64Array.of(id(cursor, "cursor"))), allocate(4)];
      const size = outWhole((out) => c.mst_monitor_read(monitor, place, first, out));
      return { entries: bytes.slice(wholeAt(first), wholeAt(first) + size), cursor: idAt(place) };
    });
  }
}
