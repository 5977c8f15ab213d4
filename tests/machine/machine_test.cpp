#include <stdexcept>

#include "support/stage.hpp"

// The rules of a lone machine are pinned by the traces in tests/cases. These tests cover the rest.
namespace {

struct Machines : Stage {
    /// A machine "m.plist" whose GLOBAL state has these handlers.
    void global(const std::string& handlers) { library.load_text("m.plist", "{ GLOBAL = { " + handlers + " }; }"); }
    std::string findings(Rules rules) const {
        std::vector<std::string> lines;
        for (const Diagnostic& finding : library.check(rules)) lines.push_back(finding.to_string());
        return join(lines);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(machines, Machines)

BOOST_AUTO_TEST_CASE(a_buffered_command_is_a_row_with_its_target) {
    global(R"(HIT = ("setSpeed: 2.5 knots");)");
    const AgentId ship = start().spawn("m", {.key = 7}), foe = world->spawn({}, {.position = {1, 2, 3}, .key = 9});
    world->send_priority(ship, "HIT", {.subject = foe});
    const Command expected{ship,
                           7,
                           Symbol::of("setSpeed:"),
                           Symbol::of("2.5 knots"),
                           TaskId::none,
                           foe,
                           9,
                           2.5,
                           {1, 2, 3},
                           CommandKind::command,
                           true};
    BOOST_TEST((world->drain_commands()[0] == expected));
}

BOOST_AUTO_TEST_CASE(a_callbacks_priority_reply_runs_inside_the_list) {
    global("UPDATE = (scan, after); FOUND = (aim);");
    library.add_command("scan", [](CommandContext& ctx) { ctx.send_priority(ctx.self(), "FOUND"); });
    start().spawn("m");
    run(0.125);
    BOOST_TEST(commands() == "aim, after");
}

BOOST_AUTO_TEST_CASE(a_failing_callback_stops_neither_its_list_nor_others) {
    global("\nUPDATE = (scan, after); MAIL = (read);");
    library.add_command("scan", [](CommandContext& ctx) {
        if (ctx.row().key == 1) throw std::runtime_error("jammed");
    });
    start().spawn("m", {.key = 1});
    world->post(world->spawn("m"), "MAIL");
    run(0.125);
    BOOST_TEST(commands() == "after, after, read");
    CHECK_SAYS(events(), "m.plist:2: fault: GLOBAL.UPDATE failed: jammed");
}

BOOST_AUTO_TEST_CASE(states_that_enter_each_other_give_one_fault_naming_the_cycle) {
    library.load_text(
        "once.plist",
        R"({ GLOBAL = { UPDATE = ("setStateTo: A"); }; A = { ENTER = ("setStateTo: B"); }; B = { ENTER = ("setStateTo: A"); }; })");
    library.load_text(
        "twice.plist",
        R"({ GLOBAL = { UPDATE = ("setStateTo: A"); }; A = { ENTER = ("setStateTo: B", "setStateTo: B"); }; B = { ENTER = ("setStateTo: A", "setStateTo: A"); }; })");
    global("UPDATE = (alive);");
    start();
    for (const char* name : {"once", "twice", "m"}) world->spawn(name);
    run(0.125);
    BOOST_TEST(commands() == "alive");
    const auto faults = world->drain_events();
    BOOST_REQUIRE(faults.size() == 2U);
    for (const Event& fault : faults) CHECK_SAYS(fault.message, "in the cycle A.ENTER -> B.ENTER -> A.ENTER");
}

BOOST_AUTO_TEST_CASE(escorts_hear_a_leader_that_jumps_out) {
    define(R"(machines = {
        leader = { GLOBAL = { UPDATE = ("findNearest: Escort"); TARGET_FOUND = ("priorityMessageTarget: FOLLOW", removeSelf);
                              EXIT = ("priorityMessageTarget: GONE"); }; };
        escort = { GLOBAL = { FOLLOW = ("setTarget: sender", jumpAfter); GONE = ("setTarget: sender", mourn); }; }; };
        archetypes = { leader = { ai_type = leader; neighbor_radius = 5; }; };)");
    const AgentId leader = start().spawn("leader");
    world->spawn("escort", {.tags = {"Escort"}});
    run(0.125);
    BOOST_TEST(!world->is_alive(leader));
    const auto rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 3U);
    BOOST_TEST((rows[0].name == "jumpAfter" && rows[0].subject == leader));
    BOOST_TEST((rows[1].kind == CommandKind::removed && rows[1].agent == leader));
    BOOST_TEST((rows[2].name == "mourn" && rows[2].subject == leader));
}

BOOST_AUTO_TEST_CASE(agents_that_answer_each_other_for_ever_are_cut_short) {
    global(R"(PING = ("setTarget: sender", "priorityMessageTarget: PING", "priorityMessageTarget: PING");)");
    const AgentId first = start({.step_budget = 500}).spawn("m"), second = world->spawn("m");
    world->send_priority(first, "PING", {.sender = second});
    BOOST_TEST(world->waiting_events() == 2U);
    CHECK_SAYS(events(), "budget of 500 steps is spent, in the cycle PING -> GLOBAL.PING -> PING");
}

BOOST_AUTO_TEST_CASE(requests_to_the_mind_wait_for_the_outermost_handler) {
    global(
        R"(GO = ("rollD: 1", after); ROLL_1 = ("pushState: B", inner); EXIT = (bye); "RESTARTED won" = (cheer); RESTARTED = (sigh); END = (endState);)");
    script("B").enter = [](auto& ctx) { ctx.command("entered"); };
    script("B").on_message = [](auto& ctx, const Message& message) { ctx.end_state(message.name); };
    const AgentId agent = start().spawn("m");
    for (const char* message : {"GO", "won", "GO", "lost", "END"}) world->send_priority(agent, message);
    BOOST_TEST(commands() == "inner, after, entered, cheer, inner, after, entered, sigh, bye");
}

BOOST_AUTO_TEST_CASE(a_pause_holds_back_the_inbox_but_not_tasks) {
    global(
        R"(ENTER = ("pushTask: action nap timeout=1", "pauseAI: 60"); MAIL = (read); TASK_TIMED_OUT = (wake, resumeAI);)");
    world.emplace(library).post(world->spawn("m"), "MAIL");
    run(1.125);
    BOOST_TEST(commands() == "start nap, cancel nap, wake");
    run(0.125);
    BOOST_TEST(commands() == "read");
}

BOOST_AUTO_TEST_CASE(values_are_set_added_and_compared) {
    define("vocabulary = { values = (fuel); };");
    global(R"(ENTER = ("setValue: fuel 2"); LOW = (refuel, "addTag: Empty"); FINE = (fly);
              UPDATE = ("addValue: fuel -0.75 0 9", "compare: fuel <= 0 LOW FINE");)");
    const AgentId agent = start().spawn("m");
    run(0.375);
    BOOST_TEST(commands() == "fly, fly, refuel");
    BOOST_TEST(world->value(agent, "fuel") == 0);
    BOOST_TEST(world->has_tag(agent, "Empty"));
}

BOOST_AUTO_TEST_CASE(draws_are_uniform_unless_fixed) {
    global(R"(UPDATE = ("rollD: 3"); ROLL_1 = (one); ROLL_2 = (two); ROLL_3 = (three);)");
    start().spawn("m");
    run(300 * 0.125);
    const auto rows = world->drain_commands();
    for (const char* face : {"one", "two", "three"})
        BOOST_TEST(std::ranges::count(rows, Symbol::of(face), &Command::name) > 70);
    world->fix_draws({.roll = 4});
    run(0.25);
    BOOST_TEST(commands() == "two, two");
}

BOOST_AUTO_TEST_CASE(a_malformed_command_is_an_error_or_under_the_oolite_rules_a_warning) {
    for (const auto& [command, reason] : {std::pair{"pauseAI: 1,5", "write decimals with a point"},
                                          {"randomPauseAI: 1", "write 'randomPauseAI: SHORTEST LONGEST'"},
                                          {"say:hi", "put a space after the colon"},
                                          {"rollD: 0", "from 1 to"},
                                          {"setAlertLevel: 1 2", "one word too many"},
                                          {"setValue: x 1", "no value 'x'"},
                                          {"stopBehaviour", "does not work in this kind of State"},
                                          {"setTarget: enmy", "did you mean 'enemy'?"}}) {
        global(std::string("ENTER = (\"") + command + "\", fine);");
        CHECK_SAYS(findings(Rules::standard), "m.plist:1:23: error: ");
        CHECK_SAYS(findings(Rules::standard), reason);
        start({.rules = Rules::oolite}).spawn("m");
        BOOST_TEST(world->warnings().size() == 1U);
        BOOST_TEST(commands() == "fine");
    }
}

BOOST_AUTO_TEST_CASE(a_vocabulary_catches_typos_and_wins_over_our_additions) {
    define("vocabulary = { commands = (performAttack, endState); tasks = (walk); aliases = { strike = performAttack; "
           "}; };");
    global(R"(ENTER = (performAtack, "pushTask: movement wlak");)");
    CHECK_SAYS(findings(Rules::standard), "unknown command 'performAtack'; did you mean 'performAttack'?");
    CHECK_SAYS(findings(Rules::standard), "unknown task 'wlak'; did you mean 'walk'?");
    global("ENTER = (strike, endState);");
    BOOST_TEST(stack(start().spawn("m")) == "m.plist");
    BOOST_TEST(commands() == "performAttack, endState");
}

BOOST_AUTO_TEST_CASE(a_missing_state_or_machine_is_a_warning_and_then_an_event) {
    global(R"(ENTER = ("setStateTo: GLOBLA", "setAITo: gone.plist", "setAITo: pirate.js");)");
    const AgentId agent = start().spawn("m");
    BOOST_REQUIRE(world->warnings().size() == 2U);
    CHECK_SAYS(world->warnings()[0].message, "did you mean 'GLOBAL'?");
    const auto found = world->drain_events();
    BOOST_REQUIRE(found.size() == 3U);
    BOOST_TEST(
        (found[1].kind == EventKind::missing && found[2].kind == EventKind::script && found[2].message == "pirate.js"));
    BOOST_TEST(text(world->stack(agent)[0].machine) == "nullAI.plist");
}

BOOST_AUTO_TEST_CASE(the_host_steers_machines_but_not_the_mind) {
    library.load_text("m.json", R"({"GLOBAL": {}, "FAR AWAY": {"ENTER": ["arrive"], "UPDATE": "look"}})");
    const AgentId agent = start().spawn("m.plist");
    world->control_machine(agent, "setStateTo: FAR AWAY");
    world->control_machine(agent, "pauseAI: 1");
    run(1.125);
    BOOST_TEST(commands() == "arrive, look");
    CHECK_REFUSES(world->control_machine(agent, "pushState: m"), "not a built-in that steers a machine");
    CHECK_REFUSES(world->control_machine(agent, "pauseAI: soon"), "must be a number");
    CHECK_REFUSES(world->control_machine(world->spawn(), "exitAI"), "is not a Machine");
}

// Untraced machines take a short cut until a callback uses its context.
BOOST_AUTO_TEST_CASE(a_callback_finds_the_same_context_whether_or_not_its_agent_is_traced) {
    global("UPDATE = (quiet,\n probe,\n row,\n probe); PING = (pong);");
    library.add_command("quiet", [](CommandContext&) {});
    library.add_command("probe", [](CommandContext& ctx) {
        switch (ctx.row().key % 7) {
        case 0: throw std::runtime_error("thrown");
        case 1: return ctx.fail("failed");
        case 2: return ctx.send_priority(ctx.self(), "PING");
        case 3: return ctx.post(ctx.self(), "PING");
        case 4: return ctx.command("told", {.number = ctx.dt() + ctx.random()});
        case 5: return ctx.remove(ctx.self());
        default: return;
        }
    });
    const auto play = [&](bool traced) {
        World game(library);
        if (traced) game.start_tracing();
        for (std::uint64_t key = 1; key <= 150; ++key) game.spawn("m", {.key = key});
        for (const double dt : {0.125, 0.25, 0.125}) game.tick(dt);
        std::vector<std::string> told;
        for (const Event& event : game.drain_events()) told.push_back(event.to_string());
        const auto rows = game.drain_commands();
        return std::tuple(told, std::vector(rows.begin(), rows.end()), game.state_hash());
    };
    const auto untraced = play(false);
    BOOST_TEST((untraced == play(true)));
    CHECK_SAYS(std::get<0>(untraced).at(0), "m.plist:2: fault: failed");
}

BOOST_AUTO_TEST_CASE(expressions_and_claims_work_alike_whether_or_not_an_agent_is_traced) {
    define(
        R"m(vocabulary = { values = (sum); world_values = (total); blackboard = (spot); claims = (sit); spawns = (chair); };
        archetypes = { chair = { tags = (Chair); }; sitter = { ai_type = m; neighbor_radius = 9; }; };
        machines = { m = {
            GLOBAL = { ENTER = ("setStateTo: CHILD");
                UPDATE = (first, "addValue: sum (dt + random + count(Chair))", "addValue: world.total (sum)",
                          "check: (random < 0.2) SIT OTHER", "check: (spot.known and world.total > 9) KNOWN", last);
                OTHER = ("check: (random < 0.05) BUILD", "pauseAI: (random / 4)"); BUILD = ("spawn: chair");
                SIT = ("findNearest: Chair where (target.claims < 2)"); TARGET_FOUND = ("remember: spot", "claim: sit (sum)");
                CLAIMED = (sat); CLAIM_REFUSED = (stood); KNOWN = ("release: sit", "forget: spot", left); SPAWNED = (built); };
            CHILD = { SETTINGS = { parent = GLOBAL; }; }; }; };)m");
    const auto play = [&](bool traced) {
        World game(library);
        if (traced) game.start_tracing();
        for (int chair = 0; chair < 5; ++chair) game.spawn("chair");
        for (int sitter = 0; sitter < 70; ++sitter) game.spawn(sitter % 10 == 0 ? "m" : "sitter");
        for (int tick = 0; tick < 24; ++tick) game.tick(0.0625);
        const auto rows = game.drain_commands();
        return std::tuple(std::vector(rows.begin(), rows.end()), game.drain_events().size(), game.state_hash());
    };
    const auto untraced = play(false);
    BOOST_TEST((untraced == play(true)));
    for (const char* name : {"sat", "stood", "left", "built"})
        BOOST_TEST(std::ranges::count(std::get<0>(untraced), Symbol::of(name), &Command::name) > 0, name);
}

BOOST_AUTO_TEST_SUITE_END()
