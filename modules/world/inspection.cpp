module mindstack.world;

import mindstack.std;
import :calls;

// Looking inside agents, and tracing them.
namespace mindstack {

Skipped World::top_states(std::span<const AgentId> agents, std::span<StateInfo> out) const {
    const Storage& storage = gate_.storage();
    return gather(storage.agents, agents, out, [&](Slot slot) { return top_state_of(storage, slot); });
}

std::vector<StateInfo> World::stack(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return stack_of(storage, storage.agents.checked_slot(agent));
}

std::vector<Message> World::inbox(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return inbox_of(storage, storage.agents.checked_slot(agent));
}

std::vector<TaskInfo> World::tasks(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return tasks_of(storage, storage.agents.checked_slot(agent));
}

std::vector<NodeInfo> World::running_nodes(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return running_nodes_of(storage, storage.agents.checked_slot(agent));
}

std::vector<NodeInfo> World::nodes(Name state) const {
    const Blueprint& blueprint = gate_.storage().blueprint;
    const std::uint32_t found = blueprint.state_index.find(state.symbol);
    if (found == no_index)
        refuse_argument(cat("there is no State '", state.text, '\'', blueprint.suggest_state(state.text)));
    return blueprint.states[found]->nodes;
}

ArchetypeInfo World::archetype(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return archetype_info_of(storage, storage.agents.checked_slot(agent));
}

Memory World::memory(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return storage.memory_of(storage.agents.checked_slot(agent));
}

std::vector<Option> World::explain(AgentId agent) {
    const Slot slot = gate_.storage().agents.checked_slot(agent);
    return gate_.change([&](Simulation& simulation) { return simulation.explain(slot); });
}

std::string World::why(AgentId agent) {
    const std::vector<Option> options = explain(agent);
    return gate_.change([&](Simulation& simulation) {
        Thinker& thinker = simulation.thinker();
        thinker.begin(slot_of(agent), words::host.symbol);
        std::string account = why_of(thinker, simulation.host().tracing, options);
        thinker.end_without_hooks();
        return account;
    });
}

void World::start_tracing(std::size_t capacity, std::span<const AgentId> agents) {
    gate_.change([&](Simulation& simulation) {
        if (capacity == 0) refuse_argument("a trace needs room for at least one record");
        for (const AgentId agent : agents) simulation.storage().agents.checked_slot(agent);
        simulation.host().tracing.start(capacity, agents);
        simulation.host().tracing.mark(simulation.storage());
    });
}

void World::stop_tracing() {
    gate_.change([&](Simulation& simulation) {
        simulation.host().tracing.stop();
        simulation.host().tracing.mark(simulation.storage());
    });
}

std::uint64_t World::trace_count() const { return gate_.read().host().tracing.hosts().log.total(); }

std::vector<TraceRecord> World::trace(std::uint64_t skip) const {
    const TraceLog& log = gate_.read().host().tracing.hosts().log;
    const std::size_t wanted = std::min<std::uint64_t>(log.size(), log.total() - std::min(skip, log.total()));
    std::vector<TraceRecord> records(wanted);
    for (std::size_t at = 0; at < wanted; ++at) records[at] = log[log.size() - wanted + at];
    return records;
}

} // namespace mindstack
