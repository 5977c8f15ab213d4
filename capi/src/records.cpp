// Rows and payloads, between their C and C++ forms.
#include "wrapper.hpp"

namespace mindstack::capi {
namespace {

template <class Enum>
constexpr std::uint32_t number(Enum value) {
    return static_cast<std::uint32_t>(value);
}

std::optional<Vec3> position_of(mst_vec3 position, mst_bool is_given) {
    return is_given != 0 ? std::optional(from_c(position)) : std::nullopt;
}

// The constants are cast, so a value put anywhere but at the end of a C++ enum must fail the build.
static_assert(MST_RULES_OOLITE == number(Rules::oolite) && MST_AXIS_Z == number(Axis::z) &&
              MST_FORMAT_JSON == number(TextFormat::json) && MST_SEVERITY_ERROR == number(Severity::error) &&
              MST_STANCE_ENEMY == number(Stance::enemy) && MST_STATE_TREE == number(StateKind::tree) &&
              MST_OUTCOME_CANCELLED == number(TaskOutcome::cancelled) &&
              MST_TASK_FAILED == number(TaskStatus::failed) && MST_COMMAND_REMOVED == number(CommandKind::removed) &&
              MST_COMMAND_SPAWNED == number(CommandKind::spawned) && MST_QUERY_PATH == number(QueryKind::path) &&
              MST_TRANSITION_ENEMY == number(TransitionKind::enemy) && MST_EVENT_SCRIPT == number(EventKind::script) &&
              MST_TRACE_EVENT == number(TraceKind::event) && MST_TRACE_NODE == number(TraceKind::node));

// Callbacks are lent these two without a copy, so their layouts must be the same.
#define SAME(C, Cpp, field) (offsetof(C, field) == offsetof(Cpp, field) && sizeof(C::field) == sizeof(Cpp::field))
#define COMMAND(field) SAME(mst_command, Command, field)
#define QUERY(field) SAME(mst_query, Query, field)
static_assert(sizeof(mst_command) == sizeof(Command) && COMMAND(agent) && COMMAND(key) && COMMAND(name) &&
              COMMAND(text) && COMMAND(task) && COMMAND(subject) && COMMAND(subject_key) && COMMAND(number) &&
              COMMAND(position) && COMMAND(kind) && COMMAND(has_position));
static_assert(offsetof(mst_command, padding) == offsetof(Command, lane));
static_assert(sizeof(mst_query) == sizeof(Query) && QUERY(id) && QUERY(agent) && QUERY(key) && QUERY(subject) &&
              QUERY(subject_key) && QUERY(from) && QUERY(to) && QUERY(kind));

} // namespace

mst_command to_c(const Command& command) { return __builtin_bit_cast(mst_command, command); }

mst_query to_c(const Query& query) {
    mst_query row;
    std::memcpy(&row, &query, sizeof row);
    row.padding = 0; // C++ has left it undefined.
    return row;
}

mst_transition to_c(const TransitionInfo& transition) {
    return {.time = transition.time,
            .agent = to_c(transition.agent),
            .key = transition.key,
            .name = to_c(transition.name),
            .previous = to_c(transition.previous),
            .cause = to_c(transition.cause),
            .alert_cause = to_c(transition.alert_cause),
            .subject = to_c(transition.subject),
            .subject_key = transition.subject_key,
            .position = to_c(transition.position),
            .rung = transition.rung,
            .previous_rung = transition.previous_rung,
            .kind = number(transition.kind)};
}

mst_message to_c(const Message& message) {
    return {.name = to_c(message.name),
            .payload = {.sender = to_c(message.sender),
                        .subject = to_c(message.subject),
                        .incident = to_c(message.incident),
                        .number = message.number,
                        .position = to_c(message.position.value_or(Vec3{})),
                        .has_position = message.position.has_value()}};
}

mst_stimulus to_c(const Stimulus& stimulus) {
    return {.kind = to_c(stimulus.kind),
            .subject = to_c(stimulus.subject),
            .incident = to_c(stimulus.incident),
            .add = stimulus.add,
            .raise_to = stimulus.raise_to,
            .position = to_c(stimulus.position),
            .weight = stimulus.weight,
            .makes_enemy = stimulus.makes_enemy,
            .is_new = stimulus.is_new};
}

mst_memory to_c(const Memory& memory) {
    return {.enemy = to_c(memory.enemy),
            .enemy_time = memory.enemy_time,
            .cause = to_c(memory.cause),
            .cause_subject = to_c(memory.cause_subject),
            .cause_time = memory.cause_time,
            .incident = to_c(memory.incident),
            .enemy_position = to_c(memory.enemy_position),
            .cause_position = to_c(memory.cause_position),
            .home = to_c(memory.home),
            .home_facing = to_c(memory.home_facing),
            .cause_weight = memory.cause_weight};
}

mst_recollection to_c(const Recollection& held) {
    return {.agent = to_c(held.agent),
            .time = held.time,
            .position = to_c(held.position.value_or(Vec3{})),
            .has_position = held.position.has_value()};
}

mst_relation to_c(const RelationInfo& relation) {
    return {.other = to_c(relation.other),
            .name = to_c(relation.name),
            .number = relation.number,
            .stance = relation.stance ? to_c(*relation.stance) : std::uint32_t{MST_STANCE_FACTION}};
}

mst_claim to_c(const ClaimInfo& claim) {
    return {to_c(claim.holder), to_c(claim.target), to_c(claim.purpose), to_c(claim.owner)};
}

mst_task_result to_c(const TaskResult& result) {
    return {to_c(result.task), to_c(result.name), to_c(result.lane), number(result.outcome)};
}

mst_state_info to_c(const StateInfo& state) {
    return {.name = to_c(state.name),
            .machine = to_c(state.machine),
            .activity = to_c(state.activity),
            .target = to_c(state.target),
            .kind = number(state.kind),
            .rung = state.rung,
            .entered = state.entered,
            .suspended_machines = state.suspended_machines};
}

mst_task_info to_c(const TaskInfo& task) {
    return {to_c(task.task), to_c(task.name), to_c(task.lane), to_c(task.owner), task.running, task.on_host};
}

mst_node_info to_c(const NodeInfo& node) {
    return {to_c(node.state),      to_c(node.path),  to_c(node.name), to_c(node.kind), to_c(node.text),
            to_c(node.decorators), to_c(node.where), node.index,      node.parent};
}

mst_trace_record to_c(const TraceRecord& record) {
    return {.time = record.time,
            .agent = to_c(record.agent),
            .key = record.key,
            .name = to_c(record.name),
            .detail = to_c(record.detail),
            .cause = to_c(record.cause),
            .where = to_c(record.where),
            .subject = to_c(record.subject),
            .number = record.number,
            .position = to_c(record.position),
            .kind = number(record.kind)};
}

QueryAnswer from_c(const mst_answer& answer) {
    return {answer.fraction, answer.length, from_c(answer.position), answer.has_position != 0};
}

Stimulus from_c(const mst_stimulus& stimulus) {
    return {.kind = Symbol{stimulus.kind},
            .subject = AgentId{stimulus.subject},
            .position = from_c(stimulus.position),
            .incident = IncidentId{stimulus.incident},
            .add = stimulus.add,
            .raise_to = stimulus.raise_to,
            .weight = stimulus.weight,
            .makes_enemy = stimulus.makes_enemy != 0,
            .is_new = stimulus.is_new != 0};
}

Recollection from_c(const mst_recollection& held) {
    return {.agent = AgentId{held.agent}, .position = position_of(held.position, held.has_position)};
}

Payload from_c(const mst_payload* payload) {
    if (payload == nullptr) return {};
    return {.sender = AgentId{payload->sender},
            .subject = AgentId{payload->subject},
            .position = position_of(payload->position, payload->has_position),
            .number = payload->number,
            .incident = IncidentId{payload->incident}};
}

Arguments from_c(const mst_arguments* arguments) {
    if (arguments == nullptr) return {};
    return {.text = optional_text(arguments->text, "the arguments' text"),
            .number = arguments->number,
            .subject = AgentId{arguments->subject},
            .position = position_of(arguments->position, arguments->has_position)};
}

} // namespace mindstack::capi
