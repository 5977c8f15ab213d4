#include <set>

#include "support/stage.hpp"

// What counts as one incident, and what as another.
namespace {

struct Incidents : Stage {
    static void pass(World& in, double seconds) {
        for (int tick = 0; tick < static_cast<int>(seconds * 4); ++tick) in.tick(0.25);
    }
    static AgentId move(AgentId agent, World& from, World& to) {
        const std::vector<std::byte> group = from.export_agents(std::array{agent});
        from.remove(agent);
        return to.import_agents(group).at(0);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(incidents, Incidents)

BOOST_AUTO_TEST_CASE(what_an_agent_met_in_one_world_is_not_taken_for_what_happens_in_another) {
    // The two levels are alike in every way, down to the times at which things happen.
    std::array levels{World(library), World(library)};
    AgentId caller{}, body{}, traveller{};
    for (World& level : levels) {
        caller = level.spawn("guard");
        body = level.spawn();
        traveller = level.spawn("guard", {.position = {5, 0, 0}, .key = 2});
    }
    levels[1].remove(traveller);
    for (World& level : levels) {
        if (&level == &levels[1]) traveller = move(traveller, levels[0], level);
        level.set_alert_level(caller, 22);
        pass(level, 0.5);
        BOOST_TEST(level.alert_level(traveller) == 16.5, boost::test_tools::tolerance(0.02));
        pass(level, 200);
        level.raise_stimulus(traveller, "body", {.subject = body});
        pass(level, 0.5);
        BOOST_TEST(level.alert_level(traveller) == 22.9, boost::test_tools::tolerance(0.02));
        pass(level, 200);
        BOOST_TEST(level.alert_level(traveller) == 0);
    }
}

BOOST_AUTO_TEST_CASE(a_traveller_answers_the_same_alarm_in_each_of_many_rooms_that_are_alike) {
    define(R"(machines = { camera = { GLOBAL = { SEEN = ("setAlertLevel: 20", "raiseAlarm: 20");
                                                 TRIP = ("setAlertLevel: 20", "raiseAlarm: 20"); }; }; };
        archetypes = { camera = { ai_type = camera; faction = guards; sight = { range = 10; rate = 0; }; watched_tags = (Player); }; };)");
    for (const bool by_sight : {true, false}) {
        World home(library);
        std::vector<std::byte> group = home.export_agents(
            std::array{home.spawn("guard", {.position = {-3, 0, 0}, .facing = Vec3{-1, 0, 0}, .key = 1})});
        for (int visit = 0; visit < 5; ++visit) {
            World room(library);
            const AgentId camera = room.spawn("camera");
            pass(room, 1);
            const AgentId traveller = room.import_agents(group).at(0);
            const AgentId thief = room.spawn({}, {.position = {by_sight ? 8.0F : 500.0F, 0, 0}, .tags = {"Player"}});
            if (!by_sight) room.post(camera, "TRIP");
            pass(room, 1);
            BOOST_TEST(room.alert_level(traveller) > 17);
            room.remove(thief);
            pass(room, 200);
            group = room.export_agents(std::array{traveller});
        }
    }
}

BOOST_AUTO_TEST_CASE(bodies_in_levels_that_ticked_before_they_were_filled_are_not_one_body) {
    std::array levels{World(library), World(library)};
    std::vector<AgentId> bodies;
    for (World& level : levels) {
        pass(level, 1);
        bodies.push_back(level.spawn());
    }
    AgentId traveller = levels[0].spawn("guard", {.key = 1});
    for (const std::size_t at : {0U, 1U}) {
        if (at == 1) traveller = move(traveller, levels[0], levels[1]);
        levels[at].raise_stimulus(traveller, "body", {.subject = bodies[at]});
        pass(levels[at], 0.5);
        BOOST_TEST(levels[at].alert_level(traveller) > 22);
        pass(levels[at], 200);
    }
}

BOOST_AUTO_TEST_CASE(what_an_agent_has_met_is_still_old_news_when_it_comes_back) {
    const AgentId caller = start().spawn("guard"), body = world->spawn();
    AgentId traveller = world->spawn("guard", {.position = {5, 0, 0}, .key = 2});
    world->set_alert_level(caller, 22.9);
    run(0.25);
    world->raise_stimulus(traveller, "body", {.subject = body});
    run(1);
    world->set_alert_level(traveller, 0);
    World elsewhere(library, {.seed = 9});
    traveller = move(move(traveller, *world, elsewhere), elsewhere, *world);
    world->raise_stimulus(traveller, "body", {.subject = body});
    world->start_tracing();
    run(20);
    BOOST_TEST(std::ranges::count(world->trace(), TraceKind::sound, &TraceRecord::kind) > 0);
    BOOST_TEST(world->alert_level(traveller) == 0);
}

BOOST_AUTO_TEST_CASE(a_sender_that_never_calms_down_can_raise_the_alarm_again) {
    define(R"plist(
        machines = {
            wire = { GLOBAL = { GO = ("setAlertLevel: 15", "raiseAlarm: 50"); }; };
            poller = { GLOBAL = { UPDATE = ("compare: tripped > 0 FOUND");
                                  FOUND = ("setValue: tripped 0", "setAlertLevel: 15", "raiseAlarm: 50"); }; };
            Loud = { GLOBAL = {}; }; };
        vocabulary = { values = (tripped); };
        ladders = { stuck = { rungs = ({ state = wire; }, { state = Loud; threshold = 20; decay_time = 1; }); }; };
        archetypes = { wire = { ai_type = wire; faction = guards; }; poller = { ai_type = poller; faction = guards; };
                       stuck = { ladder = stuck; faction = guards; }; };)plist");
    for (const char* archetype : {"wire", "poller", "stuck"}) {
        BOOST_TEST_INFO_SCOPE(archetype);
        const AgentId sender = start().spawn(archetype), guard = world->spawn("guard");
        // It has also heard of another's incident, long ago.
        world->set_alert_level(guard, 19);
        run(100);
        for (int round = 0; round < 3; ++round) {
            world->set_alert_level(guard, 0);
            world->post(sender, "GO");
            world->set_value(sender, "tripped", 1);
            run(4);
            BOOST_TEST(stack(guard) == "Idle, Suspicious, Searching");
        }
    }
}

BOOST_AUTO_TEST_CASE(calls_that_go_on_are_one_incident_and_so_is_their_echo) {
    define(R"(machines = {
            siren = { GLOBAL = { UPDATE = ("setAlertLevel: 22", "raiseAlarm: 50", "pauseAI: 2"); }; };
            gossip = { GLOBAL = { NOTICED = ("setStateTo: TELL"); }; TELL = { UPDATE = ("raiseAlarm: 50 1", "pauseAI: 15"); }; }; };
        archetypes = { siren = { ai_type = siren; faction = guards; }; gossip = { ai_type = gossip; faction = guards; }; };)");
    const AgentId guard = start().spawn("guard");
    for (const char* archetype : {"siren", "gossip", "gossip"}) world->spawn(archetype);
    run(1);
    BOOST_TEST(world->alert_index(guard) == 3U);
    run(200);
    BOOST_TEST(world->alert_level(guard) == 0);
}

BOOST_AUTO_TEST_CASE(a_dense_crowd_calls_about_one_thing_as_one_incident) {
    define("archetypes = { guard = { ladder = guard; faction = guards; sight = { range = 70; full_range = 70; "
           "field_of_view = 360; rate = 200; }; hearing = {}; watched_tags = (Player); }; };");
    std::vector<AgentId> guards(500);
    std::vector<Vec3> places;
    Random random{1};
    while (places.size() < guards.size())
        places.push_back(Vec3{static_cast<float>(random.fraction()), static_cast<float>(random.fraction()), 0} * 44.7F);
    using Cause = std::function<void()>;
    for (const Cause& cause :
         std::array<Cause, 4>{[&] { world->make_sound({22, 22, 0}, 140); },
                              [&] { world->spawn({}, {.position = {22, 22, 0}, .tags = {"Player"}}); },
                              [&] { world->set_alert_levels(guards, std::vector(guards.size(), 20.0)); },
                              [&] {
                                  for (const AgentId guard : guards)
                                      world->raise_stimulus(guard, "projectile", {.position = Vec3{}});
                              }}) {
        start().spawn("guard", {}, guards, places);
        cause();
        run(0.5);
        std::set<IncidentId> incidents;
        for (const AgentId guard : guards) {
            BOOST_REQUIRE(world->alert_index(guard) >= 3U);
            incidents.insert(world->memory(guard).incident);
        }
        BOOST_TEST((incidents.size() == 1U && !incidents.contains(IncidentId::none)));
        BOOST_TEST(events() == "");
    }
}

BOOST_AUTO_TEST_CASE(one_who_barely_heard_a_noise_still_answers_the_alarm_about_it) {
    start().spawn("guard");
    const AgentId far = world->spawn("guard", {.position = {15, 0, 0}});
    const AgentId elsewhere = world->spawn("guard", {.position = {500, 0, 0}});
    for (const float x : {0.0F, 500.0F}) world->make_sound({x, 0, 0}, 50);
    run(0.125);
    BOOST_TEST((world->alert_level(far) > 0 && world->alert_level(far) < 14));
    run(0.125);
    BOOST_TEST(world->alert_level(far) > 16);
    BOOST_TEST((world->memory(far).incident != world->memory(elsewhere).incident));
}

BOOST_AUTO_TEST_CASE(each_sighting_is_news_from_a_camera_that_has_just_heard_of_something_else) {
    define(R"(machines = { camera = { GLOBAL = { SEEN = ("setAlertLevel: 15", "raiseAlarm: 50"); }; }; };
        archetypes = { camera = { ai_type = camera; faction = guards; sight = { range = 5; rate = 0; }; watched_tags = (Player); }; };)");
    start().spawn("camera");
    const AgentId guard = world->spawn("guard", {.position = {-18, 0, 0}});
    world->set_alert_level(guard, 19);
    run(1);
    for (int round = 0; round < 3; ++round) {
        world->set_alert_level(guard, 0);
        const AgentId thief = world->spawn({}, {.position = {3, 0, 0}, .tags = {"Player"}});
        run(1);
        BOOST_TEST(stack(guard) == "Idle, Suspicious, Searching");
        world->remove(thief);
    }
}

BOOST_AUTO_TEST_CASE(in_a_din_of_alarms_about_different_things_the_gravest_is_heard_and_none_is_dropped) {
    const AgentId listener = start().spawn("guard");
    for (int crier = 0; crier < 200; ++crier)
        world->set_alert_level(world->spawn("guard", {.position = {1 + static_cast<float>(crier) / 20, 0, 0}}),
                               crier == 150 ? 22 : 19);
    world->start_tracing(1000, std::array{listener});
    run(0.25);
    BOOST_TEST(world->alert_level(listener) == 0.75 * 22, boost::test_tools::tolerance(0.01));
    BOOST_TEST(std::ranges::count(world->trace(), TraceKind::stimulus, &TraceRecord::kind) == 17);
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_CASE(a_sender_that_is_stuck_on_a_high_rung_can_raise_the_alarm_again) {
    define(
        R"(machines = { Calm = { GLOBAL = {}; }; Wary = { GLOBAL = {}; }; Lockdown = { GLOBAL = { GO = ("raiseAlarm: 50"); }; }; };
        ladders = { door = { rungs = ({ state = Calm; }, { state = Wary; threshold = 5; decay_time = 10; },
                                      { state = Lockdown; threshold = 12; }); }; };
        archetypes = { door = { ladder = door; faction = guards; }; };)");
    const AgentId door = start().spawn("door"), guard = world->spawn("guard");
    world->set_alert_level(door, 15);
    for (int round = 0; round < 3; ++round) {
        world->set_alert_level(guard, 0);
        world->post(door, "GO");
        run(2);
        BOOST_TEST(world->alert_level(guard) > 10);
    }
}

BOOST_AUTO_TEST_CASE(an_alarm_that_is_passed_on_by_way_of_a_message_dies_out) {
    define(R"(machines = {
            own = { GLOBAL = { NOTICED = ("messageSelf: SHOUT"); SHOUT = ("raiseAlarm: 30"); }; };
            mouth = { GLOBAL = { SHOUT = ("raiseAlarm: 30"); }; }; };
        archetypes = { own = { ai_type = own; faction = guards; }; mouth = { ai_type = mouth; faction = guards; }; };)");
    AgentId mouth{};
    script("Ear").on_stimulus = [&](auto& ctx, const Stimulus&) { ctx.post(mouth, "SHOUT"); };
    for (const bool to_itself : {true, false}) {
        mouth = start().spawn(to_itself ? "own" : "mouth");
        world->spawn(to_itself ? "own" : "Ear", {.faction = "guards"});
        world->post(mouth, "SHOUT");
        world->start_tracing();
        run(20, 1.0 / 64);
        BOOST_TEST(std::ranges::count(world->trace(), TraceKind::sound, &TraceRecord::kind) == 2);
    }
}

BOOST_AUTO_TEST_CASE(of_the_alarms_about_one_thing_the_gravest_counts_whenever_it_comes) {
    define(R"(machines = { crier = { GLOBAL = { GO = ("raiseAlarm: 30"); }; }; quiet = { GLOBAL = {}; }; };
        ladders = { crier = { rungs = ({ state = quiet; }, { state = crier; threshold = 5; decay_time = 1e9; }); maximum = 30; }; };
        archetypes = { crier = { ladder = crier; faction = guards; }; };)");
    for (const bool at_once : {true, false})
        for (const std::array<double, 2> levels : {std::array{10.0, 22.0}, std::array{22.0, 10.0}}) {
            const std::array criers{start().spawn("crier"), world->spawn("crier")};
            const AgentId listener = world->spawn("crier");
            world->set_alert_levels(criers, levels);
            for (const AgentId crier : criers) {
                world->post(crier, "GO");
                if (!at_once) run(1);
            }
            run(1);
            BOOST_TEST((world->memory(criers[0]).incident == world->memory(criers[1]).incident));
            BOOST_TEST(world->alert_level(listener) == 0.9 * 22, boost::test_tools::tolerance(1e-3));
            world->set_alert_level(listener, 0);
            for (const AgentId crier : criers) world->post(crier, "GO");
            run(1);
            BOOST_TEST(world->alert_level(listener) == 0);
        }
}

BOOST_AUTO_TEST_CASE(alarms_behind_a_wall_do_not_drown_one_in_the_open_while_the_answers_are_awaited) {
    const AgentId listener = start({.buffered_queries = true}).spawn("guard");
    for (int crier = 0; crier <= 30; ++crier)
        world->set_alert_level(world->spawn("guard", {.position = {crier < 30 ? 5.0F : -4.0F, 0, 0}}), 22);
    run(0.25);
    for (const Query& query : world->drain_queries())
        world->answer_queries(std::array{query.id}, std::array{query.from.x + query.to.x < 0 ? 1.0F : 0.0F});
    run(0.125);
    BOOST_TEST(world->alert_level(listener) > 16);
    BOOST_TEST(events() == "");
}

BOOST_AUTO_TEST_SUITE_END()
