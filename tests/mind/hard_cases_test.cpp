#include <stdexcept>

#include "support/stage.hpp"

// Situations in which state machines are known to go wrong, and that span several features.
namespace {

/// Succeeds after a second, and counts its stops.
struct Timer final : Task {
    static inline std::vector<TaskOutcome> stops;

    TaskStatus think(TaskContext& ctx) override {
        return ctx.elapsed() < 1 ? TaskStatus::running : TaskStatus::succeeded;
    }
    void stop(TaskContext& /*ctx*/, TaskOutcome outcome) override { stops.push_back(outcome); }
};

struct HardCases : Stage {
    HardCases() {
        Timer::stops.clear();
        TaskRegistrar<Timer>(library, "timer");
    }

    /// A stock enemy that is chasing a player.
    std::pair<AgentId, AgentId> chase() {
        const AgentId player = start().spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}});
        const AgentId enemy = world->spawn("enemy");
        run(1);
        BOOST_REQUIRE_EQUAL(stack(enemy), "enemy, Chase");
        commands();
        return {enemy, player};
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(hard_cases, HardCases)

BOOST_AUTO_TEST_CASE(an_exit_whose_error_path_asks_for_a_transition_is_one_fault) {
    script("A").think = [](auto& ctx) { ctx.switch_state("B"); };
    script("A").exit = [](auto& ctx) {
        ctx.switch_state("Error");
        throw std::runtime_error("no cleanup");
    };
    script("B");
    script("Error");
    const AgentId agent = start().spawn("A");
    run(1);
    BOOST_TEST(hooks() == "A.enter, A.exit, B.enter");
    BOOST_TEST(stack(agent) == "B");
    const auto told = world->drain_events();
    BOOST_REQUIRE(told.size() == 2U);
    BOOST_TEST((told[0].kind == EventKind::refused && told[1].kind == EventKind::fault));
    BOOST_TEST(told[1].message == "exit failed: no cleanup");
}

BOOST_AUTO_TEST_CASE(lint_finds_states_that_enter_each_other_once_or_twice) {
    for (const char* text : {R"({ GLOBAL = { ENTER = ("setStateTo: B"); }; B = { ENTER = ("setStateTo: GLOBAL"); }; })",
                             R"({ GLOBAL = { ENTER = ("setStateTo: B", "setStateTo: B"); };
                                  B = { ENTER = ("setStateTo: GLOBAL", "setStateTo: GLOBAL"); }; })"}) {
        const std::vector<Finding> found = lint(library, std::array{SourceFile{"a.plist", text}});
        BOOST_REQUIRE(!found.empty());
        for (const Finding& finding : found) CHECK_SAYS(finding.message, "GLOBAL -> B -> GLOBAL");
    }
}

BOOST_AUTO_TEST_CASE(a_save_before_the_first_think_of_a_new_state_leaves_the_trace_as_it_was) {
    define(R"(machines = { m = { GLOBAL = { GO = ("setStateTo: B"); };
        B = { ENTER = (hello, "pushTask: action timer"); UPDATE = (work); TASK_SUCCEEDED = ("switchState: A"); }; }; };)");
    script("A").think = [](auto& ctx) { ctx.command("think"); };
    script("A").on_message = [](auto& ctx, auto&) { ctx.push_state("m"); };
    const auto play = [&](bool saves) {
        const AgentId agent = start().spawn("A");
        log.clear();
        for (const char* message : {"PUSH", "GO"}) {
            world->send_priority(agent, message);
            if (saves) world->load_in_place(world->save());
        }
        run(2);
        return hooks() + "; " + commands() + "; " + std::to_string(world->state_hash());
    };
    const std::string unbroken = play(false);
    CHECK_SAYS(unbroken, "A.PUSH, A.suspend, A.enter; hello, work");
    BOOST_TEST(play(true) == unbroken);
}

BOOST_AUTO_TEST_CASE(a_behaviour_that_is_stopped_before_it_has_thought_leaves_nothing_behind) {
    define(R"(brains = { b = { behaviours = {
        dash = { considerations = ({ input = cooldown; bookends = (0, 100); });
                 on_start = ("pushTask: movement dash", stopBehaviour); on_think = (pant); on_stop = (halt); };
        rest = { weight = 0.2; on_start = (sit); }; }; }; };)");
    const AgentId agent = start().spawn("b");
    run(1);
    BOOST_TEST(commands() == "halt, sit");
    BOOST_TEST(activity(agent) == "rest");
    BOOST_TEST(world->tasks(agent).empty());
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_timed_task_starts_afresh_when_its_state_is_entered_again) {
    script("Wait").enter = [](auto& ctx) { ctx.push_task("action", "timer", {}, {.timeout = 1.5}); };
    script("Wait").on_message = [](auto& ctx, auto&) { ctx.switch_state("Startled"); };
    script("Startled").think = [](auto& ctx) { ctx.switch_state("Wait"); };
    const AgentId agent = start().spawn("Wait");
    run(0.875);
    world->send_priority(agent, "BANG");
    BOOST_TEST((Timer::stops == std::vector{TaskOutcome::cancelled}));
    run(1);
    BOOST_TEST(Timer::stops.size() == 1U);
    run(2);
    BOOST_TEST((Timer::stops == std::vector{TaskOutcome::cancelled, TaskOutcome::succeeded}));
    BOOST_TEST(hooks() ==
               "Wait.enter, Wait.BANG, Wait.exit, Startled.enter, Startled.exit, Wait.enter, Wait.timer succeeded");
}

BOOST_AUTO_TEST_CASE(a_target_that_dies_in_mid_chase_is_lost) {
    const auto [enemy, player] = chase();
    world->remove(player);
    run(0.125);
    BOOST_TEST(stack(enemy) == "enemy, Patrol");
    CHECK_SAYS(commands(), "cancel runTo");
    BOOST_TEST(world->seen(enemy).empty());
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_pursuer_that_dies_in_mid_chase_is_lost) {
    define(R"(machines = { prey = { GLOBAL = { SEEN = (scream); LOST = (relax); }; }; };
        archetypes = { prey = { ai_type = prey; tags = (Player); watched_tags = (Hunter);
                                sight = { range = 9; field_of_view = 360; }; }; };)");
    const AgentId enemy = chase().first, prey = world->spawn("prey", {.position = {0, 2, 0}});
    world->set_tag(enemy, "Hunter");
    world->set_enemy(prey, enemy);
    run(0.5);
    CHECK_SAYS(commands(), "scream");
    world->remove(enemy);
    run(0.5);
    BOOST_TEST(commands() == "cancel runTo, relax");
    BOOST_TEST((world->memory(prey).enemy == AgentId::none));
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(ten_stock_guards_who_keep_passing_one_body_search_once_each) {
    std::array<AgentId, 10> guards{};
    const AgentId body = start().spawn();
    for (std::size_t at = 0; at < guards.size(); ++at)
        guards[at] = world->spawn("guard", {.position = {static_cast<float>(at), 2, 0}});
    std::map<AgentId, int> alerts;
    std::map<AgentId, bool> was_idle;
    for (int second = 0; second < 600; ++second) {
        for (const AgentId guard : guards) {
            const bool is_idle = stack(guard) == "Idle";
            alerts[guard] += std::exchange(was_idle[guard], is_idle) && !is_idle ? 1 : 0;
            world->raise_stimulus(guard, "body", {.subject = body});
        }
        run(1, 0.25);
    }
    for (const AgentId guard : guards) {
        BOOST_TEST(stack(guard) == "Idle");
        BOOST_TEST(alerts[guard] == 1);
    }
}

BOOST_AUTO_TEST_CASE(a_flow_takes_an_empty_outcome_for_none) {
    script("One").think = [](auto& ctx) { ctx.end_state(); };
    script("Two").think = [](auto& ctx) { ctx.end_state("odd"); };
    script("A").enter = [](auto& ctx) { ctx.push_state("f"); };
    library.add_flow("f", "One", std::array{FlowRow{"One", "", "Two"}, FlowRow{"Two", "odd", "", true}});
    start().spawn("A");
    run(0.25);
    BOOST_TEST(hooks() == "A.enter, A.suspend, One.enter, One.exit, Two.enter, Two.exit, A.resume");
    CHECK_REFUSES(library.add_flow("g", "One", std::array{FlowRow{"One", "done", ""}}),
                  "'g' needs a child in each row");
}

BOOST_AUTO_TEST_SUITE_END()
