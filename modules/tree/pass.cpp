module mindstack.tree;

import mindstack.std;

// The walk from the root: decorators, sequences, parallels, and the leaves that hold nothing outside the Tree.
namespace mindstack::tree {
namespace {

constexpr Name word_for(Status result) { return result == Status::succeeded ? word::succeeded : word::failed; }

} // namespace

[[gnu::always_inline]] inline void Pass::walk(bool may_start) {
    if (frame_.is(frame_.has_leftovers)) [[unlikely]]
        end_leftovers();
    frame_.wake_time() = now_;
    frame_.set(frame_.has_heard, false);
    if (!thinker_.stack().is_about_to_change()) frame_.set(frame_.has_asked, false);
    if (thinker_.stack().is_about_to_change() || (frame_.runs() == no_index && !may_start)) return;
    // A reload has taken away the leaf whose State is running.
    if (thinker_.stack().is_supervising() && tree_.running_state(thinker_) == nullptr)
        return thinker_.stack().end_child();
    walk_from_root();
}

void Pass::walk_from_root() {
    has_fresh_nodes_ = frame_.is(frame_.has_fresh_nodes);
    Status result = Status::running;
    do result = visit(0, &frame_.runs());
    while (result == Status::running && !thinker_.has_paused() && goes_round_again());
    if (thinker_.has_paused()) return;
    if (frame_.is(frame_.has_leftovers) || has_fresh_nodes_ || tree_.has_claims) tidy_up();
    if (is_changed_) tree_.note_leaf(runs_, *thinker_.top());
    if (result == Status::running && !is_halted_ && thinker_.mind().inbox_count == 0) frame_.wake_time() = wake_time_;
    if (result != Status::running && tree_.ends && !thinker_.stack().is_about_to_change()) {
        const auto why = thinker_.because(tree_.nodes.front().path);
        const auto place = thinker_.at(tree_.where);
        thinker_.stack().request(Change::end, no_index, word_for(result).symbol);
    }
}

void Pass::tidy_up() {
    end_leftovers();
    bool has_fresh_nodes = false;
    runs_.each({frame_.runs()}, [&](const Run& run) {
        has_fresh_nodes = has_fresh_nodes || run.role == Role::fresh;
        // A command may have released the claim of a node that has had its turn.
        if (run.role == Role::claim && standing_of(run) == Status::failed) wake_by(now_);
    });
    frame_.set(frame_.has_fresh_nodes, has_fresh_nodes);
}

void Pass::run(bool may_start) { walk(may_start); }

[[gnu::always_inline]] inline void Pass::think(Thinker& thinker, const Tree& tree, Pausing pausing) {
    const TreeFrame frame(*thinker.top());
    const double now = thinker.storage().now;
    const bool has_moved = frame.take(frame.has_moved);
    if (now > frame.wake_time() || (now == frame.wake_time() && !has_moved)) Pass(thinker, tree, pausing).walk(true);
}

bool Tree::think(Thinker& thinker) const {
    Pass::think(thinker, *this, Pausing::yes);
    return true;
}

bool Tree::child_goes_on(Thinker& thinker) const {
    Pass::think(thinker, *this, Pausing::no);
    return true;
}

void Pass::resume(std::span<const Instruction> rest) {
    rest_ = rest;
    is_resuming_ = true;
    resumed_period_ = thinker_.period();
    const auto whole_think = thinker_.over_period(thinker_.dt());
    is_changed_ = true;
    walk_from_root();
}

void Tree::go_on(Thinker& thinker, const CommandList& /*list*/, std::span<const Instruction> rest) const {
    Pass(thinker, *this, Pausing::yes).resume(rest);
}

/// Whether a leaf has its result already, though the walk has passed it.
[[gnu::always_inline]] inline bool Pass::goes_round_again() {
    const bool may_go_on = !is_halted_ && !thinker_.stack().is_about_to_change();
    if (may_go_on && !frame_.take(frame_.has_heard) && (!std::exchange(wants_child_, false) || push_child()))
        return false;
    const bool goes_on = may_go_on && thinker_.spend(tree_.name);
    wake_time_ = goes_on ? never : now_;
    return goes_on;
}

void Pass::record(std::uint32_t node, Name what, Symbol cause) {
    const auto why = thinker_.because(cause ? cause : thinker_.cause());
    const auto place = thinker_.at(tree_.nodes[node].where);
    thinker_.trace(TraceKind::node, tree_.nodes[node].path, what.symbol, node);
}

Status Pass::visit_decorated(std::uint32_t node, Link at, bool starts) {
    const NodeCode& code = *flat_[node].code;
    if (starts) {
        const Name refused = code.has_guards() ? guards_.refusal(node, true) : Name{};
        trace(node, refused ? word::skipped : word::started, refused.symbol);
        if (refused) {
            last_skipped_ = node;
            return shaped(Status::failed, code.shaping);
        }
    } else if (code.running_test && !is_resuming_ && !guards_.holds(*code.running_test, node, true)) {
        return cut_short(node, at, word::running_test.symbol);
    }

    const std::uint32_t acts = acts_;
    Link inner = at;
    double deadline = never;
    if (code.timeout.is_given) {
        if (find(inner, node, Role::timeout) == nullptr) {
            const double seconds = guards_.amount(code.timeout, node);
            insert(inner, node, Role::timeout).hold(seconds < never ? now_ + nearly(std::max(seconds, 0.0)) : never);
        }
        deadline = runs_[*inner].time();
        inner = &runs_[*inner].next;
    }
    Status result = Status::running;
    bool is_let_in = true;
    if (code.purpose) {
        Run& claim = claim_for(node, inner);
        const Status standing = is_resuming_ ? Status::running : standing_of(claim);
        if (standing == Status::failed && claim.status != Status::pending)
            return cut_short(node, at, word::claim.symbol);
        is_let_in = standing == Status::running;
        if (standing == Status::failed) result = standing;
        if (is_let_in) claim.status = standing;
        inner = &claim.next;
    }
    if (is_let_in) result = flat_[node].loops ? visit_loops(node, inner) : visit_inside(node, inner);

    if (std::exchange(is_cut_, false)) return cut_short(node, at, word::running_test.symbol);
    if (result == Status::running) {
        if (now_ >= deadline && !is_halted_) return cut_short(node, at, word::timeout.symbol);
        wake_by(code.running_test ? now_ : deadline);
        return result;
    }
    // A node that gave up before it did anything has no need to rest.
    const bool has_acted = is_let_in && (!starts || acts != acts_ || result == Status::succeeded);
    result = shaped(result, code.shaping);
    end(node, at, word_for(result), {}, has_acted);
    return result;
}

Status Pass::visit_loops(std::uint32_t node, Link at) {
    while (true) {
        const Status result = visit_inside(node, flat_[node].counts_rounds ? past_counts(node, at) : at);
        if (result == Status::running) return result;
        if (!counts_another_round(node, at, result)) return result;
        if (!may_go_round(node, at)) return Status::running;
    }
}

/// Makes the counts of a node's loops, if it lacks them.
Pass::Link Pass::past_counts(std::uint32_t node, Link at) {
    const NodeCode& code = *flat_[node].code;
    for (const auto& [role, times] : {std::pair(Role::repeat, code.repeat), {Role::retry, code.retry}}) {
        if (!is_counted(times)) continue;
        Run* const count = find(at, node, role);
        at = &(count != nullptr ? *count : insert(at, node, role)).next;
    }
    return at;
}

/// Counts a round that has ended, and says whether another is due. If not, the counts go.
inline bool Pass::counts_another_round(std::uint32_t node, Link at, Status result) {
    const NodeCode& code = *flat_[node].code;
    const bool has_succeeded = result == Status::succeeded;
    const std::uint32_t times = has_succeeded ? code.repeat : code.retry;
    if (!flat_[node].counts_rounds) return times != 0;
    Run* const repeats = find(at, node, Role::repeat);
    Run* const tries = find(repeats != nullptr ? &repeats->next : at, node, Role::retry);
    if (has_succeeded && tries != nullptr) tries->held = 0;
    Run* const count = has_succeeded ? repeats : tries;
    if (count != nullptr ? ++count->held < times : times != 0) return true;
    while (is_before(at, node + 1)) erase(at);
    return false;
}

inline bool Pass::may_go_round(std::uint32_t node, Link at) {
    const NodeCode& code = *flat_[node].code;
    ++guards_.rounds();
    if (code.running_test && !guards_.holds(*code.running_test, node, true)) {
        is_cut_ = true;
        return false;
    }
    const auto place = thinker_.at(code.where);
    if (thinker_.spend(flat_[node].path)) return true;
    insert(seek(at, node + 1), node, Role::fresh);
    frame_.set(frame_.has_fresh_nodes);
    has_fresh_nodes_ = true;
    wake_by(now_);
    return false;
}

Status Pass::visit_other(std::uint32_t node, Link at) {
    switch (flat_[node].kind) {
    case Kind::parallel: return visit_parallel(node, at);
    case Kind::task: return visit_task(node, at);
    case Kind::wait: return visit_wait(node, at);
    case Kind::state: return visit_state(node, at);
    case Kind::condition:
        return guards_.holds(*flat_[node].code->test, node, true) ? Status::succeeded : Status::failed;
    case Kind::wait_for: return visit_wait_for(node, at);
    default: return visit_choice(node, at);
    }
}

Status Pass::visit_sequence(std::uint32_t node, Link at) {
    const std::uint32_t end = flat_[node].end;
    for (std::uint32_t child = is_before(at, end) ? child_towards(node, runs_[*at].node) : node + 1; child < end;
         child = flat_[child].end)
        if (const Status result = visit(child, at); result != Status::succeeded) return result;
    return Status::succeeded;
}

inline Status Pass::visit_parallel(std::uint32_t node, Link at) {
    Tally tally;
    Link own = at;
    for (std::uint32_t child = node + 1; child < flat_[node].end; child = flat_[child].end) {
        own = seek(own, child);
        if (const Run* const over = find(own, child, Role::over)) {
            tally.add(over->status);
            continue;
        }
        const bool has_had_turn = is_resuming_ && flat_[child].end <= frame_.leaf();
        const Status result = has_had_turn ? Status::running : visit(child, own);
        if (result != Status::running) insert(own, child, Role::over, result);
        if (is_halted_) return Status::running;
        tally.add(result);
    }
    const Status result = tally.result(flat_[node].code->policy);
    if (result == Status::running || !may_abort(node, flat_[node].path)) return Status::running;
    end_children(node, at, flat_[node].path);
    return result;
}

Status Pass::visit_commands(std::uint32_t node, Link at) {
    if (is_resuming_) return resume_commands(node, at);
    const NodeCode& code = *flat_[node].code;
    Run* run = is_before(at, node + 1) ? &runs_[*at] : nullptr;
    const bool starts = run == nullptr;
    if (starts) {
        ++acts_;
        if (code.message) run = &insert(at, node, Role::every_think);
    } else if (run->status != Status::running) {
        return take_result(at);
    } else if (now_ <= run->time()) {
        wake_by(now_);
        return Status::running;
    }
    const std::uint16_t earlier_leaf = std::exchange(frame_.leaf(), static_cast<std::uint16_t>(node));
    frame_.set(frame_.is_in_commands);
    if (code.commands.needs_clock && run != nullptr) [[unlikely]] {
        // The time that the Tree slept before the leaf started is not the leaf's.
        const auto period = thinker_.over_period(starts ? 0 : now_ - run->time());
        run_list(node, code.commands, code.commands.instructions, pausing_);
    } else {
        run_list(node, code.commands, code.commands.instructions, pausing_);
    }
    if (!thinker_.has_paused()) frame_.leaf() = earlier_leaf;
    return leave_commands(node, at, run);
}

Status Pass::resume_commands(std::uint32_t node, Link at) {
    is_resuming_ = false;
    // A think that began at this leaf, without a Pass, has no notes.
    if (!thinker_.pause().notes.empty()) wake_time_ = thinker_.take_note();
    Run* const run = find(at, node, Role::every_think);
    if (run == nullptr) erase(at);
    if (!rest_.empty() && !frame_.is(frame_.has_failed)) {
        const auto period = thinker_.over_period(resumed_period_);
        run_list(node, flat_[node].code->commands, rest_, pausing_);
    }
    return leave_commands(node, at, run);
}

/// `run` is that of a leaf with `until`, or null.
inline Status Pass::leave_commands(std::uint32_t node, Link at, Run* run) {
    if (thinker_.has_paused()) {
        // Its Run shows the next Pass the way down.
        if (run == nullptr) insert(at, node, Role::leaf);
        thinker_.pause().notes.push_back(wake_time_);
        is_halted_ = true;
        return Status::running;
    }
    const TreeFrame frame = frame_;
    frame.set(frame.is_in_commands, false);
    const Status result = frame.take(frame.has_failed) ? Status::failed
                          : run != nullptr             ? run->status
                                                       : Status::succeeded;
    if (result == Status::running) {
        run->hold(now_);
        wake_by(now_);
    } else if (run != nullptr) {
        erase(at);
    }
    if (!thinker_.stack().is_about_to_change()) return result;
    // What follows must wait until the change has been made.
    if (result != Status::running) insert(at, node, Role::leaf, result);
    frame.set(frame.has_asked);
    return Status::running;
}

Status Pass::visit_wait_for(std::uint32_t node, Link at) {
    if (find(at, node, Role::leaf) != nullptr) return take_result(at);
    ++acts_;
    if (frame_.is(frame_.has_leftovers))
        for (Link reply = &runs_[frame_.entry()].next; *reply != no_index; reply = &runs_[*reply].next) {
            const auto held = static_cast<std::uint32_t>(runs_[*reply].held);
            const Message message = thinker_.chunk().messages[held].message;
            if (!flat_[node].code->awaits(message.name, {})) continue;
            take_aim(thinker_, message);
            thinker_.chunk().messages.release(held);
            erase(reply);
            return Status::succeeded;
        }
    return insert(at, node, Role::leaf).status;
}

inline Status Pass::visit_wait(std::uint32_t node, Link at) {
    Run* run = find(at, node, Role::wait);
    if (run == nullptr) {
        const double seconds = guards_.amount(flat_[node].code->seconds, node);
        ++acts_;
        if (std::isnan(seconds)) return Status::failed;
        run = &insert(at, node, Role::wait);
        // Even the shortest wait lasts until the clock has moved.
        const double soonest = std::bit_cast<double>(std::bit_cast<std::uint64_t>(now_) + 1);
        run->hold(std::min(std::max(now_ + nearly(seconds), soonest), never));
    }
    if (now_ < run->time()) {
        wake_by(run->time());
        return Status::running;
    }
    erase(at);
    return Status::succeeded;
}

Status Pass::take_result(Link at) {
    const Status result = runs_[*at].status;
    if (result != Status::running) erase(at);
    return result;
}

} // namespace mindstack::tree
