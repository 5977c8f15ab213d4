#include "support/stage.hpp"

namespace {

/// A stock guard that can be knocked out, wholly in data.
struct Watchman : Stage {
    AgentId guard{}, player{};

    void begin(const Settings& settings = {}, HostOptions host = {}) {
        define(R"(
            machines = { Senseless = { GLOBAL = { WAKE = (endState); HEARD = (stir); NOTICED = (stir); SEEN = (stir); }; };
                         Crier = { GLOBAL = { CRY = ("broadcast: WAKE 10 any"); }; }; };
            archetypes = { watchman = { like = guard; interrupts = { KNOCKED_OUT = { state = Senseless; senses = false; }; }; }; };)");
        guard = start(settings, std::move(host)).spawn("watchman");
        player = world->spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}});
    }
    void disturb() {
        world->make_sound({2, 0, 0}, 80);
        world->raise_stimulus(guard, "touch", {.subject = player});
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(senseless, Watchman)

BOOST_AUTO_TEST_CASE(a_guard_that_is_knocked_out_perceives_nothing_and_wakes_calm) {
    begin();
    world->post(guard, "KNOCKED_OUT");
    run(1);
    disturb();
    world->load_in_place(world->save());
    run(3);
    BOOST_TEST(world->alert_level(guard) == 0);
    BOOST_TEST((world->memory(guard).enemy == AgentId::none));
    BOOST_TEST(commands() == "");
    CHECK_SAYS(world->why(guard), "for the interrupt 'KNOCKED_OUT'; its senses are off");

    world->set_position(player, {-200, 0, 0});
    world->post(guard, "WAKE");
    run(1);
    BOOST_TEST(stack(guard) == "Idle");
    world->set_position(player, {3, 0, 0});
    run(2);
    BOOST_TEST((world->memory(guard).enemy == player));
}

BOOST_AUTO_TEST_CASE(it_loses_its_sightings_and_what_it_had_yet_to_notice) {
    begin();
    run(0.125);
    BOOST_TEST(world->seen(guard).size() == 1);
    world->raise_stimulus(guard, "body");
    world->send_priority(guard, "KNOCKED_OUT");
    BOOST_TEST(world->seen(guard).empty());
    world->remove(player);
    run(0.125);
    world->send_priority(guard, "WAKE");
    run(1);
    BOOST_TEST(stack(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(it_asks_no_queries) {
    begin({.buffered_queries = true});
    world->send_priority(guard, "KNOCKED_OUT");
    disturb();
    run(2);
    BOOST_TEST(world->waiting_queries() == 0);

    std::size_t asked = 0;
    begin({}, {.answer_queries = [&](auto queries, auto /*fractions*/) { asked += queries.size(); }});
    world->send_priority(guard, "KNOCKED_OUT");
    disturb();
    run(2);
    BOOST_TEST(asked == 0);
    world->send_priority(guard, "WAKE");
    run(0.125);
    BOOST_TEST(asked == 1);
}

BOOST_AUTO_TEST_CASE(a_broadcast_still_arrives) {
    begin();
    world->remove(player);
    world->send_priority(guard, "KNOCKED_OUT");
    world->send_priority(world->spawn("Crier"), "CRY");
    run(0.5);
    BOOST_TEST(stack(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(a_handler_may_switch_the_senses_off_while_sightings_are_being_told) {
    for (const std::string message : {"SEEN", "LOST"}) {
        define("machines = { Timid = { GLOBAL = { " + message +
               R"x( = (gasp, "check: (1 > 0) FAINT"); }; }; Out = { GLOBAL = { SEEN = (stir); LOST = (stir); }; }; };
            archetypes = { timid = { ai_type = Timid; sight = {}; watched_tags = (Player); interrupts = { FAINT = { state = Out; senses = no; }; }; }; };)x");
        const AgentId timid = start().spawn("timid");
        std::array<AgentId, 3> players{};
        world->spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}}, players);
        run(0.125);
        world->remove(players);
        run(0.25);
        BOOST_TEST(commands() == "gasp");
        BOOST_TEST(stack(timid) == "Timid, Out");
    }
}

BOOST_AUTO_TEST_SUITE_END()
