module mindstack.world;

import mindstack.std;
import :calls;

// The host's part in alert levels.
namespace mindstack {
namespace {

/// A host input gets the column's, since the agent may be changing its own level on another thread.
double level_of(const Gate& gate, Slot slot) {
    return gate.is_busy() ? gate.columns().agents.alert_levels[slot] : gate.storage().alert_level_of(slot);
}

} // namespace

double World::alert_level(AgentId agent) const { return level_of(gate_, gate_.columns().agents.checked_slot(agent)); }

Skipped World::alert_levels(std::span<const AgentId> agents, std::span<double> out) const {
    return gather(gate_.columns().agents, agents, out, [&](Slot slot) { return level_of(gate_, slot); });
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
    IncidentId topic = IncidentId::none;
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, agents, [&](std::size_t row, Thinker& thinker) {
            agents.size() > 1 ? set_shared_alert_level(thinker, levels[row], topic)
                              : thinker.alert().set_level(levels[row]);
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

} // namespace mindstack
