#include "support/stage.hpp"

// Ways in which a World once came to differ from its own save.
namespace {

struct Copies : Stage {
    /// Ticks the World and a copy that was loaded from it, and gives the rows, which must be the same.
    std::string rows_of_both(double seconds, double dt = 0.125) {
        World copy = World::load(library, world->save());
        for (int tick = 0; tick < static_cast<int>(seconds / dt); ++tick) {
            world->tick(dt);
            copy.tick(dt);
            BOOST_REQUIRE_EQUAL(world->first_difference(copy).value_or("the same"), "the same");
        }
        BOOST_TEST((world->save() == copy.save()));
        return commands();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(a_world_and_its_save, Copies)

BOOST_AUTO_TEST_CASE(a_listener_sleeps_on_when_a_call_is_blocked) {
    define(R"(machines = { caller = { GLOBAL = { GO = ("broadcast: HELP 20 any"); }; };
                           sleeper = { GLOBAL = { UPDATE = (stir); HELP = (come); }; }; };)");
    const AgentId caller = start({.buffered_queries = true}).spawn("caller");
    world->spawn("sleeper", {.position = {5, 0, 0}});
    world->send_priority(caller, "GO");
    world->tick(1.0 / 64);
    world->answer_queries(std::array{world->drain_queries()[0].id}, std::array{0.0F});
    BOOST_TEST(rows_of_both(0.125, 1.0 / 64) == "stir");
}

BOOST_AUTO_TEST_CASE(any_host_call_commits_what_a_reload_left_to_run) {
    using Call = std::function<void(AgentId)>;
    for (const Call& call : std::array<Call, 5>{[&](AgentId agent) { world->set_dormant(std::array{agent}, false); },
                                                [&](AgentId agent) { world->set_think_interval(std::array{agent}, 1); },
                                                [&](AgentId agent) { world->set_alert_level(agent, 1); },
                                                [&](AgentId agent) { world->post(agent, "HELLO"); },
                                                [&](AgentId agent) { world->control_machine(agent, "resumeAI"); }}) {
        define(R"(machines = { base = { GLOBAL = { GO = ("pushState: top"); RESTARTED = (removeSelf); }; };
                               top = { GLOBAL = {}; }; };)");
        const AgentId agent = start().spawn("base");
        world->send_priority(agent, "GO");
        library.remove("machines", "top");
        world->reload();
        const std::vector<std::byte> before = world->save();
        CHECK_REFUSES(world->control_machine(agent, "pauseAI: soon"), "must be a number");
        BOOST_TEST((world->save() == before));
        call(agent);
        BOOST_TEST(!world->is_alive(agent));
        BOOST_TEST(rows_of_both(0.125) == "removed");
    }
}

BOOST_AUTO_TEST_CASE(a_machine_that_the_first_exit_pushes_runs_its_global) {
    define(R"(machines = { a = { GLOBAL = { EXIT = ("setAITo: b"); UPDATE = (wrong); }; };
                           b = { GLOBAL = { ENTER = (arm); UPDATE = (fire); }; }; };)");
    start({.rules = Rules::oolite}).spawn("a");
    BOOST_TEST(rows_of_both(0.5, 0.25) == "arm, arm, fire, fire");
}

BOOST_AUTO_TEST_CASE(what_the_host_set_outlives_a_reload_though_it_equalled_the_definition) {
    const auto edition = [&](const std::string& interval, const std::string& stance) {
        define("brains = { b = { behaviours = { x = { on_think = (thought); }; }; }; }; factions = { us = { " + stance +
               " = (them, others); }; }; archetypes = { a = { ai_type = b; think_interval = " + interval + "; }; };");
    };
    edition("0", "enemies");
    const AgentId pinned = start().spawn("a"), loose = world->spawn("a");
    run(0.125);
    world->set_think_interval(std::array{pinned}, 0);
    world->set_stance("us", "them", Stance::enemy);
    Snapshot snapshot;
    world->snapshot(snapshot);
    world->set_stance("us", "others", Stance::enemy);
    world->restore(snapshot);
    world->drain_commands();
    edition("1", "friends");
    world->reload();
    BOOST_TEST((world->stance("us", "them") == Stance::enemy && world->stance("us", "others") == Stance::friendly));
    run(2);
    const auto rows = world->drain_commands();
    BOOST_TEST(std::ranges::count(rows, pinned, &Command::agent) == 16);
    BOOST_TEST(std::ranges::count(rows, loose, &Command::agent) == 2);
}

BOOST_AUTO_TEST_SUITE_END()
