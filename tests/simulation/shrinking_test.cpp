#include <set>

#include "support/crowd.hpp"

// A World that once held many more agents than it does now.
namespace {

struct Shrunk : Stage {
    static constexpr std::size_t survivors = 50;
    std::vector<AgentId> gone;

    /// Keyed guards in a row, of whom only those at `first`, `first + stride` and so on stay.
    void shrink(std::size_t peak, std::size_t first, std::size_t stride) {
        gone.resize(peak);
        std::vector<Vec3> places(peak);
        std::vector<std::uint64_t> keys(peak);
        for (std::size_t at = 0; at < peak; ++at) {
            places[at].x = 30 * static_cast<float>(at);
            keys[at] = at + 1;
        }
        start().spawn("guard", {}, gone, places, {}, keys);
        run(0.125);
        for (std::size_t kept = 0; kept < survivors; ++kept) gone[first + kept * stride] = AgentId::none;
        world->remove(gone);
    }
    std::size_t snapshot_size() {
        Snapshot snapshot;
        world->snapshot(snapshot);
        return snapshot.size();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(shrinking, Shrunk)

BOOST_AUTO_TEST_CASE(snapshots_and_saves_follow_the_agents_that_are_left) {
    constexpr std::size_t peak = 20000;
    shrink(survivors, 0, 1);
    const std::size_t fresh_snapshot = snapshot_size(), fresh_save = world->save().size();
    shrink(peak, 0, 1);
    BOOST_TEST(snapshot_size() < fresh_snapshot * 1.2);
    BOOST_TEST(world->save().size() == fresh_save);
    for (const auto& [first, stride] : {std::array{peak - survivors, std::size_t{1}}, {7, peak / survivors}}) {
        shrink(peak, first, stride);
        BOOST_TEST(snapshot_size() < fresh_snapshot * 5);
        BOOST_TEST(world->save().size() <= fresh_save + peak / 8);
        BOOST_TEST((world->key(world->find(first + 1)) == first + 1 && world->find(first) == AgentId::none));
    }
}

BOOST_AUTO_TEST_CASE(no_id_comes_back_when_the_world_grows_again) {
    library.load_text("m.plist", R"({ GLOBAL = { ENTER = ("pushTask: movement walk"); }; })");
    std::set<AgentId> agents;
    std::set<TaskId> tasks;
    start();
    for (std::size_t round = 1; round <= 6; ++round) {
        std::vector<AgentId> made(300);
        world->spawn("m", {}, made);
        run(0.125);
        agents.insert(made.begin(), made.end());
        for (const Command& row : world->drain_commands()) tasks.insert(row.task);
        BOOST_TEST((agents.size() == 300 * round && tasks.size() == 300 * round));
        world->remove(std::span(made).subspan(round % 2));
        if (round % 3 == 0) world->load_in_place(world->save());
    }
}

BOOST_AUTO_TEST_CASE(a_rollback_and_a_load_cross_a_shrinking) {
    library = crowd_library();
    Meddler host(start({.buffered_queries = true}, {.threads = 2}), 1, 900);
    const auto thin_out = [&] {
        std::vector<AgentId> most = world->agents();
        std::erase_if(most, [&](AgentId) { return host.random.below(6) == 0; });
        world->remove(most);
    };
    const auto refill = [&] {
        for (int made = 0; made < 500; ++made) host.spawn(*world);
    };
    using Change = std::function<void()>;
    for (const Change& change : std::array<Change, 4>{thin_out, refill, thin_out, thin_out}) {
        Snapshot snapshot;
        world->snapshot(snapshot);
        const std::vector<std::byte> save = world->save();
        const Meddler then = host;
        const auto play = [&] {
            host = then;
            std::vector<Command> rows = host.step(*world);
            change();
            for (int tick = 0; tick < 3; ++tick) std::ranges::copy(host.step(*world), std::back_inserter(rows));
            return std::pair(rows, world->state_hash());
        };
        const auto first = play();
        world->restore(snapshot);
        BOOST_TEST(world->first_difference(World::load(library, save)).value_or("the same") == "the same");
        BOOST_TEST((play() == first));
        world->load_in_place(save);
        BOOST_TEST((play() == first));
    }
}

BOOST_AUTO_TEST_SUITE_END()
