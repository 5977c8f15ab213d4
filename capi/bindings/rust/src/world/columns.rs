//! What the host writes for many agents at once. A number that is not finite refuses the whole call.

use std::ptr;

use crate::ffi::{c_text, optional_c_text, Status};
use crate::{sys, Agent, Result, Stance, StateInfo, Vec3, World};

type Setter<T> = unsafe extern "C" fn(*mut sys::mst_world, *const Agent, usize, *const T, usize) -> Status;

impl World {
    pub fn set_positions(&mut self, agents: &[Agent], positions: &[Vec3]) -> Result<()> {
        self.write(sys::mst_world_set_positions, agents, positions)
    }

    /// Sets each agent's facing, which can have any length except 0.
    pub fn set_facings(&mut self, agents: &[Agent], facings: &[Vec3]) -> Result<()> {
        self.write(sys::mst_world_set_facings, agents, facings)
    }

    /// Sets how well each agent is lit. At 0 the agent cannot be seen. The default, 1, is full light.
    pub fn set_lights(&mut self, agents: &[Agent], lights: &[f32]) -> Result<()> {
        self.write(sys::mst_world_set_lights, agents, lights)
    }

    /// Sets each agent's alert level. An agent's stack follows the new level at its next think.
    pub fn set_alert_levels(&mut self, agents: &[Agent], levels: &[f64]) -> Result<()> {
        self.write(sys::mst_world_set_alert_levels, agents, levels)
    }

    pub fn set_values(&mut self, agents: &[Agent], name: &str, values: &[f32]) -> Result<()> {
        let name = c_text(name)?;
        self.bulk(agents, values.len(), |world, agents, count| unsafe {
            sys::mst_world_set_values(world, agents, count, name.as_ptr(), values.as_ptr(), 0)
        })
    }

    pub fn set_tags(&mut self, agents: &[Agent], tag: &str, present: bool) -> Result<()> {
        let tag = c_text(tag)?;
        self.call(|world| unsafe {
            sys::mst_world_set_tags(world, agents.as_ptr(), agents.len(), tag.as_ptr(), present.into())
        })
    }

    pub fn set_factions(&mut self, agents: &[Agent], faction: Option<&str>) -> Result<()> {
        let name = optional_c_text(faction)?;
        self.call(|world| unsafe { sys::mst_world_set_factions(world, agents.as_ptr(), agents.len(), name.as_ptr()) })
    }

    /// Makes the agents think once every `interval` seconds, or in every tick if `interval` is 0. A phase, from 0 to 1,
    /// says when in the interval an agent thinks. Without phases, the agents are spread evenly.
    pub fn set_think_interval(&mut self, agents: &[Agent], interval: f64, phases: Option<&[f32]>) -> Result<()> {
        self.bulk(agents, phases.map_or(agents.len(), <[f32]>::len), |world, agents, count| unsafe {
            let phases = phases.map_or(ptr::null(), <[f32]>::as_ptr);
            sys::mst_world_set_think_interval(world, agents, count, interval, phases, 0)
        })
    }

    /// Makes agents dormant, or wakes them. A dormant agent does not think or hear. Messages wait in its inbox, but
    /// priority messages still reach it.
    pub fn set_dormant(&mut self, agents: &[Agent], dormant: bool) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_dormant(world, agents.as_ptr(), agents.len(), dormant.into()) })
    }

    /// Fills `out` with each agent's top State.
    pub fn top_states(&self, agents: &[Agent], out: &mut [StateInfo]) -> Result<()> {
        self.read(sys::mst_world_get_top_states, agents, out)
    }

    /// Adds `offset` to every position that the World stores, and calls `shift_origin` on the States and Tasks that are
    /// written in code.
    pub fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_shift_origin(world, &offset) })
    }

    /// Returns one faction's stance towards another. "" stands for the agents that have no faction.
    pub fn stance(&self, faction: &str, towards: &str) -> Result<Stance> {
        let (faction, towards) = (c_text(faction)?, c_text(towards)?);
        self.get(|world, out| unsafe { sys::mst_world_get_stance(world, faction.as_ptr(), towards.as_ptr(), out) })
            .map(Stance::from_number)
    }

    /// Sets one faction's stance towards another. The stance in the other direction does not change.
    pub fn set_stance(&mut self, faction: &str, towards: &str, stance: Stance) -> Result<()> {
        let (from, towards) = (c_text(faction)?, c_text(towards)?);
        self.call(|world| unsafe { sys::mst_world_set_stance(world, from.as_ptr(), towards.as_ptr(), stance as u32) })
    }

    pub(super) fn write<T>(&mut self, setter: Setter<T>, agents: &[Agent], rows: &[T]) -> Result<()> {
        self.bulk(agents, rows.len(), |world, agents, count| unsafe { setter(world, agents, count, rows.as_ptr(), 0) })
    }
}
