use std::ops::Deref;
use std::os::raw::c_char;

use super::certain;
use crate::ffi::{c_text, defaults, nonzero, optional_c_text, optional_pointer, output, Status};
use crate::{check, sys, Agent, Arguments, Context, Message, Payload, Result, Symbol, Task, Vec3};

type Handle = *mut sys::mst_state_context;
type Request = unsafe extern "C" fn(Handle, *const c_char, *const Payload) -> Status;
type HandOut = unsafe extern "C" fn(
    Handle,
    *const c_char,
    *const c_char,
    *const sys::mst_arguments,
    *const sys::mst_task_options,
    *mut Task,
) -> Status;

/// Describes a task for a State to hand out, as in `NewTask::new("movement", "walkTo").position(door).timeout(10.0)`.
#[derive(Clone, Copy, Debug)]
pub struct NewTask<'a> {
    lane: &'a str,
    name: &'a str,
    arguments: Arguments<'a>,
    keep: bool,
    timeout: f64,
}

impl<'a> NewTask<'a> {
    /// Describes a task in a lane. If a [`CodeTask`](crate::CodeTask) is called `name`, that Task runs. Any other name
    /// makes a host task, which reaches the host as a row.
    pub fn new(lane: &'a str, name: &'a str) -> Self {
        Self { lane, name, arguments: Arguments::default(), keep: false, timeout: 0.0 }
    }

    pub fn text(self, text: &'a str) -> Self {
        Self { arguments: Arguments { text, ..self.arguments }, ..self }
    }

    pub fn number(self, number: f64) -> Self {
        Self { arguments: Arguments { number, ..self.arguments }, ..self }
    }

    pub fn subject(self, subject: Agent) -> Self {
        Self { arguments: Arguments { subject: Some(subject), ..self.arguments }, ..self }
    }

    pub fn position(self, position: Vec3) -> Self {
        Self { arguments: Arguments { position: Some(position), ..self.arguments }, ..self }
    }

    /// Keeps the task running while another State covers the State that handed it out.
    pub fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    /// Ends the task as timed out after this many seconds at the front of its lane. The default, 0, means no timeout.
    pub fn timeout(self, timeout: f64) -> Self {
        Self { timeout, ..self }
    }
}

/// The context that a State's hooks get. It is a [`Context`] that can also change States, claim targets and hand out
/// Tasks.
///
/// A request to change State takes effect when the hook returns. Only the first request counts, and a second or
/// forbidden request is an error. If you pass `None` as a payload, the new State gets the message that is being
/// handled. If there is no such message, it gets this State's payload.
pub struct StateContext<'call> {
    raw: Handle,
    base: Context<'call>,
}

impl StateContext<'_> {
    /// As for [`Context::new`].
    pub(crate) unsafe fn new(raw: Handle) -> Self {
        Self { raw, base: Context::new(sys::mst_state_base(raw)) }
    }

    /// Returns the message and payload that this State was entered with.
    pub fn payload(&self) -> Message {
        certain(|out| unsafe { sys::mst_state_get_payload(self.raw, out) })
    }

    /// Returns the seconds since this State was entered.
    pub fn time_in_state(&self) -> f64 {
        certain(|out| unsafe { sys::mst_state_get_time_in_state(self.raw, out) })
    }

    /// Sets whether this State ends when the alert index changes. This does not apply to a rung of the ladder.
    pub fn check_alert_level(&self, ends: bool) -> Result<()> {
        check(unsafe { sys::mst_state_check_alert_level(self.raw, ends.into()) })
    }

    /// Covers this State with another, of any kind.
    pub fn push_state(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_push, name, payload)
    }

    /// Replaces this State with another.
    pub fn switch_state(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_switch, name, payload)
    }

    /// Pushes a child State. While the child runs, this State's `child_goes_on` is called in each think, and this
    /// State's tasks keep running.
    pub fn supervise(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_supervise, name, payload)
    }

    /// Ends this State with an outcome, which may be "". If a Flow runs another State next, that State gets the
    /// payload.
    pub fn end_state(&self, outcome: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_end, outcome, payload)
    }

    /// Asks for a claim on `target`. At the end of the tick, the requests with the highest scores are granted until the
    /// target is full. The agent then gets the message CLAIMED or CLAIM_REFUSED. The claim lasts until this State ends
    /// or the agent gets CLAIM_LOST. An agent can hold up to 64 claims.
    pub fn claim(&self, target: Agent, purpose: &str, score: f32) -> Result<()> {
        check(unsafe { sys::mst_state_claim(self.raw, target, c_text(purpose)?.as_ptr(), score) })
    }

    /// Gives up this State's claims. `None` stands for any target, or any purpose.
    pub fn release_claims(&self, target: Option<Agent>, purpose: Option<&str>) -> Result<()> {
        let (target, purpose) = (target.unwrap_or(0), optional_c_text(purpose)?);
        check(unsafe { sys::mst_state_release_claims(self.raw, target, purpose.as_ptr()) })
    }

    /// Puts a task at the front of its lane. The task that was at the front resumes afterwards.
    pub fn push_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_push_task, task)
    }

    /// Puts a task at the back of its lane.
    pub fn queue_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_queue_task, task)
    }

    /// Cancels the task at the front of the lane, and puts this task in its place.
    pub fn switch_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_switch_task, task)
    }

    pub fn clear_tasks(&self, lane: &str) -> Result<()> {
        check(unsafe { sys::mst_state_clear_tasks(self.raw, c_text(lane)?.as_ptr()) })
    }

    /// Returns the name of the task at the front of a lane, if there is one.
    pub fn front_task(&self, lane: &str) -> Result<Option<Symbol>> {
        let lane = c_text(lane)?;
        output(|out| unsafe { sys::mst_state_front_task(self.raw, lane.as_ptr(), out) }).map(nonzero)
    }

    fn request(&self, request: Request, name: &str, payload: Option<Payload>) -> Result<()> {
        check(unsafe { request(self.raw, c_text(name)?.as_ptr(), optional_pointer(&payload)) })
    }

    fn hand_out(&self, add: HandOut, task: NewTask) -> Result<Task> {
        let (lane, name, text) = (c_text(task.lane)?, c_text(task.name)?, c_text(task.arguments.text)?);
        let arguments = task.arguments.row(&text);
        let options = sys::mst_task_options {
            keep: task.keep.into(),
            timeout: task.timeout,
            ..defaults(sys::mst_task_options_init)?
        };
        output(|id| unsafe { add(self.raw, lane.as_ptr(), name.as_ptr(), &arguments, &options, id) })
    }
}

impl<'call> Deref for StateContext<'call> {
    type Target = Context<'call>;

    fn deref(&self) -> &Self::Target {
        &self.base
    }
}
