#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "support/allocations.hpp"

import mindstack;

using namespace mindstack;

namespace {

enum class Reply { arrive, fail, never };

/// Its agents are at once wherever they ask to be, unless it fails or ignores their tasks.
struct Host {
    World world;
    Reply answer = Reply::arrive;
    std::vector<Command> started;

    explicit Host(const Settings& settings = {}, const Library& library = {}) : world(library, settings) {}

    void run(double seconds) {
        for (const double end = world.time() + seconds; world.time() < end - 1e-6;) {
            world.tick(0.1);
            for (const Command& row : world.drain_commands())
                if (row.kind == CommandKind::task_start) start(row);
        }
    }

    void start(const Command& row) {
        started.push_back(row);
        if (answer == Reply::never) return;
        if (answer == Reply::arrive && row.name != "turnTo" && row.subject == AgentId::none)
            world.set_position(row.agent, row.position);
        world.finish_task(row.task, answer == Reply::arrive ? TaskOutcome::succeeded : TaskOutcome::failed);
    }

    std::string top(AgentId agent) const { return std::string(world.text(world.stack(agent).back().name)); }

    std::vector<Vec3> goals(AgentId agent, const char* task) const {
        std::vector<Vec3> places;
        for (const Command& row : started)
            if (row.agent == agent && row.name == task) places.push_back(row.position);
        return places;
    }

    AgentId player(Vec3 position) { return world.spawn({}, {.position = position, .tags = {"Player"}}); }
};

/// Puts every stock State to work. `place` turns metres on a level plane into the World's terms.
template <class Place>
void stir_everyone(Host& host, Place place) {
    World& world = host.world;
    const std::vector<Vec3> route{place(0, 0), place(5, 0), place(5, 5)};
    const AgentId thief = host.player(place(1, 0));
    world.spawn("guard", {.key = 1, .route = route});
    world.spawn("guard", {.position = place(3, 3), .key = 2});
    world.spawn("enemy", {.position = place(-3, 0), .key = 3, .route = route});
    world.spawn("Flee", {.position = place(0, 7), .key = 4});
    host.run(3);
    world.set_position(thief, place(500, 0));
}

Vec3 level(float x, float y) { return {x, y, 0}; }

} // namespace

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

BOOST_AUTO_TEST_CASE(idle_walks_its_route_in_order_or_stands_still) {
    Host host;
    const std::vector<Vec3> route{{9, 0, 0}, {1, 0, 0}, {0, 9, 0}};
    const AgentId walker = host.world.spawn("guard", {.route = route});
    const AgentId stander = host.world.spawn("guard");
    host.run(15);
    std::vector<Vec3> goals = host.goals(walker, "walkTo");
    goals.resize(4);
    BOOST_TEST((goals == std::vector{route[1], route[2], route[0], route[1]}));
    BOOST_TEST(std::ranges::count(host.started, stander, &Command::agent) == 0);
}

BOOST_AUTO_TEST_CASE(a_searcher_goes_to_the_cause_sweeps_around_it_and_goes_home) {
    Host host({}, Library().variant("{ archetypes = { guard = { tuning = { search_radius = 2; }; }; }; }"));
    const AgentId guard = host.world.spawn("guard");
    const Vec3 door{10, 5, 0};
    host.world.raise_stimulus(guard, "door", {.position = door});
    host.run(40);
    const std::vector<Vec3> goals = host.goals(guard, "walkTo");
    BOOST_TEST_REQUIRE(goals.size() > 5U);
    BOOST_TEST((goals.front() == door));
    for (const Vec3 goal : std::span(goals).subspan(1, goals.size() - 2)) {
        BOOST_TEST(distance(goal, door) > 0.5F);
        BOOST_TEST(distance(goal, door) <= 2.001F);
    }
    BOOST_TEST((goals.back() == Vec3{}));
    BOOST_TEST(host.top(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(those_who_are_called_share_the_search_and_all_calm_down) {
    Host host;
    const AgentId finder = host.world.spawn("guard");
    const AgentId helpers[] = {host.world.spawn("guard", {.position = {-8, 0, 0}}),
                               host.world.spawn("guard", {.position = {0, -8, 0}})};
    const Vec3 body{2, 0, 0};
    host.world.raise_stimulus(finder, "body", {.position = body});
    host.run(10);
    BOOST_TEST((host.goals(finder, "runTo").front() == body));
    for (int helper = 0; helper < 2; ++helper) {
        BOOST_TEST(host.top(helpers[helper]) == "Searching");
        // Its very first walk may start before it can know that the other helper has joined.
        const std::vector<Vec3> goals = host.goals(helpers[helper], "walkTo");
        BOOST_TEST_REQUIRE(goals.size() > 3U);
        BOOST_TEST(distance(goals.front(), body) > 1);
        for (const Vec3 goal : std::span(goals).subspan(1)) {
            const double bearing = std::fmod(atan2_degrees(goal.y - body.y, goal.x - body.x) + 360, 360);
            BOOST_TEST(static_cast<int>(bearing / 120) == helper + 1);
        }
    }
    host.run(100);
    for (const AgentId guard : host.world.agents()) BOOST_TEST(host.top(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(combat_attacks_within_reach_and_searches_where_it_lost_the_enemy) {
    Host host;
    const AgentId thief = host.player({5, 0, 0}), guard = host.world.spawn("guard");
    host.run(3);
    BOOST_TEST(host.top(guard) == "Combat");
    host.world.set_position(guard, {});
    host.started.clear();
    host.run(1);
    const auto chases = [&](const Command& row) { return row.name == "runTo" && row.subject == thief; };
    BOOST_TEST(std::ranges::any_of(host.started, chases));
    BOOST_TEST(host.goals(guard, "attack").empty());
    host.world.set_position(thief, {1, 0, 0});
    host.run(2.9);
    BOOST_TEST(host.goals(guard, "attack").size() == 3U);
    host.world.set_position(thief, {500, 0, 0});
    host.run(6.5);
    BOOST_TEST(host.top(guard) == "LostTrackOfEnemy");
    BOOST_TEST((host.world.memory(guard).enemy == AgentId::none));
    host.started.clear();
    host.run(1.5);
    BOOST_TEST(host.top(guard) == "AgitatedSearching");
    BOOST_TEST((host.goals(guard, "runTo").at(0) == Vec3{1, 0, 0}));
}

BOOST_AUTO_TEST_CASE(flee_runs_away_calls_for_help_and_steps_off_its_rung) {
    Library library;
    library.load_text("coward.plist", R"({ mindstack = 1;
        ladders = { coward = { rungs = ({ state = Idle; }, { state = Flee; threshold = 16; }); }; };
        archetypes = { coward = { like = guard; ladder = coward; }; }; })");
    Host host({}, library);
    const AgentId coward = host.world.spawn("coward"), guard = host.world.spawn("guard", {.position = {0, 2, 0}});
    host.world.raise_stimulus(coward, "projectile", {.position = Vec3{1, 0, 0}});
    host.run(1);
    BOOST_TEST(host.top(coward) == "Flee");
    BOOST_TEST(host.goals(coward, "runTo").at(0).x < -4);
    BOOST_TEST(host.top(guard) == "Searching");
    host.run(8);
    BOOST_TEST(host.top(coward) == "Idle");
}

BOOST_AUTO_TEST_CASE(the_enemy_chases_a_player_within_its_sight_and_then_patrols_again) {
    Host host;
    host.answer = Reply::never;
    const AgentId player = host.player({-8.1F, 0, 0}), enemy = host.world.spawn("enemy");
    host.run(1);
    BOOST_TEST(host.top(enemy) == "Patrol");
    BOOST_TEST(host.started.at(0).number == 120);
    host.world.set_position(player, {-7.9F, 0, 0});
    host.run(0.2);
    BOOST_TEST(host.top(enemy) == "Chase");
    BOOST_TEST((host.started.back().subject == player));
    host.world.set_position(player, {-20, 0, 0});
    host.run(1.5);
    BOOST_TEST(host.top(enemy) == "Chase");
    host.run(1);
    BOOST_TEST(host.top(enemy) == "Patrol");
}

BOOST_AUTO_TEST_CASE(the_enemy_does_not_try_again_at_once_where_it_found_no_way) {
    Host host;
    host.answer = Reply::fail;
    const AgentId enemy = host.world.spawn("enemy", {.route = {{5, 0, 0}, {0, 5, 0}}});
    host.run(15);
    BOOST_TEST(host.goals(enemy, "steerTo").size() == 2U);
    host.player({3, 0, 3});
    host.run(9);
    BOOST_TEST(host.goals(enemy, "runTo").size() == 2U);
}

BOOST_AUTO_TEST_CASE(they_outlast_a_host_that_fails_or_ignores_every_task) {
    for (const Reply answer : {Reply::arrive, Reply::fail, Reply::never}) {
        Host host;
        host.answer = answer;
        stir_everyone(host, level);
        host.run(150);
        std::set<std::string> names;
        for (const Command& row : host.started) names.emplace(host.world.text(row.name));
        BOOST_TEST((names == std::set<std::string>{"attack", "runTo", "steerTo", "turnTo", "walkTo"}));
        host.started.clear();
        host.run(60);
        BOOST_TEST(host.top(host.world.find(1)) == "Idle");
        BOOST_TEST(host.goals(host.world.find(1), "walkTo").size() >= 3U);
        BOOST_TEST(host.goals(host.world.find(1), "walkTo").size() <= 4U * 60);
        BOOST_TEST(host.goals(host.world.find(3), "steerTo").size() >= 2U);
        BOOST_TEST(host.world.waiting_events() == 0U);
    }
}

BOOST_AUTO_TEST_CASE(they_do_the_same_with_y_up_and_in_other_units) {
    const auto in_engine = [](float x, float y) { return Vec3{x, 0, -y} * 64; };
    Host plain, engine({.up = Axis::y, .units_per_metre = 64});
    stir_everyone(plain, level);
    stir_everyone(engine, in_engine);
    plain.run(100);
    engine.run(100);
    BOOST_TEST_REQUIRE(plain.started.size() == engine.started.size());
    for (std::size_t at = 0; at < plain.started.size(); ++at) {
        const Command &expected = plain.started[at], &row = engine.started[at];
        BOOST_TEST_REQUIRE((row.name == expected.name));
        BOOST_TEST_REQUIRE(distance(row.position, in_engine(expected.position.x, expected.position.y)) < 1);
    }
}

BOOST_AUTO_TEST_CASE(they_save_all_that_they_know) {
    Host unbroken, broken;
    stir_everyone(unbroken, level);
    stir_everyone(broken, level);
    for (int tick = 0; tick < 1200; ++tick) {
        unbroken.answer = broken.answer = tick / 50 % 3 == 2 ? Reply::fail : Reply::arrive;
        broken.world.load_in_place(broken.world.save());
        unbroken.run(0.1);
        broken.run(0.1);
    }
    BOOST_TEST((broken.started == unbroken.started));
    BOOST_TEST(broken.world.state_hash() == unbroken.world.state_hash());
}

BOOST_AUTO_TEST_CASE(they_allocate_nothing_once_warm) {
    Host host;
    host.started.reserve(100000);
    stir_everyone(host, level);
    const AgentId thief = host.world.agents().front(), guard = host.world.find(1);
    const auto hunt = [&] {
        host.world.set_position(thief, host.world.position(guard) + Vec3{1, 0, 0});
        host.world.raise_stimulus(guard, "touch", {.subject = thief});
        host.run(3);
        host.world.set_position(thief, {500, 0, 0});
        host.run(120);
        // Places are given up now.
        host.answer = Reply::fail;
        host.run(30);
        host.answer = Reply::arrive;
    };
    for (int round = 0; round < 3; ++round) hunt();
    const std::size_t before = allocated_bytes;
    hunt();
    const std::size_t after = allocated_bytes;
    BOOST_TEST(after == before);
}

BOOST_AUTO_TEST_CASE(they_name_no_values_and_no_path) {
    Host host;
    host.world.start_tracing();
    stir_everyone(host, level);
    BOOST_TEST(host.world.value_names().empty());
    std::set<std::string> files;
    for (const TraceRecord& record : host.world.trace()) {
        const std::string where(host.world.text(record.where));
        if (!where.empty()) files.insert(where.substr(0, where.find('>') + 1));
    }
    files.erase("<built-in>");
    BOOST_TEST((files == std::set<std::string>{"<stock>"}));
}
