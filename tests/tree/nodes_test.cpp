#include "grove.hpp"

// Composites, leaves and decorators.
namespace {

constexpr const char* two_tasks = R"(parallel = ({ task = "movement a"; }, { task = "action b"; });)";

/// Succeeds or fails in its second think.
class Brief final : public Task {
public:
    TaskStatus think(TaskContext& ctx) override {
        if (!std::exchange(has_thought_, true)) return TaskStatus::running;
        return ctx.arguments().number > 0 ? TaskStatus::succeeded : TaskStatus::failed;
    }

private:
    bool has_thought_ = false;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(composites, Grove)

BOOST_AUTO_TEST_CASE(a_sequence_runs_on_until_it_waits_and_starts_again_at_the_next_think) {
    begin(R"(sequence = ({ do = (one, two); }, { task = "action a"; }, { do = three; });)");
    BOOST_TEST(commands() == "", "a Tree moves only while its agent thinks");
    BOOST_TEST(tick(3) == "one, two, start a");
    BOOST_TEST(succeed("a") == "three");
    BOOST_TEST(running() == "");
    BOOST_TEST(tick() == "one, two, start a");
    BOOST_TEST(fail("a") == "");
    BOOST_TEST(tick() == "one, two, start a");
}

BOOST_AUTO_TEST_CASE(an_earlier_child_of_a_selector_aborts_a_later_one_unless_it_is_not_reactive) {
    const std::string children = R"(selector = ({ if = "x > 0"; task = "action a"; },
        { sequence = ({ condition = "y > 0"; }, { task = "action b"; }); }, { task = "action c"; on_exit = left; });)";
    begin(children);
    BOOST_TEST(tick() == "start c");
    BOOST_TEST(with("y", 1) == "cancel c, left, start b");
    BOOST_TEST(with("x", 1) == "cancel b, start a");
    BOOST_TEST(with("x", 0) == "", "an 'if' is not looked at again");
    begin("reactive = no;" + children);
    BOOST_TEST(tick() == "start c");
    BOOST_TEST(with("x", 1) == "");
}

BOOST_AUTO_TEST_CASE(a_child_that_failed_must_be_impossible_for_a_think_before_it_aborts_again) {
    begin(R"(selector = ({ if = "x == 0"; task = "action a"; }, { task = "action b"; });)");
    tick();
    BOOST_TEST(fail("a") == "start b");
    BOOST_TEST(tick(3) == "");
    BOOST_TEST(with("x", 1) == "");
    BOOST_TEST(with("x", 0) == "cancel b, start a");
}

BOOST_AUTO_TEST_CASE(all_that_follow_a_child_that_took_over_and_failed_are_tried_again) {
    begin(
        R"(selector = ({ if = "x > 0"; task = "action a"; }, { if = "y == 0"; task = "action b"; }, { task = "action c"; });)");
    tick();
    BOOST_TEST(fail("b") == "start c");
    BOOST_TEST(with("x", 1) == "cancel c, start a");
    BOOST_TEST(fail("a") == "start b");
}

BOOST_AUTO_TEST_CASE(a_parallel_decides_by_its_policy_when_each_child_has_had_its_turn) {
    using enum TaskOutcome;
    const auto play = [&](const std::string& until, TaskOutcome first, std::optional<TaskOutcome> second) {
        begin(judged("until = " + until + "; " + two_tasks));
        BOOST_TEST(tick() == "start a, start b");
        report("a", first);
        if (second) report("b", *second);
        return tick();
    };
    BOOST_TEST(play("all", failed, {}) == "cancel b, lost");
    BOOST_TEST(play("all", succeeded, {}) == "");
    BOOST_TEST(succeed("b") == "won");
    BOOST_TEST(play("any", succeeded, {}) == "cancel b, won");
    BOOST_TEST(play("any", failed, succeeded) == "won");
    BOOST_TEST(play("any", failed, {}) == "");
    BOOST_TEST(fail("b") == "lost");
    BOOST_TEST(play("first", succeeded, {}) == "cancel b, won");
    BOOST_TEST(play("first", failed, {}) == "cancel b, lost");
    BOOST_TEST(play("first", succeeded, failed) == "lost");
}

BOOST_AUTO_TEST_CASE(a_random_draws_by_weight_among_the_possible_and_then_from_the_rest) {
    begin(
        R"(random = ({ weight = 3; do = often; }, { do = seldom; }, { weight = 0; do = never; }, { weight = "x - 1"; do = never; },
        { weight = "target.distance"; do = never; }, { if = "x > 0"; do = never; }, { weight = 9; do = "findNearest: Thing"; });)");
    std::map<std::string, int> counts;
    for (int round = 0; round < 800; ++round) ++counts[tick()];
    BOOST_TEST(counts.size() == 2U);
    BOOST_TEST((counts["often"] > 550 && counts["often"] < 650), counts["often"]);
    begin(judged(R"(random = ({ do = "findNearest: Thing"; }, { condition = "x > 0"; });)"));
    BOOST_TEST(tick() == "lost");
}

BOOST_AUTO_TEST_CASE(a_utility_runs_the_best_child_until_another_beats_its_momentum) {
    const std::string children = R"(utility = ({ score = x; task = "action a"; }, { score = 4; task = "action b"; },
                                               { score = 4; task = "action c"; });)";
    begin(judged(children));
    BOOST_TEST(tick() == "start b");
    BOOST_TEST(with("x", 5) == "");
    BOOST_TEST(with("x", 5.5F) == "cancel b, start a");
    BOOST_TEST(fail("a") == "start b");
    BOOST_TEST(fail("b") == "start c");
    BOOST_TEST(fail("c") == "lost");
    for (const std::string keys : {"momentum = 2;", "reactive = no;"}) {
        begin(keys + children);
        tick();
        BOOST_TEST(with("x", 8) == "");
        BOOST_TEST(with("x", 9) == (keys.starts_with("momentum") ? "cancel b, start a" : ""));
    }
}

BOOST_AUTO_TEST_CASE(a_look_ahead_goes_through_every_composite_and_shaping) {
    const std::string closed = R"({ condition = "x > 0"; })", work = R"({ task = "action a"; })";
    const std::string guarded = R"({ if = "x > 0"; task = "action a"; })";
    const std::array branches{"selector = (" + closed + ", " + closed + ");",
                              "parallel = (" + closed + ", " + work + ");",
                              "until = any; parallel = (" + closed + ", " + guarded + ");",
                              "random = (" + guarded + ");",
                              std::string(R"(utility = ({ score = x; task = "action a"; });)"),
                              R"(sequence = ({ invert = yes; condition = "x == 0"; }, )" + work + ");",
                              R"(sequence = ({ force = success; condition = "y > 0"; }, )" + guarded + ");",
                              std::string("tree = Sub;")};
    for (const std::string& branch : branches) {
        BOOST_TEST_INFO_SCOPE(branch);
        begin("selector = ({ " + branch + R"( }, { task = "senses idle"; });)", "Sub = " + guarded + ';');
        BOOST_TEST(tick(3) == "start idle");
        CHECK_SAYS(with("x", 1), "cancel idle");
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(leaves, Grove)

BOOST_AUTO_TEST_CASE(a_do_fails_on_a_reply_and_leaves_out_the_rest) {
    begin(judged(R"(do = ("findNearest: Thing", grab);)"));
    BOOST_TEST(tick() == "lost");
    spawn();
    const AgentId found = thing();
    BOOST_TEST(tick() == "grab, won");
    BOOST_TEST((target() == found));
    begin(judged(R"(do = ("findNearest: Thing", grab); fails_on = ();)"));
    BOOST_TEST(tick() == "grab, won");
    begin(R"(messages = { NO = (sigh); };)" + judged(R"(do = ("check: (x > 0) YES NO", grab); fails_on = NO;)"));
    BOOST_TEST(tick() == "sigh, lost");
}

BOOST_AUTO_TEST_CASE(a_do_with_until_runs_in_each_think_until_its_message_comes) {
    begin(judged(R"(do = (step, "addValue: x 1", "check: (x == 3) THERE"); until = THERE;)"));
    BOOST_TEST(tick() == "step");
    CHECK_SAYS(why(), ", until THERE");
    world->tick(0);
    BOOST_TEST(commands() == "", "the clock has not moved");
    BOOST_TEST(tick(2) == "step, step, won");
    spawn();
    tick();
    BOOST_TEST(after("THERE") == "won");
    begin(judged(R"(do = ("findNearest: Thing", step); until = THERE;)"));
    const AgentId followed = thing();
    BOOST_TEST(tick(2) == "step, step");
    world->remove(followed);
    BOOST_TEST(tick() == "lost");
    begin(judged("do = step; until = THERE; timeout = 0.25; on_exit = left;"));
    BOOST_TEST(tick(4) == "step, step, step, left, lost");
}

BOOST_AUTO_TEST_CASE(a_task_fails_when_it_times_out_or_something_else_cancels_it) {
    const std::string handlers = R"(messages = { STOP = ("clearTasks: action"); "TASK_TIMED_OUT a" = (late); };)";
    begin(handlers + judged(R"(task = "action a fast timeout=0.25";)"));
    BOOST_TEST(tick() == "start a fast");
    BOOST_TEST(tick(2) == "cancel a fast, late, lost");
    spawn();
    tick();
    BOOST_TEST(after("STOP") == "cancel a fast, lost");
    begin(judged(R"plist(task = "action a (target.distance)";)plist"));
    BOOST_TEST(tick() == "lost");
}

BOOST_AUTO_TEST_CASE(a_task_that_a_do_hands_out_belongs_to_the_whole_tree) {
    begin(
        R"(messages = { "TASK_SUCCEEDED a" = (cheer); }; sequence = ({ do = "pushTask: action a"; }, { wait = 9; });)");
    BOOST_TEST(tick(2) == "start a");
    BOOST_TEST(succeed("a") == "cheer");
}

BOOST_AUTO_TEST_CASE(the_tree_goes_on_in_the_think_in_which_a_code_task_ends) {
    TaskRegistrar<Brief>(library, "brief");
    for (const std::string number : {"1", "0"}) {
        begin(judged("task = \"action brief (x + " + number + ")\";"));
        BOOST_TEST(tick() == "");
        BOOST_TEST(tick() == (number == "1" ? "won" : "lost"));
        BOOST_TEST(world->tasks(agent).empty());
    }
}

BOOST_AUTO_TEST_CASE(a_wait_lasts_until_the_clock_has_moved_and_fails_if_its_time_is_unknown) {
    begin(judged(R"(wait = "x + 0.5";)"));
    BOOST_TEST(tick(4) == "");
    BOOST_TEST(tick() == "won");
    begin(judged("wait = 0;"));
    tick();
    world->tick(0);
    BOOST_TEST(commands() == "");
    BOOST_TEST(tick() == "won");
    begin(judged(R"(wait = "target.distance";)"));
    BOOST_TEST(tick() == "lost");
    begin(judged(R"(condition = "target.distance < 1";)"));
    BOOST_TEST(tick() == "lost");
}

BOOST_AUTO_TEST_CASE(a_wait_for_hears_posts_and_priority_messages_that_come_while_it_runs) {
    begin(
        R"(sequence = ({ wait = 0.25; }, { wait_for = GO; }, { do = one; }, { wait_for = GO; }, { do = two; }, { wait = 9; });)");
    const AgentId first = thing();
    world->post(agent, "GO");
    BOOST_TEST(tick(5) == "", "it came too early");
    world->post(agent, "GO", {.subject = first});
    BOOST_TEST(tick(2) == "one");
    BOOST_TEST((target() == first));
    world->send_priority(agent, "GO");
    BOOST_TEST(commands() == "");
    BOOST_TEST(tick() == "two");
    BOOST_TEST((target() == first), "a message that is about nothing leaves the target");
}

BOOST_AUTO_TEST_CASE(a_wait_for_hears_the_reply_to_the_do_before_it) {
    begin(judged(R"(sequence = ({ do = "check: (x == 0) YES NO"; }, { wait_for = YES; });)"));
    BOOST_TEST(tick() == "won");
    begin(judged(R"(parallel = ({ wait_for = YES; }, { do = "check: (x == 0) YES NO"; });)"));
    BOOST_TEST(tick() == "won");
    begin(judged(R"(sequence = ({ do = "messageSelf: NOTE"; }, { wait_for = NOTE; });)"));
    BOOST_TEST(tick(2) == "won");
}

BOOST_AUTO_TEST_CASE(a_wait_for_hears_stimuli_of_its_kind) {
    const std::string stimuli = "stimuli = { bell = { weight = 1; }; clue = { weight = 1; }; };";
    begin(judged(R"(sequence = ({ wait_for = "HEARD bell"; }, { do = turn; }, { wait_for = NOTICED; });)"), "",
          stimuli);
    const AgentId clue = thing();
    tick();
    world->make_sound({1, 0, 0}, 80);
    BOOST_TEST(tick(2) == "");
    world->make_sound({1, 0, 0}, 80, AgentId::none, "bell");
    BOOST_TEST(tick() == "turn");
    world->raise_stimulus(agent, "clue", {.subject = clue});
    BOOST_TEST(tick() == "won");
    BOOST_TEST((target() == clue));
}

BOOST_AUTO_TEST_CASE(the_keys_of_a_root_do_not_count_in_a_subtree) {
    begin("sequence = ({ tree = Sub; }, { do = next; }, { wait = 9; });",
          R"(Sub = { ends = yes; messages = { PING = (pong); }; task = "action a"; };)");
    BOOST_TEST_REQUIRE(world->warnings().size() == 1U);
    CHECK_SAYS(world->warnings().front().message, "the 'messages' of 'Sub' are not handled in a subtree");
    BOOST_TEST(after("PING") == "start a");
    BOOST_TEST(succeed("a") == "next");
    BOOST_TEST(stack(agent) == "T");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(decorators, Grove)

BOOST_AUTO_TEST_CASE(invert_and_force_shape_every_way_of_ending) {
    for (const auto& [node, wanted] : std::initializer_list<std::pair<const char*, const char*>>{
             {"invert = yes; do = it;", "it, lost"},
             {"force = failure; do = it;", "it, lost"},
             {R"(invert = yes; condition = "x > 0";)", "won"},
             {R"(force = success; if = "x > 0"; do = it; on_exit = left;)", "won"},
             {"invert = yes; timeout = 0.125; wait = 9; on_exit = left;", "left, won"}}) {
        begin(judged(node));
        BOOST_TEST(tick(2) == wanted, node);
    }
}

BOOST_AUTO_TEST_CASE(a_while_is_checked_in_each_think_and_before_each_round) {
    begin(judged(R"(while = "x == 0"; on_exit = outer; parallel = ({ task = "movement a"; on_exit = first; },
                                                                    { task = "action b"; on_exit = second; });)"));
    BOOST_TEST(tick(2) == "start a, start b");
    BOOST_TEST(with("x", 1) == "cancel a, first, cancel b, second, outer, lost");
    begin(judged(R"(while = "x < 3"; repeat = forever; do = ("addValue: x 1", step);)"));
    BOOST_TEST(tick() == "step, step, step, lost");
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_timeout_lets_the_node_have_its_turn_first) {
    begin(judged("timeout = 0.25; wait = 0.25;"));
    BOOST_TEST(tick(3) == "won");
    begin(judged(R"(timeout = "x + 0.25"; retry = 9; task = "action a";)"));
    tick();
    BOOST_TEST(fail("a") == "start a");
    BOOST_TEST(tick() == "cancel a, lost", "it is outside the loop");
    begin(judged(R"(timeout = "target.distance"; task = "action a";)"));
    BOOST_TEST(tick(40) == "start a");
}

BOOST_AUTO_TEST_CASE(repeat_is_outside_retry) {
    begin(judged(R"(repeat = 2; retry = 2; on_exit = left; task = "action a";)"));
    tick();
    BOOST_TEST(fail("a") == "start a");
    BOOST_TEST(succeed("a") == "start a");
    BOOST_TEST(fail("a") == "start a");
    BOOST_TEST(succeed("a") == "left, won");
    spawn();
    tick();
    fail("a");
    BOOST_TEST(fail("a") == "left, lost");
    begin(judged(R"(retry = forever; sequence = ({ do = "addValue: x 1"; }, { condition = "x == 5"; });)"));
    BOOST_TEST(tick() == "won");
}

BOOST_AUTO_TEST_CASE(a_cooldown_follows_an_end_or_an_abort_and_outlasts_the_state) {
    begin(
        R"(selector = ({ cooldown = 0.5; sequence = ({ condition = "x > 0"; }, { task = "action a"; }); }, { wait = 99; });)");
    tick();
    BOOST_TEST(with("x", 1) == "start a", "failing at a leading condition starts none");
    succeed("a");
    BOOST_TEST(tick(3) == "");
    BOOST_TEST(tick() == "start a");
    BOOST_TEST(after("HIT") == "cancel a, rest");
    BOOST_TEST(after("WAKE") == "");
    BOOST_TEST(tick(2) == "start a");

    begin("repeat = forever; sequence = ({ state = Once; force = success; }, { wait = 0; });",
          "Once = { ends = yes; cooldown = 1; do = it; };");
    BOOST_TEST(tick(6) == "it");
    BOOST_TEST(tick(6) == "it");
}

BOOST_AUTO_TEST_CASE(a_claim_is_held_for_as_long_as_its_node_runs) {
    const std::string root = judged(R"(sequence = ({ do = "findNearest: Thing"; },
        { claim = use; claim_score = x; on_exit = left; sequence = ({ claim = use; do = inner; }, { task = "action a"; }); });)");
    begin(root);
    AgentId wanted = thing();
    BOOST_TEST(tick() == "");
    BOOST_TEST(tick() == "inner, start a");
    BOOST_TEST(world->claims_on(wanted).size() == 1U, "the outer node still needs it");
    BOOST_TEST(succeed("a") == "left, won");
    BOOST_TEST(world->claims_on(wanted).empty());

    spawn();
    wanted = thing();
    tick(2);
    world->remove(wanted);
    BOOST_TEST(tick() == "cancel a, left, lost");

    spawn();
    world->claim(world->spawn(), thing(), "use");
    BOOST_TEST(tick() == "lost");

    spawn();
    wanted = thing();
    const AgentId keener = world->spawn("a", {.values = {{"x", 1}}});
    BOOST_TEST(tick(2) == "left, lost, inner, start a");
    BOOST_TEST((world->claims_on(wanted).at(0).holder == keener));
}

BOOST_AUTO_TEST_CASE(a_loop_that_never_waits_is_a_fault_that_names_the_node) {
    plant("sequence = ({ do = first; },\n { name = spin; repeat = forever; do = \"addValue: x 1\"; });");
    spawn({.step_budget = 50});
    world->tick(dt);
    const std::span<const Event> faults = world->drain_events();
    BOOST_TEST_REQUIRE(faults.size() == 1U);
    BOOST_TEST((faults[0].kind == EventKind::fault && faults[0].file == "test.plist" && faults[0].line == 2));
    CHECK_SAYS(faults[0].message, "spin");
    CHECK_SAYS(why(), "starts afresh at the next think");
    const float rounds = world->value(agent, "x");
    BOOST_TEST(tick() == "first", "it goes on where it was");
    BOOST_TEST(world->value(agent, "x") > rounds);
}

BOOST_AUTO_TEST_SUITE_END()
