module mindstack.world;

import mindstack.std;
import :calls;

// The host's part in alert levels and the senses.
namespace mindstack {

double World::alert_level(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return storage.alert_level_of(storage.agents.checked_slot(agent));
}

Skipped World::alert_levels(std::span<const AgentId> agents, std::span<double> out) const {
    const Storage& storage = gate_.storage();
    return gather(storage.agents, agents, out, [&](Slot slot) { return storage.alert_level_of(slot); });
}

std::uint32_t World::alert_index(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return storage.alert_index_of(storage.agents.checked_slot(agent));
}

void World::set_alert_level(AgentId agent, double level) {
    set_alert_levels(just(gate_.storage(), agent), {&level, 1});
}

Skipped World::set_alert_levels(std::span<const AgentId> agents, std::span<const double> levels) {
    check_rows(gate_.storage().agents, agents, levels, "alert level", "finite",
               [](double level) { return is_finite(level); });
    // Those whom one call alerts are alerted by one thing.
    IncidentId topic = IncidentId::none;
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, agents, [&](std::size_t row, Thinker& thinker) {
            if (agents.size() > 1 && levels[row] > thinker.faculties().alert_level) {
                if (topic == IncidentId::none) topic = as_topic(new_incident(thinker.storage(), thinker.slot()));
                thinker.incidents().notice(topic);
            }
            thinker.alert().set_level(levels[row]);
        });
    });
}

void World::raise_alert_to(AgentId agent, double level) {
    require_finite(gate_.storage(), agent, "alert level", level);
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { thinker.alert().raise_to(level); });
    });
}

void World::add_alert(AgentId agent, double amount, AgentId source) {
    require_finite(gate_.storage(), agent, "alert amount", amount);
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { thinker.alert().add(amount, source); });
    });
}

void World::set_enemy(AgentId agent, AgentId enemy) {
    if (enemy != AgentId::none) gate_.storage().agents.checked_slot(enemy);
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { thinker.alert().set_enemy(enemy); });
    });
}

void World::make_sound(Vec3 position, float loudness, AgentId source, Name kind, IncidentId incident) {
    gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        if (!is_finite(position) || !is_finite(loudness))
            refuse_argument("a sound's position and loudness must be finite");
        if (source != AgentId::none) storage.agents.checked_slot(source);
        if (kind) admit_names(storage, {&kind, 1});
        Sound noise = make_noise(storage.settings, position, loudness, source, (kind ? kind : words::sound).symbol);
        noise.message.incident = incident;
        simulation.outbox().sounds.add(noise);
        if (simulation.host().tracing.traces_all())
            simulation.outbox().trace.push_back({.time = storage.now,
                                                 .agent = source,
                                                 .key = storage.agents.key_of(source),
                                                 .name = noise.message.name,
                                                 .cause = words::host.symbol,
                                                 .number = noise.range,
                                                 .position = position,
                                                 .kind = TraceKind::sound});
    });
}

void World::raise_stimulus(AgentId agent, Name kind, const Payload& payload, std::optional<float> weight) {
    const Storage& storage = gate_.storage();
    const NameList& kinds = storage.blueprint.stimulus_names;
    const std::uint32_t found = kinds.find(kind.symbol);
    if (found == no_index) {
        const std::string near = kinds.suggest(text_of(storage, kind), storage.names);
        refuse_argument(cat("there is no stimulus '", text_of(storage, kind), '\'',
                            near.empty() ? "; define it in the 'stimuli' section" : near));
    }
    require_finite(storage, agent, "stimulus", payload.number + weight.value_or(0), payload.position);
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { mindstack::raise_stimulus(thinker, found, payload, weight); });
    });
}

} // namespace mindstack
