module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;

// What a Scribe hears from its Tap: trace records, the scores behind decisions, events, and turns in the World's
// history.
namespace mindstack::recording {
namespace {

/// Whether it may come at every tick, so that one of a sort in each interval tells the same story.
bool is_frequent(const TraceRecord& record) {
    return record.kind == TraceKind::alert || record.kind == TraceKind::command;
}

/// Whether it may come at every think for as long as the agent keeps to one activity.
bool is_routine(const TraceRecord& record) {
    return record.kind == TraceKind::condition || record.kind == TraceKind::remember ||
           record.kind == TraceKind::relation || record.kind == TraceKind::world_value ||
           (record.kind == TraceKind::claim && record.detail == words::claim_outcomes[1].symbol);
}

} // namespace

void Scribe::take_hosts_past(const Trace& hosts) {
    for (std::uint64_t number = hosts.log.first(); number < hosts.log.total(); ++number)
        if (const TraceRecord& record = hosts.log.numbered(number); number >= hosts.start_of(record.agent))
            take_record(record);
}

void Scribe::take_happenings(std::set<AgentId>& touched) {
    const TraceLog& log = tap_->log;
    std::uint64_t& taken = tap_->taken;
    if (const std::uint64_t missed = std::max(taken, log.first()) - taken + std::exchange(tap_->lost_news, 0)) {
        note(cat(missed, " trace records were lost here; sample more often, or raise trace_capacity"), {});
        lost_ += missed;
    }
    const auto take_records = [&](std::uint64_t end) {
        for (taken = std::max(taken, log.first()); taken < end; ++taken) {
            const TraceRecord& record = log.numbered(taken);
            take_record(record);
            if (is_detailed(record.agent)) touched.insert(record.agent);
        }
    };
    for (const Tap::News& news : std::exchange(tap_->news, {})) {
        take_records(news.records_before);
        std::visit([&](const auto& what) { take(what); }, news.what);
    }
    take_records(log.total());
    if (const Tap::Hearing gap = std::exchange(gap_, Tap::Hearing::all); gap != Tap::Hearing::all) {
        note(cat(gap == Tap::Hearing::nothing ? "Nothing was" : "No scores were",
                 " recorded from here to the next sample, which came late"),
             {});
        scorings_.clear();
    }
    // Only Turns that ran into one for want of room can leave the World's clock behind the recording's.
    if (world_time_ + offset_ < clock_ - 1e-6) take(Turn{Turn::Kind::load, clock_ - offset_, world_time_});
}

void Scribe::take_record(const TraceRecord& record) {
    if (record.kind != TraceKind::sound && !is_detailed(record.agent)) return;
    if (record.kind == TraceKind::node && !node_records_.admits(record)) return;
    std::optional<TraceRecord> untracked;
    const auto track = tracks_.find(record.agent);
    std::optional<TraceRecord>& thinned = track == tracks_.end() ? untracked : track->second.thinned_alert;
    // The change of level that moved the ladder is never left out.
    if (record.cause == words::ladder.symbol)
        if (const auto left_out = std::exchange(thinned, {})) write_record(*left_out, nullptr);
    Said* const routine = track == tracks_.end() ? nullptr : &track->second.routine;
    // A decision is left out only if it repeats the one just before it, or the history would end with the wrong one.
    Said* const decided = record.kind == TraceKind::decision ? &decided_[record.agent] : nullptr;
    const Said earlier = decided != nullptr ? *decided : Said();
    const bool written = write_record(record, is_frequent(record) ? &said_ : is_routine(record) ? routine : decided);
    if (written && decided != nullptr)
        for (const std::string& gist : earlier) decided->erase(gist);
    if (record.kind == TraceKind::push || record.kind == TraceKind::pop) decided_.erase(record.agent);
    if (written && routine != nullptr && (starts_activity(record.kind) || record.kind == TraceKind::push))
        routine->clear();
    if (record.kind == TraceKind::alert) thinned = written ? std::nullopt : std::optional(record);
}

bool Scribe::write_record(const TraceRecord& record, Said* said) {
    const Encoder encode = encoder();
    const std::array<std::uint32_t, 5> fields{encode.name(record.name), encode.name(record.detail),
                                              encode.name(record.cause), encode.name(record.where),
                                              segment_.agent(record.subject)};
    // A condition's position is no place, and so has no axes and no units.
    const bool has_operands = record.kind == TraceKind::condition && record.number > 0;
    const bool has_position = record.kind != TraceKind::condition && record.position != Vec3{};
    std::uint32_t present = (record.number != 0 ? 32 : 0) | (has_position ? 64 : 0) | (has_operands ? 128 : 0);
    for (std::size_t at = 0; at < fields.size(); ++at) present |= (fields[at] != 0 ? 1U : 0U) << at;
    Bytes body;
    body.count(segment_.agent(record.agent)).count(static_cast<std::uint32_t>(record.kind)).count(present);
    for (const std::uint32_t field : fields)
        if (field != 0) body.count(field);
    if (said != nullptr && !said->insert(body.data).second) return false;
    if (record.number != 0)
        body.thousandths(record.kind == TraceKind::sound ? record.number / settings_.units_per_metre : record.number);
    if (has_position) write_point(body, record.position, settings_);
    if (has_operands) body.thousandths(record.position.x).thousandths(record.position.y);
    write_time(record.time);
    write_source(encode.storage().names.text(record.where));
    segment_.add(Entry::record, body);
    if (record.kind == TraceKind::sound) write_height(record.position);
    return true;
}

void Scribe::write_overdue_records() {
    for (TraceRecord& record : node_records_.take_overdue()) {
        record.time = clock_ - offset_;
        write_record(record, nullptr);
    }
}

void Scribe::write_height(Vec3 position) {
    if (writes_heights) segment_.add(Entry::height, Bytes().integer(centimetres(position, settings_)[2]));
}

void Scribe::write_source(std::string_view where) {
    // A small recording has better uses for its room.
    constexpr std::size_t share = 8;
    if (where.empty() || source_bytes_ > segment_bytes / share || !places_said_.insert(Symbol::of(where).value).second)
        return;
    const Bytes body = encoder().source(where);
    source_bytes_ += body.data.size();
    if (!body.data.empty() && source_bytes_ <= segment_bytes / share) segment_.add(Entry::source, body);
}

void Scribe::take(const Scoring& scoring) {
    if (!is_detailed(scoring.agent)) return;
    std::vector<Scoring>& latest = scorings_[scoring.agent];
    const auto last = std::ranges::find(latest, scoring.state, &Scoring::state);
    if (last != latest.end()) {
        const auto choice = [](const Scoring& it) {
            const bool has_winner = !it.options.empty() && it.options.front().wins;
            return has_winner
                       ? cat(static_cast<std::uint64_t>(it.options.front().target), ' ', it.options.front().behaviour)
                       : "";
        };
        // Another watcher may want them more often, and an instant behaviour is chosen anew in every think.
        const bool is_repeat =
            scoring.is_change ? last->is_change && last->time + offset_ > framed_at_ && choice(*last) == choice(scoring)
                              : !is_new_period(last->time, scoring.time, options.score_interval);
        if (is_repeat) return;
        latest.erase(last);
    }
    latest.push_back(scoring);
    write_time(scoring.time);
    // Those of an agent that the segment has yet to meet come with its first pose.
    if (const auto track = tracks_.find(scoring.agent); track != tracks_.end())
        write_scoring(scoring, track->second, 0);
}

void Scribe::write_scoring(const Scoring& scoring, Track& track, double age) {
    const Encoder encode = encoder();
    const std::string scores = encode.scores(scoring).data;
    if (std::exchange(track.scores[scoring.state.value], scores) == scores && !scoring.is_change) return;
    const Bytes about = Bytes()
                            .count(encode.name(scoring.state))
                            .thousandths(age)
                            .count((scoring.is_change ? 1 : 0) | (scoring.is_by_lot ? 2 : 0));
    segment_.add(Entry::scores, scoring.agent, scores);
    if (!scores.empty()) segment_.add(Entry::scoring, scoring.agent, about.data);
}

void Scribe::take(const Event& event) {
    if (!is_detailed(event.agent) || !said_.insert(event.to_string()).second) return;
    const std::string where = event.place();
    const std::string_view kind = event_kind_words.at(static_cast<std::size_t>(event.kind));
    write_time(event.time);
    write_source(where);
    segment_.add(Entry::event, event.agent,
                 Bytes().count(segment_.text(kind)).count(segment_.text(where)).text(event.message).data);
}

void Scribe::take(const Turn& turn) {
    constexpr std::size_t eras_kept = 4096;
    write_time(turn.before);
    write_overdue_records();
    framed_at_ = -infinity;
    node_records_ = {};
    if (turn.kind != Turn::Kind::rollback) {
        ++links_;
        places_said_.clear();
    }
    if (turn.kind == Turn::Kind::reload) return;

    if (turn.after < turn.before) {
        note(cat("The World's clock went back by ",
                 static_cast<double>(quantised(turn.before - turn.after, 1000)) / 1000, " s"),
             {});
        offset_ += turn.before - turn.after;
    }
    Bytes body;
    body.count(turn.kind == Turn::Kind::rollback ? 1 : 0);
    if (const auto then = offsets_.find(turn.from_era); turn.kind == Turn::Kind::rollback && then != offsets_.end())
        body.raw(turn.after + then->second);
    write_time(turn.after);
    segment_.add(Entry::rewind, body);
    offsets_[turn.era] = offset_;
    if (offsets_.size() > eras_kept) offsets_.erase(offsets_.begin());
    scorings_.clear();
    decided_.clear();
    for (auto& [agent, track] : tracks_) {
        track.thinned_alert.reset();
        track.valued_at = -infinity;
    }
}

} // namespace mindstack::recording
