// The rows that tell a host of changes, and the other things that bear on them: truces, held alerts and barks.
#include "support/guards.hpp"

namespace {

struct Reporting : Guards {
    AgentId guard = AgentId::none;

    void begin() { guard = start({}, {.reports_transitions = true}).spawn("sentry", {.key = 7}); }
    std::string transitions() {
        constexpr std::array kinds{"state ", "rung ", "enemy "};
        std::vector<std::string> rows;
        for (const TransitionInfo& row : world->drain_transitions())
            rows.push_back(kinds.at(static_cast<std::size_t>(row.kind)) + text(row.previous) + '>' + text(row.name) +
                           " by " + text(row.cause));
        return join(rows);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(transition_rows, Reporting)

BOOST_AUTO_TEST_CASE(only_a_host_that_asks_gets_them) {
    start().spawn("sentry");
    BOOST_TEST(world->waiting_transitions() == 0U);
}

BOOST_AUTO_TEST_CASE(each_change_of_state_rung_and_enemy_has_one_row_with_its_cause) {
    begin();
    BOOST_TEST(transitions() == "state >Idle by spawn");
    const AgentId player = world->spawn({}, {.position = {-3, 0, 0}, .key = 9});
    world->raise_stimulus(guard, "bump", {.subject = player});
    run(0.125);
    world->load_in_place(world->save());
    World copy = World::load(library, world->save());
    const TransitionInfo rung = copy.drain_transitions()[1];
    BOOST_CHECK((rung.key == 7 && rung.previous_rung == 0 && rung.rung == 4 && rung.subject_key == 9 &&
                 text(rung.alert_cause) == "bump" && rung.position == Vec3{-3, 0, 0} && rung.time == 0.125));
    BOOST_TEST(transitions() == "enemy > by bump, rung Idle>Combat by bump, state Idle>Combat by ladder");

    world->send_priority(guard, "KNOCKED_OUT");
    BOOST_TEST(transitions() == "state Combat>Flee by KNOCKED_OUT");
    scripts["Flee"].think = [](StateContext& ctx) { ctx.end_state(); };
    world->remove(player);
    run(0.125);
    BOOST_TEST(transitions() == "enemy > by enemy lost, rung Combat>AgitatedSearching by enemy lost, "
                                "state Flee>AgitatedSearching by think");
    run(5.5);
    BOOST_TEST(transitions() ==
               "rung AgitatedSearching>Searching by decay, state AgitatedSearching>Searching by ladder");
    world->remove(guard);
    BOOST_TEST(transitions() == "");
}

BOOST_AUTO_TEST_CASE(a_friendlier_stance_ends_a_fight_even_across_a_save) {
    const auto fights_on = [&](Name faction, Stance then) {
        begin();
        const AgentId foe = world->spawn({}, {.position = {-3, 0, 0}, .faction = std::string(faction.text)});
        world->set_enemy(guard, foe);
        run(0.25);
        world->set_stance("watch", faction, then);
        world->load_in_place(world->save());
        run(0.25);
        return world->memory(guard).enemy == foe;
    };
    BOOST_TEST(!fights_on("thieves", Stance::neutral));
    CHECK_SAYS(transitions(), "enemy > by truce");
    BOOST_TEST(!fights_on("town", Stance::friendly));
    BOOST_TEST(fights_on("town", Stance::enemy));
    // One who has been made the enemy in spite of the stance stays so.
    BOOST_TEST(fights_on("watch", Stance::friendly));
    BOOST_TEST(fights_on("watch", Stance::neutral));
}

BOOST_AUTO_TEST_CASE(a_held_alert_does_not_decay_even_after_a_rise) {
    scripts["Searching"].enter = [](StateContext& ctx) { ctx.hold_alert(10); };
    begin();
    world->set_alert_level(guard, 12);
    run(1);
    world->add_alert(guard, 2);
    run(9);
    BOOST_TEST(world->alert_level(guard) == 14);
    run(1.125);
    BOOST_TEST(world->alert_level(guard) == 13);
}

BOOST_AUTO_TEST_CASE(a_hold_ends_when_the_agent_is_calm) {
    scripts["Searching"].enter = [](StateContext& ctx) { ctx.hold_alert(600); };
    begin();
    for (const double level : {12, 0, 7}) {
        world->set_alert_level(guard, level);
        run(0.125);
    }
    run(2);
    BOOST_TEST(stack(guard) == "Idle");
}

BOOST_AUTO_TEST_CASE(tasks_have_their_lanes_in_their_rows_and_are_reported_in_bulk) {
    scripts["Idle"].enter = [](StateContext& ctx) {
        ctx.queue_task("movement", "walk");
        ctx.queue_task("action", "wave");
    };
    begin();
    run(0.125);
    world->load_in_place(world->save());
    const std::span<const Command> rows = world->drain_commands();
    BOOST_REQUIRE(rows.size() == 2U);
    BOOST_TEST(text(world->lanes().at(rows[0].lane - 1U)) == "movement");
    BOOST_TEST(text(world->lanes().at(rows[1].lane - 1U)) == "action");
    const std::array tasks{rows[0].task, rows[1].task};
    CHECK_REFUSES(world->finish_tasks(tasks, std::array{TaskOutcome::failed, TaskOutcome::cancelled}),
                  "succeeded or failed");
    CHECK_REFUSES(world->finish_tasks(tasks, {}), "2 tasks, but 0 outcomes");
    world->finish_tasks(tasks, std::array{TaskOutcome::succeeded, TaskOutcome::failed});
    run(0.125);
    BOOST_TEST(hooks() == "Idle.enter, Idle.walk succeeded, Idle.wave failed");
}

BOOST_AUTO_TEST_CASE(a_bark_yields_to_a_higher_one_and_is_not_repeated) {
    library.load_text("crier.plist", R"({ mindstack = 1; vocabulary = { builtins = ("bark:"); };
        machines = { Crier = { GLOBAL = { LOW = ("bark: 1 hm, huh 10"); HIGH = ("bark: 5 halt"); }; }; }; })");
    const AgentId crier = start().spawn("Crier");
    const auto say = [&](Name message, double seconds = 0.125) {
        world->send_priority(crier, message);
        run(seconds);
        return commands();
    };
    const std::string first = say("LOW").substr(11), second = first == "hm" ? "huh" : "hm";
    BOOST_TEST(say("LOW") == "");
    BOOST_TEST(say("HIGH") == "cancel bark " + first + ", start bark halt");
    // A host that never reports the line does not silence the agent for good.
    BOOST_TEST(say("LOW", 5.5) == "cancel bark halt");
    world->load_in_place(world->save());
    BOOST_TEST(say("HIGH") == "");
    BOOST_TEST(say("LOW") == "start bark " + second);
    run(5.5);
    commands();
    BOOST_TEST(say("LOW") == "start bark " + first);
}

BOOST_AUTO_TEST_CASE(friends_in_earshot_do_not_repeat_one_anothers_lines) {
    library.load_text("crier.plist", R"({ mindstack = 1; vocabulary = { builtins = ("bark:"); };
        archetypes = { crier = { ai_type = Crier; faction = watch; neighbor_radius = 50; }; };
        machines = { Crier = { GLOBAL = { CRY = ("bark: 5 halt"); }; }; }; })");
    start();
    std::vector<std::string> said;
    const std::array criers{world->spawn("crier"), world->spawn("crier", {.position = {5, 0, 0}}),
                            world->spawn("crier", {.position = {-20, 0, 0}}),
                            world->spawn("crier", {.faction = "thieves"})};
    for (const AgentId crier : criers) {
        world->send_priority(crier, "CRY");
        run(0.125);
        said.push_back(commands());
    }
    BOOST_TEST(join(said) == "start bark halt, , start bark halt, start bark halt");
}

BOOST_AUTO_TEST_SUITE_END()
