import assert from "node:assert/strict";
import test from "node:test";

import { libraryWith, refused, stackOf, State, Task, World, worldWith } from "./support.mjs";

test("the hooks of States and Tasks run in order, with their records", () => {
  const log = [];
  class Nibble extends Task {
    start(ctx) {
      log.push(`start ${ctx.arguments.text} ${ctx.arguments.position.y}`);
    }
    think(ctx) {
      ctx.setValue("hunger", ctx.value("hunger") - ctx.tuning("bite") * ctx.dt);
      if (ctx.value("hunger") <= 0) return "succeeded";
    }
    stop(ctx, outcome) {
      log.push(`stop ${outcome}`);
    }
  }
  class Eat extends State {
    enter(ctx) {
      log.push(`enter with ${ctx.enteredWith().payload.number}`);
      this.meal = ctx.pushTask("action", "Nibble", { text: "cheese", position: [0, 2, 0], timeout: 5 });
      log.push(ctx.frontTask("action"));
    }
    onTaskFinished(ctx, { task, lane, outcome }) {
      log.push(`finished ${task === this.meal} ${lane}`);
      assert.deepEqual([ctx.endState(outcome), ctx.endState("twice")], [true, false]);
    }
    exit() {
      log.push("exit");
    }
  }
  class Live extends State {
    onMessage(ctx, { name, payload }) {
      if (name === "FOOD") ctx.pushState("Eat", { number: payload.number + 1 });
    }
    suspend() {
      log.push("suspend");
    }
    resume(ctx, outcome) {
      log.push(`resume ${outcome}`);
    }
  }
  const rat = "archetypes = { rat = { ai_type = Live; values = { hunger = 20; }; tuning = { bite = 10; }; }; };";
  const world = worldWith(rat, (library) => {
    library.addTask("Nibble", Nibble, { tuning: { bite: 1 } });
    library.addState("Eat", Eat);
    library.addState("Live", Live);
  });
  world.post(world.spawn("rat"), "FOOD", { number: 6 });
  for (let tick = 0; tick < 5; ++tick) world.tick(1);
  const expected =
    "suspend, enter with 7, Nibble, start cheese 2, stop succeeded, finished true action, exit, resume succeeded";
  assert.equal(log.join(", "), expected);
  assert.deepEqual(
    world.drainEvents().map(({ kind }) => kind),
    ["refused"],
  );
});

test("a context reads others, remembers, claims, supervises and spawns", () => {
  class Nest extends State {
    enter(ctx) {
      const [hole] = ctx.neighbors({ tags: ["Hole"], without: ["Flooded"] });
      assert.deepEqual([ctx.observe(hole).position.x, ctx.hasTag("Hole", hole), ctx.claimsOn(hole)], [3, true, 0]);
      assert.notEqual(ctx.nearestNeighbor({ tag: "Hole" }), hole);
      ctx.claim(hole, "sleep");
    }
    onMessage(ctx, { name, payload }) {
      if (name !== "CLAIMED") return;
      ctx.remember("nest", { agent: payload.subject });
      ctx.setRelation(payload.subject, "trust", 2);
      ctx.supervise("nullAI.plist");
    }
    childGoesOn(ctx) {
      return ctx.worldValue("hour") < 20;
    }
    resume(ctx) {
      const { agent } = ctx.recall("nest");
      ctx.addWorldValue("hour", ctx.relation(agent, "trust"));
      ctx.command("squeak", { subject: agent, number: 8 });
      ctx.spawn("nullAI.plist", ctx.heading(0));
    }
  }
  const sections = `vocabulary = { world_values = { hour = 6; }; blackboard = (nest); relations = (trust); };
    archetypes = { doe = { ai_type = Nest; neighbor_radius = 5; }; };`;
  const world = worldWith(sections, (library) => library.addState("Nest", Nest));
  world.spawn(null, { position: [1, 0, 0], tags: ["Hole", "Flooded"] });
  const hole = world.spawn(null, { position: [3, 0, 0], tags: ["Hole"] });
  const doe = world.spawn("doe");
  world.tick(1);
  assert.deepEqual(stackOf(world, doe), ["Nest", "nullAI.plist"]);
  world.setWorldValues({ hour: 21 });
  world.tick(1);
  const [squeak, spawned] = world.drainCommands();
  assert.deepEqual([squeak.subject, squeak.number, spawned.kind, spawned.position.x], [hole, 8, "spawned", 1]);
  assert.deepEqual([world.worldValue("hour"), world.drainEvents()], [23, []]);
});

test("a context walks its route, asks for paths, and raises the alarm", () => {
  const paths = [];
  class Sentry extends State {
    onMessage(ctx, { name, payload }) {
      if (name === "PATH_KNOWN") paths.push(ctx.pathTo([30, 0, 0]).metres);
      if (name !== "DRILL") return;
      assert.deepEqual([ctx.route().length, ctx.waypoint().position.x], [2, 1]);
      ctx.passWaypoint();
      ctx.askPath([30, 0, 0]);
      ctx.giveUp([0, 50, 0], 60);
      assert.equal(ctx.pathTo([0, 50, 0]).isReachable, false);
      ctx.setAlertCause("alarm", [7, 0, 0], 2);
      ctx.raiseAlertTo(ctx.alertThreshold(1) / 2);
      ctx.holdAlert(60);
      ctx.raiseAlarm(20, 0.5);
      ctx.broadcast("HALT", 20, "any", { number: 5 });
      ctx.setTag("Drilled");
      ctx.remove(payload.subject);
      assert.deepEqual([ctx.memory().causePosition.x, ctx.info().alertLevel], [7, 3]);
    }
  }
  const options = { pathQueries: true, answerQuery: ({ kind }) => (kind === "path" ? { length: 42 } : 1) };
  const world = worldWith(
    "vocabulary = { tags = (Drilled); };",
    (library) => library.addState("Idle", Sentry),
    options,
  );
  const sentry = world.spawn("guard", {
    faction: "watch",
    route: [
      [1, 0, 0],
      [9, 0, 0],
    ],
  });
  const friend = world.spawn("guard", { faction: "watch", position: [5, 0, 0] });
  const dummy = world.spawn(null);
  world.startTracing();
  world.sendPriority(sentry, "DRILL", { subject: dummy });
  for (let tick = 0; tick < 10; ++tick) world.tick(0.1);
  assert.deepEqual([paths, world.waypointIndex(sentry), world.isAlive(dummy)], [[42], 1, false]);
  assert.deepEqual([world.alertLevels(sentry)[0], world.memory(friend).cause], [3, "alarm"]);
  assert.ok(world.tags(sentry).includes("Drilled"));
  assert.ok(world.trace().some(({ agent, name }) => agent === friend && name === "HALT"));
  assert.deepEqual(world.drainEvents(), []);
});

test("a State that hands a sight on reacts as one that leaves the hook out", () => {
  const seen = [];
  class Attentive extends State {
    onSight(ctx, sight) {
      seen.push(sight.subject);
      super.onSight(ctx, sight);
    }
  }
  class Plain extends State {
    enter() {}
  }
  const levels = [Attentive, Plain].map((Kind) => {
    const world = worldWith("", (library) => library.addState("Idle", Kind));
    world.spawn(null, { position: [4, 0, 0], tags: ["Player"] });
    const guard = world.spawn("guard");
    world.tick(0.1);
    world.tick(0.1);
    return world.alertLevels(guard)[0];
  });
  assert.ok(seen.length > 0 && levels[0] > 0);
  assert.equal(levels[0], levels[1]);
});

const SHEEP = `machines = { sheep = {
  GLOBAL = { ENTER = ("setStateTo: GRAZE"); }; GRAZE = { UPDATE = ("lookOut: 10"); WOLF = ("setStateTo: FLEE"); }; FLEE = {}; }; };`;
const LOOKOUTS = {
  "a command": (library) =>
    library.addCommand("lookOut:", (ctx, row) => ctx.observe().position.x < row.number && ctx.reply("WOLF")),
  "a batch, row by row": (library) =>
    library.addBatchedCommand("*", (batch) => {
      assert.deepEqual([batch.name, batch.text, batch.rows().agent], ["lookOut:", "10", batch.agents]);
      batch.keys.forEach((key, row) => key === 1n && batch.reply(row, "WOLF", { number: 1 }));
    }),
  "a batch, at once": (library) =>
    library.addBatchedCommand("lookOut:", (batch) => {
      const positions = batch.world.positions(batch.agents);
      batch.replyWhere("WOLF", (row) => positions[3 * row] < batch.number);
    }),
};
for (const [way, addCode] of Object.entries(LOOKOUTS))
  test(`a machine is answered in the same think by ${way}`, () => {
    const world = worldWith(SHEEP, addCode);
    const flock = world.spawnMany("sheep", { positions: [5, 0, 0, 15, 0, 0], keys: [1, 2] });
    world.tick(0.125);
    assert.deepEqual(
      world.topStates(flock).map(({ activity }) => activity),
      ["FLEE", "GRAZE"],
    );
  });

test("a batched State keeps its data in values", () => {
  const graze = (batch) => {
    const dt = batch.dt();
    assert.deepEqual(batch.timeInState(), dt);
    batch.setValues(
      "hunger",
      batch.values("hunger").map((hunger, row) => hunger - dt[row]),
    );
  };
  const world = worldWith("vocabulary = { values = (hunger); };", (library) => library.addBatchedState("Graze", graze));
  const cows = world.spawnMany("Graze", { count: 20000, values: { hunger: 3 } });
  world.tick(0.5);
  assert.deepEqual(world.values(cows, "hunger"), new Float32Array(20000).fill(2.5));
});

test("an input reads the World that asks", () => {
  const library = libraryWith();
  const heights = (world, agents) => world.positions(agents).filter((_, index) => index % 3 === 2);
  library.addInput("height", ({ world, agents }) => heights(world, agents));
  library.addInput("summit", ({ world, targets }) => heights(world, targets), { takesTarget: true });
  for (const z of [3, 8]) {
    const world = new World(library);
    const [low, high] = world.spawnMany("nullAI.plist", { positions: [0, 0, 1, 0, 0, z] });
    assert.deepEqual([...world.evaluate(low, "summit - height", high)], [z - 1]);
  }
});

function keeperOf(fields) {
  const instances = [];
  class Keeper extends State {
    added = "by the constructor";
    constructor() {
      super();
      instances.push(this);
    }
    enter() {
      Object.assign(this, fields);
    }
  }
  const library = libraryWith("", (it) => it.addState("Keeper", Keeper));
  const world = new World(library);
  world.spawn("Keeper");
  return { library, world, instances };
}

test("a State's fields come back from a save, a snapshot and a reload", () => {
  const fields = {
    numbers: [0.1, -0, NaN, -Infinity, 2n ** 64n - 1n],
    texts: ["", "naïve 😀\0", "\ud800", ["bigint", "1"]],
    nested: { absent: undefined, none: null, yes: true, ["__proto__"]: { a: 1 } },
    collections: [new Map([[1n, new Set(["a"])]]), Float32Array.of(1.5), BigUint64Array.of(3n)],
  };
  const { library, world, instances } = keeperOf(fields);
  const expected = { added: "by the constructor", ...fields };
  const snapshot = world.snapshot();
  for (const goBack of [() => World.load(library, world.save()), () => world.restore(snapshot), () => world.reload()]) {
    const made = instances.length;
    goBack();
    assert.ok(instances.length > made);
    assert.deepEqual({ ...instances.at(-1) }, expected);
  }
  assert.notEqual(keeperOf({ ...fields, texts: [] }).world.stateHash(), keeperOf(fields).world.stateHash());
});

test("a field that cannot be saved is named", () => {
  const loop = {};
  loop.again = loop;
  assert.throws(() => keeperOf({ a: [{ when: new Date() }] }).world.save(), /TypeError: Keeper\.a\[0\]\.when .* Date/);
  assert.throws(() => keeperOf({ act() {} }).world.stateHash(), /TypeError: Keeper\.act .* function/);
  assert.throws(() => keeperOf({ loop }).world.snapshot(), /RangeError: Keeper\.loop.*contains itself/);
});

test("an agent that is written as one survives an export", () => {
  let latest;
  class Follow extends State {
    onMessage(ctx, { payload }) {
      [this.leader, this.post] = [payload.subject, payload.position];
    }
    shiftOrigin(offset) {
      this.post.x += offset.x;
    }
    save(writer) {
      writer.writeAgent(this.leader);
      writer.write(this.post);
    }
    restore(reader) {
      latest = { leader: reader.readAgent(), post: reader.read(), remaining: reader.remaining };
    }
  }
  const library = libraryWith("", (it) => it.addState("Follow", Follow));
  const [world, other] = [new World(library), new World(library)];
  const [leader, follower] = [world.spawn(null, { key: 1 }), world.spawn("Follow", { key: 2 })];
  world.sendPriority(follower, "FOLLOW", { subject: leader, position: [1, 0, 0] });
  world.shiftOrigin([2, 0, 0]);
  other.spawnMany(null, { count: 5 });
  const exported = world.exportAgents([leader, follower]);
  assert.equal(other.importAgents(exported).length, 2);
  assert.notEqual(other.find(1), leader);
  assert.deepEqual(latest, { leader: other.find(1), post: { x: 3, y: 0, z: 0 }, remaining: 0 });
  refused("invalid_argument", () => other.importAgents(exported));
});

test("a canvas's pixels are saved like any other typed array", () => {
  const seen = [];
  class Painter extends State {
    enter() {
      this.pixels = Uint8ClampedArray.of(7, 255);
    }
    think() {
      seen.push(this.pixels);
    }
  }
  const library = libraryWith("", (it) => it.addState("Painter", Painter));
  const world = new World(library);
  world.spawn("Painter");
  World.load(library, world.save()).tick(1);
  assert.deepEqual(seen, [Uint8ClampedArray.of(7, 255)]);
});
