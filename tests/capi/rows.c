/* Stories of the lanes in task rows, and of the rows that tell of changes. */
#include <string.h>

#include "host.h"

void task_rows_have_lanes_and_are_finished_together(void) {
    const uint32_t outcomes[2] = {MST_OUTCOME_SUCCEEDED, MST_OUTCOME_FAILED};
    const uint32_t wrong[2] = {MST_OUTCOME_FAILED, 256};
    mst_command rows[4];
    mst_symbol lanes[32];
    size_t count;
    begin("machines = { Busy = { GLOBAL = { ENTER = (\"pushTask: movement walk\", \"pushTask: action juggle\", wave);\n"
          "    \"TASK_SUCCEEDED walk\" = (arrived); \"TASK_FAILED juggle\" = (dropped); }; }; };");
    start();
    spawn_at("Busy", 0, NULL);
    run(0.125);
    OK(mst_world_lanes(world, lanes, 32, &count));
    OK(mst_world_drain_commands(world, rows, 4, &count));
    EXPECT(count == 3 && mst_command_lane(NULL) == 0);
    for (size_t row = 0; row < count; ++row) {
        const uint32_t lane = mst_command_lane(&rows[row]);
        note(lane == 0 ? "no lane" : text(lanes[lane - 1]), text(rows[row].name), "");
    }
    EXPECT_TEXT(notes(), "no lane.wave, movement.walk, action.juggle");

    EXPECT(mst_world_finish_tasks(world, &rows[1].task, 2, sizeof rows[0], wrong, 2) == MST_INVALID_ARGUMENT);
    EXPECT(mst_world_finish_tasks(world, &rows[0].task, 3, sizeof rows[0], outcomes, 2) == MST_INVALID_ARGUMENT);
    OK(mst_world_finish_tasks(world, &rows[1].task, 2, sizeof rows[0], outcomes, 2));
    run(0.125);
    OK(mst_world_drain_commands(world, rows, 4, &count));
    EXPECT(count == 2 && rows[0].name == mst_symbol_of("arrived") && rows[1].name == mst_symbol_of("dropped"));
    finish();
}

void transitions_are_drained(void) {
    mst_host_def host = default_host();
    mst_transition rows[16], latest[3];
    mst_world_info info;
    size_t count;
    begin("");
    host.reports_transitions = 1;
    start_with(&host);
    const mst_agent guard = spawn_at("guard", 0, NULL), thief = spawn_at(NULL, -2, NULL);
    OK(mst_world_drain_transitions(world, rows, 16, &count));
    EXPECT(count == 1 && rows[0].agent == guard && rows[0].name == mst_symbol_of("Idle") && rows[0].previous == 0);

    const mst_payload touch = {.subject = thief, .position = {-2, 0, 0}, .has_position = 1};
    OK(mst_world_raise_stimulus(world, guard, "touch", &touch, NULL));
    run(0.125);
    OK(mst_world_get_info(world, &info, sizeof info));
    OK(mst_world_drain_transitions(world, rows, 16, &count));
    EXPECT(count == info.waiting_transitions);
    memset(latest, 0, sizeof latest);
    for (size_t row = 0; row < count; ++row) latest[rows[row].kind] = rows[row];
    const mst_transition state = latest[MST_TRANSITION_STATE], rung = latest[MST_TRANSITION_RUNG];
    EXPECT(latest[MST_TRANSITION_ENEMY].subject == thief);
    EXPECT(rung.previous_rung == 0 && rung.rung == 4 && rung.previous == mst_symbol_of("Idle"));
    EXPECT(rung.cause == mst_symbol_of("touch") && state.alert_cause == mst_symbol_of("touch"));
    EXPECT(state.name == mst_symbol_of("Combat") && state.time == 0.125 && state.position.x == -2);
    finish();
}

void a_host_of_the_first_release_gets_nothing_new(void) {
    mst_host_def host;
    mst_world_info info = {.waiting_transitions = 7};
    mst_transition row;
    size_t count;
    begin("");
    /* What lies beyond its struct is not the library's to read. */
    memset(&host, 0xff, sizeof host);
    OK(mst_host_def_init(&host, offsetof(mst_host_def, give_answers)));
    start_with(&host);
    spawn_at("guard", 0, NULL);
    spawn_at(NULL, 5, "Player");
    run(0.5);
    OK(mst_world_drain_transitions(world, &row, 1, &count));
    OK(mst_world_get_info(world, &info, offsetof(mst_world_info, waiting_transitions)));
    EXPECT(count == 0 && info.agents == 2 && info.waiting_transitions == 7);
    finish();
}
