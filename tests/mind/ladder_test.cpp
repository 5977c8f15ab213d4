#include <limits>

#include "support/guards.hpp"

namespace {

constexpr Vec3 far_away{1000, 0, 0};

/// A guard that is searching, and a player in plain view.
struct Hunt : Guards {
    AgentId guard{}, player{};

    void begin() {
        guard = start().spawn("sentry");
        player = spawn_player(far_away);
        world->set_alert_level(guard, 12);
        run(0.125);
        BOOST_REQUIRE_EQUAL(stack(guard), "Idle, Suspicious, Searching");
        log.clear();
    }
    void show_player() {
        world->set_position(player, {3, 0, 0});
        world->tick(1);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(ladder, Hunt)

BOOST_AUTO_TEST_CASE(a_guard_climbs_in_one_think_and_steps_down_through_each_rung) {
    begin();
    show_player();
    BOOST_TEST(stack(guard) == all_rungs);
    BOOST_TEST(hooks() == "Searching.suspend, Combat.enter");
    BOOST_TEST((world->memory(guard).enemy == player));
    world->set_position(player, far_away);
    run(30);
    BOOST_TEST(hooks() ==
               "Combat.exit, AgitatedSearching.enter, AgitatedSearching.exit, Searching.resume alert_changed, "
               "Searching.exit, Suspicious.enter, Suspicious.exit, Idle.resume alert_changed");
    BOOST_TEST(world->alert_level(guard) == 0);
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(the_backbone_mends_itself_after_a_flight) {
    script("Combat").enter = [](auto& ctx) { ctx.switch_state("Flee"); };
    script("Flee").think = [](auto& ctx) {
        if (ctx.time_in_state() < 1) return;
        ctx.set_alert_level(0);
        ctx.end_state();
    };
    begin();
    show_player();
    BOOST_TEST(stack(guard) == "Idle, Suspicious, Searching, AgitatedSearching, Flee");
    world->set_position(player, far_away);
    run(1);
    BOOST_TEST(stack(guard) == "Idle");
    script("Combat").enter = {};
    world->set_alert_level(guard, 30);
    run(0.125);
    BOOST_TEST(stack(guard) == all_rungs);
}

BOOST_AUTO_TEST_CASE(without_an_enemy_it_stays_below_combat) {
    begin();
    for (int tick = 0; tick < 20; ++tick) {
        world->add_alert(guard, 100);
        run(0.125);
        BOOST_REQUIRE_EQUAL(stack(guard), "Idle, Suspicious, Searching, AgitatedSearching");
    }
    BOOST_TEST(world->alert_level(guard) == 22.99);
}

BOOST_AUTO_TEST_CASE(an_enemy_that_is_removed_ends_combat_alone) {
    begin();
    show_player();
    log.clear();
    world->remove(player);
    BOOST_TEST((world->memory(guard).enemy == AgentId::none));
    run(0.125);
    BOOST_TEST(hooks() == "Combat.exit, AgitatedSearching.enter");
}

BOOST_AUTO_TEST_CASE(a_rung_that_leaves_is_made_again_at_the_next_think) {
    script("Searching").think = [](auto& ctx) { ctx.end_state(); };
    guard = start().spawn("sentry");
    world->set_alert_level(guard, 17);
    for (int tick = 0; tick < 2; ++tick) {
        log.clear();
        run(0.125);
        BOOST_TEST(std::ranges::count(log, "Searching.enter") == 1);
        BOOST_TEST(stack(guard) == "Idle, Suspicious");
    }
}

BOOST_AUTO_TEST_CASE(the_backbone_cannot_be_changed_by_name) {
    script("Idle").on_message = [](auto& ctx, const Message& message) {
        if (message.name == "PUSH") ctx.push_state("Searching");
        if (message.name == "END") ctx.end_state();
        if (message.name == "SWITCH") ctx.switch_state("Flee");
        if (message.name == "NAN") ctx.set_alert_level(std::numeric_limits<double>::quiet_NaN());
    };
    guard = start().spawn("sentry");
    for (const auto& [message, reason] : {std::pair{"PUSH", "set the alert level instead"},
                                          {"END", "may only push"},
                                          {"SWITCH", "may only push"},
                                          {"NAN", "not finite"}}) {
        world->send_priority(guard, message);
        CHECK_SAYS(events(), reason);
        BOOST_TEST(stack(guard) == "Idle");
    }
    CHECK_REFUSES(world->set_alert_level(guard, std::numeric_limits<double>::infinity()), "must be finite");
}

BOOST_AUTO_TEST_CASE(a_state_off_the_ladder_holds_the_mind_unless_it_opts_in) {
    script("Chat", {.check_alert_level = true});
    script("Idle").on_message = [](auto& ctx, const Message& message) { ctx.push_state(message.name); };
    const AgentId fleeing = start().spawn("sentry"), chatting = world->spawn("sentry");
    world->send_priority(fleeing, "Flee");
    world->send_priority(chatting, "Chat");
    run(0.125);
    BOOST_TEST(stack(chatting) == "Idle, Chat");
    for (const AgentId agent : {fleeing, chatting}) world->set_alert_level(agent, 11);
    run(0.125);
    BOOST_TEST(stack(fleeing) == "Idle, Flee");
    BOOST_TEST(stack(chatting) == "Idle, Suspicious, Searching");
    run(20);
    BOOST_TEST(world->alert_level(fleeing) == 0);
}

BOOST_AUTO_TEST_CASE(the_child_of_a_flow_rung_gives_way_and_has_another_go) {
    script("Sweep");
    library.add_flow("Suspicious", "Sweep", {});
    guard = start().spawn("sentry");
    for (const auto& [level, expected] : {std::pair{9, "Idle, Suspicious, Sweep"},
                                          {15, "Idle, Suspicious, Searching"},
                                          {9, "Idle, Suspicious, Sweep"},
                                          {0, "Idle"}}) {
        world->set_alert_level(guard, level);
        run(0.125);
        BOOST_TEST(stack(guard) == expected);
    }
}

BOOST_AUTO_TEST_CASE(decay_waits_for_the_dead_time) {
    guard = start().spawn("sentry");
    world->set_alert_level(guard, 16);
    run(0.25);
    BOOST_TEST(world->alert_level(guard) == 16);
    run(1);
    BOOST_TEST(world->alert_level(guard) == 16 - 0.95, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(a_grace_period_swallows_a_few_small_alerts_from_one_source) {
    guard = start().spawn("sentry");
    player = spawn_player(far_away);
    world->set_alert_level(guard, 6);
    const auto level_after = [&](double amount, AgentId source) {
        world->add_alert(guard, amount, source);
        return world->alert_level(guard);
    };
    BOOST_TEST(level_after(0.5, player) == 6.5);
    BOOST_TEST(level_after(0.5, player) == 6.5);
    BOOST_TEST(level_after(0.5, player) == 6.5);
    BOOST_TEST(level_after(0.5, player) == 7); // Past the count.
    BOOST_TEST(level_after(1, player) == 8);   // Not small.
    BOOST_TEST(level_after(0.5, guard) == 8.5);
    BOOST_TEST(level_after(0.5, AgentId::none) == 9);
}

BOOST_AUTO_TEST_CASE(a_clue_never_lowers_the_level) {
    guard = start().spawn("sentry");
    world->set_alert_level(guard, 22);
    world->raise_stimulus(guard, "corpse", {.position = Vec3{1, 2, 0}});
    world->raise_alert_to(guard, 3);
    run(0.125);
    BOOST_TEST(world->alert_level(guard) == 22);
    BOOST_TEST(text(world->memory(guard).cause) == "corpse");
}

BOOST_AUTO_TEST_CASE(hysteresis_cures_flapping) {
    const auto entries = [&](const char* hysteresis) {
        world.emplace(library.variant(std::string("{ ladders = { five = { hysteresis = ") + hysteresis + "; }; }; }"));
        guard = world->spawn("sentry");
        log.clear();
        for (int round = 0; round < 10; ++round) {
            world->raise_alert_to(guard, 10.1);
            run(1);
        }
        return std::ranges::count(log, "Searching.enter");
    };
    BOOST_TEST(entries("0") == 10);
    BOOST_TEST(entries("1") == 1);
    run(30);
    BOOST_TEST(stack(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(a_bad_ladder_is_a_located_error) {
    CHECK_REFUSES(define("ladders = { l = { rungs = ({ state = A; },\n{ state = B; threshold = 5; },\n{ state = C; "
                         "threshold = 4; }); }; };"),
                  "test.plist:3:26: error: thresholds must rise, but 4 follows 5");
    define("ladders = { l = { rungs = ({ state = Idel; }); }; };");
    CHECK_REFUSES(start(), "test.plist:1:55: error: there is no State or machine 'Idel'; did you mean 'Idle'?");
}

BOOST_AUTO_TEST_SUITE_END()
