//! The blackboard, world values, relations and claims. The definitions declare the names of the first three.

use crate::ffi::{c_text, optional_c_text, require_rows};
use crate::{sys, Agent, Claim, Recollection, Relation, Result, Stance, Symbol, World};

impl World {
    pub fn blackboard_names(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, room, count| sys::mst_world_blackboard_names(world, out, room, count)) }
    }

    pub fn world_value_names(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, room, count| sys::mst_world_world_value_names(world, out, room, count)) }
    }

    pub fn relation_names(&self) -> Result<Vec<Symbol>> {
        unsafe { self.list(|world, out, room, count| sys::mst_world_relation_names(world, out, room, count)) }
    }

    /// Fills `out` with one entry from each agent's blackboard.
    pub fn recall(&self, agents: &[Agent], entry: &str, out: &mut [Recollection]) -> Result<()> {
        let entry = c_text(entry)?;
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_recall(world, agents, count, entry.as_ptr(), out.as_mut_ptr(), 0)
        })
    }

    /// Writes one entry of each agent's blackboard. A row that has neither a live agent nor a position clears the
    /// entry.
    pub fn remember(&mut self, agents: &[Agent], entry: &str, rows: &[Recollection]) -> Result<()> {
        let entry = c_text(entry)?;
        self.bulk(agents, rows.len(), |world, agents, count| unsafe {
            sys::mst_world_remember(world, agents, count, entry.as_ptr(), rows.as_ptr(), 0)
        })
    }

    pub fn set_world_value(&mut self, name: &str, number: f64) -> Result<()> {
        let name = c_text(name)?;
        self.call(|world| unsafe { sys::mst_world_set_world_values(world, &name.as_ptr(), 1, &number, 0) })
    }

    /// Fills `out[i]` with the number called `name` that `agents[i]` keeps about `others[i]`. The number is 0 until it
    /// is set.
    pub fn relations(&self, agents: &[Agent], others: &[Agent], name: &str, out: &mut [f32]) -> Result<()> {
        require_rows(agents.len(), others.len())?;
        let name = c_text(name)?;
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_get_relations(world, agents, count, others.as_ptr(), name.as_ptr(), out.as_mut_ptr(), 0)
        })
    }

    /// Sets the number called `name` that `agents[i]` keeps about `others[i]`. An agent can keep up to 1,024 stances
    /// and nonzero relations.
    pub fn set_relations(&mut self, agents: &[Agent], others: &[Agent], name: &str, numbers: &[f32]) -> Result<()> {
        require_rows(agents.len(), others.len())?;
        let name = c_text(name)?;
        self.bulk(agents, numbers.len(), |world, agents, count| unsafe {
            sys::mst_world_set_relations(world, agents, count, others.as_ptr(), name.as_ptr(), numbers.as_ptr(), 0)
        })
    }

    /// Returns all of an agent's relations, including its stances towards individual agents.
    pub fn relations_of(&self, agent: Agent) -> Result<Vec<Relation>> {
        self.list_of(sys::mst_world_relations_of, agent)
    }

    /// Returns the agent's stance towards `other`. Unless one was set for this pair, it is the stance between their
    /// factions.
    pub fn stance_towards(&self, agent: Agent, other: Agent) -> Result<Stance> {
        self.get(|world, out| unsafe { sys::mst_world_get_stances_towards(world, &agent, 1, &other, out, 0) })
            .map(Stance::from_number)
    }

    /// Sets the stance of `agents[i]` towards `others[i]`. With `None`, their factions decide the stance again.
    pub fn set_stances_towards(&mut self, agents: &[Agent], others: &[Agent], stance: Option<Stance>) -> Result<()> {
        self.bulk(agents, others.len(), |world, agents, count| unsafe {
            sys::mst_world_set_stances_towards(world, agents, count, others.as_ptr(), Stance::or_faction(stance))
        })
    }

    /// Returns the claims that the agent holds.
    pub fn claims(&self, agent: Agent) -> Result<Vec<Claim>> {
        self.list_of(sys::mst_world_claims, agent)
    }

    /// Returns the claims that agents hold on the target.
    pub fn claims_on(&self, target: Agent) -> Result<Vec<Claim>> {
        self.list_of(sys::mst_world_claims_on, target)
    }

    /// Returns how many agents can claim the target for that purpose at the same time.
    pub fn capacity(&self, target: Agent, purpose: &str) -> Result<u32> {
        let purpose = c_text(purpose)?;
        self.get(|world, out| unsafe { sys::mst_world_get_capacity(world, target, purpose.as_ptr(), out) })
    }

    /// Claims a target immediately for any agent, such as the player. Returns whether the target had room. An agent can
    /// hold up to 64 claims.
    pub fn claim(&mut self, agent: Agent, target: Agent, purpose: &str) -> Result<bool> {
        let purpose = c_text(purpose)?;
        Ok(self.get(|world, out| unsafe { sys::mst_world_claim(world, agent, target, purpose.as_ptr(), out) })? != 0)
    }

    /// Ends the claims that [`claim`](Self::claim) made for the agent. `None` stands for any target, or any purpose.
    pub fn release_claims(&mut self, agent: Agent, target: Option<Agent>, purpose: Option<&str>) -> Result<()> {
        let (target, purpose) = (target.unwrap_or(0), optional_c_text(purpose)?);
        self.call(|world| unsafe { sys::mst_world_release_claims(world, agent, target, purpose.as_ptr()) })
    }
}
