#include "support/stage.hpp"

// The blackboard, relations, and stances towards one agent.
namespace {

struct Tied : Stage {
    AgentId agent{}, other{};

    Tied() {
        define(R"plist(vocabulary = { relations = (trust); }; factions = { us = { enemies = (them); }; };
            archetypes = { a = { ai_type = m; faction = us; blackboard = (food, post); sight = { range = 10; }; }; };
            machines = { m = { GLOBAL = {
                FOOD = ("remember: food"); SPOT = ("rememberPlace: food"); HERE = ("setTarget: self", "remember: post");
                EAT = ("setTarget: food", eat); BACK = ("setTarget: post", go); FULL = ("forget: food");
                GIFT = ("addValue: sender.relation.trust 0.75 -1 1"); PEACE = ("setValue: target.stance friendly");
                WAR = ("setValue: target.stance faction"); SEEN = (growl); HELP = (help); }; }; };)plist");
        agent = start().spawn("a", {.key = 1});
        other = world->spawn({}, {.position = {5, 0, 0}, .key = 2, .faction = "them"});
    }
    Command row_for(Name message) {
        world->send_priority(agent, message);
        return world->drain_commands().back();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(ties, Tied)

BOOST_AUTO_TEST_CASE(an_entry_follows_its_agent_and_keeps_its_last_place) {
    world->send_priority(agent, "FOOD", {.subject = other});
    world->send_priority(agent, "HERE");
    world->set_position(agent, {-9, 0, 0});
    world->set_position(other, {6, 0, 0});
    BOOST_TEST((row_for("BACK").position.x == 0 && row_for("BACK").subject == AgentId::none),
               "an agent that remembers itself means the place");
    BOOST_TEST((row_for("EAT").subject == other && row_for("EAT").position.x == 6));

    world->set_position(other, {8, 0, 0});
    world->remove(other);
    world->spawn({}, {.position = {99, 0, 0}});
    const World loaded = World::load(library, world->save());
    BOOST_TEST((loaded.recall(agent, "food").position == Vec3{8, 0, 0}));
    BOOST_TEST(!world->first_difference(loaded));
    run(1);
    BOOST_TEST((row_for("EAT").subject == AgentId::none && row_for("EAT").position.x == 8));
    CHECK_SAYS(world->why(agent), "food: the place at (8, 0, 0), written at 0 s");
    world->send_priority(agent, "FULL");
    BOOST_TEST((!row_for("EAT").has_position && world->recall(agent, "food").empty()));
}

BOOST_AUTO_TEST_CASE(nothing_outlives_the_agent_that_keeps_it) {
    world->send_priority(agent, "SPOT", {.subject = other});
    BOOST_TEST((world->recall(agent, "food").agent == AgentId::none && !world->recall(agent, "food").empty()));
    world->set_relation(agent, other, "trust", 1);
    world->remove(agent);
    agent = world->spawn("a");
    BOOST_TEST((world->recall(agent, "food").empty() && world->relations_of(agent).empty()));
}

BOOST_AUTO_TEST_CASE(relations_go_one_way_and_are_bounded) {
    for (int gift = 0; gift < 2; ++gift) world->send_priority(agent, "GIFT", {.sender = other});
    BOOST_TEST((world->relation(agent, other, "trust") == 1 && world->relation(other, agent, "trust") == 0));
    CHECK_SAYS(world->why(agent), "trust 1 towards agent");
    CHECK_REFUSES(world->relation(agent, other, "trsut"), "did you mean 'trust'?");

    std::vector<AgentId> crowd(1024);
    world->spawn({}, {}, crowd);
    const std::vector<AgentId> same(crowd.size(), agent);
    const std::vector<float> ones(crowd.size(), 1);
    CHECK_REFUSES(world->set_relations(same, crowd, "trust", ones), "at most 1024");
    BOOST_TEST(world->relations_of(agent).size() == 1U);
    world->remove(other);
    world->set_relations(same, crowd, "trust", ones);
    world->send_priority(agent, "GIFT", {.sender = world->spawn()});
    CHECK_SAYS(events(), "already has 1024 relations");
    world->set_relation(agent, crowd[5], "trust", 0);
    BOOST_TEST(world->relations_of(agent).size() == 1023U);
}

BOOST_AUTO_TEST_CASE(a_stance_towards_one_agent_overrides_the_factions) {
    script("Caller").enter = [](StateContext& ctx) { ctx.broadcast("HELP", 20); };
    world->reload();
    world->set_enemy(agent, other);
    world->send_priority(agent, "PEACE", {.subject = other});
    run(0.5);
    BOOST_TEST((commands().empty() && world->memory(agent).enemy == AgentId::none));
    BOOST_TEST((world->stance_towards(other, agent) == Stance::enemy));
    world->send_priority(agent, "WAR", {.subject = other});
    run(0.125);
    BOOST_TEST(commands() == "growl");

    world->set_stance_towards(agent, world->spawn("Caller"), Stance::friendly);
    run(0.25);
    BOOST_TEST(commands() == "help");
}

BOOST_AUTO_TEST_CASE(they_move_with_a_group_and_follow_the_definitions) {
    run(2);
    world->remember(agent, "food", other);
    world->set_relation(agent, other, "trust", 0.5F);
    world->set_stance_towards(agent, other, Stance::neutral);
    run(1);
    World elsewhere(library);
    elsewhere.spawn();
    const AgentId stranger = elsewhere.spawn({}, {.key = 2});
    const AgentId moved = elsewhere.import_agents(world->export_agents(std::array{agent})).at(0);
    BOOST_TEST((elsewhere.evaluate(moved, "food.age + food.relation.trust + food.stance") == 2));
    BOOST_TEST((elsewhere.recall(moved, "food").agent == stranger));

    Library bare;
    bare.load_text("bare.plist", "{ mindstack = 1; archetypes = { a = {}; }; }");
    const std::string notes = join(world->reload_from(bare).notes);
    CHECK_SAYS(notes, "blackboard entry 'food' is no longer declared");
    CHECK_SAYS(notes, "relation 'trust' is no longer declared");
}

BOOST_AUTO_TEST_CASE(an_entry_needs_a_name_that_expressions_can_spell) {
    for (const auto& [name, words] :
         {std::pair{"home", "already has a meaning"}, {"\"my bed\"", "cannot be a blackboard entry"}}) {
        library.load_text("bad.plist",
                          std::string("{ mindstack = 1; archetypes = { b = { blackboard = (") + name + "); }; }; }");
        CHECK_REFUSES(world->reload(), words);
    }
}

BOOST_AUTO_TEST_SUITE_END()
