//! Messages to agents, and the rows that come back.

use std::fmt;

use crate::ffi::{c_text, owned_text, Status};
use crate::{sys, Agent, Command, EventKind, Message, Payload, Result, Symbol, Task, Transition, World};

type Drain<T> = unsafe extern "C" fn(*mut sys::mst_world, *mut T, usize, *mut usize) -> Status;

/// Something that the game's programmer or the AI's author should know about, such as a fault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    pub kind: EventKind,
    pub time: f64,
    pub agent: Agent,
    pub key: u64,
    /// The agent's top State.
    pub state: String,
    pub file: String,
    pub line: u32,
    pub message: String,
    /// The whole event as one line for a log.
    pub text: String,
}

impl Event {
    unsafe fn copy(row: &sys::mst_event) -> Self {
        Self {
            kind: EventKind::from_number(row.kind),
            time: row.time,
            agent: row.agent,
            key: row.key,
            state: owned_text(row.state),
            file: owned_text(row.file),
            line: row.line,
            message: owned_text(row.message),
            text: owned_text(row.text),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl World {
    /// Posts a message to each agent's inbox. If an agent's archetype lists the message in `interrupts`, the message
    /// pushes the State that is listed for it.
    pub fn post(&mut self, agents: &[Agent], message: &str, payload: Payload) -> Result<()> {
        let row = Message { name: self.symbol(message)?, payload };
        self.call(|world| unsafe { sys::mst_world_post(world, agents.as_ptr(), agents.len(), &row, 1) })
    }

    /// Sends each agent a priority message. The handlers run before this call returns, and so do any handlers that they
    /// trigger in other agents.
    pub fn send_priority(&mut self, agents: &[Agent], message: &str, payload: Payload) -> Result<()> {
        let row = Message { name: self.symbol(message)?, payload };
        self.call(|world| unsafe { sys::mst_world_send_priority(world, agents.as_ptr(), agents.len(), &row, 1) })
    }

    /// Runs a built-in command that steers the agent's Machine, such as "setStateTo: FLEE". The Machine must be the
    /// agent's top State.
    pub fn control_machine(&mut self, agent: Agent, command: &str) -> Result<()> {
        let command = c_text(command)?;
        self.call(|world| unsafe { sys::mst_world_control_machine(world, agent, command.as_ptr()) })
    }

    /// Replaces `rows` with all the waiting command rows. If you reuse the vector, the call allocates nothing once the
    /// vector has grown.
    pub fn drain_commands(&mut self, rows: &mut Vec<Command>) -> Result<()> {
        self.drain(sys::mst_world_drain_commands, self.info()?.waiting_commands, rows)
    }

    /// Replaces `rows` with the waiting changes of State, rung and enemy. There are none unless the Host [reports
    /// transitions](crate::Host::reports_transitions).
    pub fn drain_transitions(&mut self, rows: &mut Vec<Transition>) -> Result<()> {
        self.drain(sys::mst_world_drain_transitions, self.info()?.waiting_transitions, rows)
    }

    /// Takes all the faults and other events, oldest first.
    pub fn drain_events(&mut self) -> Result<Vec<Event>> {
        self.take_events(self.info()?.waiting_events)
    }

    /// Takes the oldest fault or other event, as a line for a log.
    pub fn next_event(&mut self) -> Result<Option<String>> {
        Ok(self.take_events(self.info()?.waiting_events.min(1))?.pop().map(|event| event.text))
    }

    /// Reports how a host task ended. The task's State is told at its next think. A report for a task that has already
    /// ended is ignored.
    pub fn finish_task(&mut self, task: Task, succeeded: bool) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_finish_task(world, task, outcome_of(succeeded)) })
    }

    /// Reports the same outcome for many host tasks, as [`finish_task`](Self::finish_task) does for one.
    pub fn finish_tasks(&mut self, tasks: &[Task], succeeded: bool) -> Result<()> {
        let outcome = outcome_of(succeeded);
        self.call(|world| unsafe { sys::mst_world_finish_tasks(world, tasks.as_ptr(), tasks.len(), 0, &outcome, 1) })
    }

    /// Returns rows for the host tasks that are in progress. Carry them out after a load, to restart those tasks.
    pub fn open_host_tasks(&self) -> Result<Vec<Command>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_open_host_tasks(world, out, capacity, count)) }
    }

    /// Returns the names of the lanes, which [`Command::lane`] indexes. Call it again after a reload or a load.
    pub fn lanes(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_lanes(world, out, capacity, count)) }
    }

    fn take_events(&mut self, count: u64) -> Result<Vec<Event>> {
        let mut rows = Vec::new();
        self.drain(sys::mst_world_drain_events, count, &mut rows)?;
        Ok(rows.iter().map(|row| unsafe { Event::copy(row) }).collect())
    }

    pub(super) fn drain<T: Copy + Default>(&mut self, take: Drain<T>, waiting: u64, rows: &mut Vec<T>) -> Result<()> {
        rows.resize(waiting as usize, T::default());
        if !rows.is_empty() {
            let taken = self.get(|world, count| unsafe { take(world, rows.as_mut_ptr(), rows.len(), count) })?;
            rows.truncate(taken);
        }
        Ok(())
    }
}

fn outcome_of(succeeded: bool) -> u32 {
    if succeeded {
        sys::MST_OUTCOME_SUCCEEDED
    } else {
        sys::MST_OUTCOME_FAILED
    }
}
