#include <limits>
#include <set>
#include <thread>

#include "support/allocations.hpp"
#include "support/crowd.hpp"

BOOST_FIXTURE_TEST_SUITE(agents_and_ticks, Stage)

BOOST_AUTO_TEST_CASE(a_stale_id_is_never_another_agent) {
    const AgentId old = start().spawn({}, {.key = 5});
    world->remove(old);
    const AgentId heir = world->spawn({}, {.position = {1, 0, 0}, .key = 5});
    BOOST_TEST((heir != old && world->find(5) == heir));
    CHECK_REFUSES(world->position(old), "has been removed");
    CHECK_REFUSES(world->spawn({}, {.key = 5}), "key, 5, is in use");
    const std::array agents{old, heir, AgentId::none};
    std::array<Vec3, 3> places{{{7, 0, 0}, {8, 0, 0}, {9, 0, 0}}};
    BOOST_TEST(world->set_positions(agents, places) == (Skipped{0, 2}));
    BOOST_TEST(world->positions(agents, places) == (Skipped{0, 2}));
    BOOST_TEST((places[0].x == 0 && places[1].x == 8));
}

BOOST_AUTO_TEST_CASE(a_number_that_is_not_finite_refuses_the_whole_call) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::array agents{start().spawn(), world->spawn({}, {.key = 42})};
    CHECK_REFUSES(world->set_positions(agents, std::array{Vec3{1, 1, 1}, Vec3{nan, 0, 0}}), "(key 42) must be finite");
    CHECK_REFUSES(world->set_values(agents, "health", std::array{1.0F, nan}), "(key 42) must be finite");
    CHECK_REFUSES(world->set_values(agents, "health", std::array{1.0F}), "2 agents, but 1 rows");
    CHECK_REFUSES(world->spawn({}, {.position = {0, nan, 0}}), "not finite");
    CHECK_REFUSES(world->tick(nan), "finite");
    CHECK_REFUSES(world->tick(-1), "at least 0");
    BOOST_TEST((world->position(agents[0]).x == 0 && world->agent_count() == 2U && world->time() == 0));
}

BOOST_AUTO_TEST_CASE(keys_are_found_as_agents_come_and_go) {
    std::map<std::uint64_t, AgentId> expected;
    Random random{1};
    start();
    for (int step = 0; step < 5000; ++step) {
        const std::uint64_t key = 1 + random.below(300);
        AgentId& agent = expected[key];
        BOOST_REQUIRE((world->find(key) == agent));
        if (agent == AgentId::none)
            agent = world->spawn({}, {.key = key});
        else
            world->remove(std::exchange(agent, AgentId::none));
    }
}

BOOST_AUTO_TEST_CASE(a_key_seeds_the_random_stream) {
    std::vector<double> draws;
    script("A").enter = [&](auto& ctx) { draws.push_back(ctx.random()); };
    start({.seed = 1}).spawn("A", {.key = 9});
    start({.seed = 1}).spawn();
    world->spawn("A", {.key = 9});
    start({.seed = 2}).spawn("A", {.key = 9});
    BOOST_TEST((draws[0] == draws[1] && draws[0] != draws[2]));
}

BOOST_AUTO_TEST_CASE(agents_read_others_as_they_stood_when_the_tick_began) {
    std::array<AgentId, 2> pair{};
    script("A").think = [&](auto& ctx) {
        ctx.set_value("n", ctx.value(pair[0] == ctx.self() ? pair[1] : pair[0], "n"));
        ctx.set_value("n", ctx.value(ctx.self(), "n") + 10);
    };
    pair = {start().spawn("A", {.values = {{"n", 1}}}), world->spawn("A", {.values = {{"n", 2}}})};
    run(0.125);
    BOOST_TEST((world->value(pair[0], "n") == 12 && world->value(pair[1], "n") == 11));
}

BOOST_AUTO_TEST_CASE(removals_wait_for_the_end_of_the_tick) {
    std::array<AgentId, 3> agents{};
    int thinks = 0;
    script("A").think = [&](auto& ctx) {
        ++thinks;
        ctx.remove(agents[0]);
        ctx.remove(agents[2]);
    };
    start().spawn("A", {}, agents);
    run(0.125);
    BOOST_TEST(thinks == 3);
    BOOST_TEST(std::ranges::count(log, "A.exit") == 2);
    BOOST_TEST(commands() == "removed, removed");
    BOOST_TEST((world->agents() == std::vector{agents[1]}));
}

BOOST_AUTO_TEST_CASE(an_interval_is_in_seconds_and_phases_level_the_load) {
    int thinks = 0;
    script("A").think = [&](auto&) { ++thinks; };
    std::array<AgentId, 60> agents{};
    start().spawn("A", {}, agents);
    world->set_think_interval(agents, 0.1);
    for (int tick = 0; tick < 60; ++tick) {
        world->tick(1.0 / 60);
        BOOST_REQUIRE(std::abs(std::exchange(thinks, 0) - 10) <= 1);
    }
    world->set_dormant(std::span(agents).subspan(1), true);
    run(10, 1.0 / 240);
    BOOST_TEST(std::exchange(thinks, 0) == 100);
    world->tick(10);
    BOOST_TEST(thinks == 1);
}

BOOST_AUTO_TEST_CASE(intervals_that_are_set_a_few_agents_at_a_time_level_the_load_too) {
    int thinks = 0;
    script("A").think = [&](auto&) { ++thinks; };
    for (const std::size_t at_a_time : {1, 2, 3}) {
        std::vector<AgentId> agents(1200);
        start().spawn("A", {}, agents);
        for (std::size_t first = 0; first < agents.size(); first += at_a_time)
            world->set_think_interval(std::span(agents).subspan(first, at_a_time), 0.2);
        for (int tick = 0; tick < 24; ++tick) {
            world->tick(1.0 / 60);
            BOOST_TEST(std::abs(std::exchange(thinks, 0) - 100) <= 35);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_host_that_never_drains_meets_a_limit) {
    library.load_text("m.plist", R"({ GLOBAL = { UPDATE = (a, b, c); }; })");
    start({.max_commands = 4, .max_events = 2}).spawn("m");
    run(1);
    BOOST_TEST(text(world->drain_commands(1)[0].name) == "a");
    BOOST_TEST(commands() == "b, c, a");
    const std::string reported = events();
    CHECK_SAYS(reported, "2 commands were dropped");
    CHECK_SAYS(reported, "5 more events were dropped");
}

BOOST_AUTO_TEST_CASE(a_neighbor_list_has_those_strictly_within_the_radius_and_each_landmark_once) {
    define("archetypes = { a = { neighbor_radius = 5; }; b = { like = a; landmark_radius = 100; neighbor_without_tags "
           "= (Ghost); }; };");
    const AgentId agent = start().spawn("a"), picky = world->spawn("b", {.position = {0, 0, 0.5F}});
    world->spawn({}, {.position = {3, 4, 0}});
    const AgentId inside = world->spawn({}, {.position = {3, 3.9F, 0}, .tags = {"Ghost"}});
    const AgentId far = world->spawn({}, {.position = {1000, 0, 0}, .tags = {"Landmark"}}),
                  near = world->spawn({}, {.position = {1, 0, 0}, .tags = {"Landmark"}});
    const auto sorted = [](std::vector<AgentId> agents) {
        std::ranges::sort(agents);
        return agents;
    };
    BOOST_TEST((sorted(world->neighbors(agent)) == std::vector{picky, inside, far, near}));
    BOOST_TEST((sorted(world->neighbors(picky)) == std::vector{agent, near}));
    BOOST_TEST((world->agents_around({3, 4, 0}, 1, "Ghost") == std::vector{inside}));
    const NeighborTable table = world->all_neighbors();
    BOOST_TEST(
        (table.offsets.at(1) == 4U && table.offsets.at(2) == 6U && table.offsets.back() == table.neighbors.size()));
}

BOOST_AUTO_TEST_CASE(a_crowd_on_one_point_needs_max_neighbors) {
    define(R"(brains = { b = { behaviours = { greet = { context = single_target; on_start = (greet); }; }; }; };
              archetypes = { all = { ai_type = b; neighbor_radius = 1; }; few = { like = all; max_neighbors = 4; }; };)");
    std::vector<AgentId> agents(100000);
    start({.max_neighbor_entries = 1000000}).spawn("few", {}, agents);
    run(0.125);
    BOOST_TEST(world->waiting_commands() == agents.size());
    start({.max_neighbor_entries = 1000000}).spawn("all", {}, agents);
    CHECK_REFUSES(run(0.125), "max_neighbors");
    BOOST_TEST(world->time() == 0);
}

BOOST_AUTO_TEST_CASE(a_warm_tick_and_a_rollback_allocate_nothing) {
    library = crowd_library();
    std::vector<AgentId> agents(300);
    std::vector<Vec3> places(agents.size());
    for (std::size_t at = 0; at < places.size(); ++at)
        places[at] = {static_cast<float>(at % 20), static_cast<float>(at % 17), 0};
    // Fidgets break rules on purpose, and events are text.
    library.load_text(
        "quiet.plist",
        R"({ mindstack = 1; machines = { Calm = { GLOBAL = { UPDATE = ("rollD: 9", "addValue: mood 0.1 0 1");
        ROLL_1 = ("pushState: duel"); ROLL_2 = ("pushState: errand"); ROLL_3 = ("raiseAlertTo: 20", "raiseAlarm: 2"); ROLL_4 = ("switchTask: action count 2"); }; }; }; })");
    struct Quiet final : State {
        void think(StateContext& ctx) override {
            if (!ctx.neighbors().empty() && ctx.alert_index() != 1) ctx.end_state("done");
        }
    };
    for (const char* name : {"Wary", "Loiter", "Chat"}) StateRegistrar<Quiet>(library, name, {.thread_safe = true});
    start().spawn("watcher", {}, agents, places);
    std::vector<AgentId> settlers(places.size());
    world->spawn("settler", {}, settlers, places);
    world->spawn("player", {.position = {10, 10, 0}});
    std::size_t rows = 0;
    const auto play = [&] {
        for (int tick = 0; tick < 30; ++tick) {
            world->set_positions(agents, places);
            world->tick(0.1);
            rows += world->drain_commands().size();
        }
    };
    Snapshot start, later;
    world->snapshot(start);
    const auto round = [&] {
        play();
        world->snapshot(later);
        world->restore(start);
    };
    play();
    BOOST_REQUIRE_EQUAL(events(), "");
    world->restore(start);
    round();
    const std::size_t before = allocated_bytes;
    round();
    BOOST_TEST(allocated_bytes == before);
    BOOST_TEST(rows > 1000U);
}

BOOST_AUTO_TEST_CASE(the_backbone_stays_whole_whatever_happens) {
    library = crowd_library();
    std::set<std::string> tops;
    std::set<std::pair<TraceKind, std::string>> happenings;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Fidget::unmatched_enters = 0;
        Meddler host(start({.seed = seed}), seed, 30, {.reshapes = false});
        world->start_tracing();
        for (int tick = 0; tick < 150; ++tick) {
            const std::uint64_t traced = world->trace_count();
            host.step(*world);
            const std::vector<TraceRecord> records = world->trace(traced);
            for (const TraceRecord& record : records) happenings.insert({record.kind, text(record.detail)});
            long entered_fidgets = 0;
            for (const AgentId agent : world->agents()) {
                const std::vector<StateInfo> states = world->stack(agent);
                BOOST_REQUIRE(states.back().entered);
                entered_fidgets += std::ranges::count_if(
                    states, [](const StateInfo& state) { return state.kind == StateKind::code && state.entered; });
                tops.insert(text(states.back().name));
                for (const ClaimInfo& claim : world->claims(agent)) {
                    const std::vector<ClaimInfo> on_target = world->claims_on(claim.target);
                    BOOST_REQUIRE(std::ranges::count(on_target, agent, &ClaimInfo::holder) > 0);
                    // A change of archetype may lower a capacity, which turns nobody out.
                    BOOST_REQUIRE(std::ranges::count(on_target, claim.purpose, &ClaimInfo::purpose) <=
                                  (claim.purpose == "sit" ? 3 : 1));
                    BOOST_REQUIRE(!claim.owner || std::ranges::count(states, claim.owner, &StateInfo::name) > 0);
                }
                BOOST_REQUIRE_EQUAL(
                    world->evaluate(agent, "self.claims + self.claimed.sit + self.claimed.lean").value_or(-1),
                    world->claims_on(agent).size());
                const ArchetypeInfo archetype = world->archetype(agent);
                if (archetype.rungs.empty()) continue;
                BOOST_REQUIRE_EQUAL(states.front().rung, 0);
                for (std::size_t at = 0; at < states.size(); ++at)
                    BOOST_REQUIRE(states[at].rung == -1 || states[at].rung == static_cast<int>(at));
                if (states.back().rung < 0 || archetype.name != "watcher") continue;
                // Nothing here changes the level after the check, so only a rung that has just left can be missing.
                const auto left_by_itself = [&](const TraceRecord& record) {
                    return record.agent == agent && record.kind == TraceKind::pop && record.cause != "ladder" &&
                           record.name == archetype.rungs.at(states.size());
                };
                const auto index = static_cast<int>(world->alert_index(agent));
                BOOST_REQUIRE(states.back().rung == index ||
                              (states.back().rung < index && std::ranges::any_of(records, left_by_itself)));
            }
            BOOST_REQUIRE_EQUAL(Fidget::unmatched_enters, entered_fidgets);
            for (const Event& event : world->drain_events())
                BOOST_REQUIRE_MESSAGE(event.kind != EventKind::fault, event.to_string());
        }
        world.reset();
        BOOST_TEST(Fidget::unmatched_enters == 0);
    }
    for (const char* name : {"Calm", "Wary", "Hunt", "Fight", "Down", "Chat", "duel", "errand", "chore", "whims",
                             "mayfly", "stint", "gone", "range", "sortie"})
        BOOST_TEST(tops.contains(name), name);
    // The tests of determinism use this crowd too, and prove nothing of what never happens in it.
    using enum TraceKind;
    for (const auto& happening : std::initializer_list<std::pair<TraceKind, std::string>>{{claim, "granted"},
                                                                                          {claim, "refused"},
                                                                                          {claim, "released"},
                                                                                          {claim, "lost"},
                                                                                          {pop, "preempted"},
                                                                                          {node, "aborted"},
                                                                                          {node, "skipped"},
                                                                                          {remember, ""},
                                                                                          {relation, ""},
                                                                                          {relation, "enemy"},
                                                                                          {world_value, "add"},
                                                                                          {condition, "random < 0.2"}})
        BOOST_TEST(happenings.contains(happening), happening.second);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(threads)

BOOST_AUTO_TEST_CASE(any_number_of_threads_gives_the_same_rows_and_hash) {
    const Library library = crowd_library();
    int engine_calls = 0;
    const ParallelFor backwards = [&](std::uint32_t count, Job job, void* data) {
        ++engine_calls;
        while (count > 0) job(data, --count);
    };
    const auto play = [&](HostOptions options, bool traced, bool has_trees = true) {
        World world(library, {.seed = 3, .buffered_queries = true}, std::move(options));
        if (traced) world.start_tracing(100);
        Meddler host(world, 3, 1900, {.has_trees = has_trees});
        std::vector<Command> rows;
        for (int tick = 0; tick < 12; ++tick) std::ranges::copy(host.step(world), std::back_inserter(rows));
        return std::tuple(world.state_hash(), rows, world.waiting_events());
    };
    const auto alone = play({}, false);
    BOOST_TEST(std::get<1>(alone).size() > 1000U);
    BOOST_TEST((play({.threads = 2}, false) == alone));
    BOOST_TEST((play({.threads = 7}, true) == alone));
    BOOST_TEST((play({.threads = 3, .parallel_for = backwards}, false) == alone));
    BOOST_TEST(engine_calls > 0);
    // The same in every build, on every processor and with any set of kernels. They change when behaviour does.
    BOOST_TEST(std::get<0>(alone) == 14348200388803669849U);
    BOOST_TEST(std::get<0>(play({}, false, false)) == 8763473851471739054U);
}

BOOST_AUTO_TEST_CASE(code_that_is_not_thread_safe_runs_on_the_calling_thread_in_agent_order) {
    Library library;
    std::vector<AgentId> agents(1000), called;
    library.load_text("m.plist", "{ GLOBAL = { UPDATE = (act); }; }");
    library.add_command("act", [&, caller = std::this_thread::get_id()](CommandContext& ctx) {
        if (std::this_thread::get_id() == caller) called.push_back(ctx.self());
    });
    World world(library, {}, {.threads = 4});
    world.spawn("m", {}, agents);
    world.tick(1);
    BOOST_TEST((called == agents));
}

BOOST_AUTO_TEST_CASE(worlds_of_one_library_run_side_by_side) {
    const Library library = crowd_library();
    std::array<std::uint64_t, 2> hashes{};
    const auto play = [&](std::uint64_t& hash) {
        World world(library);
        Meddler host(world, 1, 40);
        for (int tick = 0; tick < 20; ++tick) host.step(world);
        hash = world.state_hash();
    };
    std::thread other(play, std::ref(hashes[0]));
    play(hashes[1]);
    other.join();
    BOOST_TEST(hashes[0] == hashes[1]);
}

BOOST_AUTO_TEST_SUITE_END()
