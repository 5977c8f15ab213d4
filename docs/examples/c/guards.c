/* Three guards and a thief in a yard with a thicket. This program is their game engine: it walks them, and says who can
 * see whom. The hosts in ../csharp, ../lua, ../python and ../rust tell the same story, and print the same lines.
 *
 *     gcc -std=c99 -ffp-contract=off guards.c $(pkg-config --cflags --libs mindstack) -lm -o guards
 *     ./guards ../guards [--save FILE | --resume FILE]
 *
 * --save also writes the half-way save to FILE, and --resume plays the second half from such a file.
 */
#include <mindstack.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BODIES = 4, TICKS = 1200, BATCH = 64 };
static const double DT = 0.05, WALK_SPEED = 1.5, RUN_SPEED = 4, REACH = 1; /* Seconds and metres. */

typedef struct Thicket {
    double x, y, radius;
} Thicket;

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

typedef struct Game {
    mst_world* world;
    mst_agent agents[BODIES];
    mst_vec3 positions[BODIES];
    mst_command moves[BODIES]; /* The row that started each one's movement; its task is 0 if there is none. */
    mst_state_info states[BODIES];
} Game;

static void fail(const char* what, const char* detail) {
    fprintf(stderr, "%s%s\n", what, detail);
    exit(2);
}

static void check(mst_status status) {
    if (status != MST_OK) fail(mst_last_error(), "");
}

static void* allocate(size_t size) {
    void* bytes = malloc(size + 1);
    if (!bytes) fail("out of memory", "");
    return bytes;
}

static void* read_file(const char* path, size_t* size) {
    enum { MOST = 1 << 20 };
    FILE* file = fopen(path, "rb");
    if (!file) fail("cannot open ", path);
    void* bytes = allocate(MOST);
    *size = fread(bytes, 1, MOST, file);
    if (!feof(file) || fclose(file) != 0) fail("cannot read all of ", path);
    return bytes;
}

static void load_definitions(mst_library* library, const char* folder, const char* name) {
    char path[4096];
    size_t size;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    void* bytes = read_file(path, &size);
    const mst_file file = {name, bytes, size};
    check(mst_library_load_memory(library, &file, 1));
    free(bytes);
}

/* Whether the line of a query passes through the thicket. */
static int blocks(const Thicket* thicket, const mst_query* query) {
    const double dx = (double)query->to.x - query->from.x, dy = (double)query->to.y - query->from.y;
    const double cx = thicket->x - query->from.x, cy = thicket->y - query->from.y;
    const double along = cx * dx + cy * dy, square = dx * dx + dy * dy;
    const double t = along <= 0 ? 0 : along >= square ? 1 : along / square;
    const double x = cx - t * dx, y = cy - t * dy;
    return x * x + y * y < thicket->radius * thicket->radius;
}

static mst_status answer_queries(void* thicket, const mst_query* queries, float* fractions, size_t count) {
    for (size_t i = 0; i < count; ++i)
        if (queries[i].kind == MST_QUERY_SIGHT && blocks(thicket, &queries[i])) fractions[i] = 0;
    return MST_OK;
}

static void carry_out(Game* game, const mst_command* row) {
    mst_command* move = &game->moves[row->key - 1];
    if (row->kind != MST_COMMAND_TASK_START && row->kind != MST_COMMAND_TASK_RESUME) {
        if (row->task == move->task) move->task = 0;
    } else if (row->name == mst_symbol_of("attack")) { /* It takes no time here. */
        check(mst_world_finish_task(game->world, row->task, MST_OUTCOME_SUCCEEDED));
    } else { /* walkTo, runTo, steerTo or turnTo. */
        *move = *row;
    }
}

static void advance(Game* game, size_t body) {
    mst_command* move = &game->moves[body];
    mst_vec3* position = &game->positions[body];
    const mst_vec3 goal = move->subject_key ? game->positions[move->subject_key - 1] : move->position;
    const double dx = (double)goal.x - position->x, dy = (double)goal.y - position->y;
    const double distance = sqrt(dx * dx + dy * dy);
    if (distance > 0) {
        const mst_vec3 facing = {(float)dx, (float)dy, 0};
        check(mst_world_set_facings(game->world, &game->agents[body], 1, &facing, 0));
    }
    if (move->name == mst_symbol_of("turnTo") || distance <= REACH) {
        check(mst_world_finish_task(game->world, move->task, MST_OUTCOME_SUCCEEDED));
        move->task = 0;
    } else {
        const double share = (move->name == mst_symbol_of("runTo") ? RUN_SPEED : WALK_SPEED) * DT / distance;
        position->x = (float)(position->x + dx * share);
        position->y = (float)(position->y + dy * share);
    }
}

static void run_frame(Game* game, int tick) {
    mst_command rows[BATCH];
    mst_state_info states[BODIES];
    mst_event event;
    size_t count;

    for (size_t body = 0; body < BODIES; ++body)
        if (game->moves[body].task) advance(game, body);
    check(mst_world_set_positions(game->world, game->agents, BODIES, game->positions, 0));
    check(mst_world_tick(game->world, DT));
    do {
        check(mst_world_drain_commands(game->world, rows, BATCH, &count));
        for (size_t i = 0; i < count; ++i) carry_out(game, &rows[i]);
    } while (count == BATCH);
    check(mst_world_drain_events(game->world, &event, 1, &count));
    if (count) fail(event.text, "");

    check(mst_world_get_top_states(game->world, game->agents, BODIES, states, 0));
    for (size_t body = 0; body < BODIES; ++body) {
        const char* name;
        if (states[body].name == game->states[body].name) continue;
        game->states[body] = states[body];
        check(mst_world_text(game->world, states[body].name, &name));
        printf("tick %d: %s is in %s\n", tick, CAST[body].name, name);
    }
}

static void begin(Game* game, const mst_library* library, const mst_host_def* host) {
    mst_settings_def settings;
    check(mst_settings_def_init(&settings, sizeof settings));
    settings.seed = 7;
    check(mst_world_create(library, &settings, host, &game->world));
    for (size_t body = 0; body < BODIES; ++body) {
        const uint64_t key = body + 1;
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.keys = &key;
        def.positions = def.route = CAST[body].route;
        def.route_count = 2;
        check(mst_world_spawn(game->world, CAST[body].archetype, &def, &game->agents[body], 1));
        game->positions[body] = CAST[body].route[0];
    }
}

/* All that this engine knows is in the World, so the save is enough to go on from. */
static void resume(Game* game, const mst_library* library, const mst_host_def* host, const void* save, size_t size) {
    mst_command rows[BATCH];
    size_t count;
    memset(game, 0, sizeof *game);
    check(mst_world_create_from_save(library, save, size, host, &game->world));
    for (size_t body = 0; body < BODIES; ++body) check(mst_world_find(game->world, body + 1, &game->agents[body]));
    check(mst_world_get_positions(game->world, game->agents, BODIES, game->positions, 0));
    check(mst_world_get_top_states(game->world, game->agents, BODIES, game->states, 0));
    check(mst_world_open_host_tasks(game->world, rows, BATCH, &count));
    for (size_t i = 0; i < count; ++i) carry_out(game, &rows[i]);
    printf("loaded the save\n");
}

int main(int argc, char** argv) {
    const char* save_to = argc == 4 && strcmp(argv[2], "--save") == 0 ? argv[3] : NULL;
    const char* resume_from = argc == 4 && strcmp(argv[2], "--resume") == 0 ? argv[3] : NULL;
    Thicket thicket = {3, -4, 4};
    Game game = {0};
    mst_library* library;
    mst_host_def host;
    void* save;
    size_t size;
    uint64_t hash;
    if (argc != 2 && !save_to && !resume_from) fail("usage: guards FOLDER [--save FILE | --resume FILE]", "");

    check(mst_library_create(&library));
    load_definitions(library, argv[1], "watchman.plist");
    load_definitions(library, argv[1], "thief.json");
    check(mst_host_def_init(&host, sizeof host));
    host.answer_queries = answer_queries;
    host.user = &thicket;

    if (resume_from) {
        save = read_file(resume_from, &size);
    } else {
        begin(&game, library, &host);
        for (int tick = 0; tick < TICKS / 2; ++tick) run_frame(&game, tick);
        check(mst_world_save(game.world, NULL, 0, &size));
        save = allocate(size);
        check(mst_world_save(game.world, save, size, &size));
        if (save_to) check(mst_world_save_file(game.world, save_to));
        check(mst_world_destroy(game.world));
    }
    resume(&game, library, &host, save, size);
    free(save);
    for (int tick = TICKS / 2; tick < TICKS; ++tick) run_frame(&game, tick);

    check(mst_world_state_hash(game.world, &hash));
    printf("state hash %016llx\n", (unsigned long long)hash);
    check(mst_world_destroy(game.world));
    check(mst_library_destroy(library));
    return 0;
}
