//! States and Tasks that are written in Rust.

use std::panic::Location;

use crate::{Message, Outcome, Result, Saved, StateContext, Stimulus, Symbol, TaskContext, TaskResult, Vec3};

/// A State whose hooks are the game's code. The World owns an instance for each agent that is in it.
///
/// Every hook is optional, and none is ever re-entered. An error is a fault [`Event`](crate::Event), and what the hook
/// had done until then stands. A load, a reload or a rollback makes instances anew, with neither `exit` nor `enter`.
#[allow(unused_variables)]
pub trait CodeState: Saved + Send + 'static {
    fn enter(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// Each think, while it is on top.
    fn think(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// It is about to be covered. Requests are refused here and in `exit`.
    fn suspend(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// It is uncovered. `outcome` is that of the State that ended, or 0.
    fn resume(&mut self, context: &StateContext, outcome: Symbol) -> Result<()> {
        Ok(())
    }

    fn exit(&mut self, context: &StateContext) -> Result<()> {
        Ok(())
    }

    /// For each message of the inbox, after `think`; and for a priority message.
    fn on_message(&mut self, context: &StateContext, message: &Message) -> Result<()> {
        Ok(())
    }

    /// For each task that it handed out.
    fn on_task_finished(&mut self, context: &StateContext, result: &TaskResult) -> Result<()> {
        Ok(())
    }

    /// Each think, for each agent that is seen. By default, this and the next two raise the alert and remember.
    fn on_sight(&mut self, context: &StateContext, sight: &Stimulus) -> Result<()> {
        context.react(sight)
    }

    fn on_sound(&mut self, context: &StateContext, sound: &Stimulus) -> Result<()> {
        context.react(sound)
    }

    /// For an alarm, or a stimulus that the host raised.
    fn on_stimulus(&mut self, context: &StateContext, stimulus: &Stimulus) -> Result<()> {
        context.react(stimulus)
    }

    fn on_sight_lost(&mut self, context: &StateContext, sight: &Stimulus) -> Result<()> {
        Ok(())
    }

    /// Each think, while a child that it [supervises](StateContext::supervise) runs. If this gives false or makes a
    /// request, the States above end, and it resumes with the outcome "preempted". After an error the child goes on.
    fn child_goes_on(&mut self, context: &StateContext) -> Result<bool> {
        Ok(true)
    }

    /// Add `offset` to each place that it keeps.
    fn shift_origin(&mut self, offset: Vec3) {}
}

/// What a Task's think says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Running,
    Succeeded,
    Failed,
}

/// A Task whose hooks are the game's code. The rules of a [`CodeState`] hold for it too.
#[allow(unused_variables)]
pub trait CodeTask: Saved + Send + 'static {
    fn start(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    /// Each think, while it is the front of its lane. After an error the Task has failed.
    fn think(&mut self, context: &TaskContext) -> Result<Progress>;

    fn suspend(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    fn resume(&mut self, context: &TaskContext) -> Result<()> {
        Ok(())
    }

    /// Once for each `start`.
    fn stop(&mut self, context: &TaskContext, outcome: Outcome) -> Result<()> {
        Ok(())
    }

    /// Add `offset` to each place that it keeps. The position among its arguments is shifted for it.
    fn shift_origin(&mut self, offset: Vec3) {}
}

pub(crate) type Factory<T> = Box<dyn Fn() -> T + Send + Sync>;

/// How to make a [`CodeState`] or a [`CodeTask`], with its options: `Code::new(Cower::default).thread_safe(true)`.
pub struct Code<T> {
    pub(crate) factory: Factory<T>,
    pub(crate) tuning: Vec<(String, f64)>,
    pub(crate) thread_safe: bool,
    pub(crate) check_alert_level: bool,
    pub(crate) written_at: &'static Location<'static>,
}

impl<T> Code<T> {
    /// `factory` makes each instance, which has up to 1 MiB and an alignment of up to 16. It is `Sync` since the Worlds
    /// of one Library share it.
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

    /// Lets agents run it on several threads at once, in no set order. Unless all code says so, they think on one.
    pub fn thread_safe(self, thread_safe: bool) -> Self {
        Self { thread_safe, ..self }
    }
}

impl<T: CodeState> Code<T> {
    /// The State ends when the alert index changes, unless it is a rung.
    pub fn check_alert_level(self, check_alert_level: bool) -> Self {
        Self { check_alert_level, ..self }
    }
}
