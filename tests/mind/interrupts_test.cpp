#include "support/guards.hpp"

namespace {

/// A sentry that can be tripped, stunned, knocked out and killed.
struct Victim : Guards {
    AgentId agent{};

    Victim() {
        for (const char* name : {"Tripped", "Stunned", "Senseless", "Waking", "Dead", "Corpse"})
            script(name).on_message = [](StateContext& ctx, const Message& message) {
                if (message.name == Symbol::of("END")) ctx.end_state();
            };
        define(R"(archetypes = { victim = { like = sentry; interrupts = {
            TRIPPED = Tripped;
            STUNNED = { state = Stunned; priority = 5; };
            KNOCKED_OUT = { state = Senseless; priority = 5; senses = false; };
            DIED = { state = Dead; final = true; }; }; }; };)");
    }
    void begin(const char* archetype = "victim") {
        agent = start().spawn(archetype, {.key = 1});
        world->start_tracing();
        log.clear();
    }
    void send(const char* message) { world->send_priority(agent, message); }
    void save_and_load() {
        const std::uint64_t hash = world->state_hash();
        BOOST_TEST(join(world->load_in_place(world->save()).notes) == "");
        BOOST_TEST(world->state_hash() == hash);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(interrupts, Victim)

BOOST_AUTO_TEST_CASE(one_of_a_lower_priority_is_a_plain_message_until_the_state_ends) {
    begin();
    send("STUNNED");
    send("TRIPPED");
    BOOST_TEST(hooks() == "Idle.suspend, Stunned.enter, Stunned.TRIPPED");
    BOOST_TEST(text(world->trace().back().detail) == "STUNNED");
    CHECK_SAYS(world->why(agent), "for the interrupt 'STUNNED', of priority 5");
    CHECK_SAYS(world->why(agent), "The interrupt 'TRIPPED' pushed nothing at 0 s, since 'STUNNED' outranked it.");
    send("END");
    send("TRIPPED");
    BOOST_TEST(stack(agent) == "Idle, Tripped");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(one_of_an_equal_or_higher_priority_pushes) {
    begin();
    for (const char* message : {"TRIPPED", "STUNNED", "KNOCKED_OUT", "KNOCKED_OUT"}) send(message);
    BOOST_TEST(stack(agent) == "Idle, Tripped, Stunned, Senseless");
}

BOOST_AUTO_TEST_CASE(one_that_is_held_off_cancels_no_task) {
    script("Stunned").enter = [](auto& ctx) { ctx.push_task("action", "reel"); };
    begin();
    send("STUNNED");
    run(0.125);
    world->post(agent, "TRIPPED");
    run(0.125);
    BOOST_TEST(commands() == "start reel");
}

BOOST_AUTO_TEST_CASE(the_priority_holds_under_other_states_and_passes_to_a_successor) {
    script("Stunned").think = [](auto& ctx) { ctx.switch_state("Waking", Payload{}); };
    script("Waking").enter = [](auto& ctx) { ctx.push_state("Flee"); };
    begin();
    send("STUNNED");
    run(0.125);
    save_and_load();
    send("TRIPPED");
    BOOST_TEST(stack(agent) == "Idle, Waking, Flee");
}

BOOST_AUTO_TEST_CASE(a_graver_one_with_the_same_state_is_not_swallowed) {
    define("archetypes = { a = { like = victim; interrupts = { KNOCKED_OUT = { state = Tripped; }; }; }; };");
    begin("a");
    send("TRIPPED");
    send("KNOCKED_OUT");
    CHECK_SAYS(world->why(agent), "its senses are off");
}

BOOST_AUTO_TEST_CASE(a_final_one_ends_the_states_below_with_their_tasks_and_claims) {
    AgentId bed{};
    script("Searching").enter = [&](auto& ctx) {
        ctx.claim(bed, "sleep");
        ctx.push_task("movement", "walk", {}, {.keep = true});
        ctx.supervise("Flee");
    };
    begin();
    bed = world->spawn();
    world->set_alert_level(agent, 12);
    run(0.25);
    BOOST_TEST(world->claims_on(bed).size() == 1);
    log.clear();
    send("DIED");
    BOOST_TEST(hooks() == "Flee.exit, Searching.exit, Idle.exit, Dead.enter");
    BOOST_TEST(stack(agent) == "Dead");
    BOOST_TEST(world->claims_on(bed).empty());
    BOOST_TEST(commands() == "start walk, cancel walk");
    CHECK_SAYS(world->why(agent), "for the interrupt 'DIED', which is final");
}

BOOST_AUTO_TEST_CASE(nothing_ends_or_interrupts_a_final_state) {
    script("Dead").enter = [](auto& ctx) {
        ctx.check_alert_level(false);
        ctx.check_alert_level();
    };
    begin();
    send("DIED");
    for (int round = 0; round < 2; ++round) {
        log.clear();
        for (const char* message : {"STUNNED", "DIED", "END"}) send(message);
        world->set_alert_level(agent, round == 0 ? 20 : 7);
        run(0.25);
        BOOST_TEST(hooks() == "Dead.STUNNED, Dead.DIED, Dead.END");
        CHECK_SAYS(events(), "a final interrupt's State stays for good");
        save_and_load();
        BOOST_TEST(stack(agent) == "Dead");
    }
}

BOOST_AUTO_TEST_CASE(the_successor_of_a_final_state_is_final_and_what_it_pushes_can_end) {
    script("Dead").think = [](auto& ctx) { ctx.switch_state("Corpse"); };
    script("Corpse").enter = [](auto& ctx) { ctx.push_state("Waking"); };
    begin();
    send("DIED");
    run(0.125);
    BOOST_TEST(stack(agent) == "Corpse, Waking");
    for (const char* message : {"STUNNED", "END", "END"}) send(message);
    BOOST_TEST(stack(agent) == "Corpse");
}

BOOST_AUTO_TEST_CASE(a_final_one_passes_a_full_stack_and_any_priority) {
    script("Tripped").enter = [](auto& ctx) { ctx.push_state("Tripped"); };
    begin();
    send("TRIPPED");
    BOOST_TEST(world->stack(agent).size() == 64);
    send("DIED");
    BOOST_TEST(stack(agent) == "Dead");

    agent = world->spawn("victim");
    send("KNOCKED_OUT");
    send("DIED");
    BOOST_TEST(stack(agent) == "Dead");
}

BOOST_AUTO_TEST_CASE(rollback_and_export_keep_what_an_interrupt_means) {
    begin();
    send("KNOCKED_OUT");
    Snapshot out_cold;
    world->snapshot(out_cold);
    send("DIED");
    const std::vector<std::byte> corpse = world->export_agents(std::array{agent});
    world->restore(out_cold);
    send("TRIPPED");
    BOOST_TEST(stack(agent) == "Idle, Senseless");

    world->remove(agent);
    agent = world->import_agents(corpse).front();
    send("STUNNED");
    BOOST_TEST(stack(agent) == "Dead");
}

BOOST_AUTO_TEST_CASE(a_reload_gives_a_running_interrupt_its_new_settings) {
    begin();
    send("TRIPPED");
    define(R"(archetypes = { victim = { like = sentry; interrupts = {
        TRIPPED = { state = Tripped; priority = 9; senses = no; }; STUNNED = Stunned; }; }; };)");
    world->reload();
    send("STUNNED");
    spawn_player({3, 0, 0});
    run(0.25);
    BOOST_TEST(stack(agent) == "Idle, Tripped");
    BOOST_TEST(world->seen(agent).empty());
}

BOOST_AUTO_TEST_CASE(the_dead_stay_dead_when_their_state_is_renamed) {
    begin();
    send("DIED");
    library.remove("states", "Dead");
    define("archetypes = { victim = { like = sentry; interrupts = { DIED = { state = Corpse; final = yes; }; }; }; };");
    world->reload();
    run(0.125);
    send("KNOCKED_OUT");
    BOOST_TEST(stack(agent) == "Corpse");
}

BOOST_AUTO_TEST_CASE(an_heir_lays_a_dictionary_over_a_name_and_a_name_over_a_dictionary) {
    define(
        R"(archetypes = { heir = { like = victim; interrupts = { TRIPPED = { priority = 1; }; STUNNED = Waking; }; }; };)");
    begin("heir");
    send("STUNNED");
    send("TRIPPED");
    send("STUNNED");
    BOOST_TEST(stack(agent) == "Idle, Waking, Tripped");
}

BOOST_AUTO_TEST_CASE(mistakes_are_located) {
    const auto with = [&](const std::string& keys) { define("archetypes = { a = { " + keys + " }; };"); };
    CHECK_REFUSES(with("interrupts = { X = { priority = 1; }; };"), "interrupt 'X' needs the key 'state'");
    CHECK_REFUSES(with("interrupts = { X = { state = Dead; sense = no; }; };"), "did you mean 'senses'?");
    CHECK_REFUSES(with("interrupts = { X = { state = Dead; priority = high; }; };"), "'priority' must be a number");
    CHECK_REFUSES(with("interrupts = { X = { state = Dead; final = very; }; };"), "test.plist:1");
    with("like = victim; interrupts = { X = { priority = 1; }; };");
    CHECK_REFUSES(start(), "interrupt 'X' needs the key 'state'");
    with("like = victim; interrupts = { X = { state = Combat; final = yes; }; };");
    CHECK_REFUSES(start(), "which is a rung");
}

BOOST_AUTO_TEST_SUITE_END()
