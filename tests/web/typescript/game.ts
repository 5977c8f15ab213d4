// It is compiled against the packed package, and not run. Each expected error proves that a type is not `any`.
import { CommandKind, init, Library, MindstackError, State, Task, World } from "mindstack";
import type { Agent, Batch, Command, Finding, Message, StateContext, TaskContext, Vec3 } from "mindstack";
import { addressOf, MST_OK, nativeExports, structs } from "mindstack/native";

class Wave extends Task {
  override think(ctx: TaskContext) {
    return ctx.elapsed > ctx.arguments.number ? "succeeded" : "running";
  }
}

class Greet extends State {
  friend: Agent = 0n;

  override onMessage(ctx: StateContext, { payload }: Message) {
    this.friend = payload.sender;
    ctx.pushTask("action", "Wave", { number: 2, position: [0, 0, 0], timeout: 5 });
    // @ts-expect-error A payload's position may be null.
    ctx.askPath(payload.position);
  }
}

await init();
using library = new Library();
library.addTask("Wave", Wave);
library.addState("Greet", Greet, { tuning: { warmth: 1 } });
library.addBatchedCommand("look", (batch: Batch) => batch.replyWhere("SEEN", (row) => batch.keys[row] > 0n));
library.addInput("light", ({ world, agents }) => world.lights(agents));
export const findings: Finding[] = library.lint([{ name: "a.plist", contents: "{}" }], { strict: true });

using world = new World(library, {
  seed: 7,
  up: "y",
  answerQuery: ({ kind }) => (kind === "path" ? { length: 3 } : 1),
});
const guard: Agent = world.spawn("guard", { position: { x: 0, y: 0, z: 0 }, values: { health: 3 } });
const crowd: BigUint64Array = world.spawnMany(null, { positions: new Float32Array(30) });
export const positions: Float32Array = world.positions(crowd);
export const rows: Command[] = world
  .drainCommands()
  .filter((row) => row.kind === "task_start" && row.lane === "movement");
export const starts: number = world.drainCommandColumns().kind.filter((kind) => kind === CommandKind.task_start).length;
export const home: Vec3 = world.memory(guard).home;
export const save: Blob = new Blob([world.save()]);
export const isFine: boolean = nativeExports().mst_world_tick(addressOf(world), 0.1) === MST_OK;
export const offset: number = structs.mst_command.fields.key.offset;

try {
  World.load(library, await save.arrayBuffer());
} catch (error) {
  if (error instanceof MindstackError && error.code === "bad_save") error.diagnostics.map(({ line }) => line.toFixed());
}

// @ts-expect-error An agent is a bigint.
world.why(1);
// @ts-expect-error There is no such option.
world.spawn("guard", { postion: [0, 0, 0] });
// @ts-expect-error There is no such kind.
world.drainEvents().filter((event) => event.kind === "falt");
// @ts-expect-error The module has one thread.
new World(library, { threads: 2 });
// @ts-expect-error A Task is not a State.
library.addState("Wave", Wave);
// @ts-expect-error A command's context cannot switch States.
library.addCommand("flee", (ctx) => ctx.pushState("Flee"));
// @ts-expect-error An input may only read its World.
library.addInput("cheat", ({ world }) => (world.tick(1), []));
// @ts-expect-error A Library takes no arguments.
new Library("ai");
