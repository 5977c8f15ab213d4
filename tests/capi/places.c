/* Stories of homes, archetypes and the origin, and of inputs that read the World. */
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "host.h"

static mst_memory memory_of(mst_agent agent) {
    mst_memory memory;
    OK(mst_world_get_memory(world, agent, &memory));
    return memory;
}

void the_host_sets_a_home(void) {
    const mst_vec3 gate = {4, 5, 0}, tower = {9, 9, 0}, north = {0, 2, 0}, nowhere = {0, 0, 0};
    begin("");
    start();
    const mst_agent guard = spawn_at("guard", 1, NULL);
    OK(mst_world_set_home(world, guard, &gate, &north));
    EXPECT(memory_of(guard).home.y == 5 && memory_of(guard).home_facing.y == 1);
    EXPECT(mst_world_set_home(world, guard, &tower, &nowhere) == MST_INVALID_ARGUMENT);
    EXPECT(memory_of(guard).home.y == 5);
    OK(mst_world_set_home(world, guard, &tower, NULL));
    EXPECT(memory_of(guard).home.y == 9 && memory_of(guard).home_facing.y == 1);
    finish();
}

void the_host_changes_archetypes(void) {
    const mst_state_def crawl = noting_state("Crawl"), fly = noting_state("Fly");
    mst_archetype_info info;
    mst_bool has_wings;
    begin("archetypes = { grub = { ai_type = Crawl; }; moth = { ai_type = Fly; tags = (Winged); }; };");
    add_state(&crawl);
    add_state(&fly);
    start();
    const mst_agent agents[] = {spawn_at("grub", 0, NULL), spawn_at(NULL, 0, NULL)};
    OK(mst_world_remove(world, &agents[1], 1));
    EXPECT(mst_world_set_archetype(world, agents, 1, "mouth") == MST_INVALID_ARGUMENT);
    EXPECT_TEXT(notes(), "Crawl.enter");
    EXPECT(mst_world_set_archetype(world, agents, 2, "moth") == MST_ROWS_SKIPPED);
    EXPECT_TEXT(notes(), "Crawl.exit, Fly.enter");
    OK(mst_world_get_archetype_info(world, agents[0], &info, sizeof info));
    OK(mst_world_have_tag(world, agents, 1, "Winged", &has_wings, 0));
    EXPECT(info.name == mst_symbol_of("moth") && has_wings);
    OK(mst_world_set_archetype(world, agents, 1, NULL));
    EXPECT_TEXT(notes(), "Fly.exit");
    EXPECT_TEXT(stack(agents[0]), "");
    finish();
}

/* The x of the places that the State and the Task keep, and of the Task's argument, at their latest thinks. */
static float state_x, task_x, argument_x;

static void shift_place(void* user, void* x, const mst_vec3* offset) {
    EXPECT(mst_world_shift_origin(world, offset) == MST_BUSY);
    *(float*)x += offset->x;
}

static void set_out(void* user, void* x, mst_state_context* state) {
    const mst_arguments well = {.position = {3, 0, 0}, .has_position = 1};
    *(float*)x = 1;
    OK(mst_state_push_task(state, "movement", "Walk", &well, NULL, NULL));
}

static void show_state(void* user, void* x, mst_state_context* state) { state_x = *(float*)x; }
static void start_walking(void* user, void* x, mst_task_context* task) { *(float*)x = 2; }

static uint32_t show_task(void* user, void* x, mst_task_context* task) {
    mst_arguments arguments;
    OK(mst_task_get_arguments(task, &arguments));
    task_x = *(float*)x;
    argument_x = arguments.position.x;
    return MST_TASK_RUNNING;
}

void states_and_tasks_follow_a_shift_of_the_origin(void) {
    const mst_vec3 offset = {100, 0, 0}, not_finite = {NAN, 0, 0};
    mst_state_def state, without_hook = noting_state("Stay");
    mst_task_def task;
    mst_vec3 position;
    begin("");
    OK(mst_state_def_init(&state, sizeof state));
    OK(mst_task_def_init(&task, sizeof task));
    state.instance_size = task.instance_size = sizeof(float);
    state.shift_origin = task.shift_origin = shift_place;
    state.enter = set_out;
    state.think = show_state;
    task.start = start_walking;
    task.think = show_task;
    OK(mst_library_add_state(library, "Fetch", &state));
    OK(mst_library_add_task(library, "Walk", &task));
    add_state(&without_hook);
    start();
    const mst_agent agent = spawn_at("Fetch", 4, NULL);
    spawn_at("Stay", 0, NULL);
    run(0.125);
    EXPECT(mst_world_shift_origin(world, &not_finite) == MST_INVALID_ARGUMENT);
    OK(mst_world_shift_origin(world, &offset));
    run(0.125);
    OK(mst_world_get_positions(world, &agent, 1, &position, 0));
    EXPECT(state_x == 101 && task_x == 102 && argument_x == 103 && position.x == 104);
    finish();
}

static const char scales[] =
    "vocabulary = { world_values = { hour = 6; }; };"
    "archetypes = { weigher = { ai_type = Weigh; values = { load = 0; reading = 0; }; faction = guild; }; };"
    "brains = { Weigh = { behaviours = { weigh = { duration = instant; considerations = ({ input = heft; });"
    "                                              on_start = (\"setValue: reading (heft)\"); }; }; }; };";

static void add_heft(mst_input_fn evaluate, void* user) {
    mst_input_def def;
    OK(mst_input_def_init(&def, sizeof def));
    def.evaluate = evaluate;
    def.user = user;
    def.thread_safe = 1;
    OK(mst_library_add_input(library, "heft", &def));
}

enum { CROWD = 2000 };
static mst_agent crowd[CROWD];

/* Agent i stands at x = i, with a load of 2 * i. */
static void spawn_crowd(size_t count) {
    static mst_vec3 positions[CROWD];
    static float loads[CROWD];
    for (size_t row = 0; row < count; ++row) {
        positions[row].x = (float)row;
        loads[row] = 2.0F * (float)row;
    }
    OK(mst_world_spawn(world, "weigher", NULL, crowd, count));
    OK(mst_world_set_positions(world, crowd, count, positions, 0));
    OK(mst_world_set_values(world, crowd, count, "load", loads, 0));
}

static mst_status read_everything(void* is_ending, const mst_input_batch* batch, float* out, size_t count) {
    const char* const hour = "hour";
    mst_vec3 vectors[100];
    mst_state_info state;
    mst_agent found;
    mst_symbol faction;
    mst_bool holds;
    uint64_t key;
    double number;
    float light;
    size_t skipped, skipped_count;
    if (*(int*)is_ending) {
        EXPECT(mst_world_get_time(world, &number) == MST_BUSY);
        note("heft", "refused", "");
        return MST_OK;
    }
    EXPECT(mst_world_get_positions(world, crowd, 100, vectors, 0) == MST_ROWS_SKIPPED);
    OK(mst_last_skipped(&skipped, 1, &skipped_count));
    EXPECT(skipped == 70 && vectors[63].x == 63 && vectors[64].x == 64 && vectors[70].x == 0 && vectors[99].x == 99);
    EXPECT(mst_world_get_facings(world, crowd, 1, vectors, 0) == MST_OK && vectors[0].x == 1);
    EXPECT(mst_world_get_time(world, &number) == MST_OK && number == 0.125);
    EXPECT(mst_world_is_alive(world, crowd[70], &holds) == MST_OK && !holds);
    EXPECT(mst_world_find(world, 77, &found) == MST_OK && found == batch->agents[0]);
    EXPECT(mst_world_get_keys(world, &found, 1, &key, 0) == MST_OK && key == 77);
    EXPECT(mst_world_get_lights(world, &found, 1, &light, 0) == MST_OK && light == 1);
    EXPECT(mst_world_have_tag(world, &found, 1, "Tall", &holds, 0) == MST_OK && holds);
    EXPECT(mst_world_get_factions(world, crowd, 1, &faction, 0) == MST_OK && faction == mst_symbol_of("guild"));
    EXPECT(mst_world_get_alert_levels(world, &found, 1, &number, 0) == MST_OK && number == 0);
    EXPECT(mst_world_get_world_values(world, &hour, 1, &number, 0) == MST_OK && number == 6);
    EXPECT(mst_world_get_values(world, NULL, 0, "lode", NULL, 0) == MST_INVALID_ARGUMENT);

    EXPECT(mst_world_get_top_states(world, &found, 1, &state, 0) == MST_BUSY);
    EXPECT(mst_world_set_positions(world, &found, 1, vectors, 0) == MST_BUSY);
    EXPECT(mst_world_tick(world, 1) == MST_BUSY && mst_world_destroy(world) == MST_BUSY);
    note("heft", "read", "");
    return MST_OK;
}

static void try_to_read(void* user, mst_context* context, const mst_command* row) {
    mst_vec3 position;
    EXPECT(mst_world_get_positions(world, &row->agent, 1, &position, 0) == MST_BUSY);
    note("command", "refused", "");
}

void an_input_reads_its_world(void) {
    const char machine[] = "{ GLOBAL = { UPDATE = (\"check: (heft == 0) GO\", peek); GO = ();"
                           "             EXIT = (\"check: (heft == 0) GO\"); }; }";
    const mst_file file = {"Asker.plist", machine, sizeof machine - 1};
    const uint64_t key = 77;
    const char* const tag = "Tall";
    int is_ending = 0;
    mst_command_def peek;
    mst_spawn_def spawn;
    mst_agent asker;
    begin(scales);
    OK(mst_library_load_memory(library, &file, 1));
    add_heft(read_everything, &is_ending);
    OK(mst_command_def_init(&peek, sizeof peek));
    peek.run = try_to_read;
    OK(mst_library_add_command(library, "peek", &peek));
    start();
    spawn_crowd(100);
    OK(mst_world_set_dormant(world, crowd, 100, 1));
    OK(mst_spawn_def_init(&spawn, sizeof spawn));
    spawn.keys = &key;
    spawn.tags = &tag;
    spawn.tag_count = 1;
    OK(mst_world_spawn(world, "Asker.plist", &spawn, &asker, 1));
    OK(mst_world_remove(world, &crowd[70], 1));
    run(0.125);
    EXPECT_TEXT(notes(), "heft.read, command.refused");
    is_ending = 1;
    finish();
    EXPECT_TEXT(notes(), "heft.refused");
}

/* It runs on several threads, where EXPECT must not, so a mistake shows as a fault or a wrong reading. */
static mst_status add_place_to_load(void* user, const mst_input_batch* batch, float* out, size_t count) {
    mst_vec3 position;
    if (mst_world_get_values(world, batch->agents, count, "load", out, 0) != MST_OK) return MST_FAILED;
    for (size_t row = 0; row < count; ++row) {
        if (mst_world_get_positions(world, &batch->agents[row], 1, &position, 0) != MST_OK) return MST_FAILED;
        out[row] += position.x + 1;
    }
    if (mst_world_tick(world, 1) != MST_BUSY) return MST_FAILED;
    return strstr(mst_last_error(), "mst_world_tick") != NULL ? MST_OK : MST_FAILED;
}

void inputs_read_on_several_threads(void) {
    static float readings[CROWD];
    int wrong = 0;
    mst_host_def host;
    begin(scales);
    add_heft(add_place_to_load, NULL);
    OK(mst_host_def_init(&host, sizeof host));
    host.threads = 4;
    OK(mst_world_create(library, NULL, &host, &world));
    spawn_crowd(CROWD);
    run(1);
    OK(mst_world_get_values(world, crowd, CROWD, "reading", readings, 0));
    for (int row = 0; row < CROWD; ++row) wrong += readings[row] != (float)(3 * row + 1);
    EXPECT(wrong == 0);
    finish();
}

void an_input_reads_inside_evaluate_and_explain(void) {
    static double results[CROWD];
    int wrong = 0;
    mst_option option;
    size_t count;
    begin(scales);
    add_heft(add_place_to_load, NULL);
    start();
    spawn_crowd(CROWD);
    OK(mst_world_evaluate(world, crowd, CROWD, NULL, "heft", results, 0));
    for (int row = 0; row < CROWD; ++row) wrong += results[row] != 3 * row + 1;
    EXPECT(wrong == 0);
    OK(mst_world_explain(world, crowd[5], &option, 1, &count));
    EXPECT(count == 1 && option.considerations[0].input == 16);
    finish();
}
