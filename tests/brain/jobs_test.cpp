#include <atomic>
#include <set>
#include <thread>

#include "support/stage.hpp"

// Behaviours with conditions, jobs, claims and cooldowns; and supervision, on which jobs rest.
namespace {

struct Jobs : Stage {
    AgentId agent{};

    void begin(const std::string& behaviours, const std::string& keys = {},
               const std::string& archetype = "ai_type = b;") {
        define("brains = { b = { behaviours = { " + behaviours + " }; " + keys + R"( };
                    inner = { behaviours = { dig = { run = Work; }; }; }; };
                machines = { Work = { GLOBAL = { ENTER = (begin, "pushTask: action toil", "pauseAI: 100"); EXIT = (end);
                                                 DONE = ("endState: done"); SHIFT = ("switchState: Rest"); }; };
                             Rest = { GLOBAL = { WAKE = (endState); }; }; Alarmed = { GLOBAL = {}; }; };
                ladders = { l = { rungs = ({ state = b; }, { state = Alarmed; threshold = 5; }); }; };
                curves = { gentle = { type = polynomial; exponent = 0.5; }; }; factions = { us = { enemies = (them); }; };
                archetypes = { a = { )" +
               archetype + R"( neighbor_radius = 20; faction = us; interrupts = { HIT = Rest; };
                                     values = { fire = 0; need = 1; }; }; };)");
        agent = start().spawn("a");
        world->start_tracing();
    }
    AgentId thing(float x) { return world->spawn({}, {.position = {x, 0, 0}, .tags = {"Thing"}}); }
    std::string behaviour() { return text(world->stack(agent).front().activity); }
    AgentId target() { return world->stack(agent).front().target; }
};

constexpr const char* work_or_flee = R"(work = { when = "need > 0"; run = Work; on_think = (pant); on_stop = (stop); };
    flee = { weight = 1000; when = "fire > 0"; on_start = (flee); };)";
constexpr const char* nearest_thing = "context = single_target; target_tags = (Thing); considerations = ({ input = "
                                      "distance; bookends = 20; curve = falling; });";

} // namespace

BOOST_FIXTURE_TEST_SUITE(jobs, Jobs)

BOOST_AUTO_TEST_CASE(an_emergency_preempts_a_sleeping_job_in_one_think) {
    begin(work_or_flee);
    run(0.25);
    BOOST_TEST(stack(agent) == "b, Work");
    BOOST_TEST(commands() == "pant, begin, start toil, pant");
    CHECK_SAYS(world->why(agent), "flee is not scored: in its condition, 'fire > 0' is false, as it compares 0 with 0");
    world->set_value(agent, "fire", 1);
    run(0.125);
    BOOST_TEST(commands() == "end, cancel toil, stop, flee");
    CHECK_SAYS(world->why(agent), "Last preempted: Work at 0.38 s by 'flee' [test.plist:2]");
}

BOOST_AUTO_TEST_CASE(a_behaviour_stops_with_its_job_and_its_job_with_its_condition) {
    begin(work_or_flee,
          R"(messages = { "RESTARTED done" = (proud); ENOUGH = (stopBehaviour); PANIC = ("pushState: Alarmed"); };)");
    const auto after = [&](Name message) {
        run(0.125);
        commands();
        world->send_priority(agent, message);
        return commands();
    };
    BOOST_TEST(after("DONE") == "end, cancel toil, stop, proud");
    // The job has no handler for these, so they reach the Brain.
    BOOST_TEST(after("ENOUGH") == "end, cancel toil, stop");
    run(0.125);
    world->set_value(agent, "need", 0);
    run(0.125);
    BOOST_TEST(stack(agent) == "b");
    CHECK_SAYS(world->why(agent), "'need > 0' is false, as it compares 0 with 0, at 0.5 s by 'work'");
    CHECK_SAYS(world->why(agent), "Last preempted: Work at 0.5 s by 'work is vetoed'");
    world->set_value(agent, "need", 1);
    BOOST_TEST(after("PANIC") == "end, cancel toil, stop");
    BOOST_TEST((stack(agent) == "b, Alarmed" && events().empty()));
}

BOOST_AUTO_TEST_CASE(a_brain_hears_of_its_own_tasks_and_of_failures_that_its_job_ignores) {
    begin(R"(work = { run = Work; on_think = ("switchTask: senses look"); };)",
          R"(messages = { "TASK_FAILED toil" = (stopBehaviour); "TASK_CANCELLED look" = (blink); };)");
    run(50);
    BOOST_TEST(events() == "", "its ended tasks do not pile up");
    CHECK_SAYS(commands(), "blink");
    const std::vector<TaskInfo> tasks = world->tasks(agent);
    world->finish_task(std::ranges::find(tasks, Symbol::of("toil"), &TaskInfo::name)->task, TaskOutcome::failed);
    run(0.125);
    CHECK_SAYS(world->why(agent), "Last preempted: Work at 50.13 s by 'b.TASK_FAILED toil'");
}

BOOST_AUTO_TEST_CASE(supervisors_are_asked_from_the_bottom_and_end_the_states_top_first) {
    bool goes_on = true;
    struct Boss final : State {
        bool* goes_on;
        explicit Boss(bool* flag) : goes_on(flag) {}
        void enter(StateContext& ctx) override {
            ctx.push_task("senses", "watch");
            ctx.supervise("b");
        }
        bool child_goes_on(StateContext& ctx) override {
            ctx.command("asked");
            return *goes_on;
        }
        void resume(StateContext& ctx, Symbol outcome) override { ctx.command(outcome); }
        void think(StateContext& ctx) override { ctx.command("thinks"); }
    };
    library.add_state("Boss", {sizeof(Boss), alignof(Boss), [&](void* at) { return new (at) Boss(&goes_on); }});
    begin("group = { run = inner; on_think = (group); on_stop = (ungroup); };", "", "ai_type = Boss;");
    run(0.25);
    BOOST_TEST(stack(agent) == "Boss, b, inner, Work");
    BOOST_TEST(commands() == "asked, group, start watch, asked, group, begin, start toil");
    goes_on = false;
    run(0.125);
    BOOST_TEST(commands() == "asked, end, cancel toil, ungroup, preempted, thinks");
}

BOOST_AUTO_TEST_CASE(supervision_does_not_reach_past_an_interrupt) {
    begin(work_or_flee);
    run(0.125);
    world->send_priority(agent, "HIT");
    world->set_value(agent, "fire", 1);
    world = World::load(library, world->save());
    run(1);
    BOOST_TEST(stack(agent) == "b, Work, Rest");
    world->send_priority(agent, "WAKE");
    run(0.125);
    BOOST_TEST((stack(agent) == "b" && behaviour() == "flee"));
}

BOOST_AUTO_TEST_CASE(a_job_that_ignores_an_interrupt_starts_afresh) {
    begin(work_or_flee);
    run(0.25);
    world->send_priority(agent, "HIT");
    commands();
    world->send_priority(agent, "WAKE");
    run(0.125);
    BOOST_TEST(commands() == "end, stop, pant, begin, start toil");
    CHECK_SAYS(world->why(agent), "Last preempted: Work at 0.25 s by 'HIT'");
}

BOOST_AUTO_TEST_CASE(a_paused_job_holds_back_only_its_own_messages) {
    begin(work_or_flee, "messages = { NEWS = (listen); DONE = (never); };");
    run(0.25);
    commands();
    for (const char* message : {"DONE", "NEWS", "OTHER"}) world->post(agent, message);
    run(0.125);
    BOOST_TEST((commands() == "pant, listen" && world->inbox(agent).size() == 2));
}

BOOST_AUTO_TEST_CASE(a_reply_goes_to_the_state_whose_command_it_answers) {
    begin(R"plist(work = { run = Work; on_start = ("check: (need) DONE"); on_think = ("check: (need) SHIFT"); };)plist",
          "messages = { DONE = (done); SHIFT = (shift); };");
    run(0.25);
    BOOST_TEST((commands() == "done, shift, begin, start toil, shift" && stack(agent) == "b, Work"));
}

BOOST_AUTO_TEST_CASE(a_brain_under_a_brain_has_a_clock_of_its_own) {
    library.load_text("fickle.plist", R"plist({ mindstack = 1; brains = { fickle = { behaviours = {
        twitch = { duration = instant; }; }; }; }; })plist");
    begin(R"(group = { run = fickle; min_duration = 2; }; flee = { weight = 10; when = fire; };)");
    run(1);
    world->set_value(agent, "fire", 1);
    world = World::load(library, world->save());
    run(1);
    BOOST_TEST(behaviour() == "group");
    run(0.125);
    BOOST_TEST(behaviour() == "flee");
}

BOOST_AUTO_TEST_CASE(a_behaviour_that_is_kept_keeps_a_target_that_is_left_behind) {
    for (const auto& [of_behaviour, of_brain, is_kept] :
         {std::tuple{"min_duration = 9;", "", true}, {"", "keep_choice = true;", true}, {"", "", false}}) {
        library = Library();
        begin(std::string("haul = { context = single_target; claim = haul; run = Work; ") + of_behaviour + "};",
              of_brain);
        const AgentId load = thing(1);
        run(0.25);
        world->set_position(agent, {100, 0, 0});
        run(1);
        BOOST_TEST((world->claims_on(load).size() == 1) == is_kept);
    }
}

BOOST_AUTO_TEST_CASE(an_idle_brain_keeps_a_claim_that_a_handler_has_made) {
    begin(R"(sit = { context = single_target; when = "target.claimed.sit"; };
             other = { context = single_target; claim = sit; when = false; };)",
          R"(messages = { GO = ("claim: sit"); };)");
    world->send_priority(agent, "GO", {.subject = thing(1)});
    run(1);
    BOOST_TEST((behaviour() == "sit" && world->claims(agent).size() == 1));
}

BOOST_AUTO_TEST_CASE(the_job_of_a_rung_follows_the_ladder) {
    begin(std::string("use = { claim = use; run = Work; on_stop = (stop); ") + nearest_thing + "};", "", "ladder = l;");
    const AgentId tool = thing(1);
    run(0.125);
    world->send_priority(agent, "SHIFT");
    BOOST_TEST(stack(agent) == "b, Rest");
    commands();
    world->set_alert_level(agent, 6);
    run(0.125);
    BOOST_TEST((stack(agent) == "b, Alarmed" && commands() == "stop" && world->claims_on(tool).empty()));
    world->set_alert_level(agent, 0);
    run(0.25);
    BOOST_TEST((stack(agent) == "b, Work" && world->claims_on(tool).size() == 1));
}

BOOST_AUTO_TEST_CASE(a_behaviour_starts_only_when_its_claim_is_granted) {
    begin(std::string("use = { claim = use; run = Work; cooldown = 9; on_start = (take); on_stop = (drop); ") +
          nearest_thing + "};");
    const AgentId near = thing(2), far = thing(-5), rival = world->spawn("a", {.position = {1, 0, 0}});
    run(0.125);
    BOOST_TEST((commands() == "take, begin" && behaviour().empty()));
    BOOST_TEST((world->claims_on(near).at(0).holder == rival), "the nearer one scored more");
    CHECK_SAYS(world->explain(agent).front().excluded,
               "the target has no room: its capacity for 'use' is 1, and it is held by a agent");
    run(0.125);
    BOOST_TEST((target() == far), "being refused starts no cooldown");
    run(0.125);
    commands();
    world->remove(far);
    run(0.125);
    BOOST_TEST((commands() == "end, cancel toil, drop" && world->claims(agent).empty()));
}

BOOST_AUTO_TEST_CASE(cooldowns_are_hard_and_can_be_for_each_target) {
    begin(std::string("poke = { target_cooldown = 2; duration = instant; on_start = (poke); ") + nearest_thing +
          "}; shout = { weight = 9; cooldown = 1; duration = instant; on_start = (shout); };");
    const AgentId near = thing(1), far = thing(2);
    std::vector<std::string> acts;
    for (int tick = 1; tick <= 12; ++tick) {
        world->tick(0.25);
        for (const Command& row : world->drain_commands())
            acts.push_back(std::to_string(tick) + (row.subject == near  ? " near"
                                                   : row.subject == far ? " far"
                                                                        : " shout"));
        if (tick == 4) CHECK_SAYS(world->why(agent), "it is cooling down until 2.5 s");
        if (tick == 5) world->reload();
    }
    BOOST_TEST(join(acts) == "1 shout, 2 near, 3 far, 5 shout, 9 shout, 10 near, 11 far");
}

BOOST_AUTO_TEST_CASE(a_least_duration_holds_against_scores_but_not_against_urgency_or_a_condition) {
    begin(R"(work = { min_duration = 1; when = "need >= 0"; considerations = ({ input = need; }); };
             idle = { weight = 0.1; }; flee = { urgent = true; weight = 2; when = fire; };)");
    const auto after = [&](Name value, float number, double seconds) {
        world->set_value(agent, value, number);
        run(seconds);
        return behaviour();
    };
    BOOST_TEST(after("need", 1, 0.125) == "work");
    BOOST_TEST(after("need", 0, 0.875) == "work");
    CHECK_SAYS(world->why(agent), "idle is not scored: 'work' is kept for its min_duration");
    BOOST_TEST(after("need", 0, 0.125) == "idle");
    BOOST_TEST(after("need", 1, 0.125) == "work");
    BOOST_TEST(after("need", -1, 0.125) == "idle");
    BOOST_TEST(after("need", 1, 0.125) == "work");
    BOOST_TEST(after("fire", 1, 0.125) == "flee");
}

BOOST_AUTO_TEST_CASE(a_random_choice_can_be_kept_until_it_ends_or_is_vetoed) {
    begin(std::string("visit = { ") + nearest_thing + "}; idle = {};",
          "selection = weighted_random; keep_choice = true; messages = { DONE = (stopBehaviour); };");
    thing(1);
    thing(2);
    std::set<AgentId> chosen;
    for (int round = 0; round < 30; ++round) {
        world->send_priority(agent, "DONE");
        run(0.125);
        const AgentId first = target();
        chosen.insert(first);
        for (int think = 0; think < 10; ++think) {
            run(0.125);
            BOOST_REQUIRE((target() == first));
        }
        if (round < 20 || first == AgentId::none) continue;
        world->set_position(first, {20, 0, 0});
        run(0.125);
        BOOST_REQUIRE((!behaviour().empty() && target() != first));
        world->set_position(first, {1, 0, 0});
    }
    BOOST_TEST(chosen.size() == 3U);
}

BOOST_AUTO_TEST_CASE(inputs_may_be_expressions_and_curves_named) {
    begin(R"plist(count = { considerations = ({ input = "count(Thing) / 8"; curve = gentle; }); };
             chase = { weight = 5; considerations = ({ input = enemy.distance; bookends = 9; curve = falling; }); };)plist");
    thing(1);
    const AgentId foe = thing(2);
    run(0.125);
    BOOST_TEST((behaviour() == "count" && world->explain(agent)[0].considerations[0].score == 0.5F));
    CHECK_SAYS(world->explain(agent)[1].excluded, "'enemy.distance' is unknown");
    world->set_enemy(agent, foe);
    run(0.125);
    BOOST_TEST(behaviour() == "chase");
}

BOOST_AUTO_TEST_CASE(a_personal_stance_picks_the_targets) {
    begin("bite = { context = single_target; target_stance = enemy; };");
    const AgentId owner = world->spawn({}, {.faction = "them"}), traitor = world->spawn({}, {.faction = "us"});
    const AgentId packmate = world->spawn("a");
    world->set_stance_towards(agent, owner, Stance::friendly);
    world->set_stance_towards(agent, traitor, Stance::enemy);
    run(0.125);
    BOOST_TEST((target() == traitor && world->stack(packmate).front().target == owner));
}

BOOST_AUTO_TEST_CASE(an_input_that_is_not_thread_safe_stays_on_the_calling_thread_whatever_is_seen) {
    std::atomic<int> calls = 0, strays = 0;
    library.add_input("heat", [&, caller = std::this_thread::get_id()](const InputBatch&, std::span<float>) {
        ++calls;
        strays += std::this_thread::get_id() != caller ? 1 : 0;
    });
    define(R"(vocabulary = { relations = (trust); }; factions = { us = { enemies = (them); }; };
              archetypes = { a = { ai_type = b; faction = us; sight = { range = 5; }; }; };
              brains = { b = { behaviours = { hit = { context = single_target; target_stance = enemy; considerations = ({ input = heat; }); }; }; }; };)");
    start({}, {.threads = 4});
    for (int pair = 0; pair < 1500; ++pair) {
        const auto x = static_cast<float>(20 * pair);
        agent = world->spawn("a", {.position = {x, 0, 0}});
        world->set_relation(agent, world->spawn({}, {.position = {x + 1, 0, 0}, .faction = "them"}), "trust", 1);
    }
    run(0.125);
    BOOST_TEST((calls > 0 && calls < 100 && strays == 0), "none of them is scored again, alone");
}

BOOST_AUTO_TEST_CASE(a_relation_to_a_removed_agent_changes_no_choice) {
    define(R"(vocabulary = { relations = (trust); blackboard = (spot); }; stimuli = { x = {}; };
              ladders = { l = { rungs = ({ state = b; decay_time = 10; }, { state = Idle; threshold = 10; }); dead_time = 0; }; };
              archetypes = { a = { ladder = l; neighbor_radius = 5; }; };
              brains = { b = { messages = { NOTICED = ("setTarget: self", "remember: spot"); }; behaviours = {
                  hit = { context = single_target; target_stance = enemy; }; tense = { weight = 2; when = "alert_level > 4.5"; }; calm = {}; }; }; };)");
    agent = start().spawn("a");
    const AgentId other = world->spawn();
    world->set_relation(agent, other, "trust", 1);
    world->remove(other);
    world->set_alert_level(agent, 5);
    world->raise_stimulus(agent, "x");
    World twin = World::load(library, world->save());
    world->tick(1);
    twin.tick(1);
    BOOST_TEST(world->first_difference(twin).value_or("") == "");
}

BOOST_AUTO_TEST_CASE(a_reload_that_takes_the_behaviour_away_ends_its_job_and_its_claim) {
    begin(std::string("use = { claim = use; run = Work; ") + nearest_thing + "};");
    const AgentId tool = thing(1);
    run(0.25);
    library.load_text("edit.plist",
                      R"({ mindstack = 1; brains = { b = { behaviours = { other = { when = fire; }; }; }; }; })");
    world->reload();
    run(0.125);
    BOOST_TEST((stack(agent) == "b" && world->claims_on(tool).empty()));
}

BOOST_AUTO_TEST_CASE(mistakes) {
    for (const auto& [keys, words] :
         {std::pair{"claim = x;", "'claim' needs context"},
          {"target_cooldown = 1;", "'target_cooldown' needs context"},
          {"run = Work; duration = instant;", "has no 'run'"},
          {"run = Wrok;", "did you mean 'Work'?"},
          {"when = enemy;", "as in 'enemy.known'"},
          {"considerations = ({ input = enemy; });", "as in 'enemy.known'"},
          {"when = (a, b);", "one condition, in quotes"},
          {"when = \"1 < target.need\";", "'target.need' needs a target"},
          {"when = sender.known;", "only a message has a sender"},
          {"considerations = ({ input = need; curve = gentel; });", "did you mean 'gentle'?"}}) {
        library = Library();
        CHECK_REFUSES(begin(std::string("x = { ") + keys + " };"), words);
    }
}

BOOST_AUTO_TEST_SUITE_END()
