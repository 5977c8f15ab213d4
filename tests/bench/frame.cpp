// Whole frames as a game pays for them: columns, task reports, answers, footsteps, the tick, and draining its rows.
#include "frame_host.hpp"

#include <numeric>
#include <string>

namespace {

using bench::Game;
using bench::ticks_a_second;

double mean(const std::vector<double>& numbers) {
    return std::reduce(numbers.begin(), numbers.end()) / static_cast<double>(numbers.size());
}

/// Fails the benchmark unless the workload is what it claims to be.
void require_lively(const Game& game, std::size_t guards, double least_alerted, double most_alerted) {
    const Game::Tally& tally = game.tally();
    const double alerted = game.alerted_share();
    bench::require(alerted >= least_alerted && alerted <= most_alerted,
                   "the share of guards who are alerted is " + std::to_string(alerted));
    bench::require(tally.tasks_done > guards && tally.sight_queries > guards && tally.footsteps > 0 &&
                       tally.sound_queries > 0 && tally.faults == 0,
                   "the guards are not behaving as described");
}

void frame(bench::Report& report) {
    constexpr std::size_t guards = 100'000;
    constexpr double thinks_a_frame = double{guards} * Game::stock_thinks_a_second / ticks_a_second;
    Game game(Game::Cast::stock, guards);
    game.play(8 * ticks_a_second);
    std::vector<double> costs;
    const double against_peer = bench::typical([&] {
        costs.push_back(mean(game.play(ticks_a_second / 2)) / thinks_a_frame);
        return costs.back() / game.nanoflann_seconds_an_agent();
    });
    require_lively(game, guards, 0.3, 0.5);
    report.add("frame_vs_nanoflann", against_peer, "x",
               "all of a frame's calls for each think of 100,000 stock guards, over nanoflann's search for one agent");
    report.add("frame_ns", bench::median(costs) * 1e9, "ns", "those calls, for each think");
    report.add("frame_alerted", 100 * game.alerted_share(), "%", "of those guards are above the lowest rung");
}

/// The frames of the eight seconds after a sound that 2,000 kit guards hear. A budget of 0 is none.
std::vector<double> frames_after_alarm(std::uint32_t query_budget) {
    constexpr std::size_t guards = 2'000;
    constexpr float heard_by_all = 100;
    // Each round plays the same frames, so the median of each frame's times leaves out the machine's own hiccups.
    std::vector<std::vector<double>> rounds;
    for (int round = 0; round < bench::least_rounds; ++round) {
        Game game(Game::Cast::kit, guards);
        bench::Stage::check(mst_world_set_query_budget(game.stage().world(), query_budget));
        game.play(3 * ticks_a_second);
        game.make_sound(heard_by_all);
        rounds.push_back(game.play(8 * ticks_a_second));
        require_lively(game, guards, 0.99, 1);
    }
    std::vector<double> frames, times(rounds.size());
    for (std::size_t at = 0; at < rounds[0].size(); ++at) {
        std::ranges::transform(rounds, times.begin(), [at](const std::vector<double>& round) { return round[at]; });
        frames.push_back(bench::median(times));
    }
    return frames;
}

void alarm_among_kit(bench::Report& report) {
    constexpr std::uint32_t query_budget = 64;
    for (const std::uint32_t budget : {0U, query_budget}) {
        const std::vector<double> frames = frames_after_alarm(budget);
        const double worst = std::ranges::max(frames), usual = bench::median(frames);
        const std::string suffix = budget == 0 ? "" : "_budgeted";
        report.add(
            "alarm_spike" + suffix, worst / usual, "x",
            "the worst frame after a sound that 2,000 kit guards hear, over the median frame of their search, with " +
                (budget == 0 ? "no query_budget" : "a query_budget of " + std::to_string(budget)));
        report.add("alarm_worst_us" + suffix, worst * 1e6, "us", "that worst frame");
        report.add("alarm_search_us" + suffix, usual * 1e6, "us", "that median frame");
    }
}

void kit(bench::Report& report) {
    for (const std::size_t guards : {60, 1'000}) {
        Game game(Game::Cast::kit, guards);
        game.play(8 * ticks_a_second);
        const double seconds = bench::typical([&] { return mean(game.play(2 * ticks_a_second)); });
        require_lively(game, guards, 0.3, 1);
        report.add("kit_frame_us_at_" + std::to_string(guards), seconds * 1e6, "us",
                   "all of a frame's calls, for that many kit guards");
    }
}

const bench::Registrar registered[] = {{"frame", frame}, {"alarm", alarm_among_kit}, {"kit", kit}};

} // namespace
