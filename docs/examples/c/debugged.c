/* A game with the live debugger in it. Three guards patrol a walled yard, and a thief goes round and round it.
 *
 *     gcc debugged.c $(pkg-config --cflags --libs mindstack_debugger) -lm -o debugged
 *     ./debugged ../guards [PORT]
 *
 * It prints the address to open, and plays in real time until Ctrl-C.
 */
#include <mindstack_debugger.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

enum { BODIES = 4, WALLS = 6, BATCH = 64, TICKS_A_SECOND = 20 };
static const float WALK_SPEED = 1.5F, RUN_SPEED = 4, REACH = 1; /* Metres. */

/* The first four close the yard. The other two block sight, though in this small game anyone can climb over them. */
static const mst_wall YARD[WALLS] = {{{-22, -12, 0}, {26, -12, 0}}, {{26, -12, 0}, {26, 14, 0}},
                                     {{26, 14, 0}, {-22, 14, 0}},   {{-22, 14, 0}, {-22, -12, 0}},
                                     {{-12, -2, 0}, {0, -2, 0}},    {{14, 4, 0}, {22, 4, 0}}};

/* Each starts at the first point of its route. Its key is its index plus 1. */
static const struct {
    const char* name;
    const char* archetype;
    mst_vec3 route[2];
} CAST[BODIES] = {
    {"Ada", "watchman", {{-8, 6, 0}, {8, 6, 0}}},
    {"Bram", "watchman", {{10, -6, 0}, {10, 8, 0}}},
    {"Cole", "watchman", {{24, 12, 0}, {16, 12, 0}}},
    {"the thief", "thief", {{-20, -9, 0}, {14, -2, 0}}},
};

static mst_world* world;
static mst_agent agents[BODIES];
static mst_vec3 positions[BODIES];
static mst_command moves[BODIES]; /* The row that started each one's movement; its task is 0 if there is none. */

static void check(mst_status status) {
    if (status == MST_OK) return;
    fprintf(stderr, "%s\n", mst_last_error());
    exit(2);
}

/* Whether two points lie on different sides of the line through `from` and `to`. */
static int straddle(mst_vec3 from, mst_vec3 to, mst_vec3 one, mst_vec3 other) {
    const float dx = to.x - from.x, dy = to.y - from.y;
    return (dx * (one.y - from.y) > dy * (one.x - from.x)) != (dx * (other.y - from.y) > dy * (other.x - from.x));
}

static mst_status answer_queries(void* user, const mst_query* queries, float* fractions, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; ++i)
        for (const mst_wall* wall = YARD; wall != YARD + WALLS; ++wall)
            if (queries[i].kind == MST_QUERY_SIGHT && straddle(wall->from, wall->to, queries[i].from, queries[i].to) &&
                straddle(queries[i].from, queries[i].to, wall->from, wall->to))
                fractions[i] = 0;
    return MST_OK;
}

static void walk(size_t body) {
    mst_command* move = &moves[body];
    const mst_vec3 goal = move->subject_key ? positions[move->subject_key - 1] : move->position;
    const mst_vec3 way = {goal.x - positions[body].x, goal.y - positions[body].y, 0};
    const float distance = hypotf(way.x, way.y);
    if (distance > 0) check(mst_world_set_facings(world, &agents[body], 1, &way, 0));
    if (move->name == mst_symbol_of("turnTo") || distance <= REACH) {
        check(mst_world_finish_task(world, move->task, MST_OUTCOME_SUCCEEDED));
        move->task = 0;
        return;
    }
    const float stride = (move->name == mst_symbol_of("runTo") ? RUN_SPEED : WALK_SPEED) / TICKS_A_SECOND;
    positions[body].x += way.x / distance * stride;
    positions[body].y += way.y / distance * stride;
}

static void run_frame(void) {
    mst_command rows[BATCH];
    size_t count;
    for (size_t body = 0; body < BODIES; ++body)
        if (moves[body].task) walk(body);
    check(mst_world_set_positions(world, agents, BODIES, positions, 0));
    check(mst_world_tick(world, 1.0 / TICKS_A_SECOND));
    check(mst_world_drain_commands(world, rows, BATCH, &count));
    for (const mst_command* row = rows; row != rows + count; ++row) {
        const int starts = row->kind == MST_COMMAND_TASK_START || row->kind == MST_COMMAND_TASK_RESUME;
        if (starts && row->name == mst_symbol_of("attack")) /* It takes no time here. */
            check(mst_world_finish_task(world, row->task, MST_OUTCOME_SUCCEEDED));
        else if (starts && row->key != 0)
            moves[row->key - 1] = *row;
        else if (row->key != 0 && row->task == moves[row->key - 1].task)
            moves[row->key - 1].task = 0;
    }
}

static void begin(const char* folder) {
    mst_library* library;
    mst_host_def host;
    check(mst_library_create(&library));
    /* Files that are loaded by path can be edited, and reloaded from the debugger. */
    check(mst_library_load(library, folder));
    check(mst_host_def_init(&host, sizeof host));
    host.answer_queries = answer_queries;
    check(mst_world_create(library, NULL, &host, &world));
    check(mst_library_destroy(library));
    for (size_t body = 0; body < BODIES; ++body) {
        const uint64_t key = body + 1;
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.keys = &key;
        def.positions = def.route = CAST[body].route;
        def.route_count = 2;
        check(mst_world_spawn(world, CAST[body].archetype, &def, &agents[body], 1));
        check(mst_world_set_label(world, agents[body], CAST[body].name));
        positions[body] = CAST[body].route[0];
    }
}

int main(int argc, char** argv) {
    const struct timespec frame = {.tv_nsec = 1000000000 / TICKS_A_SECOND};
    mst_debugger* debugger;
    mst_monitor* monitor;
    const char* address;
    if (argc != 2 && argc != 3) {
        fputs("usage: debugged FOLDER [PORT]\n", stderr);
        return 2;
    }
    begin(argv[1]);

    check(mst_debugger_start(argc == 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0, NULL, &debugger));
    check(mst_debugger_get_monitor(debugger, &monitor));
    check(mst_monitor_set_walls(monitor, YARD, WALLS, 0));
    check(mst_debugger_get_address(debugger, &address));
    printf("Open %s\n", address);
    fflush(stdout);

    for (;;) {
        mst_bool should_tick;
        check(mst_debugger_serve(debugger, world, &should_tick));
        if (should_tick) run_frame();
        thrd_sleep(&frame, NULL);
    }
}
