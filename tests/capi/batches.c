/* Stories of batched commands and States. */
#include <string.h>

#include "host.h"

static void look(void* user, const mst_batch* batch) {
    const mst_batch copy = *batch;
    mst_command rows[2];
    mst_vec3 places[2];
    mst_payload payload = {0};
    EXPECT(batch->count == 2 && batch->name == mst_symbol_of("look:") && batch->number == 5);
    OK(mst_batch_get_rows(batch, rows));
    EXPECT(rows[1].agent == batch->agents[1] && rows[1].text == batch->text);
    EXPECT(mst_batch_get_rows(&copy, rows) == MST_INVALID_ARGUMENT);
    OK(mst_world_get_positions(world, batch->agents, 2, places, 0));
    EXPECT(places[1].x == 3 && mst_world_tick(world, 1) == MST_BUSY);
    batch->replies[0] = mst_symbol_of("GRASS");
    payload.subject = batch->agents[0];
    OK(mst_batch_reply(batch, 1, "FRIEND", &payload));
}

static void graze(void* user, const mst_batch* batch) {
    double dt, time_in_state;
    float hunger;
    OK(mst_batch_get_times(batch, &dt, &time_in_state));
    OK(mst_batch_get_values(batch, "hunger", &hunger));
    hunger -= (float)dt;
    OK(mst_batch_set_values(batch, "hunger", &hunger));
    if (time_in_state > 0.2) batch->replies[0] = mst_symbol_of("full");
    if (user != NULL) OK(mst_batch_fail(batch, user));
}

static void start_flock(char* failure) {
    mst_batch_def def;
    begin("machines = { sheep = { GLOBAL = { UPDATE = (\"look: 5\", \"pauseAI: 9\");\n"
          "    GRASS = (\"pushState: Graze\"); FRIEND = (follow); \"RESTARTED full\" = (bleat); }; }; };\n"
          "archetypes = { ewe = { ai_type = sheep; values = { hunger = 1; }; }; };");
    OK(mst_batch_def_init(&def, sizeof def));
    def.run = look;
    OK(mst_library_add_batched_command(library, "look:", &def));
    def.run = graze;
    def.user = failure;
    def.file = "flock.c";
    def.line = 7;
    OK(mst_library_add_batched_state(library, "Graze", &def));
    start();
}

static float hunger_of(mst_agent agent) {
    float hunger = 0;
    OK(mst_world_get_values(world, &agent, 1, "hunger", &hunger, 0));
    return hunger;
}

void batches_are_answered_in_the_same_think(void) {
    mst_command rows[4];
    size_t count;
    start_flock(NULL);
    const mst_agent first = spawn_at("ewe", 0, NULL), second = spawn_at("ewe", 3, NULL);
    run(0.125);
    EXPECT_TEXT(stack(first), "sheep, Graze");
    run(0.25);
    EXPECT_TEXT(stack(first), "sheep");
    EXPECT(hunger_of(first) == 0.75F);
    OK(mst_world_drain_commands(world, rows, 4, &count));
    EXPECT(count == 2 && rows[0].agent == second && rows[0].subject == first && rows[1].name == mst_symbol_of("bleat"));
    finish();
}

void a_batch_that_fails_changes_nothing(void) {
    char reason[] = "no grass";
    start_flock(reason);
    const mst_agent first = spawn_at("ewe", 0, NULL);
    spawn_at("ewe", 3, NULL);
    run(0.375);
    EXPECT_TEXT(stack(first), "sheep, Graze");
    EXPECT(hunger_of(first) == 1 && strstr(events(), "Graze failed: no grass") != NULL);
    finish();
}
