//! Looking inside agents. Nothing here changes a result.

use std::mem::size_of;
use std::ptr;

use crate::ffi::{c_text, lent_slice, nonzero, optional_c_text, owned_text, require_rows};
use crate::{sys, Agent, ArchetypeInfo, Memory, Message, NodeInfo, Result, Rung, StateInfo, Symbol, TaskInfo};
use crate::{TraceRecord, Vec3, World};

/// One behaviour of a Brain with one target, scored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredOption {
    pub behaviour: String,
    pub target: Option<Agent>,
    /// Why it was not scored, or "".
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
    /// Before the bookends.
    pub input: f32,
    /// From the curve, before compensation.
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
    /// Why the agent is in its State, in words. It says more with [tracing](Self::start_tracing) on.
    pub fn why(&self, agent: Agent) -> Result<String> {
        unsafe { self.written(|world, out, capacity, size| sys::mst_world_why(world, agent, out, capacity, size)) }
    }

    /// Every option of the agent's Brain as it would be scored now. There are none unless its top State is a Brain, or
    /// is supervised by one.
    pub fn explain(&self, agent: Agent) -> Result<Vec<ScoredOption>> {
        Ok(self.list_of(sys::mst_world_explain, agent)?.iter().map(|row| unsafe { ScoredOption::copy(row) }).collect())
    }

    /// What an expression gives for each agent now: 1 or 0 for a condition, and NaN if it is unknown. It is compiled in
    /// each call.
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

    /// What a tool needs to draw the agent.
    pub fn archetype_info(&self, agent: Agent) -> Result<ArchetypeInfo> {
        let size = size_of::<ArchetypeInfo>();
        self.get(|world, out| unsafe { sys::mst_world_get_archetype_info(world, agent, out, size) })
    }

    /// The rung of its ladder that it is on, from 0.
    pub fn alert_index(&self, agent: Agent) -> Result<u32> {
        self.get(|world, out| unsafe { sys::mst_world_get_alert_index(world, agent, out) })
    }

    /// Its enemy, the cause of its alert, and its home.
    pub fn memory(&self, agent: Agent) -> Result<Memory> {
        self.get(|world, out| unsafe { sys::mst_world_get_memory(world, agent, out) })
    }

    /// From the bottom.
    pub fn stack(&self, agent: Agent) -> Result<Vec<StateInfo>> {
        self.list_of(sys::mst_world_stack, agent)
    }

    /// Those of its ladder, from the bottom.
    pub fn rungs(&self, agent: Agent) -> Result<Vec<Rung>> {
        self.list_of(sys::mst_world_rungs, agent)
    }

    pub fn inbox(&self, agent: Agent) -> Result<Vec<Message>> {
        self.list_of(sys::mst_world_inbox, agent)
    }

    /// By lane, each from its front.
    pub fn tasks(&self, agent: Agent) -> Result<Vec<TaskInfo>> {
        self.list_of(sys::mst_world_tasks, agent)
    }

    pub fn tags(&self, agent: Agent) -> Result<Vec<Symbol>> {
        self.list_of(sys::mst_world_tags, agent)
    }

    pub fn value_names(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_value_names(world, out, capacity, count)) }
    }

    /// Those of each Tree on its stack, from the bottom. A node's parent comes before it.
    pub fn running_nodes(&self, agent: Agent) -> Result<Vec<NodeInfo>> {
        self.list_of(sys::mst_world_running_nodes, agent)
    }

    /// All the nodes of a Tree; none for another kind of State.
    pub fn nodes(&self, state: &str) -> Result<Vec<NodeInfo>> {
        let state = c_text(state)?;
        unsafe { self.list(|world, out, room, count| sys::mst_world_nodes(world, state.as_ptr(), out, room, count)) }
    }

    /// As they stand now.
    pub fn neighbors(&self, agent: Agent) -> Result<Vec<Agent>> {
        self.list_of(sys::mst_world_neighbors, agent)
    }

    /// The neighbors of many agents, each given once. Those of `agents[i]` become `rows[offsets[i]..offsets[i + 1]]`.
    /// A neighbor is its index in `agents`, and is left out if it is not among them.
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

    /// Those nearer to `position` than `radius`, in the host's units; with a tag, only those that have it.
    pub fn agents_around(&self, position: Vec3, radius: f32, tag: Option<&str>) -> Result<Vec<Agent>> {
        let tag = optional_c_text(tag)?;
        unsafe {
            self.list(|world, out, capacity, count| {
                sys::mst_world_agents_around(world, &position, radius, tag.as_ptr(), out, capacity, count)
            })
        }
    }

    /// Keeps the latest `capacity` records of `agents`; with none given, of all, and of those spawned later.
    pub fn start_tracing(&mut self, capacity: usize, agents: &[Agent]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_start_tracing(world, capacity, agents.as_ptr(), agents.len()) })
    }

    /// The records stay.
    pub fn stop_tracing(&mut self) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_stop_tracing(world) })
    }

    /// The kept records that came after the first `skip` of [`info`](Self::info)'s `trace_count`, oldest first. Their
    /// kinds are the `MST_TRACE_` constants of [`sys`].
    pub fn trace(&self, skip: u64) -> Result<Vec<TraceRecord>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_trace(world, skip, out, capacity, count)) }
    }
}
