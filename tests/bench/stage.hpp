// What the benchmarks of whole Worlds share. They reach the library only through its C calls, as a game does.
#pragma once

#include "harness.hpp"
#include "kd_tree.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mindstack.h>
#include <span>
#include <vector>

namespace bench {

inline constexpr int ticks_a_second = 60;

/// What a Stage is made from.
struct Script {
    const char* file = nullptr; ///< Optional, as are the next two.
    const char* text = nullptr;
    const char* kit = nullptr;
    std::uint32_t threads = 1;
    bool asks_queries = false; ///< They wait as rows.
    bool asks_paths = false;
};

/// Owns a World.
class Stage {
public:
    explicit Stage(const Script& script = {});

    /// Fails the benchmark unless the call went well.
    static void check(mst_status status);

    mst_world* world() const { return world_.get(); }
    mst_world_info info() const;
    std::uint64_t hash() const;
    /// The share of these agents that are above the lowest rung.
    double alerted_share(std::span<const mst_agent> agents) const;

    /// The archetype, the facings and the tag are optional.
    std::vector<mst_agent> spawn(const char* archetype, std::span<const mst_vec3> places,
                                 const mst_vec3* facings = nullptr, const char* tag = nullptr) const;
    /// They are half lit.
    std::vector<mst_agent> spawn_thieves(const char* archetype, std::span<const mst_vec3> places,
                                         const char* tag = nullptr) const;
    void tick() const { check(mst_world_tick(world(), 1.0 / ticks_a_second)); }
    /// These two give all the rows that wait, which are valid until the next call.
    std::span<const mst_command> drain_commands();
    std::span<const mst_query> drain_queries();

private:
    std::unique_ptr<mst_world, decltype(&mst_world_destroy)> world_{nullptr, mst_world_destroy};
    std::vector<mst_command> commands_;
    std::vector<mst_query> queries_;
};

/// The library's own random numbers.
struct Random {
    std::uint64_t state;

    double fraction();
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(fraction() * static_cast<double>(count)); }
};

/// A flat square on which each guard has about 20 others within its range of sight.
class Ground {
public:
    static constexpr std::size_t guards_a_thief = 200;

    Ground(std::size_t guards, float sight_range);

    float side() const { return static_cast<float>(side_); }
    // These three draw at random.
    double fraction() { return random_.fraction(); }
    std::vector<mst_vec3> places(std::size_t count);
    std::vector<mst_vec3> headings(std::size_t count);

    /// What nanoflann takes to list one guard's neighbors. Fails the benchmark if the guards have bunched or strayed.
    double nanoflann_seconds_an_agent(std::span<const mst_vec3> guards);

private:
    float sight_range_;
    double side_;
    Random random_{1};
    PeerLists lists_;
};

/// The median of a measurement over the rounds.
template <class Measure>
double typical(Measure measure) {
    std::vector<double> rounds(least_rounds + 2);
    std::ranges::generate(rounds, measure);
    return median(rounds);
}

} // namespace bench
