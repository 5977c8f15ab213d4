// The module's stack and memory are smaller than a native program's. The documented limits must hold all the same.
import assert from "node:assert/strict";
import test from "node:test";

import { convert, init, Library, libraryWith, native, refused, State, World, worldWith } from "./support.mjs";

const nested = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);
const times = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join(" ");

/** Arrays within each other, as a binary plist with references of two bytes. */
function binaryArrays(depth) {
  const objects = Array.from({ length: depth }, (_, at) =>
    at + 1 < depth ? [0xa1, (at + 1) >> 8, (at + 1) & 255] : [0xa0],
  );
  const offsets = objects.flatMap((_, at) => [(8 + 3 * at) >> 8, (8 + 3 * at) & 255]);
  const trailer = Buffer.alloc(32);
  trailer.set([2, 2], 6);
  trailer.writeUInt32BE(depth, 12);
  trailer.writeUInt32BE(8 + objects.flat().length, 28);
  return Buffer.concat([Buffer.from("bplist00"), Buffer.from([...objects.flat(), ...offsets]), trailer]);
}

const FORMATS = {
  openstep: (depth) => nested(depth, "{ a = ", "b", "; }"),
  json: (depth) => nested(depth, '{"a": ', "1", "}"),
  xml: (depth) => `<plist>${nested(depth, "<dict><key>a</key>", "<true/>", "</dict>")}</plist>`,
  binary: binaryArrays,
};
for (const [format, file] of Object.entries(FORMATS))
  test(`a file in ${format} may be nested 256 deep, and no more`, () => {
    for (const wanted of ["json", "xml", "openstep"]) assert.ok(convert("deep", file(256), wanted).length > 512);
    assert.ok(new Library().lint([{ name: "deep", contents: file(256) }]).length > 0);
    for (const depth of [257, 20000]) assert.throws(() => convert("deep", file(depth), "json"), /256/);
  });

function play(sections, archetype) {
  const source = `{ mindstack = 1; ${sections} }`;
  assert.deepEqual(
    new Library().lint([{ name: "deep.plist", contents: source }]).filter((it) => it.severity === "error"),
    [],
  );
  const library = libraryWith(sections);
  const world = new World(library);
  const agent = world.spawn(archetype);
  world.tick(1);
  assert.equal(World.load(library, world.save()).why(agent).length > 0, true);
  return { world, agent };
}

test("a Tree may be nested 64 deep, with an expression 32 deep in its leaf", () => {
  const leaf = `{ if = "${nested(31, "abs(", "1", ")")} > 0"; task = "action wave"; }`;
  const { world, agent } = play(`trees = { deep = ${nested(63, "{ sequence = (", leaf, "); }")}; };`, "deep");
  assert.equal(world.runningNodes(agent).length, 64);
  refused("invalid_argument", () => world.evaluate(agent, nested(400, "(", "1", ")")), /deep/);
});

test("an archetype may have 256 ancestors", () => {
  const line = times(256, (at) => `a${at} = { like = a${at + 1}; };`);
  const { world, agent } = play(
    `archetypes = { ${line} a256 = { ai_type = nullAI.plist; values = { age = 9; }; }; };`,
    "a0",
  );
  assert.equal(world.values(agent, "age")[0], 9);
});

test("long chains of Flows, of subtrees and of parent states do not overflow the stack", () => {
  const chains = [
    `flows = { ${times(5000, (at) => `f${at} = { start = f${at + 1}; children = { f${at + 1} = {}; }; };`)} };`,
    `trees = { ${times(300, (at) => `t${at} = { tree = t${at + 1}; };`)} };`,
    `archetypes = { ${times(300, (at) => `a${at} = { like = a${at + 1}; };`)} };`,
    `machines = { m = { GLOBAL = {}; ${times(5000, (at) => `S${at} = { SETTINGS = { parent = S${at + 1}; }; };`)} }; };`,
  ];
  for (const chain of chains) {
    const contents = `{ mindstack = 1; ${chain} }`;
    assert.ok(new Library().lint([{ name: "chain.plist", contents }]).length > 0);
    refused("bad_definition", () => worldWith(chain));
  }
});

test("handlers within each other, and States on a stack, end in events", () => {
  const echo = (library) => library.addCommand("echo", (ctx) => ctx.reply("PING"));
  const world = worldWith("machines = { echo = { GLOBAL = { UPDATE = (echo); PING = (echo); }; }; };", (library) => {
    echo(library);
    library.addState(
      "Deeper",
      class extends State {
        enter(ctx) {
          ctx.pushState("Deeper");
        }
      },
    );
  });
  world.spawn("echo");
  assert.equal(world.stack(world.spawn("Deeper")).length, 64);
  world.tick(1);
  assert.match(
    world
      .drainEvents()
      .map(({ text }) => text)
      .join("\n"),
    /64[^]*PING/,
  );
});

/** Takes all of the module's memory but about `spare` bytes, without touching it. It returns what gives it back. */
function crowdOut(spare) {
  const { malloc, free } = native.nativeExports();
  const [kept, blocks] = [malloc(spare), []];
  for (let size = 1 << 28; size >= 1 << 16; size >>= 1) for (let at; (at = malloc(size));) blocks.push(at);
  free(kept);
  return () => blocks.forEach((block) => free(block));
}

test("running out of memory is an error that changes nothing", () => {
  const library = new Library();
  const world = new World(library);
  const guard = world.spawn("guard");
  const before = world.stateHash();
  const giveBack = crowdOut(4 << 20);
  refused("out_of_memory", () => library.load("big.plist", new Uint8Array(32 << 20)), /no room/);
  refused("out_of_memory", () => library.load("big.plist", `(${"a,".repeat(500000)})`), /mst_library_load_memory/);
  refused("out_of_memory", () => world.spawnMany("guard", { count: 200000 }), /mst_world_spawn/);
  assert.equal(world.stateHash(), before);
  giveBack();
  // The blocks that come now lie near the end of the 2 GiB.
  assert.equal(world.spawnMany("guard", { count: 20000 }).length, 20000);
  assert.match(world.why(guard), /Idle/);
});

test("a module that has crashed says so, and init makes a new one", async () => {
  const library = libraryWith();
  const { mst_world_tick } = native.nativeExports();
  library.addState(
    "Recurse",
    class extends State {
      think(ctx) {
        const again = () => ctx.observe().key + again();
        again();
      }
    },
  );
  const world = new World(library);
  world.spawn("Recurse");
  // JavaScript's stack runs out in its own frames or in the module's, and only the second is a crash.
  assert.throws(
    () => world.tick(1),
    (error) => error instanceof RangeError || error.code === "crashed",
  );
  await init();

  const victim = new World(new Library());
  victim.spawn("guard");
  // This stands in for a bug in the module: the next virtual call traps.
  const table = native.nativeExports().__indirect_function_table;
  for (let slot = 0; slot < table.length; ++slot) table.set(slot, null);
  refused("crashed", () => victim.tick(1), /await init\(\) again/);
  refused("crashed", () => new Library());
  await init();
  refused("crashed", () => victim.tick(1));
  victim.dispose();
  assert.notEqual(native.nativeExports().mst_world_tick, mst_world_tick);
  const fresh = worldWith("", (it) => it.addBatchedState("Rest", (batch) => batch.replyWhere("done")));
  fresh.spawn("Rest");
  fresh.tick(1);
  assert.equal(fresh.time, 1);
});
