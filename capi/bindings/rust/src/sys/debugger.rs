//! Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.

use super::*;

#[repr(C)]
pub struct mst_debugger {
    _opaque: [u8; 0],
}

#[link(name = "mindstack_debugger")]
extern "C" {
    pub fn mst_debugger_start(port: u32, def: *const mst_monitor_def, out: *mut *mut mst_debugger) -> mst_status;
    pub fn mst_debugger_get_address(debugger: *mut mst_debugger, out: *mut *const c_char) -> mst_status;
    pub fn mst_debugger_serve(debugger: *mut mst_debugger, world: *mut mst_world, should_tick: *mut mst_bool) -> mst_status;
    pub fn mst_debugger_get_monitor(debugger: *mut mst_debugger, out: *mut *mut mst_monitor) -> mst_status;
    pub fn mst_debugger_stop(debugger: *mut mst_debugger) -> mst_status;
}
