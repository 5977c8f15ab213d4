module mindstack.senses;

import mindstack.std;
import mindstack.impressions;

// Sounds, calls and the host's stimuli: all that waits in an agent's signals.
namespace mindstack {
namespace {

/// Where a listener believes a noise came from: off by up to an eighth of its distance along each level axis.
Vec3 misjudge(Thinker& thinker, Vec3 origin) {
    const float error = std::min(distance(origin, thinker.storage().agents.positions[thinker.slot()]) / 8, 1e30F);
    for (const double axis : {0.0, 90.0})
        origin = origin + heading(thinker.storage().settings.up, axis) *
                              (error * static_cast<float>(2 * thinker.mind().random.fraction() - 1));
    return origin;
}

void act_on(Thinker& thinker, const PendingSignal& signal) {
    const Message message = thinker.storage().as_known(signal.message);
    if (signal.signal == Signal::broadcast) return thinker.inbox().post(message);
    if (signal.signal == Signal::interrupt) {
        thinker.inbox().deliver(message, true);
        return thinker.stack().settle();
    }
    const bool has_incident = message.incident != IncidentId::none;
    const bool is_known = has_incident && has_met(thinker.storage(), thinker.slot(), message.incident, message.number);
    const bool is_first = !has_incident || thinker.incidents().meet(message.incident, message.number);
    if (is_known) return;
    const StimulusKind& kind = thinker.blueprint().stimulus(message.name);
    Stimulus stimulus{.kind = message.name,
                      .subject = message.subject,
                      .position = *message.position,
                      .incident = message.incident,
                      .add = is_first ? kind.add : 0,
                      .raise_to = std::max(kind.raise_to, message.number),
                      .weight = signal.weight,
                      .makes_enemy = kind.makes_enemy};
    if (signal.signal == Signal::noise) {
        const Hearing& hearing = thinker.archetype().hearing;
        const float acuity = hearing.acuity * scales_of(thinker.storage(), thinker.slot()).hearing;
        stimulus.add +=
            std::min((hearing.fades ? 0.0F : 1.0F) + signal.margin * hearing.factor, hearing.maximum) * acuity;
        stimulus.position = misjudge(thinker, stimulus.position);
    }
    for (const auto& [column, amount] : kind.adds_values)
        if (is_first) thinker.own().set_value(column, thinker.own().value(column) + amount);
    const IncidentId topic =
        has_incident ? IncidentId::none
                     : topic_of(thinker.storage(), message.name, signal.message.subject, *message.position, signal.due);
    thinker.inbox().deliver_stimulus(signal.signal == Signal::noise ? Sense::sound : Sense::other, stimulus, topic);
}

/// Whether a stimulus or a sound with this incident is on its way to the agent's State, with no query left to stop it.
bool is_waiting(const Storage& storage, Slot agent, const Message& message) {
    const Faculties* faculties = storage.faculties_of(agent);
    const auto matches = [&](const PendingSignal& waiting) {
        return waiting.query == 0 && waiting.signal < Signal::broadcast &&
               is_repeat(message.incident, message.number, waiting.message.incident, waiting.message.number);
    };
    return message.incident != IncidentId::none && faculties != nullptr &&
           storage.chunk_of(agent).signals.find(faculties->signals, matches) != no_index;
}

/// A steady noise, such as footsteps, must not queue up behind a budget. So a new one takes the place of one from the
/// same source that still waits, and keeps its turn. Says whether it has.
bool renews_waiting_noise(Storage& storage, Slot listener, const PendingSignal& noise) {
    constexpr float same_place = 3;
    const Faculties* const faculties = storage.faculties_of(listener);
    if (noise.signal != Signal::noise || faculties == nullptr) return false;
    Pool<PendingSignal>& pool = storage.chunk_of(listener).signals;
    const Message& heard = noise.message;
    const std::uint32_t at = pool.find(faculties->signals, [&](const PendingSignal& old) {
        return old.signal == Signal::noise && old.query != 0 && storage.now < old.due + sound_patience &&
               old.message.name == heard.name && old.message.subject == heard.subject &&
               old.message.incident == heard.incident &&
               (heard.subject != AgentId::none ||
                distance(*old.message.position, *heard.position) <= same_place * storage.settings.units_per_metre);
    });
    if (at == no_index) return false;
    pool[at].message = heard;
    pool[at].margin = noise.margin;
    return true;
}

/// How far above its limit a sound reaches a listener, before the host's answer; nothing if it does not.
std::optional<float> margin_of(const Storage& storage, const Sound& sound, Slot listener) {
    const Population& agents = storage.agents;
    if (is_sensed(sound.signal) && scales_of(storage, listener).hearing == 0) return std::nullopt;
    const float units = distance(sound.origin, agents.positions[listener]);
    if (sound.signal != Signal::noise) {
        Stance stance = agents.stances.of(agents.factions[listener], sound.faction);
        if (sound.audience && storage.has_relations(listener))
            stance = storage.personal_stance(listener, sound.message.sender).value_or(stance);
        if (sound.audience && stance != *sound.audience) return std::nullopt;
        return units / sound.range;
    }
    const Hearing& hearing = storage.archetype_of(listener).hearing;
    const AgentId source = sound.message.subject;
    if (hearing.acuity == 0 || (agents.is_alive(source) && !is_threat(storage, listener, slot_of(source))))
        return std::nullopt;
    const double metres = std::clamp(double{units} / storage.settings.units_per_metre, 1.0, 1e30);
    auto margin = static_cast<float>(sound.loudness - 9 * log_ten(metres) - 8 - hearing.threshold);
    if (hearing.fades) margin *= std::max(1 - units / sound.range, 0.0F);
    return margin > 0 ? std::optional(margin) : std::nullopt;
}

void warm_listeners(const Storage& storage, std::span<const Slot> listeners, IncidentId incident) {
    warm_minds(
        storage, listeners, [](Slot slot) { return slot; },
        [&](Slot slot, const Chunk& chunk, const Faculties& faculties) {
            prefetch(chunk.incidents, faculties.incidents.first);
            prefetch(chunk.signals, faculties.signals);
            __builtin_prefetch(&storage.agents.positions[slot]);
            __builtin_prefetch(&storage.agents.generations[slot]);
            __builtin_prefetch(&storage.agents.keys[slot]);
        });
    if (incident == IncidentId::none) return;
    warm_lists(storage, listeners, &Faculties::incidents, &Chunk::incidents,
               [incident](const HandledIncident& known) { return known.incident == incident; });
    warm_signals(storage, listeners);
}

} // namespace

bool is_old_news(const Storage& storage, Slot listener, Signal signal, const Message& message, bool may_have_answered) {
    return signal != Signal::broadcast && message.incident != IncidentId::none &&
           (has_met(storage, listener, message.incident, message.number) ||
            (may_have_answered && is_waiting(storage, listener, message)));
}

bool muffle(PendingSignal& signal, const QueryAnswer& answer) {
    const float fraction = answer.fraction;
    if (signal.signal != Signal::noise || fraction <= 0) return fraction > std::max(signal.margin, 0.0F);
    if (answer.has_position) signal.message.position = answer.position;
    if (fraction < 1) signal.margin += static_cast<float>(20 * log_ten(fraction));
    return signal.margin > 0;
}

void perceive_signals(Thinker& thinker) {
    auto& pool = thinker.chunk().signals;
    List& signals = thinker.faculties().signals;
    // Those that a handler adds wait for the next think.
    const std::uint32_t last = signals.last;
    for (std::uint32_t at = signals.first, done = no_index; done != last;) {
        const PendingSignal& waiting = pool[at];
        const bool is_missed = thinker.mind().is_senseless && is_sensed(waiting.signal);
        done = std::exchange(at, waiting.next);
        if (!is_missed && thinker.storage().now < waiting.due + (waiting.query != 0 ? sound_patience : 0)) continue;
        const PendingSignal signal = waiting;
        pool.unlink(signals, done);
        pool.release(done);
        if (is_missed) forget_noticed(thinker, signal.message.subject, signal.message.name);
        if (signal.query == 0 && !is_missed) act_on(thinker, signal);
    }
}

void raise_stimulus(Thinker& thinker, std::uint32_t kind, const Payload& payload, std::optional<float> weight) {
    if (thinker.top() == nullptr || thinker.mind().is_senseless) return;
    const StimulusKind& rules = thinker.blueprint().stimuli[kind];
    const Population& agents = thinker.storage().agents;
    Message message{payload, thinker.blueprint().stimulus_names[kind]};
    if (!message.position)
        message.position =
            agents.positions[agents.is_alive(message.subject) ? slot_of(message.subject) : thinker.slot()];
    if (rules.once && message.incident == IncidentId::none && message.subject != AgentId::none)
        message.incident = lasting_incident(thinker.storage(), message.name, message.subject);
    // A host may raise a body's stimulus on every frame.
    if (is_waiting(thinker.storage(), thinker.slot(), message)) return;
    thinker.inbox().add_signal({.signal = Signal::stimulus,
                                .message = message,
                                .due = thinker.storage().now + rules.delay,
                                .weight = weight.value_or(rules.weight)});
}

bool Surroundings::Din::drowns(double level, float distance_squared) const {
    return room == 0 && level <= highest_level && 4 * distance_squared >= nearest;
}

void Surroundings::Din::add(double level, float distance_squared) {
    if (room > 0) --room;
    highest_level = std::max(highest_level, level);
    nearest = std::min(nearest, distance_squared);
}

Surroundings::Din* Surroundings::din_at(const Storage& storage, Slot listener, Signal signal) {
    if (signal != Signal::stimulus || !has_din_) return nullptr;
    Din& din = dins_[listener];
    if (din.round != round_) din = {.room = waits(storage) ? Din::few_unanswered : Din::few, .round = round_};
    return &din;
}

bool Surroundings::is_lost_in_din(const Storage& storage, const Sound& sound, Slot listener) {
    const Din* const din = din_at(storage, listener, sound.signal);
    const Message& message = sound.message;
    return din != nullptr &&
           (is_repeat(message.incident, message.number, din->old_news, din->old_level) ||
            din->drowns(message.number, distance_squared(sound.origin, storage.agents.positions[listener])));
}

bool Surroundings::is_known_to(const Storage& storage, const Sound& sound, Slot listener) {
    const Message& message = sound.message;
    Din* const din = din_at(storage, listener, sound.signal);
    if (din == nullptr) return is_old_news(storage, listener, sound.signal, message);
    if (message.incident == din->fresh_news && message.number >= din->fresh_level && is_news_settled(storage))
        return false;
    const bool is_old = is_old_news(storage, listener, sound.signal, message);
    (is_old ? din->old_news : din->fresh_news) = message.incident;
    (is_old ? din->old_level : din->fresh_level) = message.number;
    return is_old;
}

void Surroundings::find_listeners(Storage& storage, const Sound& sound, Jobs& jobs) {
    const AgentId speaker = sound.signal == Signal::noise ? sound.message.subject : sound.message.sender;
    storage.neighborhood.find(sound.origin, storage.agents.is_alive(speaker) ? slot_of(speaker) : no_index,
                              {.radius = sound.range, .landmark_radius = 0}, in_range_, &jobs);
    // `deliver` checks both again where it must, but leaving them out here spares the host its queries.
    std::erase_if(in_range_, [&](Slot listener) { return is_lost_in_din(storage, sound, listener); });
    warm_listeners(storage, in_range_, sound.message.incident);
    std::erase_if(in_range_, [&](Slot listener) { return is_known_to(storage, sound, listener); });
    sort_slots(in_range_);
    const StimulusKind& kind = storage.blueprint.stimulus(sound.message.name);
    for (const Slot listener : in_range_) {
        const Mind& mind = storage.minds[listener];
        const bool is_deaf = mind.top == no_index || mind.dormant || (mind.is_senseless && is_sensed(sound.signal));
        const auto margin = is_deaf ? std::nullopt : margin_of(storage, sound, listener);
        if (!margin) continue;
        PendingSignal signal{.signal = sound.signal,
                             .message = sound.message,
                             .due = storage.now,
                             .weight = kind.weight,
                             .margin = *margin};
        if (sound.signal == Signal::noise) signal.message.position = sound.origin;
        if (sound.signal != Signal::broadcast) signal.due += kind.delay;
        if (inquiry.is_rationed(storage) && renews_waiting_noise(storage, listener, signal)) continue;
        arrivals_.push_back({listener, signal});
        queries_.push_back(make_query(storage, QueryKind::sound, listener, speaker, sound.origin));
    }
}

void Surroundings::deliver(Thinker& thinker) {
    const bool later = waits(thinker.storage());
    const std::span<const QueryAnswer> answers =
        later ? std::span<const QueryAnswer>{} : inquiry.ask(thinker, queries_);
    for (std::size_t at = 0; at < arrivals_.size(); ++at) {
        PendingSignal& signal = arrivals_[at].signal;
        if (!later && !muffle(signal, answers[at])) continue;
        if (!is_news_settled(thinker.storage()) &&
            is_old_news(thinker.storage(), arrivals_[at].listener, signal.signal, signal.message))
            continue;
        if (Din* const din = din_at(thinker.storage(), arrivals_[at].listener, signal.signal)) {
            const float apart = distance_squared(queries_[at].from, queries_[at].to);
            if (din->drowns(signal.message.number, apart)) continue;
            din->add(signal.message.number, apart);
        }
        const Frame* const top = thinker.storage().top_of(arrivals_[at].listener);
        has_run_hooks_ = has_run_hooks_ || top == nullptr || !top->is_ready();
        thinker.begin(arrivals_[at].listener, words::sound.symbol);
        if (later) signal.query = queries_[at].id = thinker.storage().next_serial(thinker.slot());
        if (signal.signal == Signal::broadcast && !later)
            thinker.inbox().post(signal.message);
        else if (thinker.inbox().add_signal(signal) && later)
            inquiry.is_rationed(thinker.storage())
                ? thinker.outbox().held_queries.push_back({queries_[at], thinker.storage().now})
                : thinker.outbox().queries.add(queries_[at]);
        thinker.end();
    }
    arrivals_.clear();
    queries_.clear();
}

bool Surroundings::carry(Thinker& thinker, std::span<const Sound> sounds, Jobs& jobs) {
    constexpr std::size_t batch = 4096;
    queries_.clear();
    ++round_;
    has_run_hooks_ = false;
    has_din_ = sounds.size() > Din::few;
    if (has_din_) dins_.resize(thinker.storage().agents.slots());
    for (const Sound& sound : sounds) {
        find_listeners(thinker.storage(), sound, jobs);
        if (arrivals_.size() >= batch) deliver(thinker);
    }
    deliver(thinker);
    return has_run_hooks_;
}

} // namespace mindstack
