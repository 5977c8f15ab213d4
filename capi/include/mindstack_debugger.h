/* The live debugger: it serves a monitor to a browser. This is a library of its own, which a shipped game leaves out.
 * The rules at the top of mindstack.h hold here too, and mst_last_error gives the reason for a failure.
 *
 * It has one thread, and listens on 127.0.0.1 only. A slow or vanished browser never holds up the game. */
#ifndef MINDSTACK_DEBUGGER_H
#define MINDSTACK_DEBUGGER_H

#include "mindstack.h"

/* The library's own build defines this to export the functions. */
#ifndef MST_DEBUGGER_API
#define MST_DEBUGGER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mst_debugger mst_debugger;

/* `port` is from 1 to 65,535, or 0 for any that is free. One that is taken is MST_INVALID_ARGUMENT. `def` is optional.
 */
MST_DEBUGGER_API mst_status mst_debugger_start(uint32_t port, const mst_monitor_def* def, mst_debugger** out);
/* The address to open, "http://127.0.0.1:PORT/?token=TOKEN". It is valid as long as the debugger. Whoever has it can
 * read the definitions and change the World. */
MST_DEBUGGER_API mst_status mst_debugger_get_address(mst_debugger* debugger, const char** out);
/* Call it on the World's thread before each tick, and once a frame while the game is paused. Tick only if
 * `*should_tick` is then true. With no browser it does next to nothing. */
MST_DEBUGGER_API mst_status mst_debugger_serve(mst_debugger* debugger, mst_world* world, mst_bool* should_tick);
/* For its map, walls and notes. It belongs to the debugger, so do not destroy it. */
MST_DEBUGGER_API mst_status mst_debugger_get_monitor(mst_debugger* debugger, mst_monitor** out);
/* Closes the port, and frees the debugger, which is optional. */
MST_DEBUGGER_API mst_status mst_debugger_stop(mst_debugger* debugger);

#ifdef __cplusplus
}
#endif

#endif
