// The guard on his route, and at his post.
#include <fstream>
#include <iterator>

#include "level.hpp"

import mindstack.sandbox;

using namespace stock_tests;

BOOST_AUTO_TEST_SUITE(idle)

BOOST_AUTO_TEST_CASE(a_fright_on_the_way_back_does_not_turn_him_round) {
    Level level;
    const AgentId guard = level.guard();
    const std::vector<WaypointInfo> route{{{0, 0, 0}}, {{10, 0, 0}}, {{20, 0, 0}}, {{30, 0, 0}}};
    level.world.set_waypoints(guard, route, true);
    BOOST_TEST_REQUIRE(level.run_until([&] { return level.walks_to({20, 0, 0}) == 2; }, 60));
    BOOST_TEST_REQUIRE(level.run_until([&] { return level.world.position(guard).x < 20.01F; }, 20));
    level.run(0.3);
    const double fright = level.world.time();
    level.world.set_alert_level(guard, 7);
    level.run(20);
    const auto walks = level.calls(guard, "walkTo", fright);
    BOOST_TEST(walks.at(0).position.x == 10);
    BOOST_TEST(walks.at(1).position.x == 0);
}

BOOST_AUTO_TEST_CASE(he_faces_acts_and_waits_as_a_waypoint_says) {
    Level level;
    level.ignored_tasks = {"warmHands"};
    const AgentId guard = level.guard();
    const std::vector<WaypointInfo> route{{{1, 0, 0}, 7, Vec3{0, -3, 0}, "warmHands"}, {{5, 0, 0}, 0}, {{9, 0, 0}}};
    level.world.set_waypoints(guard, route);
    level.run(4);
    BOOST_TEST(level.world.facing(guard).y < -0.99F);
    const Level::Call action = level.calls(guard, "warmHands").at(0);
    BOOST_TEST(action.number == 7);
    BOOST_TEST(action.time > level.calls(guard, "turnTo").at(0).time);
    level.run(10);
    const auto walks = level.calls(guard, "walkTo");
    BOOST_TEST(walks.at(1).time - action.time == 7.1, boost::test_tools::tolerance(0.02));
    BOOST_TEST((level.cancelled.at(0).task == action.task));
    BOOST_TEST(level.cancelled.at(0).time <= walks.at(1).time);
    // Four metres take 2.9 s, and there is no pause after them.
    BOOST_TEST(walks.at(2).time - walks.at(1).time < 3.25);
}

BOOST_AUTO_TEST_CASE(he_goes_back_to_a_watch_that_was_broken_off) {
    Level level;
    const AgentId guard = level.guard();
    const std::vector<WaypointInfo> route{{{1, 0, 0}, 30}, {{9, 0, 0}}};
    level.world.set_waypoints(guard, route);
    level.run(3);
    level.world.set_alert_level(guard, 7);
    level.run(20);
    BOOST_TEST(level.walks_to({1, 0, 0}) == 2);
    BOOST_TEST(level.walks_to({9, 0, 0}) == 0);
}

BOOST_AUTO_TEST_CASE(a_new_route_starts_at_its_nearest_point_even_if_given_on_the_way) {
    Level level;
    const AgentId guard = level.world.spawn("guard", {.route = {{5, 0, 0}, {9, 0, 0}}});
    level.run(1);
    level.world.set_route(guard, std::vector<Vec3>{{5, 20, 0}, {5, 4, 0}});
    level.run(6);
    BOOST_TEST((level.calls(guard, "walkTo").at(1).position == Vec3{5, 4, 0}));
}

BOOST_AUTO_TEST_CASE(a_waypoint_with_no_way_to_it_is_left_out_for_a_while) {
    Level level("tuning = { idle_pause = 0; };");
    level.is_reachable = is_downstairs;
    level.world.spawn("guard", {.route = {{0, 0, 0}, {1, 0, 4}, {2, 0, 0}}});
    level.run(19);
    BOOST_TEST(level.walks_to({1, 0, 4}) == 1);
    BOOST_TEST(level.walks_to({2, 0, 0}) > 3);
    level.run(6);
    BOOST_TEST(level.walks_to({1, 0, 4}) == 2);
}

BOOST_AUTO_TEST_CASE(he_is_not_at_his_post_on_the_floor_below_but_is_with_his_feet_under_it) {
    Level level;
    const Vec3 post{0, 0, 3.2F}, post_at_the_eyes{50, 0, 1.7F};
    const AgentId fallen = level.guard(post), standing = level.guard(post_at_the_eyes);
    level.world.set_position(fallen, {});
    level.world.set_position(standing, {50, 0, 0});
    level.run(10);
    BOOST_TEST(distance(level.world.position(fallen), post) < 0.01F);
    BOOST_TEST(level.walks_to(post_at_the_eyes) == 0);
}

BOOST_AUTO_TEST_CASE(a_post_with_no_way_to_it_is_not_tried_again_at_once) {
    for (const bool comes_near : {false, true}) {
        Level level;
        level.is_reachable = is_downstairs;
        level.comes_as_near_as_it_can = comes_near;
        level.world.set_position(level.guard({0, 0, 4}), {});
        level.run(30);
        BOOST_TEST(level.walks_to({0, 0, 4}) == 2);
    }
}

BOOST_AUTO_TEST_CASE(a_guard_from_a_save_of_format_1_goes_on_to_his_next_point) {
    const std::string folder = MINDSTACK_SOURCE_DIR "/tests/saves/v1/heist";
    std::ifstream file(folder + "/run.save", std::ios::binary);
    const std::string save(std::istreambuf_iterator<char>(file), {});
    Sandbox run(Library(folder), std::as_bytes(std::span(save)), {.narrate = false});
    World& world = run.world();
    AgentId bram = AgentId::none;
    for (const auto& [name, agent] : run.actors())
        if (name == "Bram") bram = agent;
    std::vector<Vec3> goals;
    const auto note_walks = [&](std::span<const Command> rows) {
        for (const Command& row : rows)
            if (row.agent == bram && row.name == "walkTo" && row.kind == CommandKind::task_start)
                goals.push_back(row.position);
    };
    note_walks(world.open_host_tasks());
    while (goals.size() < 2 && world.time() < 90) note_walks(run.step());
    const std::vector<WaypointInfo> route = world.waypoints(bram);
    const auto saved =
        static_cast<std::size_t>(std::ranges::find(route, goals.at(0), &WaypointInfo::position) - route.begin());
    BOOST_TEST_REQUIRE(saved < route.size());
    BOOST_TEST((goals.at(1) == route[(saved + 1) % route.size()].position));
}

BOOST_AUTO_TEST_SUITE_END()
