#include <stdexcept>

#include "support/stage.hpp"

BOOST_FIXTURE_TEST_SUITE(stack_of_states, Stage)

BOOST_AUTO_TEST_CASE(requests_take_effect_within_the_think) {
    script("A").think = [](auto& ctx) { ctx.push_state("B"); };
    script("B").enter = [](auto& ctx) { ctx.switch_state("C"); };
    script("C").think = [](auto& ctx) { ctx.end_state("done"); };
    const AgentId agent = start().spawn("A");
    run(0.125);
    BOOST_TEST(hooks() == "A.enter, A.suspend, B.enter, B.exit, C.enter");
    BOOST_TEST(stack(agent) == "A, C");
    run(0.125);
    BOOST_TEST(hooks() == "C.exit, A.resume done");
}

BOOST_AUTO_TEST_CASE(the_first_request_wins_and_a_second_is_reported) {
    script("A").enter = [](auto& ctx) {
        BOOST_TEST(ctx.push_state("B"));
        BOOST_TEST(!ctx.end_state());
    };
    script("B");
    BOOST_TEST(stack(start().spawn("A")) == "A, B");
    CHECK_SAYS(events(), "the first wins");
}

BOOST_AUTO_TEST_CASE(ending_the_last_state_leaves_the_null_machine) {
    script("A").enter = [](auto& ctx) { ctx.end_state(); };
    BOOST_TEST(stack(start().spawn("A")) == "nullAI.plist");
}

BOOST_AUTO_TEST_CASE(an_unknown_state_is_reported_with_a_suggestion) {
    script("Cower").enter = [](auto& ctx) { ctx.push_state("Cowre"); };
    start().spawn("Cower");
    CHECK_SAYS(events(), "did you mean 'Cower'?");
}

BOOST_AUTO_TEST_CASE(a_request_in_exit_is_refused_and_exit_runs_once) {
    script("A").think = [](auto& ctx) { ctx.switch_state("B"); };
    script("A").exit = [](auto& ctx) { ctx.push_state("A"); };
    script("B");
    const AgentId agent = start().spawn("A");
    run(0.125);
    BOOST_TEST(hooks() == "A.enter, A.exit, B.enter");
    BOOST_TEST(stack(agent) == "B");
    CHECK_SAYS(events(), "exiting or being covered");
}

BOOST_AUTO_TEST_CASE(a_failing_hook_is_one_fault_and_its_request_is_dropped) {
    script("A").think = [](auto& ctx) {
        ctx.push_state("B");
        throw std::runtime_error("boom");
    };
    script("B").think = [](auto& ctx) { ctx.end_state(); };
    script("B").exit = [](auto&) { throw 7; };
    const AgentId first = start().spawn("A"), second = world->spawn("B");
    world->post(second, "HELLO");
    run(0.125);
    BOOST_TEST(stack(first) == "A");
    BOOST_TEST(stack(second) == "nullAI.plist");
    const auto faults = world->drain_events();
    BOOST_REQUIRE(faults.size() == 2U);
    BOOST_TEST(faults[0].message == "think failed: boom");
    BOOST_TEST(faults[1].state == "B");
}

BOOST_AUTO_TEST_CASE(states_that_switch_to_each_other_are_cut_short) {
    script("A").enter = [](auto& ctx) { ctx.switch_state("B"); };
    script("B").enter = [](auto& ctx) { ctx.switch_state("A"); };
    const AgentId agent = start({.step_budget = 100}).spawn("A");
    BOOST_TEST(world->waiting_events() == 1U);
    CHECK_SAYS(events(), "cycle B -> A -> B");
    BOOST_TEST(world->stack(agent).back().entered);
}

BOOST_AUTO_TEST_CASE(the_stack_has_a_limit) {
    script("A").enter = [](auto& ctx) { ctx.push_state("A"); };
    BOOST_TEST(world.emplace(library).stack(world->spawn("A")).size() == 64U);
    CHECK_SAYS(events(), "already holds 64");
}

BOOST_AUTO_TEST_CASE(hooks_are_never_re_entered) {
    script("A").think = [this](auto& ctx) {
        ctx.send_priority(ctx.self(), "NOW");
        ctx.post(ctx.self(), "SOON");
        log.emplace_back("think ends");
    };
    script("A").on_message = [](auto& ctx, const Message& message) {
        if (message.name == "SOON") ctx.post(ctx.self(), "LATER");
    };
    const AgentId agent = start().spawn("A");
    run(0.125);
    BOOST_TEST(hooks() == "A.enter, think ends, A.NOW, A.SOON");
    BOOST_TEST(text(world->inbox(agent).at(0).name) == "LATER");
}

BOOST_AUTO_TEST_CASE(a_payload_survives_an_interruption) {
    define("archetypes = { a = { ai_type = A; interrupts = { STUNNED = Stunned; }; }; };");
    double seen = 0;
    script("A").on_message = [](auto& ctx, auto&) { ctx.push_state("B"); };
    script("B").resume = [&](auto& ctx) { seen = ctx.payload().number; };
    script("Stunned").think = [](auto& ctx) { ctx.end_state(); };
    const AgentId agent = start().spawn("a");
    world->send_priority(agent, "GO", {.number = 7});
    world->send_priority(agent, "STUNNED", {.number = 1});
    BOOST_TEST(stack(agent) == "A, B, Stunned");
    run(0.125);
    BOOST_TEST(seen == 7);
}

BOOST_AUTO_TEST_CASE(an_interrupt_passes_a_pause_and_a_full_inbox) {
    define(
        R"(machines = { m = { GLOBAL = { ENTER = ("pauseAI: 100"); }; }; }; archetypes = { a = { ai_type = m; interrupts = { DIED = Dead; }; }; };)");
    script("Dead");
    const AgentId agent = start().spawn("a");
    for (int posted = 0; posted < 40; ++posted) world->post(agent, "NOISE");
    world->post(agent, "DIED");
    run(0.125);
    BOOST_TEST(stack(agent) == "m, Dead");
}

BOOST_AUTO_TEST_CASE(a_hook_cannot_call_its_world) {
    script("A").think = [this](auto&) { world->spawn(); };
    start().spawn("A");
    run(0.125);
    CHECK_SAYS(events(), "cannot call its World");
    BOOST_TEST(world->agent_count() == 1U);
}

BOOST_AUTO_TEST_CASE(a_world_that_ends_exits_every_state_in_order) {
    script("A").enter = [](auto& ctx) { ctx.push_state("B"); };
    script("B");
    script("C");
    start().spawn("A");
    world->spawn("C");
    log.clear();
    world.reset();
    BOOST_TEST(hooks() == "B.exit, A.exit, C.exit");
}

BOOST_AUTO_TEST_CASE(a_flow_picks_the_next_child_from_the_outcome) {
    define("flows = { f = { start = Walk; children = { Walk = { seen = Run; }; Run = { lost = Walk; default = { end = "
           "tired; }; }; }; }; };");
    const auto ends = [](auto& ctx, const Message& message) { ctx.end_state(message.name); };
    script("Walk").on_message = ends;
    script("Run").on_message = ends;
    script("A").enter = [](auto& ctx) { ctx.push_state("f"); };
    const AgentId agent = start().spawn("A"), prey = world->spawn();
    world->send_priority(agent, "seen", {.subject = prey});
    BOOST_TEST(stack(agent) == "A, f, Run");
    BOOST_TEST((world->stack(agent).back().target == prey));
    world->send_priority(agent, "lost");
    BOOST_TEST(stack(agent) == "A, f, Walk");
    world->send_priority(agent, "seen");
    log.clear();
    world->send_priority(agent, "anything");
    BOOST_TEST(hooks() == "Run.anything, Run.exit, A.resume tired");
}

BOOST_AUTO_TEST_CASE(a_flow_made_in_code_passes_on_an_outcome_that_has_no_row) {
    script("One").think = [](auto& ctx) { ctx.end_state("next"); };
    script("Two").think = [](auto& ctx) { ctx.end_state("odd"); };
    script("A").enter = [](auto& ctx) { ctx.push_state("f"); };
    library.add_flow("f", "One", std::array{FlowRow{"One", "next", "Two"}});
    start().spawn("A");
    run(0.25);
    BOOST_TEST(log.back() == "A.resume odd");
}

BOOST_AUTO_TEST_CASE(a_flow_naming_no_child_is_a_located_error) {
    CHECK_REFUSES(define("flows = { f = { start = Walk; children = { Walk = { seen = Wlak; }; }; }; };"),
                  "test.plist:1:77: error: flow 'f' has no child 'Wlak'; did you mean 'Walk'?");
    define("flows = { f = { start = Nowhere; children = { Nowhere = {}; }; }; };");
    CHECK_REFUSES(start(), "test.plist:1:64: error: there is no State or machine 'Nowhere'");
}

BOOST_AUTO_TEST_SUITE_END()
