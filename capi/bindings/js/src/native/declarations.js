// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.

export const MST_VERSION_MAJOR = 0;
export const MST_VERSION_MINOR = 1;
export const MST_VERSION_PATCH = 0;
export const MST_OK = 0;
export const MST_INVALID_ARGUMENT = 1;
export const MST_BAD_DEFINITION = 2;
export const MST_FILE_ERROR = 3;
export const MST_STALE_AGENT = 4;
export const MST_BUSY = 5;
export const MST_LIMIT = 6;
export const MST_BAD_SAVE = 7;
export const MST_SHORT_BUFFER = 8;
export const MST_ROWS_SKIPPED = 9;
export const MST_REFUSED = 10;
export const MST_OUT_OF_MEMORY = 11;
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
export const MST_COMMAND_PLAIN = 0;
export const MST_COMMAND_TASK_START = 1;
export const MST_COMMAND_TASK_SUSPEND = 2;
export const MST_COMMAND_TASK_RESUME = 3;
export const MST_COMMAND_TASK_CANCEL = 4;
export const MST_COMMAND_REMOVED = 5;
export const MST_COMMAND_SPAWNED = 6;
export const MST_QUERY_SIGHT = 0;
export const MST_QUERY_SOUND = 1;
export const MST_QUERY_PATH = 2;
export const MST_TRANSITION_STATE = 0;
export const MST_TRANSITION_RUNG = 1;
export const MST_TRANSITION_ENEMY = 2;
export const MST_EVENT_FAULT = 0;
export const MST_EVENT_REFUSED = 1;
export const MST_EVENT_MISSING = 2;
export const MST_EVENT_DROPPED = 3;
export const MST_EVENT_SCRIPT = 4;
export const MST_OBSTACLE_NONE = 0;
export const MST_OBSTACLE_NO_EYES = 1;
export const MST_OBSTACLE_SENSES_OFF = 2;
export const MST_OBSTACLE_DORMANT = 3;
export const MST_OBSTACLE_NO_THREAT = 4;
export const MST_OBSTACLE_ALREADY_NOTICED = 5;
export const MST_OBSTACLE_OUTSIDE_FIELD = 6;
export const MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD = 7;
export const MST_OBSTACLE_TOO_FAR = 8;
export const MST_OBSTACLE_TOO_DARK = 9;
export const MST_OBSTACLE_NO_NEIGHBOR = 10;
export const MST_OBSTACLE_CROWDED_OUT = 11;
export const MST_OBSTACLE_NOT_YET_LOOKED = 12;
export const MST_OBSTACLE_UNANSWERED = 13;
export const MST_OBSTACLE_BLOCKED = 14;
export const MST_TRACE_SPAWN = 0;
export const MST_TRACE_REMOVE = 1;
export const MST_TRACE_PUSH = 2;
export const MST_TRACE_POP = 3;
export const MST_TRACE_MACHINE_STATE = 4;
export const MST_TRACE_POST = 5;
export const MST_TRACE_MESSAGE = 6;
export const MST_TRACE_COMMAND = 7;
export const MST_TRACE_ALERT = 8;
export const MST_TRACE_ENEMY = 9;
export const MST_TRACE_STIMULUS = 10;
export const MST_TRACE_SOUND = 11;
export const MST_TRACE_TASK_START = 12;
export const MST_TRACE_TASK_END = 13;
export const MST_TRACE_DECISION = 14;
export const MST_TRACE_EVENT = 15;
export const MST_TRACE_CLAIM = 16;
export const MST_TRACE_CONDITION = 17;
export const MST_TRACE_REMEMBER = 18;
export const MST_TRACE_RELATION = 19;
export const MST_TRACE_WORLD_VALUE = 20;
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
    size: 48,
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
      save_limits: { offset: 44, size: 4, stored: "Uint32", meaning: "pointer" },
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
  mst_path_info: {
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
  mst_recorder_add_floor: true,
  mst_recorder_set_lamp_radius: true,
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
  mst_monitor_add_floor: true,
  mst_monitor_set_lamp_radius: true,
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
  mst_sandbox_story: true,
  mst_sandbox_recording: true,
  mst_sandbox_save: true,
};

/**
 * A pointer is an address in the module's memory.
 * @typedef {object} Callbacks
 * @property {(user: number) => void} mst_release_fn
 * @property {(user: number, self: number) => number} mst_create_fn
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
 * @property {(user: number, batch: number) => void} mst_batch_fn
 * @property {(user: number, batch: number, out: number, count: number) => number} mst_input_fn
 * @property {(user: number, name: number, bytes: number, size: number) => number} mst_read_fn
 * @property {(data: number, index: number) => void} mst_job_fn
 * @property {(user: number, count: number, job: number, data: number) => void} mst_parallel_for_fn
 * @property {(user: number, queries: number, fractions: number, count: number) => number} mst_answer_fn
 * @property {(user: number, queries: number, answers: number, count: number) => number} mst_give_answers_fn
 */

/**
 * A pointer is an address in the module's memory.
 * @typedef {object} Functions
 * @property {() => number} mst_version
 * @property {() => number} mst_last_error
 * @property {(status: number, message: number) => number} mst_set_last_error
 * @property {(out: number, capacity: number, count: number) => number} mst_last_diagnostics
 * @property {(out: number, capacity: number, count: number) => number} mst_last_skipped
 * @property {(name: number) => bigint} mst_symbol_of
 * @property {(name: number, bytes: number, byte_count: number, format: number, out: number, capacity: number, size: number) => number} mst_convert
 * @property {(curve: number, xs: number, ys: number, count: number) => number} mst_curve_evaluate
 * @property {(angle: number) => number} mst_sin_degrees
 * @property {(angle: number) => number} mst_cos_degrees
 * @property {(y: number, x: number) => number} mst_atan2_degrees
 * @property {(stream: number, out: number) => number} mst_random_fraction
 * @property {(row: number) => number} mst_command_lane
 * @property {(def: number, size: number) => number} mst_state_def_init
 * @property {(def: number, size: number) => number} mst_task_def_init
 * @property {(def: number, size: number) => number} mst_command_def_init
 * @property {(def: number, size: number) => number} mst_input_def_init
 * @property {(def: number, size: number) => number} mst_batch_def_init
 * @property {(batch: number, out: number) => number} mst_batch_get_rows
 * @property {(batch: number, dt: number, time_in_state: number) => number} mst_batch_get_times
 * @property {(batch: number, name: number, out: number) => number} mst_batch_get_values
 * @property {(batch: number, name: number, numbers: number) => number} mst_batch_set_values
 * @property {(batch: number, row: number, message: number, payload: number) => number} mst_batch_reply
 * @property {(batch: number, reason: number) => number} mst_batch_fail
 * @property {(writer: number, bytes: number, size: number) => number} mst_writer_write
 * @property {(writer: number, agent: bigint) => number} mst_writer_write_agent
 * @property {(writer: number, task: bigint) => number} mst_writer_write_task
 * @property {(reader: number, out: number, size: number) => number} mst_reader_read
 * @property {(reader: number, out: number) => number} mst_reader_read_agent
 * @property {(reader: number, out: number) => number} mst_reader_read_task
 * @property {(reader: number, out: number) => number} mst_reader_remaining
 * @property {(out: number) => number} mst_library_create
 * @property {(library: number, overrides: number, out: number) => number} mst_library_variant
 * @property {(library: number) => number} mst_library_destroy
 * @property {(library: number, path: number) => number} mst_library_load
 * @property {(library: number, files: number, count: number) => number} mst_library_load_memory
 * @property {(library: number, names: number, count: number, read: number, user: number) => number} mst_library_load_from
 * @property {(library: number, path: number) => number} mst_library_load_shipdata
 * @property {(library: number, file: number) => number} mst_library_load_shipdata_memory
 * @property {(library: number, name: number) => number} mst_library_load_kit
 * @property {(library: number, path: number) => number} mst_library_forget
 * @property {(library: number, changed: number) => number} mst_library_refresh
 * @property {(out: number, capacity: number, count: number) => number} mst_last_refreshed
 * @property {(library: number, name: number, def: number) => number} mst_library_add_state
 * @property {(library: number, name: number, def: number) => number} mst_library_add_task
 * @property {(library: number, name: number, def: number) => number} mst_library_add_command
 * @property {(library: number, name: number, def: number) => number} mst_library_add_batched_command
 * @property {(library: number, name: number, def: number) => number} mst_library_add_batched_state
 * @property {(library: number, name: number, def: number) => number} mst_library_add_input
 * @property {(library: number, name: number, start: number, rows: number, count: number, check_alert_level: number) => number} mst_library_add_flow
 * @property {(library: number, rules: number, out: number, capacity: number, count: number) => number} mst_library_check
 * @property {(library: number, section: number, out: number, capacity: number, count: number) => number} mst_library_names
 * @property {(library: number, section: number, name: number) => number} mst_library_remove
 * @property {(library: number, section: number, name: number, out: number, capacity: number, size: number) => number} mst_library_to_json
 * @property {(def: number, size: number) => number} mst_settings_def_init
 * @property {(def: number, size: number) => number} mst_host_def_init
 * @property {(def: number, size: number) => number} mst_spawn_def_init
 * @property {(library: number, settings: number, host: number, out: number) => number} mst_world_create
 * @property {(world: number) => number} mst_world_destroy
 * @property {(world: number, dt: number) => number} mst_world_tick
 * @property {(world: number, out: number, out_size: number) => number} mst_world_get_info
 * @property {(world: number, out: number) => number} mst_world_get_time
 * @property {(world: number, out: number) => number} mst_world_get_settings
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_warnings
 * @property {(world: number, name: number, out: number) => number} mst_world_symbol
 * @property {(world: number, symbol: bigint, out: number) => number} mst_world_text
 * @property {(world: number, archetype: number, def: number, out: number, count: number) => number} mst_world_spawn
 * @property {(world: number, agents: number, count: number) => number} mst_world_remove
 * @property {(world: number, agents: number, count: number, archetype: number) => number} mst_world_set_archetype
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_is_alive
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_agents
 * @property {(world: number, key: bigint, out: number) => number} mst_world_find
 * @property {(world: number, agent: bigint, text: number) => number} mst_world_set_label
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
 * @property {(world: number, agents: number, count: number, positions: number, stride: number) => number} mst_world_set_positions
 * @property {(world: number, agents: number, count: number, facings: number, stride: number) => number} mst_world_set_facings
 * @property {(world: number, agents: number, count: number, lights: number, stride: number) => number} mst_world_set_lights
 * @property {(world: number, agents: number, count: number, name: number, values: number, stride: number) => number} mst_world_set_values
 * @property {(world: number, agents: number, count: number, tag: number, present: number) => number} mst_world_set_tags
 * @property {(world: number, agents: number, count: number, faction: number) => number} mst_world_set_factions
 * @property {(world: number, agents: number, count: number, levels: number, stride: number) => number} mst_world_set_alert_levels
 * @property {(world: number, agents: number, count: number, interval: number, phases: number, stride: number) => number} mst_world_set_think_interval
 * @property {(world: number, agents: number, count: number, dormant: number) => number} mst_world_set_dormant
 * @property {(world: number, offset: number) => number} mst_world_shift_origin
 * @property {(world: number, faction: number, towards: number, out: number) => number} mst_world_get_stance
 * @property {(world: number, faction: number, towards: number, stance: number) => number} mst_world_set_stance
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_blackboard_names
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_world_value_names
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_relation_names
 * @property {(world: number, agents: number, count: number, entry: number, out: number, stride: number) => number} mst_world_recall
 * @property {(world: number, agents: number, count: number, entry: number, rows: number, stride: number) => number} mst_world_remember
 * @property {(world: number, names: number, count: number, out: number, stride: number) => number} mst_world_get_world_values
 * @property {(world: number, names: number, count: number, numbers: number, stride: number) => number} mst_world_set_world_values
 * @property {(world: number, agents: number, count: number, others: number, name: number, out: number, stride: number) => number} mst_world_get_relations
 * @property {(world: number, agents: number, count: number, others: number, name: number, numbers: number, stride: number) => number} mst_world_set_relations
 * @property {(world: number, agents: number, count: number, others: number, out: number, stride: number) => number} mst_world_get_stances_towards
 * @property {(world: number, agents: number, count: number, others: number, stance: number) => number} mst_world_set_stances_towards
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_relations_of
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_claims
 * @property {(world: number, target: bigint, out: number, capacity: number, count: number) => number} mst_world_claims_on
 * @property {(world: number, target: bigint, purpose: number, out: number) => number} mst_world_get_capacity
 * @property {(world: number, agent: bigint, target: bigint, purpose: number, granted: number) => number} mst_world_claim
 * @property {(world: number, agent: bigint, target: bigint, purpose: number) => number} mst_world_release_claims
 * @property {(world: number, agents: number, count: number, messages: number, message_count: number) => number} mst_world_post
 * @property {(world: number, agents: number, count: number, messages: number, message_count: number) => number} mst_world_send_priority
 * @property {(world: number, agent: bigint, command: number) => number} mst_world_control_machine
 * @property {(world: number, roll: number, fraction: number) => number} mst_world_fix_draws
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_commands
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_queries
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_events
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_drain_transitions
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_lanes
 * @property {(world: number, task: bigint, outcome: number) => number} mst_world_finish_task
 * @property {(world: number, tasks: number, count: number, stride: number, outcomes: number, outcome_count: number) => number} mst_world_finish_tasks
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_open_host_tasks
 * @property {(world: number, ids: number, id_stride: number, fractions: number, fraction_stride: number, count: number) => number} mst_world_answer_queries
 * @property {(world: number, ids: number, id_stride: number, answers: number, answer_stride: number, count: number) => number} mst_world_give_answers
 * @property {(world: number, queries: number) => number} mst_world_set_query_budget
 * @property {(world: number, agent: bigint, level: number) => number} mst_world_raise_alert_to
 * @property {(world: number, agent: bigint, amount: number, source: bigint) => number} mst_world_add_alert
 * @property {(world: number, agent: bigint, enemy: bigint) => number} mst_world_set_enemy
 * @property {(world: number, agent: bigint, position: number, facing: number) => number} mst_world_set_home
 * @property {(world: number, agent: bigint, points: number, count: number, stride: number) => number} mst_world_set_route
 * @property {(world: number, position: number, loudness: number, source: bigint, kind: number, incident: bigint) => number} mst_world_make_sound
 * @property {(world: number, agent: bigint, kind: number, payload: number, weight: number) => number} mst_world_raise_stimulus
 * @property {(world: number, agents: number, count: number, target: bigint, out: number, stride: number) => number} mst_world_get_awareness
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_awareness_of
 * @property {(world: number, agent: bigint, target: bigint, out: number, out_size: number) => number} mst_world_why_not_seen
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_sense_scales
 * @property {(world: number, agents: number, count: number, scales: number, stride: number) => number} mst_world_set_sense_scales
 * @property {(world: number, agent: bigint, waypoints: number, count: number, stride: number, turns_back: number) => number} mst_world_set_waypoints
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_waypoints
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_waypoint_index
 * @property {(world: number, agent: bigint, out: number, out_size: number) => number} mst_world_get_archetype_info
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_alert_index
 * @property {(world: number, agent: bigint, out: number) => number} mst_world_get_memory
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_stack
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_rungs
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_inbox
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_tasks
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_running_nodes
 * @property {(world: number, state: number, out: number, capacity: number, count: number) => number} mst_world_nodes
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_tags
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_route
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_seen
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_value_names
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_neighbors
 * @property {(world: number, offsets: number, offset_capacity: number, offset_count: number, out: number, capacity: number, count: number) => number} mst_world_all_neighbors
 * @property {(world: number, agents: number, agent_count: number, offsets: number, out: number, capacity: number, count: number) => number} mst_world_neighbor_rows
 * @property {(world: number, position: number, radius: number, tag: number, out: number, capacity: number, count: number) => number} mst_world_agents_around
 * @property {(world: number, agent: bigint, out: number, capacity: number, count: number) => number} mst_world_explain
 * @property {(world: number, agents: number, count: number, targets: number, expression: number, out: number, stride: number) => number} mst_world_evaluate
 * @property {(world: number, agent: bigint, out: number, capacity: number, size: number) => number} mst_world_why
 * @property {(world: number, capacity: number, agents: number, count: number) => number} mst_world_start_tracing
 * @property {(world: number) => number} mst_world_stop_tracing
 * @property {(world: number, skip: bigint, out: number, capacity: number, count: number) => number} mst_world_trace
 * @property {(world: number, out: number, capacity: number, size: number) => number} mst_world_save
 * @property {(world: number, path: number) => number} mst_world_save_file
 * @property {(library: number, bytes: number, size: number, host: number, out: number) => number} mst_world_create_from_save
 * @property {(library: number, path: number, host: number, out: number) => number} mst_world_create_from_file
 * @property {(world: number, bytes: number, size: number) => number} mst_world_load_in_place
 * @property {(world: number) => number} mst_world_reload
 * @property {(world: number, library: number) => number} mst_world_reload_from
 * @property {(world: number, out: number, out_size: number) => number} mst_world_get_load_report
 * @property {(out: number) => number} mst_snapshot_create
 * @property {(snapshot: number) => number} mst_snapshot_destroy
 * @property {(snapshot: number, out: number) => number} mst_snapshot_get_size
 * @property {(world: number, into: number) => number} mst_world_snapshot
 * @property {(world: number, from: number) => number} mst_world_restore
 * @property {(world: number, out: number) => number} mst_world_state_hash
 * @property {(world: number, other: number, out: number, capacity: number, size: number) => number} mst_world_first_difference
 * @property {(world: number, agents: number, count: number, out: number, capacity: number, size: number) => number} mst_world_export_agents
 * @property {(world: number, bytes: number, size: number) => number} mst_world_import_agents
 * @property {(world: number, out: number, capacity: number, count: number) => number} mst_world_imported_agents
 * @property {(def: number, size: number) => number} mst_lint_def_init
 * @property {(out: number, capacity: number, count: number) => number} mst_lint_rules
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_library_lint
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_library_lint_fully
 * @property {(def: number, size: number) => number} mst_recorder_def_init
 * @property {(def: number, out: number) => number} mst_recorder_create
 * @property {(recorder: number) => number} mst_recorder_destroy
 * @property {(recorder: number, rows: number, row_count: number, tile_size: number, origin: number, light: number, light_count: number) => number} mst_recorder_set_map
 * @property {(recorder: number, rows: number, row_count: number, height: number, light: number, light_count: number) => number} mst_recorder_add_floor
 * @property {(recorder: number, radius: number) => number} mst_recorder_set_lamp_radius
 * @property {(recorder: number, walls: number, count: number, height: number) => number} mst_recorder_set_walls
 * @property {(recorder: number, agent: bigint, text: number) => number} mst_recorder_set_label
 * @property {(recorder: number, text: number, agent: bigint) => number} mst_recorder_add_note
 * @property {(recorder: number, world: number) => number} mst_recorder_sample
 * @property {(recorder: number, out: number) => number} mst_recorder_get_lost_records
 * @property {(recorder: number, out: number, capacity: number, size: number) => number} mst_recorder_save
 * @property {(recorder: number, path: number) => number} mst_recorder_save_file
 * @property {(def: number, size: number) => number} mst_monitor_def_init
 * @property {(def: number, out: number) => number} mst_monitor_create
 * @property {(monitor: number) => number} mst_monitor_destroy
 * @property {(monitor: number, world: number, should_tick: number) => number} mst_monitor_serve
 * @property {(monitor: number, out: number) => number} mst_monitor_get_reloads
 * @property {(monitor: number, rows: number, row_count: number, tile_size: number, origin: number, light: number, light_count: number) => number} mst_monitor_set_map
 * @property {(monitor: number, rows: number, row_count: number, height: number, light: number, light_count: number) => number} mst_monitor_add_floor
 * @property {(monitor: number, radius: number) => number} mst_monitor_set_lamp_radius
 * @property {(monitor: number, walls: number, count: number, height: number) => number} mst_monitor_set_walls
 * @property {(monitor: number, text: number, agent: bigint) => number} mst_monitor_add_note
 * @property {(monitor: number, json: number, size: number, ticket: number) => number} mst_monitor_request
 * @property {(monitor: number, ticket: bigint, json: number) => number} mst_monitor_take_reply
 * @property {(monitor: number, ticket: bigint, is_withdrawn: number) => number} mst_monitor_withdraw
 * @property {(monitor: number, cursor: number, bytes: number, size: number) => number} mst_monitor_read
 * @property {(context: number, out: number, out_size: number) => number} mst_context_get_info
 * @property {(context: number, out: number) => number} mst_context_get_memory
 * @property {(context: number, agent: bigint, out: number, out_size: number) => number} mst_context_observe
 * @property {(context: number, agent: bigint, tag: number, out: number) => number} mst_context_has_tag
 * @property {(context: number, agent: bigint, name: number, out: number) => number} mst_context_get_value
 * @property {(context: number, tag: number, present: number) => number} mst_context_set_tag
 * @property {(context: number, name: number, number: number) => number} mst_context_set_value
 * @property {(context: number, key: number, out: number) => number} mst_context_get_tuning
 * @property {(context: number, out: number) => number} mst_context_random
 * @property {(context: number, symbol: bigint, out: number) => number} mst_context_text
 * @property {(context: number, degrees: number, out: number) => number} mst_context_heading
 * @property {(context: number, out: number, capacity: number, count: number) => number} mst_context_route
 * @property {(context: number, out: number, found: number) => number} mst_context_waypoint
 * @property {(context: number) => number} mst_context_pass_waypoint
 * @property {(context: number, place: number) => number} mst_context_ask_path
 * @property {(context: number, place: number, out: number, out_size: number) => number} mst_context_path_to
 * @property {(context: number, place: number, seconds: number) => number} mst_context_give_up
 * @property {(context: number, target: bigint, out: number) => number} mst_context_get_awareness
 * @property {(context: number, sight: number, hearing: number) => number} mst_context_scale_senses
 * @property {(context: number, tag: number, stance: number, out: number, capacity: number, count: number) => number} mst_context_neighbors
 * @property {(context: number, tag: number, stance: number, out: number) => number} mst_context_nearest_neighbor
 * @property {(context: number, tag: number, stance: number, out: number) => number} mst_context_random_neighbor
 * @property {(context: number, out: number) => number} mst_context_nearest_seen
 * @property {(context: number, tags: number, tag_count: number, without_tags: number, without_count: number, stance: number, out: number, capacity: number, count: number) => number} mst_context_neighbors_with
 * @property {(context: number, entry: number, out: number) => number} mst_context_recall
 * @property {(context: number, entry: number, agent: bigint, position: number) => number} mst_context_remember
 * @property {(context: number, name: number, out: number) => number} mst_context_get_world_value
 * @property {(context: number, name: number, number: number) => number} mst_context_set_world_value
 * @property {(context: number, name: number, amount: number) => number} mst_context_add_world_value
 * @property {(context: number, other: bigint, name: number, out: number) => number} mst_context_get_relation
 * @property {(context: number, other: bigint, name: number, number: number) => number} mst_context_set_relation
 * @property {(context: number, other: bigint, stance: number) => number} mst_context_set_stance_towards
 * @property {(context: number, target: bigint, purpose: number, out: number) => number} mst_context_claims_on
 * @property {(context: number, target: bigint, purpose: number, out: number) => number} mst_context_holds_claim
 * @property {(context: number, rung: number, out: number) => number} mst_context_get_alert_threshold
 * @property {(context: number, level: number) => number} mst_context_set_alert_level
 * @property {(context: number, level: number) => number} mst_context_raise_alert_to
 * @property {(context: number, amount: number, source: bigint) => number} mst_context_add_alert
 * @property {(context: number, seconds: number) => number} mst_context_hold_alert
 * @property {(context: number, enemy: bigint) => number} mst_context_set_enemy
 * @property {(context: number, kind: number, position: number, weight: number) => number} mst_context_set_alert_cause
 * @property {(context: number, stimulus: number) => number} mst_context_react
 * @property {(context: number, message: bigint) => number} mst_context_reply
 * @property {(context: number, to: bigint, message: number, payload: number) => number} mst_context_post
 * @property {(context: number, to: bigint, message: number, payload: number) => number} mst_context_send_priority
 * @property {(context: number, message: number, range: number, audience: number, payload: number) => number} mst_context_broadcast
 * @property {(context: number, range: number, share: number) => number} mst_context_raise_alarm
 * @property {(context: number, loudness: number, kind: number) => number} mst_context_make_sound
 * @property {(context: number, name: number, arguments_: number) => number} mst_context_command
 * @property {(context: number, archetype: number, position: number) => number} mst_context_spawn
 * @property {(context: number, agent: bigint) => number} mst_context_remove
 * @property {(context: number, reason: number) => number} mst_context_fail
 * @property {(options: number, size: number) => number} mst_task_options_init
 * @property {(state: number) => number} mst_state_base
 * @property {(state: number, out: number) => number} mst_state_get_payload
 * @property {(state: number, out: number) => number} mst_state_get_time_in_state
 * @property {(state: number, check: number) => number} mst_state_check_alert_level
 * @property {(state: number, name: number, payload: number) => number} mst_state_push
 * @property {(state: number, name: number, payload: number) => number} mst_state_switch
 * @property {(state: number, name: number, payload: number) => number} mst_state_supervise
 * @property {(state: number, outcome: number, payload: number) => number} mst_state_end
 * @property {(state: number, target: bigint, purpose: number, score: number) => number} mst_state_claim
 * @property {(state: number, target: bigint, purpose: number) => number} mst_state_release_claims
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_push_task
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_queue_task
 * @property {(state: number, lane: number, name: number, arguments_: number, options: number, out: number) => number} mst_state_switch_task
 * @property {(state: number, lane: number) => number} mst_state_clear_tasks
 * @property {(state: number, lane: number, out: number) => number} mst_state_front_task
 * @property {(task: number) => number} mst_task_base
 * @property {(task: number, out: number) => number} mst_task_get_id
 * @property {(task: number, out: number) => number} mst_task_get_arguments
 * @property {(task: number, out: number) => number} mst_task_get_elapsed
 * @property {(def: number, size: number) => number} mst_sandbox_def_init
 * @property {(library: number, def: number, out: number) => number} mst_sandbox_create
 * @property {(library: number, bytes: number, size: number, def: number, out: number) => number} mst_sandbox_create_from_save
 * @property {(sandbox: number) => number} mst_sandbox_destroy
 * @property {(library: number, files: number, file_count: number, def: number, out: number, capacity: number, count: number) => number} mst_sandbox_lint
 * @property {(sandbox: number, out: number) => number} mst_sandbox_get_world
 * @property {(sandbox: number, out: number, out_size: number) => number} mst_sandbox_get_scene
 * @property {(sandbox: number, floor: number, out: number, capacity: number, size: number) => number} mst_sandbox_tiles
 * @property {(sandbox: number, from: number, to: number, out: number) => number} mst_sandbox_get_walking_distance
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_actors
 * @property {(sandbox: number) => number} mst_sandbox_step
 * @property {(sandbox: number, seconds: number) => number} mst_sandbox_run
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_commands
 * @property {(sandbox: number, monitor: number, should_step: number) => number} mst_sandbox_serve
 * @property {(sandbox: number, agent: bigint, direction: number, pace: number) => number} mst_sandbox_steer
 * @property {(sandbox: number, agent: bigint, out: number) => number} mst_sandbox_interact
 * @property {(sandbox: number, agent: bigint) => number} mst_sandbox_stop_steering
 * @property {(sandbox: number, agent: bigint, out: number, out_size: number) => number} mst_sandbox_get_status
 * @property {(sandbox: number, out: number, out_size: number) => number} mst_sandbox_get_summary
 * @property {(sandbox: number, out: number, capacity: number, count: number) => number} mst_sandbox_story
 * @property {(sandbox: number, out: number, capacity: number, size: number) => number} mst_sandbox_recording
 * @property {(sandbox: number, out: number, capacity: number, size: number) => number} mst_sandbox_save
 */
