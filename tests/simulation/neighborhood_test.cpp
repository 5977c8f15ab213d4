#include "support/stage.hpp"

// Neighbors that are asked for between ticks, while agents come, go and change.
BOOST_FIXTURE_TEST_SUITE(neighbors_between_ticks, Stage)

BOOST_AUTO_TEST_CASE(lists_are_right_after_every_single_change) {
    define(R"(vocabulary = { tags = (Ghost); };
              archetypes = { all = { neighbor_radius = 4; landmark_radius = 9; };
                             few = { neighbor_radius = 9; max_neighbors = 3; neighbor_without_tags = (Ghost); }; };)");
    start();
    Random random{4};
    // Whole numbers, so that many distances tie.
    const auto place = [&] {
        return Vec3{static_cast<float>(random.below(40)), static_cast<float>(random.below(40)), 0};
    };
    std::vector<AgentId> agents;
    const auto pick = [&] { return agents.begin() + random.below(static_cast<std::uint32_t>(agents.size())); };
    const auto spawn = [&] {
        agents.push_back(world->spawn(random.below(2) == 0 ? "all" : "few", {.position = place()}));
    };
    const auto remove = [&] {
        const auto agent = pick();
        world->remove(*agent);
        agents.erase(agent);
    };
    const auto change = [&] {
        switch (random.below(8)) {
        case 0: return world->set_tag(*pick(), "Landmark", random.below(8) == 0);
        case 1:
        case 2: return world->set_tag(*pick(), "Ghost", random.below(2) == 0);
        default: return world->set_position(*pick(), place());
        }
    };
    std::size_t entries = 0;
    for (int step = 0; step < 1500; ++step) {
        step < 800 ? spawn() : remove();
        change();
        world->neighbors(*pick());
        if (step % 50 != 0) continue;
        // A copy has never seen a change, and builds one grid of everyone.
        const NeighborTable table = World::load(library, world->save()).all_neighbors();
        for (std::size_t row = 0; row < table.agents.size(); ++row) {
            std::vector expected(table.neighbors.begin() + table.offsets[row],
                                 table.neighbors.begin() + table.offsets[row + 1]);
            std::ranges::sort(expected, {}, [](AgentId agent) { return static_cast<std::uint32_t>(agent); });
            BOOST_REQUIRE((world->neighbors(table.agents[row]) == expected));
            entries += expected.size();
        }
    }
    BOOST_TEST(entries > 50000U);
}

BOOST_AUTO_TEST_CASE(each_handler_of_a_bulk_call_sees_what_the_earlier_ones_changed) {
    define(
        R"(machines = { m = { GLOBAL = { HIT = ("addTag: Hurt", "findNearest: Hurt"); TARGET_FOUND = (found); }; }; };
              archetypes = { a = { ai_type = m; neighbor_radius = 2.5; }; };)");
    std::vector<AgentId> agents(1000);
    std::vector<Vec3> places(agents.size());
    for (std::size_t at = 0; at < places.size(); ++at) places[at].x = static_cast<float>(at);
    start().spawn("a", {}, agents, places);
    world->send_priority(agents, std::array{Message{{}, world->symbol("HIT")}});
    const auto rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == agents.size() - 1);
    for (std::size_t at = 0; at < rows.size(); ++at) BOOST_REQUIRE((rows[at].subject == agents[at]));
}

BOOST_AUTO_TEST_SUITE_END()
