/* The native side of ../bench_speed.py: host DEFINITIONS ARCHETYPE. host.mjs makes the same calls, frame for frame. */
#define _POSIX_C_SOURCE 199309L
#include <mindstack.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 100, AGENTS = SIDE * SIDE, THIEF_EVERY = 50, WARM_FRAMES = 30, FRAMES = 60, ROWS = 4096 };

static mst_agent agents[AGENTS];
static mst_vec3 positions[AGENTS];

static void check(mst_status status) {
    if (status == MST_OK) return;
    fprintf(stderr, "%s\n", mst_last_error());
    exit(2);
}

/* In milliseconds. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void tire(void* user, void* self, mst_state_context* state) {
    mst_context_info info;
    float fatigue;
    (void)user, (void)self;
    check(mst_context_get_info(mst_state_base(state), &info, sizeof info));
    check(mst_context_get_value(mst_state_base(state), info.self, "fatigue", &fatigue));
    check(mst_context_set_value(mst_state_base(state), "fatigue", fatigue + 1));
}

static void tire_at_once(void* user, const mst_batch* batch) {
    static float fatigue[AGENTS];
    (void)user;
    check(mst_batch_get_values(batch, "fatigue", fatigue));
    for (size_t row = 0; row < batch->count; ++row) fatigue[row] += 1;
    check(mst_batch_set_values(batch, "fatigue", fatigue));
}

static mst_status answer(void* user, const mst_query* queries, float* fractions, size_t count) {
    (void)user;
    for (size_t row = 0; row < count; ++row) fractions[row] = queries[row].from.x - queries[row].to.x < 10 ? 1 : 0;
    return MST_OK;
}

static mst_world* make_world(const char* definitions) {
    mst_library* library;
    mst_state_def state;
    mst_batch_def batch;
    mst_host_def host;
    mst_world* world;
    check(mst_library_create(&library));
    check(mst_library_load(library, definitions));
    check(mst_state_def_init(&state, sizeof state));
    state.think = tire;
    check(mst_library_add_state(library, "Tire", &state));
    check(mst_batch_def_init(&batch, sizeof batch));
    batch.run = tire_at_once;
    check(mst_library_add_batched_state(library, "TireAtOnce", &batch));
    check(mst_host_def_init(&host, sizeof host));
    host.answer_queries = answer;
    check(mst_world_create(library, NULL, &host, &world));
    check(mst_library_destroy(library));
    return world;
}

/* It returns how many rows the World had for the host. */
static size_t run_frame(mst_world* world, int frame) {
    static mst_command rows[ROWS];
    static mst_task tasks[ROWS];
    const uint32_t outcome = MST_OUTCOME_SUCCEEDED;
    size_t count, total = 0;
    for (int body = 0; body < AGENTS; ++body) {
        const int column = body % SIDE, row = body / SIDE;
        positions[body].x = (float)(4 * column + (body + frame) % 8 * 0.25);
        positions[body].y = (float)(4 * row);
    }
    check(mst_world_set_positions(world, agents, AGENTS, positions, 0));
    check(mst_world_tick(world, 0.125));
    do {
        size_t started = 0;
        check(mst_world_drain_commands(world, rows, ROWS, &count));
        for (size_t row = 0; row < count; ++row)
            if (rows[row].kind == MST_COMMAND_TASK_START) tasks[started++] = rows[row].task;
        check(mst_world_finish_tasks(world, tasks, started, 0, &outcome, 1));
        total += count;
    } while (count == ROWS);
    return total;
}

int main(int argc, char** argv) {
    static float fatigue[AGENTS];
    static double alert_levels[AGENTS];
    double sum = 0;
    size_t rows = 0;
    if (argc != 3) return 2;
    mst_world* world = make_world(argv[1]);
    check(mst_world_spawn(world, argv[2], NULL, agents, AGENTS));
    for (int body = 0; body < AGENTS; body += THIEF_EVERY) {
        check(mst_world_set_archetype(world, &agents[body], 1, NULL));
        check(mst_world_set_tags(world, &agents[body], 1, "Player", 1));
    }

    for (int frame = 0; frame < WARM_FRAMES; ++frame) run_frame(world, frame);
    const double start = now();
    for (int frame = 0; frame < FRAMES; ++frame) rows += run_frame(world, WARM_FRAMES + frame);
    const double milliseconds = (now() - start) / FRAMES;

    check(mst_world_get_values(world, agents, AGENTS, "fatigue", fatigue, 0));
    check(mst_world_get_alert_levels(world, agents, AGENTS, alert_levels, 0));
    for (int body = 0; body < AGENTS; ++body) sum += fatigue[body] + alert_levels[body];
    printf("%f %zu %.17g\n", milliseconds, rows, sum);
    check(mst_world_destroy(world));
    return 0;
}
