// The shape of sight, its scale for one agent, the things that it notices, and why_not_seen.
#include <cmath>

#include "senses/watch.hpp"

BOOST_FIXTURE_TEST_SUITE(shaped_sight, Watch)

BOOST_AUTO_TEST_CASE(a_vertical_field_hides_one_who_is_on_a_beam) {
    post_sentry("", {3, 0, 4.5F});
    BOOST_TEST(sees_at({3, 0, 4.5F}));
    post_sentry("sight = { eye_height = 1.6; vertical_field = 60; };", {});
    BOOST_TEST(!sees_at({3, 0, 4.5F}));
    const SightReport report = world->why_not_seen(guard, player);
    BOOST_CHECK(report.obstacle == SightObstacle::outside_vertical_field);
    BOOST_TEST(std::abs(report.elevation - atan2_degrees(2.9, 3)) < 1e-3);
    CHECK_SAYS(report.text, "44.03 degrees above its facing, and it sees 30 up and down");
    BOOST_TEST(sees_at({6, 0, 4.5F}));
    // The target is as tall as the eyes are high, so one who stands close is not below the field.
    BOOST_TEST(sees_at({0.3F, 0, 0}));
    BOOST_TEST(!sees_at({1, 0, -4}));
    world->set_facing(guard, {1, 0, 1});
    BOOST_TEST(sees_at({3, 0, 4.5F}));
}

BOOST_AUTO_TEST_CASE(a_query_runs_from_the_targets_head_to_the_eyes_in_any_units) {
    std::vector<Query> asked;
    const auto note = [&](std::span<const Query> queries, std::span<float>) {
        asked.assign(queries.begin(), queries.end());
    };
    post_sentry("sight = { eye_height = 1.5; target_height = 1; };", {400, 0, 0},
                {.up = Axis::y, .units_per_metre = 100}, {.answer_queries = note});
    world->tick(0.125);
    BOOST_REQUIRE(asked.size() == 1U);
    BOOST_CHECK((asked[0].from == Vec3{400, 100, 0} && asked[0].to == Vec3{0, 150, 0}));
}

BOOST_AUTO_TEST_CASE(the_periphery_weakens_towards_the_edge) {
    const auto alert_at = [&](double degrees) {
        post_sentry("sight = { field_of_view = 160; central_field = 80; periphery = 0.2; };",
                    {static_cast<float>(5 * cos_degrees(degrees)), static_cast<float>(5 * sin_degrees(degrees)), 0});
        world->tick(0.125);
        return world->alert_level(guard);
    };
    BOOST_TEST(alert_at(39) == 3);
    BOOST_TEST(std::abs(alert_at(60) - 3 * 0.6) < 1e-4);
    BOOST_TEST(std::abs(alert_at(79) - 3 * 0.22) < 1e-4);
    BOOST_TEST(alert_at(81) == 0);
}

BOOST_AUTO_TEST_CASE(a_margin_stops_the_flicker_at_the_edge_and_adds_no_alert) {
    const auto changes = [&](const std::string& keys) {
        post_sentry(keys, {});
        int count = 0;
        for (int tick = 0, was_seen = 0; tick < 20; ++tick) {
            const int is_seen = sees_at({tick % 2 == 0 ? 39.99F : 40.01F, 0, 0}) ? 1 : 0;
            count += std::exchange(was_seen, is_seen) != is_seen ? 1 : 0;
        }
        return count;
    };
    BOOST_TEST(changes("") == 20);
    BOOST_TEST(changes("sight = { margin = 0.1; };") == 1);
    const double level = world->alert_level(guard);
    BOOST_TEST(sees_at({43.9F, 0, 0}));
    BOOST_TEST(world->alert_level(guard) <= level);
    BOOST_TEST(!sees_at({44.1F, 0, 0}));
    BOOST_TEST(!sees_at({43.9F, 0, 0}));
}

BOOST_AUTO_TEST_CASE(the_hosts_scales_and_the_states_multiply) {
    scripts["Idle"].enter = [](StateContext& ctx) { ctx.scale_senses({.sight = 0.5F}); };
    post_sentry("", {2, 0, 0});
    world->set_sense_scales(guard, {.sight = 0.5F, .hearing = 0});
    world->make_sound({1, 0, 0}, 70);
    world->tick(0.125);
    BOOST_TEST(world->alert_level(guard) == 0.75);
    BOOST_TEST(world->why_not_seen(guard, player).range == 10);
    CHECK_SAYS(world->why(guard), "The host has scaled its sight by 0.5 and its hearing by 0.");
    World copy = World::load(library, world->save());
    BOOST_CHECK((copy.sense_scales(guard) == SenseScales{0.5F, 0}));
    BOOST_TEST(copy.why_not_seen(guard, player).acuity == 0.25F);

    world->set_sense_scales(guard, {.sight = 0});
    BOOST_TEST(!sees_at({2, 0, 0}));
    BOOST_CHECK(obstacle() == SightObstacle::senses_off);
    CHECK_REFUSES(world->set_sense_scales(guard, {.sight = -1}), "from 0 to 1000");
}

BOOST_AUTO_TEST_CASE(why_not_seen_names_the_first_obstacle) {
    post_sentry("neighbor_without_tags = (Ghost);", {5, 0, 0}, {.buffered_queries = true});
    BOOST_CHECK(obstacle() == SightObstacle::not_yet_looked);
    world->tick(0.125);
    BOOST_CHECK(obstacle() == SightObstacle::unanswered);
    const std::array ids{world->drain_queries().front().id};
    world->answer_queries(ids, std::array{0.0F});
    BOOST_CHECK(obstacle() == SightObstacle::blocked);
    world->answer_queries(ids, std::array{0.5F});
    world->tick(0.125);
    BOOST_CHECK(obstacle() == SightObstacle::none);
    CHECK_SAYS(world->why_not_seen(guard, player).text, "with a visibility of 0.5.");

    const auto obstacle_at = [&](Vec3 place) {
        sees_at(place);
        return obstacle();
    };
    BOOST_CHECK(obstacle_at({-5, 0, 0}) == SightObstacle::outside_field);
    BOOST_CHECK(obstacle_at({41, 0, 0}) == SightObstacle::too_far);
    world->set_light(player, 0.1F);
    BOOST_CHECK(obstacle_at({5, 0, 0}) == SightObstacle::too_dark);
    CHECK_SAYS(world->why_not_seen(guard, player).text, "in a light of 0.1 it sees only 4 m");
    world->set_tag(player, "Ghost");
    BOOST_CHECK(obstacle_at({2, 0, 0}) == SightObstacle::no_neighbor);
    world->set_tag(player, "Player", false);
    BOOST_CHECK(obstacle() == SightObstacle::no_threat);
    world->set_dormant(std::array{guard}, true);
    BOOST_CHECK(obstacle() == SightObstacle::dormant);
    BOOST_CHECK(world->why_not_seen(player, guard).obstacle == SightObstacle::no_eyes);
}

BOOST_AUTO_TEST_CASE(a_crowd_of_nearer_threats_hides_a_far_one) {
    post_sentry("", {30, 0, 0});
    for (int other = 0; other < 32; ++other) spawn_player({2, 0, 0});
    world->tick(0.01);
    BOOST_CHECK(obstacle() == SightObstacle::crowded_out);
}

BOOST_AUTO_TEST_CASE(a_thing_is_noticed_once_for_each_time_that_it_is_amiss) {
    int noticed = 0, queries = 0;
    scripts["Idle"].on_stimulus = [&](StateContext& ctx, const Stimulus& it) {
        noticed += ctx.text(it.kind) == "ajar" && it.position == Vec3{4, 0, 0} ? 1 : 0;
    };
    post_sentry("notices = { Open = { stimulus = ajar; range = 6; least_light = 0.5; }; };", {-9, 0, 0}, {},
                {.answer_queries = [&](auto asked, auto) { queries += static_cast<int>(asked.size()); }});
    const AgentId door = world->spawn({}, {.position = {4, 0, 0}, .tags = {"Open"}});
    const AgentId far_door = world->spawn({}, {.position = {7, 0, 0}, .tags = {"Open"}});
    world->set_light(door, 0);
    run(1);
    BOOST_TEST(noticed == 0);
    run(4);
    BOOST_TEST(noticed == 1);
    BOOST_TEST(queries == 1);
    BOOST_TEST(world->seen(guard).empty());
    BOOST_TEST(world->evaluate(guard, "target.noticed", door).value_or(0) == 1);
    BOOST_CHECK(world->why_not_seen(guard, door).obstacle == SightObstacle::already_noticed);
    BOOST_CHECK(world->why_not_seen(guard, far_door).obstacle == SightObstacle::too_far);
    CHECK_SAYS(world->why(guard), "as 'ajar' at 0.13 s");

    world->load_in_place(world->save());
    run(2);
    BOOST_TEST(noticed == 1);
    for (const bool is_open : {false, true}) {
        world->set_tag(door, "Open", is_open);
        run(2);
    }
    BOOST_TEST(noticed == 2);
}

BOOST_AUTO_TEST_CASE(no_thing_is_noticed_twice_or_lost_in_a_crowd_of_them_or_to_a_knockout) {
    std::map<AgentId, int> noticed;
    scripts["Idle"].on_stimulus = [&](StateContext&, const Stimulus& it) { ++noticed[it.subject]; };
    const auto hides_near_ones = [](std::span<const Query> queries, std::span<float> fractions) {
        for (std::size_t at = 0; at < queries.size(); ++at) fractions[at] = queries[at].from.x < 4 ? 0 : 1;
    };
    const auto begin = [&](int hidden, int plain) {
        noticed.clear();
        post_sentry("notices = { Open = ajar; }; interrupts = { KNOCKED_OUT = { senses = no; }; };", {-9, 0, 0}, {},
                    {.answer_queries = hides_near_ones});
        for (int at = 0; at < hidden + plain; ++at)
            world->spawn({}, {.position = {at < hidden ? 3.0F : 20.0F, 0, 0}, .tags = {"Open"}});
    };
    const auto once_each = [&] { return std::ranges::count(noticed, 1, &std::pair<const AgentId, int>::second); };
    for (const auto& [hidden, plain, expected] : {std::tuple{40, 1, 1}, {0, 100, 100}, {0, 300, 192}}) {
        begin(hidden, plain);
        run(20);
        BOOST_TEST(once_each() == expected);
        BOOST_TEST(events() == "");
    }
    begin(0, 1);
    run(0.25);
    world->send_priority(guard, "KNOCKED_OUT");
    run(2);
    scripts["Flee"].think = [](StateContext& ctx) { ctx.end_state(); };
    run(2);
    BOOST_TEST(once_each() == 1);
}

BOOST_AUTO_TEST_CASE(one_with_an_ignored_tag_is_neither_a_threat_nor_a_thing) {
    post_sentry("ignored_tags = (Down); notices = { Down = corpse; };", {3, 0, 0});
    run(2);
    BOOST_CHECK(world->memory(guard).enemy == player);
    world->set_tag(player, "Down");
    run(30);
    BOOST_CHECK(world->memory(guard).enemy == AgentId::none);
    BOOST_CHECK(obstacle() == SightObstacle::no_threat);
    BOOST_TEST(world->evaluate(guard, "target.noticed", player).value_or(1) == 0);
    BOOST_TEST(stack(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(a_stimulus_may_add_to_a_value) {
    library.load_text("clues.plist",
                      "{ mindstack = 1; stimuli = { clue = { once = yes; adds_values = { evidence = 2; }; }; }; }");
    post_sentry("", {-9, 0, 0});
    for (const AgentId subject : {player, player, guard}) {
        world->raise_stimulus(guard, "clue", {.subject = subject});
        run(0.25);
    }
    BOOST_TEST(world->value(guard, "evidence") == 4);
}

BOOST_AUTO_TEST_CASE(mistakes_in_the_keys_are_located) {
    CHECK_REFUSES(post_sentry("notices = { Open = ajr; };", {}), "watch.plist:1:");
    CHECK_REFUSES(post_sentry("notices = { Open = ajr; };", {}), "did you mean 'ajar'?");
    CHECK_REFUSES(post_sentry("notices = { Open = xyzzy; };", {}), "define it in the 'stimuli' section");
    CHECK_REFUSES(post_sentry("notices = { Open = { range = 3; }; };", {}), "'stimulus'");
    CHECK_REFUSES(post_sentry("sight = { periphery = 2; };", {}), "'periphery'");
    CHECK_REFUSES(define("archetypes = { mole = { awareness = {}; }; };"), "give the archetype a 'sight' too");
}

BOOST_AUTO_TEST_CASE(a_fading_sound_falls_to_nothing_at_its_range) {
    const auto alert_at = [&](const std::string& keys, float metres) {
        post_sentry(keys, {-99, 0, 0});
        world->make_sound({metres, 0, 0}, 51);
        world->tick(0.125);
        return world->alert_level(guard);
    };
    // A sound of 51 dB carries 17.6 m.
    BOOST_TEST(alert_at("", 17.5F) > 12);
    BOOST_TEST(alert_at("hearing = { fades = yes; };", 17.5F) < 0.1);
    BOOST_TEST(std::abs(alert_at("hearing = { fades = yes; };", 10) - 14 * (1 - 10 / 17.6)) < 1e-3);
}

BOOST_AUTO_TEST_CASE(the_host_may_say_where_a_sound_seemed_to_come_from) {
    const QueryAnswer doorway{.position = {0, 0.8F, 0}, .has_position = true};
    post_sentry("", {-99, 0, 0}, {},
                {.give_answers = [&](auto, std::span<QueryAnswer> answers) { std::ranges::fill(answers, doorway); }});
    world->make_sound({9, 0, 0}, 51);
    world->tick(0.125);
    BOOST_TEST(distance(world->memory(guard).cause_position, doorway.position) < 0.15F);

    post_sentry("", {-99, 0, 0}, {.buffered_queries = true});
    world->make_sound({9, 0, 0}, 51);
    world->tick(0.125);
    const std::array ids{world->drain_queries().front().id};
    CHECK_REFUSES(world->give_answers(ids, std::array{QueryAnswer{.length = -1}}), "length of at least 0");
    world->give_answers(ids, std::array{doorway});
    world->tick(0.125);
    BOOST_TEST(distance(world->memory(guard).cause_position, doorway.position) < 0.15F);
}

BOOST_AUTO_TEST_SUITE_END()
