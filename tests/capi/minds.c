/* Stories of States and Tasks written in C. */
#include <stdlib.h>
#include <string.h>

#include "host.h"

static void obey(void* name, void* self, mst_state_context* state, const mst_message* message) {
    const mst_payload payload = {.number = 42, .position = {1, 2, 3}, .has_position = 1};
    mst_message entered_with;
    if (message->name == mst_symbol_of("PUSH")) {
        OK(mst_state_push(state, "B", &payload));
        EXPECT(mst_state_switch(state, "C", NULL) == MST_REFUSED);
    } else if (message->name == mst_symbol_of("SWITCH")) {
        OK(mst_state_get_payload(state, &entered_with));
        EXPECT(entered_with.payload.number == 42 && entered_with.payload.position.z == 3);
        OK(mst_state_switch(state, "C", NULL));
    } else {
        OK(mst_state_end(state, "done", NULL));
    }
}

void states_push_switch_and_end(void) {
    const char* const names[] = {"A", "B", "C"};
    begin("");
    for (int i = 0; i < 3; ++i) {
        mst_state_def def = noting_state(names[i]);
        def.on_message = obey;
        add_state(&def);
    }
    start();
    const mst_agent agent = spawn_at("A", 0, NULL);
    tell(agent, "PUSH");
    EXPECT_TEXT(stack(agent), "A, B");
    EXPECT(strlen(events()) > 0);
    tell(agent, "SWITCH");
    EXPECT_TEXT(stack(agent), "A, C");
    tell(agent, "END");
    EXPECT_TEXT(notes(), "A.enter, A.suspend, B.enter, B.exit, C.enter, C.exit, A.resume done");
    finish();
    EXPECT_TEXT(notes(), "A.exit");
}

/* A State that keeps its fields on the heap, as one written in a managed language would. */
typedef struct Grudge {
    uint32_t thinks;
    mst_agent foe;
} Grudge;
static int grudges, reads_too_much;
static Grudge last_grudge;

static mst_status make_grudge(void* name, void* self) {
    ++grudges;
    *(Grudge**)self = calloc(1, sizeof(Grudge));
    return MST_OK;
}
static void free_grudge(void* name, void* self) {
    --grudges;
    free(*(Grudge**)self);
}
static mst_status save_grudge(void* name, const void* self, mst_writer* writer) {
    const Grudge* grudge = *(Grudge* const*)self;
    OK(mst_writer_write(writer, &grudge->thinks, sizeof grudge->thinks));
    return mst_writer_write_agent(writer, grudge->foe);
}
static mst_status restore_grudge(void* name, void* self, mst_reader* reader) {
    Grudge* grudge = *(Grudge**)self;
    OK(mst_reader_read(reader, &grudge->thinks, sizeof grudge->thinks));
    OK(mst_reader_read_agent(reader, &grudge->foe));
    if (reads_too_much) EXPECT(mst_reader_read_agent(reader, &grudge->foe) == MST_BAD_SAVE);
    return MST_OK;
}
static void nurse_grudge(void* name, void* self, mst_state_context* state) {
    Grudge* grudge = *(Grudge**)self;
    if (grudge->thinks++ == 0)
        OK(mst_context_nearest_neighbor(mst_state_base(state), NULL, MST_STANCE_ANY, &grudge->foe));
    last_grudge = *grudge;
}

void a_state_with_hooks_of_its_own_is_saved(void) {
    static unsigned char saved[1 << 16];
    const uint64_t keys[] = {10, 20};
    mst_agent pair[2], foe;
    size_t size;
    mst_world* copy;
    char difference[256];
    mst_spawn_def spawn;
    mst_load_report report;
    mst_state_def def = noting_state("Grudge");
    begin("archetypes = { brooder = { ai_type = Grudge; neighbor_radius = 5; }; };");
    def.instance_size = sizeof(Grudge*);
    def.think = nurse_grudge;
    def.create = make_grudge;
    def.destroy = free_grudge;
    EXPECT(mst_library_add_state(library, "Grudge", &def) == MST_INVALID_ARGUMENT);
    def.save = save_grudge;
    def.restore = restore_grudge;
    add_state(&def);
    start();
    OK(mst_spawn_def_init(&spawn, sizeof spawn));
    spawn.keys = &keys[0];
    OK(mst_world_spawn(world, "brooder", &spawn, &pair[0], 1));
    spawn.keys = &keys[1];
    OK(mst_world_spawn(world, NULL, &spawn, &pair[1], 1));
    run(1);

    OK(mst_world_save(world, saved, sizeof saved, &size));
    OK(mst_world_create_from_save(library, saved, size, NULL, &copy));
    EXPECT_TEXT(notes(), "Grudge.enter");
    OK(mst_world_tick(copy, 0.125));
    EXPECT(last_grudge.thinks == 9 && last_grudge.foe == pair[1]);
    run(0.125);
    EXPECT(mst_world_load_in_place(world, saved, size - 1) == MST_BAD_SAVE);
    OK(mst_world_first_difference(world, copy, difference, sizeof difference, &size));
    EXPECT_TEXT(difference, "");
    reads_too_much = 1;
    OK(mst_world_reload(copy));
    reads_too_much = 0;
    OK(mst_world_get_load_report(copy, &report, sizeof report));
    EXPECT(strstr(report.notes, "read past the end") != NULL);
    OK(mst_world_destroy(copy));

    OK(mst_world_export_agents(world, pair, 2, saved, sizeof saved, &size));
    OK(mst_world_remove(world, pair, 2));
    OK(mst_world_import_agents(world, saved, size));
    OK(mst_world_find(world, keys[1], &foe));
    EXPECT(foe != pair[1]);
    OK(mst_world_imported_agents(world, pair, 2, &size));
    run(0.125);
    EXPECT(last_grudge.thinks == 10 && last_grudge.foe == foe && pair[1] == foe);
    finish();
    EXPECT(grudges == 0);
}

static uint32_t counted[2];
static void count_one(void* name, void* self, mst_state_context* state) { counted[0] = ++*(uint32_t*)self; }
static void count_two(void* name, void* self, mst_state_context* state) {
    for (int i = 0; i < 2; ++i) counted[i] = ++((uint32_t*)self)[i];
}

void plain_states_roll_back_and_reload(void) {
    mst_snapshot* snapshot;
    mst_load_report report;
    uint64_t first, second;
    mst_state_def def = noting_state("Count");
    begin("");
    def.instance_size = sizeof(uint32_t);
    def.think = count_one;
    add_state(&def);
    start();
    spawn_at("Count", 0, NULL);
    run(1);
    OK(mst_snapshot_create(&snapshot));
    OK(mst_world_snapshot(world, snapshot));
    run(1);
    OK(mst_world_state_hash(world, &first));
    OK(mst_world_restore(world, snapshot));
    run(1);
    OK(mst_world_state_hash(world, &second));
    EXPECT(counted[0] == 16 && first == second);
    OK(mst_snapshot_destroy(snapshot));

    def.instance_size = 2 * sizeof(uint32_t);
    def.think = count_two;
    add_state(&def);
    OK(mst_world_reload(world));
    OK(mst_world_get_load_report(world, &report, sizeof report));
    run(0.125);
    EXPECT(counted[0] == 17 && counted[1] == 1 && report.states_kept == 1 && report.states_dropped == 0);
    finish();
}

static void hand_out(void* name, void* self, mst_state_context* state) {
    const mst_arguments bell = {.text = "bell", .number = 0.25}, there = {.position = {4, 5, 6}, .has_position = 1};
    mst_task_options soon;
    const mst_arguments for_ever = {.text = "gong", .number = 1e9};
    OK(mst_task_options_init(&soon, sizeof soon));
    soon.timeout = 0.5;
    OK(mst_state_push_task(state, "action", "Ring", &bell, NULL, NULL));
    OK(mst_state_queue_task(state, "action", "Ring", &for_ever, &soon, NULL));
    OK(mst_state_push_task(state, "movement", "walk", &there, NULL, NULL));
}
static const char* const outcomes[] = {"succeeded", "failed", "timed out", "cancelled"};
static void hear_result(void* name, void* self, mst_state_context* state, const mst_task_result* result) {
    note(text(result->lane), text(result->name), outcomes[result->outcome]);
}
static void start_ringing(void* user, void* self, mst_task_context* task) {
    mst_arguments arguments;
    OK(mst_task_get_arguments(task, &arguments));
    *(double*)self = arguments.number;
    note("Ring", "start", arguments.text);
    EXPECT(mst_state_end((mst_state_context*)task, NULL, NULL) == MST_INVALID_ARGUMENT);
}
static uint32_t ring(void* user, void* self, mst_task_context* task) {
    double elapsed;
    OK(mst_task_get_elapsed(task, &elapsed));
    return elapsed < *(double*)self ? MST_TASK_RUNNING : MST_TASK_SUCCEEDED;
}
static void stop_ringing(void* user, void* self, mst_task_context* task, uint32_t outcome) {
    note("Ring", "stop", outcomes[outcome]);
}

void tasks_run_in_c_and_on_the_host(void) {
    mst_command row, open;
    size_t count;
    mst_task_def task;
    mst_state_def def = noting_state("Ringer");
    begin("");
    def.enter = hand_out;
    def.on_task_finished = hear_result;
    add_state(&def);
    OK(mst_task_def_init(&task, sizeof task));
    task.instance_size = sizeof(double);
    task.start = start_ringing;
    task.think = ring;
    task.stop = stop_ringing;
    OK(mst_library_add_task(library, "Ring", &task));
    start();
    const mst_agent agent = spawn_at("Ringer", 0, NULL);
    run(2);
    EXPECT_TEXT(notes(), "Ring.start bell, Ring.stop succeeded, action.Ring succeeded, "
                         "Ring.start gong, Ring.stop timed out, action.Ring timed out");
    OK(mst_world_drain_commands(world, &row, 1, &count));
    EXPECT(count == 1 && row.kind == MST_COMMAND_TASK_START && row.agent == agent && row.position.z == 6);
    OK(mst_world_open_host_tasks(world, &open, 1, &count));
    EXPECT(count == 1 && open.task == row.task);
    OK(mst_world_finish_task(world, row.task, MST_OUTCOME_FAILED));
    run(0.125);
    EXPECT_TEXT(notes(), "movement.walk failed");
    finish();
}

/* The guard's story. It is searching, and the player is far away. */

static mst_agent guard, player;

static void take_flight(void* name, void* self, mst_state_context* state) { OK(mst_state_switch(state, "Flee", NULL)); }
static void calm_down(void* name, void* self, mst_state_context* state) {
    double elapsed;
    OK(mst_state_get_time_in_state(state, &elapsed));
    if (elapsed < 1) return;
    OK(mst_context_set_alert_level(mst_state_base(state), 0));
    OK(mst_state_end(state, NULL, NULL));
}

static void begin_hunt(int flees, const mst_settings_def* settings, const mst_host_def* host) {
    const char* const names[] = {"Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat", "Flee"};
    const double searching = 12;
    begin("ladders = { five = { maximum = 46; rungs = ("
          "    { state = Idle; decay_time = 6; }, { state = Suspicious; threshold = 6; decay_time = 4; },"
          "    { state = Searching; threshold = 10; decay_time = 8; },"
          "    { state = AgitatedSearching; threshold = 18; decay_time = 5; },"
          "    { state = Combat; threshold = 23; decay_time = 4; needs_enemy = true; }); }; };"
          "archetypes = { sentry = { ladder = five; watched_tags = (Player); sight = { range = 40; }; }; };");
    for (int i = 0; i < 6; ++i) {
        mst_state_def def = noting_state(names[i]);
        if (flees && i == 4) def.enter = take_flight;
        if (i == 5) def.think = calm_down;
        add_state(&def);
    }
    OK(mst_world_create(library, settings, host, &world));
    guard = spawn_at("sentry", 0, NULL);
    player = spawn_at(NULL, 1000, "Player");
    OK(mst_world_set_alert_levels(world, &guard, 1, &searching, 0));
    run(0.125);
    EXPECT_TEXT(stack(guard), "Idle, Suspicious, Searching");
    notes();
}

static void glimpse_player(void) {
    move_to(player, 3);
    OK(mst_world_tick(world, 1));
    move_to(player, 1000);
}

void a_guard_climbs_and_steps_down(void) {
    mst_memory memory;
    mst_rung rungs[5];
    size_t count;
    begin_hunt(0, NULL, NULL);
    glimpse_player();
    EXPECT_TEXT(stack(guard), "Idle, Suspicious, Searching, AgitatedSearching, Combat");
    EXPECT_TEXT(notes(), "Searching.suspend, Combat.enter");
    OK(mst_world_get_memory(world, guard, &memory));
    EXPECT(memory.enemy == player && memory.enemy_position.x == 3);
    OK(mst_world_rungs(world, guard, rungs, 5, &count));
    EXPECT(rungs[4].state == mst_symbol_of("Combat") && rungs[4].threshold == 23 && rungs[4].ceiling == 46);
    run(30);
    EXPECT_TEXT(notes(),
                "Combat.exit, AgitatedSearching.enter, AgitatedSearching.exit, Searching.resume alert_changed, "
                "Searching.exit, Suspicious.enter, Suspicious.exit, Idle.resume alert_changed");
    finish();
}

void a_guard_that_flees_ends_in_idle(void) {
    begin_hunt(1, NULL, NULL);
    glimpse_player();
    EXPECT_TEXT(stack(guard), "Idle, Suspicious, Searching, AgitatedSearching, Flee");
    run(1);
    EXPECT_TEXT(stack(guard), "Idle");
    OK(mst_world_raise_alert_to(world, guard, 20));
    run(0.125);
    EXPECT_TEXT(stack(guard), "Idle, Suspicious, Searching, AgitatedSearching");
    finish();
}

void a_guard_with_no_enemy_stops_short_of_combat(void) {
    begin_hunt(0, NULL, NULL);
    for (int second = 0; second < 5; ++second) {
        OK(mst_world_raise_alert_to(world, guard, 46));
        run(1);
        EXPECT_TEXT(stack(guard), "Idle, Suspicious, Searching, AgitatedSearching");
    }
    EXPECT(strstr(notes(), "Combat") == NULL);
    finish();
}

static mst_status all_walls(void* asked, const mst_query* queries, float* fractions, size_t count) {
    EXPECT(count == 1 && queries->kind == MST_QUERY_SIGHT && queries->agent == guard && queries->subject == player);
    fractions[0] = 0;
    ++*(int*)asked;
    return MST_OK;
}

void the_host_answers_sight_queries(void) {
    int asked = 0;
    const float clear = 1;
    mst_query query;
    mst_agent seen = 0;
    size_t count;
    mst_host_def host;
    mst_settings_def settings;
    OK(mst_host_def_init(&host, sizeof host));
    host.answer_queries = all_walls;
    host.user = &asked;
    begin_hunt(0, NULL, &host);
    glimpse_player();
    EXPECT(asked == 1);
    EXPECT_TEXT(notes(), "");
    finish();

    OK(mst_settings_def_init(&settings, sizeof settings));
    settings.buffered_queries = 1;
    begin_hunt(0, &settings, NULL);
    move_to(player, 3);
    run(0.125);
    OK(mst_world_drain_queries(world, &query, 1, &count));
    EXPECT(count == 1 && query.from.x == 3);
    OK(mst_world_answer_queries(world, &query.id, sizeof query, &clear, 0, 1));
    run(0.125);
    OK(mst_world_seen(world, guard, &seen, 1, &count));
    EXPECT(seen == player);
    finish();
}
