// What the page makes of nodes is tested in tests/python/test_replay_trees.py.
#include "support/crowd.hpp"

namespace {

constexpr int segment_entry = 2, record_entry = 8, nodes_entry = 21, running_entry = 22;

/// How many entries of a kind the recording has.
int count_entries(const Recorder& recorder, int kind) {
    constexpr std::size_t header = 24;
    const std::vector<std::byte> bytes = recorder.save();
    int found = 0;
    for (std::size_t at = header; at < bytes.size();) {
        found += std::to_integer<int>(bytes[at++]) == kind ? 1 : 0;
        std::size_t size = 0;
        for (std::size_t shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            byte = std::to_integer<std::size_t>(bytes.at(at++));
            size |= (byte & 0x7f) << shift;
        }
        at += size;
    }
    return found;
}

struct Studio : Stage {
    void define(const std::string& root) {
        library.load_text("ai.plist", "{ mindstack = 1; trees = { Ogre = { " + root + " }; }; }");
    }
    void film(Recorder& recorder, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            world->tick(1.0 / 64);
            recorder.sample(*world);
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(recorded_nodes, Studio)

BOOST_AUTO_TEST_CASE(are_absent_until_an_agent_has_a_state_with_nodes) {
    define("wait = 100;");
    Recorder recorder;
    recorder.sample(start());
    world->spawn("guard");
    film(recorder, 20);
    BOOST_TEST(count_entries(recorder, nodes_entry) + count_entries(recorder, running_entry) == 0);
}

BOOST_AUTO_TEST_CASE(are_written_once_and_again_if_a_reload_changes_them) {
    define("wait = 100;");
    Recorder recorder;
    recorder.sample(start());
    for (int ogre = 0; ogre < 3; ++ogre) world->spawn("Ogre");
    film(recorder, 20);
    world->reload_from(library);
    film(recorder, 20);
    BOOST_TEST(count_entries(recorder, nodes_entry) == 1);
    BOOST_TEST(count_entries(recorder, running_entry) == 3);
    define("wait = 200;");
    world->reload_from(library);
    film(recorder, 20);
    BOOST_TEST(count_entries(recorder, nodes_entry) == 2);
}

BOOST_AUTO_TEST_CASE(are_in_every_segment) {
    define("sequence = ({ wait = 0; }, { wait = 0; });");
    Recorder recorder({.max_bytes = 8000});
    recorder.sample(start());
    world->spawn("Ogre");
    film(recorder, 1000);
    BOOST_TEST(count_entries(recorder, segment_entry) > 2);
    BOOST_TEST(count_entries(recorder, nodes_entry) == count_entries(recorder, segment_entry));
}

BOOST_AUTO_TEST_CASE(do_not_flood_when_the_root_ends_at_every_think) {
    define(R"(sequence = ({ condition = "1 > 0"; }, { condition = "2 > 0"; });)");
    Recorder recorder;
    recorder.sample(start());
    world->spawn("Ogre");
    film(recorder, 640);
    BOOST_TEST(world->trace_count() > 640U * 6);
    // Three starts and three ends, twice a second.
    BOOST_TEST(count_entries(recorder, record_entry) <= 6 * 21 + 2);
}

BOOST_AUTO_TEST_SUITE_END()
