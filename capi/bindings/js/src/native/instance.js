// Loads the module, and turns the statuses of its functions into exceptions.
import { MindstackError } from "../errors.js";
import { functions, MST_OK, MST_REFUSED, MST_ROWS_SKIPPED, MST_SHORT_BUFFER, Status, structs } from "./declarations.js";
import { nameIn, readArray, readText, renewViews, view } from "./memory.js";
import { fileSystem, hasNode } from "./node.js";
import { readDiagnostic } from "./records.js";
import { importsFor } from "./system.js";

/** @import { ErrorCode } from "../errors.js" */
/** @import { Functions } from "./declarations.js" */

/** @typedef {Functions & {malloc(size: number): number, free(address: number): void}} Calls */
/**
 * @typedef {Calls & {memory: WebAssembly.Memory, __indirect_function_table: WebAssembly.Table, _initialize(): void}}
 *   Exports
 */
/** @typedef {string | URL | Response | BufferSource | WebAssembly.Module} ModuleSource */

const ADVICE = "pass init() the path or the address of mindstack.wasm";

/** @type {?Exports} The running instance. What was made in another is of no use in it. */
export let instance = null;

/**
 * The functions of the running instance. They throw for every status but MST_OK, MST_ROWS_SKIPPED, MST_SHORT_BUFFER
 * and MST_REFUSED.
 */
export let c = unavailable();

/** @type {?Promise<void>} */
let loading = null;
/** @type {?{cause: unknown}} */
let crash = null;

/**
 * Loads the WebAssembly module. Wait for it before any other call. Calling it again does nothing, unless the load
 * failed or the module has crashed.
 * @param {ModuleSource} [source] By default, the mindstack.wasm that is in the package.
 * @returns {Promise<void>}
 */
export function init(source = new URL("../../mindstack.wasm", import.meta.url)) {
  loading ??= start(source).catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/** Why there is no instance, or why an object's own has gone. */
export function absence() {
  if (!crash) return new MindstackError("not_loaded", "Mindstack is not loaded yet: await init() first");
  const advice = "await init() again, and make new objects";
  return new MindstackError("crashed", `Mindstack's module has stopped (${crash.cause}): ${advice}`, crash);
}

function unavailable() {
  const get = () => {
    throw absence();
  };
  return /** @type {Calls} */ (new Proxy({}, { get }));
}

/** @param {ModuleSource} source */
async function start(source) {
  const module = await compile(source);
  const exported = new Set(WebAssembly.Module.exports(module).map(({ name }) => name));
  const missing = Object.keys(functions).find((name) => !exported.has(name));
  if (missing) throw new MindstackError("not_loaded", `this is not the package's mindstack.wasm: it has no ${missing}`);

  const imports = importsFor(module, () => renewViews(exports.memory));
  const exports = /** @type {Exports} */ (
    /** @type {unknown} */ ((await WebAssembly.instantiate(module, imports)).exports)
  );
  renewViews(exports.memory);
  exports._initialize();
  const calls = Object.entries({ ...functions, malloc: false, free: false });
  c = /** @type {any} */ (
    Object.fromEntries(calls.map(([name, hasStatus]) => [name, guard(exports, name, hasStatus)]))
  );
  instance = exports;
}

/**
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source);
  if (typeof source === "string" && source.startsWith("file:")) return compile(new URL(source));
  if (typeof source === "string" || source instanceof URL) {
    const isFile =
      source instanceof URL ? source.protocol === "file:" : !("location" in globalThis || /^\w\w+:/.test(source));
    const read = isFile && hasNode() ? fileSystem().then((files) => files.readFileSync(source)) : fetch(source);
    return read.then(compile, (cause) => {
      throw new MindstackError("not_loaded", `cannot read ${source} (${cause}): ${ADVICE}`, { cause });
    });
  }
  if (!(source instanceof Response))
    throw new TypeError("source must be a URL, a path, a Response, bytes or a WebAssembly.Module");
  const type = source.headers.get("Content-Type") ?? "";
  if (!source.ok || type.startsWith("text/html")) {
    const answer = source.ok ? "a page" : `status ${source.status}`;
    throw new MindstackError("not_loaded", `${source.url} gives ${answer}: ${ADVICE}`);
  }
  return type === "application/wasm" ? WebAssembly.compileStreaming(source) : compile(await source.arrayBuffer());
}

/**
 * @param {Exports} exports
 * @param {string} name
 * @param {boolean} hasStatus
 */
function guard(exports, name, hasStatus) {
  const call = Reflect.get(exports, name);
  return (/** @type {unknown[]} */ ...given) => {
    if (instance !== exports) throw absence();
    let result;
    try {
      result = call(...given);
    } catch (cause) {
      // The call was cut short half way, so nothing in the module's memory can be trusted.
      if (instance === exports) [instance, c, loading, crash] = [null, unavailable(), null, { cause }];
    }
    if (instance !== exports) throw absence();
    if (!hasStatus || result === MST_OK) return result;
    if (result === MST_ROWS_SKIPPED || result === MST_SHORT_BUFFER || result === MST_REFUSED) return result;
    const code = /** @type {ErrorCode} */ (nameIn(Status, result));
    throw new MindstackError(code, readText(exports.mst_last_error()), { diagnostics: lastDiagnostics(exports) });
  };
}

/**
 * There are none if there is no memory to fetch them.
 * @param {Exports} exports
 */
function lastDiagnostics({ malloc, free, mst_last_diagnostics }) {
  const { size } = structs.mst_diagnostic;
  const counted = malloc(4);
  const count = counted && mst_last_diagnostics(0, 0, counted) === MST_OK ? view.getUint32(counted, true) : 0;
  const rows = count && malloc(count * size);
  const isFetched = rows && mst_last_diagnostics(rows, count, counted) === MST_OK;
  const diagnostics = isFetched ? readArray(rows, count, size, readDiagnostic) : [];
  free(rows);
  free(counted);
  return diagnostics;
}
