//! Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.
#![allow(non_camel_case_types, missing_docs)]

use std::os::raw::{c_char, c_void};

#[cfg(feature = "debugger")]
mod debugger;
#[cfg(feature = "debugger")]
pub use debugger::*;

/// The release that this header belongs to. [`mst_version`] returns the release of the running library.
pub const MST_VERSION_MAJOR: u32 = 0;
/// The release that this header belongs to. [`mst_version`] returns the release of the running library.
pub const MST_VERSION_MINOR: u32 = 1;
/// The release that this header belongs to. [`mst_version`] returns the release of the running library.
pub const MST_VERSION_PATCH: u32 = 0;
/// The call succeeded.
///
/// The statuses that a call can return.
pub const MST_OK: mst_status = 0;
/// An argument is null, out of range, not UTF-8, or an unknown name.
///
/// The statuses that a call can return.
pub const MST_INVALID_ARGUMENT: mst_status = 1;
/// A definition is malformed, or uses a name that is not defined.
///
/// The statuses that a call can return.
pub const MST_BAD_DEFINITION: mst_status = 2;
/// A file cannot be read or written.
///
/// The statuses that a call can return.
pub const MST_FILE_ERROR: mst_status = 3;
/// The agent has been removed, or never existed.
///
/// The statuses that a call can return.
pub const MST_STALE_AGENT: mst_status = 4;
/// A handle was used from inside one of its own hooks or callbacks.
///
/// The statuses that a call can return.
pub const MST_BUSY: mst_status = 5;
/// The call would exceed a documented limit.
///
/// The statuses that a call can return.
pub const MST_LIMIT: mst_status = 6;
/// Saved data is truncated, corrupted, or from a later release.
///
/// The statuses that a call can return.
pub const MST_BAD_SAVE: mst_status = 7;
/// Your buffer is too small. The call has reported the size that it needs.
///
/// The statuses that a call can return.
pub const MST_SHORT_BUFFER: mst_status = 8;
/// A bulk call did its work, except for removed agents. See [`mst_last_skipped`].
///
/// The statuses that a call can return.
pub const MST_ROWS_SKIPPED: mst_status = 9;
/// A State's request broke a rule. An event says which rule.
///
/// The statuses that a call can return.
pub const MST_REFUSED: mst_status = 10;
/// Memory could not be allocated.
///
/// The statuses that a call can return.
pub const MST_OUT_OF_MEMORY: mst_status = 11;
/// Any other failure, such as that of a callback.
///
/// The statuses that a call can return.
pub const MST_FAILED: mst_status = 12;
/// The rules by which Machines run: Mindstack's own, or those that AI files for the game Oolite expect.
pub const MST_RULES_STANDARD: u32 = 0;
/// The rules by which Machines run: Mindstack's own, or those that AI files for the game Oolite expect.
pub const MST_RULES_OOLITE: u32 = 1;
/// The coordinate axes, for saying which one points up.
pub const MST_AXIS_X: u32 = 0;
/// The coordinate axes, for saying which one points up.
pub const MST_AXIS_Y: u32 = 1;
/// The coordinate axes, for saying which one points up.
pub const MST_AXIS_Z: u32 = 2;
/// The text formats of a definitions file: an OpenStep property list, an XML property list, or JSON.
pub const MST_FORMAT_OPENSTEP: u32 = 0;
/// The text formats of a definitions file: an OpenStep property list, an XML property list, or JSON.
pub const MST_FORMAT_XML: u32 = 1;
/// The text formats of a definitions file: an OpenStep property list, an XML property list, or JSON.
pub const MST_FORMAT_JSON: u32 = 2;
/// How serious a diagnostic is.
pub const MST_SEVERITY_NOTE: u32 = 0;
/// How serious a diagnostic is.
pub const MST_SEVERITY_WARNING: u32 = 1;
/// How serious a diagnostic is.
pub const MST_SEVERITY_ERROR: u32 = 2;
/// A stance is how one faction or agent regards another. [`MST_STANCE_ANY`] is only for filters and audiences.
pub const MST_STANCE_NEUTRAL: u32 = 0;
/// A stance is how one faction or agent regards another. [`MST_STANCE_ANY`] is only for filters and audiences.
pub const MST_STANCE_FRIENDLY: u32 = 1;
/// A stance is how one faction or agent regards another. [`MST_STANCE_ANY`] is only for filters and audiences.
pub const MST_STANCE_ENEMY: u32 = 2;
/// A stance is how one faction or agent regards another. [`MST_STANCE_ANY`] is only for filters and audiences.
pub const MST_STANCE_ANY: u32 = 3;
/// Means that an agent has no stance of its own towards another agent, so their factions decide.
pub const MST_STANCE_FACTION: u32 = 4;
/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree.
pub const MST_STATE_CODE: u32 = 0;
/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree.
pub const MST_STATE_MACHINE: u32 = 1;
/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree.
pub const MST_STATE_BRAIN: u32 = 2;
/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree.
pub const MST_STATE_FLOW: u32 = 3;
/// The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour Tree.
pub const MST_STATE_TREE: u32 = 4;
/// The ways in which a task can end.
pub const MST_OUTCOME_SUCCEEDED: u32 = 0;
/// The ways in which a task can end.
pub const MST_OUTCOME_FAILED: u32 = 1;
/// The ways in which a task can end.
pub const MST_OUTCOME_TIMED_OUT: u32 = 2;
/// The ways in which a task can end.
pub const MST_OUTCOME_CANCELLED: u32 = 3;
/// The values that a Task's `think` hook can return.
pub const MST_TASK_RUNNING: u32 = 0;
/// The values that a Task's `think` hook can return.
pub const MST_TASK_SUCCEEDED: u32 = 1;
/// The values that a Task's `think` hook can return.
pub const MST_TASK_FAILED: u32 = 2;
/// Carry out the host command `name`.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_PLAIN: u16 = 0;
/// Start the host task `name`. Report its end with [`mst_world_finish_task`].
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_TASK_START: u16 = 1;
/// Pause the task, because another task has been pushed over it.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_TASK_SUSPEND: u16 = 2;
/// Continue the task that was paused.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_TASK_RESUME: u16 = 3;
/// Stop the task, which was cancelled or timed out. Do not report it.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_TASK_CANCEL: u16 = 4;
/// A State or a callback has removed the agent.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_REMOVED: u16 = 5;
/// `subject` has spawned the agent at `position`, from the archetype `name`.
///
/// The kinds of [`mst_command`]. A host task is a command that takes time, such as walking to a place, and whose
/// outcome the host reports.
pub const MST_COMMAND_SPAWNED: u16 = 6;
/// The kinds of [`mst_query`]. Only a host that sets `path_queries` is asked about paths.
pub const MST_QUERY_SIGHT: u32 = 0;
/// The kinds of [`mst_query`]. Only a host that sets `path_queries` is asked about paths.
pub const MST_QUERY_SOUND: u32 = 1;
/// The kinds of [`mst_query`]. Only a host that sets `path_queries` is asked about paths.
pub const MST_QUERY_PATH: u32 = 2;
/// A different State is on top, and has entered or resumed.
///
/// The kinds of [`mst_transition`].
pub const MST_TRANSITION_STATE: u32 = 0;
/// The alert index has changed. See [`mst_rung`].
///
/// The kinds of [`mst_transition`].
pub const MST_TRANSITION_RUNG: u32 = 1;
/// The agent has a new enemy, or has lost its enemy.
///
/// The kinds of [`mst_transition`].
pub const MST_TRANSITION_ENEMY: u32 = 2;
/// A hook or callback failed, or an endless cycle was stopped.
///
/// The kinds of [`mst_event`].
pub const MST_EVENT_FAULT: u32 = 0;
/// A request broke a rule, and did nothing.
///
/// The kinds of [`mst_event`].
pub const MST_EVENT_REFUSED: u32 = 1;
/// An agent named a State, machine, lane or value that does not exist.
///
/// The kinds of [`mst_event`].
pub const MST_EVENT_MISSING: u32 = 2;
/// An inbox or one of the World's queues was full.
///
/// The kinds of [`mst_event`].
pub const MST_EVENT_DROPPED: u32 = 3;
/// A machine asks the host to start the script that `message` names.
///
/// The kinds of [`mst_event`].
pub const MST_EVENT_SCRIPT: u32 = 4;
/// The observer sees the target.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_NONE: u32 = 0;
/// The observer's archetype has no `sight`.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_NO_EYES: u32 = 1;
/// An interrupt, or a scale of 0, has switched sight off.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_SENSES_OFF: u32 = 2;
/// The observer is dormant.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_DORMANT: u32 = 3;
/// The target is not a threat, and has no tag that the observer notices.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_NO_THREAT: u32 = 4;
/// The target is a thing, such as a body, that was noticed earlier.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_ALREADY_NOTICED: u32 = 5;
/// The target is outside the field of view.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_OUTSIDE_FIELD: u32 = 6;
/// The target is too far above or below the facing.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD: u32 = 7;
/// The target is beyond the range of sight.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_TOO_FAR: u32 = 8;
/// The target is too poorly lit for its distance.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_TOO_DARK: u32 = 9;
/// The rules for the observer's neighbors exclude the target.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_NO_NEIGHBOR: u32 = 10;
/// Too many other targets are more visible.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_CROWDED_OUT: u32 = 11;
/// The observer has not thought since the target came into view.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_NOT_YET_LOOKED: u32 = 12;
/// The query is waiting for the host, or for the query budget.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_UNANSWERED: u32 = 13;
/// The host has answered that the view is blocked.
///
/// The reasons why an observer does not see a target. A report gives the first that applies.
pub const MST_OBSTACLE_BLOCKED: u32 = 14;
/// The agent was spawned from the archetype `name`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_SPAWN: u32 = 0;
/// The agent was removed.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_REMOVE: u32 = 1;
/// The State `name` was pushed. `number` is its rung, or -1.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_PUSH: u32 = 2;
/// The State `name` ended, with the outcome `detail`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_POP: u32 = 3;
/// The machine `detail` entered the machine state `name`. `number` machines are suspended.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_MACHINE_STATE: u32 = 4;
/// The message `name` from `subject` was put in the inbox.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_POST: u32 = 5;
/// The message `name` from `subject` was delivered. `number` is 1 for a priority message.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_MESSAGE: u32 = 6;
/// The agent gave the host command `name`, with the argument `detail`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_COMMAND: u32 = 7;
/// The alert level became `number`. Decay is recorded only when it changes the alert index.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_ALERT: u32 = 8;
/// The enemy became `subject`, which is 0 for none.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_ENEMY: u32 = 9;
/// A stimulus of the kind `name` came from `subject` at `position`. `number` is 0 if a sight has ended.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_STIMULUS: u32 = 10;
/// A sound of the kind `name` was made at `position`. `number` is its range, in the host's units.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_SOUND: u32 = 11;
/// The task `name` started in the lane `detail`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_TASK_START: u32 = 12;
/// The task `name` ended, with the outcome `detail`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_TASK_END: u32 = 13;
/// A Brain chose the behaviour `name` (0 for none), with the target `subject` and the score `number`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_DECISION: u32 = 14;
/// An event of the kind `name` was reported.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_EVENT: u32 = 15;
/// A claim on `subject` for the purpose `name` was "granted", "refused", "released" or "lost", as `detail` says. If it
/// was granted or refused, `number` is the target's capacity, or -1 if the target has been removed.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_CLAIM: u32 = 16;
/// The condition `name` failed, or the argument `name` had no known value. `detail` is the part that decided this.
/// `number` is 0 if that part was false, and -1 if it was unknown. It is 1 if the part was a false comparison, whose
/// two sides are then in `position.x` and `position.y`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_CONDITION: u32 = 17;
/// The blackboard entry `name` was set to `subject` and `position`. `number` is 0 if it was cleared, or else 1.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_REMEMBER: u32 = 18;
/// The relation `name` towards `subject` became `number`. With no `name`, the stance became `detail`.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_RELATION: u32 = 19;
/// The world value `name` was set to `number`. If `detail` is "add", `number` was added to it.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_WORLD_VALUE: u32 = 20;
/// The Tree node with the path `name` and the index `number` changed status. `detail` is "started", and in a later
/// record "succeeded", "failed" or "aborted". It is "skipped" if the node was not allowed to start.
///
/// The kinds of [`mst_trace_record`]. Each comment says what the record's fields hold.
pub const MST_TRACE_NODE: u32 = 21;
/// How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes footsteps.
pub const MST_PACE_WALK: u32 = 0;
/// How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes footsteps.
pub const MST_PACE_RUN: u32 = 1;
/// How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes footsteps.
pub const MST_PACE_SNEAK: u32 = 2;
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
pub const MST_ACTION_NONE: u32 = 0;
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
pub const MST_ACTION_CLIMB: u32 = 1;
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
pub const MST_ACTION_HIDE: u32 = 2;
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
pub const MST_ACTION_DOUSE: u32 = 3;
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
pub const MST_ACTION_KNOCK_OUT: u32 = 4;

/// An agent's id, or 0 for none. A removed agent's id is never used again, unless you go back to an earlier snapshot or
/// save.
pub type mst_agent = u64;
/// A task's id, or 0 for none. An agent never uses the same id twice.
pub type mst_task = u64;
/// The id of something that happened, such as a theft, or 0 for none. An incident alerts each agent only once, however
/// often the agent hears of it. The host may number its own incidents from 1 to 2^63 - 1.
pub type mst_incident = u64;
/// The 64-bit FNV-1a hash of a name, or 0 for none. It is the same in every World, save and release.
pub type mst_symbol = u64;
/// The library returns 0 or 1, and accepts any value other than 0 as true.
pub type mst_bool = u32;
/// The result of a call: [`MST_OK`], or a constant that says what went wrong.
pub type mst_status = i32;

/// Tells you that the library no longer needs a callback's `user` pointer, so that you can free it.
pub type mst_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;
/// Sets up a new instance. Return [`MST_OK`] if that succeeded.
pub type mst_create_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void) -> mst_status>;
/// Frees whatever an instance owns.
pub type mst_destroy_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void)>;
/// Writes an instance's data with the `mst_writer_` functions. Return [`MST_OK`] if that succeeded.
pub type mst_save_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *const c_void, writer: *mut mst_writer) -> mst_status>;
/// Reads what `save` wrote into a new instance. Return [`MST_OK`] if that succeeded.
pub type mst_restore_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, reader: *mut mst_reader) -> mst_status>;
/// Adds `offset` to every position that an instance keeps. See [`mst_world_shift_origin`].
pub type mst_shift_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, offset: *const mst_vec3)>;
/// A State's `enter`, `think`, `suspend` or `exit` hook.
pub type mst_state_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context)>;
/// A State's `resume` hook. `outcome` is the outcome of the State above it, which has just ended.
pub type mst_resume_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, outcome: mst_symbol)>;
/// A State's hook for a message.
pub type mst_message_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, message: *const mst_message)>;
/// A State's hook for the end of a task that it started.
pub type mst_result_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, result: *const mst_task_result)>;
/// A State's hook for a sight, a sound or another stimulus.
pub type mst_stimulus_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context, stimulus: *const mst_stimulus)>;
/// A State's hook that returns whether the child that it supervises may continue.
pub type mst_goes_on_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, state: *mut mst_state_context) -> mst_bool>;
/// A Task's `start`, `suspend` or `resume` hook.
pub type mst_task_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context)>;
/// A Task's `think` hook. It returns an `MST_TASK_` value.
pub type mst_task_think_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context) -> u32>;
/// A Task's `stop` hook. `outcome` is an `MST_OUTCOME_` value.
pub type mst_task_stop_fn = Option<unsafe extern "C" fn(user: *mut c_void, self_: *mut c_void, task: *mut mst_task_context, outcome: u32)>;
/// Carries out a host command during the agent's think. `row` is what the host would have drained if the command had no
/// callback.
pub type mst_command_fn = Option<unsafe extern "C" fn(user: *mut c_void, context: *mut mst_context, row: *const mst_command)>;
/// Handles a batch of agents. It may read its World with the functions that are listed at [`mst_input_fn`].
pub type mst_batch_fn = Option<unsafe extern "C" fn(user: *mut c_void, batch: *const mst_batch)>;
/// Computes a host input, by writing a number to `out` for each of `count` rows. It must have no side effects, because
/// which rows it is asked for is unspecified. If it returns anything but [`MST_OK`], the World reports a fault, and
/// every row reads as 0. On whichever thread it runs, it may read its World with [`mst_world_get_time`],
/// [`mst_world_is_alive`], [`mst_world_find`], [`mst_world_get_keys`], [`mst_world_get_positions`],
/// [`mst_world_get_facings`], [`mst_world_get_lights`], [`mst_world_get_values`], [`mst_world_have_tag`],
/// [`mst_world_get_factions`], [`mst_world_get_alert_levels`] and [`mst_world_get_world_values`]. While agents think,
/// these give the data from the start of the tick. While the World is being destroyed, they return [`MST_BUSY`].
pub type mst_input_fn = Option<unsafe extern "C" fn(user: *mut c_void, batch: *const mst_input_batch, out: *mut f32, count: usize) -> mst_status>;
/// Reads the file `name` for [`mst_library_load_from`], and sets `*bytes` and `*size`. The bytes must stay valid until
/// the next call, or until the load ends. Return anything but [`MST_OK`] if there is no such file.
pub type mst_read_fn = Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, bytes: *mut *const c_void, size: *mut usize) -> mst_status>;
/// One piece of a tick's work, which an [`mst_parallel_for_fn`] runs.
pub type mst_job_fn = Option<unsafe extern "C" fn(data: *mut c_void, index: u32)>;
/// Runs a tick's work on the host's job system. It must call `job(data, i)` once for each `i` below `count`, on any
/// threads, and return when all of those calls have finished.
pub type mst_parallel_for_fn = Option<unsafe extern "C" fn(user: *mut c_void, count: u32, job: mst_job_fn, data: *mut c_void)>;
/// Answers `count` queries during a tick, on the thread that called [`mst_world_tick`]. Each fraction starts as 1, for
/// clear, so lower those that are blocked. If it returns anything but [`MST_OK`], the World reports a fault.
pub type mst_answer_fn = Option<unsafe extern "C" fn(user: *mut c_void, queries: *const mst_query, fractions: *mut f32, count: usize) -> mst_status>;
/// Answers queries as an [`mst_answer_fn`] does, but with full answers. Each starts with a fraction of 1, and zeros
/// elsewhere.
pub type mst_give_answers_fn = Option<unsafe extern "C" fn(user: *mut c_void, queries: *const mst_query, answers: *mut mst_answer, count: usize) -> mst_status>;

/// A set of named AI definitions, loaded from files or registered in code.
#[repr(C)]
pub struct mst_library {
    _opaque: [u8; 0],
}

/// A simulation: a set of agents and their clock.
#[repr(C)]
pub struct mst_world {
    _opaque: [u8; 0],
}

/// An in-memory copy of a World at one moment, for rollback.
#[repr(C)]
pub struct mst_snapshot {
    _opaque: [u8; 0],
}

/// Records a World, so that the replay page can show what happened.
#[repr(C)]
pub struct mst_recorder {
    _opaque: [u8; 0],
}

/// Streams a running World to a debugging tool, and carries out the tool's requests.
#[repr(C)]
pub struct mst_monitor {
    _opaque: [u8; 0],
}

/// One agent's access to its World during a hook or callback. It is valid until that function returns.
#[repr(C)]
pub struct mst_context {
    _opaque: [u8; 0],
}

/// The context that a State's hook is given. It is valid until the hook returns.
#[repr(C)]
pub struct mst_state_context {
    _opaque: [u8; 0],
}

/// The context that a Task's hook is given. It is valid until the hook returns.
#[repr(C)]
pub struct mst_task_context {
    _opaque: [u8; 0],
}

/// The stream that a `save` hook writes to. It is valid until the hook returns.
#[repr(C)]
pub struct mst_writer {
    _opaque: [u8; 0],
}

/// The stream that a `restore` hook reads from. It is valid until the hook returns.
#[repr(C)]
pub struct mst_reader {
    _opaque: [u8; 0],
}

/// A running scene, with its own World.
#[repr(C)]
pub struct mst_sandbox {
    _opaque: [u8; 0],
}

/// A position or a direction, in the host's own axes and units.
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

/// A name with a number, such as one of an agent's values or a tuning key.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_named_number {
    pub name: *const c_char,
    pub number: f64,
}
impl Default for mst_named_number {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// An error, warning or note about a definition or another input, with its place in the source.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_diagnostic {
    pub file: *const c_char,
    pub message: *const c_char,
    /// Ready for a log: "file:line:column: severity: message", then the source line and a caret.
    pub text: *const c_char,
    /// An `MST_SEVERITY_` value.
    pub severity: u32,
    /// Counted from 1, or 0 if unknown.
    pub line: u32,
    /// Counted in characters from 1, or 0 if unknown.
    pub column: u32,
    pub padding: u32,
}
impl Default for mst_diagnostic {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The data that a message can carry. A payload of all zeros is empty. An agent that has been removed reads as 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_payload {
    pub sender: mst_agent,
    /// The agent that the message is about.
    pub subject: mst_agent,
    pub incident: mst_incident,
    pub number: f64,
    pub position: mst_vec3,
    /// Whether `position` is set.
    pub has_position: mst_bool,
}
impl Default for mst_payload {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A message to an agent, such as "ATTACKED", with its payload.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_message {
    pub name: mst_symbol,
    pub payload: mst_payload,
}
impl Default for mst_message {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The arguments of a host command or a task. All zeros means no arguments.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_arguments {
    /// Optional.
    pub text: *const c_char,
    pub number: f64,
    /// The agent to act on, or 0.
    pub subject: mst_agent,
    /// If it is not set, the host's row has the subject's position instead.
    pub position: mst_vec3,
    /// Whether `position` is set.
    pub has_position: mst_bool,
}
impl Default for mst_arguments {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A row that asks the host to do something for an agent. See [`mst_world_drain_commands`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_command {
    pub agent: mst_agent,
    /// The host's own id for the agent.
    pub key: u64,
    /// The command or task, as it was written. A command's name includes its colon, if it has one.
    pub name: mst_symbol,
    /// The argument, as it was written.
    pub text: mst_symbol,
    /// The id with which to report a host task.
    pub task: mst_task,
    /// The agent to act on, or 0.
    pub subject: mst_agent,
    pub subject_key: u64,
    /// For a command in a file, this is the number that the argument starts with, or 0.
    pub number: f64,
    /// The place to act on, if `has_position` is set.
    pub position: mst_vec3,
    /// An `MST_COMMAND_` value.
    pub kind: u16,
    pub has_position: u8,
    /// Keep this when you copy a row, because [`mst_command_lane`] reads it.
    pub padding: u8,
}
impl Default for mst_command {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A question for the host about its level. A sight or sound query asks how much gets from `from` to the agent at `to`,
/// from 0 for nothing to 1 for everything. A path query asks whether the agent at `from` can walk to `to`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_query {
    /// Pass this to [`mst_world_answer_queries`]. It is 0 in a callback.
    pub id: u64,
    /// The agent that is looking, listening or walking.
    pub agent: mst_agent,
    pub key: u64,
    /// The agent that is looked at, that made the sound, or that stands at the end of the path.
    pub subject: mst_agent,
    pub subject_key: u64,
    pub from: mst_vec3,
    pub to: mst_vec3,
    /// An `MST_QUERY_` value.
    pub kind: u32,
    pub padding: u32,
}
impl Default for mst_query {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A full answer to a query. Lengths and positions are in the host's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_answer {
    /// From 0 for blocked to 1 for clear. For a path, 0 means that its end cannot be reached.
    pub fraction: f32,
    /// The walking length of a path. With 0, the path counts as a straight line.
    pub length: f32,
    /// For a sound, where it seemed to come from, such as a doorway. For a path, the reachable point nearest to its
    /// end.
    pub position: mst_vec3,
    /// Whether `position` is set.
    pub has_position: mst_bool,
}
impl Default for mst_answer {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A row that reports a change in an agent, so that speech, music and animation can react without polling.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_transition {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    /// The new State, or the State of the new rung. It is 0 in a row about an enemy.
    pub name: mst_symbol,
    /// What `name` was before the change. It is 0 for an agent's first State.
    pub previous: mst_symbol,
    /// The stimulus, handler or hook behind the change, such as "sight" or "decay".
    pub cause: mst_symbol,
    /// The kind of stimulus that the agent is alert about, or 0.
    pub alert_cause: mst_symbol,
    /// In a row about an enemy, the new enemy. Otherwise the subject of the alert's cause.
    pub subject: mst_agent,
    pub subject_key: u64,
    /// The enemy's last known position, or that of the alert's cause, or else the agent's own.
    pub position: mst_vec3,
    /// The alert index after the change.
    pub rung: u32,
    /// It differs from `rung` only in a row about the rung.
    pub previous_rung: u32,
    /// An `MST_TRANSITION_` value.
    pub kind: u32,
}
impl Default for mst_transition {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A report of a problem that an agent ran into. The World keeps running, so log these for the AI's author.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_event {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    /// The agent's top State.
    pub state: *const c_char,
    /// With `line`, the place in the definitions that was running.
    pub file: *const c_char,
    pub message: *const c_char,
    /// The whole event as one line for a log.
    pub text: *const c_char,
    pub line: u32,
    /// An `MST_EVENT_` value.
    pub kind: u32,
}
impl Default for mst_event {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Something that an agent has seen or heard, or that the host has raised. The fields from `add` on describe the
/// default reaction, which [`mst_context_react`] applies.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_stimulus {
    /// "sight", "alarm", the kind of a sound, or a kind from the `stimuli` section.
    pub kind: mst_symbol,
    /// The agent that was noticed, or 0.
    pub subject: mst_agent,
    pub incident: mst_incident,
    /// The amount to add to the alert level. For a sight, it is already scaled by the time since the last think.
    pub add: f64,
    /// The alert level is raised to at least this.
    pub raise_to: f64,
    pub position: mst_vec3,
    /// The stimulus becomes the alert's cause, unless the present cause weighs more.
    pub weight: f32,
    /// Whether the subject becomes the agent's enemy.
    pub makes_enemy: mst_bool,
    /// It is 0 for a sight that continues from the last think.
    pub is_new: mst_bool,
}
impl Default for mst_stimulus {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// What an agent remembers about its enemy, the cause of its alert, and its home. All of its States and Tasks share
/// this memory. Times are on the World's clock.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_memory {
    pub enemy: mst_agent,
    /// When the enemy's position was last known.
    pub enemy_time: f64,
    /// The kind of stimulus behind the alert. It is forgotten when the agent falls to rung 0.
    pub cause: mst_symbol,
    pub cause_subject: mst_agent,
    pub cause_time: f64,
    /// The incident that the agent is dealing with.
    pub incident: mst_incident,
    /// The last known position of an enemy. It is kept after the enemy is forgotten.
    pub enemy_position: mst_vec3,
    pub cause_position: mst_vec3,
    /// Where the agent was spawned, if it has a ladder, senses, neighbors or a route. [`mst_world_set_home`] changes
    /// it.
    pub home: mst_vec3,
    pub home_facing: mst_vec3,
    pub cause_weight: f32,
    pub padding: u32,
}
impl Default for mst_memory {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One entry of an agent's blackboard, which is its named memory. An entry holds an agent, a position, both or neither.
/// All zeros is an empty entry. If the remembered agent is removed and the entry has no position, the entry keeps that
/// agent's last position.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_recollection {
    pub agent: mst_agent,
    /// When the entry was written, on the World's clock. It is ignored when you write an entry.
    pub time: f64,
    pub position: mst_vec3,
    /// Whether `position` is set.
    pub has_position: mst_bool,
}
impl Default for mst_recollection {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Tells a State how one of its tasks has ended.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_result {
    pub task: mst_task,
    pub name: mst_symbol,
    pub lane: mst_symbol,
    /// An `MST_OUTCOME_` value.
    pub outcome: u32,
    pub padding: u32,
}
impl Default for mst_task_result {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a State that is written in C. Every hook is optional, and hooks are never re-entered. If you give none of
/// `create`, `destroy`, `save` and `restore`, an instance is plain data. Its bytes are saved as they are, and a field
/// that you later add at the end reads as 0 from an older save. If you give any of those four, you must give both
/// `save` and `restore`. Unlike `enter` and `exit`, those four also run when a save is loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_state_def {
    pub size: u32,
    /// The size of each instance's `self` in bytes, up to 1 MiB.
    pub instance_size: u32,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    /// Runs first on each new instance.
    pub create: mst_create_fn,
    /// Runs once for each `create` that returned [`MST_OK`].
    pub destroy: mst_destroy_fn,
    /// Runs when the instance is saved.
    pub save: mst_save_fn,
    /// Runs after `create` on a load. If it fails, the State starts again, and the load report says so.
    pub restore: mst_restore_fn,
    /// Runs when the State starts.
    pub enter: mst_state_fn,
    /// Runs in each think while the State is on top.
    pub think: mst_state_fn,
    /// Runs before another State covers this one. It cannot request a change of State.
    pub suspend: mst_state_fn,
    /// Runs when the State above this one has ended.
    pub resume: mst_resume_fn,
    /// Runs once for each `enter`. It cannot request a change of State.
    pub exit: mst_state_fn,
    /// Runs for each message in the inbox, after `think`, and for each priority message.
    pub on_message: mst_message_fn,
    /// Runs when a task that this State started has ended.
    pub on_task_finished: mst_result_fn,
    /// Runs in each think for each agent in sight. If it is null, the agent reacts as with [`mst_context_react`].
    pub on_sight: mst_stimulus_fn,
    /// Runs for each sound that is heard. If it is null, the agent reacts as with [`mst_context_react`].
    pub on_sound: mst_stimulus_fn,
    /// Runs for an alarm, or a stimulus from the host. If it is null, the agent reacts as with [`mst_context_react`].
    pub on_stimulus: mst_stimulus_fn,
    /// Runs when an agent goes out of sight.
    pub on_sight_lost: mst_stimulus_fn,
    /// The keys that an archetype's `tuning` may set for this State, with their defaults.
    pub tuning: *const mst_named_number,
    /// Optional. With `line`, the State's place in your source, for messages.
    pub file: *const c_char,
    pub tuning_count: u32,
    pub line: u32,
    /// Whether the hooks may run on several threads at once, for different agents. Unless all States, Tasks and
    /// commands set this, every agent thinks on the thread that calls [`mst_world_tick`].
    pub thread_safe: mst_bool,
    /// Whether the State ends when the alert index changes. It has no effect on a rung.
    pub check_alert_level: mst_bool,
    /// Runs in each think while a child from [`mst_state_supervise`] is running. If it returns 0 or requests a change
    /// of State, the States above this one end, and this one resumes with the outcome "preempted". If it is null, the
    /// child continues.
    pub child_goes_on: mst_goes_on_fn,
    /// Runs during [`mst_world_shift_origin`], even if the State is covered.
    pub shift_origin: mst_shift_fn,
}
impl Default for mst_state_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a Task that is written in C. Only `think` is required. The fields without a comment are as in
/// [`mst_state_def`].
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
    /// Runs when the Task starts.
    pub start: mst_task_fn,
    /// Runs in each think while the Task is at the front of its lane.
    pub think: mst_task_think_fn,
    /// Runs when another task is pushed over this one.
    pub suspend: mst_task_fn,
    /// Runs when the Task is back at the front of its lane.
    pub resume: mst_task_fn,
    /// Runs once for each `start`, however the Task ends.
    pub stop: mst_task_stop_fn,
    pub tuning: *const mst_named_number,
    pub file: *const c_char,
    pub tuning_count: u32,
    pub line: u32,
    pub thread_safe: mst_bool,
    pub padding: u32,
    /// As for a State. The library itself shifts the position in the Task's arguments.
    pub shift_origin: mst_shift_fn,
}
impl Default for mst_task_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a command's callback, for [`mst_library_add_command`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_command_def {
    pub size: u32,
    /// Whether `run` may be called on several threads at once.
    pub thread_safe: mst_bool,
    pub run: mst_command_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
}
impl Default for mst_command_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The agents that have reached the same batched command, or that are in the same batched State. Each array has one row
/// for each agent. The library owns the batch, which is valid only during the callback. Later releases may add fields
/// at its end.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_batch {
    /// The number of rows, from 1 to 16,384.
    pub count: usize,
    pub agents: *const mst_agent,
    pub keys: *const u64,
    /// Write each agent's reply here, or leave it 0 for none. For a command, a reply is a priority message to the
    /// agent. For a State, it is the outcome with which the State ends. Use [`mst_batch_reply`] for a reply that has a
    /// payload, or whose name the definitions do not use.
    pub replies: *mut mst_symbol,
    /// The name of the command or State.
    pub name: mst_symbol,
    /// The command's argument, which is the same for every row. It is 0 for a State.
    pub text: mst_symbol,
    /// The number that the argument starts with, or 0.
    pub number: f64,
}
impl Default for mst_batch {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a batched command or a batched State.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_batch_def {
    pub size: u32,
    /// Whether `run` may be given different batches on several threads at once.
    pub thread_safe: mst_bool,
    pub run: mst_batch_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    /// Optional. With `line`, a State's place in your source, for messages.
    pub file: *const c_char,
    pub line: u32,
    /// Only for a State, and as in [`mst_state_def`].
    pub check_alert_level: mst_bool,
}
impl Default for mst_batch_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The agents for which a Brain needs a host input, with one row for each.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_input_batch {
    pub agents: *const mst_agent,
    pub keys: *const u64,
    /// The target of each row. It is null, like `target_keys`, if the input takes no target.
    pub targets: *const mst_agent,
    pub target_keys: *const u64,
}
impl Default for mst_input_batch {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a host input, for [`mst_library_add_input`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_input_def {
    pub size: u32,
    /// Whether `evaluate` may be called on several threads at once.
    pub thread_safe: mst_bool,
    pub evaluate: mst_input_fn,
    pub user: *mut c_void,
    pub release: mst_release_fn,
    /// Whether the number depends on a target as well as on the agent.
    pub takes_target: mst_bool,
    pub padding: u32,
}
impl Default for mst_input_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A file whose contents are in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_file {
    /// The path to show in messages. If the file is a machine, the last part of the path is its name.
    pub name: *const c_char,
    pub bytes: *const c_void,
    pub byte_count: u64,
}
impl Default for mst_file {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One rule of a Flow, which is a State that runs child States one after another. The rule says what happens when
/// `child` ends with `outcome`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_flow_row {
    pub child: *const c_char,
    /// "default" matches any outcome that has no rule of its own.
    pub outcome: *const c_char,
    /// The child to run next, or the Flow's own outcome if `ends` is set.
    pub next: *const c_char,
    /// Whether the Flow ends.
    pub ends: mst_bool,
    pub padding: u32,
}
impl Default for mst_flow_row {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The settings that decide how a World behaves. They are stored in its saves.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_settings_def {
    pub size: u32,
    /// An `MST_RULES_` value. The default is [`MST_RULES_STANDARD`].
    pub rules: u32,
    /// Seeds every agent's random numbers. The default is 0.
    pub seed: u64,
    /// The seconds between a Machine's UPDATE messages. The default is 0.125.
    pub update_interval: f64,
    /// An `MST_AXIS_` value. The default is [`MST_AXIS_Z`].
    pub up: u32,
    /// The host's units in one metre, from 1e-6 to 1e6. The default is 1.
    pub units_per_metre: f32,
    /// The most handlers and changes of State in one think, spawn or chain of priority messages. It stops endless
    /// cycles. The default is 10,000.
    pub step_budget: u32,
    /// The most commands that can wait to be drained. Queries, sounds and transitions each have the same limit. The
    /// default is 4,000,000.
    pub max_commands: u32,
    /// The most events that can wait to be drained. The default is 10,000.
    pub max_events: u32,
    /// The most entries in all the neighbor lists of one tick. The default is 200,000,000.
    pub max_neighbor_entries: u32,
    /// Whether queries are queued for [`mst_world_drain_queries`], if no callback answers them. The default is 0.
    pub buffered_queries: mst_bool,
    pub padding: u32,
}
impl Default for mst_settings_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Connects a World to its host. None of this is saved, so pass it again when you create a World from a save.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_host_def {
    pub size: u32,
    /// How many threads share a tick, including the caller's, from 1 to 256. With the default of 1, none is started.
    pub threads: u32,
    /// Optional. It runs the work of `threads` threads, and the library starts none itself.
    pub parallel_for: mst_parallel_for_fn,
    /// Optional. It answers queries during the tick.
    pub answer_queries: mst_answer_fn,
    /// The first argument of each callback in this struct.
    pub user: *mut c_void,
    pub release: mst_release_fn,
    /// Optional. Use it instead of `answer_queries` to give full answers.
    pub give_answers: mst_give_answers_fn,
    /// Whether the host answers path queries. If not, agents assume straight lines.
    pub path_queries: mst_bool,
    /// The most queries in one tick, or 0 for no limit. The most urgent go first.
    pub query_budget: u32,
    /// Whether to queue rows for [`mst_world_drain_transitions`].
    pub reports_transitions: mst_bool,
    pub padding: u32,
    /// Optional. A save brings its own settings. With this, one whose step\_budget, max\_commands, max\_events or
    /// max\_neighbor\_entries is higher than here is refused with [`MST_BAD_SAVE`]. Lower limits are raised to these. A
    /// new World must have the same four. Give it if players share saves.
    pub save_limits: *const mst_settings_def,
}
impl Default for mst_host_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A World's time in seconds, its number of agents, and the numbers of rows that are waiting to be drained.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_world_info {
    pub time: f64,
    pub agents: u64,
    pub waiting_commands: u64,
    pub waiting_queries: u64,
    pub waiting_events: u64,
    /// The number of trace records so far, including those that are no longer kept.
    pub trace_count: u64,
    pub waiting_transitions: u64,
}
impl Default for mst_world_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// What new agents start with, in addition to their archetype. Every field is optional. `positions`, `facings` and
/// `keys` have one row for each agent. The faction, tags, values and route are the same for all.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_spawn_def {
    pub size: u32,
    pub position_stride: u32,
    pub facing_stride: u32,
    pub key_stride: u32,
    /// The default is the origin.
    pub positions: *const mst_vec3,
    /// The default is along x, or along y if x is up.
    pub facings: *const mst_vec3,
    /// The host's own id for each agent, or 0 for none. It comes back in every row, and seeds the agent's random
    /// numbers. Two live agents cannot have the same key.
    pub keys: *const u64,
    pub faction: *const c_char,
    pub tags: *const *const c_char,
    pub values: *const mst_named_number,
    /// The points to patrol. See [`mst_world_set_route`].
    pub route: *const mst_vec3,
    pub tag_count: u32,
    pub value_count: u32,
    pub route_count: u32,
    pub padding: u32,
}
impl Default for mst_spawn_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes one State on an agent's stack.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_state_info {
    pub name: mst_symbol,
    /// For a Machine, the machine that it is running now.
    pub machine: mst_symbol,
    /// A Machine's machine state, a Brain's behaviour, a Flow's child or a Tree's node.
    pub activity: mst_symbol,
    /// The agent that the State is acting on, or 0.
    pub target: mst_agent,
    /// An `MST_STATE_` value.
    pub kind: u32,
    /// Its rung on the alert ladder, or -1 if it is not a rung.
    pub rung: i32,
    /// It is 0 for a rung that the agent climbed past without stopping.
    pub entered: mst_bool,
    /// For a Machine, how many machines wait under the running one.
    pub suspended_machines: u32,
}
impl Default for mst_state_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One relation that an agent has with another agent, or its own stance towards that agent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_relation {
    pub other: mst_agent,
    /// The relation's name, or 0 for a stance.
    pub name: mst_symbol,
    /// The relation's number, or 0 for a stance.
    pub number: f32,
    /// An `MST_STANCE_` value. It is [`MST_STANCE_FACTION`] for a relation.
    pub stance: u32,
}
impl Default for mst_relation {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A claim that `holder` has on `target`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_claim {
    pub holder: mst_agent,
    pub target: mst_agent,
    pub purpose: mst_symbol,
    /// The holder's State that made the claim, or 0 if the host made it.
    pub owner: mst_symbol,
}
impl Default for mst_claim {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Multipliers for the acuity of one agent's senses, each from 0 to 1,000. A scale of 0 switches that sense off.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sense_scales {
    pub sight: f32,
    pub hearing: f32,
}
impl Default for mst_sense_scales {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// How aware an observer is of one target.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_awareness {
    pub observer: mst_agent,
    pub target: mst_agent,
    /// From 0 to 1.
    pub level: f32,
    /// Whether the target is in sight now.
    pub is_seen: mst_bool,
}
impl Default for mst_awareness {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Every factor in how well an observer sees a target now. Distances are in metres, and angles in degrees.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sight_report {
    /// The report as one sentence.
    pub text: *const c_char,
    /// An `MST_OBSTACLE_` value.
    pub obstacle: u32,
    /// From the observer's eyes to the target.
    pub distance: f32,
    /// How far the observer can see a target in this light.
    pub range: f32,
    /// From the facing to the target. With a vertical field, it is measured horizontally.
    pub angle: f32,
    /// The target's angle above the facing. It is negative for a target below.
    pub elevation: f32,
    /// How well the target is lit.
    pub light: f32,
    /// The archetype's acuity, times the agent's sense scales.
    pub acuity: f32,
    /// The fraction of visibility that is left at this angle, from 0 to 1.
    pub periphery: f32,
    /// The combined result of the factors above.
    pub visibility: f32,
    /// The host's latest answer to the sight query, or 0 if there is none.
    pub clearness: f32,
    /// The observer's awareness of the target, from 0 to 1.
    pub awareness: f32,
    pub padding: u32,
}
impl Default for mst_sight_report {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One point of a route, and what the agent does there. For a plain point, set `position` and leave the rest 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_waypoint {
    /// Optional. The name of a task to run during the wait. In a waypoint that the library returns, it is "" for none,
    /// and is valid until the World is destroyed.
    pub action: *const c_char,
    /// The seconds to wait here. Without `has_wait`, the State uses its usual pause.
    pub wait: f64,
    pub position: mst_vec3,
    /// The direction to face here, if `has_facing` is set. It may have any length except 0.
    pub facing: mst_vec3,
    pub has_wait: mst_bool,
    pub has_facing: mst_bool,
}
impl Default for mst_waypoint {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The facts about an agent's archetype that a tool needs to draw its senses.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_archetype_info {
    pub name: mst_symbol,
    /// In the host's units.
    pub sight_range: f32,
    /// In degrees.
    pub field_of_view: f32,
    /// In the host's units.
    pub neighbor_radius: f32,
    pub padding: u32,
}
impl Default for mst_archetype_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One rung of an alert ladder. A ladder chooses an agent's State by its alert level. The "alert index" is the number,
/// from 0, of the highest rung whose threshold the level has reached.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_rung {
    /// The State that runs on this rung.
    pub state: mst_symbol,
    /// The alert level at which the rung starts.
    pub threshold: f64,
    /// The next rung's threshold, or the ladder's maximum.
    pub ceiling: f64,
}
impl Default for mst_rung {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes one task in an agent's lanes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_info {
    pub task: mst_task,
    pub name: mst_symbol,
    pub lane: mst_symbol,
    /// The State that started the task.
    pub owner: mst_symbol,
    /// Whether the task is running, rather than waiting or paused.
    pub running: mst_bool,
    /// Whether it is a host task.
    pub on_host: mst_bool,
}
impl Default for mst_task_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes one node of a Tree. Nodes are listed in the order in which they are written, so a parent comes first.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_node_info {
    /// The name of the Tree.
    pub state: mst_symbol,
    /// Unique in the Tree, such as "retreat/task runTo". Traces use it to name the node.
    pub path: mst_symbol,
    /// The name that the author gave the node, or 0.
    pub name: mst_symbol,
    /// The kind of node, such as "sequence" or "task".
    pub kind: mst_symbol,
    /// What is written after the kind, such as "movement runTo", or 0.
    pub text: mst_symbol,
    /// The node's decorators, such as "if health \< 30; cooldown 20", or 0.
    pub decorators: mst_symbol,
    /// The node's "file:line", if it is known.
    pub where_: mst_symbol,
    /// The node's place in the Tree's list of nodes.
    pub index: i32,
    /// The parent's index, or -1 for the root.
    pub parent: i32,
}
impl Default for mst_node_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One factor in the score of a Brain's behaviour.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_consideration {
    pub name: *const c_char,
    /// The raw input, before its `bookends` scale it to the range from 0 to 1.
    pub input: f32,
    /// The curve's result, before it is compensated for the number of considerations.
    pub score: f32,
}
impl Default for mst_consideration {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One choice that a Brain has, which is a behaviour with a target, and its score.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_option {
    pub behaviour: *const c_char,
    /// Why the option was not scored, or "" if it was.
    pub excluded: *const c_char,
    /// The array is valid for as long as the text is.
    pub considerations: *const mst_consideration,
    pub target: mst_agent,
    pub consideration_count: u32,
    pub weight: f32,
    /// The factor that favours the running behaviour.
    pub momentum: f32,
    pub score: f32,
    /// Whether the Brain would choose this option.
    pub wins: mst_bool,
    pub padding: u32,
}
impl Default for mst_option {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One step in a trace. The meaning of `name`, `detail`, `subject`, `number` and `position` depends on `kind`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_trace_record {
    pub time: f64,
    pub agent: mst_agent,
    pub key: u64,
    pub name: mst_symbol,
    pub detail: mst_symbol,
    /// The handler, hook, behaviour or stimulus that was running.
    pub cause: mst_symbol,
    /// The "file:line" that was running, if it is known.
    pub where_: mst_symbol,
    pub subject: mst_agent,
    pub number: f64,
    pub position: mst_vec3,
    /// An `MST_TRACE_` value.
    pub kind: u32,
}
impl Default for mst_trace_record {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Says how well the saved agents fitted the present definitions.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_load_report {
    pub agents: u64,
    pub states_kept: u64,
    pub states_dropped: u64,
    /// One line for each kind of thing that was dropped or changed, with its count.
    pub notes: *const c_char,
}
impl Default for mst_load_report {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One of the checks that the linter makes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_lint_rule {
    pub name: *const c_char,
    pub summary: *const c_char,
}
impl Default for mst_lint_rule {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One problem that the linter has found.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_finding {
    pub diagnostic: mst_diagnostic,
    /// The name of the rule that found it.
    pub rule: *const c_char,
    /// In a machine, "STATE" or "STATE.MESSAGE". Elsewhere, the name of the definition and then of its part.
    pub where_: *const c_char,
}
impl Default for mst_finding {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A finding, with the further details that an editor can show.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_full_finding {
    pub finding: mst_finding,
    /// If an agent can get stuck, the shortest way for that to happen, with one line for each step. Otherwise "".
    pub story: *const c_char,
    /// The story as a scenario for `mindstack trace`, or "" if none can be written.
    pub scenario: *const c_char,
    /// With `end_column`, the place just after the word, string or bracket that the finding points at. It is 0 if
    /// unknown.
    pub end_line: u32,
    pub end_column: u32,
}
impl Default for mst_full_finding {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Options for the linter. Every field is optional.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_lint_def {
    pub size: u32,
    /// Whether to add notes about handlers that may have been forgotten.
    pub strict: mst_bool,
    /// Vocabularies, and other files that the checked files may refer to. Their own problems are not reported.
    pub context: *const mst_file,
    /// Messages that the host may send, and machine states that it may enter or define.
    pub allow: *const *const c_char,
    /// The names of rules to skip.
    pub ignore: *const *const c_char,
    pub context_count: u32,
    pub allow_count: u32,
    pub ignore_count: u32,
    pub padding: u32,
}
impl Default for mst_lint_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Options for a recorder.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_recorder_def {
    pub size: u32,
    /// The most trace records that are kept between two samples. The default is 100,000.
    pub trace_capacity: u32,
    /// The seconds between samples of positions, facings and alert levels, or 0 for every tick. The default is 0.1.
    pub interval: f64,
    /// The seconds between samples of values, and of a Brain's scores while its choice is unchanged. The default
    /// is 0.5.
    pub score_interval: f64,
    /// When the recording exceeds this size, its oldest quarter is dropped. At least 4,096. The default is 64 MiB.
    pub max_bytes: u64,
    /// Optional. The title that the replay shows.
    pub title: *const c_char,
}
impl Default for mst_recorder_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// A wall for the replay or the debugger to draw, given by its two ends in the host's units. Their heights are ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_wall {
    pub from: mst_vec3,
    pub to: mst_vec3,
}
impl Default for mst_wall {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Options for a monitor.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_monitor_def {
    pub size: u32,
    /// If the World has more agents than this, only those that the tool follows are traced and streamed in full. The
    /// default is 200.
    pub full_detail_agents: u32,
    /// How much of the stream is kept for readers that fall behind. At least 65,536. The default is 32 MiB.
    pub max_bytes: u64,
    /// Optional. The title that the debugger shows.
    pub title: *const c_char,
}
impl Default for mst_monitor_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The basic facts about the agent and its World.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_context_info {
    /// The agent's id.
    pub self_: mst_agent,
    pub key: u64,
    /// The World's clock, in seconds.
    pub time: f64,
    /// The seconds since the agent's last think, or 0 outside a think.
    pub dt: f64,
    pub alert_level: f64,
    /// The unit vector that points up.
    pub up: mst_vec3,
    pub units_per_metre: f32,
    pub alert_index: u32,
    pub padding: u32,
}
impl Default for mst_context_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// What the agent can know about another agent, or about itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_observation {
    pub key: u64,
    pub alert_level: f64,
    pub position: mst_vec3,
    pub facing: mst_vec3,
    /// An `MST_STANCE_` value. It is the observer's stance towards the other agent.
    pub stance: u32,
    /// Whether the observer has the other agent in sight.
    pub is_seen: mst_bool,
}
impl Default for mst_observation {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// What the agent knows about the path to a place.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_path_info {
    /// The walking distance. Until the host has answered, it is the straight-line distance.
    pub metres: f64,
    /// The reachable point nearest to the place, as far as the agent knows.
    pub end: mst_vec3,
    pub is_reachable: mst_bool,
    /// Whether the host has answered recently, or the agent has given up on the place.
    pub is_known: mst_bool,
    pub padding: u32,
}
impl Default for mst_path_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Options for a new task.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_task_options {
    pub size: u32,
    /// Whether the task continues while its State is covered. If not, it is cancelled then.
    pub keep: mst_bool,
    /// The task times out after this many seconds at the front of its lane. 0 means never.
    pub timeout: f64,
}
impl Default for mst_task_options {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Options for a sandbox. `threads`, `record` and `narrate` do not change what happens in the scene.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sandbox_def {
    pub size: u32,
    /// How many threads share a tick. The default is 1.
    pub threads: u32,
    /// The World's seed. The default is 0. A save has its own seed.
    pub seed: u64,
    /// The scene to play. It is optional if the Library has only one.
    pub name: *const c_char,
    /// Optional. If it is set, the sandbox makes a recording.
    pub record: *const mst_recorder_def,
    /// Whether to write the story. The default is 1.
    pub narrate: mst_bool,
    pub padding: u32,
}
impl Default for mst_sandbox_def {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// Describes a sandbox's scene. Its texts are valid until the sandbox is destroyed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_scene_info {
    pub name: *const c_char,
    pub description: *const c_char,
    /// How long the scene is meant to run.
    pub seconds: f64,
    /// The seconds in one step.
    pub tick_length: f64,
    /// In metres.
    pub tile_size: f32,
    /// The metres from one floor to the next.
    pub storey_height: f32,
    /// The number of floors, or 0 for a scene in open space.
    pub floors: u32,
    pub padding: u32,
}
impl Default for mst_scene_info {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// An agent in a scene, with its name.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_actor {
    pub agent: mst_agent,
    pub name: *const c_char,
    /// In bytes, without the NUL.
    pub name_length: usize,
}
impl Default for mst_actor {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// An actor's present condition, for a player's HUD.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_actor_status {
    pub is_steered: mst_bool,
    pub is_hidden: mst_bool,
    pub hits_taken: u32,
    /// How many hits bring the actor down. With 0, no number of hits does.
    pub health: u32,
    /// An `MST_ACTION_` value. It is what [`mst_sandbox_interact`] would do now.
    pub at_hand: u32,
    pub padding: u32,
}
impl Default for mst_actor_status {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// The totals of a run. They count from the start of the scene, even if the run was saved and resumed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_sandbox_summary {
    pub seconds: f64,
    /// The World's hash, as from [`mst_world_state_hash`].
    pub hash: u64,
    /// The number of actors that were brought down.
    pub catches: u64,
    /// The number of actors that left, or that a State removed.
    pub departures: u64,
    pub faults: u64,
    pub hits: u64,
    /// How many times an actor's `when_spotted` script has started.
    pub spottings: u64,
    pub tasks_failed: u64,
    pub tasks_succeeded: u64,
    /// The number of tasks and commands that the sandbox does not implement.
    pub unknown_rows: u64,
    pub warnings: u64,
}
impl Default for mst_sandbox_summary {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

/// One sentence of the story, which is the sandbox's account in words of what has happened.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct mst_story_line {
    pub time: f64,
    pub text: *const c_char,
    /// The "file:line" that caused it, or "" if that is unknown.
    pub where_: *const c_char,
    /// The names of the actors that the sentence is about.
    pub actors: *const *const c_char,
    pub actor_count: usize,
    /// Whether it reports an event, or something that the sandbox could not do.
    pub is_problem: mst_bool,
    pub padding: u32,
}
impl Default for mst_story_line {
    fn default() -> Self { unsafe { std::mem::zeroed() } }
}

#[link(name = "mindstack")]
extern "C" {
    /// Returns the release of the running library, as "major.minor.patch".
    pub fn mst_version() -> *const c_char;
    /// Returns the reason for this thread's latest status other than [`MST_OK`], or "" if there has been none. The text
    /// is valid until this thread's next such status.
    pub fn mst_last_error() -> *const c_char;
    /// Makes `message` this thread's last error, and returns `status`. A callback that returns a status can end with
    /// `return mst_set_last_error(MST_FAILED, "the reason")`, and the resulting error, event or note includes the
    /// reason.
    pub fn mst_set_last_error(status: mst_status, message: *const c_char) -> mst_status;
    /// Lists the diagnostics behind this thread's last error, if it has any. If this call returns [`MST_SHORT_BUFFER`],
    /// the last error is kept, so you can call it again.
    pub fn mst_last_diagnostics(out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the indexes, from 0, of the rows that this thread's latest [`MST_ROWS_SKIPPED`] left out. If this call
    /// returns [`MST_SHORT_BUFFER`], the last error is kept.
    pub fn mst_last_skipped(out: *mut usize, capacity: usize, count: *mut usize) -> mst_status;
    /// Returns the symbol of a name, or 0 for null or "". The name need not be valid UTF-8. To recognise a command,
    /// compute its symbol once and compare that with each row's `name`.
    pub fn mst_symbol_of(name: *const c_char) -> mst_symbol;
    /// Converts a file to the `MST_FORMAT_` value `format`. The input may be in any of those formats, or be a binary
    /// property list. `name` is used only in error messages.
    pub fn mst_convert(name: *const c_char, bytes: *const c_void, byte_count: usize, format: u32, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Evaluates one of the response curves that Brains use, at `count` points. `curve` is written as in a definitions
    /// file: a curve's name, or a dictionary in any text format. `ys` may be the same array as `xs`.
    pub fn mst_curve_evaluate(curve: *const c_char, xs: *const f32, ys: *mut f32, count: usize) -> mst_status;
    /// Returns the sine of an angle in degrees. Unlike the C library's, the result has the same bits on every
    /// processor, so a State that uses it stays deterministic.
    pub fn mst_sin_degrees(angle: f64) -> f64;
    /// Returns the cosine of an angle in degrees, with the same bits on every processor.
    pub fn mst_cos_degrees(angle: f64) -> f64;
    /// Returns the angle of the vector (x, y) in degrees, with the same bits on every processor.
    pub fn mst_atan2_degrees(y: f64, x: f64) -> f64;
    /// Draws a random number that is at least 0 and less than 1. `*stream` is the state of a SplitMix64 generator,
    /// which the call advances. Any number will do as a seed.
    pub fn mst_random_fraction(stream: *mut u64, out: *mut f64) -> mst_status;
    /// Returns the lane of a task's row, where 1 is the first lane in [`mst_world_lanes`]. A lane is one of an agent's
    /// queues of tasks, such as "movement". Returns 0 if the row is not about a task, or is null.
    pub fn mst_command_lane(row: *const mst_command) -> u32;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_state_def_init(def: *mut mst_state_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_task_def_init(def: *mut mst_task_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_command_def_init(def: *mut mst_command_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_input_def_init(def: *mut mst_input_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_batch_def_init(def: *mut mst_batch_def, size: usize) -> mst_status;
    /// Gets the row that the host would have drained for each agent, which includes its target. `out` needs room for
    /// `batch->count` rows. Every `mst_batch_` function that takes a batch must be called on the callback's thread,
    /// with the pointer that the callback was given. A copy of the struct is [`MST_INVALID_ARGUMENT`].
    pub fn mst_batch_get_rows(batch: *const mst_batch, out: *mut mst_command) -> mst_status;
    /// Gets each agent's seconds since its last think, and since it entered the batched State (0 for a command). Each
    /// array is optional, and needs room for `batch->count` numbers.
    pub fn mst_batch_get_times(batch: *const mst_batch, dt: *mut f64, time_in_state: *mut f64) -> mst_status;
    /// Gets each agent's value `name`, including changes made in this think. `out` needs room for `batch->count`
    /// numbers.
    pub fn mst_batch_get_values(batch: *const mst_batch, name: *const c_char, out: *mut f32) -> mst_status;
    /// Sets each agent's value `name`, from `batch->count` numbers. The values change when the callback returns, before
    /// the replies are handled.
    pub fn mst_batch_set_values(batch: *const mst_batch, name: *const c_char, numbers: *const f32) -> mst_status;
    /// Sets the reply for one row. `message` may be any name, and `payload` is optional.
    pub fn mst_batch_reply(batch: *const mst_batch, row: usize, message: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Fails the whole batch. None of its replies or values take effect, and each agent gets a fault event with
    /// `reason`.
    pub fn mst_batch_fail(batch: *const mst_batch, reason: *const c_char) -> mst_status;
    /// Adds bytes to an instance's saved data. Write fixed-width numbers and no pointers, so that the save loads
    /// anywhere.
    pub fn mst_writer_write(writer: *mut mst_writer, bytes: *const c_void, size: usize) -> mst_status;
    /// Saves an agent's id. Unlike raw bytes, the id stays correct when agents are exported and imported.
    pub fn mst_writer_write_agent(writer: *mut mst_writer, agent: mst_agent) -> mst_status;
    /// Saves a task's id. Unlike raw bytes, the id stays correct when agents are exported and imported.
    pub fn mst_writer_write_task(writer: *mut mst_writer, task: mst_task) -> mst_status;
    /// Reads the next `size` bytes of an instance's saved data. Reading past the end returns [`MST_BAD_SAVE`], and
    /// makes `restore` fail whatever it returns.
    pub fn mst_reader_read(reader: *mut mst_reader, out: *mut c_void, size: usize) -> mst_status;
    /// Reads an id that [`mst_writer_write_agent`] saved.
    pub fn mst_reader_read_agent(reader: *mut mst_reader, out: *mut mst_agent) -> mst_status;
    /// Reads an id that [`mst_writer_write_task`] saved.
    pub fn mst_reader_read_task(reader: *mut mst_reader, out: *mut mst_task) -> mst_status;
    /// Gets the number of bytes that are left to read. A State that has gained a field can use this to detect an older
    /// save.
    pub fn mst_reader_remaining(reader: *const mst_reader, out: *mut usize) -> mst_status;
    /// Creates a Library that holds only the built-in, or "stock", definitions, such as the archetype "guard".
    pub fn mst_library_create(out: *mut *mut mst_library) -> mst_status;
    /// Creates an independent copy of a Library, with some values changed. `overrides` is optional text in the form of
    /// a definitions file.
    pub fn mst_library_variant(library: *const mst_library, overrides: *const c_char, out: *mut *mut mst_library) -> mst_status;
    /// Destroys a Library. Worlds that were created from it keep working. `library` is optional.
    pub fn mst_library_destroy(library: *mut mst_library) -> mst_status;
    /// Loads a file, or every .plist, .json and .xml file in a folder and its subfolders. A file named `shipdata.plist`
    /// is loaded as with [`mst_library_load_shipdata`].
    pub fn mst_library_load(library: *mut mst_library, path: *const c_char) -> mst_status;
    /// Loads `count` files from memory.
    pub fn mst_library_load_memory(library: *mut mst_library, files: *const mst_file, count: usize) -> mst_status;
    /// Loads the files in `names` through your own `read` function, for example from an archive. You can pass an
    /// archive's whole listing: unless every name loads, the names that are not definitions are skipped, such as
    /// folders, hidden files and READMEs. `user` is optional, and is not kept.
    pub fn mst_library_load_from(library: *mut mst_library, names: *const *const c_char, count: usize, read: mst_read_fn, user: *mut c_void) -> mst_status;
    /// Loads the ships in an Oolite shipdata file as archetypes. Only the keys `ai_type` and `like_ship` are read.
    pub fn mst_library_load_shipdata(library: *mut mst_library, path: *const c_char) -> mst_status;
    /// Loads an Oolite shipdata file from memory, as [`mst_library_load_shipdata`] does from disk.
    pub fn mst_library_load_shipdata_memory(library: *mut mst_library, file: *const mst_file) -> mst_status;
    /// Loads a built-in set of definitions, such as "stealth". A kit replaces stock definitions, but never yours,
    /// whichever is loaded first. Loading it again changes nothing. To unload it, pass its name to
    /// [`mst_library_forget`].
    pub fn mst_library_load_kit(library: *mut mst_library, name: *const c_char) -> mst_status;
    /// Unloads everything that a file or folder defined, and restores the definitions that it had replaced. `path` may
    /// also be the name of a file that was loaded from memory. A World sees the change when it reloads.
    pub fn mst_library_forget(library: *mut mst_library, path: *const c_char) -> mst_status;
    /// Reads again all the files and folders that were loaded by path. The result is as if they had had their present
    /// contents when they were first loaded, and a variant keeps its overrides. Sets `*changed` to the number of files
    /// that were changed, added or deleted. This reads every file, and other threads' calls on the Library wait until
    /// it is done.
    pub fn mst_library_refresh(library: *mut mst_library, changed: *mut usize) -> mst_status;
    /// Lists the files that this thread's latest successful [`mst_library_refresh`] counted as changed, in alphabetical
    /// order. The names are valid until this thread's next refresh.
    pub fn mst_last_refreshed(out: *mut *const c_char, capacity: usize, count: *mut usize) -> mst_status;
    /// Registers a State that is written in C. Definitions can then use `name` like any other State's name.
    pub fn mst_library_add_state(library: *mut mst_library, name: *const c_char, def: *const mst_state_def) -> mst_status;
    /// Registers a Task that is written in C. A task whose name is not registered is a host task.
    pub fn mst_library_add_task(library: *mut mst_library, name: *const c_char, def: *const mst_task_def) -> mst_status;
    /// Registers a callback that carries out a host command at once, instead of queueing a row. If the command takes an
    /// argument, `name` includes its colon. The name "\*" matches every host command that has no callback of its own.
    pub fn mst_library_add_command(library: *mut mst_library, name: *const c_char, def: *const mst_command_def) -> mst_status;
    /// Registers a callback that carries out a host command for many agents in one call. Agents are gathered into
    /// batches in a Machine's UPDATE, a Tree's `do`, and a Brain's `on_start` and `on_think`. Anywhere else, a batch
    /// has one row.
    pub fn mst_library_add_batched_command(library: *mut mst_library, name: *const c_char, def: *const mst_batch_def) -> mst_status;
    /// Registers a State that thinks for all of its agents in one call. A reply ends the State for that agent. The
    /// State has no instance memory, so keep its data in the agents' values.
    pub fn mst_library_add_batched_state(library: *mut mst_library, name: *const c_char, def: *const mst_batch_def) -> mst_status;
    /// Registers a host input, which is a number that Brains can score and that only the host can compute.
    pub fn mst_library_add_input(library: *mut mst_library, name: *const c_char, def: *const mst_input_def) -> mst_status;
    /// Defines a Flow that first runs the child State `start`, and then follows `rows`. With `check_alert_level`, the
    /// Flow and its children end when the alert index changes.
    pub fn mst_library_add_flow(library: *mut mst_library, name: *const c_char, start: *const c_char, rows: *const mst_flow_row, count: usize, check_alert_level: mst_bool) -> mst_status;
    /// Lists the errors and warnings that creating a World would give. `rules` is an `MST_RULES_` value.
    pub fn mst_library_check(library: *const mst_library, rules: u32, out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the names in one section of the definitions, in alphabetical order. `section` is "machines", "brains",
    /// "packs", "flows", "trees", "ladders", "archetypes", "stimuli", "factions" or "scenes". For code, use "states" or
    /// "tasks".
    pub fn mst_library_names(library: *const mst_library, section: *const c_char, out: *mut *const c_char, capacity: usize, count: *mut usize) -> mst_status;
    /// Removes one definition. A World keeps it until the World reloads. Returns [`MST_INVALID_ARGUMENT`] if there is
    /// no such definition, and for "nullAI.plist" and the built-in kinds of stimulus, which can only be replaced.
    pub fn mst_library_remove(library: *mut mst_library, section: *const c_char, name: *const c_char) -> mst_status;
    /// Gets one definition as it was written, converted to JSON.
    pub fn mst_library_to_json(library: *const mst_library, section: *const c_char, name: *const c_char, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_settings_def_init(def: *mut mst_settings_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_host_def_init(def: *mut mst_host_def, size: usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_spawn_def_init(def: *mut mst_spawn_def, size: usize) -> mst_status;
    /// Creates an empty World from a Library's definitions. If they use names that are not defined, it returns
    /// [`MST_BAD_DEFINITION`], and [`mst_last_diagnostics`] lists them. `settings` and `host` are optional.
    pub fn mst_world_create(library: *const mst_library, settings: *const mst_settings_def, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    /// Destroys a World. Every State exits first, agent by agent, from the top of each stack down. `world` is optional.
    pub fn mst_world_destroy(world: *mut mst_world) -> mst_status;
    /// Advances the World's clock by `dt` seconds, and lets every agent that is due think once. `dt` must be at
    /// least 0.
    pub fn mst_world_tick(world: *mut mst_world, dt: f64) -> mst_status;
    /// Gets the World's time and its counts of agents and waiting rows.
    pub fn mst_world_get_info(world: *mut mst_world, out: *mut mst_world_info, out_size: usize) -> mst_status;
    /// Gets the time on the World's clock, in seconds.
    pub fn mst_world_get_time(world: *mut mst_world, out: *mut f64) -> mst_status;
    /// Gets the World's settings. Call [`mst_settings_def_init`] on `out` first, so that its `size` is set.
    pub fn mst_world_get_settings(world: *mut mst_world, out: *mut mst_settings_def) -> mst_status;
    /// Lists the warnings from linking the World's definitions.
    pub fn mst_world_warnings(world: *mut mst_world, out: *mut mst_diagnostic, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the symbol of a name, as [`mst_symbol_of`] does. The World also remembers the name, so that traces and
    /// [`mst_world_text`] can show it.
    pub fn mst_world_symbol(world: *mut mst_world, name: *const c_char, out: *mut mst_symbol) -> mst_status;
    /// Gets the name of a symbol, or "" if the World does not know it. The text is valid until the World is destroyed.
    /// Hooks and callbacks may call this function.
    pub fn mst_world_text(world: *mut mst_world, symbol: mst_symbol, out: *mut *const c_char) -> mst_status;
    /// Spawns `count` agents, and writes their ids to `out`. Their first States are entered before the call returns.
    /// `archetype` names an archetype or a State. It is optional: an agent without one has no Mind, which suits the
    /// player or a door. `def` is optional.
    pub fn mst_world_spawn(world: *mut mst_world, archetype: *const c_char, def: *const mst_spawn_def, out: *mut mst_agent, count: usize) -> mst_status;
    /// Removes agents. Their States exit first, and any messages that those States send are delivered.
    pub fn mst_world_remove(world: *mut mst_world, agents: *const mst_agent, count: usize) -> mst_status;
    /// Changes agents to another archetype, which is named as in [`mst_world_spawn`]. Their States exit, and the new
    /// first State is entered before the call returns. Each agent keeps its id, key, position, home, route, values,
    /// inbox, blackboard and relations, and the claims that others hold on it. Its old archetype's tags are replaced by
    /// the new one's. It takes the new faction and think interval, unless the host had changed them. A value that is 0,
    /// and that only the new archetype lists, gets its starting number. The alert level falls to 0, and the agent
    /// forgets its enemy and all that it has perceived.
    pub fn mst_world_set_archetype(world: *mut mst_world, agents: *const mst_agent, count: usize, archetype: *const c_char) -> mst_status;
    /// Gets whether an agent exists. A removed agent is not an error here.
    pub fn mst_world_is_alive(world: *mut mst_world, agent: mst_agent, out: *mut mst_bool) -> mst_status;
    /// Lists all the World's agents.
    pub fn mst_world_agents(world: *mut mst_world, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the agent that has the host's `key`, or 0 if there is none.
    pub fn mst_world_find(world: *mut mst_world, key: u64, out: *mut mst_agent) -> mst_status;
    /// Sets the name by which events, replays, the debugger and [`mst_world_why`] refer to an agent. It can have up
    /// to 1,024 bytes, and "" removes it. A label is saved and exported, but affects no decision and is not in the
    /// state hash.
    pub fn mst_world_set_label(world: *mut mst_world, agent: mst_agent, text: *const c_char) -> mst_status;
    /// Gets an agent's label, or "" if it has none.
    pub fn mst_world_get_label(world: *mut mst_world, agent: mst_agent, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Gets each agent's key, or 0 for an agent that has none.
    pub fn mst_world_get_keys(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut u64, stride: usize) -> mst_status;
    /// Gets each agent's position.
    pub fn mst_world_get_positions(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_vec3, stride: usize) -> mst_status;
    /// Gets the direction that each agent faces.
    pub fn mst_world_get_facings(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_vec3, stride: usize) -> mst_status;
    /// Gets how well each agent is lit.
    pub fn mst_world_get_lights(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut f32, stride: usize) -> mst_status;
    /// Gets each agent's value `name`.
    pub fn mst_world_get_values(world: *mut mst_world, agents: *const mst_agent, count: usize, name: *const c_char, out: *mut f32, stride: usize) -> mst_status;
    /// Gets whether each agent has `tag`.
    pub fn mst_world_have_tag(world: *mut mst_world, agents: *const mst_agent, count: usize, tag: *const c_char, out: *mut mst_bool, stride: usize) -> mst_status;
    /// Gets each agent's faction, or 0 for an agent that has none.
    pub fn mst_world_get_factions(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_symbol, stride: usize) -> mst_status;
    /// Gets each agent's alert level. What the agent perceives raises this number, and it decays with time. See
    /// [`mst_rung`].
    pub fn mst_world_get_alert_levels(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut f64, stride: usize) -> mst_status;
    /// Gets a description of each agent's top State.
    pub fn mst_world_get_top_states(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut mst_state_info, stride: usize) -> mst_status;
    /// Sets each agent's position. The library never moves an agent, so call this whenever your characters have moved.
    pub fn mst_world_set_positions(world: *mut mst_world, agents: *const mst_agent, count: usize, positions: *const mst_vec3, stride: usize) -> mst_status;
    /// Sets the direction that each agent faces. A facing may have any length except 0.
    pub fn mst_world_set_facings(world: *mut mst_world, agents: *const mst_agent, count: usize, facings: *const mst_vec3, stride: usize) -> mst_status;
    /// Sets how well each agent is lit, from 0 for invisible to 1 for full light. The default is 1.
    pub fn mst_world_set_lights(world: *mut mst_world, agents: *const mst_agent, count: usize, lights: *const f32, stride: usize) -> mst_status;
    /// Sets each agent's value `name`. A World can have up to 1,024 names of values.
    pub fn mst_world_set_values(world: *mut mst_world, agents: *const mst_agent, count: usize, name: *const c_char, values: *const f32, stride: usize) -> mst_status;
    /// Adds `tag` to the agents, or removes it if `present` is 0. A World can have up to 63 different tags.
    pub fn mst_world_set_tags(world: *mut mst_world, agents: *const mst_agent, count: usize, tag: *const c_char, present: mst_bool) -> mst_status;
    /// Moves the agents to a faction. `faction` is optional: without it, they belong to none.
    pub fn mst_world_set_factions(world: *mut mst_world, agents: *const mst_agent, count: usize, faction: *const c_char) -> mst_status;
    /// Sets each agent's alert level. The agent's stack follows the new level at its next think.
    pub fn mst_world_set_alert_levels(world: *mut mst_world, agents: *const mst_agent, count: usize, levels: *const f64, stride: usize) -> mst_status;
    /// Makes the agents think once every `interval` seconds, or in every tick if that is 0. A phase says when in the
    /// interval an agent thinks, from 0 to 1. `phases` is optional: without it, the agents are spread evenly.
    pub fn mst_world_set_think_interval(world: *mut mst_world, agents: *const mst_agent, count: usize, interval: f64, phases: *const f32, stride: usize) -> mst_status;
    /// Puts agents to sleep, or wakes them. A dormant agent does not think or hear. Messages wait in its inbox, but
    /// priority messages still reach it.
    pub fn mst_world_set_dormant(world: *mut mst_world, agents: *const mst_agent, count: usize, dormant: mst_bool) -> mst_status;
    /// Adds `offset` to every position in the World, for a host that moves its origin to keep floats precise. That
    /// includes the commands and queries that are waiting, but not the trace or agents that have been exported. States
    /// and Tasks in C are told through their `shift_origin` hook. The call fails if a position would no longer be
    /// finite.
    pub fn mst_world_shift_origin(world: *mut mst_world, offset: *const mst_vec3) -> mst_status;
    /// Gets the `MST_STANCE_` value of one faction towards another. Leave out either name to mean agents with no
    /// faction.
    pub fn mst_world_get_stance(world: *mut mst_world, faction: *const c_char, towards: *const c_char, out: *mut u32) -> mst_status;
    /// Sets the `MST_STANCE_` value of one faction towards another, but not the other way round. Leave out either name
    /// to mean agents with no faction.
    pub fn mst_world_set_stance(world: *mut mst_world, faction: *const c_char, towards: *const c_char, stance: u32) -> mst_status;
    /// Lists the blackboard entries that the definitions declare.
    pub fn mst_world_blackboard_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the world values that the definitions declare.
    pub fn mst_world_world_value_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the relations that the definitions declare.
    pub fn mst_world_relation_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Reads one entry of each agent's blackboard.
    pub fn mst_world_recall(world: *mut mst_world, agents: *const mst_agent, count: usize, entry: *const c_char, out: *mut mst_recollection, stride: usize) -> mst_status;
    /// Writes one entry of each agent's blackboard. A row with neither a live agent nor a position clears the entry.
    pub fn mst_world_remember(world: *mut mst_world, agents: *const mst_agent, count: usize, entry: *const c_char, rows: *const mst_recollection, stride: usize) -> mst_status;
    /// Gets `count` world values, with one row for each name.
    pub fn mst_world_get_world_values(world: *mut mst_world, names: *const *const c_char, count: usize, out: *mut f64, stride: usize) -> mst_status;
    /// Sets `count` world values, with one row for each name.
    pub fn mst_world_set_world_values(world: *mut mst_world, names: *const *const c_char, count: usize, numbers: *const f64, stride: usize) -> mst_status;
    /// Gets the relation `name` for each pair of agents. A relation is 0 until it is set.
    pub fn mst_world_get_relations(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, name: *const c_char, out: *mut f32, stride: usize) -> mst_status;
    /// Sets the relation `name` for each pair of agents. Returns [`MST_LIMIT`] if an agent would have more than 1,024
    /// stances and non-zero relations in all.
    pub fn mst_world_set_relations(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, name: *const c_char, numbers: *const f32, stride: usize) -> mst_status;
    /// Gets the `MST_STANCE_` value for each pair. That is the agent's own stance if it has one, or else its faction's.
    pub fn mst_world_get_stances_towards(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, out: *mut u32, stride: usize) -> mst_status;
    /// Gives each agent its own stance towards the other, which overrides its faction's. [`MST_STANCE_FACTION`] removes
    /// the override. An enemy that becomes a friend stops being the agent's enemy. The limit of
    /// [`mst_world_set_relations`] applies.
    pub fn mst_world_set_stances_towards(world: *mut mst_world, agents: *const mst_agent, count: usize, others: *const mst_agent, stance: u32) -> mst_status;
    /// Lists all of an agent's relations and its own stances.
    pub fn mst_world_relations_of(world: *mut mst_world, agent: mst_agent, out: *mut mst_relation, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the claims that an agent holds.
    pub fn mst_world_claims(world: *mut mst_world, agent: mst_agent, out: *mut mst_claim, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the claims on a target, with one for each holder and purpose.
    pub fn mst_world_claims_on(world: *mut mst_world, target: mst_agent, out: *mut mst_claim, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets how many agents can claim a target for `purpose` at the same time.
    pub fn mst_world_get_capacity(world: *mut mst_world, target: mst_agent, purpose: *const c_char, out: *mut u32) -> mst_status;
    /// Claims a target at once for any agent, such as the player. Sets `*granted` to whether the target had room. No
    /// State owns the claim, and no message is sent. Returns [`MST_LIMIT`] if the agent would have more than 64 claims.
    pub fn mst_world_claim(world: *mut mst_world, agent: mst_agent, target: mst_agent, purpose: *const c_char, granted: *mut mst_bool) -> mst_status;
    /// Ends claims that [`mst_world_claim`] made for an agent. A `target` of 0 matches every target, and leaving out
    /// `purpose` matches every purpose. The target may have been removed.
    pub fn mst_world_release_claims(world: *mut mst_world, agent: mst_agent, target: mst_agent, purpose: *const c_char) -> mst_status;
    /// Puts a message in each agent's inbox, which is read at the agent's next think. An inbox holds 32 messages, and
    /// drops any more with an event. `message_count` is `count`, or 1 to send the same message to all.
    pub fn mst_world_post(world: *mut mst_world, agents: *const mst_agent, count: usize, messages: *const mst_message, message_count: usize) -> mst_status;
    /// Sends each agent a priority message, which skips the inbox. The top State's handler runs before this call
    /// returns, as do any handlers that it triggers in other agents. `message_count` is `count`, or 1 to send the same
    /// message to all.
    pub fn mst_world_send_priority(world: *mut mst_world, agents: *const mst_agent, count: usize, messages: *const mst_message, message_count: usize) -> mst_status;
    /// Runs a built-in command that controls a Machine, such as "setStateTo: FLEE". The agent's top State must be a
    /// Machine.
    pub fn mst_world_control_machine(world: *mut mst_world, agent: mst_agent, command: *const c_char) -> mst_status;
    /// Fixes the results of two random commands, for tests. `rollD: n` then gives `1 + *roll % n`, and `randomPauseAI:
    /// a b` pauses for `a + (b - a) * *fraction` seconds. Each pointer is optional: null makes that command random
    /// again.
    pub fn mst_world_fix_draws(world: *mut mst_world, roll: *const u32, fraction: *const f64) -> mst_status;
    /// Takes up to `capacity` of the oldest commands, which the host must then carry out.
    pub fn mst_world_drain_commands(world: *mut mst_world, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    /// Takes up to `capacity` of the oldest queries, for the host to answer. They come only with `buffered_queries`.
    pub fn mst_world_drain_queries(world: *mut mst_world, out: *mut mst_query, capacity: usize, count: *mut usize) -> mst_status;
    /// Takes up to `capacity` of the oldest events, which the host should log.
    pub fn mst_world_drain_events(world: *mut mst_world, out: *mut mst_event, capacity: usize, count: *mut usize) -> mst_status;
    /// Takes up to `capacity` of the oldest transitions. There are none unless `reports_transitions` is set.
    pub fn mst_world_drain_transitions(world: *mut mst_world, out: *mut mst_transition, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the names of the lanes, in the order that [`mst_command_lane`] uses. The order can change in a reload or a
    /// load.
    pub fn mst_world_lanes(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Reports that a host task has ended. `outcome` is [`MST_OUTCOME_SUCCEEDED`] or [`MST_OUTCOME_FAILED`]. The task's
    /// State is told at its next think. A report about a task that has already ended is ignored.
    pub fn mst_world_finish_task(world: *mut mst_world, task: mst_task, outcome: u32) -> mst_status;
    /// Reports many host tasks, as [`mst_world_finish_task`] does. `outcome_count` is `count`, or 1 if all have the
    /// same outcome.
    pub fn mst_world_finish_tasks(world: *mut mst_world, tasks: *const mst_task, count: usize, stride: usize, outcomes: *const u32, outcome_count: usize) -> mst_status;
    /// Lists the host tasks that are in progress, so that the host can restart them after a load. Each has an
    /// [`MST_COMMAND_TASK_START`] row, followed by an [`MST_COMMAND_TASK_SUSPEND`] row if it is paused. A task is left
    /// out if its first row is still waiting to be drained.
    pub fn mst_world_open_host_tasks(world: *mut mst_world, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    /// Answers drained queries, each with a fraction from 0 for blocked to 1 for clear. An answer that comes too late
    /// is ignored. To use the ids in an array of queries, pass `&queries[0].id` and `sizeof(mst_query)`.
    pub fn mst_world_answer_queries(world: *mut mst_world, ids: *const u64, id_stride: usize, fractions: *const f32, fraction_stride: usize, count: usize) -> mst_status;
    /// Answers drained queries with full answers. Their numbers must be finite, and their lengths at least 0.
    pub fn mst_world_give_answers(world: *mut mst_world, ids: *const u64, id_stride: usize, answers: *const mst_answer, answer_stride: usize, count: usize) -> mst_status;
    /// Changes the `query_budget` of [`mst_host_def`], from the next tick on.
    pub fn mst_world_set_query_budget(world: *mut mst_world, queries: u32) -> mst_status;
    /// Raises an agent's alert level to `level`. A level that is already higher does not change.
    pub fn mst_world_raise_alert_to(world: *mut mst_world, agent: mst_agent, level: f64) -> mst_status;
    /// Adds `amount` to an agent's alert level. If the agent's rung has a grace period, further small amounts from the
    /// same `source` are ignored for that time. `source` may be 0.
    pub fn mst_world_add_alert(world: *mut mst_world, agent: mst_agent, amount: f64, source: mst_agent) -> mst_status;
    /// Sets an agent's enemy. With an `enemy` of 0, the agent forgets its enemy.
    pub fn mst_world_set_enemy(world: *mut mst_world, agent: mst_agent, enemy: mst_agent) -> mst_status;
    /// Sets the place that an agent returns to when it has nothing to do. `facing` may have any length except 0. It is
    /// optional: without it, the home keeps its old facing.
    pub fn mst_world_set_home(world: *mut mst_world, agent: mst_agent, position: *const mst_vec3, facing: *const mst_vec3) -> mst_status;
    /// Gives an agent a route of up to 1,024 points to patrol. To add pauses and actions, use
    /// [`mst_world_set_waypoints`].
    pub fn mst_world_set_route(world: *mut mst_world, agent: mst_agent, points: *const mst_vec3, count: usize, stride: usize) -> mst_status;
    /// Makes a sound of `loudness` decibels, which agents hear in the next tick. If `source` is not 0, the sound alerts
    /// only agents for whom the source is a threat. `kind` is optional, and defaults to "sound". `incident` may be 0.
    pub fn mst_world_make_sound(world: *mut mst_world, position: *const mst_vec3, loudness: f32, source: mst_agent, kind: *const c_char, incident: mst_incident) -> mst_status;
    /// Makes an agent notice something that only the host can detect, such as a touch. `kind` names an entry in the
    /// `stimuli` section of the definitions. The optional `weight` overrides the kind's weight. The optional payload's
    /// number replaces the kind's `raise_to` if it is higher.
    pub fn mst_world_raise_stimulus(world: *mut mst_world, agent: mst_agent, kind: *const c_char, payload: *const mst_payload, weight: *const f32) -> mst_status;
    /// Gets each agent's awareness of one target, from 0 to 1, for example for a HUD. If an agent's archetype has no
    /// `awareness`, the result is 1 while it sees the target, and otherwise 0. A removed target gives 0.
    pub fn mst_world_get_awareness(world: *mut mst_world, agents: *const mst_agent, count: usize, target: mst_agent, out: *mut f32, stride: usize) -> mst_status;
    /// Lists every target that an agent sees or has any awareness of.
    pub fn mst_world_awareness_of(world: *mut mst_world, agent: mst_agent, out: *mut mst_awareness, capacity: usize, count: *mut usize) -> mst_status;
    /// Explains how well an agent sees a target, and what stops it from seeing the target.
    pub fn mst_world_why_not_seen(world: *mut mst_world, agent: mst_agent, target: mst_agent, out: *mut mst_sight_report, out_size: usize) -> mst_status;
    /// Gets the sense scales that the host has set for an agent. They do not include the scales that its States have
    /// set.
    pub fn mst_world_get_sense_scales(world: *mut mst_world, agent: mst_agent, out: *mut mst_sense_scales) -> mst_status;
    /// Sets each agent's sense scales. They are multiplied by the scales that the agent's States set.
    pub fn mst_world_set_sense_scales(world: *mut mst_world, agents: *const mst_agent, count: usize, scales: *const mst_sense_scales, stride: usize) -> mst_status;
    /// Gives an agent a route of up to 1,024 waypoints. The route is a loop, or with `turns_back` is walked there and
    /// back. The agent starts a new route at the nearest waypoint, and then remembers its progress.
    pub fn mst_world_set_waypoints(world: *mut mst_world, agent: mst_agent, waypoints: *const mst_waypoint, count: usize, stride: usize, turns_back: mst_bool) -> mst_status;
    /// Lists the waypoints of an agent's route.
    pub fn mst_world_waypoints(world: *mut mst_world, agent: mst_agent, out: *mut mst_waypoint, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the index of the waypoint that an agent is heading for, or -1 if it has no route.
    pub fn mst_world_get_waypoint_index(world: *mut mst_world, agent: mst_agent, out: *mut i32) -> mst_status;
    /// Gets the name of an agent's archetype, and the reach of its senses.
    pub fn mst_world_get_archetype_info(world: *mut mst_world, agent: mst_agent, out: *mut mst_archetype_info, out_size: usize) -> mst_status;
    /// Gets the number of the rung that an agent's alert level calls for.
    pub fn mst_world_get_alert_index(world: *mut mst_world, agent: mst_agent, out: *mut u32) -> mst_status;
    /// Gets what an agent remembers about its enemy, its alert and its home.
    pub fn mst_world_get_memory(world: *mut mst_world, agent: mst_agent, out: *mut mst_memory) -> mst_status;
    /// Lists the States on an agent's stack, from the bottom up.
    pub fn mst_world_stack(world: *mut mst_world, agent: mst_agent, out: *mut mst_state_info, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the rungs of an agent's alert ladder, from the bottom up.
    pub fn mst_world_rungs(world: *mut mst_world, agent: mst_agent, out: *mut mst_rung, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the messages that are waiting in an agent's inbox.
    pub fn mst_world_inbox(world: *mut mst_world, agent: mst_agent, out: *mut mst_message, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists an agent's tasks lane by lane, from the front of each lane.
    pub fn mst_world_tasks(world: *mut mst_world, agent: mst_agent, out: *mut mst_task_info, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the running nodes of every Tree on an agent's stack, from the bottom up. The parent of a running node is
    /// running too, and comes first.
    pub fn mst_world_running_nodes(world: *mut mst_world, agent: mst_agent, out: *mut mst_node_info, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists all the nodes of the Tree named `state`, with its subtrees expanded. The list is empty for another kind of
    /// State.
    pub fn mst_world_nodes(world: *mut mst_world, state: *const c_char, out: *mut mst_node_info, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists an agent's tags.
    pub fn mst_world_tags(world: *mut mst_world, agent: mst_agent, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the points of an agent's route.
    pub fn mst_world_route(world: *mut mst_world, agent: mst_agent, out: *mut mst_vec3, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the agents that an agent has in sight.
    pub fn mst_world_seen(world: *mut mst_world, agent: mst_agent, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the names of the values that agents in this World can have.
    pub fn mst_world_value_names(world: *mut mst_world, out: *mut mst_symbol, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists an agent's neighbors, using the current positions.
    pub fn mst_world_neighbors(world: *mut mst_world, agent: mst_agent, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the neighbors of all agents, as two lists. The neighbors of agent `i` in [`mst_world_agents`] run from
    /// `out[offsets[i]]` up to, but not including, `out[offsets[i + 1]]`. Each call searches again, so keep your
    /// buffers and grow them on [`MST_SHORT_BUFFER`].
    pub fn mst_world_all_neighbors(world: *mut mst_world, offsets: *mut u32, offset_capacity: usize, offset_count: *mut usize, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists neighbors as [`mst_world_all_neighbors`] does, but faster, and only for `agents`. Pass each agent once. A
    /// neighbor is given as its index in `agents`, and is left out if it is not in that array. A removed agent's list
    /// is empty. `offsets` is optional, needs room for `agent_count + 1` numbers, and is written only when `out` is.
    pub fn mst_world_neighbor_rows(world: *mut mst_world, agents: *const mst_agent, agent_count: usize, offsets: *mut u32, out: *mut u32, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the agents that are nearer to `position` than `radius`, which is in the host's units. With the optional
    /// `tag`, it lists only agents that have that tag.
    pub fn mst_world_agents_around(world: *mut mst_world, position: *const mst_vec3, radius: f32, tag: *const c_char, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists every option of an agent's Brain, as it would be scored now. The Brain is the top State, or else the
    /// nearest Brain that supervises the top State. The list is empty if there is no such Brain.
    pub fn mst_world_explain(world: *mut mst_world, agent: mst_agent, out: *mut mst_option, capacity: usize, count: *mut usize) -> mst_status;
    /// Evaluates an expression, such as "health \< 30", for each agent. A condition gives 1 or 0, and an unknown result
    /// is NaN. `targets` is optional, and has a target or 0 for each agent. The expression is compiled in every call. A
    /// mistake in it returns [`MST_INVALID_ARGUMENT`], and [`mst_last_diagnostics`] gives its place. Evaluating changes
    /// nothing, so `random` gives the same number until the next tick.
    pub fn mst_world_evaluate(world: *mut mst_world, agents: *const mst_agent, count: usize, targets: *const mst_agent, expression: *const c_char, out: *mut f64, stride: usize) -> mst_status;
    /// Gets a text that explains why an agent is in its present State. It has more detail while tracing is on.
    pub fn mst_world_why(world: *mut mst_world, agent: mst_agent, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Starts a trace that keeps the latest `capacity` records about `agents`. With a `count` of 0, it traces all
    /// agents, including those that are spawned later. Recorders and monitors have separate traces, which are not
    /// affected.
    pub fn mst_world_start_tracing(world: *mut mst_world, capacity: usize, agents: *const mst_agent, count: usize) -> mst_status;
    /// Stops tracing. The records so far can still be read.
    pub fn mst_world_stop_tracing(world: *mut mst_world) -> mst_status;
    /// Lists the kept trace records, oldest first, leaving out the first `skip` that were ever made. To get only new
    /// records, pass the `trace_count` that [`mst_world_get_info`] gave when you last read the trace.
    pub fn mst_world_trace(world: *mut mst_world, skip: u64, out: *mut mst_trace_record, capacity: usize, count: *mut usize) -> mst_status;
    /// Saves the World into your buffer. Asking for the size costs as much as saving, so keep the buffer between saves,
    /// and grow it on [`MST_SHORT_BUFFER`].
    pub fn mst_world_save(world: *mut mst_world, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    /// Saves the World to a file. The file is written completely or not at all.
    pub fn mst_world_save_file(world: *mut mst_world, path: *const c_char) -> mst_status;
    /// Creates a World from a save, using the Library's present definitions. `host` is optional.
    pub fn mst_world_create_from_save(library: *const mst_library, bytes: *const c_void, size: usize, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    /// Creates a World from a save file, using the Library's present definitions. `host` is optional.
    pub fn mst_world_create_from_file(library: *const mst_library, path: *const c_char, host: *const mst_host_def, out: *mut *mut mst_world) -> mst_status;
    /// Replaces this World's agents, time and settings with those of a save, using its Library's present definitions.
    pub fn mst_world_load_in_place(world: *mut mst_world, bytes: *const c_void, size: usize) -> mst_status;
    /// Switches a running World to its Library's present definitions, for example after [`mst_library_refresh`]. States
    /// and Tasks that are written in code are recreated through their `save` and `restore` hooks.
    pub fn mst_world_reload(world: *mut mst_world) -> mst_status;
    /// Reloads a World from another Library, which becomes the World's Library. You may destroy that Library
    /// afterwards.
    pub fn mst_world_reload_from(world: *mut mst_world, library: *const mst_library) -> mst_status;
    /// Gets the report of the latest load, reload or import.
    pub fn mst_world_get_load_report(world: *mut mst_world, out: *mut mst_load_report, out_size: usize) -> mst_status;
    /// Creates an empty snapshot. Reuse it from frame to frame, because it keeps its memory. Any thread may use a
    /// snapshot, but only one at a time. It may be destroyed before or after its World.
    pub fn mst_snapshot_create(out: *mut *mut mst_snapshot) -> mst_status;
    /// Destroys a snapshot. `snapshot` is optional.
    pub fn mst_snapshot_destroy(snapshot: *mut mst_snapshot) -> mst_status;
    /// Gets the size of a snapshot's contents, in bytes.
    pub fn mst_snapshot_get_size(snapshot: *const mst_snapshot, out: *mut usize) -> mst_status;
    /// Copies the World into a snapshot, including the rows that are waiting to be drained.
    pub fn mst_world_snapshot(world: *mut mst_world, into: *mut mst_snapshot) -> mst_status;
    /// Rolls the World back to a snapshot. Returns [`MST_INVALID_ARGUMENT`] if another World filled the snapshot, or if
    /// this World has reloaded or loaded a save since then.
    pub fn mst_world_restore(world: *mut mst_world, from: *const mst_snapshot) -> mst_status;
    /// Gets a hash of everything that decides what happens next, to check that two Worlds are in sync. Waiting rows and
    /// events are not included. Hashes are comparable only within one release.
    pub fn mst_world_state_hash(world: *mut mst_world, out: *mut u64) -> mst_status;
    /// Gets a text that names the first agent and field in which two Worlds differ, or "" if their hashes are equal.
    pub fn mst_world_first_difference(world: *mut mst_world, other: *mut mst_world, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Saves some agents into your buffer, and leaves them in the World. Each must have a key, because references
    /// between agents are matched by key on import.
    pub fn mst_world_export_agents(world: *mut mst_world, agents: *const mst_agent, count: usize, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    /// Adds exported agents to this World, with new ids. Their timers continue from where they were. The call fails if
    /// one of their keys is in use.
    pub fn mst_world_import_agents(world: *mut mst_world, bytes: *const c_void, size: usize) -> mst_status;
    /// Lists the new ids of the agents from the latest import.
    pub fn mst_world_imported_agents(world: *mut mst_world, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_lint_def_init(def: *mut mst_lint_def, size: usize) -> mst_status;
    /// Lists the linter's rules.
    pub fn mst_lint_rules(out: *mut mst_lint_rule, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the problems that `files` would have if they were loaded into the Library. The Library does not change.
    /// Findings are sorted by file and line, with at most 1,000 for each file. A file that cannot be parsed gives a
    /// finding, and does not fail the call. `def` is optional.
    pub fn mst_library_lint(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_finding, capacity: usize, count: *mut usize) -> mst_status;
    /// Lists the same findings as [`mst_library_lint`], each with its story and the place where it ends.
    pub fn mst_library_lint_fully(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_full_finding, capacity: usize, count: *mut usize) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_recorder_def_init(def: *mut mst_recorder_def, size: usize) -> mst_status;
    /// Creates a recorder for one World. Recording does not change what the agents do. Only one thread may use a
    /// recorder at a time. `def` is optional.
    pub fn mst_recorder_create(def: *const mst_recorder_def, out: *mut *mut mst_recorder) -> mst_status;
    /// Destroys a recorder. `recorder` is optional.
    pub fn mst_recorder_destroy(recorder: *mut mst_recorder) -> mst_status;
    /// Sets a tile map for the replay to draw, of up to 2,048 by 2,048 tiles. Each byte of `rows` is a tile: '\#' is a
    /// wall, and anything else is floor. The map is horizontal, and the outer corner of its first tile is at `origin`.
    /// `tile_size` is in the host's units. `light` is empty, or has a level from 0 to 1 for each tile, row by row.
    pub fn mst_recorder_set_map(recorder: *mut mst_recorder, rows: *const *const c_char, row_count: usize, tile_size: f32, origin: *const mst_vec3, light: *const f32, light_count: usize) -> mst_status;
    /// Adds a floor above those that the map has, at `height` along the up axis. It has the size of the map, and its
    /// `rows` and `light` are as for [`mst_recorder_set_map`], which removes the added floors. A map can have 16
    /// floors.
    pub fn mst_recorder_add_floor(recorder: *mut mst_recorder, rows: *const *const c_char, row_count: usize, height: f32, light: *const f32, light_count: usize) -> mst_status;
    /// Sets how far the replay page draws the light of each agent with the tag Lamp, in the host's units. It starts
    /// at 0.
    pub fn mst_recorder_set_lamp_radius(recorder: *mut mst_recorder, radius: f32) -> mst_status;
    /// Sets the walls for the replay to draw on the floor at `height`, and replaces that floor's earlier walls. You can
    /// use walls with or without a tile map. There can be 16 floors, with up to 100,000 walls each.
    pub fn mst_recorder_set_walls(recorder: *mut mst_recorder, walls: *const mst_wall, count: usize, height: f32) -> mst_status;
    /// Sets the name that the replay shows for an agent from the next sample on, instead of the agent's own label.
    pub fn mst_recorder_set_label(recorder: *mut mst_recorder, agent: mst_agent, text: *const c_char) -> mst_status;
    /// Adds your own line of text to the replay's timeline, at the time of the latest sample. `agent` may be 0.
    pub fn mst_recorder_add_note(recorder: *mut mst_recorder, text: *const c_char, agent: mst_agent) -> mst_status;
    /// Records the World. Call it after each tick. Agents are traced from the first call on, so also call it once
    /// before the first spawn. That first call starts the World's own tracing too, unless the host has ever started it.
    /// If one sample is larger than `max_bytes`, the call returns [`MST_LIMIT`], and the recording starts again.
    pub fn mst_recorder_sample(recorder: *mut mst_recorder, world: *mut mst_world) -> mst_status;
    /// Gets how many trace records were overwritten before they were sampled. If it is not 0, raise `trace_capacity`.
    pub fn mst_recorder_get_lost_records(recorder: *mut mst_recorder, out: *mut u64) -> mst_status;
    /// Copies the recording so far into your buffer. You can continue recording afterwards.
    pub fn mst_recorder_save(recorder: *mut mst_recorder, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    /// Saves the recording so far to a file. The file is written completely or not at all.
    pub fn mst_recorder_save_file(recorder: *mut mst_recorder, path: *const c_char) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_monitor_def_init(def: *mut mst_monitor_def, size: usize) -> mst_status;
    /// Creates a monitor. `def` is optional.
    pub fn mst_monitor_create(def: *const mst_monitor_def, out: *mut *mut mst_monitor) -> mst_status;
    /// Destroys a monitor, which no other thread may be using. `monitor` is optional.
    pub fn mst_monitor_destroy(monitor: *mut mst_monitor) -> mst_status;
    /// Carries out the waiting requests, and adds to the stream. Call it before each tick, and once a frame while the
    /// game is paused. Tick only if it sets `*should_tick` to true. It costs almost nothing until a tool sends the
    /// `attach` request.
    pub fn mst_monitor_serve(monitor: *mut mst_monitor, world: *mut mst_world, should_tick: *mut mst_bool) -> mst_status;
    /// Gets how many times a request has reloaded the World. After each reload, your earlier snapshots cannot be
    /// restored.
    pub fn mst_monitor_get_reloads(monitor: *mut mst_monitor, out: *mut u64) -> mst_status;
    /// Sets a tile map to draw, as [`mst_recorder_set_map`] does. Changing the map restarts the stream.
    pub fn mst_monitor_set_map(monitor: *mut mst_monitor, rows: *const *const c_char, row_count: usize, tile_size: f32, origin: *const mst_vec3, light: *const f32, light_count: usize) -> mst_status;
    /// Adds a floor to the map, as [`mst_recorder_add_floor`] does. The stream then starts again.
    pub fn mst_monitor_add_floor(monitor: *mut mst_monitor, rows: *const *const c_char, row_count: usize, height: f32, light: *const f32, light_count: usize) -> mst_status;
    /// Sets how far lamps shine on the page, as [`mst_recorder_set_lamp_radius`] does.
    pub fn mst_monitor_set_lamp_radius(monitor: *mut mst_monitor, radius: f32) -> mst_status;
    /// Sets one floor's walls, as [`mst_recorder_set_walls`] does. Changing the walls restarts the stream.
    pub fn mst_monitor_set_walls(monitor: *mut mst_monitor, walls: *const mst_wall, count: usize, height: f32) -> mst_status;
    /// Adds your own line of text to the timeline. It is dropped unless a tool is attached. `agent` may be 0.
    pub fn mst_monitor_add_note(monitor: *mut mst_monitor, text: *const c_char, agent: mst_agent) -> mst_status;
    /// Queues a request of `size` bytes of JSON, and gets a ticket for its reply. A malformed request gets its reply at
    /// once. Returns [`MST_LIMIT`] if 64 requests are waiting. Any thread may call this.
    pub fn mst_monitor_request(monitor: *mut mst_monitor, json: *const c_void, size: usize, ticket: *mut u64) -> mst_status;
    /// Takes the reply for a ticket, or sets `*json` to null if the request has not been served yet. A reply can be
    /// taken once, and only the latest 256 are kept. The text is valid until the same thread calls this again. Any
    /// thread may call this.
    pub fn mst_monitor_take_reply(monitor: *mut mst_monitor, ticket: u64, json: *mut *const c_char) -> mst_status;
    /// Cancels a request, and sets `*is_withdrawn` to false if it is too late for that. Any thread may call this.
    pub fn mst_monitor_withdraw(monitor: *mut mst_monitor, ticket: u64, is_withdrawn: *mut mst_bool) -> mst_status;
    /// Gets the next whole entries of the stream, if there are any, and moves `*cursor` past them. Start with a cursor
    /// of 0. The bytes are valid until the same thread calls this again. Any thread may call this.
    pub fn mst_monitor_read(monitor: *mut mst_monitor, cursor: *mut u64, bytes: *mut *const c_void, size: *mut usize) -> mst_status;
    /// Gets the agent's id, key and alert level, and the World's time and units.
    pub fn mst_context_get_info(context: *mut mst_context, out: *mut mst_context_info, out_size: usize) -> mst_status;
    /// Gets what the agent remembers about its enemy, its alert and its home.
    pub fn mst_context_get_memory(context: *mut mst_context, out: *mut mst_memory) -> mst_status;
    /// Gets the position, facing and alert level of any agent, including this one.
    pub fn mst_context_observe(context: *mut mst_context, agent: mst_agent, out: *mut mst_observation, out_size: usize) -> mst_status;
    /// Gets whether any agent has `tag`.
    pub fn mst_context_has_tag(context: *mut mst_context, agent: mst_agent, tag: *const c_char, out: *mut mst_bool) -> mst_status;
    /// Gets the value `name` of any agent.
    pub fn mst_context_get_value(context: *mut mst_context, agent: mst_agent, name: *const c_char, out: *mut f32) -> mst_status;
    /// Adds a tag to the agent, or removes it. A definition must name the tag, or the host must have set it before.
    pub fn mst_context_set_tag(context: *mut mst_context, tag: *const c_char, present: mst_bool) -> mst_status;
    /// Sets one of the agent's values. A definition must name the value, or the host must have set it before.
    pub fn mst_context_set_value(context: *mut mst_context, name: *const c_char, number: f32) -> mst_status;
    /// Gets the archetype's number for a tuning key. A State or Task must have declared the key in its `tuning`.
    pub fn mst_context_get_tuning(context: *mut mst_context, key: *const c_char, out: *mut f64) -> mst_status;
    /// Draws a number that is at least 0 and less than 1 from the agent's own deterministic random stream.
    pub fn mst_context_random(context: *mut mst_context, out: *mut f64) -> mst_status;
    /// Gets the name of a symbol. The text is valid until the hook returns.
    pub fn mst_context_text(context: *mut mst_context, symbol: mst_symbol, out: *mut *const c_char) -> mst_status;
    /// Gets the horizontal unit vector at an angle around the up axis. An angle of 0 gives the default facing.
    pub fn mst_context_heading(context: *mut mst_context, degrees: f64, out: *mut mst_vec3) -> mst_status;
    /// Lists the points of the route that the host gave the agent.
    pub fn mst_context_route(context: *mut mst_context, out: *mut mst_vec3, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the waypoint that the agent is heading for, which at first is the nearest. With no route, `*found` is set
    /// to 0.
    pub fn mst_context_waypoint(context: *mut mst_context, out: *mut mst_waypoint, found: *mut mst_bool) -> mst_status;
    /// Makes the agent head for the next waypoint of its route.
    pub fn mst_context_pass_waypoint(context: *mut mst_context) -> mst_status;
    /// Asks the host for the path to a place, unless the agent already knows it. The agent gets the message PATH\_KNOWN
    /// within half a second.
    pub fn mst_context_ask_path(context: *mut mst_context, place: *const mst_vec3) -> mst_status;
    /// Gets what the agent knows now about the path to a place, without asking the host.
    pub fn mst_context_path_to(context: *mut mst_context, place: *const mst_vec3, out: *mut mst_path_info, out_size: usize) -> mst_status;
    /// Makes the agent treat a place as unreachable for `seconds`, whatever the host answers.
    pub fn mst_context_give_up(context: *mut mst_context, place: *const mst_vec3, seconds: f64) -> mst_status;
    /// Gets the agent's awareness of a target, from 0 to 1, as [`mst_world_get_awareness`] does.
    pub fn mst_context_get_awareness(context: *mut mst_context, target: mst_agent, out: *mut f32) -> mst_status;
    /// Scales the agent's sight and hearing, each by 0 to 1,000, until they are set again. These scales are multiplied
    /// by the host's.
    pub fn mst_context_scale_senses(context: *mut mst_context, sight: f32, hearing: f32) -> mst_status;
    /// Lists the agent's neighbors that have the optional `tag`, and towards which it has the `MST_STANCE_` value
    /// `stance`. Pass [`MST_STANCE_ANY`] to accept every stance.
    pub fn mst_context_neighbors(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the nearest of the neighbors that [`mst_context_neighbors`] would list, or 0 if there are none.
    pub fn mst_context_nearest_neighbor(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent) -> mst_status;
    /// Gets a random one of the neighbors that [`mst_context_neighbors`] would list, or 0 if there are none.
    pub fn mst_context_random_neighbor(context: *mut mst_context, tag: *const c_char, stance: u32, out: *mut mst_agent) -> mst_status;
    /// Gets the nearest agent that this agent has in sight, or 0 if there is none.
    pub fn mst_context_nearest_seen(context: *mut mst_context, out: *mut mst_agent) -> mst_status;
    /// Lists the neighbors that have all of `tags` and none of `without_tags`, and that match `stance`. Returns
    /// [`MST_LIMIT`] if either array has more than 64 names.
    pub fn mst_context_neighbors_with(context: *mut mst_context, tags: *const *const c_char, tag_count: usize, without_tags: *const *const c_char, without_count: usize, stance: u32, out: *mut mst_agent, capacity: usize, count: *mut usize) -> mst_status;
    /// Reads an entry of the agent's blackboard. The definitions must declare the entry.
    pub fn mst_context_recall(context: *mut mst_context, entry: *const c_char, out: *mut mst_recollection) -> mst_status;
    /// Writes an entry of the agent's blackboard. `agent` may be 0, and `position` is optional. With neither, the entry
    /// is cleared.
    pub fn mst_context_remember(context: *mut mst_context, entry: *const c_char, agent: mst_agent, position: *const mst_vec3) -> mst_status;
    /// Gets a world value as it was at the start of the tick. The definitions must declare the name.
    pub fn mst_context_get_world_value(context: *mut mst_context, name: *const c_char, out: *mut f64) -> mst_status;
    /// Sets a world value at the end of this tick. The agents' changes are applied in the order of the agents.
    pub fn mst_context_set_world_value(context: *mut mst_context, name: *const c_char, number: f64) -> mst_status;
    /// Adds to a world value at the end of this tick. The agents' changes are applied in the order of the agents.
    pub fn mst_context_add_world_value(context: *mut mst_context, name: *const c_char, amount: f64) -> mst_status;
    /// Gets the agent's relation `name` towards another agent, or 0 if it is not set. The definitions must declare the
    /// name.
    pub fn mst_context_get_relation(context: *mut mst_context, other: mst_agent, name: *const c_char, out: *mut f32) -> mst_status;
    /// Sets the agent's relation `name` towards another agent. An agent can have 1,024 stances and non-zero relations
    /// in all.
    pub fn mst_context_set_relation(context: *mut mst_context, other: mst_agent, name: *const c_char, number: f32) -> mst_status;
    /// Gives the agent its own `MST_STANCE_` value towards another agent, which overrides its faction's.
    /// [`MST_STANCE_FACTION`] removes the override. To read the stance, use [`mst_context_observe`].
    pub fn mst_context_set_stance_towards(context: *mut mst_context, other: mst_agent, stance: u32) -> mst_status;
    /// Gets how many claims other agents held on a target at the start of the tick. Leave out `purpose` to count them
    /// all.
    pub fn mst_context_claims_on(context: *mut mst_context, target: mst_agent, purpose: *const c_char, out: *mut u32) -> mst_status;
    /// Gets whether the agent holds a claim on a target. Leave out `purpose` to match any purpose.
    pub fn mst_context_holds_claim(context: *mut mst_context, target: mst_agent, purpose: *const c_char, out: *mut mst_bool) -> mst_status;
    /// Gets the alert level at which a rung of the agent's ladder starts. Above the top rung, it gets the ladder's
    /// maximum.
    pub fn mst_context_get_alert_threshold(context: *mut mst_context, rung: u32, out: *mut f64) -> mst_status;
    /// Sets the agent's alert level.
    pub fn mst_context_set_alert_level(context: *mut mst_context, level: f64) -> mst_status;
    /// Raises the agent's alert level to `level`, and never lowers it. In the handler of a message that has an
    /// incident, this works only once for that incident.
    pub fn mst_context_raise_alert_to(context: *mut mst_context, level: f64) -> mst_status;
    /// Adds to the agent's alert level, as [`mst_world_add_alert`] does. In the handler of a message that has an
    /// incident, this works only once for that incident.
    pub fn mst_context_add_alert(context: *mut mst_context, amount: f64, source: mst_agent) -> mst_status;
    /// Stops the agent's alert level from decaying for `seconds` from now. Pass 0 to let it decay again.
    pub fn mst_context_hold_alert(context: *mut mst_context, seconds: f64) -> mst_status;
    /// Sets the agent's enemy, and remembers where that enemy is now. With an `enemy` of 0, the agent forgets its
    /// enemy.
    pub fn mst_context_set_enemy(context: *mut mst_context, enemy: mst_agent) -> mst_status;
    /// Sets the cause of the agent's alert, which is the thing to investigate. A later stimulus replaces the cause
    /// unless the stimulus weighs less than `weight`.
    pub fn mst_context_set_alert_cause(context: *mut mst_context, kind: *const c_char, position: *const mst_vec3, weight: f32) -> mst_status;
    /// Applies the default reaction to a stimulus, which raises the alert level and updates the agent's memory.
    pub fn mst_context_react(context: *mut mst_context, stimulus: *const mst_stimulus) -> mst_status;
    /// Sends the agent a priority message with no payload. This is the cheapest way for a command to answer a Machine.
    pub fn mst_context_reply(context: *mut mst_context, message: mst_symbol) -> mst_status;
    /// Puts a message in an inbox. It reaches the agent's own inbox at once, and another agent's at the end of this
    /// tick. `payload` is optional.
    pub fn mst_context_post(context: *mut mst_context, to: mst_agent, message: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Sends a priority message, which goes straight to a top State. The agent itself gets it as soon as the running
    /// hook allows, and another agent gets it at the end of this tick. `payload` is optional.
    pub fn mst_context_send_priority(context: *mut mst_context, to: mst_agent, message: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Posts a message, in the next tick, to every agent that can hear it within `range` metres. `audience` is the
    /// `MST_STANCE_` value that a listener must have towards this agent. `payload` is optional.
    pub fn mst_context_broadcast(context: *mut mst_context, message: *const c_char, range: f32, audience: u32, payload: *const mst_payload) -> mst_status;
    /// Gives friends within `range` metres an "alarm" stimulus about the place of this agent's alert. It raises their
    /// alert levels to `share` times this agent's level. `share` is from 0 to 1, and is usually 0.9.
    pub fn mst_context_raise_alarm(context: *mut mst_context, range: f32, share: f64) -> mst_status;
    /// Makes a sound of `loudness` decibels at the agent's position. `kind` is optional, and defaults to "sound".
    pub fn mst_context_make_sound(context: *mut mst_context, loudness: f32, kind: *const c_char) -> mst_status;
    /// Gives a host command. If the command has a callback, that runs at once. Otherwise a row is queued for the host.
    /// `arguments` is optional.
    pub fn mst_context_command(context: *mut mst_context, name: *const c_char, arguments: *const mst_arguments) -> mst_status;
    /// Spawns an agent at the end of this tick. `archetype` is as in [`mst_world_spawn`]. `position` is optional, and
    /// defaults to this agent's. This agent then gets the message SPAWNED, whose subject is the new agent, and the host
    /// gets an [`MST_COMMAND_SPAWNED`] row.
    pub fn mst_context_spawn(context: *mut mst_context, archetype: *const c_char, position: *const mst_vec3) -> mst_status;
    /// Removes any agent at the end of this tick. The host gets an [`MST_COMMAND_REMOVED`] row.
    pub fn mst_context_remove(context: *mut mst_context, agent: mst_agent) -> mst_status;
    /// Reports a fault event with `reason`. The hook continues to run.
    pub fn mst_context_fail(context: *mut mst_context, reason: *const c_char) -> mst_status;
    /// Fills `options` with the defaults. Pass `sizeof *options` as `size`.
    pub fn mst_task_options_init(options: *mut mst_task_options, size: usize) -> mst_status;
    /// Returns a State's context as an [`mst_context`], for the `mst_context_` functions, or null if `state` is null.
    /// Keep `state` too, because there is no function to convert back.
    pub fn mst_state_base(state: *mut mst_state_context) -> *mut mst_context;
    /// Gets the payload that the State was entered with. If its request gave none, this is the message that was being
    /// handled then, or else the payload of the State that made the request.
    pub fn mst_state_get_payload(state: *mut mst_state_context, out: *mut mst_message) -> mst_status;
    /// Gets the seconds since the State was entered.
    pub fn mst_state_get_time_in_state(state: *mut mst_state_context, out: *mut f64) -> mst_status;
    /// Sets whether this State ends when the alert index changes. It has no effect on a rung.
    pub fn mst_state_check_alert_level(state: *mut mst_state_context, check: mst_bool) -> mst_status;
    /// Requests that the State `name` cover this State, which resumes when that one ends. `payload` is optional. The
    /// call may return [`MST_REFUSED`].
    pub fn mst_state_push(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Requests that the State `name` replace this State. `payload` is optional. The call may return [`MST_REFUSED`].
    pub fn mst_state_switch(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Requests a push of the State `name` as a supervised child. This State's tasks continue, and its `child_goes_on`
    /// hook decides in each think whether the child may continue. `payload` is optional. The call may return
    /// [`MST_REFUSED`].
    pub fn mst_state_supervise(state: *mut mst_state_context, name: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Requests that this State end. The State below gets the optional `outcome`. If that State is a Flow, the child
    /// that it runs next gets the optional `payload`. The call may return [`MST_REFUSED`].
    pub fn mst_state_end(state: *mut mst_state_context, outcome: *const c_char, payload: *const mst_payload) -> mst_status;
    /// Asks for a claim on a target. At the end of the tick, claims are granted from the highest `score` down while the
    /// target has room. The agent then gets the message CLAIMED or CLAIM\_REFUSED, whose subject is the target. A claim
    /// ends when this State exits, or with the message CLAIM\_LOST if the target is removed. An agent can hold 64
    /// claims. Passing a removed target is not an error.
    pub fn mst_state_claim(state: *mut mst_state_context, target: mst_agent, purpose: *const c_char, score: f32) -> mst_status;
    /// Ends this State's claims. A `target` of 0 matches every target, and leaving out `purpose` matches every purpose.
    /// Passing a removed target is not an error.
    pub fn mst_state_release_claims(state: *mut mst_state_context, target: mst_agent, purpose: *const c_char) -> mst_status;
    /// Puts a task at the front of a lane. The task that was there is paused, and resumes afterwards. `out` gets the
    /// new task's id. `arguments`, `options` and `out` are optional. The call may return [`MST_REFUSED`].
    pub fn mst_state_push_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    /// Adds a task at the back of a lane. The arguments and statuses are those of [`mst_state_push_task`].
    pub fn mst_state_queue_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    /// Cancels the task at the front of a lane, and puts a new task in its place. The arguments and statuses are those
    /// of [`mst_state_push_task`].
    pub fn mst_state_switch_task(state: *mut mst_state_context, lane: *const c_char, name: *const c_char, arguments: *const mst_arguments, options: *const mst_task_options, out: *mut mst_task) -> mst_status;
    /// Cancels all the tasks in a lane.
    pub fn mst_state_clear_tasks(state: *mut mst_state_context, lane: *const c_char) -> mst_status;
    /// Gets the name of the task at the front of a lane, or 0 if the lane is empty.
    pub fn mst_state_front_task(state: *mut mst_state_context, lane: *const c_char, out: *mut mst_symbol) -> mst_status;
    /// Returns a Task's context as an [`mst_context`], for the `mst_context_` functions, or null if `task` is null.
    pub fn mst_task_base(task: *mut mst_task_context) -> *mut mst_context;
    /// Gets the id of the running task.
    pub fn mst_task_get_id(task: *mut mst_task_context, out: *mut mst_task) -> mst_status;
    /// Gets the arguments that the task was started with. Their text is valid until the hook returns.
    pub fn mst_task_get_arguments(task: *mut mst_task_context, out: *mut mst_arguments) -> mst_status;
    /// Gets the seconds that the task has spent at the front of its lane.
    pub fn mst_task_get_elapsed(task: *mut mst_task_context, out: *mut f64) -> mst_status;
    /// Fills `def` with the defaults. Pass `sizeof *def` as `size`.
    pub fn mst_sandbox_def_init(def: *mut mst_sandbox_def, size: usize) -> mst_status;
    /// Creates a sandbox that plays one of the Library's scenes. Returns [`MST_BAD_DEFINITION`] if the scene has a
    /// mistake. You may destroy the Library afterwards. `def` is optional.
    pub fn mst_sandbox_create(library: *const mst_library, def: *const mst_sandbox_def, out: *mut *mut mst_sandbox) -> mst_status;
    /// Creates a sandbox that continues from what [`mst_sandbox_save`] wrote, using the Library's present definitions.
    pub fn mst_sandbox_create_from_save(library: *const mst_library, bytes: *const c_void, size: usize, def: *const mst_sandbox_def, out: *mut *mut mst_sandbox) -> mst_status;
    /// Destroys a sandbox and its World. `sandbox` is optional.
    pub fn mst_sandbox_destroy(sandbox: *mut mst_sandbox) -> mst_status;
    /// Lists the findings of [`mst_library_lint_fully`], and also the mistakes that a sandbox would find in each scene.
    pub fn mst_sandbox_lint(library: *const mst_library, files: *const mst_file, file_count: usize, def: *const mst_lint_def, out: *mut mst_full_finding, capacity: usize, count: *mut usize) -> mst_status;
    /// Gets the sandbox's World. Between steps you may read it, change it and spawn agents in it, but do not tick,
    /// drain or restore it. The sandbox owns the World, so [`mst_world_destroy`] returns [`MST_INVALID_ARGUMENT`] for
    /// it.
    pub fn mst_sandbox_get_world(sandbox: *mut mst_sandbox, out: *mut *mut mst_world) -> mst_status;
    /// Gets a description of the scene.
    pub fn mst_sandbox_get_scene(sandbox: *mut mst_sandbox, out: *mut mst_scene_info, out_size: usize) -> mst_status;
    /// Gets one floor's tiles as text, with a newline after each row. The ground floor is 0.
    pub fn mst_sandbox_tiles(sandbox: *mut mst_sandbox, floor: u32, out: *mut c_char, capacity: usize, size: *mut usize) -> mst_status;
    /// Gets the walking distance between two places in metres, or infinity if there is no path.
    pub fn mst_sandbox_get_walking_distance(sandbox: *mut mst_sandbox, from: *const mst_vec3, to: *const mst_vec3, out: *mut f32) -> mst_status;
    /// Lists the actors that are in the scene now, in the order in which they arrived. Fixtures come first.
    pub fn mst_sandbox_actors(sandbox: *mut mst_sandbox, out: *mut mst_actor, capacity: usize, count: *mut usize) -> mst_status;
    /// Plays one tick of the scene.
    pub fn mst_sandbox_step(sandbox: *mut mst_sandbox) -> mst_status;
    /// Plays the whole number of ticks that comes nearest to `seconds`, which is from 0 to 1e9.
    pub fn mst_sandbox_run(sandbox: *mut mst_sandbox, seconds: f64) -> mst_status;
    /// Lists the commands that the agents gave in the latest [`mst_sandbox_step`]. The list is empty after
    /// [`mst_sandbox_run`].
    pub fn mst_sandbox_commands(sandbox: *mut mst_sandbox, out: *mut mst_command, capacity: usize, count: *mut usize) -> mst_status;
    /// Calls [`mst_monitor_serve`] for the sandbox's World, and also gives the monitor the scene's map and story.
    pub fn mst_sandbox_serve(sandbox: *mut mst_sandbox, monitor: *mut mst_monitor, should_step: *mut mst_bool) -> mst_status;
    /// Takes control of an actor from its script and its movement tasks, so that a player can move it. The actor keeps
    /// moving in `direction` until you steer it again, and slides along walls. A direction shorter than 1 is slower, a
    /// zero direction stands still, and z is ignored. `pace` is an `MST_PACE_` value. The call fails for a fixture.
    pub fn mst_sandbox_steer(sandbox: *mut mst_sandbox, agent: mst_agent, direction: *const mst_vec3, pace: u32) -> mst_status;
    /// Makes a steered actor stop and use the nearest thing within its reach, and gets the `MST_ACTION_` value of what
    /// it does. Steering the actor away interrupts the action. The call fails for a fixture.
    pub fn mst_sandbox_interact(sandbox: *mut mst_sandbox, agent: mst_agent, out: *mut u32) -> mst_status;
    /// Returns a steered actor to its script, at the step that was interrupted. The call fails for a fixture.
    pub fn mst_sandbox_stop_steering(sandbox: *mut mst_sandbox, agent: mst_agent) -> mst_status;
    /// Gets an actor's present condition. The call fails for a fixture.
    pub fn mst_sandbox_get_status(sandbox: *mut mst_sandbox, agent: mst_agent, out: *mut mst_actor_status, out_size: usize) -> mst_status;
    /// Gets the totals of the run so far.
    pub fn mst_sandbox_get_summary(sandbox: *mut mst_sandbox, out: *mut mst_sandbox_summary, out_size: usize) -> mst_status;
    /// Lists the story since this sandbox was created, up to 10,000 lines. Without `narrate`, it has only the problems.
    pub fn mst_sandbox_story(sandbox: *mut mst_sandbox, out: *mut mst_story_line, capacity: usize, count: *mut usize) -> mst_status;
    /// Copies the recording so far into your buffer, as [`mst_recorder_save`] does. The sandbox must have been given
    /// `record`.
    pub fn mst_sandbox_recording(sandbox: *mut mst_sandbox, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
    /// Saves the sandbox and its World into your buffer.
    pub fn mst_sandbox_save(sandbox: *mut mst_sandbox, out: *mut c_void, capacity: usize, size: *mut usize) -> mst_status;
}
