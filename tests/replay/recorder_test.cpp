// What a recording holds is tested through the replay page, in tests/python/test_replay.py.
#include <cmath>
#include <cstring>

#include "support/crowd.hpp"

namespace {

std::string_view as_text(const std::vector<std::byte>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace

BOOST_AUTO_TEST_SUITE(recorder)

BOOST_AUTO_TEST_CASE(changes_no_result_and_records_the_same_on_any_threads) {
    const Library library = crowd_library();
    World plain(library), watched(library), threaded(library, {}, {.threads = 3});
    std::array hosts{Meddler(plain, 3, 120), Meddler(watched, 3, 120), Meddler(threaded, 3, 120)};
    Recorder first({.interval = 0, .score_interval = 0}), second({.interval = 0, .score_interval = 0});
    for (int tick = 0; tick < 60; ++tick) {
        first.sample(watched);
        second.sample(threaded);
        for (const AgentId agent : watched.agents()) watched.why(agent);
        BOOST_REQUIRE(hosts[0].step(plain) == hosts[1].step(watched));
        hosts[2].step(threaded);
        BOOST_REQUIRE(plain.state_hash() == watched.state_hash());
    }
    BOOST_TEST(contains(as_text(first.save()), "taunt"));
    BOOST_TEST((first.save() == second.save()));
}

BOOST_AUTO_TEST_CASE(keeps_the_latest_within_its_limit) {
    World world(crowd_library());
    Meddler host(world, 5, 20);
    Recorder recorder({.max_bytes = 30000});
    recorder.add_note("the beginning");
    for (int tick = 0; tick < 300; ++tick) {
        host.step(world);
        recorder.sample(world);
        if (tick == 0) BOOST_TEST(contains(as_text(recorder.save()), "the beginning"));
        if (tick == 290) recorder.add_note("the end");
        if (tick % 7 == 0) BOOST_REQUIRE(recorder.save().size() < 30100U);
    }
    BOOST_TEST(!contains(as_text(recorder.save()), "the beginning"));
    BOOST_TEST(contains(as_text(recorder.save()), "the end"));

    Meddler crowd(world, 6, 300);
    CHECK_REFUSES(Recorder({.max_bytes = 4096}).sample(world), "max_bytes is 4096");
}

BOOST_FIXTURE_TEST_CASE(counts_the_records_that_it_missed, Stage) {
    library.load_text("pirate.plist", R"({ GLOBAL = { ENTER = ("setStateTo: LURK"); }; LURK = {}; })");
    start().start_tracing();
    Recorder recorder({.trace_capacity = 4});
    recorder.sample(*world);
    for (int ship = 0; ship < 5; ++ship) world->spawn("pirate");
    recorder.sample(*world);
    BOOST_TEST(recorder.lost_records() == world->trace_count() - 4);
    BOOST_TEST(contains(as_text(recorder.save()), "trace records were lost"));
}

BOOST_FIXTURE_TEST_CASE(one_that_is_no_longer_sampled_stops_costing_and_says_so_later, Stage) {
    define(R"(brains = { B = { behaviours = { wave = { duration = instant; on_start = (wave); };
                                              rest = { weight = 0.5; considerations = ({ input = probe; }); }; }; }; };)");
    std::size_t asked = 0;
    library.add_input("probe", [&](const InputBatch& batch, std::span<float>) { asked += batch.agents.size(); });
    std::vector<AgentId> agents(100);
    start().spawn("B", {}, agents);
    Recorder recorder({.trace_capacity = 20000});
    recorder.sample(*world);
    world->stop_tracing();
    run(10);
    // The option is pruned, so only a watcher asks about it.
    BOOST_TEST((asked > 4000 && asked < 4300));
    run(10);
    CHECK_SAYS(world->why(agents[0]), "not traced");
    recorder.sample(*world);
    BOOST_TEST(contains(as_text(recorder.save()), "Nothing was recorded from here"));
    asked = 0;
    run(0.125);
    BOOST_TEST(asked == 100U);
}

BOOST_FIXTURE_TEST_CASE(an_id_that_is_used_again_after_a_rollback_gets_its_own_key, Stage) {
    Snapshot empty;
    start().snapshot(empty);
    Recorder recorder;
    for (const std::string_view key : {"first ke", "second k"}) {
        Spawn spawn;
        std::memcpy(&spawn.key, key.data(), sizeof spawn.key);
        world->restore(empty);
        world->spawn("guard", spawn);
        recorder.sample(*world);
        BOOST_TEST(contains(as_text(recorder.save()), key));
    }
}

BOOST_AUTO_TEST_CASE(refuses_bad_input_and_stays_as_it_was) {
    CHECK_REFUSES(Recorder({.interval = -1}), "intervals");
    CHECK_REFUSES(Recorder({.score_interval = NAN}), "intervals");
    CHECK_REFUSES(Recorder({.max_bytes = 10}), "at least 4096");
    CHECK_REFUSES(Recorder({.title = "\xff"}), "not UTF-8");
    Recorder recorder;
    const std::vector<std::string> rows{"###", "#.#"};
    recorder.set_map(rows);
    const auto before = recorder.save();
    CHECK_REFUSES(recorder.set_map(std::vector<std::string>{"###", "#"}), "row 2 of the map has 1 tiles");
    CHECK_REFUSES(recorder.set_map(rows, 0), "tile size");
    CHECK_REFUSES(recorder.set_map(rows, 1, {}, std::vector<float>(5)), "6 tiles, and 5 light levels");
    CHECK_REFUSES(recorder.set_map(rows, 1, {}, std::vector<float>(6, 2)), "from 0 to 1");
    CHECK_REFUSES(recorder.set_map(std::vector<std::string>(2049, ".")), "at most 2048");
    CHECK_REFUSES(recorder.set_walls(std::array{WallSegment{}, WallSegment{.to = {NAN, 0, 0}}}),
                  "an end of wall 1 is not finite");
    CHECK_REFUSES(recorder.set_walls(std::array{WallSegment{}}, NAN), "height must be finite");
    CHECK_REFUSES(recorder.set_walls(std::vector<WallSegment>(100001)), "at most 100000 walls");
    CHECK_REFUSES(recorder.save_file("/no such folder/a.trace"), "a.trace");
    BOOST_TEST((recorder.save() == before));
}

BOOST_AUTO_TEST_SUITE_END()
