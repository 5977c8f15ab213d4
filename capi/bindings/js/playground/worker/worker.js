// Checks one version of a scene, and plays it for the frame. It knows nothing of any other version.
import { init, Library, MindstackError, Sandbox } from "mindstack";

import { Game } from "./game.js";

/** @import { Diagnostic } from "mindstack" */
/** @import { Call, Finding, Job, Report } from "../messages.js" */

/** @param {Report} report */
const tellPage = (report) => self.postMessage(report);

/**
 * @param {Partial<Finding> & Pick<Finding, "message">} known
 * @returns {Finding}
 */
function findingOf({ severity = "error", file = "", line = 0, column = 0, endLine = 0, endColumn = 0, message, rule }) {
  return { severity, file, line, column, endLine, endColumn, message, rule: rule ?? "" };
}

/** @param {unknown} error */
function findingsIn(error) {
  /** @type {Diagnostic[]} */
  const located = error instanceof MindstackError ? error.diagnostics : [];
  const errors = located.filter(({ severity }) => severity === "error");
  return errors.length ? errors.map(findingOf) : [findingOf({ message: /** @type {Error} */ (error).message })];
}

/** @param {{text: string, where: string}} line A problem in the story. */
function findingFrom({ text, where }) {
  const [, file = "", line = 0] = where.match(/^(.*?):(\d+)(?::\d+)?$/s) ?? [];
  return findingOf({ severity: "warning", file, line: Number(line), message: `In the run: ${text}` });
}

/**
 * @param {Job} job
 * @param {Finding[]} findings Lint's are added.
 * @returns {Promise<?Game>} Null if lint has found an error.
 */
async function open({ module, scene, files }, findings) {
  await init(module);
  const sources = files.map(({ name, text }) => ({ name, contents: text })),
    library = new Library();
  findings.push(...Sandbox.lint(library, sources).map(findingOf));
  if (findings.some(({ severity }) => severity === "error")) return null;
  library.loadFiles(sources);
  const names = library.names("scenes");
  const sandbox = new Sandbox(library, { name: names.includes(scene) ? scene : names[0] });
  return new Game(sandbox, (problems) => tellPage({ problems: problems.map(findingFrom) }));
}

self.onmessage = async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  /** @type {Finding[]} */
  const findings = [];
  const game = await open(job, findings).catch((error) => void findings.push(...findingsIn(error)));
  tellPage({ verdict: { findings, runs: Boolean(game), description: game?.description ?? "" } });
  if (!game) return;
  job.port.onmessage = (/** @type {MessageEvent<Call>} */ { data: call }) => {
    const answer = game.answer(call);
    job.port.postMessage(answer, [answer.entries]);
  };
};
