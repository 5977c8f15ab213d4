module mindstack.world;

import mindstack.std;
import :calls;

// What the host drains from agents, and its answers.
namespace mindstack {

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
        return simulation.outbox().events.drain(most);
    });
}

std::size_t World::waiting_commands() const { return gate_.read().outbox().commands.waiting().size(); }
std::size_t World::waiting_queries() const { return gate_.read().outbox().queries.waiting().size(); }

std::size_t World::waiting_events() const {
    const Backlog<Event>& events = gate_.read().outbox().events;
    return events.waiting().size() + (events.dropped != 0 ? 1 : 0) + (gate_.storage().names.has_untold_loss() ? 1 : 0);
}

void World::finish_task(TaskId task, TaskOutcome outcome) {
    gate_.change([&](Simulation& simulation) {
        if (outcome != TaskOutcome::succeeded && outcome != TaskOutcome::failed)
            refuse_argument("a host reports a task as succeeded or failed");
        if (const auto slot = static_cast<Slot>(task); simulation.storage().agents.live.contains(slot))
            simulation.visit(slot, [&](Thinker& thinker) { thinker.tasks().finish_for_host(task, outcome); });
    });
}

std::vector<Command> World::open_host_tasks() const {
    return rows_of_open_tasks(gate_.storage(), gate_.read().outbox().commands.waiting());
}

void World::answer_queries(std::span<const std::uint64_t> ids, std::span<const float> fractions) {
    gate_.change([&](Simulation& simulation) {
        if (ids.size() != fractions.size())
            refuse_argument(cat("there are ", ids.size(), " queries, but ", fractions.size(), " answers"));
        for (std::size_t row = 0; row < ids.size(); ++row)
            if (!(fractions[row] >= 0 && fractions[row] <= 1))
                refuse_argument(cat("answer ", row, " must be from 0 to 1, not ", fractions[row]));
        for (std::size_t row = 0; row < ids.size(); ++row) take_answer(simulation.storage(), ids[row], fractions[row]);
    });
}

} // namespace mindstack
