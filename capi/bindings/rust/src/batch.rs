use std::os::raw::{c_char, c_void};
use std::panic::Location;
use std::{ptr, slice};

use crate::call::{hand_over, shielded};
use crate::error::invalid;
use crate::ffi::{c_reason, c_text, defaults};
use crate::{check, sys, Agent, Command, Library, Payload, Result, Symbol, WorldView};

type Handler = Box<dyn Fn(&mut Batch) -> Result<()> + Send + Sync>;
type Adder = unsafe extern "C" fn(*mut sys::mst_library, *const c_char, *const sys::mst_batch_def) -> sys::mst_status;

/// A closure that answers for many agents at once, with its options.
pub struct Batched {
    handler: Handler,
    thread_safe: bool,
    check_alert_level: bool,
    written_at: &'static Location<'static>,
}

impl Batched {
    /// If the closure gives an error or panics, its replies and values are dropped, and each of its agents has a fault.
    /// It is `Sync` since the Worlds of one Library share it.
    #[track_caller]
    pub fn new(handler: impl Fn(&mut Batch) -> Result<()> + Send + Sync + 'static) -> Self {
        Self {
            handler: Box::new(handler),
            thread_safe: false,
            check_alert_level: false,
            written_at: Location::caller(),
        }
    }

    /// Lets one World call it on several threads at once, in no set order. Otherwise its agents think on one thread.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }

    /// For a State: it ends when the alert index changes, unless it is a rung.
    pub fn check_alert_level(self, check_alert_level: bool) -> Self {
        Self { check_alert_level, ..self }
    }

    fn register(self, add: Adder, library: &Library, name: &str) -> Result<()> {
        let (name, file) = (c_text(name)?, c_text(self.written_at.file())?);
        let def = sys::mst_batch_def {
            run: Some(run),
            thread_safe: self.thread_safe.into(),
            check_alert_level: self.check_alert_level.into(),
            file: file.as_ptr(),
            line: self.written_at.line(),
            ..defaults(sys::mst_batch_def_init)?
        };
        hand_over(self.handler, |user, release| unsafe {
            add(library.as_ptr(), name.as_ptr(), &sys::mst_batch_def { user, release, ..def })
        })
    }
}

impl Library {
    /// The name has its colon, if it takes an argument. A reply is a priority message to that row's agent.
    pub fn add_batched_command(&self, name: &str, batched: Batched) -> Result<()> {
        batched.register(sys::mst_library_add_batched_command, self, name)
    }

    /// A State that is called in each think. A reply is the outcome with which it ends for that row's agent.
    pub fn add_batched_state(&self, name: &str, batched: Batched) -> Result<()> {
        batched.register(sys::mst_library_add_batched_state, self, name)
    }
}

/// Agents that are at the same batched command or in the same batched State, one in each row.
/// Neither it nor its slices can outlive the call. A slice that is given to it must have an item for each row.
pub struct Batch<'call> {
    raw: *const sys::mst_batch,
    world: &'call WorldView,
}

impl<'call> Batch<'call> {
    pub fn len(&self) -> usize {
        self.lent().count
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// That of the command, with its colon if it has one, or of the State.
    pub fn name(&self) -> Symbol {
        self.lent().name
    }

    /// The command's argument.
    pub fn text(&self) -> Symbol {
        self.lent().text
    }

    /// The number that the argument starts with, or 0.
    pub fn number(&self) -> f64 {
        self.lent().number
    }

    pub fn agents(&self) -> &'call [Agent] {
        unsafe { slice::from_raw_parts(self.lent().agents, self.len()) }
    }

    pub fn keys(&self) -> &'call [u64] {
        unsafe { slice::from_raw_parts(self.lent().keys, self.len()) }
    }

    /// The World that the agents are in.
    pub fn world(&self) -> &'call WorldView {
        self.world
    }

    /// The quick way to reply. All are 0 at first, which is no reply.
    pub fn replies(&mut self) -> &mut [Symbol] {
        unsafe { slice::from_raw_parts_mut(self.lent().replies, self.len()) }
    }

    pub fn reply(&mut self, row: usize, message: &str, payload: Payload) -> Result<()> {
        check(unsafe { sys::mst_batch_reply(self.raw, row, c_text(message)?.as_ptr(), &payload) })
    }

    /// The rows that the host would have drained, with each agent's target.
    pub fn rows(&self, out: &mut [Command]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_rows(self.raw, out.as_mut_ptr()) })
    }

    /// Seconds since each agent's last think.
    pub fn dt(&self, out: &mut [f64]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_times(self.raw, out.as_mut_ptr(), ptr::null_mut()) })
    }

    pub fn time_in_state(&self, out: &mut [f64]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_times(self.raw, ptr::null_mut(), out.as_mut_ptr()) })
    }

    /// One of each agent's own values.
    pub fn values(&self, name: &str, out: &mut [f32]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_values(self.raw, c_text(name)?.as_ptr(), out.as_mut_ptr()) })
    }

    pub fn set_values(&mut self, name: &str, values: &[f32]) -> Result<()> {
        self.require_rows(values)?;
        check(unsafe { sys::mst_batch_set_values(self.raw, c_text(name)?.as_ptr(), values.as_ptr()) })
    }

    pub fn as_ptr(&self) -> *const sys::mst_batch {
        self.raw
    }

    fn lent(&self) -> &sys::mst_batch {
        unsafe { &*self.raw }
    }

    fn require_rows<T>(&self, column: &[T]) -> Result<()> {
        if column.len() != self.len() {
            return Err(invalid(format!("the batch has {} rows, but the slice has {}", self.len(), column.len())));
        }
        Ok(())
    }
}

unsafe extern "C" fn run(handler: *mut c_void, raw: *const sys::mst_batch) {
    let handler = &*handler.cast::<Handler>();
    if let Err(error) = shielded(|| handler(&mut Batch { raw, world: &WorldView::of_callback() })) {
        sys::mst_batch_fail(raw, c_reason(&error.message).as_ptr());
    }
}
