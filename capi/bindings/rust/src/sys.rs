//! Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.
#![allow(non_camel_case_types, missing_docs)]

use std::os::raw::{c_char, c_void};

#[cfg(feature = "debugger")]
mod debugger;
#[cfg(feature = "debugger")]
pub use debugger::*;

pub const MST_VERSION_MAJOR: u32 = 0;
pub const MST_VERSION_MINOR: u32 = 1;
pub const MST_VERSION_PATCH: u32 = 0;
pub const MST_OK: mst_status = 0;
pub const MST_INVALID_ARGUMENT: mst_status = 1;
pub const MST_BAD_DEFINITION: mst_status = 2;
pub const MST_FILE_ERROR: mst_status = 3;
pub const MST_STALE_AGENT: mst_status = 4;
pub const MST_BUSY: mst_status = 5;
pub const MST_LIMIT: mst_status = 6;
pub const MST_BAD_SAVE: mst_status = 7;
pub const MST_SHORT_BUFFER: mst_status = 8;
pub const MST_ROWS_SKIPPED: mst_status = 9;
pub const MST_REFUSED: mst_status = 10;
pub const MST_OUT_OF_MEMORY: mst_status = 11;
pub const MST_FAILED: mst_status = 12;
pub const MST_RULES_STANDARD: u32 = 0;
pub const MST_RULES_OOLITE: u32 = 1;
pub const MST_AXIS_X: u32 = 0;
pub const MST_AXIS_Y: u32 = 1;
pub const MST_AXIS_Z: u32 = 2;
pub const MST_FORMAT_OPENSTEP: u32 = 0;
pub const MST_FORMAT_XML: u32 = 1;
pub const MST_FORMAT_JSON: u32 = 2;
pub const MST_SEVERITY_NOTE: u32 = 0;
pub const MST_SEVERITY_WARNING: u32 = 1;
pub const MST_SEVERITY_ERROR: u32 = 2;
pub const MST_STANCE_NEUTRAL: u32 = 0;
pub const MST_STANCE_FRIENDLY: u32 = 1;
pub const MST_STANCE_ENEMY: u32 = 2;
pub const MST_STANCE_ANY: u32 = 3;
pub const MST_STANCE_FACTION: u32 = 4;
pub const MST_STATE_CODE: u32 = 0;
pub const MST_STATE_MACHINE: u32 = 1;
pub const MST_STATE_BRAIN: u32 = 2;
pub const MST_STATE_FLOW: u32 = 3;
pub const MST_STATE_TREE: u32 = 4;
pub const MST_OUTCOME_SUCCEEDED: u32 = 0;
pub const MST_OUTCOME_FAILED: u32 = 1;
pub const MST_OUTCOME_TIMED_OUT: u32 = 2;
pub const MST_OUTCOME_CANCELLED: u32 = 3;
pub const MST_TASK_RUNNING: u32 = 0;
pub const MST_TASK_SUCCEEDED: u32 = 1;
pub const MST_TASK_FAILED: u32 = 2;
pub const MST_COMMAND_PLAIN: u16 = 0;
pub const MST_COMMAND_TASK_START: u16 = 1;
pub const MST_COMMAND_TASK_SUSPEND: u16 = 2;
pub const MST_COMMAND_TASK_RESUME: u16 = 3;
pub const MST_COMMAND_TASK_CANCEL: u16 = 4;
pub const MST_COMMAND_REMOVED: u16 = 5;
pub const MST_COMMAND_SPAWNED: u16 = 6;
pub const MST_QUERY_SIGHT: u32 = 0;
pub const MST_QUERY_SOUND: u32 = 1;
pub const MST_QUERY_PATH: u32 = 2;
pub const MST_TRANSITION_STATE: u32 = 0;
pub const MST_TRANSITION_RUNG: u32 = 1;
pub const MST_TRANSITION_ENEMY: u32 = 2;
pub const MST_EVENT_FAULT: u32 = 0;
pub const MST_EVENT_REFUSED: u32 = 1;
pub const MST_EVENT_MISSING: u32 = 2;
pub const MST_EVENT_DROPPED: u32 = 3;
pub const MST_EVENT_SCRIPT: u32 = 4;
pub const MST_OBSTACLE_NONE: u32 = 0;
pub const MST_OBSTACLE_NO_EYES: u32 = 1;
pub const MST_OBSTACLE_SENSES_OFF: u32 = 2;
pub const MST_OBSTACLE_DORMANT: u32 = 3;
pub const MST_OBSTACLE_NO_THREAT: u32 = 4;
pub const MST_OBSTACLE_ALREADY_NOTICED: u32 = 5;
pub const MST_OBSTACLE_OUTSIDE_FIELD: u32 = 6;
pub const MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD: u32 = 7;
pub const MST_OBSTACLE_TOO_FAR: u32 = 8;
pub const MST_OBSTACLE_TOO_DARK: u32 = 9;
pub const MST_OBSTACLE_NO_NEIGHBOR: u32 = 10;
pub const MST_OBSTACLE_CROWDED_OUT: u32 = 11;
pub const MST_OBSTACLE_NOT_YET_LOOKED: u32 = 12;
pub const MST_OBSTACLE_UNANSWERED: u32 = 13;
pub const MST_OBSTACLE_BLOCKED: u32 = 14;
pub const MST_TRACE_SPAWN: u32 = 0;
pub const MST_TRACE_REMOVE: u32 = 1;
pub const MST_TRACE_PUSH: u32 = 2;
pub const MST_TRACE_POP: u32 = 3;
pub const MST_TRACE_MACHINE_STATE: u32 = 4;
pub const MST_TRACE_POST: u32 = 5;
pub const MST_TRACE_MESSAGE: u32 = 6;
pub const MST_TRACE_COMMAND: u32 = 7;
pub const MST_TRACE_ALERT: u32 = 8;
pub const MST_TRACE_ENEMY: u32 = 9;
pub const MST_TRACE_STIMULUS: u32 = 10;
pub const MST_TRACE_SOUND: u32 = 11;
pub const MST_TRACE_TASK_START: u32 = 12;
pub const MST_TRACE_TASK_END: u32 = 13;
pub const MST_TRACE_DECISION: u32 = 14;
pub const MST_TRACE_EVENT: u32 = 15;
pub const MST_TRACE_CLAIM: u32 = 16;
pub const MST_TRACE_CONDITION: u32 = 17;
pub const MST_TRACE_REMEMBER: u32 = 18;
pub const MST_TRACE_RELATION: u32 = 19;
pub const MST_TRACE_WORLD_VALUE: u32 = 20;
pub const MST_TRACE_NODE: u32 = 21;
pub const MST_PACE_WALK: u32 = 0;
pub const MST_PACE_RUN: u32 = 1;
pub const MST_PACE_SNEAK: u32 = 2;
pub const MST_ACTION_NONE: u32 = 0;
pub const MST_ACTION_CLIMB: u32 = 1;
pub const MST_ACTION_HIDE: u32 = 2;
pub const MST_ACTION_DOUSE: u32 = 3;
pub const MST_ACTION_KNOCK_OUT: u32 = 4;

pub type mst_agent = u64;
pub type mst_task = u64;
pub type mst_incident = u64;
pub type mst_symbol = u64;
pub type mst_bool = u32;
pub type mst_status = i32;

pub type mst_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;
pub type mst_create_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void) -> mst_status>;
pub type mst_destroy_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void)>;
pub type mst_save_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *const c_void, writer: *mut mst_writer) -> mst_status>;
pub type mst_restore_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, reader: *mut mst_reader) -> mst_status>;
pub type mst_shift_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, offset: *const mst_vec3)>;
pub type mst_state_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context)>;
pub type mst_resume_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, outcome: mst_symbol)>;
pub type mst_message_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, message: *const mst_message)>;
pub type mst_result_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, result: *const mst_task_result)>;
pub type mst_stimulus_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, stimulus: *const mst_stimulus)>;
pub type mst_goes_on_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context) -> mst_bool>;
pub type mst_task_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context)>;
pub type mst_task_think_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context) -> u32>;
pub type mst_task_stop_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context, outcome: u32)>;
pub type mst_command_fn = Option<unsafe extern "C" fn(user: *mut c_void, context: *mut mst_context, row: *const mst_command)>;
pub type mst_batch_fn = Option<unsafe extern "C" fn(user: *mut c_void, batch: *const mst_batch)>;
pub type mst_input_fn = Option<unsafe extern "C" fn(user: *mut c_void, batch: *const mst_input_batch, out: *mut f32, count: usize) -> mst_status>;
pub type mst_read_fn = Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, bytes: *mut *const c_void, size: *mut usize) -> mst_status>;
pub type mst_job_fn = Option<unsafe extern "C" fn(data: *mut c_void, index: u32)>;
pub type mst_parallel_for_fn = Option<unsafe extern "C" fn(user: *mut c_void, count: u32, job: mst_job_fn, data: *mut c_void)>;
pub type mst_answer_fn = Option<unsafe extern "C" fn(user: *mut c_void, queries: *const mst_query, fractions: *mut f32, count: usize) -> mst_status>;
pub type mst_give_answers_fn = Option<unsafe extern "C" fn(user: *mut c_void, queries: *const mst_query, answers: *mut mst_answer, count: usize) -> mst_status>;

#[repr(C)]
pub struct mst_library {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_world {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_snapshot {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_recorder {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_monitor {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_context {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_state_context {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_task_context {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_writer {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_reader {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_sandbox {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct mst_sandbox_snapshot {
    _opaque: [u8; 0],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
impl Default for mst_vec3 {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_named_number {
    pub name: *const c_char,
    pub number: f64,
}
impl Default for mst_named_number {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_diagnostic {
    pub file: *const c_char,
    pub message: *const c_char,
    pub text: *const c_char,
    pub severity: u32,
    pub line: u32,
    pub column: u32,
    pub padding: u32,
}
impl Default for mst_diagnostic {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_payload {
    pub sender: mst_agent,
    pub subject: mst_agent,
    pub incident: mst_incident,
    pub number: f64,
    pub position: mst_vec3,
    pub has_position: mst_bool,
}
impl Default for mst_payload {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_message {
    pub name: mst_symbol,
    pub payload: mst_payload,
}
impl Default for mst_message {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_arguments {
    pub text: *const c_char,
    pub number: f64,
    pub subject: mst_agent,
    pub position: mst_vec3,
    pub has_position: mst_bool,
}
impl Default for mst_arguments {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_command {
    pub agent: mst_agent,
    pub key: u64,
    pub name: mst_symbol,
    pub text: mst_symbol,
    pub task: mst_task,
    pub subject: mst_agent,
    pub subject_key: u64,
    pub number: f64,
    pub position: mst_vec3,
    pub kind: u16,
    pub has_position: u8,
    pub padding: u8,
}
impl Default for mst_command {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_query {
    pub id: u64,
    pub agent: mst_agent,
    pub key: u64,
    pub subject: mst_agent,
    pub subject_key: u64,
    pub from: mst_vec3,
    pub to: mst_vec3,
    pub kind: u32,
    pub padding: u32,
}
impl Default for mst_query {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_answer {
    pub fraction: f32,
    pub length: f32,
    pub position: mst_vec3,
    pub has_position: mst_bool,
}
impl Default for mst_answer {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_transition {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    pub name: mst_symbol,
    pub previous: mst_symbol,
    pub cause: mst_symbol,
    pub alert_cause: mst_symbol,
    pub subject: mst_agent,
    pub subject_key: u64,
    pub position: mst_vec3,
    pub rung: u32,
    pub previous_rung: u32,
    pub kind: u32,
}
impl Default for mst_transition {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_event {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    pub state: *const c_char,
    pub file: *const c_char,
    pub message: *const c_char,
    pub text: *const c_char,
    pub line: u32,
    pub kind: u32,
}
impl Default for mst_event {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_stimulus {
    pub kind: mst_symbol,
    pub subject: mst_agent,
    pub incident: mst_incident,
    pub add: f64,
    pub raise_to: f64,
    pub position: mst_vec3,
    pub weight: f32,
    pub makes_enemy: mst_bool,
    pub is_new: mst_bool,
}
impl Default for mst_stimulus {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_memory {
    pub enemy: mst_agent,
    pub enemy_time: f64,
    pub cause: mst_symbol,
    pub cause_subject: mst_agent,
    pub cause_time: f64,
    pub incident: mst_incident,
    pub enemy_position: mst_vec3,
    pub cause_position: mst_vec3,
    pub home: mst_vec3,
    pub home_facing: mst_vec3,
    pub cause_weight: f32,
    pub padding: u32,
}
impl Default for mst_memory {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_recollection {
    pub agent: mst_agent,
    pub time: f64,
    pub position: mst_vec3,
    pub has_position: mst_bool,
}
impl Default for mst_recollection {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_result {
    pub task: mst_task,
    pub name: mst_symbol,
    pub lane: mst_symbol,
    pub outcome: u32,
    pub padding: u32,
}
impl Default for mst_task_result {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_state_def {
    pub size: u32,
    pub instance_size: u32,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    pub create: mst_create_fn,
    pub destroy: mst_destroy_fn,
    pub save: mst_save_fn,
    pub restore: mst_restore_fn,
    pub enter: mst_state_fn,
    pub think: mst_state_fn,
    pub suspend: mst_state_fn,
    pub resume: mst_resume_fn,
    pub exit: mst_state_fn,
    pub on_message: mst_message_fn,
    pub on_task_finished: mst_result_fn,
    pub on_sight: mst_stimulus_fn,
    pub on_sound: mst_stimulus_fn,
    pub on_stimulus: mst_stimulus_fn,
    pub on_sight_lost: mst_stimulus_fn,
    pub tuning: *const mst_named_number,
    pub file: *const c_char,
    pub tuning_count: u32,
    pub line: u32,
    pub thread_safe: mst_bool,
    pub check_alert_level: mst_bool,
    pub child_goes_on: mst_goes_on_fn,
    pub shift_origin: mst_shift_fn,
}
impl Default for mst_state_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_def {
    pub size: u32,
    pub instance_size: u32,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    pub create: mst_create_fn,
    pub destroy: mst_destroy_fn,
    pub save: mst_save_fn,
    pub restore: mst_restore_fn,
    pub start: mst_task_fn,
    pub think: mst_task_think_fn,
    pub suspend: mst_task_fn,
    pub resume: mst_task_fn,
    pub stop: mst_task_stop_fn,
    pub tuning: *const mst_named_number,
    pub file: *const c_char,
    pub tuning_count: u32,
    pub line: u32,
    pub thread_safe: mst_bool,
    pub padding: u32,
    pub shift_origin: mst_shift_fn,
}
impl Default for mst_task_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_command_def {
    pub size: u32,
    pub thread_safe: mst_bool,
    pub run: mst_command_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
}
impl Default for mst_command_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_batch {
    pub count: usize,
    pub agents: *const mst_agent,
    pub keys: *const u64,
    pub replies: *mut mst_symbol,
    pub name: mst_symbol,
    pub text: mst_symbol,
    pub number: f64,
}
impl Default for mst_batch {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_batch_def {
    pub size: u32,
    pub thread_safe: mst_bool,
    pub run: mst_batch_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    pub file: *const c_char,
    pub line: u32,
    pub check_alert_level: mst_bool,
}
impl Default for mst_batch_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_input_batch {
    pub agents: *const mst_agent,
    pub keys: *const u64,
    pub targets: *const mst_agent,
    pub target_keys: *const u64,
}
impl Default for mst_input_batch {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_input_def {
    pub size: u32,
    pub thread_safe: mst_bool,
    pub evaluate: mst_input_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    pub takes_target: mst_bool,
    pub padding: u32,
}
impl Default for mst_input_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_file {
    pub name: *const c_char,
    pub bytes: *const c_void,
    pub byte_count: u64,
}
impl Default for mst_file {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_flow_row {
    pub child: *const c_char,
    pub outcome: *const c_char,
    pub next: *const c_char,
    pub ends: mst_bool,
    pub padding: u32,
}
impl Default for mst_flow_row {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_settings_def {
    pub size: u32,
    pub rules: u32,
    pub seed: u64,
    pub update_interval: f64,
    pub up: u32,
    pub units_per_metre: f32,
    pub step_budget: u32,
    pub max_commands: u32,
    pub max_events: u32,
    pub max_neighbor_entries: u32,
    pub buffered_queries: mst_bool,
    pub padding: u32,
}
impl Default for mst_settings_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_host_def {
    pub size: u32,
    pub threads: u32,
    pub parallel_for: mst_parallel_for_fn,
    pub answer_queries: mst_answer_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    pub give_answers: mst_give_answers_fn,
    pub path_queries: mst_bool,
    pub query_budget: u32,
    pub reports_transitions: mst_bool,
    pub padding: u32,
}
impl Default for mst_host_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_world_info {
    pub time: f64,
    pub agents: u64,
    pub waiting_commands: u64,
    pub waiting_queries: u64,
    pub waiting_events: u64,
    pub trace_count: u64,
    pub waiting_transitions: u64,
}
impl Default for mst_world_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_spawn_def {
    pub size: u32,
    pub position_stride: u32,
    pub facing_stride: u32,
    pub key_stride: u32,
    pub positions: *const mst_vec3,
    pub facings: *const mst_vec3,
    pub keys: *const u64,
    pub faction: *const c_char,
    pub tags: *const *const c_char,
    pub values: *const mst_named_number,
    pub route: *const mst_vec3,
    pub tag_count: u32,
    pub value_count: u32,
    pub route_count: u32,
    pub padding: u32,
}
impl Default for mst_spawn_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_state_info {
    pub name: mst_symbol,
    pub machine: mst_symbol,
    pub activity: mst_symbol,
    pub target: mst_agent,
    pub kind: u32,
    pub rung: i32,
    pub entered: mst_bool,
    pub suspended_machines: u32,
}
impl Default for mst_state_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_relation {
    pub other: mst_agent,
    pub name: mst_symbol,
    pub number: f32,
    pub stance: u32,
}
impl Default for mst_relation {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_claim {
    pub holder: mst_agent,
    pub target: mst_agent,
    pub purpose: mst_symbol,
    pub owner: mst_symbol,
}
impl Default for mst_claim {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sense_scales {
    pub sight: f32,
    pub hearing: f32,
}
impl Default for mst_sense_scales {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_awareness {
    pub observer: mst_agent,
    pub target: mst_agent,
    pub level: f32,
    pub is_seen: mst_bool,
}
impl Default for mst_awareness {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sight_report {
    pub text: *const c_char,
    pub obstacle: u32,
    pub distance: f32,
    pub range: f32,
    pub angle: f32,
    pub elevation: f32,
    pub light: f32,
    pub acuity: f32,
    pub periphery: f32,
    pub visibility: f32,
    pub clearness: f32,
    pub awareness: f32,
    pub padding: u32,
}
impl Default for mst_sight_report {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_waypoint {
    pub action: *const c_char,
    pub wait: f64,
    pub position: mst_vec3,
    pub facing: mst_vec3,
    pub has_wait: mst_bool,
    pub has_facing: mst_bool,
}
impl Default for mst_waypoint {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_archetype_info {
    pub name: mst_symbol,
    pub sight_range: f32,
    pub field_of_view: f32,
    pub neighbor_radius: f32,
    pub padding: u32,
}
impl Default for mst_archetype_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_rung {
    pub state: mst_symbol,
    pub threshold: f64,
    pub ceiling: f64,
}
impl Default for mst_rung {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_info {
    pub task: mst_task,
    pub name: mst_symbol,
    pub lane: mst_symbol,
    pub owner: mst_symbol,
    pub running: mst_bool,
    pub on_host: mst_bool,
}
impl Default for mst_task_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_node_info {
    pub state: mst_symbol,
    pub path: mst_symbol,
    pub name: mst_symbol,
    pub kind: mst_symbol,
    pub text: mst_symbol,
    pub decorators: mst_symbol,
    pub where_: mst_symbol,
    pub index: i32,
    pub parent: i32,
}
impl Default for mst_node_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_consideration {
    pub name: *const c_char,
    pub input: f32,
    pub score: f32,
}
impl Default for mst_consideration {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_option {
    pub behaviour: *const c_char,
    pub excluded: *const c_char,
    pub considerations: *const mst_consideration,
    pub target: mst_agent,
    pub consideration_count: u32,
    pub weight: f32,
    pub momentum: f32,
    pub score: f32,
    pub wins: mst_bool,
    pub padding: u32,
}
impl Default for mst_option {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_trace_record {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    pub name: mst_symbol,
    pub detail: mst_symbol,
    pub cause: mst_symbol,
    pub where_: mst_symbol,
    pub subject: mst_agent,
    pub number: f64,
    pub position: mst_vec3,
    pub kind: u32,
}
impl Default for mst_trace_record {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_load_report {
    pub agents: u64,
    pub states_kept: u64,
    pub states_dropped: u64,
    pub notes: *const c_char,
}
impl Default for mst_load_report {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_lint_rule {
    pub name: *const c_char,
    pub summary: *const c_char,
}
impl Default for mst_lint_rule {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_finding {
    pub diagnostic: mst_diagnostic,
    pub rule: *const c_char,
    pub where_: *const c_char,
}
impl Default for mst_finding {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_full_finding {
    pub finding: mst_finding,
    pub story: *const c_char,
    pub scenario: *const c_char,
    pub end_line: u32,
    pub end_column: u32,
}
impl Default for mst_full_finding {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_lint_def {
    pub size: u32,
    pub strict: mst_bool,
    pub context: *const mst_file,
    pub allow: *const *const c_char,
    pub ignore: *const *const c_char,
    pub context_count: u32,
    pub allow_count: u32,
    pub ignore_count: u32,
    pub padding: u32,
}
impl Default for mst_lint_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_recorder_def {
    pub size: u32,
    pub trace_capacity: u32,
    pub interval: f64,
    pub score_interval: f64,
    pub max_bytes: u64,
    pub title: *const c_char,
}
impl Default for mst_recorder_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_wall {
    pub from: mst_vec3,
    pub to: mst_vec3,
}
impl Default for mst_wall {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_monitor_def {
    pub size: u32,
    pub full_detail_agents: u32,
    pub max_bytes: u64,
    pub title: *const c_char,
}
impl Default for mst_monitor_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_context_info {
    pub self_: mst_agent,
    pub key: u64,
    pub time: f64,
    pub dt: f64,
    pub alert_level: f64,
    pub up: mst_vec3,
    pub units_per_metre: f32,
    pub alert_index: u32,
    pub padding: u32,
}
impl Default for mst_context_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_observation {
    pub key: u64,
    pub alert_level: f64,
    pub position: mst_vec3,
    pub facing: mst_vec3,
    pub stance: u32,
    pub is_seen: mst_bool,
}
impl Default for mst_observation {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_path {
    pub metres: f64,
    pub end: mst_vec3,
    pub is_reachable: mst_bool,
    pub is_known: mst_bool,
    pub padding: u32,
}
impl Default for mst_path {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_options {
    pub size: u32,
    pub keep: mst_bool,
    pub timeout: f64,
}
impl Default for mst_task_options {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sandbox_def {
    pub size: u32,
    pub threads: u32,
    pub seed: u64,
    pub name: *const c_char,
    pub record: *const mst_recorder_def,
    pub narrate: mst_bool,
    pub padding: u32,
}
impl Default for mst_sandbox_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_scene_info {
    pub name: *const c_char,
    pub description: *const c_char,
    pub seconds: f64,
    pub tick_length: f64,
    pub tile_size: f32,
    pub storey_height: f32,
    pub floors: u32,
    pub padding: u32,
}
impl Default for mst_scene_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_actor {
    pub agent: mst_agent,
    pub name: *const c_char,
    pub name_length: usize,
}
impl Default for mst_actor {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_actor_status {
    pub is_steered: mst_bool,
    pub is_hidden: mst_bool,
    pub hits_taken: u32,
    pub health: u32,
    pub at_hand: u32,
    pub padding: u32,
}
impl Default for mst_actor_status {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sandbox_summary {
    pub seconds: f64,
    pub hash: u64,
    pub catches: u64,
    pub departures: u64,
    pub faults: u64,
    pub hits: u64,
    pub spottings: u64,
    pub tasks_failed: u64,
    pub tasks_succeeded: u64,
    pub unknown_rows: u64,
    pub warnings: u64,
}
impl Default for mst_sandbox_summary {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_story_line {
    pub time: f64,
    pub text: *const c_char,
    pub where_: *const c_char,
    pub actors: *const *const c_char,
    pub actor_count: usize,
    pub is_problem: mst_bool,
    pub padding: u32,
}
impl Default for mst_story_line {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[link(name = "mindstack")]
extern "C" {
    pub fn mst_version() -> *const c_char;
    pub fn mst_last_error() -> *const c_char;
    pub fn mst_set_last_error(status: mst_status, message: *const c_char) -> mst_status;
    pub fn mst_last_diagnostics(out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_last_skipped(out: *mut usize, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_symbol_of(name: *const c_char) -> mst_symbol;
    pub fn mst_convert(name: *const c_char, bytes: *const c_void, byte_count: usize, format: u32, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_curve_evaluate(curve: *const c_char, xs: *const f32, ys: *mut f32, count: usize) -> mst_status;
    pub fn mst_sin_degrees(angle: f64) -> f64;
    pub fn mst_cos_degrees(angle: f64) -> f64;
    pub fn mst_atan2_degrees(y: f64, x: f64) -> f64;
    pub fn mst_random_fraction(stream: *mut u64, out: *mut f64) -> mst_status;
    pub fn mst_command_lane(row: *const mst_command) -> u32;
    pub fn mst_state_def_init(def: *mut mst_state_def, size: usize) -> mst_status;
    pub fn mst_task_def_init(def: *mut mst_task_def, size: usize) -> mst_status;
    pub fn mst_command_def_init(def: *mut mst_command_def, size: usize) -> mst_status;
    pub fn mst_input_def_init(def: *mut mst_input_def, size: usize) -> mst_status;
    pub fn mst_batch_def_init(def: *mut mst_batch_def, size: usize) -> mst_status;
    pub fn mst_batch_get_rows(batch: *const mst_batch, out: *mut mst_command) -> mst_status;
    pub fn mst_batch_get_times(batch: *const mst_batch, dt: *mut f64, time_in_state: *mut f64) -> mst_status;
    pub fn mst_batch_get_values(batch: *const mst_batch, name: *const c_char, out: *mut f32) -> mst_status;
    pub fn mst_batch_set_values(batch: *const mst_batch, name: *const c_char, numbers: *const f32) -> mst_status;
    pub fn mst_batch_reply(batch: *const mst_batch, row: usize, message: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_batch_fail(batch: *const mst_batch, reason: *const c_char) -> mst_status;
    pub fn mst_writer_write(writer: *mut mst_writer, bytes: *const c_void, size: usize) -> mst_status;
    pub fn mst_writer_write_agent(writer: *mut mst_writer, agent: mst_agent) -> mst_status;
    pub fn mst_writer_write_task(writer: *mut mst_writer, task: mst_task) -> mst_status;
    pub fn mst_reader_read(reader: *mut mst_reader, out: *mut c_void, size: usize) -> mst_status;
    pub fn mst_reader_read_agent(reader: *mut mst_reader, out: *mut mst_agent) -> mst_status;
    pub fn mst_reader_read_task(reader: *mut mst_reader, out: *mut mst_task) -> mst_status;
    pub fn mst_reader_remaining(reader: *const mst_reader, out: *mut usize) -> mst_status;
    pub fn mst_library_create(out: *mut *mut mst_library) -> mst_status;
    pub fn mst_library_variant(library: *const mst_library, overrides: *const c_char, out: *mut *mut mst_library) -> mst_status;
    pub fn mst_library_destroy(library: *mut mst_library) -> mst_status;
    pub fn mst_library_load(library: *mut mst_library, path: *const c_char) -> mst_status;
    pub fn mst_library_load_memory(library: *mut mst_library, files: *const mst_file, count: usize) -> mst_status;
    pub fn mst_library_load_from(library: *mut mst_library, names: *const *const c_char, count: usize, read: mst_read_fn, user: *mut c_void) -> mst_status;
    pub fn mst_library_load_shipdata(library: *mut mst_library, path: *const c_char) -> mst_status;
    pub fn mst_library_load_shipdata_memory(library: *mut mst_library, file: *const mst_file) -> mst_status;
    pub fn mst_library_load_kit(library: *mut mst_library, name: *const c_char) -> mst_status;
    pub fn mst_library_forget(library: *mut mst_library, path: *const c_char) -> mst_status;
    pub fn mst_library_refresh(library: *mut mst_library, changed: *mut usize) -> mst_status;
    pub fn mst_last_refreshed(out: *mut *const c_char, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_library_add_state(library: *mut mst_library, name: *const c_char, def: *const mst_state_def) -> mst_status;
    pub fn mst_library_add_task(library: *mut mst_library, name: *const c_char, def: *const mst_task_def) -> mst_status;
    pub fn mst_library_add_command(library: *mut mst_library, name: *const c_char, def: *const mst_command_def) -> mst_status;
    pub fn mst_library_add_batched_command(library: *mut mst_library, name: *const c_char, def: *const mst_batch_def) -> mst_status;
    pub fn mst_library_add_batched_state(library: *mut mst_library, name: *const c_char, def: *const mst_batch_def) -> mst_status;
    pub fn mst_library_add_input(library: *mut mst_library, name: *const c_char, def: *const mst_input_def) -> mst_status;
    pub fn mst_library_add_flow(library: *mut mst_library, name: *const c_char, start: *const c_char, rows: *const mst_flow_row, count: usize, check_alert_level: mst_bool) -> mst_status;
    pub fn mst_library_check(library: *const mst_library, rules: u32, out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_library_names(library: *const mst_library, section: *const c_char, out: *mut *const c_char, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_library_remove(library: *mut mst_library, section: *const c_char, name: *const c_char) -> mst_status;
    pub fn mst_library_to_json(library: *const mst_library, section: *const c_char, name: *const c_char, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_settings_def_init(def: *mut mst_settings_def, size: usize) -> mst_status;
    pub fn mst_host_def_init(def: *mut mst_host_def, size: usize) -> mst_status;
    pub fn mst_spawn_def_init(def: *mut mst_spawn_def, size: usize) -> mst_status;
    pub fn mst_world_create(library: *const mst_library, settings: *const mst_settings_def, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    pub fn mst_world_destroy(world: *mut mst_world) -> mst_status;
    pub fn mst_world_tick(world: *mut mst_world, dt: f64) -> mst_status;
    pub fn mst_world_get_info(world: *mut mst_world, out: *mut mst_world_info, out_size: usize) -> mst_status;
    pub fn mst_world_get_time(world: *mut mst_world, out: *mut f64) -> mst_status;
    pub fn mst_world_get_settings(world: *mut mst_world, out: *mut mst_settings_def) -> mst_status;
    pub fn mst_world_warnings(world: *mut mst_world, out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_symbol(world: *mut mst_world, name: *const c_char, out: *mut mst_symbol) -> mst_status;
    pub fn mst_world_text(world: *mut mst_world, symbol: mst_symbol, out: *mut *const c_char) -> mst_status;
    pub fn mst_world_spawn(world: *mut mst_world, archetype: *const c_char, def: *const mst_spawn_def, out: *mut mst_agent, count: usize) -> mst_status;
    pub fn mst_world_remove(world: *mut mst_world, agents: *const mst_agent, count: usize) -> mst_status;
    pub fn mst_world_set_archetype(world: *mut mst_world, agents: *const mst_agent, count: usize, archetype: *const c_char) -> mst_status;
    pub fn mst_world_is_alive(world: *mut mst_world, agent: mst_agent, out: *mut mst_bool) -> mst_status;
    pub fn mst_world_agents(world: *mut mst_world, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_find(world: *mut mst_world, key: u64, out: *mut mst_agent) -> mst_status;
    pub fn mst_world_set_label(world: *mut mst_world, agent: mst_agent, text: *const c_char) -> mst_status;
    pub fn mst_world_get_label(world: *mut mst_world, agent: mst_agent, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_world_get_keys(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut u64, stride: usize) -> mst_status;
    pub fn mst_world_get_positions(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_vec3, stride: usize) -> mst_status;
    pub fn mst_world_get_facings(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_vec3, stride: usize) -> mst_status;
    pub fn mst_world_get_lights(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut f32, stride: usize) -> mst_status;
    pub fn mst_world_get_values(world: *mut mst_world, agents: *const mst_agent, count: usize, name: *const c_char, out: *mut f32, stride: usize) -> mst_status;
    pub fn mst_world_have_tag(world: *mut mst_world, agents: *const mst_agent, count: usize, tag: *const c_char, out: *mut mst_bool, stride: usize) -> mst_status;
    pub fn mst_world_get_factions(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_symbol, stride: usize) -> mst_status;
    pub fn mst_world_get_alert_levels(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut f64, stride: usize) -> mst_status;
    pub fn mst_world_get_top_states(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_state_info, stride: usize) -> mst_status;
    pub fn mst_world_set_positions(world: *mut mst_world, agents: *const mst_agent, count: usize, positions: *const mst_vec3, stride: usize) -> mst_status;
    pub fn mst_world_set_facings(world: *mut mst_world, agents: *const mst_agent, count: usize, facings: *const mst_vec3, stride: usize) -> mst_status;
    pub fn mst_world_set_lights(world: *mut mst_world, agents: *const mst_agent, count: usize, lights: *const f32, stride: usize) -> mst_status;
    pub fn mst_world_set_values(world: *mut mst_world, agents: *const mst_agent, count: usize, name: *const c_char, values: *const f32, stride: usize) -> mst_status;
    pub fn mst_world_set_tags(world: *mut mst_world, agents: *const mst_agent, count: usize, tag: *const c_char, present: mst_bool) -> mst_status;
    pub fn mst_world_set_factions(world: *mut mst_world, agents: *const mst_agent, count: usize, faction: *const c_char) -> mst_status;
    pub fn mst_world_set_alert_levels(world: *mut mst_world, agents: *const mst_agent, count: usize, levels: *const f64, stride: usize) -> mst_status;
    pub fn mst_world_set_think_interval(world: *mut mst_world, agents: *const mst_agent, count: usize, interval: f64, phases: *const f32, stride: usize) -> mst_status;
    pub fn mst_world_set_dormant(world: *mut mst_world, agents: *const mst_agent, count: usize, dormant: mst_bool) -> mst_status;
    pub fn mst_world_shift_origin(world: *mut mst_world, offset: *const mst_vec3) -> mst_status;
    pub fn mst_world_get_stance(world: *mut mst_world, faction: *const c_char, towards: *const c_char, out: *mut u32) -> mst_status;
    pub fn mst_world_set_stance(world: *mut mst_world, faction: *const c_char, towards: *const c_char, stance: u32) -> mst_status;
    pub fn mst_world_blackboard_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_world_value_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_relation_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_recall(world: *mut mst_world, agents: *const mst_agent, count: usize, entry: *const c_char, out: *mut mst_recollection, stride: usize) -> mst_status;
    pub fn mst_world_remember(world: *mut mst_world, agents: *const mst_agent, count: usize, entry: *const c_char, rows: *const mst_recollection, stride: usize) -> mst_status;
    pub fn mst_world_get_world_values(world: *mut mst_world, names: *const *const c_char, count: usize, out: *mut f64, stride: usize) -> mst_status;
    pub fn mst_world_set_world_values(world: *mut mst_world, names: *const *const c_char, count: usize, numbers: *const f64, stride: usize) -> mst_status;
    pub fn mst_world_get_relations(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, name: *const c_char, out: *mut f32, stride: usize) -> mst_status;
    pub fn mst_world_set_relations(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, name: *const c_char, numbers: *const f32, stride: usize) -> mst_status;
    pub fn mst_world_get_stances_towards(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, out: *mut u32, stride: usize) -> mst_status;
    pub fn mst_world_set_stances_towards(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, stance: u32) -> mst_status;
    pub fn mst_world_relations_of(world: *mut mst_world, agent: mst_agent, out: *mut mst_relation, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_claims(world: *mut mst_world, agent: mst_agent, out: *mut mst_claim, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_claims_on(world: *mut mst_world, target: mst_agent, out: *mut mst_claim, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_get_capacity(world: *mut mst_world, target: mst_agent, purpose: *const c_char, out: *mut u32) -> mst_status;
    pub fn mst_world_claim(world: *mut mst_world, agent: mst_agent, target: mst_agent, purpose: *const c_char, granted: *mut mst_bool) -> mst_status;
    pub fn mst_world_release_claims(world: *mut mst_world, agent: mst_agent, target: mst_agent, purpose: *const c_char) -> mst_status;
    pub fn mst_world_post(world: *mut mst_world, agents: *const mst_agent, count: usize, messages: *const mst_message, message_count: usize) -> mst_status;
    pub fn mst_world_send_priority(world: *mut mst_world, agents: *const mst_agent, count: usize, messages: *const mst_message, message_count: usize) -> mst_status;
    pub fn mst_world_control_machine(world: *mut mst_world, agent: mst_agent, command: *const c_char) -> mst_status;
    pub fn mst_world_fix_draws(world: *mut mst_world, roll: *const u32, fraction: *const f64) -> mst_status;
    pub fn mst_world_drain_commands(world: *mut mst_world, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_drain_queries(world: *mut mst_world, out: *mut mst_query, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_drain_events(world: *mut mst_world, out: *mut mst_event, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_drain_transitions(world: *mut mst_world, out: *mut mst_transition, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_lanes(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_finish_task(world: *mut mst_world, task: mst_task, outcome: u32) -> mst_status;
    pub fn mst_world_finish_tasks(world: *mut mst_world, tasks: *const mst_task, count: usize, stride: usize, outcomes: *const u32, outcome_count: usize) -> mst_status;
    pub fn mst_world_open_host_tasks(world: *mut mst_world, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_answer_queries(world: *mut mst_world, ids: *const u64, id_stride: usize, fractions: *const f32, fraction_stride: usize, count: usize) -> mst_status;
    pub fn mst_world_give_answers(world: *mut mst_world, ids: *const u64, id_stride: usize, answers: *const mst_answer, answer_stride: usize, count: usize) -> mst_status;
    pub fn mst_world_set_query_budget(world: *mut mst_world, queries: u32) -> mst_status;
    pub fn mst_world_raise_alert_to(world: *mut mst_world, agent: mst_agent, level: f64) -> mst_status;
    pub fn mst_world_add_alert(world: *mut mst_world, agent: mst_agent, amount: f64, source: mst_agent) -> mst_status;
    pub fn mst_world_set_enemy(world: *mut mst_world, agent: mst_agent, enemy: mst_agent) -> mst_status;
    pub fn mst_world_set_home(world: *mut mst_world, agent: mst_agent, position: *const mst_vec3, facing: *const mst_vec3) -> mst_status;
    pub fn mst_world_set_route(world: *mut mst_world, agent: mst_agent, points: *const mst_vec3, count: usize, stride: usize) -> mst_status;
    pub fn mst_world_make_sound(world: *mut mst_world, position: *const mst_vec3, loudness: f32, source: mst_agent, kind: *const c_char, incident: mst_incident) -> mst_status;
    pub fn mst_world_raise_stimulus(world: *mut mst_world, agent: mst_agent, kind: *const c_char, payload: *const mst_payload, weight: *const f32) -> mst_status;
    pub fn mst_world_get_awareness(world: *mut mst_world, agents: *const mst_agent, count: usize, target: mst_agent, out: *mut f32, stride: usize) -> mst_status;
    pub fn mst_world_awareness_of(world: *mut mst_world, agent: mst_agent, out: *mut mst_awareness, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_why_not_seen(world: *mut mst_world, agent: mst_agent, target: mst_agent, out: *mut mst_sight_report, out_size: usize) -> mst_status;
    pub fn mst_world_get_sense_scales(world: *mut mst_world, agent: mst_agent, out: *mut mst_sense_scales) -> mst_status;
    pub fn mst_world_set_sense_scales(world: *mut mst_world, agents: *const mst_agent, count: usize, scales: *const mst_sense_scales, stride: usize) -> mst_status;
    pub fn mst_world_set_waypoints(world: *mut mst_world, agent: mst_agent, waypoints: *const mst_waypoint, count: usize, stride: usize, turns_back: mst_bool) -> mst_status;
    pub fn mst_world_waypoints(world: *mut mst_world, agent: mst_agent, out: *mut mst_waypoint, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_get_waypoint_index(world: *mut mst_world, agent: mst_agent, out: *mut i32) -> mst_status;
    pub fn mst_world_get_archetype_info(world: *mut mst_world, agent: mst_agent, out: *mut mst_archetype_info, out_size: usize) -> mst_status;
    pub fn mst_world_get_alert_index(world: *mut mst_world, agent: mst_agent, out: *mut u32) -> mst_status;
    pub fn mst_world_get_memory(world: *mut mst_world, agent: mst_agent, out: *mut mst_memory) -> mst_status;
    pub fn mst_world_stack(world: *mut mst_world, agent: mst_agent, out: *mut mst_state_info, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_rungs(world: *mut mst_world, agent: mst_agent, out: *mut mst_rung, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_inbox(world: *mut mst_world, agent: mst_agent, out: *mut mst_message, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_tasks(world: *mut mst_world, agent: mst_agent, out: *mut mst_task_info, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_running_nodes(world: *mut mst_world, agent: mst_agent, out: *mut mst_node_info, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_nodes(world: *mut mst_world, state: *const c_char, out: *mut mst_node_info, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_tags(world: *mut mst_world, agent: mst_agent, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_route(world: *mut mst_world, agent: mst_agent, out: *mut mst_vec3, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_seen(world: *mut mst_world, agent: mst_agent, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_value_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_neighbors(world: *mut mst_world, agent: mst_agent, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_all_neighbors(world: *mut mst_world, offsets: *mut u32, offset_capacity: usize, offset_count: *mut usize, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_neighbor_rows(world: *mut mst_world, agents: *const mst_agent, agent_count: usize, offsets: *mut u32, out: *mut u32, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_agents_around(world: *mut mst_world, position: *const mst_vec3, radius: f32, tag: *const c_char, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_explain(world: *mut mst_world, agent: mst_agent, out: *mut mst_option, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_evaluate(world: *mut mst_world, agents: *const mst_agent, count: usize, targets: *const mst_agent, expression: *const c_char, out: *mut f64, stride: usize) -> mst_status;
    pub fn mst_world_why(world: *mut mst_world, agent: mst_agent, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_world_start_tracing(world: *mut mst_world, capacity: usize, agents: *const mst_agent, count: usize) -> mst_status;
    pub fn mst_world_stop_tracing(world: *mut mst_world) -> mst_status;
    pub fn mst_world_trace(world: *mut mst_world, skip: u64, out: *mut mst_trace_record, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_world_save(world: *mut mst_world, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_world_save_file(world: *mut mst_world, path: *const c_char) -> mst_status;
    pub fn mst_world_create_from_save(library: *const mst_library, bytes: *const c_void, size: usize, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    pub fn mst_world_create_from_file(library: *const mst_library, path: *const c_char, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    pub fn mst_world_load_in_place(world: *mut mst_world, bytes: *const c_void, size: usize) -> mst_status;
    pub fn mst_world_reload(world: *mut mst_world) -> mst_status;
    pub fn mst_world_reload_from(world: *mut mst_world, library: *const mst_library) -> mst_status;
    pub fn mst_world_get_load_report(world: *mut mst_world, out: *mut mst_load_report, out_size: usize) -> mst_status;
    pub fn mst_snapshot_create(out: *mut *mut mst_snapshot) -> mst_status;
    pub fn mst_snapshot_destroy(snapshot: *mut mst_snapshot) -> mst_status;
    pub fn mst_snapshot_get_size(snapshot: *const mst_snapshot, out: *mut usize) -> mst_status;
    pub fn mst_world_snapshot(world: *mut mst_world, into: *mut mst_snapshot) -> mst_status;
    pub fn mst_world_restore(world: *mut mst_world, from: *const mst_snapshot) -> mst_status;
    pub fn mst_world_state_hash(world: *mut mst_world, out: *mut u64) -> mst_status;
    pub fn mst_world_first_difference(world: *mut mst_world, other: *mut mst_world, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_world_export_agents(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_world_import_agents(world: *mut mst_world, bytes: *const c_void, size: usize) -> mst_status;
    pub fn mst_world_imported_agents(world: *mut mst_world, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_lint_def_init(def: *mut mst_lint_def, size: usize) -> mst_status;
    pub fn mst_lint_rules(out: *mut mst_lint_rule, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_library_lint(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_finding, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_library_lint_fully(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_full_finding, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_recorder_def_init(def: *mut mst_recorder_def, size: usize) -> mst_status;
    pub fn mst_recorder_create(def: *const mst_recorder_def, out: *mut *mut mst_recorder) -> mst_status;
    pub fn mst_recorder_destroy(recorder: *mut mst_recorder) -> mst_status;
    pub fn mst_recorder_set_map(recorder: *mut mst_recorder, rows: *const *const c_char, row_count: usize, tile_size: f32, origin: *const mst_vec3, light: *const f32, light_count: usize) -> mst_status;
    pub fn mst_recorder_set_walls(recorder: *mut mst_recorder, walls: *const mst_wall, count: usize, height: f32) -> mst_status;
    pub fn mst_recorder_set_label(recorder: *mut mst_recorder, agent: mst_agent, text: *const c_char) -> mst_status;
    pub fn mst_recorder_add_note(recorder: *mut mst_recorder, text: *const c_char, agent: mst_agent) -> mst_status;
    pub fn mst_recorder_sample(recorder: *mut mst_recorder, world: *mut mst_world) -> mst_status;
    pub fn mst_recorder_get_lost_records(recorder: *mut mst_recorder, out: *mut u64) -> mst_status;
    pub fn mst_recorder_save(recorder: *mut mst_recorder, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_recorder_save_file(recorder: *mut mst_recorder, path: *const c_char) -> mst_status;
    pub fn mst_monitor_def_init(def: *mut mst_monitor_def, size: usize) -> mst_status;
    pub fn mst_monitor_create(def: *const mst_monitor_def, out: *mut *mut mst_monitor) -> mst_status;
    pub fn mst_monitor_destroy(monitor: *mut mst_monitor) -> mst_status;
    pub fn mst_monitor_serve(monitor: *mut mst_monitor, world: *mut mst_world, should_tick: *mut mst_bool) -> mst_status;
    pub fn mst_monitor_get_reloads(monitor: *mut mst_monitor, out: *mut u64) -> mst_status;
    pub fn mst_monitor_set_map(monitor: *mut mst_monitor, rows: *const *const c_char, row_count: usize, tile_size: f32, origin: *const mst_vec3, light: *const f32, light_count: usize) -> mst_status;
    pub fn mst_monitor_set_walls(monitor: *mut mst_monitor, walls: *const mst_wall, count: usize, height: f32) -> mst_status;
    pub fn mst_monitor_add_note(monitor: *mut mst_monitor, text: *const c_char, agent: mst_agent) -> mst_status;
    pub fn mst_monitor_request(monitor: *mut mst_monitor, json: *const c_void, size: usize, ticket: *mut u64) -> mst_status;
    pub fn mst_monitor_take_reply(monitor: *mut mst_monitor, ticket: u64, json: *mut *const c_char) -> mst_status;
    pub fn mst_monitor_withdraw(monitor: *mut mst_monitor, ticket: u64, is_withdrawn: *mut mst_bool) -> mst_status;
    pub fn mst_monitor_read(monitor: *mut mst_monitor, cursor: *mut u64, bytes: *mut *const c_void, size: *mut usize) -> mst_status;
    pub fn mst_context_get_info(context: *mut mst_context, out: *mut mst_context_info, out_size: usize) -> mst_status;
    pub fn mst_context_get_memory(context: *mut mst_context, out: *mut mst_memory) -> mst_status;
    pub fn mst_context_observe(context: *mut mst_context, agent: mst_agent, out: *mut mst_observation, out_size: usize) -> mst_status;
    pub fn mst_context_has_tag(context: *mut mst_context, agent: mst_agent, tag: *const c_char, out: *mut mst_bool) -> mst_status;
    pub fn mst_context_get_value(context: *mut mst_context, agent: mst_agent, name: *const c_char, out: *mut f32) -> mst_status;
    pub fn mst_context_set_tag(context: *mut mst_context, tag: *const c_char, present: mst_bool) -> mst_status;
    pub fn mst_context_set_value(context: *mut mst_context, name: *const c_char, number: f32) -> mst_status;
    pub fn mst_context_get_tuning(context: *mut mst_context, key: *const c_char, out: *mut f64) -> mst_status;
    pub fn mst_context_random(context: *mut mst_context, out: *mut f64) -> mst_status;
    pub fn mst_context_text(context: *mut mst_context, symbol: mst_symbol, out: *mut *const c_char) -> mst_status;
    pub fn mst_context_heading(context: *mut mst_context, degrees: f64, out: *mut mst_vec3) -> mst_status;
    pub fn mst_context_route(context: *mut mst_context, out: *mut mst_vec3, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_context_waypoint(context: *mut mst_context, out: *mut mst_waypoint, found: *mut mst_bool) -> mst_status;
    pub fn mst_context_pass_waypoint(context: *mut mst_context) -> mst_status;
    pub fn mst_context_ask_path(context: *mut mst_context, place: *const mst_vec3) -> mst_status;
    pub fn mst_context_path_to(context: *mut mst_context, place: *const mst_vec3, out: *mut mst_path, out_size: usize) -> mst_status;
    pub fn mst_context_give_up(context: *mut mst_context, place: *const mst_vec3, seconds: f64) -> mst_status;
    pub fn mst_context_get_awareness(context: *mut mst_context, target: mst_agent, out: *mut f32) -> mst_status;
    pub fn mst_context_scale_senses(context: *mut mst_context, sight: f32, hearing: f32) -> mst_status;
    pub fn mst_context_neighbors(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_context_nearest_neighbor(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent) -> mst_status;
    pub fn mst_context_random_neighbor(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent) -> mst_status;
    pub fn mst_context_nearest_seen(context: *mut mst_context, out: *mut mst_agent) -> mst_status;
    pub fn mst_context_neighbors_with(context: *mut mst_context, tags: *const *const c_char, tag_count: usize, without_tags: *const *const c_char, without_count: usize, stance: u32, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_context_recall(context: *mut mst_context, entry: *const c_char, out: *mut mst_recollection) -> mst_status;
    pub fn mst_context_remember(context: *mut mst_context, entry: *const c_char, agent: mst_agent, position: *const mst_vec3) -> mst_status;
    pub fn mst_context_get_world_value(context: *mut mst_context, name: *const c_char, out: *mut f64) -> mst_status;
    pub fn mst_context_set_world_value(context: *mut mst_context, name: *const c_char, number: f64) -> mst_status;
    pub fn mst_context_add_world_value(context: *mut mst_context, name: *const c_char, amount: f64) -> mst_status;
    pub fn mst_context_get_relation(context: *mut mst_context, other: mst_agent, name: *const c_char, out: *mut f32) -> mst_status;
    pub fn mst_context_set_relation(context: *mut mst_context, other: mst_agent, name: *const c_char, number: f32) -> mst_status;
    pub fn mst_context_set_stance_towards(context: *mut mst_context, other: mst_agent, stance: u32) -> mst_status;
    pub fn mst_context_claims_on(context: *mut mst_context, target: mst_agent, purpose: *const c_char, out: *mut u32) -> mst_status;
    pub fn mst_context_holds_claim(context: *mut mst_context, target: mst_agent, purpose: *const c_char, out: *mut mst_bool) -> mst_status;
    pub fn mst_context_get_alert_threshold(context: *mut mst_context, rung: u32, out: *mut f64) -> mst_status;
    pub fn mst_context_set_alert_level(context: *mut mst_context, level: f64) -> mst_status;
    pub fn mst_context_raise_alert_to(context: *mut mst_context, level: f64) -> mst_status;
    pub fn mst_context_add_alert(context: *mut mst_context, amount: f64, source: mst_agent) -> mst_status;
    pub fn mst_context_hold_alert(context: *mut mst_context, seconds: f64) -> mst_status;
    pub fn mst_context_set_enemy(context: *mut mst_context, enemy: mst_agent) -> mst_status;
    pub fn mst_context_set_alert_cause(context: *mut mst_context, kind: *const c_char, position: *const mst_vec3, weight: f32) -> mst_status;
    pub fn mst_context_react(context: *mut mst_context, stimulus: *const mst_stimulus) -> mst_status;
    pub fn mst_context_reply(context: *mut mst_context, message: mst_symbol) -> mst_status;
    pub fn mst_context_post(context: *mut mst_context, to: mst_agent, message: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_context_send_priority(context: *mut mst_context, to: mst_agent, message: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_context_broadcast(context: *mut mst_context, message: *const c_char, range: f32, audience: u32, payload: *const mst_payload) -> mst_status;
    pub fn mst_context_raise_alarm(context: *mut mst_context, range: f32, share: f64) -> mst_status;
    pub fn mst_context_make_sound(context: *mut mst_context, loudness: f32, kind: *const c_char) -> mst_status;
    pub fn mst_context_command(context: *mut mst_context, name: *const c_char, arguments: *const mst_arguments) -> mst_status;
    pub fn mst_context_spawn(context: *mut mst_context, archetype: *const c_char, position: *const mst_vec3) -> mst_status;
    pub fn mst_context_remove(context: *mut mst_context, agent: mst_agent) -> mst_status;
    pub fn mst_context_fail(context: *mut mst_context, reason: *const c_char) -> mst_status;
    pub fn mst_task_options_init(options: *mut mst_task_options, size: usize) -> mst_status;
    pub fn mst_state_base(state: *mut mst_state_context) -> *mut mst_context;
    pub fn mst_state_get_payload(state: *mut mst_state_context, out: *mut mst_message) -> mst_status;
    pub fn mst_state_get_time_in_state(state: *mut mst_state_context, out: *mut f64) -> mst_status;
    pub fn mst_state_check_alert_level(state: *mut mst_state_context, check: mst_bool) -> mst_status;
    pub fn mst_state_push(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_state_switch(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_state_supervise(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_state_end(state: *mut mst_state_context, outcome: *const c_char, payload: *const mst_payload) -> mst_status;
    pub fn mst_state_claim(state: *mut mst_state_context, target: mst_agent, purpose: *const c_char, score: f32) -> mst_status;
    pub fn mst_state_release_claims(state: *mut mst_state_context, target: mst_agent, purpose: *const c_char) -> mst_status;
    pub fn mst_state_push_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    pub fn mst_state_queue_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    pub fn mst_state_switch_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    pub fn mst_state_clear_tasks(state: *mut mst_state_context, lane: *const c_char) -> mst_status;
    pub fn mst_state_front_task(state: *mut mst_state_context, lane: *const c_char, out: *mut mst_symbol) -> mst_status;
    pub fn mst_task_base(task: *mut mst_task_context) -> *mut mst_context;
    pub fn mst_task_get_id(task: *mut mst_task_context, out: *mut mst_task) -> mst_status;
    pub fn mst_task_get_arguments(task: *mut mst_task_context, out: *mut mst_arguments) -> mst_status;
    pub fn mst_task_get_elapsed(task: *mut mst_task_context, out: *mut f64) -> mst_status;
    pub fn mst_sandbox_def_init(def: *mut mst_sandbox_def, size: usize) -> mst_status;
    pub fn mst_sandbox_create(library: *const mst_library, def: *const mst_sandbox_def, out: *mut *mut mst_sandbox) -> mst_status;
    pub fn mst_sandbox_create_from_save(library: *const mst_library, bytes: *const c_void, size: usize, def: *const mst_sandbox_def, out: *mut *mut mst_sandbox) -> mst_status;
    pub fn mst_sandbox_destroy(sandbox: *mut mst_sandbox) -> mst_status;
    pub fn mst_sandbox_lint(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_full_finding, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_get_world(sandbox: *mut mst_sandbox, out: *mut *mut mst_world) -> mst_status;
    pub fn mst_sandbox_get_scene(sandbox: *mut mst_sandbox, out: *mut mst_scene_info, out_size: usize) -> mst_status;
    pub fn mst_sandbox_tiles(sandbox: *mut mst_sandbox, floor: u32, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_sandbox_get_walking_distance(sandbox: *mut mst_sandbox, from: *const mst_vec3, to: *const mst_vec3, out: *mut f32) -> mst_status;
    pub fn mst_sandbox_actors(sandbox: *mut mst_sandbox, out: *mut mst_actor, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_step(sandbox: *mut mst_sandbox) -> mst_status;
    pub fn mst_sandbox_run(sandbox: *mut mst_sandbox, seconds: f64) -> mst_status;
    pub fn mst_sandbox_commands(sandbox: *mut mst_sandbox, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_serve(sandbox: *mut mst_sandbox, monitor: *mut mst_monitor, should_step: *mut mst_bool) -> mst_status;
    pub fn mst_sandbox_steer(sandbox: *mut mst_sandbox, agent: mst_agent, direction: *const mst_vec3, pace: u32) -> mst_status;
    pub fn mst_sandbox_interact(sandbox: *mut mst_sandbox, agent: mst_agent, out: *mut u32) -> mst_status;
    pub fn mst_sandbox_stop_steering(sandbox: *mut mst_sandbox, agent: mst_agent) -> mst_status;
    pub fn mst_sandbox_get_status(sandbox: *mut mst_sandbox, agent: mst_agent, out: *mut mst_actor_status, out_size: usize) -> mst_status;
    pub fn mst_sandbox_get_summary(sandbox: *mut mst_sandbox, out: *mut mst_sandbox_summary, out_size: usize) -> mst_status;
    pub fn mst_sandbox_state_times(sandbox: *mut mst_sandbox, out: *mut mst_named_number, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_activity_times(sandbox: *mut mst_sandbox, out: *mut mst_named_number, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_story(sandbox: *mut mst_sandbox, out: *mut mst_story_line, capacity: usize, count: *mut usize) -> mst_status;
    pub fn mst_sandbox_recording(sandbox: *mut mst_sandbox, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_sandbox_save(sandbox: *mut mst_sandbox, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    pub fn mst_sandbox_save_file(sandbox: *mut mst_sandbox, path: *const c_char) -> mst_status;
    pub fn mst_sandbox_snapshot_create(out: *mut *mut mst_sandbox_snapshot) -> mst_status;
    pub fn mst_sandbox_snapshot_destroy(snapshot: *mut mst_sandbox_snapshot) -> mst_status;
    pub fn mst_sandbox_take_snapshot(sandbox: *mut mst_sandbox, into: *mut mst_sandbox_snapshot) -> mst_status;
    pub fn mst_sandbox_restore(sandbox: *mut mst_sandbox, from: *const mst_sandbox_snapshot) -> mst_status;
}
