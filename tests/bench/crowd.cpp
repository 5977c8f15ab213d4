// Complete guards (crowd.plist) on flat ground, driven through the C ABI with buffered commands.
#include "stage.hpp"

#include <array>
#include <future>
#include <numeric>
#include <string>

namespace {

using bench::ticks_a_second;
using bench::typical;

constexpr float sight_range = 10;
constexpr int thinks_a_second = 8;
constexpr int round_ticks = 15; // Every guard thinks exactly twice in them.
constexpr auto check = bench::Stage::check;

/// A host that walks every guard in every frame, finishes their tasks after about a second, and keeps a tenth alerted.
class Crowd {
public:
    Crowd(std::size_t count, std::uint32_t threads)
        : stage_({.file = MINDSTACK_BENCH_DIR "/crowd.plist", .threads = threads}), ground_(count, sight_range),
          places_(ground_.places(count)), headings_(ground_.headings(count)),
          guards_(stage_.spawn("watchman", places_, headings_.data())) {
        std::vector<float> values(count);
        for (const char* name : {"fatigue", "boredom", "health", "rank"}) {
            std::ranges::generate(values, [&] { return static_cast<float>(ground_.fraction()); });
            check(mst_world_set_values(stage_.world(), guards_.data(), count, name, values.data(), sizeof(float)));
        }
        stage_.spawn_thieves("thief", ground_.places(count / bench::Ground::guards_a_thief));
        play(ticks_a_second * 2);
    }

    /// The seconds that each tick took.
    std::vector<double> play(int ticks, bench::Clock clock = bench::Clock::thread_cpu) {
        std::vector<double> seconds;
        for (; ticks > 0; --ticks, ++frame_) {
            move_and_report();
            const double start = bench::now(clock);
            stage_.tick();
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

    double nanoflann_seconds_an_agent() { return ground_.nanoflann_seconds_an_agent(places_); }

    /// Fails the benchmark unless the workload is what it claims to be.
    void require_lively() const {
        const double alerted = stage_.alerted_share(guards_);
        bench::require(alerted > 0.09 && alerted < 0.13 && tasks_started_ > guards_.size() &&
                           stage_.info().waiting_events == 0,
                       "the crowd is not behaving as described");
    }

    std::uint64_t hash() const { return stage_.hash(); }

private:
    void move_and_report() {
        constexpr float stride = 1.4F / ticks_a_second;
        for (std::size_t guard = 0; guard < guards_.size(); ++guard) {
            places_[guard].x += headings_[guard].x * stride;
            places_[guard].y += headings_[guard].y * stride;
        }
        check(
            mst_world_set_positions(stage_.world(), guards_.data(), guards_.size(), places_.data(), sizeof(mst_vec3)));
        // One in eleven is alarmed once a second; those who see a thief make up the tenth.
        constexpr std::size_t one_in = 11;
        for (std::size_t guard = frame_ % ticks_a_second * one_in; guard < guards_.size();
             guard += one_in * ticks_a_second)
            check(mst_world_raise_alert_to(stage_.world(), guards_[guard], 15));
        std::vector<mst_task>& finished = finishing_.at(frame_ % finishing_.size());
        for (const mst_task task : finished) check(mst_world_finish_task(stage_.world(), task, MST_OUTCOME_SUCCEEDED));
        finished.clear();
    }

    void start_tasks() {
        for (const mst_command& row : stage_.drain_commands()) {
            if (row.kind != MST_COMMAND_TASK_START) continue;
            finishing_.at((frame_ + 30 + static_cast<std::size_t>(90 * ground_.fraction())) % finishing_.size())
                .push_back(row.task);
            ++tasks_started_;
        }
    }

    bench::Stage stage_;
    bench::Ground ground_;
    std::vector<mst_vec3> places_, headings_;
    std::vector<mst_agent> guards_;
    std::array<std::vector<mst_task>, 120> finishing_; ///< By frame.
    std::size_t frame_ = 0, tasks_started_ = 0;
};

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
               "the tick alone for each think, over nanoflann's neighbor search for one agent");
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
