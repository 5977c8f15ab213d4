#include "support/allocations.hpp"
#include "support/stage.hpp"

// A state's settings: its parent, its timeout and its own tasks; and the clock behind `time_in_state`.
namespace {

struct Settled : Stage {
    AgentId agent = AgentId::none;

    void machine(const std::string& states, const std::string& name = "m") {
        library.load_text(name + ".plist", "{ " + states + " }");
    }
    /// Spawns "m" in a state, and forgets the commands that it gave on the way.
    void begin_in(const std::string& state) {
        agent = start().spawn("m", {.key = 1});
        go(state);
    }
    std::string steer(const std::string& command) {
        world->control_machine(agent, command);
        return commands();
    }
    std::string go(const std::string& state) { return steer("setStateTo: " + state); }
    std::string tell(const char* message) {
        world->send_priority(agent, message);
        return commands();
    }
    std::string after(double seconds, double dt = 0.125) {
        run(seconds, dt);
        return commands();
    }
    std::string tasks() {
        std::vector<std::string> names;
        for (const TaskInfo& task : world->tasks(agent)) names.push_back(text(task.name));
        return join(names);
    }
    std::string findings(Rules rules = Rules::standard) const {
        std::vector<std::string> lines;
        for (const Diagnostic& finding : library.check(rules)) lines.push_back(finding.to_string());
        return join(lines);
    }
};

/// A state that gives "in NAME" and "out NAME" as commands.
std::string framed(const std::string& name, const std::string& settings, const std::string& handlers = "") {
    return name + " = { SETTINGS = { " + settings + " }; ENTER = (\"in: " + name + "\"); EXIT = (\"out: " + name +
           "\"); " + handlers + " }; ";
}

std::string family() {
    return "GLOBAL = {}; " + framed("TOP", "", "END = (endState);") + framed("MID", "parent = TOP;") +
           framed("A", "parent = MID;") + framed("B", "parent = MID;") + framed("C", "parent = TOP;") +
           framed("FAR", "");
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(parents, Settled)

BOOST_AUTO_TEST_CASE(a_parents_enter_and_exit_frame_its_childrens) {
    machine(family());
    agent = start().spawn("m");
    BOOST_TEST(go("A") == "in: TOP, in: MID, in: A");
    BOOST_TEST(go("B") == "out: A, in: B");
    BOOST_TEST(go("B") == "out: B, in: B");
    BOOST_TEST(go("MID") == "out: B, out: MID, in: MID");
    BOOST_TEST(go("A") == "in: A");
    BOOST_TEST(go("C") == "out: A, out: MID, in: C");
    BOOST_TEST(go("FAR") == "out: C, out: TOP, in: FAR");
    go("A");
    BOOST_TEST(activity(agent) == "A");
    BOOST_TEST(tell("END") == "out: A, out: MID, out: TOP");
}

BOOST_AUTO_TEST_CASE(global_may_have_a_parent_or_be_one) {
    machine(framed("GLOBAL", "parent = ROOT;") + framed("ROOT", "") + framed("A", "parent = GLOBAL;"));
    agent = start().spawn("m");
    BOOST_TEST(commands() == "in: ROOT, in: GLOBAL");
    BOOST_TEST(go("A") == "in: A");
}

BOOST_AUTO_TEST_CASE(the_nearest_state_with_a_handler_gets_the_message) {
    machine(R"(GLOBAL = {};
        TOP = { UPDATE = (watch); HIT = (flinch); MAIL = (file); "TASK_SUCCEEDED walk" = (arrived); GO = ("pushTask: movement walk"); };
        MID = { SETTINGS = { parent = TOP; }; MAIL = (read); };
        A = { SETTINGS = { parent = MID; }; };
        DEAF = { SETTINGS = { parent = MID; }; UPDATE = (); HIT = (); TASK_SUCCEEDED = (shrug); };)");
    const auto finish_a_walk = [&] {
        tell("GO");
        after(0.125);
        world->finish_task(world->open_host_tasks().at(0).task);
        return after(0.125);
    };
    begin_in("A");
    BOOST_TEST(tell("HIT") + ' ' + tell("MAIL") + ' ' + after(0.125) == "flinch read watch");
    BOOST_TEST(finish_a_walk() == "arrived, watch");
    go("DEAF");
    BOOST_TEST(tell("HIT") + after(0.25) == "");
    BOOST_TEST(finish_a_walk() == "shrug");
}

BOOST_AUTO_TEST_CASE(a_change_in_a_parents_enter_stands) {
    machine(R"(GLOBAL = {};
        SHUT = { ENTER = ("setStateTo: FAR"); EXIT = (unshut); };
        FIRST = { ENTER = (first, "setStateTo: ONE"); };
        SLOW = { ENTER = ("pauseAI: 1"); UPDATE = (awake); };)" +
            framed("A", "parent = SHUT;") + framed("FAR", "") + framed("ONE", "parent = FIRST;") +
            framed("TWO", "parent = FIRST;") + framed("B", "parent = SLOW;"));
    agent = start().spawn("m");
    BOOST_TEST(go("A") == "unshut, in: FAR");
    BOOST_TEST(go("TWO") == "out: FAR, first, in: ONE");
    BOOST_TEST(go("TWO") == "out: ONE, in: TWO");
    go("B");
    BOOST_TEST(after(1) == "");
    BOOST_TEST(after(0.125) == "awake");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_change_in_exit_is_passed_through) {
    define("vocabulary = { values = (once); };");
    machine(family() + R"(D = { SETTINGS = { parent = MID; };
        EXIT = ("addValue: once 1", "compare: once == 1 DETOUR"); DETOUR = ("setStateTo: C"); };
        STUCK = { SETTINGS = { parent = MID; }; EXIT = ("setStateTo: STUCK"); };)");
    begin_in("D");
    BOOST_TEST(go("FAR") == "out: MID, in: C, out: C, out: TOP, in: FAR");
    BOOST_TEST(events() == "");
    go("STUCK");
    BOOST_TEST(go("FAR") == "out: MID, out: TOP, in: FAR");
    CHECK_SAYS(events(), "in the cycle STUCK.EXIT -> STUCK.EXIT");
}

BOOST_AUTO_TEST_CASE(suspending_or_covering_leaves_no_state) {
    script("Cover").on_message = [](auto& ctx, const Message&) { ctx.end_state(); };
    machine(family() + R"(D = { SETTINGS = { parent = MID; }; COVER = ("pushState: Cover"); RESTARTED = (back); };
        E = { SETTINGS = { parent = MID; }; EXIT = ("setAITo: sub"); };)");
    machine(framed("GLOBAL", "parent = P;") + framed("P", ""), "sub");
    begin_in("D");
    BOOST_TEST(steer("setAITo: sub") == "in: P, in: GLOBAL");
    BOOST_TEST(steer("exitAI") == "back");
    BOOST_TEST(tell("COVER") == "");
    BOOST_TEST(tell("ANY") == "back");
    BOOST_TEST(go("E") == "");
    BOOST_TEST(go("FAR") == "in: P, in: GLOBAL");
    steer("exitAI");
    BOOST_TEST(activity(agent) == "E");
}

BOOST_AUTO_TEST_CASE(mistakes_are_located_errors) {
    std::string deep = "S0 = {};";
    for (int level = 1; level <= 9; ++level)
        deep += "S" + std::to_string(level) + " = { SETTINGS = { parent = S" + std::to_string(level - 1) + "; }; };";
    const auto in_a = [](const std::string& settings) { return "A = { SETTINGS = { " + settings + " }; };"; };
    for (const auto& [states, words] : std::vector<std::pair<std::string, std::string>>{
             {in_a("parent = GLOBLA;"),
              "2:29: error: the parent 'GLOBLA' is no state of this machine; did you mean 'GLOBAL'?"},
             {in_a("parent = A;"), "2:29: error: a state cannot be its own parent, as in A -> A"},
             {in_a("parent = B;") + "B = { SETTINGS = { parent = A; }; };", "as in A -> B -> A"},
             {in_a("parnet = GLOBAL;"), "did you mean 'parent'?"},
             {in_a("timeout = 0;"), "2:30: error: 'timeout' must be"},
             {in_a("timeout = (1);"), "2:30: error: 'timeout' must be a number"},
             {in_a("timeout = \"2 * patience\";"), "2:35: error: "},
             {in_a("timeout_message = BORED;"), "'timeout_message' needs a 'timeout'"},
             {in_a("own_tasks = maybe;"), "2:32: error: 'own_tasks' must be"},
             {deep, "state 'S8' has 8 parents above it, and the most is 7"}}) {
        machine("GLOBAL = {};\n" + states);
        CHECK_SAYS(findings(), words);
        BOOST_TEST(library.check(Rules::standard).size() == 1U);
    }
}

BOOST_AUTO_TEST_CASE(files_that_had_the_key_before_mean_the_same) {
    machine("GLOBAL = { SETTINGS = (showMenu); };");
    agent = start().spawn("m");
    BOOST_TEST(tell("SETTINGS") == "showMenu");

    machine("GLOBAL = { SETTINGS = { parent = P; timeout = 1; odd = 1; }; TIMEOUT = (late); }; P = { ENTER = (in); };");
    start({.rules = Rules::oolite}).spawn("m");
    BOOST_TEST(after(2) == "");
    BOOST_REQUIRE(world->warnings().size() == 1U);
    CHECK_SAYS(world->warnings()[0].message, "it is left out, since only the standard rules give a state settings");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(timeouts, Settled)

BOOST_AUTO_TEST_CASE(one_comes_once_and_leaves_updates_and_the_inbox_running) {
    machine("GLOBAL = { SETTINGS = { timeout = 0.3; }; UPDATE = (look); MAIL = (read); TIMEOUT = (late); };");
    world.emplace(library).post(world->spawn("m"), "MAIL");
    BOOST_TEST(after(0.25, 0.03125) == "look, read, look");
    BOOST_TEST(after(0.0625, 0.03125) == "late");
    BOOST_TEST(after(0.0625, 0.03125) == "look");
    BOOST_TEST(after(0.25) == "look, look");
}

BOOST_AUTO_TEST_CASE(it_is_on_time_in_a_pause_which_goes_on) {
    machine(R"(GLOBAL = { SETTINGS = { timeout = 1; timeout_message = BORED; };
        ENTER = ("pauseAI: 2", "pauseAI: 1"); UPDATE = (look); BORED = (yawn); };)");
    start().spawn("m");
    BOOST_TEST(after(0.9, 0.1) == "");
    BOOST_TEST(after(0.1, 0.1) == "yawn");
    BOOST_TEST(after(2.1, 0.1) == "");
    BOOST_TEST(after(0.1, 0.1) == "look");
}

BOOST_AUTO_TEST_CASE(a_parents_spans_its_children_and_each_keeps_its_own_handler) {
    machine(R"(GLOBAL = {};
        HUNT = { SETTINGS = { timeout = 3; }; TIMEOUT = (giveUp); };
        LEFT = { SETTINGS = { parent = HUNT; timeout = 1; }; TIMEOUT = (right, "setStateTo: RIGHT"); };
        RIGHT = { SETTINGS = { parent = HUNT; timeout = 1; }; TIMEOUT = (left, "setStateTo: LEFT"); };
        KEEN = { SETTINGS = { parent = HUNT; }; TIMEOUT = (goOn); };)");
    begin_in("LEFT");
    BOOST_TEST(after(2.875) == "right, left");
    BOOST_TEST(after(0.125) == "giveUp, right");
    go("HUNT");
    go("KEEN");
    BOOST_TEST(after(3) == "goOn");
    go("HUNT");
    run(2);
    go("GLOBAL");
    BOOST_TEST(after(5) == "");
}

BOOST_AUTO_TEST_CASE(an_expression_is_worked_out_on_entering) {
    define("vocabulary = { values = (patience); };");
    machine(R"(GLOBAL = {};
        WAIT = { SETTINGS = { timeout = "2 / patience"; }; ENTER = ("setValue: patience 100"); TIMEOUT = (late); };
        SPIN = { SETTINGS = { timeout = "patience - 200"; }; TIMEOUT = (spin, "setStateTo: SPIN"); };)");
    begin_in("WAIT");
    BOOST_TEST(after(5) == "", "a timeout that is unknown never comes");
    world->set_value(agent, "patience", 2);
    go("WAIT");
    BOOST_TEST(after(0.875) == "");
    BOOST_TEST(after(0.125) == "late");
    go("SPIN");
    BOOST_TEST(after(0.25) == "spin, spin");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(one_that_falls_due_while_suspended_or_covered_comes_afterwards) {
    script("Cover").on_message = [](auto& ctx, const Message&) { ctx.end_state(); };
    machine(R"(GLOBAL = { SETTINGS = { timeout = 1; }; TIMEOUT = (late); COVER = ("pushState: Cover"); };)");
    machine(R"(GLOBAL = { SETTINGS = { timeout = 3; }; ENTER = ("pauseAI: 60"); TIMEOUT = (wrong); };)", "sub");
    begin_in("GLOBAL");
    steer("setAITo: sub");
    BOOST_TEST(after(2) == "");
    steer("exitAI");
    BOOST_TEST(after(0.125) == "late");
    BOOST_TEST(after(2) == "");
    go("GLOBAL");
    tell("COVER");
    BOOST_TEST(after(2) == "");
    tell("ANY");
    BOOST_TEST(after(0.125) == "late");
}

BOOST_AUTO_TEST_CASE(one_may_end_the_state_or_be_an_interrupt) {
    script("Faint");
    define("archetypes = { frail = { ai_type = m; interrupts = { TIMEOUT = Faint; }; }; };");
    machine("GLOBAL = { SETTINGS = { timeout = 0.125; }; UPDATE = (look); TIMEOUT = (endState); };");
    const AgentId plain = start().spawn("m"), frail = world->spawn("frail");
    BOOST_TEST(after(0.125) == "");
    BOOST_TEST(stack(plain) == "nullAI.plist");
    BOOST_TEST(stack(frail) == "m.plist, Faint");
}

BOOST_AUTO_TEST_CASE(one_that_a_job_does_not_handle_goes_to_its_brain) {
    machine("GLOBAL = { SETTINGS = { timeout = 1; timeout_message = STUCK; }; };");
    define("brains = { Boss = { messages = { STUCK = (sigh); }; behaviours = { work = { run = m; }; }; }; };");
    start().spawn("Boss");
    BOOST_TEST(after(1) == "");
    BOOST_TEST(after(2) == "sigh");
}

BOOST_AUTO_TEST_CASE(time_in_state_is_that_of_the_present_state) {
    define("vocabulary = { values = (spent); };");
    machine(R"m(GLOBAL = {}; P = { EXIT = ("setValue: spent (time_in_state)"); };
        A = { SETTINGS = { parent = P; }; }; B = { SETTINGS = { parent = P; }; };)m");
    machine("GLOBAL = {};", "clockless");
    begin_in("A");
    run(1);
    go("B");
    run(0.5);
    BOOST_TEST(world->evaluate(agent, "time_in_state").value_or(-1) == 0.5);
    steer("setAITo: clockless");
    BOOST_TEST(!world->evaluate(agent, "time_in_state"));
    run(0.5);
    steer("exitAI");
    BOOST_TEST(world->evaluate(agent, "time_in_state").value_or(-1) == 1);
    go("GLOBAL");
    BOOST_TEST(world->value(agent, "spent") == 2);
}

BOOST_AUTO_TEST_CASE(time_in_state_works_under_both_sets_of_rules) {
    machine(R"m(GLOBAL = { UPDATE = ("check: (time_in_state >= 1) LONG"); LONG = (long, "setStateTo: GLOBAL"); };)m");
    for (const Rules rules : {Rules::standard, Rules::oolite}) {
        start({.rules = rules}).spawn("m");
        BOOST_TEST(after(2.5, 0.25) == "long, long");
    }
}

BOOST_AUTO_TEST_CASE(why_names_the_parents_and_the_timeouts) {
    machine(R"(GLOBAL = {}; TOP = { SETTINGS = { timeout = 9; timeout_message = BORED; }; };
        MID = { SETTINGS = { parent = TOP; timeout = 1; }; }; A = { SETTINGS = { parent = MID; timeout = 4; }; };)");
    begin_in("A");
    run(2);
    CHECK_SAYS(world->why(agent), "is in state A, within MID within TOP\n"
                                  "    A times out at 4 s, with 'TIMEOUT' [m.plist:2]\n"
                                  "    TOP times out at 9 s, with 'BORED' [m.plist:1]\n");
}

BOOST_AUTO_TEST_SUITE_END()

namespace {

constexpr const char* worker = R"(
    GLOBAL = { HUM = ("pushTask: communication hum"); TASK_SUCCEEDED = (done); TASK_CANCELLED = (cancelled); };
    WORK = { SETTINGS = { parent = GLOBAL; own_tasks = yes; }; ENTER = ("pushTask: action carry keep"); };
    WALK = { SETTINGS = { parent = WORK; own_tasks = yes; }; ENTER = ("pushTask: movement walk", "queueTask: movement turn"); };
    RUN = { SETTINGS = { parent = WORK; }; ENTER = ("pushTask: movement run"); };
    REST = { SETTINGS = { parent = GLOBAL; }; };)";

} // namespace

BOOST_FIXTURE_TEST_SUITE(own_tasks, Settled)

BOOST_AUTO_TEST_CASE(they_end_with_the_state_and_nobody_hears) {
    machine(worker);
    begin_in("REST");
    tell("HUM");
    go("WALK");
    run(0.125);
    commands();
    BOOST_TEST(go("RUN") == "cancel walk");
    BOOST_TEST(after(0.125) == "start run");
    BOOST_TEST(go("WALK") == "suspend run");
    BOOST_TEST(go("REST") == "cancel run, cancel carry");
    BOOST_TEST(after(1) == "");
    BOOST_TEST(tasks() == "hum");
    world->finish_task(world->open_host_tasks().at(0).task);
    BOOST_TEST(after(0.125) == "done");
}

BOOST_AUTO_TEST_CASE(one_that_has_ended_unheard_is_forgotten) {
    machine(worker);
    begin_in("WORK");
    run(0.125);
    commands();
    world->finish_task(world->open_host_tasks().at(0).task);
    BOOST_TEST(go("REST") + after(1) == "");
}

BOOST_AUTO_TEST_CASE(they_go_on_under_another_machine_until_theirs_is_forgotten) {
    machine(worker);
    machine(R"(GLOBAL = { ENTER = ("pushTask: communication greet"); };)", "sub");
    const auto tasks_after = [&](std::initializer_list<const char*> steps) {
        begin_in("WORK");
        for (const char* step : steps) steer(step);
        return tasks();
    };
    BOOST_TEST(contains(tasks_after({"setAITo: sub", "exitAI"}), "greet"));
    BOOST_TEST(contains(tasks(), "carry"));
    BOOST_TEST(tasks_after({"setAITo: sub", "exitAI", "setStateTo: REST"}) == "");
    BOOST_TEST(tasks_after({"setAITo: sub", "clearAIStack"}) == "greet");
    BOOST_TEST(tasks_after({"switchAITo: sub"}) == "greet");
    BOOST_TEST(tasks_after({"setAITo: m", "setStateTo: WALK", "exitAI"}) == "carry");
    BOOST_TEST(tasks_after({"setAITo: m", "setStateTo: RUN", "clearAIStack", "setStateTo: REST"}) == "");
}

BOOST_AUTO_TEST_SUITE_END()

namespace {

/// It uses every setting, and wanders among its states and machines.
constexpr const char* restless = R"m(
    GLOBAL = { UPDATE = ("rollD: 9"); POKE = ("rollD: 9"); TASK_SUCCEEDED = (done); TASK_CANCELLED = (cancelled);
        ROLL_1 = ("setStateTo: A"); ROLL_2 = ("setStateTo: B"); ROLL_3 = ("setStateTo: P"); ROLL_4 = ("setStateTo: C");
        ROLL_5 = ("setAITo: m"); ROLL_6 = (exitAI); ROLL_7 = ("randomPauseAI: 0 1"); ROLL_8 = ("switchAITo: sub");
        ROLL_9 = ("switchTask: communication hum timeout=1"); };
    P = { SETTINGS = { parent = GLOBAL; timeout = "0.2 + random"; own_tasks = yes; };
        ENTER = ("queueTask: action carry"); TIMEOUT = (late, clearAIStack, "setStateTo: C"); };
    A = { SETTINGS = { parent = P; timeout = 0.3; own_tasks = yes; }; ENTER = ("pushTask: movement walk"); TIMEOUT = (lateA); };
    B = { SETTINGS = { parent = P; }; ENTER = ("pauseAI: 0.4"); };
    C = { SETTINGS = { parent = GLOBAL; }; };)m";
constexpr const char* restless_sub = R"m(
    GLOBAL = { UPDATE = ("check: (time_in_state > 0.3) LONG"); LONG = ("setAITo: m"); };)m";

} // namespace

BOOST_FIXTURE_TEST_SUITE(settings_in_saves, Settled)

BOOST_AUTO_TEST_CASE(saved_restored_and_traced_worlds_go_on_alike) {
    machine(restless);
    machine(restless_sub, "sub");
    start();
    World traced(library);
    traced.start_tracing();
    std::vector<AgentId> agents;
    for (std::uint64_t key = 1; key <= 40; ++key) {
        agents.push_back(world->spawn("m", {.key = key}));
        traced.spawn("m", {.key = key});
    }
    const auto play = [&](World& game, std::size_t round) {
        game.send_priority(agents[round % agents.size()], "POKE");
        for (int tick = 0; tick < 3; ++tick) game.tick(0.07);
        const auto rows = game.drain_commands();
        return std::vector(rows.begin(), rows.end());
    };
    std::size_t timeouts = 0;
    for (std::size_t round = 0; round < 60; ++round) {
        World loaded = World::load(library, world->save());
        BOOST_REQUIRE(loaded.load_report().notes.empty());
        BOOST_REQUIRE_EQUAL(world->first_difference(loaded).value_or(""), "");
        Snapshot before;
        world->snapshot(before);
        play(*world, round + 7);
        world->restore(before);
        const auto rows = play(*world, round);
        BOOST_REQUIRE((rows == play(loaded, round) && rows == play(traced, round)));
        BOOST_REQUIRE(world->state_hash() == loaded.state_hash() && world->state_hash() == traced.state_hash());
        timeouts += static_cast<std::size_t>(std::ranges::count(rows, Symbol::of("late"), &Command::name));
    }
    BOOST_TEST(timeouts > 20U);
}

BOOST_AUTO_TEST_CASE(a_warm_tick_allocates_nothing) {
    machine(restless);
    machine(restless_sub, "sub");
    agent = start().spawn("m");
    Snapshot beginning;
    world->snapshot(beginning);
    const auto bytes_of_a_minute = [&] {
        world->restore(beginning);
        const std::size_t before = allocated_bytes;
        for (int tick = 0; tick < 600; ++tick) {
            world->tick(0.1);
            world->drain_commands();
        }
        return allocated_bytes - before;
    };
    bytes_of_a_minute();
    bytes_of_a_minute();
    BOOST_TEST(bytes_of_a_minute() == 0U);
}

BOOST_AUTO_TEST_CASE(a_difference_in_a_timeout_is_named) {
    define("vocabulary = { values = (patience); };");
    machine(R"(GLOBAL = {}; A = { SETTINGS = { timeout = patience; }; ENTER = ("setValue: patience 0"); };)");
    World other(library);
    for (World* game : {&start(), &other}) {
        agent = game->spawn("m");
        game->set_value(agent, "patience", game == &other ? 5 : 6);
        game->control_machine(agent, "setStateTo: A");
    }
    CHECK_SAYS(world->first_difference(other).value_or(""), "state's timeout");
}

BOOST_AUTO_TEST_CASE(an_imported_agent_keeps_its_time_left_and_its_tasks) {
    machine(R"m(GLOBAL = { ENTER = ("pushTask: action hum"); };
        A = { SETTINGS = { timeout = 2; own_tasks = yes; }; ENTER = ("pushTask: movement walk", "pauseAI: 3");
              UPDATE = (look); TIMEOUT = ("check: (time_in_state == 2) RIGHT"); RIGHT = (late); };)m");
    begin_in("A");
    run(1);
    const auto group = world->export_agents(std::array{agent});
    start().tick(100);
    agent = world->import_agents(group).at(0);
    commands();
    BOOST_TEST(after(0.875) == "");
    BOOST_TEST(after(0.125) == "late");
    BOOST_TEST(after(1) == "");
    BOOST_TEST(after(0.125) == "look");
    BOOST_TEST(go("GLOBAL") == "cancel walk, suspend hum");
}

BOOST_AUTO_TEST_CASE(a_reload_may_change_parents_timeouts_and_owners) {
    const auto edition = [&](const std::string& settings) {
        machine("GLOBAL = {}; " + framed("OLD", "timeout = 2; own_tasks = yes;", "TIMEOUT = (old);") +
                framed("NEW", "timeout = 1; own_tasks = yes;", "TIMEOUT = (new);") +
                framed("A", settings, R"(WALK = ("queueTask: movement walk"); RUN = ("queueTask: movement run");
                                         NAP = ("pauseAI: 10"); UPDATE = (look);)"));
    };
    edition("parent = OLD;");
    begin_in("A");
    tell("WALK");
    tell("NAP");
    BOOST_TEST(after(1) == "start walk");

    edition("parent = NEW;");
    CHECK_SAYS(join(world->reload().notes), "timeout of state 'OLD' no longer applies");
    BOOST_TEST(World::load(library, world->save()).state_hash() == world->state_hash());
    BOOST_TEST(after(1) == "");
    BOOST_TEST(after(0.125) == "new");
    tell("RUN");
    world->reload();
    BOOST_TEST(after(3) == "");
    BOOST_TEST(go("GLOBAL") == "out: A, out: NEW");
    BOOST_TEST(tasks() == "walk");

    go("A");
    tell("NAP");
    edition("");
    world->reload();
    BOOST_TEST(after(10) == "");
    BOOST_TEST(after(0.125) == "look");
}

BOOST_AUTO_TEST_CASE(an_agent_that_has_left_such_states_hashes_as_if_there_were_none) {
    const auto hash_with = [&](const std::string& settings) {
        machine("GLOBAL = { ENTER = (\"queueTask: action hum\"); }; A = { " + settings + " }; B = {};");
        begin_in("A");
        go("B");
        return world->state_hash();
    };
    BOOST_TEST(hash_with("SETTINGS = { timeout = 5; own_tasks = yes; };") == hash_with(""));
}

BOOST_AUTO_TEST_SUITE_END()
