/* Loads definitions from a folder, and writes and reads a save there, for ./dev cross to try a Windows share with.
 *
 *     files FOLDER      which holds the files of docs/examples/guards
 */
#include <mindstack.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(mst_status status) {
    if (status == MST_OK) return;
    fprintf(stderr, "%s\n", mst_last_error());
    exit(2);
}

static void print_hash(const char* when, mst_world* world) {
    uint64_t hash;
    check(mst_world_state_hash(world, &hash));
    printf("%s: %016" PRIx64 "\n", when, hash);
}

int main(int argc, char** argv) {
    char save[1024];
    mst_library* library;
    mst_world *world, *loaded;
    size_t changed;
    mst_agent agent;
    if (argc != 2) return 2;
    snprintf(save, sizeof save, "%s/world.save", argv[1]);

    check(mst_library_create(&library));
    check(mst_library_load(library, argv[1]));
    check(mst_library_refresh(library, &changed));
    check(mst_world_create(library, NULL, NULL, &world));
    check(mst_world_save_file(world, save));

    /* The second save has to replace the first. */
    check(mst_world_spawn(world, "watchman", NULL, &agent, 1));
    check(mst_world_save_file(world, save));
    print_hash("saved", world);
    check(mst_world_create_from_file(library, save, NULL, &loaded));
    print_hash("loaded", loaded);

    check(mst_library_forget(library, argv[1]));
    check(mst_world_destroy(loaded));
    check(mst_world_destroy(world));
    check(mst_library_destroy(library));
    return 0;
}
