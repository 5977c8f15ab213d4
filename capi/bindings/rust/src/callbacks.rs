//! Host commands and inputs that are closures.

use std::os::raw::c_void;

use crate::call::{hand_over, shielded, status_of};
use crate::ffi::{c_text, defaults, lent_slice, lent_slice_mut, Status};
use crate::{sys, Agent, Command, Context, Library, Result, WorldView};

type CommandHandler = Box<dyn Fn(&Context, &Command) -> Result<()> + Send + Sync>;
type InputHandler = Box<dyn Fn(&InputBatch, &mut [f32]) -> Result<()> + Send + Sync>;

/// A closure that carries out a host command at once, with its options.
pub struct Callback {
    handler: CommandHandler,
    thread_safe: bool,
}

impl Callback {
    /// The closure gets the row that the host would have drained. An error is a fault of the agent. It is `Sync` since
    /// the Worlds of one Library share it.
    pub fn new(handler: impl Fn(&Context, &Command) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { handler: Box::new(handler), thread_safe: false }
    }

    /// Lets one World call it on several threads at once, in no set order. Otherwise its agents think on one thread.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

/// A closure that gives Brains and expressions a number of the game's own, with its options.
pub struct Input {
    handler: InputHandler,
    takes_target: bool,
    thread_safe: bool,
}

impl Input {
    /// The closure writes a number for each row, over zeros. It must be a pure function, since which rows it is asked
    /// for is not specified. An error is a fault, and the batch then reads as zeros.
    pub fn new(handler: impl Fn(&InputBatch, &mut [f32]) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { handler: Box::new(handler), takes_target: false, thread_safe: false }
    }

    /// The number is about an agent and its target.
    pub fn takes_target(self, takes_target: bool) -> Self {
        Self { takes_target, ..self }
    }

    /// As for a [`Callback`].
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

/// The rows for which an input is wanted. The targets are empty if it takes none.
#[non_exhaustive]
pub struct InputBatch<'call> {
    pub agents: &'call [Agent],
    pub keys: &'call [u64],
    pub targets: &'call [Agent],
    pub target_keys: &'call [u64],
    /// The World that asks.
    pub world: &'call WorldView,
}

impl Library {
    /// Makes a host command a callback, in place of a row. The name has its colon, if it takes an argument. "*" stands
    /// for every host command that has no callback of its own.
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

    /// Considerations and expressions can then read it by that name.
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
