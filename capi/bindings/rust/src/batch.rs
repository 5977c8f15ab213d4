use std::os::raw::{c_char, c_void};
use std::panic::Location;
use std::{ptr, slice};

use crate::call::{hand_over, shielded};
use crate::error::invalid;
use crate::ffi::{c_reason, c_text, defaults};
use crate::{check, sys, Agent, Command, Library, Payload, Result, Symbol, WorldView};

type Handler = Box<dyn Fn(&mut Batch) -> Result<()> + Send + Sync>;
type Adder = unsafe extern "C" fn(*mut sys::mst_library, *const c_char, *const sys::mst_batch_def) -> sys::mst_status;

/// A closure that handles a command or a State for many agents in one call, together with its options.
pub struct Batched {
    handler: Handler,
    thread_safe: bool,
    check_alert_level: bool,
    written_at: &'static Location<'static>,
}

impl Batched {
    /// Wraps a closure. If it returns an error or panics, its replies and values are dropped, and each agent in the
    /// batch has a fault. The closure must be `Sync` because all the Worlds of a Library share it.
    #[track_caller]
    pub fn new(handler: impl Fn(&mut Batch) -> Result<()> + Send + Sync + 'static) -> Self {
        Self {
            handler: Box::new(handler),
            thread_safe: false,
            check_alert_level: false,
            written_at: Location::caller(),
        }
    }

    /// Allows a World to call the closure on several threads at once, in any order. Without this, the World's agents
    /// think on one thread.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }

    /// Makes a batched State end when the agent's alert index changes, unless the State is a rung of the ladder.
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
    /// Adds a batched command. If the command takes an argument, end `name` with a colon. Each reply is sent to its
    /// row's agent as a priority message.
    pub fn add_batched_command(&self, name: &str, batched: Batched) -> Result<()> {
        batched.register(sys::mst_library_add_batched_command, self, name)
    }

    /// Adds a batched State, whose closure is called in each think. A reply ends the State for its row's agent, and is
    /// the State's outcome.
    pub fn add_batched_state(&self, name: &str, batched: Batched) -> Result<()> {
        batched.register(sys::mst_library_add_batched_state, self, name)
    }
}

/// The agents that have reached the same batched command or are in the same batched State, one in each row. You cannot
/// keep the batch or its slices after the call. A slice that you pass to it must have one item for each row.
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

    /// Returns the name of the State or the command. A command's name includes its colon, if it has one.
    pub fn name(&self) -> Symbol {
        self.lent().name
    }

    /// Returns the command's argument.
    pub fn text(&self) -> Symbol {
        self.lent().text
    }

    /// Returns the number at the start of the command's argument, or 0 if there is none.
    pub fn number(&self) -> f64 {
        self.lent().number
    }

    pub fn agents(&self) -> &'call [Agent] {
        unsafe { slice::from_raw_parts(self.lent().agents, self.len()) }
    }

    pub fn keys(&self) -> &'call [u64] {
        unsafe { slice::from_raw_parts(self.lent().keys, self.len()) }
    }

    /// Returns a read-only view of the agents' World.
    pub fn world(&self) -> &'call WorldView {
        self.world
    }

    /// Returns one reply for each row, for you to fill in. This is the fastest way to reply. Each starts as 0, which
    /// means no reply.
    pub fn replies(&mut self) -> &mut [Symbol] {
        unsafe { slice::from_raw_parts_mut(self.lent().replies, self.len()) }
    }

    pub fn reply(&mut self, row: usize, message: &str, payload: Payload) -> Result<()> {
        check(unsafe { sys::mst_batch_reply(self.raw, row, c_text(message)?.as_ptr(), &payload) })
    }

    /// Fills `out` with the command rows that the host would otherwise have drained. They include each agent's target.
    pub fn rows(&self, out: &mut [Command]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_rows(self.raw, out.as_mut_ptr()) })
    }

    /// Fills `out` with the seconds since each agent's last think.
    pub fn dt(&self, out: &mut [f64]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_times(self.raw, out.as_mut_ptr(), ptr::null_mut()) })
    }

    pub fn time_in_state(&self, out: &mut [f64]) -> Result<()> {
        self.require_rows(out)?;
        check(unsafe { sys::mst_batch_get_times(self.raw, ptr::null_mut(), out.as_mut_ptr()) })
    }

    /// Fills `out` with each agent's value called `name`.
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
