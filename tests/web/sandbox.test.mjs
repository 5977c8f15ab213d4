// The package's Sandbox. test_playground.py compares its hashes with the native library's.
import assert from "node:assert/strict";
import { test } from "node:test";

import { init, Library, Monitor, Sandbox, State } from "../../build/web/package/src/index.js";

await init();

const YARD = `{ mindstack = 1; scenes = { yard = {
    description = "A guard and a thief."; seconds = 40;
    map = ("############", "#A.......&T#", "############", "#..........#");
    actors = { Ada = { archetype = guard; at = A; }; "the thief" = { at = T; tags = (Player); health = 2; }; };
}; }; }`;

function yard(options, library = new Library()) {
  library.load("yard.plist", YARD);
  const run = new Sandbox(library, options);
  return { library, run, thief: run.actors().get("the thief") };
}

test("it describes its scene", () => {
  const { run } = yard();
  assert.deepEqual([run.scene.name, run.scene.description, run.scene.seconds], ["yard", "A guard and a thief.", 40]);
  assert.deepEqual(run.floors(), [["############", "#A.......&T#", "############", "#..........#"]]);
  assert.deepEqual([...run.actors().keys()], ["hiding place 1", "Ada", "the thief"]);
  assert.equal(run.walkingDistance([1.5, 1.5, 0], [5.5, 1.5, 0]), 4);
  assert.equal(run.walkingDistance([1.5, 1.5, 0], [1.5, 3.5, 0]), Infinity);
  run.run();
  assert.equal(run.summary().seconds, 40);
});

test("a thief who is steered into a guard is caught", () => {
  const { run, thief } = yard({ record: true });
  const tasks = new Set();
  run.steer(thief, [-1, 0, 0]);
  while (run.world.isAlive(thief) && run.world.time < 40) {
    run.step();
    for (const { name } of run.commands()) tasks.add(name);
  }
  assert.ok(tasks.has("attack"));
  assert.deepEqual([run.summary().catches, run.summary().hits], [1, 2]);
  assert.deepEqual([run.story().at(-1).text, run.story().at(-1).actors], ["Ada brought down the thief.", ["Ada"]]);
  assert.match(new TextDecoder().decode(run.recording()), /^MSTTRACE.*brought down the thief/s);
  assert.throws(() => run.stopSteering(thief), { code: "stale_agent" });
});

test("a save keeps what a player has ordered", () => {
  const { library, run, thief } = yard();
  run.steer(thief, [0, 0, 0], "sneak");
  assert.equal(run.interact(thief), "hide");
  const resumed = Sandbox.resume(library, run.save());
  for (const each of [run, resumed]) each.run(2);
  assert.deepEqual(resumed.status(thief), { isSteered: true, isHidden: true, hitsTaken: 0, health: 2, atHand: "none" });
  assert.deepEqual(resumed.summary(), run.summary());
});

test("a Monitor may pause it", () => {
  const [{ run }, monitor] = [yard(), new Monitor()];
  monitor.request('{"do": "attach"}');
  assert.equal(run.serve(monitor), true);
  monitor.request('{"do": "pause"}');
  assert.equal(run.serve(monitor), false);
});

test("its World goes with it, and not before", () => {
  const { run } = yard();
  const { world } = run;
  world.dispose();
  run.run(1);
  assert.equal(world.stateHash(), run.summary().hash);
  run.dispose();
  assert.ok(world.isDisposed);
  assert.throws(() => world.time, { code: "disposed" });
});

test("a State in JavaScript runs in it, and cannot dispose of it", () => {
  const library = new Library();
  library.addState(
    "Vandal",
    class extends State {
      think() {
        run.dispose();
      }
    },
  );
  const { run } = yard({}, library);
  run.world.spawn("Vandal");
  assert.throws(() => run.run(1), { code: "busy" });
  assert.equal(run.isDisposed, false);
});

test("mistakes are exceptions, and its lint finds those of a scene", () => {
  const { library, run, thief } = yard();
  assert.throws(() => run.steer(thief, [1, 0, 0], "fly"), /pace/);
  assert.throws(() => new Sandbox(library, { sede: 1 }), /sede/);
  assert.throws(() => Sandbox.resume(library, run.save().slice(0, 40)), { code: "bad_save" });
  const file = { name: "yard.plist", contents: YARD.replace("seconds", "secnods") };
  assert.deepEqual(
    Sandbox.lint(new Library(), [file]).map(({ severity, line }) => [severity, line]),
    [["error", 2]],
  );
  library.loadFiles([file]);
  assert.throws(
    () => new Sandbox(library),
    ({ diagnostics }) => diagnostics[0].line === 2,
  );
});
