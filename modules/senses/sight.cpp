module mindstack.senses;

import mindstack.std;
import mindstack.impressions;

// What an agent makes of its glimpses, as it thinks.
namespace mindstack {
namespace {

/// Seconds after which a query that has no answer is asked again.
constexpr double patience = 1;

void show(Thinker& thinker, Sense sense, const Sighting& sighting, double amount, bool is_new,
          bool is_recognised = false) {
    const Blueprint& blueprint = thinker.blueprint();
    const bool is_news = sense == Sense::sight && (is_new || thinker.faculties().memory.incident == IncidentId::none);
    const IncidentId topic =
        is_news ? topic_of_sight(thinker.storage(), words::sight.symbol, sighting.subject) : IncidentId::none;
    thinker.inbox().deliver_stimulus(sense,
                                     {.kind = words::sight.symbol,
                                      .subject = thinker.storage().agents.if_alive(sighting.subject),
                                      .position = sighting.position,
                                      .add = amount,
                                      .raise_to = is_recognised ? thinker.archetype().ladder.fighting_level() : 0,
                                      .weight = blueprint.stimulus(words::sight.symbol).weight,
                                      .makes_enemy = is_recognised,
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

/// Brings the sighting's clearness up to date, as far as the host and the budget allow.
void check_line(Thinker& thinker, const Glimpse& glimpse, Sighting& sighting, bool asks) {
    Storage& storage = thinker.storage();
    if (glimpse.is_put_off) {
        if (sighting.ask_again == 0) sighting.ask_again = storage.now;
    } else if (!asks) {
        sighting.clearness = glimpse.clearness;
        sighting.ask_again = 0;
    } else if (storage.now >= sighting.ask_again) {
        if (sighting.query == 0) sighting.query = storage.next_serial(thinker.slot());
        sighting.ask_again = storage.now + patience;
        Query query = sight_query(storage, glimpse);
        query.id = sighting.query;
        thinker.outbox().queries.add(query);
    }
}

void see(Thinker& thinker, const Sighting& sighting, float visibility, bool was_seen) {
    const Archetype& archetype = thinker.archetype();
    // It may have come into view just now, so the time before the first sight fills no meter.
    const bool is_recognised =
        archetype.awareness.rate > 0 &&
        fill_meter(thinker, sighting.subject, visibility * sighting.clearness, was_seen ? thinker.dt() : 0) >= 1;
    show(thinker, Sense::sight, sighting, double{visibility} * sighting.clearness * archetype.sight.rate * thinker.dt(),
         !was_seen, is_recognised);
}

void notice(Thinker& thinker, const Glimpse& glimpse) {
    const Storage& storage = thinker.storage();
    const Symbol name = thinker.archetype().notices[glimpse.notice].stimulus;
    const StimulusKind& kind = thinker.blueprint().stimulus(name);
    const Payload thing{.subject = storage.agents.id(glimpse.subject),
                        .position = storage.agents.positions[glimpse.subject]};
    // With no room, the thing is left for a later think.
    if (thinker.chunk().signals.count(thinker.faculties().signals) >= Mind::max_signals / 2 ||
        !note_noticed(thinker, thing.subject, name))
        return;
    thinker.inbox().add_signal(
        {.signal = Signal::stimulus, .message = {thing, name}, .due = storage.now + kind.delay, .weight = kind.weight});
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
    check_line(thinker, glimpse, sighting, asks);
    const bool is_thing = glimpse.notice != no_index, is_clear = sighting.clearness > 0;
    const bool was_seen = std::exchange(sighting.seen, is_clear && !is_thing);
    if (is_clear && is_thing) notice(thinker, glimpse);
    if (sighting.seen) {
        sighting.position = storage.agents.positions[glimpse.subject];
        see(thinker, sighting, glimpse.visibility, was_seen);
    } else if (was_seen) {
        show(thinker, Sense::sight_lost, sighting, 0, true);
    }
}

} // namespace

const Sighting* sighting_of(const Storage& storage, Slot agent, AgentId subject) {
    const Pool<Sighting>& pool = storage.chunk_of(agent).sightings;
    const std::uint32_t at = pool.find(storage.faculties_of(agent)->sightings,
                                       [&](const Sighting& known) { return known.subject == subject; });
    return at == no_index ? nullptr : &pool[at];
}

void perceive(Thinker& thinker, std::span<const Glimpse> glimpses, bool asks) {
    if (!thinker.faculties().signals.empty()) perceive_signals(thinker);
    forget_departed(thinker, glimpses);
    for (const Glimpse& glimpse : glimpses)
        if (!thinker.mind().is_senseless) follow(thinker, glimpse, asks);
    if (!thinker.chunk().impressions.is_unused()) fade_impressions(thinker);
}

} // namespace mindstack
