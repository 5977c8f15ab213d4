import { sourceFiles } from "./files.js";
import { texts } from "./native/arguments.js";
import { object } from "./native/checks.js";
import { c } from "./native/instance.js";
import { readFullFinding, readLintRule } from "./native/records.js";
import { outList } from "./native/results.js";
import { scoped } from "./native/scope.js";
import { definition } from "./native/structs.js";

/** @import { SourceFile } from "./files.js" */
/** @import { Functions } from "./native/declarations.js" */
/** @import * as records from "./native/records.js" */

/**
 * @typedef {object} LintOptions
 * @property {boolean} [strict] Also notes handlers that may have been forgotten.
 * @property {readonly SourceFile[]} [context] Files that the checked ones may name. They are not reported.
 * @property {readonly string[]} [allow] Messages that the host may send, and states that it may enter or define.
 * @property {readonly string[]} [ignore] Rules to leave out.
 */
/** @typedef {records.Diagnostic & Omit<records.Finding, "diagnostic"> & Omit<records.FullFinding, "finding">} Finding */

/** The name and summary of each of lint's rules. */
export const lintRules = () => scoped(() => outList("mst_lint_rule", readLintRule, c.mst_lint_rules));

/**
 * @param {Functions["mst_library_lint_fully"]} lint
 * @param {number} library
 * @param {readonly SourceFile[]} files
 * @param {LintOptions} options
 * @returns {Finding[]}
 */
export function findings(lint, library, files, options) {
  const checked = sourceFiles(files, "files");
  object(options, "options", ["strict", "context", "allow", "ignore"]);
  const [context, contextCount] = sourceFiles(options.context ?? [], "options.context");
  const [allow, allowCount] = texts(options.allow ?? [], "options.allow");
  const [ignore, ignoreCount] = texts(options.ignore ?? [], "options.ignore");
  const fields = { strict: options.strict, context, contextCount, allow, allowCount, ignore, ignoreCount };
  const def = definition("mst_lint_def", fields, "options");
  const found = outList("mst_full_finding", readFullFinding, (...out) => lint(library, ...checked, def, ...out));
  return found.map(({ finding: { diagnostic, ...place }, ...more }) => ({ ...diagnostic, ...place, ...more }));
}
