mod alerts;
mod memory;
mod state;
mod task;

use std::marker::PhantomData;
use std::mem::size_of;
use std::ptr;

pub use state::{NewTask, StateContext};
pub use task::TaskContext;

use crate::call::shielded;
use crate::ffi::{c_reason, c_text, c_texts, fill, lent_text, nonzero, optional_c_text, optional_pointer, output};
use crate::ffi::{CText, Status};
use crate::{check, sys, Agent, ContextInfo, Observation, PathInfo, Payload, Result, Stance, Symbol, Vec3, Waypoint};

/// The arguments of a host command or a task.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arguments<'a> {
    pub text: &'a str,
    pub number: f64,
    pub subject: Option<Agent>,
    pub position: Option<Vec3>,
}

impl Arguments<'_> {
    /// `text` is its own, which the row points to.
    fn row(&self, text: &CText) -> sys::mst_arguments {
        sys::mst_arguments {
            text: text.as_ptr(),
            number: self.number,
            subject: self.subject.unwrap_or(0),
            position: self.position.unwrap_or_default(),
            has_position: self.position.is_some().into(),
        }
    }
}

/// Lets a hook or a callback read the World and act for one agent. You cannot keep a Context after the call, or pass it
/// to another thread.
///
/// You see other agents as they were when the tick began. Passing a removed agent is an error. A call that breaks one
/// of the World's rules, for example by naming a value that does not exist, does nothing and raises an
/// [`Event`](crate::Event).
pub struct Context<'call> {
    raw: *mut sys::mst_context,
    call: PhantomData<&'call ()>,
}

impl<'call> Context<'call> {
    /// `raw` must have been given to the callback that is running, and `'call` must end before that does.
    pub(crate) unsafe fn new(raw: *mut sys::mst_context) -> Self {
        Self { raw, call: PhantomData }
    }

    /// Runs the game's code for the context `raw`. An error or a panic is a fault of the agent, and gives `None`.
    pub(crate) unsafe fn run<T>(raw: *mut sys::mst_context, code: impl FnOnce() -> Result<T>) -> Option<T> {
        shielded(code).map_err(|error| sys::mst_context_fail(raw, c_reason(&error.message).as_ptr())).ok()
    }

    /// Returns the agent's id, key and alert, and the World's time and units.
    pub fn info(&self) -> ContextInfo {
        certain(|out| unsafe { sys::mst_context_get_info(self.raw, out, size_of::<ContextInfo>()) })
    }

    /// Returns the agent that is thinking.
    pub fn agent(&self) -> Agent {
        self.info().self_
    }

    /// Returns the World's time in seconds.
    pub fn time(&self) -> f64 {
        self.info().time
    }

    /// Returns the seconds since the agent's last think, or 0 outside a think.
    pub fn dt(&self) -> f64 {
        self.info().dt
    }

    /// Returns the agent's position.
    pub fn position(&self) -> Vec3 {
        self.observe(self.agent()).unwrap_or_default().position
    }

    /// Returns what this agent can know about `agent`, which may be itself. Returns `None` if `agent` has been removed.
    pub fn observe(&self, agent: Agent) -> Option<Observation> {
        let mut seen = Observation::default();
        let status = unsafe { sys::mst_context_observe(self.raw, agent, &mut seen, size_of::<Observation>()) };
        (status == sys::MST_OK).then_some(seen)
    }

    pub fn has_tag(&self, agent: Agent, tag: &str) -> Result<bool> {
        let tag = c_text(tag)?;
        Ok(output(|out| unsafe { sys::mst_context_has_tag(self.raw, agent, tag.as_ptr(), out) })? != 0)
    }

    pub fn value(&self, agent: Agent, name: &str) -> Result<f32> {
        let name = c_text(name)?;
        output(|out| unsafe { sys::mst_context_get_value(self.raw, agent, name.as_ptr(), out) })
    }

    /// Adds or removes one of the agent's tags. A definition must name the tag, or the host must have set it before.
    pub fn set_tag(&self, tag: &str, present: bool) -> Result<()> {
        check(unsafe { sys::mst_context_set_tag(self.raw, c_text(tag)?.as_ptr(), present.into()) })
    }

    /// Sets one of the agent's values. A definition must name the value, or the host must have set it before.
    pub fn set_value(&self, name: &str, number: f32) -> Result<()> {
        check(unsafe { sys::mst_context_set_value(self.raw, c_text(name)?.as_ptr(), number) })
    }

    /// Returns the archetype's number for a tuning key that a State or Task has [declared](crate::Code::tuning).
    pub fn tuning(&self, key: &str) -> Result<f64> {
        let key = c_text(key)?;
        output(|out| unsafe { sys::mst_context_get_tuning(self.raw, key.as_ptr(), out) })
    }

    /// Returns the next number from the agent's random stream. It is at least 0 and less than 1.
    pub fn random(&self) -> f64 {
        certain(|out| unsafe { sys::mst_context_random(self.raw, out) })
    }

    /// Returns the name that a symbol stands for, or "" if the World does not know the symbol.
    pub fn text(&self, symbol: Symbol) -> Result<&'call str> {
        let mut text = ptr::null();
        check(unsafe { sys::mst_context_text(self.raw, symbol, &mut text) })?;
        unsafe { lent_text(text) }
    }

    /// Returns the horizontal unit vector at `degrees` around the up axis. An angle of 0 is the default facing.
    pub fn heading(&self, degrees: f64) -> Result<Vec3> {
        output(|out| unsafe { sys::mst_context_heading(self.raw, degrees, out) })
    }

    /// Replaces `out` with the points of the agent's route.
    pub fn route(&self, out: &mut Vec<Vec3>) -> Result<()> {
        unsafe { fill(out, |out, capacity, count| sys::mst_context_route(self.raw, out, capacity, count)) }
    }

    /// Returns the point of the route that the agent is heading for. At first, that is the nearest point.
    pub fn waypoint(&self) -> Result<Option<Waypoint>> {
        let mut row = sys::mst_waypoint::default();
        let found = output(|found| unsafe { sys::mst_context_waypoint(self.raw, &mut row, found) })?;
        Ok((found != 0).then(|| unsafe { Waypoint::copy(&row) }))
    }

    /// Makes the agent head for the next point of its route.
    pub fn pass_waypoint(&self) -> Result<()> {
        check(unsafe { sys::mst_context_pass_waypoint(self.raw) })
    }

    /// Asks the host for a path to `place`, unless one is already known. The agent gets the message PATH_KNOWN within
    /// half a second.
    pub fn ask_path(&self, place: Vec3) -> Result<()> {
        check(unsafe { sys::mst_context_ask_path(self.raw, &place) })
    }

    /// Returns what the agent already knows about the path to `place`, without asking the host.
    pub fn path_to(&self, place: Vec3) -> Result<PathInfo> {
        output(|out| unsafe { sys::mst_context_path_to(self.raw, &place, out, size_of::<PathInfo>()) })
    }

    /// Treats `place` as unreachable for `seconds`, whatever the host answers.
    pub fn give_up(&self, place: Vec3, seconds: f64) -> Result<()> {
        check(unsafe { sys::mst_context_give_up(self.raw, &place, seconds) })
    }

    /// Replaces `out` with the neighbors that have `tag` and towards which the agent has `stance`. `None` matches any
    /// tag or stance. If you reuse the vector, the call allocates nothing once the vector has grown.
    pub fn neighbors(&self, tag: Option<&str>, stance: Option<Stance>, out: &mut Vec<Agent>) -> Result<()> {
        let (tag, stance) = (optional_c_text(tag)?, Stance::or_any(stance));
        unsafe {
            fill(out, |out, room, count| sys::mst_context_neighbors(self.raw, tag.as_ptr(), stance, out, room, count))
        }
    }

    /// Works like [`neighbors`](Self::neighbors), but finds the neighbors that have all of `tags` and none of
    /// `without`. Each list can have up to 64 tags. This call allocates memory for the names.
    pub fn neighbors_with(
        &self,
        tags: &[&str],
        without: &[&str],
        stance: Option<Stance>,
        out: &mut Vec<Agent>,
    ) -> Result<()> {
        let names = c_texts(tags.iter().chain(without).copied())?;
        let (first, rest) = names.pointers.split_at(tags.len());
        let (first, rest, stance) = (first.as_ptr(), rest.as_ptr(), Stance::or_any(stance));
        unsafe {
            fill(out, |out, room, count| {
                sys::mst_context_neighbors_with(
                    self.raw,
                    first,
                    tags.len(),
                    rest,
                    without.len(),
                    stance,
                    out,
                    room,
                    count,
                )
            })
        }
    }

    pub fn nearest_neighbor(&self, tag: Option<&str>, stance: Option<Stance>) -> Result<Option<Agent>> {
        let (tag, stance) = (optional_c_text(tag)?, Stance::or_any(stance));
        output(|out| unsafe { sys::mst_context_nearest_neighbor(self.raw, tag.as_ptr(), stance, out) }).map(nonzero)
    }

    pub fn random_neighbor(&self, tag: Option<&str>, stance: Option<Stance>) -> Result<Option<Agent>> {
        let (tag, stance) = (optional_c_text(tag)?, Stance::or_any(stance));
        output(|out| unsafe { sys::mst_context_random_neighbor(self.raw, tag.as_ptr(), stance, out) }).map(nonzero)
    }

    /// Sends this agent a priority message with no payload. It is the cheapest way for a command to answer a Machine.
    pub fn reply(&self, message: Symbol) -> Result<()> {
        check(unsafe { sys::mst_context_reply(self.raw, message) })
    }

    /// Posts a message to an inbox. It reaches this agent's inbox immediately, or another agent's at the end of this
    /// tick.
    pub fn post(&self, to: Agent, message: &str, payload: Payload) -> Result<()> {
        check(unsafe { sys::mst_context_post(self.raw, to, c_text(message)?.as_ptr(), &payload) })
    }

    /// Sends a priority message to an agent's top State. This agent gets it as soon as the running hook allows. Another
    /// agent gets it at the end of this tick.
    pub fn send_priority(&self, to: Agent, message: &str, payload: Payload) -> Result<()> {
        check(unsafe { sys::mst_context_send_priority(self.raw, to, c_text(message)?.as_ptr(), &payload) })
    }

    /// Posts a message, in the next tick, to every agent within `range` metres that can hear it. With an `audience`,
    /// only agents that have that stance towards this agent get it.
    pub fn broadcast(&self, message: &str, range: f32, audience: Option<Stance>, payload: Payload) -> Result<()> {
        let (message, audience) = (c_text(message)?, Stance::or_any(audience));
        check(unsafe { sys::mst_context_broadcast(self.raw, message.as_ptr(), range, audience, &payload) })
    }

    /// Issues a host command. If the command has a callback, the callback runs immediately. Otherwise the host gets a
    /// row.
    pub fn command(&self, name: &str, arguments: Arguments) -> Result<()> {
        let (name, text) = (c_text(name)?, c_text(arguments.text)?);
        check(unsafe { sys::mst_context_command(self.raw, name.as_ptr(), &arguments.row(&text)) })
    }

    /// Spawns an agent at the end of this tick, by default at this agent's position. This agent gets the message
    /// SPAWNED, whose subject is the new agent, and the host gets a row.
    pub fn spawn(&self, archetype: &str, position: Option<Vec3>) -> Result<()> {
        check(unsafe { sys::mst_context_spawn(self.raw, c_text(archetype)?.as_ptr(), optional_pointer(&position)) })
    }

    /// Removes an agent at the end of this tick.
    pub fn remove(&self, agent: Agent) -> Result<()> {
        check(unsafe { sys::mst_context_remove(self.raw, agent) })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_context {
        self.raw
    }
}

/// For a call that takes nothing from the game, and so has no reason to fail.
fn certain<T: Default>(call: impl FnOnce(*mut T) -> Status) -> T {
    output(call).expect("a library that is as new as this crate")
}
