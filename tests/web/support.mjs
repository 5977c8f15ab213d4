// These tests run on the package as ./dev web has staged it.
import assert from "node:assert/strict";

import { init, Library, MindstackError, World } from "../../build/web/package/src/index.js";
import { nativeExports } from "../../build/web/package/src/native/index.js";

export * from "../../build/web/package/src/index.js";
export * as native from "../../build/web/package/src/native/index.js";

await init();

/** A Library with these sections of a definitions file, and with whatever `addCode` adds. */
export function libraryWith(sections = "", addCode = () => {}) {
  const library = new Library();
  addCode(library);
  library.load("test.plist", `{ mindstack = 1; ${sections} }`);
  return library;
}

export const worldWith = (sections, addCode, options) => new World(libraryWith(sections, addCode), options);

/** Returns the error. */
export function refused(code, call, message = /./) {
  let caught;
  assert.throws(call, (error) => (caught = error) instanceof MindstackError);
  assert.equal(caught.code, code, caught.message);
  assert.match(caught.message, message);
  return caught;
}

export const stackOf = (world, agent) => world.stack(agent).map(({ name }) => name);

/** Makes the module grow its memory, as any call may. The block is never touched, so it costs nothing. */
export function growMemory() {
  const { malloc, memory } = nativeExports();
  const before = memory.buffer;
  while (memory.buffer === before) assert.notEqual(malloc(1 << 20), 0);
  assert.equal(before.byteLength, 0);
}
