// What the stream holds is tested through the page, in tests/python/test_debugger_page.py.
#include <filesystem>
#include <fstream>
#include <random>

#include "panel.hpp"
#include "support/crowd.hpp"

namespace {

struct Yard : Stage, Panel {
    AgentId ada = AgentId::none, bram = AgentId::none;

    explicit Yard(MonitorOptions options = {}) : Panel{Monitor(std::move(options))} {
        define(R"(
            vocabulary = { world_values = { hour = 6; }; };
            machines = { Sentry = { GLOBAL = { ENTER = ("setStateTo: STAND"); };
                                    STAND = { GO = ("setStateTo: WALK"); TRIP = (trip); };
                                    WALK = { ENTER = (step); }; }; };
            brains = { Cook = { behaviours = { rest = { weight = 0.5; };
                                               stir = { considerations = ({ input = heat; }); }; }; }; };
            trees = { Cat = { selector = ({ name = flee; if = "heat > 5"; wait = 9; }, { wait = 9; }); }; };
            archetypes = { sentry = { ai_type = Sentry; values = { heat = 0; }; }; };)");
        library.add_command("trip", [](CommandContext&) { throw std::runtime_error("a loose stone"); });
        start({.max_events = 1});
        ada = named("sentry", "Ada");
        bram = named("sentry", "Bram");
    }
    AgentId named(const char* archetype, const char* label) {
        const AgentId agent = world->spawn(archetype);
        world->set_label(agent, label);
        return agent;
    }
    std::string ask(const std::string& verb, const std::string& keys = "") { return Panel::ask(*world, verb, keys); }
    int play(int frames) { return Panel::play(*world, frames); }
};

struct Attached : Yard {
    Attached() { ask("attach"); }
};

} // namespace

BOOST_AUTO_TEST_SUITE(monitors)

BOOST_AUTO_TEST_CASE(watching_changes_no_result_on_any_threads) {
    const Library library = crowd_library();
    World plain(library), whole(library), sparse(library, {}, {.threads = 3});
    std::array hosts{Meddler(plain, 7, 300), Meddler(whole, 7, 300), Meddler(sparse, 7, 300)};
    Panel all{Monitor({.full_detail_agents = 9999})}, few;
    for (int tick = 0; tick < 45; ++tick) {
        for (const auto& [panel, world] : {std::pair(&all, &whole), {&few, &sparse}}) {
            const std::string one = id_of(world->agents().at(tick)), two = id_of(world->agents().back());
            BOOST_TEST(panel->ask(*world, tick % 20 == 19 ? "detach" : "attach") == "{}");
            panel->ask(*world, "follow", R"("agents":[)" + one + ']');
            panel->ask(*world, "why", R"("agent":)" + one);
            panel->ask(*world, "why_not_seen", (R"("agent":)" + one).append(R"(,"target":)" + two));
            if (tick == 30) panel->ask(*world, "break", R"("on":"message","name":"NEVER")");
            if (tick == 31) panel->ask(*world, "break", R"("on":"expression","name":"random > 2")");
            BOOST_REQUIRE(panel->monitor.serve(*world));
        }
        const std::vector<Command> rows = hosts[0].step(plain);
        BOOST_REQUIRE(hosts[1].step(whole) == rows);
        BOOST_REQUIRE(hosts[2].step(sparse) == rows);
        BOOST_REQUIRE(whole.state_hash() == plain.state_hash());
        BOOST_REQUIRE(sparse.state_hash() == plain.state_hash());
    }
    BOOST_TEST(whole.trace_count() == 0U);
    BOOST_TEST(all.read().size() > few.read().size());
    CHECK_SAYS(all.status(), R"("follows_all":true)");
    CHECK_SAYS(few.status(), R"("follows_all":false)");
}

BOOST_FIXTURE_TEST_CASE(does_nothing_until_it_is_attached, Yard) {
    BOOST_TEST(play(3) == 3);
    BOOST_TEST(read().empty());
    CHECK_SAYS(ask("pause"), "not attached");
    CHECK_SAYS(world->why(ada), "not traced");
    ask("attach");
    BOOST_TEST(!contains(world->why(ada), "not traced"));
    ask("pause");
    BOOST_TEST(play(3) == 0);
    ask("detach");
    BOOST_TEST(play(3) == 3);
    CHECK_SAYS(world->why(ada), "not traced");
}

BOOST_FIXTURE_TEST_CASE(attaching_again_shows_what_the_host_has_changed_in_a_pause, Attached) {
    ask("pause");
    world->set_value(ada, "soot", 9);
    BOOST_TEST(play(3) == 0);
    ask("attach");
    CHECK_SAYS(read(), "soot");
}

BOOST_FIXTURE_TEST_CASE(a_step_counts_ticks_and_not_frames, Attached) {
    ask("step", R"("ticks":3)");
    for (int frame = 0; frame < 9; ++frame) BOOST_TEST(monitor.serve(*world));
    BOOST_TEST(play(9) == 3);
    CHECK_SAYS(status(), R"({"time":0.375,"paused":true)");
    ask("resume");
    BOOST_TEST(play(9) == 9);
}

BOOST_FIXTURE_TEST_CASE(breaks_on_a_state_of_one_agent, Attached) {
    BOOST_TEST(ask("break", R"("on":"state","name":"WALK","agent":)" + id_of(bram)) == R"({"id":1})");
    world->post(ada, "GO");
    BOOST_TEST(play(4) == 4);
    ask("post", R"("name":"GO","agent":)" + id_of(bram));
    BOOST_TEST(play(4) == 1);
    BOOST_TEST(activity(bram) == "WALK");
    CHECK_SAYS(status(), R"("text":"Bram entered WALK","where":"test.plist:4")");
    CHECK_SAYS(status(), R"("hits":1)");
    ask("resume");
    BOOST_TEST(play(4) == 4);
    CHECK_SAYS(status(), R"("hit":null)");
}

BOOST_AUTO_TEST_CASE(a_hit_that_a_rollback_replays_does_not_pause_again) {
    for (const char* const breakpoint : {R"("on":"state","name":"WALK")", R"("on":"message","name":"GO")",
                                         R"("on":"fault")", R"("on":"expression","name":"heat > 5")"}) {
        BOOST_TEST_INFO_SCOPE(breakpoint);
        Attached yard;
        World& world = *yard.world;
        const AgentId cole = yard.named("sentry", "Cole");
        yard.ask("break", breakpoint);
        yard.play(1);
        Snapshot snapshot;
        world.snapshot(snapshot);
        const auto save = world.save();
        const auto pauses = [&](std::initializer_list<AgentId> agents, int delay) {
            yard.play(delay);
            for (const AgentId agent : agents) {
                world.set_value(agent, "heat", 9);
                world.send_priority(agent, "TRIP");
                world.send_priority(agent, "GO");
            }
            const bool is_paused = yard.play(2) < 2;
            yard.ask("resume");
            return is_paused;
        };
        const auto replay_pauses = [&](std::initializer_list<AgentId> agents, int delay = 1) {
            world.restore(snapshot);
            return pauses(agents, delay);
        };
        BOOST_TEST(pauses({yard.ada, yard.bram}, 1));
        BOOST_TEST(!replay_pauses({yard.ada, yard.bram}));
        BOOST_TEST(!replay_pauses({yard.bram}));
        CHECK_SAYS(yard.status(), R"("hits":1)");
        BOOST_TEST(replay_pauses({yard.ada, cole}));
        BOOST_TEST(replay_pauses({yard.ada}, 2));
        world.load_in_place(save);
        BOOST_TEST(pauses({yard.ada}, 1));
    }
}

BOOST_FIXTURE_TEST_CASE(a_second_hit_at_one_time_pauses_if_there_was_no_rollback, Attached) {
    ask("break", R"("on":"message","name":"GO")");
    for (int hit = 0; hit < 2; ++hit) {
        world->send_priority(ada, "GO");
        BOOST_TEST(play(1) == 0);
        ask("resume");
    }
}

BOOST_FIXTURE_TEST_CASE(a_hit_has_its_own_time_in_a_frame_of_several_ticks, Attached) {
    ask("break", R"("on":"state","name":"WALK")");
    play(2);
    world->send_priority(ada, "GO");
    for (int tick = 0; tick < 4; ++tick) world->tick(0.125);
    BOOST_TEST(play(1) == 0);
    CHECK_SAYS(status(), R"({"time":0.75,)");
    CHECK_SAYS(status(), R"("time":0.25,"text":"Ada entered WALK")");
}

BOOST_FIXTURE_TEST_CASE(the_status_counts_the_edits_that_a_rollback_undoes, Attached) {
    Snapshot before;
    world->snapshot(before);
    play(1);
    // This rollback comes before the edit, though one `serve` sees both.
    world->restore(before);
    world->tick(0.125);
    ask("set_world_value", R"("name":"hour","number":9)");
    Snapshot after;
    world->snapshot(after);
    play(1);
    world->restore(after);
    play(1);
    CHECK_SAYS(status(), R"("undone_edits":0)");
    for (int rollback = 0; rollback < 2; ++rollback) {
        world->restore(before);
        play(1);
        CHECK_SAYS(status(), R"("undone_edits":1)");
    }
}

BOOST_FIXTURE_TEST_CASE(a_rung_is_entered_on_the_way_down_but_not_when_passed_through, Attached) {
    const AgentId cole = named("guard", "Cole");
    ask("break", R"("on":"state","name":"Suspicious")");
    ask("set_alert_level", R"("number":12,"agent":)" + id_of(cole));
    BOOST_TEST(play(8) == 8);
    BOOST_TEST(stack(cole) == "Idle, Suspicious, Searching");
    world->set_alert_level(cole, 7);
    BOOST_TEST(play(8) < 8);
    BOOST_TEST(stack(cole) == "Idle, Suspicious");
    CHECK_SAYS(status(), "Cole entered Suspicious");
}

BOOST_FIXTURE_TEST_CASE(breaks_on_a_behaviour_a_node_a_message_and_an_expression, Attached) {
    const AgentId cook = named("Cook", "Dora"), cat = named("Cat", "Tib");
    const auto hits = [&](const std::string& point, const std::function<void()>& cause, const char* words) {
        const std::string id = ask("break", point);
        BOOST_TEST(play(4) == 4);
        cause();
        BOOST_TEST(play(4) < 4);
        CHECK_SAYS(status(), words);
        ask("resume");
        // It does not stop again for what still holds.
        BOOST_TEST(play(4) == 4);
        BOOST_TEST(ask("unbreak", id.substr(1, id.size() - 2)) == "{}");
    };
    hits(R"("on":"state","name":"stir")", [&] { world->set_value(cook, "heat", 1); }, "Dora entered stir");
    hits(R"("on":"node","name":"flee")", [&] { world->set_value(cat, "heat", 6); }, "Tib started flee");
    hits(R"("on":"message","name":"PSST")", [&] { world->post(bram, "PSST"); }, "Bram was given PSST");
    hits(
        R"("on":"expression","name":"heat > 2")",
        [&] { ask("set_value", R"("name":"heat","number":3,"agent":)" + id_of(ada)); },
        "'heat > 2' became true for Ada");
}

BOOST_FIXTURE_TEST_CASE(hears_of_a_fault_though_the_host_never_drains_its_events, Attached) {
    world->send_priority(ada, "TRIP");
    play(1);
    ask("break", R"("on":"fault")");
    world->post(bram, "TRIP");
    BOOST_TEST(play(4) == 1);
    CHECK_SAYS(status(), "Bram had a fault");
    CHECK_SAYS(status(), "a loose stone");
    CHECK_SAYS(events(), "a loose stone (Ada, in Sentry)");
}

BOOST_AUTO_TEST_CASE(in_a_crowd_only_the_followed_are_traced_and_a_breakpoint_finds_anyone) {
    Yard yard({.full_detail_agents = 1});
    yard.ask("attach");
    yard.ask("follow", R"("agents":[)" + id_of(yard.ada) + ']');
    BOOST_TEST(!contains(yard.world->why(yard.ada), "not traced"));
    CHECK_SAYS(yard.world->why(yard.bram), "not traced");
    yard.ask("break", R"("on":"state","name":"WALK")");
    yard.world->post(yard.bram, "GO");
    BOOST_TEST(yard.play(4) == 1);
    CHECK_SAYS(yard.status(), R"("followed":[)" + id_of(yard.ada) + ',' + id_of(yard.bram));
    // The record of what it hit is in the stream, though it was not followed then.
    CHECK_SAYS(yard.read(), "STAND.GO");
}

BOOST_FIXTURE_TEST_CASE(a_bad_request_gets_its_reason_and_changes_nothing, Attached) {
    const std::string her = R"("agent":)" + id_of(ada), gone = id_of(bram);
    world->remove(bram);
    const std::vector<std::byte> before = world->save();
    const std::array<std::array<std::string, 3>, 22> cases{{
        {"paws", "", "'do' cannot be 'paws'"},
        {"pause", R"("now":1)", "'now'"},
        {"step", R"("ticks":0)", "'ticks'"},
        {"step", R"("ticks":)", "<request>"},
        {"why", "", "needs the key 'agent'"},
        {"why", R"("agent":"Ada")", "by its id"},
        {"why", R"("agent":)" + gone, "has been removed"},
        {"follow", R"("agents":[)" + gone + ']', "has been removed"},
        {"post", her + R"(,"name":"NEW","subject":)" + gone, "has been removed"},
        {"post", R"("name":"NEW","agent":)" + gone, "has been removed"},
        {"make_sound", R"("position":[0,0,0],"loudness":9,"name":"new","agent":)" + gone, "has been removed"},
        {"make_sound", R"("position":[0,0],"loudness":9)", "'position'"},
        {"set_value", her + R"(,"name":"haet","number":1)", "did you mean 'heat'"},
        {"set_value", her + R"(,"name":"heat","number":1e99)", "'number'"},
        {"set_world_value", R"("name":"our","number":1)", "did you mean 'hour'"},
        {"break", R"("on":"state","name":"WAKL")", "did you mean 'WALK'"},
        {"break", R"("on":"node","name":"flea")", "did you mean 'flee'"},
        {"break", R"("on":"expression","name":"heat >")", R"("column":)"},
        {"unbreak", R"("id":4)", "no breakpoint 4"},
        {"source", R"("file":")" MINDSTACK_SOURCE_DIR R"(/README.md")", "not among the text files"},
        {"graph", "\"name\":\"caf\xe9\"", "not UTF-8"},
        {"graph", R"("name":")" + std::string(20000, 'a') + '"', "at most 16384 bytes"},
    }};
    for (const auto& [verb, keys, reason] : cases) {
        const std::string reply = ask(verb, keys);
        BOOST_TEST(reply.starts_with(R"({"error":")"), verb << ' ' << keys);
        CHECK_SAYS(reply, reason);
        BOOST_TEST((world->save() == before));
    }
    CHECK_SAYS(status(), R"("paused":false,"hit":null,"breakpoints":[])");
}

BOOST_FIXTURE_TEST_CASE(the_queues_are_bounded, Yard) {
    std::vector<std::uint64_t> tickets(64);
    for (std::uint64_t& ticket : tickets) ticket = monitor.request(R"({"do":"attach"})");
    CHECK_REFUSES(monitor.request(R"({"do":"pause"})"), "64 requests are waiting");
    BOOST_TEST(monitor.withdraw(tickets[5]));
    BOOST_TEST(play(1) == 1);
    BOOST_TEST(!monitor.withdraw(tickets[6]));
    BOOST_TEST(!monitor.take_reply(tickets[5]));
    BOOST_TEST(monitor.take_reply(tickets[6]).has_value());
    for (int unread = 0; unread < 256; ++unread) monitor.request("");
    BOOST_TEST(!monitor.take_reply(tickets[7]));
    for (int point = 0; point < 32; ++point) ask("break", R"("on":"fault")");
    CHECK_SAYS(ask("break", R"("on":"fault")"), "there can be 32 breakpoints");
}

BOOST_AUTO_TEST_CASE(a_reader_that_falls_behind_starts_afresh_from_a_whole_segment) {
    constexpr std::size_t room = 65536;
    Yard yard({.title = "the yard", .max_bytes = room});
    yard.ask("attach");
    BOOST_TEST(yard.read().front() == 0);
    yard.play(8);
    const std::size_t before = yard.stream.size();
    BOOST_TEST(yard.read().find("the yard", before) == std::string::npos);
    yard.play(3000);
    yard.stream.clear();
    BOOST_TEST(yard.read().size() < room + 100);
    BOOST_TEST(yard.stream.find("the yard") == 3U);
    CHECK_SAYS(yard.stream, "Bram");
    CHECK_SAYS(yard.status(), R"("name":"Sentry","mean":)");
}

BOOST_FIXTURE_TEST_CASE(a_reload_adopts_a_good_edit_and_nothing_of_a_bad_one, Yard) {
    const auto path =
        std::filesystem::temp_directory_path() / ("owl" + std::to_string(std::random_device()()) + ".plist");
    const auto write = [&](const char* command) {
        std::ofstream(path) << "{ GLOBAL = {\n GO = (" << command << "); }; }";
    };
    write("hoot");
    library.load(path.string());
    world->reload();
    const AgentId owl = world->spawn(path.filename().string());
    ask("attach");
    CHECK_SAYS(ask("reload"), R"("files":[])");
    for (const char* mistake : {"\"pauseAI: soon\"", "hoot,,"}) {
        write(mistake);
        CHECK_SAYS(ask("reload"), R"("line":2,"column":)");
        BOOST_TEST(refusal([&] { world->load_in_place(world->save()); }) == "accepted");
        CHECK_SAYS(ask("source", R"("file":")" + path.string() + '"'), "GO = (hoot)");
    }
    BOOST_TEST(monitor.reloads() == 0U);
    write("screech");
    CHECK_SAYS(ask("reload"), R"("files":[")" + path.string());
    BOOST_TEST(monitor.reloads() == 1U);
    world->send_priority(owl, "GO");
    BOOST_TEST(commands() == "screech");
    std::filesystem::remove(path);
}

BOOST_FIXTURE_TEST_CASE(gives_graphs_and_sources_of_what_the_world_runs, Attached) {
    CHECK_SAYS(ask("graph", R"("name":"Sentry")"), R"({"trigger":"GO","kind":"enters","to":"WALK"})");
    CHECK_SAYS(ask("graph", R"("name":"Cook")"), R"({"name":"stir","role":"option","where":"test.plist:7")");
    CHECK_SAYS(ask("source", R"("file":"<stock>")"), "ladders");
    CHECK_SAYS(ask("names"), R"("nodes":["Cat","Cat/wait)");
    define("machines = { Sentry = { GLOBAL = {}; }; };");
    CHECK_SAYS(ask("graph", R"("name":"Sentry")"), "has changed since");
    CHECK_SAYS(ask("source", R"("file":"test.plist")"), "STAND");
}

BOOST_FIXTURE_TEST_CASE(the_host_a_recorder_and_a_monitor_keep_their_own_traces, Yard) {
    world->start_tracing(100, std::array{ada});
    Recorder recorder;
    recorder.sample(*world);
    ask("attach");
    for (const AgentId agent : {ada, bram}) world->post(agent, "ONE");
    world->make_sound({}, 1, ada);
    BOOST_TEST(world->trace_count() == 1U);
    world->stop_tracing();
    world->post(bram, "TWO");
    world->start_tracing(1);
    ask("detach");
    world->post(bram, "THREE");
    recorder.sample(*world);
    const std::vector<std::byte> saved = recorder.save();
    for (const char* message : {"ONE", "TWO", "THREE"})
        CHECK_SAYS(std::string_view(reinterpret_cast<const char*>(saved.data()), saved.size()), message);
    BOOST_TEST(recorder.lost_records() == 0U);
    BOOST_TEST(text(world->trace().at(0).name) == "THREE");

    world->stop_tracing();
    recorder = Recorder();
    run(0.125);
    CHECK_SAYS(world->why(bram), "not traced");
}

BOOST_FIXTURE_TEST_CASE(a_breakpoint_counts_from_the_request_that_sets_it, Attached) {
    const auto post = [&](AgentId agent) {
        monitor.request(R"({"do":"post","name":"GO","priority":true,"agent":)" + id_of(agent) + '}');
    };
    post(ada);
    monitor.request(R"({"do":"break","on":"state","name":"WALK"})");
    post(bram);
    BOOST_TEST(play(2) == 0);
    CHECK_SAYS(status(), "Bram entered WALK");

    ask("break", R"("on":"expression","name":"heat > 2")");
    ask("detach");
    world->set_value(ada, "heat", 3);
    ask("attach");
    BOOST_TEST(play(2) == 2);
}

BOOST_FIXTURE_TEST_CASE(a_fault_is_found_behind_many_other_events, Attached) {
    ask("break", R"("on":"fault","agent":)" + id_of(bram));
    std::vector<AgentId> crowd(1000, ada);
    crowd.push_back(bram);
    world->send_priority(crowd, std::array{Message{.name = Symbol::of("TRIP")}});
    BOOST_TEST(play(2) == 0);
}

BOOST_FIXTURE_TEST_CASE(new_walls_start_the_stream_afresh_and_the_same_ones_do_not, Attached) {
    const auto next_entry = [&](float end) {
        monitor.add_note("before");
        play(8);
        read();
        monitor.set_walls(std::array{WallSegment{.to = {end, 0, 0}}});
        play(1);
        return monitor.read(cursor);
    };
    for (const float end : {1.F, 2.F}) {
        const std::string entries = next_entry(end);
        BOOST_TEST(entries.front() == 0);
        BOOST_TEST((contains(entries, "Ada") && contains(entries, "paused") && !contains(entries, "before")));
    }
    BOOST_TEST(next_entry(2).front() != 0);
}

BOOST_FIXTURE_TEST_CASE(outlasts_its_world_and_goes_on_with_another, Attached) {
    ask("break", R"("on":"state","name":"WALK")");
    play(4);
    world = World::load(library, world->save());
    world->post(ada, "GO");
    BOOST_TEST(play(4) == 1);
    CHECK_SAYS(status(), "Ada entered WALK");
}

BOOST_AUTO_TEST_SUITE_END()
