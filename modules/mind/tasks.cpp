module mindstack.mind;

import mindstack.std;

namespace mindstack {
namespace {

/// The Task hooks that are running on this thread, innermost first. There are several if one ticks another World.
struct RunningHook {
    const Thinker* thinker;
    const RunningHook* outer;
};
thread_local const RunningHook* running_hooks = nullptr;

/// A Task's `stop` or `suspend` may run inside its State's hook, and so reach that context while a lane is half
/// changed.
bool refuses_from_task_hook(Thinker& thinker) {
    const RunningHook* hook = running_hooks;
    while (hook != nullptr && hook->thinker != &thinker) hook = hook->outer;
    if (hook != nullptr) thinker.report(EventKind::refused, "tasks cannot be added or cleared from a Task's hook");
    return hook != nullptr;
}

} // namespace

template <class Hook>
bool Thinker::run_task_hook(std::uint32_t task, Hook hook) {
    TaskNode& node = chunk->tasks[task];
    const Scoped why(cause, node.name);
    const Scoped place(where, node.where);
    const Scoped no_nesting(nests_replies, false);
    const Scoped<const Message*> no_message(message, nullptr);
    const RunningHook running{this, running_hooks};
    const Scoped innermost(running_hooks, &running);
    return guarded([&] {
        ObjectPool& objects = chunk->objects_of(blueprint, node.factory);
        if (node.object == no_index) node.object = objects.create();
        TaskContext ctx(*this, task);
        if (Persistent* object = objects[node.object]) hook(static_cast<Task&>(*object), ctx);
    });
}

TaskId Thinker::add_task(Placement placement, std::uint32_t lane, Symbol name, const Arguments& arguments,
                         TaskOptions options) {
    if (refuses_from_task_hook(*this) || !accepts("a task", arguments.number, arguments.position)) return TaskId::none;
    Extras& more = extras();
    if (!name || !(options.timeout >= 0) || more.task_count >= Mind::max_tasks) {
        report(EventKind::refused, !name                  ? "a task needs a name"
                                   : options.timeout >= 0 ? cat("the agent already has ", Mind::max_tasks, " tasks")
                                                          : "a task's timeout cannot be negative");
        return TaskId::none;
    }
    if (const std::uint32_t front = front_task(lane); front != no_index) {
        if (placement == Placement::push) suspend_task(front);
        if (placement == Placement::replace) end_task(front, TaskOutcome::cancelled);
    }
    const TaskId id{next_serial()};
    const std::uint32_t task = chunk->tasks.add({.owner = mind->top,
                                                 .factory = blueprint.task_factory.find(name),
                                                 .id = id,
                                                 .name = name,
                                                 .text = intern(arguments.text),
                                                 .subject = arguments.subject,
                                                 .position = arguments.position,
                                                 .number = arguments.number,
                                                 .timeout = options.timeout,
                                                 .where = where,
                                                 .lane = static_cast<std::uint8_t>(lane),
                                                 .keep = options.keep});
    if (placement == Placement::queue)
        chunk->tasks.push_back(more.tasks, task);
    else
        chunk->tasks.push_front(more.tasks, task);
    ++more.task_count;
    return id;
}

std::uint32_t Thinker::front_task(std::uint32_t lane) const {
    const Extras* more = world.extras_of(slot);
    return more == nullptr ? no_index
                           : chunk->tasks.find(more->tasks, [&](const TaskNode& task) { return task.lane == lane; });
}

void Thinker::clear_tasks(std::uint32_t lane) {
    if (refuses_from_task_hook(*this)) return;
    for (auto task = front_task(lane); task != no_index; task = front_task(lane))
        end_task(task, TaskOutcome::cancelled);
}

void Thinker::cancel_tasks(std::uint32_t owner, bool kept_too) {
    if (mind->extras == no_index) return;
    for (std::uint32_t task = extras().tasks.first; task != no_index;) {
        const TaskNode& node = chunk->tasks[task];
        const std::uint32_t next = node.next;
        if ((owner == no_index || node.owner == owner) && (kept_too || !node.keep))
            end_task(task, TaskOutcome::cancelled);
        task = next;
    }
}

void Thinker::activate_task(std::uint32_t task) {
    TaskNode& node = chunk->tasks[task];
    if (node.started && !node.suspended) return;
    const bool resumes = node.started;
    node.started = true;
    node.suspended = false;
    node.clock = world.now - node.clock;
    if (!resumes) {
        const Scoped place(where, node.where);
        trace(TraceKind::task_start, node.name, blueprint.lanes[node.lane], 0, node.subject,
              node.position.value_or(Vec3{}));
    }
    if (node.factory == no_index)
        out.commands.add(world.task_row(slot, node, resumes ? CommandKind::task_resume : CommandKind::task_start));
    else if (!run_task_hook(task, [&](Task& code, TaskContext& ctx) { resumes ? code.resume(ctx) : code.start(ctx); }))
        end_task(task, TaskOutcome::failed);
}

void Thinker::suspend_task(std::uint32_t task) {
    TaskNode& node = chunk->tasks[task];
    if (!node.started || node.suspended) return;
    node.suspended = true;
    node.clock = world.now - node.clock;
    if (node.factory == no_index)
        out.commands.add(world.task_row(slot, node, CommandKind::task_suspend));
    else if (!run_task_hook(task, [](Task& code, TaskContext& ctx) { code.suspend(ctx); }))
        end_task(task, TaskOutcome::failed);
}

void Thinker::end_task(std::uint32_t task, TaskOutcome outcome, bool host_knows) {
    TaskNode& node = chunk->tasks[task];
    if (node.object != no_index) {
        run_task_hook(task, [&](Task& code, TaskContext& ctx) { code.stop(ctx, outcome); });
        const RunningHook destroying{this, running_hooks};
        const Scoped innermost(running_hooks, &destroying);
        chunk->objects[node.factory]->destroy(std::exchange(node.object, no_index));
    }
    if (node.started && node.factory == no_index && !host_knows)
        out.commands.add(world.task_row(slot, node, CommandKind::task_cancel));
    if (node.started)
        trace(TraceKind::task_end, node.name, words::task_outcomes[static_cast<std::size_t>(outcome)].symbol);
    node.outcome = outcome;
    chunk->tasks.unlink(extras().tasks, task);
    chunk->tasks.push_back(extras().ended_tasks, task);
    unsettled_ = true;
}

void Thinker::finish_host_task(TaskId task, TaskOutcome outcome) {
    if (mind->extras == no_index) return;
    const std::uint32_t found = chunk->tasks.find(extras().tasks, [&](const TaskNode& node) {
        return node.id == task && node.started && node.factory == no_index;
    });
    if (found == no_index) return;
    end_task(found, outcome, true);
    // The owner hears at its next think, so that a report runs no hooks.
    unsettled_ = false;
}

void Thinker::run_tasks() {
    const auto busy_lanes = [&] {
        std::uint32_t lanes = 0;
        chunk->tasks.each(extras().tasks, [&](const TaskNode& task) { lanes |= 1U << task.lane; });
        return lanes;
    };
    const auto each_front = [&](auto visit) {
        for (std::uint32_t lanes = busy_lanes(), lane = 0; lanes != 0; lanes >>= 1, ++lane) {
            const std::uint32_t task = (lanes & 1) != 0 ? front_task(lane) : no_index;
            if (task == no_index) continue;
            activate_task(task);
            if (front_task(lane) == task) visit(task);
            settle();
        }
    };
    const std::uint32_t steps_before = steps;
    each_front([&](std::uint32_t task) {
        const TaskNode& node = chunk->tasks[task];
        TaskStatus status = TaskStatus::running;
        if (node.factory != no_index &&
            !run_task_hook(task, [&](Task& code, TaskContext& ctx) { status = code.think(ctx); }))
            status = TaskStatus::failed;
        if (status != TaskStatus::running)
            end_task(task, status == TaskStatus::succeeded ? TaskOutcome::succeeded : TaskOutcome::failed);
        else if (node.timeout > 0 && world.now - node.clock >= node.timeout * (1 - 1e-9))
            end_task(task, TaskOutcome::timed_out);
    });
    // What follows a task that has just ended starts now, so that no lane stands idle for a think.
    if (steps != steps_before || !extras().ended_tasks.empty()) each_front([](std::uint32_t) {});
}

bool Thinker::deliver_task_ending() {
    if (mind->extras == no_index) return false;
    Extras& more = extras();
    const std::uint32_t task =
        chunk->tasks.find(more.ended_tasks, [&](const TaskNode& node) { return node.owner == mind->top; });
    if (task == no_index || !spend(chunk->tasks[task].name)) return false;
    const TaskNode node = chunk->tasks[task];
    chunk->tasks.unlink(more.ended_tasks, task);
    chunk->tasks.release(task);
    --more.task_count;
    cause = words::task_messages[static_cast<std::size_t>(node.outcome)].symbol;
    where = top_type().where;
    top_type().on_task_finished(*this, {node.id, node.name, blueprint.lanes[node.lane], node.outcome});
    return true;
}

void Thinker::forget_task_endings(std::uint32_t owner) {
    if (mind->extras == no_index) return;
    Extras& more = extras();
    const auto owned = [&](const TaskNode& node) { return node.owner == owner; };
    for (std::uint32_t task = 0; (task = chunk->tasks.find(more.ended_tasks, owned)) != no_index; --more.task_count) {
        chunk->tasks.unlink(more.ended_tasks, task);
        chunk->tasks.release(task);
    }
}

TaskId TaskContext::task() const { return thinker().chunk->tasks[task_].id; }

Arguments TaskContext::arguments() const {
    const TaskNode& node = thinker().chunk->tasks[task_];
    return {node.text, node.number, thinker().world.agents.if_alive(node.subject), node.position};
}

double TaskContext::elapsed() const {
    const TaskNode& node = thinker().chunk->tasks[task_];
    return node.suspended ? node.clock : thinker().world.now - node.clock;
}

} // namespace mindstack
