module mindstack.world;

import mindstack.std;
import :calls;

// What the host tells agents: messages, commands, and when to think.
namespace mindstack {

Skipped World::send(std::span<const AgentId> agents, std::span<const Message> messages, std::span<const Name> names,
                    bool priority) {
    const Storage& storage = gate_.storage();
    if (messages.size() != 1) require_same_length(agents.size(), messages.size());
    for (std::size_t row = 0; row < std::min(agents.size(), messages.size()); ++row) {
        require_finite(storage, agents[row], "message's number or position", messages[row].number,
                       messages[row].position);
        if (!messages[row].name) refuse_argument("a message needs a name");
    }
    return gate_.change([&](Simulation& simulation) {
        admit_names(simulation.storage(), names);
        return visit_each(simulation, agents, [&](std::size_t row, Thinker& thinker) {
            const Message& message = messages[messages.size() == 1 ? 0 : row];
            priority ? thinker.inbox().send_priority(message) : thinker.inbox().post(message);
        });
    });
}

void World::post(AgentId agent, Name message, const Payload& payload) {
    send(just(gate_.storage(), agent), std::array{Message{payload, message.symbol}}, {&message, 1}, false);
}
void World::send_priority(AgentId agent, Name message, const Payload& payload) {
    send(just(gate_.storage(), agent), std::array{Message{payload, message.symbol}}, {&message, 1}, true);
}
Skipped World::post(std::span<const AgentId> agents, std::span<const Message> messages) {
    return send(agents, messages, {}, false);
}
Skipped World::send_priority(std::span<const AgentId> agents, std::span<const Message> messages) {
    return send(agents, messages, {}, true);
}

void World::control_machine(AgentId agent, std::string_view command) {
    if (!is_utf8(command)) refuse_argument("a command must be UTF-8");
    const Storage& storage = gate_.storage();
    require_machine_on_top(storage, storage.agents.checked_slot(agent));
    gate_.change([&](Simulation& simulation) { visit(simulation, agent, compile_control(storage, command)); });
}

void World::fix_draws(const FixedDraws& draws) {
    if (draws.fraction && !(*draws.fraction >= 0 && *draws.fraction <= 1))
        refuse_argument("a fixed fraction must be from 0 to 1");
    gate_.change([&](Simulation& simulation) { simulation.storage().draws = draws; });
}

Skipped World::set_think_interval(std::span<const AgentId> agents, double interval, std::span<const float> phases) {
    const Storage& storage = gate_.storage();
    if (!(interval >= 0 && interval <= 1e30))
        refuse_argument("a think interval must be a finite number of seconds, at least 0");
    if (!phases.empty())
        check_rows(storage.agents, agents, phases, "phase", "from 0 to 1",
                   [](float phase) { return phase >= 0 && phase <= 1; });
    // Each call's spread starts at a phase of its own, so that many small calls level the load as one large call does.
    std::optional<float> start;
    const auto spread = [&](std::size_t row, Slot slot) {
        if (!start) start = storage.seeded_phase(slot);
        const float phase = *start + static_cast<float>(row) / static_cast<float>(agents.size());
        return phase - std::floor(phase);
    };
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, agents, [&](std::size_t row, Thinker& thinker) {
            mindstack::set_think_interval(thinker.mind(), interval,
                                          phases.empty() ? spread(row, thinker.slot()) : phases[row]);
        });
    });
}

Skipped World::set_dormant(std::span<const AgentId> agents, bool dormant) {
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, agents,
                          [&](std::size_t, Thinker& thinker) { mindstack::set_dormant(thinker, dormant); });
    });
}

} // namespace mindstack
