#include <cmath>

#include "senses/watch.hpp"

namespace {

struct Meters : Watch {
    static constexpr const char* keys =
        "awareness = { rate = 0.5; alert_gain = 3; least_time = 1; hold_time = 1; drain = 0.25; };";

    struct Conditions {
        double level = 0;
        float light = 1;
    };

    double seconds_to_recognise(Conditions conditions, double dt) {
        const auto [level, light] = conditions;
        post_sentry(keys, {2, 0, 0});
        world->set_light(player, light);
        while (world->memory(guard).enemy == AgentId::none && world->time() < 60) {
            world->set_alert_level(guard, level);
            world->tick(dt);
        }
        return world->time();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(awareness, Meters)

BOOST_AUTO_TEST_CASE(the_meter_fills_with_visibility_and_alertness_but_never_too_fast) {
    for (const double dt : {0.01, 0.1}) {
        const auto takes = [&](double level, float light, double seconds) {
            const double taken = seconds_to_recognise({level, light}, dt);
            return taken > seconds && taken < seconds + 2.5 * dt;
        };
        BOOST_TEST(takes(0, 1, 2));
        BOOST_TEST(takes(0, 0.25F, 8));
        BOOST_TEST(takes(23.0 / 3, 0.25F, 4));
        BOOST_TEST(takes(22.9, 1, 1));
    }
    BOOST_TEST(stack(guard) == all_rungs);
}

BOOST_AUTO_TEST_CASE(without_a_meter_an_alert_guard_recognises_at_once) {
    post_sentry("", {2, 0, 0});
    world->set_alert_level(guard, 22.9);
    world->set_light(player, 0.25F);
    world->tick(0.125);
    BOOST_CHECK(world->memory(guard).enemy == player);
    BOOST_TEST(world->awareness(guard, player) == 1);
    sees_at({-5, 0, 0});
    BOOST_TEST(world->awareness(guard, player) == 0);
}

BOOST_AUTO_TEST_CASE(the_meter_holds_and_then_drains) {
    post_sentry("sight = { rate = 0; }; " + std::string(keys), {2, 0, 0});
    run(1.125);
    BOOST_TEST(world->awareness(guard, player) == 0.5F);
    CHECK_SAYS(world->why(guard), "Awareness:\n  0.5 of agent");
    world->set_position(player, {-2, 0, 0});
    run(1);
    BOOST_TEST(world->evaluate(guard, "target.awareness", player).value_or(0) == 0.5);
    run(1);
    const std::vector<AwarenessInfo> rows = world->awareness_of(guard);
    BOOST_REQUIRE(rows.size() == 1U);
    BOOST_CHECK(rows[0].target == player && rows[0].level == 0.25F && !rows[0].is_seen);
    run(1);
    BOOST_TEST(world->awareness_of(guard).empty());
}

BOOST_AUTO_TEST_CASE(each_observer_has_a_meter_for_each_target) {
    post_sentry("sight = { rate = 0; }; " + std::string(keys), {2, 0, 0});
    const AgentId turned = world->spawn("watcher", {.facing = Vec3{-1, 0, 0}}), gone = world->spawn("watcher");
    const AgentId dim = spawn_player({3, 0, 0});
    world->set_light(dim, 0.5F);
    run(1.125);
    world->remove(gone);
    std::array<float, 3> levels{};
    BOOST_TEST(world->awareness(std::array{guard, turned, gone}, player, levels) == Skipped{2});
    BOOST_CHECK((levels == std::array{0.5F, 0.0F, 0.0F}));
    BOOST_TEST(world->awareness(guard, dim) == 0.25F);
}

BOOST_AUTO_TEST_CASE(a_meter_survives_a_save_a_rollback_and_an_export) {
    post_sentry(keys, {2, 0, 0});
    run(0.5);
    const float level = world->awareness(guard, player);
    Snapshot before;
    world->snapshot(before);
    World loaded = World::load(library, world->save()), other(library);
    const std::vector<AgentId> arrivals = other.import_agents(world->export_agents(std::array{guard, player}));
    BOOST_TEST(level > 0);
    BOOST_TEST(other.awareness(arrivals[0], arrivals[1]) == level);
    run(0.25);
    CHECK_SAYS(world->first_difference(loaded).value_or(""), "time");
    world->restore(before);
    BOOST_TEST(world->awareness(guard, player) == level);
    BOOST_TEST(world->state_hash() == loaded.state_hash());
}

BOOST_AUTO_TEST_CASE(one_without_senses_is_aware_of_nobody) {
    post_sentry(std::string(keys) + "interrupts = { KNOCKED_OUT = { senses = no; }; };", {2, 0, 0});
    run(0.5);
    world->send_priority(guard, "KNOCKED_OUT");
    BOOST_TEST(world->awareness(guard, player) == 0);
    run(0.5);
    BOOST_TEST(world->awareness_of(guard).empty());
}

BOOST_AUTO_TEST_SUITE_END()
