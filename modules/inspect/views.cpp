module mindstack.inspect;

import mindstack.std;

namespace mindstack {
namespace {

/// `info` is blank.
void describe_frame(const Storage& storage, Slot slot, const Frame& frame, StateInfo& info) {
    const StateType& type = storage.type_of(frame);
    info.name = type.name;
    info.kind = type.kind;
    info.rung = frame.rung == no_rung ? -1 : frame.rung;
    info.entered = frame.entered;
    if (frame.payload != no_index)
        info.target = storage.agents.if_alive(storage.chunk_of(slot).messages[frame.payload].message.subject);
    type.describe(storage.blueprint, storage.chunk_of(slot), frame, info);
}

} // namespace

StateInfo top_state_of(const Storage& storage, Slot slot) {
    StateInfo info;
    if (const Frame* const top = storage.top_of(slot)) describe_frame(storage, slot, *top, info);
    return info;
}

void read_stack(const Storage& storage, Slot slot, std::vector<StateInfo>& out) {
    out.clear();
    storage.chunk_of(slot).frames.each({storage.minds[slot].top}, [&](const Frame& frame) {
        describe_frame(storage, slot, frame, out.emplace_back());
    });
    std::ranges::reverse(out);
}

std::vector<StateInfo> stack_of(const Storage& storage, Slot slot) {
    std::vector<StateInfo> states;
    read_stack(storage, slot, states);
    return states;
}

std::vector<Message> inbox_of(const Storage& storage, Slot slot) {
    std::vector<Message> messages;
    storage.chunk_of(slot).messages.each(storage.minds[slot].inbox, [&](const MessageNode& node) {
        messages.push_back(storage.as_known(node.message));
    });
    return messages;
}

std::vector<TaskInfo> tasks_of(const Storage& storage, Slot slot) {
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

std::vector<NodeInfo> running_nodes_of(const Storage& storage, Slot slot) {
    const Chunk& chunk = storage.chunk_of(slot);
    std::vector<NodeInfo> nodes;
    chunk.frames.each({storage.minds[slot].top}, [&](const Frame& frame) {
        const auto above = static_cast<std::ptrdiff_t>(nodes.size());
        if (frame.entered) storage.type_of(frame).list_running(chunk, frame, nodes);
        std::rotate(nodes.begin(), nodes.begin() + above, nodes.end());
    });
    return nodes;
}

ArchetypeInfo archetype_info_of(const Storage& storage, Slot slot) {
    const Archetype& archetype = storage.archetype_of(slot);
    const float scale = storage.settings.units_per_metre;
    ArchetypeInfo info{.name = archetype.name,
                       .sight_range = archetype.sight.range * scale,
                       .field_of_view = archetype.sight.field_of_view,
                       .neighbor_radius = archetype.neighbors.radius * scale};
    if (!archetype.ladder.has_states()) return info;
    for (const Rung& rung : archetype.ladder.rungs) {
        info.rungs.push_back(storage.blueprint.states[rung.state]->name);
        info.thresholds.push_back(rung.threshold);
    }
    info.thresholds.push_back(archetype.ladder.maximum);
    return info;
}

std::vector<AgentId> seen_by(const Storage& storage, Slot slot) {
    std::vector<AgentId> subjects;
    if (const Faculties* faculties = storage.faculties_of(slot))
        storage.chunk_of(slot).sightings.each(faculties->sightings, [&](const Sighting& sighting) {
            if (sighting.seen && storage.agents.is_alive(sighting.subject)) subjects.push_back(sighting.subject);
        });
    return subjects;
}

std::vector<RelationInfo> relations_of(const Storage& storage, Slot slot) {
    std::vector<RelationInfo> relations;
    for (const auto& [other, name, number] : storage.chunk_of(slot).relations.of(slot))
        if (storage.agents.is_alive(other))
            relations.push_back(name ? RelationInfo{other, name, number}
                                     : RelationInfo{.other = other, .stance = storage.personal_stance(slot, other)});
    return relations;
}

std::vector<ClaimInfo> claims_by(const Storage& storage, Slot slot) {
    const Chunk& chunk = storage.chunk_of(slot);
    std::vector<ClaimInfo> claims;
    for (const Claim& claim : chunk.claims.of(slot))
        if (claim.is_held)
            claims.push_back({storage.agents.id(slot), claim.target, claim.purpose,
                              claim.owner == no_index ? Symbol{} : storage.type_of(chunk.frames[claim.owner]).name});
    return claims;
}

std::vector<ClaimInfo> claims_on(const Storage& storage, Slot slot) {
    std::vector<ClaimInfo> claims;
    for (const Hold& hold : holds_on(storage, slot, {}))
        for (const ClaimInfo& claim : claims_by(storage, slot_of(hold.holder))) {
            if (claim.target != storage.agents.id(slot) || claim.purpose != hold.purpose) continue;
            claims.push_back(claim);
            break;
        }
    return claims;
}

std::vector<Command> rows_of_open_tasks(const Storage& storage, std::span<const Command> waiting) {
    std::unordered_set<TaskId> unannounced;
    for (const Command& row : waiting)
        if (row.kind == CommandKind::task_start) unannounced.insert(row.task);
    std::vector<Command> rows;
    storage.agents.live.each([&](Slot slot) {
        const Faculties* faculties = storage.faculties_of(slot);
        if (faculties == nullptr) return;
        storage.chunk_of(slot).tasks.each(faculties->tasks, [&](const TaskNode& task) {
            if (task.factory != no_index || !task.started || unannounced.contains(task.id)) return;
            rows.push_back(task_row(storage.agents, slot, task, CommandKind::task_start));
            if (task.suspended) rows.push_back(task_row(storage.agents, slot, task, CommandKind::task_suspend));
        });
    });
    return rows;
}

} // namespace mindstack
