// The sandbox, as a C host uses it.
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "host.h"

namespace {

constexpr std::string_view yard = R"({ mindstack = 1;
    machines = { Caller = { GLOBAL = { UPDATE = (call); }; }; };
    scenes = { yard = {
        description = "A guard and a thief."; seconds = 40;
        map = ("############",
               "#A.......&T#",
               "############",
               "#..........#");
        actors = {
            Ada = { archetype = guard; at = A; };
            "the thief" = { at = T; tags = (Player); health = 2; };
        };
    }; };
})";

/// Asks for the length, and then for the items.
template <class Item>
std::vector<Item> list(mst_status (*get)(mst_sandbox*, Item*, size_t, size_t*), mst_sandbox* sandbox) {
    size_t count = 0;
    OK(get(sandbox, nullptr, 0, &count));
    std::vector<Item> items(count);
    OK(get(sandbox, items.data(), count, &count));
    return items;
}

std::string bytes(mst_status (*get)(mst_sandbox*, void*, size_t, size_t*), mst_sandbox* sandbox) {
    size_t size = 0;
    OK(get(sandbox, nullptr, 0, &size));
    std::string all(size, '\0');
    OK(get(sandbox, all.data(), size, &size));
    return all;
}

mst_sandbox_summary summary_of(mst_sandbox* sandbox) {
    mst_sandbox_summary summary{};
    OK(mst_sandbox_get_summary(sandbox, &summary, sizeof summary));
    return summary;
}

struct Yard {
    mst_library* definitions = nullptr;
    mst_sandbox* sandbox = nullptr;
    mst_world* its_world = nullptr;
    mst_agent thief = 0;
    std::vector<mst_status> answers_in_callback;

    Yard() {
        const mst_file file{"yard.plist", yard.data(), yard.size()};
        const mst_command_def call{.size = sizeof call,
                                   .run =
                                       [](void* user, mst_context*, const mst_command*) {
                                           Yard& self = *static_cast<Yard*>(user);
                                           self.answers_in_callback = {mst_sandbox_step(self.sandbox),
                                                                       mst_sandbox_destroy(self.sandbox),
                                                                       mst_world_tick(self.its_world, 1)};
                                       },
                                   .user = this};
        mst_recorder_def record;
        mst_sandbox_def def;
        OK(mst_library_create(&definitions));
        OK(mst_library_load_memory(definitions, &file, 1));
        OK(mst_library_add_command(definitions, "call", &call));
        OK(mst_recorder_def_init(&record, sizeof record));
        OK(mst_sandbox_def_init(&def, sizeof def));
        def.record = &record;
        BOOST_REQUIRE_MESSAGE(mst_sandbox_create(definitions, &def, &sandbox) == MST_OK, mst_last_error());
        OK(mst_sandbox_get_world(sandbox, &its_world));
        thief = list(mst_sandbox_actors, sandbox).back().agent;
    }
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;
    ~Yard() {
        OK(mst_library_destroy(definitions));
        OK(mst_sandbox_destroy(sandbox));
    }

    void walk_to_the_guard() const {
        const mst_vec3 west{-1, 0, 0};
        OK(mst_sandbox_steer(sandbox, thief, &west, MST_PACE_WALK));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(the_sandbox, Yard)

BOOST_AUTO_TEST_CASE(it_describes_its_scene) {
    mst_scene_info scene;
    OK(mst_sandbox_get_scene(sandbox, &scene, sizeof scene));
    BOOST_TEST(scene.name == "yard");
    BOOST_TEST(scene.description == "A guard and a thief.");
    BOOST_TEST((scene.seconds == 40 && scene.tick_length == 1.0 / 30 && scene.floors == 1));

    char tiles[64];
    size_t size = 0;
    OK(mst_sandbox_tiles(sandbox, 0, tiles, sizeof tiles, &size));
    BOOST_TEST(std::string_view(tiles).ends_with("&T#\n############\n#..........#\n"));
    BOOST_TEST(mst_sandbox_tiles(sandbox, 1, tiles, sizeof tiles, &size) == MST_INVALID_ARGUMENT);

    const mst_vec3 gate{1.5F, 1.5F, 0}, along{5.5F, 1.5F, 0}, beyond{1.5F, 3.5F, 0};
    float metres = 0;
    OK(mst_sandbox_get_walking_distance(sandbox, &gate, &along, &metres));
    BOOST_TEST(metres == 4);
    OK(mst_sandbox_get_walking_distance(sandbox, &gate, &beyond, &metres));
    BOOST_TEST(std::isinf(metres));

    std::string names;
    for (const mst_actor& actor : list(mst_sandbox_actors, sandbox))
        names.append(actor.name, actor.name_length).append("; ");
    BOOST_TEST(names == "hiding place 1; Ada; the thief; ");
}

BOOST_AUTO_TEST_CASE(a_thief_who_is_steered_into_a_guard_is_caught) {
    walk_to_the_guard();
    bool was_attacked = false;
    for (int left = 1000; left > 0 && summary_of(sandbox).catches == 0; --left) {
        OK(mst_sandbox_step(sandbox));
        for (const mst_command& row : list(mst_sandbox_commands, sandbox))
            was_attacked = was_attacked || row.name == mst_symbol_of("attack");
    }
    BOOST_TEST(was_attacked);
    BOOST_TEST((summary_of(sandbox).catches == 1 && summary_of(sandbox).hits == 2));
    const mst_story_line last = list(mst_sandbox_story, sandbox).back();
    BOOST_TEST(last.text == "Ada brought down the thief.");
    BOOST_TEST((last.actor_count == 1 && std::string_view(last.actors[0]) == "Ada"));
    BOOST_TEST(bytes(mst_sandbox_recording, sandbox).find("brought down the thief") != std::string::npos);
    BOOST_TEST(mst_sandbox_stop_steering(sandbox, thief) == MST_STALE_AGENT);
}

BOOST_AUTO_TEST_CASE(a_thief_who_hides_says_so) {
    const mst_vec3 still{};
    uint32_t action = MST_ACTION_NONE;
    OK(mst_sandbox_steer(sandbox, thief, &still, MST_PACE_SNEAK));
    OK(mst_sandbox_interact(sandbox, thief, &action));
    BOOST_TEST(action == uint32_t{MST_ACTION_HIDE});
    OK(mst_sandbox_run(sandbox, 2));
    mst_actor_status status;
    OK(mst_sandbox_get_status(sandbox, thief, &status, sizeof status));
    BOOST_TEST((status.is_steered && status.is_hidden && status.health == 2 && status.hits_taken == 0));
}

BOOST_AUTO_TEST_CASE(a_save_goes_on_as_the_run_did) {
    walk_to_the_guard();
    OK(mst_sandbox_run(sandbox, 1));
    const std::string save = bytes(mst_sandbox_save, sandbox);
    OK(mst_sandbox_run(sandbox, 2));
    uint64_t hash = 0;
    OK(mst_world_state_hash(its_world, &hash));

    mst_sandbox* resumed = nullptr;
    BOOST_TEST(mst_sandbox_create_from_save(definitions, save.data(), 30, nullptr, &resumed) == MST_BAD_SAVE);
    OK(mst_sandbox_create_from_save(definitions, save.data(), save.size(), nullptr, &resumed));
    BOOST_TEST(summary_of(resumed).seconds == 1);
    OK(mst_sandbox_run(resumed, 2));
    BOOST_TEST(summary_of(resumed).hash == hash);
    OK(mst_sandbox_destroy(resumed));
}

BOOST_AUTO_TEST_CASE(its_world_cannot_be_destroyed_and_a_callback_can_call_neither) {
    BOOST_TEST(mst_world_destroy(its_world) == MST_INVALID_ARGUMENT);
    mst_agent caller = 0;
    OK(mst_world_spawn(its_world, "Caller", nullptr, &caller, 1));
    OK(mst_sandbox_run(sandbox, 1));
    BOOST_TEST(answers_in_callback == std::vector<mst_status>(3, MST_BUSY));
}

BOOST_AUTO_TEST_CASE(a_monitor_gets_the_map_and_may_pause_it) {
    mst_monitor* monitor = nullptr;
    uint64_t ticket = 0, cursor = 0;
    mst_bool should_step = 1;
    OK(mst_monitor_create(nullptr, &monitor));
    for (const std::string_view request : {R"({"do": "attach"})", R"({"do": "pause"})"})
        OK(mst_monitor_request(monitor, request.data(), request.size(), &ticket));
    OK(mst_sandbox_serve(sandbox, monitor, &should_step));
    BOOST_TEST(!should_step);
    const void* stream = nullptr;
    size_t size = 0;
    OK(mst_monitor_read(monitor, &cursor, &stream, &size));
    const std::string row_of_walls(12, '\xff');
    BOOST_TEST(std::string_view(static_cast<const char*>(stream), size).find(row_of_walls) != std::string::npos);
    OK(mst_monitor_destroy(monitor));
}

BOOST_AUTO_TEST_CASE(its_lint_finds_the_mistakes_that_making_it_would) {
    constexpr std::string_view text = "{ mindstack = 1; scenes = { yard = {\nsecnods = 3; }; }; }";
    const mst_file file{"yard.plist", text.data(), text.size()};
    mst_full_finding found[4];
    size_t count = 0;
    OK(mst_library_lint_fully(definitions, &file, 1, nullptr, found, 4, &count));
    BOOST_TEST(count == 0U);
    OK(mst_sandbox_lint(definitions, &file, 1, nullptr, found, 4, &count));
    BOOST_REQUIRE(count == 1U);
    BOOST_TEST(found[0].finding.diagnostic.line == 2U);

    mst_sandbox* other = nullptr;
    OK(mst_library_load_memory(definitions, &file, 1));
    BOOST_TEST(mst_sandbox_create(definitions, nullptr, &other) == MST_BAD_DEFINITION);
}

BOOST_AUTO_TEST_SUITE_END()
