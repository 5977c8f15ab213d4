//! Mindstack, an engine-neutral game-AI runtime, with no unsafe code in the game.
//!
//! | To | Start at |
//! |---|---|
//! | Load and lint definitions | [`Library`], [`Lint`] |
//! | Spawn agents, tick, carry out what they ask for, save and roll back | [`World`], [`Host`], [`Spawn`] |
//! | Write behaviour in Rust | [`CodeState`], [`CodeTask`], [`Callback`], [`Input`], [`Batched`] |
//! | See what happened | [`World::why`], [`Recorder`], and `Debugger` with the feature `debugger` |
//!
//! Times are in seconds and angles in degrees. Positions are in the host's units, and ranges in metres. Rows are the
//! structs of the C API, and `mindstack.h` documents their fields. An id of 0 in a row means none. The module [`sys`]
//! declares the whole C API, and `as_ptr` returns the handles that it needs.
//!
//! If your code panics during a call to a World, that call finishes first, and then the panic resumes in its caller.

mod batch;
mod call;
mod callbacks;
mod code;
mod context;
#[cfg(feature = "debugger")]
mod debugger;
mod error;
mod ffi;
mod hooks;
mod host;
mod kinds;
mod library;
mod lint;
mod recorder;
mod rows;
mod saved;
mod snapshot;
#[rustfmt::skip]
pub mod sys;
mod workers;
mod world;

pub use batch::{Batch, Batched};
pub use callbacks::{Callback, Input, InputBatch};
pub use code::{Code, CodeState, CodeTask, Progress};
pub use context::{Arguments, Context, NewTask, StateContext, TaskContext};
#[cfg(feature = "debugger")]
pub use debugger::Debugger;
pub use error::{check, Diagnostic, Error, Result};
pub use host::Host;
pub use kinds::{CommandKind, EventKind, Obstacle, Outcome, QueryKind, Severity, Stance, StateKind, TransitionKind};
pub use library::Library;
pub use lint::{Finding, Lint};
pub use recorder::{Recorder, RecorderOptions, TileMap};
pub use saved::{Reader, Saved, SavedAgent, SavedTask, Writer};
pub use snapshot::Snapshot;
pub use sys::{
    mst_agent as Agent, mst_answer as Answer, mst_archetype_info as ArchetypeInfo, mst_awareness as Awareness,
    mst_claim as Claim, mst_command as Command, mst_context_info as ContextInfo, mst_incident as Incident,
    mst_memory as Memory, mst_message as Message, mst_node_info as NodeInfo, mst_observation as Observation,
    mst_path_info as PathInfo, mst_payload as Payload, mst_query as Query, mst_recollection as Recollection,
    mst_relation as Relation, mst_rung as Rung, mst_sense_scales as SenseScales, mst_settings_def as Settings,
    mst_state_info as StateInfo, mst_stimulus as Stimulus, mst_symbol as Symbol, mst_task as Task,
    mst_task_info as TaskInfo, mst_task_result as TaskResult, mst_trace_record as TraceRecord,
    mst_transition as Transition, mst_vec3 as Vec3, mst_wall as Wall, mst_world_info as WorldInfo,
};
pub use world::{Consideration, Event, LoadReport, ScoredOption, SightReport, Spawn, Waypoint, World, WorldView};

/// Returns the number that stands for a name in rows. It is the same in every World: the name's 64-bit FNV-1a hash, or
/// 0 for "".
pub const fn symbol(name: &str) -> Symbol {
    let bytes = name.as_bytes();
    let mut hash: u64 = if bytes.is_empty() { 0 } else { 0xcbf2_9ce4_8422_2325 };
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}

/// Returns the version of the running C library, as "major.minor.patch".
pub fn version() -> String {
    unsafe { ffi::owned_text(sys::mst_version()) }
}

/// Returns the sine of an angle in degrees. Unlike `f64::sin`, it gives the same bits on every processor, so a State
/// that uses it stays reproducible.
pub fn sin_degrees(angle: f64) -> f64 {
    unsafe { sys::mst_sin_degrees(angle) }
}

/// Returns the cosine of an angle in degrees. It is as reproducible as [`sin_degrees`].
pub fn cos_degrees(angle: f64) -> f64 {
    unsafe { sys::mst_cos_degrees(angle) }
}

/// Returns the angle of the vector (x, y) in degrees. It is as reproducible as [`sin_degrees`].
pub fn atan2_degrees(y: f64, x: f64) -> f64 {
    unsafe { sys::mst_atan2_degrees(y, x) }
}
