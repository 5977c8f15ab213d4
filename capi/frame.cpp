// What a host does around each tick: columns in and out, messages, rows and senses.
#include <functional>

#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

using Agents = std::span<const AgentId>;

/// Has `read(agents, column)` fill a packed column of `Item`, and spreads it over the caller's rows.
template <class Item, class Row, class Read>
mst_status get_column(mst_world* world, const mst_agent* agents, std::size_t count, Row* out, std::size_t stride,
                      Read read, const char* function = __builtin_FUNCTION()) {
    const auto body = [&](World& it) {
        const Agents ids = ids_of(agents, count);
        auto* const first = reinterpret_cast<std::byte*>(items(out, count, "out").data());
        const std::size_t step = checked_stride<Row>(stride, "out");
        const std::span<Item> column = room_in<Item>(world->scratch[0], count);
        Skipped skipped = std::invoke(read, it, ids, column);
        for (std::size_t row = 0; row < count; ++row) {
            Row translated;
            if constexpr (std::is_arithmetic_v<Item>)
                translated = column[row];
            else
                translated = to_c(column[row]);
            std::memcpy(first + row * step, &translated, sizeof translated);
        }
        return skipped;
    };
    return with_world(world, body, function);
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

std::span<const Message> messages_of(mst_world& world, const mst_message* messages, std::size_t count) {
    world.messages.clear();
    for (const mst_message& message : items(messages, count, "messages"))
        world.messages.push_back({from_c(&message.payload), Symbol{message.name}});
    return world.messages;
}

template <class T>
std::optional<T> optional_of(const T* pointer) {
    return pointer == nullptr ? std::nullopt : std::optional(*pointer);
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

mst_status mst_world_get_stance(mst_world* world, const char* faction, const char* towards, uint32_t* out) {
    return with_world(world, [&](World& it) {
        need(out, "out") =
            static_cast<std::uint32_t>(it.stance(optional_text(faction, "faction"), optional_text(towards, "towards")));
    });
}

mst_status mst_world_set_stance(mst_world* world, const char* faction, const char* towards, uint32_t stance) {
    return with_world(world, [&](World& it) {
        it.set_stance(optional_text(faction, "faction"), optional_text(towards, "towards"),
                      choice(stance, Stance::enemy, "stance"));
    });
}

// Messages and rows

mst_status mst_world_post(mst_world* world, const mst_agent* agents, size_t count, const mst_message* messages,
                          size_t message_count) {
    return with_world(
        world, [&](World& it) { return it.post(ids_of(agents, count), messages_of(*world, messages, message_count)); });
}

mst_status mst_world_send_priority(mst_world* world, const mst_agent* agents, size_t count, const mst_message* messages,
                                   size_t message_count) {
    return with_world(world, [&](World& it) {
        return it.send_priority(ids_of(agents, count), messages_of(*world, messages, message_count));
    });
}

mst_status mst_world_control_machine(mst_world* world, mst_agent agent, const char* command) {
    return with_world(world, [&](World& it) { it.control_machine(AgentId{agent}, text_of(command, "command")); });
}

mst_status mst_world_fix_draws(mst_world* world, const uint32_t* roll, const double* fraction) {
    return with_world(world, [&](World& it) { it.fix_draws({optional_of(roll), optional_of(fraction)}); });
}

mst_status mst_world_drain_commands(mst_world* world, mst_command* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.drain_commands(capacity)); });
}

mst_status mst_world_drain_queries(mst_world* world, mst_query* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.drain_queries(capacity)); });
}

mst_status mst_world_drain_events(mst_world* world, mst_event* out, size_t capacity, size_t* count) {
    thread_local KeptText keep;
    return with_world(world, [&](World& it) {
        keep.clear();
        ListOut(out, capacity, count).give(it.drain_events(capacity), [](const Event& event) {
            return mst_event{.time = event.time,
                             .agent = to_c(event.agent),
                             .key = event.key,
                             .state = keep(event.state),
                             .file = keep(event.file),
                             .message = keep(event.message),
                             .text = keep(event.to_string()),
                             .line = event.line,
                             .kind = static_cast<std::uint32_t>(event.kind)};
        });
    });
}

mst_status mst_world_finish_task(mst_world* world, mst_task task, uint32_t outcome) {
    return with_world(
        world, [&](World& it) { it.finish_task(TaskId{task}, choice(outcome, TaskOutcome::cancelled, "outcome")); });
}

mst_status mst_world_open_host_tasks(mst_world* world, mst_command* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.open_host_tasks()); });
}

mst_status mst_world_answer_queries(mst_world* world, const uint64_t* ids, size_t id_stride, const float* fractions,
                                    size_t fraction_stride, size_t count) {
    return with_world(world, [&](World& it) {
        it.answer_queries(packed<std::uint64_t>(ids, count, id_stride, "ids", world->scratch[0]),
                          packed<float>(fractions, count, fraction_stride, "fractions", world->scratch[1]));
    });
}

// Alert and senses

mst_status mst_world_raise_alert_to(mst_world* world, mst_agent agent, double level) {
    return with_world(world, [&](World& it) { it.raise_alert_to(AgentId{agent}, level); });
}

mst_status mst_world_add_alert(mst_world* world, mst_agent agent, double amount, mst_agent source) {
    return with_world(world, [&](World& it) { it.add_alert(AgentId{agent}, amount, AgentId{source}); });
}

mst_status mst_world_set_enemy(mst_world* world, mst_agent agent, mst_agent enemy) {
    return with_world(world, [&](World& it) { it.set_enemy(AgentId{agent}, AgentId{enemy}); });
}

mst_status mst_world_set_route(mst_world* world, mst_agent agent, const mst_vec3* points, size_t count, size_t stride) {
    return with_world(world, [&](World& it) {
        it.set_route(AgentId{agent}, packed<Vec3>(points, count, stride, "points", world->scratch[0]));
    });
}

mst_status mst_world_make_sound(mst_world* world, const mst_vec3* position, float loudness, mst_agent source,
                                const char* kind, mst_incident incident) {
    return with_world(world, [&](World& it) {
        it.make_sound(from_c(need(position, "position")), loudness, AgentId{source}, optional_text(kind, "kind"),
                      IncidentId{incident});
    });
}

mst_status mst_world_raise_stimulus(mst_world* world, mst_agent agent, const char* kind, const mst_payload* payload,
                                    const float* weight) {
    return with_world(world, [&](World& it) {
        it.raise_stimulus(AgentId{agent}, text_of(kind, "kind"), from_c(payload), optional_of(weight));
    });
}
