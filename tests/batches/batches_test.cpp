#include <limits>

#include "support/allocations.hpp"
#include "support/stage.hpp"

namespace {

struct Flock : Stage {
    std::vector<AgentId> agents;

    /// Logs each call as "name keys", and then does `act`.
    BatchCallback logging(const BatchCallback& act = {}) {
        return [this, act](AgentBatch& batch) {
            std::string line = text(batch.name());
            for (const std::uint64_t key : batch.keys()) line += ' ' + std::to_string(key);
            log.push_back(line);
            if (act) act(batch);
        };
    }
    static BatchCallback replying(std::uint64_t key, const char* reply) {
        return [=](AgentBatch& batch) {
            for (std::size_t row = 0; row < batch.size(); ++row)
                if (batch.keys()[row] == key) batch.replies()[row] = Symbol::of(reply);
        };
    }
    void spawn(const char* archetype, std::size_t count) {
        for (; count > 0; --count) agents.push_back(world->spawn(archetype, {.key = agents.size() + 1}));
    }
    std::string tick() {
        world->tick(0.125);
        return hooks();
    }
    float hunger(std::size_t agent) const { return world->value(agents[agent], "hunger"); }
};

constexpr const char* sheep = R"(machines = { sheep = { GLOBAL = { ENTER = ("setStateTo: GRAZE"); };
    GRAZE = { UPDATE = (look, "walk: 2 m"); WOLF = ("setStateTo: FLEE"); };
    FLEE = { ENTER = (look); UPDATE = (run); }; }; };
    archetypes = { ewe = { ai_type = sheep; values = { hunger = 1; }; }; };)";

} // namespace

BOOST_FIXTURE_TEST_SUITE(batches, Flock)

BOOST_AUTO_TEST_CASE(a_reply_is_handled_before_the_agents_next_command) {
    define(sheep);
    library.add_batched_command("look", logging(replying(2, "WOLF")));
    library.add_batched_command("*", logging());
    start();
    spawn("ewe", 3);
    BOOST_TEST(tick() == "look 1 2 3, look 2, walk: 1 2 3");
    BOOST_TEST(activity(agents[1]) == "FLEE");
    BOOST_TEST(tick() == "look 1 3, walk: 1 3, run 2");
}

BOOST_AUTO_TEST_CASE(agents_gather_on_rungs_in_watched_trees_and_in_brains) {
    define(R"(machines = { post = { GLOBAL = { UPDATE = (look); }; }; };
        trees = { hunt = { selector = ({ if = "time > 9"; wait = 1; },
            { while = "time < 9"; parallel = ({ do = sniff; }, { do = bay; until = FOUND; }); }); }; };
        brains = { mull = { behaviours = { muse = { on_start = (sit); on_think = (sigh); }; }; }; };
        ladders = { one = { rungs = ({ state = post; }); }; };
        archetypes = { sentry = { ladder = one; sight = {}; think_interval = 0.1; }; };)");
    library.add_batched_command("*", logging());
    start();
    for (int round = 0; round < 2; ++round)
        for (const char* archetype : {"sentry", "hunt", "mull"}) spawn(archetype, 1);
    BOOST_TEST(tick() == "look 1 4, sniff 2 5, sit 3 6, bay 2 5, sigh 3 6");
    BOOST_TEST(tick() == "look 1 4, bay 2 5, sigh 3 6");
}

BOOST_AUTO_TEST_CASE(a_crowd_comes_in_batches_of_the_stated_size) {
    define(sheep);
    std::vector<std::size_t> sizes;
    library.add_batched_command("look", [&](AgentBatch& batch) { sizes.push_back(batch.size()); });
    start();
    spawn("ewe", AgentBatch::max_size + 5);
    tick();
    BOOST_TEST(sizes == (std::vector<std::size_t>{AgentBatch::max_size, 5}), boost::test_tools::per_element());
    const auto rows = world->drain_commands();
    BOOST_TEST((rows.size() == agents.size() && std::ranges::is_sorted(rows, {}, &Command::key)));
}

BOOST_AUTO_TEST_CASE(a_failure_is_a_fault_of_that_batch_alone) {
    define(sheep);
    library.add_batched_command("run", logging());
    library.add_batched_command("walk:", logging());
    library.add_batched_command("look", logging([](AgentBatch& batch) {
                                    batch.reply(0, "WOLF");
                                    if (batch.size() == 1) return;
                                    batch.set_values("hunger", std::vector<float>(batch.size(), 5));
                                    throw std::runtime_error("no eyes");
                                }));
    start();
    spawn("ewe", 3);
    world->send_priority(agents[1], "WOLF");
    hooks();
    BOOST_TEST(tick() == "look 1 3, run 2, walk: 1 3");
    const auto faults = world->drain_events();
    BOOST_REQUIRE(faults.size() == 2U);
    BOOST_TEST((faults[0].key == 1 && faults[1].key == 3 && faults[1].kind == EventKind::fault));
    CHECK_SAYS(faults[1].to_string(), "test.plist:2: fault: GRAZE.UPDATE failed: no eyes");
    BOOST_TEST((activity(agents[0]) == "GRAZE" && hunger(0) == 1));
}

BOOST_AUTO_TEST_CASE(a_batch_refuses_bad_rows_names_and_numbers) {
    define(sheep);
    library.add_batched_command(
        "walk:", logging([&](AgentBatch& batch) {
            std::vector<float> numbers{2, std::numeric_limits<float>::infinity()};
            BOOST_TEST(
                (batch.number() == 2 && batch.text_of(batch.text()) == "2 m" && batch.row(1).agent == agents[1]));
            CHECK_REFUSES(batch.row(2), "no row 2");
            CHECK_REFUSES(batch.reply(2, "WOLF"), "no row 2");
            CHECK_REFUSES(batch.reply(0, "WOLF", {.number = numbers[1]}), "must be finite");
            CHECK_REFUSES(batch.set_values("hunger", numbers), "row 1 of the value 'hunger' is not finite");
            CHECK_REFUSES(batch.get_values("hungr", numbers), "did you mean 'hunger'");
            CHECK_REFUSES(batch.get_values("hunger", std::span(numbers).first(1)), "has 2 rows");
            CHECK_REFUSES(world->tick(1), "cannot call its World");
            world->values(batch.agents(), "hunger", numbers);
            BOOST_TEST(numbers[1] == 1);
        }));
    CHECK_REFUSES(library.add_batched_command("look", {}), "needs a callback");
    CHECK_REFUSES(library.add_batched_state("Graze", {}), "needs a callback");
    start();
    spawn("ewe", 2);
    BOOST_TEST(tick() == "walk: 1 2");
    BOOST_TEST((activity(agents[0]) == "GRAZE" && hunger(0) == 1 && events().empty()));
}

BOOST_AUTO_TEST_CASE(a_batched_state_ends_with_its_reply_is_saved_and_is_explained) {
    define(
        R"(flows = { day = { start = Graze; children = { Graze = { full = nullAI.plist; }; nullAI.plist = {}; }; }; };
        archetypes = { cow = { ai_type = day; values = { hunger = 1; }; }; };)");
    library.add_batched_state("Graze", [](AgentBatch& batch) {
        std::vector<float> hunger(batch.size());
        batch.get_values("hunger", hunger);
        for (std::size_t row = 0; row < batch.size(); ++row) {
            hunger[row] -= static_cast<float>(batch.dt(row) * static_cast<double>(batch.keys()[row]));
            if (hunger[row] <= 0) batch.reply(row, "full");
        }
        batch.set_values("hunger", hunger);
    });
    start();
    spawn("cow", 2);
    run(0.25);
    world = World::load(library, world->save());
    world->start_tracing(100);
    run(0.25);
    BOOST_TEST((stack(agents[0]) == "day, Graze" && hunger(0) == 0.5F));
    BOOST_TEST(stack(agents[1]) == "day, nullAI.plist");
    CHECK_SAYS(world->why(agents[0]), "Graze");
    CHECK_SAYS(world->why(agents[1]), "full");
}

BOOST_AUTO_TEST_CASE(an_outcome_ends_a_batched_state_though_an_interrupt_has_that_name) {
    define(R"(machines = { Flinch = { GLOBAL = {}; }; };
        flows = { day = { start = Graze; children = { Graze = { hurt = nullAI.plist; }; nullAI.plist = {}; }; }; };
        archetypes = { cow = { ai_type = day; interrupts = { hurt = Flinch; }; }; };)");
    library.add_batched_state("Graze", replying(1, "hurt"));
    start();
    spawn("cow", 2);
    run(0.25);
    BOOST_TEST(stack(agents[0]) == "day, nullAI.plist");
    BOOST_TEST(stack(agents[1]) == "day, Graze");
}

BOOST_AUTO_TEST_CASE(a_reply_that_is_written_over_takes_its_payload_with_it) {
    define(R"(machines = { m = { GLOBAL = { UPDATE = (look); WOLF = (run); FRIEND = (greet); }; }; };)");
    library.add_batched_command("look", [&](AgentBatch& batch) {
        for (std::size_t row = 0; row < batch.size(); ++row) batch.reply(row, "WOLF", {.subject = agents[1]});
        batch.replies()[1] = Symbol::of("FRIEND");
    });
    start();
    spawn("m", 2);
    tick();
    const auto rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 2U);
    BOOST_TEST((text(rows[0].name) == "run" && rows[0].subject == agents[1]));
    BOOST_TEST((text(rows[1].name) == "greet" && rows[1].subject == AgentId::none));
}

BOOST_AUTO_TEST_CASE(a_flood_of_rows_is_cut_as_it_comes_and_as_without_batches) {
    define(R"(trees = { flood = { sequence = ({ repeat = 400; do = (wave, look); }, { wait = 1; }); }; };)");
    const auto flood = [&] {
        start({.max_commands = 1000});
        agents.clear();
        spawn("flood", 500);
        world->drain_commands();
        world->drain_events();
        run(1.125);
        const auto rows = world->drain_commands();
        return std::pair(std::vector(rows.begin(), rows.end()), events());
    };
    library.add_command("look", [](CommandContext&) {});
    const auto plain = flood();
    CHECK_SAYS(plain.second, "199000 commands were dropped");
    library.add_batched_command("look", [](AgentBatch&) {});
    BOOST_TEST((flood() == plain));

    // What is allocated at once shows how many rows were held.
    largest_allocation = 0;
    flood();
    const std::size_t largest = largest_allocation;
    BOOST_TEST(largest < 10000 * sizeof(Command));
}

BOOST_AUTO_TEST_CASE(a_warm_tick_with_batches_allocates_nothing) {
    define(R"(trees = { busy = { while = "time < 99"; sequence = (
        { do = ("addValue: hunger 1", look, "messageTarget: HI", look); }, { wait = 0; }); }; };
        archetypes = { ant = { ai_type = busy; values = { hunger = 1; }; }; };)");
    library.add_batched_command("look", replying(1, "SEEN"));
    start();
    spawn("ant", 50);
    run(1);
    const std::size_t before = allocated_bytes;
    run(1);
    const std::size_t after = allocated_bytes;
    BOOST_TEST(after == before);
    BOOST_TEST(hunger(49) > 5);
}

BOOST_AUTO_TEST_SUITE_END()
