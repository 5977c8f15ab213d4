module mindstack.mind;

import mindstack.std;

namespace mindstack {

Command task_row(const Population& agents, Slot slot, const TaskNode& task, CommandKind kind) {
    const Payload aim{.subject = task.subject, .position = task.position};
    Command row = make_row(agents, slot, task.name, task.text, task.number, &aim);
    row.task = task.id;
    row.kind = kind;
    row.lane = static_cast<std::uint8_t>(task.lane + 1);
    return row;
}

/// A Task's `stop` or `suspend` may run inside its State's hook, and so reach that context while a lane is half
/// changed.
bool Tasks::refuses_from_hook() {
    if (in_hook_) thinker_.report(EventKind::refused, "tasks cannot be added or cleared from a Task's hook");
    return in_hook_;
}

template <class Hook>
bool Tasks::run_hook(std::uint32_t task, Hook hook) {
    TaskNode& node = thinker_.chunk().tasks[task];
    const auto why = thinker_.because(node.name);
    const auto place = thinker_.at(node.where);
    const auto no_nesting = thinker_.inbox().nest_replies(false);
    const auto no_message = thinker_.inbox().set_message_aside();
    const Scoped running(in_hook_, true);
    return thinker_.guarded([&] {
        ObjectPool& objects = thinker_.chunk().objects.of(thinker_.blueprint().factories, node.factory);
        if (node.object == no_index) node.object = objects.create();
        TaskContext ctx(thinker_, task);
        if (Persistent* object = objects[node.object]) hook(static_cast<Task&>(*object), ctx);
    });
}

TaskId Tasks::add(Placement placement, std::uint32_t lane, Symbol name, const Arguments& arguments,
                  TaskOptions options) {
    if (refuses_from_hook() || !thinker_.accepts("a task", arguments.number, arguments.position)) return TaskId::none;
    Faculties& faculties = thinker_.faculties();
    if (!name || !(options.timeout >= 0) || faculties.task_count >= Mind::max_tasks) {
        thinker_.report(EventKind::refused, !name ? "a task needs a name"
                                            : options.timeout >= 0
                                                ? cat("the agent already has ", Mind::max_tasks, " tasks")
                                                : "a task's timeout cannot be negative");
        return TaskId::none;
    }
    if (const std::uint32_t first = front(lane); first != no_index) {
        if (placement == Placement::push) suspend(first);
        if (placement == Placement::replace) end(first, TaskOutcome::cancelled);
    }
    const TaskId id{thinker_.storage().next_serial(thinker_.slot())};
    const std::uint32_t task = thinker_.chunk().tasks.add({.owner = thinker_.mind().top,
                                                           .factory = thinker_.blueprint().task_factory.find(name),
                                                           .id = id,
                                                           .name = name,
                                                           .text = thinker_.intern(arguments.text),
                                                           .subject = arguments.subject,
                                                           .position = arguments.position,
                                                           .number = arguments.number,
                                                           .timeout = options.timeout,
                                                           .where = thinker_.where(),
                                                           .lane = static_cast<std::uint8_t>(lane),
                                                           .keep = options.keep});
    if (placement == Placement::queue)
        thinker_.chunk().tasks.push_back(faculties.tasks, task);
    else
        thinker_.chunk().tasks.push_front(faculties.tasks, task);
    ++faculties.task_count;
    return id;
}

std::uint32_t Tasks::front(std::uint32_t lane) const {
    const Faculties* faculties = thinker_.storage().faculties_of(thinker_.slot());
    return faculties == nullptr
               ? no_index
               : thinker_.chunk().tasks.find(faculties->tasks, [&](const TaskNode& task) { return task.lane == lane; });
}

void Tasks::clear(std::uint32_t lane) {
    if (refuses_from_hook()) return;
    for (auto task = front(lane); task != no_index; task = front(lane)) end(task, TaskOutcome::cancelled);
}

void Tasks::cancel(std::uint32_t owner, bool kept_too) {
    if (!thinker_.has_faculties()) return;
    for (std::uint32_t task = thinker_.faculties().tasks.first; task != no_index;) {
        const TaskNode& node = thinker_.chunk().tasks[task];
        const std::uint32_t next = node.next;
        if ((owner == no_index || node.owner == owner) && (kept_too || !node.keep)) end(task, TaskOutcome::cancelled);
        task = next;
    }
}

void Tasks::activate(std::uint32_t task) {
    TaskNode& node = thinker_.chunk().tasks[task];
    if (node.started && !node.suspended) return;
    const bool resumes = node.started;
    node.started = true;
    node.suspended = false;
    node.clock = thinker_.storage().now - node.clock;
    if (!resumes) {
        const auto place = thinker_.at(node.where);
        thinker_.trace(TraceKind::task_start, node.name, thinker_.blueprint().lanes[node.lane], 0, node.subject,
                       node.position.value_or(Vec3{}));
    }
    if (node.factory == no_index)
        thinker_.outbox().commands.add(task_row(thinker_.storage().agents, thinker_.slot(), node,
                                                resumes ? CommandKind::task_resume : CommandKind::task_start));
    else if (!run_hook(task, [&](Task& code, TaskContext& ctx) { resumes ? code.resume(ctx) : code.start(ctx); }))
        end(task, TaskOutcome::failed);
}

void Tasks::suspend(std::uint32_t task) {
    TaskNode& node = thinker_.chunk().tasks[task];
    if (!node.started || node.suspended) return;
    node.suspended = true;
    node.clock = thinker_.storage().now - node.clock;
    if (node.factory == no_index)
        thinker_.outbox().commands.add(
            task_row(thinker_.storage().agents, thinker_.slot(), node, CommandKind::task_suspend));
    else if (!run_hook(task, [](Task& code, TaskContext& ctx) { code.suspend(ctx); }))
        end(task, TaskOutcome::failed);
}

void Tasks::end(std::uint32_t task, TaskOutcome outcome, bool host_knows) {
    TaskNode& node = thinker_.chunk().tasks[task];
    if (node.object != no_index) {
        run_hook(task, [&](Task& code, TaskContext& ctx) { code.stop(ctx, outcome); });
        const Scoped destroying(in_hook_, true);
        thinker_.chunk().objects[node.factory].destroy(std::exchange(node.object, no_index));
    }
    if (node.started && node.factory == no_index && !host_knows)
        thinker_.outbox().commands.add(
            task_row(thinker_.storage().agents, thinker_.slot(), node, CommandKind::task_cancel));
    if (node.started)
        thinker_.trace(TraceKind::task_end, node.name, words::task_outcomes[static_cast<std::size_t>(outcome)].symbol);
    node.outcome = outcome;
    thinker_.chunk().tasks.unlink(thinker_.faculties().tasks, task);
    thinker_.chunk().tasks.push_back(thinker_.faculties().ended_tasks, task);
    thinker_.stack().unsettle();
}

void Tasks::finish_for_host(TaskId task, TaskOutcome outcome) {
    if (!thinker_.has_faculties()) return;
    const std::uint32_t found = thinker_.chunk().tasks.find(thinker_.faculties().tasks, [&](const TaskNode& node) {
        return node.id == task && node.started && node.factory == no_index;
    });
    if (found == no_index) return;
    end(found, outcome, true);
    // The owner hears at its next think, so that a report runs no hooks.
    thinker_.stack().postpone();
}

void Tasks::run() {
    const auto busy_lanes = [&] {
        std::uint32_t lanes = 0;
        thinker_.chunk().tasks.each(thinker_.faculties().tasks,
                                    [&](const TaskNode& task) { lanes |= 1U << task.lane; });
        return lanes;
    };
    const auto each_front = [&](auto visit) {
        for (std::uint32_t lanes = busy_lanes(), lane = 0; lanes != 0; lanes >>= 1, ++lane) {
            const std::uint32_t task = (lanes & 1) != 0 ? front(lane) : no_index;
            if (task == no_index) continue;
            activate(task);
            if (front(lane) == task) visit(task);
            thinker_.stack().settle();
        }
    };
    const std::uint32_t steps_before = thinker_.steps();
    each_front([&](std::uint32_t task) {
        const TaskNode& node = thinker_.chunk().tasks[task];
        TaskStatus status = TaskStatus::running;
        if (node.factory != no_index &&
            !run_hook(task, [&](Task& code, TaskContext& ctx) { status = code.think(ctx); }))
            status = TaskStatus::failed;
        if (status != TaskStatus::running)
            end(task, status == TaskStatus::succeeded ? TaskOutcome::succeeded : TaskOutcome::failed);
        else if (node.timeout > 0 && thinker_.storage().now - node.clock >= nearly(node.timeout))
            end(task, TaskOutcome::timed_out);
    });
    // What follows a task that has just ended starts now, so that no lane stands idle for a think.
    if (thinker_.steps() != steps_before || !thinker_.faculties().ended_tasks.empty()) each_front([](std::uint32_t) {});
}

bool Tasks::deliver_ending() {
    if (!thinker_.has_faculties()) return false;
    Faculties& faculties = thinker_.faculties();
    const std::uint32_t task = thinker_.chunk().tasks.find(
        faculties.ended_tasks, [&](const TaskNode& node) { return node.owner == thinker_.mind().top; });
    if (task == no_index || !thinker_.spend(thinker_.chunk().tasks[task].name)) return false;
    const TaskNode node = thinker_.chunk().tasks[task];
    thinker_.chunk().tasks.unlink(faculties.ended_tasks, task);
    thinker_.chunk().tasks.release(task);
    --faculties.task_count;
    thinker_.set_cause(words::task_messages[static_cast<std::size_t>(node.outcome)].symbol);
    thinker_.set_where(thinker_.top_type().where);
    thinker_.top_type().on_task_finished(thinker_,
                                         {node.id, node.name, thinker_.blueprint().lanes[node.lane], node.outcome});
    return true;
}

template <class Predicate>
void Tasks::forget_endings_if(Predicate matches) {
    if (!thinker_.has_faculties()) return;
    Faculties& faculties = thinker_.faculties();
    for (std::uint32_t task = 0; (task = thinker_.chunk().tasks.find(faculties.ended_tasks, matches)) != no_index;
         --faculties.task_count) {
        thinker_.chunk().tasks.unlink(faculties.ended_tasks, task);
        thinker_.chunk().tasks.release(task);
    }
}

void Tasks::forget_endings(std::uint32_t owner) {
    forget_endings_if([&](const TaskNode& node) { return node.owner == owner; });
}

/// Visits the top State's tasks, whether open or ended.
template <class Visitor>
void Tasks::each_of_top(Visitor visit) {
    if (!thinker_.has_faculties()) return;
    Pool<TaskNode>& pool = thinker_.chunk().tasks;
    for (const List tasks : {thinker_.faculties().tasks, thinker_.faculties().ended_tasks})
        for (std::uint32_t task = tasks.first; task != no_index; task = pool[task].next)
            if (pool[task].owner == thinker_.mind().top) visit(pool[task]);
}

void Tasks::open_scope() {
    each_of_top([](TaskNode& node) { ++node.later_scopes; });
}

void Tasks::close_scope(std::uint32_t scope) {
    each_of_top([&](TaskNode& node) {
        if (node.later_scopes > scope) --node.later_scopes;
    });
}

template <class Predicate>
void Tasks::discard_if(Predicate matches) {
    if (!thinker_.has_faculties()) return;
    for (std::uint32_t task = 0; (task = thinker_.chunk().tasks.find(thinker_.faculties().tasks, matches)) != no_index;)
        end(task, TaskOutcome::cancelled);
    forget_endings_if(matches);
}

void Tasks::discard(TaskId task) {
    discard_if([&](const TaskNode& node) { return node.id == task; });
}

void Tasks::discard_scopes(std::uint32_t youngest, std::uint32_t oldest) {
    discard_if([&](const TaskNode& node) {
        return node.owner == thinker_.mind().top && node.later_scopes >= youngest && node.later_scopes <= oldest;
    });
}

} // namespace mindstack
