// What a host tells agents: stances, messages, alerts, routes, sounds and stimuli.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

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

// Messages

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

mst_status mst_world_set_home(mst_world* world, mst_agent agent, const mst_vec3* position, const mst_vec3* facing) {
    return with_world(world, [&](World& it) {
        it.set_home(AgentId{agent}, from_c(need(position, "position")), optional_vector(facing));
    });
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
