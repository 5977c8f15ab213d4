// What passes between the page, the worker that runs a scene, and the frame that shows it.

/** @typedef {{name: string, text: string}} SourceFile */

/**
 * @typedef {object} Finding
 * @property {string} severity "note", "warning" or "error".
 * @property {string} file
 * @property {number} line From 1, or 0 if unknown; and so are the next three.
 * @property {number} column
 * @property {number} endLine
 * @property {number} endColumn
 * @property {string} message
 * @property {string} rule Empty unless lint found it.
 */

/**
 * The page's one message to a worker. The frame gets the other end of `port`.
 * @typedef {{module: WebAssembly.Module, scene: string, files: SourceFile[], port: MessagePort}} Job
 */

/**
 * A worker's messages to the page: first a verdict on the files, and then the problems that come up in the run.
 * @typedef {{findings: Finding[], runs: boolean, description: string}} Verdict
 * @typedef {{verdict: Verdict} | {problems: Finding[]}} Report
 */

/**
 * The frame's messages to a worker. Each gets one Answer, in order.
 * @typedef {{call: "request", json: string}
 *   | {call: "advance", seconds: number}
 *   | {call: "steer", agent: bigint, x: number, y: number, runs: boolean}
 *   | {call: "interact" | "release"}} Call
 */

/**
 * @typedef {object} PlayerStatus
 * @property {boolean} isHidden
 * @property {number} hitsTaken
 * @property {number} health
 * @property {string} atHand
 */

/**
 * @typedef {object} Answer
 * @property {ArrayBuffer} entries What the Monitor's stream has gained.
 * @property {string} [reply] The Monitor's, to a request.
 * @property {?PlayerStatus} player Null if nobody is steered.
 * @property {"" | "over" | "caught" | "removed"} outcome Why the game has paused itself.
 * @property {string} failure Why the run cannot go on, if it cannot.
 */

/**
 * The page's messages to the frame, and the frame's to the page.
 * @typedef {{port: MessagePort, files: string[]} | {isStale: boolean}} ToFrame
 * @typedef {{restart: true} | {file: string, line: number}} FromFrame
 */

export {};
