module;
#include "kernels/cells.hpp"
module mindstack.space:parts;

import mindstack.std;
import mindstack.core;
import mindstack.space;

namespace mindstack::space {

/// Of items of four bytes.
inline constexpr std::size_t per_cache_line = 16;

/// Working memory that only grows. It is never cleared, so the pages that go unused cost nothing.
template <class T>
class Buffer {
public:
    /// Makes room for `count` items. It may forget the contents.
    T* prepare(std::size_t count) {
        if (count > capacity_) {
            items_ = std::make_unique_for_overwrite<T[]>(count + count / 4);
            capacity_ = count + count / 4;
        }
        return items_.get();
    }
    T* data() const { return items_.get(); }

private:
    std::unique_ptr<T[]> items_;
    std::size_t capacity_ = 0;
};

/// A stable counting sort into few enough bins that the place being written in each stays in the cache.
class Binning {
public:
    /// Calls `ready(begin, end)` for a stretch of items before asking for their `bin_of(item)`, and then
    /// `place(item, position)` for each.
    template <class Ready, class BinOf, class Place>
    void sort(std::size_t count, std::uint32_t bins, Jobs& jobs, Ready ready, BinOf bin_of, Place place) {
        constexpr std::size_t stretch = 2048;
        const Pieces pieces(count, jobs);
        const std::size_t pitch = bins + per_cache_line;
        std::uint32_t* const cursors = cursors_.prepare(pitch * pieces.size());
        pieces.run(jobs, [&](std::uint32_t piece, std::size_t begin, std::size_t end) {
            const BinOf local_bin_of = bin_of; // Copies cannot alias what is written, so they stay in registers.
            std::uint32_t* const counts = cursors + pitch * piece;
            std::fill_n(counts, bins, 0);
            for (std::size_t item = begin; item < end;) {
                const std::size_t stop = std::min(end, item + stretch);
                ready(item, stop);
                for (; item < stop; ++item) ++counts[local_bin_of(item)];
            }
        });
        std::uint32_t* const starts = starts_.prepare(bins + 1);
        std::uint32_t total = 0;
        for (std::uint32_t bin = 0; bin < bins; ++bin) {
            starts[bin] = total;
            for (std::uint32_t piece = 0; piece < pieces.size(); ++piece)
                total += std::exchange(cursors[pitch * piece + bin], total);
        }
        starts[bins] = total;
        pieces.run(jobs, [&](std::uint32_t piece, std::size_t begin, std::size_t end) {
            const BinOf local_bin_of = bin_of;
            const Place local_place = place;
            std::uint32_t* const next = cursors + pitch * piece;
            for (std::size_t item = begin; item < end; ++item) local_place(item, next[local_bin_of(item)]++);
        });
    }
    /// The first position of a bin, or the end for the bin after the last.
    inline std::uint32_t start(std::uint32_t bin) const { return starts_.data()[bin]; }

private:
    Buffer<std::uint32_t> cursors_, starts_;
};

/// With so few members, a table of one cell is the fastest.
inline constexpr std::uint32_t few_members = 96;

constexpr bool is_member(std::uint64_t tags) { return (tags & (live_bit | landmark_bit)) == live_bit; }

constexpr bool filters(const NeighborRule& rule) { return (rule.any_tags | rule.without_tags) != 0; }

constexpr cells::Ball ball_at(Vec3 centre, float radius, Slot self) {
    const std::uint32_t limit = std::bit_cast<std::uint32_t>(radius * radius) + (radius == any_distance ? 1 : 0);
    return {{centre.x, centre.y, centre.z}, radius, limit, self};
}

/// The memory behind a cells::Table.
struct CellTable {
    cells::Table view{};
    float cell_size = 1;
    Buffer<std::uint32_t> starts;
    Buffer<float> coordinates;
    Buffer<Slot> slots;
    Buffer<std::uint32_t> keys; ///< By slot; larger than any key for one that is no member.
    float key_spacing = 1;      ///< One over the number of keys.
};

/// Sorts the members of some bodies (the live ones that are no landmarks) into tables.
class TableBuilder {
public:
    inline explicit TableBuilder(const cells::Kernels& kernels) : kernels_(kernels) {}

    cells::Survey survey(Bodies bodies, Jobs& jobs);
    void build(Bodies bodies, const cells::Survey& survey, float cell_size, Jobs& jobs, CellTable& table);

private:
    struct Record {
        float x, y, z;
        Slot slot;
        std::uint32_t key;
    };

    cells::Layout lay_out(const cells::Survey& survey, float cell_size) const;
    void sort_bin(std::uint32_t bin, std::uint32_t shift, CellTable& table) const;

    const cells::Kernels& kernels_;
    Buffer<cells::Survey> surveys_;
    Buffer<Record> records_;
    Binning binning_;
};

/// A cell size that puts a handful of members in a cell, for when no radius is known. Outliers do not sway it.
float guess_cell_size(Bodies bodies, std::uint32_t members);

/// A neighbor as a number that orders by the bits of its squared distance, then by slot.
using Rank = std::uint64_t;
constexpr Rank rank_of(std::uint32_t distance, Slot slot) { return Rank{distance} << 32 | slot; }

/// A k-d tree of the members. Where cells are crowded, it finds the few that a rule keeps without testing them all.
class CrowdTree {
public:
    void build(Bodies bodies);
    /// Writes up to `wanted` of the nearest in the ball that the rule's tags admit, in order; returns their number.
    std::size_t find(const cells::Ball& ball, const NeighborRule& rule, std::size_t wanted, Rank* ranks) const;

private:
    struct Member {
        Vec3 position;
        Slot slot;
        std::uint64_t tags;
    };
    /// The children of node n are 2n and 2n + 1, each with half of its members.
    struct Node {
        Vec3 low, high;
        Slot lowest_slot;
        std::uint64_t tags_of_any, tags_of_all;
    };
    class Search;

    void split(std::size_t node, std::span<Member> members);

    std::vector<Member> members_;
    std::vector<Node> nodes_;
};

/// One thread's memory for answering queries.
struct Workspace {
    /// Room for earlier answers: they gather here, in the thread's own cache, before they get a place among the lists.
    static constexpr std::size_t gathered_entries = 2048;

    Buffer<Slot> answers;
    Buffer<Slot> hits;
    Buffer<std::uint32_t> distances;
    Buffer<Rank> ranks;

    /// Makes room for any query among that many slots.
    inline void prepare(std::size_t slots) {
        const std::size_t room = slots + cells::overrun;
        answers.prepare(gathered_entries + std::max<std::size_t>(room, cells::most_tested + cells::overrun));
        hits.prepare(room);
        distances.prepare(room);
        ranks.prepare(room);
    }
};

/// The tables of one set of bodies, and the answer to one query. After `build`, any number of threads may ask.
class Finder {
public:
    explicit Finder(SimdTarget target);

    void build(Bodies bodies, std::span<const float> radii, Jobs& jobs);
    /// Writes the neighbors that are no landmarks, and returns their number. `out` is in the workspace's answers.
    std::size_t find_members(Vec3 centre, Slot self, const NeighborRule& rule, const Workspace& workspace,
                             Slot* out) const;
    /// The same for the landmarks.
    std::size_t find_landmarks(Vec3 centre, Slot self, const NeighborRule& rule, Slot* out) const;
    /// The table for a rule that keeps every member in its ball, so that `scan_several` can answer it; else null.
    inline const cells::Table* plain_table(const NeighborRule& rule) const {
        return rule.radius > 0 && rule.max_neighbors == 0 && !filters(rule) ? &level_for(rule.radius).view : nullptr;
    }
    inline std::size_t scan_several(const cells::Table& table, std::span<const cells::Ball> balls, Slot* out,
                                    std::uint32_t* ends) const {
        return kernels_.scan_several(table, balls.data(), balls.size(), out, ends);
    }

    /// In rising order.
    inline std::span<const Slot> landmarks() const { return landmark_slots_; }
    inline Bodies bodies() const { return bodies_; }
    /// From 0 to 1: queries for slots run fastest in this order.
    inline float turn_of(Slot slot, float radius) const {
        const CellTable& level = level_for(radius);
        return std::min(static_cast<float>(level.keys.data()[slot]) * level.key_spacing, 1.0F);
    }

private:
    /// The result of a scan. The distances are null where nothing needs them.
    struct Hits {
        Slot* slots;
        std::uint32_t* distances;
        std::size_t count;
    };

    void index_landmarks(Bodies bodies, Jobs& jobs);
    inline const CellTable& level_for(float radius) const {
        std::size_t level = 0;
        while (level + 1 < level_count_ &&
               double{radius} * radius > double{levels_[level].cell_size} * levels_[level + 1].cell_size)
            ++level;
        return levels_[level];
    }
    std::size_t find_selected(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                              const Workspace& workspace, Slot* out) const;
    std::size_t find_in_crowd(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                              std::size_t candidates, const Workspace& workspace, Slot* out) const;
    Hits admitted(Hits hits, const NeighborRule& rule) const;
    Hits scan_admitted(const cells::Table& table, const cells::Ball& ball, const NeighborRule& rule,
                       const Workspace& workspace) const;
    std::size_t keep_nearest(Hits hits, std::size_t wanted, const Workspace& workspace, Slot* out) const;
    void charge_for_tree(std::size_t candidates) const;

    const cells::Kernels& kernels_;
    Bodies bodies_;
    TableBuilder builder_;
    std::array<CellTable, 6> levels_; ///< The same members in cells of rising size.
    std::size_t level_count_ = 0;

    CellTable landmarks_;
    std::vector<Slot> landmark_slots_;
    std::vector<Vec3> landmark_positions_;
    std::vector<std::uint64_t> landmark_tags_;

    mutable CrowdTree tree_;
    mutable std::mutex tree_mutex_;
    mutable std::atomic<bool> has_tree_ = false;
    mutable std::atomic<std::size_t> crowded_candidates_ = 0;
};

} // namespace mindstack::space
