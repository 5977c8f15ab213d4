module;
#include "kernels/cells.hpp"
module mindstack.space;

import mindstack.std;
import mindstack.core;
import :parts;

namespace mindstack::space {
namespace {

constexpr std::size_t leaf_size = 16;

Vec3 lowest(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
Vec3 highest(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

} // namespace

void CrowdTree::build(Bodies bodies) {
    members_.clear();
    for (Slot slot = 0; slot < bodies.tags.size(); ++slot)
        if (is_member(bodies.tags[slot])) members_.push_back({bodies.positions[slot], slot, bodies.tags[slot]});
    nodes_.resize(2 * std::bit_ceil(members_.size() / leaf_size + 1));
    if (!members_.empty()) split(1, members_);
}

void CrowdTree::split(std::size_t node, std::span<Member> members) {
    Node summary{members[0].position, members[0].position, no_index, 0, ~std::uint64_t{0}};
    for (const Member& member : members) {
        summary = {lowest(summary.low, member.position), highest(summary.high, member.position),
                   std::min(summary.lowest_slot, member.slot), summary.tags_of_any | member.tags,
                   summary.tags_of_all & member.tags};
    }
    nodes_[node] = summary;
    if (members.size() <= leaf_size) return;
    const Vec3 extent = summary.high - summary.low;
    const auto axis = extent.x >= std::max(extent.y, extent.z) ? &Vec3::x : extent.y >= extent.z ? &Vec3::y : &Vec3::z;
    const std::size_t half = members.size() / 2;
    // Bodies on one point are split by slot, so that a search can pass over those that would lose the tie.
    std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Member& member) { return std::pair(member.position.*axis, member.slot); });
    split(2 * node, members.first(half));
    split(2 * node + 1, members.subspan(half));
}

/// Keeps the best ranks so far as a heap, with the worst on top.
class CrowdTree::Search {
public:
    Search(const CrowdTree& tree, const cells::Ball& ball, const NeighborRule& rule, std::span<Rank> heap)
        : nodes_(tree.nodes_), rule_(rule), centre_{ball.centre[0], ball.centre[1], ball.centre[2]}, self_(ball.self),
          heap_(heap), bar_(rank_of(ball.limit, 0)) {}

    void visit(std::size_t node, std::span<const Member> members) {
        if (members.size() <= leaf_size) {
            for (const Member& member : members) offer(member);
            return;
        }
        const std::size_t half = members.size() / 2;
        const std::span<const Member> halves[2] = {members.first(half), members.subspan(half)};
        const Rank bounds[2] = {best_possible(nodes_[2 * node]), best_possible(nodes_[2 * node + 1])};
        const std::size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
        for (const std::size_t side : {nearer, 1 - nearer})
            if (bounds[side] < bar_) visit(2 * node + side, halves[side]);
    }
    std::size_t finish() {
        std::ranges::sort_heap(heap_.first(size_));
        return size_;
    }

private:
    Rank rank(Vec3 position, Slot slot) const {
        return rank_of(std::bit_cast<std::uint32_t>(distance_squared(centre_, position)), slot);
    }
    Rank best_possible(const Node& node) const {
        const std::uint64_t likeliest_tags = (node.tags_of_any & ~rule_.without_tags) | node.tags_of_all;
        if (!rule_.admits(likeliest_tags)) return bar_;
        return rank(highest(node.low, lowest(centre_, node.high)), node.lowest_slot);
    }
    void offer(const Member& member) {
        const Rank offered = rank(member.position, member.slot);
        if (offered >= bar_ || member.slot == self_ || !rule_.admits(member.tags)) return;
        if (size_ == heap_.size()) std::ranges::pop_heap(heap_.first(size_--));
        heap_[size_++] = offered;
        std::ranges::push_heap(heap_.first(size_));
        if (size_ == heap_.size()) bar_ = heap_[0];
    }

    std::span<const Node> nodes_;
    const NeighborRule& rule_;
    Vec3 centre_;
    Slot self_;
    std::span<Rank> heap_;
    std::size_t size_ = 0;
    Rank bar_; ///< What a rank must be below to get in.
};

std::size_t CrowdTree::find(const cells::Ball& ball, const NeighborRule& rule, std::size_t wanted, Rank* ranks) const {
    Search search(*this, ball, rule, {ranks, wanted});
    search.visit(1, members_);
    return search.finish();
}

} // namespace mindstack::space
