// What must hold for every shipped scene.
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

using namespace mindstack;

namespace {

#ifdef NDEBUG
constexpr bool in_full = true;
#else
constexpr bool in_full = false;
#endif

constexpr std::array scenes{"heist", "patrol", "convoy", "village", "colony", "arena", "manor"};

Library shipped(const std::string& scene) { return Library(MINDSTACK_SOURCE_DIR "/python/mindstack/scenes/" + scene); }

/// Judges a run by nothing but the World's trace, the agents' positions and the map's text.
class Referee {
public:
    explicit Referee(Sandbox& run) : run_(run) { run.world().start_tracing(1000); }

    /// What is wrong after a step, or nothing.
    std::string judge() {
        World& world = run_.world();
        for (const TraceRecord& record : world.trace(std::exchange(records_read_, world.trace_count())))
            if (record.kind == TraceKind::event) return "an event: " + std::string(world.text(record.name));
        for (const auto& [name, agent] : run_.actors()) {
            const Vec3 now = world.position(agent);
            Track& track = tracks_.try_emplace(name, Track{now, now, now, world.time()}).first->second;
            if (distance(track.last, now) > top_speed * run_.tick_length()) return name + " jumps";
            if (crosses_wall(track.last, now)) return name + " walks through a wall";
            track.last = now;
            // The manor's people hide, cower and lie senseless, and its audit sees to it that none of them sticks.
            const bool may_rest =
                run_.name() == "manor" || (world.stack(agent).empty() ? world.has_tag(agent, "Landmark")
                                                                      : stands_post(agent, distance(now, track.start)));
            if (may_rest || distance(now, track.anchor) > 0.5F) track = {now, now, track.start, world.time()};
            if (world.time() - track.anchored_at > longest_rest) return name + " is stuck";
        }
        return {};
    }

private:
    static constexpr double top_speed = 6.01, longest_rest = 25;
    struct Track {
        Vec3 last, anchor, start;
        double anchored_at = 0;
    };

    bool stands_post(AgentId agent, float from_start) {
        World& world = run_.world();
        return world.stack(agent).front().name == "Idle" && world.route(agent).empty() && from_start <= 1;
    }

    bool crosses_wall(Vec3 from, Vec3 to) const {
        for (int sixteenth = 0; sixteenth <= 16 && !run_.map().empty(); ++sixteenth) {
            const Vec3 at = (from + (to - from) * (static_cast<float>(sixteenth) / 16)) * (1 / run_.tile_size());
            const auto& rows = run_.floors()[static_cast<std::size_t>(from.z / run_.storey_height())];
            if (at.x < 0 || at.y < 0 || at.y >= static_cast<float>(rows.size()) ||
                rows[static_cast<std::size_t>(at.y)].at(static_cast<std::size_t>(at.x)) == '#')
                return true;
        }
        return false;
    }

    Sandbox& run_;
    std::uint64_t records_read_ = 0;
    std::map<std::string, Track> tracks_;
};

struct Tick {
    std::vector<Command> rows;
    std::uint64_t hash = 0;

    bool operator==(const Tick&) const = default;
};

Tick step(Sandbox& run) {
    const auto rows = run.step();
    return {{rows.begin(), rows.end()}, run.world().state_hash()};
}

/// The whole scene, or of the crowded colony a minute with the raid; in a slow build, a few seconds from when it is
/// lively.
struct Stretch {
    double start = 0;
    std::size_t ticks = 0;

    explicit Stretch(const Sandbox& run)
        : start(run.name() == "colony"  ? (in_full ? 45 : 64)
                : in_full               ? 0
                : run.name() == "heist" ? 54
                                        : 27),
          ticks(static_cast<std::size_t>((!in_full                 ? 4
                                          : run.name() == "colony" ? 60
                                                                   : run.seconds()) /
                                         run.tick_length())) {}
};

} // namespace

BOOST_AUTO_TEST_CASE(no_seed_makes_an_agent_fault_cross_a_wall_or_stay_stuck) {
    for (const std::string scene : scenes) {
        // Its sleepers rest for longer than the referee allows, and it has an inspector of its own.
        if (scene == "colony") continue;
        const Library library = shipped(scene);
        BOOST_TEST(library.check().empty());
        std::set<std::uint64_t> hashes;
        const std::uint64_t seeds = !in_full ? 2 : scene == "manor" ? 20 : 200;
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Sandbox run(library, {.seed = seed, .narrate = false});
            Referee referee(run);
            std::string wrong;
            while (wrong.empty() && run.world().time() < run.seconds()) {
                run.step();
                wrong = referee.judge();
            }
            if (wrong.empty() && !run.story().empty()) wrong = run.story().front().text;
            BOOST_TEST(wrong.empty(), scene << ", seed " << seed << ", at " << run.world().time() << " s: " << wrong);
            BOOST_TEST(run.summary().counts.at("faults") == 0U);
            hashes.insert(run.summary().hash);
        }
        BOOST_TEST(hashes.size() == seeds);
    }
}

BOOST_AUTO_TEST_CASE(the_referee_sees_what_it_should) {
    Library library;
    library.load_text("cell.plist", R"({ mindstack = 1; scenes = { cell = {
        map = ("A#"); actors = { prisoner = { at = (0.95, 0.5); }; }; }; }; })");
    Sandbox run(library, {.narrate = false});
    Referee referee(run);
    BOOST_TEST(referee.judge() == "");
    run.run(30);
    BOOST_TEST(referee.judge() == "prisoner is stuck");
    run.world().set_position(run.actors().front().second, {1.05F, 0.5F, 0});
    BOOST_TEST(referee.judge() == "prisoner walks through a wall");
    run.world().control_machine(run.world().spawn("nullAI"), "setStateTo: NOWHERE");
    BOOST_TEST(referee.judge() == "an event: missing");
}

BOOST_AUTO_TEST_CASE(the_heist_takes_the_guards_up_every_rung_and_back) {
    Sandbox run(shipped("heist"));
    std::map<std::string, StateKind> kinds;
    while (run.world().time() < run.seconds()) {
        run.step();
        for (const auto& [name, agent] : run.actors())
            if (run.world().faction(agent) == "guards") {
                const StateInfo top = run.world().stack(agent).back();
                kinds[std::string(run.world().text(top.name))] = top.kind;
            }
    }
    for (const char* rung : {"Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat", "LostTrackOfEnemy"})
        BOOST_TEST(kinds.contains(rung), rung);
    BOOST_TEST((kinds["Suspicious"] == StateKind::machine));
    BOOST_TEST((kinds["Combat"] == StateKind::brain));
    BOOST_TEST(run.summary().states.at("Flee") > 1);
    BOOST_TEST(run.actors().size() == 4U);
    for (const auto& [name, agent] : run.actors()) BOOST_TEST((run.world().stack(agent).back().name == "Idle"), name);
}

BOOST_AUTO_TEST_CASE(the_other_scenes_show_what_they_are_for) {
    const auto summary_of = [](const char* scene) {
        Sandbox run(shipped(scene));
        run.run(run.seconds());
        return run.summary();
    };
    const Summary patrol = summary_of("patrol"), convoy = summary_of("convoy"), village = summary_of("village");
    BOOST_TEST(patrol.states.at("Chase") > 5);
    BOOST_TEST(patrol.states.at("Patrol") + patrol.states.at("Chase") == 3 * 60, boost::test_tools::tolerance(1e-6));
    BOOST_TEST(convoy.activities.at("escortAI.plist/INTERCEPT") > 5);
    BOOST_TEST(convoy.activities.at("escortAI.plist/FOLLOW") > 0);
    BOOST_TEST(convoy.counts.at("departures") + convoy.counts.at("catches") == 6U);
    for (const std::string behaviour : {"work", "chat", "eat", "drink", "sleep"})
        BOOST_TEST(village.activities.at("villager/" + behaviour) > 1);
}

BOOST_AUTO_TEST_CASE(saving_and_loading_at_every_tick_changes_nothing) {
    for (const char* scene : scenes) {
        const Library library = shipped(scene);
        Sandbox unbroken(library);
        const Stretch stretch(unbroken);
        unbroken.run(stretch.start);
        Sandbox broken(library, unbroken.save());
        for (std::size_t tick = 0; tick < stretch.ticks; ++tick) {
            BOOST_TEST_REQUIRE((step(broken) == step(unbroken)), scene << " differs at tick " << tick);
            broken = Sandbox(library, broken.save());
        }
        BOOST_TEST((broken.summary() == unbroken.summary()), scene);
    }
}

BOOST_AUTO_TEST_CASE(rolling_back_eight_ticks_changes_nothing) {
    constexpr std::size_t depth = 8;
    for (const char* scene : scenes) {
        const Library library = shipped(scene);
        Sandbox unbroken(library), rolled(library);
        const Stretch stretch(unbroken);
        unbroken.run(stretch.start);
        rolled.run(stretch.start);
        std::vector<Tick> expected;
        while (expected.size() < stretch.ticks + depth) expected.push_back(step(unbroken));
        SandboxSnapshot snapshot;
        for (std::size_t tick = 0; tick < stretch.ticks; ++tick) {
            rolled.snapshot(snapshot);
            for (std::size_t ahead = 0; ahead < depth; ++ahead)
                BOOST_TEST_REQUIRE((step(rolled) == expected[tick + ahead]), scene << " differs at tick " << tick);
            rolled.restore(snapshot);
            rolled.step();
        }
        rolled.run(depth * rolled.tick_length());
        BOOST_TEST((rolled.summary() == unbroken.summary()), scene);
    }
}

// The same numbers in every build and on every processor. They change only when behaviour or the saved state does.
BOOST_AUTO_TEST_CASE(a_scene_has_one_hash_however_it_is_run) {
    const std::map<std::string, std::uint64_t> after_45_seconds{{"heist", 0xc8528dbd1e7bf272},
                                                                {"patrol", 0x0ef65de464b31f20},
                                                                {"convoy", 0x0edfa7c1aa2e1ec6},
                                                                {"village", 0x4d1afdc819eac512}};
    for (const auto& [scene, hash] : after_45_seconds)
        for (const SandboxOptions& options : {SandboxOptions{.threads = 1, .narrate = false},
                                              {.threads = 2, .narrate = true},
                                              {.threads = 7, .record = RecorderOptions{}}}) {
            Sandbox run(shipped(scene), options);
            run.run(45);
            const std::uint64_t found = run.summary().hash;
            BOOST_TEST(found == hash, scene << " on " << options.threads << " threads has 0x" << std::hex << found);
        }
}

BOOST_AUTO_TEST_CASE(telling_or_recording_the_colony_changes_nothing) {
    std::vector<Summary> summaries;
    for (const SandboxOptions& options :
         {SandboxOptions{.narrate = false}, {.threads = 2, .narrate = true}, {.record = RecorderOptions{}}}) {
        Sandbox run(shipped("colony"), options);
        run.run(in_full ? run.seconds() : 20);
        summaries.push_back(run.summary());
    }
    BOOST_TEST(std::ranges::count(summaries, summaries.front()) == 3);
}

// The shipped scenes have too few agents to be shared out among threads.
BOOST_AUTO_TEST_CASE(a_crowded_scene_has_one_hash_on_any_number_of_threads) {
    const std::map<std::string, std::string> crowds{
        {"heist", "{ scenes = { heist = { actors = { extra = { archetype = watchman; count = 600; at = H; scatter = 9; "
                  "}; \"the thief\" = { at = N; health = 0; }; }; }; }; }"},
        {"convoy", "{ scenes = { convoy = { actors = { pirate = { count = 600; scatter = 60; }; }; }; }; }"}};
    for (const auto& [scene, crowd] : crowds) {
        const Library library = shipped(scene).variant(crowd);
        std::vector<Summary> summaries;
        for (const std::uint32_t threads : {1, 2, 7}) {
            Sandbox run(library, {.threads = threads, .narrate = false});
            run.run(in_full ? 10 : 0.5);
            summaries.push_back(run.summary());
        }
        BOOST_TEST(std::ranges::count(summaries, summaries.front()) == 3, scene);
    }
}
