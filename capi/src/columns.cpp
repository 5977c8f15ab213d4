// Reading and writing one column of many agents at once.
#include "bulk.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

/// As `get_rows`, but an input may call it. The handle's scratch rows are then in use, so it reads by way of the stack.
template <class Item, class Row, class Read>
mst_status get_column(mst_world* world, const mst_agent* agents, std::size_t count, Row* out, std::size_t stride,
                      Read read, const char* function = __builtin_FUNCTION()) {
    if (!is_lent_to_input(world)) return get_rows<Item>(world, agents, count, out, stride, read, function);
    const auto body = [&] {
        const Agents ids = ids_of(agents, count);
        const RowsOut rows(out, count, stride);
        std::array<Item, 64> room{};
        Skipped skipped;
        // With no agents there is still a name to check.
        for (std::size_t start = 0; start == 0 || start < count; start += room.size()) {
            const std::span<Item> column = std::span(room).first(std::min(room.size(), count - start));
            for (const std::size_t row : std::invoke(read, world->world, ids.subspan(start, column.size()), column))
                skipped.push_back(start + row);
            rows.give(column, start);
        }
        return skipped;
    };
    return attempt(body, function);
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
    return get_rows<StateInfo>(world, agents, count, out, stride, &World::top_states);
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

mst_status mst_world_shift_origin(mst_world* world, const mst_vec3* offset) {
    return with_world(world, [&](World& it) { it.shift_origin(from_c(need(offset, "offset"))); });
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
