//! Looking inside agents. Nothing here changes a result.

use std::mem::size_of;
use std::ptr;

use crate::ffi::{c_text, lent_slice, nonzero, optional_c_text, owned_text, require_rows};
use crate::{sys, Agent, ArchetypeInfo, Memory, Message, NodeInfo, Result, Rung, StateInfo, Symbol, TaskInfo};
use crate::{TraceRecord, Vec3, World};

/// The score of one of a Brain's behaviours for one target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredOption {
    pub behaviour: String,
    pub target: Option<Agent>,
    /// The reason why the option was not scored, or "" if it was scored.
    pub excluded: String,
    pub considerations: Vec<Consideration>,
    pub weight: f32,
    pub momentum: f32,
    pub score: f32,
    pub wins: bool,
}

/// One factor of a [`ScoredOption`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consideration {
    pub name: String,
    /// The input's raw number, before the bookends map it to the range from 0 to 1.
    pub input: f32,
    /// The curve's output, before compensation for the number of factors.
    pub score: f32,
}

impl ScoredOption {
    unsafe fn copy(row: &sys::mst_option) -> Self {
        let considerations = lent_slice(row.considerations, row.consideration_count as usize)
            .iter()
            .map(|factor| Consideration { name: owned_text(factor.name), input: factor.input, score: factor.score });
        Self {
            behaviour: owned_text(row.behaviour),
            target: nonzero(row.target),
            excluded: owned_text(row.excluded),
            considerations: considerations.collect(),
            weight: row.weight,
            momentum: row.momentum,
            score: row.score,
            wins: row.wins != 0,
        }
    }
}

impl World {
    /// Explains in words why the agent is in its State. The explanation is fuller while [tracing](Self::start_tracing)
    /// is on.
    pub fn why(&self, agent: Agent) -> Result<String> {
        unsafe { self.written(|world, out, capacity, size| sys::mst_world_why(world, agent, out, capacity, size)) }
    }

    /// Returns every option of the agent's Brain, scored as of now. The list is empty unless the top State is a Brain
    /// or is supervised by a Brain.
    pub fn explain(&self, agent: Agent) -> Result<Vec<ScoredOption>> {
        Ok(self.list_of(sys::mst_world_explain, agent)?.iter().map(|row| unsafe { ScoredOption::copy(row) }).collect())
    }

    /// Evaluates an expression for each agent. A condition gives 1 or 0, and an unknown result is NaN. Every call
    /// compiles the expression again.
    pub fn evaluate(
        &self,
        agents: &[Agent],
        targets: Option<&[Agent]>,
        expression: &str,
        out: &mut [f64],
    ) -> Result<()> {
        require_rows(agents.len(), targets.unwrap_or(agents).len())?;
        let (targets, expression) = (targets.map_or(ptr::null(), <[Agent]>::as_ptr), c_text(expression)?);
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_evaluate(world, agents, count, targets, expression.as_ptr(), out.as_mut_ptr(), 0)
        })
    }

    /// Returns the facts about the agent's archetype that a tool needs to draw the agent.
    pub fn archetype_info(&self, agent: Agent) -> Result<ArchetypeInfo> {
        let size = size_of::<ArchetypeInfo>();
        self.get(|world, out| unsafe { sys::mst_world_get_archetype_info(world, agent, out, size) })
    }

    /// Returns the index of the ladder's rung that the agent is on, counted from 0.
    pub fn alert_index(&self, agent: Agent) -> Result<u32> {
        self.get(|world, out| unsafe { sys::mst_world_get_alert_index(world, agent, out) })
    }

    /// Returns the agent's enemy, the cause of its alert, and its home.
    pub fn memory(&self, agent: Agent) -> Result<Memory> {
        self.get(|world, out| unsafe { sys::mst_world_get_memory(world, agent, out) })
    }

    /// Returns the agent's States, from the bottom of the stack to the top.
    pub fn stack(&self, agent: Agent) -> Result<Vec<StateInfo>> {
        self.list_of(sys::mst_world_stack, agent)
    }

    /// Returns the rungs of the agent's ladder, lowest first.
    pub fn rungs(&self, agent: Agent) -> Result<Vec<Rung>> {
        self.list_of(sys::mst_world_rungs, agent)
    }

    pub fn inbox(&self, agent: Agent) -> Result<Vec<Message>> {
        self.list_of(sys::mst_world_inbox, agent)
    }

    /// Returns the agent's tasks lane by lane, each lane from front to back.
    pub fn tasks(&self, agent: Agent) -> Result<Vec<TaskInfo>> {
        self.list_of(sys::mst_world_tasks, agent)
    }

    pub fn tags(&self, agent: Agent) -> Result<Vec<Symbol>> {
        self.list_of(sys::mst_world_tags, agent)
    }

    pub fn value_names(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_value_names(world, out, capacity, count)) }
    }

    /// Returns the running nodes of each Tree on the agent's stack, starting at the bottom of the stack. A parent comes
    /// before its children.
    pub fn running_nodes(&self, agent: Agent) -> Result<Vec<NodeInfo>> {
        self.list_of(sys::mst_world_running_nodes, agent)
    }

    /// Returns all the nodes of the Tree called `state`. For any other kind of State, the list is empty.
    pub fn nodes(&self, state: &str) -> Result<Vec<NodeInfo>> {
        let state = c_text(state)?;
        unsafe { self.list(|world, out, room, count| sys::mst_world_nodes(world, state.as_ptr(), out, room, count)) }
    }

    /// Returns the agent's current neighbors.
    pub fn neighbors(&self, agent: Agent) -> Result<Vec<Agent>> {
        self.list_of(sys::mst_world_neighbors, agent)
    }

    /// Finds the neighbors of many agents at once. No agent may appear twice in `agents`. The neighbors of `agents[i]`
    /// are `rows[offsets[i]..offsets[i + 1]]`. Each neighbor is given as its index in `agents`, and neighbors that are
    /// not in `agents` are left out.
    pub fn neighbor_rows(&self, agents: &[Agent], offsets: &mut Vec<u32>, rows: &mut Vec<u32>) -> Result<()> {
        offsets.clear();
        offsets.resize(agents.len() + 1, 0);
        let offsets = offsets.as_mut_ptr();
        unsafe {
            self.fill(rows, |world, out, capacity, count| {
                sys::mst_world_neighbor_rows(world, agents.as_ptr(), agents.len(), offsets, out, capacity, count)
            })
        }
    }

    /// Returns the agents that are nearer to `position` than `radius`, in the host's units. With a tag, it returns only
    /// agents that have the tag.
    pub fn agents_around(&self, position: Vec3, radius: f32, tag: Option<&str>) -> Result<Vec<Agent>> {
        let tag = optional_c_text(tag)?;
        unsafe {
            self.list(|world, out, capacity, count| {
                sys::mst_world_agents_around(world, &position, radius, tag.as_ptr(), out, capacity, count)
            })
        }
    }

    /// Starts tracing `agents`, and keeps the latest `capacity` records. If `agents` is empty, every agent is traced,
    /// including those spawned later.
    pub fn start_tracing(&mut self, capacity: usize, agents: &[Agent]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_start_tracing(world, capacity, agents.as_ptr(), agents.len()) })
    }

    /// Stops tracing. You can still read the records.
    pub fn stop_tracing(&mut self) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_stop_tracing(world) })
    }

    /// Returns the trace records that the World still holds, oldest first. It leaves out the first `skip` records that
    /// were ever traced. To get only new records, pass the `trace_count` that [`info`](Self::info) gave when you last
    /// read the trace. A record's kind is one of the `MST_TRACE_` constants in [`sys`].
    pub fn trace(&self, skip: u64) -> Result<Vec<TraceRecord>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_trace(world, skip, out, capacity, count)) }
    }
}
