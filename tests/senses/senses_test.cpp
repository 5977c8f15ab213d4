#include <cmath>
#include <stdexcept>

#include "support/guards.hpp"

BOOST_FIXTURE_TEST_SUITE(senses, Guards)

BOOST_AUTO_TEST_CASE(sight_depends_on_stance_cone_range_and_light) {
    start();
    const auto alert_from = [&](const Spawn& other, float light = 1) {
        const AgentId guard = world->spawn("sentry"), target = world->spawn({}, other);
        world->set_light(target, light);
        world->tick(0.125);
        const double level = world->alert_level(guard);
        BOOST_TEST(world->seen(guard).size() == (level > 0 ? 1U : 0U));
        world->remove(std::array{guard, target});
        return level;
    };
    BOOST_TEST(alert_from({.position = {10, 0, 0}, .faction = "thieves"}) == 3);
    BOOST_TEST(alert_from({.position = {27.5F, 0, 0}, .tags = {"Player"}}) == 1.5);
    BOOST_TEST(alert_from({.position = {5, 0, 0}, .tags = {"Player"}}, 0.5F) == 1.5);
    BOOST_TEST(alert_from({.position = {20, 0, 0}, .tags = {"Player"}}, 0.5F) == 0);
    BOOST_TEST(alert_from({.position = {1, 3, 0}, .tags = {"Player"}}) == 3);
    BOOST_TEST(alert_from({.position = {1, 4, 0}, .tags = {"Player"}}) == 0);
    BOOST_TEST(alert_from({.position = {10, 0, 0}}) == 0);
    BOOST_TEST(alert_from({.position = {10, 0, 0}, .tags = {"Player"}, .faction = "watch"}) == 0);
}

BOOST_AUTO_TEST_CASE(detection_and_calm_take_the_same_time_at_any_tick_rate) {
    const auto times_at = [&](double rate) {
        const AgentId guard = start().spawn("sentry"), player = spawn_player({30, 0, 0});
        while (world->alert_index(guard) < 4) world->tick(1 / rate);
        const double detected = world->time();
        // Until the level is at its maximum, so that every rate starts to calm from there.
        run(4, 1 / rate);
        world->set_position(player, {-30, 0, 0});
        const double hidden = world->time();
        while (stack(guard) != "Idle") world->tick(1 / rate);
        return std::pair(detected, world->time() - hidden);
    };
    for (const double rate : {20, 60, 240}) {
        const auto [detection, calm] = times_at(rate);
        BOOST_TEST(std::abs(detection - 23 / (24 * 0.4)) <= 1 / rate + 1e-6);
        BOOST_TEST(std::abs(calm - (0.3 + 4 + 5 + 8 + 4)) <= 1 / rate + 1e-6);
    }
}

BOOST_AUTO_TEST_CASE(a_story_is_the_same_with_y_up_and_in_other_units) {
    const auto story = [&](Axis up, float scale) {
        const auto place = [&](float x, float y) { return (up == Axis::z ? Vec3{x, y, 0} : Vec3{x, 0, -y}) * scale; };
        const AgentId guard =
            start({.up = up, .units_per_metre = scale}).spawn("sentry", {.facing = place(0, 1), .key = 1});
        const AgentId player = spawn_player(place(20, -20));
        log.clear();
        world->make_sound(place(6, 2), 45);
        run(1);
        const Vec3 heard = world->memory(guard).cause_position * (1 / scale);
        BOOST_TEST((up == Axis::z ? heard.z : heard.y) == 0);
        for (int step = 0; step < 400; ++step) {
            world->set_position(player, place(20 - static_cast<float>(step) / 4, 10));
            run(0.125);
            log.push_back(std::to_string(world->alert_index(guard)));
        }
        return std::pair(hooks(), Vec3{heard.x, up == Axis::z ? heard.y : -heard.z, 0});
    };
    const auto z_up = story(Axis::z, 1), y_up = story(Axis::y, 128);
    CHECK_SAYS(z_up.first, "Combat.enter");
    BOOST_TEST(z_up.first == y_up.first);
    BOOST_TEST(distance(z_up.second, y_up.second) < 1e-4);
    BOOST_TEST(distance(z_up.second, {6, 2, 0}) > 0);
}

BOOST_AUTO_TEST_CASE(a_callback_answers_queries_in_batches) {
    std::size_t batch = 0;
    start({}, {.answer_queries = [&](std::span<const Query> queries, std::span<float> fractions) {
              batch = queries.size();
              for (std::size_t row = 0; row < batch; ++row) fractions[row] = queries[row].key == 1 ? 0.5F : 0;
          }});
    const AgentId first = world->spawn("sentry", {.key = 1}), second = world->spawn("sentry", {.key = 2});
    spawn_player({5, 0, 0});
    run(0.125);
    BOOST_TEST(batch == 2U);
    BOOST_TEST(world->alert_level(first) == 1.5);
    BOOST_TEST(world->alert_level(second) == 0);
}

BOOST_AUTO_TEST_CASE(a_failing_query_callback_is_a_fault) {
    const AgentId guard =
        start({}, {.answer_queries = [](auto, auto) { throw std::runtime_error("no physics"); }}).spawn("sentry");
    spawn_player({5, 0, 0});
    run(0.125);
    CHECK_SAYS(events(), "no physics");
    BOOST_TEST(world->alert_level(guard) == 0);
}

BOOST_AUTO_TEST_CASE(queries_can_be_answered_ticks_later) {
    const AgentId guard = start({.buffered_queries = true}).spawn("sentry"), player = spawn_player({5, 0, 0});
    world->make_sound({0, 1, 0}, 35);
    run(0.5);
    const auto queries = world->drain_queries();
    BOOST_REQUIRE(queries.size() == 2U);
    BOOST_TEST((queries[0].kind == QueryKind::sound && queries[1].subject == player));
    BOOST_TEST(world->alert_level(guard) == 0);
    world->answer_queries(std::array{queries[0].id, queries[1].id, std::uint64_t{12345}}, std::array{1.0F, 1.0F, 1.0F});
    run(0.125);
    BOOST_TEST(world->alert_level(guard) == 8 + 3, boost::test_tools::tolerance(1e-5));
    BOOST_TEST(world->waiting_queries() == 1U);
}

BOOST_AUTO_TEST_CASE(hearing_depends_on_loudness_distance_walls_and_source) {
    float wall = 1;
    start({}, {.answer_queries = [&](auto, std::span<float> fractions) { std::ranges::fill(fractions, wall); }});
    const auto alert_from = [&](float metres, float loudness, AgentId source = AgentId::none) {
        const AgentId guard = world->spawn("sentry");
        world->make_sound({-metres, 0, 0}, loudness, source);
        run(0.125);
        const double level = world->alert_level(guard);
        world->remove(guard);
        return std::round(level * 1000) / 1000;
    };
    BOOST_TEST(alert_from(10, 50) == 14);
    BOOST_TEST(alert_from(16, 50) == 0); // Past 2.2 * 2^(20 / 7) metres.
    BOOST_TEST(alert_from(1, 27) == 0);
    BOOST_TEST(alert_from(10, 50, world->spawn({}, {.faction = "watch"})) == 0);
    BOOST_TEST(alert_from(10, 50, spawn_player({-10, 0, 0})) == 14);
    wall = 0.1F;
    BOOST_TEST(alert_from(10, 60) == 4);
    BOOST_TEST(alert_from(10, 50) == 0);
}

BOOST_AUTO_TEST_CASE(a_state_can_override_a_sense) {
    script("Idle").on_sound = [this](auto& ctx, const Stimulus& sound) { log.emplace_back(ctx.text(sound.kind)); };
    const AgentId guard = start().spawn("sentry");
    world->make_sound({1, 0, 0}, 60, AgentId::none, "bell");
    run(0.125);
    BOOST_TEST(log.back() == "bell");
    BOOST_TEST(world->alert_level(guard) == 0);
}

BOOST_AUTO_TEST_CASE(the_heaviest_stimulus_is_the_cause) {
    const AgentId guard = start().spawn("sentry");
    world->raise_stimulus(guard, "ajar");
    run(0.875);
    BOOST_TEST(world->alert_level(guard) == 0);
    run(0.125);
    BOOST_TEST(text(world->memory(guard).cause) == "ajar");
    world->raise_stimulus(guard, "corpse");
    world->raise_stimulus(guard, "ajar");
    run(2);
    BOOST_TEST(text(world->memory(guard).cause) == "corpse");
    world->raise_stimulus(guard, "ajar", {}, 50);
    run(2);
    BOOST_TEST(text(world->memory(guard).cause) == "ajar");
    CHECK_REFUSES(world->raise_stimulus(guard, "corps"), "did you mean 'corpse'?");
}

BOOST_AUTO_TEST_CASE(meeting_the_enemy_writes_the_level_too) {
    const AgentId guard = start().spawn("sentry"), player = spawn_player({-1, 0, 0});
    world->raise_stimulus(guard, "bump", {.subject = player});
    run(0.125);
    BOOST_TEST(stack(guard) == all_rungs);
    BOOST_TEST((world->memory(guard).enemy_position == Vec3{-1, 0, 0}));
}

BOOST_AUTO_TEST_CASE(alarm_spreads_and_dies_out_though_guards_keep_passing_one_body) {
    for (const char* rung : {"Suspicious", "Searching", "AgitatedSearching"})
        script(rung).think = [](auto& ctx) { ctx.raise_alarm(15, 1); };
    start();
    std::vector<AgentId> guards(10);
    for (std::size_t at = 0; at < guards.size(); ++at)
        guards[at] = world->spawn("sentry", {.position = {10 * static_cast<float>(at), 0, 0}});
    const AgentId body = world->spawn();
    world->spawn("sentry", {.faction = "visitors"});
    for (int second = 0; second < 600; ++second) {
        world->raise_stimulus(guards[0], "corpse", {.subject = body});
        if (second == 15) world->add_alert(guards[5], 0.5);
        run(1, 0.25);
    }
    BOOST_TEST(std::ranges::count(log, "AgitatedSearching.enter") == 10);
    BOOST_TEST(std::ranges::count(log, "Idle.suspend") == 10);
    for (const AgentId guard : guards) BOOST_TEST(stack(guard) == "Idle");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_whole_guard_can_be_written_in_plists) {
    library.load_text("plist_guard.plist", R"({ mindstack = 1;
        machines = {
            Idle = { GLOBAL = { ENTER = ("setTarget: next_waypoint", "pushTask: movement walk");
                                "TASK_SUCCEEDED walk" = ("setTarget: next_waypoint", "pushTask: movement walk");
                                "HEARD bell" = (mutter); HELP = ("setAlertCause: call", "raiseAlertTo: 12"); }; };
            Suspicious = { GLOBAL = { HELP = ("raiseAlertTo: 12"); }; };
            Searching = { GLOBAL = { ENTER = ("setTarget: alert", "broadcast: HELP 30", "pushTask: movement search timeout=1");
                                     UPDATE = ("broadcast: HELP 30"); HELP = ("raiseAlertTo: 12"); TASK_TIMED_OUT = (shrug); SEEN = (point); }; };
            Combat = { GLOBAL = { ENTER = ("setTarget: enemy", attack); LOST = (checkEnemy); ENEMY_HIDDEN = (forgetEnemy); }; };
        }; })");
    const AgentId guard = start().spawn("sentry", {.route = {{0, 0, 0}, {5, 0, 0}}});
    const AgentId other = world->spawn("sentry", {.position = {-25, 0, 0}, .facing = Vec3{-1, 0, 0}});
    run(0.125);
    const Command walk = world->drain_commands()[0];
    BOOST_TEST(walk.position.x == 5);
    world->set_position(guard, walk.position);
    world->finish_task(walk.task);
    run(0.125);
    BOOST_TEST(world->drain_commands()[0].position.x == 0);
    world->set_position(guard, {});
    world->make_sound({1, 0, 0}, 40, AgentId::none, "bell");
    run(0.125);
    BOOST_TEST(commands() == "mutter, cancel walk, start search");
    run(1);
    BOOST_TEST(stack(other) == "Idle, Suspicious, Searching");
    CHECK_SAYS(commands(), "cancel search, shrug");
    const AgentId player = spawn_player({5, 0, 0});
    run(1);
    BOOST_TEST(stack(guard) == all_rungs);
    const auto rows = world->drain_commands();
    BOOST_TEST((text(rows.back().name) == "attack" && rows.back().subject == player));
    world->set_position(player, {100, 0, 0});
    run(0.125);
    BOOST_TEST(world->alert_index(guard) == 3U);
    run(60);
    BOOST_TEST(stack(guard) + stack(other) == "IdleIdle");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(with_no_enemy_nobody_is_favoured_among_those_in_sight) {
    start();
    const AgentId faint = spawn_player({39, 0, 0}), guard = world->spawn("sentry");
    for (int made = 0; made < 32; ++made) spawn_player({5, 0, 0});
    world->tick(0.001);
    const std::vector<AgentId> seen = world->seen(guard);
    BOOST_TEST((seen.size() == 32U && std::ranges::count(seen, faint) == 0));
}

BOOST_AUTO_TEST_CASE(a_full_queue_drops_the_least_important_stimulus_and_never_a_touch) {
    library.load_text("more.plist", "{ mindstack = 1; stimuli = { gong = { weight = 900; }; }; }");
    std::vector<double> heard;
    script("Idle").on_sound = [&](auto&, const Stimulus& sound) { heard.push_back(sound.add); };
    const AgentId guard = start().spawn("sentry"), player = spawn_player({-1, 0, 0});
    // It thinks too seldom to keep up.
    world->set_think_interval(std::array{guard}, 1, std::array{0.5F});
    for (int made = 0; made < 64; ++made) world->make_sound({}, made == 20 ? 30 : 35, AgentId::none, "gong");
    world->make_sound({}, 50, AgentId::none, "gong");
    world->make_sound({}, 60);
    run(0.125);
    const std::string dropped = events();
    CHECK_SAYS(dropped, "so 'gong' is dropped");
    CHECK_SAYS(dropped, "so 'sound' is dropped");
    world->raise_stimulus(guard, "bump", {.subject = player});
    run(0.5);
    BOOST_TEST((heard.size() == 63U && std::ranges::min(heard) == 8 && std::ranges::max(heard) == 23));
    BOOST_TEST((world->memory(guard).enemy == player));
}

BOOST_AUTO_TEST_CASE(the_host_is_asked_about_only_the_nearest_of_many_calls_about_one_thing) {
    script("Crier").enter = [](auto& ctx) {
        ctx.react({.kind = Symbol::of("sound"), .incident = IncidentId{7}, .add = 12});
        ctx.raise_alarm(200);
    };
    const AgentId guard = start({.buffered_queries = true}).spawn("sentry");
    for (int metres = 1; metres <= 100; ++metres)
        world->spawn("Crier", {.position = {static_cast<float>(metres), 0, 0}, .faction = "watch"});
    run(0.125);
    BOOST_TEST(events() == "");
    const auto queries = world->drain_queries();
    BOOST_REQUIRE(queries.size() == 16U);
    BOOST_TEST(queries.back().from.x == 16);
    world->answer_queries(std::array{queries.back().id}, std::array{1.0F});
    run(0.125);
    BOOST_TEST(stack(guard) == "Idle, Suspicious, Searching");
}

BOOST_AUTO_TEST_SUITE_END()
