module mindstack.simulation;

import mindstack.std;

namespace mindstack {

void TraceLog::reset(std::size_t capacity) {
    records_ = {};
    capacity_ = capacity;
    oldest_ = 0;
}

void TraceLog::add(const TraceRecord& record) {
    if (capacity_ == 0) return;
    ++total_;
    if (records_.size() < capacity_) {
        records_.push_back(record);
    } else {
        records_[oldest_] = record;
        oldest_ = (oldest_ + 1) % capacity_;
    }
}

void Tracing::start(std::size_t capacity, std::span<const AgentId> agents) {
    log_.reset(capacity);
    traces_all_ = agents.empty();
    traced_.assign(agents.begin(), agents.end());
    ++changes_;
}

void Tracing::stop() {
    traces_all_ = false;
    traced_.clear();
    ++changes_;
}

void Tracing::mark(Storage& storage) const {
    const auto set = [&](Slot slot, bool is_traced) {
        if (std::exchange(storage.minds[slot].traced, is_traced) != is_traced) storage.update_schedule(slot);
    };
    storage.agents.live.each([&](Slot slot) { set(slot, traces_all_); });
    for (const AgentId agent : traced_)
        if (storage.agents.is_alive(agent)) set(slot_of(agent), true);
}

std::vector<const TraceRecord*> Tracing::past_of(AgentId agent) const {
    std::vector<const TraceRecord*> records;
    const auto owned = std::min<std::uint64_t>(log_.size(), log_.total() - disowned_);
    for (std::size_t at = log_.size(); at-- > log_.size() - owned;)
        if (log_[at].agent == agent) records.push_back(&log_[at]);
    return records;
}

} // namespace mindstack
