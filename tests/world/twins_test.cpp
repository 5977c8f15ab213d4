#include "support/crowd.hpp"

// Worlds with one random host, of which one is left alone while things that must change nothing are done to the other.
namespace {

/// Calls every function of a World that only reads.
void read_everything(World& world) {
    const std::vector<AgentId> agents = world.agents();
    for (const AgentId agent : agents) {
        world.is_alive(agent);
        world.find(world.key(agent));
        world.agents_around(world.position(agent), 3, "Busy");
        world.facing(agent);
        world.light(agent);
        world.value(agent, "mood");
        world.has_tag(agent, "Never heard of");
        world.tags(agent);
        world.stance(world.faction(agent), "never heard of");
        world.alert_level(agent);
        world.alert_index(agent);
        world.memory(agent);
        world.route(agent);
        world.seen(agent);
        world.neighbors(agent);
        world.text(world.stack(agent).back().name);
        world.inbox(agent);
        world.tasks(agent);
        world.running_nodes(agent);
        world.archetype(agent);
        world.explain(agent);
        world.recall(agent, "pal");
        world.relations_of(agent);
        world.claims(agent);
        world.claims_on(agent);
        world.capacity(agent, "never heard of");
        world.evaluate(agent, "random + count(Never_heard_of) + target.relation.trust", agents.front());
    }
    world.why(agents[world.state_hash() % agents.size()]);
    const auto column = [&]<class Row>(Row /*of this type*/) { return std::vector<Row>(agents.size()); };
    auto [keys, places, numbers, flags, symbols, levels, states] =
        std::tuple(column(std::uint64_t{}), column(Vec3{}), column(0.0F), column(std::uint8_t{}), column(Symbol{}),
                   column(0.0), column(StateInfo{}));
    world.keys(agents, keys);
    world.positions(agents, places);
    world.facings(agents, places);
    world.lights(agents, numbers);
    world.values(agents, world.value_names().front(), numbers);
    world.have_tag(agents, "Busy", flags);
    world.factions(agents, symbols);
    world.alert_levels(agents, levels);
    world.top_states(agents, states);
    // It builds the grid that a tick uses, which the calls above may do without.
    if (world.state_hash() % 2 == 0) world.all_neighbors();
    world.nodes("range");
    world.open_host_tasks();
    world.settings();
    world.warnings();
    world.time();
    world.agent_count();
    world.waiting_commands();
    world.waiting_queries();
    world.waiting_events();
    world.trace(world.trace_count() / 2);
    world.load_report();
    world.save();
    std::vector<AgentId> keyed = agents;
    std::erase_if(keyed, [&](AgentId agent) { return world.key(agent) == 0; });
    world.export_agents(keyed);
    world.first_difference(world);
    Snapshot snapshot;
    world.snapshot(snapshot);
}

/// Plays each set of rules, with and without buffered queries. `disturb` is given the second twin and its Library.
void play_twins(const std::function<void(World&, const Library&)>& disturb) {
    const std::array editions{crowd_library(), edited_crowd_library()};
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Settings settings{
            .seed = seed, .rules = seed % 2 == 0 ? Rules::standard : Rules::oolite, .buffered_queries = seed != 3};
        World alone(editions[0], settings), disturbed(editions[0], settings);
        Meddler first(alone, seed, 24, {.editions = editions}), second(disturbed, seed, 24, {.editions = editions});
        for (int tick = 0; tick < 100; ++tick) {
            BOOST_TEST_INFO_SCOPE("seed " << seed << ", tick " << tick);
            const auto rows = second.step(disturbed, [&] { disturb(disturbed, editions.at(second.edition)); });
            BOOST_REQUIRE((first.step(alone) == rows));
            BOOST_REQUIRE_EQUAL(alone.first_difference(disturbed).value_or("the same"), "the same");
            BOOST_REQUIRE_EQUAL(alone.state_hash(), disturbed.state_hash());
            BOOST_REQUIRE_EQUAL(alone.waiting_events(), disturbed.waiting_events());
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(twins)

BOOST_AUTO_TEST_CASE(saving_and_loading_at_any_moment_changes_nothing) {
    int turn = 0;
    play_twins([&](World& world, const Library& library) {
        if (++turn % 3 == 0)
            world.reload();
        else
            world = World::load(library, world.save());
        BOOST_REQUIRE(world.load_report().notes.empty());
    });
}

BOOST_AUTO_TEST_CASE(reading_at_any_moment_changes_nothing) {
    play_twins([](World& world, const Library&) {
        const std::vector<std::byte> before = world.save();
        read_everything(world);
        BOOST_REQUIRE((world.save() == before));
    });
}

BOOST_AUTO_TEST_SUITE_END()
