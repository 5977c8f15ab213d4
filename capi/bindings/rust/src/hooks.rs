//! Registers code States and Tasks as the function tables of the C API.
//!
//! An instance lies in the World's own memory, from `create` to `destroy`. Its bytes are never saved or loaded, so no
//! save can forge one. The library never re-enters a hook, which makes each `&mut` of it the only one.

use std::any::type_name;
use std::mem::{align_of, size_of};
use std::os::raw::c_void;
use std::ptr;

use crate::call::{hand_over, returns, shielded, status_of};
use crate::code::Factory;
use crate::error::invalid;
use crate::ffi::{c_named_numbers, c_text, count_of, defaults, CTexts, Status};
use crate::{sys, Code, CodeState, CodeTask, Context, Library, Outcome, Progress, Reader, Result, Saved};
use crate::{StateContext, Symbol, TaskContext, Vec3, Writer};

const INSTANCE_ALIGNMENT: usize = 16;

type Pointer = *mut c_void;
type StateHandle = *mut sys::mst_state_context;
type TaskHandle = *mut sys::mst_task_context;

/// The C function for a hook that gives nothing, and that takes a context and perhaps a row.
macro_rules! hook {
    ($run:ident, $handle:ty, $kind:ident::$method:ident $(, $row:ident: $row_type:ty)?) => {{
        unsafe extern "C" fn hook<T: $kind>(_: Pointer, instance: Pointer, raw: $handle $(, $row: *const $row_type)?) {
            $run(instance, raw, |it: &mut T, context| $kind::$method(it, context $(, &*$row)?));
        }
        Some(hook::<T>)
    }};
}

impl Library {
    /// Archetypes, rungs, Flows and other States can then name it.
    pub fn add_state<T: CodeState>(&self, name: &str, code: Code<T>) -> Result<()> {
        let (name, file) = (c_text(name)?, c_text(code.written_at.file())?);
        let (tuning, _keys) = tuning_of(&code)?;
        let def = sys::mst_state_def {
            instance_size: instance_size::<T>()?,
            create: Some(create::<T>),
            destroy: Some(destroy::<T>),
            save: Some(save::<T>),
            restore: Some(restore::<T>),
            enter: hook!(in_state, StateHandle, CodeState::enter),
            think: hook!(in_state, StateHandle, CodeState::think),
            suspend: hook!(in_state, StateHandle, CodeState::suspend),
            resume: Some(resume_state::<T>),
            exit: hook!(in_state, StateHandle, CodeState::exit),
            on_message: hook!(in_state, StateHandle, CodeState::on_message, message: sys::mst_message),
            on_task_finished: hook!(in_state, StateHandle, CodeState::on_task_finished, result: sys::mst_task_result),
            on_sight: hook!(in_state, StateHandle, CodeState::on_sight, sight: sys::mst_stimulus),
            on_sound: hook!(in_state, StateHandle, CodeState::on_sound, sound: sys::mst_stimulus),
            on_stimulus: hook!(in_state, StateHandle, CodeState::on_stimulus, stimulus: sys::mst_stimulus),
            on_sight_lost: hook!(in_state, StateHandle, CodeState::on_sight_lost, sight: sys::mst_stimulus),
            child_goes_on: Some(child_goes_on::<T>),
            shift_origin: Some(shift_state::<T>),
            tuning: tuning.as_ptr(),
            tuning_count: count_of(&tuning)?,
            file: file.as_ptr(),
            line: code.written_at.line(),
            thread_safe: code.thread_safe.into(),
            check_alert_level: code.check_alert_level.into(),
            ..defaults(sys::mst_state_def_init)?
        };
        hand_over(code.factory, |user, release| unsafe {
            sys::mst_library_add_state(self.as_ptr(), name.as_ptr(), &sys::mst_state_def { user, release, ..def })
        })
    }

    /// A task of that name is then run by the World, and no longer comes to the host as a row.
    pub fn add_task<T: CodeTask>(&self, name: &str, code: Code<T>) -> Result<()> {
        let (name, file) = (c_text(name)?, c_text(code.written_at.file())?);
        let (tuning, _keys) = tuning_of(&code)?;
        let def = sys::mst_task_def {
            instance_size: instance_size::<T>()?,
            create: Some(create::<T>),
            destroy: Some(destroy::<T>),
            save: Some(save::<T>),
            restore: Some(restore::<T>),
            start: hook!(in_task, TaskHandle, CodeTask::start),
            think: Some(think_task::<T>),
            suspend: hook!(in_task, TaskHandle, CodeTask::suspend),
            resume: hook!(in_task, TaskHandle, CodeTask::resume),
            stop: Some(stop_task::<T>),
            shift_origin: Some(shift_task::<T>),
            tuning: tuning.as_ptr(),
            tuning_count: count_of(&tuning)?,
            file: file.as_ptr(),
            line: code.written_at.line(),
            thread_safe: code.thread_safe.into(),
            ..defaults(sys::mst_task_def_init)?
        };
        hand_over(code.factory, |user, release| unsafe {
            sys::mst_library_add_task(self.as_ptr(), name.as_ptr(), &sys::mst_task_def { user, release, ..def })
        })
    }
}

fn instance_size<T>() -> Result<u32> {
    if align_of::<T>() > INSTANCE_ALIGNMENT {
        let name = type_name::<T>();
        return Err(invalid(format!("{name} has an alignment above {INSTANCE_ALIGNMENT}; put that field in a Box")));
    }
    // The library refuses a size that is too great.
    Ok(size_of::<T>().try_into().unwrap_or(u32::MAX))
}

fn tuning_of<T>(code: &Code<T>) -> Result<(Vec<sys::mst_named_number>, CTexts)> {
    c_named_numbers(&code.tuning.iter().map(|(key, default)| (key.as_str(), *default)).collect::<Vec<_>>())
}

unsafe extern "C" fn create<T>(factory: Pointer, instance: Pointer) -> Status {
    if returns(|| instance.cast::<T>().write((*factory.cast::<Factory<T>>())())) {
        sys::MST_OK
    } else {
        sys::MST_FAILED
    }
}

unsafe extern "C" fn destroy<T>(_: Pointer, instance: Pointer) {
    returns(|| ptr::drop_in_place(instance.cast::<T>()));
}

unsafe extern "C" fn save<T: Saved>(_: Pointer, instance: *const c_void, writer: *mut sys::mst_writer) -> Status {
    status_of(shielded(|| (*instance.cast::<T>()).save(&mut Writer::new(writer))))
}

unsafe extern "C" fn restore<T: Saved>(_: Pointer, instance: Pointer, reader: *mut sys::mst_reader) -> Status {
    status_of(shielded(|| (*instance.cast::<T>()).restore(&mut Reader::new(reader))))
}

unsafe fn in_state<T, Out>(
    instance: Pointer,
    raw: StateHandle,
    hook: impl FnOnce(&mut T, &StateContext) -> Result<Out>,
) -> Option<Out> {
    let context = StateContext::new(raw);
    Context::run(context.as_ptr(), || hook(&mut *instance.cast(), &context))
}

unsafe extern "C" fn resume_state<T: CodeState>(_: Pointer, instance: Pointer, raw: StateHandle, outcome: Symbol) {
    in_state(instance, raw, |it: &mut T, context| it.resume(context, outcome));
}

unsafe extern "C" fn child_goes_on<T: CodeState>(_: Pointer, instance: Pointer, raw: StateHandle) -> sys::mst_bool {
    in_state(instance, raw, T::child_goes_on).unwrap_or(true).into()
}

unsafe extern "C" fn shift_state<T: CodeState>(_: Pointer, instance: Pointer, offset: *const Vec3) {
    returns(|| (*instance.cast::<T>()).shift_origin(*offset));
}

unsafe fn in_task<T, Out>(
    instance: Pointer,
    raw: TaskHandle,
    hook: impl FnOnce(&mut T, &TaskContext) -> Result<Out>,
) -> Option<Out> {
    let context = TaskContext::new(raw);
    Context::run(context.as_ptr(), || hook(&mut *instance.cast(), &context))
}

unsafe extern "C" fn think_task<T: CodeTask>(_: Pointer, instance: Pointer, raw: TaskHandle) -> u32 {
    match in_task(instance, raw, T::think) {
        Some(Progress::Running) => sys::MST_TASK_RUNNING,
        Some(Progress::Succeeded) => sys::MST_TASK_SUCCEEDED,
        Some(Progress::Failed) | None => sys::MST_TASK_FAILED,
    }
}

unsafe extern "C" fn stop_task<T: CodeTask>(_: Pointer, instance: Pointer, raw: TaskHandle, outcome: u32) {
    in_task(instance, raw, |it: &mut T, context| it.stop(context, Outcome::from_number(outcome)));
}

unsafe extern "C" fn shift_task<T: CodeTask>(_: Pointer, instance: Pointer, offset: *const Vec3) {
    returns(|| (*instance.cast::<T>()).shift_origin(*offset));
}
