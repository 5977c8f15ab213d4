/* A crowd of Brains, for ./dev cross. Each tick it prints digests of every neighbor list and of the bits of every
 * score, which are the vector kernels' work. It takes the arguments of docs/examples/c/guards.c.
 */
#include <mindstack.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An odd number of agents leaves the last vector partly filled. */
enum { AGENTS = 501, WALKERS = 334, FORAGERS = 60, TICKS = 12, MOST_OPTIONS = 2 * AGENTS + 3 };

typedef struct Digest {
    uint64_t hash;
    unsigned items;
} Digest;

static void check(mst_status status) {
    if (status == MST_OK) return;
    fprintf(stderr, "%s\n", mst_last_error());
    exit(2);
}

static void add(Digest* digest, uint64_t item) {
    digest->hash = (digest->hash ^ item) * 0x9E3779B97F4A7C15U;
    digest->hash ^= digest->hash >> 32;
    ++digest->items;
}

static void add_bits(Digest* digest, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    add(digest, bits);
}

/* From 0 to `most`. */
static float draw(Digest* stream, float most) {
    add(stream, stream->items);
    return (float)(stream->hash >> 40) / (1 << 24) * most;
}

static void run_frame(mst_world* world, const mst_agent* agents, int tick) {
    static mst_option options[MOST_OPTIONS];
    Digest stream = {(uint64_t)tick + 1, 0}, lists = {0, 0}, scores = {0, 0};
    uint64_t hash;

    for (size_t i = 0; i < AGENTS; ++i) {
        mst_vec3 position;
        const float hunger = draw(&stream, 100);
        position.x = draw(&stream, 100);
        position.y = draw(&stream, 100);
        position.z = draw(&stream, 10);
        /* On odd ticks half of the crowd is far off, which makes the grid's keys wrap around. */
        if (tick % 2 == 1 && i % 2 == 1) position.x -= 300000;
        check(mst_world_set_positions(world, &agents[i], 1, &position, 0));
        check(mst_world_set_values(world, &agents[i], 1, "hunger", &hunger, 0));
    }
    check(mst_world_tick(world, 0.25));

    for (size_t i = 0; i < AGENTS; ++i) {
        mst_agent neighbors[AGENTS];
        size_t count;
        check(mst_world_neighbors(world, agents[i], neighbors, AGENTS, &count));
        for (size_t at = 0; at < count; ++at) add(&lists, neighbors[at]);
        check(mst_world_explain(world, agents[i], options, MOST_OPTIONS, &count));
        for (const mst_option* option = options; option != options + count; ++option) {
            add_bits(&scores, option->score);
            for (size_t at = 0; at < option->consideration_count; ++at) {
                add_bits(&scores, option->considerations[at].input);
                add_bits(&scores, option->considerations[at].score);
            }
        }
    }
    if (lists.items < AGENTS || scores.items < lists.items) {
        fprintf(stderr, "tick %d has too few neighbors or scores to show anything\n", tick);
        exit(1);
    }
    check(mst_world_state_hash(world, &hash));
    printf("tick %d: %u neighbors %016llx, %u numbers %016llx, state hash %016llx\n", tick, lists.items,
           (unsigned long long)lists.hash, scores.items, (unsigned long long)scores.hash, (unsigned long long)hash);
}

int main(int argc, char** argv) {
    static mst_agent agents[AGENTS];
    mst_library* library;
    mst_world* world;
    mst_host_def host;
    size_t count;
    if (argc != 4) {
        fprintf(stderr, "usage: crowd DEFINITIONS --save|--resume FILE\n");
        return 2;
    }
    check(mst_library_create(&library));
    check(mst_library_load(library, argv[1]));
    check(mst_host_def_init(&host, sizeof host));
    host.threads = 2;

    if (strcmp(argv[2], "--save") == 0) {
        check(mst_world_create(library, NULL, &host, &world));
        check(mst_world_spawn(world, "walker", NULL, agents, WALKERS));
        check(mst_world_spawn(world, "gambler", NULL, agents + WALKERS, AGENTS - WALKERS - FORAGERS));
        check(mst_world_spawn(world, "forager", NULL, agents + AGENTS - FORAGERS, FORAGERS));
        for (int tick = 0; tick < TICKS / 2; ++tick) run_frame(world, agents, tick);
        check(mst_world_save_file(world, argv[3]));
    } else {
        check(mst_world_create_from_file(library, argv[3], &host, &world));
        check(mst_world_agents(world, agents, AGENTS, &count));
    }
    printf("from the save on\n");
    for (int tick = TICKS / 2; tick < TICKS; ++tick) run_frame(world, agents, tick);

    check(mst_world_destroy(world));
    check(mst_library_destroy(library));
    return 0;
}
