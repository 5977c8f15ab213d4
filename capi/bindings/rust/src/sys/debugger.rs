//! Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.

use super::*;

/// A small web server, with the monitor that it serves to the browser.
#[repr(C)]
pub struct mst_debugger {
    _opaque: [u8; 0],
}

#[link(name = "mindstack_debugger")]
extern "C" {
    /// Starts a debugger on `port`, which is from 1 to 65,535, or 0 for any free port. Returns [`MST_INVALID_ARGUMENT`]
    /// if the port is in use. `def` is optional.
    pub fn mst_debugger_start(port: u32, def: *const mst_monitor_def, out: *mut *mut mst_debugger) -> mst_status;
    /// Gets the address to open in a browser, `http://127.0.0.1:PORT/?token=TOKEN`. The text is valid until the
    /// debugger stops. Anyone who has the address can read the definitions and change the World.
    pub fn mst_debugger_get_address(debugger: *mut mst_debugger, out: *mut *const c_char) -> mst_status;
    /// Carries out the browser's requests, and sends it what has happened. Call it on the World's thread before each
    /// tick, and once a frame while the game is paused. Tick only if it sets `*should_tick` to true. It costs almost
    /// nothing while no browser is connected.
    pub fn mst_debugger_serve(debugger: *mut mst_debugger, world: *mut mst_world, should_tick: *mut mst_bool) -> mst_status;
    /// Gets the debugger's monitor, so that you can give it a map, walls and notes. The debugger owns the monitor, so
    /// do not destroy it.
    pub fn mst_debugger_get_monitor(debugger: *mut mst_debugger, out: *mut *mut mst_monitor) -> mst_status;
    /// Closes the port, and destroys the debugger. `debugger` is optional.
    pub fn mst_debugger_stop(debugger: *mut mst_debugger) -> mst_status;
}
