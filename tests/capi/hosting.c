/* Stories of what a host in C does: callbacks, Brains, neighbors, columns and errors. */
#include <stdio.h>
#include <string.h>

#include "host.h"

static void any_command(void* user, mst_context* context, const mst_command* row) {
    const char* argument;
    OK(mst_context_text(context, row->text, &argument));
    note("host", text(row->name), argument);
    if (row->name == mst_symbol_of("checkFuel:")) {
        EXPECT(row->number == 7);
        OK(mst_context_reply(context, mst_symbol_of("LOW")));
        EXPECT(mst_state_push((mst_state_context*)context, "Ship", NULL) == MST_INVALID_ARGUMENT);
    }
    if (row->name == mst_symbol_of("land")) OK(mst_context_fail(context, "no runway"));
}

void a_callback_answers_a_machine_at_once(void) {
    mst_command_def def;
    mst_trace_record records[32];
    size_t count;
    char why[512];
    begin("machines = { Ship = { GLOBAL = { GO = (\"checkFuel: 7\", wave); LOW = (\"setStateTo: LAND\"); };"
          "                      LAND = { ENTER = (land); }; }; };");
    OK(mst_command_def_init(&def, sizeof def));
    def.run = any_command;
    OK(mst_library_add_command(library, "*", &def));
    start();
    OK(mst_world_start_tracing(world, 32, NULL, 0));
    const mst_agent ship = spawn_at("Ship", 0, NULL);
    tell(ship, "GO");
    EXPECT_TEXT(notes(), "host.checkFuel: 7, host.land, host.wave");
    EXPECT_TEXT(events(), "no runway");
    OK(mst_world_trace(world, 0, records, 32, &count));
    EXPECT(records[0].kind == MST_TRACE_SPAWN && records[count - 1].kind == MST_TRACE_COMMAND);
    EXPECT_TEXT(text(records[count - 1].name), "wave");
    OK(mst_world_why(world, ship, why, sizeof why, &count));
    EXPECT(count == strlen(why) + 1 && strstr(why, "LOW") != NULL);
    finish();
}

static void count_release(void* releases) { ++*(int*)releases; }

void a_user_pointer_is_released_once(void) {
    int releases = 0;
    mst_library* variant;
    mst_command_def def;
    mst_host_def host;
    begin("");
    OK(mst_command_def_init(&def, sizeof def));
    def.run = any_command;
    def.user = &releases;
    def.release = count_release;
    EXPECT(mst_library_add_command(library, "not a command", &def) == MST_INVALID_ARGUMENT);
    OK(mst_library_add_command(library, "wave", &def));
    OK(mst_library_variant(library, NULL, &variant));
    OK(mst_library_destroy(library));
    library = variant;

    OK(mst_host_def_init(&host, sizeof host));
    host.user = &releases;
    host.release = count_release;
    host.threads = 0;
    EXPECT(mst_world_create(library, NULL, &host, &world) == MST_INVALID_ARGUMENT);
    host.threads = 1;
    OK(mst_world_create(library, NULL, &host, &world));
    OK(mst_library_destroy(library));
    library = NULL;
    EXPECT(releases == 0);
    finish();
    EXPECT(releases == 2);
}

static mst_status ripeness(void* ripest, const mst_input_batch* batch, float* out, size_t count) {
    for (size_t row = 0; row < count; ++row) out[row] = batch->targets[row] == *(mst_agent*)ripest ? 0.75F : 0.25F;
    return *(mst_agent*)ripest != 0 ? MST_OK : mst_set_last_error(MST_FAILED, "nothing is ripe");
}

void a_brain_scores_a_host_input(void) {
    mst_agent ripest = 0;
    mst_input_def def;
    mst_command row;
    mst_option options[2];
    size_t count;
    begin("archetypes = { bird = { ai_type = forager; neighbor_radius = 9; }; };"
          "brains = { forager = { behaviours = { eat = { context = single_target; on_start = (peck);"
          "    considerations = ({ input = ripeness; }); }; }; }; };");
    OK(mst_input_def_init(&def, sizeof def));
    def.evaluate = ripeness;
    def.user = &ripest;
    def.takes_target = 1;
    OK(mst_library_add_input(library, "ripeness", &def));
    start();
    const mst_agent bird = spawn_at("bird", 0, NULL);
    spawn_at(NULL, 1, NULL);
    ripest = spawn_at(NULL, 5, NULL);
    run(0.125);
    OK(mst_world_drain_commands(world, &row, 1, &count));
    EXPECT(count == 1 && row.name == mst_symbol_of("peck") && row.subject == ripest && row.position.x == 5);
    OK(mst_world_explain(world, bird, options, 2, &count));
    const mst_option* winner = &options[options[1].wins];
    EXPECT_TEXT(winner->behaviour, "eat");
    EXPECT(winner->target == ripest && winner->consideration_count == 1 && winner->considerations[0].input == 0.75F);
    ripest = 0;
    run(0.125);
    EXPECT(strstr(events(), "returned status 12: nothing is ripe") != NULL);
    finish();
}

void neighbors_are_listed(void) {
    const mst_vec3 centre = {4, 0, 0};
    mst_agent found[4] = {0};
    uint32_t offsets[4];
    size_t count, offset_count;
    begin("archetypes = { rat = { neighbor_radius = 5; }; };");
    start();
    const mst_agent left = spawn_at("rat", 0, NULL), middle = spawn_at("rat", 4, NULL),
                    right = spawn_at("rat", 8, "Fat");
    OK(mst_world_neighbors(world, middle, NULL, 0, &count));
    EXPECT(count == 2);
    EXPECT(mst_world_neighbors(world, middle, found, 1, &count) == MST_SHORT_BUFFER && count == 2 && found[0] == 0);
    OK(mst_world_all_neighbors(world, offsets, 4, &offset_count, found, 4, &count));
    EXPECT(offset_count == 4 && count == 4 && offsets[1] == 1 && offsets[2] == 3);
    EXPECT(found[0] == middle && found[1] + found[2] == left + right && found[3] == middle);
    offsets[1] = 0;
    found[0] = 0;
    EXPECT(mst_world_all_neighbors(world, offsets, 4, &offset_count, found, 3, &count) == MST_SHORT_BUFFER);
    EXPECT(mst_world_all_neighbors(world, offsets, 3, &offset_count, found, 4, &count) == MST_SHORT_BUFFER);
    EXPECT(offset_count == 4 && count == 4 && offsets[1] == 0 && found[0] == 0);

    const mst_agent pair[2] = {right, middle};
    uint32_t rows[2] = {7, 7};
    OK(mst_world_neighbor_rows(world, pair, 2, NULL, NULL, 0, &count));
    EXPECT(count == 2);
    EXPECT(mst_world_neighbor_rows(world, pair, 2, offsets, rows, 1, &count) == MST_SHORT_BUFFER);
    EXPECT(count == 2 && offsets[1] == 0 && rows[0] == 7);
    OK(mst_world_neighbor_rows(world, pair, 2, offsets, rows, 2, &count));
    EXPECT(offsets[0] == 0 && offsets[1] == 1 && offsets[2] == 2 && rows[0] == 1 && rows[1] == 0);
    OK(mst_world_agents_around(world, &centre, 10, "Fat", found, 4, &count));
    EXPECT(count == 1 && found[0] == right);
    finish();
}

void columns_go_in_and_out_with_a_stride(void) {
    struct Entity {
        mst_vec3 position;
        float health;
    } in[3] = {{{1, 2, 3}, 10}, {{4, 5, 6}, 20}, {{7, 8, 9}, 30}}, out[3];
    mst_agent agents[3];
    size_t skipped, count;
    begin("");
    start();
    OK(mst_world_spawn(world, NULL, NULL, agents, 3));
    OK(mst_world_set_positions(world, agents, 3, &in[0].position, sizeof *in));
    OK(mst_world_remove(world, &agents[1], 1));
    EXPECT(mst_world_set_values(world, agents, 3, "health", &in[0].health, sizeof *in) == MST_ROWS_SKIPPED);
    OK(mst_last_skipped(&skipped, 1, &count));
    EXPECT(count == 1 && skipped == 1);
    EXPECT(mst_world_get_values(world, agents, 3, "health", &out[0].health, sizeof *out) == MST_ROWS_SKIPPED);
    EXPECT(mst_world_get_positions(world, agents, 3, &out[0].position, sizeof *out) == MST_ROWS_SKIPPED);
    EXPECT(out[0].health == 10 && out[0].position.x == 1 && out[2].health == 30 && out[2].position.z == 9);
    EXPECT(out[1].health == 0 && out[1].position.y == 0);
    finish();
}

void an_older_struct_is_accepted(void) {
    const size_t older = offsetof(mst_settings_def, update_interval);
    mst_settings_def settings;
    begin("");
    memset(&settings, 0xff, sizeof settings);
    OK(mst_settings_def_init(&settings, older));
    EXPECT(settings.size == older && settings.up == 0xffffffff);
    settings.seed = 9;
    OK(mst_world_create(library, &settings, NULL, &world));
    OK(mst_world_get_settings(world, &settings));
    EXPECT(settings.up == 0xffffffff);
    OK(mst_settings_def_init(&settings, sizeof settings));
    OK(mst_world_get_settings(world, &settings));
    EXPECT(settings.seed == 9 && settings.up == MST_AXIS_Z && settings.update_interval == 0.125);
    finish();
}

static const char broken[] = "{\n  GLOBAL = { ENTER = (wave; };\n}";

static mst_status read_broken(void* user, const char* name, const void** bytes, size_t* size) {
    EXPECT(mst_library_destroy(library) == MST_BUSY);
    *bytes = broken;
    *size = strlen(broken);
    return strcmp(name, "broken.plist") == 0 ? MST_OK : MST_FILE_ERROR;
}

void errors_are_located(void) {
    const char* const names[] = {"broken.plist", "absent.plist"};
    const mst_file file = {names[0], broken, sizeof broken - 1};
    mst_diagnostic found;
    mst_finding finding;
    size_t count;
    begin("");
    EXPECT(mst_library_load_from(library, names, 2, read_broken, NULL) == MST_FILE_ERROR);
    EXPECT(mst_library_load_from(library, names, 1, read_broken, NULL) == MST_BAD_DEFINITION);
    EXPECT(mst_last_diagnostics(&found, 0, &count) == MST_SHORT_BUFFER);
    OK(mst_last_diagnostics(&found, 1, &count));
    EXPECT(found.line == 2 && found.column == 27 && found.severity == MST_SEVERITY_ERROR);
    EXPECT(strstr(mst_last_error(), "broken.plist:2:27") != NULL);
    OK(mst_library_lint(library, &file, 1, NULL, &finding, 1, &count));
    EXPECT_TEXT(finding.rule, "syntax");
    EXPECT_TEXT(finding.diagnostic.message, found.message);
    start();
    finish();
}

void a_stuck_agent_has_a_story(void) {
    static const char seeker[] = "{ GLOBAL = { ENTER = (findSeen); TARGET_FOUND = (endState); }; }";
    const mst_file file = {"seeker.plist", seeker, sizeof seeker - 1};
    mst_full_finding found;
    size_t count;
    begin("");
    OK(mst_library_lint_fully(library, &file, 1, NULL, &found, 1, &count));
    EXPECT_TEXT(found.finding.where, "GLOBAL.NOTHING_FOUND");
    EXPECT(found.end_line == 1 && found.end_column == 9);
    EXPECT(strstr(found.story, "'findSeen' answers NOTHING_FOUND") != NULL);
    EXPECT(strstr(found.scenario, "once findSeen priority NOTHING_FOUND\nload seeker.plist\n") != NULL);
    start();
    finish();
}

static void write_text(const char* path, const char* contents) {
    FILE* const file = fopen(path, "w");
    EXPECT(file != NULL && fputs(contents, file) >= 0 && fclose(file) == 0);
}

static int rat_has(const char* word) {
    char json[256];
    size_t size;
    OK(mst_library_to_json(library, "archetypes", "rat", json, sizeof json, &size));
    return strstr(json, word) != NULL;
}

void files_are_read_again_and_forgotten(void) {
    const char* const path = "edited-rat.plist";
    const char* name = "";
    size_t count = 9;
    begin("archetypes = { rat = { faction = game; }; };");
    write_text(path, "{ mindstack = 1; archetypes = { rat = { faction = first; }; }; }");
    OK(mst_library_load(library, path));
    OK(mst_library_refresh(library, &count));
    EXPECT(count == 0);
    write_text(path, broken);
    EXPECT(mst_library_refresh(library, &count) == MST_BAD_DEFINITION && rat_has("first"));
    write_text(path, "{ mindstack = 1; archetypes = { rat = { faction = second; }; }; }");
    OK(mst_library_refresh(library, &count));
    EXPECT(count == 1 && rat_has("second"));
    OK(mst_last_refreshed(&name, 1, &count));
    EXPECT_TEXT(name, path);
    EXPECT(remove(path) == 0);
    OK(mst_library_forget(library, path));
    EXPECT(rat_has("game"));
    EXPECT(mst_library_forget(library, path) == MST_INVALID_ARGUMENT);
    start();
    finish();
}

void a_save_keeps_to_the_hosts_limits(void) {
    static char save[4096];
    size_t size;
    mst_settings_def limits;
    mst_host_def host = default_host();
    mst_world* loaded = NULL;
    begin("");
    start();
    OK(mst_world_save(world, save, sizeof save, &size));
    OK(mst_settings_def_init(&limits, sizeof limits));
    host.save_limits = &limits;
    limits.step_budget -= 1;
    EXPECT(mst_world_create_from_save(library, save, size, &host, &loaded) == MST_BAD_SAVE);
    limits.step_budget += 2;
    OK(mst_world_create_from_save(library, save, size, &host, &loaded));
    OK(mst_world_get_settings(loaded, &limits));
    EXPECT(limits.step_budget == 10001);
    OK(mst_world_destroy(loaded));
    limits.size = 3;
    EXPECT(mst_world_create_from_save(library, save, size, &host, &loaded) == MST_INVALID_ARGUMENT);
    finish();
}

void a_world_reloads_from_another_library(void) {
    mst_library* first;
    mst_agent agent;
    begin("machines = { Old = { GLOBAL = {}; }; }; archetypes = { rat = { ai_type = Old; }; };");
    start();
    agent = spawn_at("rat", 0, NULL);
    first = library;
    begin("machines = { New = { GLOBAL = {}; }; }; archetypes = { rat = { ai_type = New; }; };");
    OK(mst_world_reload_from(world, library));
    OK(mst_library_destroy(first));
    OK(mst_world_reload(world));
    run(0.125);
    EXPECT_TEXT(stack(agent), "New");
    finish();
}

static void backwards(void* jobs_run, uint32_t count, mst_job_fn job, void* data) {
    for (; count > 0; ++*(int*)jobs_run) job(data, --count);
}

static uint64_t hash_of_a_crowd(const mst_host_def* host) {
    static mst_agent agents[5000];
    uint64_t hash = 0;
    begin("machines = { Dither = { GLOBAL = { UPDATE = (\"randomPauseAI: 0 1\"); }; }; };");
    OK(mst_world_create(library, NULL, host, &world));
    OK(mst_world_spawn(world, "Dither", NULL, agents, 5000));
    run(1);
    OK(mst_world_state_hash(world, &hash));
    finish();
    return hash;
}

void an_engine_runs_the_jobs(void) {
    int jobs_run = 0;
    mst_host_def host;
    OK(mst_host_def_init(&host, sizeof host));
    host.threads = 4;
    host.parallel_for = backwards;
    host.user = &jobs_run;
    EXPECT(hash_of_a_crowd(&host) == hash_of_a_crowd(NULL));
    EXPECT(jobs_run > 1);
}

void curves_convert_and_maths_need_no_handle(void) {
    float ys[] = {0.25F, 2};
    char json[64], version[32];
    size_t size;
    OK(mst_curve_evaluate("{ type = polynomial; exponent = 2; }", ys, ys, 2));
    EXPECT(ys[0] > 0.0624 && ys[0] < 0.0626 && ys[1] > 0.999 && ys[1] <= 1);
    OK(mst_convert("a.plist", "(\"a b\")", 7, MST_FORMAT_JSON, json, sizeof json, &size));
    EXPECT(json[0] == '[' && strstr(json, "\"a b\"") != NULL && size == strlen(json) + 1);
    EXPECT(mst_sin_degrees(90) > 0.999999 && mst_cos_degrees(180) < -0.999999 && mst_atan2_degrees(1, 0) > 89.9999);
    EXPECT(mst_symbol_of("a") == 0xaf63dc4c8601ec8c && mst_symbol_of("") == 0 && mst_symbol_of(NULL) == 0);
    snprintf(version, sizeof version, "%d.%d.%d", MST_VERSION_MAJOR, MST_VERSION_MINOR, MST_VERSION_PATCH);
    EXPECT_TEXT(mst_version(), version);
}
