// The rows that a World gives its host, and the host's answers to them.
#include "wrapper.hpp"

using namespace mindstack;
using namespace mindstack::capi;

mst_status mst_world_drain_commands(mst_world* world, mst_command* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.drain_commands(capacity)); });
}

mst_status mst_world_drain_queries(mst_world* world, mst_query* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.drain_queries(capacity)); });
}

mst_status mst_world_drain_events(mst_world* world, mst_event* out, size_t capacity, size_t* count) {
    thread_local auto& keep = lasting<KeptText>([] {});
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

mst_status mst_world_drain_transitions(mst_world* world, mst_transition* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.drain_transitions(capacity)); });
}

mst_status mst_world_lanes(mst_world* world, mst_symbol* out, size_t capacity, size_t* count) {
    return with_world(world, [&](World& it) { ListOut(out, capacity, count).give(it.lanes()); });
}

uint32_t mst_command_lane(const mst_command* row) { return row == nullptr ? 0 : row->padding; }

mst_status mst_world_finish_task(mst_world* world, mst_task task, uint32_t outcome) {
    return with_world(
        world, [&](World& it) { it.finish_task(TaskId{task}, choice(outcome, TaskOutcome::cancelled, "outcome")); });
}

mst_status mst_world_finish_tasks(mst_world* world, const mst_task* tasks, size_t count, size_t stride,
                                  const uint32_t* outcomes, size_t outcome_count) {
    return with_world(world, [&](World& it) {
        const auto given = items(outcomes, outcome_count, "outcomes");
        const std::span<TaskOutcome> chosen = room_in<TaskOutcome>(world->scratch[1], outcome_count);
        for (std::size_t row = 0; row < outcome_count; ++row)
            chosen[row] = choice(given[row], TaskOutcome::cancelled, "an outcome");
        it.finish_tasks(packed<TaskId>(tasks, count, stride, "tasks", world->scratch[0]), chosen);
    });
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

mst_status mst_world_give_answers(mst_world* world, const uint64_t* ids, size_t id_stride, const mst_answer* answers,
                                  size_t answer_stride, size_t count) {
    return with_world(world, [&](World& it) {
        const auto given = packed<mst_answer>(answers, count, answer_stride, "answers", world->scratch[1]);
        const std::span<QueryAnswer> whole = room_in<QueryAnswer>(world->scratch[2], count);
        for (std::size_t row = 0; row < count; ++row) whole[row] = from_c(given[row]);
        it.give_answers(packed<std::uint64_t>(ids, count, id_stride, "ids", world->scratch[0]), whole);
    });
}

mst_status mst_world_set_query_budget(mst_world* world, uint32_t queries) {
    return with_world(world, [&](World& it) { it.set_query_budget(queries); });
}
