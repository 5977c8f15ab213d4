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
