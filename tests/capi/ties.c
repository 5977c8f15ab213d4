/* Stories of the blackboard, world values, relations, claims, expressions, supervision and spawning. */
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "host.h"

static const char village[] =
    "vocabulary = { world_values = { hour = 6; wood = 0; }; relations = (opinion); spawns = (calf); };"
    "archetypes = { villager = { ai_type = Villager; blackboard = (food); faction = village; neighbor_radius = 9;"
    "                            values = { hunger = 0.25; }; };"
    "               bench = { capacities = { sit = 2; }; };"
    "               calf = { tags = (Young); }; };";

/* What every Villager does in its next think. */
static void (*deed)(mst_state_context* state, mst_context* context);
static mst_agent ann, bob, cid, bench, gone;

static void do_deed(void* name, void* self, mst_state_context* state) {
    if (deed != NULL) deed(state, mst_state_base(state));
}

static const char* name_of(mst_agent agent) {
    return agent == 0 ? "nobody" : agent == ann ? "ann" : agent == bob ? "bob" : agent == bench ? "bench" : "another";
}

static mst_agent self_of(mst_context* context) {
    mst_context_info info;
    OK(mst_context_get_info(context, &info, sizeof info));
    return info.self;
}

static void note_message(void* name, void* self, mst_state_context* state, const mst_message* message) {
    note(name_of(self_of(mst_state_base(state))), text(message->name), name_of(message->payload.subject));
}

static void think_once(void (*what)(mst_state_context*, mst_context*)) {
    deed = what;
    run(0.125);
    deed = NULL;
}

/* Ann, Bob and Cid stand at 0, 3 and 5, and the bench at 7. */
static void start_village(void) {
    mst_state_def def;
    begin(village);
    OK(mst_state_def_init(&def, sizeof def));
    def.think = do_deed;
    def.on_message = note_message;
    OK(mst_library_add_state(library, "Villager", &def));
    start();
    OK(mst_world_start_tracing(world, 1000, NULL, 0));
    ann = spawn_at("villager", 0, NULL);
    bob = spawn_at("villager", 3, "Tall");
    cid = spawn_at("villager", 5, "Tall");
    bench = spawn_at("bench", 7, NULL);
    gone = spawn_at(NULL, 0, NULL);
    OK(mst_world_remove(world, &gone, 1));
}

static mst_trace_record last_record(uint32_t kind) {
    static mst_trace_record records[1000];
    const mst_trace_record none = {0};
    size_t count = 0;
    OK(mst_world_trace(world, 0, records, 1000, &count));
    while (count > 0 && records[count - 1].kind != kind) --count;
    return count == 0 ? none : records[count - 1];
}

static uint64_t hash(void) {
    uint64_t number = 0;
    OK(mst_world_state_hash(world, &number));
    return number;
}

void the_host_reads_and_writes_blackboards(void) {
    struct Entity {
        double other_field;
        mst_recollection food;
    } in[3] = {{0}}, out[3];
    const mst_recollection nothing = {0};
    mst_symbol entry;
    size_t count, skipped;
    start_village();
    OK(mst_world_blackboard_names(world, &entry, 1, &count));
    EXPECT(count == 1 && entry == mst_symbol_of("food"));

    const mst_agent agents[] = {ann, gone, bob};
    run(1);
    in[0].food.agent = bench;
    in[0].food.time = 99;
    in[2].food.position.y = 4;
    in[2].food.has_position = 2;
    EXPECT(mst_world_remember(world, agents, 3, "food", &in[0].food, sizeof *in) == MST_ROWS_SKIPPED);
    OK(mst_last_skipped(&skipped, 1, &count));
    EXPECT(skipped == 1);
    memset(out, 0xff, sizeof out);
    EXPECT(mst_world_recall(world, agents, 3, "food", &out[0].food, sizeof *out) == MST_ROWS_SKIPPED);
    EXPECT(out[0].food.agent == bench && out[0].food.time == 1 && out[0].food.has_position == 0);
    EXPECT(out[1].food.agent == 0 && out[1].food.time == 0 && out[1].food.has_position == 0);
    EXPECT(out[2].food.agent == 0 && out[2].food.position.y == 4 && out[2].food.has_position == 1);
    EXPECT(isnan(out[1].other_field));
    EXPECT(last_record(MST_TRACE_REMEMBER).name == entry && last_record(MST_TRACE_REMEMBER).position.y == 4);

    const uint64_t before = hash();
    in[0].food.agent = cid;
    in[2].food.position.x = INFINITY;
    EXPECT(mst_world_remember(world, agents, 3, "food", &in[0].food, sizeof *in) == MST_INVALID_ARGUMENT);
    EXPECT(mst_world_remember(world, &ann, 1, "fod", &nothing, 0) == MST_INVALID_ARGUMENT);
    EXPECT(strstr(mst_last_error(), "'food'") != NULL);
    EXPECT(hash() == before);

    OK(mst_world_remove(world, &bench, 1));
    OK(mst_world_recall(world, &ann, 1, "food", &out[0].food, 0));
    EXPECT(out[0].food.agent == 0 && out[0].food.has_position == 1 && out[0].food.position.x == 7);
    OK(mst_world_remember(world, &ann, 1, "food", &nothing, 0));
    OK(mst_world_recall(world, &ann, 1, "food", &out[0].food, 0));
    EXPECT(out[0].food.has_position == 0);
    finish();
}

static void remember_the_bench(mst_state_context* state, mst_context* context) {
    const mst_vec3 place = {1, 2, 3};
    mst_recollection held;
    if (self_of(context) != ann) return;
    OK(mst_context_remember(context, "food", 0, &place));
    OK(mst_context_recall(context, "food", &held));
    EXPECT(held.agent == 0 && held.has_position && held.position.z == 3 && held.time == 0.125);
    OK(mst_context_remember(context, "food", 0, NULL));
    OK(mst_context_recall(context, "food", &held));
    EXPECT(held.agent == 0 && !held.has_position);
    OK(mst_context_remember(context, "food", bench, NULL));
    EXPECT(mst_context_remember(context, "food", gone, &place) == MST_STALE_AGENT);
    OK(mst_context_remember(context, "drink", bob, NULL));
}

void a_state_uses_its_blackboard(void) {
    mst_recollection held;
    start_village();
    think_once(remember_the_bench);
    EXPECT(strstr(events(), "'drink'") != NULL);
    OK(mst_world_recall(world, &ann, 1, "food", &held, 0));
    EXPECT(held.agent == bench && !held.has_position);
    finish();
}

static void chop_wood(mst_state_context* state, mst_context* context) {
    double wood = 0;
    OK(mst_context_add_world_value(context, "wood", 2));
    OK(mst_context_get_world_value(context, "wood", &wood));
    EXPECT(wood == 10);
    OK(mst_context_set_world_value(context, "hour", self_of(context) == cid ? 9 : 8));
}

void world_values_are_shared(void) {
    const char* const names[] = {"wood", "hour", "stone"};
    const double strided[] = {10, NAN, 7, NAN, 1}, one_is_not_finite[] = {1, NAN};
    double numbers[3] = {-1, -1, -1};
    mst_symbol declared[2];
    size_t count;
    start_village();
    OK(mst_world_world_value_names(world, declared, 2, &count));
    EXPECT(count == 2 && declared[0] == mst_symbol_of("hour") && declared[1] == mst_symbol_of("wood"));
    EXPECT(mst_world_get_world_values(world, names, 3, numbers, 0) == MST_INVALID_ARGUMENT && numbers[0] == -1);
    EXPECT(mst_world_set_world_values(world, names, 3, strided, 2 * sizeof(double)) == MST_INVALID_ARGUMENT);
    EXPECT(mst_world_set_world_values(world, names, 2, one_is_not_finite, 0) == MST_INVALID_ARGUMENT);
    OK(mst_world_get_world_values(world, names, 2, numbers, 2 * sizeof(double)));
    EXPECT(numbers[0] == 0 && numbers[1] == -1 && numbers[2] == 6);

    OK(mst_world_set_world_values(world, names, 2, strided, 2 * sizeof(double)));
    think_once(chop_wood);
    OK(mst_world_get_world_values(world, names, 2, numbers, 0));
    EXPECT(numbers[0] == 16 && numbers[1] == 9);
    EXPECT(last_record(MST_TRACE_WORLD_VALUE).agent == cid && last_record(MST_TRACE_WORLD_VALUE).number == 9);
    finish();
}

static void fall_out_with_cid(mst_state_context* state, mst_context* context) {
    mst_observation seen;
    float opinion = 0;
    if (self_of(context) != ann) return;
    OK(mst_context_get_relation(context, bob, "opinion", &opinion));
    OK(mst_context_set_relation(context, cid, "opinion", -opinion));
    EXPECT(mst_context_get_relation(context, gone, "opinion", &opinion) == MST_STALE_AGENT && opinion == 0);
    OK(mst_context_set_stance_towards(context, bob, MST_STANCE_FACTION));
    OK(mst_context_set_stance_towards(context, cid, MST_STANCE_ENEMY));
    EXPECT(mst_context_set_stance_towards(context, cid, MST_STANCE_ANY) == MST_INVALID_ARGUMENT);
    OK(mst_context_observe(context, cid, &seen, sizeof seen));
    EXPECT(seen.stance == MST_STANCE_ENEMY);
}

void relations_and_stances_go_one_way(void) {
    const float given[] = {0.5F, 0, 3};
    float opinions[3];
    uint32_t stances[3];
    mst_relation kept[2];
    mst_symbol name;
    size_t count, skipped;
    start_village();
    OK(mst_world_relation_names(world, &name, 1, &count));
    EXPECT(count == 1 && name == mst_symbol_of("opinion"));

    const mst_agent agents[] = {ann, bob, ann}, others[] = {bob, ann, gone};
    EXPECT(mst_world_set_relations(world, agents, 3, others, "opinion", given, 0) == MST_ROWS_SKIPPED);
    OK(mst_last_skipped(&skipped, 1, &count));
    EXPECT(skipped == 2);
    EXPECT(mst_world_get_relations(world, agents, 3, others, "opinion", opinions, 0) == MST_ROWS_SKIPPED);
    EXPECT(opinions[0] == 0.5F && opinions[1] == 0 && opinions[2] == 0);
    EXPECT(mst_world_get_relations(world, agents, 2, others, "trust", opinions, 0) == MST_INVALID_ARGUMENT);

    OK(mst_world_set_stances_towards(world, &ann, 1, &bob, MST_STANCE_NEUTRAL));
    EXPECT(mst_world_set_stances_towards(world, &ann, 1, &bob, MST_STANCE_ANY) == MST_INVALID_ARGUMENT);
    OK(mst_world_get_stances_towards(world, agents, 2, others, stances, 0));
    EXPECT(stances[0] == MST_STANCE_NEUTRAL && stances[1] == MST_STANCE_FRIENDLY);
    OK(mst_world_relations_of(world, ann, kept, 2, &count));
    EXPECT(count == 2 && kept[0].other == bob && kept[0].name == 0 && kept[0].stance == MST_STANCE_NEUTRAL);
    EXPECT(kept[0].number == 0);
    EXPECT(kept[1].name == name && kept[1].number == 0.5F && kept[1].stance == MST_STANCE_FACTION);

    think_once(fall_out_with_cid);
    EXPECT(last_record(MST_TRACE_RELATION).subject == cid);
    EXPECT_TEXT(text(last_record(MST_TRACE_RELATION).detail), "enemy");
    OK(mst_world_get_relations(world, &ann, 1, &cid, "opinion", opinions, 0));
    OK(mst_world_get_stances_towards(world, &ann, 1, &bob, &stances[0], 0));
    OK(mst_world_get_stances_towards(world, &ann, 1, &cid, &stances[1], 0));
    EXPECT(opinions[0] == -0.5F && stances[0] == MST_STANCE_FRIENDLY && stances[1] == MST_STANCE_ENEMY);
    OK(mst_world_set_stances_towards(world, &ann, 1, &cid, MST_STANCE_FACTION));
    OK(mst_world_get_stances_towards(world, &ann, 1, &cid, stances, 0));
    EXPECT(stances[0] == MST_STANCE_FRIENDLY);
    finish();
}

void too_many_relations_refuse_the_whole_call(void) {
    enum { MOST = 1024 };
    static mst_agent anns[MOST + 1], crowd[MOST + 1];
    size_t count;
    start_village();
    OK(mst_world_spawn(world, NULL, NULL, crowd, MOST + 1));
    for (int row = 0; row <= MOST; ++row) anns[row] = ann;
    EXPECT(mst_world_set_stances_towards(world, anns, MOST + 1, crowd, MST_STANCE_ENEMY) == MST_LIMIT);
    OK(mst_world_relations_of(world, ann, NULL, 0, &count));
    EXPECT(count == 0);
    OK(mst_world_set_stances_towards(world, anns, MOST, crowd, MST_STANCE_ENEMY));
    OK(mst_world_relations_of(world, ann, NULL, 0, &count));
    EXPECT(count == MOST);
    finish();
}

void the_host_claims_for_any_agent(void) {
    mst_claim claims[2];
    mst_bool granted[3];
    uint32_t capacity;
    size_t count;
    start_village();
    OK(mst_world_get_capacity(world, bench, "sit", &capacity));
    EXPECT(capacity == 2);
    OK(mst_world_get_capacity(world, bench, "mend", &capacity));
    EXPECT(capacity == 1);
    OK(mst_world_claim(world, ann, bench, "sit", &granted[0]));
    OK(mst_world_claim(world, bob, bench, "sit", &granted[1]));
    OK(mst_world_claim(world, cid, bench, "sit", &granted[2]));
    EXPECT(granted[0] == 1 && granted[1] == 1 && granted[2] == 0);
    EXPECT_TEXT(text(last_record(MST_TRACE_CLAIM).detail), "refused");
    OK(mst_world_claims_on(world, bench, claims, 2, &count));
    EXPECT(count == 2 && claims[0].holder == ann && claims[1].holder == bob && claims[1].target == bench);
    EXPECT(claims[0].purpose == mst_symbol_of("sit") && claims[0].owner == 0);

    OK(mst_world_claim(world, ann, bench, "mend", &granted[0]));
    OK(mst_world_claim(world, ann, bob, "sit", &granted[0]));
    OK(mst_world_release_claims(world, ann, bench, "sit"));
    OK(mst_world_claims(world, ann, claims, 2, &count));
    EXPECT(count == 2 && claims[0].purpose == mst_symbol_of("mend") && claims[1].target == bob);
    OK(mst_world_claim(world, cid, bench, "sit", &granted[2]));
    EXPECT(granted[2] == 1);
    OK(mst_world_release_claims(world, ann, 0, NULL));
    OK(mst_world_claims(world, ann, claims, 2, &count));
    EXPECT(count == 0);
    EXPECT(mst_world_claim(world, ann, bench, "", &granted[0]) == MST_INVALID_ARGUMENT);
    EXPECT_TEXT(notes(), "");
    finish();
}

static void ask_to_mend(mst_state_context* state, mst_context* context) {
    const mst_agent self = self_of(context);
    if (self != cid) OK(mst_state_claim(state, bench, "mend", self == bob ? 2 : 1));
}

static void look_at_the_bench(mst_state_context* state, mst_context* context) {
    const int is_holder = self_of(context) == bob;
    uint32_t others;
    mst_bool holds;
    OK(mst_context_claims_on(context, bench, NULL, &others));
    EXPECT(others == (is_holder ? 0 : 1));
    OK(mst_context_claims_on(context, bench, "sit", &others));
    EXPECT(others == 0);
    OK(mst_context_holds_claim(context, bench, "mend", &holds));
    EXPECT(holds == (mst_bool)is_holder);
    OK(mst_context_holds_claim(context, bench, "sit", &holds));
    EXPECT(!holds);
    OK(mst_state_release_claims(state, bench, "sit"));
    OK(mst_state_release_claims(state, ann, NULL));
}

static void give_up(mst_state_context* state, mst_context* context) { OK(mst_state_release_claims(state, 0, NULL)); }

void states_claim_by_score(void) {
    mst_claim claim;
    size_t count;
    start_village();
    think_once(ask_to_mend);
    EXPECT_TEXT(notes(), "bob.CLAIMED bench, ann.CLAIM_REFUSED bench");
    think_once(look_at_the_bench);
    OK(mst_world_claims_on(world, bench, &claim, 1, &count));
    EXPECT(count == 1 && claim.holder == bob && claim.owner == mst_symbol_of("Villager"));
    think_once(give_up);
    OK(mst_world_claims_on(world, bench, &claim, 1, &count));
    EXPECT(count == 0);

    think_once(ask_to_mend);
    notes();
    OK(mst_world_remove(world, &bench, 1));
    EXPECT_TEXT(notes(), "bob.CLAIM_LOST nobody");
    think_once(ask_to_mend);
    EXPECT_TEXT(notes(), "bob.CLAIM_REFUSED nobody, ann.CLAIM_REFUSED nobody");
    finish();
}

void the_host_evaluates_expressions(void) {
    double results[6];
    mst_diagnostic mistake;
    size_t count;
    start_village();
    const mst_agent agents[] = {ann, bob, gone}, targets[] = {bench, 0, bench};
    const uint64_t before = hash();
    EXPECT(mst_world_evaluate(world, agents, 3, targets, "target.distance + world.hour * hunger", results,
                              2 * sizeof(double)) == MST_ROWS_SKIPPED);
    EXPECT(results[0] == 8.5 && isnan(results[2]) && results[4] == 0);
    OK(mst_world_evaluate(world, agents, 2, NULL, "count(Tall) == 2", results, 0));
    EXPECT(results[0] == 1 && results[1] == 0);

    EXPECT(mst_world_evaluate(world, agents, 2, NULL, "1 + hunjer", results, 0) == MST_INVALID_ARGUMENT);
    OK(mst_last_diagnostics(&mistake, 1, &count));
    EXPECT(count == 1 && mistake.column == 6 && strstr(mistake.message, "'hunger'") != NULL);
    EXPECT(results[0] == 1 && hash() == before);
    finish();
}

void a_condition_that_fails_is_traced(void) {
    begin("machines = { Waker = { GLOBAL = { UPDATE = (\"check: (time > 5) MORNING\"); }; }; };");
    start();
    OK(mst_world_start_tracing(world, 1000, NULL, 0));
    spawn_at("Waker", 0, NULL);
    run(0.25);
    const mst_trace_record failed = last_record(MST_TRACE_CONDITION);
    EXPECT_TEXT(text(failed.detail), "time > 5");
    EXPECT(failed.number == 1 && failed.position.x == 0.25F && failed.position.y == 5);
    finish();
}

static void look_around(mst_state_context* state, mst_context* context) {
    const char* tags[65] = {"Tall", "Old"};
    mst_agent found[3];
    size_t count;
    if (self_of(context) != ann) return;
    OK(mst_context_neighbors_with(context, tags, 2, NULL, 0, MST_STANCE_ANY, found, 3, &count));
    EXPECT(count == 1 && found[0] == cid);
    OK(mst_context_neighbors_with(context, &tags[0], 1, &tags[1], 1, MST_STANCE_FRIENDLY, found, 3, &count));
    EXPECT(count == 1 && found[0] == bob);
    OK(mst_context_neighbors_with(context, NULL, 0, tags, 2, MST_STANCE_ANY, found, 3, &count));
    EXPECT(count == 1 && found[0] == bench);
    OK(mst_context_neighbors_with(context, NULL, 0, tags, 2, MST_STANCE_FRIENDLY, found, 3, &count));
    EXPECT(count == 0);
    for (int at = 0; at < 65; ++at) tags[at] = "Tall";
    OK(mst_context_neighbors_with(context, tags, 64, NULL, 0, MST_STANCE_ANY, found, 3, &count));
    EXPECT(count == 2);
    EXPECT(mst_context_neighbors_with(context, tags, 65, NULL, 0, MST_STANCE_ANY, found, 3, &count) == MST_LIMIT);
    note("ann", "looked", "");
}

void neighbors_are_filtered_by_several_tags(void) {
    start_village();
    OK(mst_world_set_tags(world, &cid, 1, "Old", 1));
    think_once(look_around);
    EXPECT_TEXT(notes(), "ann.looked");
    finish();
}

static void calve(mst_state_context* state, mst_context* context) {
    const mst_vec3 byre = {20, 0, 0};
    if (self_of(context) != bob) return;
    OK(mst_context_spawn(context, "calf", &byre));
    OK(mst_context_spawn(context, NULL, NULL));
    OK(mst_context_spawn(context, "colt", NULL));
}

void a_state_spawns_agents(void) {
    mst_command rows[3];
    mst_bool is_young;
    size_t count;
    start_village();
    think_once(calve);
    EXPECT(strstr(events(), "'colt'") != NULL);
    EXPECT_TEXT(notes(), "bob.SPAWNED another, bob.SPAWNED another");
    OK(mst_world_drain_commands(world, rows, 3, &count));
    EXPECT(count == 2 && rows[0].kind == MST_COMMAND_SPAWNED && rows[1].kind == MST_COMMAND_SPAWNED);
    EXPECT(rows[0].subject == bob && rows[0].name == mst_symbol_of("calf") && rows[0].position.x == 20);
    EXPECT(rows[1].name == 0 && rows[1].position.x == 3);
    OK(mst_world_have_tag(world, &rows[0].agent, 1, "Young", &is_young, 0));
    EXPECT(is_young);
    finish();
}

static void hand_out_a_job(void* name, void* self, mst_state_context* state, const mst_message* message) {
    const mst_payload wage = {.number = 3};
    OK(mst_state_supervise(state, "Job", &wage));
    EXPECT(mst_state_supervise(state, "Job", NULL) == MST_REFUSED);
}

static void check_the_wage(void* name, void* self, mst_state_context* state) {
    mst_message given;
    OK(mst_state_get_payload(state, &given));
    EXPECT(given.payload.number == 3);
    note(name, "think", "");
}

static mst_bool has_patience(void* name, void* asked, mst_state_context* state) {
    double seconds = 0;
    OK(mst_state_get_time_in_state(state, &seconds));
    EXPECT(seconds == 0.125 * ++*(int*)asked);
    return *(int*)asked < 3 ? 2 : 0;
}

void a_state_supervises_a_child(void) {
    mst_state_def job = noting_state("Job"), foreman = noting_state("Foreman"), older = noting_state("Older");
    begin("");
    job.think = check_the_wage;
    foreman.instance_size = older.instance_size = sizeof(int);
    foreman.on_message = older.on_message = hand_out_a_job;
    foreman.child_goes_on = older.child_goes_on = has_patience;
    /* As a program that was built with the first release has it. */
    older.size = offsetof(mst_state_def, child_goes_on);
    add_state(&job);
    add_state(&foreman);
    add_state(&older);
    start();
    mst_agent agent = spawn_at("Foreman", 0, NULL);
    tell(agent, "WORK");
    run(0.5);
    EXPECT_TEXT(notes(), "Foreman.enter, Foreman.suspend, Job.enter, Job.think, Job.think, Job.exit, "
                         "Foreman.resume preempted");
    agent = spawn_at("Older", 0, NULL);
    tell(agent, "WORK");
    run(0.5);
    EXPECT_TEXT(stack(agent), "Older, Job");
    EXPECT(strstr(events(), "pushing 'Job' is refused") != NULL);
    finish();
}
