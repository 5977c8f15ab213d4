module mindstack.tree;

import mindstack.std;

// The walk from the root: decorators, sequences, parallels, and the leaves that hold nothing outside the Tree.
namespace mindstack::tree {
namespace {

constexpr Name word_for(Status result) { return result == Status::succeeded ? word::succeeded : word::failed; }

} // namespace

void Pass::run(bool may_start) {
    if (frame_.take(frame_.has_orphans)) [[unlikely]]
        end_orphans();
    frame_.wake_time() = now_;
    frame_.set(frame_.has_heard, false);
    if (thinker_.stack().is_about_to_change() || (frame_.runs() == no_index && !may_start)) return;
    // A reload has taken away the leaf whose State is running.
    if (thinker_.stack().is_supervising() &&
        tree_.find_leaf(thinker_.chunk(), *thinker_.top(), Kind::state, Status::running) == nullptr)
        return thinker_.stack().end_child();

    const Status result = run_root();
    tree_.note_leaf(runs_, *thinker_.top());
    if (result == Status::running && !is_halted_ && thinker_.mind().inbox_count == 0) frame_.wake_time() = wake_time_;
    if (result != Status::running && tree_.ends && !thinker_.stack().is_about_to_change()) {
        const auto why = thinker_.because(tree_.nodes.front().path);
        const auto place = thinker_.at(tree_.where);
        thinker_.stack().request(Change::end, no_index, word_for(result).symbol);
    }
}

Status Pass::run_root() {
    const auto why = thinker_.because(thinker_.cause());
    const auto place = thinker_.at(thinker_.where());
    const auto own_target = thinker_.inbox().set_message_aside();
    const auto nesting = thinker_.inbox().nest_replies();
    const auto deeper = thinker_.nest();
    const std::size_t replies = thinker_.inbox().deferred_count();
    while (true) {
        const Status result = visit(0, &frame_.runs());
        if (result != Status::running || !has_news(replies) || is_halted_) return result;
        if (!thinker_.spend(tree_.name)) return halt();
        ++guards_.rounds;
        wake_time_ = never;
    }
}

/// Whether a leaf has its result already, though the walk has passed it.
inline bool Pass::has_news(std::size_t replies) {
    if (thinker_.inbox().deferred_count() != replies) thinker_.inbox().deliver_replies(replies);
    if (thinker_.stack().is_about_to_change()) is_halted_ = true;
    if (is_halted_) return false;
    if (frame_.take(frame_.has_heard) &&
        tree_.find_leaf(thinker_.chunk(), *thinker_.top(), Kind::wait_for, Status::succeeded) != nullptr)
        return true;
    return std::exchange(wants_child_, false) && !push_child();
}

void Pass::record(std::uint32_t node, Name what, Symbol cause) {
    const auto why = thinker_.because(cause ? cause : thinker_.cause());
    const auto place = thinker_.at(tree_.nodes[node].where);
    thinker_.trace(TraceKind::node, tree_.nodes[node].path, what.symbol, node);
}

Status Pass::visit(std::uint32_t node, Link at) {
    if (flat_[node].is_decorated || thinker_.mind().traced)
        return visit_decorated(node, at, !is_before(at, flat_[node].end));
    return flat_[node].loops ? visit_loops(node, at) : visit_inside(node, at);
}

Status Pass::visit_decorated(std::uint32_t node, Link at, bool starts) {
    const NodeCode& code = *flat_[node].code;
    if (starts) {
        const Name refused = code.has_guards() ? guards_.refusal(node, true) : Name{};
        trace(node, refused ? word::skipped : word::started, refused.symbol);
        if (refused) return shaped(Status::failed, code.shaping);
    } else if (code.running_test && !guards_.holds(*code.running_test, node, true)) {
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
        const Status standing = standing_of(claim);
        if (standing == Status::failed && claim.status != Status::pending)
            return cut_short(node, at, word::claim.symbol);
        is_let_in = standing == Status::running;
        if (standing == Status::failed) result = standing;
        if (is_let_in) claim.status = standing;
        inner = &claim.next;
    }
    if (is_let_in) result = visit_loops(node, inner);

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

template <class Round>
inline Status Pass::loop(std::uint32_t node, Link at, Role role, Round round) {
    const NodeCode& code = *flat_[node].code;
    const std::uint32_t times = role == Role::repeat ? code.repeat : code.retry;
    if (times == 0) return round(at);
    Run* count = nullptr;
    if (times != forever && (count = find(at, node, role)) == nullptr) count = &insert(at, node, role);
    Link inner = count != nullptr ? &count->next : at;
    while (true) {
        const Status result = round(inner);
        if (result == Status::running) return result;
        if (result != (role == Role::repeat ? Status::succeeded : Status::failed) ||
            (count != nullptr && ++count->held >= times)) {
            if (count != nullptr) erase(at);
            return result;
        }
        ++guards_.rounds;
        if (code.running_test && !guards_.holds(*code.running_test, node, true)) {
            is_cut_ = true;
            return Status::running;
        }
        thinker_.set_where(code.where);
        if (!thinker_.spend(flat_[node].path)) {
            insert(inner, node, Role::fresh);
            return halt();
        }
    }
}

Status Pass::visit_loops(std::uint32_t node, Link at) {
    return loop(node, at, Role::repeat, [&](Link within_repeat) {
        return loop(node, within_repeat, Role::retry, [&](Link within) { return visit_inside(node, within); });
    });
}

Status Pass::visit_inside(std::uint32_t node, Link at) {
    if (find(at, node, Role::fresh) != nullptr) [[unlikely]]
        erase(at);
    switch (flat_[node].kind) {
    case Kind::sequence:
    case Kind::subtree: return visit_sequence(node, at);
    case Kind::parallel: return visit_parallel(node, at);
    case Kind::selector:
    case Kind::random:
    case Kind::utility: return visit_choice(node, at);
    case Kind::commands: return visit_commands(node, at);
    case Kind::task: return visit_task(node, at);
    case Kind::wait: return visit_wait(node, at);
    case Kind::state: return visit_state(node, at);
    case Kind::condition:
        return guards_.holds(*flat_[node].code->test, node, true) ? Status::succeeded : Status::failed;
    case Kind::wait_for: break;
    }
    if (find(at, node, Role::leaf) != nullptr) return take_result(at);
    ++acts_;
    return insert(at, node, Role::leaf).status;
}

inline Status Pass::visit_sequence(std::uint32_t node, Link at) {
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
        const Status result = visit(child, own);
        if (result != Status::running) insert(own, child, Role::over, result);
        if (is_halted_) return Status::running;
        tally.add(result);
    }
    const Status result = tally.result(flat_[node].code->policy);
    if (result == Status::running || !may_abort(node, flat_[node].path)) return Status::running;
    end_children(node, at, flat_[node].path);
    return result;
}

void Pass::run_list(std::uint32_t node, const CommandList& list) {
    const auto why = thinker_.because(flat_[node].path);
    for (const Instruction& it : list.instructions) {
        run_instructions(thinker_, {&it, 1});
        if (frame_.is(frame_.has_failed)) break;
    }
}

inline Status Pass::visit_commands(std::uint32_t node, Link at) {
    if (find(at, node, Role::leaf) != nullptr) return take_result(at);
    ++acts_;
    frame_.leaf() = static_cast<std::uint16_t>(node);
    frame_.set(frame_.is_in_commands);
    run_list(node, flat_[node].code->commands);
    frame_.set(frame_.is_in_commands, false);
    const Status result = frame_.take(frame_.has_failed) ? Status::failed : Status::succeeded;
    if (!thinker_.stack().is_about_to_change()) return result;
    // What follows must wait until the change has been made.
    insert(at, node, Role::leaf, result);
    return halt();
}

inline Status Pass::visit_wait(std::uint32_t node, Link at) {
    Run* run = find(at, node, Role::wait);
    if (run == nullptr) {
        const double seconds = guards_.amount(flat_[node].code->seconds, node);
        if (std::isnan(seconds)) return Status::failed;
        ++acts_;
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
