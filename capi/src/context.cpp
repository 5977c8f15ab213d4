// What hooks and callbacks can do.
#include "context.hpp"

using namespace mindstack;
using namespace mindstack::capi;

namespace {

template <class Body>
mst_status with_state(mst_state_context* state, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (state != nullptr && kind_of(state) != ContextKind::state)
        return fail(MST_INVALID_ARGUMENT, function, "only a State's hook may call this, with the context it was given");
    return with_context(state, [&](AgentContext& ctx) { return body(static_cast<StateContext&>(ctx)); }, function);
}

template <class Body>
mst_status with_task(mst_task_context* task, Body body, const char* function = __builtin_FUNCTION()) noexcept {
    if (task != nullptr && kind_of(task) != ContextKind::task)
        return fail(MST_INVALID_ARGUMENT, function, "only a Task's hook may call this, with the context it was given");
    return with_context(task, [&](AgentContext& ctx) { body(static_cast<TaskContext&>(ctx)); }, function);
}

mst_status verdict(bool accepted) {
    return accepted ? MST_OK : fail(MST_REFUSED, nullptr, "the request was refused; the World's events say why");
}

std::optional<Stance> stance_of(std::uint32_t stance) {
    return stance == MST_STANCE_ANY ? std::nullopt : std::optional(choice(stance, Stance::enemy, "stance"));
}

NeighborFilter filter_of(const char* tag, std::uint32_t stance) {
    return {optional_text(tag, "tag"), stance_of(stance)};
}

/// The names of a filter's tags. They are not on the heap, since a warm tick allocates nothing.
class TagNames {
public:
    TagNames(const char* const* tags, std::size_t count, std::string_view what) {
        if (count > names_.size()) refuse(what, cat("has more than ", names_.size(), " names"), MST_LIMIT);
        for (const char* tag : items(tags, count, what)) names_.at(count_++) = text_of(tag, "a tag");
    }
    std::span<const Name> all() const { return {names_.data(), count_}; }

private:
    std::array<Name, 64> names_;
    std::size_t count_ = 0;
};

std::optional<Payload> given(const mst_payload* payload) {
    return payload == nullptr ? std::nullopt : std::optional(from_c(payload));
}

template <class Add>
mst_status add_task(mst_state_context* state, Add add, const char* lane, const char* name,
                    const mst_arguments* arguments, const mst_task_options* options, mst_task* out,
                    const char* function = __builtin_FUNCTION()) {
    const auto body = [&](StateContext& ctx) {
        const mst_task_options chosen = read_def(options);
        const TaskId task = (ctx.*add)(text_of(lane, "lane"), text_of(name, "name"), from_c(arguments),
                                       TaskOptions{chosen.timeout, chosen.keep != 0});
        if (out != nullptr) *out = to_c(task);
        return verdict(task != TaskId::none);
    };
    return with_state(state, body, function);
}

} // namespace

mst_status mst_context_get_info(mst_context* context, mst_context_info* out, size_t out_size) {
    return with_context(context, [&](AgentContext& ctx) {
        const AgentId self = ctx.self();
        give_struct(out, out_size,
                    {.self = to_c(self),
                     .key = ctx.key(self),
                     .time = ctx.time(),
                     .dt = ctx.dt(),
                     .alert_level = ctx.alert_level(self),
                     .up = to_c(ctx.up()),
                     .units_per_metre = ctx.units_per_metre(),
                     .alert_index = ctx.alert_index()});
    });
}

mst_status mst_context_get_memory(mst_context* context, mst_memory* out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = to_c(ctx.memory()); });
}

mst_status mst_context_observe(mst_context* context, mst_agent agent, mst_observation* out, size_t out_size) {
    return with_agent(context, agent, [&](AgentContext& ctx, AgentId other) {
        give_struct(out, out_size,
                    {.key = ctx.key(other),
                     .alert_level = ctx.alert_level(other),
                     .position = to_c(ctx.position(other)),
                     .facing = to_c(ctx.facing(other)),
                     .stance = static_cast<std::uint32_t>(ctx.stance_towards(other)),
                     .is_seen = ctx.sees(other)});
    });
}

mst_status mst_context_has_tag(mst_context* context, mst_agent agent, const char* tag, mst_bool* out) {
    return with_agent(context, agent, [&](AgentContext& ctx, AgentId other) {
        need(out, "out") = ctx.has_tag(other, text_of(tag, "tag"));
    });
}

mst_status mst_context_get_value(mst_context* context, mst_agent agent, const char* name, float* out) {
    return with_agent(context, agent, [&](AgentContext& ctx, AgentId other) {
        need(out, "out") = ctx.value(other, text_of(name, "name"));
    });
}

mst_status mst_context_set_tag(mst_context* context, const char* tag, mst_bool present) {
    return with_context(context, [&](AgentContext& ctx) { ctx.set_tag(text_of(tag, "tag"), present != 0); });
}

mst_status mst_context_set_value(mst_context* context, const char* name, float number) {
    return with_context(context, [&](AgentContext& ctx) { ctx.set_value(text_of(name, "name"), number); });
}

mst_status mst_context_get_tuning(mst_context* context, const char* key, double* out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = ctx.tuning(text_of(key, "key")); });
}

mst_status mst_context_random(mst_context* context, double* out) {
    return with_context(context, [&](AgentContext& ctx) {
        need(out, "out");
        *out = ctx.random();
    });
}

mst_status mst_context_text(mst_context* context, mst_symbol symbol, const char** out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = terminated(ctx.text(Symbol{symbol})); });
}

mst_status mst_context_heading(mst_context* context, double degrees, mst_vec3* out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = to_c(ctx.heading(degrees)); });
}

mst_status mst_context_route(mst_context* context, mst_vec3* out, size_t capacity, size_t* count) {
    return with_context(context, [&](AgentContext& ctx) { ListOut(out, capacity, count).give(ctx.route()); });
}

// Neighbors

mst_status mst_context_neighbors(mst_context* context, const char* tag, uint32_t stance, mst_agent* out,
                                 size_t capacity, size_t* count) {
    return with_context(
        context, [&](AgentContext& ctx) { ListOut(out, capacity, count).give(ctx.neighbors(filter_of(tag, stance))); });
}

mst_status mst_context_nearest_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out) {
    return with_context(
        context, [&](AgentContext& ctx) { need(out, "out") = to_c(ctx.nearest_neighbor(filter_of(tag, stance))); });
}

mst_status mst_context_random_neighbor(mst_context* context, const char* tag, uint32_t stance, mst_agent* out) {
    return with_context(context, [&](AgentContext& ctx) {
        need(out, "out");
        *out = to_c(ctx.random_neighbor(filter_of(tag, stance)));
    });
}

mst_status mst_context_nearest_seen(mst_context* context, mst_agent* out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = to_c(ctx.nearest_seen()); });
}

mst_status mst_context_neighbors_with(mst_context* context, const char* const* tags, size_t tag_count,
                                      const char* const* without_tags, size_t without_count, uint32_t stance,
                                      mst_agent* out, size_t capacity, size_t* count) {
    return with_context(context, [&](AgentContext& ctx) {
        const TagNames required(tags, tag_count, "tags"), forbidden(without_tags, without_count, "without_tags");
        ListOut(out, capacity, count).give(ctx.neighbors_with(required.all(), forbidden.all(), stance_of(stance)));
    });
}

// The blackboard, world values, relations and claims

mst_status mst_context_recall(mst_context* context, const char* entry, mst_recollection* out) {
    return with_context(context, [&](AgentContext& ctx) {
        need(out, "out");
        *out = to_c(ctx.recall(text_of(entry, "entry")));
    });
}

mst_status mst_context_remember(mst_context* context, const char* entry, mst_agent agent, const mst_vec3* position) {
    const auto write = [&](AgentContext& ctx, AgentId subject = AgentId::none) {
        const Name name = text_of(entry, "entry");
        if (agent == 0 || ctx.is_alive(subject)) ctx.remember(name, subject, optional_vector(position));
    };
    return agent == 0 ? with_context(context, write) : with_agent(context, agent, write);
}

mst_status mst_context_get_world_value(mst_context* context, const char* name, double* out) {
    return with_context(context, [&](AgentContext& ctx) {
        need(out, "out");
        *out = ctx.world_value(text_of(name, "name"));
    });
}

mst_status mst_context_set_world_value(mst_context* context, const char* name, double number) {
    return with_context(context, [&](AgentContext& ctx) { ctx.set_world_value(text_of(name, "name"), number); });
}

mst_status mst_context_add_world_value(mst_context* context, const char* name, double amount) {
    return with_context(context, [&](AgentContext& ctx) { ctx.add_world_value(text_of(name, "name"), amount); });
}

mst_status mst_context_get_relation(mst_context* context, mst_agent other, const char* name, float* out) {
    return with_agent(context, other, [&](AgentContext& ctx, AgentId about) {
        need(out, "out");
        *out = ctx.relation(about, text_of(name, "name"));
    });
}

mst_status mst_context_set_relation(mst_context* context, mst_agent other, const char* name, float number) {
    return with_agent(context, other, [&](AgentContext& ctx, AgentId about) {
        ctx.set_relation(about, text_of(name, "name"), number);
    });
}

mst_status mst_context_set_stance_towards(mst_context* context, mst_agent other, uint32_t stance) {
    return with_agent(context, other, [&](AgentContext& ctx, AgentId towards) {
        ctx.set_stance_towards(towards, own_stance_of(stance));
    });
}

mst_status mst_context_claims_on(mst_context* context, mst_agent target, const char* purpose, uint32_t* out) {
    return with_agent(context, target, [&](AgentContext& ctx, AgentId claimed) {
        need(out, "out") = ctx.claims_on(claimed, optional_text(purpose, "purpose"));
    });
}

mst_status mst_context_holds_claim(mst_context* context, mst_agent target, const char* purpose, mst_bool* out) {
    return with_agent(context, target, [&](AgentContext& ctx, AgentId claimed) {
        need(out, "out") = ctx.holds_claim(claimed, optional_text(purpose, "purpose"));
    });
}

// Alert

mst_status mst_context_get_alert_threshold(mst_context* context, uint32_t rung, double* out) {
    return with_context(context, [&](AgentContext& ctx) { need(out, "out") = ctx.alert_threshold(rung); });
}

mst_status mst_context_set_alert_level(mst_context* context, double level) {
    return with_context(context, [&](AgentContext& ctx) { ctx.set_alert_level(level); });
}

mst_status mst_context_raise_alert_to(mst_context* context, double level) {
    return with_context(context, [&](AgentContext& ctx) { ctx.raise_alert_to(level); });
}

mst_status mst_context_add_alert(mst_context* context, double amount, mst_agent source) {
    return with_context(context, [&](AgentContext& ctx) { ctx.add_alert(amount, AgentId{source}); });
}

mst_status mst_context_set_enemy(mst_context* context, mst_agent enemy) {
    if (enemy == 0) return with_context(context, [&](AgentContext& ctx) { ctx.set_enemy(AgentId::none); });
    return with_agent(context, enemy, [&](AgentContext& ctx, AgentId other) {
        if (ctx.is_alive(other)) ctx.set_enemy(other);
    });
}

mst_status mst_context_set_alert_cause(mst_context* context, const char* kind, const mst_vec3* position, float weight) {
    return with_context(context, [&](AgentContext& ctx) {
        ctx.set_alert_cause(text_of(kind, "kind"), from_c(need(position, "position")), weight);
    });
}

mst_status mst_context_react(mst_context* context, const mst_stimulus* stimulus) {
    return with_context(context, [&](AgentContext& ctx) { ctx.react(from_c(need(stimulus, "stimulus"))); });
}

// Talking

mst_status mst_context_reply(mst_context* context, mst_symbol message) {
    return with_context(context, [&](AgentContext& ctx) { ctx.reply(Symbol{message}); });
}

mst_status mst_context_post(mst_context* context, mst_agent to, const char* message, const mst_payload* payload) {
    return with_agent(context, to, [&](AgentContext& ctx, AgentId other) {
        ctx.post(other, text_of(message, "message"), from_c(payload));
    });
}

mst_status mst_context_send_priority(mst_context* context, mst_agent to, const char* message,
                                     const mst_payload* payload) {
    return with_agent(context, to, [&](AgentContext& ctx, AgentId other) {
        ctx.send_priority(other, text_of(message, "message"), from_c(payload));
    });
}

mst_status mst_context_broadcast(mst_context* context, const char* message, float range, uint32_t audience,
                                 const mst_payload* payload) {
    return with_context(context, [&](AgentContext& ctx) {
        ctx.broadcast(text_of(message, "message"), range, stance_of(audience), from_c(payload));
    });
}

mst_status mst_context_raise_alarm(mst_context* context, float range, double share) {
    return with_context(context, [&](AgentContext& ctx) { ctx.raise_alarm(range, share); });
}

mst_status mst_context_make_sound(mst_context* context, float loudness, const char* kind) {
    return with_context(context, [&](AgentContext& ctx) {
        const Name name = optional_text(kind, "kind");
        name ? ctx.make_sound(loudness, name) : ctx.make_sound(loudness);
    });
}

mst_status mst_context_command(mst_context* context, const char* name, const mst_arguments* arguments) {
    return with_context(context, [&](AgentContext& ctx) { ctx.command(text_of(name, "name"), from_c(arguments)); });
}

mst_status mst_context_spawn(mst_context* context, const char* archetype, const mst_vec3* position) {
    return with_context(context, [&](AgentContext& ctx) {
        ctx.spawn(optional_text(archetype, "archetype"), optional_vector(position));
    });
}

mst_status mst_context_remove(mst_context* context, mst_agent agent) {
    return with_agent(context, agent, [&](AgentContext& ctx, AgentId other) { ctx.remove(other); });
}

mst_status mst_context_fail(mst_context* context, const char* reason) {
    return with_context(context, [&](AgentContext& ctx) { ctx.fail(text_of(reason, "reason")); });
}

// States

mst_status mst_task_options_init(mst_task_options* options, size_t size) {
    return attempt([&] { write_def(options, size, {}); });
}

mst_context* mst_state_base(mst_state_context* state) { return reinterpret_cast<mst_context*>(state); }

mst_status mst_state_get_payload(mst_state_context* state, mst_message* out) {
    return with_state(state, [&](StateContext& ctx) { need(out, "out") = to_c(ctx.payload()); });
}

mst_status mst_state_get_time_in_state(mst_state_context* state, double* out) {
    return with_state(state, [&](StateContext& ctx) { need(out, "out") = ctx.time_in_state(); });
}

mst_status mst_state_check_alert_level(mst_state_context* state, mst_bool check) {
    return with_state(state, [&](StateContext& ctx) { ctx.check_alert_level(check != 0); });
}

mst_status mst_state_push(mst_state_context* state, const char* name, const mst_payload* payload) {
    return with_state(
        state, [&](StateContext& ctx) { return verdict(ctx.push_state(text_of(name, "name"), given(payload))); });
}

mst_status mst_state_switch(mst_state_context* state, const char* name, const mst_payload* payload) {
    return with_state(
        state, [&](StateContext& ctx) { return verdict(ctx.switch_state(text_of(name, "name"), given(payload))); });
}

mst_status mst_state_supervise(mst_state_context* state, const char* name, const mst_payload* payload) {
    return with_state(state,
                      [&](StateContext& ctx) { return verdict(ctx.supervise(text_of(name, "name"), given(payload))); });
}

mst_status mst_state_end(mst_state_context* state, const char* outcome, const mst_payload* payload) {
    return with_state(state, [&](StateContext& ctx) {
        return verdict(ctx.end_state(optional_text(outcome, "outcome"), given(payload)));
    });
}

mst_status mst_state_claim(mst_state_context* state, mst_agent target, const char* purpose, float score) {
    return with_state(state,
                      [&](StateContext& ctx) { ctx.claim(AgentId{target}, text_of(purpose, "purpose"), score); });
}

mst_status mst_state_release_claims(mst_state_context* state, mst_agent target, const char* purpose) {
    return with_state(
        state, [&](StateContext& ctx) { ctx.release_claims(AgentId{target}, optional_text(purpose, "purpose")); });
}

mst_status mst_state_push_task(mst_state_context* state, const char* lane, const char* name,
                               const mst_arguments* arguments, const mst_task_options* options, mst_task* out) {
    return add_task(state, &StateContext::push_task, lane, name, arguments, options, out);
}

mst_status mst_state_queue_task(mst_state_context* state, const char* lane, const char* name,
                                const mst_arguments* arguments, const mst_task_options* options, mst_task* out) {
    return add_task(state, &StateContext::queue_task, lane, name, arguments, options, out);
}

mst_status mst_state_switch_task(mst_state_context* state, const char* lane, const char* name,
                                 const mst_arguments* arguments, const mst_task_options* options, mst_task* out) {
    return add_task(state, &StateContext::switch_task, lane, name, arguments, options, out);
}

mst_status mst_state_clear_tasks(mst_state_context* state, const char* lane) {
    return with_state(state, [&](StateContext& ctx) { ctx.clear_tasks(text_of(lane, "lane")); });
}

mst_status mst_state_front_task(mst_state_context* state, const char* lane, mst_symbol* out) {
    return with_state(state,
                      [&](StateContext& ctx) { need(out, "out") = to_c(ctx.front_task(text_of(lane, "lane"))); });
}

// Tasks

mst_context* mst_task_base(mst_task_context* task) { return reinterpret_cast<mst_context*>(task); }

mst_status mst_task_get_id(mst_task_context* task, mst_task* out) {
    return with_task(task, [&](TaskContext& ctx) { need(out, "out") = to_c(ctx.task()); });
}

mst_status mst_task_get_arguments(mst_task_context* task, mst_arguments* out) {
    return with_task(task, [&](TaskContext& ctx) {
        const Arguments arguments = ctx.arguments();
        need(out, "out") = {.text = terminated(ctx.text(arguments.text.symbol)),
                            .number = arguments.number,
                            .subject = to_c(arguments.subject),
                            .position = to_c(arguments.position.value_or(Vec3{})),
                            .has_position = arguments.position.has_value()};
    });
}

mst_status mst_task_get_elapsed(mst_task_context* task, double* out) {
    return with_task(task, [&](TaskContext& ctx) { need(out, "out") = ctx.elapsed(); });
}
