// An agent with nothing to sense skips most of a think. These are the calls that change that without a Thinker.
#include "support/stage.hpp"

namespace {

struct Waver : Stage {
    AgentId agent = AgentId::none;

    Waver() {
        define("machines = { waver = { GLOBAL = { UPDATE = (wave); }; }; };");
        agent = start().spawn("waver", {.key = 1});
        run(0.25);
        commands();
    }

    /// How many commands the trace gains in a tick.
    std::ptrdiff_t traced_in_a_tick() {
        const std::uint64_t before = world->trace_count();
        run(0.125);
        return std::ranges::count(world->trace(before), TraceKind::command, &TraceRecord::kind);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(quiet, Waver)

BOOST_AUTO_TEST_CASE(tracing_reaches_an_agent_that_was_quiet) {
    world->start_tracing(100);
    BOOST_TEST(traced_in_a_tick() == 1);
    world->stop_tracing();
    BOOST_TEST(traced_in_a_tick() == 0);
}

BOOST_AUTO_TEST_CASE(a_restored_agent_wakes_at_its_own_time_though_tracing_has_started) {
    Snapshot snapshot;
    world->snapshot(snapshot);
    run(10);
    world->start_tracing(100);
    world->restore(snapshot);
    BOOST_TEST(traced_in_a_tick() == 1);
    BOOST_TEST(commands() == "wave");
}

BOOST_AUTO_TEST_CASE(an_imported_agent_is_traced_from_its_first_think) {
    const std::vector<std::byte> group = world->export_agents(std::array{agent});
    world->remove(agent);
    world->start_tracing(100);
    world->import_agents(group);
    BOOST_TEST(traced_in_a_tick() == 1);
}

BOOST_AUTO_TEST_SUITE_END()
