// What must never give garbage: exceptions in callbacks, objects that have gone, and memory that has grown.
import assert from "node:assert/strict";
import test from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as ms from "./support.mjs";

const { growMemory, Library, libraryWith, refused, State, Task, World, worldWith } = ms;

const CALLER = `vocabulary = { values = (count); };
  machines = { caller = { GLOBAL = { UPDATE = (call); DONE = ("addValue: count 1"); }; }; };
  brains = { scorer = { behaviours = { act = { considerations = ({ input = urge; }); on_think = ("addValue: count 1"); }; }; }; };`;
const count = (ctx) => ctx.setValue("count", ctx.value("count") + 1);

/** Each makes a World in which `interrupt` runs in the middle of a tick, and says whether that tick did its work. */
const CALLBACKS = {
  "a State's hook": (interrupt) =>
    counting("Kind", (library) =>
      library.addState(
        "Kind",
        class extends State {
          think(ctx) {
            interrupt(ctx);
            count(ctx);
          }
        },
      ),
    ),
  "a Task's hook": (interrupt) =>
    counting("Kind", (library) => {
      library.addTask(
        "Job",
        class extends Task {
          think(ctx) {
            interrupt(ctx);
            count(ctx);
            return "succeeded";
          }
        },
      );
      library.addState(
        "Kind",
        class extends State {
          enter(ctx) {
            for (let job = 0; job < 9; ++job) ctx.queueTask("action", "Job");
          }
        },
      );
    }),
  "a command": (interrupt) =>
    counting("caller", (library) => library.addCommand("call", (ctx) => (interrupt(ctx), ctx.reply("DONE")))),
  "a batch": (interrupt) =>
    counting("caller", (library) =>
      library.addBatchedCommand("call", (batch) => (interrupt(batch), batch.replyWhere("DONE"))),
    ),
  "an input": (interrupt) =>
    counting("scorer", (library) =>
      library.addInput("urge", ({ world, agents }) => (interrupt(), world.lights(agents))),
    ),
  answerQuery: (interrupt) => watching({ answerQuery: () => (interrupt(), 0.5) }),
  answerQueries: (interrupt) =>
    watching({ answerQueries: ({ count }) => (interrupt(), new Float32Array(count).fill(0.5)) }),
};

function counting(archetype, addCode) {
  const library = libraryWith(CALLER, (it) => it.addInput("urge", () => []));
  addCode(library);
  const world = new World(library);
  const agent = world.spawn(archetype);
  return { world, hasWorked: () => world.values(agent, "count")[0] > 0 };
}

function watching(options) {
  const world = new World(new Library(), options);
  const [guard, thief] = [world.spawn("guard"), world.spawn(null, { position: [4, 0, 0], tags: ["Player"] })];
  return { world, hasWorked: () => world.whyNotSeen(guard, thief).clearness === 0.5 };
}

for (const [kind, make] of Object.entries(CALLBACKS)) {
  test(`what ${kind} throws comes out of the tick, and the World goes on`, () => {
    let error = new SyntaxError("mine");
    const thrown = error;
    const { world, hasWorked } = make(() => error && assert.fail(error));
    assert.throws(
      () => world.tick(1),
      (caught) => caught === thrown,
    );
    assert.deepEqual([world.time, hasWorked(), world.drainEvents()[0].kind], [1, false, "fault"]);
    error = null;
    world.tick(1);
    assert.ok(hasWorked());
    assert.deepEqual(world.drainEvents(), []);
  });

  test(`memory may grow in the middle of ${kind}`, () => {
    let growths = 0;
    const [grown, calm] = [make(() => growths++ === 0 && growMemory()), make(() => {})];
    for (const { world } of [grown, calm]) world.tick(1);
    assert.ok(growths > 0 && grown.hasWorked());
    assert.equal(grown.world.stateHash(), calm.world.stateHash());
  });

  test(`${kind} can neither tick nor dispose of its World`, () => {
    let calls = 0;
    const { world, hasWorked } = make(() => {
      refused("busy", () => world.tick(1));
      refused("busy", () => world.dispose());
      ++calls;
    });
    world.tick(1);
    assert.ok(calls > 0 && hasWorked());
  });
}

test("one agent's exception spares the others, and only the first comes out", () => {
  class Fussy extends State {
    think(ctx) {
      if (ctx.key < 3n) throw ctx.key === 1n ? undefined : Object.create(null);
      count(ctx);
    }
  }
  const world = worldWith("vocabulary = { values = (count); };", (library) => library.addState("Fussy", Fussy));
  const agents = world.spawnMany("Fussy", { keys: [1, 2, 3] });
  assert.throws(
    () => world.tick(1),
    (thrown) => thrown === undefined,
  );
  assert.deepEqual([...world.values(agents, "count")], [0, 0, 1]);
  assert.deepEqual([...world.drainEventColumns().key], [1n, 2n]);
});

test("a constructor, a save, a restore and an exit may throw", () => {
  let failing = "";
  const check = (step) => step === failing && assert.fail(new Error(step));
  class Brittle extends State {
    made = check("constructor");
    save() {
      check("save");
    }
    restore() {
      check("restore");
    }
    exit() {
      check("exit");
    }
  }
  const library = libraryWith("", (it) => it.addState("Brittle", Brittle));
  const world = new World(library);
  world.spawn("Brittle");
  const save = world.save();
  const steps = {
    save: () => world.save(),
    restore: () => World.load(library, save),
    constructor: () => world.spawn("Brittle"),
    exit: () => world.dispose(),
  };
  for (const [step, call] of Object.entries(steps)) {
    assert.ok(world.stateHash());
    failing = step;
    assert.throws(call, { message: step });
    failing = "";
  }
  assert.ok(world.isDisposed);
});

test("a hook that is async, or returns nonsense, is refused", () => {
  const { world } = counting("caller", (library) => library.addCommand("call", async () => {}));
  assert.throws(() => world.tick(1), /TypeError: a command must not be async/);
  const scoring = counting("scorer", (library) => library.addInput("urge", () => [1, 2]));
  assert.throws(() => scoring.world.tick(1), /RangeError: what the input "urge" returns must have a length of 1/);
  assert.throws(() => watching({ answerQuery: () => true }).world.tick(1), /TypeError: what answerQuery returns/);
});

test("the rest of an async hook does not end the process", async () => {
  let hasResumed = false;
  const late = async (ctx) => {
    hasResumed = await true;
    ctx.random();
  };
  const { world } = counting("caller", (library) => library.addCommand("call", late));
  assert.throws(() => world.tick(1), /must not be async/);
  // The runner fails a test in which a rejection goes unhandled.
  await new Promise((resolve) => setTimeout(resolve));
  assert.ok(hasResumed);
});

test("a generator, an async filter, a hook in snake case and options not awaited are refused", () => {
  class Stepwise extends State {
    *think() {
      yield;
    }
  }
  class Snake extends State {
    on_task_finished() {}
  }
  const library = libraryWith("", (it) => {
    it.addState("Stepwise", Stepwise);
    it.addBatchedState("Picky", (batch) => batch.replyWhere("DONE", async () => false));
  });
  for (const [state, message] of [
    ["Stepwise", /TypeError: think must not be a generator/],
    ["Picky", /TypeError: isFor must not be async/],
  ]) {
    const world = new World(library);
    world.spawn(state);
    assert.throws(() => world.tick(1), message);
  }
  assert.throws(() => library.addState("Snake", Snake), /Snake\.on_task_finished must be named onTaskFinished/);
  assert.throws(() => new World(library, Promise.resolve({ seed: 1 })), /options must be an object, not a Promise/);
});

test("a hook that is a field is refused, and not passed over", () => {
  class Arrow extends State {
    think = () => {};
    enter() {}
  }
  const world = worldWith("", (library) => library.addState("Arrow", Arrow));
  assert.throws(() => world.spawn("Arrow"), /TypeError: Arrow\.think must be a method/);
});

test("a class with no hook, or with update in place of think, is refused", () => {
  class Ticking extends State {
    tick() {}
  }
  class Updated extends State {
    enter() {}
    update() {}
  }
  class Chore extends Task {
    update() {}
  }
  class Thinking extends Updated {
    think() {
      this.update();
    }
  }
  const library = libraryWith();
  assert.throws(() => library.addState("A", Ticking), /TypeError: .*such as think, but Ticking has none/);
  assert.throws(() => library.addState("A", Updated), /TypeError: Updated\.update must be named think/);
  assert.throws(() => library.addTask("A", Chore), /TypeError: Chore\.update must be named think/);
  library.addState("Heir", class extends Thinking {});
  const world = new World(library);
  assert.equal(world.topStates(world.spawn("Heir"))[0].name, "Heir");
});

/** Every method and getter that the classes of an object declare, each as a function that calls it. */
function membersOf(object, ...given) {
  const members = [];
  for (let level = Object.getPrototypeOf(object); level !== Object.prototype; level = Object.getPrototypeOf(level))
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(level)))
      if (!["constructor", "dispose", "isDisposed", "loadPath"].includes(name))
        members.push([name, () => (get ? object[name] : object[name](...given))]);
  assert.ok(members.length > 0);
  return members;
}

/** A few members check their arguments first, which is as safe. */
function assertAllRefuse(object, code) {
  for (const [name, call] of membersOf(object))
    assert.throws(call, (error) => error.code === code || / must be /.test(error.message), name);
}

test("a disposed object refuses every call, even once its memory is another's", () => {
  const makers = [
    () => new Library(),
    () => worldWith(),
    () => new ms.Snapshot(),
    () => new ms.Recorder(),
    () => new ms.Monitor(),
  ];
  for (const make of makers) {
    const object = make();
    object[Symbol.dispose]();
    const heir = make();
    object.dispose();
    assertAllRefuse(object, "disposed");
    assert.deepEqual([object.isDisposed, heir.isDisposed], [true, false]);
  }
});

test("a disposed object is refused as an argument", () => {
  const [library, world, gone] = [new Library(), worldWith(), worldWith()];
  const snapshot = world.snapshot();
  for (const object of [library, snapshot, gone]) object.dispose();
  refused("disposed", () => new World(library), /Library/);
  refused("disposed", () => world.reload(library), /Library/);
  refused("disposed", () => world.restore(snapshot), /Snapshot/);
  refused("disposed", () => new ms.Recorder().sample(gone), /World/);
});

test("a World and its callbacks outlive their Library", () => {
  const texts = [];
  const library = libraryWith('machines = { polite = { GLOBAL = { EXIT = ("say: goodbye"); }; }; };');
  library.addBatchedCommand("say:", (batch) => texts.push(batch.text));
  const world = new World(library);
  library.dispose();
  world.spawn("polite");
  world.dispose();
  assert.deepEqual(texts, ["goodbye"]);
});

for (const kind of ["a State's hook", "a Task's hook", "a command", "a batch"])
  test(`what is lent to ${kind} cannot be kept`, () => {
    let kept;
    const { world } = CALLBACKS[kind]((lent) => {
      if (kept) assertAllRefuse(kept, "expired");
      kept = lent;
    });
    world.tick(1);
    const first = kept;
    assertAllRefuse(first, "expired");
    world.tick(1);
    assert.notEqual(kept, first);
  });

test("a writer and a reader cannot be kept", () => {
  const kept = [];
  class Hoarder extends State {
    save(writer) {
      kept.push(writer);
    }
    restore(reader) {
      kept.push(reader);
    }
  }
  const world = worldWith("", (library) => library.addState("Hoarder", Hoarder));
  world.spawn("Hoarder");
  world.reload();
  assert.ok(kept.length >= 2);
  for (const lent of kept) assertAllRefuse(lent, "expired");
});

test("results are copies, which growth leaves alone", () => {
  const world = worldWith();
  const agents = world.spawnMany("guard", { positions: [1, 2, 3] });
  const results = [agents, world.positions(agents), world.save(), world.topStateColumns(agents).name];
  const copies = structuredClone(results);
  growMemory();
  assert.deepEqual(results, copies);
  assert.deepEqual(world.positions(agents), copies[1]);
});

test("an argument's getter may grow the memory, but not dispose of the World", () => {
  const world = worldWith();
  const position = (act) => ({
    x: 1,
    get y() {
      return (act(), 2);
    },
    z: 3,
  });
  const agent = world.spawn(null, { position: position(growMemory), tags: ["Late"] });
  assert.deepEqual([[...world.positions(agent)], world.tags(agent)], [[1, 2, 3], ["Late"]]);
  refused("busy", () => world.spawn(null, { position: position(() => world.dispose()) }));
  assert.equal(world.info().agents, 1);
});

test("a forgotten World is freed without its hooks, and lets go of its callbacks", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  let exits = 0;
  const watched = (() => {
    const Kind = class extends State {
      exit() {
        ++exits;
      }
    };
    worldWith("", (library) => library.addState("Kind", Kind)).spawn("Kind");
    return new WeakRef(Kind);
  })();
  for (let round = 0; round < 100 && watched.deref(); ++round) {
    await new Promise(setImmediate);
    collect();
    await new Promise(setImmediate);
  }
  assert.deepEqual([watched.deref(), exits], [undefined, 0]);
});
