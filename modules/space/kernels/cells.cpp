#include "cells.hpp"

#include <cstring>
#include <hwy/highway.h>

// A lambda that is left out of line passes its vectors through memory.
#define MINDSTACK_INLINE_LAMBDA __attribute__((always_inline))

namespace mindstack::cells::MINDSTACK_KERNELS {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::int32_t;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::FixedTag<float, 4> corner;
constexpr hn::RebindToSigned<decltype(corner)> corner_ints;
constexpr uint32_t lanes = hn::MaxLanes(floats);
/// The members that a scan tests at a time.
constexpr uint32_t step = lanes < 8 ? 2 * lanes : 16;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(ints)>;

HWY_INLINE Ints splat(uint32_t bits) { return hn::Set(ints, static_cast<int32_t>(bits)); }
HWY_INLINE Ints load(const uint32_t* from) { return hn::LoadU(ints, reinterpret_cast<const int32_t*>(from)); }
HWY_INLINE int32_t* as_signed(uint32_t* bits) { return reinterpret_cast<int32_t*>(bits); }
HWY_INLINE uint32_t count_true(Mask mask) { return static_cast<uint32_t>(hn::CountTrue(ints, mask)); }

/// Stores the lanes that the mask keeps, and gives their number. It may write a whole vector.
HWY_INLINE size_t pack(Ints numbers, Mask keep, uint32_t* to) {
#if HWY_TARGET == HWY_AVX3
    // The instruction that does both at once is many times slower on AMD's processors.
    hn::StoreU(hn::Compress(numbers, keep), ints, as_signed(to));
    return count_true(keep);
#else
    return hn::CompressStore(numbers, keep, ints, as_signed(to));
#endif
}

// Adding 2^23 leaves the rounded magnitude in the low bits. Past 2^23 the bits go on rising, a cell to each float, so
// no coordinate is too large and far bodies do not pile up in a last cell. Float is precise enough because a query
// puts the corners of its box through the same steps, none of which can reverse the order of two coordinates.
template <class Tag>
HWY_INLINE auto cell_of(Tag tag, hn::Vec<Tag> coordinate, hn::Vec<Tag> scale) {
    const hn::RebindToSigned<Tag> whole;
    const auto scaled = hn::Mul(coordinate, scale), shift = hn::Set(tag, 0x1p23F);
    const auto magnitude = hn::Sub(hn::BitCast(whole, hn::Add(hn::Abs(scaled), shift)), hn::BitCast(whole, shift));
    const auto sign = hn::BroadcastSignBit(hn::BitCast(whole, scaled));
    return hn::Sub(hn::Xor(magnitude, sign), sign);
}

struct Block {
    Floats coordinates[3];
    Mask member, landmark;
};

HWY_INLINE Block load_block(const float* positions, const uint64_t* tags) {
    Block block;
    hn::LoadInterleaved3(floats, positions, block.coordinates[0], block.coordinates[1], block.coordinates[2]);
    Ints low, high;
    hn::LoadInterleaved2(ints, reinterpret_cast<const int32_t*>(tags), low, high);
    const Mask live = hn::Lt(high, hn::Zero(ints)), marked = hn::TestBit(low, splat(1));
    block.member = hn::AndNot(marked, live);
    block.landmark = hn::And(marked, live);
    return block;
}

/// Calls `visit(block, first, count)`. The last block is filled up with empty slots.
template <class Visitor>
HWY_INLINE void each_block(Columns bodies, Visitor visit) {
    size_t first = 0;
    for (; first + lanes <= bodies.count; first += lanes)
        visit(load_block(bodies.positions + 3 * first, bodies.tags + first), first, lanes);
    const size_t rest = bodies.count - first;
    if (rest == 0) return;
    float positions[3 * lanes] = {};
    uint64_t tags[lanes] = {};
    std::memcpy(positions, bodies.positions + 3 * first, 3 * rest * sizeof(float));
    std::memcpy(tags, bodies.tags + first, rest * sizeof(uint64_t));
    visit(load_block(positions, tags), first, rest);
}

Survey survey(Columns bodies) {
    const Floats top = hn::Set(floats, hwy::HighestValue<float>()), bottom = hn::Neg(top);
    Floats low[3] = {top, top, top}, high[3] = {bottom, bottom, bottom};
    Survey found{};
    each_block(bodies, [&](const Block& block, size_t, size_t) MINDSTACK_INLINE_LAMBDA {
        const auto member = hn::RebindMask(floats, block.member);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = hn::Min(low[axis], hn::IfThenElse(member, block.coordinates[axis], top));
            high[axis] = hn::Max(high[axis], hn::IfThenElse(member, block.coordinates[axis], bottom));
        }
        found.members += count_true(block.member);
        found.landmarks += count_true(block.landmark);
    });
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
        found.low[axis] = hn::GetLane(hn::MinOfLanes(floats, low[axis]));
        found.high[axis] = hn::GetLane(hn::MaxOfLanes(floats, high[axis]));
    }
    return found;
}

HWY_INLINE void locate_clamped(const Layout& layout, hn::Vec<decltype(corner)> point, int32_t* cell4) {
    const auto inside = hn::Min(hn::Max(point, hn::LoadU(corner, layout.low)), hn::LoadU(corner, layout.high));
    hn::StoreU(cell_of(corner, inside, hn::LoadU(corner, layout.scale)), corner_ints, cell4);
}

void locate(const Layout& layout, const float* point4, int32_t* cell4) {
    locate_clamped(layout, hn::LoadU(corner, point4), cell4);
}

void make_keys(const Layout& shared, Columns bodies, uint32_t other, uint32_t* keys) {
    const Layout layout = shared; // A copy cannot alias the keys, so it stays in registers.
    const hn::RebindToUnsigned<decltype(floats)> wrapping;
    each_block(bodies, [&](const Block& block, size_t first, size_t count) MINDSTACK_INLINE_LAMBDA {
        auto key = hn::Zero(wrapping);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const Ints cell = cell_of(floats, block.coordinates[axis], hn::Set(floats, layout.scale[axis]));
            const auto offset = hn::BitCast(wrapping, hn::Sub(cell, hn::Set(ints, layout.origin[axis])));
            key = hn::Add(key, hn::Mul(offset, hn::Set(wrapping, layout.stride[axis])));
        }
        uint32_t made[lanes];
        const Ints masked = hn::And(hn::BitCast(ints, key), splat(layout.mask));
        hn::StoreU(hn::IfThenElse(block.member, masked, splat(other)), ints, as_signed(made));
        std::memcpy(keys + first, made, count * sizeof(uint32_t));
    });
}

/// The cells that a ball touches. Axes are in the layout's order.
struct Box {
    int32_t low[3];
    uint32_t size[3];
    uint32_t first_key;
};

HWY_INLINE Box box_around(const Layout& layout, const Ball& ball) {
    const float point[4] = {ball.centre[0], ball.centre[1], ball.centre[2], 0};
    const auto centre = hn::LoadU(corner, point), radius = hn::Set(corner, ball.radius);
    int32_t low[4], high[4];
    locate_clamped(layout, hn::Sub(centre, radius), low);
    locate_clamped(layout, hn::Add(centre, radius), high);
    Box box{};
#pragma GCC unroll 3
    for (int at = 0; at < 3; ++at) {
        const uint32_t axis = layout.axes[at];
        box.low[at] = low[axis];
        box.size[at] = static_cast<uint32_t>(high[axis] - low[axis]) + 1;
        box.first_key += static_cast<uint32_t>(low[at] - layout.origin[at]) * layout.stride[at];
    }
    return box;
}

/// Whether testing every member is quicker than visiting the box's rows.
HWY_INLINE bool has_too_many_rows(const Table& table, const Box& box) {
    return uint64_t{box.size[1]} * box.size[2] > table.members / 16 || box.size[0] >= table.layout.keys;
}

/// Calls `visit(begin, end, inner, outer)` for each run of members in the box, with the place of its row in the box.
template <bool Wraps, class Visitor>
HWY_INLINE void each_run(const Table& table, const Box& box, Visitor visit) {
    const Layout& layout = table.layout;
    const uint32_t inner_stride = layout.stride[layout.axes[1]], outer_stride = layout.stride[layout.axes[2]];
    const uint32_t* const starts = table.starts;
    const uint32_t mask = layout.mask;
    for (uint32_t outer = 0; outer < box.size[2]; ++outer) {
        uint32_t key = box.first_key + outer * outer_stride;
        for (uint32_t inner = 0; inner < box.size[1]; ++inner, key += inner_stride) {
            uint32_t first = Wraps ? key & mask : key, last = first + box.size[0];
            if (Wraps && HWY_UNLIKELY(last - 1 > mask)) {
                visit(starts[first], table.members, inner, outer);
                first = 0;
                last &= mask;
            }
            visit(starts[first], starts[last], inner, outer);
        }
    }
}

size_t count_candidates(const Table& table, const Ball& ball) {
    const Box box = box_around(table.layout, ball);
    if (has_too_many_rows(table, box)) return table.members;
    size_t count = 0;
    each_run<true>(table, box, [&](uint32_t begin, uint32_t end, uint32_t, uint32_t) { count += end - begin; });
    return count;
}

/// Tests runs of members against a ball and packs the hits.
template <bool WithDistances>
class Sieve {
public:
    HWY_INLINE Sieve(const Table& table, const Ball& ball, uint32_t* slots, uint32_t* distances)
        : xs_(table.coordinates[0]), ys_(table.coordinates[1]), zs_(table.coordinates[2]), members_(table.slots),
          slots_(slots), distances_(distances) {
        aim(ball);
    }

    HWY_INLINE void aim(const Ball& ball) {
        x_ = hn::Set(floats, ball.centre[0]);
        y_ = hn::Set(floats, ball.centre[1]);
        z_ = hn::Set(floats, ball.centre[2]);
        limit_ = splat(ball.limit);
        self_ = splat(ball.self);
    }
    /// `narrow(at, mask)` may rule out more of the members from `at` on.
    template <class Narrow>
    HWY_INLINE void sift(uint32_t begin, uint32_t end, Narrow narrow) {
        // A step takes in most runs at once, so that the loop's branch is easy to predict.
        for (size_t at = begin; at < end; at += step) {
            const Ints left = splat(static_cast<uint32_t>(end - at));
#pragma GCC unroll 4
            for (uint32_t part = 0; part < step; part += lanes)
                test(at + part, narrow(at + part, hn::Lt(hn::Iota(ints, static_cast<int32_t>(part)), left)));
        }
    }
    HWY_INLINE void sift(uint32_t begin, uint32_t end) {
        sift(begin, end, [](size_t, Mask wanted) MINDSTACK_INLINE_LAMBDA { return wanted; });
    }
    HWY_INLINE size_t hits() const { return hits_; }
    /// One vector of members.
    HWY_INLINE void test(size_t at, Mask wanted) {
        const Floats dx = hn::Sub(x_, hn::LoadU(floats, xs_ + at)), dy = hn::Sub(y_, hn::LoadU(floats, ys_ + at)),
                     dz = hn::Sub(z_, hn::LoadU(floats, zs_ + at));
        const Ints distance = hn::BitCast(ints, hn::Add(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(dz, dz)));
        const Ints slot = load(members_ + at);
        const Mask hit = hn::And(hn::Lt(distance, limit_), hn::AndNot(hn::Eq(slot, self_), wanted));
        if constexpr (WithDistances) pack(distance, hit, distances_ + hits_);
        hits_ += pack(slot, hit, slots_ + hits_);
    }

private:
    Floats x_, y_, z_;
    Ints limit_, self_;
    const float *xs_, *ys_, *zs_;
    const uint32_t* members_;
    uint32_t *slots_, *distances_;
    size_t hits_ = 0;
};

/// For a box whose rows may share keys: a member counts only in the row that it really lies in.
template <bool WithDistances>
HWY_NOINLINE size_t scan_tangled(const Table& table, const Ball& ball, uint32_t* slots, uint32_t* distances) {
    const Box box = box_around(table.layout, ball);
    Sieve<WithDistances> sieve(table, ball, slots, distances);
    const auto lies_in = [&](size_t at, int which, uint32_t row) MINDSTACK_INLINE_LAMBDA {
        const uint32_t axis = table.layout.axes[which];
        const Floats coordinate = hn::LoadU(floats, table.coordinates[axis] + at);
        return hn::Eq(cell_of(floats, coordinate, hn::Set(floats, table.layout.scale[axis])),
                      splat(static_cast<uint32_t>(box.low[which]) + row));
    };
    each_run<true>(table, box,
                   [&](uint32_t begin, uint32_t end, uint32_t inner, uint32_t outer) MINDSTACK_INLINE_LAMBDA {
                       sieve.sift(begin, end, [&](size_t at, Mask wanted) MINDSTACK_INLINE_LAMBDA {
                           return hn::And(wanted, hn::And(lies_in(at, 1, inner), lies_in(at, 2, outer)));
                       });
                   });
    return sieve.hits();
}

/// Calls `visit(begin, end)` for each run of members that the ball may reach. False, with no call, if they are tangled.
template <class Visitor>
HWY_INLINE bool each_clear_run(const Table& table, const Ball& ball, Visitor visit) {
    const auto visit_row = [&](uint32_t begin, uint32_t end, uint32_t, uint32_t)
                               MINDSTACK_INLINE_LAMBDA { visit(begin, end); };
    const Layout& layout = table.layout;
    const Box box = layout.keys == 1 ? Box{.size = {1, 1, 1}} : box_around(layout, ball);
    if (has_too_many_rows(table, box))
        visit(0, table.members);
    else if (layout.mask == ~uint32_t{0})
        each_run<false>(table, box, visit_row);
    else if (box.size[0] <= layout.clear_width && box.size[1] <= clear_rows && box.size[2] <= clear_rows)
        each_run<true>(table, box, visit_row);
    else
        return false;
    return true;
}

template <bool WithDistances>
size_t scan_box(const Table& table, const Ball& ball, uint32_t* slots, uint32_t* distances) {
    Sieve<WithDistances> sieve(table, ball, slots, distances);
    const auto sift = [&](uint32_t begin, uint32_t end) MINDSTACK_INLINE_LAMBDA { sieve.sift(begin, end); };
    return each_clear_run(table, ball, sift) ? sieve.hits()
                                             : scan_tangled<WithDistances>(table, ball, slots, distances);
}

size_t scan(const Table& table, const Ball& ball, uint32_t* slots, uint32_t* distances) {
    return (distances != nullptr ? scan_box<true> : scan_box<false>)(table, ball, slots, distances);
}

/// The steps that some balls' runs take. Listing them first leaves one long loop, with no run's end to mispredict.
struct Plan {
    static constexpr uint32_t most_steps = most_tested / 16, ball_bits = 8, ball_mask = (1U << ball_bits) - 1;
    static constexpr hn::FixedTag<uint32_t, 4> four{};

    uint32_t firsts[most_steps + 4];
    uint32_t marks[most_steps + 4]; ///< How many members the run has left, and below that the ball's number.

    /// Adds a run after `steps` others. The count that it returns is above `most_steps` if there was no room.
    HWY_INLINE size_t add(size_t steps, uint32_t begin, uint32_t end, uint32_t ball) {
        const size_t after = steps + (end - begin + step - 1) / step;
        if (HWY_UNLIKELY(after > most_steps)) return after;
        const auto offsets = hn::Mul(hn::Iota(four, 0), hn::Set(four, step));
        do {
            hn::StoreU(hn::Add(hn::Set(four, begin), offsets), four, firsts + steps);
            hn::StoreU(hn::Sub(hn::Set(four, (end - begin) << ball_bits | ball), hn::ShiftLeft<ball_bits>(offsets)),
                       four, marks + steps);
            begin += 4 * step;
        } while (HWY_UNLIKELY((steps += 4) < after));
        return after;
    }
};

size_t scan_several(const Table& shared, const Ball* balls, size_t count, uint32_t* slots, uint32_t* ends) {
    const Table table = shared; // A copy cannot alias what is written.
    Plan plan;
    size_t steps = 0;
    uint32_t planned = 0;
    for (; planned < count; ++planned) {
        size_t after = steps;
        const auto add = [&](uint32_t begin, uint32_t end)
                             MINDSTACK_INLINE_LAMBDA { after = plan.add(after, begin, end, planned); };
        if (!each_clear_run(table, balls[planned], add) || after > Plan::most_steps) break;
        steps = after;
        ends[planned] = 0;
    }
    if (planned == 0) {
        ends[0] = static_cast<uint32_t>(scan_box<false>(shared, balls[0], slots, nullptr));
        return 1;
    }
    Sieve<false> sieve(table, balls[0], slots, nullptr);
    for (size_t at = 0; at < steps; ++at) {
        const uint32_t ball = plan.marks[at] & Plan::ball_mask;
        const Ints mark = splat(plan.marks[at]);
        sieve.aim(balls[ball]);
#pragma GCC unroll 4
        for (uint32_t part = 0; part < step; part += lanes) {
            const Ints places = hn::ShiftLeft<Plan::ball_bits>(hn::Iota(ints, static_cast<int32_t>(part)));
            sieve.test(size_t{plan.firsts[at]} + part, hn::Lt(hn::Or(places, splat(Plan::ball_mask)), mark));
        }
        ends[ball] = static_cast<uint32_t>(sieve.hits());
    }
    // A ball with no steps ends where the one before it does.
    for (uint32_t ball = 1; ball < planned; ++ball) ends[ball] = HWY_MAX(ends[ball], ends[ball - 1]);
    return planned;
}

void sort_few(const uint32_t* slots, const uint32_t* distances, size_t count, uint32_t* sorted) {
    for (size_t first = 0; first < count; first += lanes) {
        const Ints slot = load(slots + first), distance = load(distances + first);
        Ints rank = hn::Zero(ints);
        for (size_t other = 0; other < count; ++other) {
            // A true comparison is -1, so a lower slot makes the other one step nearer, which settles just the ties.
            const Ints tie_break = hn::VecFromMask(ints, hn::Lt(splat(slots[other]), slot));
            rank = hn::Sub(rank, hn::VecFromMask(ints, hn::Lt(hn::Add(splat(distances[other]), tie_break), distance)));
        }
        uint32_t ranks[lanes];
        hn::StoreU(rank, ints, as_signed(ranks));
        for (size_t lane = 0; lane < lanes && first + lane < count; ++lane) sorted[ranks[lane]] = slots[first + lane];
    }
}

} // namespace

const Kernels kernels{survey, locate, make_keys, count_candidates, scan, scan_several, sort_few};

} // namespace mindstack::cells::MINDSTACK_KERNELS
