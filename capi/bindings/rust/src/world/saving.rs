//! Saves, rollback, reloading and groups. Loading runs no hooks.

use std::mem::size_of;
use std::path::Path;

use crate::ffi::{c_path, owned_text};
use crate::{sys, Agent, Host, Library, Result, Snapshot, World};

/// What became of saved agents under the present definitions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    pub agents: u64,
    pub states_kept: u64,
    pub states_dropped: u64,
    /// One for each kind of thing that was dropped or changed, with its count.
    pub notes: Vec<String>,
}

impl World {
    /// For [`World::from_save`].
    pub fn save(&self) -> Result<Vec<u8>> {
        // Asking for the size costs as much as saving, so it is guessed from the latest save.
        let mut save: Vec<u8> = Vec::with_capacity(self.save_size.get() + self.save_size.get() / 4);
        unsafe { self.fill(&mut save, |world, out, room, size| sys::mst_world_save(world, out.cast(), room, size))? };
        self.save_size.set(save.len());
        Ok(save)
    }

    /// It is written whole or not at all. The path must be UTF-8.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        self.call(|world| unsafe { sys::mst_world_save_file(world, path.as_ptr()) })
    }

    /// From what `save` returned. Its agents keep their ids.
    pub fn from_save(library: &Library, save: &[u8], host: Host) -> Result<Self> {
        Self::open(host, |def, out| unsafe {
            sys::mst_world_create_from_save(library.as_ptr(), save.as_ptr().cast(), save.len(), def, out)
        })
    }

    /// From what `save_file` wrote.
    pub fn from_file(library: &Library, path: impl AsRef<Path>, host: Host) -> Result<Self> {
        let path = c_path(path.as_ref())?;
        Self::open(host, |def, out| unsafe {
            sys::mst_world_create_from_file(library.as_ptr(), path.as_ptr(), def, out)
        })
    }

    /// Replaces its agents, time and settings with a save's, under its Library's present definitions.
    pub fn load_in_place(&mut self, save: &[u8]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_load_in_place(world, save.as_ptr().cast(), save.len()) })
    }

    /// Adopts its Library's present definitions. If they do not link, the running ones stay. Code States and Tasks are
    /// made again through `save` and `restore`.
    pub fn reload(&mut self) -> Result<LoadReport> {
        self.call(|world| unsafe { sys::mst_world_reload(world) })?;
        self.load_report()
    }

    /// The same with another Library's, which is the World's from then on.
    pub fn reload_from(&mut self, library: &Library) -> Result<LoadReport> {
        self.call(|world| unsafe { sys::mst_world_reload_from(world, library.as_ptr()) })?;
        self.load_report()
    }

    /// Of the latest load, reload or import.
    pub fn load_report(&self) -> Result<LoadReport> {
        let size = size_of::<sys::mst_load_report>();
        let row = self.get(|world, out| unsafe { sys::mst_world_get_load_report(world, out, size) })?;
        let notes = unsafe { owned_text(row.notes) }.lines().map(String::from).collect();
        Ok(LoadReport { agents: row.agents, states_kept: row.states_kept, states_dropped: row.states_dropped, notes })
    }

    /// Replaces what `into` holds with this moment, undrained rows and events included.
    pub fn snapshot(&self, into: &mut Snapshot) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_snapshot(world, into.as_ptr()) })
    }

    /// Goes back to a snapshot of this World. Agent and task ids given out since then will be given out again.
    pub fn restore(&mut self, from: &Snapshot) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_restore(world, from.as_ptr()) })
    }

    /// Of all that decides what happens next. It can be compared within one release.
    pub fn state_hash(&self) -> Result<u64> {
        self.get(|world, hash| unsafe { sys::mst_world_state_hash(world, hash) })
    }

    /// The first agent and field in which the Worlds differ, in words; `None` if their hashes are equal.
    pub fn first_difference(&self, other: &World) -> Result<Option<String>> {
        let other = other.as_ptr();
        let text = unsafe {
            self.written(|world, out, room, size| sys::mst_world_first_difference(world, other, out, room, size))?
        };
        Ok((!text.is_empty()).then_some(text))
    }

    /// A group, for [`import_agents`](Self::import_agents). Each needs a key, by which references to it and from it
    /// survive. They stay in this World.
    pub fn export_agents(&self, agents: &[Agent]) -> Result<Vec<u8>> {
        unsafe {
            self.list(|world, out: *mut u8, capacity, size| {
                sys::mst_world_export_agents(world, agents.as_ptr(), agents.len(), out.cast(), capacity, size)
            })
        }
    }

    /// Gives their new ids. Their timers go on from where they were. It is refused if one of their keys is in use.
    pub fn import_agents(&mut self, group: &[u8]) -> Result<Vec<Agent>> {
        self.call(|world| unsafe { sys::mst_world_import_agents(world, group.as_ptr().cast(), group.len()) })?;
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_imported_agents(world, out, capacity, count)) }
    }
}
