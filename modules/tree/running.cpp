module mindstack.tree;

import mindstack.std;

// A Tree's hooks. Most only note what has happened, since the Tree moves only while its agent thinks.
namespace mindstack::tree {
namespace {

TreeFrame<Frame> top_of(Thinker& thinker) { return TreeFrame(*thinker.top()); }

void end_sleep(Thinker& thinker) {
    const TreeFrame frame = top_of(thinker);
    frame.wake_time() = std::min(frame.wake_time(), thinker.storage().now);
}

/// Has the Tree run on at the agent's next chance, even if it has already moved at this time.
void wake(Thinker& thinker) {
    end_sleep(thinker);
    top_of(thinker).set(TreeFrame<Frame>::has_moved, false);
}

/// Keeps a reply until the Pass ends, since the `wait_for` that wants it may be the next leaf to start.
void keep_reply(Thinker& thinker) {
    Pool<Run>& runs = runs_of(thinker.chunk());
    std::uint32_t& first = runs[top_of(thinker).entry()].next;
    first = runs.add({.next = first,
                      .role = Run::Role::leaf,
                      .held = thinker.chunk().messages.add({.message = *thinker.inbox().message()})});
    top_of(thinker).set(TreeFrame<Frame>::has_leftovers);
}

} // namespace

void take_aim(Thinker& thinker, const Payload& heard) {
    if (!aims(heard) && heard.sender == AgentId::none) return;
    const Payload aim = aims(heard) ? heard : thinker.stack().payload();
    thinker.stack().set_target(aim.subject, aim.position);
    thinker.chunk().messages[thinker.top()->payload].message.sender = heard.sender;
}

Run* Tree::running_state(Thinker& thinker) const {
    Pool<Run>& runs = runs_of(thinker.chunk());
    const std::uint32_t found = runs.find({top_of(thinker).runs()}, [&](const Run& run) {
        return run.role == Run::Role::leaf && run.status == Status::running && flat[run.node].kind == Kind::state;
    });
    return found == no_index ? nullptr : &runs[found];
}

void Tree::react(Thinker& thinker, bool may_start) const {
    wake(thinker);
    if (!thinker.storage().in_think_step || thinker.is_in_list()) return;
    const auto own_target = thinker.inbox().set_message_aside();
    Pass(thinker, *this).run(may_start);
    top_of(thinker).set(TreeFrame<Frame>::has_moved);
}

void Tree::enter(Thinker& thinker) const {
    Run entry;
    entry.hold(thinker.storage().now);
    top_of(thinker).entry() = runs_of(thinker.chunk()).add(entry);
    thinker.top()->sleeps = true;
    // A rung's own commands come first, and its think follows.
    if (thinker.top()->rung == no_rung) react(thinker, true);
}

// A Pass would go straight down to such a leaf, and do nothing on its way back unless the leaf had a reply.
const CommandList* Tree::start_list(Chunk& chunk, Frame& top, double now) const {
    const TreeFrame frame(top);
    if (frame.runs() == no_index || frame.has_flags() || now < frame.wake_time()) return nullptr;
    Run& run = runs_of(chunk)[frame.runs()];
    if (flat[run.node].leads_to_commands && run.role == Run::Role::wait && now >= run.time()) {
        frame.leaf() = ++run.node;
        run.role = Run::Role::every_think;
    } else if (flat[run.node].only_commands == nullptr || run.role != Run::Role::every_think ||
               run.status != Status::running || now <= run.time()) {
        return nullptr;
    }
    run.hold(now);
    frame.wake_time() = now;
    return flat[run.node].only_commands;
}

bool Tree::reopen(Thinker& thinker, const CommandList& /*list*/) const {
    const TreeFrame frame = top_of(thinker);
    frame.set(frame.is_in_commands);
    thinker.set_cause(flat[frame.leaf()].path);
    return true;
}

void Tree::suspend(Thinker& thinker) const {
    if (!top_of(thinker).take(TreeFrame<Frame>::has_asked) && !thinker.top()->supervises) Pass(thinker, *this).stop();
}

void Tree::lose_child(Thinker& thinker) const {
    if (Run* const leaf = running_state(thinker)) leaf->status = Status::pending;
    suspend(thinker);
}

void Tree::exit(Thinker& thinker) const { Pass(thinker, *this).stop(); }

void Tree::resume(Thinker& thinker, Symbol outcome) const {
    if (Run* const leaf = running_state(thinker)) {
        // A child that was cut short has another go, unless its leaf is now aborted.
        const bool was_cut_short = thinker.stack().uncovered_by_rung() || outcome == words::preempted.symbol ||
                                   outcome == words::alert_changed.symbol;
        leaf->status = std::ranges::count(flat[leaf->node].code->fails_on, outcome) != 0 ? Status::failed
                       : was_cut_short                                                   ? Status::pending
                                                                                         : Status::succeeded;
    }
    {
        // This keeps the Tree from running on until it has heard of all that has ended.
        const auto deeper = thinker.nest();
        dispatch(thinker, words::restarted.symbol, outcome);
        const auto why = thinker.because(thinker.cause());
        const auto own_target = thinker.inbox().set_message_aside();
        while (!thinker.stack().is_about_to_change() && thinker.tasks().deliver_ending()) {
        }
    }
    thinker.top()->was_outranked ? wake(thinker) : react(thinker, true);
}

bool Tree::hear(Thinker& thinker, Symbol message, Symbol qualifier) const {
    Pool<Run>& runs = runs_of(thinker.chunk());
    const TreeFrame frame = top_of(thinker);
    bool is_heard = false;
    for (std::uint32_t at = frame.runs(); at != no_index; at = runs[at].next) {
        const NodeCode& code = *flat[runs[at].node].code;
        if (runs[at].role < Run::Role::every_think || runs[at].status != Status::running ||
            !code.awaits(message, qualifier))
            continue;
        runs[at].status = Status::succeeded;
        is_heard = true;
        if (!frame.is(frame.is_in_commands) || runs[at].node != frame.leaf()) frame.set(frame.has_heard);
    }
    if (!is_heard) return false;
    const Message* const heard = thinker.inbox().message();
    if (heard != nullptr) take_aim(thinker, *heard);
    return true;
}

bool Tree::dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const {
    const TreeFrame frame = top_of(thinker);
    const bool is_reply_to_leaf = frame.is(frame.is_in_commands);
    const bool fails_leaf = is_reply_to_leaf && std::ranges::count(flat[frame.leaf()].code->fails_on, message) != 0;
    const bool is_awaited = awaited.find(message) != no_index;
    const bool is_heard = is_awaited && hear(thinker, message, qualifier);
    if (is_awaited && !is_heard && is_reply_to_leaf) keep_reply(thinker);
    const CommandList* const handler = handlers.find(message, qualifier);
    if (handler != nullptr) {
        const bool was_in_commands = frame.take(frame.is_in_commands);
        const auto nesting = thinker.inbox().nest_replies();
        run_commands(thinker, *handler);
        frame.set(frame.is_in_commands, was_in_commands);
        // It may have released a node's claim.
        if (has_claims) end_sleep(thinker);
    }
    if (fails_leaf) frame.set(frame.has_failed);
    if (frame.is(frame.has_heard)) react(thinker, false);
    return is_heard || fails_leaf || handler != nullptr;
}

bool Tree::has_handler(const Frame& /*frame*/, Symbol message) const {
    return handlers.find(message) != nullptr || awaited.find(message) != no_index;
}

void Tree::on_task_finished(Thinker& thinker, const TaskResult& result) const {
    Pool<Run>& runs = runs_of(thinker.chunk());
    const auto has_it = [&](const Run& run) { return run.role == Run::Role::task && TaskId{run.held} == result.task; };
    const std::uint32_t leaf = runs.find({top_of(thinker).runs()}, has_it);
    if (leaf == no_index) return StateType::on_task_finished(thinker, result);
    runs[leaf].status = result.outcome == TaskOutcome::succeeded ? Status::succeeded : Status::failed;
    dispatch(thinker, words::task_messages[static_cast<std::size_t>(result.outcome)].symbol, result.name);
    // The host's reports, and all that a supervisor hears, come just before the Tree thinks. The rest come after.
    const bool ends_in_lane =
        result.outcome == TaskOutcome::timed_out || thinker.blueprint().task_factory.find(result.name) != no_index;
    ends_in_lane && !thinker.stack().is_supervising() ? react(thinker, false) : wake(thinker);
}

void Tree::on_claim(Thinker& thinker, const Message& message, Symbol purpose) const {
    wake(thinker);
    dispatch(thinker, message.name, purpose);
}

void Tree::on_post(Thinker& thinker) const { end_sleep(thinker); }

std::optional<double> Tree::entered_at(const Chunk& chunk, const Frame& frame) const {
    return runs_of(chunk)[TreeFrame(frame).entry()].time();
}

void Tree::release(Chunk& chunk, Frame& frame) const {
    Pool<Run>& runs = runs_of(chunk);
    for (std::uint32_t* const first : {&TreeFrame(frame).runs(), &TreeFrame(frame).entry()})
        while (*first != no_index) runs.release(std::exchange(*first, runs[*first].next));
}

} // namespace mindstack::tree
