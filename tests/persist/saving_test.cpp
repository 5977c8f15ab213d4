#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <sys/resource.h>

#include "support/crowd.hpp"
import mindstack.core;
import mindstack.sandbox;

namespace {

constexpr std::size_t header_size = 32;

/// Mends the checksum, as a forger would.
void reseal(std::vector<std::byte>& save, std::size_t header = header_size) {
    const std::uint64_t sum = checksum(std::span(save).subspan(header));
    std::memcpy(save.data() + header - sizeof sum, &sum, sizeof sum);
}

void require_same(const World& world, const World& other) {
    BOOST_REQUIRE_EQUAL(world.first_difference(other).value_or("the same"), "the same");
    BOOST_REQUIRE_EQUAL(world.state_hash(), other.state_hash());
}

struct Crowd : Stage {
    Crowd() { library = crowd_library(); }

    Meddler busy_world(int agents, int ticks) {
        Meddler host(start({.buffered_queries = true}), 5, agents);
        for (int tick = 0; tick < ticks; ++tick) host.step(*world);
        return host;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(saving, Crowd)

BOOST_AUTO_TEST_CASE(rolling_back_eight_ticks_replays_the_same) {
    Meddler host = busy_world(250, 0);
    Snapshot snapshot;
    for (int round = 0; round < 5; ++round) {
        world->snapshot(snapshot);
        const Meddler then = host;
        const auto play = [&] {
            std::vector<Command> rows;
            for (int tick = 0; tick < 8; ++tick) {
                host.spawn(*world);
                std::ranges::copy(host.step(*world), std::back_inserter(rows));
            }
            world->set_value(world->agents()[0], "made up " + std::to_string(round), 1);
            return std::tuple(rows, world->state_hash(), events());
        };
        const auto first = play();
        world->restore(snapshot);
        host = then;
        BOOST_REQUIRE((play() == first));
    }
    CHECK_REFUSES(World(library).restore(snapshot), "of another World");
    CHECK_REFUSES(world->restore(Snapshot()), "empty");
}

BOOST_AUTO_TEST_CASE(a_save_between_a_transition_and_the_first_think_runs_no_hook_twice) {
    script("A").on_message = [](auto& ctx, auto&) { ctx.push_state("B"); };
    script("B").enter = [](auto& ctx) { ctx.push_task("action", "count", {.number = 1}); };
    const AgentId agent = start().spawn("A");
    world->send_priority(agent, "GO");
    log.clear();
    world->load_in_place(world->save());
    BOOST_TEST(hooks() == "");
    run(0.125);
    BOOST_TEST(hooks() == "B.count succeeded");
}

BOOST_AUTO_TEST_CASE(a_save_names_files_without_their_folders) {
    const std::string machine = R"({ GLOBAL = { ENTER = ("pushTask: movement walk", "setAITo: a.js"); }; })";
    library.load_text("/home/author/m.plist", machine);
    start().spawn("m");
    const auto mentions = [&](std::string_view text) {
        const std::vector<std::byte> save = world->save();
        return !std::ranges::search(save, std::as_bytes(std::span(text))).empty();
    };
    BOOST_TEST((mentions("m.plist:1") && !mentions("author")));

    // The task starts after the reload, by when its file is in another folder.
    library.load_text(R"(C:\player\m.plist)", machine);
    world->reload();
    BOOST_TEST((!mentions("author") && !mentions("player\\")));
    BOOST_TEST(world->drain_events()[0].file == R"(C:\player\m.plist)");
    world->start_tracing();
    world->tick(0.1);
    const auto records = world->trace();
    const auto started = std::ranges::find(records, TraceKind::task_start, &TraceRecord::kind);
    BOOST_REQUIRE((started != records.end()));
    BOOST_TEST(world->text(started->where) == R"(C:\player\m.plist:1)");
}

BOOST_AUTO_TEST_CASE(a_loaded_guard_still_hears_and_outlives_its_enemy) {
    const AgentId guard = start().spawn("watcher"), player = world->spawn("player", {.position = {-1, 0, 0}});
    world->set_enemy(guard, player);
    world->make_sound({-1, 0, 0}, 60);
    world->load_in_place(world->save());
    run(0.125);
    BOOST_TEST(world->alert_index(guard) == 4U);
    world->remove(player);
    world->load_in_place(world->save());
    run(0.125);
    BOOST_TEST(world->alert_index(guard) == 3U);
}

BOOST_AUTO_TEST_CASE(the_first_difference_names_the_agent_and_the_field) {
    busy_world(10, 5);
    World copy = World::load(library, world->save());
    const AgentId agent = copy.agents()[3];
    copy.set_light(agent, 0.5F);
    BOOST_TEST(copy.state_hash() != world->state_hash());
    CHECK_SAYS(world->first_difference(copy).value_or("no difference"),
               "(key " + std::to_string(copy.key(agent)) + "), light: 1 here, 0.5 in the other");
    copy.tick(1);
    CHECK_SAYS(world->first_difference(copy).value_or("no difference"), "the World's time");
}

BOOST_AUTO_TEST_CASE(a_damaged_save_is_refused_and_the_world_is_untouched) {
    busy_world(6, 10);
    const std::vector<std::byte> save = world->save();
    const std::uint64_t hash = world->state_hash();
    for (std::size_t size = 1; size < save.size(); size += 1 + size / 16)
        CHECK_REFUSES(world->load_in_place(std::span(save).first(size)), "truncated");
    std::vector<std::byte> changed = save;
    changed.back() ^= std::byte{1};
    CHECK_REFUSES(world->load_in_place(changed), "checksum");
    changed[8] = std::byte{3};
    CHECK_REFUSES(world->load_in_place(changed), "format version 3, from a later release");
    CHECK_REFUSES(world->load_in_place(std::as_bytes(std::span("{ GLOBAL = {}; }"))), "not a Mindstack save");
    CHECK_REFUSES(world->load_in_place(world->export_agents({})), "import it");
    BOOST_TEST(world->state_hash() == hash);
}

BOOST_AUTO_TEST_CASE(a_save_cannot_raise_a_limit_above_the_hosts) {
    const std::vector<std::byte> save = World(library, {.step_budget = 10001}).save();
    CHECK_REFUSES((void)World::load(library, save, {.save_limits = Settings{}}), "the save's step_budget is 10001");
    const World loaded = World::load(library, save, {.save_limits = Settings{.step_budget = 10001}});
    BOOST_TEST(loaded.settings().step_budget == 10001U);
}

BOOST_AUTO_TEST_CASE(a_sandbox_takes_no_limit_from_a_forged_save) {
    const Library patrol(MINDSTACK_SOURCE_DIR "/tests/saves/v1/patrol");
    Sandbox run(patrol);
    const std::vector<std::byte> honest = run.world().save();
    std::vector<std::byte> forged = honest, save = run.save();
    const std::array<std::uint32_t, 2> limits{Settings{}.step_budget, Settings{}.max_commands};
    const auto budget = std::ranges::search(forged, std::as_bytes(std::span(limits)));
    BOOST_REQUIRE(!budget.empty());
    budget[3] = std::byte{1};
    reseal(forged);
    std::ranges::copy(forged, std::ranges::search(save, honest).begin());
    reseal(save, 20);
    CHECK_REFUSES(Sandbox(patrol, save), "the save's step_budget is 16787216");
}

BOOST_AUTO_TEST_CASE(a_forged_save_is_refused_or_runs) {
    busy_world(8, 25);
    const std::vector<std::byte> save = world->save();
    Random random{1};
    int refused = 0, ran = 0;
    for (int attempt = 0; attempt < 1500; ++attempt) {
        std::vector<std::byte> forged = save;
        constexpr std::array<std::uint8_t, 5> bytes{0, 1, 2, 0x7f, 0xff};
        forged[header_size + random.below(static_cast<std::uint32_t>(save.size() - header_size))] =
            std::byte{bytes.at(random.below(bytes.size()))};
        reseal(forged);
        try {
            World loaded = World::load(library, forged);
            for (int tick = 0; tick < 2; ++tick) loaded.tick(0.3);
            ++ran;
        } catch (const Error&) {
            ++refused;
        }
    }
    BOOST_TEST((refused > 100 && ran > 100));
}

BOOST_AUTO_TEST_CASE(a_file_is_replaced_whole_or_not_at_all) {
    busy_world(5, 3);
    const auto folder = std::filesystem::temp_directory_path() /
                        ("mindstack saves " + std::to_string(reinterpret_cast<std::uintptr_t>(this)));
    std::filesystem::create_directories(folder);
    const std::string path = (folder / "game").string();
    world->save_file(path);
    world->save_file(path);
    require_same(*world, World::load_file(library, path));
    run(1);
    // A limit on the size of files stands for a full disk.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{10, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string error = refusal([&] { world->save_file(path); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK_SAYS(error, "cannot write");
    BOOST_TEST(World::load_file(library, path).time() < world->time());
    BOOST_TEST(std::distance(std::filesystem::directory_iterator(folder), {}) == 1);
    std::filesystem::remove_all(folder);
}

BOOST_AUTO_TEST_CASE(a_save_outlives_a_renamed_state_a_new_rung_and_reordered_files) {
    const auto edition = [](const std::string& errand, const std::string& added, bool reordered) {
        std::array files{
            SourceFile{"rungs.plist",
                       R"({ mindstack = 1; machines = { Low = { GLOBAL = {}; }; Middle = { GLOBAL = {}; };
                High = { GLOBAL = { ENTER = ("setStateTo: ALERT"); }; ALERT = { GO = ("pushState: )" +
                           errand + R"("); RESTARTED = (back); }; }; }; })"},
            SourceFile{errand, R"({ GLOBAL = { ENTER = ("pushTask: movement walk"); }; })"},
            SourceFile{"ladder.plist", "{ mindstack = 1; archetypes = { a = { ladder = l; values = { old = 1; " +
                                           std::string(reordered ? "new = 5;" : "") +
                                           "}; }; }; ladders = { l = { rungs = ({ state = Low; }, " + added +
                                           "{ state = High; threshold = 10; }); }; }; }"}};
        if (reordered) std::ranges::reverse(files);
        Library loaded;
        loaded.load(files);
        return loaded;
    };
    World old(edition("fetch.plist", "", false));
    const AgentId agent = old.spawn("a", {.values = {{"old", 0}}});
    old.set_alert_level(agent, 12);
    old.tick(0.1);
    old.send_priority(agent, "GO");
    old.tick(0.1);
    world = World::load(edition("carry.plist", "{ state = Middle; threshold = 5; }, ", true), old.save());
    const LoadReport report = world->load_report();
    BOOST_TEST((report.agents == 1U && report.states_kept == 2U && report.states_dropped == 1U));
    BOOST_TEST(join(report.notes) == "State 'fetch.plist' is gone, and is dropped (1 time), rung 'Middle' is new, and "
                                     "is added to the stack (1 time), task 'walk' is cancelled (1 time)");
    BOOST_TEST(commands() == "start walk, cancel walk");
    run(0.125);
    BOOST_TEST(stack(agent) == "Low, Middle, High");
    BOOST_TEST(activity(agent) == "ALERT");
    BOOST_TEST(commands() == "back");
    BOOST_TEST((world->value(agent, "old") == 0 && world->value(agent, "new") == 5));
}

BOOST_AUTO_TEST_CASE(a_reload_keeps_places_by_name_and_a_broken_edit_changes_nothing) {
    library.load_text("m.plist", R"({ GLOBAL = { ENTER = ("setStateTo: B"); }; B = { UPDATE = (old); }; })");
    const AgentId agent = start().spawn("m");
    library.load_text("m.plist", R"({ GLOBAL = {}; B = { UPDATE = ("pauseAI: soon"); }; })");
    CHECK_REFUSES(world->reload(), "must be a number");
    run(0.125);
    library.load_text("m.plist", "{ A = {}; B = { UPDATE = (new); }; GLOBAL = { ENTER = (again); }; }");
    BOOST_TEST(world->reload().notes.empty());
    run(0.125);
    library.load_text("m.plist", "{ GLOBAL = { ENTER = (again); }; }");
    CHECK_SAYS(join(world->reload().notes), "state 'B' of m.plist is gone, so its Machine starts again");
    run(0.125);
    BOOST_TEST(commands() == "old, new, again");
    BOOST_TEST(activity(agent) == "GLOBAL");
}

BOOST_AUTO_TEST_CASE(a_group_moves_to_another_world_by_key) {
    struct Follow final : State {
        AgentId leader{};
        TaskId walk{};

        void on_message(StateContext& ctx, const Message& message) override {
            leader = message.subject;
            walk = ctx.push_task("movement", "walk", {.subject = leader}, {.timeout = 2});
        }
        void on_task_finished(StateContext& ctx, const TaskResult& result) override {
            if (result.task == walk) ctx.command("gaveUp", {.subject = leader});
        }
        void save(Writer& out) const override { out.write(leader, walk); }
        void restore(Reader& in) override { in.read(leader, walk); }
    };
    StateRegistrar<Follow>(library, "Follow");
    World source(library);
    const AgentId player = source.spawn({}, {.key = 1}), stranger = source.spawn();
    const std::array group{source.spawn("Follow", {.key = 2}), source.spawn("Follow", {.key = 3})};
    source.send_priority(group[0], "FOLLOW", {.subject = group[1]});
    source.set_enemy(group[0], player);
    source.set_enemy(group[1], stranger);
    for (int tick = 0; tick < 2; ++tick) source.tick(1);
    const auto exported = source.export_agents(group);
    CHECK_REFUSES(source.export_agents(std::array{stranger}), "has no key");
    CHECK_REFUSES(source.import_agents(exported), "the key 2 is in use");
    BOOST_TEST(source.agent_count() == 4U);

    std::array<AgentId, 5> locals{};
    start().spawn({}, {}, locals);
    const AgentId local_player = world->spawn({}, {.key = 1});
    world->tick(100);
    const std::vector<AgentId> arrived = world->import_agents(exported);
    BOOST_TEST(
        (world->memory(arrived.at(0)).enemy == local_player && world->memory(arrived.at(1)).enemy == AgentId::none));
    BOOST_TEST(world->open_host_tasks().at(0).subject_key == 3U);
    run(0.875);
    BOOST_TEST(commands() == "");
    run(0.125);
    const Command last = world->drain_commands().back();
    BOOST_TEST((last.name == "gaveUp" && last.subject == arrived[1]));
}

BOOST_AUTO_TEST_CASE(task_ids_stay_new_and_small_however_often_an_agent_is_streamed) {
    library.load_text("m.plist",
                      R"({ GLOBAL = { ENTER = ("pushTask: movement walk"); TASK_SUCCEEDED = (arrived); }; })");
    AgentId agent = start().spawn("m", {.key = 1});
    run(0.125);
    TaskId task = world->drain_commands()[0].task;
    for (std::uint64_t trip = 1; trip <= 200; ++trip) {
        const std::vector<std::byte> group = world->export_agents(std::array{agent});
        world->remove(agent);
        agent = world->import_agents(group).at(0);
        world->drain_commands();
        world->finish_task(task); // It is late, and so ignored.
        task = world->open_host_tasks().at(0).task;
        BOOST_REQUIRE_EQUAL(static_cast<std::uint64_t>(task) >> 32, trip + 1);
    }
    world->finish_task(task);
    run(0.125);
    BOOST_TEST(commands() == "arrived");
}

BOOST_AUTO_TEST_CASE(a_world_reloads_from_another_library_and_then_follows_that_one) {
    const auto machine = [](const std::string& command) { return "{ GLOBAL = { UPDATE = (" + command + "); }; }"; };
    library.load_text("m.plist", machine("first"));
    start().spawn("m");
    Library other;
    other.load_text("m.plist", machine(R"("pauseAI: soon")"));
    CHECK_REFUSES(world->reload_from(other), "must be a number");
    world->reload();
    run(0.125);
    other.load_text("m.plist", machine("second"));
    BOOST_TEST(world->reload_from(other).states_kept == 1U);
    run(0.125);
    other.load_text("m.plist", machine("third"));
    world->reload();
    run(0.125);
    BOOST_TEST(commands() == "first, second, third");
}

BOOST_AUTO_TEST_SUITE_END()
