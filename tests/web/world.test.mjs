import assert from "node:assert/strict";
import test from "node:test";

import * as ms from "./support.mjs";

const { Library, libraryWith, refused, stackOf, symbolOf, World, worldWith } = ms;

const WORKERS = `
  vocabulary = { blackboard = (nest); relations = (trust); world_values = { hour = 6; }; values = (hunger); };
  machines = { work = {
    GLOBAL = { ENTER = ("setStateTo: WORK"); };
    WORK = { ENTER = ("pushTask: movement walkTo", "say: 3 héllo"); TASK_SUCCEEDED = ("setStateTo: REST"); GO = (go); };
    REST = {};
  }; };
  archetypes = { worker = { ai_type = work; neighbor_radius = 5; values = { hunger = 2; }; }; };`;

function watched(options) {
  const world = new World(new Library(), options);
  return {
    world,
    thief: world.spawn(null, { position: [4, 0, 0], tags: ["Player"], key: 9 }),
    guard: world.spawn("guard"),
  };
}

function run(world, seconds) {
  for (let tick = 0; tick < 10 * seconds; ++tick) world.tick(0.1);
}

test("settings go in and come out by name", () => {
  const settings = { seed: 2n ** 64n - 1n, up: "y", rules: "oolite", unitsPerMetre: 100, bufferedQueries: true };
  const read = new World(new Library(), settings).settings();
  assert.deepEqual(read, { ...read, ...settings, updateInterval: 0.125 });
});

test("columns are written and read in bulk", () => {
  const world = worldWith(WORKERS);
  const agents = world.spawnMany("worker", { positions: [1, 2, 3, 4, 5, 6], keys: [7, 2n ** 63n], faction: "red" });
  assert.deepEqual(world.positions(agents), Float32Array.of(1, 2, 3, 4, 5, 6));
  assert.deepEqual(world.keys(agents), BigUint64Array.of(7n, 2n ** 63n));
  assert.deepEqual([world.find(2n ** 63n), world.find(8), world.agents()], [agents[1], 0n, agents]);
  assert.equal(world.text(world.factions(agents)[0]), "red");

  world.setValues(agents, "hunger", Float64Array.of(0.5, 9));
  world.setLights(agents, 0.25);
  world.setFacings(agents[1], [0, 2, 0]);
  world.setTags([agents[0]], "Busy");
  const out = new Float32Array(4);
  world.values(agents, "hunger", out.subarray(1, 3));
  assert.deepEqual(out, Float32Array.of(0, 0.5, 9, 0));
  assert.deepEqual([...world.lights(agents), ...world.haveTag(agents, "Busy")], [0.25, 0.25, 1, 0]);
  assert.deepEqual([[...world.facings(agents[1])], world.tags(agents[0])], [[0, 1, 0], ["Busy"]]);

  world.shiftOrigin({ x: -1, y: 0, z: 0 });
  assert.equal(world.positions(agents)[3], 3);
});

test("a crowd that outgrows the scratch memory", () => {
  const world = worldWith(WORKERS);
  const positions = Float32Array.from({ length: 3 * 30000 }, (_, index) => index);
  const agents = world.spawnMany("worker", { positions });
  assert.deepEqual([world.positions(agents), world.agents()], [positions, agents]);
  assert.equal(world.drainCommandColumns().count, 30000);
  assert.equal(World.load(libraryWith(WORKERS), world.save()).stateHash(), world.stateHash());
});

test("removed agents are skipped in bulk, and refused alone", () => {
  const world = worldWith(WORKERS);
  const agents = world.spawnMany("worker", { count: 3 });
  assert.deepEqual(world.remove(agents[1]), []);
  assert.deepEqual(world.setValues(agents, "hunger", 5), [1]);
  assert.deepEqual(world.values(agents, "hunger"), Float32Array.of(5, 0, 5));
  assert.equal(world.isAlive(agents[1]), false);
  refused("stale_agent", () => world.why(agents[1]));
  refused("invalid_argument", () => world.setValues(agents, "hunger", [1, 2, NaN]));
  assert.equal(world.values(agents, "hunger")[0], 5);
});

test("rows come as objects or as columns, with the same contents", () => {
  const [world, twin] = [worldWith(WORKERS), worldWith(WORKERS)];
  for (const each of [world, twin]) {
    each.spawnMany("worker", { keys: [5, 6] });
    each.tick(0);
  }
  const [rows, columns] = [world.drainCommands(), twin.drainCommandColumns()];
  assert.deepEqual(
    [rows[2], rows[0]].map(({ kind, lane, name, text, number, key }) => [kind, lane, name, text, number, key]),
    [
      ["task_start", "movement", "walkTo", "", 0, 5n],
      ["plain", "", "say:", "3 héllo", 3, 5n],
    ],
  );
  assert.equal(columns.count, 4);
  rows.forEach((row, at) => {
    assert.deepEqual([columns.kind[at], columns.name[at]], [ms.CommandKind[row.kind], symbolOf(row.name)]);
    for (const key of ["agent", "key", "task", "number"]) assert.equal(columns[key][at], row[key]);
  });
  assert.deepEqual([world.drainCommands(), twin.drainCommandColumns().position], [[], new Float32Array()]);
  assert.deepEqual(world.openHostTasks(), rows.slice(2));

  world.finishTask(rows[2].task, "failed");
  twin.finishTasks(columns.task.filter(Boolean));
  for (const each of [world, twin]) run(each, 1);
  assert.deepEqual(
    world.topStates(world.agents()).map((it) => it.activity),
    ["WORK", "WORK"],
  );
  assert.deepEqual([...twin.topStateColumns(twin.agents()).activity], [symbolOf("REST"), symbolOf("REST")]);
});

test("messages wait in the inbox, or are handled at once", () => {
  const world = worldWith(WORKERS);
  const [one, other] = world.spawnMany("worker", { count: 2 });
  world.drainCommands();
  world.post(one, "NEWS", { subject: other, number: 4, position: [1, 2, 3] });
  const payload = { sender: 0n, subject: other, incident: 0n, number: 4, position: { x: 1, y: 2, z: 3 } };
  assert.deepEqual(world.inbox(one), [{ name: "NEWS", payload }]);
  world.sendPriority([one, other], "GO");
  assert.deepEqual(
    world.drainCommands().map((row) => row.name),
    ["go", "go"],
  );
  world.controlMachine(one, "setStateTo: REST");
  assert.equal(world.stack(one)[0].activity, "REST");
});

test("the blackboard, world values, relations, stances and claims", () => {
  const world = worldWith(WORKERS);
  const agents = world.spawnMany("worker", { positions: [0, 0, 0, 3, 4, 0] });
  const [one, other] = agents;
  world.remember(agents, "nest", [{ agent: other }, { position: [1, 1, 0] }]);
  assert.deepEqual(
    [world.recall(one, "nest").agent, world.recall(other, "nest").position],
    [other, { x: 1, y: 1, z: 0 }],
  );
  assert.deepEqual(world.recallColumns(agents, "nest").agent, BigUint64Array.of(other, 0n));
  assert.deepEqual(world.evaluate(one, "nest.distance + world.hour"), Float64Array.of(11));
  world.remember(agents, "nest", {});
  assert.deepEqual([...world.evaluate(agents, "nest.distance")], [NaN, NaN]);
  assert.deepEqual([...world.evaluate(agents, "target.distance", other)], [5, 0]);
  assert.equal(refused("invalid_argument", () => world.evaluate(one, "1 + * 2")).diagnostics[0].column, 6);

  world.setWorldValues({ hour: 21 });
  refused("invalid_argument", () => world.setWorldValues({ hour: 1, minute: 2 }), /minute/);
  assert.equal(world.worldValue("hour"), 21);
  assert.deepEqual([world.names().worldValues, world.names().blackboard], [["hour"], ["nest"]]);

  world.setRelations(one, other, "trust", 0.5);
  assert.deepEqual([...world.relations(agents, [other, one], "trust")], [0.5, 0]);
  assert.deepEqual(world.relationsOf(one), [{ other, name: "trust", number: 0.5, stance: "faction" }]);
  world.setStancesTowards(one, other, "enemy");
  assert.deepEqual([...world.stancesTowards(one, other)], [ms.Stance.enemy]);
  world.setFactions(one, "red");
  world.setStance("red", null, "friendly");
  assert.equal(world.stance("red", null), "friendly");

  const bed = world.spawn(null);
  assert.deepEqual([world.claim(one, bed, "sleep"), world.claim(other, bed, "sleep")], [true, false]);
  assert.deepEqual([world.capacity(bed, "sleep"), world.claimsOn(bed)], [1, world.claims(one)]);
  world.releaseClaims(one);
  assert.deepEqual(world.claimsOn(bed), []);
});

test("neighbors", () => {
  const world = worldWith(WORKERS);
  const agents = world.spawnMany("worker", { positions: [0, 0, 0, 4, 0, 0, 50, 0, 0] });
  assert.deepEqual([...world.neighbors(agents[0])], [agents[1]]);
  assert.deepEqual(world.neighborRows(agents), { offsets: Uint32Array.of(0, 1, 2, 2), rows: Uint32Array.of(1, 0) });
  assert.deepEqual([...world.agentsAround([49, 0, 0], 2)], [agents[2]]);
});

test("a guard sees, says why, and reports its transitions", () => {
  const { world, thief, guard } = watched({ reportsTransitions: true });
  world.setLabel(guard, "Åda");
  world.startTracing();
  run(world, 5);
  assert.equal(stackOf(world, guard).at(-1), "Combat");
  assert.deepEqual([[...world.awareness(guard, thief)], [...world.seen(guard)]], [[1], [thief]]);
  assert.deepEqual(world.awarenessOf(guard), [{ observer: guard, target: thief, level: 1, isSeen: true }]);
  assert.deepEqual([world.memory(guard).enemy, world.alertIndex(guard)], [thief, world.rungs(guard).length - 1]);
  assert.match(world.why(guard), /Åda[^]*Combat/);
  assert.ok(world.trace().some(({ kind, name }) => kind === "push" && name === "Combat"));
  assert.ok(world.drainTransitions().some(({ kind, subjectKey }) => kind === "enemy" && subjectKey === 9n));
  world.setSenseScales(guard, { sight: 0 });
  assert.deepEqual(world.senseScales(guard), { sight: 0, hearing: 1 });
  run(world, 1);
  assert.equal(world.whyNotSeen(guard, thief).obstacle, "senses_off");
});

test("a guard hears, and takes a route", () => {
  const world = new World(new Library());
  const guard = world.spawn("guard");
  world.makeSound([3, 0, 0], 80);
  run(world, 1);
  assert.deepEqual([world.memory(guard).cause, world.alertLevels(guard)[0] > 0], ["sound", true]);
  world.setWaypoints(guard, [
    { position: [9, 0, 0], wait: 2 },
    { position: [1, 0, 0], facing: [0, 1, 0] },
  ]);
  assert.deepEqual(
    world.waypoints(guard).map(({ wait, facing }) => [wait, facing?.y]),
    [
      [2, undefined],
      [null, 1],
    ],
  );
  assert.equal(world.waypointIndex(guard), 1);
});

test("the host alerts a guard, gives it a post, and says when it thinks", () => {
  const world = worldWith("stimuli = { scream = { raise_to = 7; }; };");
  const [guard, dormant, slow] = world.spawnMany("guard", { count: 3 });
  const enemy = world.spawn(null, { position: [0, 90, 0] });
  world.setHome(guard, [1, 2, 3], [0, 1, 0]);
  world.setRoute(guard, [[4, 0, 0]]);
  world.setEnemy(guard, enemy);
  world.raiseAlertTo(guard, 2);
  world.addAlert(guard, 1.5);
  const { home, homeFacing, enemyPosition } = world.memory(guard);
  assert.deepEqual([home.z, homeFacing.y, enemyPosition.y, world.waypoints(guard)[0].position.x], [3, 1, 90, 4]);
  assert.equal(world.alertLevels(guard)[0], 3.5);

  world.setDormant(dormant);
  world.setThinkInterval(slow, 100, 0.5);
  world.setAlertLevels([dormant, slow], 7);
  world.raiseStimulus(guard, "scream", { position: [8, 0, 0] }, 99);
  world.tick(0.1);
  assert.deepEqual(
    world.topStates([guard, dormant, slow]).map(({ name }) => name),
    ["Suspicious", "Idle", "Idle"],
  );
  assert.deepEqual([world.memory(guard).causePosition.x, world.memory(guard).causeWeight], [8, 99]);
});

const ANSWERERS = {
  "a callback for each": (fraction) => [{ answerQuery: () => fraction }],
  "a callback with whole answers": (fraction) => [{ answerQuery: () => ({ fraction }) }],
  "a callback for all": (fraction) => [{ answerQueries: ({ count }) => new Float32Array(count).fill(fraction) }],
  "columns of rows": (fraction) => [
    { bufferedQueries: true },
    (world) => world.answerQueries(world.drainQueryColumns().id, fraction),
  ],
  "rows with whole answers": (fraction) => [
    { bufferedQueries: true },
    (world) => world.drainQueries().forEach(({ id }) => world.giveAnswers([id], [{ fraction }])),
  ],
};
for (const [way, answerer] of Object.entries(ANSWERERS))
  test(`queries are answered by ${way}`, () => {
    const obstacles = [0, 1].map((fraction) => {
      const [options, afterTick] = answerer(fraction);
      const { world, thief, guard } = watched(options);
      for (let tick = 0; tick < 5; ++tick) {
        world.tick(0.2);
        afterTick?.(world);
      }
      return world.whyNotSeen(guard, thief).obstacle;
    });
    assert.deepEqual(obstacles, ["blocked", "none"]);
  });

test("a snapshot and a save both go back", () => {
  const { world } = watched();
  const [snapshot, save, before] = [world.snapshot(), world.save(), world.stateHash()];
  run(world, 3);
  const [after, later] = [world.stateHash(), World.load(new Library(), world.save())];
  world.restore(snapshot);
  assert.ok(before !== after && world.stateHash() === before && snapshot.size > 0);
  assert.notEqual(world.firstDifference(later), "");
  run(world, 3);
  assert.equal(world.firstDifference(later), "");
  assert.equal(world.loadInPlace(save).agents, 2);
  refused("bad_save", () => world.loadInPlace(save.subarray(0, -1)));
  assert.equal(world.stateHash(), before);
  refused("invalid_argument", () => world.restore(snapshot));
});

test("a reload adopts edits, and a broken one changes nothing", () => {
  const library = libraryWith(WORKERS);
  const world = new World(library);
  const worker = world.spawn("worker");
  refused("bad_definition", () => world.reload(libraryWith("archetypes = { a = { like = nobody; }; };")));
  library.load("test.plist", `{ mindstack = 1; ${WORKERS.replace("(go)", "(hurry)")} }`);
  assert.equal(world.reload().statesKept, 1);
  world.sendPriority(worker, "GO");
  assert.equal(world.drainCommands().at(-1).name, "hurry");
});

test("a Brain explains its options", () => {
  const world = worldWith(`brains = { diner = { behaviours = {
    eat = { considerations = ({ input = hunger; bookends = (0, 8); }); }; }; }; };
    archetypes = { diner = { ai_type = diner; values = { hunger = 2; }; }; };`);
  const [{ behaviour, wins, considerations }] = world.explain(world.spawn("diner"));
  assert.deepEqual([behaviour, wins, considerations], ["eat", true, [{ name: "hunger", input: 2, score: 0.25 }]]);
});

test("a recorder and a monitor change no result", () => {
  const [{ world, guard }, alone] = [watched(), watched()];
  const [recorder, monitor] = [new ms.Recorder({ title: "The yard" }), new ms.Monitor()];
  recorder.setMap(["###", "#.#"], { tileSize: 2 });
  recorder.setWalls([{ from: [0, 0, 0], to: [1, 0, 0] }]);
  const ticket = monitor.request('{"do": "attach"}');
  assert.equal(monitor.takeReply(ticket), null);
  for (let tick = 0; tick < 30; ++tick) {
    assert.ok(monitor.serve(world));
    world.tick(0.1);
    recorder.sample(world);
  }
  recorder.addNote("A note of mine", guard);
  run(alone.world, 3);
  assert.equal(world.stateHash(), alone.world.stateHash());
  assert.match(Buffer.from(recorder.save()).toString("latin1"), /The yard[^]*A note of mine/);
  assert.equal(JSON.parse(monitor.takeReply(ticket)).error, undefined);
  const { entries, cursor } = monitor.read();
  assert.ok(entries.length > 0 && cursor > 0n);
});

test("a save cannot raise a limit above the host's", () => {
  const library = new Library();
  const save = new World(library, { stepBudget: 10001 }).save();
  refused("bad_save", () => World.load(library, save, { saveLimits: {} }), /step_budget is 10001/);
  assert.equal(World.load(library, save, { saveLimits: { stepBudget: 10001 } }).settings().stepBudget, 10001);
});
