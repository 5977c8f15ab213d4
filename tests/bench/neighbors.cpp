// Setting every agent's position and getting every list, through the C API.
#include "harness.hpp"
#include "kd_tree.hpp"
#include "kernel_limit.hpp"
#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <list>
#include <numbers>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace {

using bench::PeerLists;
using bench::Stage;
using std::numbers::pi;

constexpr float radius = 10;
constexpr double mean_neighbors = 20;
constexpr std::size_t agents = 100'000;
constexpr double ball_volume = 4 * pi / 3 * radius * radius * radius;

using Points = std::vector<mst_vec3>;

Points scatter(std::size_t count, double width, double height) {
    bench::Random random{1};
    const auto up_to = [&](double most) { return static_cast<float>(random.fraction() * most); };
    Points points(count);
    for (mst_vec3& point : points) point = {up_to(width), up_to(width), up_to(height)};
    return points;
}

Points uniform(std::size_t count) {
    const double side = std::cbrt(static_cast<double>(count) * ball_volume / mean_neighbors);
    return scatter(count, side, side);
}

Points flat(std::size_t count) {
    return scatter(count, std::sqrt(static_cast<double>(count) * pi * radius * radius / mean_neighbors), 0);
}

/// Gaussian clouds of 1,000 agents, far apart, whose width gives the same mean number of neighbors.
Points clustered(std::size_t count) {
    constexpr std::size_t cloud = 1000;
    const double deviation = std::cbrt(cloud * ball_volume / mean_neighbors) / std::sqrt(4 * pi);
    const Points centres = scatter(count / cloud, 200 * deviation, 200 * deviation);
    bench::Random random{2};
    const auto normal = [&] {
        const double length = deviation * std::sqrt(-2 * std::log(1 - random.fraction()));
        return static_cast<float>(length * std::cos(2 * pi * random.fraction()));
    };
    Points points(count);
    for (mst_vec3& point : points) {
        const mst_vec3 centre = centres[random.below(centres.size())];
        point = {centre.x + normal(), centre.y + normal(), centre.z + normal()};
    }
    return points;
}

constexpr const char* archetypes = R"({ mindstack = 1; archetypes = {
    dot = { neighbor_radius = 10; };
    speck = { neighbor_radius = 0.1; };
    capped = { neighbor_radius = 10; max_neighbors = 8; }; }; })";

/// A World with an agent on each point, and a host's buffers for their lists.
class Ours {
public:
    explicit Ours(const Points& points, const char* archetype = "dot")
        : stage_({.text = archetypes}), points_(points), agents_(stage_.spawn(archetype, points)),
          offsets_(points.size() + 1) {}

    void list_rows() {
        move();
        fill(rows_, [&](std::size_t* count) {
            return mst_world_neighbor_rows(stage_.world(), agents_.data(), agents_.size(), offsets_.data(),
                                           rows_.data(), rows_.size(), count);
        });
    }
    void list_ids() {
        move();
        fill(ids_, [&](std::size_t* count) {
            std::size_t offset_count = 0;
            return mst_world_all_neighbors(stage_.world(), offsets_.data(), offsets_.size(), &offset_count, ids_.data(),
                                           ids_.size(), count);
        });
    }

    /// As in a game whose own order of agents has nothing to do with the World's.
    void shuffle() { std::ranges::shuffle(agents_, std::mt19937(1)); }
    void give_half(const char* archetype) {
        Stage::check(mst_world_set_archetype(stage_.world(), agents_.data(), agents_.size() / 2, archetype));
    }
    /// They are in every agent's list, but are not among its rows.
    void add_landmarks(const Points& places) { stage_.spawn(nullptr, places, nullptr, "Landmark"); }

    /// Checks each form of list that has been asked for.
    void require_same(const PeerLists& theirs, const std::string& peer) const {
        bench::require(theirs.ends.size() == agents_.size(), peer + " made another number of lists");
        for (std::size_t agent = 0, begin = 0; agent < agents_.size(); begin = theirs.ends[agent++]) {
            const std::span expected = std::span(theirs.entries).subspan(begin, theirs.ends[agent] - begin);
            const auto list_in = [&](const auto& all) {
                return std::span(all).subspan(offsets_[agent], offsets_[agent + 1] - offsets_[agent]);
            };
            std::vector<mst_agent> expected_ids;
            for (const std::uint32_t row : expected) expected_ids.push_back(agents_[row]);
            if (!std::ranges::is_permutation(list_in(rows_), expected) ||
                (!ids_.empty() && !std::ranges::is_permutation(list_in(ids_), expected_ids)))
                bench::require(false, peer + " disagrees about agent " + std::to_string(agent));
        }
    }

private:
    void move() {
        Stage::check(mst_world_set_positions(stage_.world(), agents_.data(), agents_.size(), points_.data(), 0));
    }

    /// The first call only learns how large the buffer must be.
    template <class Entry, class Call>
    static void fill(std::vector<Entry>& buffer, Call call) {
        std::size_t count = 0;
        if (buffer.empty()) {
            Stage::check(call(&count));
            buffer.resize(count);
        }
        Stage::check(call(&count));
    }

    Stage stage_;
    const Points& points_;
    std::vector<mst_agent> agents_, ids_;
    std::vector<std::uint32_t> offsets_, rows_;
};

void run_loop(const Points& points, PeerLists& lists) {
    lists.clear();
    for (std::uint32_t agent = 0; agent < points.size(); ++agent) {
        for (std::uint32_t other = 0; other < points.size(); ++other)
            if (bench::distance_squared(points[agent], points[other]) < radius * radius && other != agent)
                lists.entries.push_back(other);
        lists.ends.push_back(lists.entries.size());
    }
}

/// nanoflann's time over ours, in the worst world so far.
struct Speedups {
    double rows = std::numeric_limits<double>::infinity(), ids = rows, shuffled = rows;
};

void race_nanoflann(bench::Report& report, const std::string& world, const Points& points, Speedups& worst) {
    Ours ours(points), shuffled(points);
    shuffled.shuffle();
    PeerLists theirs;
    const bench::Timings times =
        bench::race({{[&] { bench::run_nanoflann(&points[0].x, points.size(), radius, theirs); }},
                     {[&] { ours.list_rows(); }},
                     {[&] { shuffled.list_rows(); }},
                     {[&] { ours.list_ids(); }}});
    ours.require_same(theirs, "nanoflann");
    shuffled.require_same(theirs, "nanoflann");
    const std::string name = "neighbors_" + world;
    report.add(name + "_ns", times.nanoseconds(1, agents), "ns",
               "an agent, for set_positions and neighbor_rows: 100,000 agents with about 20 neighbors each");
    report.add(name + "_ids_ns", times.nanoseconds(3, agents), "ns", "the same with all_neighbors, which gives ids");
    report.add(name + "_nanoflann_ns", times.nanoseconds(0, agents), "ns", "the same with nanoflann");
    worst = {std::min(worst.rows, times.ratio(0, 1)), std::min(worst.ids, times.ratio(0, 3)),
             std::min(worst.shuffled, times.ratio(0, 2))};
}

void race_loop(bench::Report& report) {
    const Points points = uniform(10'000);
    Ours ours(points);
    PeerLists theirs;
    const bench::Timings times = bench::race({{[&] { ours.list_rows(); }}, {[&] { run_loop(points, theirs); }}});
    ours.require_same(theirs, "the loop");
    report.add("neighbors_10k_ns", times.nanoseconds(0, points.size()), "ns", "an agent: 10,000 agents, uniform");
    report.add("neighbors_10k_loop_ns", times.nanoseconds(1, points.size()), "ns",
               "the same with a loop over all agents");
}

void time_kernels(bench::Report& report) {
    const Points points = uniform(agents);
    std::list<Ours> worlds;
    std::vector<bench::Contender> contenders;
    for (const char* kernels : bench::kernel_names) {
        const bench::KernelLimit limit(kernels);
        contenders.push_back({[&ours = worlds.emplace_back(points)] { ours.list_rows(); }});
    }
    const bench::Timings times = bench::race(contenders);
    for (std::size_t at = 0; at < contenders.size(); ++at) {
        const std::string kernels = bench::kernel_names.at(at);
        report.add("neighbors_" + kernels + "_ns", times.nanoseconds(at, agents), "ns",
                   "an agent: 100,000, uniform, with MINDSTACK_SIMD=" + kernels);
    }
}

void time_flat_uses(bench::Report& report) {
    constexpr std::size_t few = 60, repeats = 1000;
    const Points points = flat(agents), small = flat(few), pile(agents);
    Ours tiny(small), nearest(points, "capped"), piled(pile, "capped"), mixed(points), marked(points);
    mixed.give_half("speck");
    marked.add_landmarks(flat(200));
    const bench::Timings times = bench::race({{[&] {
                                                  for (std::size_t repeat = 0; repeat < repeats; ++repeat)
                                                      tiny.list_rows();
                                              }},
                                              {[&] { nearest.list_rows(); }},
                                              {[&] { piled.list_rows(); }},
                                              {[&] { mixed.list_rows(); }},
                                              {[&] { marked.list_rows(); }}});
    report.add("neighbors_60_ns", times.nanoseconds(0, few * repeats), "ns", "an agent: 60 agents, flat");
    report.add("neighbors_nearest_ns", times.nanoseconds(1, agents), "ns", "an agent: 100,000, flat, max_neighbors 8");
    report.add("neighbors_pile_ns", times.nanoseconds(2, agents), "ns", "the same with all on one point");
    report.add("neighbors_mixed_ns", times.nanoseconds(3, agents), "ns",
               "an agent: 100,000, flat, half with a hundredth of the radius");
    report.add("neighbors_landmarks_ns", times.nanoseconds(4, agents), "ns",
               "an agent: 100,000, flat, beside 200 landmarks that are not among the rows");
}

void neighbors(bench::Report& report) {
    Speedups worst;
    race_nanoflann(report, "uniform", uniform(agents), worst);
    race_nanoflann(report, "flat", flat(agents), worst);
    race_nanoflann(report, "clustered", clustered(agents), worst);
    report.add("neighbors_public_speedup", worst.rows, "x",
               "nanoflann's time over that of mst_world_set_positions and mst_world_neighbor_rows, in the worst world");
    report.add("neighbors_shuffled_speedup", worst.shuffled, "x",
               "the same when the rows are not in order of spawning");
    report.add("neighbors_ids_speedup", worst.ids, "x",
               "the same with mst_world_all_neighbors, which gives 64-bit ids");
}

void neighbor_uses(bench::Report& report) {
    race_loop(report);
    time_kernels(report);
    time_flat_uses(report);
}

const bench::Registrar registered("neighbors", neighbors), registered_uses("neighbor_uses", neighbor_uses);

} // namespace
