// The little that the C library asks of an operating system. The module has no files and no environment.
import { view } from "./memory.js";

const NOT_SUPPORTED = 52;
const WALL_CLOCK = 0;

/**
 * @param {WebAssembly.Module} module
 * @param {() => void} onGrowth
 * @returns {WebAssembly.Imports}
 */
export function importsFor(module, onGrowth) {
  /** @type {Record<string, Function>} */
  const supported = {
    emscripten_notify_memory_growth: onGrowth,
    /** @type {(count: number, size: number) => number} */
    environ_sizes_get(count, size) {
      view.setUint32(count, 0, true);
      view.setUint32(size, 0, true);
      return 0;
    },
    environ_get: () => 0,
    /** @type {(clock: number, precision: bigint, nanoseconds: number) => number} */
    clock_time_get(clock, _precision, nanoseconds) {
      const milliseconds = clock === WALL_CLOCK ? Date.now() : performance.now();
      view.setBigUint64(nanoseconds, BigInt(Math.round(milliseconds * 1e6)), true);
      return 0;
    },
    /** @param {number} status */
    proc_exit(status) {
      throw new Error(`it exited with status ${status}`);
    },
  };

  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    // WASI returns its errors as they are, and a system call negates them.
    const refuse = () => (name.startsWith("__syscall_") ? -NOT_SUPPORTED : NOT_SUPPORTED);
    (imports[group] ??= {})[name] = supported[name] ?? refuse;
  }
  return imports;
}
