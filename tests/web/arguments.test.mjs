import assert from "node:assert/strict";
import test from "node:test";

import * as ms from "./support.mjs";

const { Library, State, Task, World } = ms;
const library = new Library();
const world = new World(library);
const agents = world.spawnMany("guard", { count: 2 });
const [agent] = agents;

const MISTAKES = [
  [() => world.tick("1"), 'TypeError: dt must be a number, not "1"'],
  [() => world.tick(), "TypeError: dt must be a number, not undefined"],
  [() => world.why(Number(agent)), "TypeError: agent must be a bigint"],
  [() => world.why(-1n), "RangeError: agent must be from 0 to 2^64 - 1, not -1n"],
  [() => world.find(2 ** 53), "RangeError: key must be a whole number"],
  [() => world.positions([agent, 3]), "TypeError: agents[1] must be a bigint, not 3"],
  [
    () => world.positions(new Uint32Array(2)),
    "TypeError: agents must be a BigUint64Array, an array or a bigint, not a Uint32Array",
  ],
  [() => world.positions(agents, new Float32Array(5)), "RangeError: out must have a length of 6, not 5"],
  [() => world.positions(agents, new Float64Array(6)), "TypeError: out must be a Float32Array, not a Float64Array"],
  [() => world.setPositions(agents, [1, 2, 3]), "RangeError: positions must have a length of 6, not 3"],
  [
    () =>
      world.setPositions(agents, [
        [1, 2, 3],
        [4, 5, 6],
      ]),
    "TypeError: positions[0] must be a number, not an Array",
  ],
  [() => world.setLights(agents, agents), "TypeError: lights must be a typed array or an array of numbers"],
  [() => world.setTags(agents, "A", 1), "TypeError: present must be true or false, not 1"],
  [() => world.setLabel(agent, "a\0b"), "RangeError: label must be text with no NUL in it"],
  [() => world.spawn({ position: [0, 0, 0] }), "TypeError: archetype must be a string, not an Object"],
  [() => world.spawn(), "TypeError: archetype must be a string, not undefined"],
  [
    () => world.spawn("guard", { postion: [0, 0, 0] }),
    'TypeError: options has no key "postion"; its keys are position,',
  ],
  [() => world.spawn("guard", { position: [0, 0] }), "RangeError: options.position must have 3 numbers, not 2"],
  [() => world.spawn("guard", { position: { x: 0, y: 0 } }), "TypeError: options.position.z must be a number"],
  [() => world.spawn("guard", { tags: "Player" }), "TypeError: options.tags must be an array"],
  [() => world.spawn("guard", { values: { hp: "3" } }), "TypeError: options.values.hp must be a number"],
  [() => world.spawnMany("guard", {}), "TypeError: options.count must be a number"],
  [() => world.spawnMany("guard", { count: 2, keys: [1] }), "RangeError: options.keys must have a length of 2, not 1"],
  [
    () => world.spawnMany("guard", { positions: [1, 2, 3, 4] }),
    "RangeError: options.positions must have a length of 6",
  ],
  [() => world.post(agent, "HI", { subject: 1 }), "TypeError: payload.subject must be a bigint"],
  [() => world.finishTask(1n, "cancelled"), 'RangeError: outcome must be one of succeeded, failed, not "cancelled"'],
  [() => world.answerQueries([1n, 2n], [1]), "RangeError: fractions must have a length of 2, not 1"],
  [() => world.restore(world.save()), "TypeError: snapshot must be a Snapshot, not a Uint8Array"],
  [() => World.load(library, "save"), "TypeError: save must be a Uint8Array or an ArrayBuffer"],
  [() => World.load(library, world.save(), { seed: 1 }), 'TypeError: options has no key "seed"'],
  [() => new World(), "TypeError: library must be a Library, not undefined"],
  [() => new World(library, { up: "w" }), "RangeError: options.up must be one of x, y, z"],
  [() => new World(library, { stepBudget: -1 }), "RangeError: options.stepBudget must be a whole number"],
  [
    () => new World(library, { threads: 2 }),
    "RangeError: options.threads must be 1, since the WebAssembly module has one thread",
  ],
  [() => new World(library, { answerQuery: 1 }), "TypeError: options.answerQuery must be a function"],
  [() => new Library("ai"), "TypeError: new Library() takes nothing"],
  [() => library.load("a.json", { mindstack: 1 }), "TypeError: file must be a string, a Uint8Array or an ArrayBuffer"],
  [() => library.lint([{ name: "a", text: "" }]), "TypeError: files[0].contents must be"],
  [() => library.addState("A", { think() {} }), "TypeError: Kind must be a class that extends State"],
  [() => library.addTask("A", class extends State {}), "TypeError: Kind must be a class that extends Task"],
  [() => library.addTask("A", class Lazy extends Task {}), "TypeError: Kind must have a think method"],
];

for (const [call, message] of MISTAKES)
  test(message, () => {
    const before = world.stateHash();
    assert.throws(call, (error) => assert.equal(String(error).slice(0, message.length), message) ?? true);
    assert.equal(world.stateHash(), before);
  });

test("whatever a method is given, it works or says what is wrong", () => {
  const junk = [
    undefined,
    null,
    NaN,
    1.5,
    2 ** 32,
    agent,
    "guard",
    true,
    {},
    [],
    [0, 0, 1],
    agents,
    Symbol(),
    () => {},
  ];
  const unexplained = new Set();
  let calls = 0;
  const tryAll = (object) => {
    for (let level = Object.getPrototypeOf(object); level !== Object.prototype; level = Object.getPrototypeOf(level))
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
        if (!value || ["constructor", "dispose", "loadPath", "variant", "reload"].includes(name)) continue;
        for (let draw = 0; draw < junk.length ** 2; ++draw, ++calls) {
          const given = [draw, draw / junk.length, calls * 0.37, calls * 0.11].map(
            (at) => junk[Math.floor(at) % junk.length],
          );
          try {
            object[name](...given);
          } catch (error) {
            const isOurs =
              error instanceof ms.MindstackError ? error.code !== "crashed" : / must | has no key /.test(error.message);
            if (!isOurs) unexplained.add(`${name}: ${error}`);
          }
        }
      }
  };
  const scratch = new Library();
  scratch.addState(
    "Probe",
    class extends State {
      think(ctx) {
        tryAll(ctx);
      }
    },
  );
  const probed = new World(scratch);
  probed.spawn("Probe");
  probed.tick(1);
  for (const object of [World.load(library, world.save()), new Library(), new ms.Recorder(), new ms.Monitor()])
    tryAll(object);
  assert.deepEqual([...unexplained], []);
  assert.ok(calls > 30000);
});
