module mindstack.world;

import mindstack.std;
import mindstack.sending;
import :calls;

// What the host has agents hear and notice.
namespace mindstack {

void World::make_sound(Vec3 position, float loudness, AgentId source, Name kind, IncidentId incident) {
    gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        if (!is_finite(position) || !is_finite(loudness))
            refuse_argument("a sound's position and loudness must be finite");
        if (source != AgentId::none) storage.agents.checked_slot(source);
        if (kind) admit_names(storage, {&kind, 1});
        Sound noise = make_noise(storage.settings, position, loudness, source, (kind ? kind : words::sound).symbol);
        noise.message.incident = incident;
        add_host_sound(storage, simulation.outbox(), noise, simulation.host().tracing);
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
