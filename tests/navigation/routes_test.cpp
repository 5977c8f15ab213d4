#include "support/stage.hpp"

namespace {

struct Routes : Stage {
    AgentId walker = AgentId::none;

    Routes() {
        define(R"(vocabulary = { builtins = (passWaypoint, "startWaypointAction:"); };
                  machines = { Walker = { GLOBAL = {
                      NEXT = ("setTarget: next_waypoint", go);
                      SAME = ("setTarget: waypoint", go);
                      PASS = (passWaypoint, "setTarget: waypoint", go);
                      STOP = ("setTarget: waypoint_facing", go, "startWaypointAction: action"); }; }; };)");
        walker = start().spawn("Walker", {.key = 1});
    }

    /// The x of each place that the message sends it to, where it then arrives.
    std::string walk(Name message, int legs, bool arrives = true) {
        std::vector<std::string> places;
        for (; legs > 0; --legs) {
            world->send_priority(walker, message);
            const Vec3 goal = world->drain_commands().front().position;
            if (arrives) world->set_position(walker, goal);
            places.push_back(std::to_string(static_cast<int>(goal.x)));
        }
        return join(places);
    }
};

constexpr std::array<WaypointInfo, 4> line{{{{0, 0, 0}}, {{10, 0, 0}}, {{20, 0, 0}}, {{30, 0, 0}}}};

} // namespace

BOOST_FIXTURE_TEST_SUITE(routes, Routes)

BOOST_AUTO_TEST_CASE(a_route_that_passes_a_place_twice_keeps_its_place) {
    world->set_route(walker,
                     std::array<Vec3, 6>{{{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {30, 0, 0}, {20, 0, 0}, {10, 0, 0}}});
    BOOST_TEST(walk("NEXT", 8) == "10, 20, 30, 20, 10, 0, 10, 20");
    BOOST_TEST(walk("NEXT", 2, false) == "30, 30");
}

BOOST_AUTO_TEST_CASE(a_walker_that_stops_short_and_nearer_to_another_point_goes_on) {
    world->set_route(walker, std::array<Vec3, 4>{{{0, 0, 0}, {10, 0, 0}, {8.9F, 0.3F, 0}, {0, 9, 0}}});
    BOOST_TEST(walk("NEXT", 1, false) == "10");
    world->set_position(walker, {9, 0, 0});
    BOOST_TEST(walk("NEXT", 2, false) == "8, 0");
}

BOOST_AUTO_TEST_CASE(a_route_loops_or_turns_back_from_the_nearest_point) {
    world->set_position(walker, {18, 0, 0});
    world->set_waypoints(walker, line);
    BOOST_TEST(walk("SAME", 2) == "20, 20");
    BOOST_TEST(walk("PASS", 4) == "30, 0, 10, 20");
    world->set_waypoints(walker, line, true);
    BOOST_TEST(walk("PASS", 7) == "30, 20, 10, 0, 10, 20, 30");
    world->set_waypoints(walker, std::span(line).first(1), true);
    BOOST_TEST(walk("PASS", 2) == "0, 0");
    world->set_waypoints(walker, {});
    BOOST_TEST(!world->waypoint_index(walker).has_value());
    BOOST_TEST(world->evaluate(walker, "waypoint.known").value_or(1) == 0);
}

BOOST_AUTO_TEST_CASE(a_waypoint_has_a_wait_a_facing_and_an_action) {
    world->set_waypoints(walker, std::array<WaypointInfo, 2>{{{{0, 0, 0}, 3, Vec3{0, 2, 0}, "sit"}, {{10, 0, 0}}}});
    BOOST_TEST(world->evaluate(walker, "waypoint.wait").value_or(0) == 3);
    world->send_priority(walker, "STOP");
    world->tick(0.125);
    const std::span<const Command> rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 2U);
    BOOST_CHECK((rows[0].position == Vec3{0, 1000, 0}));
    BOOST_CHECK(text(rows[1].name) == "sit" && rows[1].number == 3 &&
                text(world->lanes().at(rows[1].lane - 1U)) == "action");

    walk("PASS", 1);
    BOOST_TEST(!world->evaluate(walker, "waypoint.wait").has_value());
    world->send_priority(walker, "STOP");
    BOOST_TEST(!world->drain_commands().front().has_position);
    CHECK_SAYS(world->why(walker), "On its route it is bound for point 1, at (10, 0, 0).");
}

BOOST_AUTO_TEST_CASE(a_route_and_the_place_on_it_are_saved_exported_and_shifted) {
    std::array<WaypointInfo, 4> points = line;
    points[1] = {{10, 0, 0}, 0, Vec3{0, 1, 0}, "bow"};
    world->set_waypoints(walker, points, true);
    BOOST_TEST(walk("PASS", 4) == "10, 20, 30, 20");
    const std::vector<std::byte> group = world->export_agents(std::array{walker});
    walker = start().import_agents(group).front();
    world = World::load(library, world->save());
    world->shift_origin({100, 0, 0});
    BOOST_TEST(walk("PASS", 3) == "110, 100, 110");
    const WaypointInfo kept = world->waypoints(walker).at(1);
    BOOST_CHECK((kept.wait == 0 && kept.facing == Vec3{0, 1, 0} && kept.action.text == "bow"));
}

BOOST_AUTO_TEST_CASE(a_bad_waypoint_refuses_the_whole_route) {
    world->set_waypoints(walker, line);
    CHECK_REFUSES(world->set_waypoints(walker, std::array<WaypointInfo, 2>{{{}, {.wait = -1}}}),
                  "the wait at waypoint 1");
    CHECK_REFUSES(world->set_waypoints(walker, std::array{WaypointInfo{.facing = Vec3{}}}), "the facing at waypoint 0");
    CHECK_REFUSES(world->set_waypoints(walker, std::vector<WaypointInfo>(1025)), "at most 1024");
    BOOST_TEST(world->waypoints(walker).size() == 4U);
}

BOOST_AUTO_TEST_SUITE_END()
