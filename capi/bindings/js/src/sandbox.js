// The sandbox: a small host that plays a scene.
import { Library } from "./library.js";
import { findings } from "./lint.js";
import { binary, vector } from "./native/arguments.js";
import { choice, id, number, object } from "./native/checks.js";
import { Action, Pace, structs } from "./native/declarations.js";
import { created, Handle, handleOf, instanceOf, Owner, use } from "./native/handle.js";
import { c } from "./native/instance.js";
import { nameIn } from "./native/memory.js";
import * as records from "./native/records.js";
import { outBool, outBytes, outFloat, outItems, outList, outStruct, outText, outWhole } from "./native/results.js";
import { definition } from "./native/structs.js";
import { Monitor } from "./recording.js";
import { readCommands } from "./world/traffic.js";
import { worldOver } from "./world/world.js";

/** @import { SourceFile } from "./files.js" */
/** @import { LintOptions } from "./lint.js" */
/** @import { Agent, Bytes, Vec3Like } from "./types.js" */

/**
 * @typedef {object} SandboxOptions
 * @property {string} [name] The scene's. It may be left out if the Library has only one.
 * @property {bigint | number} [seed] 0.
 * @property {boolean} [narrate] Keep a story; true. Like `record`, it changes no result.
 * @property {boolean | Partial<records.RecorderDef>} [record] Keep a recording, for the replay page.
 */

/** @param {number} sandbox */
const destroySandbox = (sandbox) => c.mst_sandbox_destroy(sandbox);

/**
 * @param {Library} library
 * @param {SandboxOptions} options
 * @param {(library: number, def: number, out: number) => unknown} create
 */
function madeFrom(library, options, create) {
  const make = (/** @type {number} */ out) => {
    const given = object(options, "options").record;
    const record = given ? definition("mst_recorder_def", given === true ? {} : given, "options.record") : 0;
    const def = definition("mst_sandbox_def", { ...options, record }, "options");
    use(instanceOf(Library, library, "library"), (source) => create(source, def, out));
  };
  return created("Sandbox", make, destroySandbox);
}

/** The handle of a Sandbox's World, which lives exactly as long as the Sandbox's own. */
class LentHandle extends Handle {
  #lender;
  #world;

  /** @param {Handle} lender */
  constructor(lender) {
    const world = lender.use((sandbox) => outWhole((out) => c.mst_sandbox_get_world(sandbox, out)));
    super("World", world, () => {});
    this.#lender = lender;
    this.#world = world;
  }

  get isDisposed() {
    return this.#lender.isDisposed;
  }

  get address() {
    return this.#lender.address && this.#world;
  }

  /** @type {Handle["use"]} */
  use(body) {
    return this.#lender.use(() => body(this.#world));
  }

  dispose() {}
}

/** @type {WeakMap<object, Sandbox>} One who keeps only the World keeps its Sandbox from the collector. */
const lenders = new WeakMap();

/**
 * One run of a scene. It moves agents over a tile map, answers their tasks and senses, and runs the scene's scripts.
 * Units are metres, and z is up.
 */
export class Sandbox extends Owner {
  /**
   * It throws with every mistake in the scene. The Library need not outlive it.
   * @param {Library} library
   * @param {SandboxOptions} [options]
   */
  constructor(library, options = {}) {
    super(
      library instanceof Handle ? library : madeFrom(library, options, (...given) => c.mst_sandbox_create(...given)),
    );
    /**
     * Between steps you may read it, change it and spawn in it, but leave ticking, draining and restoring to the
     * Sandbox. It is disposed of with the Sandbox, and its own `dispose` does nothing.
     * @readonly
     */
    this.world = worldOver(new LentHandle(handleOf(this)));
    lenders.set(this.world, this);
    /** @readonly */
    this.scene = use(this, (it) =>
      outStruct("mst_scene_info", records.readSceneInfo, (...out) => c.mst_sandbox_get_scene(it, ...out)),
    );
  }

  /**
   * Goes on from a save, under the Library's present definitions. The scene and the seed are the save's.
   * @param {Library} library
   * @param {Bytes} save
   * @param {Omit<SandboxOptions, "seed">} [options]
   * @returns {Sandbox}
   */
  static resume(library, save, options = {}) {
    const handle = madeFrom(library, object(options, "options", ["name", "narrate", "record"]), (source, def, out) =>
      c.mst_sandbox_create_from_save(source, ...binary(save, "save"), def, out),
    );
    return Reflect.construct(Sandbox, [handle]);
  }

  /**
   * As the Library's `lint`, and it also reads each scene as a Sandbox would.
   * @param {Library} library
   * @param {readonly SourceFile[]} files
   * @param {LintOptions} [options]
   */
  static lint(library, files, options = {}) {
    return use(instanceOf(Library, library, "library"), (it) => findings(c.mst_sandbox_lint, it, files, options));
  }

  /** The rows of tiles of every floor, from the ground up; none in open space. */
  floors() {
    const rowsOf = (/** @type {number} */ floor) =>
      use(this, (it) =>
        outText((...out) => c.mst_sandbox_tiles(it, floor, ...out))
          .split("\n")
          .slice(0, -1),
      );
    return Array.from({ length: this.scene.floors }, (_, floor) => rowsOf(floor));
  }

  /**
   * The metres on foot, as it answers a path query; Infinity if there is no way.
   * @param {Vec3Like} from
   * @param {Vec3Like} to
   */
  walkingDistance(from, to) {
    return use(this, (it) =>
      outFloat((out) => c.mst_sandbox_get_walking_distance(it, vector(from, "from"), vector(to, "to"), out)),
    );
  }

  /**
   * Those who are there now, by name, after the map's doors, lamps, hiding places and stairs.
   * @returns {Map<string, Agent>}
   */
  actors() {
    const rows = use(this, (it) =>
      outList("mst_actor", records.readActor, (...out) => c.mst_sandbox_actors(it, ...out)),
    );
    return new Map(rows.map(({ name, agent }) => [name, agent]));
  }

  /** One tick. */
  step() {
    use(this, (it) => c.mst_sandbox_step(it));
  }

  /**
   * As many steps as come nearest to so many seconds; by default, to the end of the scene.
   * @param {number} [seconds]
   */
  run(seconds = Math.max(0, this.scene.seconds - this.world.time)) {
    use(this, (it) => c.mst_sandbox_run(it, number(seconds, "seconds")));
  }

  /** The rows that the World had for its host in the latest `step`; none after `run` or `restore`. */
  commands() {
    return use(this, (it) => {
      const rows = outItems(structs.mst_command.size, (...out) => c.mst_sandbox_commands(it, ...out));
      return readCommands(...rows, handleOf(this.world).address);
    });
  }

  /**
   * The Monitor's `serve` for its World, which also gives the Monitor the scene's map and story.
   * @param {Monitor} monitor
   * @returns Whether the Sandbox should step.
   */
  serve(monitor) {
    return use(this, (it) =>
      use(instanceOf(Monitor, monitor, "monitor"), (served) => outBool((out) => c.mst_sandbox_serve(it, served, out))),
    );
  }

  /**
   * Takes an actor over from its script and its moving tasks. It keeps going until it is steered again.
   * @param {Agent} actor
   * @param {Vec3Like} direction One that is shorter than 1 is slower, zero stands still, and z is not read.
   * @param {keyof typeof Pace} [pace]
   */
  steer(actor, direction, pace = "walk") {
    use(this, (it) =>
      c.mst_sandbox_steer(it, id(actor, "actor"), vector(direction, "direction"), choice(Pace, pace, "pace")),
    );
  }

  /**
   * Has a steered actor stop, and deal with the nearest thing in its reach. Steering it away breaks that off.
   * @param {Agent} actor
   * @returns {keyof typeof Action}
   */
  interact(actor) {
    const action = use(this, (it) => outWhole((out) => c.mst_sandbox_interact(it, id(actor, "actor"), out)));
    return nameIn(Action, action);
  }

  /**
   * Its script goes on with the step that was broken off.
   * @param {Agent} actor
   */
  stopSteering(actor) {
    use(this, (it) => c.mst_sandbox_stop_steering(it, id(actor, "actor")));
  }

  /** @param {Agent} actor */
  status(actor) {
    return use(this, (it) =>
      outStruct("mst_actor_status", records.readActorStatus, (...out) =>
        c.mst_sandbox_get_status(it, id(actor, "actor"), ...out),
      ),
    );
  }

  /** What the run has come to, counted from its very start even if it was saved and resumed. */
  summary() {
    return use(this, (it) =>
      outStruct("mst_sandbox_summary", records.readSandboxSummary, (...out) => c.mst_sandbox_get_summary(it, ...out)),
    );
  }

  /** Since this Sandbox was made, up to 10,000 lines. Without `narrate` it has only the problems. */
  story() {
    return use(this, (it) =>
      outList("mst_story_line", records.readStoryLine, (...out) => c.mst_sandbox_story(it, ...out)),
    );
  }

  /** What a Recorder would save. It needs `record`. */
  recording() {
    return use(this, (it) => outBytes((...out) => c.mst_sandbox_recording(it, ...out)));
  }

  /** The World's save, and the Sandbox's own state. */
  save() {
    return use(this, (it) => outBytes((...out) => c.mst_sandbox_save(it, ...out)));
  }
}
