-- Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.
local ffi = require("ffi")
require("mindstack")

ffi.cdef([=[
/* The live debugger, which shows a running World in a browser. There you can pause the game, set breakpoints, and ask
 * why an agent does what it does. The debugger is a separate library, so that a shipped game can leave it out.
 *
 * It starts one thread, and listens only on 127.0.0.1. A browser that is slow or has closed never delays the game. The
 * rules at the top of mindstack.h apply here too, and mst_last_error gives the reason for a failure. */

/* A small web server, with the monitor that it serves to the browser. */
typedef struct mst_debugger mst_debugger;

/* Starts a debugger on `port`, which is from 1 to 65,535, or 0 for any free port. Returns MST_INVALID_ARGUMENT if the
 * port is in use. `def` is optional. */
mst_status mst_debugger_start(uint32_t port, const mst_monitor_def* def, mst_debugger** out);
/* Gets the address to open in a browser, `http://127.0.0.1:PORT/?token=TOKEN`. The text is valid until the debugger
 * stops. Anyone who has the address can read the definitions and change the World. */
mst_status mst_debugger_get_address(mst_debugger* debugger, const char** out);
/* Carries out the browser's requests, and sends it what has happened. Call it on the World's thread before each tick,
 * and once a frame while the game is paused. Tick only if it sets `*should_tick` to true. It costs almost nothing while
 * no browser is connected. */
mst_status mst_debugger_serve(mst_debugger* debugger, mst_world* world, mst_bool* should_tick);
/* Gets the debugger's monitor, so that you can give it a map, walls and notes. The debugger owns the monitor, so do not
 * destroy it. */
mst_status mst_debugger_get_monitor(mst_debugger* debugger, mst_monitor** out);
/* Closes the port, and destroys the debugger. `debugger` is optional. */
mst_status mst_debugger_stop(mst_debugger* debugger);
]=])

-- It lies beside the main library, and its file is named in the same way.
local before, after = (os.getenv("MINDSTACK_LIBRARY") or ""):match("^(.*)mindstack([^/\\]*)$")
return ffi.load((before or "") .. "mindstack_debugger" .. (after or ""))
