module;
#include "kernels/cells.hpp"
module mindstack.space;

import mindstack.std;
import mindstack.core;
import :parts;

namespace mindstack {
namespace {

using space::Buffer;
using space::Workspace;

/// A thread takes this many queries at a time.
constexpr std::size_t batch_size = 128;
/// How far to fetch ahead in each bin that queries are sorted into.
constexpr std::size_t queries_ahead = 5;

struct Query {
    float x, y, z;
    Slot self;
    std::uint32_t index;
    std::uint16_t rule;
    bool is_live, is_landmark;
};

void check(const NeighborRule& rule) {
    for (const float radius : {rule.radius, rule.landmark_radius})
        if (!(radius >= 0))
            throw Error(ErrorCode::invalid_argument, cat("a neighbor radius must be 0 or more, not ", radius));
}

} // namespace

class Grid::Index {
public:
    explicit Index(SimdTarget target) : finder_(target) {}

    void build(Bodies bodies, std::span<const float> radii, Jobs& jobs) {
        finder_.build(bodies, radii, jobs);
        // Which thread will need how much is a matter of chance, so all get enough for any query now.
        if (idle_.size() < jobs.threads()) idle_.resize(jobs.threads());
        for (Workspace& workspace : idle_) workspace.prepare(slot_count());
    }

    std::size_t slot_count() const { return finder_.bodies().tags.size(); }

    std::span<const Slot> landmarks() const { return finder_.landmarks(); }

    /// Puts the queries roughly in the order of their cells, so that each finds its candidates in the cache.
    std::span<const Query> arrange(std::span<const Slot> slots, std::span<const std::uint16_t> rule_of,
                                   std::span<const NeighborRule> rules, Jobs& jobs) {
        Query* const queries = queries_.prepare(slots.size() + queries_ahead);
        const auto place = [queries, slots, rule_of, bodies = finder_.bodies()](std::size_t index, std::size_t at) {
            const Slot slot = slots[index];
            const Vec3 centre = bodies.positions[slot];
            const std::uint64_t tags = bodies.tags[slot];
            __builtin_prefetch(queries + at + queries_ahead, 1);
            queries[at] = {centre.x,
                           centre.y,
                           centre.z,
                           slot,
                           static_cast<std::uint32_t>(index),
                           rule_of[index],
                           (tags & live_bit) != 0,
                           (tags & landmark_bit) != 0};
        };
        if (slots.size() < batch_size || slot_count() < 4096) {
            for (std::size_t index = 0; index < slots.size(); ++index) place(index, index);
        } else {
            const auto bins = static_cast<std::uint32_t>(std::min<std::size_t>(slots.size() / 16, 512));
            std::uint16_t* const bin_of = bins_.prepare(slots.size());
            const auto choose_bins = [&](std::size_t begin, std::size_t end) {
                for (std::size_t index = begin; index < end; ++index) {
                    const float turn = finder_.turn_of(slots[index], rules[rule_of[index]].radius);
                    bin_of[index] = static_cast<std::uint16_t>(turn * static_cast<float>(bins - 1));
                }
            };
            binning_.sort(
                slots.size(), bins, jobs, choose_bins, [bin_of](std::size_t index) { return bin_of[index]; }, place);
        }
        return {queries, slots.size()};
    }

    /// Returns the number of entries, or one above the limit as soon as that is passed. The lists are whole only if
    /// their storage holds that many.
    std::size_t answer(std::span<const Query> queries, std::span<const NeighborRule> rules, std::size_t limit,
                       Jobs& jobs, NeighborLists& out) const {
        Progress progress{limit};
        const std::size_t threads = std::clamp<std::size_t>(queries.size() / (4 * batch_size), 1, jobs.threads());
        jobs.run(static_cast<std::uint32_t>(threads), [&](std::uint32_t) {
            const Lease workspace(*this);
            while (progress.is_within_limit()) {
                const std::size_t first = progress.queries.fetch_add(batch_size, std::memory_order_relaxed);
                if (first >= queries.size()) break;
                auto batch = queries.subspan(first, std::min(batch_size, queries.size() - first));
                while (!batch.empty() && progress.is_within_limit())
                    batch = batch.subspan(answer_some(batch, rules, *workspace, progress, out));
            }
        });
        return progress.entries;
    }

    void find(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) const {
        const Lease lease(*this);
        Slot* const found = (*lease).answers.data();
        const std::size_t members = finder_.find_members(centre, self, rule, *lease, found);
        out.assign(found, found + members + finder_.find_landmarks(centre, self, rule, found + members));
    }

private:
    struct Progress {
        std::size_t limit;
        std::atomic<std::size_t> queries = 0, entries = 0;

        bool is_within_limit() const { return entries.load(std::memory_order_relaxed) <= limit; }
    };

    /// Borrows an idle Workspace, or makes one if more threads are asking than ever before.
    class Lease {
    public:
        explicit Lease(const Index& index) : index_(index) {
            const std::lock_guard lock(index_.idle_mutex_);
            if (index_.idle_.empty())
                held_.emplace_back().prepare(index_.slot_count());
            else
                held_.splice(held_.begin(), index_.idle_, index_.idle_.begin());
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() {
            const std::lock_guard lock(index_.idle_mutex_);
            index_.idle_.splice(index_.idle_.begin(), held_);
        }
        const Workspace& operator*() const { return held_.front(); }

    private:
        const Index& index_;
        std::list<Workspace> held_;
    };

    /// Lists that wait in a workspace's answers for their place in the storage.
    struct Gathered {
        std::array<NeighborLists::List, batch_size> lists;
        std::uint32_t count = 0, entries = 0;

        void add(std::size_t size, bool shares) {
            lists[count++] = {entries, static_cast<std::uint32_t>(size), shares};
            entries += static_cast<std::uint32_t>(size);
        }
    };

    static bool shares_landmarks(const Query& query, const NeighborRule& rule, const NeighborLists& out) {
        return out.landmarks_ == Landmarks::shared && rule.landmark_radius == any_distance && !space::filters(rule) &&
               query.is_live && !query.is_landmark;
    }

    void gather_one(const Query& query, const NeighborRule& rule, const Workspace& workspace, const NeighborLists& out,
                    Gathered& gathered) const {
        const Vec3 centre{query.x, query.y, query.z};
        const bool shares = shares_landmarks(query, rule, out);
        Slot* const found = workspace.answers.data() + gathered.entries;
        std::size_t size = query.is_live ? finder_.find_members(centre, query.self, rule, workspace, found) : 0;
        if (query.is_live && !shares) size += finder_.find_landmarks(centre, query.self, rule, found + size);
        gathered.add(size, shares);
    }

    /// Answers at one go the first queries that need only a scan of the same table. False if the first needs more.
    bool gather_plain(std::span<const Query> queries, std::span<const NeighborRule> rules, const Workspace& workspace,
                      const NeighborLists& out, Gathered& gathered) const {
        std::uint16_t rule = queries[0].rule;
        const cells::Table* const table = finder_.plain_table(rules[rule]);
        if (table == nullptr) return false;
        const bool has_landmarks = !landmarks().empty();
        std::array<cells::Ball, cells::most_balls> balls;
        std::size_t count = 0;
        for (const Query& query : queries.first(std::min(queries.size(), balls.size()))) {
            if (query.rule != rule && finder_.plain_table(rules[query.rule]) != table) break;
            rule = query.rule;
            if (!query.is_live || (has_landmarks && !shares_landmarks(query, rules[rule], out))) break;
            __builtin_prefetch(&out.lists_[query.index], 1);
            balls[count++] = space::ball_at({query.x, query.y, query.z}, rules[rule].radius, query.self);
        }
        if (count == 0) return false;
        std::array<std::uint32_t, cells::most_balls + 1> starts;
        starts[0] = 0;
        count = finder_.scan_several(*table, {balls.data(), count}, workspace.answers.data() + gathered.entries,
                                     &starts[1]);
        for (std::size_t ball = 0; ball < count; ++ball) gathered.add(starts[ball + 1] - starts[ball], has_landmarks);
        return true;
    }

    /// Answers the first queries of a batch, and returns how many.
    std::size_t answer_some(std::span<const Query> batch, std::span<const NeighborRule> rules,
                            const Workspace& workspace, Progress& progress, NeighborLists& out) const {
        Gathered gathered;
        while (gathered.count < batch.size() && gathered.entries < Workspace::gathered_entries) {
            const std::span<const Query> left = batch.subspan(gathered.count);
            if (!gather_plain(left, rules, workspace, out, gathered))
                gather_one(left[0], rules[left[0].rule], workspace, out, gathered);
        }
        auto& [lists, answered, entries] = gathered;
        const std::size_t first = progress.entries.fetch_add(entries, std::memory_order_relaxed);
        if (first + entries + NeighborLists::overrun > out.storage_.size()) return answered;
        std::copy_n(workspace.answers.data(), entries, out.storage_.data() + first);
        for (std::size_t at = 0; at < answered; ++at) {
            lists[at].first += static_cast<std::uint32_t>(first);
            out.lists_[batch[at].index] = lists[at];
        }
        return answered;
    }

    space::Finder finder_;
    space::Binning binning_;
    Buffer<std::uint16_t> bins_;
    Buffer<Query> queries_;
    mutable std::list<Workspace> idle_;
    mutable std::mutex idle_mutex_;
};

Grid::Grid(SimdTarget target) : index_(std::make_unique<Index>(target)) {}
Grid::Grid(Grid&&) noexcept = default;
Grid& Grid::operator=(Grid&&) noexcept = default;
Grid::~Grid() = default;

void Grid::build(Bodies bodies, std::span<const float> radii_in_use, Jobs& jobs) {
    if (bodies.positions.size() != bodies.tags.size())
        throw Error(ErrorCode::invalid_argument, "the grid needs as many tags as positions");
    if (bodies.tags.size() >> 31 != 0) throw Error(ErrorCode::limit, "the grid holds fewer than 2^31 slots");
    index_->build(bodies, radii_in_use, jobs);
}

void Grid::find_all(std::span<const Slot> slots, std::span<const std::uint16_t> rule_of,
                    std::span<const NeighborRule> rules, std::size_t entry_limit, Jobs& jobs, NeighborLists& out) {
    std::ranges::for_each(rules, check);
    if (rule_of.size() != slots.size() || (!slots.empty() && (std::ranges::max(slots) >= index_->slot_count() ||
                                                              std::ranges::max(rule_of) >= rules.size())))
        throw Error(ErrorCode::invalid_argument, "each neighbor query needs a slot of the last build and a rule");

    const std::size_t limit = std::min<std::size_t>(entry_limit, no_index);
    const std::span<const Query> queries = index_->arrange(slots, rule_of, rules, jobs);
    try {
        out.lists_.resize(slots.size());
        out.entries_ = index_->answer(queries, rules, limit, jobs, out);
        check_entries(slots.size(), out.entries_, limit);
        if (out.landmarks_ == Landmarks::shared)
            out.shared_.assign(index_->landmarks().begin(), index_->landmarks().end());
        if (out.entries_ + NeighborLists::overrun <= out.storage_.size()) return;
        // That pass only counted. Room to spare keeps a second one rare.
        out.storage_ = std::vector<Slot>(std::min(limit, out.entries_ + out.entries_ / 2) + NeighborLists::overrun);
        index_->answer(queries, rules, limit, jobs, out);
    } catch (...) {
        out.lists_.clear();
        out.entries_ = 0;
        throw;
    }
}

void Grid::find(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) const {
    check(rule);
    if (!is_finite(centre)) throw Error(ErrorCode::invalid_argument, "the centre of a neighbor query must be finite");
    index_->find(centre, self, rule, out);
}

} // namespace mindstack
