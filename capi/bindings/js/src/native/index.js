// "mindstack/native": the C API as it is, for the few calls that the layer leaves out. Nothing here is checked.
import { handleOf } from "./handle.js";
import { absence, instance } from "./instance.js";

export * from "./declarations.js";

/** The module's functions, with `malloc`, `free` and its `memory`. Any call may grow that and empty your views of it. */
export function nativeExports() {
  if (!instance) throw absence();
  return instance;
}

/**
 * The pointer behind a Library, a World or another of the package's objects.
 * @param {import("./handle.js").Owner} owner
 */
export const addressOf = (owner) => handleOf(owner).address;
