// The guard in a fight.
#include "level.hpp"

import mindstack.sandbox;

using namespace stock_tests;

BOOST_AUTO_TEST_SUITE(combat)

BOOST_AUTO_TEST_CASE(he_stops_at_his_attack_range_whether_or_not_the_host_heeds_the_row) {
    for (const bool heeds : {true, false}) {
        Level level("tuning = { attack_range = 10; };");
        level.heeds_reach = heeds;
        const AgentId guard = level.guard();
        level.fight(guard, level.player({14, 0, 0}));
        level.run(5);
        BOOST_TEST(level.calls(guard, "runTo").size() == 1U);
        BOOST_TEST(level.calls(guard, "runTo").at(0).number == 10);
        BOOST_TEST(level.world.position(guard).x < 4.4F);
        BOOST_TEST(level.calls(guard, "attack").size() >= 3U);
    }
}

BOOST_AUTO_TEST_CASE(reach_has_a_top_but_allows_for_a_place_at_the_eyes) {
    for (const float height : {1.7F, 2.4F}) {
        Level level("sight = { field_of_view = 360; };");
        level.is_reachable = is_downstairs;
        const AgentId guard = level.guard();
        level.fight(guard, level.player({1.45F, 0, height}));
        level.run(5);
        BOOST_TEST(level.calls(guard, "attack").empty() == (height > 2));
    }
}

BOOST_AUTO_TEST_CASE(he_watches_an_enemy_on_a_ledge_and_sets_off_when_that_comes_down) {
    for (const bool comes_near : {false, true}) {
        Level level;
        level.is_reachable = is_downstairs;
        level.comes_as_near_as_it_can = comes_near;
        const AgentId guard = level.guard(), player = level.player({8, 0, 3});
        level.fight(guard, player);
        level.run(9);
        BOOST_TEST(level.calls(guard, "runTo").size() == (comes_near ? 6U : 2U));
        BOOST_TEST(level.calls(guard, "turnTo", 8).size() > 1U);
        level.world.set_position(player, {8, 0, 0});
        BOOST_TEST(level.run_until([&] { return !level.calls(guard, "attack").empty(); }, 3));
    }
}

BOOST_AUTO_TEST_CASE(he_turns_on_one_who_strikes_him_from_behind_while_his_enemy_is_out_of_reach) {
    for (const std::string blow : {"touch", "projectile", "ATTACKED"}) {
        Level level;
        level.is_reachable = is_downstairs;
        const AgentId guard = level.guard(), attacker = level.player({-1, 0, 0});
        level.fight(guard, level.player({8, 0, 3}));
        level.run(2);
        if (blow == "ATTACKED")
            level.world.post(guard, blow, {.subject = attacker});
        else
            level.world.raise_stimulus(guard, blow, {.subject = attacker});
        level.run(1);
        BOOST_TEST((level.calls(guard, "attack").at(0).subject == attacker));
    }
}

BOOST_AUTO_TEST_CASE(he_keeps_to_an_enemy_in_reach_or_nearer_than_the_attacker) {
    for (const float metres : {1.0F, 5.0F}) {
        Level level;
        level.ignored_tasks = {"runTo"};
        const AgentId guard = level.guard(), enemy = level.player({metres, 0, 0});
        level.fight(guard, enemy);
        level.run(1);
        level.world.raise_stimulus(guard, "touch", {.subject = level.player({metres == 1 ? -0.5F : -9.0F, 0, 0})});
        level.run(1);
        BOOST_TEST((level.world.memory(guard).enemy == enemy));
    }
}

BOOST_AUTO_TEST_CASE(he_takes_on_a_threat_that_steps_into_his_way) {
    Level level;
    const AgentId guard = level.guard(), second = level.player({5, 0.5F, 0});
    level.fight(guard, level.player({15, 0, 0}));
    level.run(3);
    BOOST_TEST((level.calls(guard, "attack").at(0).subject == second));
}

BOOST_AUTO_TEST_CASE(he_stops_chasing_one_enemy_when_the_host_gives_him_another) {
    Level level("sight = { field_of_view = 360; };");
    const AgentId guard = level.guard(), second = level.player({0, 15, 0});
    level.fight(guard, level.player({15, 0, 0}));
    level.run(1);
    level.world.set_enemy(guard, second);
    level.run(0.2);
    BOOST_TEST((level.calls(guard, "runTo").back().subject == second));
}

BOOST_AUTO_TEST_CASE(a_truce_ends_the_fight_with_no_search_and_no_alarm) {
    for (const Stance truce : {Stance::friendly, Stance::neutral}) {
        Level level;
        const AgentId guard = level.guard(), raider = level.world.spawn({}, {.position = {1, 0, 0}});
        level.world.set_stance_towards(guard, raider, Stance::enemy);
        level.run(5);
        BOOST_TEST_REQUIRE(level.top(guard) == "Combat");
        const AgentId passer_by = level.guard({-5, 0, 0});
        level.world.set_stance_towards(guard, raider, truce);
        const double then = level.world.time();
        level.run(0.1);
        BOOST_TEST(level.top(guard) == "Suspicious");
        level.run(5);
        BOOST_TEST(level.top(guard) == "Idle");
        BOOST_TEST(level.calls(guard, "attack", then).size() + level.calls(guard, "runTo", then).size() == 0U);
        BOOST_TEST(level.world.alert_level(passer_by) == 0);
    }
}

BOOST_AUTO_TEST_CASE(a_truce_with_one_does_not_calm_him_while_he_sees_another) {
    Level level;
    const AgentId guard = level.guard(), first = level.player({1, 0, 0}), second = level.player({6, 0, 0});
    level.fight(guard, first);
    level.run(2);
    level.world.set_faction(first, "guards");
    level.run(0.3);
    BOOST_TEST(level.top(guard) == "Combat");
    BOOST_TEST((level.world.memory(guard).enemy == second));
}

BOOST_AUTO_TEST_CASE(he_comes_back_to_his_route_whichever_task_the_host_ignores) {
    for (const char* ignored : {"walkTo", "runTo", "turnTo", "attack", "salute"}) {
        BOOST_TEST_INFO_SCOPE(ignored);
        Level level;
        level.ignored_tasks = {ignored};
        const AgentId guard = level.guard(), player = level.player({3, 0, 0});
        const std::vector<WaypointInfo> route{{{0, 0, 0}, 1, Vec3{1, 0, 0}, "salute"}, {{0, 4, 0}}};
        level.world.set_waypoints(guard, route);
        level.fight(guard, player);
        level.run(8);
        level.world.set_position(player, {500, 0, 0});
        BOOST_TEST(level.run_until([&] { return level.top(guard) == "Idle"; }, 120));
        level.started.clear();
        level.run(90);
        for (const WaypointInfo& point : route) BOOST_TEST(level.walks_to(point.position) >= 2);
    }
}

BOOST_AUTO_TEST_CASE(no_guard_of_the_heist_stands_idle_in_combat) {
#ifdef NDEBUG
    constexpr std::uint64_t seeds = 40;
#else
    constexpr std::uint64_t seeds = 3;
#endif
    struct Watch {
        AgentId guard;
        Vec3 position, facing;
        double still_since = 0;
    };
    const Library heist(MINDSTACK_SOURCE_DIR "/python/mindstack/scenes/heist");
    int ticks_of_combat = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        Sandbox run(heist, {.seed = seed, .narrate = false});
        World& world = run.world();
        std::vector<Watch> watches;
        for (const auto& [name, agent] : run.actors())
            if (world.faction(agent) == "guards") watches.push_back({agent});
        double longest = 0;
        while (world.time() < 100) {
            const std::span<const Command> rows = run.step();
            for (Watch& watch : watches) {
                const Watch now{watch.guard, world.position(watch.guard), world.facing(watch.guard), world.time()};
                const bool fights = world.stack(watch.guard).back().name == "Combat";
                const bool strikes = std::ranges::any_of(
                    rows, [&](const Command& row) { return row.agent == watch.guard && row.name == "attack"; });
                if (!fights || strikes || now.position != watch.position || now.facing != watch.facing) watch = now;
                longest = std::max(longest, world.time() - watch.still_since);
                ticks_of_combat += fights ? 1 : 0;
            }
        }
        // The pause between two blows is the longest.
        BOOST_TEST(longest < 1.5, "with seed " << seed << " a guard stands still for " << longest << " s");
    }
    BOOST_TEST(ticks_of_combat > 100);
}

BOOST_AUTO_TEST_SUITE_END()
