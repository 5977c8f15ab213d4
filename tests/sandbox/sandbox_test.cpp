#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

import mindstack.sandbox;

#include "scene_tools.hpp"

using namespace mindstack;

BOOST_AUTO_TEST_CASE(a_mistake_in_a_scene_is_a_located_error) {
    const std::map<std::string, std::string> mistakes{
        {"map = (\"###\",\n\"##\");",
         "s.plist:3:1: error: the map is ragged: this row has 2 tiles, and the first has 3"},
        {"map = (\"#?#\");", "s.plist:2:10: error: this is not a tile"},
        {"map = (\"A.A\");", "s.plist:2:11: error: the mark 'A' is already on the map"},
        {"map = (\"\");", "s.plist:2:8: error: each row of the map must be a string"},
        {"map = (\"" + std::string(513, '.') + "\");", "a map has at most 512 tiles each way"},
        {"map = (\"#.\"); actors = { a = { at = (0.5, 0.5); }; };", "s.plist:2:37: error: actor 'a' is inside a wall"},
        {"map = (\"#.\"); actors = { a = { at = (9, 9); }; };", "actor 'a' is inside a wall, or off the map"},
        {"actors = { a = { at = (0, 0); archetype = gaurd; }; };",
         "s.plist:2:43: error: there is no archetype or State 'gaurd'; did you mean 'guard'?"},
        {"actors = { a = { at = Q; }; };", "s.plist:2:23: error: there is no mark or place 'Q'"},
        {"actors = { a = { }; };", "actor 'a' needs the key 'at'"},
        {"actors = { a = { at = (0, 0); count = 1e9; }; };", "'count' must be a whole number from 0 to"},
        {"actors = { a = { at = (0, 0); names = (b, b); }; };", "two actors are called 'b'"},
        {"actors = { a = { at = (0, 0); script = ({ wait = 1; leave = yes; }); }; };", "this must do one thing"},
        {"actors = { a = { at = (0, 0); script = ({ wait = 1; loudness = 3; }); }; };", "does not go with 'wait'"},
        {"events = ({ time = 1; post = HELLO; to = nobody; });", "there is no actor 'nobody'"},
        {"events = ({ time = 1; stimulus = bdoy; to = (); });", "there is no stimulus 'bdoy'; did you mean 'body'?"},
        {"events = ({ time = 1; walk = (0, 0); });", "unknown key 'walk' in an event"},
        {"spawned = { gaurd = {}; };", "s.plist:2:13: error: there is no archetype or State 'gaurd'; did you mean"},
        {"spawned = { guard = { at = (0, 0); }; };", "unknown key 'at' in spawned 'guard'"},
        {"retell_after = -1;", "'retell_after' must be"},
        {"secnods = 3;", "did you mean 'seconds'?"}};
    for (const auto& mistake : mistakes)
        expect_part(refusal([&] { Sandbox run(with_scene(mistake.first)); }), mistake.second);
    expect_part(refusal([] { Sandbox run{Library()}; }), "no file has a 'scenes' section");
    expect_part(refusal([] { Sandbox run(with_scene(""), {.name = "t"}); }), "there is no scene 't'; name one of: s");
    expect_part(refusal([] { Sandbox(with_scene("")).run(-1); }), "from 0 to 1e9 seconds");
}

BOOST_AUTO_TEST_CASE(an_unreachable_goal_fails_its_task_and_the_guard_moves_on) {
    Sandbox run(with_scene(R"(map = ("A...#X#",
                                     "###.###",
                                     "B...###");
                              actors = { g = { archetype = guard; at = A; route = (A, X, B); }; };)"));
    float nearest = 100;
    for (int tick = 0; tick < 450; ++tick) {
        run.step();
        nearest = std::min(nearest, distance(run.world().position(actor(run, "g")), {0.5F, 2.5F, 0}));
    }
    BOOST_TEST(nearest < 0.2F);
    BOOST_TEST(run.summary().counts.at("tasks_failed") == 1U);
}

BOOST_AUTO_TEST_CASE(walls_hide_shadows_dim_and_walls_muffle) {
    const auto alert_with = [](const std::string& row, const std::string& more) {
        Sandbox run(with_scene("map = (\"" + row + "\"); actors = { g = { archetype = guard; at = G; }; " + more));
        run.run(0.2);
        return run.world().alert_level(actor(run, "g"));
    };
    const std::string thief = "t = { at = T; tags = Player; }; };", noise = "}; events = ({ time = 0; sound = T; });";
    BOOST_TEST(alert_with("G....T", thief) > 4);
    BOOST_TEST(alert_with("G.#..T", thief) == 0);
    BOOST_TEST(alert_with("G...:T", thief) == 0);
    BOOST_TEST(alert_with("G...,T", thief) > 0);
    BOOST_TEST(alert_with("G...,T", thief) < alert_with("G....T", thief) / 2);
    // A wall lets 0.6 through, which is 4.4 decibels less.
    BOOST_TEST(alert_with("G....T", noise) - alert_with("G.#..T", noise) == 4.437, boost::test_tools::tolerance(0.01));
}

BOOST_AUTO_TEST_CASE(a_body_that_steers_turns_no_faster_than_asked_while_it_moves_forward) {
    Sandbox run(with_scene("actors = { e = { archetype = enemy; at = (0, 0); route = ((-3, 0), (4, 1)); }; };"));
    World& world = run.world();
    const AgentId enemy = actor(run, "e");
    for (int tick = 0; tick < 600; ++tick) {
        const Vec3 was = world.position(enemy), faced = world.facing(enemy);
        run.step();
        const Vec3 moved = world.position(enemy) - was;
        BOOST_TEST_REQUIRE(dot(faced, world.facing(enemy)) >= cos_degrees(120.1 / 30));
        BOOST_TEST_REQUIRE(dot(moved, world.facing(enemy)) >= 0.999F * length(moved));
        if (tick == 0) BOOST_TEST(moved.x > 0);
    }
    BOOST_TEST(run.summary().counts.at("tasks_succeeded") >= 3U);
}

BOOST_AUTO_TEST_CASE(a_stock_guard_catches_a_thief_and_the_story_says_so) {
    Sandbox run(with_scene(R"(places = { "the yard" = (5, 0); };
        actors = { Ada = { archetype = guard; at = (0, 0); };
                   "</script>" = { at = (5, 0); tags = Player; health = 2; enters_at = 1; }; };)"),
                {.narrate = true});
    run.run(120);
    expect_part(story_of(run), "Ada saw </script> near the yard and gave chase.\nAda hit </script>.\n"
                               "Ada brought down </script>.\n");
    BOOST_TEST(run.summary().counts.at("catches") == 1U);
    BOOST_TEST(run.summary().counts.at("hits") == 2U);
    BOOST_TEST(length(run.world().position(actor(run, "Ada"))) <= 1);
}

BOOST_AUTO_TEST_CASE(events_come_on_time_and_unknown_rows_are_told_once) {
    Sandbox run(
        with_scene(
            R"(actors = { m = { archetype = m; at = (0, 0); count = 2; }; g = { archetype = guard; at = (0, 0); }; };
        events = ({ time = 3; remove = "m 1"; }, { time = 1; post = GO; to = m; say = "a bell rang"; },
                  { time = 2; stimulus = door; to = g; at = (3, 0); });)",
            R"(machines = { m = { GLOBAL = { GO = (dance, "pushTask: action bow 0.5");
                                                            TASK_SUCCEEDED = ("say: bowed"); }; }; };)"),
        {.narrate = true});
    run.run(4);
    BOOST_TEST(story_of(run) == "A bell rang.\nthe sandbox has no command 'dance', so it does nothing\n"
                                "the sandbox has no task 'bow', so it only lets its time pass\nM 1 and m 2 bowed.\n"
                                "G noticed something (door) and went to search.\n");
    BOOST_TEST(run.story().front().time == 1, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(run.summary().counts.at("unknown_rows") == 4U);
    BOOST_TEST((actor(run, "m 1") == AgentId::none));
}

BOOST_AUTO_TEST_CASE(an_agent_that_the_user_spawns_is_played_too) {
    Sandbox run(with_scene(""));
    const AgentId guard = run.world().spawn("guard", {.route = {{3, 0, 0}}});
    run.run(5);
    BOOST_TEST(run.world().position(guard).x > 2.8F);
    BOOST_TEST(run.summary().states.at("Idle") == 5);
}

BOOST_AUTO_TEST_CASE(an_agent_that_another_spawns_has_a_body_from_its_first_task_and_keeps_it_in_a_save) {
    const Library library = with_scene(
        R"(actors = { hen = { archetype = hen; at = (0, 0); }; "chick 1" = { at = (9, 0); tags = (Landmark, Corn); }; };
           spawned = { chick = { walk_speed = 2; needs = { hunger = 0.1; }; }; };
           events = ({ time = 1; post = LAY; to = hen; });
           phrases = { "spawn: chick" = "hatched {target}"; };)",
        R"(vocabulary = { spawns = (chick); };
           archetypes = { chick = { ai_type = peck; neighbor_radius = 1; }; };
           machines = { hen = { GLOBAL = { LAY = ("spawn: chick"); }; };
                        peck = { GLOBAL = { ENTER = ("findNearest: Corn"); TARGET_FOUND = ("pushTask: movement walkTo");
                                            TASK_SUCCEEDED = ("say: ate"); }; }; };)");
    Sandbox run(library, {.record = RecorderOptions{}});
    SandboxSnapshot before;
    run.snapshot(before);
    run.run(2);
    run.restore(before);
    run.run(2);
    Sandbox resumed(library, run.save());
    for (Sandbox* each : {&run, &resumed}) {
        const AgentId chick = actor(*each, "chick 2");
        const float start = each->world().position(chick).x;
        each->run(1);
        BOOST_TEST(each->world().position(chick).x - start == 2, boost::test_tools::tolerance(1e-3F));
        BOOST_TEST(each->world().value(chick, "hunger") > 0.15F);
        each->run(3);
    }
    BOOST_TEST(story_of(run) == "Hen hatched chick 2.\nChick 2 ate.\n");
    BOOST_TEST((resumed.summary() == run.summary()));
}

BOOST_AUTO_TEST_CASE(spawns_between_ticks_and_spawns_that_go_at_once_are_told_too) {
    Sandbox run(with_scene("actors = { pond = { archetype = pond; at = (0, 0); }; };",
                           R"(vocabulary = { spawns = (frog, mayfly); };
        machines = { pond = { GLOBAL = { ENTER = ("spawn: frog", "spawn: mayfly"); }; };
                     frog = { GLOBAL = { ENTER = ("say: croaked"); }; }; mayfly = { GLOBAL = { ENTER = (removeSelf); }; }; };)"));
    run.run(1);
    BOOST_TEST(story_of(run) == "Pond spawned frog 1.\nFrog 1 croaked.\nPond spawned mayfly 2.\n");
    BOOST_TEST(run.actors().size() == 2U);
    BOOST_TEST(run.summary().counts.at("departures") == 1U);
}

BOOST_AUTO_TEST_CASE(what_is_portable_and_in_reach_is_carried_until_the_task_ends) {
    const auto play = [](const std::string& box) {
        const Library library = with_scene(
            "actors = { porter = { archetype = porter; at = (0, 0); route = ((8, 0)); }; box = { tags = (Box); " + box +
                " }; }; events = ({ time = 3; post = DROP; to = porter; });",
            R"(archetypes = { porter = { ai_type = port; neighbor_radius = 9; }; };
               machines = { port = { GLOBAL = { UPDATE = ("findNearest: Box"); TARGET_FOUND = ("setStateTo: GO"); };
                   GO = { ENTER = ("pushTask: action carry", "setTarget: next_waypoint", "pushTask: movement walkTo");
                          DROP = ("clearTasks: action"); "TASK_FAILED carry" = ("say: could not reach"); }; }; };)");
        Sandbox first(library);
        first.run(2);
        Sandbox run(library, first.save());
        run.run(8);
        return std::pair(run.world().position(actor(run, "box")).x, story_of(first));
    };
    BOOST_TEST(std::abs(play("at = (1, 0); portable = yes;").first - 4.2F) < 0.3F);
    const auto far = play("at = (3, 0); portable = yes;"), fixed = play("at = (1, 0);");
    BOOST_TEST(far.first == 3);
    expect_part(far.second, "Porter could not reach.");
    BOOST_TEST(fixed.first == 1);
    expect_part(fixed.second, "no task 'carry' for what is not portable");
}

BOOST_AUTO_TEST_CASE(a_job_is_told_by_its_behaviour_and_a_deed_is_retold_when_the_scene_says) {
    const auto story_with = [](const std::string& keys) {
        Sandbox run(with_scene(R"(actors = { Ann = { archetype = day; at = (0, 0); }; };
                                  phrases = { DIG = "dug"; };)" +
                                   keys,
                               R"(brains = { day = { behaviours = { garden = { run = plant; cooldown = 8; }; }; }; };
            machines = { plant = { GLOBAL = { UPDATE = ("setStateTo: DIG"); }; DIG = { UPDATE = ("setStateTo: SOW"); };
                                   SOW = { UPDATE = (endState); }; }; };)"));
        run.run(20);
        return story_of(run);
    };
    const std::string once = "Ann chose garden.\nAnn dug.\n";
    BOOST_TEST(story_with("") == once + once + once);
    BOOST_TEST(story_with("retell_after = 12;") == once + once);
}

BOOST_AUTO_TEST_CASE(a_damaged_save_is_refused_with_the_reason) {
    const Library library = with_scene("actors = { g = { archetype = guard; at = (0, 0); route = ((5, 5)); }; };");
    Sandbox run(library);
    run.run(1);
    const std::vector<std::byte> save = run.save();
    const auto load = [&](std::span<const std::byte> bytes) { return refusal([&] { Sandbox copy(library, bytes); }); };
    for (std::size_t at = 0; at < save.size(); ++at) {
        std::vector<std::byte> flipped = save;
        flipped[at] ^= std::byte{4};
        BOOST_TEST_REQUIRE(load(flipped) != "nothing is refused");
        BOOST_TEST_REQUIRE(load(std::span(save).first(at)) != "nothing is refused");
        if (at == 8) expect_part(load(flipped), "format version 6");
    }
    expect_part(load(std::span(save).first(100)), "truncated or corrupted");
    expect_part(load(run.world().save()), "not the save of a sandbox run");
    expect_part(refusal([&] { Sandbox copy(Library(), save); }), "the save is of another scene, 's'");
}

BOOST_AUTO_TEST_CASE(a_wall_built_since_a_save_is_walked_around) {
    const std::string actors = "actors = { w = { at = A; script = ({ walk = B; }); }; };";
    Sandbox before(with_scene(R"(map = ("A.....B", ".......");)" + actors));
    before.run(0.5);
    Sandbox after(with_scene(R"(map = ("A..#..B", ".......");)" + actors), before.save());
    for (int tick = 0; tick < 300; ++tick) {
        after.step();
        const Vec3 at = after.world().position(actor(after, "w"));
        BOOST_TEST_REQUIRE((at.x < 3 || at.x >= 4 || at.y >= 1));
    }
    BOOST_TEST(after.world().position(actor(after, "w")).x > 6.3F);
}

// Never write these saves again: every later release must load them. Each has its own copy of its definitions.
BOOST_AUTO_TEST_CASE(the_saves_of_format_1_load_and_run) {
    struct Kept {
        std::string scene;
        double seconds;
        std::string actor, stack;
    };
    for (const Kept& kept : {Kept{"heist", 58, "Ada", "Idle Suspicious Searching AgitatedSearching Combat/chase "},
                             {"patrol", 22, "Blue", "enemy/Chase Chase "},
                             {"convoy", 30, "Kestrel", "escortAI.plist/INTERCEPT "},
                             {"village", 30, "Cuthbert", "villager/find_bed "}}) {
        BOOST_TEST_INFO_SCOPE(kept.scene);
        const std::string folder = MINDSTACK_SOURCE_DIR "/tests/saves/v1/" + kept.scene;
        std::ifstream file(folder + "/run.save", std::ios::binary);
        const std::string save(std::istreambuf_iterator<char>(file), {});
        Sandbox run(Library(folder), std::as_bytes(std::span(save)), {.narrate = false});
        World& world = run.world();
        BOOST_TEST(world.load_report().states_dropped == 0U);
        BOOST_TEST(run.summary().seconds == kept.seconds);
        std::string stack;
        for (const StateInfo& state : world.stack(actor(run, kept.actor))) {
            stack += world.text(state.name);
            if (state.activity && (state.rung < 0 || state.kind == StateKind::brain))
                (stack += '/') += world.text(state.activity);
            stack += ' ';
        }
        BOOST_TEST(stack == kept.stack);

        const std::uint64_t tasks_done = run.summary().counts.at("tasks_succeeded");
        run.run(20);
        BOOST_TEST(run.summary().counts.at("tasks_succeeded") > tasks_done);
        BOOST_TEST(story_of(run) == "");
    }
}
