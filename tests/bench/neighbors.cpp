#include "harness.hpp"
#include "kd_tree.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>
import mindstack.core;
import mindstack.space;

namespace {

using namespace mindstack;

constexpr float radius = 10;
constexpr double mean_neighbors = 20;
constexpr std::size_t agents = 100'000;
constexpr double ball_volume = 4 * pi / 3 * radius * radius * radius;

using Points = std::vector<Vec3>;

Points scatter(std::size_t count, double width, double height) {
    Random random{1};
    const auto up_to = [&](double most) { return static_cast<float>(random.fraction() * most); };
    Points points(count);
    for (Vec3& point : points) point = {up_to(width), up_to(width), up_to(height)};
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
    Random random{2};
    const auto normal = [&] {
        const double length = deviation * std::sqrt(-2 * std::log(1 - random.fraction()));
        return static_cast<float>(length * std::cos(2 * pi * random.fraction()));
    };
    Points points(count);
    for (Vec3& point : points) {
        const Vec3 centre = centres[random.below(static_cast<std::uint32_t>(centres.size()))];
        point = centre + Vec3{normal(), normal(), normal()};
    }
    return points;
}

/// Builds the grid and lists the neighbors of one agent in every `stride`. They take turns at the rules, whose radii
/// ascend.
class Ours {
public:
    explicit Ours(const Points& points, Slot stride = 1, std::vector<NeighborRule> rules = {{.radius = radius}})
        : points_(points), tags_(points.size(), live_bit), rules_(std::move(rules)) {
        for (const NeighborRule& rule : rules_) radii_.push_back(rule.radius);
        for (Slot slot = 0; slot < points.size(); slot += stride) {
            rule_of_.push_back(static_cast<std::uint16_t>(due_.size() % rules_.size()));
            due_.push_back(slot);
        }
    }
    void build() { grid_.build({points_, tags_}, radii_, jobs_); }
    void run() {
        build();
        grid_.find_all(due_, rule_of_, rules_, std::numeric_limits<std::size_t>::max(), jobs_, lists_);
    }
    const NeighborLists& lists() const { return lists_; }

private:
    const Points& points_;
    std::vector<std::uint64_t> tags_;
    std::vector<NeighborRule> rules_;
    std::vector<float> radii_;
    std::vector<Slot> due_;
    std::vector<std::uint16_t> rule_of_;
    Jobs jobs_;
    Grid grid_;
    NeighborLists lists_;
};

using bench::PeerLists;

void require_same(const PeerLists& theirs, const NeighborLists& ours, const std::string& peer) {
    bench::require(ours.size() == theirs.ends.size(), peer + " and the grid made different numbers of lists");
    for (std::size_t agent = 0, begin = 0; agent < theirs.ends.size(); begin = theirs.ends[agent++])
        if (!std::ranges::is_permutation(ours[agent],
                                         std::span(theirs.entries).subspan(begin, theirs.ends[agent] - begin)))
            bench::require(false, cat(peer, " and the grid disagree about agent ", agent));
}

void run_loop(const Points& points, PeerLists& lists) {
    lists.clear();
    for (Slot slot = 0; slot < points.size(); ++slot) {
        for (Slot other = 0; other < points.size(); ++other)
            if (is_within(points[slot], points[other], radius) && other != slot) lists.entries.push_back(other);
        lists.ends.push_back(lists.entries.size());
    }
}

/// Returns the speed-up.
double race_nanoflann(bench::Report& report, const std::string& world, const Points& points) {
    Ours ours(points);
    PeerLists theirs;
    const bench::Timings times = bench::race(
        {{[&] { ours.run(); }}, {[&] { bench::run_nanoflann(&points[0].x, points.size(), radius, theirs); }}});
    require_same(theirs, ours.lists(), "nanoflann");
    const std::string name = "neighbors_" + world;
    report.add(name + "_ns", times.nanoseconds(0, points.size()), "ns",
               cat("an agent, build and query: 100,000 agents with ",
                   std::round(10.0 * static_cast<double>(ours.lists().entries()) / agents) / 10, " neighbors each"));
    report.add(name + "_nanoflann_ns", times.nanoseconds(1, points.size()), "ns", "the same with nanoflann");
    return times.ratio(1, 0);
}

void race_loop(bench::Report& report) {
    const Points points = uniform(10'000);
    Ours ours(points);
    PeerLists theirs;
    const bench::Timings times = bench::race({{[&] { ours.run(); }}, {[&] { run_loop(points, theirs); }}});
    require_same(theirs, ours.lists(), "the loop");
    report.add("neighbors_10k_ns", times.nanoseconds(0, points.size()), "ns", "an agent: 10,000 agents, uniform");
    report.add("neighbors_10k_loop_ns", times.nanoseconds(1, points.size()), "ns",
               "the same with a loop over all agents");
}

void time_flat_uses(bench::Report& report) {
    constexpr std::size_t few = 60, repeats = 1000;
    const Points points = flat(agents), million = flat(10 * agents), small = flat(few), pile(agents);
    const NeighborRule capped{.radius = radius, .max_neighbors = 8};
    Ours eighth(points, 8), large(million, 8), tiny(small), nearest(points, 1, {capped}), piled(pile, 1, {capped});
    Ours mixed(points, 1, {{.radius = radius / 100}, {.radius = radius}});
    const bench::Timings times = bench::race({{[&] { eighth.build(); }},
                                              {[&] { eighth.run(); }},
                                              {[&] { large.run(); }},
                                              {[&] {
                                                  for (std::size_t repeat = 0; repeat < repeats; ++repeat) tiny.run();
                                              }},
                                              {[&] { nearest.run(); }},
                                              {[&] { piled.run(); }},
                                              {[&] { mixed.run(); }}});
    report.add("neighbors_build_ns", times.nanoseconds(0, agents), "ns", "an agent, build alone: 100,000 agents, flat");
    report.add("neighbors_eighth_ns", times.nanoseconds(1, agents / 8), "ns",
               "a list, with the build, when an eighth are due");
    report.add("neighbors_eighth_1m_ns", times.nanoseconds(2, 10 * agents / 8), "ns", "the same with 1,000,000 agents");
    report.add("neighbors_60_ns", times.nanoseconds(3, few * repeats), "ns", "an agent: 60 agents, flat");
    report.add("neighbors_nearest_ns", times.nanoseconds(4, agents), "ns", "an agent: 100,000, flat, max_neighbors 8");
    report.add("neighbors_pile_ns", times.nanoseconds(5, agents), "ns", "the same with all on one point");
    report.add("neighbors_mixed_ns", times.nanoseconds(6, agents), "ns",
               "an agent: 100,000, flat, half with a hundredth of the radius");
}

void neighbors(bench::Report& report) {
    const double worst =
        std::min({race_nanoflann(report, "uniform", uniform(agents)), race_nanoflann(report, "flat", flat(agents)),
                  race_nanoflann(report, "clustered", clustered(agents))});
    report.add("neighbors_speedup", worst, "x", "nanoflann's time over ours, in the worst of the three worlds");
    race_loop(report);
    time_flat_uses(report);
}

const bench::Registrar registered("neighbors", neighbors);

} // namespace
