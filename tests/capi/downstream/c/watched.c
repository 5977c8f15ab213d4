/* The least that a game with the debugger does. It prints the address. */
#include <mindstack_debugger.h>

#include <stdio.h>

int main(void) {
    mst_library* library;
    mst_world* world;
    mst_debugger* debugger;
    const char* address;
    mst_bool should_tick;
    if (mst_library_create(&library) || mst_world_create(library, NULL, NULL, &world) ||
        mst_debugger_start(0, NULL, &debugger) || mst_debugger_get_address(debugger, &address) ||
        mst_debugger_serve(debugger, world, &should_tick)) {
        fprintf(stderr, "%s\n", mst_last_error());
        return 1;
    }
    puts(address);
    return !should_tick || mst_debugger_stop(debugger) || mst_world_destroy(world) || mst_library_destroy(library);
}
