// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.

import * as declared from "./declarations.js";
import { nameIn, readArray, readPointedText, readText, view } from "./memory.js";

/** @typedef {(symbol: bigint) => string} TextOf */

/**
 * A position or a direction, in the host's own axes and units.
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
 * A name with a number, such as one of an agent's values or a tuning key.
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
 * An error, warning or note about a definition or another input, with its place in the source.
 * @typedef {object} Diagnostic
 * @property {string} file
 * @property {string} message
 * @property {string} text Ready for a log: "file:line:column: severity: message", then the source line and a caret.
 * @property {keyof typeof declared.Severity} severity
 * @property {number} line Counted from 1, or 0 if unknown.
 * @property {number} column Counted in characters from 1, or 0 if unknown.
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
 * The data that a message can carry. A payload of all zeros is empty. An agent that has been removed reads as 0.
 * @typedef {object} Payload
 * @property {bigint} sender
 * @property {bigint} subject The agent that the message is about.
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
 * A message to an agent, such as "ATTACKED", with its payload.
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
 * The arguments of a host command or a task. All zeros means no arguments.
 * @typedef {object} Arguments
 * @property {string} text Optional.
 * @property {number} number
 * @property {bigint} subject The agent to act on, or 0.
 * @property {Vec3 | null} position If it is not set, the host's row has the subject's position instead.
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
 * A row that asks the host to do something for an agent. See mst_world_drain_commands.
 * @typedef {object} Command
 * @property {bigint} agent
 * @property {bigint} key The host's own id for the agent.
 * @property {string} name The command or task, as it was written. A command's name includes its colon, if it has one.
 * @property {string} text The argument, as it was written.
 * @property {bigint} task The id with which to report a host task.
 * @property {bigint} subject The agent to act on, or 0.
 * @property {bigint} subjectKey
 * @property {number} number For a command in a file, this is the number that the argument starts with, or 0.
 * @property {Vec3 | null} position The place to act on, if `has_position` is set.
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
 * A question for the host about its level. A sight or sound query asks how much gets from `from` to the agent at `to`,
 * from 0 for nothing to 1 for everything. A path query asks whether the agent at `from` can walk to `to`.
 * @typedef {object} Query
 * @property {bigint} id Pass this to mst_world_answer_queries. It is 0 in a callback.
 * @property {bigint} agent The agent that is looking, listening or walking.
 * @property {bigint} key
 * @property {bigint} subject The agent that is looked at, that made the sound, or that stands at the end of the path.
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
 * A full answer to a query. Lengths and positions are in the host's units.
 * @typedef {object} Answer
 * @property {number} fraction From 0 for blocked to 1 for clear. For a path, 0 means that its end cannot be reached.
 * @property {number} length The walking length of a path. With 0, the path counts as a straight line.
 * @property {Vec3 | null} position
 *   For a sound, where it seemed to come from, such as a doorway. For a path, the reachable point nearest to its end.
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
 * A row that reports a change in an agent, so that speech, music and animation can react without polling.
 * @typedef {object} Transition
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} name The new State, or the State of the new rung. It is 0 in a row about an enemy.
 * @property {string} previous What `name` was before the change. It is 0 for an agent's first State.
 * @property {string} cause The stimulus, handler or hook behind the change, such as "sight" or "decay".
 * @property {string} alertCause The kind of stimulus that the agent is alert about, or 0.
 * @property {bigint} subject In a row about an enemy, the new enemy. Otherwise the subject of the alert's cause.
 * @property {bigint} subjectKey
 * @property {Vec3} position The enemy's last known position, or that of the alert's cause, or else the agent's own.
 * @property {number} rung The alert index after the change.
 * @property {number} previousRung It differs from `rung` only in a row about the rung.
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
 * A report of a problem that an agent ran into. The World keeps running, so log these for the AI's author.
 * @typedef {object} WorldEvent
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} state The agent's top State.
 * @property {string} file With `line`, the place in the definitions that was running.
 * @property {string} message
 * @property {string} text The whole event as one line for a log.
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
 * Something that an agent has seen or heard, or that the host has raised. The fields from `add` on describe the default
 * reaction, which mst_context_react applies.
 * @typedef {object} Stimulus
 * @property {string} kind "sight", "alarm", the kind of a sound, or a kind from the `stimuli` section.
 * @property {bigint} subject The agent that was noticed, or 0.
 * @property {bigint} incident
 * @property {number} add
 *   The amount to add to the alert level. For a sight, it is already scaled by the time since the last think.
 * @property {number} raiseTo The alert level is raised to at least this.
 * @property {Vec3} position
 * @property {number} weight The stimulus becomes the alert's cause, unless the present cause weighs more.
 * @property {boolean} makesEnemy Whether the subject becomes the agent's enemy.
 * @property {boolean} isNew It is 0 for a sight that continues from the last think.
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
 * What an agent remembers about its enemy, the cause of its alert, and its home. All of its States and Tasks share this
 * memory. Times are on the World's clock.
 * @typedef {object} Memory
 * @property {bigint} enemy
 * @property {number} enemyTime When the enemy's position was last known.
 * @property {string} cause The kind of stimulus behind the alert. It is forgotten when the agent falls to rung 0.
 * @property {bigint} causeSubject
 * @property {number} causeTime
 * @property {bigint} incident The incident that the agent is dealing with.
 * @property {Vec3} enemyPosition The last known position of an enemy. It is kept after the enemy is forgotten.
 * @property {Vec3} causePosition
 * @property {Vec3} home
 *   Where the agent was spawned, if it has a ladder, senses, neighbors or a route. mst_world_set_home changes it.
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
 * One entry of an agent's blackboard, which is its named memory. An entry holds an agent, a position, both or neither.
 * All zeros is an empty entry. If the remembered agent is removed and the entry has no position, the entry keeps that
 * agent's last position.
 * @typedef {object} Recollection
 * @property {bigint} agent
 * @property {number} time When the entry was written, on the World's clock. It is ignored when you write an entry.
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
 * Tells a State how one of its tasks has ended.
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
 * One rule of a Flow, which is a State that runs child States one after another. The rule says what happens when
 * `child` ends with `outcome`.
 * @typedef {object} FlowRow
 * @property {string} child
 * @property {string} outcome "default" matches any outcome that has no rule of its own.
 * @property {string} next The child to run next, or the Flow's own outcome if `ends` is set.
 * @property {boolean} ends Whether the Flow ends.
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
 * The settings that decide how a World behaves. They are stored in its saves.
 * @typedef {object} SettingsDef
 * @property {keyof typeof declared.Rules} rules The default is MST_RULES_STANDARD.
 * @property {bigint} seed Seeds every agent's random numbers. The default is 0.
 * @property {number} updateInterval The seconds between a Machine's UPDATE messages. The default is 0.125.
 * @property {keyof typeof declared.Axis} up The default is MST_AXIS_Z.
 * @property {number} unitsPerMetre The host's units in one metre, from 1e-6 to 1e6. The default is 1.
 * @property {number} stepBudget
 *   The most handlers and changes of State in one think, spawn or chain of priority messages. It stops endless cycles.
 *   The default is 10,000.
 * @property {number} maxCommands
 *   The most commands that can wait to be drained. Queries, sounds and transitions each have the same limit. The
 *   default is 4,000,000.
 * @property {number} maxEvents The most events that can wait to be drained. The default is 10,000.
 * @property {number} maxNeighborEntries
 *   The most entries in all the neighbor lists of one tick. The default is 200,000,000.
 * @property {boolean} bufferedQueries
 *   Whether queries are queued for mst_world_drain_queries, if no callback answers them. The default is 0.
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
 * A World's time in seconds, its number of agents, and the numbers of rows that are waiting to be drained.
 * @typedef {object} WorldInfo
 * @property {number} time
 * @property {number} agents
 * @property {number} waitingCommands
 * @property {number} waitingQueries
 * @property {number} waitingEvents
 * @property {number} traceCount The number of trace records so far, including those that are no longer kept.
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
 * Describes one State on an agent's stack.
 * @typedef {object} StateInfo
 * @property {string} name
 * @property {string} machine For a Machine, the machine that it is running now.
 * @property {string} activity A Machine's machine state, a Brain's behaviour, a Flow's child or a Tree's node.
 * @property {bigint} target The agent that the State is acting on, or 0.
 * @property {keyof typeof declared.StateKind} kind
 * @property {number} rung Its rung on the alert ladder, or -1 if it is not a rung.
 * @property {boolean} entered It is 0 for a rung that the agent climbed past without stopping.
 * @property {number} suspendedMachines For a Machine, how many machines wait under the running one.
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
 * One relation that an agent has with another agent, or its own stance towards that agent.
 * @typedef {object} Relation
 * @property {bigint} other
 * @property {string} name The relation's name, or 0 for a stance.
 * @property {number} number The relation's number, or 0 for a stance.
 * @property {keyof typeof declared.Stance} stance It is MST_STANCE_FACTION for a relation.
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
 * A claim that `holder` has on `target`.
 * @typedef {object} Claim
 * @property {bigint} holder
 * @property {bigint} target
 * @property {string} purpose
 * @property {string} owner The holder's State that made the claim, or 0 if the host made it.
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
 * Multipliers for the acuity of one agent's senses, each from 0 to 1,000. A scale of 0 switches that sense off.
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
 * @property {boolean} isSeen Whether the target is in sight now.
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
 * Every factor in how well an observer sees a target now. Distances are in metres, and angles in degrees.
 * @typedef {object} SightReport
 * @property {string} text The report as one sentence.
 * @property {keyof typeof declared.Obstacle} obstacle
 * @property {number} distance From the observer's eyes to the target.
 * @property {number} range How far the observer can see a target in this light.
 * @property {number} angle From the facing to the target. With a vertical field, it is measured horizontally.
 * @property {number} elevation The target's angle above the facing. It is negative for a target below.
 * @property {number} light How well the target is lit.
 * @property {number} acuity The archetype's acuity, times the agent's sense scales.
 * @property {number} periphery The fraction of visibility that is left at this angle, from 0 to 1.
 * @property {number} visibility The combined result of the factors above.
 * @property {number} clearness The host's latest answer to the sight query, or 0 if there is none.
 * @property {number} awareness The observer's awareness of the target, from 0 to 1.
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
 * One point of a route, and what the agent does there. For a plain point, set `position` and leave the rest 0.
 * @typedef {object} Waypoint
 * @property {string} action
 *   Optional. The name of a task to run during the wait. In a waypoint that the library returns, it is "" for none, and
 *   is valid until the World is destroyed.
 * @property {number | null} wait The seconds to wait here. Without `has_wait`, the State uses its usual pause.
 * @property {Vec3} position
 * @property {Vec3 | null} facing The direction to face here, if `has_facing` is set. It may have any length except 0.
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
 * The facts about an agent's archetype that a tool needs to draw its senses.
 * @typedef {object} ArchetypeInfo
 * @property {string} name
 * @property {number} sightRange In the host's units.
 * @property {number} fieldOfView In degrees.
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
 * One rung of an alert ladder. A ladder chooses an agent's State by its alert level. The "alert index" is the number,
 * from 0, of the highest rung whose threshold the level has reached.
 * @typedef {object} Rung
 * @property {string} state The State that runs on this rung.
 * @property {number} threshold The alert level at which the rung starts.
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
 * Describes one task in an agent's lanes.
 * @typedef {object} TaskInfo
 * @property {bigint} task
 * @property {string} name
 * @property {string} lane
 * @property {string} owner The State that started the task.
 * @property {boolean} running Whether the task is running, rather than waiting or paused.
 * @property {boolean} onHost Whether it is a host task.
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
 * Describes one node of a Tree. Nodes are listed in the order in which they are written, so a parent comes first.
 * @typedef {object} NodeInfo
 * @property {string} state The name of the Tree.
 * @property {string} path Unique in the Tree, such as "retreat/task runTo". Traces use it to name the node.
 * @property {string} name The name that the author gave the node, or 0.
 * @property {string} kind The kind of node, such as "sequence" or "task".
 * @property {string} text What is written after the kind, such as "movement runTo", or 0.
 * @property {string} decorators The node's decorators, such as "if health < 30; cooldown 20", or 0.
 * @property {string} where The node's "file:line", if it is known.
 * @property {number} index The node's place in the Tree's list of nodes.
 * @property {number} parent The parent's index, or -1 for the root.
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
 * One factor in the score of a Brain's behaviour.
 * @typedef {object} Consideration
 * @property {string} name
 * @property {number} input The raw input, before its `bookends` scale it to the range from 0 to 1.
 * @property {number} score The curve's result, before it is compensated for the number of considerations.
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
 * One choice that a Brain has, which is a behaviour with a target, and its score.
 * @typedef {object} BrainOption
 * @property {string} behaviour
 * @property {string} excluded Why the option was not scored, or "" if it was.
 * @property {Consideration[]} considerations The array is valid for as long as the text is.
 * @property {bigint} target
 * @property {number} weight
 * @property {number} momentum The factor that favours the running behaviour.
 * @property {number} score
 * @property {boolean} wins Whether the Brain would choose this option.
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
 * One step in a trace. The meaning of `name`, `detail`, `subject`, `number` and `position` depends on `kind`.
 * @typedef {object} TraceRecord
 * @property {number} time
 * @property {bigint} agent
 * @property {bigint} key
 * @property {string} name
 * @property {string} detail
 * @property {string} cause The handler, hook, behaviour or stimulus that was running.
 * @property {string} where The "file:line" that was running, if it is known.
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
 * Says how well the saved agents fitted the present definitions.
 * @typedef {object} LoadReport
 * @property {number} agents
 * @property {number} statesKept
 * @property {number} statesDropped
 * @property {string} notes One line for each kind of thing that was dropped or changed, with its count.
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
 * One of the checks that the linter makes.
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
 * One problem that the linter has found.
 * @typedef {object} Finding
 * @property {Diagnostic} diagnostic
 * @property {string} rule The name of the rule that found it.
 * @property {string} where
 *   In a machine, "STATE" or "STATE.MESSAGE". Elsewhere, the name of the definition and then of its part.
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
 * A finding, with the further details that an editor can show.
 * @typedef {object} FullFinding
 * @property {Finding} finding
 * @property {string} story
 *   If an agent can get stuck, the shortest way for that to happen, with one line for each step. Otherwise "".
 * @property {string} scenario The story as a scenario for `mindstack trace`, or "" if none can be written.
 * @property {number} endLine
 *   With `end_column`, the place just after the word, string or bracket that the finding points at. It is 0 if unknown.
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
 * Options for a recorder.
 * @typedef {object} RecorderDef
 * @property {number} traceCapacity The most trace records that are kept between two samples. The default is 100,000.
 * @property {number} interval
 *   The seconds between samples of positions, facings and alert levels, or 0 for every tick. The default is 0.1.
 * @property {number} scoreInterval
 *   The seconds between samples of values, and of a Brain's scores while its choice is unchanged. The default is 0.5.
 * @property {number} maxBytes
 *   When the recording exceeds this size, its oldest quarter is dropped. At least 4,096. The default is 64 MiB.
 * @property {string} title Optional. The title that the replay shows.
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
 * A wall for the replay or the debugger to draw, given by its two ends in the host's units. Their heights are ignored.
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
 * Options for a monitor.
 * @typedef {object} MonitorDef
 * @property {number} fullDetailAgents
 *   If the World has more agents than this, only those that the tool follows are traced and streamed in full. The
 *   default is 200.
 * @property {number} maxBytes
 *   How much of the stream is kept for readers that fall behind. At least 65,536. The default is 32 MiB.
 * @property {string} title Optional. The title that the debugger shows.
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
 * The basic facts about the agent and its World.
 * @typedef {object} ContextInfo
 * @property {bigint} self The agent's id.
 * @property {bigint} key
 * @property {number} time The World's clock, in seconds.
 * @property {number} dt The seconds since the agent's last think, or 0 outside a think.
 * @property {number} alertLevel
 * @property {Vec3} up The unit vector that points up.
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
 * What the agent can know about another agent, or about itself.
 * @typedef {object} Observation
 * @property {bigint} key
 * @property {number} alertLevel
 * @property {Vec3} position
 * @property {Vec3} facing
 * @property {keyof typeof declared.Stance} stance It is the observer's stance towards the other agent.
 * @property {boolean} isSeen Whether the observer has the other agent in sight.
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
 * What the agent knows about the path to a place.
 * @typedef {object} PathInfo
 * @property {number} metres The walking distance. Until the host has answered, it is the straight-line distance.
 * @property {Vec3} end The reachable point nearest to the place, as far as the agent knows.
 * @property {boolean} isReachable
 * @property {boolean} isKnown Whether the host has answered recently, or the agent has given up on the place.
 */

/**
 * @param {number} at
 * @returns {PathInfo}
 */
export const readPathInfo = (at) => ({
  metres: view.getFloat64(at + 0, true),
  end: readVec3(at + 8),
  isReachable: view.getUint32(at + 20, true) !== 0,
  isKnown: view.getUint32(at + 24, true) !== 0,
});

/**
 * Options for a new task.
 * @typedef {object} TaskOptions
 * @property {boolean} keep Whether the task continues while its State is covered. If not, it is cancelled then.
 * @property {number} timeout The task times out after this many seconds at the front of its lane. 0 means never.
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
 * Describes a sandbox's scene. Its texts are valid until the sandbox is destroyed.
 * @typedef {object} SceneInfo
 * @property {string} name
 * @property {string} description
 * @property {number} seconds How long the scene is meant to run.
 * @property {number} tickLength The seconds in one step.
 * @property {number} tileSize In metres.
 * @property {number} storeyHeight The metres from one floor to the next.
 * @property {number} floors The number of floors, or 0 for a scene in open space.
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
 * An agent in a scene, with its name.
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
 * An actor's present condition, for a player's HUD.
 * @typedef {object} ActorStatus
 * @property {boolean} isSteered
 * @property {boolean} isHidden
 * @property {number} hitsTaken
 * @property {number} health How many hits bring the actor down. With 0, no number of hits does.
 * @property {keyof typeof declared.Action} atHand It is what mst_sandbox_interact would do now.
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
 * The totals of a run. They count from the start of the scene, even if the run was saved and resumed.
 * @typedef {object} SandboxSummary
 * @property {number} seconds
 * @property {bigint} hash The World's hash, as from mst_world_state_hash.
 * @property {number} catches The number of actors that were brought down.
 * @property {number} departures The number of actors that left, or that a State removed.
 * @property {number} faults
 * @property {number} hits
 * @property {number} spottings How many times an actor's `when_spotted` script has started.
 * @property {number} tasksFailed
 * @property {number} tasksSucceeded
 * @property {number} unknownRows The number of tasks and commands that the sandbox does not implement.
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
 * One sentence of the story, which is the sandbox's account in words of what has happened.
 * @typedef {object} StoryLine
 * @property {number} time
 * @property {string} text
 * @property {string} where The "file:line" that caused it, or "" if that is unknown.
 * @property {string[]} actors The names of the actors that the sentence is about.
 * @property {boolean} isProblem Whether it reports an event, or something that the sandbox could not do.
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
