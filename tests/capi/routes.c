/* Stories of waypoints and paths. */
#include <stdio.h>

#include "host.h"

static const mst_vec3 goal = {3, 4, 0};

static void note_waypoint(mst_context* context) {
    mst_waypoint point;
    mst_bool found;
    char words[64];
    OK(mst_context_waypoint(context, &point, &found));
    OK(mst_context_pass_waypoint(context));
    snprintf(words, sizeof words, "%g%s", point.position.x, point.action);
    note("to", found ? words : "nowhere", "");
}

static void note_path(mst_context* context) {
    mst_path_info path;
    char words[64];
    OK(mst_context_path_to(context, &goal, &path, sizeof path));
    snprintf(words, sizeof words, "%g m to x = %g", path.metres, path.end.x);
    note(path.is_known ? "known" : "guessed", path.is_reachable ? "open" : "shut", words);
}

static void obey(void* user, void* self, mst_state_context* state, const mst_message* message) {
    mst_context* const context = mst_state_base(state);
    if (message->name == mst_symbol_of("NEXT"))
        note_waypoint(context);
    else if (message->name == mst_symbol_of("ASK"))
        OK(mst_context_ask_path(context, &goal));
    else if (message->name == mst_symbol_of("GIVE_UP"))
        OK(mst_context_give_up(context, &goal, 2));
    else
        note_path(context);
}

static void begin_with_walkers(void) {
    mst_state_def def;
    begin("");
    OK(mst_state_def_init(&def, sizeof def));
    def.user = "Walk";
    def.on_message = obey;
    add_state(&def);
}

void waypoints_are_walked_there_and_back(void) {
    mst_waypoint route[3] = {{.wait = -1},
                             {.action = "sit", .wait = 2, .position = {5, 0, 0}, .facing = {0, 3, 0}},
                             {.position = {9, 0, 0}}};
    mst_waypoint read[3];
    size_t count;
    int32_t index;
    route[1].has_wait = route[1].has_facing = 1;
    begin_with_walkers();
    start();
    const mst_agent walker = spawn_at("Walk", 6, NULL);
    OK(mst_world_get_waypoint_index(world, walker, &index));
    EXPECT(index == -1);
    tell(walker, "NEXT");
    EXPECT_TEXT(notes(), "to.nowhere");

    OK(mst_world_set_waypoints(world, walker, route, 3, 0, 1));
    OK(mst_world_waypoints(world, walker, read, 3, &count));
    EXPECT(count == 3 && !read[0].has_wait && !read[0].has_facing && read[2].position.x == 9);
    EXPECT(read[1].has_wait && read[1].wait == 2 && read[1].has_facing && read[1].facing.y == 1);
    EXPECT_TEXT(read[0].action, "");
    for (int leg = 0; leg < 4; ++leg) tell(walker, "NEXT");
    EXPECT_TEXT(notes(), "to.5sit, to.9, to.5sit, to.0");
    OK(mst_world_get_waypoint_index(world, walker, &index));
    EXPECT(index == 1);

    /* What comes out can go in again, and now it loops. */
    OK(mst_world_set_waypoints(world, walker, read, 3, 0, 0));
    for (int leg = 0; leg < 3; ++leg) tell(walker, "NEXT");
    EXPECT_TEXT(notes(), "to.5sit, to.9, to.0");
    route[0].has_wait = 1;
    EXPECT(mst_world_set_waypoints(world, walker, route, 3, 0, 0) == MST_INVALID_ARGUMENT);
    EXPECT_TEXT(mst_last_error(), "the wait at waypoint 0 must be finite, and at least 0");
    finish();
}

void paths_are_asked_for_and_given_up(void) {
    const mst_answer answers[2] = {{.fraction = 1, .length = 12}, {.position = {1, 1, 0}, .has_position = 1}};
    mst_settings_def settings;
    mst_host_def host = default_host();
    mst_query queries[4];
    size_t count;
    begin_with_walkers();
    OK(mst_settings_def_init(&settings, sizeof settings));
    settings.buffered_queries = host.path_queries = 1;
    OK(mst_world_create(library, &settings, &host, &world));
    const mst_agent first = spawn_at("Walk", 0, NULL), second = spawn_at("Walk", 0, NULL);
    tell(first, "LOOK");
    EXPECT_TEXT(notes(), "guessed.open 5 m to x = 3");
    tell(first, "ASK");
    tell(second, "ASK");
    run(0.125);
    OK(mst_world_drain_queries(world, queries, 4, &count));
    EXPECT(count == 2 && queries[0].kind == MST_QUERY_PATH && queries[0].agent == first && queries[0].to.y == 4);
    OK(mst_world_give_answers(world, &queries[0].id, sizeof queries[0], answers, 0, 2));
    run(0.125);
    EXPECT_TEXT(notes(), "known.open 12 m to x = 3, known.shut 5 m to x = 1");

    tell(first, "GIVE_UP");
    tell(first, "LOOK");
    run(3);
    tell(first, "LOOK");
    EXPECT_TEXT(notes(), "known.shut 5 m to x = 0, guessed.open 5 m to x = 3");
    finish();
}
