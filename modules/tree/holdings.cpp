module mindstack.tree;

import mindstack.std;

// What nodes hold outside the Tree: tasks, a supervised State, and claims.
namespace mindstack::tree {

Status Pass::visit_task(std::uint32_t node, Link at) {
    if (find(at, node, Role::task) != nullptr) return take_result(at);
    const NodeCode& code = *flat_[node].code;
    const std::uint32_t serial = thinker_.mind().serial;
    ++acts_;
    run_list(node, code.commands);
    // It was refused, or its number is unknown.
    if (thinker_.mind().serial == serial) return Status::failed;
    const std::uint32_t front = thinker_.tasks().front(code.lane);
    if (front == no_index) return Status::failed;
    insert(at, node, Role::task).held = static_cast<std::uint64_t>(thinker_.chunk().tasks[front].id);
    return Status::running;
}

Status Pass::visit_state(std::uint32_t node, Link at) {
    Run* run = find(at, node, Role::leaf);
    if (run == nullptr) {
        ++acts_;
        run = &insert(at, node, Role::leaf, Status::pending);
    }
    // The push came to nothing, as it does when the budget is spent.
    if (run->status == Status::running && !thinker_.stack().is_supervising()) run->status = Status::pending;
    if (run->status != Status::pending) return take_result(at);
    wants_child_ = true;
    return Status::running;
}

/// Pushes the State of a leaf that waits for it. False if that makes a leaf fail.
bool Pass::push_child() {
    bool has_child = thinker_.stack().is_supervising();
    Run* wanted = nullptr;
    for (std::uint32_t at = frame_.runs(); at != no_index; at = runs_[at].next) {
        Run& run = runs_[at];
        if (run.role != Role::leaf || run.status != Status::pending) continue;
        if (!std::exchange(has_child, true)) {
            wanted = &run;
            continue;
        }
        const auto place = thinker_.at(flat_[run.node].code->where);
        thinker_.report(EventKind::refused, cat('\'', thinker_.text(flat_[run.node].path),
                                                "' fails, since a Tree runs only one State at a time"));
        run.status = Status::failed;
        return false;
    }
    if (wanted == nullptr) return true;

    const NodeCode& code = *flat_[wanted->node].code;
    const auto why = thinker_.because(flat_[wanted->node].path);
    const auto place = thinker_.at(code.where);
    const Message own = thinker_.stack().payload();
    const bool is_pushed = thinker_.stack().request(Change::push, code.state, {},
                                                    Payload{.subject = own.subject, .position = own.position});
    if (is_pushed) thinker_.stack().supervise_requested();
    wanted->status = is_pushed ? Status::running : Status::failed;
    wake_by(now_);
    return is_pushed;
}

/// Asks for the node's claim, if it has not yet done so.
Run& Pass::claim_for(std::uint32_t node, Link at) {
    if (Run* const asked = find(at, node, Role::claim)) return *asked;
    const NodeCode& code = *flat_[node].code;
    Run& run = insert(at, node, Role::claim, Status::pending);
    run.held = static_cast<std::uint64_t>(guards_.target());
    if (standing_of(run) != Status::failed) return run;
    const auto why = thinker_.because(flat_[node].path);
    const auto place = thinker_.at(code.where);
    const double score = guards_.amount(code.claim_score, node);
    thinker_.claims().ask(guards_.target(), code.purpose, std::isnan(score) ? 0 : score);
    return run;
}

/// `running` if the claim is held, `pending` if its answer has yet to come, and else `failed`.
Status Pass::standing_of(const Run& claim) const {
    for (const Claim& made : thinker_.chunk().claims.of(thinker_.slot()))
        if (made.owner == thinker_.mind().top && made.target == AgentId{claim.held} &&
            made.purpose == flat_[claim.node].code->purpose)
            return made.is_held ? Status::running : made.asking != Claim::Asking::no ? Status::pending : Status::failed;
    return Status::failed;
}

/// Releases the Tree's claim on a target, unless another node needs the same one. The empty purpose stands for any.
void Pass::release_claim(AgentId target, Symbol purpose) {
    const auto is_needless = [&](const Claim& claim) {
        const auto needs_it = [&](const Run& run) {
            return run.role == Role::claim && AgentId{run.held} == target &&
                   flat_[run.node].code->purpose == claim.purpose;
        };
        return claim.owner == thinker_.mind().top && claim.target == target && (!purpose || claim.purpose == purpose) &&
               runs_.find({frame_.runs()}, needs_it) == no_index;
    };
    while (true) {
        const std::span<const Claim> claims = thinker_.chunk().claims.of(thinker_.slot());
        const auto found = std::ranges::find_if(claims, is_needless);
        if (found == claims.end()) return;
        thinker_.claims().release(thinker_.mind().top, found->purpose, target);
    }
}

void Pass::end_leftovers() {
    if (!frame_.take(frame_.has_leftovers)) return;
    for (Link at = &runs_[frame_.entry()].next; *at != no_index; erase(at)) {
        const Run& leftover = runs_[*at];
        if (leftover.role == Role::task)
            thinker_.tasks().discard(TaskId{leftover.held});
        else if (leftover.role == Role::claim)
            release_claim(AgentId{leftover.held}, {});
        else
            thinker_.chunk().messages.release(static_cast<std::uint32_t>(leftover.held));
    }
}

} // namespace mindstack::tree
