// The guard on the three middle rungs.
#include "level.hpp"

using namespace stock_tests;

namespace {

/// He sees, but is slow to recognise anyone.
constexpr const char* short_sighted = "sight = { rate = 0.01; };";

void alert(Level& level, AgentId guard, Vec3 place, double to = 14) {
    level.world.raise_stimulus(guard, "sound", {.position = place, .number = to});
}

} // namespace

BOOST_AUTO_TEST_SUITE(searching)

BOOST_AUTO_TEST_CASE(of_those_who_are_alerted_together_only_the_nearest_goes_to_the_place) {
    for (const double to : {14, 20}) {
        Level level;
        const Vec3 place{15, 0, 0};
        std::vector<AgentId> guards;
        for (const float x : {0.0F, 6.0F, 2.0F, 4.0F}) guards.push_back(level.guard({x, 3, 0}));
        for (const AgentId guard : guards) alert(level, guard, place, to);
        level.run(1);
        const char* const gait = to == 14 ? "walkTo" : "runTo";
        BOOST_TEST((level.calls(guards[1], gait).at(0).position == place));
        for (const AgentId guard : guards) BOOST_TEST(level.walks_to(level.calls(guard, gait).at(0).position) == 1);
    }
}

BOOST_AUTO_TEST_CASE(one_on_the_floor_of_the_cause_is_nearer_than_one_right_below_it) {
    Level level;
    const Vec3 place{0, 0, 3.2F};
    const AgentId below = level.guard(), beside = level.guard({7, 0, 3.2F});
    for (const AgentId guard : {below, beside}) alert(level, guard, place);
    level.run(1);
    BOOST_TEST((level.calls(beside, "walkTo").at(0).position == place));
    BOOST_TEST(level.walks_to(place) == 1);
}

BOOST_AUTO_TEST_CASE(he_goes_himself_if_the_nearest_has_other_business) {
    Level level;
    const Vec3 place{10, 0, 0};
    const AgentId busy = level.guard({8, 0, 0}), guard = level.guard();
    alert(level, busy, {8, 40, 0}, 17);
    alert(level, guard, place, 17);
    level.run(1);
    BOOST_TEST(level.walks_to(place) == 0);
    level.run(25);
    BOOST_TEST(level.walks_to(place) == 1);
}

BOOST_AUTO_TEST_CASE(whoever_sees_the_cause_goes_to_it_and_keeps_his_eyes_on_it) {
    Level level(short_sighted);
    const AgentId player = level.player({10, 0, 0}), near = level.guard({6, 0, 0}), far = level.guard();
    for (const AgentId guard : {near, far}) level.world.set_alert_level(guard, 17);
    level.run(0.1);
    const auto looks_away = [&] { return level.world.seen(near).empty() || level.world.seen(far).empty(); };
    BOOST_TEST(!level.run_until(looks_away, 20));
    for (const AgentId guard : {near, far})
        BOOST_TEST(distance(level.world.position(guard), level.world.position(player)) < 1.6F);
}

BOOST_AUTO_TEST_CASE(a_suspicious_guard_does_not_peer_away_from_what_he_sees) {
    Level level("sight = { rate = 0.01; field_of_view = 20; };");
    const AgentId guard = level.guard();
    level.player({10, 0, 0});
    level.world.set_alert_level(guard, 9.9);
    level.run(0.1);
    BOOST_TEST(!level.run_until([&] { return level.world.seen(guard).empty(); }, 4.5));
    BOOST_TEST(level.calls(guard, "turnTo").size() > 2U);
}

BOOST_AUTO_TEST_CASE(a_suspicious_guard_looks_up_at_a_noise_overhead) {
    Level level;
    const AgentId guard = level.guard();
    alert(level, guard, {0, 0, 4}, 9.9);
    level.run(4.5);
    BOOST_TEST(level.calls(guard, "turnTo").size() > 2U);
    for (const Command& turn : level.calls(guard, "turnTo")) BOOST_TEST(distance(turn.position, {0, 0, 4}) < 3.01F);
}

BOOST_AUTO_TEST_CASE(he_does_not_lose_interest_before_he_gets_there) {
    Level level;
    const AgentId guard = level.guard();
    const Vec3 place{40, 0, 0};
    alert(level, guard, place, 10.5);
    BOOST_TEST(level.run_until([&] { return distance(level.world.position(guard), place) < 0.01F; }, 30));
    BOOST_TEST(level.world.alert_level(guard) == 10.5);
    level.run(10);
    BOOST_TEST(level.top(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(the_alert_decays_again_when_the_search_is_called_off) {
    Level level;
    const AgentId guard = level.guard();
    alert(level, guard, {40, 0, 0});
    level.run(1);
    level.world.set_alert_level(guard, 8);
    level.run(5);
    BOOST_TEST(level.top(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(a_walk_to_another_floor_has_time_for_the_stairs) {
    Level level;
    level.ignored_tasks = {"walkTo"};
    const AgentId guard = level.guard();
    alert(level, guard, {0, 0, 3.2F});
    level.run(45);
    BOOST_TEST(level.calls(guard, "walkTo").size() == 1U);
    BOOST_TEST(level.run_until([&] { return level.top(guard) == "Idle"; }, 40));
}

BOOST_AUTO_TEST_CASE(he_searches_the_floor_of_the_cause) {
    Level level;
    const AgentId guard = level.guard();
    alert(level, guard, {3, 0, 3.2F}, 17);
    level.run(20);
    BOOST_TEST(level.calls(guard, "walkTo").size() > 2U);
    for (const Command& walk : level.calls(guard, "walkTo")) BOOST_TEST(walk.position.z == 3.2F);
}

BOOST_AUTO_TEST_CASE(with_no_way_up_he_gives_the_place_up_and_searches_below_it) {
    for (const bool comes_near : {false, true}) {
        Level level;
        level.is_reachable = is_downstairs;
        level.comes_as_near_as_it_can = comes_near;
        const AgentId guard = level.guard();
        const Vec3 place{3, 0, 3.2F};
        alert(level, guard, place, 19);
        level.run(15);
        BOOST_TEST(level.top(guard) == "Searching");
        BOOST_TEST(level.walks_to(place) == 1);
        BOOST_TEST(level.calls(guard, "runTo").back().position.z == 0);
        BOOST_TEST(level.run_until([&] { return level.top(guard) == "Idle"; }, 60));
    }
}

BOOST_AUTO_TEST_CASE(he_stands_down_when_the_one_he_glimpsed_turns_out_a_friend) {
    Level level(short_sighted);
    const AgentId player = level.player({10, 0, 0}), guard = level.guard();
    level.world.set_alert_level(guard, 22);
    level.run(1);
    level.world.set_faction(player, "guards");
    level.run(5);
    BOOST_TEST(level.top(guard) == "Idle");
}

BOOST_AUTO_TEST_SUITE_END()
