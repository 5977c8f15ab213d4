// The host's reading and writing of blackboards, world values, relations and claims.
#include "bulk.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

std::span<const Name> names_of(const char* const* names, std::size_t count, std::vector<std::byte>& scratch) {
    const auto texts = items(names, count, "names");
    const std::span<Name> room = room_in<Name>(scratch, count);
    for (std::size_t row = 0; row < count; ++row) room[row] = text_of(texts[row], "one of the names");
    return room;
}

} // namespace

mst_status mst_world_blackboard_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.blackboard_names()); });
}

mst_status mst_world_world_value_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.world_value_names()); });
}

mst_status mst_world_relation_names(mst_world* world, mst_symbol* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.relation_names()); });
}

// The blackboard

mst_status mst_world_recall(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                            mst_recollection* out, size_t stride) {
    return get_rows<Recollection>(world, agents, count, out, stride, [&](World& it, Agents ids, auto column) {
        return it.recall(ids, text_of(entry, "entry"), column);
    });
}

mst_status mst_world_remember(mst_world* world, const mst_agent* agents, size_t count, const char* entry,
                              const mst_recollection* rows, size_t stride) {
    return with_world(world, [&](World& it) {
        const Agents ids = ids_of(agents, count);
        const auto given = packed<mst_recollection>(rows, count, stride, "rows", world->scratch[0]);
        const std::span<Recollection> held = room_in<Recollection>(world->scratch[1], count);
        for (std::size_t row = 0; row < count; ++row) held[row] = from_c(given[row]);
        return it.remember(ids, text_of(entry, "entry"), held);
    });
}

// World values

mst_status mst_world_get_world_values(mst_world* world, const char* const* names, size_t count, double* out,
                                      size_t stride) {
    return reading_world(world, [&](World& it) {
        const RowsOut rows(out, count, stride);
        // An unknown name must refuse the call before any row is written.
        for (const char* name : items(names, count, "names")) it.world_value(text_of(name, "one of the names"));
        for (std::size_t row = 0; row < count; ++row) {
            double number = it.world_value(std::string_view(names[row]));
            rows.give(std::span(&number, 1), row);
        }
    });
}

mst_status mst_world_set_world_values(mst_world* world, const char* const* names, size_t count, const double* numbers,
                                      size_t stride) {
    return with_world(world, [&](World& it) {
        it.set_world_values(names_of(names, count, world->scratch[0]),
                            packed<double>(numbers, count, stride, "numbers", world->scratch[1]));
    });
}

// Relations

mst_status mst_world_get_relations(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* others,
                                   const char* name, float* out, size_t stride) {
    return get_rows<float>(world, agents, count, out, stride, [&](World& it, Agents ids, auto column) {
        return it.relations(ids, ids_of(others, count, "others"), text_of(name, "name"), column);
    });
}

mst_status mst_world_set_relations(mst_world* world, const mst_agent* agents, size_t count, const mst_agent* others,
                                   const char* name, const float* numbers, size_t stride) {
    return with_world(world, [&](World& it) {
        return it.set_relations(ids_of(agents, count), ids_of(others, count, "others"), text_of(name, "name"),
                                packed<float>(numbers, count, stride, "numbers", world->scratch[0]));
    });
}

mst_status mst_world_get_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                         const mst_agent* others, uint32_t* out, size_t stride) {
    return get_rows<Stance>(world, agents, count, out, stride, [&](World& it, Agents ids, auto column) {
        return it.stances_towards(ids, ids_of(others, count, "others"), column);
    });
}

mst_status mst_world_set_stances_towards(mst_world* world, const mst_agent* agents, size_t count,
                                         const mst_agent* others, uint32_t stance) {
    return with_world(world, [&](World& it) {
        return it.set_stances_towards(ids_of(agents, count), ids_of(others, count, "others"), own_stance_of(stance));
    });
}

mst_status mst_world_relations_of(mst_world* world, mst_agent agent, mst_relation* out, size_t capacity,
                                  size_t* count) {
    return list_of(world, agent, &World::relations_of, out, capacity, count);
}

// Claims

mst_status mst_world_claims(mst_world* world, mst_agent agent, mst_claim* out, size_t capacity, size_t* count) {
    return list_of(world, agent, &World::claims, out, capacity, count);
}

mst_status mst_world_claims_on(mst_world* world, mst_agent target, mst_claim* out, size_t capacity, size_t* count) {
    return list_of(world, target, &World::claims_on, out, capacity, count);
}

mst_status mst_world_get_capacity(mst_world* world, mst_agent target, const char* purpose, uint32_t* out) {
    return with_world(world,
                      [&](World& it) { need(out, "out") = it.capacity(AgentId{target}, text_of(purpose, "purpose")); });
}

mst_status mst_world_claim(mst_world* world, mst_agent agent, mst_agent target, const char* purpose,
                           mst_bool* granted) {
    return with_world(world, [&](World& it) {
        need(granted, "granted");
        *granted = it.claim(AgentId{agent}, AgentId{target}, text_of(purpose, "purpose"));
    });
}

mst_status mst_world_release_claims(mst_world* world, mst_agent agent, mst_agent target, const char* purpose) {
    return with_world(world, [&](World& it) {
        it.release_claims(AgentId{agent}, AgentId{target}, optional_text(purpose, "purpose"));
    });
}
