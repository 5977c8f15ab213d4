module mindstack.batches;

import mindstack.std;

namespace mindstack {

/// A call for the agents of one Queue.
class Gathering::Call final : public BatchCall {
public:
    Call(Gathering& owner, const Instruction& command, std::span<const Waiting> agents)
        : BatchCall(owner.thinker_,
                    {std::span(owner.ids_).first(agents.size()), std::span(owner.keys_).first(agents.size()),
                     std::span(owner.replies_).first(agents.size()), command.name, command.text, command.number},
                    owner.values_),
          wave_(owner.present_), room_(owner.messages_), waiting_(agents) {}

    void make(const LinkedBatch& batch) {
        try {
            run(batch);
        } catch (...) {
            failure_ = describe_exception();
        }
    }
    const std::optional<std::string>& failure() const { return failure_; }

private:
    std::span<Message> make_messages() override {
        room_.reserve(std::bit_ceil(size()));
        room_.assign(size(), {});
        return room_;
    }
    Command row_at(std::size_t row) const override {
        const Storage& storage = thinker_.storage();
        const Slot slot = waiting_[row].slot;
        const std::uint32_t payload = storage.top_of(slot)->payload;
        return make_row(storage.agents, slot, name(), text(), number(),
                        payload == no_index ? nullptr : &storage.chunk_of(slot).messages[payload].message);
    }
    double dt_at(std::size_t row) const override { return waiting_[row].dt; }
    std::span<const SelfWrite> writes_at(std::size_t row) const override { return wave_.writes_of(waiting_[row].kept); }

    const Wave& wave_;
    std::vector<Message>& room_;
    std::span<const Waiting> waiting_;
    std::optional<std::string> failure_;
};

std::span<const SelfWrite> Gathering::Wave::writes_of(std::uint32_t kept_at) const {
    if (kept_at == 0) return {};
    return std::span(writes).first(kept[kept_at].end_of_writes).subspan(kept[kept_at - 1].end_of_writes);
}

void Gathering::Wave::clear() {
    for (const std::uint32_t site : sites) queues[site].end = queues[site].limit = nullptr;
    sites.clear();
    kept.resize(1);
    writes.clear();
    notes.clear();
}

Gathering::Gathering(Thinker& thinker) : thinker_(thinker) {
    present_.queues.resize(thinker.blueprint().batch_sites);
    next_.queues.resize(thinker.blueprint().batch_sites);
}

inline void Gathering::note_sent(Slot slot) {
    if (Outbox* const outbox = thinker_.take_outbox_if_used()) sorter_.assign(*outbox, slot);
}

[[gnu::noinline]] void Gathering::make_room(Queue& queue, const CommandList& list, const Instruction& command) {
    if (!std::exchange(is_open_, true)) sorter_.start(thinker_.outbox());
    const std::size_t size = queue.end == nullptr ? 0 : queue.agents().size();
    if (size == 0) {
        queue.list = &list;
        queue.command = &command;
        next_.sites.push_back(command.second_index);
    }
    if (size == queue.room.size()) queue.room.resize(std::bit_ceil(size + 1));
    queue.end = queue.room.data() + size;
    queue.limit = queue.room.data() + queue.room.size();
}

[[gnu::always_inline]] inline void Gathering::wait(Queue& queue, const CommandList& list, const Instruction& command,
                                                   Waiting waiting) {
    if (queue.end == queue.limit) [[unlikely]]
        make_room(queue, list, command);
    *queue.end++ = waiting;
}

void Gathering::add(const Bookmark& at) {
    wait(next_.queues[at.running->second_index], *at.list, *at.running, {.slot = at.slot, .dt = at.dt});
    note_sent(at.slot);
}

std::span<Bookmark> Gathering::add_first(std::span<Bookmark> started) {
    if (next_.queues.empty()) return started;
    // What has been sent so far comes before all of these.
    if (is_open_) note_sent(started.front().slot);
    Queue* const queues = next_.queues.data();
    auto at = started.begin();
    for (; at != started.end() && at->list != nullptr; ++at) {
        if (at->list->instructions.empty()) continue;
        const Instruction& first = at->list->instructions.front();
        if (!first.is_batched()) break;
        wait(queues[first.second_index], *at->list, first, {.slot = at->slot, .dt = at->dt});
    }
    return {at, started.end()};
}

void Gathering::add_paused() {
    Thinker::Pause& pause = thinker_.pause();
    // An agent finds its own writes at the end of the outbox, so they leave it until the agent goes on.
    if (const std::span<const SelfWrite> own = thinker_.own().writes(); !own.empty()) {
        std::vector<SelfWrite>& all = thinker_.outbox().writes;
        next_.writes.insert(next_.writes.end(), own.begin(), own.end());
        all.resize(all.size() - own.size());
    }
    for (const double note : pause.notes) next_.notes.push_back(note);
    pause.notes.clear();
    wait(next_.queues[pause.at->second_index], *std::exchange(pause.list, nullptr), *pause.at,
         {thinker_.slot(), static_cast<std::uint32_t>(next_.kept.size()), thinker_.dt()});
    Kept& kept = next_.kept.emplace_back();
    kept = {thinker_.steps(), next_.writes.size(), next_.notes.size(), pause.period};
    note_sent(thinker_.slot());
}

void Gathering::resume(const Queue& queue, const Call& call, std::size_t row) {
    const Waiting waiting = queue.room[row];
    thinker_.reopen({.list = queue.list, .running = queue.command, .slot = waiting.slot, .dt = waiting.dt});
    if (waiting.kept != 0) {
        const Kept& kept = present_.kept[waiting.kept];
        thinker_.end_pause(kept.steps, kept.period);
        for (std::size_t note = present_.kept[waiting.kept - 1].end_of_notes; note < kept.end_of_notes; ++note)
            thinker_.pause().notes.push_back(present_.notes[note]);
        for (const SelfWrite& write : present_.writes_of(waiting.kept)) thinker_.outbox().writes.push_back(write);
    }
    for (std::size_t at = row; at < call.values().size(); at += call.size())
        thinker_.outbox().writes.push_back(call.values()[at]);
    if (const auto& failure = call.failure()) thinker_.report_failure(*failure);
    if (call.replies()[row]) call.deliver_reply(row);
    thinker_.go_on(*queue.list, queue.command + 1);
    if (thinker_.has_paused()) return add_paused();
    thinker_.end_think(true);
    note_sent(thinker_.slot());
}

/// Those that have a reply or have had the Thinker; or `all`.
std::span<const std::uint32_t> Gathering::rows_with_more_to_do(std::span<const Waiting> agents, bool all) {
    const std::span<const Symbol> replies = std::span(replies_).first(agents.size());
    std::uint32_t* out = rows_.data();
    // Replies come at random, so a branch for each row would often be mispredicted.
    const auto select = [&](auto is_wanted) {
#pragma clang loop unroll_count(4)
        for (std::uint32_t row = 0; row < replies.size(); ++row) {
            *out = row;
            out += is_wanted(row) ? 1 : 0;
        }
    };
    if (all || present_.kept.size() > 1) {
        select([&](std::uint32_t row) { return (replies[row].value | agents[row].kept | all) != 0; });
    } else {
        std::uint64_t any = 0;
        for (const Symbol reply : replies) any |= reply.value;
        if (any != 0) select([&](std::uint32_t row) { return static_cast<bool>(replies[row]); });
    }
    return {rows_.data(), out};
}

void Gathering::fill_columns(std::span<const Waiting> agents) {
    if (ids_.size() < agents.size()) {
        const std::size_t room = std::bit_ceil(agents.size());
        ids_.resize(room);
        keys_.resize(room);
        replies_.resize(room);
        rows_.resize(room);
    }
    const Population& columns = thinker_.storage().agents;
    for (std::size_t row = 0; row < agents.size(); ++row) {
        ids_[row] = columns.id(agents[row].slot);
        keys_[row] = columns.keys[agents[row].slot];
    }
}

void Gathering::answer(Queue& queue) {
    const std::span<const Waiting> agents = queue.agents();
    fill_columns(agents);
    Storage& storage = thinker_.storage();
    for (;; ++queue.command) {
        values_.clear();
        Call call(*this, *queue.command, agents);
        call.make(storage.blueprint.batch_callbacks[queue.command->index]);
        const Instruction* const next = queue.command + 1;
        const bool is_last = queue.command == &queue.list->instructions.back();

        // An agent needs the Thinker only if it has more to do than to end its think, or to wait at the next command.
        const bool all_resume = call.failure() || (!is_last && (!next->is_batched() || !values_.empty()));
        const std::span<const std::uint32_t> rows = rows_with_more_to_do(agents, all_resume);
        if (rows.empty() && !is_last) continue;
        if (!all_resume)
            for (const SelfWrite& write : values_) thinker_.outbox().writes.push_back(write);

        const bool may_absorb = is_last && !all_resume && !call.has_payloads();
        std::size_t passed = 0;
        const auto pass_on_up_to = [&](std::size_t row) {
            for (; !is_last && passed < row; ++passed)
                wait(next_.queues[next->second_index], *queue.list, *next, agents[passed]);
            passed = row + 1;
        };
        for (const std::uint32_t row : rows) {
            pass_on_up_to(row);
            const Slot slot = agents[row].slot;
            if (!may_absorb || agents[row].kept != 0 ||
                !storage.absorb(slot, storage.chunk_of(slot).frames[storage.minds[slot].top], replies_[row]))
                resume(queue, call, row);
        }
        return pass_on_up_to(agents.size());
    }
}

void Gathering::answer_all() {
    if (!is_open_) return;
    // Those that have thought since the last one came follow all that wait.
    note_sent(no_index);
    while (!next_.sites.empty()) {
        std::swap(present_, next_);
        for (const std::uint32_t site : present_.sites) answer(present_.queues[site]);
        present_.clear();
    }
    sorter_.finish(thinker_.outbox());
    is_open_ = false;
}

} // namespace mindstack
