#include "support/stage.hpp"

// Claims, and the other things that the Commit settles: world values and spawns.
namespace {

struct Claiming : Stage {
    AgentId bench{};

    Claiming() {
        define(R"plist(vocabulary = { values = (need); };
            archetypes = { bench = { capacities = { sit = seats; lie = 0; }; values = { seats = 2; }; }; };
            machines = {
                sitter = { GLOBAL = { SIT = ("claim: sit (need)"); LIE = ("claim: lie"); RISE = ("release: sit"); QUIT = (endState);
                    NEST = ("pushState: sitter"); "CLAIMED sit" = (sat); CLAIM_REFUSED = (refused); CLAIM_LOST = (fell); }; };
                pest = { GLOBAL = { ENTER = ("pauseAI: 100"); SIT = ("claim: sit"); CLAIM_REFUSED = (refused, "claim: sit"); CLAIMED = (sat); }; }; };)plist");
        bench = start().spawn("bench", {.key = 1});
    }
    AgentId sitter(float need = 0, std::uint64_t key = 0) {
        return world->spawn("sitter", {.key = key, .values = {{"need", need}}});
    }
    void tell(AgentId agent, Name message) { world->send_priority(agent, message, {.subject = bench}); }
    std::vector<AgentId> holders() {
        std::vector<AgentId> found;
        for (const ClaimInfo& claim : world->claims_on(bench)) found.push_back(claim.holder);
        return found;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(claims, Claiming)

BOOST_AUTO_TEST_CASE(the_highest_score_wins_and_then_agent_order) {
    const std::array agents{sitter(1), sitter(1), sitter(5), sitter(1)};
    world->start_tracing();
    for (const AgentId agent : agents) world->post(agent, "SIT", {.subject = bench});
    run(0.125);
    BOOST_TEST((holders() == std::vector{agents[0], agents[2]}));
    BOOST_TEST(commands() == "sat, sat, refused, refused");
    CHECK_SAYS(
        world->why(agents[1]),
        "was refused at 0.13 s by 'GLOBAL.SIT' [test.plist:4], since others held all of the target's capacity of 2");
    CHECK_SAYS(world->why(agents[0]), "'sit' on bench agent 4294967296 (key 1), held, for sitter");
    CHECK_SAYS(world->why(bench), "its capacity for 'sit' is 2, and it is held by sitter agent");

    // A place that is given up in one tick can be taken in the same one.
    world->post(agents[2], "RISE");
    world->post(agents[1], "SIT", {.subject = bench});
    run(0.125);
    BOOST_TEST((holders() == std::vector{agents[0], agents[1]}));
    tell(agents[3], "LIE");
    CHECK_SAYS(world->why(agents[3]), "capacity was 0");
}

BOOST_AUTO_TEST_CASE(a_claim_ends_with_its_state_and_with_either_agent) {
    const AgentId first = sitter(), second = sitter();
    tell(first, "SIT");
    tell(first, "NEST");
    tell(first, "SIT");
    tell(second, "SIT");
    BOOST_TEST(commands() == "sat, sat, sat", "a child that claims what its parent holds takes no more room");
    tell(first, "QUIT");
    BOOST_TEST(holders().size() == 2U);
    tell(first, "QUIT");
    BOOST_TEST((holders() == std::vector{second}));
    world->remove(second);
    BOOST_TEST(holders().empty());

    const AgentId third = sitter();
    tell(third, "SIT");
    tell(third, "NEST");
    world->remove(bench);
    BOOST_TEST((world->claims(third).empty() && commands() == "sat"));
    BOOST_TEST(world->claims_on(world->spawn("bench")).empty(), "the next agent in that slot inherits nothing");
    world->send_priority(third, "QUIT");
    BOOST_TEST(commands() == "fell", "a State that was covered hears when it resumes");
    world->send_priority(third, "SIT");
    BOOST_TEST(commands() == "refused");
}

BOOST_AUTO_TEST_CASE(asking_again_at_once_waits_for_the_next_think) {
    world->set_value(bench, "seats", 1);
    const AgentId player = world->spawn(), pest = world->spawn("pest");
    BOOST_TEST(world->claim(player, bench, "sit"));
    BOOST_TEST(!world->claim(pest, bench, "sit"));
    tell(pest, "SIT");
    world = World::load(library, world->save());
    run(0.25);
    BOOST_TEST(commands() == "refused, refused, refused");
    world->release_claims(player);
    run(0.25);
    BOOST_TEST((commands() == "sat" && events().empty()));
}

BOOST_AUTO_TEST_CASE(an_imported_claim_needs_room) {
    const std::array group{sitter(0, 2), sitter(0, 3)};
    for (const AgentId agent : group) tell(agent, "SIT");
    const std::vector<std::byte> saved = world->export_agents(group);
    world->remove(group);
    const AgentId squatter = sitter();
    tell(squatter, "SIT");
    commands();
    const std::vector<AgentId> back = world->import_agents(saved);
    BOOST_TEST(holders().size() == 2U);
    BOOST_TEST((world->claims(back[0]).size() == 1 && world->claims(back[1]).empty()));
    CHECK_SAYS(join(world->load_report().notes), "claim for 'sit' is lost");
    run(0.125);
    BOOST_TEST(commands() == "fell");
}

BOOST_AUTO_TEST_CASE(their_number_is_bounded) {
    const AgentId greedy = sitter();
    for (int made = 0; made < 65; ++made) world->send_priority(greedy, "SIT", {.subject = world->spawn()});
    BOOST_TEST(world->claims(greedy).size() == 64U);
    CHECK_SAYS(events(), "already has 64 claims");
    CHECK_REFUSES(world->claim(greedy, bench, "sit"), "at most 64");
    world->set_value(bench, "seats", 1e9F);
    BOOST_TEST(world->capacity(bench, "sit") == 4096U);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(shared_changes, Stage)

BOOST_AUTO_TEST_CASE(world_values_are_read_as_the_tick_began_and_written_in_agent_order) {
    define(
        R"plist(vocabulary = { constants = { ten = 10; }; world_values = { count = ten; last = 0; }; values = (saw, mark); };
        machines = { m = { GLOBAL = { UPDATE = ("addValue: world.count 1 0 15", "setValue: world.last (mark)", "setValue: saw (world.count)"); }; }; };)plist");
    start();
    for (const float mark : {1.0F, 2.0F, 3.0F}) world->spawn("m", {.values = {{"mark", mark}}});
    run(0.125);
    BOOST_TEST((world->world_value("count") == 13 && world->world_value("last") == 3));
    BOOST_TEST(world->value(world->agents().back(), "saw") == 10);
    run(0.125);
    BOOST_TEST(world->world_value("count") == 15);
    CHECK_REFUSES(world->set_world_value("cuont", 1), "did you mean 'count'?");
    CHECK_REFUSES(
        world->set_world_values(std::array<Name, 2>{"count", "last"}, std::array{1.0, 1e308 * world->time() * 1e9}),
        "finite");
    BOOST_TEST(World::load(library, world->save()).world_value("count") == 15);
}

BOOST_AUTO_TEST_CASE(a_spawn_tells_the_host_and_the_parent) {
    define(R"plist(vocabulary = { spawns = (chick); };
        machines = { hen = { GLOBAL = { LAY = ("spawn: chick"); THROW = ("spawn: chick at target"); SPAWNED = (cluck); }; };
                     chick = { GLOBAL = { ENTER = (peep); }; }; };)plist");
    const AgentId hen = start().spawn("hen", {.position = {1, 2, 0}, .key = 4});
    world->post(hen, "LAY");
    run(0.125);
    const std::span<const Command> rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 3);
    BOOST_TEST((rows[0].kind == CommandKind::spawned && rows[0].name == "chick" && rows[0].subject_key == 4));
    BOOST_TEST((rows[1].name == "peep" && rows[1].agent == rows[0].agent && rows[2].subject == rows[0].agent));
    BOOST_TEST((world->position(rows[0].agent) == Vec3{1, 2, 0}));
    world->send_priority(hen, "THROW");
    BOOST_TEST(world->agent_count() == 2U, "there was no target");
    world->send_priority(hen, "THROW", {.position = Vec3{7, 0, 0}});
    BOOST_TEST(world->position(world->agents().back()).x == 7);
}

BOOST_AUTO_TEST_CASE(spawns_that_lead_to_spawns_are_cut_short) {
    define(
        R"(vocabulary = { spawns = (germ); }; machines = { germ = { GLOBAL = { ENTER = ("spawn: germ", "spawn: germ"); }; }; };)");
    start({.step_budget = 100}).spawn("germ");
    BOOST_TEST(world->agent_count() == 133U);
    CHECK_SAYS(events(), "spawns keep leading to more spawns");
}

BOOST_AUTO_TEST_SUITE_END()
