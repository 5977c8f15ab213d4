module mindstack.senses;

import mindstack.std;

namespace mindstack {
namespace {

/// Seconds after which a query that has no answer is asked again.
constexpr double patience = 1;

/// In full out to `full_range`, and fading to nothing at `range`; both shrink with the light.
float visibility_at(const Sight& sight, float metres, float light) {
    const float brightness = light * sight.acuity, reach = std::min(brightness, 1.0F);
    const float near = sight.full_range * reach, far = sight.range * reach;
    if (metres >= far) return 0;
    return metres <= near ? brightness : brightness * (far - metres) / (far - near);
}

void show(Thinker& thinker, Sense sense, const Sighting& sighting, double amount, bool is_new) {
    const Blueprint& blueprint = thinker.blueprint();
    const bool is_news = sense == Sense::sight && (is_new || thinker.faculties().memory.incident == IncidentId::none);
    const IncidentId topic =
        is_news ? topic_of_sight(thinker.storage(), words::sight.symbol, sighting.subject) : IncidentId::none;
    thinker.inbox().deliver_stimulus(sense,
                                     {.kind = words::sight.symbol,
                                      .subject = thinker.storage().agents.if_alive(sighting.subject),
                                      .position = sighting.position,
                                      .add = amount,
                                      .weight = blueprint.stimulus(words::sight.symbol).weight,
                                      .is_new = is_new},
                                     topic);
}

void forget_departed(Thinker& thinker, std::span<const Glimpse> glimpses) {
    auto& pool = thinker.chunk().sightings;
    List& sightings = thinker.faculties().sightings;
    // A handler may set off an interrupt that takes all the sightings away.
    for (std::uint32_t at = sightings.first; at != no_index && !sightings.empty();) {
        const Sighting sighting = pool[at];
        if (std::ranges::none_of(glimpses, [&](const Glimpse& glimpse) {
                return thinker.storage().agents.id(glimpse.subject) == sighting.subject;
            })) {
            pool.unlink(sightings, at);
            pool.release(at);
            if (sighting.seen) show(thinker, Sense::sight_lost, sighting, 0, true);
        }
        at = sighting.next;
    }
}

void follow(Thinker& thinker, const Glimpse& glimpse, bool asks) {
    const Storage& storage = thinker.storage();
    auto& pool = thinker.chunk().sightings;
    const AgentId subject = storage.agents.id(glimpse.subject);
    std::uint32_t at =
        pool.find(thinker.faculties().sightings, [&](const Sighting& known) { return known.subject == subject; });
    if (at == no_index) {
        at = pool.add({.subject = subject});
        pool.push_back(thinker.faculties().sightings, at);
    }
    Sighting& sighting = pool[at];
    if (!asks) {
        sighting.clearness = glimpse.clearness;
    } else if (storage.now >= sighting.ask_again) {
        if (sighting.query == 0) sighting.query = thinker.storage().next_serial(thinker.slot());
        sighting.ask_again = storage.now + patience;
        Query query =
            make_query(storage, QueryKind::sight, thinker.slot(), subject, storage.agents.positions[glimpse.subject]);
        query.id = sighting.query;
        thinker.outbox().queries.add(query);
    }
    const bool was_seen = std::exchange(sighting.seen, sighting.clearness > 0);
    if (sighting.seen) {
        sighting.position = storage.agents.positions[glimpse.subject];
        show(thinker, Sense::sight, sighting,
             double{glimpse.visibility} * sighting.clearness * thinker.archetype().sight.rate * thinker.dt(),
             !was_seen);
    } else if (was_seen) {
        show(thinker, Sense::sight_lost, sighting, 0, true);
    }
}

} // namespace

bool is_threat(const Storage& storage, Slot agent, Slot other) {
    const Stance stance = storage.stance(agent, other);
    return stance == Stance::enemy ||
           (stance == Stance::neutral &&
            (storage.agents.tags[other] & storage.archetype_of(agent).watched_tags) != 0) ||
           storage.faculties_of(agent)->memory.enemy == storage.agents.id(other);
}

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

void look(const Storage& storage, Slot agent, std::span<const Slot> neighbors, std::vector<Glimpse>& out) {
    if (storage.minds[agent].is_senseless) return;
    const Population& agents = storage.agents;
    const Archetype& archetype = storage.archetype_of(agent);
    const Sight& sight = archetype.sight;
    const std::size_t first = out.size();
    const Stance* const stances = agents.stances.data() + std::size_t{agents.factions[agent]} * Schema::max_factions;
    const AgentId remembered = storage.faculties_of(agent)->memory.enemy;
    const Slot enemy = agents.is_alive(remembered) ? slot_of(remembered) : no_index;
    const bool goes_by_faction = !storage.has_relations(agent);
    for (const Slot other : neighbors) {
        // Most neighbors are friends, and this tells so from one byte.
        if ((stances[agents.factions[other]] == Stance::friendly && other != enemy && goes_by_faction) ||
            !is_threat(storage, agent, other))
            continue;
        const Vec3 apart = agents.positions[other] - agents.positions[agent];
        const float units = length(apart);
        if (sight.field_of_view < 360 && dot(apart, agents.facings[agent]) < sight.cosine * units) continue;
        const float visibility = visibility_at(sight, units / storage.settings.units_per_metre, agents.lights[other]);
        if (visibility > 0) out.push_back({agent, other, visibility});
    }
    if (out.size() - first > max_glimpses) {
        const auto own = std::span(out).subspan(first);
        std::ranges::nth_element(own, own.begin() + max_glimpses, {}, [&](const Glimpse& glimpse) {
            return std::pair(glimpse.subject == enemy ? -infinity : -glimpse.visibility, glimpse.subject);
        });
        out.resize(first + max_glimpses);
    }
    std::ranges::sort(std::span(out).subspan(first), {}, &Glimpse::subject);
}

void perceive(Thinker& thinker, std::span<const Glimpse> glimpses, bool asks) {
    if (!thinker.faculties().signals.empty()) perceive_signals(thinker);
    forget_departed(thinker, glimpses);
    for (const Glimpse& glimpse : glimpses)
        if (!thinker.mind().is_senseless) follow(thinker, glimpse, asks);
}

void take_answer(Storage& storage, std::uint64_t query, float fraction) {
    const auto slot = static_cast<Slot>(query);
    Faculties* const faculties = query != 0 && slot < storage.agents.slots() ? storage.faculties_of(slot) : nullptr;
    if (faculties == nullptr) return;
    Chunk& chunk = storage.chunk_of(slot);
    const auto asked = [&](const auto& node) { return node.query == query; };
    if (const std::uint32_t sighting = chunk.sightings.find(faculties->sightings, asked); sighting != no_index) {
        chunk.sightings[sighting].clearness = fraction;
        chunk.sightings[sighting].ask_again = 0;
    } else if (const std::uint32_t signal = chunk.signals.find(faculties->signals, asked); signal != no_index) {
        chunk.signals[signal].query = 0;
        if (muffle(chunk.signals[signal], fraction)) return;
        chunk.signals.unlink(faculties->signals, signal);
        chunk.signals.release(signal);
        storage.update_wake_time(slot);
    }
}

void Surroundings::ask(Thinker& thinker) {
    fractions_.assign(queries_.size(), 1);
    if (!callback || queries_.empty()) return;
    try {
        callback(queries_, fractions_);
    } catch (...) {
        thinker.outbox().events.add(
            {.time = thinker.storage().now,
             .message = cat("the query callback failed, so nothing is seen or heard: ", describe_exception())});
        fractions_.assign(queries_.size(), 0);
    }
    for (float& fraction : fractions_) fraction = fraction > 0 ? std::min(fraction, 1.0F) : 0;
}

void Surroundings::check_lines_of_sight(Thinker& thinker, std::span<Glimpse> glimpses) {
    if (!callback) return;
    const Storage& storage = thinker.storage();
    queries_.clear();
    for (const Glimpse& glimpse : glimpses)
        queries_.push_back(make_query(storage, QueryKind::sight, glimpse.agent, storage.agents.id(glimpse.subject),
                                      storage.agents.positions[glimpse.subject]));
    ask(thinker);
    for (std::size_t at = 0; at < glimpses.size(); ++at) glimpses[at].clearness = fractions_[at];
}

} // namespace mindstack
