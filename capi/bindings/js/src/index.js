export { State, Task } from "./code/hooks.js";
export { MindstackError } from "./errors.js";
export { Library } from "./library.js";
export { lintRules } from "./lint.js";
export { CommandKind, EventKind, QueryKind, Stance, StateKind, TransitionKind } from "./native/declarations.js";
export { init } from "./native/instance.js";
export { Monitor, Recorder } from "./recording.js";
export { Sandbox } from "./sandbox.js";
export { atan2Degrees, convert, cosDegrees, evaluateCurve, sinDegrees, symbolOf, version } from "./tools.js";
export { Snapshot, World } from "./world/world.js";

/** @typedef {import("./code/batch.js").Batch} Batch */
/** @typedef {import("./code/batch.js").InputBatch} InputBatch */
/** @typedef {import("./code/context.js").Context} Context */
/** @typedef {import("./code/saving.js").Reader} Reader */
/** @typedef {import("./code/saving.js").Writer} Writer */
/** @typedef {import("./code/state-context.js").StateContext} StateContext */
/** @typedef {import("./code/state-context.js").TaskContext} TaskContext */
/** @typedef {import("./code/state-context.js").TaskOptions} TaskOptions */
/** @typedef {import("./errors.js").ErrorCode} ErrorCode */
/** @typedef {import("./files.js").SourceFile} SourceFile */
/** @typedef {import("./lint.js").Finding} Finding */
/** @typedef {import("./lint.js").LintOptions} LintOptions */
/** @typedef {import("./native/records.js").Answer} Answer */
/** @typedef {import("./native/records.js").Command} Command */
/** @typedef {import("./native/records.js").CommandColumns} CommandColumns */
/** @typedef {import("./native/records.js").Diagnostic} Diagnostic */
/** @typedef {import("./native/records.js").LoadReport} LoadReport */
/** @typedef {import("./native/records.js").Message} Message */
/** @typedef {import("./native/records.js").Payload} Payload */
/** @typedef {import("./native/records.js").Query} Query */
/** @typedef {import("./native/records.js").QueryColumns} QueryColumns */
/** @typedef {import("./native/records.js").Recollection} Recollection */
/** @typedef {import("./native/records.js").StateInfo} StateInfo */
/** @typedef {import("./native/records.js").Stimulus} Stimulus */
/** @typedef {import("./native/records.js").TaskResult} TaskResult */
/** @typedef {import("./native/records.js").Transition} Transition */
/** @typedef {import("./native/records.js").Vec3} Vec3 */
/** @typedef {import("./native/records.js").Waypoint} Waypoint */
/** @typedef {import("./native/records.js").WorldEvent} WorldEvent */
/** @typedef {import("./types.js").Agent} Agent */
/** @typedef {import("./types.js").Agents} Agents */
/** @typedef {import("./types.js").Vec3Like} Vec3Like */
/** @typedef {import("./world/agents.js").SpawnManyOptions} SpawnManyOptions */
/** @typedef {import("./world/agents.js").SpawnOptions} SpawnOptions */
/** @typedef {import("./world/host.js").HostOptions} HostOptions */
/** @typedef {import("./world/view.js").WorldView} WorldView */
/** @typedef {import("./world/world.js").WorldOptions} WorldOptions */
