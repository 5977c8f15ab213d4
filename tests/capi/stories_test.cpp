// Runs the stories that are written in C, and checks what C cannot.
#include <boost/test/unit_test.hpp>

#include <array>
#include <string>
#include <thread>

#include "host.h"
#include "support/allocations.hpp"

void expect(int holds, const char* what, const char* file, int line) {
    BOOST_TEST(holds, file << ':' << line << ": " << what << "; the last error is: " << mst_last_error());
}

void expect_text(const char* found, const char* wanted, const char* file, int line) {
    BOOST_TEST(std::string(found) == wanted, file << ':' << line << ": '" << found << "' is not '" << wanted << '\'');
}

BOOST_AUTO_TEST_SUITE(from_c)

#define RUN(story)                                                                                                     \
    BOOST_AUTO_TEST_CASE(story) { ::story(); }
STORIES(RUN)

BOOST_AUTO_TEST_CASE(each_thread_has_its_own_last_error) {
    mst_world_tick(nullptr, 0);
    std::string other;
    std::thread([&] {
        mst_library_create(nullptr);
        other = mst_last_error();
    }).join();
    BOOST_TEST(other == "mst_library_create: out is null");
    BOOST_TEST(std::string(mst_last_error()) == "mst_world_tick: world is null");
}

BOOST_AUTO_TEST_CASE(the_destructor_of_a_hosts_thread_local_may_still_call) {
    struct Holder {
        std::string* error;
        ~Holder() { *error = mst_last_error(); }
    };
    std::string error = "unset";
    std::thread([&] {
        // It is made first, so the library's own thread-locals end before it.
        thread_local Holder holder{&error};
        mst_library_create(nullptr);
    }).join();
    BOOST_TEST(error == "");
}

BOOST_AUTO_TEST_CASE(a_warm_frame_allocates_nothing) {
    constexpr std::size_t count = 100;
    struct Entity {
        mst_vec3 position, facing{1, 0, 0};
        float health = 1;
        mst_state_info state;
    };
    std::array<Entity, count> entities{};
    std::array<mst_agent, count> agents{};
    std::array<mst_command, 2 * count> rows{};
    mst_event event;
    const mst_message poke{mst_symbol_of("POKE")};
    const mst_command_def ask{.size = sizeof ask, .run = [](void*, mst_context* context, const mst_command*) {
                                  mst_context_reply(context, mst_symbol_of("YES"));
                              }};
    begin("machines = { Busy = { GLOBAL = { UPDATE = (ask); YES = (nod); POKE = (flinch); }; }; };");
    OK(mst_library_add_command(library, "ask", &ask));
    const std::size_t before_start = allocated_bytes;
    start();
    BOOST_REQUIRE(allocated_bytes > before_start);
    OK(mst_world_spawn(world, "Busy", nullptr, agents.data(), count));

    std::size_t drained = 0, events = 0;
    const auto frame = [&] {
        mst_status status = mst_world_set_positions(world, agents.data(), count, &entities[0].position, sizeof(Entity));
        status |= mst_world_set_facings(world, agents.data(), count, &entities[0].facing, sizeof(Entity));
        status |= mst_world_set_values(world, agents.data(), count, "health", &entities[0].health, sizeof(Entity));
        status |= mst_world_post(world, agents.data(), count, &poke, 1);
        status |= mst_world_tick(world, 0.125);
        status |= mst_world_get_top_states(world, agents.data(), count, &entities[0].state, sizeof(Entity));
        status |= mst_world_drain_commands(world, rows.data(), rows.size(), &drained);
        return status | mst_world_drain_events(world, &event, 1, &events);
    };
    for (int warming = 0; warming < 3; ++warming) frame();
    const std::size_t before = allocated_bytes;
    const mst_status status = frame();
    const std::size_t allocated = allocated_bytes - before;
    BOOST_TEST(allocated == 0U);
    BOOST_TEST(status == MST_OK);
    BOOST_TEST(drained == rows.size());
    finish();
}

BOOST_AUTO_TEST_CASE(warm_hooks_and_inputs_that_use_ties_allocate_nothing) {
    constexpr std::size_t count = 100;
    static mst_status statuses;
    static std::size_t inputs, neighbors;
    static constexpr const char *hour = "hour", *busy = "Busy";
    const mst_input_def height{.size = sizeof height,
                               .evaluate = [](void*, const mst_input_batch* batch, float* out, std::size_t rows) {
                                   double now = 0;
                                   inputs += rows;
                                   return mst_world_get_lights(world, batch->agents, rows, out, 0) |
                                          mst_world_get_world_values(world, &hour, 1, &now, 0);
                               }};
    const mst_command_def mingle{.size = sizeof mingle, .run = [](void*, mst_context* context, const mst_command*) {
                                     std::array<mst_agent, count> found{};
                                     statuses |=
                                         mst_context_neighbors_with(context, nullptr, 0, &busy, 1, MST_STANCE_ANY,
                                                                    found.data(), count, &neighbors);
                                     statuses |= mst_context_remember(context, "friend", found[0], nullptr);
                                     statuses |= mst_context_set_relation(context, found[0], "opinion", 1);
                                     statuses |= mst_context_add_world_value(context, hour, 1);
                                 }};
    begin(R"plist(vocabulary = { world_values = (hour); relations = (opinion); blackboard = (friend, food); };
             archetypes = { guest = { ai_type = Chat; neighbor_radius = 1; }; };
             machines = { Chat = { GLOBAL = { UPDATE = ("check: (height > 0) GO"); GO = (mingle); }; }; };)plist");
    OK(mst_library_add_input(library, "height", &height));
    OK(mst_library_add_command(library, "mingle", &mingle));
    start();
    std::array<mst_agent, count> agents{};
    std::array<mst_recollection, count> held{};
    OK(mst_world_spawn(world, "guest", nullptr, agents.data(), count));

    const auto frame = [&] {
        const double noon = 12;
        statuses |= mst_world_set_world_values(world, &hour, 1, &noon, 0);
        statuses |= mst_world_tick(world, 0.125);
        statuses |= mst_world_recall(world, agents.data(), count, "friend", held.data(), 0);
        statuses |= mst_world_remember(world, agents.data(), count, "food", held.data(), 0);
    };
    for (int warming = 0; warming < 3; ++warming) frame();
    inputs = neighbors = 0;
    const std::size_t before = allocated_bytes;
    frame();
    const std::size_t allocated = allocated_bytes - before;
    BOOST_TEST(allocated == 0U);
    BOOST_TEST(statuses == MST_OK);
    BOOST_TEST(inputs == count);
    BOOST_TEST(neighbors > 0U);
    finish();
}

BOOST_AUTO_TEST_CASE(warm_answers_meters_and_transitions_allocate_nothing) {
    constexpr std::size_t count = 100;
    mst_host_def host = default_host();
    host.reports_transitions = 1;
    host.give_answers = [](void*, const mst_query*, mst_answer*, std::size_t) -> mst_status { return MST_OK; };
    begin(R"plist(archetypes = { watcher = { ai_type = Blink; sight = {}; awareness = {}; watched_tags = (Player); }; };
             machines = { Blink = { GLOBAL = { GO = ("pushState: Shut"); }; }; Shut = { GLOBAL = { GO = (endState); }; }; };)plist");
    start_with(&host);
    std::array<mst_agent, count> agents{};
    std::array<float, count> meters{};
    std::array<mst_transition, 4 * count> rows{};
    const mst_agent thief = spawn_at(nullptr, 2, "Player");
    const mst_message go{mst_symbol_of("GO")};
    OK(mst_world_spawn(world, "watcher", nullptr, agents.data(), count));

    std::size_t drained = 0;
    const auto frame = [&] {
        mst_status status = mst_world_send_priority(world, agents.data(), count, &go, 1);
        status |= mst_world_tick(world, 0.125);
        status |= mst_world_get_awareness(world, agents.data(), count, thief, meters.data(), 0);
        return status | mst_world_drain_transitions(world, rows.data(), rows.size(), &drained);
    };
    for (int warming = 0; warming < 4; ++warming) frame();
    const std::size_t before = allocated_bytes;
    const mst_status status = frame();
    const std::size_t allocated = allocated_bytes - before;
    BOOST_TEST(allocated == 0U);
    BOOST_TEST(status == MST_OK);
    BOOST_TEST(drained == count);
    BOOST_TEST(meters.back() > 0);
    finish();
}

BOOST_AUTO_TEST_SUITE_END()
