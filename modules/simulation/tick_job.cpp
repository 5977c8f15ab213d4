module mindstack.simulation;

import mindstack.std;
import mindstack.machine;
import mindstack.tree;

namespace mindstack {
namespace {

/// Slots whose agents go through the steps together, so that their data stays in the cache from one to the next.
constexpr Slot block_slots = 1024;
constexpr Slot run_slots = 32;

/// How many of a run of wake times have come. It is written for the compiler to vectorise.
inline std::int64_t count_due(const double* wake_times, double now) {
    std::int64_t count = 0;
    for (Slot at = 0; at < run_slots; ++at) count += wake_times[at] <= now ? 1 : 0;
    return count;
}

/// Calls `work(due, end)` for each block from `first` up to `last`, with its slots that are due, if it has any.
template <class Work>
void each_block(const Storage& storage, Slot first, Slot last, double now, Work work) {
    std::array<Slot, block_slots> due;
    const double* const wake_times = storage.schedule.wake_times().data();
    const auto next_run = [&](Slot from) { return storage.agents.live.next(from) / run_slots * run_slots; };
    for (Slot run = next_run(first); run < last;) {
        const Slot end = std::min(last, run + block_slots);
        std::size_t count = 0;
        for (; run < end; run = next_run(run + run_slots)) {
            // Sleepers lie together, and so do agents that think in step.
            const std::int64_t in_run = end - run >= run_slots ? count_due(wake_times + run, now) : -1;
            if (in_run == run_slots) {
                for (Slot at = 0; at < run_slots; ++at) due[count + at] = run + at;
                count += run_slots;
            } else if (in_run != 0) {
                // Without a branch, which staggered agents would defeat.
                for (Slot slot = run; slot < std::min(end, run + run_slots); ++slot) {
                    due[count] = slot;
                    count += wake_times[slot] <= now ? 1 : 0;
                }
            }
        }
        if (count != 0) work(std::span<const Slot>(due).first(count), end);
    }
}

template <class T>
void prefetch(const T& object) {
    constexpr std::size_t cache_line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(&object);
    for (std::size_t at = 0; at < sizeof(T) - 1; at += cache_line) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof(T) - 1);
}

template <class Node>
void prefetch(const Pool<Node>& pool, std::uint32_t node) {
    if (node != no_index) prefetch(pool[node]);
}

template <class Node>
void prefetch(const Pool<Node>& pool, List nodes) {
    prefetch(pool, nodes.first);
    if (nodes.last != nodes.first) prefetch(pool, nodes.last);
}

/// What tells whether an agent is alive, and what a row says of it.
void prefetch_identity(const Population& columns, Slot slot) {
    if (slot >= columns.slots()) return;
    __builtin_prefetch(&columns.generations[slot]);
    __builtin_prefetch(&columns.tags[slot]);
    __builtin_prefetch(&columns.keys[slot]);
}

/// Few of a crowd are due in one tick, so their data lies far apart. Fetching it for all of them, a level of pointers
/// at a time, overlaps the waits for memory that would otherwise be most of a think.
void warm(const Storage& storage, std::span<const DueAgent> agents, const NeighborLists& lists) {
    const Population& columns = storage.agents;
    for (const DueAgent& agent : agents) {
        prefetch(storage.minds[agent.slot]);
        if (agent.list != no_index) __builtin_prefetch(lists[agent.list].data());
    }
    for (const DueAgent& agent : agents) {
        const Mind& mind = storage.minds[agent.slot];
        const Chunk& chunk = storage.chunk_of(agent.slot);
        prefetch(chunk.frames, mind.top);
        prefetch(chunk.faculties, mind.faculties);
    }
    for (const DueAgent& agent : agents) {
        const Mind& mind = storage.minds[agent.slot];
        const Chunk& chunk = storage.chunk_of(agent.slot);
        const Faculties& faculties = chunk.faculties[mind.faculties];
        prefetch(chunk.messages, chunk.frames[mind.top].payload);
        prefetch(chunk.tasks, faculties.tasks);
        prefetch(chunk.tasks, faculties.ended_tasks);
        prefetch(chunk.last_uses, faculties.last_uses);
        __builtin_prefetch(&columns.positions[agent.slot]);
        __builtin_prefetch(&columns.facings[agent.slot]);
        __builtin_prefetch(&columns.keys[agent.slot]);
        __builtin_prefetch(&columns.generations[agent.slot]);
    }
    for (const DueAgent& agent : agents) {
        const Chunk& chunk = storage.chunk_of(agent.slot);
        const List uses = storage.faculties_of(agent.slot)->last_uses;
        if (uses.first != uses.last) prefetch(chunk.last_uses, chunk.last_uses[uses.first].next);
        if (const std::uint32_t payload = chunk.frames[storage.minds[agent.slot].top].payload; payload != no_index)
            prefetch_identity(columns, slot_of(chunk.messages[payload].message.subject));
        if (agent.list != no_index)
            for (const Slot other : lists[agent.list]) __builtin_prefetch(&columns.factions[other]);
    }
}

} // namespace

void TickJob::start(Slot first, Slot last) {
    first_ = first;
    last_ = last;
    due_.clear();
    listed_.clear();
    rule_of_.clear();
    glimpses_.clear();
    next_glimpse_ = 0;
}

void TickJob::find_due(double now) {
    const Storage& storage = thinker_.storage();
    each_block(storage, first_, last_, now, [&](std::span<const Slot> due, Slot) {
        for (const Slot slot : due) prefetch(storage.minds[slot]);
        for (const Slot slot : due) {
            const Mind& mind = storage.minds[slot];
            if (mind.faculties == no_index) continue;
            bool needs_list = storage.archetype_of(slot).sight.range > 0;
            if (!needs_list) {
                const ScoringNeed need = scoring_need(storage, slot);
                if (need == ScoringNeed::none) continue;
                needs_list = need == ScoringNeed::neighbors_and_score;
            }
            due_.push_back({.slot = slot, .list = needs_list ? static_cast<std::uint32_t>(listed_.size()) : no_index});
            if (!needs_list) continue;
            listed_.push_back(slot);
            rule_of_.push_back(mind.archetype);
        }
    });
    scoring_.start_tick(due_.size());
}

void TickJob::ask_for_lists(std::vector<Slot>& listed, std::vector<std::uint16_t>& rule_of) {
    for (DueAgent& agent : due_)
        if (agent.list != no_index) agent.list += static_cast<std::uint32_t>(listed.size());
    listed.insert(listed.end(), listed_.begin(), listed_.end());
    rule_of.insert(rule_of.end(), rule_of_.begin(), rule_of_.end());
}

void TickJob::look(const NeighborLists& lists) { look(due_, lists); }

void TickJob::look(std::span<const DueAgent> agents, const NeighborLists& lists) {
    const Storage& storage = thinker_.storage();
    for (const DueAgent& agent : agents)
        if (storage.archetype_of(agent.slot).sight.range > 0)
            mindstack::look(storage, agent.slot, lists[agent.list], glimpses_);
}

void TickJob::score(const NeighborLists& lists) { scoring_.score(due_, 0, lists); }

inline std::span<const Glimpse> TickJob::take_glimpses(Slot slot) {
    const std::size_t first = next_glimpse_;
    while (next_glimpse_ < glimpses_.size() && glimpses_[next_glimpse_].agent == slot) ++next_glimpse_;
    return std::span(glimpses_).subspan(first, next_glimpse_ - first);
}

void TickJob::supervise(bool is_scored) {
    thinker_.stack().settle();
    thinker_.stack().supervise([this, is_scored] {
        const std::optional<bool> goes_on = is_scored ? scoring_.job_goes_on() : std::nullopt;
        return goes_on ? *goes_on : thinker_.top_type().child_goes_on(thinker_);
    });
}

inline void TickJob::think(Slot slot, std::uint32_t row, const NeighborLists& lists, bool asks_later) {
    Stack& stack = thinker_.stack();
    thinker_.begin_think(slot);
    bool is_scored = false;
    if (thinker_.has_faculties()) {
        if (row != no_index) {
            if (due_[row].list != no_index) thinker_.own().set_neighbors(lists[due_[row].list]);
            is_scored = scoring_.hand_over(row);
        }
        Faculties& faculties = thinker_.faculties();
        faculties.barred_rung = no_rung;
        if (!faculties.ended_tasks.empty() || thinker_.mind().has_open_claims) stack.unsettle();
        if (thinker_.mind().has_open_claims) thinker_.claims().ask_postponed();
        stack.settle();
        perceive(thinker_, take_glimpses(slot), asks_later);
        // Decay is left out: it is slow and steady, and would have every alert agent scored twice in each think.
        if (is_scored) scoring_.find_outdated();
        thinker_.alert().decay();
        stack.follow_ladder();
        if (thinker_.mind().is_supervised) supervise(is_scored);
    }
    stack.settle();
    const bool inbox_is_open = (is_scored && scoring_.act()) || thinker_.top_type().think(thinker_);
    if (!inbox_is_open && thinker_.mind().is_supervised) [[unlikely]] {
        stack.settle();
        thinker_.inbox().deliver_to_supervisors();
    }
    thinker_.end_think(inbox_is_open);
}

void TickJob::think(const NeighborLists& lists, Steps steps) {
    const Storage& storage = thinker_.storage();
    std::uint32_t row = 0;
    each_block(storage, first_, last_, storage.now, [&](std::span<const Slot> due, Slot end) {
        const std::span<const DueAgent> left = std::span(due_).subspan(row);
        const std::span block(left.begin(), std::ranges::lower_bound(left, end, {}, &DueAgent::slot));
        const std::size_t end_row = row + block.size();
        if (due.size() < block_slots / 2) warm(storage, block, lists);
        if (steps.looks) look(block, lists);
        if (steps.scores) scoring_.score(block, row, lists);
        for (std::size_t ahead = row; ahead < end_row; ++ahead)
            prefetch_identity(storage.agents, scoring_.target_of(ahead));
        for (; !due.empty(); due = due.subspan(1)) {
            if (storage.minds[due.front()].faculties == no_index)
                due = think_lone_trees(thinker_, think_lone_machines(thinker_, due));
            if (due.empty()) break;
            think(due.front(), row != end_row && due_[row].slot == due.front() ? row++ : no_index, lists,
                  steps.asks_later);
        }
    });
}

} // namespace mindstack
