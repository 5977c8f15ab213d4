#include "support/stage.hpp"

namespace {

struct Labelled : Stage {
    AgentId ada = AgentId::none, plain = AgentId::none;

    Labelled() {
        define(R"(machines = { Clumsy = { GLOBAL = { GO = ("setStateTo: NOWHERE"); }; }; };)");
        ada = start().spawn("Clumsy", {.key = 3});
        plain = world->spawn("guard", {.key = 4});
        world->set_label(ada, "Ada \u00e9");
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(labels, Labelled)

BOOST_AUTO_TEST_CASE(stand_in_for_the_id_in_why_and_in_events) {
    world->set_enemy(plain, ada);
    CHECK_SAYS(world->why(ada), "At 0 s, Ada \u00e9 is in Clumsy");
    CHECK_SAYS(world->why(plain), "guard agent 4294967297 (key 4) is in");
    CHECK_SAYS(world->why(plain), "Enemy: Ada \u00e9;");
    world->send_priority(ada, "GO");
    World loaded = World::load(library, world->save());
    BOOST_TEST(loaded.drain_events().front().label == "Ada \u00e9");
    world->remove(ada);
    CHECK_SAYS(events(), "(Ada \u00e9, key 3, in Clumsy)");
}

BOOST_AUTO_TEST_CASE(are_saved_exported_and_rolled_back_but_not_hashed) {
    Snapshot snapshot;
    world->snapshot(snapshot);
    World loaded = World::load(library, world->save()), other(library);
    BOOST_TEST(loaded.label(ada) == "Ada \u00e9");
    BOOST_TEST(loaded.label(plain) == "");
    BOOST_TEST(other.label(other.import_agents(world->export_agents(std::array{plain, ada})).at(1)) == "Ada \u00e9");
    loaded.set_label(ada, "");
    BOOST_TEST(loaded.state_hash() == world->state_hash());
    BOOST_TEST(!loaded.first_difference(*world));

    world->set_archetype(ada, "guard");
    BOOST_TEST(world->label(ada) == "Ada \u00e9");
    world->remove(ada);
    BOOST_TEST(world->label(world->spawn()) == "");
    world->restore(snapshot);
    world->reload();
    BOOST_TEST(world->label(ada) == "Ada \u00e9");
}

BOOST_AUTO_TEST_CASE(a_bad_one_is_refused) {
    CHECK_REFUSES(world->set_label(ada, "caf\xe9"), "not UTF-8");
    CHECK_REFUSES(world->set_label(ada, std::string(1025, 'a')), "at most 1024 bytes");
    CHECK_REFUSES(world->set_label(AgentId{9}, "Nobody"), "has been removed");
    BOOST_TEST(world->label(ada) == "Ada \u00e9");
}

BOOST_AUTO_TEST_SUITE_END()
