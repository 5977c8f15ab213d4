// An actor that a player steers.
#include <boost/test/unit_test.hpp>

#include <functional>
#include <limits>
#include <string>
#include <utility>

import mindstack.sandbox;

#include "scene_tools.hpp"

using namespace mindstack;

namespace {

const std::string house = R"(
    floors = (("############",
               "#T::::#::::#",
               "#:::::+::G:#",
               "#&::*:#:::^#",
               "############"),
              ("############",
               "#::::::::::#",
               "#::::::::::#",
               "#:::::::::v#",
               "############"));
)";
const std::string sleeper = R"(
    machines = { Senseless = { GLOBAL = {}; }; };
    archetypes = { mortal = { like = guard; interrupts = { KNOCKED_OUT = { state = Senseless; senses = false; }; }; }; };)";

Library library_with(const std::string& thief, const std::string& others = "") {
    return with_scene(house + "actors = { thief = { walk_speed = 1; " + thief + " }; " + others + " };", sleeper);
}

struct Game {
    Sandbox run;
    World& world = run.world();
    AgentId thief = actor(run, "thief");

    explicit Game(const std::string& keys, const std::string& others = "") : run(library_with(keys, others)) {}

    Vec3 place() const { return world.position(thief); }
    Vec3 go(Vec3 direction, double seconds, ActorPace pace = ActorPace::walk) {
        run.steer(thief, direction, pace);
        run.run(seconds);
        return place();
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(steering, *boost::unit_test::tolerance(1e-3F))

BOOST_AUTO_TEST_CASE(the_pace_and_the_length_of_the_direction_give_the_speed) {
    const auto covered = [](Vec3 direction, ActorPace pace) {
        return Game("at = T; run_speed = 3;").go(direction, 1, pace).x - 1.5F;
    };
    BOOST_TEST(covered({1, 0, 0}, ActorPace::walk) == 1.0F);
    BOOST_TEST(covered({1, 0, 0}, ActorPace::run) == 3.0F);
    BOOST_TEST(covered({1, 0, 0}, ActorPace::sneak) == 0.7F);
    BOOST_TEST(covered({0.5F, 0, 9}, ActorPace::walk) == 0.5F);
    BOOST_TEST(covered({std::numeric_limits<float>::max(), 0, 0}, ActorPace::walk) == 1.0F);
    BOOST_TEST(covered({}, ActorPace::run) == 0.0F);
}

BOOST_AUTO_TEST_CASE(it_slides_along_walls_and_passes_none) {
    Game game("at = T; run_speed = 100;");
    const Vec3 corner = game.go({1, -1, 0}, 10);
    BOOST_TEST((corner.x > 5.7F && corner.x < 6 && corner.y > 1 && corner.y < 1.3F));
    BOOST_TEST(game.go({1, 0, 0}, 1, ActorPace::run).x < 6);
}

BOOST_AUTO_TEST_CASE(it_edges_into_a_doorway_that_it_has_just_missed) {
    Game game("at = (4.5, 1.8); leaves_doors_open = yes;");
    BOOST_TEST(game.go({1, 0, 0}, 5).x > 8);
    expect_part(story_of(game.run), "Thief left door 1 open");
}

BOOST_AUTO_TEST_CASE(only_running_is_heard) {
    for (const ActorPace pace : {ActorPace::walk, ActorPace::run}) {
        Game game("at = (7.5, 1.5); tags = (Player); footsteps = 70;", "Ada = { archetype = guard; at = G; };");
        game.go({-1, 0, 0}, 3, pace);
        BOOST_TEST((story_of(game.run).find("heard footsteps") != std::string::npos) == (pace == ActorPace::run));
    }
}

BOOST_AUTO_TEST_CASE(its_script_waits_and_then_takes_up_the_step_that_was_broken_off) {
    Game game("at = T; script = ({ walk = (5.5, 1.5); }, { say = arrived; });");
    game.run.run(1);
    const Vec3 taken_at = game.place();
    BOOST_TEST((game.go({}, 10) == taken_at));
    BOOST_TEST(story_of(game.run) == "");
    game.run.stop_steering(game.thief);
    BOOST_TEST(!game.run.status(game.thief).is_steered);
    game.run.run(5);
    BOOST_TEST(game.place().x > 5.3F);
    expect_part(story_of(game.run), "arrived");
}

BOOST_AUTO_TEST_CASE(a_player_comes_before_the_mind) {
    Game game("archetype = guard; at = T; route = (T, (5.5, 1.5));");
    BOOST_TEST((game.go({}, 15) == Vec3{1.5F, 1.5F, 0}));
}

BOOST_AUTO_TEST_CASE(it_hides_until_it_is_steered_away) {
    Game game("at = (1.5, 2.5);");
    game.go({}, 0);
    BOOST_TEST((game.run.status(game.thief).at_hand == ActorAction::hide));
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::hide));
    game.go({}, 5);
    BOOST_TEST(game.run.status(game.thief).is_hidden);
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::none));
    game.go({0, -1, 0}, 0.1);
    BOOST_TEST(!game.run.status(game.thief).is_hidden);
}

BOOST_AUTO_TEST_CASE(it_puts_out_a_lamp_unless_it_is_steered_away_first) {
    Game game("at = (4.5, 2);");
    game.go({}, 0);
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::douse));
    game.go({0, -0.01F, 0}, 3);
    BOOST_TEST(!game.world.has_tag(actor(game.run, "lamp 1"), "Dark"));
    game.run.interact(game.thief);
    game.run.run(3);
    BOOST_TEST(game.world.has_tag(actor(game.run, "lamp 1"), "Dark"));
    BOOST_TEST((game.run.status(game.thief).at_hand == ActorAction::none));
}

BOOST_AUTO_TEST_CASE(it_takes_a_stair_to_its_end_whatever_it_is_told_on_the_way) {
    Game game("at = (10.5, 3.5);");
    game.go({}, 0);
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::climb));
    game.run.run(1);
    BOOST_TEST((game.place().z > 0 && game.place().z < 3));
    const Vec3 upstairs = game.go({-1, 0, 0}, 4.5);
    BOOST_TEST((upstairs.z == 3 && upstairs.x < 10));
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::climb));
    game.run.run(8);
    BOOST_TEST(game.place().z == 0.0F);
}

BOOST_AUTO_TEST_CASE(one_who_is_taken_over_on_a_stair_gets_off_it) {
    Game game("at = (10.5, 3.5); script = ({ walk = (1.5, 1.5, 1); });");
    game.run.run(2);
    BOOST_TEST((game.go({}, 5) == Vec3{10.5F, 3.5F, 3}));
}

BOOST_AUTO_TEST_CASE(it_knocks_out_only_those_who_can_be) {
    Game game("at = (8.5, 1.5);", "Ada = { archetype = mortal; at = G; };");
    game.go({}, 0.1);
    BOOST_TEST((game.run.interact(game.thief) == ActorAction::knock_out));
    game.run.run(1);
    BOOST_TEST(game.world.text(game.world.stack(actor(game.run, "Ada")).back().name) == "Senseless");
    BOOST_TEST((game.run.status(game.thief).at_hand == ActorAction::none));

    Game other("at = (8.5, 1.5);", "Ada = { archetype = guard; at = G; };");
    BOOST_TEST((other.run.status(other.thief).at_hand == ActorAction::none));
}

BOOST_AUTO_TEST_CASE(an_order_is_saved_and_rolled_back) {
    const Library library = library_with("at = T; script = ({ prowl = 60; });");
    Sandbox run(library);
    const AgentId thief = actor(run, "thief");
    run.run(1);
    run.steer(thief, {1, 0.2F, 0}, ActorPace::sneak);
    run.run(1);
    Sandbox resumed(library, run.save());
    SandboxSnapshot snapshot;
    run.snapshot(snapshot);
    run.run(3);
    resumed.run(3);
    BOOST_TEST(resumed.status(thief).is_steered);
    BOOST_TEST((resumed.summary() == run.summary()));

    run.stop_steering(thief);
    run.restore(snapshot);
    run.run(3);
    BOOST_TEST((resumed.summary() == run.summary()));
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused_and_change_nothing) {
    Game game("at = T;");
    const auto before = game.run.save();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    expect_part(refusal([&] { game.run.steer(game.thief, {nan, 0, 0}); }), "must be finite");
    expect_part(refusal([&] { game.run.steer(game.thief, {}, ActorPace{3}); }), "walk, run or sneak");
    expect_part(refusal([&] { game.run.steer(actor(game.run, "door 1"), {}); }), "door 1 is a fixture");
    expect_part(refusal([&] { game.run.interact(game.thief); }), "thief is not steered");
    BOOST_TEST((game.run.save() == before));
    game.world.remove(game.thief);
    BOOST_CHECK_THROW(game.run.steer(game.thief, {}), Error);
}

BOOST_AUTO_TEST_SUITE_END()
