module mindstack.tree;

import mindstack.std;

// Ending nodes, so that each start has one end and nothing outlives its node.
namespace mindstack::tree {

void Pass::stop() {
    end_leftovers();
    if (frame_.runs() == no_index) return;
    const auto own_target = thinker_.inbox().set_message_aside();
    end(0, &frame_.runs(), word::aborted, thinker_.cause());
    frame_.leaf() = 0;
    frame_.set(frame_.has_heard, false);
}

/// False if the node's child State must end first. The Pass is then halted.
bool Pass::may_abort(std::uint32_t node, Symbol cause) {
    if (!thinker_.stack().is_supervising()) return true;
    const Run* const child = tree_.running_state(thinker_);
    if (child == nullptr || child->node < node || child->node >= flat_[node].end) return true;
    const auto why = thinker_.because(cause);
    const auto place = thinker_.at(flat_[node].code->where);
    thinker_.stack().end_child();
    is_halted_ = true;
    return false;
}

/// Aborts a node for a reason of its own, which its parent takes for a failure.
Status Pass::cut_short(std::uint32_t node, Link at, Symbol cause) {
    if (!may_abort(node, cause)) return Status::running;
    end(node, at, word::aborted, cause);
    return shaped(Status::failed, flat_[node].code->shaping);
}

/// Aborts the children that are running, in order, and forgets those that are over. `at` is past the node's own Runs.
void Pass::end_children(std::uint32_t node, Link at, Symbol cause) {
    for (std::uint32_t child = node + 1; is_before(at, flat_[node].end); child = flat_[child].end) {
        if (find(at, child, Role::over) != nullptr)
            erase(at);
        else if (is_before(at, flat_[child].end))
            end(child, at, word::aborted, cause);
    }
}

void Pass::run_on_exit(std::uint32_t node) {
    const bool was_changing = thinker_.stack().is_about_to_change();
    run_list(node, flat_[node].code->on_exit);
    if (was_changing || !thinker_.stack().is_about_to_change()) return;
    // The walk cannot stop here, between one node's end and the next one's start.
    thinker_.stack().drop_request();
    const auto place = thinker_.at(flat_[node].code->where);
    thinker_.report(EventKind::refused, "an 'on_exit' cannot ask for a change of State; do that in a 'do' leaf");
}

void Pass::end(std::uint32_t node, Link at, Name how, Symbol cause, bool cools_down) {
    const NodeCode& code = *flat_[node].code;
    end_children(node, seek(at, node + 1), cause);
    std::optional<AgentId> claimed;
    for (; is_before(at, node + 1); erase(at)) {
        const Run& run = runs_[*at];
        if (run.role == Role::task) thinker_.tasks().discard(TaskId{run.held});
        if (run.role == Role::claim) claimed = AgentId{run.held};
    }
    trace(node, how, cause);
    if (!code.on_exit.instructions.empty()) run_on_exit(node);
    if (claimed) {
        const auto why = thinker_.because(flat_[node].path);
        const auto place = thinker_.at(code.where);
        release_claim(*claimed, code.purpose);
    }
    if (!cools_down || !code.cooldown.is_given) return;
    if (const double seconds = guards_.amount(code.cooldown, node); seconds > 0)
        thinker_.ties().rest(thinker_.top_type().name, flat_[node].path, std::nullopt, std::min(seconds, never));
}

} // namespace mindstack::tree
