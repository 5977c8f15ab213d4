// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.

import * as declared from "./declarations.js";
import { nameIn, readArray, readPointedText, readText, view } from "./memory.js";

/** @typedef {(symbol: bigint) => string} TextOf */

/**
 * @typedef {object} Vec3
 * @property {number} x
 * @property {number} y
 * @property {number} z
 */

/**
 * @param {number} at
 * @returns {Vec3}
 */
export const readVec3 = (at) => ({
  x: view.getFloat32(at + 0, true),
  y: view.getFloat32(at + 4, true),
  z: view.getFloat32(at + 8, true),
});

/**
 * @typedef {object} NamedNumber
 * @property {string} name
 * @property {number} number
 */

/**
 * @param {number} at
 * @returns {NamedNumber}
 */
export const readNamedNumber = (at) => ({
  name: readText(view.getUint32(at + 0, true)),
  number: view.getFloat64(at + 8, true),
});

/**
 * One finding about a definition or another input.
 * @typedef {object} Diagnostic
 * @property {string} file
 * @property {string} message
 * @property {string} text All of it for a log: "file:line:column: severity: message", the source line and a caret.
 * @property {keyof typeof declared.Severity} severity
 * @property {number} line From 1; 0 if unknown.
 * @property {number} column In characters, from 1; 0 if unknown.
 */

/**
 * @param {number} at
 * @returns {Diagnostic}
 */
export const readDiagnostic = (at) => ({
  file: readText(view.getUint32(at + 0, true)),
  message: readText(view.getUint32(at + 4, true)),
  text: readText(view.getUint32(at + 8, true)),
  severity: nameIn(declared.Severity, view.getUint32(at + 12, true)),
  line: view.getUint32(at + 16, true),
  column: view.getUint32(at + 20, true),
});

/**
 * What a message may carry. All zeros is an empty one. An agent that has been removed reads as 0.
 * @typedef {object} Payload
 * @property {bigint} sender
 * @property {bigint} subject
 * @property {bigint} incident
 * @property {number} number
 * @property {Vec3 | null} position
 */

/**
 * @param {number} at
 * @returns {Payload}
 */
export const readPayload = (at) => ({
  sender: view.getBigUint64(at + 0, true),
  subject: view.getBigUint64(at + 8, true),
  incident: view.getBigUint64(at + 16, true),
  number: view.getFloat64(at + 24, true),
  position: view.getUint32(at + 44, true) ? readVec3(at + 32) : null,
});

/**
 * @typedef {object} Message
 * @property {string} name
 * @property {Payload} payload
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Message}
 */
export const readMessage = (at, textOf) => ({
  name: textOf(view.getBigUint64(at + 0, true)),
  payload: readPayload(at + 8),
});

/**
 * What goes with a host command or a task. All zeros is none.
 * @typedef {object} Arguments
 * @property {string} text Optional.
 * @property {number} number
 * @property {bigint} subject
 * @property {Vec3 | null} position In a row, the subject's position stands in for an absent one.
 */

/**
 * @param {number} at
 * @returns {Arguments}
 */
export const readArguments = (at) => ({
  text: readText(view.getUint32(at + 0, true)),
  number: view.getFloat64(at + 8, true),
  subject: view.getBigUint64(at + 16, true),
  position: view.getUint32(at + 36, true) ? readVec3(at + 24) : null,
});

/**
 * One row for the host.
 * @typedef {object} Command
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} name As written, with its colon if it has one.
 * @property {string} text The argument.
 * @property {bigint} task
 * @property {bigint} subject
 * @property {bigint} subjectKey
 * @property {number} number In a plist: the number that the argument starts with, or 0.
 * @property {Vec3 | null} position
 * @property {keyof typeof declared.CommandKind} kind
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Command}
 */
export const readCommand = (at, textOf) => ({
  agent: view.getBigUint64(at + 0, true),
  key: view.getBigUint64(at + 8, true),
  name: textOf(view.getBigUint64(at + 16, true)),
  text: textOf(view.getBigUint64(at + 24, true)),
  task: view.getBigUint64(at + 32, true),
  subject: view.getBigUint64(at + 40, true),
  subjectKey: view.getBigUint64(at + 48, true),
  number: view.getFloat64(at + 56, true),
  position: view.getUint8(at + 78) ? readVec3(at + 64) : null,
  kind: nameIn(declared.CommandKind, view.getUint16(at + 76, true)),
});

/**
 * The fields of many of Command, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} CommandColumns
 * @property {number} count
 * @property {BigUint64Array} agent
 * @property {BigUint64Array} key
 * @property {BigUint64Array} name
 * @property {BigUint64Array} text
 * @property {BigUint64Array} task
 * @property {BigUint64Array} subject
 * @property {BigUint64Array} subjectKey
 * @property {Float64Array} number
 * @property {Float32Array} position
 * @property {Uint16Array} kind
 * @property {Uint8Array} hasPosition
 */

/**
 * A question for the host: how much of a sight or a sound gets from `from` to the agent at `to`, from 0 to 1; or, for a
 * host that has `path_queries`, whether the agent at `from` can walk to `to`.
 * @typedef {object} Query
 * @property {bigint} id For mst_world_answer_queries; 0 in a callback.
 * @property {bigint} agent
 * @property {bigint} key
 * @property {bigint} subject Who is looked at, who made the sound, or who stands at the path's end.
 * @property {bigint} subjectKey
 * @property {Vec3} from
 * @property {Vec3} to
 * @property {keyof typeof declared.QueryKind} kind
 */

/**
 * @param {number} at
 * @returns {Query}
 */
export const readQuery = (at) => ({
  id: view.getBigUint64(at + 0, true),
  agent: view.getBigUint64(at + 8, true),
  key: view.getBigUint64(at + 16, true),
  subject: view.getBigUint64(at + 24, true),
  subjectKey: view.getBigUint64(at + 32, true),
  from: readVec3(at + 40),
  to: readVec3(at + 52),
  kind: nameIn(declared.QueryKind, view.getUint32(at + 64, true)),
});

/**
 * The fields of many of Query, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} QueryColumns
 * @property {number} count
 * @property {BigUint64Array} id
 * @property {BigUint64Array} agent
 * @property {BigUint64Array} key
 * @property {BigUint64Array} subject
 * @property {BigUint64Array} subjectKey
 * @property {Float32Array} from
 * @property {Float32Array} to
 * @property {Uint32Array} kind
 */

/**
 * All that the host can say to a query. Lengths and places are in the host's units.
 * @typedef {object} Answer
 * @property {number} fraction From 0 to 1. For a path, 0 says that its end cannot be reached.
 * @property {number} length Of a path, on foot. With 0, it counts as a straight line.
 * @property {Vec3 | null} position
 *   Where a noise seemed to come from, such as a doorway; or the nearest point to a path's end that can be reached.
 */

/**
 * @param {number} at
 * @returns {Answer}
 */
export const readAnswer = (at) => ({
  fraction: view.getFloat32(at + 0, true),
  length: view.getFloat32(at + 4, true),
  position: view.getUint32(at + 20, true) ? readVec3(at + 8) : null,
});

/**
 * A row that tells the host of a change in an agent, so that barks, music and animation need no polling.
 * @typedef {object} Transition
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} name The new State, or that of the new rung. 0 for an enemy.
 * @property {string} previous The same from before the change; 0 for an agent's first State.
 * @property {string} cause The stimulus, handler or hook that was running, such as "sight", "decay" or "host".
 * @property {string} alertCause The kind of stimulus behind the agent's alert, or 0.
 * @property {bigint} subject The new enemy, in a row about that; otherwise the subject of the alert's cause.
 * @property {bigint} subjectKey
 * @property {Vec3} position Where the enemy was last known to be, or where the alert's cause is; or else the agent.
 * @property {number} rung The alert index.
 * @property {number} previousRung It differs only in a row about the rung.
 * @property {keyof typeof declared.TransitionKind} kind
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Transition}
 */
export const readTransition = (at, textOf) => ({
  time: view.getFloat64(at + 0, true),
  agent: view.getBigUint64(at + 8, true),
  key: view.getBigUint64(at + 16, true),
  name: textOf(view.getBigUint64(at + 24, true)),
  previous: textOf(view.getBigUint64(at + 32, true)),
  cause: textOf(view.getBigUint64(at + 40, true)),
  alertCause: textOf(view.getBigUint64(at + 48, true)),
  subject: view.getBigUint64(at + 56, true),
  subjectKey: view.getBigUint64(at + 64, true),
  position: readVec3(at + 72),
  rung: view.getUint32(at + 84, true),
  previousRung: view.getUint32(at + 88, true),
  kind: nameIn(declared.TransitionKind, view.getUint32(at + 92, true)),
});

/**
 * The fields of many of Transition, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} TransitionColumns
 * @property {number} count
 * @property {Float64Array} time
 * @property {BigUint64Array} agent
 * @property {BigUint64Array} key
 * @property {BigUint64Array} name
 * @property {BigUint64Array} previous
 * @property {BigUint64Array} cause
 * @property {BigUint64Array} alertCause
 * @property {BigUint64Array} subject
 * @property {BigUint64Array} subjectKey
 * @property {Float32Array} position
 * @property {Uint32Array} rung
 * @property {Uint32Array} previousRung
 * @property {Uint32Array} kind
 */

/**
 * Something that the host's programmer or the AI's author should hear of.
 * @typedef {object} WorldEvent
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} state The agent's top State.
 * @property {string} file
 * @property {string} message
 * @property {string} text All of it, as one line for a log.
 * @property {number} line
 * @property {keyof typeof declared.EventKind} kind
 */

/**
 * @param {number} at
 * @returns {WorldEvent}
 */
export const readWorldEvent = (at) => ({
  time: view.getFloat64(at + 0, true),
  agent: view.getBigUint64(at + 8, true),
  key: view.getBigUint64(at + 16, true),
  state: readText(view.getUint32(at + 24, true)),
  file: readText(view.getUint32(at + 28, true)),
  message: readText(view.getUint32(at + 32, true)),
  text: readText(view.getUint32(at + 36, true)),
  line: view.getUint32(at + 40, true),
  kind: nameIn(declared.EventKind, view.getUint32(at + 44, true)),
});

/**
 * The fields of many of WorldEvent, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} WorldEventColumns
 * @property {number} count
 * @property {Float64Array} time
 * @property {BigUint64Array} agent
 * @property {BigUint64Array} key
 * @property {string[]} state
 * @property {string[]} file
 * @property {string[]} message
 * @property {string[]} text
 * @property {Uint32Array} line
 * @property {Uint32Array} kind
 */

/**
 * Something seen, heard or raised by the host, and what the default reaction makes of it.
 * @typedef {object} Stimulus
 * @property {string} kind "sight", "alarm", a sound's kind, or a kind from the `stimuli` section.
 * @property {bigint} subject
 * @property {bigint} incident
 * @property {number} add Added to the alert level. For a sight, already scaled by the time since the last think.
 * @property {number} raiseTo The alert level is raised to this.
 * @property {Vec3} position
 * @property {number} weight It becomes the alert's cause unless that weighs more.
 * @property {boolean} makesEnemy The subject becomes the enemy.
 * @property {boolean} isNew 0 for a sight that goes on from the last think.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Stimulus}
 */
export const readStimulus = (at, textOf) => ({
  kind: textOf(view.getBigUint64(at + 0, true)),
  subject: view.getBigUint64(at + 8, true),
  incident: view.getBigUint64(at + 16, true),
  add: view.getFloat64(at + 24, true),
  raiseTo: view.getFloat64(at + 32, true),
  position: readVec3(at + 40),
  weight: view.getFloat32(at + 52, true),
  makesEnemy: view.getUint32(at + 56, true) !== 0,
  isNew: view.getUint32(at + 60, true) !== 0,
});

/**
 * What an agent remembers, shared by its States and Tasks. Times are World seconds.
 * @typedef {object} Memory
 * @property {bigint} enemy
 * @property {number} enemyTime
 * @property {string} cause The kind of stimulus behind the alert. Forgotten on falling to rung 0.
 * @property {bigint} causeSubject
 * @property {number} causeTime
 * @property {bigint} incident The one that the agent is dealing with.
 * @property {Vec3} enemyPosition Where an enemy was last known to be. It outlasts the enemy.
 * @property {Vec3} causePosition
 * @property {Vec3} home Where it was spawned, if it has a ladder, senses, neighbors or a route.
 * @property {Vec3} homeFacing
 * @property {number} causeWeight
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Memory}
 */
export const readMemory = (at, textOf) => ({
  enemy: view.getBigUint64(at + 0, true),
  enemyTime: view.getFloat64(at + 8, true),
  cause: textOf(view.getBigUint64(at + 16, true)),
  causeSubject: view.getBigUint64(at + 24, true),
  causeTime: view.getFloat64(at + 32, true),
  incident: view.getBigUint64(at + 40, true),
  enemyPosition: readVec3(at + 48),
  causePosition: readVec3(at + 60),
  home: readVec3(at + 72),
  homeFacing: readVec3(at + 84),
  causeWeight: view.getFloat32(at + 96, true),
});

/**
 * What an entry of a blackboard holds: an agent, a place, both or neither. All zeros is an empty one. When the agent is
 * removed, its last place stays, unless the entry has a place already.
 * @typedef {object} Recollection
 * @property {bigint} agent
 * @property {number} time When it was written, in World seconds. It is not read going in.
 * @property {Vec3 | null} position
 */

/**
 * @param {number} at
 * @returns {Recollection}
 */
export const readRecollection = (at) => ({
  agent: view.getBigUint64(at + 0, true),
  time: view.getFloat64(at + 8, true),
  position: view.getUint32(at + 28, true) ? readVec3(at + 16) : null,
});

/**
 * The fields of many of Recollection, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} RecollectionColumns
 * @property {number} count
 * @property {BigUint64Array} agent
 * @property {Float64Array} time
 * @property {Float32Array} position
 * @property {Uint32Array} hasPosition
 */

/**
 * @typedef {object} TaskResult
 * @property {bigint} task
 * @property {string} name
 * @property {string} lane
 * @property {keyof typeof declared.Outcome} outcome
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {TaskResult}
 */
export const readTaskResult = (at, textOf) => ({
  task: view.getBigUint64(at + 0, true),
  name: textOf(view.getBigUint64(at + 8, true)),
  lane: textOf(view.getBigUint64(at + 16, true)),
  outcome: nameIn(declared.Outcome, view.getUint32(at + 24, true)),
});

/**
 * When `child` ends with `outcome` ("default" for any other), run `next`; or, with `ends`, end the Flow with `next` as
 * its outcome.
 * @typedef {object} FlowRow
 * @property {string} child
 * @property {string} outcome
 * @property {string} next
 * @property {boolean} ends
 */

/**
 * @param {number} at
 * @returns {FlowRow}
 */
export const readFlowRow = (at) => ({
  child: readText(view.getUint32(at + 0, true)),
  outcome: readText(view.getUint32(at + 4, true)),
  next: readText(view.getUint32(at + 8, true)),
  ends: view.getUint32(at + 12, true) !== 0,
});

/**
 * What decides how a World behaves. It is part of a save.
 * @typedef {object} SettingsDef
 * @property {keyof typeof declared.Rules} rules standard by default.
 * @property {bigint} seed
 * @property {number} updateInterval Seconds between a Machine's updates; 0.125.
 * @property {keyof typeof declared.Axis} up z.
 * @property {number} unitsPerMetre From 1e-6 to 1e6; 1.
 * @property {number} stepBudget Handlers and State changes in one think, spawn or chain of messages; 10,000.
 * @property {number} maxCommands Undrained rows, and likewise queries and sounds; 4,000,000.
 * @property {number} maxEvents Undrained events; 10,000.
 * @property {number} maxNeighborEntries Entries of all the neighbor lists of one tick; 200,000,000.
 * @property {boolean} bufferedQueries Queries wait for the host as rows, unless a callback answers them.
 */

/**
 * @param {number} at
 * @returns {SettingsDef}
 */
export const readSettingsDef = (at) => ({
  rules: nameIn(declared.Rules, view.getUint32(at + 4, true)),
  seed: view.getBigUint64(at + 8, true),
  updateInterval: view.getFloat64(at + 16, true),
  up: nameIn(declared.Axis, view.getUint32(at + 24, true)),
  unitsPerMetre: view.getFloat32(at + 28, true),
  stepBudget: view.getUint32(at + 32, true),
  maxCommands: view.getUint32(at + 36, true),
  maxEvents: view.getUint32(at + 40, true),
  maxNeighborEntries: view.getUint32(at + 44, true),
  bufferedQueries: view.getUint32(at + 48, true) !== 0,
});

/**
 * @typedef {object} WorldInfo
 * @property {number} time
 * @property {number} agents
 * @property {number} waitingCommands
 * @property {number} waitingQueries
 * @property {number} waitingEvents
 * @property {number} traceCount How many records there have been, kept or not.
 * @property {number} waitingTransitions
 */

/**
 * @param {number} at
 * @returns {WorldInfo}
 */
export const readWorldInfo = (at) => ({
  time: view.getFloat64(at + 0, true),
  agents: Number(view.getBigUint64(at + 8, true)),
  waitingCommands: Number(view.getBigUint64(at + 16, true)),
  waitingQueries: Number(view.getBigUint64(at + 24, true)),
  waitingEvents: Number(view.getBigUint64(at + 32, true)),
  traceCount: Number(view.getBigUint64(at + 40, true)),
  waitingTransitions: Number(view.getBigUint64(at + 48, true)),
});

/**
 * One State on an agent's stack.
 * @typedef {object} StateInfo
 * @property {string} name
 * @property {string} machine A Machine's active machine.
 * @property {string} activity A Machine's state, a Brain's behaviour, a Flow's child or a Tree's node.
 * @property {bigint} target
 * @property {keyof typeof declared.StateKind} kind
 * @property {number} rung -1 if it is not one.
 * @property {boolean} entered 0 for a rung that was only passed through.
 * @property {number} suspendedMachines
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {StateInfo}
 */
export const readStateInfo = (at, textOf) => ({
  name: textOf(view.getBigUint64(at + 0, true)),
  machine: textOf(view.getBigUint64(at + 8, true)),
  activity: textOf(view.getBigUint64(at + 16, true)),
  target: view.getBigUint64(at + 24, true),
  kind: nameIn(declared.StateKind, view.getUint32(at + 32, true)),
  rung: view.getInt32(at + 36, true),
  entered: view.getUint32(at + 40, true) !== 0,
  suspendedMachines: view.getUint32(at + 44, true),
});

/**
 * The fields of many of StateInfo, each as an array. Names are symbols, and a vector is three numbers.
 * @typedef {object} StateInfoColumns
 * @property {number} count
 * @property {BigUint64Array} name
 * @property {BigUint64Array} machine
 * @property {BigUint64Array} activity
 * @property {BigUint64Array} target
 * @property {Uint32Array} kind
 * @property {Int32Array} rung
 * @property {Uint32Array} entered
 * @property {Uint32Array} suspendedMachines
 */

/**
 * A number that one agent keeps about another, or its own stance towards it.
 * @typedef {object} Relation
 * @property {bigint} other
 * @property {string} name 0 for a stance.
 * @property {number} number 0 for a stance.
 * @property {keyof typeof declared.Stance} stance FACTION for a number.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Relation}
 */
export const readRelation = (at, textOf) => ({
  other: view.getBigUint64(at + 0, true),
  name: textOf(view.getBigUint64(at + 8, true)),
  number: view.getFloat32(at + 16, true),
  stance: nameIn(declared.Stance, view.getUint32(at + 20, true)),
});

/**
 * A claim that is held.
 * @typedef {object} Claim
 * @property {bigint} holder
 * @property {bigint} target
 * @property {string} purpose
 * @property {string} owner The holder's State that made it; 0 if the host did.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Claim}
 */
export const readClaim = (at, textOf) => ({
  holder: view.getBigUint64(at + 0, true),
  target: view.getBigUint64(at + 8, true),
  purpose: textOf(view.getBigUint64(at + 16, true)),
  owner: textOf(view.getBigUint64(at + 24, true)),
});

/**
 * What one agent's acuities are multiplied by, from 0 to 1,000. With 0 that sense is off.
 * @typedef {object} SenseScales
 * @property {number} sight
 * @property {number} hearing
 */

/**
 * @param {number} at
 * @returns {SenseScales}
 */
export const readSenseScales = (at) => ({
  sight: view.getFloat32(at + 0, true),
  hearing: view.getFloat32(at + 4, true),
});

/**
 * How aware an observer is of one target.
 * @typedef {object} Awareness
 * @property {bigint} observer
 * @property {bigint} target
 * @property {number} level From 0 to 1.
 * @property {boolean} isSeen The target is in sight now.
 */

/**
 * @param {number} at
 * @returns {Awareness}
 */
export const readAwareness = (at) => ({
  observer: view.getBigUint64(at + 0, true),
  target: view.getBigUint64(at + 8, true),
  level: view.getFloat32(at + 16, true),
  isSeen: view.getUint32(at + 20, true) !== 0,
});

/**
 * Every factor of one agent's sight of another, as they stand now. Distances are in metres.
 * @typedef {object} SightReport
 * @property {string} text All of it in one sentence.
 * @property {keyof typeof declared.Obstacle} obstacle
 * @property {number} distance From the eyes.
 * @property {number} range How far the observer sees a target in this light.
 * @property {number} angle From the facing. With a vertical field, it is measured level.
 * @property {number} elevation Above the facing, or below it if negative.
 * @property {number} light On the target.
 * @property {number} acuity The archetype's, times the agent's scales.
 * @property {number} periphery What the angle leaves of the visibility, from 0 to 1.
 * @property {number} visibility What all of those come to.
 * @property {number} clearness The host's latest answer; 0 if there is none.
 * @property {number} awareness
 */

/**
 * @param {number} at
 * @returns {SightReport}
 */
export const readSightReport = (at) => ({
  text: readText(view.getUint32(at + 0, true)),
  obstacle: nameIn(declared.Obstacle, view.getUint32(at + 4, true)),
  distance: view.getFloat32(at + 8, true),
  range: view.getFloat32(at + 12, true),
  angle: view.getFloat32(at + 16, true),
  elevation: view.getFloat32(at + 20, true),
  light: view.getFloat32(at + 24, true),
  acuity: view.getFloat32(at + 28, true),
  periphery: view.getFloat32(at + 32, true),
  visibility: view.getFloat32(at + 36, true),
  clearness: view.getFloat32(at + 40, true),
  awareness: view.getFloat32(at + 44, true),
});

/**
 * One point of a route, and what is done there. With all else zeros, it is a plain point.
 * @typedef {object} Waypoint
 * @property {string} action
 *   Optional: a task for the time of the wait. Coming out, it is "" for none, and is valid as long as the World.
 * @property {number | null} wait Seconds. Without `has_wait`, the State pauses as it usually does.
 * @property {Vec3} position
 * @property {Vec3 | null} facing Of any length but 0.
 */

/**
 * @param {number} at
 * @returns {Waypoint}
 */
export const readWaypoint = (at) => ({
  action: readText(view.getUint32(at + 0, true)),
  wait: view.getUint32(at + 40, true) ? view.getFloat64(at + 8, true) : null,
  position: readVec3(at + 16),
  facing: view.getUint32(at + 44, true) ? readVec3(at + 28) : null,
});

/**
 * What a tool needs to draw an agent.
 * @typedef {object} ArchetypeInfo
 * @property {string} name
 * @property {number} sightRange In the host's units.
 * @property {number} fieldOfView Degrees.
 * @property {number} neighborRadius In the host's units.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {ArchetypeInfo}
 */
export const readArchetypeInfo = (at, textOf) => ({
  name: textOf(view.getBigUint64(at + 0, true)),
  sightRange: view.getFloat32(at + 8, true),
  fieldOfView: view.getFloat32(at + 12, true),
  neighborRadius: view.getFloat32(at + 16, true),
});

/**
 * @typedef {object} Rung
 * @property {string} state
 * @property {number} threshold
 * @property {number} ceiling The next rung's threshold, or the ladder's maximum.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {Rung}
 */
export const readRung = (at, textOf) => ({
  state: textOf(view.getBigUint64(at + 0, true)),
  threshold: view.getFloat64(at + 8, true),
  ceiling: view.getFloat64(at + 16, true),
});

/**
 * @typedef {object} TaskInfo
 * @property {bigint} task
 * @property {string} name
 * @property {string} lane
 * @property {string} owner The State that handed it out.
 * @property {boolean} running
 * @property {boolean} onHost
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {TaskInfo}
 */
export const readTaskInfo = (at, textOf) => ({
  task: view.getBigUint64(at + 0, true),
  name: textOf(view.getBigUint64(at + 8, true)),
  lane: textOf(view.getBigUint64(at + 16, true)),
  owner: textOf(view.getBigUint64(at + 24, true)),
  running: view.getUint32(at + 32, true) !== 0,
  onHost: view.getUint32(at + 36, true) !== 0,
});

/**
 * One node of a Tree. A Tree's nodes are in the order in which they are written, so each comes after its parent.
 * @typedef {object} NodeInfo
 * @property {string} state The Tree.
 * @property {string} path Unique in the Tree, as in "retreat/task runTo". Traces name the node by it.
 * @property {string} name The one that it was given, or 0.
 * @property {string} kind As in "sequence" or "task".
 * @property {string} text What is written after its kind, as in "movement runTo"; or 0.
 * @property {string} decorators As in "if health < 30; cooldown 20"; or 0.
 * @property {string} where "file:line", where known.
 * @property {number} index
 * @property {number} parent An index; -1 for the root.
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {NodeInfo}
 */
export const readNodeInfo = (at, textOf) => ({
  state: textOf(view.getBigUint64(at + 0, true)),
  path: textOf(view.getBigUint64(at + 8, true)),
  name: textOf(view.getBigUint64(at + 16, true)),
  kind: textOf(view.getBigUint64(at + 24, true)),
  text: textOf(view.getBigUint64(at + 32, true)),
  decorators: textOf(view.getBigUint64(at + 40, true)),
  where: textOf(view.getBigUint64(at + 48, true)),
  index: view.getInt32(at + 56, true),
  parent: view.getInt32(at + 60, true),
});

/**
 * @typedef {object} Consideration
 * @property {string} name
 * @property {number} input Before the bookends.
 * @property {number} score From the curve, before compensation.
 */

/**
 * @param {number} at
 * @returns {Consideration}
 */
export const readConsideration = (at) => ({
  name: readText(view.getUint32(at + 0, true)),
  input: view.getFloat32(at + 4, true),
  score: view.getFloat32(at + 8, true),
});

/**
 * One behaviour of a Brain with one target, scored.
 * @typedef {object} BrainOption
 * @property {string} behaviour
 * @property {string} excluded Why it was not scored, or "".
 * @property {Consideration[]} considerations They last as long as the text.
 * @property {bigint} target
 * @property {number} weight
 * @property {number} momentum
 * @property {number} score
 * @property {boolean} wins
 */

/**
 * @param {number} at
 * @returns {BrainOption}
 */
export const readBrainOption = (at) => ({
  behaviour: readText(view.getUint32(at + 0, true)),
  excluded: readText(view.getUint32(at + 4, true)),
  considerations: readArray(view.getUint32(at + 8, true), view.getUint32(at + 24, true), 12, (item) => readConsideration(item)),
  target: view.getBigUint64(at + 16, true),
  weight: view.getFloat32(at + 28, true),
  momentum: view.getFloat32(at + 32, true),
  score: view.getFloat32(at + 36, true),
  wins: view.getUint32(at + 40, true) !== 0,
});

/**
 * @typedef {object} TraceRecord
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} name
 * @property {string} detail
 * @property {string} cause The handler, hook, behaviour or stimulus that was running.
 * @property {string} where "file:line", where known.
 * @property {bigint} subject
 * @property {number} number
 * @property {Vec3} position
 * @property {keyof typeof declared.TraceKind} kind
 */

/**
 * @param {number} at
 * @param {TextOf} textOf
 * @returns {TraceRecord}
 */
export const readTraceRecord = (at, textOf) => ({
  time: view.getFloat64(at + 0, true),
  agent: view.getBigUint64(at + 8, true),
  key: view.getBigUint64(at + 16, true),
  name: textOf(view.getBigUint64(at + 24, true)),
  detail: textOf(view.getBigUint64(at + 32, true)),
  cause: textOf(view.getBigUint64(at + 40, true)),
  where: textOf(view.getBigUint64(at + 48, true)),
  subject: view.getBigUint64(at + 56, true),
  number: view.getFloat64(at + 64, true),
  position: readVec3(at + 72),
  kind: nameIn(declared.TraceKind, view.getUint32(at + 84, true)),
});

/**
 * What became of saved agents under the present definitions.
 * @typedef {object} LoadReport
 * @property {number} agents
 * @property {number} statesKept
 * @property {number} statesDropped
 * @property {string} notes A line for each kind of thing that was dropped or changed, with its count.
 */

/**
 * @param {number} at
 * @returns {LoadReport}
 */
export const readLoadReport = (at) => ({
  agents: Number(view.getBigUint64(at + 0, true)),
  statesKept: Number(view.getBigUint64(at + 8, true)),
  statesDropped: Number(view.getBigUint64(at + 16, true)),
  notes: readText(view.getUint32(at + 24, true)),
});

/**
 * @typedef {object} LintRule
 * @property {string} name
 * @property {string} summary
 */

/**
 * @param {number} at
 * @returns {LintRule}
 */
export const readLintRule = (at) => ({
  name: readText(view.getUint32(at + 0, true)),
  summary: readText(view.getUint32(at + 4, true)),
});

/**
 * @typedef {object} Finding
 * @property {Diagnostic} diagnostic
 * @property {string} rule
 * @property {string} where STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's.
 */

/**
 * @param {number} at
 * @returns {Finding}
 */
export const readFinding = (at) => ({
  diagnostic: readDiagnostic(at + 0),
  rule: readText(view.getUint32(at + 28, true)),
  where: readText(view.getUint32(at + 32, true)),
});

/**
 * @typedef {object} FullFinding
 * @property {Finding} finding
 * @property {string} story
 *   For an agent that gets stuck: the shortest way there, with one line for each step. Otherwise empty.
 * @property {string} scenario That story as a scenario for `mindstack trace`; empty if none can be written.
 * @property {number} endLine Just past the word, string or bracket that the finding points at; 0 if unknown.
 * @property {number} endColumn
 */

/**
 * @param {number} at
 * @returns {FullFinding}
 */
export const readFullFinding = (at) => ({
  finding: readFinding(at + 0),
  story: readText(view.getUint32(at + 36, true)),
  scenario: readText(view.getUint32(at + 40, true)),
  endLine: view.getUint32(at + 44, true),
  endColumn: view.getUint32(at + 48, true),
});

/**
 * @typedef {object} RecorderDef
 * @property {number} traceCapacity The room for the trace records between two samples; 100,000.
 * @property {number} interval Seconds between samples of poses and alert levels, or 0 for every tick; 0.1.
 * @property {number} scoreInterval Seconds between samples of values, and of scores while a choice stands; 0.5.
 * @property {number} maxBytes At least 4,096. Past it the oldest quarter of the recording is dropped; 64 MiB.
 * @property {string} title Optional.
 */

/**
 * @param {number} at
 * @returns {RecorderDef}
 */
export const readRecorderDef = (at) => ({
  traceCapacity: view.getUint32(at + 4, true),
  interval: view.getFloat64(at + 8, true),
  scoreInterval: view.getFloat64(at + 16, true),
  maxBytes: Number(view.getBigUint64(at + 24, true)),
  title: readText(view.getUint32(at + 32, true)),
});

/**
 * A wall, from one of its ends to the other, in the host's units. Their heights are not read.
 * @typedef {object} Wall
 * @property {Vec3} from
 * @property {Vec3} to
 */

/**
 * @param {number} at
 * @returns {Wall}
 */
export const readWall = (at) => ({
  from: readVec3(at + 0),
  to: readVec3(at + 12),
});

/**
 * @typedef {object} MonitorDef
 * @property {number} fullDetailAgents
 *   In a World with more agents, only those that are followed are traced and streamed in full; 200.
 * @property {number} maxBytes How much of the stream is kept for readers who fall behind. At least 65,536; 32 MiB.
 * @property {string} title Optional.
 */

/**
 * @param {number} at
 * @returns {MonitorDef}
 */
export const readMonitorDef = (at) => ({
  fullDetailAgents: view.getUint32(at + 4, true),
  maxBytes: Number(view.getBigUint64(at + 8, true)),
  title: readText(view.getUint32(at + 16, true)),
});

/**
 * @typedef {object} ContextInfo
 * @property {bigint} self
 * @property {bigint} key
 * @property {number} time
 * @property {number} dt Seconds since the agent's last think; 0 outside a think.
 * @property {number} alertLevel
 * @property {Vec3} up
 * @property {number} unitsPerMetre
 * @property {number} alertIndex
 */

/**
 * @param {number} at
 * @returns {ContextInfo}
 */
export const readContextInfo = (at) => ({
  self: view.getBigUint64(at + 0, true),
  key: view.getBigUint64(at + 8, true),
  time: view.getFloat64(at + 16, true),
  dt: view.getFloat64(at + 24, true),
  alertLevel: view.getFloat64(at + 32, true),
  up: readVec3(at + 40),
  unitsPerMetre: view.getFloat32(at + 52, true),
  alertIndex: view.getUint32(at + 56, true),
});

/**
 * What the agent can know of another, or of itself.
 * @typedef {object} Observation
 * @property {bigint} key
 * @property {number} alertLevel
 * @property {Vec3} position
 * @property {Vec3} facing
 * @property {keyof typeof declared.Stance} stance the observer's, towards it.
 * @property {boolean} isSeen
 */

/**
 * @param {number} at
 * @returns {Observation}
 */
export const readObservation = (at) => ({
  key: view.getBigUint64(at + 0, true),
  alertLevel: view.getFloat64(at + 8, true),
  position: readVec3(at + 16),
  facing: readVec3(at + 28),
  stance: nameIn(declared.Stance, view.getUint32(at + 40, true)),
  isSeen: view.getUint32(at + 44, true) !== 0,
});

/**
 * What the agent knows of the way to a place.
 * @typedef {object} Path
 * @property {number} metres On foot; or in a straight line, until the host has answered.
 * @property {Vec3} end The nearest point that can be reached, as far as it knows.
 * @property {boolean} isReachable
 * @property {boolean} isKnown The host has answered lately, or the agent has given the place up.
 */

/**
 * @param {number} at
 * @returns {Path}
 */
export const readPath = (at) => ({
  metres: view.getFloat64(at + 0, true),
  end: readVec3(at + 8),
  isReachable: view.getUint32(at + 20, true) !== 0,
  isKnown: view.getUint32(at + 24, true) !== 0,
});

/**
 * @typedef {object} TaskOptions
 * @property {boolean} keep It goes on while its State is covered.
 * @property {number} timeout Seconds at the front of its lane, after which it ends as timed out; 0 for none.
 */

/**
 * @param {number} at
 * @returns {TaskOptions}
 */
export const readTaskOptions = (at) => ({
  keep: view.getUint32(at + 4, true) !== 0,
  timeout: view.getFloat64(at + 8, true),
});

/**
 * @typedef {object} SceneInfo
 * @property {string} name Both texts are valid as long as the sandbox.
 * @property {string} description
 * @property {number} seconds How long the scene is meant to run.
 * @property {number} tickLength
 * @property {number} tileSize
 * @property {number} storeyHeight
 * @property {number} floors 0 in open space.
 */

/**
 * @param {number} at
 * @returns {SceneInfo}
 */
export const readSceneInfo = (at) => ({
  name: readText(view.getUint32(at + 0, true)),
  description: readText(view.getUint32(at + 4, true)),
  seconds: view.getFloat64(at + 8, true),
  tickLength: view.getFloat64(at + 16, true),
  tileSize: view.getFloat32(at + 24, true),
  storeyHeight: view.getFloat32(at + 28, true),
  floors: view.getUint32(at + 32, true),
});

/**
 * @typedef {object} Actor
 * @property {bigint} agent
 * @property {string} name
 * @property {number} nameLength In bytes, without the NUL.
 */

/**
 * @param {number} at
 * @returns {Actor}
 */
export const readActor = (at) => ({
  agent: view.getBigUint64(at + 0, true),
  name: readText(view.getUint32(at + 8, true)),
  nameLength: view.getUint32(at + 12, true),
});

/**
 * @typedef {object} ActorStatus
 * @property {boolean} isSteered
 * @property {boolean} isHidden
 * @property {number} hitsTaken
 * @property {number} health The hits that bring it down; with 0, none do.
 * @property {keyof typeof declared.Action} atHand what mst_sandbox_interact would do.
 */

/**
 * @param {number} at
 * @returns {ActorStatus}
 */
export const readActorStatus = (at) => ({
  isSteered: view.getUint32(at + 0, true) !== 0,
  isHidden: view.getUint32(at + 4, true) !== 0,
  hitsTaken: view.getUint32(at + 8, true),
  health: view.getUint32(at + 12, true),
  atHand: nameIn(declared.Action, view.getUint32(at + 16, true)),
});

/**
 * What a run has come to, counted from its very start even if it was saved and resumed.
 * @typedef {object} SandboxSummary
 * @property {number} seconds
 * @property {bigint} hash As mst_world_state_hash.
 * @property {number} catches Actors that were brought down.
 * @property {number} departures Actors that left, or that a State removed.
 * @property {number} faults
 * @property {number} hits
 * @property {number} spottings Starts of `when_spotted`.
 * @property {number} tasksFailed
 * @property {number} tasksSucceeded
 * @property {number} unknownRows Tasks and commands that the sandbox does not have.
 * @property {number} warnings
 */

/**
 * @param {number} at
 * @returns {SandboxSummary}
 */
export const readSandboxSummary = (at) => ({
  seconds: view.getFloat64(at + 0, true),
  hash: view.getBigUint64(at + 8, true),
  catches: Number(view.getBigUint64(at + 16, true)),
  departures: Number(view.getBigUint64(at + 24, true)),
  faults: Number(view.getBigUint64(at + 32, true)),
  hits: Number(view.getBigUint64(at + 40, true)),
  spottings: Number(view.getBigUint64(at + 48, true)),
  tasksFailed: Number(view.getBigUint64(at + 56, true)),
  tasksSucceeded: Number(view.getBigUint64(at + 64, true)),
  unknownRows: Number(view.getBigUint64(at + 72, true)),
  warnings: Number(view.getBigUint64(at + 80, true)),
});

/**
 * One sentence of a run's story.
 * @typedef {object} StoryLine
 * @property {number} time
 * @property {string} text
 * @property {string} where The "file:line" that decided it; empty if unknown.
 * @property {string[]} actors The names of those whom it is about.
 * @property {boolean} isProblem An event, or something that the sandbox could not do.
 */

/**
 * @param {number} at
 * @returns {StoryLine}
 */
export const readStoryLine = (at) => ({
  time: view.getFloat64(at + 0, true),
  text: readText(view.getUint32(at + 8, true)),
  where: readText(view.getUint32(at + 12, true)),
  actors: readArray(view.getUint32(at + 16, true), view.getUint32(at + 20, true), 4, readPointedText),
  isProblem: view.getUint32(at + 24, true) !== 0,
});
