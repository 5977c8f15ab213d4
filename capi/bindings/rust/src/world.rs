mod agents;
mod columns;
mod inspect;
mod memory;
mod messages;
mod saving;
mod senses;
mod view;

use std::cell::Cell;
use std::mem::size_of;
use std::ops::Deref;
use std::ptr;

pub use agents::Spawn;
pub use inspect::{Consideration, ScoredOption};
pub use messages::Event;
pub use saving::LoadReport;
pub use senses::{SightReport, Waypoint};
pub use view::WorldView;

use crate::call::Call;
use crate::error::invalid;
use crate::ffi::{c_text, defaults, Status};
use crate::{check, sys, Agent, Diagnostic, Host, Library, Result, Settings, Symbol, Vec3, WorldInfo};

/// A set of running agents and their clock. A World can move between threads. In a bulk call, each slice has one item
/// for each agent.
///
/// A World also has the methods of [`WorldView`]. When you drop it, every State exits.
pub struct World {
    view: WorldView,
    host: *mut Host, // Owned. A Box would claim to be the only way to it, but the library has another.
    save_size: Cell<usize>, // Of the latest save.
}

// The C API lets one thread at a time call a World, and its Host and its States and Tasks are `Send`.
unsafe impl Send for World {}

impl Deref for World {
    type Target = WorldView;

    fn deref(&self) -> &WorldView {
        &self.view
    }
}

impl World {
    /// Returns the default settings. Change them as in `Settings { seed: 7, ..World::default_settings() }`, because
    /// later releases may add fields. Do not use `Settings::default()`, which is all zeros and is refused.
    pub fn default_settings() -> Settings {
        defaults(sys::mst_settings_def_init).expect("a library that is as new as this crate")
    }

    /// Creates a World from the Library's definitions. If they use unknown names, the error lists them all.
    pub fn new(library: &Library, settings: Settings, host: Host) -> Result<Self> {
        if settings.size as usize != size_of::<Settings>() {
            return Err(invalid("settings must come from World::default_settings()".into()));
        }
        Self::open(host, |def, out| unsafe { sys::mst_world_create(library.as_ptr(), &settings, def, out) })
    }

    /// Advances the clock by `dt` seconds, which must not be negative. Every agent that is due thinks once.
    pub fn tick(&mut self, dt: f64) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_tick(world, dt) })
    }

    /// Returns the World's time, and its numbers of agents and waiting rows.
    pub fn info(&self) -> Result<WorldInfo> {
        self.get(|world, info| unsafe { sys::mst_world_get_info(world, info, size_of::<WorldInfo>()) })
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Self::default_settings();
        self.call(|world| unsafe { sys::mst_world_get_settings(world, &mut settings) })?;
        Ok(settings)
    }

    /// Returns the warnings that the definitions gave when the World linked them.
    pub fn warnings(&self) -> Result<Vec<Diagnostic>> {
        unsafe {
            let rows = self.list(|world, out, capacity, count| sys::mst_world_warnings(world, out, capacity, count))?;
            Ok(rows.iter().map(|row| Diagnostic::copy(row)).collect())
        }
    }

    /// Returns the same number as [`symbol`](crate::symbol), and also makes the name known to traces and to
    /// [`text`](Self::text).
    pub fn symbol(&mut self, name: &str) -> Result<Symbol> {
        let name = c_text(name)?;
        self.get(|world, symbol| unsafe { sys::mst_world_symbol(world, name.as_ptr(), symbol) })
    }

    // The first release had these three here, and a path such as `World::find` does not look through `Deref`.

    /// Returns the name that a symbol stands for, or "" if the World does not know the symbol.
    pub fn text(&self, symbol: Symbol) -> Result<String> {
        self.view.text(symbol)
    }

    /// Returns the agent that has this key, if there is one.
    pub fn find(&self, key: u64) -> Result<Option<Agent>> {
        self.view.find(key)
    }

    pub fn positions(&self, agents: &[Agent], out: &mut [Vec3]) -> Result<()> {
        self.view.positions(agents, out)
    }

    pub fn as_ptr(&self) -> *mut sys::mst_world {
        self.view.raw
    }

    fn open(host: Host, create: impl FnOnce(&sys::mst_host_def, &mut *mut sys::mst_world) -> Status) -> Result<Self> {
        let host = Box::into_raw(Box::new(host));
        let mut world = Self { view: WorldView { raw: ptr::null_mut() }, host, save_size: Cell::new(0) };
        let mut def = unsafe { (*host).definition()? };
        def.user = host.cast();
        Call::make(ptr::null_mut(), || check(create(&def, &mut world.view.raw)))?;
        unsafe { (*host).start_threads()? };
        Ok(world)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // No World is named, since its handle goes while callbacks may still run.
        Call::make(ptr::null_mut(), || unsafe {
            sys::mst_world_destroy(self.view.raw);
            drop(Box::from_raw(self.host));
        });
    }
}
