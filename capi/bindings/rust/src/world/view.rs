use std::os::raw::c_char;
use std::ptr;

use crate::call::Call;
use crate::ffi::{c_text, fill, nonzero, output, owned_text, require_rows, written_text, Status};
use crate::{check, sys, Agent, Result, Symbol, Vec3};

type Handle = *mut sys::mst_world;
type ListOfAgent<T> = unsafe extern "C" fn(Handle, Agent, *mut T, usize, *mut usize) -> Status;
type Getter<T> = unsafe extern "C" fn(Handle, *const Agent, usize, *mut T, usize) -> Status;

/// A read-only view of a [`World`](crate::World), which an input or a batch can use on any thread that it runs on.
/// While agents think, the view shows the World as it was when the tick began. Each `out` slice must have one item for
/// each agent.
pub struct WorldView {
    pub(super) raw: Handle,
}

impl WorldView {
    /// Returns the World's time in seconds.
    pub fn time(&self) -> Result<f64> {
        self.get(|world, time| unsafe { sys::mst_world_get_time(world, time) })
    }

    /// Returns the name that a symbol stands for, or "" if the World does not know the symbol.
    pub fn text(&self, symbol: Symbol) -> Result<String> {
        let mut text = ptr::null();
        self.call(|world| unsafe { sys::mst_world_text(world, symbol, &mut text) })?;
        Ok(unsafe { owned_text(text) })
    }

    pub fn is_alive(&self, agent: Agent) -> Result<bool> {
        Ok(self.get(|world, alive| unsafe { sys::mst_world_is_alive(world, agent, alive) })? != 0)
    }

    /// Returns the agent that has this key, if there is one.
    pub fn find(&self, key: u64) -> Result<Option<Agent>> {
        self.get(|world, agent| unsafe { sys::mst_world_find(world, key, agent) }).map(nonzero)
    }

    pub fn keys(&self, agents: &[Agent], out: &mut [u64]) -> Result<()> {
        self.read(sys::mst_world_get_keys, agents, out)
    }

    pub fn positions(&self, agents: &[Agent], out: &mut [Vec3]) -> Result<()> {
        self.read(sys::mst_world_get_positions, agents, out)
    }

    pub fn facings(&self, agents: &[Agent], out: &mut [Vec3]) -> Result<()> {
        self.read(sys::mst_world_get_facings, agents, out)
    }

    pub fn lights(&self, agents: &[Agent], out: &mut [f32]) -> Result<()> {
        self.read(sys::mst_world_get_lights, agents, out)
    }

    pub fn factions(&self, agents: &[Agent], out: &mut [Symbol]) -> Result<()> {
        self.read(sys::mst_world_get_factions, agents, out)
    }

    pub fn alert_levels(&self, agents: &[Agent], out: &mut [f64]) -> Result<()> {
        self.read(sys::mst_world_get_alert_levels, agents, out)
    }

    pub fn values(&self, agents: &[Agent], name: &str, out: &mut [f32]) -> Result<()> {
        let name = c_text(name)?;
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_get_values(world, agents, count, name.as_ptr(), out.as_mut_ptr(), 0)
        })
    }

    pub fn has_tag(&self, agent: Agent, tag: &str) -> Result<bool> {
        let tag = c_text(tag)?;
        Ok(self.get(|world, has| unsafe { sys::mst_world_have_tag(world, &agent, 1, tag.as_ptr(), has, 0) })? != 0)
    }

    /// Returns a world value. The definitions must declare it.
    pub fn world_value(&self, name: &str) -> Result<f64> {
        let name = c_text(name)?;
        self.get(|world, number| unsafe { sys::mst_world_get_world_values(world, &name.as_ptr(), 1, number, 0) })
    }

    /// That of the World for which this thread runs a callback. Without one, every call is an error.
    pub(crate) fn of_callback() -> Self {
        Self { raw: Call::with_current(|call| call.map_or(ptr::null_mut(), |call| call.world)) }
    }

    // Every call to a World goes through one of the methods below, since many can run the game's code.

    pub(crate) fn call(&self, function: impl FnOnce(Handle) -> Status) -> Result<()> {
        Call::make(self.raw, || check(function(self.raw)))
    }

    pub(crate) fn get<T: Default>(&self, function: impl FnOnce(Handle, *mut T) -> Status) -> Result<T> {
        Call::make(self.raw, || output(|out| function(self.raw, out)))
    }

    /// `function` must keep the rule of [`fill`].
    pub(crate) unsafe fn fill<T: Copy>(
        &self,
        items: &mut Vec<T>,
        function: impl Fn(Handle, *mut T, usize, *mut usize) -> Status,
    ) -> Result<()> {
        Call::make(self.raw, || fill(items, |out, capacity, count| function(self.raw, out, capacity, count)))
    }

    /// `function` must keep the rule of [`fill`].
    pub(crate) unsafe fn list<T: Copy>(
        &self,
        function: impl Fn(Handle, *mut T, usize, *mut usize) -> Status,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.fill(&mut items, function)?;
        Ok(items)
    }

    /// `function` must keep the rule of [`fill`].
    pub(crate) unsafe fn written(
        &self,
        function: impl Fn(Handle, *mut c_char, usize, *mut usize) -> Status,
    ) -> Result<String> {
        Call::make(self.raw, || written_text(|out, capacity, size| function(self.raw, out, capacity, size)))
    }

    pub(crate) fn list_of<T: Copy>(&self, function: ListOfAgent<T>, agent: Agent) -> Result<Vec<T>> {
        unsafe { self.list(|world, out, capacity, count| function(world, agent, out, capacity, count)) }
    }

    /// Calls `function` with the agents and their count, if there are as many `rows`.
    pub(crate) fn bulk(
        &self,
        agents: &[Agent],
        rows: usize,
        function: impl FnOnce(Handle, *const Agent, usize) -> Status,
    ) -> Result<()> {
        require_rows(agents.len(), rows)?;
        self.call(|world| function(world, agents.as_ptr(), agents.len()))
    }

    pub(crate) fn read<T>(&self, getter: Getter<T>, agents: &[Agent], out: &mut [T]) -> Result<()> {
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            getter(world, agents, count, out.as_mut_ptr(), 0)
        })
    }
}
