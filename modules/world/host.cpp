module mindstack.world;

import mindstack.std;

// What the host tells agents, and what it drains from them.
namespace mindstack {

Skipped World::send(std::span<const AgentId> agents, std::span<const Message> messages, std::span<const Name> names,
                    bool priority) {
    Simulation& simulation = idle();
    if (messages.size() != 1) require_same_length(agents.size(), messages.size());
    for (std::size_t row = 0; row < std::min(agents.size(), messages.size()); ++row) {
        simulation.require_finite(agents[row], "message's number or position", messages[row].number,
                                  messages[row].position);
        if (!messages[row].name) refuse_argument("a message needs a name");
    }
    simulation.intern(names);
    return simulation.act_on_each(agents, [&](std::size_t row, Thinker& thinker) {
        const Message& message = messages[messages.size() == 1 ? 0 : row];
        priority ? thinker.inbox().send_priority(message) : thinker.inbox().post(message);
    });
}

void World::post(AgentId agent, Name message, const Payload& payload) {
    idle().slot(agent);
    send({&agent, 1}, std::array{Message{payload, message.symbol}}, {&message, 1}, false);
}
void World::send_priority(AgentId agent, Name message, const Payload& payload) {
    idle().slot(agent);
    send({&agent, 1}, std::array{Message{payload, message.symbol}}, {&message, 1}, true);
}
Skipped World::post(std::span<const AgentId> agents, std::span<const Message> messages) {
    return send(agents, messages, {}, false);
}
Skipped World::send_priority(std::span<const AgentId> agents, std::span<const Message> messages) {
    return send(agents, messages, {}, true);
}

void World::control_machine(AgentId agent, std::string_view command) {
    if (!is_utf8(command)) refuse_argument("a command must be UTF-8");
    StateInfo top;
    top_states({&agent, 1}, {&top, 1});
    simulation_->slot(agent);
    if (top.kind != StateKind::machine)
        refuse_argument(cat("the top State of ", simulation_->describe(agent), " is not a Machine"));
    simulation_->act_on(agent, compile_control(simulation_->storage, command));
}

void World::fix_draws(const FixedDraws& draws) {
    if (draws.fraction && !(*draws.fraction >= 0 && *draws.fraction <= 1))
        refuse_argument("a fixed fraction must be from 0 to 1");
    idle().storage.draws = draws;
}

std::span<const Command> World::drain_commands(std::size_t most) { return idle().outbox().commands.drain(most); }
void World::drain_commands_into(std::vector<Command>& out) { idle().outbox().commands.drain_into(out); }
std::span<const Query> World::drain_queries(std::size_t most) { return idle().outbox().queries.drain(most); }
std::size_t World::waiting_commands() const { return idle().outbox().commands.waiting().size(); }
std::size_t World::waiting_queries() const { return idle().outbox().queries.waiting().size(); }

std::size_t World::waiting_events() const {
    const Backlog<Event>& events = idle().outbox().events;
    return events.waiting().size() + (events.dropped != 0 ? 1 : 0) +
           (simulation_->storage.names.has_untold_loss() ? 1 : 0);
}

std::span<const Event> World::drain_events(std::size_t most) {
    Backlog<Event>& events = idle().outbox().events;
    const auto report = [&](std::string message) {
        const Scoped room(events.limit, events.waiting().size() + 1);
        events.add({.kind = EventKind::dropped, .time = time(), .message = std::move(message)});
    };
    if (NameTable& names = simulation_->storage.names; names.has_untold_loss()) {
        names.mark_loss_told();
        report(cat("a World keeps at most ", NameTable::max_bytes >> 20,
                   " MiB of names, so new ones now have a Symbol but no text; put what varies in a number"));
    }
    if (const std::size_t dropped = std::exchange(events.dropped, 0); dropped != 0)
        report(cat(dropped, " more events were dropped; drain them more often, or raise max_events"));
    return events.drain(most);
}

void World::finish_task(TaskId task, TaskOutcome outcome) {
    Simulation& simulation = idle();
    if (outcome != TaskOutcome::succeeded && outcome != TaskOutcome::failed)
        refuse_argument("a host reports a task as succeeded or failed");
    const auto slot = static_cast<Slot>(task);
    if (!simulation.storage.agents.live.contains(slot)) return;
    simulation.act_on(simulation.storage.agents.id(slot),
                      [&](Thinker& thinker) { thinker.tasks().finish_for_host(task, outcome); });
}

std::vector<Command> World::open_host_tasks() const {
    const Simulation& simulation = idle();
    const Storage& storage = simulation.storage;
    std::unordered_set<TaskId> unannounced;
    for (const Command& row : simulation.outbox().commands.waiting())
        if (row.kind == CommandKind::task_start) unannounced.insert(row.task);
    std::vector<Command> rows;
    storage.agents.live.each([&](Slot slot) {
        const Faculties* faculties = storage.faculties_of(slot);
        if (faculties == nullptr) return;
        storage.chunk_of(slot).tasks.each(faculties->tasks, [&](const TaskNode& task) {
            if (task.factory != no_index || !task.started || unannounced.contains(task.id)) return;
            rows.push_back(task_row(storage.agents, slot, task, CommandKind::task_start));
            if (task.suspended) rows.push_back(task_row(storage.agents, slot, task, CommandKind::task_suspend));
        });
    });
    return rows;
}

void World::answer_queries(std::span<const std::uint64_t> ids, std::span<const float> fractions) {
    Storage& storage = idle().storage;
    if (ids.size() != fractions.size())
        refuse_argument(cat("there are ", ids.size(), " queries, but ", fractions.size(), " answers"));
    for (std::size_t row = 0; row < ids.size(); ++row)
        if (!(fractions[row] >= 0 && fractions[row] <= 1))
            refuse_argument(cat("answer ", row, " must be from 0 to 1, not ", fractions[row]));
    for (std::size_t row = 0; row < ids.size(); ++row) take_answer(storage, ids[row], fractions[row]);
}

void World::raise_alert_to(AgentId agent, double level) {
    idle().require_finite(agent, "alert level", level);
    simulation_->act_on(agent, [&](Thinker& thinker) { thinker.alert().raise_to(level); });
}

void World::add_alert(AgentId agent, double amount, AgentId source) {
    idle().require_finite(agent, "alert amount", amount);
    simulation_->act_on(agent, [&](Thinker& thinker) { thinker.alert().add(amount, source); });
}

void World::set_enemy(AgentId agent, AgentId enemy) {
    if (enemy != AgentId::none) idle().slot(enemy);
    idle().act_on(agent, [&](Thinker& thinker) { thinker.alert().set_enemy(enemy); });
}

void World::set_route(AgentId agent, std::span<const Vec3> route) {
    check_route(route);
    idle().act_on(agent, [&](Thinker& thinker) { thinker.own().set_route(route); });
}

void World::make_sound(Vec3 position, float loudness, AgentId source, Name kind, IncidentId incident) {
    Simulation& simulation = idle();
    if (!is_finite(position) || !is_finite(loudness)) refuse_argument("a sound's position and loudness must be finite");
    if (source != AgentId::none) simulation.slot(source);
    Sound noise = make_noise(simulation.storage.settings, position, loudness, source,
                             kind ? simulation.intern(kind) : words::sound.symbol);
    noise.message.incident = incident;
    simulation.outbox().sounds.add(noise);
    if (simulation.host->traces_all)
        simulation.outbox().trace.push_back({.time = time(),
                                             .agent = source,
                                             .key = simulation.storage.agents.key_of(source),
                                             .name = noise.message.name,
                                             .cause = words::host.symbol,
                                             .number = noise.range,
                                             .position = position,
                                             .kind = TraceKind::sound});
    simulation.commit();
}

void World::raise_stimulus(AgentId agent, Name kind, const Payload& payload, std::optional<float> weight) {
    Simulation& simulation = idle();
    const NameList& kinds = simulation.storage.blueprint.stimulus_names;
    const std::uint32_t found = kinds.find(kind.symbol);
    if (found == no_index) {
        const std::string near = kinds.suggest(simulation.text(kind), simulation.storage.names);
        refuse_argument(cat("there is no stimulus '", simulation.text(kind), '\'',
                            near.empty() ? "; define it in the 'stimuli' section" : near));
    }
    simulation.require_finite(agent, "stimulus", payload.number + weight.value_or(0), payload.position);
    simulation.act_on(agent, [&](Thinker& thinker) { mindstack::raise_stimulus(thinker, found, payload, weight); });
}

} // namespace mindstack
