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

/// A task to hand out: `NewTask::new("movement", "walkTo").position(door).timeout(10.0)`.
#[derive(Clone, Copy, Debug)]
pub struct NewTask<'a> {
    lane: &'a str,
    name: &'a str,
    arguments: Arguments<'a>,
    keep: bool,
    timeout: f64,
}

impl<'a> NewTask<'a> {
    /// `name` is a [`CodeTask`](crate::CodeTask)'s, or else it is a host task, and comes to the host as a row.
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

    /// It goes on while its State is covered.
    pub fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    /// Seconds at the front of its lane, after which it ends as timed out; by default 0, for none.
    pub fn timeout(self, timeout: f64) -> Self {
        Self { timeout, ..self }
    }
}

/// What a State's hooks get: a [`Context`], and the calls that switch States, claim and hand out Tasks.
///
/// A request to change State takes effect when the hook returns. The first wins, and a later or a forbidden one is an
/// error. With `None` for a payload, the new State gets the message that is being handled, or else this one's.
pub struct StateContext<'call> {
    raw: Handle,
    base: Context<'call>,
}

impl StateContext<'_> {
    /// As for [`Context::new`].
    pub(crate) unsafe fn new(raw: Handle) -> Self {
        Self { raw, base: Context::new(sys::mst_state_base(raw)) }
    }

    /// What the State was entered with.
    pub fn payload(&self) -> Message {
        certain(|out| unsafe { sys::mst_state_get_payload(self.raw, out) })
    }

    /// Seconds since it was entered.
    pub fn time_in_state(&self) -> f64 {
        certain(|out| unsafe { sys::mst_state_get_time_in_state(self.raw, out) })
    }

    /// Whether this State, if it is not a rung, ends when the alert index changes.
    pub fn check_alert_level(&self, ends: bool) -> Result<()> {
        check(unsafe { sys::mst_state_check_alert_level(self.raw, ends.into()) })
    }

    /// Covers this State with another, of any kind.
    pub fn push_state(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_push, name, payload)
    }

    /// Puts another in this State's place.
    pub fn switch_state(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_switch, name, payload)
    }

    /// Pushes a child, about which `child_goes_on` is asked in each think. This State's tasks go on under it.
    pub fn supervise(&self, name: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_supervise, name, payload)
    }

    /// `outcome` may be "". The payload goes to the State that a Flow runs next.
    pub fn end_state(&self, outcome: &str, payload: Option<Payload>) -> Result<()> {
        self.request(sys::mst_state_end, outcome, payload)
    }

    /// Asks for a claim, which the end of the tick grants to the highest scores while the target has room. The answer
    /// is the message CLAIMED or CLAIM_REFUSED. The claim ends with the State, or with CLAIM_LOST. An agent has up
    /// to 64 claims.
    pub fn claim(&self, target: Agent, purpose: &str, score: f32) -> Result<()> {
        check(unsafe { sys::mst_state_claim(self.raw, target, c_text(purpose)?.as_ptr(), score) })
    }

    /// Gives up this State's claims. `None` stands for any target, or any purpose.
    pub fn release_claims(&self, target: Option<Agent>, purpose: Option<&str>) -> Result<()> {
        let (target, purpose) = (target.unwrap_or(0), optional_c_text(purpose)?);
        check(unsafe { sys::mst_state_release_claims(self.raw, target, purpose.as_ptr()) })
    }

    /// It covers the lane's front task, which resumes afterwards.
    pub fn push_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_push_task, task)
    }

    /// It waits behind the lane's last task.
    pub fn queue_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_queue_task, task)
    }

    /// It cancels the lane's front task, and takes its place.
    pub fn switch_task(&self, task: NewTask) -> Result<Task> {
        self.hand_out(sys::mst_state_switch_task, task)
    }

    pub fn clear_tasks(&self, lane: &str) -> Result<()> {
        check(unsafe { sys::mst_state_clear_tasks(self.raw, c_text(lane)?.as_ptr()) })
    }

    /// The name of the lane's front task.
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
