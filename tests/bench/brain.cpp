// A frame of soldiers (soldier.plist) through the C API. No public call scores a Brain and does nothing else, so the
// whole frame is timed, and the peer does the same work: it makes the lists, scores, and gives orders.
#include "harness.hpp"
#include "kd_tree.hpp"
#include "kernel_limit.hpp"
#include "stage.hpp"
#include "textbook_scorer.hpp"

#include <algorithm>
#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <vector>

namespace {

using bench::Army;
using bench::Stage;

constexpr std::size_t soldiers = 10'000;
constexpr float radius = 10, side = 396;
constexpr int rounds = 9;

/// Two teams, mixed at random on flat ground, with uniform random values. Every Battle goes the same way.
class Battle {
public:
    Army army;

    Battle() {
        for (std::size_t soldier = 0; soldier < soldiers; ++soldier) {
            army.positions.push_back({fraction() * side, fraction() * side, 0});
            army.teams.push_back(static_cast<std::uint8_t>(random_.below(2)));
            for (std::vector<float>* column : {&army.light, &army.hp, &army.ammo, &army.hunger, &army.fear})
                column->push_back(fraction());
        }
    }
    void frighten() {
        std::ranges::generate(army.fear, [&] { return fraction(); });
    }

private:
    float fraction() { return static_cast<float>(random_.fraction()); }

    bench::Random random_{7};
};

class Ours {
public:
    Ours()
        : stage_({.file = MINDSTACK_BENCH_DIR "/soldier.plist"}),
          agents_(stage_.spawn("soldier", battle_.army.positions)), orders_(soldiers) {
        const Army& army = battle_.army;
        for (std::size_t row = 0; row < soldiers; ++row)
            Stage::check(
                mst_world_set_factions(stage_.world(), &agents_[row], 1, army.teams[row] == 0 ? "red" : "blue"));
        Stage::check(mst_world_set_lights(stage_.world(), agents_.data(), soldiers, army.light.data(), 0));
        set("hp", army.hp);
        set("ammo", army.ammo);
        set("hunger", army.hunger);
    }

    /// No behaviour of a soldier has a use for them, since they are neither friends nor enemies.
    void add_landmarks(std::size_t count) {
        stage_.spawn(nullptr, std::span(battle_.army.positions).first(count), nullptr, "Landmark");
    }
    bench::Contender contender() {
        return {[this] { play(); }, [this] { battle_.frighten(); }};
    }

    /// Rounding settles a near tie either way, and momentum may keep that up, so a few in 10,000 may differ.
    void require_same(const bench::TextbookScorer& peer) const {
        std::vector<mst_state_info> states(soldiers);
        Stage::check(mst_world_get_top_states(stage_.world(), agents_.data(), soldiers, states.data(), 0));
        std::size_t differing = 0;
        for (std::size_t row = 0; row < soldiers; ++row) {
            const auto [behaviour, target] = peer.activities()[row];
            const mst_symbol name =
                behaviour == bench::nothing ? 0 : mst_symbol_of(bench::behaviour_names.at(behaviour));
            const bool agrees =
                states[row].activity == name && (target == bench::nothing || states[row].target == agents_[target]);
            differing += agrees ? 0 : 1;
        }
        const auto [fewer, more] = std::minmax({order_count_, peer.orders().size()});
        bench::require(differing <= 3 && more - fewer <= 3, "the scorers chose differently");
    }

private:
    void set(const char* value, const std::vector<float>& column) {
        Stage::check(mst_world_set_values(stage_.world(), agents_.data(), soldiers, value, column.data(), 0));
    }
    void play() {
        Stage::check(
            mst_world_set_positions(stage_.world(), agents_.data(), soldiers, battle_.army.positions.data(), 0));
        set("fear", battle_.army.fear);
        Stage::check(mst_world_tick(stage_.world(), 0.125));
        Stage::check(mst_world_drain_commands(stage_.world(), orders_.data(), orders_.size(), &order_count_));
    }

    Battle battle_;
    Stage stage_;
    std::vector<mst_agent> agents_;
    std::vector<mst_command> orders_;
    std::size_t order_count_ = 0;
};

struct Peer {
    Battle battle;
    bench::TextbookScorer scorer;
    bench::PeerLists lists;

    explicit Peer(bool prunes) : scorer(battle.army, prunes) {}
    void list() { bench::run_nanoflann(&battle.army.positions[0].x, soldiers, radius, lists); }
    bench::Contender contender() {
        const auto play = [this] {
            list();
            scorer.think(lists);
        };
        return {play, [this] { battle.frighten(); }};
    }
};

void brain(bench::Report& report) {
    Ours ours;
    Peer plain(false), pruning(true);
    const bench::Timings times =
        bench::race({ours.contender(), plain.contender(), pruning.contender(), {[&] { pruning.list(); }}},
                    bench::Clock::thread_cpu, rounds);
    ours.require_same(plain.scorer);
    ours.require_same(pruning.scorer);
    report.add("brain_ns", times.nanoseconds(0, soldiers), "ns",
               "an agent, for set_positions, set_values, tick and drain_commands: 8 behaviours, about 20 neighbors");
    report.add("brain_textbook_ns", times.nanoseconds(1, soldiers), "ns",
               "the same work by nanoflann and a scorer with virtual calls and libm");
    report.add("brain_early_out_ns", times.nanoseconds(2, soldiers), "ns", "the same, when that scorer prunes");
    report.add("brain_nanoflann_ns", times.nanoseconds(3, soldiers), "ns", "nanoflann's part of those two");
    report.add("brain_speedup", times.ratio(1, 0), "x",
               "the textbook frame's time over ours, lists and orders included");
    report.add("brain_speedup_early_out", times.ratio(2, 0), "x", "the same, when the textbook scorer also prunes");
}

void brain_uses(bench::Report& report) {
    std::list<Ours> worlds;
    std::vector<bench::Contender> contenders;
    for (const char* kernels : bench::kernel_names) {
        // A World makes its scorer in its first tick.
        const bench::KernelLimit limit(kernels);
        contenders.emplace_back(worlds.emplace_back().contender()).run();
    }
    worlds.emplace_back().add_landmarks(200);
    contenders.push_back(worlds.back().contender());
    const bench::Timings times = bench::race(contenders, bench::Clock::thread_cpu, rounds);
    report.add("brain_landmarks_ns", times.nanoseconds(contenders.size() - 1, soldiers), "ns",
               "brain_ns beside 200 landmarks of no faction");
    for (std::size_t at = 0; at < bench::kernel_names.size(); ++at) {
        const std::string kernels = bench::kernel_names.at(at);
        report.add("brain_" + kernels + "_ns", times.nanoseconds(at, soldiers), "ns",
                   "brain_ns with MINDSTACK_SIMD=" + kernels);
    }
}

const bench::Registrar registered("brain", brain), registered_uses("brain_uses", brain_uses);

} // namespace
