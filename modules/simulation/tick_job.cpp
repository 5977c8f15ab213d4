module mindstack.simulation;

import mindstack.std;
import mindstack.code;

namespace mindstack {
namespace {

/// Slots whose agents go through the steps together, so that their data stays in the cache from one to the next.
constexpr Slot block_slots = 1024;
constexpr Slot run_slots = 32;
/// A block ends early once so many of it are due.
constexpr std::size_t block_agents = 256;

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
        for (; run < end && count < block_agents; run = next_run(run + run_slots)) {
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
        if (count != 0) work(std::span<const Slot>(due).first(count), std::min(run, end));
    }
}

/// What tells whether an agent is alive, and what a row says of it.
void prefetch_identity(const Population& columns, Slot slot) {
    if (slot >= columns.slots()) return;
    __builtin_prefetch(&columns.generations[slot]);
    __builtin_prefetch(&columns.keys[slot]);
}

/// Fetches what a think is likely to read.
void warm(Storage& storage, std::span<const DueAgent> agents, const NeighborLists& lists) {
    if (!needs_warming(storage)) return;
    const Population& columns = storage.agents;
    for (const DueAgent& agent : agents)
        if (agent.list != no_index) __builtin_prefetch(lists[agent.list].data());
    warm_minds(
        storage, agents, [](const DueAgent& agent) { return agent.slot; },
        [&](Slot slot, const Chunk& chunk, const Faculties& faculties) {
            prefetch(chunk.messages, storage.top_of(slot)->payload);
            prefetch(chunk.tasks, faculties.tasks);
            prefetch(chunk.tasks, faculties.ended_tasks);
            prefetch(chunk.last_uses, faculties.last_uses);
            prefetch(chunk.sightings, faculties.sightings);
            prefetch(chunk.signals, faculties.signals);
            if (const void* object = code_state_object(storage, slot))
                prefetch(*static_cast<const std::array<std::byte, 64>*>(object));
            __builtin_prefetch(&columns.positions[slot]);
            __builtin_prefetch(&columns.facings[slot]);
            __builtin_prefetch(&columns.keys[slot]);
            __builtin_prefetch(&columns.generations[slot]);
        },
        [&](Slot slot, const Chunk& chunk, const Faculties& faculties) {
            prefetch_second(chunk.last_uses, faculties.last_uses);
            prefetch_second(chunk.tasks, faculties.tasks);
            if (!faculties.tasks.empty())
                if (const TaskNode& task = chunk.tasks[faculties.tasks.first]; task.object != no_index)
                    __builtin_prefetch(storage.chunk_of(slot).objects[task.factory][task.object]);
            prefetch_second(chunk.tasks, faculties.ended_tasks);
            if (const std::uint32_t payload = storage.top_of(slot)->payload; payload != no_index)
                prefetch_identity(columns, slot_of(chunk.messages[payload].message.subject));
        });
    for (const DueAgent& agent : agents)
        if (agent.list != no_index)
            for (const Slot other : lists[agent.list]) __builtin_prefetch(&columns.factions[other]);
}

} // namespace

std::uint32_t TickJob::load_of_chunk(const Storage& storage, Slot first, double now) {
    if (first + run_slots > storage.agents.slots()) return 1;
    return 1 + 4 * static_cast<std::uint32_t>(count_due(storage.schedule.wake_times().data() + first, now));
}

void TickJob::start(Slot first, Slot last) {
    first_ = first;
    last_ = last;
    due_.clear();
    listed_.clear();
    rule_of_.clear();
    lookers_ = {};
    conspicuous_ = nullptr;
    looker_rows_.clear();
    glimpses_.clear();
    next_glimpse_ = 0;
}

void TickJob::find_due(double now, bool has_brains) {
    const Storage& storage = thinker_.storage();
    // Once a Brain needs a list, its like in that Chunk get one unasked, since their Frames are slow to fetch.
    std::pair<Slot, std::uint16_t> listed_kind{no_index, 0};
    each_block(storage, first_, last_, now, [&](std::span<const Slot> due, Slot) {
        for (const Slot slot : due) prefetch(storage.minds[slot]);
        for (const Slot slot : due) {
            const Mind& mind = storage.minds[slot];
            if (mind.faculties == no_index) continue;
            const Archetype& archetype = storage.archetype_of(slot);
            const bool has_eyes = archetype.sight.range > 0;
            const std::pair kind(slot / Chunk::slots, mind.archetype);
            bool needs_list = has_eyes && (kind == listed_kind || !Conspicuous::serves(archetype));
            if (!needs_list) {
                const ScoringNeed need = has_brains ? scoring_need(storage, slot) : ScoringNeed::none;
                if (!has_eyes && need == ScoringNeed::none) continue;
                // A sound may have a stack mended before it is scored, and that may put a Brain on top.
                needs_list =
                    need == ScoringNeed::neighbors_and_score || (has_brains && !storage.top_of(slot)->is_ready());
                if (needs_list) listed_kind = kind;
            }
            if (has_eyes && !needs_list) {
                lookers_.add(storage.agents.factions[slot]);
                looker_rows_.emplace_back(static_cast<std::uint32_t>(due_.size()), mind.archetype);
            }
            DueAgent& agent = due_.emplace_back();
            agent.slot = slot;
            if (!needs_list) continue;
            agent.list = static_cast<std::uint32_t>(listed_.size());
            listed_.push_back(slot);
            rule_of_.push_back(mind.archetype);
        }
    });
    scoring_.start_tick(due_.size());
}

void TickJob::ask_for_lists(const Conspicuous* index, std::vector<Slot>& listed, std::vector<std::uint16_t>& rule_of) {
    conspicuous_ = index;
    if (index != nullptr) looker_rows_.clear();
    if (looker_rows_.empty() && listed_.empty()) return;
    for (const auto [row, archetype] : looker_rows_) {
        due_[row].list = static_cast<std::uint32_t>(listed_.size());
        listed_.push_back(due_[row].slot);
        rule_of_.push_back(archetype);
    }
    for (DueAgent& agent : due_)
        if (agent.list != no_index) agent.list += static_cast<std::uint32_t>(listed.size());
    listed.insert(listed.end(), listed_.begin(), listed_.end());
    rule_of.insert(rule_of.end(), rule_of_.begin(), rule_of_.end());
}

void TickJob::look(const NeighborLists& lists) { look(due_, lists); }

void TickJob::look(std::span<const DueAgent> agents, const NeighborLists& lists) {
    const Storage& storage = thinker_.storage();
    landmarks_.forget();
    for (const DueAgent& agent : agents) {
        if (storage.archetype_of(agent.slot).sight.range == 0) continue;
        if (agent.list == no_index) conspicuous_->find(storage, agent.slot, in_sight_);
        const std::span<const Slot> others =
            agent.list == no_index ? in_sight_
                                   : landmarks_.join(storage, agent.slot, lists[agent.list], lists.shared(agent.list));
        mindstack::look(storage, agent.slot, others, glimpses_);
    }
}

void TickJob::score(const NeighborLists& lists) { scoring_.score(due_, 0, lists); }

void TickJob::think(const NeighborLists& lists, Steps steps) {
    const Storage& storage = thinker_.storage();
    std::uint32_t row = 0;
    std::size_t gathered = 0;
    Stopwatch watch(steps.is_timed);
    each_block(storage, first_, last_, storage.now, [&](std::span<const Slot> due, Slot end) {
        const std::span<const DueAgent> left = std::span(due_).subspan(row);
        const std::span block(left.begin(), std::ranges::lower_bound(left, end, {}, &DueAgent::slot));
        const std::size_t end_row = row + block.size();
        warm(thinker_.storage(), block, lists);
        if (!block.empty()) warm_signals(storage, due);
        watch.lap(times_.steps[Profile::thinking]);
        if (steps.looks && conspicuous_ != nullptr && needs_warming(storage)) conspicuous_->warm(storage, block);
        if (steps.looks) look(block, lists);
        watch.lap(times_.steps[Profile::sight]);
        if (steps.scores) scoring_.score(block, row, lists);
        watch.lap(times_.steps[Profile::scoring]);
        for (std::size_t ahead = row; ahead < end_row; ++ahead)
            prefetch_identity(storage.agents, scoring_.target_of(ahead));
        gathered += due.size();
        if (gathered > AgentBatch::max_size) {
            gathering_.answer_all();
            gathered = due.size();
        }
        if (steps.times_each_think) [[unlikely]]
            time_each_think(due, row, lists, steps.asks_later);
        else
            think_each(due, row, lists, steps.asks_later);
        row = static_cast<std::uint32_t>(end_row);
    });
    gathering_.answer_all();
    watch.lap(times_.steps[Profile::thinking]);
}

void TickJob::time_each_think(std::span<const Slot> due, std::uint32_t row, const NeighborLists& lists,
                              bool asks_later) {
    const Storage& storage = thinker_.storage();
    Stopwatch watch(true);
    for (const Slot& slot : due) {
        Profile::Thinks& thinks = times_.states[storage.type_of(*storage.top_of(slot)).name.value];
        think_each({&slot, 1}, row, lists, asks_later);
        watch.lap(thinks.seconds);
        ++thinks.count;
        if (row != due_.size() && due_[row].slot == slot) ++row;
    }
}

} // namespace mindstack
