// Doors, lamps and hiding places, and the steps and tasks of a stealth scene.
#include <boost/test/unit_test.hpp>

#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

#include "scene_tools.hpp"

using namespace mindstack;

namespace {

const std::string rooms = R"(map = ("A:::+::B::*:",
                                    ":&::#:::::::");
)";

/// A `hand` starts the task that it is told, on the message's subject.
const std::string definitions = R"(
    machines = {
        hand = { GLOBAL = {
            WALK = ("setTarget: subject", "pushTask: movement walkTo");
            INSPECT = ("setTarget: subject", "pushTask: action inspect");
            CLOSE = ("setTarget: subject", "pushTask: action close");
            RELIGHT = ("setTarget: subject", "pushTask: action relight");
            SHOOT = ("setTarget: subject", "pushTask: action shoot");
            ATTACK = ("setTarget: subject", "pushTask: action attack");
            GREET = ("bark: 40 hello");
            MUTTER = ("bark: 40 hm");
            GESTURE = ("pushTask: action ring 2", "queueTask: action rouse", "queueTask: action talk");
        }; };
        Senseless = { GLOBAL = {}; };
        Dead = { GLOBAL = {}; };
    };
    vocabulary = { builtins = ("bark:"); };
    archetypes = {
        searcher = { ai_type = hand; sight = { range = 20; field_of_view = 360; }; watched_tags = (Player); };
        watcher = { like = searcher; watched_tags = (Door); };
        mortal = { like = guard; interrupts = { KNOCKED_OUT = { state = Senseless; senses = false; }; DIED = Dead; }; };
    };)";

struct Play {
    Sandbox run;
    World& world = run.world();

    explicit Play(const std::string& actors, const std::string& keys = "")
        : run(with_scene(rooms + "actors = { " + actors + " };" + keys, definitions)) {}

    AgentId operator[](const std::string& name) const { return actor(run, name); }
    bool has(const std::string& name, Name tag) const { return world.has_tag(actor(run, name), tag); }
    bool sees(const std::string& name) const { return !world.seen(actor(run, name)).empty(); }
    unsigned count(const std::string& what) const { return static_cast<unsigned>(run.summary().counts.at(what)); }
    void order(const std::string& name, Name message, const std::string& subject, double seconds) {
        world.post(actor(run, name), message, {.subject = actor(run, subject)});
        run.run(seconds);
    }
};

} // namespace

BOOST_AUTO_TEST_CASE(a_mistake_in_a_stealthy_step_is_a_located_error) {
    const auto script = [](const std::string& step) {
        return R"(map = ("A."); actors = { a = { at = A; script = ({ )" + step +
               "; }); }; b = { at = A; count = 2; }; };";
    };
    const std::map<std::string, std::string> mistakes{
        {script("hide = A"), "s.plist:2:59: error: 'hide' needs a hiding place, and there is none on that floor"},
        {script("douse = A"), "'douse' needs a lamp"},
        {script("kill = c"), "there is no actor 'c'"},
        {script("knock_out = b"), "'b' is 2 actors; name one"},
        {script("prowl = -1"), "'prowl' must be"},
        {script("wait = 1; subject = a"), "'subject' does not go with 'wait'"},
        {"actors = { a = { at = (0, 0); when_spotted = ({ prowl = 1; }); }; };", "'prowl' belongs in 'script'"},
        {"events = ({ time = 1; prowl = 3; });", "unknown key 'prowl' in an event"},
        {R"(map = ("+A"); actors = { door = { at = A; count = 1; }; };)", "two actors are called 'door 1'"}};
    for (const auto& mistake : mistakes)
        expect_part(refusal([&] { Sandbox run(with_scene(mistake.first)); }), mistake.second);
}

BOOST_AUTO_TEST_CASE(fixtures_are_tagged_agents_of_which_the_story_says_nothing) {
    Sandbox run(with_scene(R"(floors = (("+*&^+"), ("...v."));)"));
    run.run(1);
    std::string cast;
    for (const auto& [name, agent] : run.actors()) {
        cast += name + ':';
        for (const Symbol tag : run.world().tags(agent)) (cast += ' ') += run.world().text(tag);
        cast += "; ";
    }
    BOOST_TEST(cast == "door 1: Door Exit; lamp 1: Lamp; hiding place 1: HidingPlace; stair foot 1: Exit Stair; "
                       "door 2: Door Exit; stair head 1: Exit Stair; ");
    BOOST_TEST(story_of(run) == "");
}

BOOST_AUTO_TEST_CASE(a_shut_door_stops_sight_and_is_seen_from_both_sides) {
    Play play("s = { at = (2.5, 0.5); archetype = searcher; }; t = { at = B; tags = Player; };"
              "west = { at = (3.5, 0.5); archetype = watcher; }; east = { at = (5.5, 0.5); archetype = watcher; };");
    play.run.step();
    BOOST_TEST((!play.sees("s") && play.sees("west") && play.sees("east")));
    play.world.set_tag(play["door 1"], "Ajar");
    play.run.step();
    BOOST_TEST((play.sees("s") && play.has("door 1", "Open")));
    play.order("west", "CLOSE", "door 1", 0.7);
    BOOST_TEST((!play.sees("s") && !play.has("door 1", "Ajar")));
    expect_part(story_of(play.run), "West shut door 1.");
    play.world.remove(play["door 1"]);
    play.run.step();
    BOOST_TEST(play.sees("s"));
}

BOOST_AUTO_TEST_CASE(a_shut_door_muffles_sound) {
    const auto alert = [](bool is_ajar) {
        Play play("g = { at = A; archetype = guard; };", "events = ({ time = 0; sound = B; });");
        play.world.set_tag(play["door 1"], "Ajar", is_ajar);
        play.run.run(0.1);
        return play.world.alert_level(play["g"]);
    };
    BOOST_TEST(alert(false) > 0);
    BOOST_TEST(alert(false) < alert(true));
}

BOOST_AUTO_TEST_CASE(a_door_is_shut_behind_all_but_the_careless) {
    Play tidy("t = { at = A; script = ({ walk = B; }); };");
    tidy.run.run(2.9);
    BOOST_TEST((tidy.has("door 1", "Open") && !tidy.has("door 1", "Ajar")));
    tidy.run.run(2);
    BOOST_TEST(!tidy.has("door 1", "Open"));
    BOOST_TEST(story_of(tidy.run) == "");

    // At one tick a second, no tick finds him in the doorway.
    for (const std::string rate : {"ticks_per_second = 30;", "ticks_per_second = 1;"}) {
        Play play(
            "t = { at = A; leaves_doors_open = yes; script = ({ run = B; }); }; h = { at = A; archetype = hand; };",
            rate);
        play.run.run(5);
        BOOST_TEST((play.has("door 1", "Open") && play.has("door 1", "Ajar")));
        play.order("h", "WALK", "t", 8);
        BOOST_TEST((!play.has("door 1", "Open") && !play.has("door 1", "Ajar")));
        BOOST_TEST(story_of(play.run) == "T left door 1 open.\nH shut door 1.\n");
    }
}

BOOST_AUTO_TEST_CASE(a_lamp_lights_what_it_sees_until_it_is_put_out) {
    Play play(
        "t = { at = B; script = ({ wait = 1; }, { douse = B; }); }; near = { at = B; }; far = { at = (3.5, 1.5); };"
        "h = { at = (11.5, 1.5); archetype = hand; }; away = { at = A; archetype = hand; };",
        "lamp_radius = 10;");
    const auto light = [&](const char* name) { return play.world.light(play[name]); };
    BOOST_TEST(light("near") == 1);
    BOOST_TEST(std::abs(light("door 1") - 0.74F) < 0.001F);
    BOOST_TEST(light("far") == 0.1F);
    play.run.run(4);
    BOOST_TEST((play.has("lamp 1", "Dark") && light("near") == 0.1F && light("lamp 1") == 0.1F));
    play.order("away", "RELIGHT", "lamp 1", 1);
    BOOST_TEST((play.has("lamp 1", "Dark") && play.count("tasks_failed") == 1));
    play.order("h", "RELIGHT", "lamp 1", 1);
    BOOST_TEST((!play.has("lamp 1", "Dark") && light("near") == 1));
    BOOST_TEST(story_of(play.run) == "T put out lamp 1.\nH lit lamp 1 again.\n");
}

BOOST_AUTO_TEST_CASE(one_who_hides_is_unseen_until_he_moves_or_is_found) {
    const std::string actors =
        "s = { at = (2.5, 1.5); archetype = searcher; };"
        "t = { at = A; tags = Player; script = ({ hide = A; }, { until = 6; }, { sneak = A; }); };";
    Play patient(actors);
    patient.run.run(5);
    BOOST_TEST((patient.has("t", "Hidden") && patient.world.light(patient["t"]) == 0 && !patient.sees("s")));
    patient.order("s", "SHOOT", "t", 0.5);
    BOOST_TEST(patient.count("hits") == 0U);
    patient.run.run(1.2);
    BOOST_TEST((!patient.has("t", "Hidden") && patient.sees("s")));

    Play found(actors);
    found.run.run(3);
    found.order("s", "INSPECT", "hiding place 1", 0.9);
    BOOST_TEST(found.has("t", "Hidden"));
    found.run.run(0.3);
    BOOST_TEST((!found.has("t", "Hidden") && found.sees("s")));
    BOOST_TEST((found.world.memory(found["s"]).enemy == found["t"]));
    expect_part(story_of(found.run), "T hid.\nS found t hiding.\n");
}

BOOST_AUTO_TEST_CASE(a_shot_needs_only_a_clear_line_and_a_blow_needs_reach_too) {
    Play play("h = { at = (5.5, 0.5); archetype = hand; }; far = { at = (11.5, 1.5); health = 2; };"
              "behind = { at = (3.6, 0.5); };");
    play.order("h", "ATTACK", "far", 0.5);
    play.order("h", "ATTACK", "behind", 0.5);
    play.order("h", "SHOOT", "behind", 0.5);
    BOOST_TEST(play.count("tasks_failed") == 3U);
    play.order("h", "SHOOT", "far", 0.5);
    play.order("h", "SHOOT", "far", 0.5);
    BOOST_TEST(story_of(play.run) == "H shot far.\nH brought down far.\n");
}

BOOST_AUTO_TEST_CASE(barks_are_told_as_speech_and_gestures_take_their_time) {
    Play play("h = { at = A; archetype = hand; };", R"(phrases = { "bark: hello" = "Who goes there?"; };)");
    play.order("h", "GREET", "h", 1.4);
    BOOST_TEST(play.count("tasks_succeeded") == 0U);
    play.run.run(0.3);
    play.order("h", "MUTTER", "h", 2);
    play.order("h", "GESTURE", "h", 4.5);
    BOOST_TEST(play.count("tasks_succeeded") == 5U);
    BOOST_TEST(story_of(play.run) == "H said, \"Who goes there?\"\nH said, \"hm\"\n");
    play.order("h", "CLOSE", "lamp 1", 1.2);
    BOOST_TEST(play.count("unknown_rows") == 1U);
    expect_part(story_of(play.run), "the sandbox has no task 'close' for what is no door");
}

BOOST_AUTO_TEST_CASE(an_ambush_sends_its_message_or_is_given_up) {
    for (const auto& [verb, state] : {std::pair<std::string, Name>{"knock_out", "Senseless"}, {"kill", "Dead"}}) {
        Play play("t = { at = A; script = ({ " + verb + " = g; }); }; g = { at = B; archetype = mortal; };");
        play.run.run(4.5);
        BOOST_TEST((play.world.stack(play["g"]).back().name == "Idle"));
        play.run.run(1);
        BOOST_TEST((play.world.stack(play["g"]).back().name == state.symbol));
        expect_part(story_of(play.run), verb == "kill" ? "T killed g." : "T knocked out g.");
    }
    Sandbox run(
        with_scene(R"(actors = { t = { at = (0, 0); script = ({ kill = late; }, { kill = g; }, { say = left; }); };
                                         g = { at = (5, 0); script = ({ walk = (99, 0); }); };
                                         late = { at = (0, 0); enters_at = 99; }; };)"));
    run.run(31);
    BOOST_TEST(story_of(run) == "late is not there, so t skips that step\nT gave up stalking g.\nT left.\n");
}
