// Commands, batches and inputs as JavaScript functions.
import { numbers, text } from "../native/arguments.js";
import { attempt, callback, handOver, keptAs, Loan, notAsync } from "../native/callbacks.js";
import { callable, object } from "../native/checks.js";
import { MST_FAILED } from "../native/declarations.js";
import { isCollecting } from "../native/handle.js";
import { c } from "../native/instance.js";
import { bytes } from "../native/memory.js";
import { readCommand } from "../native/records.js";
import { definition } from "../native/structs.js";
import { contextTexts } from "../native/symbols.js";
import { runningWorld } from "../world/view.js";
import { Batch, readInputBatch } from "./batch.js";
import { Context } from "./context.js";

/** @import { Functions } from "../native/declarations.js" */

const runCommand = callback("mst_command_fn", (user, context, row) => {
  if (isCollecting) return;
  const loan = new Loan("context", context);
  attempt(
    () => notAsync(keptAs(user)(new Context(loan), readCommand(row, contextTexts(context))), "a command"),
    (reason) => c.mst_context_fail(context, reason),
  );
  loan.end();
});

const runBatch = callback("mst_batch_fn", (user, batch) => {
  if (isCollecting) return;
  const loan = new Loan("batch", batch);
  attempt(
    () => notAsync(keptAs(user)(new Batch(loan, runningWorld())), "a batch's function"),
    (reason) => c.mst_batch_fail(batch, reason),
  );
  loan.end();
});

const evaluateInput = callback("mst_input_fn", (user, batch, out, count) => {
  if (isCollecting) return MST_FAILED;
  return attempt(() => {
    const { name, evaluate } = keptAs(user);
    const results = notAsync(evaluate(readInputBatch(batch, count, runningWorld())), "an input");
    const checked = numbers(Float32Array, results, count, `what the input "${name}" returns`);
    bytes.copyWithin(out, checked, checked + 4 * count);
  });
});

/** @type {(library: number, name: string, run: Function) => void} */
export function addCommand(library, name, run) {
  handOver(callable(run, "run"), (owned) =>
    c.mst_library_add_command(
      library,
      text(name, "name"),
      definition("mst_command_def", { run: runCommand(), ...owned }, ""),
    ),
  );
}

/**
 * @param {Functions["mst_library_add_batched_state"]} add
 * @param {number} library
 * @param {string} name
 * @param {Function} run
 * @param {object} options
 */
export function addBatch(add, library, name, run, options) {
  const fields = { ...object(options, "options", ["checkAlertLevel", "file", "line"]), run: runBatch() };
  handOver(callable(run, "run"), (owned) =>
    add(library, text(name, "name"), definition("mst_batch_def", { ...fields, ...owned }, "options")),
  );
}

/** @type {(library: number, name: string, evaluate: Function, options: object) => void} */
export function addInput(library, name, evaluate, options) {
  const fields = { ...object(options, "options", ["takesTarget"]), evaluate: evaluateInput() };
  handOver({ name, evaluate: callable(evaluate, "evaluate") }, (owned) =>
    c.mst_library_add_input(
      library,
      text(name, "name"),
      definition("mst_input_def", { ...fields, ...owned }, "options"),
    ),
  );
}
