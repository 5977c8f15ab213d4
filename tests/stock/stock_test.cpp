#include <boost/test/unit_test.hpp>

#include <string>
#include <vector>

import mindstack;

using namespace mindstack;

BOOST_AUTO_TEST_CASE(an_alerted_guard_climbs_the_whole_ladder_in_one_tick) {
    World world{Library()};
    const AgentId thief = world.spawn({}, {.position = {4, 0, 0}, .tags = {"Player"}});
    const AgentId guard = world.spawn("guard");
    world.set_enemy(guard, thief);
    world.set_alert_level(guard, 30);
    world.tick(1.0 / 60);
    std::string stack;
    for (const StateInfo& state : world.stack(guard)) stack += std::string(world.text(state.name)) + ' ';
    BOOST_TEST(stack == "Idle Suspicious Searching AgitatedSearching Combat ");
    BOOST_TEST(world.warnings().empty());
    BOOST_TEST(world.waiting_events() == 0U);
}

BOOST_AUTO_TEST_CASE(a_cause_that_has_faded_does_not_outweigh_a_lighter_one) {
    World world{Library().variant("{ stimuli = { light = { raise_to = 2; }; }; }")};
    const AgentId guard = world.spawn("guard");
    world.raise_stimulus(guard, "light");
    world.tick(1);
    BOOST_TEST((world.memory(guard).cause == "light"));
    world.tick(60);
    world.make_sound({3, 0, 0}, 40);
    world.tick(0.1);
    BOOST_TEST((world.memory(guard).cause == "sound"));
}
