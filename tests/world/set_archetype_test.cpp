#include "support/guards.hpp"

namespace {

struct Recruit : Guards {
    AgentId agent{}, other{};

    Recruit() {
        script("Farm");
        define(R"(
            vocabulary = { blackboard = (bed); relations = (opinion); };
            archetypes = {
                farmer = { ai_type = Farm; faction = town; tags = (Civilian, Human); values = { health = 5; mood = 1; }; think_interval = 4; };
                soldier = { like = sentry; tags = (Armed, Human); values = { health = 9; mood = 1; ammo = 6; pay = 2; };
                            interrupts = { DIED = { state = Flee; final = yes; senses = no; }; }; }; };)");
        agent = start().spawn("farmer", {.position = {1, 2, 0}, .key = 7, .tags = {"Named"}});
        other = world->spawn("farmer", {.position = {3, 2, 0}});
        log.clear();
    }
    std::string tags() {
        std::vector<std::string> names;
        for (const Symbol tag : world->tags(agent)) names.push_back(text(tag));
        return join(names);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(set_archetype, Recruit)

BOOST_AUTO_TEST_CASE(the_agent_keeps_what_is_its_own_and_takes_the_rest) {
    world->set_value(agent, "mood", 0);
    world->set_value(agent, "pay", 3);
    world->remember(agent, "bed", other);
    world->set_relation(agent, other, "opinion", 2);
    world->claim(other, agent, "talk");
    world->post(agent, "HELLO");
    world->set_archetype(agent, "soldier");
    BOOST_TEST(hooks() == "Farm.exit, Idle.enter");
    BOOST_TEST((world->find(7) == agent && world->memory(agent).home == Vec3{1, 2, 0}));
    BOOST_TEST(tags() == "Armed, Human, Named");
    BOOST_TEST(text(world->faction(agent)) == "watch");
    for (const auto& [name, number] : {std::pair{"health", 5.0F}, {"mood", 0.0F}, {"ammo", 6.0F}, {"pay", 3.0F}})
        BOOST_TEST(world->value(agent, name) == number);
    BOOST_TEST((world->recall(agent, "bed").agent == other));
    BOOST_TEST(world->relation(agent, other, "opinion") == 2);
    BOOST_TEST(world->claims_on(agent).size() == 1);

    World copy = World::load(library, world->save());
    BOOST_TEST(copy.first_difference(*world).value_or("") == "");
    run(0.125);
    BOOST_TEST(hooks() == "Idle.HELLO");
    const AgentId player = spawn_player({4, 2, 0});
    run(0.125);
    BOOST_TEST((world->seen(agent) == std::vector{player}));
}

BOOST_AUTO_TEST_CASE(what_the_host_chose_stays) {
    int thinks = 0;
    script("Idle").think = [&](auto&) { ++thinks; };
    world->set_faction(agent, "thieves");
    world->set_think_interval(std::array{agent}, 1, std::array{0.5F});
    world->set_home(agent, {9, 9, 0});
    world->set_route(agent, std::array{Vec3{5, 5, 0}});
    world->set_archetype(agent, "soldier");
    run(2);
    BOOST_TEST(thinks == 3);
    BOOST_TEST(text(world->faction(agent)) == "thieves");
    BOOST_TEST((world->memory(agent).home == Vec3{9, 9, 0}));
    BOOST_TEST(world->route(agent).size() == 1);
}

BOOST_AUTO_TEST_CASE(its_alert_tasks_and_claims_end) {
    script("Combat").enter = [&](auto& ctx) {
        ctx.claim(other, "guard");
        ctx.push_task("action", "fight");
    };
    world->set_archetype(agent, "soldier");
    spawn_player({4, 2, 0});
    run(2);
    BOOST_TEST(commands() == "start fight");
    world->raise_stimulus(agent, "bump");
    world->set_archetype(agent, "farmer");
    BOOST_TEST(commands() == "cancel fight");
    BOOST_TEST(world->claims_on(other).empty());
    BOOST_TEST(world->seen(agent).empty());
    BOOST_TEST((world->memory(agent).enemy == AgentId::none));
    run(1);
    BOOST_TEST(world->alert_level(agent) == 0);
    BOOST_TEST(stack(agent) == "Farm");
}

BOOST_AUTO_TEST_CASE(it_raises_the_dead) {
    world->set_archetype(agent, "soldier");
    world->send_priority(agent, "DIED");
    world->set_archetype(agent, "soldier");
    spawn_player({4, 2, 0});
    run(2);
    BOOST_TEST(stack(agent) == all_rungs);
}

BOOST_AUTO_TEST_CASE(a_mind_can_be_taken_away_and_given) {
    world->post(agent, "HELLO");
    world->set_archetype(agent, {});
    run(1);
    world->load_in_place(world->save());
    BOOST_TEST(stack(agent) == "");
    BOOST_TEST(world->inbox(agent).empty());
    world->set_archetype(agent, "Flee");
    BOOST_TEST(hooks() == "Farm.exit, Flee.enter");
}

BOOST_AUTO_TEST_CASE(a_bulk_call_skips_the_removed_and_changes_all_before_any_enters) {
    std::vector<bool> saw_armed;
    script("Idle").enter = [&](auto& ctx) { saw_armed.push_back(ctx.has_tag(other, "Armed")); };
    const AgentId gone = world->spawn();
    world->remove(gone);
    BOOST_TEST(world->set_archetype(std::array{agent, gone, other, agent}, "soldier") == Skipped{1});
    BOOST_TEST(hooks() == "Farm.exit, Farm.exit, Idle.enter, Idle.enter");
    BOOST_TEST((saw_armed == std::vector{true, true}));
    BOOST_CHECK_THROW(world->set_archetype(gone, "soldier"), Error);
}

BOOST_AUTO_TEST_CASE(an_unknown_name_changes_nothing) {
    CHECK_REFUSES(world->set_archetype(agent, "solider"), "did you mean 'soldier'?");
    BOOST_TEST(hooks() == "");
}

BOOST_AUTO_TEST_SUITE_END()
