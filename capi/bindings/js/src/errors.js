/** @import { Status } from "./native/declarations.js" */
/** @import { Diagnostic } from "./native/records.js" */

/**
 * A status of the C API, or one of the layer's own: "not_loaded" before `init` has finished, "disposed" for an object
 * that has been disposed of, "expired" for one that was lent to a callback, and "crashed" once the module has stopped.
 * @typedef {Exclude<keyof typeof Status, "ok" | "short_buffer" | "rows_skipped" | "refused">
 *   | "not_loaded" | "disposed" | "expired" | "crashed"} ErrorCode
 */

/** A call that Mindstack has refused. It has changed nothing. */
export class MindstackError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{diagnostics?: Diagnostic[], cause?: unknown}} [details]
   */
  constructor(code, message, { diagnostics = [], ...options } = {}) {
    super(message, options);
    this.name = "MindstackError";
    /** @readonly */
    this.code = code;
    /**
     * Each finding with its file, line and column, if the error is about a definition or an expression.
     * @readonly
     */
    this.diagnostics = diagnostics;
  }
}
