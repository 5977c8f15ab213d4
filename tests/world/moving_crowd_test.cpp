// A crowd whose neighbors are found from copies of its positions that are some frames old.
#include "support/stage.hpp"

namespace {

constexpr float sight = 14, landmark_range = 30, side = 1000;

/// Everyone walks straight on, while a few jump, come, go and change.
struct MovingCrowd : Stage {
    Random random{5};
    std::vector<AgentId> agents{9000};
    std::vector<Vec3> places, steps;

    explicit MovingCrowd(std::uint32_t threads = 1) {
        define(R"(vocabulary = { tags = (Ghost); };
            archetypes = { idle = { neighbor_radius = 14; landmark_radius = 30; neighbor_without_tags = (Ghost); };
                           asker = { like = idle; ai_type = Ask; };
                           choosy = { like = idle; max_neighbors = 2; }; };)");
        script("Ask", {.thread_safe = true}).think = [](StateContext& ctx) {
            for (const AgentId other : ctx.neighbors()) ctx.command("saw", {.subject = other});
        };
        for (std::size_t at = 0; at < agents.size(); ++at) {
            places.push_back(anywhere());
            steps.push_back((anywhere() - anywhere()) * (0.2F / side));
        }
        start({}, {.threads = threads}).spawn("idle", {}, agents, places);
        for (std::size_t at = 0; at < agents.size(); at += 450) world->set_archetype(agents[at], "asker");
        for (std::size_t at = 1; at < agents.size(); at += 30) world->set_tag(agents[at], "Landmark");
    }

    Vec3 anywhere() {
        const auto within = [&](float span) { return span * static_cast<float>(random.fraction()); };
        return {within(side), within(side), within(side / 100)};
    }
    std::size_t anyone() { return random.below(static_cast<std::uint32_t>(agents.size())); }

    void move(float pace) {
        for (std::size_t at = 0; at < places.size(); ++at) places[at] = places[at] + steps[at] * pace;
        places[anyone()] = places[450];
        world->set_positions(agents, places);
        world->set_tag(agents[anyone()], "Ghost");
        const std::size_t replaced = anyone() | 1;
        world->remove(agents[replaced]);
        agents[replaced] = world->spawn("idle", {.position = places[replaced]});
    }

    /// In order of slot, which is that of the rows.
    std::vector<AgentId> expected(std::size_t row) const {
        std::vector<AgentId> found;
        for (std::size_t at = 0; at < agents.size(); ++at) {
            const Vec3 apart = places[at] - places[row];
            const float squared = dot(apart, apart);
            if (at != row && squared < landmark_range * landmark_range && !world->has_tag(agents[at], "Ghost") &&
                (squared < sight * sight || world->has_tag(agents[at], "Landmark")))
                found.push_back(agents[at]);
        }
        return found;
    }

    void check_a_tick() {
        world->tick(0.125);
        std::map<AgentId, std::vector<AgentId>> seen;
        for (const Command& row : world->drain_commands()) seen[row.agent].push_back(row.subject);
        BOOST_REQUIRE(seen.size() > 15U);
        for (std::size_t row = 0; row < agents.size(); row += 450) BOOST_REQUIRE((seen[agents[row]] == expected(row)));
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(threads)

BOOST_AUTO_TEST_CASE(a_moving_crowd_has_the_right_neighbors_in_a_tick) {
    MovingCrowd crowd(3);
    for (int frame = 0; frame < 24; ++frame) {
        crowd.move(frame < 20 ? 1 : 20);
        crowd.check_a_tick();
    }
}

BOOST_AUTO_TEST_CASE(a_crowd_in_which_all_ask_changes_to_the_whole_grid_in_the_middle_of_a_tick) {
    MovingCrowd crowd(3);
    for (const AgentId agent : crowd.agents) crowd.world->set_archetype(agent, "asker");
    crowd.check_a_tick();
    for (int frame = 0; frame < 3; ++frame) {
        crowd.world->set_tag(crowd.agents[crowd.anyone()], "Ghost");
        crowd.check_a_tick();
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_CASE(a_moving_crowd_has_the_right_neighbors_between_ticks, MovingCrowd) {
    for (int frame = 0; frame < 12; ++frame) {
        move(1);
        for (int question = 0; question < 30; ++question) {
            const std::size_t row = anyone();
            BOOST_REQUIRE((world->neighbors(agents[row]) == expected(row)));
        }
    }
    // A limit on neighbors needs their true distances.
    world->set_archetype(agents[450], "choosy");
    for (int frame = 0; frame < 3; ++frame) {
        move(1);
        BOOST_TEST((world->neighbors(agents[450]) == World::load(library, world->save()).neighbors(agents[450])));
    }
}

BOOST_FIXTURE_TEST_CASE(a_bulk_write_gives_each_row_to_its_own_agent, Stage) {
    std::vector<AgentId> agents(300);
    start().spawn({}, {}, agents);
    world->remove(std::array{agents[0], agents[63], agents[64], agents[299]});
    const AgentId successor = world->spawn({});
    // Runs of slots begin at any row, and are broken by stale ids, by a swap and by a repeat.
    std::swap(agents[150], agents[151]);
    agents[200] = agents[199];
    for (const std::size_t first : {0, 1, 7, 33}) {
        const auto some = std::span(agents).subspan(first);
        std::vector<Vec3> given(some.size());
        Skipped stale;
        for (std::size_t row = 0; row < some.size(); ++row) {
            given[row] = {static_cast<float>(row + 1), 3, static_cast<float>(first)};
            if (!world->is_alive(some[row])) stale.push_back(row);
        }
        BOOST_TEST(world->set_positions(some, given) == stale);
        BOOST_TEST(world->set_facings(some, given) == stale);
        for (std::size_t row = 0; row < some.size(); ++row) {
            if (!world->is_alive(some[row]) || row + first == 199) continue;
            BOOST_REQUIRE((world->position(some[row]) == given[row]));
            BOOST_REQUIRE((world->facing(some[row]) == normalized(given[row])));
        }
    }
    BOOST_TEST((world->position(successor) == Vec3{}));
}
