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
    /// Starts the debugger, whose page shows `title`. Port 0 picks any free port. A port that is in use is an error.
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

    /// Returns the address to open in a browser. Anyone who has it can read the definitions and change the World.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Carries out the browser's requests, and returns whether the game should tick. Call it once a frame, even while
    /// the game is paused. If the game rolls back, call it before the restore, and skip the whole frame when it returns
    /// false.
    pub fn serve(&mut self, world: &mut World) -> Result<bool> {
        Ok(world.get(|world, should_tick| unsafe { sys::mst_debugger_serve(self.raw, world, should_tick) })? != 0)
    }

    /// Returns how many times the debugger has reloaded the World. Each reload makes the World's earlier
    /// [`Snapshot`](crate::Snapshot)s unusable.
    pub fn reloads(&self) -> Result<u64> {
        output(|count| unsafe { sys::mst_monitor_get_reloads(self.monitor, count) })
    }

    /// Gives the page a tile map to draw. Changing the map or the walls clears the page's history.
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

    /// Sets the radius of the light that the page draws around each agent with the tag `Lamp`, in the host's units.
    pub fn set_lamp_radius(&mut self, radius: f32) -> Result<()> {
        check(unsafe { sys::mst_monitor_set_lamp_radius(self.monitor, radius) })
    }

    /// Replaces the walls of the floor at `height` along the up axis.
    pub fn set_walls(&mut self, walls: &[Wall], height: f32) -> Result<()> {
        check(unsafe { sys::mst_monitor_set_walls(self.monitor, walls.as_ptr(), walls.len(), height) })
    }

    /// Adds your note to the page's timeline. The note is dropped if no browser is attached.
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
