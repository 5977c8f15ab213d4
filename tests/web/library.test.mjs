import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

import * as ms from "./support.mjs";

const { Library, libraryWith, refused, stackOf, World } = ms;
const IDLE = "{ GLOBAL = { UPDATE = (yawn); }; }";
const MISSPELT = '{\n  GLOBAL = { UPDATE = ("setStateTo: FLE"); };\n  FLEE = {};\n}';

test("the package and the module have one version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../capi/bindings/js/package.json", import.meta.url)));
  assert.equal(ms.version(), version);
});

test("a broken file throws with its place, and loads nothing", () => {
  const library = new Library();
  const files = [
    { name: "good.plist", contents: IDLE },
    { name: "ai/bäd.plist", contents: '{\n  "é" = (a b);\n}' },
  ];
  const { diagnostics } = refused("bad_definition", () => library.loadFiles(files), /bäd\.plist:2:10/);
  const [{ file, line, column, severity }] = diagnostics;
  assert.deepEqual([file, line, column, severity], ["ai/bäd.plist", 2, 10, "error"]);
  assert.ok(!library.names("machines").includes("good.plist"));
});

test("a World reports every name that is unknown, as check does", () => {
  const library = libraryWith("archetypes = { a = { ai_type = Nothing; }; b = { like = nobody; }; };");
  const { diagnostics } = refused("bad_definition", () => new World(library));
  assert.equal(diagnostics.length, 2);
  assert.deepEqual(library.check(), diagnostics);
});

test("text, bytes, a part of a buffer and an ArrayBuffer all load", () => {
  const library = new Library();
  const padded = new TextEncoder().encode(`!!${IDLE}!!`);
  const forms = { a: IDLE, b: padded.subarray(2, -2), c: padded.slice(2, -2).buffer, d: Buffer.from(IDLE) };
  for (const [name, file] of Object.entries(forms)) {
    library.load(name, file);
    assert.deepEqual(JSON.parse(library.definitionAsJson("machines", name)), { GLOBAL: { UPDATE: ["yawn"] } });
  }
  library.forget("a");
  library.remove("machines", "b");
  assert.deepEqual(
    library.names("machines").filter((name) => name in forms),
    ["c", "d"],
  );
});

test("a folder loads by its path, without its hidden files", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "mindstack-"));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "below"));
  writeFileSync(join(folder, "below/idle.plist"), IDLE);
  writeFileSync(join(folder, ".draft.plist"), "{ broken");
  writeFileSync(join(folder, "notes.txt"), "{ broken");
  const library = new Library();
  await library.loadPath(folder);
  await library.loadPath(new URL("../../docs/examples/guards/thief.json", import.meta.url));
  await library.loadPath(import.meta.resolve("../../docs/examples/guards/thief.json"));
  assert.ok(library.names("machines").includes("idle.plist") && library.names("archetypes").includes("thief"));

  writeFileSync(join(folder, "broken.plist"), "{ broken");
  await assert.rejects(library.loadPath(folder), { code: "bad_definition", message: /broken\.plist:1/ });
  await assert.rejects(library.loadPath(join(folder, "gone")), { code: "file_error", message: /gone/ });
});

test("an archive's reader may throw", () => {
  const [library, error] = [new Library(), new Error("bad sector")];
  const read = (name) => (name === "a.plist" ? IDLE : assert.fail(error));
  assert.throws(
    () => library.loadFrom(["a.plist", "b.plist"], read),
    (thrown) => thrown === error,
  );
  assert.ok(!library.names("machines").includes("a.plist"));
  library.loadFrom(["a.plist"], read);
  assert.ok(library.names("machines").includes("a.plist"));
});

test("a kit and a variant change only their own Library", () => {
  const library = new Library();
  const variant = library.variant("{ archetypes = { guard = { sight = { range = 3; }; }; }; }");
  const range = (source) => {
    const world = new World(source);
    return world.archetype(world.spawn("guard")).sightRange;
  };
  assert.equal(range(variant), 3);
  assert.notEqual(range(library), 3);
  variant.loadKit("stealth");
  assert.ok(variant.names("archetypes").length > library.names("archetypes").length);
  refused("invalid_argument", () => library.loadKit("stelth"), /stealth/);
});

test("a Flow is made from rows", () => {
  const library = new Library();
  library.addBatchedState("Nap", (batch) => batch.replyWhere("rested"));
  library.addFlow("day", "Nap", [{ child: "Nap", outcome: "rested", next: "nullAI.plist" }]);
  const world = new World(library);
  const agent = world.spawn("day");
  world.tick(1);
  assert.deepEqual(stackOf(world, agent), ["day", "nullAI.plist"]);
});

test("lint gives findings with their rule and their extent", () => {
  const library = new Library();
  const files = [{ name: "coward.plist", contents: MISSPELT }];
  const found = library.lint(files).find(({ message }) => message.includes("FLE'"));
  assert.deepEqual([found.file, found.line, found.endLine], ["coward.plist", 2, 2]);
  assert.ok(found.endColumn > found.column && ms.lintRules().some(({ name }) => name === found.rule));
  assert.ok(library.lint(files, { ignore: [found.rule] }).every(({ rule }) => rule !== found.rule));
  assert.equal(library.lint([{ name: "cut.plist", contents: "{ a = " }])[0].severity, "error");
});

test("a huge number is written with every digit, as it is natively", () => {
  const world = new World(new Library());
  for (const dt of [-(2 ** 64), -123456789012345680000])
    refused("invalid_argument", () => world.tick(dt), new RegExp(`${BigInt(dt)}\\b`));
});

test("the tools that need no Library", () => {
  assert.deepEqual(JSON.parse(ms.convert("a.plist", "{ a = (b); }", "json")), { a: ["b"] });
  assert.deepEqual(ms.evaluateCurve("falling", [0, 0.25, 1]), Float32Array.of(1, 0.75, 0));
  const angles = [ms.sinDegrees(30), ms.cosDegrees(180), ms.atan2Degrees(1, 0)];
  assert.deepEqual(angles.map(Math.fround), [0.5, -1, 90]);
  // The published FNV-1a hash of "a", which has its top bit set.
  assert.equal(ms.symbolOf("a"), 0xaf63dc4c8601ec8cn);
});
