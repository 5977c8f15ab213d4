//! Making, changing and removing agents.

use std::ptr;

use crate::ffi::{c_named_numbers, c_text, c_texts, count_of, defaults, require_rows};
use crate::{sys, Agent, Result, Vec3, World};

/// Describes a new agent, as in `Spawn::new("guard").key(12).position(post)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawn<'a> {
    archetype: &'a str,
    key: u64,
    position: Vec3,
    facing: Option<Vec3>,
    faction: &'a str,
    tags: &'a [&'a str],
    values: &'a [(&'a str, f64)],
    route: &'a [Vec3],
}

impl<'a> Spawn<'a> {
    /// Describes an agent of an archetype. `archetype` may also name a State. With "", which is the default, the agent
    /// has no Mind.
    pub fn new(archetype: &'a str) -> Self {
        Self { archetype, ..Self::default() }
    }

    /// Sets your game's number for the agent, or 0 for none. No two live agents can share a key. The key also seeds the
    /// agent's random stream.
    pub fn key(self, key: u64) -> Self {
        Self { key, ..self }
    }

    /// Sets the position. The default is the origin.
    pub fn position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Sets the facing, which can have any length except 0. The default is along x, or along y if x is the up axis.
    pub fn facing(self, facing: Vec3) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// Sets the faction, replacing the archetype's faction.
    pub fn faction(self, faction: &'a str) -> Self {
        Self { faction, ..self }
    }

    /// Adds tags to the archetype's tags.
    pub fn tags(self, tags: &'a [&'a str]) -> Self {
        Self { tags, ..self }
    }

    /// Adds values to the archetype's values, or overrides them.
    pub fn values(self, values: &'a [(&'a str, f64)]) -> Self {
        Self { values, ..self }
    }

    /// Sets a route of up to 1,024 points for the agent's States to patrol.
    pub fn route(self, route: &'a [Vec3]) -> Self {
        Self { route, ..self }
    }
}

impl World {
    /// Creates an agent, which enters its first State immediately.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<Agent> {
        let mut agent = [0];
        self.spawn_rows(spawn, &[spawn.position], &[spawn.key], &mut agent)?;
        Ok(agent[0])
    }

    /// Creates an agent at each position. `keys` is either empty or has one key for each position. The key and position
    /// of `spawn` are ignored.
    pub fn spawn_many(&mut self, spawn: Spawn, positions: &[Vec3], keys: &[u64]) -> Result<Vec<Agent>> {
        let mut agents = vec![0; positions.len()];
        self.spawn_rows(spawn, positions, keys, &mut agents)?;
        Ok(agents)
    }

    /// Removes agents. Their States exit first, and anything that those States send is delivered.
    pub fn remove(&mut self, agents: &[Agent]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_remove(world, agents.as_ptr(), agents.len()) })
    }

    /// Changes the agents' archetype. Their States exit, and they enter the first State of `archetype` immediately.
    /// Each agent keeps its id, key, position, values, inbox, blackboard and relations, but forgets its alert and its
    /// enemy.
    pub fn set_archetype(&mut self, agents: &[Agent], archetype: &str) -> Result<()> {
        let name = c_text(archetype)?;
        self.call(|world| unsafe { sys::mst_world_set_archetype(world, agents.as_ptr(), agents.len(), name.as_ptr()) })
    }

    /// Returns all live agents.
    pub fn agents(&self) -> Result<Vec<Agent>> {
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_agents(world, out, capacity, count)) }
    }

    /// Sets the name that events, replays and the debugger use for the agent. It can be up to 1,024 bytes long, or ""
    /// for none.
    pub fn set_label(&mut self, agent: Agent, label: &str) -> Result<()> {
        let label = c_text(label)?;
        self.call(|world| unsafe { sys::mst_world_set_label(world, agent, label.as_ptr()) })
    }

    pub fn label(&self, agent: Agent) -> Result<String> {
        unsafe { self.written(|world, out, room, size| sys::mst_world_get_label(world, agent, out, room, size)) }
    }

    fn spawn_rows(&mut self, spawn: Spawn, positions: &[Vec3], keys: &[u64], out: &mut [Agent]) -> Result<()> {
        if !keys.is_empty() {
            require_rows(out.len(), keys.len())?;
        }
        let (archetype, faction) = (c_text(spawn.archetype)?, c_text(spawn.faction)?);
        let tags = c_texts(spawn.tags.iter().copied())?;
        let (values, _names) = c_named_numbers(spawn.values)?;
        let facings = spawn.facing.map(|facing| vec![facing; out.len()]);
        let def = sys::mst_spawn_def {
            positions: positions.as_ptr(),
            facings: facings.as_ref().map_or(ptr::null(), |facings| facings.as_ptr()),
            keys: if keys.is_empty() { ptr::null() } else { keys.as_ptr() },
            faction: faction.as_ptr(),
            tags: tags.pointers.as_ptr(),
            tag_count: count_of(&tags.pointers)?,
            values: values.as_ptr(),
            value_count: count_of(&values)?,
            route: spawn.route.as_ptr(),
            route_count: count_of(spawn.route)?,
            ..defaults(sys::mst_spawn_def_init)?
        };
        self.call(|world| unsafe { sys::mst_world_spawn(world, archetype.as_ptr(), &def, out.as_mut_ptr(), out.len()) })
    }
}
