#include "support/stage.hpp"

#include <algorithm>
#include <map>

// Neighbor lists that are written into the host's memory, as ids or as row numbers.
namespace {

using Numbers = std::vector<std::uint32_t>;

struct Crowd {
    std::size_t count;
    std::uint32_t side, landmarks, threads = 1;
};

struct Listed : Stage {
    Random random{9};
    Numbers offsets, rows;

    /// With agents of several rules and generations, and landmarks among them.
    void populate(const Crowd& crowd) {
        const auto [count, side, landmarks, threads] = crowd;
        define(R"(archetypes = { all = { neighbor_radius = 4; }; near = { neighbor_radius = 3; landmark_radius = 9; };
                                 few = { neighbor_radius = 9; max_neighbors = 3; }; };)");
        start({}, {.threads = threads});
        std::vector<AgentId> agents;
        for (std::size_t made = 0; made < count; ++made) {
            const Vec3 place{static_cast<float>(random.below(side)), static_cast<float>(random.below(side)), 0};
            agents.push_back(world->spawn(std::array{"all", "near", "few"}[made % 3], {.position = place}));
            if (made == count / 2) world->remove(agents[3]);
        }
        for (std::size_t landmark = 0; landmark < landmarks; ++landmark)
            world->set_tag(agents[count - 1 - landmark], "Landmark", true);
    }

    Skipped list(std::span<const AgentId> agents) {
        offsets.assign(agents.size() + 1, 7);
        return world->neighbor_rows(agents, offsets, [&](std::size_t entries) {
            rows = Numbers(entries);
            return std::span(rows);
        });
    }

    /// Compares with the list that each agent gives when it is asked alone.
    void check_rows(const std::vector<AgentId>& agents) {
        std::map<AgentId, std::uint32_t> row_of;
        for (std::uint32_t row = 0; row < agents.size(); ++row) row_of[agents[row]] = row;
        list(agents);
        BOOST_REQUIRE(offsets.front() == 0 && offsets.back() == rows.size());
        for (std::size_t row = 0; row < agents.size(); ++row) {
            Numbers expected, found(rows.begin() + offsets[row], rows.begin() + offsets[row + 1]);
            if (world->is_alive(agents[row]))
                for (const AgentId other : world->neighbors(agents[row]))
                    if (row_of.contains(other)) expected.push_back(row_of[other]);
            std::ranges::sort(expected);
            std::ranges::sort(found);
            BOOST_REQUIRE_MESSAGE(found == expected, "row " << row);
        }
    }

    void check_ids_against_rows() {
        const NeighborTable table = world->all_neighbors();
        list(table.agents);
        BOOST_REQUIRE(table.offsets == offsets);
        BOOST_REQUIRE(std::ranges::equal(table.neighbors, rows, {}, {}, [&](auto row) { return table.agents[row]; }));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(listing, Listed)

BOOST_AUTO_TEST_CASE(rows_index_any_choice_of_agents_in_any_order) {
    populate({.count = 600, .side = 50, .landmarks = 10});
    std::vector<AgentId> agents = world->agents();
    check_rows(agents);
    check_ids_against_rows();
    std::ranges::reverse(agents);
    check_rows(agents);
    check_rows({agents.begin() + 5, agents.begin() + 300});
    check_rows({});

    // So many go that the World becomes sparse.
    Skipped removed;
    for (std::size_t row = 0; row < agents.size(); ++row) {
        if (row % 3 == 0 && row != agents.size() - 2) continue;
        world->remove(agents[row]);
        removed.push_back(row);
    }
    BOOST_TEST(list(agents) == removed);
    check_rows(agents);
    check_ids_against_rows();
}

BOOST_AUTO_TEST_CASE(lists_may_be_longer_than_any_block) {
    populate({.count = 1300, .side = 2, .landmarks = 200});
    const std::vector<AgentId> agents = world->agents();
    check_ids_against_rows();
    BOOST_TEST(offsets[1] == agents.size() - 1);
    for (std::uint32_t row = 1; row < agents.size(); row += 50)
        BOOST_TEST(std::count(rows.begin(), rows.begin() + offsets[1], row) == 1);
}

BOOST_AUTO_TEST_CASE(threads_write_the_same_lists) {
    populate({.count = 20'000, .side = 400, .landmarks = 2, .threads = 2});
    check_ids_against_rows();
    const NeighborTable table = world->all_neighbors(), alone = World::load(library, world->save()).all_neighbors();
    BOOST_TEST((table.offsets == alone.offsets && table.neighbors == alone.neighbors));
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused_before_anything_is_written) {
    populate({.count = 50, .side = 10, .landmarks = 1});
    const std::vector<AgentId> agents = world->agents();
    CHECK_REFUSES(list(std::array{agents[1], agents[2], agents[1]}), "is in both row 0 and row 2");
    offsets.assign(agents.size() + 1, 7);
    rows.assign(3, 7);
    const auto too_little = [&](std::size_t) { return std::span(rows); };
    CHECK_REFUSES(world->neighbor_rows(agents, offsets, too_little), "but room for 3");
    CHECK_REFUSES(world->neighbor_rows(agents, std::span(offsets).first(2), too_little), "need 50 offsets, not 2");
    CHECK_REFUSES(world->write_all_neighbors(offsets, {}), "is empty");
    const auto nosy = [&](std::size_t) { return std::span(rows).first(world->agent_count()); };
    BOOST_CHECK_THROW(world->neighbor_rows(agents, offsets, nosy), Error);
    BOOST_TEST((offsets == Numbers(agents.size() + 1, 7) && rows == Numbers(3, 7)));
    check_rows(agents);
}

BOOST_AUTO_TEST_CASE(shared_landmarks_count_towards_the_limit_once_they_are_written) {
    define("archetypes = { dot = { neighbor_radius = 1; }; };");
    start({.max_neighbor_entries = 50});
    std::vector<AgentId> dots;
    for (int made = 0; made < 10; ++made) {
        dots.push_back(world->spawn("dot", {.position = {static_cast<float>(5 * made), 0, 0}}));
        world->set_tag(world->spawn(), "Landmark", true);
    }
    CHECK_REFUSES(world->all_neighbors(), "would hold more than 50 entries");
    list(dots);
    BOOST_TEST(rows.empty());
}

BOOST_AUTO_TEST_SUITE_END()
