// What a World costs apart from thinking: rollback, sleepers, spawning and tracing.
#include "stage.hpp"

#include <cstring>

namespace {

using bench::Stage;

constexpr auto check = Stage::check;

/// Stock guards with about 20 neighbors each, and a thief for every 200, on a host that finishes each task at once.
struct Garrison {
    Stage stage;
    std::vector<mst_vec3> places;
    std::vector<mst_agent> guards;

    explicit Garrison(std::size_t count) {
        constexpr float sight_range = 20;
        bench::Ground ground(count, sight_range);
        places = ground.places(count);
        guards = stage.spawn("guard", places);
        stage.spawn_thieves(nullptr, ground.places(count / bench::Ground::guards_a_thief + 1), "Player");
        for (std::size_t guard = 0; guard < count; guard += 10)
            check(mst_world_raise_alert_to(stage.world(), guards[guard], 15));
    }

    void play(int ticks) {
        for (; ticks > 0; --ticks) {
            check(mst_world_set_positions(stage.world(), guards.data(), guards.size(), places.data(), 0));
            stage.tick();
            for (const mst_command& row : stage.drain_commands())
                if (row.kind == MST_COMMAND_TASK_START)
                    check(mst_world_finish_task(stage.world(), row.task, MST_OUTCOME_SUCCEEDED));
        }
    }
};

void rollback(bench::Report& report) {
    Garrison garrison(50'000);
    garrison.play(30);
    const Stage& stage = garrison.stage;
    mst_world* const world = stage.world();
    const std::uint64_t hash = stage.hash();
    mst_snapshot* snapshot = nullptr;
    check(mst_snapshot_create(&snapshot));
    const std::unique_ptr<mst_snapshot, decltype(&mst_snapshot_destroy)> owner(snapshot, mst_snapshot_destroy);
    std::size_t snapshot_size = 0, save_size = 0;
    check(mst_world_snapshot(world, snapshot));
    check(mst_snapshot_get_size(snapshot, &snapshot_size));
    check(mst_world_save(world, nullptr, 0, &save_size));
    std::vector<char> live(snapshot_size, 1), copy(snapshot_size), save(save_size);
    const auto round_trip = [&] {
        check(mst_world_snapshot(world, snapshot));
        check(mst_world_restore(world, snapshot));
    };
    const auto two_copies = [&] {
        std::memcpy(copy.data(), live.data(), live.size());
        bench::keep(copy);
        std::memcpy(live.data(), copy.data(), live.size());
        bench::keep(live);
    };
    const bench::Timings times = bench::race({{round_trip}, {two_copies}}, bench::Clock::thread_cpu, 15);
    const bench::Timings saves =
        bench::race({{[&] { check(mst_world_save(world, save.data(), save.size(), &save_size)); }},
                     {[&] { check(mst_world_load_in_place(world, save.data(), save_size)); }},
                     {[&] { bench::keep(stage.hash()); }}});
    bench::require(stage.hash() == hash, "the World has changed");
    const std::size_t agents = stage.info().agents;
    report.add("snapshot_vs_memcpy", times.ratio(0, 1), "x",
               "snapshot and restore of 50,000 guards, over two copies of as many bytes");
    report.add("snapshot_bytes_per_agent", static_cast<double>(snapshot_size) / static_cast<double>(agents), "B",
               "in that snapshot");
    report.add("snapshot_ns", times.nanoseconds(0, agents), "ns", "an agent: snapshot and restore");
    report.add("save_ns", saves.nanoseconds(0, agents), "ns", "an agent: save");
    report.add("load_ns", saves.nanoseconds(1, agents), "ns", "an agent: load");
    report.add("hash_ns", saves.nanoseconds(2, agents), "ns", "an agent: state_hash");
}

void sleeping(bench::Report& report) {
    const Stage stage({.text = R"({
        mindstack = 1;
        machines = { asleep = { GLOBAL = { ENTER = ("pauseAI: 3600"); UPDATE = (snore); }; }; };
    })"});
    const std::vector<mst_agent> agents = stage.spawn("asleep", std::vector<mst_vec3>(1'000'000));
    const std::vector<double> wake_times(agents.size(), 3600);
    std::size_t due = 0;
    const auto scan = [&, now = stage.info().time] {
        due += static_cast<std::size_t>(std::ranges::count_if(wake_times, [&](double time) { return time <= now; }));
    };
    const bench::Timings times = bench::race({{[&] { stage.tick(); }}, {scan}}, bench::Clock::thread_cpu, 51);
    bench::require(due == 0 && stage.info().waiting_commands == 0, "an agent woke");
    report.add("sleeping_vs_scan", times.ratio(0, 1), "x",
               "a tick of 1,000,000 paused agents, over one pass through as many doubles");
    report.add("sleeping_ns", times.nanoseconds(0, agents.size()), "ns", "a paused agent, each tick");
}

void spawning(bench::Report& report) {
    const Stage stage;
    std::vector<mst_agent> agents(100'000);
    const bench::Timings times =
        bench::race({{[&] { check(mst_world_spawn(stage.world(), "guard", nullptr, agents.data(), agents.size())); }},
                     {[&] { check(mst_world_remove(stage.world(), agents.data(), agents.size())); }}});
    bench::require(stage.info().agents == 0, "some guards are left");
    report.add("spawn_ns", times.nanoseconds(0, agents.size()), "ns", "a stock guard, 100,000 at a time");
    report.add("remove_ns", times.nanoseconds(1, agents.size()), "ns", "the same, to remove");
}

void small_game(bench::Report& report) {
    constexpr int ticks = 600;
    constexpr std::size_t kept_records = 100'000;
    Garrison plain(60), traced(60);
    check(mst_world_start_tracing(traced.stage.world(), kept_records, nullptr, 0));
    const bench::Timings times =
        bench::race({{[&] { plain.play(ticks); }}, {[&] { traced.play(ticks); }}}, bench::Clock::thread_cpu, 15);
    bench::require(plain.stage.hash() == traced.stage.hash() && traced.stage.info().trace_count > 0,
                   "tracing changed a result, or recorded nothing");
    report.add("small_game_us", times.nanoseconds(0, ticks) / 1000, "us",
               "a frame of 60 stock guards that think every tick, with the host's calls");
    report.add("tracing_on_cost", times.ratio(1, 0), "x", "that frame with every agent traced, over it untraced");
}

const bench::Registrar registered[] = {
    {"rollback", rollback}, {"sleeping", sleeping}, {"spawning", spawning}, {"small_game", small_game}};

} // namespace
