#include "support/stage.hpp"

// What lint makes of a state's settings.
namespace {

/// "rule where" for each finding in a definitions file whose machine "m" has these states.
std::string findings(const std::string& states, const std::string& sections = "", bool strict = false) {
    const std::vector<SourceFile> files{
        {"a.plist", "{ mindstack = 1; vocabulary = { messages = (HIT); values = (patience); }; machines = { m = { " +
                        states + " }; }; " + sections + " }"}};
    LintOptions options;
    options.strict = strict;
    std::vector<std::string> found;
    for (const Finding& finding : lint(Library(), files, options)) found.push_back(finding.rule + ' ' + finding.where);
    return join(found);
}

std::string starting_in(const std::string& state) { return "GLOBAL = { ENTER = (\"setStateTo: " + state + "\"); }; "; }

} // namespace

BOOST_AUTO_TEST_SUITE(settings_in_lint)

BOOST_AUTO_TEST_CASE(a_parent_is_reached_through_its_child_but_no_child_through_its_parent) {
    BOOST_TEST(findings(starting_in("A") + R"(P = { HIT = ("setStateTo: FLEE"); }; FLEE = {};
        A = { SETTINGS = { parent = P; }; }; B = { SETTINGS = { parent = P; }; };)") == "unreachable-state B");
}

BOOST_AUTO_TEST_CASE(an_inherited_handler_is_not_missing) {
    const std::string global = R"(GLOBAL = { ENTER = (); UPDATE = ("setStateTo: A"); EXIT = (); };)";
    BOOST_TEST(findings(global + "A = { SETTINGS = { parent = GLOBAL; }; };", "", true) == "");
    BOOST_TEST(findings(global + "A = {};", "", true) == "missing-handler A");
}

BOOST_AUTO_TEST_CASE(parents_and_children_hear_each_others_dice) {
    BOOST_TEST(findings(starting_in("A") + R"(P = { UPDATE = ("rollD: 2"); ROLL_3 = (x); ROLL_4 = (x); };
        A = { SETTINGS = { parent = P; }; HIT = ("rollD: 3"); ROLL_2 = (x); };)") == "dead-handler P.ROLL_4");
}

BOOST_AUTO_TEST_CASE(a_timeout_and_its_handler_need_each_other) {
    const auto with = [](const std::string& parent, const std::string& child, const std::string& sections = "") {
        return findings(starting_in("A") + "P = { " + parent + " }; A = { " + child + " };", sections);
    };
    const std::string timed = "SETTINGS = { timeout = 1; };", child = "SETTINGS = { parent = P; };",
                      timed_child = "SETTINGS = { parent = P; timeout = 1; };", handler = "TIMEOUT = (x);";
    BOOST_TEST(with(timed + handler, child) == "");
    BOOST_TEST(with(timed, child + handler) == "");
    BOOST_TEST(with(handler, timed_child) == "");
    BOOST_TEST(with(timed, child) == "unhandled-outcome P");
    BOOST_TEST(with(timed, timed_child + handler) == "unhandled-outcome P");
    BOOST_TEST(with(handler, child) == "dead-handler P.TIMEOUT");
    BOOST_TEST(with(handler, timed + handler + R"(HIT = ("setStateTo: P");)") == "dead-handler P.TIMEOUT");
    BOOST_TEST(with(timed, child, "archetypes = { x = { ai_type = m; interrupts = { TIMEOUT = m; }; }; };") == "");
}

BOOST_AUTO_TEST_CASE(mistakes_in_settings_are_found) {
    BOOST_TEST(findings("GLOBAL = { SETTINGS = { parent = NONE; }; };") == "bad-definition GLOBAL.SETTINGS");
    BOOST_TEST(findings(R"(GLOBAL = { SETTINGS = { timeout = "2 * patience"; }; TIMEOUT = (x); };)") == "");
    BOOST_TEST(findings(R"(GLOBAL = { SETTINGS = { timeout = "2 * patiense"; }; TIMEOUT = (x); };)") ==
               "bad-definition GLOBAL.SETTINGS");
}

BOOST_AUTO_TEST_CASE(a_cycle_may_lead_through_a_parents_enter) {
    const std::string child = "A = { SETTINGS = { parent = P; }; };";
    BOOST_TEST(findings(starting_in("P") + R"(P = { ENTER = ("setStateTo: A"); };)" + child) == "");
    BOOST_TEST(findings(starting_in("A") + R"(P = { ENTER = ("setStateTo: GLOBAL"); };)" + child) ==
               "enter-cycle P.ENTER");
}

BOOST_AUTO_TEST_SUITE_END()
