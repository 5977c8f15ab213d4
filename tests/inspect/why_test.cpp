#include "support/crowd.hpp"

namespace {

constexpr auto definitions = R"({ mindstack = 1;
    machines = { pirate = {
        GLOBAL = { ENTER = ("setStateTo: LURK"); };
        LURK = { PREY = ("setStateTo: ATTACK"); };
        ATTACK = { HIT = ("pushState: dodge"); BORED = ("switchState: dodge"); }; };
        dodge = { GLOBAL = { SAFE = ("endState: clear"); }; }; };
    brains = { villager = { behaviours = {
        rest = { weight = 0.3; };
        eat = { weight = 2; considerations = ({ input = hunger; bookends = (0, 100); }); };
        flee = { tags = (Scared); }; }; }; };
    archetypes = { villager = { ai_type = villager; values = { hunger = 50; }; }; }; })";

struct Traced : Stage {
    Traced() {
        library.load_text("ai.plist", definitions);
        start().start_tracing();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(why, Traced)

BOOST_AUTO_TEST_CASE(tells_of_the_ladder_the_cause_and_the_enemy) {
    const AgentId guard = world->spawn("guard", {.key = 7});
    run(1);
    world->raise_stimulus(guard, "blood", {.position = Vec3{3, 4, 0}});
    run(1);
    const std::string searching = world->why(guard);
    CHECK_SAYS(searching, "(key 7) is in AgitatedSearching.");
    CHECK_SAYS(searching, "AgitatedSearching (code, rung 3) was pushed at 1.5 s by the ladder [");
    CHECK_SAYS(searching, "because the alert level was set to 22.9 at 1.5 s by 'blood'");
    CHECK_SAYS(searching, "Suspicious (code, rung 1, passed through)");
    CHECK_SAYS(searching, "Idle (code, rung 0) was pushed at 0 s on spawning");
    CHECK_SAYS(searching, "calls for AgitatedSearching (from 18), below Combat (from 23), which also needs an enemy.");
    CHECK_SAYS(searching, "Its cause is 'blood' at (3, 4, 0)");
    CHECK_SAYS(searching, "for AgitatedSearching, running on the host since");

    world->set_enemy(guard, world->spawn({}, {.position = {5, 0, 0}, .key = 8}));
    CHECK_SAYS(world->why(guard), "(key 8), chosen at 2 s by the host; last known at (5, 0, 0)");
    BOOST_TEST_MESSAGE(world->why(guard));
}

BOOST_AUTO_TEST_CASE(names_the_handler_and_line_behind_each_change) {
    const AgentId ship = world->spawn("pirate");
    run(1);
    world->send_priority(ship, "PREY");
    run(1);
    world->send_priority(ship, "HIT");
    const std::string set = "is in state ATTACK, set at 1 s by 'LURK.PREY' [ai.plist:4]";
    CHECK_SAYS(world->why(ship), "dodge (Machine) was pushed at 2 s by 'ATTACK.HIT' [ai.plist:5]");
    CHECK_SAYS(world->why(ship), set);
    world->send_priority(ship, "SAFE");
    CHECK_SAYS(world->why(ship), "on top since dodge ended with 'clear' at 2 s by 'GLOBAL.SAFE' [ai.plist:6]");
    CHECK_SAYS(world->why(ship), set);
    world->send_priority(ship, "BORED");
    CHECK_SAYS(world->why(ship), "dodge (Machine) took over from pirate at 2 s by 'ATTACK.BORED'");
}

BOOST_AUTO_TEST_CASE(gives_a_brains_inputs_and_scores) {
    const AgentId villager = world->spawn("villager");
    run(1);
    const std::uint64_t hash = world->state_hash();
    const std::string text = world->why(villager);
    CHECK_SAYS(text, "runs eat, chosen at 0.13 s with score 1 [ai.plist:9]");
    CHECK_SAYS(text,
               "eat wins with 1.25 (weight 2, momentum 1.25)\n    hunger: input 50, score 0.5\n  rest scores 0.3");
    CHECK_SAYS(text, "flee is not scored: ");
    BOOST_TEST(world->state_hash() == hash);
    BOOST_TEST_MESSAGE(text);
}

BOOST_AUTO_TEST_CASE(says_what_it_cannot_know) {
    const AgentId ship = world->spawn("pirate"), rock = world->spawn();
    world->stop_tracing();
    CHECK_SAYS(world->why(ship), "is in state LURK\nThis agent is not traced. Call start_tracing()");
    world->start_tracing();
    CHECK_SAYS(world->why(ship), "was pushed before the trace begins");
    CHECK_SAYS(world->why(rock), "has no Mind");
    world->remove(rock);
    BOOST_CHECK_THROW(world->why(rock), Error);
}

BOOST_AUTO_TEST_CASE(forgets_what_was_rolled_back) {
    const AgentId ship = world->spawn("pirate");
    world->send_priority(ship, "PREY");
    Snapshot before;
    world->snapshot(before);
    run(1);
    world->send_priority(ship, "BORED");
    world->restore(before);
    run(2);
    CHECK_SAYS(world->why(ship), "pirate (Machine) was pushed before the trace begins");
}

BOOST_AUTO_TEST_SUITE_END()
