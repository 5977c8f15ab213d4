module mindstack.world;

import mindstack.std;
import :calls;

// What the host drains from agents, and its answers.
namespace mindstack {
namespace {

/// `answer_at(row)` gives each of the `count` answers.
template <class AnswerAt>
void take_answers(Gate& gate, std::span<const std::uint64_t> ids, std::size_t count, AnswerAt answer_at) {
    gate.change([&](Simulation& simulation) {
        if (ids.size() != count) refuse_argument(cat("there are ", ids.size(), " queries, but ", count, " answers"));
        for (std::size_t row = 0; row < count; ++row) {
            const QueryAnswer answer = answer_at(row);
            if (!(answer.fraction >= 0 && answer.fraction <= 1))
                refuse_argument(cat("answer ", row, " must be from 0 to 1, not ", answer.fraction));
            if (!is_finite(answer.length) || answer.length < 0 || (answer.has_position && !is_finite(answer.position)))
                refuse_argument(cat("answer ", row, " needs a finite position, and a finite length of at least 0"));
        }
        each_warmed(
            simulation.storage(), ids,
            [&](std::size_t row) { take_answer(simulation.storage(), ids[row], answer_at(row)); },
            [](Slot, const Chunk& chunk, const Faculties& faculties) {
                prefetch(chunk.sightings, faculties.sightings);
                prefetch(chunk.signals, faculties.signals);
            });
    });
}

} // namespace

std::span<const Command> World::drain_commands(std::size_t most) {
    return gate_.change([&](Simulation& simulation) { return simulation.outbox().commands.drain(most); });
}
void World::drain_commands_into(std::vector<Command>& out) {
    gate_.change([&](Simulation& simulation) { simulation.outbox().commands.drain_into(out); });
}
std::span<const Query> World::drain_queries(std::size_t most) {
    return gate_.change([&](Simulation& simulation) { return simulation.outbox().queries.drain(most); });
}
std::span<const Event> World::drain_events(std::size_t most) {
    return gate_.change([&](Simulation& simulation) {
        report_losses(simulation.storage(), simulation.outbox().events);
        // One that was loaded from a save, or reported for a batch, has no label yet.
        const std::span<Event> waiting = simulation.outbox().events.waiting();
        for (Event& event : waiting.first(std::min(most, waiting.size())))
            if (event.label.empty()) event.label = simulation.storage().label_of(event.agent);
        return simulation.outbox().events.drain(most);
    });
}

std::span<const TransitionInfo> World::drain_transitions(std::size_t most) {
    return gate_.change([&](Simulation& simulation) { return simulation.outbox().transitions.drain(most); });
}

std::size_t World::waiting_transitions() const { return gate_.read().outbox().transitions.waiting().size(); }
std::size_t World::waiting_commands() const { return gate_.read().outbox().commands.waiting().size(); }
std::size_t World::waiting_queries() const { return gate_.read().outbox().queries.waiting().size(); }

std::size_t World::waiting_events() const {
    const Backlog<Event>& events = gate_.read().outbox().events;
    return events.waiting().size() + (events.dropped != 0 ? 1 : 0) + (gate_.storage().names.has_untold_loss() ? 1 : 0);
}

std::vector<Symbol> World::lanes() const {
    const NameList& lanes = gate_.storage().blueprint.lanes;
    std::vector<Symbol> names(lanes.size());
    for (std::uint32_t at = 0; at < lanes.size(); ++at) names[at] = lanes[at];
    return names;
}

void World::finish_task(TaskId task, TaskOutcome outcome) { finish_tasks({&task, 1}, {&outcome, 1}); }

void World::finish_tasks(std::span<const TaskId> tasks, std::span<const TaskOutcome> outcomes) {
    gate_.change([&](Simulation& simulation) {
        if (outcomes.size() != 1 && outcomes.size() != tasks.size())
            refuse_argument(cat("there are ", tasks.size(), " tasks, but ", outcomes.size(), " outcomes"));
        for (const TaskOutcome outcome : outcomes)
            if (outcome != TaskOutcome::succeeded && outcome != TaskOutcome::failed)
                refuse_argument("a host reports a task as succeeded or failed");
        const auto finish = [&](std::size_t row) {
            if (const auto slot = static_cast<Slot>(tasks[row]); simulation.storage().agents.live.contains(slot))
                simulation.visit(slot, [&](Thinker& thinker) {
                    thinker.tasks().finish_for_host(tasks[row], outcomes[outcomes.size() == 1 ? 0 : row]);
                });
        };
        each_warmed(simulation.storage(), tasks, finish, [](Slot, const Chunk& chunk, const Faculties& faculties) {
            prefetch(chunk.tasks, faculties.tasks.first);
            prefetch(chunk.tasks, faculties.ended_tasks);
        });
    });
}

std::vector<Command> World::open_host_tasks() const {
    return rows_of_open_tasks(gate_.storage(), gate_.read().outbox().commands.waiting());
}

void World::answer_queries(std::span<const std::uint64_t> ids, std::span<const float> fractions) {
    take_answers(gate_, ids, fractions.size(),
                 [&](std::size_t row) { return QueryAnswer{.fraction = fractions[row]}; });
}

void World::give_answers(std::span<const std::uint64_t> ids, std::span<const QueryAnswer> answers) {
    take_answers(gate_, ids, answers.size(), [&](std::size_t row) { return answers[row]; });
}

void World::set_query_budget(std::uint32_t queries) {
    gate_.change([&](Simulation& simulation) { simulation.host().surroundings.inquiry.budget = queries; });
}

} // namespace mindstack
