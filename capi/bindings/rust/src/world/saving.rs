//! Saves, rollback, reloading and groups. Loading runs no hooks.

use std::mem::size_of;
use std::path::Path;

use crate::ffi::{c_path, owned_text};
use crate::{sys, Agent, Host, Library, Result, Snapshot, World};

/// Says what happened to saved agents when they were fitted to the current definitions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    pub agents: u64,
    pub states_kept: u64,
    pub states_dropped: u64,
    /// One note for each kind of thing that was dropped or changed, with a count.
    pub notes: Vec<String>,
}

impl World {
    /// Saves the World as bytes, which [`World::from_save`] can load.
    pub fn save(&self) -> Result<Vec<u8>> {
        // Asking for the size costs as much as saving, so it is guessed from the latest save.
        let mut save: Vec<u8> = Vec::with_capacity(self.save_size.get() + self.save_size.get() / 4);
        unsafe { self.fill(&mut save, |world, out, room, size| sys::mst_world_save(world, out.cast(), room, size))? };
        self.save_size.set(save.len());
        Ok(save)
    }

    /// Saves the World to a file, which is written either completely or not at all. The path must be UTF-8.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        self.call(|world| unsafe { sys::mst_world_save_file(world, path.as_ptr()) })
    }

    /// Creates a World from the bytes that [`save`](Self::save) returned. The agents keep their ids.
    pub fn from_save(library: &Library, save: &[u8], host: Host) -> Result<Self> {
        Self::open(host, |def, out| unsafe {
            sys::mst_world_create_from_save(library.as_ptr(), save.as_ptr().cast(), save.len(), def, out)
        })
    }

    /// Creates a World from a file that [`save_file`](Self::save_file) wrote.
    pub fn from_file(library: &Library, path: impl AsRef<Path>, host: Host) -> Result<Self> {
        let path = c_path(path.as_ref())?;
        Self::open(host, |def, out| unsafe {
            sys::mst_world_create_from_file(library.as_ptr(), path.as_ptr(), def, out)
        })
    }

    /// Replaces the World's agents, time and settings with those of a save, using the Library's current definitions.
    pub fn load_in_place(&mut self, save: &[u8]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_load_in_place(world, save.as_ptr().cast(), save.len()) })
    }

    /// Switches the World to its Library's current definitions. If they have an error, the World keeps its old
    /// definitions. States and Tasks that are written in code are created again through `save` and `restore`.
    pub fn reload(&mut self) -> Result<LoadReport> {
        self.call(|world| unsafe { sys::mst_world_reload(world) })?;
        self.load_report()
    }

    /// Works like [`reload`](Self::reload), but uses another Library. The World belongs to that Library from then on.
    pub fn reload_from(&mut self, library: &Library) -> Result<LoadReport> {
        self.call(|world| unsafe { sys::mst_world_reload_from(world, library.as_ptr()) })?;
        self.load_report()
    }

    /// Returns the report of the latest load, reload or import.
    pub fn load_report(&self) -> Result<LoadReport> {
        let size = size_of::<sys::mst_load_report>();
        let row = self.get(|world, out| unsafe { sys::mst_world_get_load_report(world, out, size) })?;
        let notes = unsafe { owned_text(row.notes) }.lines().map(String::from).collect();
        Ok(LoadReport { agents: row.agents, states_kept: row.states_kept, states_dropped: row.states_dropped, notes })
    }

    /// Copies the World's state into a Snapshot, replacing its contents. The copy includes rows and events that you
    /// have not drained.
    pub fn snapshot(&self, into: &mut Snapshot) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_snapshot(world, into.as_ptr()) })
    }

    /// Rolls the World back to one of its snapshots. Agent and task ids that were given out since the snapshot will be
    /// given out again.
    pub fn restore(&mut self, from: &Snapshot) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_restore(world, from.as_ptr()) })
    }

    /// Returns a hash of everything that decides what happens next. Compare hashes only within one release of
    /// Mindstack.
    pub fn state_hash(&self) -> Result<u64> {
        self.get(|world, hash| unsafe { sys::mst_world_state_hash(world, hash) })
    }

    /// Describes the first agent and field in which two Worlds differ. Returns `None` if their hashes are equal.
    pub fn first_difference(&self, other: &World) -> Result<Option<String>> {
        let other = other.as_ptr();
        let text = unsafe {
            self.written(|world, out, room, size| sys::mst_world_first_difference(world, other, out, room, size))?
        };
        Ok((!text.is_empty()).then_some(text))
    }

    /// Saves a group of agents as bytes for [`import_agents`](Self::import_agents). Each agent needs a key, because
    /// references between agents are matched by key. The agents also stay in this World.
    pub fn export_agents(&self, agents: &[Agent]) -> Result<Vec<u8>> {
        unsafe {
            self.list(|world, out: *mut u8, capacity, size| {
                sys::mst_world_export_agents(world, agents.as_ptr(), agents.len(), out.cast(), capacity, size)
            })
        }
    }

    /// Adds an exported group to this World, and returns the agents' new ids. Their timers continue from where they
    /// were. The call fails if one of their keys is already in use.
    pub fn import_agents(&mut self, group: &[u8]) -> Result<Vec<Agent>> {
        self.call(|world| unsafe { sys::mst_world_import_agents(world, group.as_ptr().cast(), group.len()) })?;
        unsafe { self.list(|world, out, capacity, count| sys::mst_world_imported_agents(world, out, capacity, count)) }
    }
}
