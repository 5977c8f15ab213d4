#include "grove.hpp"

// How a Tree gets on with the other kinds of State.
BOOST_FIXTURE_TEST_SUITE(among_states, Grove)

BOOST_AUTO_TEST_CASE(a_state_leaf_ends_as_its_child_does) {
    begin(R"(messages = { PING = (unheard); KNOCK = (answer); };)" + judged("state = Work;"));
    BOOST_TEST(tick() == "begin, start toil");
    BOOST_TEST(stack(agent) == "T, Work");
    BOOST_TEST(after("PING") == "pong");
    BOOST_TEST(after("KNOCK") == "answer");
    BOOST_TEST(after("DONE") == "end, cancel toil, won");
    spawn();
    tick();
    BOOST_TEST(after("FAIL") == "end, cancel toil, lost");
    begin(judged("state = Work; fails_on = done;"));
    tick();
    BOOST_TEST(after("DONE") == "end, cancel toil, lost");
}

BOOST_AUTO_TEST_CASE(an_aborted_child_exits_before_on_exit_and_the_next_start) {
    Script& code = script("Code");
    code.enter = [](StateContext& ctx) { ctx.command("begin"); };
    code.exit = [](StateContext& ctx) { ctx.command("end"); };
    for (const auto& [child, ending] : std::initializer_list<std::pair<std::string, std::string>>{
             {"Work", "end, cancel toil"}, {"Mind", "end"}, {"Code", "end"}, {"Inner", "end, cancel toil, inner"}}) {
        BOOST_TEST_INFO_SCOPE(child);
        begin(R"(selector = ({ if = "x > 0"; task = "action next"; }, { on_exit = outer; sequence = (
                     { do = "findNearest: Thing"; }, { on_exit = leaf; state = )" +
                  child + "; }); });",
              "Inner = { state = Work; on_exit = inner; };",
              "brains = { Mind = { behaviours = { only = { on_start = (begin); on_stop = (end); }; }; }; };");
        const AgentId found = thing();
        CHECK_SAYS(tick(2), "begin");
        if (child != "Mind") BOOST_TEST((world->stack(agent).back().target == found));
        BOOST_TEST(with("x", 1) == ending + ", leaf, outer, start next");
        BOOST_TEST((stack(agent) == "T" && events().empty()));
    }
}

BOOST_AUTO_TEST_CASE(the_rest_of_a_tree_goes_on_under_a_state_leaf) {
    begin(judged(R"(until = first; parallel = ({ state = Work; },
        { sequence = ({ wait = 0.25; }, { task = "movement a"; }, { wait_for = ENOUGH; }); });)"));
    tick();
    BOOST_TEST(tick(2) == "start a");
    BOOST_TEST(succeed("a") == "");
    BOOST_TEST(after("ENOUGH") == "end, cancel toil, won");
    begin(judged("state = Work; timeout = 0.25;"));
    tick();
    BOOST_TEST(tick(2) == "end, cancel toil, lost");
}

BOOST_AUTO_TEST_CASE(a_tree_runs_one_state_at_a_time) {
    begin(judged("until = any; parallel = ({ state = Work; }, { name = second; state = Rest; });"));
    BOOST_TEST(tick() == "begin, start toil");
    CHECK_SAYS(events(), "'second' fails, since a Tree runs only one State at a time");
}

BOOST_AUTO_TEST_CASE(an_interrupt_aborts_the_nodes_and_the_tree_starts_at_its_root) {
    begin(R"(on_exit = left; sequence = ({ do = first; }, { task = "movement a"; });)");
    tick();
    BOOST_TEST(after("HIT") == "cancel a, left, rest");
    BOOST_TEST(running() == "");
    CHECK_SAYS(why(), "runs no node, and starts at its root when it resumes");
    BOOST_TEST(after("WAKE") == "first, start a");
    world->remove(agent);
    BOOST_TEST(commands().starts_with("cancel a, left"));
}

BOOST_AUTO_TEST_CASE(a_child_that_an_interrupt_cuts_short_starts_again) {
    begin(R"(on_exit = left; sequence = ({ do = first; }, { state = Work; });)");
    tick();
    BOOST_TEST(after("HIT") == "cancel toil, rest");
    BOOST_TEST(after("WAKE") == "end, begin, start toil");
}

BOOST_AUTO_TEST_CASE(a_tree_keeps_its_place_under_a_state_that_a_do_pushes) {
    begin(R"(messages = { RESTARTED = (back); };)" +
          judged(R"(sequence = ({ do = first; }, { do = "pushState: Rest"; });)"));
    BOOST_TEST(tick(2) == "first, rest");
    BOOST_TEST(after("WAKE") == "back, won");
}

BOOST_AUTO_TEST_CASE(a_tree_is_a_rung_whose_commands_come_first) {
    begin(R"(sequence = ({ do = calm; }, { state = Work; on_exit = left; });)",
          R"(High = { sequence = ({ do = alarmed; }, { task = "action fight"; on_exit = sheathe; }); };)",
          R"(ladders = { l = { rungs = ({ state = T; on_fall = (phew); },
                                        { state = High; threshold = 5; on_rise = (shout); }); }; };)",
          "ladder = l;");
    BOOST_TEST(tick() == "calm, begin, start toil");
    world->set_alert_level(agent, 9);
    BOOST_TEST(tick() == "end, cancel toil, left, shout, alarmed, start fight");
    BOOST_TEST(stack(agent) == "T, High");
    world->set_alert_level(agent, 0);
    BOOST_TEST(tick() == "cancel fight, sheathe, phew, calm, begin, start toil");
}

BOOST_AUTO_TEST_CASE(a_child_that_the_alert_cuts_short_starts_again) {
    const std::string ladder = "ladders = { l = { rungs = ({ state = T; }, { state = Work; threshold = 5; }); }; };";
    begin("state = Wary;", R"(Wary = { check_alert_level = yes; task = "action a"; };)", ladder, "ladder = l;");
    BOOST_TEST(tick() == "start a");
    world->set_alert_level(agent, 9);
    BOOST_TEST(tick() == "cancel a, begin, start toil");
    world->set_alert_level(agent, 0);
    BOOST_TEST(tick() == "end, cancel toil, start a");

    script("Code").on_message = [](StateContext& ctx, const Message&) { ctx.end_state("alert_changed"); };
    begin(judged("state = Code;"));
    tick();
    BOOST_TEST(after("NOW") == "");
    BOOST_TEST(hooks() == "Code.enter, Code.NOW, Code.exit, Code.enter");
}

BOOST_AUTO_TEST_CASE(a_flow_follows_the_outcome_of_a_tree_that_ends) {
    begin(R"(ends = yes; task = "action a";)", "",
          "flows = { F = { start = T; children = { T = { succeeded = Rest; failed = Work; }; Rest = {}; Work = {}; }; "
          "}; };",
          "ai_type = F;");
    tick();
    BOOST_TEST(succeed("a") == "rest");
    spawn();
    tick();
    BOOST_TEST(fail("a") == "begin, start toil");
    BOOST_TEST(stack(agent) == "F, Work");
}

BOOST_AUTO_TEST_CASE(a_tree_is_a_job_that_its_brain_may_preempt) {
    begin(R"(ends = yes; task = "action a"; on_exit = left;)", "", R"(brains = { B = { behaviours = {
              work = { run = T; on_stop = (stop); cooldown = 0.5; };
              flee = { weight = 9; when = "x > 0"; on_start = (flee); }; }; }; };)",
          "ai_type = B;");
    BOOST_TEST(tick() == "start a");
    BOOST_TEST(succeed("a") == "left, stop");
    BOOST_TEST(tick(5) == "start a");
    BOOST_TEST(with("x", 1) == "cancel a, left, stop, flee");
}

BOOST_AUTO_TEST_CASE(a_task_leaf_is_refused_if_the_host_has_taken_its_command) {
    library.add_command("pushTask:", [](CommandContext&) {});
    CHECK_REFUSES(begin(R"(task = "action a";)"), "a 'task' needs the built-in 'pushTask:'");
}

BOOST_AUTO_TEST_SUITE_END()
