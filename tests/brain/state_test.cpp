#include <stdexcept>

#include "support/stage.hpp"

// A Brain in a World.
namespace {

struct Brains : Stage {
    AgentId agent{};

    /// An agent at the origin whose Brain has these behaviours.
    void begin(const std::string& behaviours, const std::string& more = {}) {
        define("brains = { b = { behaviours = { " + behaviours + " }; " + more + R"( }; };
                archetypes = { a = { ai_type = b; neighbor_radius = 20; faction = us; values = { hunger = 0; }; }; };
                factions = { us = { enemies = (them); }; };)");
        agent = start().spawn("a");
    }
    AgentId foe(float x) { return world->spawn({}, {.position = {x, 0, 0}, .faction = "them"}); }
};

constexpr const char* attack = R"(attack = { context = single_target; target_stance = enemy;
    considerations = ({ input = distance; bookends = (0, 20); curve = falling; });
    on_start = (aim, "pushTask: movement chase"); on_think = (fire); on_stop = (lower); };)";

constexpr const char* cast_or_rest = R"(cast = { weight = 5; on_start = ("switchTask: action spell");
    considerations = ({ input = cooldown; bookends = (0, 20); curve = step_up; }); };
    idle = { on_start = (rest); };)";

} // namespace

BOOST_FIXTURE_TEST_SUITE(brain_state, Brains)

BOOST_AUTO_TEST_CASE(the_winner_acts_on_its_target_and_retargets) {
    begin(attack);
    const AgentId first = foe(10);
    world->spawn({}, {.position = {1, 0, 0}, .faction = "us"});
    run(0.25);
    BOOST_TEST(commands() == "aim, fire, start chase, fire");
    const AgentId second = foe(9);
    run(0.125);
    BOOST_TEST((world->drain_commands()[0].subject == first)); // Momentum.
    world->set_position(second, {2, 0, 0});
    run(0.125);
    const auto rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 5U);
    BOOST_TEST((rows[0].kind == CommandKind::task_cancel && rows[1].name == "lower" && rows[1].subject == first));
    BOOST_TEST((rows[2].name == "aim" && rows[4].subject == second));
    world->remove(std::array{first, second});
    run(0.125);
    BOOST_TEST(commands() == "cancel chase, lower");
    BOOST_TEST(activity(agent) == "");
}

BOOST_AUTO_TEST_CASE(a_brain_and_a_machine_push_each_other) {
    library.load_text("meal.plist", R"({ GLOBAL = { UPDATE = ("setValue: hunger 0", "pushState: b"); }; })");
    begin(R"(eat = { considerations = ({ input = hunger; }); on_start = ("pushState: meal"); on_stop = (stop); };
             idle = { weight = 0.12; on_start = (yawn); on_think = ("addValuePerSecond: hunger 0.5"); };)");
    run(0.375);
    BOOST_TEST(stack(agent) == "b");
    run(0.125);
    BOOST_TEST(stack(agent) == "b, meal.plist");
    run(0.125);
    BOOST_TEST(stack(agent) == "b, meal.plist, b");
    BOOST_TEST(commands() == "yawn, stop"); // One that is pushed decides at the next think.
    run(0.125);
    BOOST_TEST(commands() == "yawn");
}

BOOST_AUTO_TEST_CASE(an_instant_behaviour_cools_down) {
    begin(
        R"(bark = { duration = instant; considerations = ({ input = cooldown; bookends = (0, 2); curve = cooldown; }); on_start = (bark); };
             sit = { weight = 0.75; };)");
    run(5);
    BOOST_TEST(commands() == "bark, bark, bark");
}

BOOST_AUTO_TEST_CASE(each_context_gives_its_target) {
    for (const auto& [context, x] : {std::pair{"self", 0},
                                     {"single_target", 3},
                                     {"single_target_on_self", 0},
                                     {"location_target; location = (7, 0, 0)", 7}}) {
        begin(std::string("act = { context = ") + context + "; on_start = (act); };");
        foe(3);
        run(0.25);
        const auto rows = world->drain_commands();
        BOOST_REQUIRE(rows.size() == 1U);
        BOOST_TEST((rows[0].has_position && rows[0].position.x == static_cast<float>(x)));
    }
}

BOOST_AUTO_TEST_CASE(a_handler_can_stop_the_behaviour) {
    begin(R"(walk = { on_start = ("pushTask: movement walk"); on_stop = (arrive); };)",
          "messages = { TASK_SUCCEEDED = (stopBehaviour); };");
    run(0.125);
    world->finish_task(world->drain_commands()[0].task);
    run(0.125);
    BOOST_TEST(commands() == "arrive, start walk");
}

BOOST_AUTO_TEST_CASE(host_inputs_come_in_batches_and_may_fail) {
    bool fails = false;
    library.add_input("threat",
                      [&](const InputBatch& batch, std::span<float> out) {
                          if (fails) throw std::runtime_error("no map");
                          for (std::size_t row = 0; row < out.size(); ++row)
                              out[row] = static_cast<float>(batch.target_keys[row]) / 10;
                      },
                      {.takes_target = true});
    begin("hit = { context = single_target; considerations = ({ input = threat; }); on_start = (hit); };");
    for (const std::uint64_t key : {3U, 8U, 5U}) world->spawn({}, {.key = key});
    run(0.125);
    BOOST_TEST(world->drain_commands()[0].subject_key == 8U);
    fails = true;
    run(0.125);
    CHECK_SAYS(events(), "no map");
}

BOOST_AUTO_TEST_CASE(a_decision_is_explained_without_changing_anything) {
    begin(attack);
    const AgentId near = foe(5);
    world->spawn({}, {.position = {1, 0, 0}});
    const auto hash = world->state_hash();
    const auto options = world->explain(agent);
    BOOST_REQUIRE(options.size() == 2U);
    BOOST_TEST((options[0].wins && options[0].target == near && options[0].score == 0.75F &&
                options[0].considerations.at(0).input == 5));
    BOOST_TEST((!options[1].wins && !options[1].excluded.empty()));
    BOOST_TEST(world->state_hash() == hash);
}

BOOST_AUTO_TEST_CASE(an_unknown_input_is_a_located_error) {
    CHECK_REFUSES(begin("\neat = { considerations = ({ input = hungr; }); };"), "test.plist:2:37: error");
}

BOOST_AUTO_TEST_CASE(a_behaviour_that_a_handler_stops_waits_for_its_cooldown) {
    begin(cast_or_rest, "messages = { TASK_SUCCEEDED = (stopBehaviour); };");
    run(0.125);
    world->finish_task(world->drain_commands()[0].task);
    run(0.125);
    BOOST_TEST(commands() == "rest");
    run(9.75);
    BOOST_TEST(commands() == "");
    run(0.5);
    BOOST_TEST(commands() == "start spell");
}

BOOST_AUTO_TEST_CASE(a_stimulus_can_stop_a_behaviour_too_and_a_spent_budget_can_keep_it_running) {
    begin(cast_or_rest, "messages = { NOTICED = (stopBehaviour); TASK_SUCCEEDED = (stopBehaviour); };");
    run(0.125);
    world->raise_stimulus(agent, "projectile");
    run(0.125);
    BOOST_TEST(commands() == "start spell, cancel spell, rest");

    // The task's ending takes the only step, so the handler that the Score step counted on never runs.
    agent = start({.step_budget = 1}).spawn("a");
    run(0.125);
    world->finish_task(world->drain_commands()[0].task);
    run(0.125);
    BOOST_TEST(activity(agent) == "cast");
}

BOOST_AUTO_TEST_CASE(a_brain_decides_on_what_a_handler_or_a_stimulus_has_just_changed) {
    library.load_text("more.plist", R"({ mindstack = 1; vocabulary = { tags = (Hurt); };
        stimuli = { poke = {}; scare = { add = 1; }; blow = { makes_enemy = yes; }; }; })");
    for (const auto& [needs, handler, stimulus] :
         {std::array{"considerations = ({ input = hunger; });", R"("setValue: hunger 1")", "poke"},
          {"context = self; considerations = ({ input = target.hunger; });", R"("addValue: hunger 1")", "poke"},
          {"considerations = ({ input = tag.Hurt; });", R"("addTag: Hurt")", "poke"},
          {"tags = (Hurt);", R"("addTag: Hurt")", "poke"},
          {"considerations = ({ input = alert_level; bookends = 1; });", "doNothing", "scare"},
          {"considerations = ({ input = has_enemy; });", "doNothing", "blow"},
          {"context = single_target; considerations = ({ input = target.is_enemy; });", "doNothing", "blow"}}) {
        BOOST_TEST_INFO_SCOPE(needs);
        begin(std::string("react = { weight = 2; on_think = (react); ") + needs + " }; idle = { on_think = (idle); };",
              std::string("messages = { NOTICED = (") + handler + "); };");
        const AgentId attacker = foe(1);
        run(0.125);
        world->raise_stimulus(agent, stimulus, {.subject = attacker});
        run(0.125);
        BOOST_TEST(commands() == "idle, react");
    }
}

BOOST_AUTO_TEST_CASE(an_input_that_is_not_thread_safe_stays_on_the_calling_thread_when_asked_again) {
    bool is_in_job = false, was_asked_in_job = false;
    library.add_input("one", [&](const InputBatch&, std::span<float> out) {
        was_asked_in_job = was_asked_in_job || is_in_job;
        std::ranges::fill(out, 1);
    });
    define(R"(brains = { b = { behaviours = { x = { considerations = ({ input = one; }); on_start = (go); }; };
                               messages = { NOTICED = (stopBehaviour); }; }; };)");
    const ParallelFor engine = [&](std::uint32_t count, Job job, void* data) {
        is_in_job = true;
        for (std::uint32_t index = 0; index < count; ++index) job(data, index);
        is_in_job = false;
    };
    std::vector<AgentId> agents(600);
    start({}, {.threads = 2, .parallel_for = engine}).spawn("b", {}, agents);
    run(0.125);
    world->raise_stimulus(agents.back(), "projectile");
    run(0.125);
    BOOST_TEST(world->waiting_commands() == agents.size() + 1);
    BOOST_TEST(!was_asked_in_job);
}

BOOST_AUTO_TEST_SUITE_END()
