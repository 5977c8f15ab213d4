//! The blackboard, world values, relations and claims, from a hook.

use crate::ffi::{c_text, optional_c_text, optional_pointer, output};
use crate::{check, sys, Agent, Context, Recollection, Result, Stance, Vec3};

impl Context<'_> {
    /// Returns an entry of the agent's blackboard. The definitions must declare the entry.
    pub fn recall(&self, entry: &str) -> Result<Recollection> {
        let entry = c_text(entry)?;
        output(|out| unsafe { sys::mst_context_recall(self.raw, entry.as_ptr(), out) })
    }

    /// Writes an entry of the agent's blackboard. Pass neither an agent nor a position to clear the entry.
    pub fn remember(&self, entry: &str, agent: Option<Agent>, position: Option<Vec3>) -> Result<()> {
        let (entry, agent) = (c_text(entry)?, agent.unwrap_or(0));
        check(unsafe { sys::mst_context_remember(self.raw, entry.as_ptr(), agent, optional_pointer(&position)) })
    }

    /// Returns a world value as it was when the tick began, even if it has been set since.
    pub fn world_value(&self, name: &str) -> Result<f64> {
        let name = c_text(name)?;
        output(|out| unsafe { sys::mst_context_get_world_value(self.raw, name.as_ptr(), out) })
    }

    /// Sets a world value. This method and `add_world_value` take effect at the end of this tick, in the order of the
    /// agents.
    pub fn set_world_value(&self, name: &str, number: f64) -> Result<()> {
        check(unsafe { sys::mst_context_set_world_value(self.raw, c_text(name)?.as_ptr(), number) })
    }

    pub fn add_world_value(&self, name: &str, amount: f64) -> Result<()> {
        check(unsafe { sys::mst_context_add_world_value(self.raw, c_text(name)?.as_ptr(), amount) })
    }

    /// Returns the number called `name` that this agent keeps about `other`, or 0 if it has none.
    pub fn relation(&self, other: Agent, name: &str) -> Result<f32> {
        let name = c_text(name)?;
        output(|out| unsafe { sys::mst_context_get_relation(self.raw, other, name.as_ptr(), out) })
    }

    /// Sets a number that this agent keeps about `other`. An agent can keep up to 1,024 stances and nonzero relations.
    pub fn set_relation(&self, other: Agent, name: &str, number: f32) -> Result<()> {
        check(unsafe { sys::mst_context_set_relation(self.raw, other, c_text(name)?.as_ptr(), number) })
    }

    /// Sets this agent's stance towards `other`, overriding the stance between their factions. Pass `None` to remove
    /// the override.
    pub fn set_stance_towards(&self, other: Agent, stance: Option<Stance>) -> Result<()> {
        check(unsafe { sys::mst_context_set_stance_towards(self.raw, other, Stance::or_faction(stance)) })
    }

    /// Returns how many claims other agents held on the target when the tick began. `None` matches any purpose.
    pub fn claims_on(&self, target: Agent, purpose: Option<&str>) -> Result<u32> {
        let purpose = optional_c_text(purpose)?;
        output(|out| unsafe { sys::mst_context_claims_on(self.raw, target, purpose.as_ptr(), out) })
    }

    pub fn holds_claim(&self, target: Agent, purpose: Option<&str>) -> Result<bool> {
        let purpose = optional_c_text(purpose)?;
        Ok(output(|out| unsafe { sys::mst_context_holds_claim(self.raw, target, purpose.as_ptr(), out) })? != 0)
    }
}
