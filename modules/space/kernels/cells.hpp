// What the grid and its vector kernels share. Plain data only: an inline function here would be compiled for each
// target too.
#pragma once

#include "../../core/kernels/targets.hpp"

#include <cstddef>
#include <cstdint>

namespace mindstack::cells {

/// A kernel may read this many items past the end of a table's column, and write as many past the end of its hits.
inline constexpr std::uint32_t overrun = 32;
/// The most balls that one `scan_several` takes, and the most members that it tests unless it answers only one.
inline constexpr std::uint32_t most_balls = 32, most_tested = 4096;
/// The most rows, along either axis, for which `Layout::clear_width` holds.
inline constexpr std::uint32_t clear_rows = 5;

/// Some bodies. A table's members are those whose tags have the top bit (live) and not the lowest (landmark).
struct Columns {
    const float* positions; ///< x, y and z of each in turn.
    const std::uint64_t* tags;
    std::size_t count;
};

/// The box around the members. The fourth number of a corner is 0.
struct Survey {
    float low[4], high[4];
    std::uint32_t members, landmarks;
};

/// How a point becomes a key: the sum over the axes of (cell - origin) * stride, masked. A row is the cells that
/// differ only along `axes[0]`. Its stride is 1, so any stretch of a row is one run of the sorted members.
struct Layout {
    float low[4], high[4];
    float scale[4]; ///< Cells to a unit of length; 0 for an axis that is ignored.
    std::int32_t origin[3];
    std::uint32_t stride[3];
    std::uint32_t axes[3];
    std::uint32_t keys;        ///< Every key is below this.
    std::uint32_t mask;        ///< `keys - 1` if keys wrap around, so that far cells share one; else all ones.
    std::uint32_t clear_width; ///< With wrapping, stretches of nearby rows share no key if no longer than this.
};

/// Members sorted by key, then slot.
struct Table {
    Layout layout;
    std::uint32_t members;
    const std::uint32_t* starts; ///< Where each key's members begin, and one more for the end.
    const float* coordinates[3];
    const std::uint32_t* slots;
};

struct Ball {
    float centre[3];
    float radius;
    std::uint32_t limit; ///< A hit's squared distance has bits below this. Such floats order as their bits do.
    std::uint32_t self;  ///< Never a hit.
};

struct Kernels {
    Survey (*survey)(Columns bodies);
    /// The cell of a point along each axis: the scaled coordinate, rounded. It never falls as the coordinate rises.
    void (*locate)(const Layout& layout, const float* point4, std::int32_t* cell4);
    /// Each member's key, and `other` for the rest.
    void (*make_keys)(const Layout& layout, Columns bodies, std::uint32_t other, std::uint32_t* keys);
    /// How many members a scan would test.
    std::size_t (*count_candidates)(const Table& table, const Ball& ball);
    /// Writes the slots of the members in the ball and, unless null, the bits of their squared distances. Returns
    /// their number.
    std::size_t (*scan)(const Table& table, const Ball& ball, std::uint32_t* slots, std::uint32_t* distances);
    /// The same for the first balls, one after another, with where each one's slots end. Returns how many it took.
    std::size_t (*scan_several)(const Table& table, const Ball* balls, std::size_t count, std::uint32_t* slots,
                                std::uint32_t* ends);
    /// Sorts a few slots by distance, then slot, into `sorted`. It takes quadratic time, but has no branch to miss.
    void (*sort_few)(const std::uint32_t* slots, const std::uint32_t* distances, std::size_t count,
                     std::uint32_t* sorted);
};

MINDSTACK_DECLARE_KERNELS(Kernels kernels)

} // namespace mindstack::cells
