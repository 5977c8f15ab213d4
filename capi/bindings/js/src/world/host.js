// How a World is run: the options that are not saved, and the callbacks that answer its queries.
import { numbers } from "../native/arguments.js";
import { attempt, callback, handOver, keptAs, notAsync } from "../native/callbacks.js";
import { callable, outOfRange, whole, wrongType } from "../native/checks.js";
import { structs } from "../native/declarations.js";
import { bytes, view } from "../native/memory.js";
import { readQuery } from "../native/records.js";
import { columns, definition, fill } from "../native/structs.js";

/** @import { Answer, Query, QueryColumns, SettingsDef } from "../native/records.js" */
/** @import { Given, Numbers } from "../types.js" */

/**
 * Give at most one of the two callbacks. Each runs in the middle of a tick, and must not call the World.
 * @typedef {object} HostOptions
 * @property {(query: Query) => number | Given<Answer>} [answerQuery] It returns how much of a sight or a sound gets
 *   through, from 0 to 1; or a whole answer, as a path needs.
 * @property {(queries: QueryColumns) => Numbers} [answerQueries] The same for all of a tick's queries in one call. It
 *   returns a fraction for each.
 * @property {boolean} [pathQueries] The host answers queries about paths too. Otherwise agents go by straight lines.
 * @property {number} [queryBudget] The most queries of one tick, or 0 for any number.
 * @property {boolean} [reportsTransitions] The host will drain the transitions.
 * @property {Partial<SettingsDef>} [saveLimits] A save whose stepBudget, maxCommands, maxEvents or maxNeighborEntries
 *   is higher than here is refused. With {}, the limits are the default settings. Give it if players share saves.
 * @property {1} [threads] The module has one thread. Results are the same as with any number.
 */

export const HOST_KEYS = [
  "answerQuery",
  "answerQueries",
  "pathQueries",
  "queryBudget",
  "reportsTransitions",
  "saveLimits",
  "threads",
];

const answerInBulk = callback("mst_answer_fn", (user, queries, fractions, count) =>
  attempt(() => {
    const given = notAsync(keptAs(user)(columns("mst_query", queries, count)), "answerQueries");
    const checked = numbers(Float32Array, given, count, "what answerQueries returns");
    bytes.copyWithin(fractions, checked, checked + 4 * count);
  }),
);

const answerEach = callback("mst_give_answers_fn", (user, queries, answers, count) =>
  attempt(() => {
    const { size, fields } = structs.mst_answer;
    const answer = keptAs(user);
    for (let row = 0; row < count; ++row) {
      const given = notAsync(answer(readQuery(queries + row * structs.mst_query.size)), "answerQuery");
      const at = answers + row * size;
      if (typeof given === "number") view.setFloat32(at + fields.fraction.offset, given, true);
      else if (typeof given === "object" && given !== null) fill("mst_answer", at, given, "answerQuery()");
      else throw wrongType("what answerQuery returns", "a number or an answer", given);
    }
  }),
);

/**
 * @param {HostOptions} options
 * @param {(host: number) => unknown} create It is given the address of the mst_host_def.
 */
export function withHost(
  { answerQuery, answerQueries, pathQueries, queryBudget, reportsTransitions, saveLimits, threads = 1 },
  create,
) {
  if (whole(threads, "options.threads") !== 1)
    throw outOfRange("options.threads", "1, since the WebAssembly module has one thread", threads);
  if (answerQuery != null && answerQueries != null)
    throw new TypeError("options must have only one of answerQuery and answerQueries");
  const fields = {
    pathQueries,
    queryBudget,
    reportsTransitions,
    saveLimits: saveLimits == null ? 0 : definition("mst_settings_def", saveLimits, "options.saveLimits"),
    giveAnswers: answerQuery == null ? 0 : callable(answerQuery, "options.answerQuery") && answerEach(),
    answerQueries: answerQueries == null ? 0 : callable(answerQueries, "options.answerQueries") && answerInBulk(),
  };
  handOver(answerQuery ?? answerQueries, (owned) =>
    create(definition("mst_host_def", { ...fields, ...owned }, "options")),
  );
}
