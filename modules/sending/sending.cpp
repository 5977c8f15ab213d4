module mindstack.sending;

import mindstack.std;

namespace mindstack {

void send(Thinker& thinker, AgentId to, Name name, const Payload& payload, bool priority) {
    if (!thinker.accepts("a message", payload.number, payload.position)) return;
    Message sent{payload, thinker.intern(name)};
    if (to == thinker.self()) return priority ? thinker.inbox().send_priority(sent) : thinker.inbox().post(sent);
    if (sent.sender == AgentId::none) sent.sender = thinker.self();
    if (thinker.storage().agents.is_alive(to))
        thinker.outbox().envelopes.push_back({to, sent, priority, thinker.chain()});
}

void call_out(Thinker& thinker, Signal signal, Name name, float range, std::optional<Stance> audience,
              Payload payload) {
    if (!thinker.accepts("a broadcast", payload.number, payload.position)) return;
    if (!(range >= 0)) return thinker.report(EventKind::refused, "a broadcast needs a range of at least 0");
    payload.sender = thinker.self();
    const Message* const message = thinker.inbox().message();
    if (payload.incident == IncidentId::none)
        payload.incident = message != nullptr && message->incident != IncidentId::none ? message->incident
                                                                                       : thinker.incidents().for_call();
    const Sound call{.signal = signal,
                     .message = {payload, thinker.intern(name)},
                     .origin = thinker.storage().agents.positions[thinker.slot()],
                     .range = range * thinker.storage().settings.units_per_metre,
                     .faction = thinker.storage().agents.factions[thinker.slot()],
                     .audience = audience};
    thinker.outbox().sounds.add(call);
    thinker.trace(TraceKind::sound, call.message.name, {}, call.range, AgentId::none, call.origin);
}

void write_world_value(Thinker& thinker, std::uint32_t index, double number, bool adds) {
    if (!thinker.accepts("a world value", number)) return;
    thinker.outbox().world_writes.push_back({index, adds, number});
    thinker.trace(TraceKind::world_value, thinker.blueprint().world_names[index], adds ? words::add.symbol : Symbol{},
                  number);
}

void request_spawn(Thinker& thinker, std::uint32_t archetype, const std::optional<Vec3>& position) {
    if (!thinker.accepts("a spawn", 0, position)) return;
    const Population& agents = thinker.storage().agents;
    thinker.outbox().spawns.push_back({thinker.self(), static_cast<std::uint16_t>(archetype),
                                       position.value_or(agents.positions[thinker.slot()]),
                                       agents.facings[thinker.slot()]});
}

Sound make_noise(const Settings& settings, Vec3 origin, float loudness, AgentId source, Symbol kind) {
    constexpr float loudest = 300;
    loudness = std::clamp(loudness, -loudest, loudest);
    const double metres = 2.2 * power_of_two((loudness - 30) / 7.0);
    return {.signal = Signal::noise,
            .message = {{.subject = source}, kind},
            .origin = origin,
            .loudness = loudness,
            .range = static_cast<float>(metres * settings.units_per_metre)};
}

} // namespace mindstack
