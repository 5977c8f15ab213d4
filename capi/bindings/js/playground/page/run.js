// One version of a scene, checked and played by a worker of its own. Ending the worker always works, whatever the
// definitions make it do, and gives back all its memory.

/** @import { Finding, Job, Report, SourceFile, Verdict } from "../messages.js" */

export class Run {
  /** @type {(verdict: Verdict) => void} */
  onVerdict = () => {};
  /** @type {(problems: Finding[]) => void} All that have come up since it started. */
  onProblems = () => {};
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /**
   * @param {WebAssembly.Module} module
   * @param {string} scene
   * @param {SourceFile[]} files
   */
  constructor(module, scene, files) {
    const { port1, port2 } = new MessageChannel();
    this.files = files;
    /** For the frame. */
    this.port = port2;
    this.#worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) =>
      "verdict" in data ? this.onVerdict(data.verdict) : this.onProblems(data.problems);
    this.#worker.onerror = (event) => {
      const message = `The scene's worker has failed: ${event.message ?? "its scripts could not be loaded"}`;
      const finding = { severity: "error", file: "", line: 0, column: 0, endLine: 0, endColumn: 0, message, rule: "" };
      this.onVerdict({ findings: [finding], runs: false, description: "" });
    };
    this.#worker.postMessage(/** @satisfies {Job} */ ({ module, scene, files, port: port1 }), [port1]);
  }

  end() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
