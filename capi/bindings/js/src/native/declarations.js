// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.

export const MST_VERSION_MAJOR = 0;
export const MST_VERSION_MINOR = 1;
export const MST_VERSION_PATCH = 0;
export const MST_OK = 0;
export const MST_INVALID_ARGUMENT = 1;
/** A file or definition is malformed, or does not link. */
export const MST_BAD_DEFINITION = 2;
/** A file cannot be read or written. */
export const MST_FILE_ERROR = 3;
/** The agent has been removed, or never was. */
export const MST_STALE_AGENT = 4;
/** The handle was called from inside one of its own hooks or callbacks. */
export const MST_BUSY = 5;
/** A documented limit was met. */
export const MST_LIMIT = 6;
/** Saved data is truncated, corrupted, or from a later release. */
export const MST_BAD_SAVE = 7;
export const MST_SHORT_BUFFER = 8;
/** A bulk call did its work, but for the rows of removed agents. See mst_last_skipped. */
export const MST_ROWS_SKIPPED = 9;
/** A State's request broke a rule; an event says which. */
export const MST_REFUSED = 10;
export const MST_OUT_OF_MEMORY = 11;
/** Anything else, such as a callback's own failure. */
export const MST_FAILED = 12;
export const MST_RULES_STANDARD = 0;
export const MST_RULES_OOLITE = 1;
export const MST_AXIS_X = 0;
export const MST_AXIS_Y = 1;
export const MST_AXIS_Z = 2;
export const MST_FORMAT_OPENSTEP = 0;
export const MST_FORMAT_XML = 1;
export const MST_FORMAT_JSON = 2;
export const MST_SEVERITY_NOTE = 0;
export const MST_SEVERITY_WARNING = 1;
export const MST_SEVERITY_ERROR = 2;
export const MST_STANCE_NEUTRAL = 0;
export const MST_STANCE_FRIENDLY = 1;
export const MST_STANCE_ENEMY = 2;
export const MST_STANCE_ANY = 3;
export const MST_STANCE_FACTION = 4;
export const MST_STATE_CODE = 0;
export const MST_STATE_MACHINE = 1;
export const MST_STATE_BRAIN = 2;
export const MST_STATE_FLOW = 3;
export const MST_STATE_TREE = 4;
export const MST_OUTCOME_SUCCEEDED = 0;
export const MST_OUTCOME_FAILED = 1;
export const MST_OUTCOME_TIMED_OUT = 2;
export const MST_OUTCOME_CANCELLED = 3;
export const MST_TASK_RUNNING = 0;
export const MST_TASK_SUCCEEDED = 1;
export const MST_TASK_FAILED = 2;
/** Carry out the host command `name`. */
export const MST_COMMAND_PLAIN = 0;
/** Start the host task `name`, and report its outcome by `task`. */
export const MST_COMMAND_TASK_START = 1;
/** Another task has covered it. */
export const MST_COMMAND_TASK_SUSPEND = 2;
export const MST_COMMAND_TASK_RESUME = 3;
/** It was cancelled or timed out; no report is needed. */
export const MST_COMMAND_TASK_CANCEL = 4;
/** A State or a callback removed the agent. */
export const MST_COMMAND_REMOVED = 5;
/** `subject` has made the agent, from the archetype `name`, at `position`. */
export const MST_COMMAND_SPAWNED = 6;
export const MST_QUERY_SIGHT = 0;
export const MST_QUERY_SOUND = 1;
export const MST_QUERY_PATH = 2;
/** Another State is on top, and has entered or resumed. */
export const MST_TRANSITION_STATE = 0;
/** The alert index has changed. */
export const MST_TRANSITION_RUNG = 1;
/** The agent has another enemy, or none. */
export const MST_TRANSITION_ENEMY = 2;
/** A hook or callback failed, or a cycle was cut short. */
export const MST_EVENT_FAULT = 0;
/** A request broke a rule, and did nothing. */
export const MST_EVENT_REFUSED = 1;
/** A State, machine or value that was named does not exist. */
export const MST_EVENT_MISSING = 2;
/** An inbox or one of the World's queues was full. */
export const MST_EVENT_DROPPED = 3;
/** A machine asked for the script named in `message`, which is the host's to start. */
export const MST_EVENT_SCRIPT = 4;
/** It sees the target. */
export const MST_OBSTACLE_NONE = 0;
export const MST_OBSTACLE_NO_EYES = 1;
/** By an interrupt, or by a scale of 0. */
export const MST_OBSTACLE_SENSES_OFF = 2;
export const MST_OBSTACLE_DORMANT = 3;
/** The target is no threat, and has no tag that the observer notices. */
export const MST_OBSTACLE_NO_THREAT = 4;
/** It is a thing, and needs no second look. */
export const MST_OBSTACLE_ALREADY_NOTICED = 5;
export const MST_OBSTACLE_OUTSIDE_FIELD = 6;
export const MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD = 7;
export const MST_OBSTACLE_TOO_FAR = 8;
export const MST_OBSTACLE_TOO_DARK = 9;
/** The rules for the observer's neighbors leave it out. */
export const MST_OBSTACLE_NO_NEIGHBOR = 10;
/** Too many others are more visible. */
export const MST_OBSTACLE_CROWDED_OUT = 11;
export const MST_OBSTACLE_NOT_YET_LOOKED = 12;
/** Its query waits for the host, or for the budget. */
export const MST_OBSTACLE_UNANSWERED = 13;
/** So the host has answered. */
export const MST_OBSTACLE_BLOCKED = 14;
/** name: the archetype. */
export const MST_TRACE_SPAWN = 0;
export const MST_TRACE_REMOVE = 1;
/** name: the State. number: its rung, or -1. */
export const MST_TRACE_PUSH = 2;
/** name: the State. detail: its outcome. */
export const MST_TRACE_POP = 3;
/** name: the state. detail: the active machine. number: how many are suspended. */
export const MST_TRACE_MACHINE_STATE = 4;
/** name: a message put in the inbox. subject: its sender. */
export const MST_TRACE_POST = 5;
/** name: a message delivered. subject: its sender. number: 1 if it has priority. */
export const MST_TRACE_MESSAGE = 6;
/** name: a host command. detail: its argument. */
export const MST_TRACE_COMMAND = 7;
/** number: the new level. Decay is recorded only where it changes the index. */
export const MST_TRACE_ALERT = 8;
/** subject: the new enemy, or none. */
export const MST_TRACE_ENEMY = 9;
/** name: its kind. subject, position: what was noticed. number: 0 if a sight ends. */
export const MST_TRACE_STIMULUS = 10;
/** name: its kind. position: its origin. number: its range, in the host's units. */
export const MST_TRACE_SOUND = 11;
/** name: the task. detail: its lane. */
export const MST_TRACE_TASK_START = 12;
/** name: the task. detail: its outcome. */
export const MST_TRACE_TASK_END = 13;
/** name: the behaviour, or nothing. subject: its target. number: its score. */
export const MST_TRACE_DECISION = 14;
/** name: the kind of an event. */
export const MST_TRACE_EVENT = 15;
/**
 * name: the purpose. subject: the target. detail: "granted", "refused", "released" or "lost". number: the target's
 * capacity when it is granted or refused, or -1 if the target has gone.
 */
export const MST_TRACE_CLAIM = 16;
/**
 * name: a condition that failed, or an argument that is unknown. detail: the part of it that decided so. number: 0 if
 * that part is false, 1 if it is a comparison of position.x with position.y that is false, and -1 if unknown.
 */
export const MST_TRACE_CONDITION = 17;
/** name: the entry. subject, position: what it holds. number: 0 if cleared, else 1. */
export const MST_TRACE_REMEMBER = 18;
/** name: the relation, or else detail: a stance. subject: the other. number: its value. */
export const MST_TRACE_RELATION = 19;
/** name: the world value. number: what it is set to, or is added if detail is "add". */
export const MST_TRACE_WORLD_VALUE = 20;
/**
 * name: a node's path. number: its index. detail: "started", and then one of "succeeded", "failed" and "aborted"; or
 * "skipped" if it may not start.
 */
export const MST_TRACE_NODE = 21;
export const MST_PACE_WALK = 0;
export const MST_PACE_RUN = 1;
export const MST_PACE_SNEAK = 2;
export const MST_ACTION_NONE = 0;
export const MST_ACTION_CLIMB = 1;
export const MST_ACTION_HIDE = 2;
export const MST_ACTION_DOUSE = 3;
export const MST_ACTION_KNOCK_OUT = 4;

export const Status = Object.freeze({
  ok: 0,
  invalid_argument: 1,
  bad_definition: 2,
  file_error: 3,
  stale_agent: 4,
  busy: 5,
  limit: 6,
  bad_save: 7,
  short_buffer: 8,
  rows_skipped: 9,
  refused: 10,
  out_of_memory: 11,
  failed: 12,
});

export const Rules = Object.freeze({
  standard: 0,
  oolite: 1,
});

export const Axis = Object.freeze({
  x: 0,
  y: 1,
  z: 2,
});

export const Format = Object.freeze({
  openstep: 0,
  xml: 1,
  json: 2,
});

export const Severity = Object.freeze({
  note: 0,
  warning: 1,
  error: 2,
});

export const Stance = Object.freeze({
  neutral: 0,
  friendly: 1,
  enemy: 2,
  any: 3,
  faction: 4,
});

export const StateKind = Object.freeze({
  code: 0,
  machine: 1,
  brain: 2,
  flow: 3,
  tree: 4,
});

export const Outcome = Object.freeze({
  succeeded: 0,
  failed: 1,
  timed_out: 2,
  cancelled: 3,
});

export const Task = Object.freeze({
  running: 0,
  succeeded: 1,
  failed: 2,
});

export const CommandKind = Object.freeze({
  plain: 0,
  task_start: 1,
  task_suspend: 2,
  task_resume: 3,
  task_cancel: 4,
  removed: 5,
  spawned: 6,
});

export const QueryKind = Object.freeze({
  sight: 0,
  sound: 1,
  path: 2,
});

export const TransitionKind = Object.freeze({
  state: 0,
  rung: 1,
  enemy: 2,
});

export const EventKind = Object.freeze({
  fault: 0,
  refused: 1,
  missing: 2,
  dropped: 3,
  script: 4,
});

export const Obstacle = Object.freeze({
  none: 0,
  no_eyes: 1,
  senses_off: 2,
  dormant: 3,
  no_threat: 4,
  already_noticed: 5,
  outside_field: 6,
  outside_vertical_field: 7,
  too_far: 8,
  too_dark: 9,
  no_neighbor: 10,
  crowded_out: 11,
  not_yet_looked: 12,
  unanswered: 13,
  blocked: 14,
});

export const TraceKind = Object.freeze({
  spawn: 0,
  remove: 1,
  push: 2,
  pop: 3,
  machine_state: 4,
  post: 5,
  message: 6,
  command: 7,
  alert: 8,
  enemy: 9,
  stimulus: 10,
  sound: 11,
  task_start: 12,
  task_end: 13,
  decision: 14,
  event: 15,
  claim: 16,
  condition: 17,
  remember: 18,
  relation: 19,
  world_value: 20,
  node: 21,
});

export const Pace = Object.freeze({
  walk: 0,
  run: 1,
  sneak: 2,
});

export const Action = Object.freeze({
  none: 0,
  climb: 1,
  hide: 2,
  douse: 3,
  knock_out: 4,
});

export const enums = {
  Status,
  Rules,
  Axis,
  Format,
  Severity,
  Stance,
  StateKind,
  Outcome,
  Task,
  CommandKind,
  QueryKind,
  TransitionKind,
  EventKind,
  Obstacle,
  TraceKind,
  Pace,
  Action,
};

/** The size of each struct in bytes, and its fields. */
export const structs = {
  mst_vec3: {
    size: 12,
    fields: {
      x: { offset: 0, size: 4, stored: "Float32", meaning: "number" },
      y: { offset: 4, size: 4, stored: "Float32", meaning: "number" },
      z: { offset: 8, size: 4, stored: "Float32", meaning: "number" },
    },
  },
  mst_named_number: {
    size: 16,
    fields: {
      name: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      number: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
    },
  },
  mst_diagnostic: {
    size: 28,
    fields: {
      file: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      message: { offset: 4, size: 4, stored: "Uint32", meaning: "text" },
      text: { offset: 8, size: 4, stored: "Uint32", meaning: "text" },
      severity: { offset: 12, size: 4, stored: "Uint32", meaning: "Severity" },
      line: { offset: 16, size: 4, stored: "Uint32", meaning: "number" },
      column: { offset: 20, size: 4, stored: "Uint32", meaning: "number" },
      padding: { offset: 24, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_payload: {
    size: 48,
    fields: {
      sender: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      subject: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      incident: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      number: { offset: 24, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 32, size: 12, stored: "mst_vec3", meaning: "struct" },
      has_position: { offset: 44, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_message: {
    size: 56,
    fields: {
      name: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      payload: { offset: 8, size: 48, stored: "mst_payload", meaning: "struct" },
    },
  },
  mst_arguments: {
    size: 40,
    fields: {
      text: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      number: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      subject: { offset: 16, size: 8, stored: "BigUint64", meaning: "id" },
      position: { offset: 24, size: 12, stored: "mst_vec3", meaning: "struct" },
      has_position: { offset: 36, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_command: {
    size: 80,
    fields: {
      agent: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 8, size: 8, stored: "BigUint64", meaning: "bits" },
      name: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      text: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      task: { offset: 32, size: 8, stored: "BigUint64", meaning: "id" },
      subject: { offset: 40, size: 8, stored: "BigUint64", meaning: "id" },
      subject_key: { offset: 48, size: 8, stored: "BigUint64", meaning: "bits" },
      number: { offset: 56, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 64, size: 12, stored: "mst_vec3", meaning: "struct" },
      kind: { offset: 76, size: 2, stored: "Uint16", meaning: "CommandKind" },
      has_position: { offset: 78, size: 1, stored: "Uint8", meaning: "number" },
      padding: { offset: 79, size: 1, stored: "Uint8", meaning: "number" },
    },
  },
  mst_query: {
    size: 72,
    fields: {
      id: { offset: 0, size: 8, stored: "BigUint64", meaning: "bits" },
      agent: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      subject: { offset: 24, size: 8, stored: "BigUint64", meaning: "id" },
      subject_key: { offset: 32, size: 8, stored: "BigUint64", meaning: "bits" },
      from: { offset: 40, size: 12, stored: "mst_vec3", meaning: "struct" },
      to: { offset: 52, size: 12, stored: "mst_vec3", meaning: "struct" },
      kind: { offset: 64, size: 4, stored: "Uint32", meaning: "QueryKind" },
      padding: { offset: 68, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_answer: {
    size: 24,
    fields: {
      fraction: { offset: 0, size: 4, stored: "Float32", meaning: "number" },
      length: { offset: 4, size: 4, stored: "Float32", meaning: "number" },
      position: { offset: 8, size: 12, stored: "mst_vec3", meaning: "struct" },
      has_position: { offset: 20, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_transition: {
    size: 96,
    fields: {
      time: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      agent: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      name: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      previous: { offset: 32, size: 8, stored: "BigUint64", meaning: "symbol" },
      cause: { offset: 40, size: 8, stored: "BigUint64", meaning: "symbol" },
      alert_cause: { offset: 48, size: 8, stored: "BigUint64", meaning: "symbol" },
      subject: { offset: 56, size: 8, stored: "BigUint64", meaning: "id" },
      subject_key: { offset: 64, size: 8, stored: "BigUint64", meaning: "bits" },
      position: { offset: 72, size: 12, stored: "mst_vec3", meaning: "struct" },
      rung: { offset: 84, size: 4, stored: "Uint32", meaning: "number" },
      previous_rung: { offset: 88, size: 4, stored: "Uint32", meaning: "number" },
      kind: { offset: 92, size: 4, stored: "Uint32", meaning: "TransitionKind" },
    },
  },
  mst_event: {
    size: 48,
    fields: {
      time: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      agent: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      state: { offset: 24, size: 4, stored: "Uint32", meaning: "text" },
      file: { offset: 28, size: 4, stored: "Uint32", meaning: "text" },
      message: { offset: 32, size: 4, stored: "Uint32", meaning: "text" },
      text: { offset: 36, size: 4, stored: "Uint32", meaning: "text" },
      line: { offset: 40, size: 4, stored: "Uint32", meaning: "number" },
      kind: { offset: 44, size: 4, stored: "Uint32", meaning: "EventKind" },
    },
  },
  mst_stimulus: {
    size: 64,
    fields: {
      kind: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      subject: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      incident: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      add: { offset: 24, size: 8, stored: "Float64", meaning: "number" },
      raise_to: { offset: 32, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 40, size: 12, stored: "mst_vec3", meaning: "struct" },
      weight: { offset: 52, size: 4, stored: "Float32", meaning: "number" },
      makes_enemy: { offset: 56, size: 4, stored: "Uint32", meaning: "bool" },
      is_new: { offset: 60, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_memory: {
    size: 104,
    fields: {
      enemy: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      enemy_time: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      cause: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      cause_subject: { offset: 24, size: 8, stored: "BigUint64", meaning: "id" },
      cause_time: { offset: 32, size: 8, stored: "Float64", meaning: "number" },
      incident: { offset: 40, size: 8, stored: "BigUint64", meaning: "bits" },
      enemy_position: { offset: 48, size: 12, stored: "mst_vec3", meaning: "struct" },
      cause_position: { offset: 60, size: 12, stored: "mst_vec3", meaning: "struct" },
      home: { offset: 72, size: 12, stored: "mst_vec3", meaning: "struct" },
      home_facing: { offset: 84, size: 12, stored: "mst_vec3", meaning: "struct" },
      cause_weight: { offset: 96, size: 4, stored: "Float32", meaning: "number" },
      padding: { offset: 100, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_recollection: {
    size: 32,
    fields: {
      agent: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      time: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 16, size: 12, stored: "mst_vec3", meaning: "struct" },
      has_position: { offset: 28, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_task_result: {
    size: 32,
    fields: {
      task: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      name: { offset: 8, size: 8, stored: "BigUint64", meaning: "symbol" },
      lane: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      outcome: { offset: 24, size: 4, stored: "Uint32", meaning: "Outcome" },
      padding: { offset: 28, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_state_def: {
    size: 108,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      instance_size: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      user: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      create: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      destroy: { offset: 20, size: 4, stored: "Uint32", meaning: "pointer" },
      save: { offset: 24, size: 4, stored: "Uint32", meaning: "pointer" },
      restore: { offset: 28, size: 4, stored: "Uint32", meaning: "pointer" },
      enter: { offset: 32, size: 4, stored: "Uint32", meaning: "pointer" },
      think: { offset: 36, size: 4, stored: "Uint32", meaning: "pointer" },
      suspend: { offset: 40, size: 4, stored: "Uint32", meaning: "pointer" },
      resume: { offset: 44, size: 4, stored: "Uint32", meaning: "pointer" },
      exit: { offset: 48, size: 4, stored: "Uint32", meaning: "pointer" },
      on_message: { offset: 52, size: 4, stored: "Uint32", meaning: "pointer" },
      on_task_finished: { offset: 56, size: 4, stored: "Uint32", meaning: "pointer" },
      on_sight: { offset: 60, size: 4, stored: "Uint32", meaning: "pointer" },
      on_sound: { offset: 64, size: 4, stored: "Uint32", meaning: "pointer" },
      on_stimulus: { offset: 68, size: 4, stored: "Uint32", meaning: "pointer" },
      on_sight_lost: { offset: 72, size: 4, stored: "Uint32", meaning: "pointer" },
      tuning: { offset: 76, size: 4, stored: "Uint32", meaning: "pointer" },
      file: { offset: 80, size: 4, stored: "Uint32", meaning: "text" },
      tuning_count: { offset: 84, size: 4, stored: "Uint32", meaning: "number" },
      line: { offset: 88, size: 4, stored: "Uint32", meaning: "number" },
      thread_safe: { offset: 92, size: 4, stored: "Uint32", meaning: "bool" },
      check_alert_level: { offset: 96, size: 4, stored: "Uint32", meaning: "bool" },
      child_goes_on: { offset: 100, size: 4, stored: "Uint32", meaning: "pointer" },
      shift_origin: { offset: 104, size: 4, stored: "Uint32", meaning: "pointer" },
    },
  },
  mst_task_def: {
    size: 80,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      instance_size: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      user: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      create: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      destroy: { offset: 20, size: 4, stored: "Uint32", meaning: "pointer" },
      save: { offset: 24, size: 4, stored: "Uint32", meaning: "pointer" },
      restore: { offset: 28, size: 4, stored: "Uint32", meaning: "pointer" },
      start: { offset: 32, size: 4, stored: "Uint32", meaning: "pointer" },
      think: { offset: 36, size: 4, stored: "Uint32", meaning: "pointer" },
      suspend: { offset: 40, size: 4, stored: "Uint32", meaning: "pointer" },
      resume: { offset: 44, size: 4, stored: "Uint32", meaning: "pointer" },
      stop: { offset: 48, size: 4, stored: "Uint32", meaning: "pointer" },
      tuning: { offset: 52, size: 4, stored: "Uint32", meaning: "pointer" },
      file: { offset: 56, size: 4, stored: "Uint32", meaning: "text" },
      tuning_count: { offset: 60, size: 4, stored: "Uint32", meaning: "number" },
      line: { offset: 64, size: 4, stored: "Uint32", meaning: "number" },
      thread_safe: { offset: 68, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 72, size: 4, stored: "Uint32", meaning: "number" },
      shift_origin: { offset: 76, size: 4, stored: "Uint32", meaning: "pointer" },
    },
  },
  mst_command_def: {
    size: 20,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      thread_safe: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      run: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      user: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
    },
  },
  mst_batch: {
    size: 40,
    fields: {
      count: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      agents: { offset: 4, size: 4, stored: "Uint32", meaning: "pointer" },
      keys: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      replies: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      name: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      text: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      number: { offset: 32, size: 8, stored: "Float64", meaning: "number" },
    },
  },
  mst_batch_def: {
    size: 32,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      thread_safe: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      run: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      user: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      file: { offset: 20, size: 4, stored: "Uint32", meaning: "text" },
      line: { offset: 24, size: 4, stored: "Uint32", meaning: "number" },
      check_alert_level: { offset: 28, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_input_batch: {
    size: 16,
    fields: {
      agents: { offset: 0, size: 4, stored: "Uint32", meaning: "pointer" },
      keys: { offset: 4, size: 4, stored: "Uint32", meaning: "pointer" },
      targets: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      target_keys: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
    },
  },
  mst_input_def: {
    size: 28,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      thread_safe: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      evaluate: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      user: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      takes_target: { offset: 20, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 24, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_file: {
    size: 16,
    fields: {
      name: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      bytes: { offset: 4, size: 4, stored: "Uint32", meaning: "pointer" },
      byte_count: { offset: 8, size: 8, stored: "BigUint64", meaning: "count" },
    },
  },
  mst_flow_row: {
    size: 20,
    fields: {
      child: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      outcome: { offset: 4, size: 4, stored: "Uint32", meaning: "text" },
      next: { offset: 8, size: 4, stored: "Uint32", meaning: "text" },
      ends: { offset: 12, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 16, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_settings_def: {
    size: 56,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      rules: { offset: 4, size: 4, stored: "Uint32", meaning: "Rules" },
      seed: { offset: 8, size: 8, stored: "BigUint64", meaning: "bits" },
      update_interval: { offset: 16, size: 8, stored: "Float64", meaning: "number" },
      up: { offset: 24, size: 4, stored: "Uint32", meaning: "Axis" },
      units_per_metre: { offset: 28, size: 4, stored: "Float32", meaning: "number" },
      step_budget: { offset: 32, size: 4, stored: "Uint32", meaning: "number" },
      max_commands: { offset: 36, size: 4, stored: "Uint32", meaning: "number" },
      max_events: { offset: 40, size: 4, stored: "Uint32", meaning: "number" },
      max_neighbor_entries: { offset: 44, size: 4, stored: "Uint32", meaning: "number" },
      buffered_queries: { offset: 48, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 52, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_host_def: {
    size: 44,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      threads: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      parallel_for: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      answer_queries: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      user: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      release: { offset: 20, size: 4, stored: "Uint32", meaning: "pointer" },
      give_answers: { offset: 24, size: 4, stored: "Uint32", meaning: "pointer" },
      path_queries: { offset: 28, size: 4, stored: "Uint32", meaning: "bool" },
      query_budget: { offset: 32, size: 4, stored: "Uint32", meaning: "number" },
      reports_transitions: { offset: 36, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 40, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_world_info: {
    size: 56,
    fields: {
      time: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      agents: { offset: 8, size: 8, stored: "BigUint64", meaning: "count" },
      waiting_commands: { offset: 16, size: 8, stored: "BigUint64", meaning: "count" },
      waiting_queries: { offset: 24, size: 8, stored: "BigUint64", meaning: "count" },
      waiting_events: { offset: 32, size: 8, stored: "BigUint64", meaning: "count" },
      trace_count: { offset: 40, size: 8, stored: "BigUint64", meaning: "count" },
      waiting_transitions: { offset: 48, size: 8, stored: "BigUint64", meaning: "count" },
    },
  },
  mst_spawn_def: {
    size: 60,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      position_stride: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      facing_stride: { offset: 8, size: 4, stored: "Uint32", meaning: "number" },
      key_stride: { offset: 12, size: 4, stored: "Uint32", meaning: "number" },
      positions: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      facings: { offset: 20, size: 4, stored: "Uint32", meaning: "pointer" },
      keys: { offset: 24, size: 4, stored: "Uint32", meaning: "pointer" },
      faction: { offset: 28, size: 4, stored: "Uint32", meaning: "text" },
      tags: { offset: 32, size: 4, stored: "Uint32", meaning: "pointer" },
      values: { offset: 36, size: 4, stored: "Uint32", meaning: "pointer" },
      route: { offset: 40, size: 4, stored: "Uint32", meaning: "pointer" },
      tag_count: { offset: 44, size: 4, stored: "Uint32", meaning: "number" },
      value_count: { offset: 48, size: 4, stored: "Uint32", meaning: "number" },
      route_count: { offset: 52, size: 4, stored: "Uint32", meaning: "number" },
      padding: { offset: 56, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_state_info: {
    size: 48,
    fields: {
      name: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      machine: { offset: 8, size: 8, stored: "BigUint64", meaning: "symbol" },
      activity: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      target: { offset: 24, size: 8, stored: "BigUint64", meaning: "id" },
      kind: { offset: 32, size: 4, stored: "Uint32", meaning: "StateKind" },
      rung: { offset: 36, size: 4, stored: "Int32", meaning: "number" },
      entered: { offset: 40, size: 4, stored: "Uint32", meaning: "bool" },
      suspended_machines: { offset: 44, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_relation: {
    size: 24,
    fields: {
      other: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      name: { offset: 8, size: 8, stored: "BigUint64", meaning: "symbol" },
      number: { offset: 16, size: 4, stored: "Float32", meaning: "number" },
      stance: { offset: 20, size: 4, stored: "Uint32", meaning: "Stance" },
    },
  },
  mst_claim: {
    size: 32,
    fields: {
      holder: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      target: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      purpose: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      owner: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
    },
  },
  mst_sense_scales: {
    size: 8,
    fields: {
      sight: { offset: 0, size: 4, stored: "Float32", meaning: "number" },
      hearing: { offset: 4, size: 4, stored: "Float32", meaning: "number" },
    },
  },
  mst_awareness: {
    size: 24,
    fields: {
      observer: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      target: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      level: { offset: 16, size: 4, stored: "Float32", meaning: "number" },
      is_seen: { offset: 20, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_sight_report: {
    size: 52,
    fields: {
      text: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      obstacle: { offset: 4, size: 4, stored: "Uint32", meaning: "Obstacle" },
      distance: { offset: 8, size: 4, stored: "Float32", meaning: "number" },
      range: { offset: 12, size: 4, stored: "Float32", meaning: "number" },
      angle: { offset: 16, size: 4, stored: "Float32", meaning: "number" },
      elevation: { offset: 20, size: 4, stored: "Float32", meaning: "number" },
      light: { offset: 24, size: 4, stored: "Float32", meaning: "number" },
      acuity: { offset: 28, size: 4, stored: "Float32", meaning: "number" },
      periphery: { offset: 32, size: 4, stored: "Float32", meaning: "number" },
      visibility: { offset: 36, size: 4, stored: "Float32", meaning: "number" },
      clearness: { offset: 40, size: 4, stored: "Float32", meaning: "number" },
      awareness: { offset: 44, size: 4, stored: "Float32", meaning: "number" },
      padding: { offset: 48, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_waypoint: {
    size: 48,
    fields: {
      action: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      wait: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 16, size: 12, stored: "mst_vec3", meaning: "struct" },
      facing: { offset: 28, size: 12, stored: "mst_vec3", meaning: "struct" },
      has_wait: { offset: 40, size: 4, stored: "Uint32", meaning: "bool" },
      has_facing: { offset: 44, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_archetype_info: {
    size: 24,
    fields: {
      name: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      sight_range: { offset: 8, size: 4, stored: "Float32", meaning: "number" },
      field_of_view: { offset: 12, size: 4, stored: "Float32", meaning: "number" },
      neighbor_radius: { offset: 16, size: 4, stored: "Float32", meaning: "number" },
      padding: { offset: 20, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_rung: {
    size: 24,
    fields: {
      state: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      threshold: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      ceiling: { offset: 16, size: 8, stored: "Float64", meaning: "number" },
    },
  },
  mst_task_info: {
    size: 40,
    fields: {
      task: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      name: { offset: 8, size: 8, stored: "BigUint64", meaning: "symbol" },
      lane: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      owner: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      running: { offset: 32, size: 4, stored: "Uint32", meaning: "bool" },
      on_host: { offset: 36, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_node_info: {
    size: 64,
    fields: {
      state: { offset: 0, size: 8, stored: "BigUint64", meaning: "symbol" },
      path: { offset: 8, size: 8, stored: "BigUint64", meaning: "symbol" },
      name: { offset: 16, size: 8, stored: "BigUint64", meaning: "symbol" },
      kind: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      text: { offset: 32, size: 8, stored: "BigUint64", meaning: "symbol" },
      decorators: { offset: 40, size: 8, stored: "BigUint64", meaning: "symbol" },
      where: { offset: 48, size: 8, stored: "BigUint64", meaning: "symbol" },
      index: { offset: 56, size: 4, stored: "Int32", meaning: "number" },
      parent: { offset: 60, size: 4, stored: "Int32", meaning: "number" },
    },
  },
  mst_consideration: {
    size: 12,
    fields: {
      name: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      input: { offset: 4, size: 4, stored: "Float32", meaning: "number" },
      score: { offset: 8, size: 4, stored: "Float32", meaning: "number" },
    },
  },
  mst_option: {
    size: 48,
    fields: {
      behaviour: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      excluded: { offset: 4, size: 4, stored: "Uint32", meaning: "text" },
      considerations: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      target: { offset: 16, size: 8, stored: "BigUint64", meaning: "id" },
      consideration_count: { offset: 24, size: 4, stored: "Uint32", meaning: "number" },
      weight: { offset: 28, size: 4, stored: "Float32", meaning: "number" },
      momentum: { offset: 32, size: 4, stored: "Float32", meaning: "number" },
      score: { offset: 36, size: 4, stored: "Float32", meaning: "number" },
      wins: { offset: 40, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 44, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_trace_record: {
    size: 88,
    fields: {
      time: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      agent: { offset: 8, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 16, size: 8, stored: "BigUint64", meaning: "bits" },
      name: { offset: 24, size: 8, stored: "BigUint64", meaning: "symbol" },
      detail: { offset: 32, size: 8, stored: "BigUint64", meaning: "symbol" },
      cause: { offset: 40, size: 8, stored: "BigUint64", meaning: "symbol" },
      where: { offset: 48, size: 8, stored: "BigUint64", meaning: "symbol" },
      subject: { offset: 56, size: 8, stored: "BigUint64", meaning: "id" },
      number: { offset: 64, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 72, size: 12, stored: "mst_vec3", meaning: "struct" },
      kind: { offset: 84, size: 4, stored: "Uint32", meaning: "TraceKind" },
    },
  },
  mst_load_report: {
    size: 32,
    fields: {
      agents: { offset: 0, size: 8, stored: "BigUint64", meaning: "count" },
      states_kept: { offset: 8, size: 8, stored: "BigUint64", meaning: "count" },
      states_dropped: { offset: 16, size: 8, stored: "BigUint64", meaning: "count" },
      notes: { offset: 24, size: 4, stored: "Uint32", meaning: "text" },
    },
  },
  mst_lint_rule: {
    size: 8,
    fields: {
      name: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      summary: { offset: 4, size: 4, stored: "Uint32", meaning: "text" },
    },
  },
  mst_finding: {
    size: 36,
    fields: {
      diagnostic: { offset: 0, size: 28, stored: "mst_diagnostic", meaning: "struct" },
      rule: { offset: 28, size: 4, stored: "Uint32", meaning: "text" },
      where: { offset: 32, size: 4, stored: "Uint32", meaning: "text" },
    },
  },
  mst_full_finding: {
    size: 52,
    fields: {
      finding: { offset: 0, size: 36, stored: "mst_finding", meaning: "struct" },
      story: { offset: 36, size: 4, stored: "Uint32", meaning: "text" },
      scenario: { offset: 40, size: 4, stored: "Uint32", meaning: "text" },
      end_line: { offset: 44, size: 4, stored: "Uint32", meaning: "number" },
      end_column: { offset: 48, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_lint_def: {
    size: 36,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      strict: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      context: { offset: 8, size: 4, stored: "Uint32", meaning: "pointer" },
      allow: { offset: 12, size: 4, stored: "Uint32", meaning: "pointer" },
      ignore: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      context_count: { offset: 20, size: 4, stored: "Uint32", meaning: "number" },
      allow_count: { offset: 24, size: 4, stored: "Uint32", meaning: "number" },
      ignore_count: { offset: 28, size: 4, stored: "Uint32", meaning: "number" },
      padding: { offset: 32, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_recorder_def: {
    size: 40,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      trace_capacity: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      interval: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      score_interval: { offset: 16, size: 8, stored: "Float64", meaning: "number" },
      max_bytes: { offset: 24, size: 8, stored: "BigUint64", meaning: "count" },
      title: { offset: 32, size: 4, stored: "Uint32", meaning: "text" },
    },
  },
  mst_wall: {
    size: 24,
    fields: {
      from: { offset: 0, size: 12, stored: "mst_vec3", meaning: "struct" },
      to: { offset: 12, size: 12, stored: "mst_vec3", meaning: "struct" },
    },
  },
  mst_monitor_def: {
    size: 24,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      full_detail_agents: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      max_bytes: { offset: 8, size: 8, stored: "BigUint64", meaning: "count" },
      title: { offset: 16, size: 4, stored: "Uint32", meaning: "text" },
    },
  },
  mst_context_info: {
    size: 64,
    fields: {
      self: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      key: { offset: 8, size: 8, stored: "BigUint64", meaning: "bits" },
      time: { offset: 16, size: 8, stored: "Float64", meaning: "number" },
      dt: { offset: 24, size: 8, stored: "Float64", meaning: "number" },
      alert_level: { offset: 32, size: 8, stored: "Float64", meaning: "number" },
      up: { offset: 40, size: 12, stored: "mst_vec3", meaning: "struct" },
      units_per_metre: { offset: 52, size: 4, stored: "Float32", meaning: "number" },
      alert_index: { offset: 56, size: 4, stored: "Uint32", meaning: "number" },
      padding: { offset: 60, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_observation: {
    size: 48,
    fields: {
      key: { offset: 0, size: 8, stored: "BigUint64", meaning: "bits" },
      alert_level: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      position: { offset: 16, size: 12, stored: "mst_vec3", meaning: "struct" },
      facing: { offset: 28, size: 12, stored: "mst_vec3", meaning: "struct" },
      stance: { offset: 40, size: 4, stored: "Uint32", meaning: "Stance" },
      is_seen: { offset: 44, size: 4, stored: "Uint32", meaning: "bool" },
    },
  },
  mst_path: {
    size: 32,
    fields: {
      metres: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      end: { offset: 8, size: 12, stored: "mst_vec3", meaning: "struct" },
      is_reachable: { offset: 20, size: 4, stored: "Uint32", meaning: "bool" },
      is_known: { offset: 24, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 28, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_task_options: {
    size: 16,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      keep: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      timeout: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
    },
  },
  mst_sandbox_def: {
    size: 32,
    fields: {
      size: { offset: 0, size: 4, stored: "Uint32", meaning: "number" },
      threads: { offset: 4, size: 4, stored: "Uint32", meaning: "number" },
      seed: { offset: 8, size: 8, stored: "BigUint64", meaning: "bits" },
      name: { offset: 16, size: 4, stored: "Uint32", meaning: "text" },
      record: { offset: 20, size: 4, stored: "Uint32", meaning: "pointer" },
      narrate: { offset: 24, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 28, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_scene_info: {
    size: 40,
    fields: {
      name: { offset: 0, size: 4, stored: "Uint32", meaning: "text" },
      description: { offset: 4, size: 4, stored: "Uint32", meaning: "text" },
      seconds: { offset: 8, size: 8, stored: "Float64", meaning: "number" },
      tick_length: { offset: 16, size: 8, stored: "Float64", meaning: "number" },
      tile_size: { offset: 24, size: 4, stored: "Float32", meaning: "number" },
      storey_height: { offset: 28, size: 4, stored: "Float32", meaning: "number" },
      floors: { offset: 32, size: 4, stored: "Uint32", meaning: "number" },
      padding: { offset: 36, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_actor: {
    size: 16,
    fields: {
      agent: { offset: 0, size: 8, stored: "BigUint64", meaning: "id" },
      name: { offset: 8, size: 4, stored: "Uint32", meaning: "text" },
      name_length: { offset: 12, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_actor_status: {
    size: 24,
    fields: {
      is_steered: { offset: 0, size: 4, stored: "Uint32", meaning: "bool" },
      is_hidden: { offset: 4, size: 4, stored: "Uint32", meaning: "bool" },
      hits_taken: { offset: 8, size: 4, stored: "Uint32", meaning: "number" },
      health: { offset: 12, size: 4, stored: "Uint32", meaning: "number" },
      at_hand: { offset: 16, size: 4, stored: "Uint32", meaning: "Action" },
      padding: { offset: 20, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
  mst_sandbox_summary: {
    size: 88,
    fields: {
      seconds: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      hash: { offset: 8, size: 8, stored: "BigUint64", meaning: "bits" },
      catches: { offset: 16, size: 8, stored: "BigUint64", meaning: "count" },
      departures: { offset: 24, size: 8, stored: "BigUint64", meaning: "count" },
      faults: { offset: 32, size: 8, stored: "BigUint64", meaning: "count" },
      hits: { offset: 40, size: 8, stored: "BigUint64", meaning: "count" },
      spottings: { offset: 48, size: 8, stored: "BigUint64", meaning: "count" },
      tasks_failed: { offset: 56, size: 8, stored: "BigUint64", meaning: "count" },
      tasks_succeeded: { offset: 64, size: 8, stored: "BigUint64", meaning: "count" },
      unknown_rows: { offset: 72, size: 8, stored: "BigUint64", meaning: "count" },
      warnings: { offset: 80, size: 8, stored: "BigUint64", meaning: "count" },
    },
  },
  mst_story_line: {
    size: 32,
    fields: {
      time: { offset: 0, size: 8, stored: "Float64", meaning: "number" },
      text: { offset: 8, size: 4, stored: "Uint32", meaning: "text" },
      where: { offset: 12, size: 4, stored: "Uint32", meaning: "text" },
      actors: { offset: 16, size: 4, stored: "Uint32", meaning: "pointer" },
      actor_count: { offset: 20, size: 4, stored: "Uint32", meaning: "number" },
      is_problem: { offset: 24, size: 4, stored: "Uint32", meaning: "bool" },
      padding: { offset: 28, size: 4, stored: "Uint32", meaning: "number" },
    },
  },
};

/** The WebAssembly types of each callback's parameters and results. */
export const callbacks = {
  mst_release_fn: [["i32"], []],
  mst_create_fn: [["i32", "i32"], ["i32"]],
  mst_destroy_fn: [["i32", "i32"], []],
  mst_save_fn: [["i32", "i32", "i32"], ["i32"]],
  mst_restore_fn: [["i32", "i32", "i32"], ["i32"]],
  mst_shift_fn: [["i32", "i32", "i32"], []],
  mst_state_fn: [["i32", "i32", "i32"], []],
  mst_resume_fn: [["i32", "i32", "i32", "i64"], []],
  mst_message_fn: [["i32", "i32", "i32", "i32"], []],
  mst_result_fn: [["i32", "i32", "i32", "i32"], []],
  mst_stimulus_fn: [["i32", "i32", "i32", "i32"], []],
  mst_goes_on_fn: [["i32", "i32", "i32"], ["i32"]],
  mst_task_fn: [["i32", "i32", "i32"], []],
  mst_task_think_fn: [["i32", "i32", "i32"], ["i32"]],
  mst_task_stop_fn: [["i32", "i32", "i32", "i32"], []],
  mst_command_fn: [["i32", "i32", "i32"], []],
  mst_batch_fn: [["i32", "i32"], []],
  mst_input_fn: [["i32", "i32", "i32", "i32"], ["i32"]],
  mst_read_fn: [["i32", "i32", "i32", "i32"], ["i32"]],
  mst_job_fn: [["i32", "i32"], []],
  mst_parallel_for_fn: [["i32", "i32", "i32", "i32"], []],
  mst_answer_fn: [["i32", "i32", "i32", "i32"], ["i32"]],
  mst_give_answers_fn: [["i32", "i32", "i32", "i32"], ["i32"]],
};

/** Each function, and whether it returns a status. */
export const functions = {
  mst_version: false,
  mst_last_error: false,
  mst_set_last_error: true,
  mst_last_diagnostics: true,
  mst_last_skipped: true,
  mst_symbol_of: false,
  mst_convert: true,
  mst_curve_evaluate: true,
  mst_sin_degrees: false,
  mst_cos_degrees: false,
  mst_atan2_degrees: false,
  mst_random_fraction: true,
  mst_command_lane: false,
  mst_state_def_init: true,
  mst_task_def_init: true,
  mst_command_def_init: true,
  mst_input_def_init: true,
  mst_batch_def_init: true,
  mst_batch_get_rows: true,
  mst_batch_get_times: true,
  mst_batch_get_values: true,
  mst_batch_set_values: true,
  mst_batch_reply: true,
  mst_batch_fail: true,
  mst_writer_write: true,
  mst_writer_write_agent: true,
  mst_writer_write_task: true,
  mst_reader_read: true,
  mst_reader_read_agent: true,
  mst_reader_read_task: true,
  mst_reader_remaining: true,
  mst_library_create: true,
  mst_library_variant: true,
  mst_library_destroy: true,
  mst_library_load: true,
  mst_library_load_memory: true,
  mst_library_load_from: true,
  mst_library_load_shipdata: true,
  mst_library_load_shipdata_memory: true,
  mst_library_load_kit: true,
  mst_library_forget: true,
  mst_library_refresh: true,
  mst_last_refreshed: true,
  mst_library_add_state: true,
  mst_library_add_task: true,
  mst_library_add_command: true,
  mst_library_add_batched_command: true,
  mst_library_add_batched_state: true,
  mst_library_add_input: true,
  mst_library_add_flow: true,
  mst_library_check: true,
  mst_library_names: true,
  mst_library_remove: true,
  mst_library_to_json: true,
  mst_settings_def_init: true,
  mst_host_def_init: true,
  mst_spawn_def_init: true,
  mst_world_create: true,
  mst_world_destroy: true,
  mst_world_tick: true,
  mst_world_get_info: true,
  mst_world_get_time: true,
  mst_world_get_settings: true,
  mst_world_warnings: true,
  mst_world_symbol: true,
  mst_world_text: true,
  mst_world_spawn: true,
  mst_world_remove: true,
  mst_world_set_archetype: true,
  mst_world_is_alive: true,
  mst_world_agents: true,
  mst_world_find: true,
  mst_world_set_label: true,
  mst_world_get_label: true,
  mst_world_get_keys: true,
  mst_world_get_positions: true,
  mst_world_get_facings: true,
  mst_world_get_lights: true,
  mst_world_get_values: true,
  mst_world_have_tag: true,
  mst_world_get_factions: true,
  mst_world_get_alert_levels: true,
  mst_world_get_top_states: true,
  mst_world_set_positions: true,
  mst_world_set_facings: true,
  mst_world_set_lights: true,
  mst_world_set_values: true,
  mst_world_set_tags: true,
  mst_world_set_factions: true,
  mst_world_set_alert_levels: true,
  mst_world_set_think_interval: true,
  mst_world_set_dormant: true,
  mst_world_shift_origin: true,
  mst_world_get_stance: true,
  mst_world_set_stance: true,
  mst_world_blackboard_names: true,
  mst_world_world_value_names: true,
  mst_world_relation_names: true,
  mst_world_recall: true,
  mst_world_remember: true,
  mst_world_get_world_values: true,
  mst_world_set_world_values: true,
  mst_world_get_relations: true,
  mst_world_set_relations: true,
  mst_world_get_stances_towards: true,
  mst_world_set_stances_towards: true,
  mst_world_relations_of: true,
  mst_world_claims: true,
  mst_world_claims_on: true,
  mst_world_get_capacity: true,
  mst_world_claim: true,
  mst_world_release_claims: true,
  mst_world_post: true,
  mst_world_send_priority: true,
  mst_world_control_machine: true,
  mst_world_fix_draws: true,
  mst_world_drain_commands: true,
  mst_world_drain_queries: true,
  mst_world_drain_events: true,
  mst_world_drain_transitions: true,
  mst_world_lanes: true,
  mst_world_finish_task: true,
  mst_world_finish_tasks: true,
  mst_world_open_host_tasks: true,
  mst_world_answer_queries: true,
  mst_world_give_answers: true,
  mst_world_set_query_budget: true,
  mst_world_raise_alert_to: true,
  mst_world_add_alert: true,
  mst_world_set_enemy: true,
  mst_world_set_home: true,
  mst_world_set_route: true,
  mst_world_make_sound: true,
  mst_world_raise_stimulus: true,
  mst_world_get_awareness: true,
  mst_world_awareness_of: true,
  mst_world_why_not_seen: true,
  mst_world_get_sense_scales: true,
  mst_world_set_sense_scales: true,
  mst_world_set_waypoints: true,
  mst_world_waypoints: true,
  mst_world_get_waypoint_index: true,
  mst_world_get_archetype_info: true,
  mst_world_get_alert_index: true,
  mst_world_get_memory: true,
  mst_world_stack: true,
  mst_world_rungs: true,
  mst_world_inbox: true,
  mst_world_tasks: true,
  mst_world_running_nodes: true,
  mst_world_nodes: true,
  mst_world_tags: true,
  mst_world_route: true,
  mst_world_seen: true,
  mst_world_value_names: true,
  mst_world_neighbors: true,
  mst_world_all_neighbors: true,
  mst_world_neighbor_rows: true,
  mst_world_agents_around: true,
  mst_world_explain: true,
  mst_world_evaluate: true,
  mst_world_why: true,
  mst_world_start_tracing: true,
  mst_world_stop_tracing: true,
  mst_world_trace: true,
  mst_world_save: true,
  mst_world_save_file: true,
  mst_world_create_from_save: true,
  mst_world_create_from_file: true,
  mst_world_load_in_place: true,
  mst_world_reload: true,
  mst_world_reload_from: true,
  mst_world_get_load_report: true,
  mst_snapshot_create: true,
  mst_snapshot_destroy: true,
  mst_snapshot_get_size: true,
  mst_world_snapshot: true,
  mst_world_restore: true,
  mst_world_state_hash: true,
  mst_world_first_difference: true,
  mst_world_export_agents: true,
  mst_world_import_agents: true,
  mst_world_imported_agents: true,
  mst_lint_def_init: true,
  mst_lint_rules: true,
  mst_library_lint: true,
  mst_library_lint_fully: true,
  mst_recorder_def_init: true,
  mst_recorder_create: true,
  mst_recorder_destroy: true,
  mst_recorder_set_map: true,
  mst_recorder_set_walls: true,
  mst_recorder_set_label: true,
  mst_recorder_add_note: true,
  mst_recorder_sample: true,
  mst_recorder_get_lost_records: true,
  mst_recorder_save: true,
  mst_recorder_save_file: true,
  mst_monitor_def_init: true,
  mst_monitor_create: true,
  mst_monitor_destroy: true,
  mst_monitor_serve: true,
  mst_monitor_get_reloads: true,
  mst_monitor_set_map: true,
  mst_monitor_set_walls: true,
  mst_monitor_add_note: true,
  mst_monitor_request: true,
  mst_monitor_take_reply: true,
  mst_monitor_withdraw: true,
  mst_monitor_read: true,
  mst_context_get_info: true,
  mst_context_get_memory: true,
  mst_context_observe: true,
  mst_context_has_tag: true,
  mst_context_get_value: true,
  mst_context_set_tag: true,
  mst_context_set_value: true,
  mst_context_get_tuning: true,
  mst_context_random: true,
  mst_context_text: true,
  mst_context_heading: true,
  mst_context_route: true,
  mst_context_waypoint: true,
  mst_context_pass_waypoint: true,
  mst_context_ask_path: true,
  mst_context_path_to: true,
  mst_context_give_up: true,
  mst_context_get_awareness: true,
  mst_context_scale_senses: true,
  mst_context_neighbors: true,
  mst_context_nearest_neighbor: true,
  mst_context_random_neighbor: true,
  mst_context_nearest_seen: true,
  mst_context_neighbors_with: true,
  mst_context_recall: true,
  mst_context_remember: true,
  mst_context_get_world_value: true,
  mst_context_set_world_value: true,
  mst_context_add_world_value: true,
  mst_context_get_relation: true,
  mst_context_set_relation: true,
  mst_context_set_stance_towards: true,
  mst_context_claims_on: true,
  mst_context_holds_claim: true,
  mst_context_get_alert_threshold: true,
  mst_context_set_alert_level: true,
  mst_context_raise_alert_to: true,
  mst_context_add_alert: true,
  mst_context_hold_alert: true,
  mst_context_set_enemy: true,
  mst_context_set_alert_cause: true,
  mst_context_react: true,
  mst_context_reply: true,
  mst_context_post: true,
  mst_context_send_priority: true,
  mst_context_broadcast: true,
  mst_context_raise_alarm: true,
  mst_context_make_sound: true,
  mst_context_command: true,
  mst_context_spawn: true,
  mst_context_remove: true,
  mst_context_fail: true,
  mst_task_options_init: true,
  mst_state_base: false,
  mst_state_get_payload: true,
  mst_state_get_time_in_state: true,
  mst_state_check_alert_level: true,
  mst_state_push: true,
  mst_state_switch: true,
  mst_state_supervise: true,
  mst_state_end: true,
  mst_state_claim: true,
  mst_state_release_claims: true,
  mst_state_push_task: true,
  mst_state_queue_task: true,
  mst_state_switch_task: true,
  mst_state_clear_tasks: true,
  mst_state_front_task: true,
  mst_task_base: false,
  mst_task_get_id: true,
  mst_task_get_arguments: true,
  mst_task_get_elapsed: true,
  mst_sandbox_def_init: true,
  mst_sandbox_create: true,
  mst_sandbox_create_from_save: true,
  mst_sandbox_destroy: true,
  mst_sandbox_lint: true,
  mst_sandbox_get_world: true,
  mst_sandbox_get_scene: true,
  mst_sandbox_tiles: true,
  mst_sandbox_get_walking_distance: true,
  mst_sandbox_actors: true,
  mst_sandbox_step: true,
  mst_sandbox_run: true,
  mst_sandbox_commands: true,
  mst_sandbox_serve: true,
  mst_sandbox_steer: true,
  mst_sandbox_interact: true,
  mst_sandbox_stop_steering: true,
  mst_sandbox_get_status: true,
  mst_sandbox_get_summary: true,
  mst_sandbox_state_times: true,
  mst_sandbox_activity_times: true,
  mst_sandbox_story: true,
  mst_sandbox_recording: true,
  mst_sandbox_save: true,
  mst_sandbox_save_file: true,
  mst_sandbox_snapshot_create: true,
  mst_sandbox_snapshot_destroy: true,
  mst_sandbox_take_snapshot: true,
  mst_sandbox_restore: true,
};

/**
 * A pointer is an address in the module's memory.
 * @typedef {object} Callbacks
 * @property {(user: number) => void} mst_release_fn
 * @property {(user: number, self: number) => number} mst_create_fn
 *   `self` is the instance's own memory: `instance_size` bytes, aligned to 16 and at first zero.
 * @property {(user: number, self: number) => void} mst_destroy_fn
 * @property {(user: number, self: number, writer: number) => number} mst_save_fn
 * @property {(user: number, self: number, reader: number) => number} mst_restore_fn
 * @property {(user: number, self: number, offset: number) => void} mst_shift_fn
 * @property {(user: number, self: number, state: number) => void} mst_state_fn
 * @property {(user: number, self: number, state: number, outcome: bigint) => void} mst_resume_fn
 * @property {(user: number, self: number, state: number, message: number) => void} mst_message_fn
 * @property {(user: number, self: number, state: number, result: number) => void} mst_result_fn
 * @property {(user: number, self: number, state: number, stimulus: number) => void} mst_stimulus_fn
 * @property {(user: number, self: number, state: number) => number} mst_goes_on_fn
 * @property {(user: number, self: number, task: number) => void} mst_task_fn
 * @property {(user: number, self: number, task: number) => number} mst_task_think_fn
 * @property {(user: number, self: number, task: number, outcome: number) => void} mst_task_stop_fn
 * @property {(user: number, context: number, row: number) => void} mst_command_fn
 *   `row` is what the host would have drained, had the command been buffered.
 * @property {(user: number, batch: number) => void} mst_batch_fn
 *   It may read its World with the same calls as an mst_input_fn.
 * @property {(user: number, batch: number, out: number, count: number) => number} mst_input_fn
 *   Writes a number for each row. It must be a pure function: which rows it is asked for is not specified. Any status
 *   but MST_OK is a fault, and the batch reads as zeros. On whatever thread it runs, it may read its World, unless that
 *   is being destroyed, with mst_world_get_time, _is_alive, _find, _get_keys, _get_positions, _get_facings,
 *   _get_lights, _get_values, _have_tag, _get_factions, _get_alert_levels and _get_world_values. While agents think,
 *   these give what stood when the tick began.
 * @property {(user: number, name: number, bytes: number, size: number) => number} mst_read_fn
 *   Gives a file's bytes, which must last until the next call or the end of the load. Any other status than MST_OK
 *   means that there is no such file.
 * @property {(data: number, index: number) => void} mst_job_fn
 * @property {(user: number, count: number, job: number, data: number) => void} mst_parallel_for_fn
 *   Runs `job(data, i)` once for each i below `count`, on any threads, and returns when all have finished.
 * @property {(user: number, queries: number, fractions: number, count: number) => number} mst_answer_fn
 *   Runs on the thread that ticks. The fractions start as 1. Any status but MST_OK is a fault.
 * @property {(user: number, queries: number, answers: number, count: number) => number} mst_give_answers_fn
 *   The same with whole answers, which start with a fraction of 1 and otherwise as zeros.
 */

/**
 * A pointer is an address in the module's memory.
 * @typedef {object} Functions
 * @property {() => number} mst_version "major.minor.patch" of the library that is running.
 * @property {() => number} mst_last_error
 *   Why this thread's latest call that did not return MST_OK did not; "" if there was none. Valid until the next.
 * @property {(status: number, message: number) => number} mst_set_last_error
 *   For a library that is built on this one: makes `message` the thread's last error, and returns `status`.
 * @property {(out: number, capacity: number, count: number) => number} mst_last_diagnostics
 *   The located findings behind mst_last_error, if any. Here and in the next, MST_SHORT_BUFFER leaves that error be.
 * @property {(out: number, capacity: number, count: number) => number} mst_last_skipped
 *   The rows that this thread's latest MST_ROWS_SKIPPED skipped, counted from 0.
 * @property {(name: number) => bigint} mst_symbol_of The symbol of any bytes; 0 for null or "".
 * @property {(name: number, bytes: number, byte_count: number, format: number, out: number, capacity: number, size: number) => number} mst_convert
 *   Rewrites a file of any of the four formats as MST_FORMAT_ `format`. `name` is for messages.
 * @property {(curve: number, xs: number, ys: number, count: number) => number} mst_curve_evaluate
 *   `curve` is as a definitions file would have it: a name, or a dictionary in any text format. `ys` may be `xs`.
 * @property {(angle: number) => number} mst_sin_degrees
 *   Unlike libm's, these give the same bits on every processor, so States that use them stay reproducible.
 * @property {(angle: number) => number} mst_cos_degrees
 * @property {(y: number, x: number) => number} mst_atan2_degrees
 * @property {(stream: number, out: number) => number} mst_random_fraction
 *   Advances a SplitMix64 stream, which may start at any number, and draws from [0, 1).
 * @property {(row: number) => number} mst_command_lane
 *   Of a task's row: one more than its lane's place in mst_world_lanes. 0 for any other row, and for null.
 * @property {(def: number, size: number) => number} mst_state_def_init
 *   Each sets the defaults. `size` is the caller's sizeof of the struct.
 * @property {(def: number, size: number) => number} mst_task_def_init
 * @property {(def: number, size: number) => number} mst_command_def_init
 * @property {(def: number, size: number) => number} mst_input_def_init
 * @property {(def: number, size: number) => number} mst_batch_def_init
 * @property {(batch: number, out: number) => number} mst_batch_get_rows
 *   What the host would have drained for each agent, with its target.
 * @property {(batch: number, dt: number, time_in_state: number) => number} mst_batch_get_times
 *   Seconds since each agent's last think, and since it entered the batched State (0 for a command). Either may be
 *   null.
 * @property {(batch: number, name: number, out: number) => number} mst_batch_get_values
 *   The agents' own values, with all that they have written in this think.
 * @property {(batch: number, name: number, numbers: number) => number} mst_batch_set_values
 *   They take effect when the callback returns, and before the replies.
 * @property {(batch: number, row: number, message: number, payload: number) => number} mst_batch_reply
 *   Sets one row's reply, which may be any name. `payload` may be null.
 * @property {(batch: number, reason: number) => number} mst_batch_fail
 *   None of the call's replies or values take effect, and each of its agents has a fault with that reason.
 * @property {(writer: number, bytes: number, size: number) => number} mst_writer_write
 *   Write fixed-width numbers and no pointers, so that a save reads the same everywhere.
 * @property {(writer: number, agent: bigint) => number} mst_writer_write_agent
 *   An id that is written with one of these two also survives an export and import.
 * @property {(writer: number, task: bigint) => number} mst_writer_write_task
 * @property {(reader: number, out: number, size: number) => number} mst_reader_read
 *   Reading past the end of the instance's record is MST_BAD_SAVE, and fails `restore` whatever that returns.
 * @property {(reader: number, out: number) => number} mst_reader_read_agent
 * @property {(reader: number, out: number) => number} mst_reader_read_task
 * @property {(reader: number, out: number) => number} mst_reader_remaining
 *   Bytes not yet read. A State that gained a field can tell an older record by this.
 * @property {(out: number) => number} mst_library_create It starts with the stock definitions.
 * @property {(library: number, overrides: number, out: number) => number} mst_library_variant
 *   An independent copy with some values changed. `overrides` is optional text in the shape of a definitions file.
 * @property {(library: number) => number} mst_library_destroy `library` is optional. Its Worlds go on without it.
 * @property {(library: number, path: number) => number} mst_library_load
 *   A file, or every .plist, .json and .xml file in a folder and below it. `shipdata.plist` is read as shipdata.
 * @property {(library: number, files: number, count: number) => number} mst_library_load_memory
 * @property {(library: number, names: number, count: number, read: number, user: number) => number} mst_library_load_from
 *   Files that the host reads, as from an archive. Unless every name loads, those that are no definitions are passed
 *   over: folders, hidden files, READMEs and the like. `user` is optional, and is not kept.
 * @property {(library: number, path: number) => number} mst_library_load_shipdata
 *   Oolite's ships, as archetypes: `ai_type` and `like_ship` are read, and the other keys are the game's.
 * @property {(library: number, file: number) => number} mst_library_load_shipdata_memory
 * @property {(library: number, name: number) => number} mst_library_load_kit
 *   A kit that is built into the library, such as "stealth". It replaces stock definitions, but none of yours, be they
 *   earlier or later. Asking again changes nothing, and `mst_library_forget` takes the call back by the kit's name.
 * @property {(library: number, path: number) => number} mst_library_forget
 *   Takes back all that a file defined, or the files of a folder, and brings back what they had replaced. `path` may be
 *   the name of a file that was loaded from memory. A World sees the change when it reloads.
 * @property {(library: number, changed: number) => number} mst_library_refresh
 *   Reads the files and folders that were loaded by path again, as if they had been so at each load; a variant keeps
 *   its overrides on top. `*changed` becomes the number of files that have changed, come or gone. It reads every file,
 *   and other threads' calls on the library wait meanwhile.
 * @property {(out: number, capacity: number, count: number) => number} mst_last_refreshed
 *   The names of those files, in alphabetical order, for this thread's last mst_library_refresh that succeeded. They
 *   stay valid until its next.
 * @property {(library: number, name: number, def: number) => number} mst_library_add_state
 * @property {(library: number, name: number, def: number) => number} mst_library_add_task
 * @property {(library: number, name: number, def: number) => number} mst_library_add_command
 *   Makes a host command a callback. `name` has its colon, if it takes an argument; "*" stands for every host command
 *   that has no callback of its own.
 * @property {(library: number, name: number, def: number) => number} mst_library_add_batched_command
 *   The same, with one call for many agents. They are gathered at a Machine's UPDATE, a Tree's `do`, and a Brain's
 *   `on_start` and `on_think`. Anywhere else a batch has one row.
 * @property {(library: number, name: number, def: number) => number} mst_library_add_batched_state
 *   A State whose think is one call for many agents, and which a reply ends. It keeps its data in values.
 * @property {(library: number, name: number, def: number) => number} mst_library_add_input
 * @property {(library: number, name: number, start: number, rows: number, count: number, check_alert_level: number) => number} mst_library_add_flow
 * @property {(library: number, rules: number, out: number, capacity: number, count: number) => number} mst_library_check
 *   The errors and warnings that making a World under MST_RULES_ `rules` would give.
 * @property {(library: number, section: number, out: number, capacity: number, count: number) => number} mst_library_names
 *   The names in a section, in alphabetical order: "machines", "brains", "packs", "flows", "trees", "ladders",
 *   "archetypes", "stimuli", "factions", "scenes", or "states" and "tasks" for code.
 * @property {(library: number, section: number, name: number) => number} mst_library_remove
 *   Forgets a definition. A World keeps it until it reloads. "nullAI.plist" and the library's own kinds of stimulus can
 *   only be replaced.
 * @property {(library: number, section: number, name: number, out: number, capacity: number, size: number) => number} mst_library_to_json
 *   A definition as it was written, in JSON.
 * @property {(def: number, size: number) => number} mst_settings_def_init
 * @property {(def: number, size: number) => number} mst_host_def_init
 * @property {(def: number, size: number) => number} mst_spawn_def_init
 * @property {(library: number, settings: number, host: number, out: number) => number} mst_world_create
 *   Links the library, and reports every name that is unknown. `settings` and `host` are optional.
 * @property {(world: number) => number} mst_world_destroy
 *   `world` is optional. Every State exits, agent by agent, each stack from the top.
 * @property {(world: number, dt: number) => number} mst_world_tick
 *   Advances the clock by `dt` seconds, at least 0, and has every agent that is due think once.
 * @property {(world: number, out: number, out_size: number) => number} mst_world_get_info
 * @property {(world: number, out: number) => number} mst_world_get_time In seconds, as in mst_world_info.
 * @property {(world: number, out: number) => number} mst_world_get_settings
 *   `out` has been through mst_settings_def_init.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_warnings From linking.
 * @property {(world: number, name: number, out: number) => number} mst_world_symbol
 *   Gives a name's symbol, and makes the name known, so that traces and mst_world_text can give it back.
 * @property {(world: number, symbol: bigint, out: number) => number} mst_world_text
 *   "" for a symbol that the World has not met. Valid as long as the World. Hooks and callbacks may call it.
 * @property {(world: number, archetype: number, def: number, out: number, count: number) => number} mst_world_spawn
 *   `archetype` may also name a State, and is optional: without one, the agents have no Mind. `def` is optional. Their
 *   first States are entered at once.
 * @property {(world: number, agents: number, count: number) => number} mst_world_remove
 *   Their States exit, and what those send is delivered, before they go.
 * @property {(world: number, agents: number, count: number, archetype: number) => number} mst_world_set_archetype
 *   Their States exit, and the first State of `archetype`, which is as in mst_world_spawn, is entered at once. Each
 *   keeps its id, key, place, home, route, values, inbox, blackboard, relations and the claims on it. It swaps the old
 *   archetype's tags for the new one's, and takes the new faction and think interval unless the host gave it others. A
 *   value that is 0, and that only the new archetype lists, gets its starting number. Its alert level falls to 0, and
 *   it forgets its enemy and all that it has perceived.
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_is_alive
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_agents
 * @property {(world: number, key: bigint, out: number) => number} mst_world_find The agent with that key, or 0.
 * @property {(world: number, agent: bigint, text: number) => number} mst_world_set_label
 *   What why(), events, replays and the debugger call the agent: up to 1,024 bytes, or "" for none. It is saved and
 *   exported, but decides nothing, and so is not in the hash.
 * @property {(world: number, agent: bigint, out: number, capacity: number, size: number) => number} mst_world_get_label
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_keys
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_positions
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_facings
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_lights
 * @property {(world: number, agents: number, count: number, name: number, out: number, stride: number) => number} mst_world_get_values
 * @property {(world: number, agents: number, count: number, tag: number, out: number, stride: number) => number} mst_world_have_tag
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_factions
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_alert_levels
 * @property {(world: number, agents: number, count: number, out: number, stride: number) => number} mst_world_get_top_states
 *   Each agent's top State.
 * @property {(world: number, agents: number, count: number, positions: number, stride: number) => number} mst_world_set_positions
 * @property {(world: number, agents: number, count: number, facings: number, stride: number) => number} mst_world_set_facings
 *   Of any length but 0.
 * @property {(world: number, agents: number, count: number, lights: number, stride: number) => number} mst_world_set_lights
 *   How well each is lit: 0 is unseen, and 1, the default, is full light.
 * @property {(world: number, agents: number, count: number, name: number, values: number, stride: number) => number} mst_world_set_values
 * @property {(world: number, agents: number, count: number, tag: number, present: number) => number} mst_world_set_tags
 * @property {(world: number, agents: number, count: number, faction: number) => number} mst_world_set_factions
 *   `faction` is optional.
 * @property {(world: number, agents: number, count: number, levels: number, stride: number) => number} mst_world_set_alert_levels
 *   A change of level moves the stack at the agent's next think.
 * @property {(world: number, agents: number, count: number, interval: number, phases: number, stride: number) => number} mst_world_set_think_interval
 *   They think once in each `interval` seconds (0: every tick). A phase is a fraction of the interval, from 0 to 1.
 *   `phases` is optional: without it, the agents are spread evenly.
 * @property {(world: number, agents: number, count: number, dormant: number) => number} mst_world_set_dormant
 *   A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it.
 * @property {(world: number, offset: number) => number} mst_world_shift_origin
 *   Adds `offset` to every place that the World keeps, and to those of the rows and queries that wait. States and Tasks
 *   in C are told through their `shift_origin`. The trace and groups that have been exported stay as they are. Refused
 *   if a place would no longer be finite.
 * @property {(world: number, faction: number, towards: number, out: number) => number} mst_world_get_stance
 *   An MST_STANCE_ value, in one direction only. Both names are optional, for the agents that have no faction.
 * @property {(world: number, faction: number, towards: number, stance: number) => number} mst_world_set_stance
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_blackboard_names
 *   What the definitions declare. Any other name of an entry, a world value or a relation is MST_INVALID_ARGUMENT.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_world_value_names
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_relation_names
 * @property {(world: number, agents: number, count: number, entry: number, out: number, stride: number) => number} mst_world_recall
 * @property {(world: number, agents: number, count: number, entry: number, rows: number, stride: number) => number} mst_world_remember
 *   A row with neither a live agent nor a position clears the entry.
 * @property {(world: number, names: number, count: number, out: number, stride: number) => number} mst_world_get_world_values
 *   These two have a row for each name.
 * @property {(world: number, names: number, count: number, numbers: number, stride: number) => number} mst_world_set_world_values
 * @property {(world: number, agents: number, count: number, others: number, name: number, out: number, stride: number) => number} mst_world_get_relations
 *   A relation or a stance goes one way, from `agents[i]` to `others[i]`; a row is skipped if either has been removed.
 *   A relation is 0 until it is set. An agent keeps up to 1,024 stances and relations that are not 0; more is
 *   MST_LIMIT.
 * @property {(world: number, agents: number, count: number, others: number, name: number, numbers: number, stride: number) => number} mst_world_set_relations
 * @property {(world: number, agents: number, count: number, others: number, out: number, stride: number) => number} mst_world_get_stances_towards
 *   MST_STANCE_ values: the agent's own if it has one, and else that of their factions.
 * @property {(world: number, agents: number, count: number, others: number, stance: number) => number} mst_world_set_stances_towards
 *   MST_STANCE_FACTION takes the agent's own stance back. An agent that becomes a friend is no longer the enemy.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_relations_of
 *   All of an agent's relations, with its own stances.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_claims
 *   Those that the agent holds.
 * @property {(world: number, target: bigint, out: number, capacity: number, count: number) => number} mst_world_claims_on
 *   Those that are held on the target, one for each holder and purpose.
 * @property {(world: number, target: bigint, purpose: number, out: number) => number} mst_world_get_capacity
 *   How many may claim the target for that purpose at a time.
 * @property {(world: number, agent: bigint, target: bigint, purpose: number, granted: number) => number} mst_world_claim
 *   Claims at once for any agent, such as the player; `*granted` says whether the target had room. No State owns the
 *   claim, and no message is sent. An agent has up to 64 claims; more is MST_LIMIT.
 * @property {(world: number, agent: bigint, target: bigint, purpose: number) => number} mst_world_release_claims
 *   Ends the claims that mst_world_claim made for the agent: on `target`, or on all if that is 0; and for the optional
 *   `purpose`, or for all. The target may have been removed.
 * @property {(world: number, agents: number, count: number, messages: number, message_count: number) => number} mst_world_post
 *   To their inboxes. `message_count` is `count`, or 1 for the same message to all.
 * @property {(world: number, agents: number, count: number, messages: number, message_count: number) => number} mst_world_send_priority
 *   Likewise, but the handlers run before this returns, and so do those that they set off in other agents.
 * @property {(world: number, agent: bigint, command: number) => number} mst_world_control_machine
 *   Runs a built-in that steers the agent's Machine, which must be its top State, such as "setStateTo: FLEE".
 * @property {(world: number, roll: number, fraction: number) => number} mst_world_fix_draws
 *   For tests: `rollD: n` gives 1 + *roll mod n, and `randomPauseAI: a b` pauses for a + (b - a) * *fraction. Each is
 *   optional; without it, that draw is random again.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_commands
 *   These four are not lists: each takes the oldest rows, up to `capacity`, and `*count` is how many it took. Call it
 *   until that is less than `capacity`. Once warm, all but the one for events allocate nothing.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_queries
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_events
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_transitions
 *   There are none unless the host has `reports_transitions`. As many may wait as `max_commands` says.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_lanes
 *   The names of the lanes, for mst_command_lane. Ask again after a reload or a load.
 * @property {(world: number, task: bigint, outcome: number) => number} mst_world_finish_task
 *   Reports a host task as MST_OUTCOME_SUCCEEDED or _FAILED; its State hears at the next think. A late report is
 *   ignored.
 * @property {(world: number, tasks: number, count: number, stride: number, outcomes: number, outcome_count: number) => number} mst_world_finish_tasks
 *   The same for many. `outcome_count` is `count`, or 1 for the same outcome for all.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_open_host_tasks
 *   A TASK_START row for each host task whose own has been drained and that has not ended, followed by TASK_SUSPEND if
 *   it is covered.
 * @property {(world: number, ids: number, id_stride: number, fractions: number, fraction_stride: number, count: number) => number} mst_world_answer_queries
 *   Fractions are from 0 to 1. A late answer is ignored. For ids, `&queries[0].id` and sizeof(mst_query) will do.
 * @property {(world: number, ids: number, id_stride: number, answers: number, answer_stride: number, count: number) => number} mst_world_give_answers
 *   The same with whole answers, whose numbers must be finite and whose lengths at least 0.
 * @property {(world: number, queries: number) => number} mst_world_set_query_budget
 *   Takes the place of the host's `query_budget`, from the next tick on.
 * @property {(world: number, agent: bigint, level: number) => number} mst_world_raise_alert_to Never lowers the level.
 * @property {(world: number, agent: bigint, amount: number, source: bigint) => number} mst_world_add_alert
 *   A grace period may swallow small amounts that come from the same `source`, which may be 0.
 * @property {(world: number, agent: bigint, enemy: bigint) => number} mst_world_set_enemy An `enemy` of 0 forgets it.
 * @property {(world: number, agent: bigint, position: number, facing: number) => number} mst_world_set_home
 *   The post to which it goes back. `facing` is optional, and of any length but 0; without it, the old home's stays.
 * @property {(world: number, agent: bigint, points: number, count: number, stride: number) => number} mst_world_set_route
 *   Up to 1,024 points, for the agent's States to patrol.
 * @property {(world: number, position: number, loudness: number, source: bigint, kind: number, incident: bigint) => number} mst_world_make_sound
 *   A noise of `loudness` decibels, heard in the next tick. One with a `source` alerts only those who count it a
 *   threat. `kind` is optional: "sound".
 * @property {(world: number, agent: bigint, kind: number, payload: number, weight: number) => number} mst_world_raise_stimulus
 *   `kind` is from the `stimuli` section, and gives the weight unless the optional `weight` does. The optional
 *   payload's number, if higher than the kind's `raise_to`, takes its place.
 * @property {(world: number, agents: number, count: number, target: bigint, out: number, stride: number) => number} mst_world_get_awareness
 *   Each agent's awareness of one target, from 0 to 1, for a HUD. One whose archetype has no `awareness` has 1 for
 *   whatever it sees, and otherwise 0. A target that has been removed reads as 0.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_awareness_of
 *   A row for each target that the agent sees or is at all aware of.
 * @property {(world: number, agent: bigint, target: bigint, out: number, out_size: number) => number} mst_world_why_not_seen
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_sense_scales
 *   The host's own, which are multiplied with those that the agent's States set.
 * @property {(world: number, agents: number, count: number, scales: number, stride: number) => number} mst_world_set_sense_scales
 * @property {(world: number, agent: bigint, waypoints: number, count: number, stride: number, turns_back: number) => number} mst_world_set_waypoints
 *   A route of up to 1,024 points, which loops, or with `turns_back` is walked there and back. The agent begins a new
 *   route at its nearest point, and keeps its place from then on.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_waypoints
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_waypoint_index
 *   That of the point which the agent is bound for; -1 if it has no route.
 * @property {(world: number, agent: bigint, out: number, out_size: number) => number} mst_world_get_archetype_info
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_alert_index
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_memory
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_stack
 *   From the bottom, as are the rungs of its ladder.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_rungs
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_inbox
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_tasks
 *   By lane, each from its front.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_running_nodes
 *   Those of each Tree on its stack, from the bottom. A running node's parent is running too, and comes before it.
 * @property {(world: number, state: number, out: number, capacity: number, count: number) => number} mst_world_nodes
 *   All the nodes of a Tree, with its subtrees written out; none for another kind of State.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_tags
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_route
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_seen
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_value_names
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_neighbors
 *   As they stand now.
 * @property {(world: number, offsets: number, offset_capacity: number, offset_count: number, out: number, capacity: number, count: number) => number} mst_world_all_neighbors
 *   Two lists: the neighbors of agent i of mst_world_agents are `out[offsets[i]]` up to `out[offsets[i + 1]]`.
 * @property {(world: number, agents: number, agent_count: number, offsets: number, out: number, capacity: number, count: number) => number} mst_world_neighbor_rows
 *   The same for these agents, each given once, and faster: a neighbor is its index in `agents`, and is left out if it
 *   is not among them. `offsets` is optional, and has room for `agent_count + 1`. A removed agent's list is empty.
 *   `offsets` is written only when `out` is.
 * @property {(world: number, position: number, radius: number, tag: number, out: number, capacity: number, count: number) => number} mst_world_agents_around
 *   Those nearer to `position` than `radius`, in the host's units; with the optional `tag`, only those that have it.
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_explain
 *   Every option of the agent's Brain as it would be scored now: its top State, or else the nearest Brain that
 *   supervises that. None if there is no such Brain.
 * @property {(world: number, agents: number, count: number, targets: number, expression: number, out: number, stride: number) => number} mst_world_evaluate
 *   What an expression gives for each agent now: 1 or 0 for a condition, and NaN if it is unknown. `targets` is
 *   optional, and has one for each agent, or 0. It is compiled in each call; a mistake in it is MST_INVALID_ARGUMENT,
 *   which mst_last_diagnostics locates. It changes nothing, so `random` is the same until the next tick.
 * @property {(world: number, agent: bigint, out: number, capacity: number, size: number) => number} mst_world_why
 *   Why the agent is in its State, in words. It says more with tracing on.
 * @property {(world: number, capacity: number, agents: number, count: number) => number} mst_world_start_tracing
 *   Keeps the latest `capacity` records of `agents`; with none given, of all, and of those spawned later. Recorders and
 *   monitors have traces of their own, which these calls leave alone.
 * @property {(world: number) => number} mst_world_stop_tracing The records stay.
 * @property {(world: number, skip: bigint, out: number, capacity: number, count: number) => number} mst_world_trace
 *   The kept records that came after the first `skip` of mst_world_info's `trace_count`, oldest first.
 * @property {(world: number, out: number, capacity: number, size: number) => number} mst_world_save
 *   Asking for the size costs as much as saving, so keep the buffer, and grow it on MST_SHORT_BUFFER.
 * @property {(world: number, path: number) => number} mst_world_save_file Written whole or not at all.
 * @property {(library: number, bytes: number, size: number, host: number, out: number) => number} mst_world_create_from_save
 *   A new World from a save. `host` is optional.
 * @property {(library: number, path: number, host: number, out: number) => number} mst_world_create_from_file
 * @property {(world: number, bytes: number, size: number) => number} mst_world_load_in_place
 *   Replaces this World's agents, time and settings with a save's, under the library's present definitions.
 * @property {(world: number) => number} mst_world_reload
 *   Adopts the library's present definitions. Code States and Tasks are made again through `save` and `restore`.
 * @property {(world: number, library: number) => number} mst_world_reload_from
 *   The same with another library's, which is the World's library from then on. It need not outlive the World.
 * @property {(world: number, out: number, out_size: number) => number} mst_world_get_load_report
 *   Of the latest load, reload or import.
 * @property {(out: number) => number} mst_snapshot_create
 *   A World at one moment, for rollback. It fits only the World that filled it, until that reloads or loads a save. Use
 *   one again, and it keeps its memory. It holds undrained rows too. It may outlive its World, and be used by any one
 *   thread at a time.
 * @property {(snapshot: number) => number} mst_snapshot_destroy `snapshot` is optional.
 * @property {(snapshot: number, out: number) => number} mst_snapshot_get_size In bytes.
 * @property {(world: number, into: number) => number} mst_world_snapshot
 * @property {(world: number, from: number) => number} mst_world_restore
 * @property {(world: number, out: number) => number} mst_world_state_hash
 *   Of all that decides what happens next; undrained rows and events are left out. Comparable within one release.
 * @property {(world: number, other: number, out: number, capacity: number, size: number) => number} mst_world_first_difference
 *   The first agent and field in which the Worlds differ, in words; "" if their hashes are equal.
 * @property {(world: number, agents: number, count: number, out: number, capacity: number, size: number) => number} mst_world_export_agents
 *   Each agent needs a key, by which references to it and from it survive. They stay in this World.
 * @property {(world: number, bytes: number, size: number) => number} mst_world_import_agents
 *   Their timers go on from where they were. Refused if one of their keys is in use.
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_imported_agents
 *   The new ids that the latest import gave.
 * @property {(def: number, size: number) => number} mst_lint_def_init
 * @property {(out: number, capacity: number, count: number) => number} mst_lint_rules
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_library_lint
 *   What is wrong in `files`, if they were loaded into the library, which is not changed. The findings are in order of
 *   file and line, and stop at 1,000 a file. A file that cannot be parsed is a finding. `def` is optional.
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_library_lint_fully
 *   The same findings, each with its story and its end.
 * @property {(def: number, size: number) => number} mst_recorder_def_init
 * @property {(def: number, out: number) => number} mst_recorder_create
 *   It records one World, changes no result, and is for one thread at a time. `def` is optional.
 * @property {(recorder: number) => number} mst_recorder_destroy `recorder` is optional.
 * @property {(recorder: number, rows: number, row_count: number, tile_size: number, origin: number, light: number, light_count: number) => number} mst_recorder_set_map
 *   A backdrop of up to 2,048 by 2,048 tiles, one byte each: '#' is a wall, and anything else is floor. It lies in the
 *   plane across the up axis, from the first tile's outer corner at `origin`. `tile_size` is in the host's units.
 *   `light` has no items, or a level from 0 to 1 for each tile, row by row.
 * @property {(recorder: number, walls: number, count: number, height: number) => number} mst_recorder_set_walls
 *   The walls of the floor at `height` along the up axis, with or without a map of tiles. They replace that floor's
 *   earlier ones. There can be 16 such floors, with up to 100,000 walls each.
 * @property {(recorder: number, agent: bigint, text: number) => number} mst_recorder_set_label
 *   The name that the replay shows from the next sample, in place of the agent's own label.
 * @property {(recorder: number, text: number, agent: bigint) => number} mst_recorder_add_note
 *   A line of the host's own on the timeline, at the time of the latest sample. `agent` may be 0.
 * @property {(recorder: number, world: number) => number} mst_recorder_sample
 *   Call it after each tick. It traces every agent from the first call on, so make one before the first spawn too. That
 *   call also starts the World's own tracing, if the host never has. If one sample does not fit in `max_bytes`, that is
 *   MST_LIMIT, and the recording starts afresh.
 * @property {(recorder: number, out: number) => number} mst_recorder_get_lost_records
 *   Trace records that were overwritten before a sample took them.
 * @property {(recorder: number, out: number, capacity: number, size: number) => number} mst_recorder_save
 *   The recording so far. Recording may go on.
 * @property {(recorder: number, path: number) => number} mst_recorder_save_file Written whole or not at all.
 * @property {(def: number, size: number) => number} mst_monitor_def_init
 * @property {(def: number, out: number) => number} mst_monitor_create `def` is optional.
 * @property {(monitor: number) => number} mst_monitor_destroy `monitor` is optional. No other thread may be using it.
 * @property {(monitor: number, world: number, should_tick: number) => number} mst_monitor_serve
 *   Call it before each tick, and once a frame while the game is paused. Tick only if `*should_tick` is then true. It
 *   carries out the requests that wait, and adds to the stream. Until a request attaches it, it does next to nothing.
 * @property {(monitor: number, out: number) => number} mst_monitor_get_reloads
 *   How often a request has reloaded the World. Each time, the host's snapshots go stale.
 * @property {(monitor: number, rows: number, row_count: number, tile_size: number, origin: number, light: number, light_count: number) => number} mst_monitor_set_map
 *   These three are as a recorder's, but a change of the map or the walls starts the stream afresh. A note is dropped
 *   unless the monitor is attached.
 * @property {(monitor: number, walls: number, count: number, height: number) => number} mst_monitor_set_walls
 * @property {(monitor: number, text: number, agent: bigint) => number} mst_monitor_add_note
 * @property {(monitor: number, json: number, size: number, ticket: number) => number} mst_monitor_request
 *   Queues a request of `size` bytes of JSON, and gives a ticket for its reply. One that is malformed has its reply at
 *   once. It is MST_LIMIT if 64 are waiting.
 * @property {(monitor: number, ticket: bigint, json: number) => number} mst_monitor_take_reply
 *   `*json` becomes null until the request has been served. A reply is given once, and only the latest 256 are kept. It
 *   is valid until the same thread calls this again.
 * @property {(monitor: number, ticket: bigint, is_withdrawn: number) => number} mst_monitor_withdraw
 *   Takes a request back, unless it is too late for that.
 * @property {(monitor: number, cursor: number, bytes: number, size: number) => number} mst_monitor_read
 *   Gives some whole entries of the stream, or none; and moves `*cursor`, which is 0 at first, past them. They are
 *   valid until the same thread calls this again.
 * @property {(context: number, out: number, out_size: number) => number} mst_context_get_info
 * @property {(context: number, out: number) => number} mst_context_get_memory
 * @property {(context: number, agent: bigint, out: number, out_size: number) => number} mst_context_observe
 * @property {(context: number, agent: bigint, tag: number, out: number) => number} mst_context_has_tag
 * @property {(context: number, agent: bigint, name: number, out: number) => number} mst_context_get_value
 * @property {(context: number, tag: number, present: number) => number} mst_context_set_tag
 *   The tag or value must be known: named by a definition, or set once by the host.
 * @property {(context: number, name: number, number: number) => number} mst_context_set_value
 * @property {(context: number, key: number, out: number) => number} mst_context_get_tuning
 *   The archetype's number for a tuning key that a State or Task has declared.
 * @property {(context: number, out: number) => number} mst_context_random
 *   The next draw from the agent's own stream, in [0, 1).
 * @property {(context: number, symbol: bigint, out: number) => number} mst_context_text Valid until the hook returns.
 * @property {(context: number, degrees: number, out: number) => number} mst_context_heading
 *   The level unit vector at `degrees` around the up axis; 0 is the default facing.
 * @property {(context: number, out: number, capacity: number, count: number) => number} mst_context_route
 *   The points that the host gave with mst_world_set_route.
 * @property {(context: number, out: number, found: number) => number} mst_context_waypoint
 *   The point of the route that the agent is bound for, which at first is the nearest. With no route, `*found` is 0.
 * @property {(context: number) => number} mst_context_pass_waypoint
 *   Makes the next point of the route the one that it is bound for.
 * @property {(context: number, place: number) => number} mst_context_ask_path
 *   Asks the host for the way there, unless it is known. The agent is sent PATH_KNOWN within half a second.
 * @property {(context: number, place: number, out: number, out_size: number) => number} mst_context_path_to
 *   What the agent knows of the way there now. It asks nothing.
 * @property {(context: number, place: number, seconds: number) => number} mst_context_give_up
 *   Counts the place as unreachable for so many seconds, whatever the host says.
 * @property {(context: number, target: bigint, out: number) => number} mst_context_get_awareness
 *   From 0 to 1, as mst_world_get_awareness gives it.
 * @property {(context: number, sight: number, hearing: number) => number} mst_context_scale_senses
 *   Each is from 0 to 1,000. They hold until they are set again, and are multiplied with the host's.
 * @property {(context: number, tag: number, stance: number, out: number, capacity: number, count: number) => number} mst_context_neighbors
 *   Those that have the optional `tag`, and towards whom the agent has the MST_STANCE_ `stance`. Where there is none,
 *   the last three give 0.
 * @property {(context: number, tag: number, stance: number, out: number) => number} mst_context_nearest_neighbor
 * @property {(context: number, tag: number, stance: number, out: number) => number} mst_context_random_neighbor
 * @property {(context: number, out: number) => number} mst_context_nearest_seen
 * @property {(context: number, tags: number, tag_count: number, without_tags: number, without_count: number, stance: number, out: number, capacity: number, count: number) => number} mst_context_neighbors_with
 *   Those that have all of `tags` and none of `without_tags`. Each array has up to 64 names; more is MST_LIMIT.
 * @property {(context: number, entry: number, out: number) => number} mst_context_recall
 *   Each entry, world value and relation must be one that the definitions declare.
 * @property {(context: number, entry: number, agent: bigint, position: number) => number} mst_context_remember
 *   `agent` may be 0, and `position` is optional. With neither, it clears the entry.
 * @property {(context: number, name: number, out: number) => number} mst_context_get_world_value
 *   As it stood when the tick began, whatever has been written since.
 * @property {(context: number, name: number, number: number) => number} mst_context_set_world_value
 *   These two take effect at the end of this tick, in the order of the agents.
 * @property {(context: number, name: number, amount: number) => number} mst_context_add_world_value
 * @property {(context: number, other: bigint, name: number, out: number) => number} mst_context_get_relation
 *   The agent's own number about another; 0 if it has none. It keeps up to 1,024 stances and relations that are not 0.
 * @property {(context: number, other: bigint, name: number, number: number) => number} mst_context_set_relation
 * @property {(context: number, other: bigint, stance: number) => number} mst_context_set_stance_towards
 *   It overrides the stance of their factions, until it is set to MST_STANCE_FACTION. mst_context_observe reads it.
 * @property {(context: number, target: bigint, purpose: number, out: number) => number} mst_context_claims_on
 *   How many claims other agents held on the target when the tick began. In these two, `purpose` is optional: any.
 * @property {(context: number, target: bigint, purpose: number, out: number) => number} mst_context_holds_claim
 * @property {(context: number, rung: number, out: number) => number} mst_context_get_alert_threshold
 *   The level at which a rung of the agent's ladder starts; past the top rung, the maximum.
 * @property {(context: number, level: number) => number} mst_context_set_alert_level
 * @property {(context: number, level: number) => number} mst_context_raise_alert_to
 *   While a message with an incident is handled, these two act once per incident.
 * @property {(context: number, amount: number, source: bigint) => number} mst_context_add_alert
 * @property {(context: number, seconds: number) => number} mst_context_hold_alert
 *   The level does not decay for so many seconds from now. With 0, it decays again.
 * @property {(context: number, enemy: bigint) => number} mst_context_set_enemy
 *   Also notes where the enemy is now. 0 forgets the enemy.
 * @property {(context: number, kind: number, position: number, weight: number) => number} mst_context_set_alert_cause
 * @property {(context: number, stimulus: number) => number} mst_context_react
 *   The default reaction: raises the alert and remembers.
 * @property {(context: number, message: bigint) => number} mst_context_reply
 *   A priority message to the agent itself, with no payload: the cheapest way for a command to answer a Machine.
 * @property {(context: number, to: bigint, message: number, payload: number) => number} mst_context_post
 *   To an inbox: at once to its own, at the end of this tick to another's. Here and below, `payload` is optional.
 * @property {(context: number, to: bigint, message: number, payload: number) => number} mst_context_send_priority
 *   To a top State: its own as soon as the running hook allows, another's at the end of this tick.
 * @property {(context: number, message: number, range: number, audience: number, payload: number) => number} mst_context_broadcast
 *   Posts, in the next tick, to all within `range` who can hear it, and have the MST_STANCE_ `audience` towards it.
 * @property {(context: number, range: number, share: number) => number} mst_context_raise_alarm
 *   Gives friends within `range` an "alarm" stimulus: the alert's place, and `share` (0 to 1; usually 0.9) of its
 *   level.
 * @property {(context: number, loudness: number, kind: number) => number} mst_context_make_sound
 *   A noise at the agent's position; `loudness` is in decibels. `kind` is optional: "sound".
 * @property {(context: number, name: number, arguments_: number) => number} mst_context_command
 *   A host command: its callback runs at once, or else a row is added. `arguments` is optional.
 * @property {(context: number, archetype: number, position: number) => number} mst_context_spawn
 *   Makes an agent at the end of this tick, at the optional `position`, or else where this one stands. `archetype` is
 *   as in mst_world_spawn. This agent is sent SPAWNED, with the new one as its subject, and the host gets a SPAWNED
 *   row.
 * @property {(context: number, agent: bigint) => number} mst_context_remove Removes an agent at the end of this tick.
 * @property {(context: number, reason: number) => number} mst_context_fail Reports a fault, without ending the hook.
 * @property {(options: number, size: number) => number} mst_task_options_init
 * @property {(state: number) => number} mst_state_base
 *   The context for the mst_context_ functions; null if `state` is. There is no way back.
 * @property {(state: number, out: number) => number} mst_state_get_payload
 *   What the State was entered with: the payload given, or else the message that was being handled, or else the payload
 *   of the State that asked for it.
 * @property {(state: number, out: number) => number} mst_state_get_time_in_state Seconds since it was entered.
 * @property {(state: number, check: number) => number} mst_state_check_alert_level
 *   Whether this State, if it is not a rung, ends when the alert index changes.
 * @property {(state: number, name: number, payload: number) => number} mst_state_push
 *   A request takes effect when the hook returns. The first wins; a later or a forbidden one is MST_REFUSED.
 * @property {(state: number, name: number, payload: number) => number} mst_state_switch
 * @property {(state: number, name: number, payload: number) => number} mst_state_supervise
 *   Pushes a child, about which the hook `child_goes_on` is asked in each think. This State's tasks go on under it.
 * @property {(state: number, outcome: number, payload: number) => number} mst_state_end
 *   `outcome` is optional. The payload goes to the State that a Flow runs next.
 * @property {(state: number, target: bigint, purpose: number, score: number) => number} mst_state_claim
 *   Asks for a claim, which the end of the tick grants to the highest scores while the target has room. The answer is
 *   the message CLAIMED or CLAIM_REFUSED, whose subject is the target. The claim ends with the State, or with
 *   CLAIM_LOST if the target is removed. An agent has up to 64. In these two, a target that has been removed is no
 *   error.
 * @property {(state: number, target: bigint, purpose: number) => number} mst_state_release_claims
 *   Gives up this State's claims: on `target`, or on all if that is 0; and for the optional `purpose`, or for all.
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_push_task
 *   `name` is a registered Task, or else a host task. Push covers the lane's front task, queue waits behind the last,
 *   and switch cancels the front one. `arguments`, `options` and `out` are optional. They may return MST_REFUSED.
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_queue_task
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_switch_task
 * @property {(state: number, lane: number) => number} mst_state_clear_tasks
 * @property {(state: number, lane: number, out: number) => number} mst_state_front_task
 *   The name of the lane's front task, or 0.
 * @property {(task: number) => number} mst_task_base The context for the mst_context_ functions; null if `task` is.
 * @property {(task: number, out: number) => number} mst_task_get_id
 * @property {(task: number, out: number) => number} mst_task_get_arguments Their text is valid until the hook returns.
 * @property {(task: number, out: number) => number} mst_task_get_elapsed
 *   Seconds that it has been at the front of its lane.
 * @property {(def: number, size: number) => number} mst_sandbox_def_init
 * @property {(library: number, def: number, out: number) => number} mst_sandbox_create
 *   `def` is optional. Mistakes in the scene are MST_BAD_DEFINITION. The Library need not outlive the sandbox.
 * @property {(library: number, bytes: number, size: number, def: number, out: number) => number} mst_sandbox_create_from_save
 *   Goes on from what mst_sandbox_save gave, under the Library's present definitions.
 * @property {(sandbox: number) => number} mst_sandbox_destroy `sandbox` is optional. Its World goes with it.
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_sandbox_lint
 *   As mst_library_lint_fully, and it also reads each scene as a sandbox would.
 * @property {(sandbox: number, out: number) => number} mst_sandbox_get_world
 *   The sandbox owns it, so mst_world_destroy refuses it. Between steps you may read it, change it and spawn in it, but
 *   leave ticking, draining and restoring to the sandbox.
 * @property {(sandbox: number, out: number, out_size: number) => number} mst_sandbox_get_scene
 * @property {(sandbox: number, floor: number, out: number, capacity: number, size: number) => number} mst_sandbox_tiles
 *   One floor's tiles as text, with a newline after each row. The ground floor is 0.
 * @property {(sandbox: number, from: number, to: number, out: number) => number} mst_sandbox_get_walking_distance
 *   The metres on foot, as the sandbox answers a path query; infinity if there is no way.
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_actors
 *   Those who are there now, in the order in which they came. Doors, lamps, hiding places and stairs come first.
 * @property {(sandbox: number) => number} mst_sandbox_step One tick.
 * @property {(sandbox: number, seconds: number) => number} mst_sandbox_run
 *   As many steps as come nearest to `seconds`, which is from 0 to 1e9.
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_commands
 *   The rows that the World had for its host in the latest mst_sandbox_step; none after a run or a restore.
 * @property {(sandbox: number, monitor: number, should_step: number) => number} mst_sandbox_serve
 *   mst_monitor_serve for its World, which also gives the monitor the scene's map and story.
 * @property {(sandbox: number, agent: bigint, direction: number, pace: number) => number} mst_sandbox_steer
 *   Takes an actor over from its script and its moving tasks. It keeps going that way at the MST_PACE_ `pace` until it
 *   is steered again, and slides along walls. A `direction` shorter than 1 is slower, zero stands still, and z is not
 *   read. These four refuse a fixture.
 * @property {(sandbox: number, agent: bigint, out: number) => number} mst_sandbox_interact
 *   Has a steered actor stop, and deal with the nearest thing in its reach; and gives the MST_ACTION_. Steering it away
 *   breaks that off.
 * @property {(sandbox: number, agent: bigint) => number} mst_sandbox_stop_steering
 *   Its script goes on with the step that was broken off.
 * @property {(sandbox: number, agent: bigint, out: number, out_size: number) => number} mst_sandbox_get_status
 * @property {(sandbox: number, out: number, out_size: number) => number} mst_sandbox_get_summary
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_state_times
 *   Agent-seconds with each State on top, in order of name.
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_activity_times
 *   The same for each Machine's state, Brain's behaviour and Tree's activity, as "State/activity".
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_story
 *   Since this sandbox was made, up to 10,000 lines. Without `narrate` it has only the problems.
 * @property {(sandbox: number, out: number, capacity: number, size: number) => number} mst_sandbox_recording
 *   What mst_recorder_save would give. It needs `record`.
 * @property {(sandbox: number, out: number, capacity: number, size: number) => number} mst_sandbox_save
 *   The World's save, and the sandbox's own state.
 * @property {(sandbox: number, path: number) => number} mst_sandbox_save_file The file is written whole or not at all.
 * @property {(out: number) => number} mst_sandbox_snapshot_create
 *   For rollback. A snapshot can be filled again and again, and fits only the sandbox that filled it last.
 * @property {(snapshot: number) => number} mst_sandbox_snapshot_destroy `snapshot` is optional.
 * @property {(sandbox: number, into: number) => number} mst_sandbox_take_snapshot
 * @property {(sandbox: number, from: number) => number} mst_sandbox_restore
 */
