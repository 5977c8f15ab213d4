module mindstack.simulation;

import mindstack.std;

namespace mindstack {
namespace {

template <class What>
void tell(Tap& tap, const What& what) {
    if (tap.news.size() < tap.log.capacity())
        tap.news.push_back({tap.log.total(), what});
    else
        ++tap.lost_news;
}

} // namespace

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

void Trace::follow(bool all, std::span<const AgentId> agents) {
    std::map<AgentId, std::uint64_t> since;
    for (const AgentId agent : agents) since[agent] = follows(agent) ? start_of(agent) : log.total();
    since_.swap(since);
    all_since_ = all ? std::optional(all_since_.value_or(log.total())) : std::nullopt;
}

std::uint64_t Trace::start_of(AgentId agent) const {
    const auto own = since_.find(agent);
    return std::max({own != since_.end() ? own->second : all_since_.value_or(log.total()), disowned_, log.first()});
}

void Tracing::start(std::size_t capacity, std::span<const AgentId> agents) {
    hosts_.log.reset(capacity);
    hosts_.follow(agents.empty(), agents);
}

bool Tracing::review_taps(Storage& storage) {
    constexpr std::size_t much_news = 4096;
    bool has_changed = std::erase_if(taps_, [](const auto& tap) { return tap.use_count() == 1; }) != 0;
    for (const auto& tap : taps_) {
        // While the host traces, the latest records cost nothing more to keep.
        const bool is_idle = tap->taken < tap->log.first() && !hosts_.follows_all();
        const Tap::Hearing hearing = is_idle                        ? Tap::Hearing::nothing
                                     : tap->news.size() > much_news ? Tap::Hearing::no_scores
                                                                    : Tap::Hearing::all;
        if (hearing <= tap->hearing) continue;
        tap->hearing = hearing;
        if (is_idle) tap->disown_past();
        has_changed = true;
    }
    if (has_changed) mark(storage);
    return std::ranges::any_of(taps_, [](const auto& tap) { return tap->profile.has_value(); });
}

bool Tracing::marks_all() const {
    return hosts_.follows_all() || std::ranges::any_of(taps_, [](const auto& tap) {
               return tap->hearing != Tap::Hearing::nothing && tap->follows_all();
           });
}

void Tracing::mark(Storage& storage) {
    ++changes_;
    const auto set = [&](Slot slot, bool is_traced) {
        if (std::exchange(storage.minds[slot].traced, is_traced) != is_traced) storage.update_schedule(slot);
    };
    const auto set_listed = [&](const Trace& trace) {
        for (const auto& [agent, since] : trace.since_)
            if (storage.agents.is_alive(agent)) set(slot_of(agent), true);
    };
    storage.agents.live.each([&, all = marks_all()](Slot slot) { set(slot, all); });
    set_listed(hosts_);
    std::optional<double>& interval = storage.wishes.score_interval = std::nullopt;
    storage.wishes.is_watched = has_taps();
    for (const auto& tap : taps_) {
        if (tap->hearing != Tap::Hearing::nothing) set_listed(*tap);
        if (tap->hearing == Tap::Hearing::all) interval = std::min(interval.value_or(infinity), tap->score_interval);
    }
}

void Tracing::take(Outbox& outbox) {
    for (const TraceRecord& record : outbox.trace) {
        if (hosts_.follows(record.agent)) hosts_.log.add(record);
        for (const auto& tap : taps_)
            if (tap->hears(record.agent)) tap->log.add(record);
    }
    for (const auto& tap : taps_)
        for (const Event& event : outbox.watched_events.waiting())
            if (event.kind == EventKind::fault || tap->hears(event.agent)) tell(*tap, event);
    for (const auto& tap : taps_) tap->lost_news += outbox.watched_events.dropped;
    outbox.trace.clear();
    outbox.watched_events.clear();
}

void Tracing::add_for_no_one(const TraceRecord& record) {
    if (hosts_.follows_all()) hosts_.log.add(record);
    for (const auto& tap : taps_) tap->log.add(record);
}

void Tracing::add(const Scoring& scoring) {
    for (const auto& tap : taps_)
        if (tap->hearing == Tap::Hearing::all && tap->follows(scoring.agent)) tell(*tap, scoring);
}

void Tracing::add(const Profile& times) {
    for (const auto& tap : taps_) {
        ++tap->ticks;
        if (std::optional<Profile>& profile = tap->profile) profile->add(times);
    }
}

void Tracing::turn(Turn turn) {
    const bool changes_past = turn.kind != Turn::Kind::reload;
    turn.era = changes_past ? ++era_ : era_;
    if (changes_past) hosts_.disown_past();
    for (const auto& tap : taps_) {
        if (changes_past) tap->disown_past();
        // A watcher must hear that there has been one, so where there is no room they run into one load.
        Turn* const last = tap->news.size() < tap->log.capacity() ? nullptr : std::get_if<Turn>(&tap->news.back().what);
        if (last != nullptr)
            *last = {Turn::Kind::load, last->before, turn.after, 0, turn.era};
        else
            tap->news.push_back({tap->log.total(), turn});
    }
}

std::vector<const TraceRecord*> Tracing::past_of(AgentId agent) const {
    const auto watcher = std::ranges::find_if(taps_, [&](const auto& tap) { return tap->hears(agent); });
    const Trace& trace = hosts_.follows(agent) || watcher == taps_.end() ? hosts_ : **watcher;
    std::vector<const TraceRecord*> records;
    for (std::uint64_t number = trace.log.total(), start = trace.start_of(agent); number-- > start;)
        if (const TraceRecord& record = trace.log.numbered(number); record.agent == agent) records.push_back(&record);
    return records;
}

} // namespace mindstack
