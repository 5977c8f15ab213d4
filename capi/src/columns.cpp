// Reading and writing one column of many agents at once.
#include "bulk.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

template <class Item, class Row, class Read>
mst_status get_column(mst_world* world, const mst_agent* agents, std::size_t count, Row* out, std::size_t stride,
                      Read read, const char* function = __builtin_FUNCTION()) {
    return get_rows<Item>(world, agents, count, out, stride, read, function);
}

template <class Item, class Row, class Write>
mst_status set_column(mst_world* world, const mst_agent* agents, std::size_t count, const Row* rows, std::size_t stride,
                      Write write, const char* function = __builtin_FUNCTION()) {
    const auto body = [&](World& it) {
        const Agents ids = ids_of(agents, count);
        return std::invoke(write, it, ids, packed<Item>(rows, count, stride, "the array of rows", world->scratch[0]));
    };
    return with_world(world, body, function);
}

} // namespace

mst_status mst_world_get_keys(mst_world* world, const mst_agent* agents, size_t count, uint64_t* out, size_t stride) {
    return get_column<std::uint64_t>(world, agents, count, out, stride, &World::keys);
}

mst_status mst_world_get_positions(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                   size_t stride) {
    return get_column<Vec3>(world, agents, count, out, stride, &World::positions);
}

mst_status mst_world_get_facings(mst_world* world, const mst_agent* agents, size_t count, mst_vec3* out,
                                 size_t stride) {
    return get_column<Vec3>(world, agents, count, out, stride, &World::facings);
}

mst_status mst_world_get_lights(mst_world* world, const mst_agent* agents, size_t count, float* out, size_t stride) {
    return get_column<float>(world, agents, count, out, stride, &World::lights);
}

mst_status mst_world_get_values(mst_world* world, const mst_agent* agents, size_t count, const char* name, float* out,
                                size_t stride) {
    return get_column<float>(world, agents, count, out, stride, [&](World& it, Agents ids, std::span<float> column) {
        return it.values(ids, text_of(name, "name"), column);
    });
}

mst_status mst_world_have_tag(mst_world* world, const mst_agent* agents, size_t count, const char* tag, mst_bool* out,
                              size_t stride) {
    return get_column<std::uint8_t>(world, agents, count, out, stride, [&](World& it, Agents ids, auto column) {
        return it.have_tag(ids, text_of(tag, "tag"), column);
    });
}

mst_status mst_world_get_factions(mst_world* world, const mst_agent* agents, size_t count, mst_symbol* out,
                                  size_t stride) {
    return get_column<Symbol>(world, agents, count, out, stride, &World::factions);
}

mst_status mst_world_get_alert_levels(mst_world* world, const mst_agent* agents, size_t count, double* out,
                                      size_t stride) {
    return get_column<double>(world, agents, count, out, stride, &World::alert_levels);
}

mst_status mst_world_get_top_states(mst_world* world, const mst_agent* agents, size_t count, mst_state_info* out,
                                    size_t stride) {
    return get_column<StateInfo>(world, agents, count, out, stride, &World::top_states);
}

mst_status mst_world_set_positions(mst_world* world, const mst_agent* agents, size_t count, const mst_vec3* positions,
                                   size_t stride) {
    return set_column<Vec3>(world, agents, count, positions, stride, &World::set_positions);
}

mst_status mst_world_set_facings(mst_world* world, const mst_agent* agents, size_t count, const mst_vec3* facings,
                                 size_t stride) {
    return set_column<Vec3>(world, agents, count, facings, stride, &World::set_facings);
}

mst_status mst_world_set_lights(mst_world* world, const mst_agent* agents, size_t count, const float* lights,
                                size_t stride) {
    return set_column<float>(world, agents, count, lights, stride, &World::set_lights);
}

mst_status mst_world_set_values(mst_world* world, const mst_agent* agents, size_t count, const char* name,
                                const float* values, size_t stride) {
    return set_column<float>(world, agents, count, values, stride, [&](World& it, Agents ids, auto column) {
        return it.set_values(ids, text_of(name, "name"), column);
    });
}

mst_status mst_world_set_alert_levels(mst_world* world, const mst_agent* agents, size_t count, const double* levels,
                                      size_t stride) {
    return set_column<double>(world, agents, count, levels, stride, &World::set_alert_levels);
}

mst_status mst_world_set_tags(mst_world* world, const mst_agent* agents, size_t count, const char* tag,
                              mst_bool present) {
    return with_world(world,
                      [&](World& it) { return it.set_tags(ids_of(agents, count), text_of(tag, "tag"), present != 0); });
}

mst_status mst_world_set_factions(mst_world* world, const mst_agent* agents, size_t count, const char* faction) {
    return with_world(
        world, [&](World& it) { return it.set_factions(ids_of(agents, count), optional_text(faction, "faction")); });
}

mst_status mst_world_set_think_interval(mst_world* world, const mst_agent* agents, size_t count, double interval,
                                        const float* phases, size_t stride) {
    return with_world(world, [&](World& it) {
        return it.set_think_interval(ids_of(agents, count), interval,
                                     packed<float>(phases, phases ? count : 0, stride, "phases", world->scratch[0]));
    });
}

mst_status mst_world_set_dormant(mst_world* world, const mst_agent* agents, size_t count, mst_bool dormant) {
    return with_world(world, [&](World& it) { return it.set_dormant(ids_of(agents, count), dormant != 0); });
}
