use std::ptr;

use crate::ffi::{c_text, c_texts, defaults, output, owned_text};
use crate::{check, sys, Agent, Result, TileMap, Wall, World};

/// Serves a World to a browser, on 127.0.0.1 only. Dropping it closes the port.
pub struct Debugger {
    raw: *mut sys::mst_debugger,
    monitor: *mut sys::mst_monitor, // It belongs to `raw`.
    address: String,
}

// Like a World, it is for one thread at a time.
unsafe impl Send for Debugger {}

impl Debugger {
    /// A `port` of 0 is any that is free, and one that is taken is an error. The page shows `title`.
    pub fn start(port: u16, title: &str) -> Result<Self> {
        let title = c_text(title)?;
        let mut def = defaults(sys::mst_monitor_def_init)?;
        def.title = title.as_ptr();
        let mut debugger = Self { raw: ptr::null_mut(), monitor: ptr::null_mut(), address: String::new() };
        let mut address = ptr::null();
        unsafe {
            check(sys::mst_debugger_start(port.into(), &def, &mut debugger.raw))?;
            check(sys::mst_debugger_get_monitor(debugger.raw, &mut debugger.monitor))?;
            check(sys::mst_debugger_get_address(debugger.raw, &mut address))?;
            debugger.address = owned_text(address);
        }
        Ok(debugger)
    }

    /// The page to open. Whoever has this can read the definitions and change the World.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Call it once a frame, also while the game is paused, and tick only if it gives true.
    pub fn serve(&mut self, world: &mut World) -> Result<bool> {
        Ok(world.get(|world, should_tick| unsafe { sys::mst_debugger_serve(self.raw, world, should_tick) })? != 0)
    }

    /// How often a request has reloaded the World. Each time, its [`Snapshot`](crate::Snapshot)s go stale.
    pub fn reloads(&self) -> Result<u64> {
        output(|count| unsafe { sys::mst_monitor_get_reloads(self.monitor, count) })
    }

    /// A change of the map or the walls starts the page's timeline afresh.
    pub fn set_map(&mut self, map: TileMap) -> Result<()> {
        unsafe { map.give(sys::mst_monitor_set_map, self.monitor) }
    }

    /// Adds a floor of the map's size above the others, at `height` along the up axis. `rows` and `light` are as in
    /// a [`TileMap`].
    pub fn add_floor(&mut self, rows: &[&str], height: f32, light: &[f32]) -> Result<()> {
        let texts = c_texts(rows.iter().copied())?;
        let (rows, count) = (texts.pointers.as_ptr(), rows.len());
        check(unsafe { sys::mst_monitor_add_floor(self.monitor, rows, count, height, light.as_ptr(), light.len()) })
    }

    /// How far the page draws the light of each agent with the tag `Lamp`, in the host's units.
    pub fn set_lamp_radius(&mut self, radius: f32) -> Result<()> {
        check(unsafe { sys::mst_monitor_set_lamp_radius(self.monitor, radius) })
    }

    /// The walls of the floor at `height` along the up axis. They replace its earlier ones.
    pub fn set_walls(&mut self, walls: &[Wall], height: f32) -> Result<()> {
        check(unsafe { sys::mst_monitor_set_walls(self.monitor, walls.as_ptr(), walls.len(), height) })
    }

    /// A line of the host's own on the timeline. It is dropped unless a browser is attached.
    pub fn add_note(&mut self, text: &str, agent: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_monitor_add_note(self.monitor, c_text(text)?.as_ptr(), agent.unwrap_or(0)) })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_debugger {
        self.raw
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        unsafe { sys::mst_debugger_stop(self.raw) };
    }
}
