import { addBatch, addCommand, addInput } from "./code/callbacks.js";
import { addState, addTask } from "./code/hooks.js";
import { readPath, sourceFiles } from "./files.js";
import { findings } from "./lint.js";
import { contents, text, texts } from "./native/arguments.js";
import { attempt, callback, forget, keep, keptAs } from "./native/callbacks.js";
import { bool, callable, choice, object, string } from "./native/checks.js";
import { Rules } from "./native/declarations.js";
import { created, Handle, Owner, use } from "./native/handle.js";
import { c } from "./native/instance.js";
import { bytes, readText, view } from "./native/memory.js";
import { readDiagnostic } from "./native/records.js";
import { outList, outText, outTexts } from "./native/results.js";
import { lasting } from "./native/scope.js";
import { struct, structArray } from "./native/structs.js";

/** @import { Batch, InputBatch } from "./code/batch.js" */
/** @import { Context } from "./code/context.js" */
/** @import { CodeOptions, State, Task } from "./code/hooks.js" */
/** @import { SourceFile } from "./files.js" */
/** @import { LintOptions } from "./lint.js" */
/** @import { Command, FlowRow } from "./native/records.js" */
/** @import { Bytes, Numbers } from "./types.js" */

/**
 * @typedef {"machines" | "brains" | "packs" | "flows" | "trees" | "ladders" | "archetypes" | "stimuli" | "factions"
 *   | "scenes" | "states" | "tasks"} Section
 */

/** @param {number} library */
const destroy = (library) => c.mst_library_destroy(library);

// The bytes must outlast the callback's scope, so each file gets a block that lasts until the next is read.
const readFile = callback("mst_read_fn", (user, name, bytesOut, sizeOut) =>
  attempt(() => {
    const reading = keptAs(user);
    const named = readText(name);
    const [source, size] = contents(reading.read(named), `what read("${named}") returns`);
    c.free(reading.block);
    reading.block = 0;
    reading.block = lasting(size);
    bytes.copyWithin(reading.block, source, source + size);
    view.setUint32(bytesOut, reading.block, true);
    view.setUint32(sizeOut, size, true);
  }),
);

/**
 * Named definitions, starting with the stock ones. Loading only parses, and a World links. A name that is defined again
 * replaces the old one. Its Worlds go on after it has been disposed of.
 */
export class Library extends Owner {
  /** @param {never} [internal] Only `variant` passes this. */
  constructor(internal) {
    const made = /** @type {unknown} */ (internal);
    if (made !== undefined && !(made instanceof Handle))
      throw new TypeError("new Library() takes nothing: call load()");
    super(made ?? created("Library", (out) => c.mst_library_create(out), destroy));
  }

  /**
   * Loads one file of any format.
   * @param {string} name Its last part is a machine's name, and all of it appears in messages.
   * @param {string | Bytes} file
   */
  load(name, file) {
    use(this, (library) => {
      const [bytes, byteCount] = contents(file, "file");
      c.mst_library_load_memory(library, struct("mst_file", { name: string(name, "name"), bytes, byteCount }, ""), 1);
    });
  }

  /**
   * Loads all of the files, or none.
   * @param {readonly SourceFile[]} files
   */
  loadFiles(files) {
    use(this, (library) => c.mst_library_load_memory(library, ...sourceFiles(files, "files")));
  }

  /**
   * Loads from an archive. Unless every name loads, those that are no definitions are passed over.
   * @param {readonly string[]} names
   * @param {(name: string) => string | Bytes} read
   */
  loadFrom(names, read) {
    use(this, (library) => {
      const reading = { read: callable(read, "read"), block: 0 };
      const user = keep(reading);
      try {
        c.mst_library_load_from(library, ...texts(names, "names"), readFile(), user);
      } finally {
        forget(user);
        c.free(reading.block);
      }
    });
  }

  /**
   * Under node only: loads a file, or every .plist, .json and .xml file in a folder and below it.
   * @param {string | URL} path
   */
  async loadPath(path) {
    const files = await readPath(path);
    this.loadFrom([...files.keys()], (name) => /** @type {Uint8Array} */ (files.get(name)));
  }

  /**
   * Loads a kit that is built in, such as "stealth". It replaces stock definitions, but none of yours.
   * @param {string} name
   */
  loadKit(name) {
    use(this, (library) => c.mst_library_load_kit(library, text(name, "name")));
  }

  /**
   * Takes back all that a file or a kit has defined, and brings back what it had replaced.
   * @param {string} name
   */
  forget(name) {
    use(this, (library) => c.mst_library_forget(library, text(name, "name")));
  }

  /**
   * Forgets one definition. A World keeps it until it reloads.
   * @param {Section} section
   * @param {string} name
   */
  remove(section, name) {
    use(this, (library) => c.mst_library_remove(library, text(section, "section"), text(name, "name")));
  }

  /**
   * An independent copy with some values changed.
   * @param {string} [overrides] Text in the shape of a definitions file.
   * @returns {Library}
   */
  variant(overrides = "") {
    const create = (/** @type {number} */ out) =>
      use(this, (library) => c.mst_library_variant(library, text(overrides, "overrides"), out));
    return Reflect.construct(Library, [created("Library", create, destroy)]);
  }

  /**
   * Adds a State that is written in JavaScript. Each agent in it has an instance, whose own fields are saved.
   * @param {string} name
   * @param {new () => State} Kind
   * @param {CodeOptions & {checkAlertLevel?: boolean}} [options]
   */
  addState(name, Kind, options = {}) {
    use(this, (library) => addState(library, name, Kind, options));
  }

  /**
   * @param {string} name
   * @param {new () => Task} Kind
   * @param {CodeOptions} [options]
   */
  addTask(name, Kind, options = {}) {
    use(this, (library) => addTask(library, name, Kind, options));
  }

  /**
   * Makes a host command run at once, in place of a row.
   * @param {string} name With its colon, if it takes an argument. "*" stands for every command with no callback.
   * @param {(ctx: Context, row: Command) => void} run
   */
  addCommand(name, run) {
    use(this, (library) => addCommand(library, name, run));
  }

  /**
   * The same, with one call for many agents.
   * @param {string} name
   * @param {(batch: Batch) => void} run
   */
  addBatchedCommand(name, run) {
    use(this, (library) => addBatch(c.mst_library_add_batched_command, library, name, run, {}));
  }

  /**
   * A State whose think is one call for many agents, and which a reply ends. It keeps its data in values.
   * @param {string} name
   * @param {(batch: Batch) => void} run
   * @param {{checkAlertLevel?: boolean, file?: string, line?: number}} [options]
   */
  addBatchedState(name, run, options = {}) {
    use(this, (library) => addBatch(c.mst_library_add_batched_state, library, name, run, options));
  }

  /**
   * Adds a number that Brains and expressions can read.
   * @param {string} name
   * @param {(batch: InputBatch) => Numbers} evaluate It returns a number for each row, and must be a pure function.
   * @param {{takesTarget?: boolean}} [options]
   */
  addInput(name, evaluate, options = {}) {
    use(this, (library) => addInput(library, name, evaluate, options));
  }

  /**
   * @param {string} name
   * @param {string} start Its first child.
   * @param {readonly (Omit<FlowRow, "ends"> & {ends?: boolean})[]} rows
   * @param {{checkAlertLevel?: boolean}} [options]
   */
  addFlow(name, start, rows, options = {}) {
    use(this, (library) => {
      const { checkAlertLevel = false } = object(options, "options", ["checkAlertLevel"]);
      const [table, checks] = [structArray("mst_flow_row", rows, "rows"), bool(checkAlertLevel, "checkAlertLevel")];
      c.mst_library_add_flow(library, text(name, "name"), text(start, "start"), ...table, checks);
    });
  }

  /**
   * The errors and warnings that making a World would give.
   * @param {keyof typeof Rules} [rules]
   */
  check(rules = "standard") {
    const chosen = choice(Rules, rules, "rules");
    return use(this, (library) =>
      outList("mst_diagnostic", readDiagnostic, (...out) => c.mst_library_check(library, chosen, ...out)),
    );
  }

  /**
   * What is wrong in the files, if they were loaded. The Library is not changed. A file that cannot be parsed is a
   * finding, and no exception.
   * @param {readonly SourceFile[]} files
   * @param {LintOptions} [options]
   */
  lint(files, options = {}) {
    return use(this, (library) => findings(c.mst_library_lint_fully, library, files, options));
  }

  /**
   * In alphabetical order.
   * @param {Section} section
   */
  names(section) {
    return use(this, (library) => outTexts((...out) => c.mst_library_names(library, text(section, "section"), ...out)));
  }

  /**
   * A definition as it was written, in JSON.
   * @param {Section} section
   * @param {string} name
   */
  definitionAsJson(section, name) {
    return use(this, (library) =>
      outText((...out) => c.mst_library_to_json(library, text(section, "section"), text(name, "name"), ...out)),
    );
  }
}
