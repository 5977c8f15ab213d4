//! States and Tasks that are written in Rust.

use std::panic::Location;

use crate::{Message, Outcome, Result, Saved, StateContext, Stimulus, Symbol, TaskContext, TaskResult, Vec3};

/// A State that you write in Rust. The World owns one instance for each agent that is in the State.
///
/// Every hook is optional, and no hook is ever re-entered. If a hook returns an error, the World reports a fault
/// [`Event`](crate::Event), and what the hook had already done stays done. A load, a reload or a rollback creates the
/// instances again without calling `exit` or `enter`.
#[allow(unused_variables)]
pub trait CodeState: Saved + Send + 'static {
    fn enter(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// Called in each think while this State is on top of the stack.
    fn think(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// Called just before another State covers this one. Requests to change State are refused here and in `exit`.
    fn suspend(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// Called when this State is on top again. `outcome` is the outcome of the State that ended, or 0.
    fn resume(&mut self, context: &StateContext, outcome: Symbol) -> Result<()> {
        Ok(())
    }

    fn exit(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// Called after `think` for each message in the inbox. It is also called for each priority message.
    fn on_message(&mut self, context: &StateContext, message: &Message) -> Result<()> {
        Ok(())
    }

    /// Called when a task that this State handed out has finished.
    fn on_task_finished(&mut self, context: &StateContext, result: &TaskResult) -> Result<()> {
        Ok(())
    }

    /// Called in each think for each agent that is seen. By default, this hook, `on_sound` and `on_stimulus` raise the
    /// alert level and remember the cause.
    fn on_sight(&mut self, context: &StateContext, sight: &Stimulus) -> Result<()> {
        context.react(sight)
    }

    fn on_sound(&mut self, context: &StateContext, sound: &Stimulus) -> Result<()> {
        context.react(sound)
    }

    /// Called for an alarm, or for a stimulus that the host raised.
    fn on_stimulus(&mut self, context: &StateContext, stimulus: &Stimulus) -> Result<()> {
        context.react(stimulus)
    }

    fn on_sight_lost(&mut self, context: &StateContext, sight: &Stimulus) -> Result<()> {
        Ok(())
    }

    /// Called in each think while a child that this State [supervises](StateContext::supervise) is running. If it
    /// returns false or requests a change of State, the States above end, and this State resumes with the outcome
    /// "preempted". If it returns an error, the child continues.
    fn child_goes_on(&mut self, context: &StateContext) -> Result<bool> {
        Ok(true)
    }

    /// Called when the World's origin shifts. Add `offset` to every position that the State stores.
    fn shift_origin(&mut self, offset: Vec3) {}
}

/// The result of a Task's `think`, which says whether the Task has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Running,
    Succeeded,
    Failed,
}

/// A Task that you write in Rust. The rules for a [`CodeState`] apply to it too.
#[allow(unused_variables)]
pub trait CodeTask: Saved + Send + 'static {
    fn start(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    /// Called in each think while this Task is at the front of its lane. If it returns an error, the Task fails.
    fn think(&mut self, context: &TaskContext) -> Result<Progress>;

    fn suspend(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    fn resume(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    /// Called when the Task ends, once for each call of `start`.
    fn stop(&mut self, context: &TaskContext, outcome: Outcome) -> Result<()> {
        Ok(())
    }

    /// Called when the World's origin shifts. Add `offset` to every position that the Task stores. The World shifts the
    /// position in the Task's arguments for you.
    fn shift_origin(&mut self, offset: Vec3) {}
}

pub(crate) type Factory<T> = Box<dyn Fn() -> T + Send + Sync>;

/// A factory for a [`CodeState`] or a [`CodeTask`], together with its options, as in
/// `Code::new(Cower::default).thread_safe(true)`.
pub struct Code<T> {
    pub(crate) factory: Factory<T>,
    pub(crate) tuning: Vec<(String, f64)>,
    pub(crate) thread_safe: bool,
    pub(crate) check_alert_level: bool,
    pub(crate) written_at: &'static Location<'static>,
}

impl<T> Code<T> {
    /// Wraps a closure that creates each instance. The type's size can be up to 1 MiB, and its alignment up to 16. The
    /// closure must be `Sync` because all the Worlds of a Library share it.
    #[track_caller]
    pub fn new(factory: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self {
            factory: Box::new(factory),
            tuning: Vec::new(),
            thread_safe: false,
            check_alert_level: false,
            written_at: Location::caller(),
        }
    }

    /// Declares a key that an archetype's `tuning` may set, for [`Context::tuning`](crate::Context::tuning).
    pub fn tuning(mut self, key: &str, default: f64) -> Self {
        self.tuning.push((key.into(), default));
        self
    }

    /// Allows agents to run this code on several threads at once, in any order. Agents think on one thread unless all
    /// of your code allows this.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

impl<T: CodeState> Code<T> {
    /// Makes the State end when the agent's alert index changes, unless the State is a rung of the ladder.
    pub fn check_alert_level(self, check_alert_level: bool) -> Self {
        Self { check_alert_level, ..self }
    }
}
