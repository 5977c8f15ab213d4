#include "support/guards.hpp"

namespace {

/// A sentry whose three lowest rungs say how it came to them.
struct Barker : Guards {
    AgentId agent{};

    Barker() {
        define(R"(
            ladders = { loud = { like = five; rungs = {
                0 = { on_rise = (rise0); on_fall = (fall0); };
                1 = { on_rise = (rise1); on_fall = (fall1); };
                2 = { on_rise = (rise2); on_fall = (fall2); }; }; }; };
            archetypes = { barker = { like = sentry; ladder = loud; }; };)");
    }
    std::string move_to(double level) {
        world->set_alert_level(agent, level);
        world->tick(0);
        return commands();
    }
    void begin() {
        agent = start().spawn("barker");
        BOOST_TEST(commands() == "rise0");
    }
    std::string mistake_in(const std::string& ladders) {
        return refusal([&] {
            define("ladders = { " + ladders + " };");
            start();
        });
    }
};

std::string findings_in(const std::string& sections) {
    std::vector<std::string> lines;
    const std::vector<SourceFile> files{{"a.plist", "{ mindstack = 1; " + sections + " }"}};
    for (const Finding& found : lint(Library(), files, {})) lines.push_back(found.rule + ' ' + found.where);
    return join(lines);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(rungs, Barker)

BOOST_AUTO_TEST_CASE(a_rung_runs_the_list_for_the_side_from_which_the_agent_came) {
    begin();
    BOOST_TEST(move_to(7) == "rise1");
    BOOST_TEST(move_to(8) == "");
    BOOST_TEST(move_to(12) == "rise2");
    BOOST_TEST(move_to(7) == "fall1");
    BOOST_TEST(move_to(0) == "fall0");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_rung_that_is_passed_through_runs_nothing) {
    begin();
    BOOST_TEST(move_to(20) == "");
    BOOST_TEST(move_to(7) == "fall1");
    BOOST_TEST(move_to(20) == "");
    BOOST_TEST(move_to(0) == "fall0");
}

BOOST_AUTO_TEST_CASE(coming_back_from_a_state_off_the_ladder_is_no_arrival) {
    script("Flee").think = [](auto& ctx) { ctx.end_state(); };
    begin();
    move_to(7);
    world->send_priority(agent, "KNOCKED_OUT");
    BOOST_TEST(move_to(7) == "");
    BOOST_TEST(stack(agent) == "Idle, Suspicious");
}

BOOST_AUTO_TEST_CASE(a_fall_by_way_of_a_state_off_the_ladder_survives_a_save) {
    script("Searching").enter = [](auto& ctx) { ctx.switch_state("Flee"); };
    script("Flee").on_message = [](auto& ctx, auto&) { ctx.end_state(); };
    begin();
    BOOST_TEST(move_to(12) == "rise2");
    BOOST_TEST(move_to(7) == "");
    const std::uint64_t hash = world->state_hash();
    world->load_in_place(world->save());
    BOOST_TEST(world->state_hash() == hash);
    world->send_priority(agent, "CALM");
    BOOST_TEST(commands() == "fall1");
}

BOOST_AUTO_TEST_CASE(a_list_that_a_reload_adds_runs_for_an_agent_that_is_already_above_it) {
    agent = start().spawn("sentry");
    move_to(12);
    define("archetypes = { sentry = { ladder = loud; }; };");
    world->reload();
    BOOST_TEST(move_to(7) == "fall1");
}

BOOST_AUTO_TEST_CASE(a_list_follows_its_state_s_entry_and_the_state_hears_its_replies) {
    define(R"x(machines = { M = { GLOBAL = { ENTER = (entered); YES = (answered); }; }; };
        ladders = { loud = { rungs = ({ state = M; on_rise = ("check: (alert_level == 0) YES", rise0, "pushTask: action sit"); }); }; };)x");
    start().start_tracing();
    agent = world->spawn("barker");
    run(0.125);
    BOOST_TEST(commands() == "entered, rise0, answered, start sit");
    const auto trace = world->trace();
    BOOST_TEST(std::ranges::count(trace, Symbol::of("loud.0.on_rise"), &TraceRecord::cause) == 1);
}

BOOST_AUTO_TEST_CASE(a_hound_spares_its_owner_and_nobody_else_of_that_faction) {
    define(R"(
        factions = { pack = { enemies = (town); }; };
        ladders = { hound = { like = guard; rungs = { 0 = { on_rise = ("findNearest: Owner", "setValue: target.stance friendly"); }; }; }; };
        archetypes = { hound = { like = guard; ladder = hound; faction = pack; }; };)");
    start().spawn({}, {.position = {2, 0, 0}, .tags = {"Owner"}, .faction = "town"});
    agent = world->spawn("hound");
    run(3);
    BOOST_TEST(world->alert_level(agent) == 0);
    const AgentId stranger = world->spawn({}, {.position = {3, 0, 0}, .faction = "town"});
    run(3);
    BOOST_TEST((world->memory(agent).enemy == stranger));
}

BOOST_AUTO_TEST_CASE(an_heir_changes_single_rungs_and_inherits_the_rest) {
    define(
        R"(ladders = { quiet = { like = loud; maximum = 50; rungs = { 1 = { state = Flee; threshold = 3; on_rise = (); }; }; }; };
              archetypes = { mouse = { ladder = quiet; }; };)");
    agent = start().spawn("mouse");
    BOOST_TEST(world->archetype(agent).thresholds == (std::vector<double>{0, 3, 10, 18, 23, 50}));
    BOOST_TEST(move_to(4) == "rise0");
    BOOST_TEST(stack(agent) == "Idle, Flee");
    BOOST_TEST(move_to(12) == "rise2");
    BOOST_TEST(move_to(4) == "fall1");
    BOOST_TEST(world->archetype(world->spawn("barker")).thresholds[1] == 6);
}

BOOST_AUTO_TEST_CASE(mistakes_are_located) {
    CHECK_SAYS(mistake_in("a = { like = fiev; };"),
               "there is no ladder 'fiev' for it to be like; did you mean 'five'?");
    CHECK_SAYS(mistake_in("a = { like = b; }; b = { like = a; };"), "and so like itself");
    CHECK_SAYS(mistake_in("a = { like = five; rungs = { 5 = {}; }; };"), "has rungs 0 to 4, and no rung '5'");
    CHECK_SAYS(mistake_in("a = { like = five; rungs = { 1 = { treshold = 1; }; }; };"), "did you mean 'threshold'?");
    CHECK_SAYS(mistake_in("a = { like = five; rungs = { 1 = { threshold = 11; }; }; };"), "thresholds must rise");
    CHECK_SAYS(mistake_in("a = { rungs = { 0 = { state = Idle; }; }; };"), "'rungs' must be an array");
    CHECK_SAYS(mistake_in("a = { rungs = ({ state = Idle; on_fall = {}; }); };"), "each of 'on_fall' must be a name");
    const std::string foreign = mistake_in(R"(a = { like = five; rungs = { 1 = { on_rise = ("pauseAI: 1"); }; }; };)");
    CHECK_SAYS(foreign, "'pauseAI:' does not work in this kind of State");
    CHECK_SAYS(foreign, "test.plist:1");
}

BOOST_AUTO_TEST_CASE(what_ladders_inherit_counts_towards_the_limit_on_copies) {
    std::string ladders = "l0 = { rungs = ({ state = Idle; on_rise = (bark";
    for (int command = 0; command < 10'000; ++command) ladders += ", bark";
    ladders += "); }); };";
    for (int heir = 1; heir < 30; ++heir)
        for (int twin = 0; twin < 10; ++twin) ladders += 'l' + std::to_string(10 * heir + twin) + " = { like = l0; };";
    CHECK_SAYS(mistake_in(ladders), "values in all, which is the limit");
}

BOOST_AUTO_TEST_CASE(lint_checks_their_commands_and_knows_what_they_send) {
    const auto with = [](const std::string& list) {
        return findings_in(R"(vocabulary = { commands = (bark); messages = (HELLO); };
            machines = { M = { GLOBAL = { UP = (bark); ROLL_2 = (bark); }; }; };
            ladders = { a = { like = guard; rungs = { 1 = { state = M; on_rise = ()" +
                           list + "); }; }; }; };");
    };
    const std::string sends = R"("messageSelf: UP", "rollD: 2")";
    BOOST_TEST(with(sends) == "");
    BOOST_TEST(with(sends + ", brak") == "unknown-command a.1.on_rise");
    BOOST_TEST(with(sends + R"(, "pushState: Nowhere")") == "missing-state a.1.on_rise");
    BOOST_TEST(with("bark") == "dead-handler GLOBAL.UP, dead-handler GLOBAL.ROLL_2");
}

BOOST_AUTO_TEST_SUITE_END()
