-- Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.
local ffi = require("ffi")
require("mindstack")

ffi.cdef([[
typedef struct mst_debugger mst_debugger;
mst_status mst_debugger_start(uint32_t port, const mst_monitor_def* def, mst_debugger** out);
mst_status mst_debugger_get_address(mst_debugger* debugger, const char** out);
mst_status mst_debugger_serve(mst_debugger* debugger, mst_world* world, mst_bool* should_tick);
mst_status mst_debugger_get_monitor(mst_debugger* debugger, mst_monitor** out);
mst_status mst_debugger_stop(mst_debugger* debugger);
]])

-- It lies beside the main library, and its file is named in the same way.
local before, after = (os.getenv("MINDSTACK_LIBRARY") or ""):match("^(.*)mindstack([^/\\]*)$")
return ffi.load((before or "") .. "mindstack_debugger" .. (after or ""))
