#include "support/stage.hpp"

BOOST_FIXTURE_TEST_SUITE(host_inputs, Stage)

BOOST_AUTO_TEST_CASE(an_input_reads_the_columns_as_they_stood_when_the_tick_began) {
    std::vector<double> read;
    library.add_input("probe", [&](const InputBatch& batch, std::span<float> out) {
        const World& own = *world;
        const AgentId agent = own.find(7);
        read = {own.time(),
                own.position(agent).x,
                own.facing(agent).x,
                own.light(agent),
                own.value(agent, "gold"),
                own.alert_level(agent),
                own.world_value("hour")};
        std::array<std::uint8_t, 1> has{};
        std::array<Symbol, 1> factions{};
        std::array<double, 1> levels{};
        own.have_tag(batch.agents, "Rich", has);
        own.factions(batch.agents, factions);
        own.alert_levels(batch.agents, levels);
        own.values(batch.agents, "gold", out);
        BOOST_TEST((own.is_alive(agent) && own.key(agent) == 7 && !own.has_tag(agent, "Rich") && has[0] == 0));
        BOOST_TEST((own.text(own.faction(agent)) == "town" && factions[0] == own.faction(agent) && levels[0] == 0));
    });
    define(R"x(vocabulary = { world_values = { hour = 6; }; };
        machines = { M = { GLOBAL = { UPDATE = ("setValue: gold 9", "addTag: Rich", "setAlertLevel: 4", "setValue: world.hour 7",
                                                "setValue: copy (probe)"); }; }; };
        archetypes = { a = { ai_type = M; faction = town; values = { gold = 3; copy = 0; }; }; };)x");
    const AgentId agent = start().spawn("a", {.position = {2, 0, 0}, .key = 7});
    run(0.125);
    BOOST_TEST(events() == "");
    BOOST_TEST(read == (std::vector<double>{0.125, 2, 1, 1, 3, 0, 6}));
    BOOST_TEST(world->value(agent, "copy") == 3);
    BOOST_TEST(world->alert_level(agent) == 4);
}

BOOST_AUTO_TEST_CASE(all_else_is_refused_and_so_is_a_hook_that_reads) {
    std::vector<std::string> answers;
    library.add_input("probe", [&](const InputBatch& batch, std::span<float> /*out*/) {
        const AgentId agent = batch.agents.front();
        answers = {refusal([&] { world->set_position(agent, {}); }),
                   refusal([&] { world->stack(agent); }),
                   refusal([&] { world->memory(agent); }),
                   refusal([&] { world->tick(1); }),
                   refusal([&] { world->save(); }),
                   refusal([&] { world->shift_origin({}); })};
    });
    library.add_command("peek",
                        [&](CommandContext& ctx) { answers.push_back(refusal([&] { world->position(ctx.self()); })); });
    define(R"x(machines = { M = { GLOBAL = { UPDATE = ("check: (probe > 0) YES", peek); }; }; };)x");
    start().spawn("M");
    run(0.125);
    BOOST_TEST(answers.size() == 7);
    for (const std::string& answer : answers) CHECK_SAYS(answer, "cannot call its World");
}

BOOST_AUTO_TEST_CASE(a_thread_safe_input_reads_on_worker_threads) {
    library.add_input("east",
                      [&](const InputBatch& batch, std::span<float> out) {
                          std::vector<Vec3> places(out.size());
                          world->positions(batch.agents, places);
                          std::ranges::transform(places, out.begin(), &Vec3::x);
                      },
                      {.thread_safe = true});
    define("brains = { B = { behaviours = { go = { considerations = ({ input = east; }); on_start = (go); }; }; }; };");
    std::vector<AgentId> agents(2048);
    std::vector<Vec3> places(agents.size());
    for (std::size_t at = 0; at < places.size(); at += 2) places[at].x = 1;
    start({}, {.threads = 4}).spawn("B", {}, agents, places);
    run(0.125);
    BOOST_TEST(events() == "");
    BOOST_TEST(world->drain_commands().size() == agents.size() / 2);
}

BOOST_AUTO_TEST_SUITE_END()
