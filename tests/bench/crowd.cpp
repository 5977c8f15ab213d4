// Complete guards (crowd.plist) on flat ground, driven through the C ABI with buffered commands.
#include "harness.hpp"
#include "kd_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <memory>
#include <mindstack.h>
#include <numbers>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr float sight_range = 10;
constexpr double mean_neighbors = 20;
constexpr int ticks_a_second = 60, thinks_a_second = 8;
constexpr int round_ticks = 15; // Every guard thinks exactly twice in them.

void check(mst_status status) {
    if (status != MST_OK) bench::require(false, mst_last_error());
}

/// A host that walks every guard in every frame, finishes their tasks after about a second, and keeps a tenth alerted.
class Crowd {
public:
    Crowd(std::size_t count, std::uint32_t threads)
        : guards_(count), places_(count), headings_(count),
          side_(std::sqrt(static_cast<double>(count) * std::numbers::pi * sight_range * sight_range / mean_neighbors)) {
        mst_library* library = nullptr;
        mst_host_def host;
        check(mst_library_create(&library));
        check(mst_library_load(library, MINDSTACK_BENCH_DIR "/crowd.plist"));
        check(mst_host_def_init(&host, sizeof host));
        host.threads = threads;
        check(mst_world_create(library, nullptr, &host, &world_));
        check(mst_library_destroy(library));
        spawn_guards();
        spawn_thieves(count / 200);
        play(ticks_a_second * 2);
    }
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd() { mst_world_destroy(world_); }

    /// The seconds that each tick took.
    std::vector<double> play(int ticks, bench::Clock clock = bench::Clock::thread_cpu) {
        std::vector<double> seconds;
        for (; ticks > 0; --ticks, ++frame_) {
            move_and_report();
            const double start = bench::now(clock);
            check(mst_world_tick(world_, 1.0 / ticks_a_second));
            seconds.push_back(bench::now(clock) - start);
            start_tasks();
        }
        return seconds;
    }

    /// The whole of the ticks' time, over the number of thinks.
    double seconds_a_think(bench::Clock clock = bench::Clock::thread_cpu) {
        const int ticks = round_ticks * static_cast<int>(std::clamp<std::size_t>(200'000 / guards_.size(), 1, 100));
        const std::vector<double> seconds = play(ticks, clock);
        return std::reduce(seconds.begin(), seconds.end()) * ticks_a_second /
               (static_cast<double>(guards_.size()) * ticks * thinks_a_second);
    }

    double nanoflann_seconds_an_agent() {
        const double start = bench::now();
        bench::run_nanoflann(&places_[0].x, places_.size(), sight_range, lists_);
        const double seconds = bench::now() - start;
        bench::require(std::abs(static_cast<double>(lists_.entries.size()) / static_cast<double>(places_.size()) -
                                mean_neighbors) < 1,
                       "the crowd has thinned out");
        return seconds / static_cast<double>(places_.size());
    }

    /// Fails the benchmark unless the workload is what it claims to be.
    void require_lively() {
        std::vector<mst_state_info> states(guards_.size());
        check(mst_world_get_top_states(world_, guards_.data(), guards_.size(), states.data(), sizeof states[0]));
        const double alerted = static_cast<double>(std::ranges::count_if(
                                   states, [](const mst_state_info& state) { return state.rung > 0; })) /
                               static_cast<double>(states.size());
        mst_world_info info;
        check(mst_world_get_info(world_, &info, sizeof info));
        bench::require(alerted > 0.09 && alerted < 0.13 && tasks_started_ > guards_.size() && info.waiting_events == 0,
                       "the crowd is not behaving as described");
    }

    std::uint64_t hash() {
        std::uint64_t value = 0;
        check(mst_world_state_hash(world_, &value));
        return value;
    }

private:
    double fraction() {
        double value = 0;
        check(mst_random_fraction(&random_, &value));
        return value;
    }
    mst_vec3 place() { return {static_cast<float>(side_ * fraction()), static_cast<float>(side_ * fraction()), 0}; }

    void spawn(const char* archetype, const mst_vec3* places, const mst_vec3* facings, std::vector<mst_agent>& out) {
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.positions = places;
        def.facings = facings;
        check(mst_world_spawn(world_, archetype, &def, out.data(), out.size()));
    }

    void spawn_guards() {
        std::ranges::generate(places_, [&] { return place(); });
        for (mst_vec3& heading : headings_) {
            const double degrees = 360 * fraction();
            heading = {static_cast<float>(mst_cos_degrees(degrees)), static_cast<float>(mst_sin_degrees(degrees)), 0};
        }
        spawn("watchman", places_.data(), headings_.data(), guards_);
        std::vector<float> values(guards_.size());
        for (const char* name : {"fatigue", "boredom", "health", "rank"}) {
            std::ranges::generate(values, [&] { return static_cast<float>(fraction()); });
            check(mst_world_set_values(world_, guards_.data(), guards_.size(), name, values.data(), sizeof(float)));
        }
    }

    void spawn_thieves(std::size_t count) {
        std::vector<mst_agent> thieves(count);
        std::vector<mst_vec3> places(count);
        const std::vector<float> half_lit(count, 0.5F);
        std::ranges::generate(places, [&] { return place(); });
        spawn("thief", places.data(), nullptr, thieves);
        check(mst_world_set_lights(world_, thieves.data(), count, half_lit.data(), sizeof(float)));
    }

    void move_and_report() {
        constexpr float stride = 1.4F / ticks_a_second;
        for (std::size_t guard = 0; guard < guards_.size(); ++guard) {
            places_[guard].x += headings_[guard].x * stride;
            places_[guard].y += headings_[guard].y * stride;
        }
        check(mst_world_set_positions(world_, guards_.data(), guards_.size(), places_.data(), sizeof(mst_vec3)));
        // One in eleven is alarmed once a second; those who see a thief make up the tenth.
        constexpr std::size_t one_in = 11;
        for (std::size_t guard = frame_ % ticks_a_second * one_in; guard < guards_.size();
             guard += one_in * ticks_a_second)
            check(mst_world_raise_alert_to(world_, guards_[guard], 15));
        std::vector<mst_task>& finished = finishing_.at(frame_ % finishing_.size());
        for (const mst_task task : finished) check(mst_world_finish_task(world_, task, MST_OUTCOME_SUCCEEDED));
        finished.clear();
    }

    void start_tasks() {
        for (std::size_t count = rows_.size(); count == rows_.size();) {
            check(mst_world_drain_commands(world_, rows_.data(), rows_.size(), &count));
            for (std::size_t row = 0; row < count; ++row) {
                if (rows_.at(row).kind != MST_COMMAND_TASK_START) continue;
                finishing_.at((frame_ + 30 + static_cast<std::size_t>(90 * fraction())) % finishing_.size())
                    .push_back(rows_.at(row).task);
                ++tasks_started_;
            }
        }
    }

    mst_world* world_ = nullptr;
    std::vector<mst_agent> guards_;
    std::vector<mst_vec3> places_, headings_;
    double side_;
    std::array<std::vector<mst_task>, 120> finishing_; ///< By frame.
    std::array<mst_command, 1024> rows_{};
    bench::PeerLists lists_;
    std::uint64_t random_ = 1;
    std::size_t frame_ = 0, tasks_started_ = 0;
};

/// The median of a measurement over the rounds.
template <class Measure>
double typical(Measure measure) {
    std::vector<double> rounds(bench::least_rounds + 2);
    std::ranges::generate(rounds, measure);
    return bench::median(rounds);
}

void crowd(bench::Report& report) {
    Crowd alone(100'000, 1), paired(100'000, 2);
    const double speedup = typical([&] {
        const double one_thread = alone.seconds_a_think(bench::Clock::wall);
        return one_thread / paired.seconds_a_think(bench::Clock::wall);
    });
    bench::require(alone.hash() == paired.hash(), "two threads gave another result");
    Crowd other(100'000, 1);
    const double ceiling = typical([&] {
        const double one_world = alone.seconds_a_think(bench::Clock::wall);
        auto beside = std::async(std::launch::async, [&] { return other.seconds_a_think(bench::Clock::wall); });
        const double here = alone.seconds_a_think(bench::Clock::wall);
        return one_world / here + one_world / beside.get();
    });
    std::vector<double> costs;
    const double against_peer = typical([&] {
        costs.push_back(alone.seconds_a_think());
        return costs.back() / alone.nanoflann_seconds_an_agent();
    });
    const double spike = typical([&] {
        std::vector<double> ticks = alone.play(200);
        std::ranges::sort(ticks);
        return ticks[197] / ticks[100];
    });
    alone.require_lively();
    report.add("crowd_vs_nanoflann", against_peer, "x",
               "one whole think, over nanoflann's neighbor search alone for one agent");
    report.add("crowd_ns", bench::median(costs) * 1e9, "ns", "a think, among 100,000 guards");
    report.add("crowd_two_threads", speedup, "x", "the speed-up on two threads");
    report.add("crowd_two_worlds", ceiling, "x", "that of two Worlds that share nothing: what the machine allows");
    report.add("crowd_spike", spike, "x", "the 99th-percentile tick over the median tick");
}

void growth(bench::Report& report) {
    constexpr std::array<std::size_t, 5> sizes{100, 1'000, 10'000, 100'000, 1'000'000};
    std::array<std::unique_ptr<Crowd>, sizes.size()> crowds;
    std::array<std::vector<double>, sizes.size()> costs;
    std::ranges::transform(sizes, crowds.begin(), [](std::size_t size) { return std::make_unique<Crowd>(size, 1); });
    const double ratio = typical([&] {
        for (std::size_t at = 0; at < sizes.size(); ++at) costs.at(at).push_back(crowds.at(at)->seconds_a_think());
        return costs[4].back() / costs[3].back();
    });
    crowds.back()->require_lively();
    report.add("crowd_growth", ratio, "x", "a think among 1,000,000 guards, over one among 100,000");
    for (std::size_t at = 0; at < sizes.size(); ++at)
        report.add("crowd_ns_at_" + std::to_string(sizes.at(at)), bench::median(costs.at(at)) * 1e9, "ns",
                   "a think, among that many");
}

const bench::Registrar registered[] = {{"crowd", crowd}, {"growth", growth}};

} // namespace
