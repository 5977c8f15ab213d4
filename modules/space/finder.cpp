module;
#include "kernels/cells.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>
module mindstack.space;

import mindstack.core;
import :parts;

namespace mindstack::space {
namespace {

/// Up to this many neighbors are quick to put in order.
constexpr std::size_t few_neighbors = 96;

const cells::Kernels& kernels_for([[maybe_unused]] SimdTarget target) {
#ifdef MINDSTACK_HAS_AVX2
    if (target == SimdTarget::avx2) return cells::avx2::kernels();
#endif
    return cells::portable::kernels();
}

cells::Ball ball_at(Vec3 centre, float radius, Slot self) {
    const std::uint32_t limit = std::bit_cast<std::uint32_t>(radius * radius) + (radius == any_distance ? 1 : 0);
    return {{centre.x, centre.y, centre.z, 0}, radius, limit, self};
}

bool filters(const NeighborRule& rule) { return (rule.any_tags | rule.without_tags) != 0; }

/// Gives each group of like radii one cell size, in the middle of the group. Returns the number of groups.
std::size_t choose_cell_sizes(std::span<const float> radii, std::span<float> sizes) {
    for (double spread = 4;; spread *= 2) {
        std::size_t groups = 0;
        double smallest = 0;
        for (const float radius : radii) {
            if (!(radius > 0) || radius == any_distance) continue;
            if (radius > smallest * spread) {
                smallest = radius;
                if (++groups > sizes.size()) break;
            }
            sizes[groups - 1] = static_cast<float>(std::sqrt(smallest * radius));
        }
        if (groups <= sizes.size()) return groups;
    }
}

std::size_t copy_slots(std::span<const Rank> ranks, Slot* out) {
    std::ranges::transform(ranks, out, [](Rank rank) { return static_cast<Slot>(rank); });
    return ranks.size();
}

} // namespace

Finder::Finder(SimdTarget target) : kernels_(kernels_for(target)), builder_(kernels_) {}

void Finder::build(Bodies bodies, std::span<const float> radii, Jobs& jobs) {
    // If memory runs out below, there are no bodies rather than half of them.
    bodies_ = {};
    has_tree_.store(false, std::memory_order_relaxed);
    crowded_candidates_.store(0, std::memory_order_relaxed);

    const cells::Survey survey = builder_.survey(bodies, jobs);
    landmark_slots_.clear();
    if (survey.landmarks != 0) index_landmarks(bodies, jobs);

    std::array<float, std::tuple_size_v<decltype(levels_)>> sizes{};
    level_count_ = survey.members > few_members ? choose_cell_sizes(radii, sizes) : 0;
    if (level_count_ == 0) sizes[level_count_++] = guess_cell_size(bodies, survey.members);
    // The finest comes last, to leave its keys in the builder.
    for (std::size_t level = level_count_; level-- > 0;)
        builder_.build(bodies, survey, sizes[level], jobs, levels_[level]);
    bodies_ = bodies;
}

// Landmarks have a table of their own, in which they pass for ordinary members.
void Finder::index_landmarks(Bodies bodies, Jobs& jobs) {
    landmark_positions_.clear();
    for (Slot slot = 0; slot < bodies.tags.size(); ++slot) {
        if ((~bodies.tags[slot] & (live_bit | landmark_bit)) != 0) continue;
        landmark_slots_.push_back(slot);
        landmark_positions_.push_back(bodies.positions[slot]);
    }
    landmark_tags_.resize(landmark_slots_.size(), live_bit);
    const Bodies landmarks{landmark_positions_, landmark_tags_};
    const cells::Survey survey = builder_.survey(landmarks, jobs);
    builder_.build(landmarks, survey, guess_cell_size(landmarks, survey.members), jobs, landmarks_);
    for (Slot& slot : std::span(landmarks_.slots.data(), survey.members)) slot = landmark_slots_[slot];
}

const cells::Table& Finder::level_for(float radius) const {
    std::size_t level = 0;
    while (level + 1 < level_count_ &&
           double{radius} * radius > double{levels_[level].cell_size} * levels_[level + 1].cell_size)
        ++level;
    return levels_[level].view;
}

std::size_t Finder::find(Vec3 centre, Slot self, const NeighborRule& rule, const Scratch& scratch, Slot* out) const {
    if (bodies_.tags.empty()) return 0;
    std::size_t count = 0;
    if (rule.radius > 0) {
        const cells::Table& table = level_for(rule.radius);
        const cells::Ball ball = ball_at(centre, rule.radius, self);
        count = rule.max_neighbors != 0 || filters(rule) ? find_selected(table, ball, rule, scratch, out)
                                                         : kernels_.scan(table, ball, out);
    }
    if (landmark_slots_.empty()) return count;
    const cells::Ball reach = ball_at(centre, std::max(rule.radius, rule.landmark_radius), self);
    return count + find_admitted(landmarks_.view, reach, rule, out + count);
}

std::size_t Finder::find_admitted(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                                  Slot* out) const {
    const std::size_t hits = kernels_.scan(table, ball, out);
    if (!filters(rule)) return hits;
    std::size_t count = 0;
    for (const Slot slot : std::span(out, hits)) {
        out[count] = slot;
        count += rule.admits(bodies_.tags[slot]) ? 1 : 0;
    }
    return count;
}

// For a rule that may keep few of many candidates. Whether the tree exists yet depends on earlier queries, so any list
// that it could give is put nearest first by the scan too.
std::size_t Finder::find_selected(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                                  const Scratch& scratch, Slot* out) const {
    const bool capped = rule.max_neighbors != 0;
    const std::size_t wanted = capped ? rule.max_neighbors : few_neighbors;
    const std::size_t candidates = kernels_.count_candidates(table, ball);
    const bool crowded = std::min<std::size_t>(candidates, table.members) > 512 + 32 * wanted;
    if (!capped && !crowded) return find_admitted(table, ball, rule, out);

    Rank* const ranks = scratch.ranks.data();
    if (crowded && has_tree_.load(std::memory_order_acquire)) {
        const std::size_t count = tree_.find(ball, rule, wanted, ranks);
        return capped || count < wanted ? copy_slots({ranks, count}, out) : find_admitted(table, ball, rule, out);
    }

    Slot* const hits = scratch.hits.data();
    std::uint32_t* const distances = scratch.distances.data();
    std::size_t count = kernels_.scan_distances(table, ball, hits, distances);
    if (filters(rule)) {
        const std::size_t unfiltered = std::exchange(count, 0);
        for (std::size_t hit = 0; hit < unfiltered; ++hit) {
            hits[count] = hits[hit];
            distances[count] = distances[hit];
            count += rule.admits(bodies_.tags[hits[hit]]) ? 1 : 0;
        }
    }
    if (capped ? !crowded && count <= wanted : count >= wanted) {
        std::copy_n(hits, count, out);
        return count;
    }
    if (crowded) charge_for_tree(candidates);

    const std::size_t kept = std::min(count, wanted);
    if (count <= few_neighbors) {
        kernels_.sort_few(hits, distances, count, out);
        return kept;
    }
    std::transform(distances, distances + count, hits, ranks, rank_of);
    if (kept * 16 < count) {
        std::partial_sort(ranks, ranks + kept, ranks + count);
    } else {
        std::nth_element(ranks, ranks + kept, ranks + count);
        std::sort(ranks, ranks + kept);
    }
    return copy_slots({ranks, kept}, out);
}

// The tree is built once the scans that it would have spared have cost about as much as building it.
void Finder::charge_for_tree(std::size_t candidates) const {
    const std::size_t price = 128 * std::size_t{levels_[0].view.members};
    if (crowded_candidates_.fetch_add(candidates, std::memory_order_relaxed) < price) return;
    const std::lock_guard lock(tree_mutex_);
    if (has_tree_.load(std::memory_order_relaxed)) return;
    tree_.build(bodies_);
    has_tree_.store(true, std::memory_order_release);
}

} // namespace mindstack::space
