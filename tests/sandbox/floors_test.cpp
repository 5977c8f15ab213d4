// Floors and stairs, and the sandbox's answers to queries.
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

#include "scene_tools.hpp"

using namespace mindstack;

namespace {

const std::string house = R"(floors = (("A.......^.B",
                                        "#########.#",
                                        "C.........#"),
                                       ("D.......v.E",
                                        "###########",
                                        "X.........."));
)";

/// The actors of the house.
std::string with(const std::string& actors) { return house + "actors = { " + actors + " };"; }

} // namespace

BOOST_AUTO_TEST_CASE(a_mistake_in_floors_is_a_located_error) {
    const std::map<std::string, std::string> mistakes{
        {R"(floors = ((".^"), (".."));)",
         "s.plist:2:14: error: this stair needs a 'v' on the same tile of the floor above"},
        {R"(floors = ((".."), ("v."));)",
         "s.plist:2:21: error: this stair needs a '^' on the same tile of the floor below"},
        {R"(floors = (("v."));)", "this stair needs a '^'"},
        {R"(map = ("^.");)", "this stair needs a 'v'"},
        {R"(floors = ((".."), ("..", ".."));)",
         "s.plist:2:19: error: this floor has 2 rows, and the ground floor has 1"},
        {R"(floors = ((".."), ("..."));)", "the map is ragged"},
        {R"(floors = ("..", "..");)", "s.plist:2:11: error: each floor must be a list of rows"},
        {R"(floors = (("A"), ("A"));)", "the mark 'A' is already on the map"},
        {R"(floors = (("..")); map = ("..");)", "give 'map' or 'floors', not both"},
        {"storey_height = 1;", "'storey_height' must be"},
        {with("a = { at = (0.5, 0.5, 2); };"), "the floor of actor 'a' must be a whole number from 0 to 1"},
        {with("a = { at = (9.5, 1.5, 1); };"), "actor 'a' is inside a wall, or off the map, at (9.5, 1.5, 1)"},
        {with("a = { at = A; route = ({ wait = 1; }); };"), "a point of the route needs the key 'at'"},
        {with("a = { at = A; route = ({ at = B; wait = -1; }); };"), "'wait' must be"},
        {"world_values = { hour = 3; };", "s.plist:2:18: error: no vocabulary declares the world value 'hour'"},
        {"query_budget = 0.5;", "'query_budget' must be a whole number"}};
    for (const auto& mistake : mistakes)
        expect_part(refusal([&] { Sandbox run(with_scene(mistake.first)); }), mistake.second);
}

BOOST_AUTO_TEST_CASE(a_v_in_a_map_is_still_a_mark) {
    Sandbox run(with_scene(R"(map = (".v"); actors = { a = { at = v; }; };)"));
    BOOST_TEST(run.actors().size() == 1U);
    BOOST_TEST(run.world().position(actor(run, "a")).x == 1.5F);
}

BOOST_AUTO_TEST_CASE(a_body_climbs_a_stair_smoothly_and_in_its_time) {
    const std::string pilot = R"(trees = { pilot = { sequence = (
        { do = ("setTarget: next_waypoint"); }, { task = "movement steerTo"; }); }; };)";
    for (const std::string walker :
         {"script = ({ walk = D; }, { until = 30; }, { walk = A; });", "archetype = pilot; route = (A, D);"}) {
        Sandbox run(with_scene(with("w = { at = A; " + walker + " };"), pilot));
        Vec3 last = run.world().position(actor(run, "w"));
        double rising = 0, sinking = 0;
        float nearest = 100;
        while (run.world().time() < 50 && (sinking == 0 || last.z > 0)) {
            run.step();
            const Vec3 now = run.world().position(actor(run, "w"));
            BOOST_TEST_REQUIRE(distance(now, last) < 0.05F);
            BOOST_TEST_REQUIRE((now.z == 0 || now.z == 3 || (now.x == 8.5F && now.y == 0.5F)));
            rising += now.z > last.z ? run.tick_length() : 0;
            sinking += now.z < last.z ? run.tick_length() : 0;
            nearest = std::min(nearest, distance(last = now, {0.5F, 0.5F, 3}));
        }
        BOOST_TEST(nearest < 0.6F);
        BOOST_TEST(std::abs(rising - 4.5 / 1.4) < 0.05);
        BOOST_TEST(std::abs(sinking - 4.5 / 1.4) < 0.05);
    }
}

BOOST_AUTO_TEST_CASE(one_who_follows_comes_by_the_stair_and_does_not_arrive_through_the_floor) {
    const std::string follower = R"(machines = { follow = { GLOBAL = {
        GO = ("setTarget: subject", "pushTask: movement runTo 4"); }; }; };)";
    for (const std::string leader : {"at = D;", "at = B; script = ({ sneak = D; });"}) {
        Sandbox run(with_scene(with("f = { at = A; archetype = follow; reach = 0; }; l = { " + leader + " };") +
                                   "events = ({ time = 3; post = GO; to = f; subject = l; });",
                               follower));
        while (run.summary().counts.at("tasks_succeeded") == 0 && run.world().time() < 20) run.step();
        const Vec3 at = run.world().position(actor(run, "f")), goal = run.world().position(actor(run, "l"));
        BOOST_TEST(distance(at, goal) <= 4);
        BOOST_TEST(std::abs(at.z - goal.z) <= 1.5F);
    }
}

BOOST_AUTO_TEST_CASE(a_body_that_changes_its_mind_on_a_stair_turns_back_there) {
    Sandbox run(with_scene(
        with("w = { at = B; tags = Player; script = ({ walk = E; }); when_spotted = ({ run = C; }, { wait = 99; }); };"
             "g = { at = X; archetype = guard; };")));
    run.run(4);
    const float height = run.world().position(actor(run, "w")).z;
    BOOST_TEST_REQUIRE((height > 1 && height < 2.5F));
    run.world().set_enemy(actor(run, "g"), actor(run, "w"));
    run.run(0.2);
    BOOST_TEST(run.world().position(actor(run, "w")).z < height);
    run.run(8);
    BOOST_TEST(distance(run.world().position(actor(run, "w")), {0.5F, 2.5F, 0}) < 0.2F);
}

BOOST_AUTO_TEST_CASE(floors_stop_sight_except_at_a_stair) {
    const auto sees = [](Vec3 guard, Vec3 thief) {
        Sandbox run(with_scene(with("g = { at = A; archetype = tall; }; t = { at = A; tags = Player; };"),
                               "archetypes = { tall = { like = guard; sight = { field_of_view = 360; eye_height = 1.6; "
                               "target_height = 1.6; }; }; };"));
        run.world().set_position(actor(run, "g"), guard);
        run.world().set_position(actor(run, "t"), thief);
        run.step();
        return !run.world().seen(actor(run, "g")).empty();
    };
    BOOST_TEST(sees({0.5F, 0.5F, 3}, {5.5F, 0.5F, 3}));
    BOOST_TEST(sees({9.5F, 0.5F, 0}, {9.5F, 2.5F, 0}));
    BOOST_TEST(!sees({9.5F, 0.5F, 3}, {9.5F, 2.5F, 3}));
    BOOST_TEST(!sees({0.5F, 0.5F, 0}, {5.5F, 0.5F, 3}));
    BOOST_TEST(!sees({0.5F, 0.5F, 3}, {7.5F, 0.5F, 0}));
    BOOST_TEST(sees({9.5F, 0.5F, 3}, {7.5F, 0.5F, 0}));
    for (const float climbed : {0.5F, 2.5F}) {
        BOOST_TEST(sees({0.5F, 0.5F, 0}, {8.5F, 0.5F, climbed}));
        BOOST_TEST(sees({0.5F, 0.5F, 3}, {8.5F, 0.5F, climbed}));
        BOOST_TEST(!sees({0.5F, 2.5F, 3}, {8.5F, 0.5F, climbed}));
    }
}

BOOST_AUTO_TEST_CASE(a_sound_takes_the_better_of_the_floor_and_the_stair) {
    const auto hear = [](const std::string& guard, const std::string& noise, const std::string& keys = "") {
        Sandbox run(with_scene(with("g = { archetype = guard; at = " + guard + "; };") + keys +
                               "events = ({ time = 0; loudness = 55; sound = " + noise + "; });"));
        run.run(0.1);
        return std::pair(run.world().alert_level(actor(run, "g")), run.world().memory(actor(run, "g")).cause_position);
    };
    const double beside = hear("A", "(3.5, 0.5)").first, above = hear("A", "D").first;
    BOOST_TEST(above > 0);
    BOOST_TEST(above < beside);
    const std::string solid = "floor_muffling = 0;";
    BOOST_TEST(hear("A", "D", solid).first < above);
    BOOST_TEST(hear("B", "E", solid).first > hear("A", "D", solid).first);
    BOOST_TEST(hear("B", "(9.5, 2.5, 1)", solid).first == 0);
    BOOST_TEST(hear("B", "D", solid).second.z == 3);
    BOOST_TEST(distance(hear("B", "D", solid + "sounds_from_openings = yes;").second, {8.5F, 0.5F, 0}) < 0.5F);
}

BOOST_AUTO_TEST_CASE(walking_distances_go_by_the_stairs) {
    Sandbox run(with_scene(house));
    const Vec3 a{0.5F, 0.5F, 0};
    BOOST_TEST(run.floors().size() == 2U);
    BOOST_TEST(run.walking_distance(a, {4.5F, 0.5F, 0}).value_or(0) == 4);
    BOOST_TEST(std::abs(run.walking_distance(a, {0.5F, 0.5F, 3}).value_or(0) - 20.5F) < 0.01F);
    BOOST_TEST(std::abs(run.walking_distance(a, {0.5F, 2.5F, 0}).value_or(0) - 20) < 0.01F);
    BOOST_TEST(run.walking_distance(a, {0.5F, 1.5F, 3}).has_value());
    BOOST_TEST(!run.walking_distance(a, {0.5F, 2.5F, 3}).has_value());
    BOOST_TEST(!run.walking_distance(a, {-1e30F, 1e30F, 1e30F}).has_value());
    expect_part(refusal([&] { run.walking_distance(a, {NAN, 0, 0}); }), "must be finite");
}

BOOST_AUTO_TEST_CASE(agents_get_answers_about_paths_unless_the_scene_says_no) {
    const auto ask = [](const std::string& goal, const std::string& keys = "") {
        Sandbox run(with_scene(with("a = { at = A; archetype = asker; }; t = { at = " + goal + "; };") + keys +
                                   "events = ({ time = 0; post = ASK; to = a; subject = t; });",
                               R"(vocabulary = { builtins = (askPath); };
                                  machines = { asker = { GLOBAL = { ASK = ("setTarget: subject", askPath); }; }; };)"));
        run.run(0.3);
        const auto read = [&](const char* input) {
            return run.world().evaluate(actor(run, "a"), input, actor(run, "t")).value_or(-1);
        };
        return std::pair(read("target.reachable"), read("target.path_length"));
    };
    BOOST_TEST(ask("D").first == 1);
    BOOST_TEST(std::abs(ask("D").second - 20.5) < 0.01);
    BOOST_TEST(std::abs(ask("D", "query_budget = 1;").second - 20.5) < 0.01);
    BOOST_TEST(ask("X").first == 0);
    BOOST_TEST(ask("D", "path_queries = no;").second == 3);
    BOOST_TEST(ask("X", "path_queries = no;").first == 1);
}

BOOST_AUTO_TEST_CASE(a_budget_of_queries_makes_observers_take_turns) {
    const auto seeing = [](const std::string& keys) {
        Sandbox run(
            with_scene(with("g = { at = A; count = 5; archetype = guard; }; t = { at = B; tags = Player; };") + keys));
        run.step();
        return std::ranges::count_if(run.actors(),
                                     [&](const auto& it) { return !run.world().seen(it.second).empty(); });
    };
    BOOST_TEST(seeing("") == 5);
    BOOST_TEST(seeing("query_budget = 2;") == 2);
}

BOOST_AUTO_TEST_CASE(a_scene_gives_waypoints_and_world_values) {
    const Library library = with_scene(
        with("a = { at = A; archetype = idler; turns_back = yes; "
             "      route = ({ at = A; wait = 3; facing = 90; action = warm_hands; }, B, { at = D; }); };") +
            "world_values = { difficulty = 2; };",
        R"plist(vocabulary = { builtins = (passWaypoint, "startWaypointAction:"); world_values = { difficulty = 0; }; values = (skill); };
           machines = { idler = { GLOBAL = { ENTER = ("setValue: skill (world.difficulty)");
                                             ACT = ("startWaypointAction: action"); NEXT = (passWaypoint); }; }; };)plist");
    Sandbox run(library);
    World& world = run.world();
    const AgentId agent = actor(run, "a");
    BOOST_TEST(world.value(agent, "skill") == 2);
    const std::vector<WaypointInfo> points = world.waypoints(agent);
    BOOST_TEST_REQUIRE(points.size() == 3U);
    BOOST_TEST(points[0].facing.value_or(Vec3{}).y == 1);
    BOOST_TEST((!points[1].wait && points[2].position.z == 3));

    world.post(agent, "ACT");
    run.run(2.9);
    BOOST_TEST(run.summary().counts.at("tasks_succeeded") == 0U);
    run.run(0.3);
    BOOST_TEST(run.summary().counts.at("tasks_succeeded") == 1U);
    BOOST_TEST(run.summary().counts.at("unknown_rows") == 0U);
    for (const unsigned next : {1U, 2U, 1U, 0U}) {
        world.send_priority(agent, "NEXT");
        BOOST_TEST(world.waypoint_index(agent).value_or(9) == next);
    }
    world.set_world_value("difficulty", 1);
    BOOST_TEST(Sandbox(library, run.save()).world().world_value("difficulty") == 1);
}
