// Looking inside a World: stacks, neighbors, explanations and traces.
#include "bulk.hpp"

using namespace mindstack;
using namespace mindstack::capi;

mst_status mst_world_get_archetype_info(mst_world* world, mst_agent agent, mst_archetype_info* out, size_t out_size) {
    return with_world(world, [&](World& it) {
        const ArchetypeInfo kind = it.archetype(AgentId{agent});
        give_struct(out, out_size, {to_c(kind.name), kind.sight_range, kind.field_of_view, kind.neighbor_radius});
    });
}

mst_status mst_world_get_alert_index(mst_world* world, mst_agent agent, uint32_t* out) {
    return with_world(world, [&](World& it) { need(out, "out") = it.alert_index(AgentId{agent}); });
}

mst_status mst_world_get_memory(mst_world* world, mst_agent agent, mst_memory* out) {
    return with_world(world, [&](World& it) { need(out, "out") = to_c(it.memory(AgentId{agent})); });
}

mst_status mst_world_rungs(mst_world* world, mst_agent agent, mst_rung* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) {
        const ArchetypeInfo kind = it.archetype(AgentId{agent});
        const std::span<mst_rung> rungs = ListOut(out, capacity, count).claim(kind.rungs.size());
        for (std::size_t rung = 0; rung < rungs.size(); ++rung)
            rungs[rung] = {to_c(kind.rungs[rung]), kind.thresholds[rung], kind.thresholds[rung + 1]};
    });
}

mst_status mst_world_stack(mst_world* world, mst_agent agent, mst_state_info* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::stack, out, capacity, count);
}
mst_status mst_world_inbox(mst_world* world, mst_agent agent, mst_message* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::inbox, out, capacity, count);
}
mst_status mst_world_tasks(mst_world* world, mst_agent agent, mst_task_info* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::tasks, out, capacity, count);
}
mst_status mst_world_running_nodes(mst_world* world, mst_agent agent, mst_node_info* out, size_t capacity,
                                   size_t* count) {
    return list_of(world, agent, &World::running_nodes, out, capacity, count);
}
mst_status mst_world_nodes(mst_world* world, const char* state, mst_node_info* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.nodes(text_of(state, "state"))); });
}
mst_status mst_world_tags(mst_world* world, mst_agent agent, mst_symbol* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::tags, out, capacity, count);
}
mst_status mst_world_route(mst_world* world, mst_agent agent, mst_vec3* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::route, out, capacity, count);
}
mst_status mst_world_seen(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::seen, out, capacity, count);
}
mst_status mst_world_neighbors(mst_world* world, mst_agent agent, mst_agent* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::neighbors, out, capacity, count);
}

mst_status mst_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.value_names()); });
}

mst_status mst_world_all_neighbors(mst_world* world, uint32_t* offsets, size_t offset_capacity, size_t* offset_count,
                                   mst_agent* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) {
        const ListOut starts(offsets, offset_capacity, offset_count);
        const ListOut neighbors(out, capacity, count);
        const std::size_t offsets_needed = it.agent_count() + 1;
        const auto room = [&](std::size_t entries) {
            // Both lengths are reported, and neither list is written, if either buffer is short.
            *count = entries;
            starts.claim(offsets_needed);
            return view_as<AgentId>(neighbors.claim(entries));
        };
        // With a single capture, the function allocates nothing.
        it.write_all_neighbors({offsets, offset_capacity < offsets_needed ? 0 : offsets_needed},
                               [&room](std::size_t entries) { return room(entries); });
    });
}

mst_status mst_world_neighbor_rows(mst_world* world, const mst_agent* agents, size_t agent_count, uint32_t* offsets,
                                   uint32_t* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) {
        const Agents ids = ids_of(agents, agent_count);
        const ListOut rows(out, capacity, count);
        return it.neighbor_rows(ids, {offsets, offsets != nullptr ? agent_count + 1 : 0},
                                [&](std::size_t entries) { return rows.claim(entries); });
    });
}

mst_status mst_world_agents_around(mst_world* world, const mst_vec3* position, float radius, const char* tag,
                                   mst_agent* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) {
        ListOut(out, capacity, count)
            .give(it.agents_around(from_c(need(position, "position")), radius, optional_text(tag, "tag")));
    });
}

mst_status mst_world_explain(mst_world* world, mst_agent agent, mst_option* out, size_t capacity, size_t* count) {
    thread_local auto& options = lasting<std::vector<Option>>([] {});
    thread_local auto& kept = lasting<std::list<std::vector<mst_consideration>>>([] {});
    return with_world(world, [&](World& it) {
        options = it.explain(AgentId{agent});
        kept.clear();
        ListOut(out, capacity, count).give(options, [](const Option& option) {
            std::vector<mst_consideration>& considerations = kept.emplace_back();
            for (const auto& [name, input, score] : option.considerations)
                considerations.push_back({name.c_str(), input, score});
            return mst_option{.behaviour = option.behaviour.c_str(),
                              .excluded = option.excluded.c_str(),
                              .considerations = considerations.data(),
                              .target = to_c(option.target),
                              .consideration_count = static_cast<std::uint32_t>(considerations.size()),
                              .weight = option.weight,
                              .momentum = option.momentum,
                              .score = option.score,
                              .wins = option.wins};
        });
    });
}

mst_status mst_world_evaluate(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* targets,
                              const char* expression, double* out, size_t stride) {
    return get_rows<double>(world, agents, count, out, stride, [&](World& it, Agents ids, std::span<double> results) {
        return it.evaluate(ids, text_of(expression, "expression"), ids_of(targets, targets ? count : 0), results);
    });
}

mst_status mst_world_why(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size) {
    return with_world(world, [&](World& it) { give_text(it.why(AgentId{agent}), out, capacity, size); });
}

mst_status mst_world_start_tracing(mst_world* world, size_t capacity, const mst_agent* agents, size_t count) {
    return with_world(world, [&](World& it) { it.start_tracing(capacity, ids_of(agents, count)); });
}

mst_status mst_world_stop_tracing(mst_world* world) {
    return with_world(world, [&](World& it) { it.stop_tracing(); });
}

mst_status mst_world_trace(mst_world* world, uint64_t skip, mst_trace_record* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.trace(skip)); });
}

mst_status mst_world_set_label(mst_world* world, mst_agent agent, const char* text) {
    return with_world(world, [&](World& it) { it.set_label(AgentId{agent}, text_of(text, "text")); });
}

mst_status mst_world_get_label(mst_world* world, mst_agent agent, char* out, size_t capacity, size_t* size) {
    return with_world(world, [&](World& it) { give_text(it.label(AgentId{agent}), out, capacity, size); });
}
