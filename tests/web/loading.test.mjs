// This file does not use support.mjs, which loads the module.
import assert from "node:assert/strict";
import test from "node:test";

import { init, Library, version } from "../../build/web/package/src/index.js";

test("each way of getting init wrong has its message, and init can be tried again", async () => {
  for (const call of [() => new Library(), version]) assert.throws(call, { code: "not_loaded", message: /await init/ });
  const emptyModule = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  await assert.rejects(init(emptyModule), /not the package's mindstack\.wasm/);
  await assert.rejects(init(new Response("", { status: 404 })), /status 404/);
  await assert.rejects(init(new Response("<html>", { headers: { "Content-Type": "text/html" } })), /gives a page/);
  // The last address holds no data, so fetch rejects it as it would one that it cannot reach.
  for (const source of ["no/such/file.wasm", new URL("no/such/file.wasm", import.meta.url), "data:no/such/file.wasm"]) {
    const message = /^cannot read .*no\/such\/file\.wasm .*: pass init\(\) the path/;
    await assert.rejects(init(source), { name: "MindstackError", code: "not_loaded", message });
  }
  await assert.rejects(init(7), /TypeError: source must be/);

  await Promise.all([init(import.meta.resolve("../../build/web/package/mindstack.wasm")), init()]);
  const library = new Library();
  await init();
  assert.ok(library.names("archetypes").includes("guard"));
});
