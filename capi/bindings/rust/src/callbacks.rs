//! Host commands and inputs that are closures.

use std::os::raw::c_void;

use crate::call::{hand_over, shielded, status_of};
use crate::ffi::{c_text, defaults, lent_slice, lent_slice_mut, Status};
use crate::{sys, Agent, Command, Context, Library, Result, WorldView};

type CommandHandler = Box<dyn Fn(&Context, &Command) -> Result<()> + Send + Sync>;
type InputHandler = Box<dyn Fn(&InputBatch, &mut [f32]) -> Result<()> + Send + Sync>;

/// A closure that carries out a host command immediately, together with its options.
pub struct Callback {
    handler: CommandHandler,
    thread_safe: bool,
}

impl Callback {
    /// Wraps a closure, which gets the row that the host would otherwise have drained. If it returns an error, the
    /// agent has a fault. The closure must be `Sync` because all the Worlds of a Library share it.
    pub fn new(handler: impl Fn(&Context, &Command) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { handler: Box::new(handler), thread_safe: false }
    }

    /// Allows a World to call the closure on several threads at once, in any order. Without this, the World's agents
    /// think on one thread.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

/// A closure that supplies a number from your game to Brains and expressions, together with its options.
pub struct Input {
    handler: InputHandler,
    takes_target: bool,
    thread_safe: bool,
}

impl Input {
    /// Wraps a closure that writes one number for each row, into a slice that starts as zeros. It must be a pure
    /// function, because the World does not promise which rows it asks for. If it returns an error, that is a fault,
    /// and every row reads as 0.
    pub fn new(handler: impl Fn(&InputBatch, &mut [f32]) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { handler: Box::new(handler), takes_target: false, thread_safe: false }
    }

    /// Declares that the number depends on the agent's target as well as on the agent.
    pub fn takes_target(self, takes_target: bool) -> Self {
        Self { takes_target, ..self }
    }

    /// Allows a World to call the closure on several threads at once, as [`Callback::thread_safe`] does.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

/// The agents for which the World wants an input's number. `targets` is empty unless the input takes a target.
#[non_exhaustive]
pub struct InputBatch<'call> {
    pub agents: &'call [Agent],
    pub keys: &'call [u64],
    pub targets: &'call [Agent],
    pub target_keys: &'call [u64],
    /// A read-only view of the World that is asking.
    pub world: &'call WorldView,
}

impl Library {
    /// Has a callback carry out a host command, so that the command adds no row. If the command takes an argument, end
    /// `name` with a colon. The name "*" matches every host command that has no other callback.
    pub fn add_command(&self, name: &str, callback: Callback) -> Result<()> {
        let name = c_text(name)?;
        let def = sys::mst_command_def {
            run: Some(run_command),
            thread_safe: callback.thread_safe.into(),
            ..defaults(sys::mst_command_def_init)?
        };
        hand_over(callback.handler, |user, release| unsafe {
            sys::mst_library_add_command(self.as_ptr(), name.as_ptr(), &sys::mst_command_def { user, release, ..def })
        })
    }

    /// Adds an input, which considerations and expressions can then read as `name`.
    pub fn add_input(&self, name: &str, input: Input) -> Result<()> {
        let name = c_text(name)?;
        let def = sys::mst_input_def {
            evaluate: Some(evaluate),
            takes_target: input.takes_target.into(),
            thread_safe: input.thread_safe.into(),
            ..defaults(sys::mst_input_def_init)?
        };
        hand_over(input.handler, |user, release| unsafe {
            sys::mst_library_add_input(self.as_ptr(), name.as_ptr(), &sys::mst_input_def { user, release, ..def })
        })
    }
}

unsafe extern "C" fn run_command(handler: *mut c_void, raw: *mut sys::mst_context, row: *const Command) {
    // The row is copied, since the closure may give further commands while it holds it.
    let (handler, row) = (&*handler.cast::<CommandHandler>(), *row);
    Context::run(raw, || handler(&Context::new(raw), &row));
}

unsafe extern "C" fn evaluate(
    handler: *mut c_void,
    rows: *const sys::mst_input_batch,
    out: *mut f32,
    count: usize,
) -> Status {
    let (handler, rows) = (&*handler.cast::<InputHandler>(), &*rows);
    let batch = InputBatch {
        agents: lent_slice(rows.agents, count),
        keys: lent_slice(rows.keys, count),
        targets: lent_slice(rows.targets, count),
        target_keys: lent_slice(rows.target_keys, count),
        world: &WorldView::of_callback(),
    };
    // The library does not promise that it has initialised them.
    (0..count).for_each(|row| out.add(row).write(0.0));
    status_of(shielded(|| handler(&batch, lent_slice_mut(out, count))))
}
