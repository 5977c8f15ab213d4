module mindstack.tree;

import mindstack.std;

// Selectors, and the `random` and `utility` nodes. A child that has failed is marked as over, so that it neither is
// chosen again nor aborts the next one. The mark goes once the child has been seen to be impossible.
namespace mindstack::tree {

Status Pass::visit_choice(std::uint32_t node, Link at) {
    const NodeCode& code = *flat_[node].code;
    const bool is_selector = code.kind == Kind::selector;
    std::uint32_t child = running_child(node, at);
    std::uint32_t rival = no_index, looked_at_for = no_index;
    double next_look = now_;
    if (child == no_index) {
        child = pick(node, at, no_index);
    } else if (tree_.may_be_outbid(child) && is_resuming_) {
        std::tie(looked_at_for, next_look) = std::pair(child, thinker_.take_note());
    } else if (tree_.may_be_outbid(child)) {
        guards_.take_horizon();
        rival = find_rival(node, at, child);
        std::tie(looked_at_for, next_look) = std::pair(child, guards_.take_horizon());
    }
    if (rival != no_index) {
        if (!may_abort(child, flat_[rival].path)) return Status::running;
        // A selector tries all that follow the rival again, so their marks go too.
        if (is_selector)
            end_children(node, seek(at, rival), flat_[rival].path);
        else
            end(child, seek(at, child), word::aborted, flat_[rival].path);
        child = rival;
        looked_at_for = no_index;
    }

    Status result = Status::failed;
    for (Link own = at; child != no_index; child = pick(node, own, child)) {
        Link place = seek(own, child);
        last_skipped_ = no_index;
        result = visit(child, place);
        if (result == Status::running) {
            if (!tree_.may_be_outbid(child)) return result;
            const double look = child == looked_at_for ? next_look : now_;
            thinker_.has_paused() ? thinker_.pause().notes.push_back(look) : wake_by(look);
            return result;
        }
        if (result == Status::succeeded) break;
        const bool may_react = code.is_reactive && flat_[child].is_guarded && last_skipped_ != child;
        if (!is_selector || (may_react && guards_.is_possible(child))) insert(place, child, Role::over, result);
        // A selector only goes forwards.
        if (is_selector) own = place;
    }
    end_children(node, at, {});
    return result;
}

std::uint32_t Pass::running_child(std::uint32_t node, Link at) const {
    for (; is_before(at, flat_[node].end); at = &runs_[*at].next) {
        const Run& run = runs_[*at];
        const bool is_mark = run.role == Role::over && flat_[run.node].parent == node;
        if (!is_mark) return child_towards(node, run.node);
    }
    return no_index;
}

/// The child that is to take the place of the running one, or `no_index`.
std::uint32_t Pass::find_rival(std::uint32_t node, Link at, std::uint32_t running) {
    const bool is_selector = flat_[node].kind == Kind::selector;
    std::uint32_t rival = no_index;
    double best = is_selector ? 0 : guards_.appeal(running) * flat_[node].code->momentum;
    for (std::uint32_t child = node + 1; child < (is_selector ? running : flat_[node].end); child = flat_[child].end) {
        if (child == running || (is_selector && !flat_[child].is_guarded)) continue;
        at = seek(at, child);
        const double score = guards_.is_possible(child) ? guards_.appeal(child) : 0;
        if (find(at, child, Role::over) != nullptr) {
            if (score == 0) erase(at);
        } else if (score > best) {
            if (is_selector) return child;
            std::tie(rival, best) = std::pair(child, score);
        }
    }
    return rival;
}

/// The child to try next, or `no_index`. `after` has just failed, or is `no_index`.
std::uint32_t Pass::pick(std::uint32_t node, Link at, std::uint32_t after) {
    const Kind kind = flat_[node].kind;
    std::uint32_t chosen = no_index;
    double best = 0, total = 0;
    for (std::uint32_t child = kind == Kind::selector && after != no_index ? flat_[after].end : node + 1;
         child < flat_[node].end; child = flat_[child].end) {
        at = seek(at, child);
        if (find(at, child, Role::over) != nullptr) continue;
        if (kind == Kind::selector) return child;
        const double appeal = appeal_of(child);
        if (appeal == 0) continue;
        // Each takes the place of those before it with its share of the weight so far, which needs no second look.
        total += appeal;
        if (kind == Kind::random ? thinker_.mind().random.fraction() * total <= appeal : appeal > best)
            std::tie(chosen, best) = std::pair(child, appeal);
    }
    return chosen;
}

/// It is 0 for a child that is not possible. The trace says why, since that child is never visited.
double Pass::appeal_of(std::uint32_t child) {
    Findings findings{.is_traced = true};
    const bool is_possible = guards_.outlook(child, is_traced_ ? &findings : nullptr) != Status::failed;
    const double appeal = is_possible ? guards_.appeal(child) : 0;
    const Name by_number = flat_[child].code->score.is_given ? word::score : word::weight;
    if (appeal == 0)
        trace(child, word::skipped, (findings.obstacles.empty() ? by_number : findings.obstacles.back().key).symbol);
    return appeal;
}

} // namespace mindstack::tree
