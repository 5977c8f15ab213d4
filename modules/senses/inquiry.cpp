module mindstack.senses;

import mindstack.std;
import mindstack.navigation;

// Queries: making them, choosing which to ask when there is a budget, and taking the host's answers.
namespace mindstack {
namespace {

/// Urgency is a weight times the time that a query has waited, plus these seconds. So every query has its turn.
constexpr double head_start = 0.05;
/// The kinds take turns in this order, so that sight has at least half of a budget and the others a quarter each.
constexpr std::array turns{QueryKind::sight, QueryKind::sound, QueryKind::sight, QueryKind::path};

constexpr std::size_t index_of(QueryKind kind) { return static_cast<std::size_t>(kind); }

/// A host's callback cannot be refused, so what it should not have said is mended.
QueryAnswer made_valid(QueryAnswer answer) {
    answer.fraction = answer.fraction > 0 ? std::min(answer.fraction, 1.0F) : 0;
    if (!is_finite(answer.length) || answer.length < 0) answer.length = 0;
    answer.has_position = answer.has_position && is_finite(answer.position);
    return answer;
}

} // namespace

Query make_query(const Storage& storage, QueryKind kind, Slot agent, AgentId subject, Vec3 from) {
    const Population& agents = storage.agents;
    return {.agent = agents.id(agent),
            .key = agents.keys[agent],
            .subject = agents.if_alive(subject),
            .subject_key = agents.key_of(subject),
            .from = from,
            .to = agents.positions[agent],
            .kind = kind};
}

Query sight_query(const Storage& storage, const Glimpse& glimpse) {
    const Population& agents = storage.agents;
    const Sight& sight = storage.archetype_of(glimpse.agent).sight;
    Query query = make_query(storage, QueryKind::sight, glimpse.agent, agents.id(glimpse.subject),
                             agents.positions[glimpse.subject]);
    if (sight.is_plain()) return query;
    const Vec3 metre_up = up_vector(storage.settings.up) * storage.settings.units_per_metre;
    query.from = query.from + metre_up * sight.target_height;
    query.to = query.to + metre_up * sight.eye_height;
    return query;
}

void take_answer(Storage& storage, std::uint64_t query, const QueryAnswer& answer) {
    const auto slot = static_cast<Slot>(query);
    Faculties* const faculties = query != 0 && slot < storage.agents.slots() ? storage.faculties_of(slot) : nullptr;
    if (faculties == nullptr) return;
    Chunk& chunk = storage.chunk_of(slot);
    const auto asked = [&](const auto& node) { return node.query == query; };
    if (const std::uint32_t sighting = chunk.sightings.find(faculties->sightings, asked); sighting != no_index) {
        chunk.sightings[sighting].clearness = answer.fraction;
        chunk.sightings[sighting].ask_again = 0;
    } else if (const std::uint32_t signal = chunk.signals.find(faculties->signals, asked); signal == no_index) {
        take_path_answer(storage, slot, query, answer);
    } else if (muffle(chunk.signals[signal], answer)) {
        chunk.signals[signal].query = 0;
    } else if (storage.in_think_step) {
        // The tick has already found who is due, so no wake time may change.
        abandon(storage, chunk.signals[signal]);
    } else {
        chunk.signals.unlink(faculties->signals, signal);
        chunk.signals.release(signal);
        storage.update_schedule(slot);
    }
}

void Inquiry::set_callback(QueryCallback fractions, AnswerCallback answers) {
    callback_ = std::move(answers);
    if (!fractions) return;
    callback_ = [call = std::move(fractions), given = std::vector<float>()](std::span<const Query> queries,
                                                                            std::span<QueryAnswer> out) mutable {
        given.assign(queries.size(), 1);
        call(queries, given);
        for (std::size_t at = 0; at < out.size(); ++at) out[at].fraction = given[at];
    };
}

std::span<const QueryAnswer> Inquiry::ask(Thinker& thinker, std::span<const Query> queries) {
    answers_.assign(queries.size(), {});
    if (!callback_ || queries.empty()) return answers_;
    try {
        callback_(queries, answers_);
    } catch (...) {
        thinker.outbox().report(
            {.time = thinker.storage().now,
             .message = cat("the query callback failed, so nothing is seen or heard: ", describe_exception())});
        // A path stays open, so that the agent tries it.
        for (std::size_t at = 0; at < queries.size(); ++at)
            answers_[at] = {.fraction = queries[at].kind == QueryKind::path ? 1.0F : 0.0F};
    }
    for (QueryAnswer& answer : answers_) answer = made_valid(answer);
    return answers_;
}

void Inquiry::check_lines_of_sight(Thinker& thinker, std::span<Glimpse> glimpses) {
    if (!callback_) return;
    queries_.clear();
    for (const Glimpse& glimpse : glimpses) queries_.push_back(sight_query(thinker.storage(), glimpse));
    const std::span<const QueryAnswer> answers = ask(thinker, queries_);
    for (std::size_t at = 0; at < glimpses.size(); ++at) glimpses[at].clearness = answers[at].fraction;
}

void Inquiry::gather_glimpses(const Storage& storage, std::span<const std::span<Glimpse>> glimpses) {
    constexpr double least_visibility = 0.05, nearby_metres = 5, newcomer = 4, thing = 0.25;
    const Population& agents = storage.agents;
    std::vector<Candidate>& wanted = candidates_[index_of(QueryKind::sight)];
    for (const std::span<Glimpse> some : glimpses)
        for (Glimpse& glimpse : some) {
            const Sighting* const known = sighting_of(storage, glimpse.agent, agents.id(glimpse.subject));
            glimpse.is_put_off = true;
            const double since = known != nullptr && known->ask_again != 0 ? known->ask_again : storage.now;
            if (since > storage.now && !callback_) continue;
            const double waited = std::max(storage.now - since, 0.0);
            const double metres = distance(agents.positions[glimpse.agent], agents.positions[glimpse.subject]) /
                                  storage.settings.units_per_metre;
            // Catching sight of someone matters more than going on seeing them.
            const double weight = (least_visibility + std::min(glimpse.visibility, 1.0F)) /
                                  (1 + metres / nearby_metres) *
                                  (glimpse.notice != no_index        ? thing
                                   : known != nullptr && known->seen ? 1
                                                                     : newcomer);
            wanted.push_back(
                {waited, (waited + head_start) * weight, static_cast<std::uint32_t>(wanted.size()), &glimpse});
        }
}

void Inquiry::review_sounds(Storage& storage, Slot listener, std::vector<HeldQuery>& held) {
    Pool<PendingSignal>& pool = storage.chunk_of(listener).signals;
    const Faculties* const faculties = storage.faculties_of(listener);
    const List signals = faculties != nullptr ? faculties->signals : List{};
    const auto waiting_for = [&](std::uint64_t query) {
        return pool.find(signals, [&](const PendingSignal& signal) { return signal.query == query; });
    };
    const bool has_answered = waiting_for(0) != no_index;
    bool hears_alarm = false;
    for (std::uint32_t at = reviews_of_[listener].first, node = signals.first; at != no_index; at = reviews_[at].next) {
        Review& review = reviews_[at];
        // Queries are held in the order of their signals, so it is nearly always the next one.
        if (node == no_index || pool[node].query != review.query) node = waiting_for(review.query);
        if (node == no_index) {
            held[at].query.id = 0;
            continue;
        }
        PendingSignal& signal = pool[node];
        node = signal.next;
        if (is_old_news(storage, listener, signal.signal, signal.message, has_answered)) {
            abandon(storage, signal);
            held[at].query.id = 0;
            continue;
        }
        // The time that a sound waits for its turn must not use up its patience with the host.
        if (const double earliest = storage.now - sound_patience / 2; signal.due < earliest) signal.due = earliest;
        if (signal.signal == Signal::noise) held[at].query.from = signal.message.position.value_or(held[at].query.from);
        // If one alarm gets through, the others about its incident need no answer.
        review.can_wait = signal.signal == Signal::stimulus && budget != 0 && std::exchange(hears_alarm, true);
        review.weight = 1 + signal.weight;
    }
}

/// One that nothing waits for any more loses its id.
void Inquiry::gather_held(Storage& storage, std::vector<HeldQuery>& held) {
    for (const Slot listener : listeners_) reviews_of_[listener] = {};
    listeners_.clear();
    reviews_of_.resize(storage.agents.slots());
    reviews_.resize(held.size());
    for (std::uint32_t at = 0; at < held.size(); ++at) {
        Query& query = held[at].query;
        const Slot slot = slot_of(query.agent);
        const bool is_path = query.kind == QueryKind::path;
        reviews_[at] = {query.id};
        if (!storage.agents.is_alive(query.agent) || (is_path && !awaits_path(storage, slot, query.id))) {
            query.id = 0;
        } else if (!is_path) {
            List& own = reviews_of_[slot];
            if (own.empty()) listeners_.push_back(slot);
            (own.empty() ? own.first : reviews_[own.last].next) = at;
            own.last = at;
        }
    }
    constexpr std::size_t stretch = 32;
    for (std::size_t first = 0; first < listeners_.size(); first += stretch) {
        const auto some = std::span(listeners_).subspan(first, std::min(stretch, listeners_.size() - first));
        warm_signals(storage, some);
        for (const Slot listener : some) review_sounds(storage, listener, held);
    }
    for (std::uint32_t at = 0; at < held.size(); ++at) {
        if (reviews_[at].can_wait || held[at].query.id == 0) continue;
        const double waited = storage.now - held[at].since;
        candidates_[index_of(held[at].query.kind)].push_back({waited, (waited + head_start) * reviews_[at].weight, at});
    }
}

void Inquiry::keep_within_budget() {
    const auto longest_wait = [&](QueryKind kind) {
        const std::vector<Candidate>& wanted = candidates_[index_of(kind)];
        return wanted.empty() ? -1 : std::ranges::max(wanted, {}, &Candidate::waited).waited;
    };
    std::size_t wanted_in_all = 0;
    for (const std::vector<Candidate>& wanted : candidates_) wanted_in_all += wanted.size();
    if (wanted_in_all <= budget) return;
    // A budget may be too small for a whole round, so the kind that has waited longest begins.
    auto turn = static_cast<std::size_t>(std::ranges::max_element(turns, {}, longest_wait) - turns.begin());
    std::array<std::size_t, 3> shares{};
    for (std::size_t left = budget; left > 0; ++turn)
        if (const std::size_t kind = index_of(turns[turn % turns.size()]); shares[kind] < candidates_[kind].size()) {
            ++shares[kind];
            --left;
        }
    for (std::size_t kind = 0; kind < shares.size(); ++kind) {
        std::vector<Candidate>& wanted = candidates_[kind];
        std::ranges::nth_element(wanted, wanted.begin() + static_cast<std::ptrdiff_t>(shares[kind]), {},
                                 [](const Candidate& it) { return std::pair(-it.urgency, it.order); });
        wanted.resize(shares[kind]);
        std::ranges::sort(wanted, {}, &Candidate::order);
    }
}

void Inquiry::ask_in_turn(Thinker& thinker, std::span<const std::span<Glimpse>> glimpses) {
    Storage& storage = thinker.storage();
    std::vector<HeldQuery>& held = thinker.outbox().held_queries;
    for (std::vector<Candidate>& wanted : candidates_) wanted.clear();
    gather_glimpses(storage, glimpses);
    gather_held(storage, held);
    if (is_rationed(storage)) keep_within_budget();

    queries_.clear();
    ids_.clear();
    const std::vector<Candidate>& sights = candidates_[index_of(QueryKind::sight)];
    for (const Candidate& chosen : sights) {
        chosen.glimpse->is_put_off = false;
        // Otherwise the agent adds the row itself, as it thinks.
        if (callback_) queries_.push_back(sight_query(storage, *chosen.glimpse));
    }
    const std::size_t first_held = queries_.size();
    for (const QueryKind kind : {QueryKind::sound, QueryKind::path})
        for (const Candidate& chosen : candidates_[index_of(kind)]) {
            Query& query = held[chosen.order].query;
            if (asks_later(storage)) thinker.outbox().queries.add(query);
            ids_.push_back(std::exchange(query.id, 0));
            queries_.push_back(query);
        }
    std::erase_if(held, [](const HeldQuery& it) { return it.query.id == 0; });
    if (asks_later(storage)) return;
    const std::span<const QueryAnswer> answers = ask(thinker, queries_);
    for (std::size_t at = 0; at < first_held; ++at) sights[at].glimpse->clearness = answers[at].fraction;
    for (std::size_t at = 0; at < ids_.size(); ++at) take_answer(storage, ids_[at], answers[first_held + at]);
}

} // namespace mindstack
