// The budget of queries. tests/stock/kit_alarm_test.cpp has it under an alarm among a thousand guards.
#include <set>

#include "senses/watch.hpp"

namespace {

/// A hundred sentries on a line look at one player.
struct Rationed : Watch {
    std::vector<AgentId> sentries;
    std::vector<Query> asked; ///< In the latest tick.
    bool is_buffered = false;

    HostOptions host(std::uint32_t budget, std::uint32_t threads = 1) {
        HostOptions options{.threads = threads, .path_queries = true, .query_budget = budget};
        if (!is_buffered)
            options.answer_queries = [this](auto queries, auto) {
                asked.insert(asked.end(), queries.begin(), queries.end());
            };
        return options;
    }
    void line_up(std::uint32_t budget, bool buffered, int count = 100, std::uint32_t threads = 1) {
        is_buffered = buffered;
        post_sentry("", {35, 0, 0}, {.buffered_queries = buffered}, host(budget, threads));
        sentries = {guard};
        for (int at = 1; at < count; ++at)
            sentries.push_back(world->spawn(
                "watcher", {.position = {32.0F * static_cast<float>(at) / static_cast<float>(count), 0, 0}}));
    }
    void tick() {
        asked.clear();
        world->tick(1.0 / 32);
        for (const Query& query : world->drain_queries()) {
            asked.push_back(query);
            world->answer_queries({&query.id, 1}, std::array{1.0F});
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(budget, Rationed)

BOOST_AUTO_TEST_CASE(the_nearest_go_first_and_none_starves) {
    for (const bool buffered : {false, true}) {
        line_up(10, buffered);
        tick();
        BOOST_REQUIRE(asked.size() == 10U);
        BOOST_CHECK(asked.front().agent == sentries[90] && asked.back().agent == sentries[99]);
        BOOST_CHECK(world->why_not_seen(guard, player).obstacle == SightObstacle::unanswered);
        std::set<AgentId> served;
        for (int left = 64; left > 0; --left) {
            tick();
            BOOST_TEST(asked.size() == 10U);
            for (const Query& query : asked) served.insert(query.agent);
        }
        BOOST_TEST(served.size() == 100U);
        BOOST_TEST(sees());
    }
}

BOOST_AUTO_TEST_CASE(even_a_budget_of_one_serves_every_kind) {
    for (const bool buffered : {false, true}) {
        scripts["Idle"].enter = [](StateContext& ctx) { ctx.ask_path({9, 9, 0}); };
        line_up(1, buffered, 20);
        world->make_sound({15, 1, 0}, 60);
        std::array<int, 3> counts{};
        for (int left = 300; left > 0; --left) {
            tick();
            BOOST_TEST(asked.size() <= 1U);
            for (const Query& query : asked) ++counts.at(static_cast<std::size_t>(query.kind));
        }
        BOOST_TEST(counts[0] > 20);
        BOOST_TEST(counts[1] == 20);
        BOOST_TEST(counts[2] == 20);
    }
}

BOOST_AUTO_TEST_CASE(a_sound_that_waits_long_for_its_turn_is_still_heard) {
    line_up(1, false, 300);
    world->remove(player);
    world->make_sound({15, 1, 0}, 60);
    std::set<AgentId> alerted;
    for (int left = 310; left > 0; --left) {
        tick();
        for (const AgentId sentry : sentries)
            if (world->alert_level(sentry) > 0) alerted.insert(sentry);
    }
    BOOST_TEST(alerted.size() == 300U);
}

BOOST_AUTO_TEST_CASE(a_steady_noise_does_not_queue_up) {
    line_up(10, false);
    world->set_light(player, 0);
    for (int at = 0; at < 100; ++at) {
        world->make_sound({15, static_cast<float>(at) / 10, 0}, 60, player);
        tick();
    }
    BOOST_REQUIRE(asked.size() == 10U);
    for (const Query& query : asked) BOOST_TEST(query.from.y == 9.9F);
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_save_a_rollback_and_threads_change_nothing) {
    const auto hash_after = [&](bool buffered, std::uint32_t threads, bool reloads) {
        line_up(40, buffered, 600, threads);
        Snapshot moment;
        for (int at = 0; at < 24; ++at) {
            if (at % 8 == 0) world->make_sound({static_cast<float>(at), 1, 0}, 50);
            tick();
            if (!reloads) continue;
            world->load_in_place(world->save());
            world->snapshot(moment);
            tick();
            world->restore(moment);
        }
        return world->state_hash();
    };
    for (const bool buffered : {false, true}) {
        const std::uint64_t plain = hash_after(buffered, 1, false);
        BOOST_TEST(hash_after(buffered, 3, false) == plain);
        BOOST_TEST(hash_after(buffered, 1, true) == plain);
    }
}

BOOST_AUTO_TEST_CASE(lifting_the_budget_asks_all_that_waits) {
    line_up(4, false);
    world->make_sound({15, 1, 0}, 60);
    tick();
    world->set_query_budget(0);
    tick();
    BOOST_TEST(asked.size() == 100U + 99U);
}

BOOST_AUTO_TEST_SUITE_END()
