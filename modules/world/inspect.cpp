module mindstack.world;

import mindstack.std;

// Looking inside agents. None of it changes a result.
namespace mindstack {
namespace {

std::vector<AgentId> ids_of(const Population& agents, std::span<const Slot> slots) {
    std::vector<AgentId> ids(slots.size());
    std::ranges::transform(slots, ids.begin(), [&](Slot slot) { return agents.id(slot); });
    return ids;
}

std::vector<Slot> neighbors_of(Simulation& simulation, Slot slot) {
    std::vector<Slot> found;
    simulation.storage.find_neighbors(slot, found);
    return found;
}

} // namespace

StateInfo describe_frame(const Storage& storage, Slot slot, const Frame& frame) {
    const Blueprint& blueprint = storage.blueprint;
    const StateType& type = *blueprint.states[frame.type];
    StateInfo info{.name = type.name,
                   .kind = type.kind,
                   .rung = frame.rung == no_rung ? -1 : frame.rung,
                   .entered = frame.entered};
    if (frame.payload != no_index)
        info.target = storage.agents.if_alive(storage.chunk_of(slot).messages[frame.payload].message.subject);
    if (frame.place == no_index) return info;
    if (type.kind == StateKind::brain) info.activity = static_cast<const Brain&>(type).behaviours[frame.place].name;
    if (type.kind == StateKind::flow) info.activity = blueprint.states[frame.place]->name;
    if (type.kind == StateKind::machine) {
        info.machine = blueprint.states[frame.machine]->name;
        info.activity = (*static_cast<const Machine&>(type).states)[frame.place].name;
        info.suspended_machines = frame.depth;
    }
    return info;
}

std::vector<StateInfo> World::stack(AgentId agent) const {
    const Storage& storage = idle().storage;
    const Slot slot = simulation_->slot(agent);
    std::vector<StateInfo> states;
    storage.chunk_of(slot).frames.each(
        {storage.minds[slot].top}, [&](const Frame& frame) { states.push_back(describe_frame(storage, slot, frame)); });
    std::ranges::reverse(states);
    return states;
}

std::vector<Message> World::inbox(AgentId agent) const {
    const Storage& storage = idle().storage;
    const Slot slot = simulation_->slot(agent);
    std::vector<Message> messages;
    storage.chunk_of(slot).messages.each(storage.minds[slot].inbox, [&](const MessageNode& node) {
        messages.push_back(storage.as_known(node.message));
    });
    return messages;
}

std::vector<TaskInfo> World::tasks(AgentId agent) const {
    const Storage& storage = idle().storage;
    const Slot slot = simulation_->slot(agent);
    const Chunk& chunk = storage.chunk_of(slot);
    std::vector<TaskInfo> tasks;
    const Faculties* faculties = storage.faculties_of(slot);
    for (std::uint32_t lane = 0; faculties != nullptr && lane < storage.blueprint.lanes.size(); ++lane)
        chunk.tasks.each(faculties->tasks, [&](const TaskNode& task) {
            if (task.lane != lane) return;
            tasks.push_back({task.id, task.name, storage.blueprint.lanes[task.lane],
                             storage.blueprint.states[chunk.frames[task.owner].type]->name,
                             task.started && !task.suspended, task.factory == no_index});
        });
    return tasks;
}

ArchetypeInfo World::archetype(AgentId agent) const {
    const Storage& storage = idle().storage;
    const Archetype& kind = storage.archetype_of(simulation_->slot(agent));
    const float scale = storage.settings.units_per_metre;
    ArchetypeInfo info{.name = kind.name,
                       .sight_range = kind.sight.range * scale,
                       .field_of_view = kind.sight.field_of_view,
                       .neighbor_radius = kind.neighbors.radius * scale};
    if (!kind.ladder.has_states()) return info;
    for (const Rung& rung : kind.ladder.rungs) {
        info.rungs.push_back(storage.blueprint.states[rung.state]->name);
        info.thresholds.push_back(rung.threshold);
    }
    info.thresholds.push_back(kind.ladder.maximum);
    return info;
}

std::uint32_t World::alert_index(AgentId agent) const {
    const Faculties* faculties = idle().storage.faculties_of(simulation_->slot(agent));
    return faculties == nullptr ? 0 : faculties->alert_index;
}

Memory World::memory(AgentId agent) const { return idle().storage.memory_of(simulation_->slot(agent)); }

std::vector<Vec3> World::route(AgentId agent) const {
    std::vector<Vec3> points;
    idle().storage.read_route(simulation_->slot(agent), points);
    return points;
}

std::vector<AgentId> World::seen(AgentId agent) const {
    const Storage& storage = idle().storage;
    const Slot slot = simulation_->slot(agent);
    std::vector<AgentId> subjects;
    if (const Faculties* faculties = storage.faculties_of(slot))
        storage.chunk_of(slot).sightings.each(faculties->sightings, [&](const Sighting& sighting) {
            if (sighting.seen && storage.agents.is_alive(sighting.subject)) subjects.push_back(sighting.subject);
        });
    return subjects;
}

std::vector<AgentId> World::neighbors(AgentId agent) {
    Simulation& simulation = idle();
    return ids_of(simulation.storage.agents, neighbors_of(simulation, simulation.slot(agent)));
}

NeighborTable World::all_neighbors() {
    Storage& storage = idle().storage;
    NeighborTable table{.agents = agents(), .offsets = {0}};
    std::vector<Slot> slots(table.agents.size());
    std::vector<std::uint16_t> rule_of(slots.size());
    std::ranges::transform(table.agents, slots.begin(), slot_of);
    std::ranges::transform(slots, rule_of.begin(), [&](Slot slot) { return storage.minds[slot].archetype; });
    NeighborLists lists;
    Jobs& jobs = simulation_->host->jobs;
    const Scoped busy(simulation_->host->busy, true);
    storage.neighborhood.find_all(slots, rule_of, storage.settings.max_neighbor_entries, jobs, lists);
    table.neighbors.resize(lists.entries());
    table.offsets.reserve(slots.size() + 1);
    for (std::size_t row = 0; row < slots.size(); ++row) {
        std::ranges::transform(lists[row], table.neighbors.begin() + table.offsets.back(),
                               [&](Slot slot) { return storage.agents.id(slot); });
        table.offsets.push_back(table.offsets.back() + static_cast<std::uint32_t>(lists[row].size()));
    }
    return table;
}

std::vector<AgentId> World::agents_around(Vec3 position, float radius, Name tag) {
    Storage& storage = idle().storage;
    if (!is_finite(position) || !(radius >= 0))
        refuse_argument("the position must be finite, and the radius at least 0");
    const std::uint64_t wanted = tag ? storage.agents.schema.known_tag_bit(tag.symbol) : 0;
    std::vector<Slot> found;
    if (!tag || wanted != 0)
        storage.neighborhood.find(position, no_index, {.radius = radius, .landmark_radius = 0, .any_tags = wanted},
                                  found);
    std::ranges::sort(found);
    return ids_of(storage.agents, found);
}

std::vector<Option> World::explain(AgentId agent) {
    Simulation& simulation = idle();
    const Storage& storage = simulation.storage;
    const Slot slot = simulation.slot(agent);
    const Brain* const brain = storage.minds[slot].top == no_index || storage.faculties_of(slot) == nullptr
                                   ? nullptr
                                   : top_brain(storage, slot);
    if (brain == nullptr) return {};
    const Scoped busy(simulation.host->busy, true);
    const Explanation explanation = simulation.scoring().explain(*brain, slot, neighbors_of(simulation, slot));
    std::vector<Option> options;
    for (const ExplainedOption& scored : explanation.options) {
        Option& option = options.emplace_back(
            Option{scored.name, scored.target == no_index ? AgentId::none : storage.agents.id(scored.target),
                   scored.weight, scored.momentum, scored.score,
                   scored.behaviour == explanation.decision.behaviour && scored.target == explanation.decision.target,
                   scored.excluded});
        for (const ExplainedConsideration& factor : scored.considerations)
            option.considerations.push_back({factor.name, factor.input, factor.score});
    }
    return options;
}

void Simulation::mark_traced() {
    storage.agents.live.each([&](Slot slot) { storage.minds[slot].traced = host->traces_all; });
    for (const AgentId agent : host->traced)
        if (storage.agents.is_alive(agent)) storage.minds[slot_of(agent)].traced = true;
}

void World::start_tracing(std::size_t capacity, std::span<const AgentId> agents) {
    Hosting& host = *idle().host;
    if (capacity == 0) refuse_argument("a trace needs room for at least one record");
    for (const AgentId agent : agents) simulation_->slot(agent);
    host.trace.reset(capacity);
    host.traces_all = agents.empty();
    host.traced.assign(agents.begin(), agents.end());
    ++host.tracing_changes;
    simulation_->mark_traced();
}

void World::stop_tracing() {
    Hosting& host = *idle().host;
    host.traces_all = false;
    host.traced.clear();
    ++host.tracing_changes;
    simulation_->mark_traced();
}

std::uint64_t World::trace_count() const { return idle().host->trace.total(); }

std::vector<TraceRecord> World::trace(std::uint64_t skip) const {
    const TraceLog& log = idle().host->trace;
    const std::size_t wanted = std::min<std::uint64_t>(log.size(), log.total() - std::min(skip, log.total()));
    std::vector<TraceRecord> records(wanted);
    for (std::size_t at = 0; at < wanted; ++at) records[at] = log[log.size() - wanted + at];
    return records;
}

} // namespace mindstack
