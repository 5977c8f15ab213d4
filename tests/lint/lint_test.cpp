#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>
import mindstack;
import mindstack.plist;

using namespace mindstack;

namespace {

SourceFile shipped(const std::string& path) { return {path, plist::read_file(MINDSTACK_SOURCE_DIR "/" + path)}; }
SourceFile example(const std::string& name) { return shipped("tests/lint/cases/" + name + ".plist"); }
LintOptions for_oolite() { return {.context = {shipped("python/mindstack/vocabularies/oolite.json")}}; }

/// "rule where" for each finding, joined by "; ".
std::string summary(const std::vector<SourceFile>& files, const LintOptions& options = {}) {
    std::string text;
    for (const Finding& found : lint(Library(), files, options))
        text += (text.empty() ? "" : "; ") + found.rule + ' ' + found.where;
    return text;
}
std::string check(const std::string& text, const LintOptions& options = {}) {
    return summary({{"a.plist", text}}, options);
}
std::string in_global(const std::string& handlers) { return "{ GLOBAL = { " + handlers + " }; }"; }
std::string definitions(const std::string& sections) { return "{ mindstack = 1; " + sections + " }"; }

bool says(const std::string& text, const std::string& words, const LintOptions& options = {}) {
    std::string said;
    for (const Finding& found : lint(Library(), std::vector<SourceFile>{{"a.plist", text}}, options))
        said += found.message;
    BOOST_TEST_INFO(said);
    return said.find(words) != std::string::npos;
}

} // namespace

BOOST_AUTO_TEST_CASE(each_rule_has_a_file_that_fails_it_and_one_that_passes) {
    for (const LintRule& rule : lint_rules()) {
        const std::string name(rule.name);
        const bool needs_game = name == "not-portable" || name == "unknown-command" || name == "dead-handler";
        const bool needs_events = name == "ignored-event" || name == "idle-after-return";
        LintOptions options = needs_game || needs_events ? for_oolite() : LintOptions{};
        options.strict = name == "missing-handler" || name == "sibling-handler" || name == "ignored-event";
        if (name != "missing-handler") options.ignore = {"missing-handler"};
        options.context.push_back(example("errand"));
        options.context.push_back(example("wander"));
        const auto run = [&](const std::string& verdict) {
            std::vector<SourceFile> files{example(name + verdict)};
            if (name == "duplicate-definition") files.insert(files.begin(), example("errand"));
            return lint(Library(), files, options);
        };
        BOOST_TEST_CONTEXT(name) {
            const auto found = run(".fail");
            BOOST_TEST_REQUIRE(found.size() == 1);
            BOOST_TEST(found[0].rule == name);
            BOOST_TEST(found[0].line > 0);
            BOOST_TEST(found[0].excerpt.ends_with('^'));
            BOOST_TEST(run(".pass").empty());
        }
    }
}

BOOST_AUTO_TEST_CASE(states_are_followed_across_files) {
    const SourceFile callee{"b.plist", "{ GLOBAL = {}; FLEE = { SAFE = (exitAI, \"setStateTo: REST\"); }; }"};
    const SourceFile caller{"a.plist", R"({ GLOBAL = { HIT = ("setAITo: b", "setStateTo: FLEE"); }; REST = {}; })"};
    BOOST_TEST(summary({caller, callee}) == "");
    BOOST_TEST(summary({callee}) == "unreachable-state FLEE");
    BOOST_TEST(summary({callee}, {.context = {caller}}) == "");
    BOOST_TEST(summary({callee}, {.allow = {"FLEE"}}) == "");
    BOOST_TEST(summary({caller}) == "missing-machine GLOBAL.HIT; unreachable-state REST");
    BOOST_TEST(check("{ START = {}; }") == "missing-state GLOBAL");
}

BOOST_AUTO_TEST_CASE(an_unreadable_file_stops_no_other_and_causes_no_further_finding) {
    BOOST_TEST(summary({{"a.plist", in_global(R"(A = ("setAITo: b.plist", "setStateTo: X"); B = ("pauseAI:");)")},
                        {"b.plist", "{ GLOBAL = "}}) == "bad-argument GLOBAL.B; syntax ");
}

BOOST_AUTO_TEST_CASE(files_of_one_name_are_each_checked) {
    const std::vector<SourceFile> files{{"x/a.plist", in_global("A = (\"setStateTo: X\");")},
                                        {"y/a.plist", in_global("B = (\"setStateTo: Y\");")}};
    BOOST_TEST(summary(files) == "missing-state GLOBAL.A; duplicate-definition a.plist; missing-state GLOBAL.B");
    BOOST_TEST(summary({{"x/a.plist", in_global("ECM = (\"setStateTo: X\");")}, {"y/a.plist", in_global("")}},
                       for_oolite()) == "missing-state GLOBAL.ECM");
}

BOOST_AUTO_TEST_CASE(without_a_list_of_messages_the_host_may_send_anything) {
    BOOST_TEST(check(in_global("ANYTHING = (a); ENTERED = (a); CENTER = (a); EXITS = (a);")) == "");
    BOOST_TEST(check(in_global("enter = (a); UPDTAE = (a);")) ==
               "dead-handler GLOBAL.enter; dead-handler GLOBAL.UPDTAE");
    BOOST_TEST(check(in_global("UPDATE = (\"rollD: 2\"); ROLL_2 = (a); ROLL_3 = (a);")) ==
               "dead-handler GLOBAL.ROLL_3");
    BOOST_TEST(check(R"({ GLOBAL = { A = ("setStateTo: B", "rollD: 2"); }; B = { ROLL_2 = (a); }; })") == "");
    BOOST_TEST(says(in_global(R"(ENTER = ("pushTask: action dig"); "TASK_FAILED dog" = (a);)"), "did you mean 'dig'"));
}

BOOST_AUTO_TEST_CASE(the_messages_of_the_library_are_known) {
    const LintOptions listed{.context = {{"v.plist", definitions("vocabulary = { messages = (HIT); };")}}};
    const std::string handlers = R"(HIT = (a); SEEN = (a); LOST = (a); "HEARD step" = (a); NOTICED = (a);
        "RESTARTED done" = (a); TASK_TIMED_OUT = (a); "TASK_SUCCEEDED dig" = (a); NOTHING_FOUND = (a); NO_ENEMY = (a);
        NEAR = (a); FAR = (a); "HELP ME" = (a); HELLO = (a); AGAIN = (a);)";
    const std::string commands = R"(UPDATE = ("queueTask: action dig", findSeen, checkEnemy, "messageSelf: AGAIN",
        "compare: distance < 3 NEAR FAR", "broadcast: HELP ME 30 friendly", "messageTarget: HELLO");)";
    BOOST_TEST(check(in_global(handlers + commands), listed) == "");
    BOOST_TEST(lint(Library(), std::vector<SourceFile>{{"a.plist", in_global(handlers)}}, listed).size() == 8);
}

BOOST_AUTO_TEST_CASE(the_game_has_its_own_names) {
    const auto game = for_oolite();
    BOOST_TEST(check(in_global(R"(ECM = ("setAITo: dockingAI.plist", "setStateTo: ANY", "setAITo: oolite-pirateAI");
        DOCKED = (exitAI, "switchAITo: oolite-pirateAI.js", "messageMother: MINE"); MINE = (becomeExplosion);)"),
                     game) == "");
    BOOST_TEST(
        check(in_global(R"(SEEN = (endState); ECM = ("setAITo: mine.js", "setCoordinates: 1 2 3");)"), game) ==
        "dead-handler GLOBAL.SEEN; unknown-command GLOBAL.SEEN; missing-machine GLOBAL.ECM; bad-argument GLOBAL.ECM");
    BOOST_TEST(check(in_global("ECM = performIdle;"), game) == "bad-definition GLOBAL.ECM");
    BOOST_TEST(check(in_global("ECM = (\"setAITo: mine.js\");")) == "");
    BOOST_TEST(says(in_global("ECM = (\"setAITo: DockingAI\");"), "letter case", game));
    BOOST_TEST(summary({{"Config/shipdata.plist", R"({ a = { like_ship = cobra; ai_type = "pirateAI.plist"; };
        b = { ai_type = "pirate.plist"; }; })"}},
                       game) == "missing-machine b");
}

BOOST_AUTO_TEST_CASE(a_no_break_space_is_named) {
    BOOST_TEST(says(in_global("A = (\"pauseAI:\u00a01\");"), "no-break space"));
    BOOST_TEST(says(in_global("A = (\"setStateTo: GLOBAL\u00a0\");"), "no-break space"));
    BOOST_TEST(check(in_global("A = (\"say: 10\u00a0km\");")) == "");
}

BOOST_AUTO_TEST_CASE(cycles_are_found_through_exit_and_through_pushes) {
    BOOST_TEST(check(in_global("EXIT = (\"setStateTo: GLOBAL\");")) == "enter-cycle GLOBAL.EXIT");
    BOOST_TEST(summary({{"a.plist", in_global("ENTER = (\"switchAITo: b\");")},
                        {"b.plist", in_global("ENTER = (\"switchAITo: a\");")}}) == "enter-cycle GLOBAL.ENTER");
    BOOST_TEST(check(in_global(R"(ENTER = ("rollD: 2"); ROLL_1 = ("setStateTo: GLOBAL");)")) ==
               "unhandled-reply GLOBAL.ROLL_2; instant-cycle GLOBAL.ENTER");
}

BOOST_AUTO_TEST_CASE(brains_and_flows_are_checked) {
    const std::string packs = "packs = { p = { behaviours = { rest = {}; }; }; };";
    const std::string busy = "busy = { packs = p; behaviours = { work = { weight = 2; }; }; };";
    BOOST_TEST(check(definitions(packs + "brains = {" + busy + "};")) == "never-wins busy.rest");
    BOOST_TEST(check(definitions(packs + "brains = {" + busy + "lazy = { packs = p; }; };")) == "");
    BOOST_TEST(check(definitions(R"(brains = { b = { behaviours = { x = { on_start = ("pauseAI: 1"); }; y = {}; };
        messages = { UPDATE = (a); }; }; };)")) == "unknown-command b.x; never-wins b.y; dead-handler b.UPDATE");
    BOOST_TEST(check(definitions(R"(machines = { A = { GLOBAL = { X = ("switchState: B"); }; };
        B = { GLOBAL = { X = ("endState: done"); }; }; };
        flows = { F = { start = A; children = { A = { don = Flee; default = A; }; B = {}; Flee = { any = A; }; }; }; };)")) ==
               "dead-handler F.A; unreachable-state F.B");
}

BOOST_AUTO_TEST_CASE(aliases_and_the_hosts_own_commands_are_followed) {
    const auto with = [](const std::string& vocabulary, const std::string& command) {
        const std::string handler = "{ HIT = (\"" + command + "\"); }";
        return check(definitions("vocabulary = {" + vocabulary + "}; machines = { m = { GLOBAL = " + handler +
                                 "; }; }; brains = { b = { behaviours = { idle = {}; }; messages = " + handler +
                                 R"(; }; };
            flows = { f = { start = m; children = { m = { done = b; }; b = { done = m; }; }; }; };)"));
    };
    BOOST_TEST(with(R"(aliases = { "finish:" = "endState:"; };)", "finish: done") == "");
    BOOST_TEST(with(R"(aliases = { quit = ("endState:", done); };)", "quit") == "");
    BOOST_TEST(with(R"(commands = "endState:";)", "endState: done") == "dead-handler f.m; dead-handler f.b");
}

BOOST_AUTO_TEST_CASE(a_quote_in_a_name_does_not_change_the_rule) {
    const std::string text = in_global(R"(HIT = ("pushState: bob's.plist", "pushState: Bob's");)");
    BOOST_TEST(check(text, {.allow = {"Bob's"}}) == "missing-machine GLOBAL.HIT");
}

BOOST_AUTO_TEST_CASE(what_the_host_registers_is_not_missing) {
    const std::string uses = R"(archetypes = { a = { ai_type = Cower; }; };
        brains = { b = { behaviours = { x = { considerations = ({ input = fear; }); }; }; }; };)";
    BOOST_TEST(check(definitions(uses)) == "missing-state a; bad-definition b");
    BOOST_TEST(check(definitions(uses), {.allow = {"Cower", "fear"}}) == "");
    const std::string timed = in_global("SETTINGS = { timeout = patience; }; TIMEOUT = (a);");
    BOOST_TEST(check(timed) == "bad-definition GLOBAL.SETTINGS");
    BOOST_TEST(check(timed, {.allow = {"patience"}}) == "");
    BOOST_TEST(check(definitions(uses + "vocabulary = { inputs = fear; lint = { states = Cower; }; };")) == "");
}

BOOST_AUTO_TEST_CASE(sound_uses_of_expressions_claims_and_jobs_have_no_finding) {
    BOOST_TEST(summary({example("camp")}) == "");
}

BOOST_AUTO_TEST_CASE(a_condition_is_reported_only_if_nothing_can_make_it_true) {
    const auto brain = [](const std::string& condition) {
        return definitions(R"(vocabulary = { values = (x, y); constants = { hard = 0; }; };
            brains = { b = { behaviours = { act = { when = ")" +
                           condition + "\"; }; }; }; };");
    };
    for (const std::string condition :
         {"x > 22 and x < 6", "x > 1 and y > 1 and 1 >= x", "x == 1 and x == 2", "x and not x", "x == 1 and x != 1",
          "tag.A and not tag.A", "tag.A > 0 and tag.A < 1", "random > 30", "time % 24 > 30", "count(A) < 0",
          "enemy.distance < -1", "not (x > 1 or x <= 1)", "(x < 0 or x > 9) and x > 1 and x < 2",
          "x + y > 2 and x+y < 1"})
        BOOST_TEST(check(brain(condition)) == "never-true b.act", condition);
    for (const std::string condition :
         {"x > 22 or x < 6", "x >= 1 and x <= 1", "x > 1 and x < 2", "x > 1 and y < 0", "false", "hard == 1",
          "hard and x", "random > 0.6 and random < 0.4", "not (x > 22 and x < 6)", "x > 2 and x < 1 or y",
          "x > y and x < 0", "x > 1 and enemy.x < 0", "count(A) > 1 and count(B) < 1", "time % -24 < 0",
          "x - y > 2 and y - x < 1", "tag.A != 0 and tag.B == 0", "count(A) != 0 and count(A) != 1"})
        BOOST_TEST(check(brain(condition)) == "", condition);
    BOOST_TEST(says(brain("x > 22 and x < 6"), "use 'or'"));
    BOOST_TEST(says(brain("random > 30"), "'random > 30' never holds"));
    BOOST_TEST(check(in_global(R"x(A = ("check: (random < 0) YES"); B = ("findNearest: T where (distance < 0)");
        C = ("pauseAI: (random < 0)");)x")) == "never-true GLOBAL.A; never-true GLOBAL.B");

    // The ways through its `or`s are too many to try.
    std::string tangle = "y > 0";
    for (int choice = 0; choice < 40; ++choice) tangle += " and (x > 1 or x > 2)";
    BOOST_TEST(check(brain(tangle + " and y < 0")) == "");
}

BOOST_AUTO_TEST_CASE(a_refusal_may_be_heard_anywhere_in_the_state_that_asked) {
    const auto with = [](const std::string& first, const std::string& second = "") {
        return check(
            definitions("vocabulary = { messages = (GO); claims = (sit, lie); }; machines = { a = { GLOBAL = {" +
                        first + "}; }; b = { GLOBAL = {" + second + "}; }; };"));
    };
    const std::string asks = R"(ENTER = ("claim: sit 2");)", reported = "unhandled-refusal GLOBAL.ENTER";
    BOOST_TEST(with(asks) == reported);
    BOOST_TEST(with(asks + R"("CLAIM_REFUSED lie" = (x);)") == reported);
    BOOST_TEST(with(asks + R"("CLAIM_REFUSED sit" = ();)") == "");
    BOOST_TEST(with(asks, "CLAIM_REFUSED = (x);") == reported);
    BOOST_TEST(with(asks + R"(GO = ("switchAITo: b");)", "CLAIM_REFUSED = (x);") == "");
    BOOST_TEST(with(R"(UPDATE = ("claim: sit");)") == "");
    BOOST_TEST(with(asks + R"x(UPDATE = ("check: (target.claimed) GO");)x") == "");
    BOOST_TEST(with(R"("CLAIMED sat" = (x);)") == "dead-handler GLOBAL.CLAIMED sat");
}

BOOST_AUTO_TEST_CASE(an_entry_must_be_written_by_a_command_or_the_host) {
    const auto with = [](const std::string& command, const LintOptions& options = {}) {
        return check(definitions(R"(vocabulary = { blackboard = (food, spare); }; brains = { b = { behaviours = {
            eat = { when = "food.age < 9"; on_start = (")" +
                                 command + "\"); }; }; }; };"),
                     options);
    };
    BOOST_TEST(with("forget: food") == "unwritten-entry b.eat");
    BOOST_TEST(with("remember: spare") == "unwritten-entry b.eat");
    BOOST_TEST(with("rememberPlace: food") == "");
    BOOST_TEST(with("lookUp: food") == "");
    BOOST_TEST(with("wave", {.allow = {"food"}}) == "");
}

BOOST_AUTO_TEST_CASE(a_rival_that_may_be_vetoed_lets_a_weaker_behaviour_win) {
    const auto with = [](const std::string& work, const std::string& rest) {
        return check(definitions("brains = { b = { behaviours = { work = { weight = 2;" + work + "}; rest = {" + rest +
                                 "}; }; }; };"));
    };
    BOOST_TEST(with("min_duration = 5;", "") == "never-wins b.rest");
    BOOST_TEST(with("", "urgent = yes;") == "never-wins b.rest");
    BOOST_TEST(with("cooldown = 5;", "min_duration = 5;") == "");
    BOOST_TEST(with("when = \"time > 5\";", "") == "");
}

BOOST_AUTO_TEST_CASE(rules_can_be_silenced) {
    const auto with = [](const std::string& above, const std::string& beside) {
        return check("{ GLOBAL = {\n" + above + "\nA = (\"setStateTo: X\"); " + beside +
                     "\nB = (\"setStateTo: Y\"); }; }");
    };
    const std::string second = "missing-state GLOBAL.B", both = "missing-state GLOBAL.A; " + second;
    BOOST_TEST(with("", "// lint: ignore") == second);
    BOOST_TEST(with("/* lint: ignore dead-handler, missing-state (it comes later) */", "") == second);
    BOOST_TEST(with("// lint: ignore-file missing-state", "") == "");
    BOOST_TEST(with("// lint: ignore dead-handler", "// lint: ignore mising-state") == both);
    BOOST_TEST(check(in_global("A = (\"setStateTo: X\");"), {.ignore = {"missing-state"}}) == "");
    BOOST_CHECK_THROW(check("{}", {.ignore = {"missing"}}), Error);
}

BOOST_AUTO_TEST_CASE(findings_stop_at_a_limit) {
    std::string states = "{ GLOBAL = {};";
    for (int state = 0; state < 1500; ++state) states += " S" + std::to_string(state) + " = {};\n";
    const auto found = lint(Library(), std::vector<SourceFile>{{"a.plist", states + "}"}});
    BOOST_TEST_REQUIRE(found.size() == 1001);
    BOOST_TEST(found.front().message.ends_with("left out"));
}
