module;
#include "kernels/cells.hpp"
module mindstack.space;

import mindstack.std;
import mindstack.core;
import :parts;

namespace mindstack::space {
namespace {

/// Up to this many neighbors are quick to put in order.
constexpr std::size_t few_neighbors = 96;

/// The most neighbors that the tree is asked for. It helps a rule with only a filter if fewer than that pass.
std::size_t wanted_of_crowd(const NeighborRule& rule) {
    return rule.max_neighbors != 0 ? rule.max_neighbors : few_neighbors;
}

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

/// Copies whole blocks, up to `cells::overrun` items too many: most lists then take the same branches.
std::size_t copy_slots(const Slot* slots, std::size_t count, Slot* out) {
    for (std::size_t at = 0; at < count; at += cells::overrun)
        std::memcpy(out + at, slots + at, cells::overrun * sizeof(Slot));
    return count;
}

std::size_t copy_slots(std::span<const Rank> ranks, Slot* out) {
    std::ranges::transform(ranks, out, [](Rank rank) { return static_cast<Slot>(rank); });
    return ranks.size();
}

} // namespace

Finder::Finder(SimdTarget target)
    : kernels_(MINDSTACK_KERNELS_UP_TO_AVX512(target, cells, kernels)), builder_(kernels_) {}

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
    for (std::size_t level = 0; level < level_count_; ++level)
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

std::size_t Finder::find_members(Vec3 centre, Slot self, const NeighborRule& rule, const Workspace& workspace,
                                 Slot* out) const {
    if (bodies_.tags.empty() || rule.radius == 0) return 0;
    const cells::Table& table = level_for(rule.radius).view;
    const cells::Ball ball = ball_at(centre, rule.radius, self);
    return rule.max_neighbors != 0 || filters(rule) ? find_selected(table, ball, rule, workspace, out)
                                                    : kernels_.scan(table, ball, out, nullptr);
}

std::size_t Finder::find_landmarks(Vec3 centre, Slot self, const NeighborRule& rule, Slot* out) const {
    if (bodies_.tags.empty() || landmark_slots_.empty()) return 0;
    std::size_t count = 0;
    if (rule.landmark_radius == any_distance) {
        const auto [own, after] = std::ranges::equal_range(landmark_slots_, self);
        count = std::copy(after, landmark_slots_.end(), std::copy(landmark_slots_.begin(), own, out)) - out;
    } else {
        const cells::Ball ball = ball_at(centre, std::max(rule.radius, rule.landmark_radius), self);
        count = kernels_.scan(landmarks_.view, ball, out, nullptr);
    }
    return admitted({out, nullptr, count}, rule).count;
}

std::size_t Finder::find_selected(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                                  const Workspace& workspace, Slot* out) const {
    const std::size_t crowd = 512 + 32 * wanted_of_crowd(rule);
    if (table.members > crowd) {
        const std::size_t candidates = kernels_.count_candidates(table, ball);
        if (candidates > crowd) return find_in_crowd(table, ball, rule, candidates, workspace, out);
    }
    if (rule.max_neighbors == 0) return admitted({out, nullptr, kernels_.scan(table, ball, out, nullptr)}, rule).count;
    const Hits hits = scan_admitted(table, ball, rule, workspace);
    return hits.count <= rule.max_neighbors ? copy_slots(hits.slots, hits.count, out)
                                            : keep_nearest(hits, rule.max_neighbors, workspace, out);
}

// For a rule that may keep few of many candidates. Whether the tree exists yet depends on earlier queries, so any list
// that it could give is put nearest first without it too.
std::size_t Finder::find_in_crowd(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                                  std::size_t candidates, const Workspace& workspace, Slot* out) const {
    const std::size_t wanted = wanted_of_crowd(rule);
    const auto is_short = [&](std::size_t count) { return rule.max_neighbors != 0 || count < wanted; };
    if (has_tree_.load(std::memory_order_acquire)) {
        const std::size_t count = tree_.find(ball, rule, wanted, workspace.ranks.data());
        if (is_short(count)) return copy_slots({workspace.ranks.data(), count}, out);
    }
    const Hits hits = scan_admitted(table, ball, rule, workspace);
    if (!is_short(hits.count)) return copy_slots(hits.slots, hits.count, out);
    charge_for_tree(candidates);
    return keep_nearest(hits, wanted, workspace, out);
}

Finder::Hits Finder::admitted(Hits hits, const NeighborRule& rule) const {
    if (!filters(rule)) return hits;
    const NeighborRule filter = rule;
    const std::size_t unfiltered = std::exchange(hits.count, 0);
    for (std::size_t hit = 0; hit < unfiltered; ++hit) {
        const Slot slot = hits.slots[hit];
        hits.slots[hits.count] = slot;
        if (hits.distances != nullptr) hits.distances[hits.count] = hits.distances[hit];
        hits.count += filter.admits(bodies_.tags[slot]) ? 1 : 0;
    }
    return hits;
}

Finder::Hits Finder::scan_admitted(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                                   const Workspace& workspace) const {
    Hits hits{workspace.hits.data(), workspace.distances.data()};
    hits.count = kernels_.scan(table, ball, hits.slots, hits.distances);
    return admitted(hits, rule);
}

std::size_t Finder::keep_nearest(Hits hits, std::size_t wanted, const Workspace& workspace, Slot* out) const {
    const std::size_t kept = std::min(hits.count, wanted);
    if (hits.count <= few_neighbors) {
        kernels_.sort_few(hits.slots, hits.distances, hits.count, out);
        return kept;
    }
    Rank* const ranks = workspace.ranks.data();
    Rank* const end = std::transform(hits.distances, hits.distances + hits.count, hits.slots, ranks, rank_of);
    if (kept * 16 < hits.count) {
        std::partial_sort(ranks, ranks + kept, end);
    } else {
        std::nth_element(ranks, ranks + kept, end);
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
