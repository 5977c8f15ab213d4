/* Stories of awareness, of the scales of the senses, and of the host's answers. */
#include <stdio.h>
#include <string.h>

#include "host.h"

static void watch(void* user, void* self, mst_state_context* state, const mst_message* message) {
    mst_context* const context = mst_state_base(state);
    mst_agent seen;
    float level = -1;
    char number[32];
    if (message->name == mst_symbol_of("SQUINT")) OK(mst_context_scale_senses(context, 0.25F, 1));
    if (message->name != mst_symbol_of("REPORT")) return;
    OK(mst_context_nearest_seen(context, &seen));
    OK(mst_context_get_awareness(context, seen, &level));
    snprintf(number, sizeof number, "%g", level);
    note(user, "awareness", number);
}

static void begin_with_watchers(void) {
    mst_state_def def;
    begin("archetypes = { watcher = { ai_type = Watch; watched_tags = (Player);\n"
          "    sight = { range = 20; full_range = 10; }; awareness = { rate = 0.5; alert_gain = 0; }; }; };");
    OK(mst_state_def_init(&def, sizeof def));
    def.user = "Watch";
    def.on_message = watch;
    add_state(&def);
}

/* The tick of the first sight fills no meter. */
static void watch_for(double seconds) { run(0.125 + seconds); }

static mst_sight_report report_on(mst_agent observer, mst_agent target) {
    mst_sight_report report = {0};
    OK(mst_world_why_not_seen(world, observer, target, &report, sizeof report));
    return report;
}

void awareness_is_read_by_the_host_and_by_a_state(void) {
    struct {
        float level, other;
    } meters[2] = {{-1, -1}, {-1, -1}};
    mst_awareness rows[2];
    size_t count;
    begin_with_watchers();
    start();
    const mst_agent thief = spawn_at(NULL, 5, "Player");
    const mst_agent watchers[2] = {spawn_at("watcher", 8, NULL), spawn_at("watcher", 0, NULL)};
    watch_for(1);
    OK(mst_world_get_awareness(world, watchers, 2, thief, &meters[0].level, sizeof meters[0]));
    EXPECT(meters[0].level == 0 && meters[0].other == -1 && meters[1].level == 0.5F);
    OK(mst_world_awareness_of(world, watchers[1], rows, 2, &count));
    EXPECT(count == 1 && rows[0].observer == watchers[1] && rows[0].target == thief);
    EXPECT(rows[0].level == 0.5F && rows[0].is_seen);
    tell(watchers[1], "REPORT");
    EXPECT_TEXT(notes(), "Watch.awareness 0.5");
    finish();
}

void a_report_says_why_nothing_is_seen(void) {
    const float dim = 0.125F, bright = 1;
    begin_with_watchers();
    start();
    const mst_agent watcher = spawn_at("watcher", 0, NULL), thief = spawn_at(NULL, 5, "Player");
    OK(mst_world_set_lights(world, &thief, 1, &dim, 0));
    mst_sight_report report = report_on(watcher, thief);
    EXPECT(report.obstacle == MST_OBSTACLE_TOO_DARK && report.distance == 5 && report.range == 2.5F);
    EXPECT(report.light == dim && report.visibility == 0 && strstr(report.text, "in a light of") != NULL);
    OK(mst_world_set_lights(world, &thief, 1, &bright, 0));
    watch_for(0.5);
    report = report_on(watcher, thief);
    EXPECT(report.obstacle == MST_OBSTACLE_NONE && report.acuity == 1 && report.periphery == 1);
    EXPECT(report.visibility == 1 && report.clearness == 1 && report.awareness == 0.25F);
    move_to(thief, -5);
    run(0.125);
    report = report_on(watcher, thief);
    EXPECT(report.obstacle == MST_OBSTACLE_OUTSIDE_FIELD && report.angle == 180 && report.elevation == 0);
    finish();
}

void senses_are_scaled(void) {
    const mst_sense_scales scales[2] = {{0, 2}, {0.5F, 1}}, wrong[2] = {{1, 1}, {1, -1}};
    mst_sense_scales read;
    begin_with_watchers();
    start();
    const mst_agent thief = spawn_at(NULL, 5, "Player");
    const mst_agent watchers[2] = {spawn_at("watcher", 0, NULL), spawn_at("watcher", 1, NULL)};
    OK(mst_world_set_sense_scales(world, watchers, 2, scales, 0));
    EXPECT(mst_world_set_sense_scales(world, watchers, 2, wrong, 0) == MST_INVALID_ARGUMENT);
    OK(mst_world_get_sense_scales(world, watchers[0], &read));
    EXPECT(read.sight == 0 && read.hearing == 2);
    EXPECT(report_on(watchers[0], thief).obstacle == MST_OBSTACLE_SENSES_OFF);
    tell(watchers[1], "SQUINT");
    EXPECT(report_on(watchers[1], thief).acuity == 0.125F);
    finish();
}

static void hold(void* user, void* self, mst_state_context* state) {
    OK(mst_context_hold_alert(mst_state_base(state), 30));
    OK(mst_state_end(state, NULL, NULL));
}

void a_hook_holds_the_alert_level(void) {
    double levels[2] = {1, 1};
    begin("archetypes = { steady = { like = guard; interrupts = { HOLD = Hold; }; }; };");
    mst_state_def def = noting_state("Hold");
    def.enter = hold;
    add_state(&def);
    start();
    const mst_agent guards[2] = {spawn_at("steady", 0, NULL), spawn_at("steady", 1, NULL)};
    OK(mst_world_set_alert_levels(world, guards, 2, levels, 0));
    tell(guards[0], "HOLD");
    run(20);
    OK(mst_world_get_alert_levels(world, guards, 2, levels, 0));
    EXPECT(levels[0] == 1 && levels[1] == 0);
    finish();
}

static mst_status from_the_doorway(void* doorway, const mst_query* queries, mst_answer* answers, size_t count) {
    EXPECT(count == 1 && queries[0].kind == MST_QUERY_SOUND);
    EXPECT(answers[0].fraction == 1 && answers[0].length == 0 && !answers[0].has_position);
    answers[0].position = *(const mst_vec3*)doorway;
    answers[0].has_position = 256; /* Anything but 0 is true. */
    return MST_OK;
}

static mst_status count_queries(void* total, const mst_query* queries, float* fractions, size_t count) {
    *(size_t*)total = count;
    return MST_OK;
}

void a_callback_says_where_a_noise_came_from(void) {
    const mst_vec3 noise = {5, 0, 0};
    mst_vec3 doorway = {1, 2, 0};
    mst_memory memory;
    mst_host_def host = default_host();
    begin("");
    host.user = &doorway;
    host.give_answers = from_the_doorway;
    host.answer_queries = count_queries;
    EXPECT(mst_world_create(library, NULL, &host, &world) == MST_INVALID_ARGUMENT);
    host.answer_queries = NULL;
    start_with(&host);
    const mst_agent guard = spawn_at("guard", 0, NULL);
    OK(mst_world_make_sound(world, &noise, 70, 0, NULL, 0));
    run(0.5);
    OK(mst_world_get_memory(world, guard, &memory));
    EXPECT(memory.cause == mst_symbol_of("sound"));
    /* A listener places any noise only roughly. */
    EXPECT(memory.cause_position.x > 0.5F && memory.cause_position.x < 1.5F && memory.cause_position.y > 1.5F);
    finish();
}

void queries_keep_to_their_budget(void) {
    size_t asked = 0;
    mst_host_def host = default_host();
    begin_with_watchers();
    host.user = &asked;
    host.answer_queries = count_queries;
    host.query_budget = 3;
    start_with(&host);
    spawn_at(NULL, 5, "Player");
    for (int watcher = 0; watcher < 10; ++watcher) spawn_at("watcher", 0, NULL);
    run(0.125);
    EXPECT(asked == 3);
    OK(mst_world_set_query_budget(world, 0));
    run(0.125);
    EXPECT(asked == 10);
    finish();
}
