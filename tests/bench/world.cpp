// What a World costs apart from thinking: rollback, sleepers, spawning and tracing.
#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>
import mindstack;

namespace {

using namespace mindstack;

/// Stock guards with about 20 neighbors each, and a thief for every 200, on a host that finishes each task at once.
struct Garrison {
    World world{Library()};
    std::vector<AgentId> guards;
    std::vector<Vec3> places;

    explicit Garrison(std::size_t count) : guards(count), places(count) {
        Random random{1};
        const double side = std::sqrt(63.0 * static_cast<double>(count));
        const auto place = [&] {
            return Vec3{static_cast<float>(side * random.fraction()), static_cast<float>(side * random.fraction()), 0};
        };
        std::ranges::generate(places, place);
        world.spawn("guard", {}, guards, places);
        for (std::size_t thief = 0; thief <= count / 200; ++thief)
            world.set_light(world.spawn({}, {.position = place(), .tags = {"Player"}}), 0.5F);
        for (std::size_t guard = 0; guard < count; guard += 10) world.set_alert_level(guards[guard], 15);
    }

    void play(int ticks) {
        for (; ticks > 0; --ticks) {
            world.set_positions(guards, places);
            world.tick(1.0 / 60);
            for (const Command& row : world.drain_commands())
                if (row.kind == CommandKind::task_start) world.finish_task(row.task);
        }
    }
};

void rollback(bench::Report& report) {
    Garrison garrison(50'000);
    garrison.play(30);
    World& world = garrison.world;
    const std::uint64_t hash = world.state_hash();
    Snapshot snapshot;
    world.snapshot(snapshot);
    std::vector<char> live(snapshot.size(), 1), copy(snapshot.size());
    std::vector<std::byte> save;
    const auto round_trip = [&] {
        world.snapshot(snapshot);
        world.restore(snapshot);
    };
    const auto two_copies = [&] {
        std::memcpy(copy.data(), live.data(), live.size());
        bench::keep(copy);
        std::memcpy(live.data(), copy.data(), live.size());
        bench::keep(live);
    };
    const bench::Timings times = bench::race({{round_trip}, {two_copies}}, bench::Clock::thread_cpu, 15);
    const bench::Timings saves = bench::race({{[&] { save = world.save(); }},
                                              {[&] { world.load_in_place(save); }},
                                              {[&] { bench::keep(world.state_hash()); }}});
    bench::require(world.state_hash() == hash, "the World has changed");
    const std::size_t agents = world.agent_count();
    report.add("snapshot_vs_memcpy", times.ratio(0, 1), "x",
               "snapshot and restore of 50,000 guards, over two copies of as many bytes");
    report.add("snapshot_bytes_per_agent", static_cast<double>(snapshot.size()) / static_cast<double>(agents), "B",
               "in that snapshot");
    report.add("snapshot_ns", times.nanoseconds(0, agents), "ns", "an agent: snapshot and restore");
    report.add("save_ns", saves.nanoseconds(0, agents), "ns", "an agent: save");
    report.add("load_ns", saves.nanoseconds(1, agents), "ns", "an agent: load");
    report.add("hash_ns", saves.nanoseconds(2, agents), "ns", "an agent: state_hash");
}

void sleeping(bench::Report& report) {
    Library library;
    library.load_text("asleep.plist", R"({ GLOBAL = { ENTER = ("pauseAI: 3600"); UPDATE = (snore); }; })");
    World world(library);
    std::vector<AgentId> agents(1'000'000);
    world.spawn("asleep", {}, agents);
    const std::vector<double> wake_times(agents.size(), 3600);
    std::size_t due = 0;
    const auto scan = [&, now = world.time()] {
        due += static_cast<std::size_t>(std::ranges::count_if(wake_times, [&](double time) { return time <= now; }));
    };
    const bench::Timings times = bench::race({{[&] { world.tick(1.0 / 60); }}, {scan}}, bench::Clock::thread_cpu, 51);
    bench::require(due == 0 && world.waiting_commands() == 0, "an agent woke");
    report.add("sleeping_vs_scan", times.ratio(0, 1), "x",
               "a tick of 1,000,000 paused agents, over one pass through as many doubles");
    report.add("sleeping_ns", times.nanoseconds(0, agents.size()), "ns", "a paused agent, each tick");
}

void spawning(bench::Report& report) {
    World world{Library()};
    std::vector<AgentId> agents(100'000);
    const bench::Timings times =
        bench::race({{[&] { world.spawn("guard", {}, agents); }}, {[&] { world.remove(agents); }}});
    bench::require(world.agent_count() == 0, "some guards are left");
    report.add("spawn_ns", times.nanoseconds(0, agents.size()), "ns", "a stock guard, 100,000 at a time");
    report.add("remove_ns", times.nanoseconds(1, agents.size()), "ns", "the same, to remove");
}

void small_game(bench::Report& report) {
    constexpr int ticks = 600;
    Garrison plain(60), traced(60), stopped(60);
    traced.world.start_tracing();
    stopped.world.start_tracing();
    stopped.world.stop_tracing();
    const bench::Timings times =
        bench::race({{[&] { plain.play(ticks); }}, {[&] { traced.play(ticks); }}, {[&] { stopped.play(ticks); }}},
                    bench::Clock::thread_cpu, 15);
    bench::require(plain.world.state_hash() == traced.world.state_hash() && traced.world.trace_count() > 0,
                   "tracing changed a result, or recorded nothing");
    report.add("small_game_us", times.nanoseconds(0, ticks) / 1000, "us",
               "a frame of 60 stock guards that think every tick, with the host's calls");
    report.add("tracing_on_cost", times.ratio(1, 0), "x", "that frame with every agent traced, over it untraced");
    report.add("tracing_off_cost", times.ratio(2, 0), "x", "the same, after tracing has been stopped");
}

const bench::Registrar registered[] = {
    {"rollback", rollback}, {"sleeping", sleeping}, {"spawning", spawning}, {"small_game", small_game}};

} // namespace
