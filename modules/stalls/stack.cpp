module mindstack.stalls;

import mindstack.std;
import :model;
import :player;

// Changes of state, of machine and of State.
namespace mindstack::stalls {
namespace {

/// The state itself, or its parent at that depth.
Id level_of(const Model& model, Id place, std::uint32_t depth) {
    while (model.places[place].depth > depth) place = model.places[place].parent;
    return place;
}

bool is_above(const Model& model, Id upper, Id lower) {
    const std::uint32_t depth = model.places[upper].depth;
    return depth < model.places[lower].depth && level_of(model, lower, depth) == upper;
}

} // namespace

void Player::go_to(Id goal) {
    const Id from = top().place;
    if (!leave_towards(goal)) return;
    if (goal != from) {
        played_.has_moved = true;
        top().owns_activity = is_aside_ = false;
    }
    enter_from(top().place == none ? 0 : model_.places[top().place].depth + 1, goal);
}

/// Leaves states until the present one is above `goal`, or none is left.
bool Player::leave_towards(Id goal) {
    while (top().place != none && (goal == none || !is_above(model_, top().place, goal))) {
        const Id left = top().place;
        const std::size_t depth = below().size();
        run(model_.own_handler(left, model_.exit));
        // An EXIT that leads elsewhere is a tangle that other rules report.
        if (top().place != left || below().size() != depth) stop(End::gone);
        if (!goes_on()) return false;
        std::erase_if(top().tasks, [&](const OpenTask& task) { return task.owner == left; });
        if (!model_.is_stand_in(left) && model_.places[left].node->owns_tasks) endings_.clear();
        top().place = model_.places[left].parent;
    }
    return true;
}

void Player::enter_from(std::uint32_t depth, Id goal) {
    has_entered_ = true;
    for (const std::size_t suspended = below().size(); depth <= model_.places[goal].depth; ++depth) {
        const Id level = top().place = level_of(model_, goal, depth);
        top().timed_out &= bit_of_depth(depth) - 1;
        note(Kind::entered);
        run(model_.own_handler(level, model_.enter));
        if (!goes_on() || top().place != level || below().size() != suspended) return;
    }
}

void Player::start_unit(Id unit) {
    const Id start = model_.units[unit].start;
    if (start == none) return stop(End::gone);
    if (model_.subject.is_oolite && top().place == none) {
        top().place = start;
        run(model_.own_handler(start, model_.exit));
        if (top().place != start) stop(End::gone);
    }
    played_.has_moved = true;
    top().owns_activity = is_aside_ = false;
    if (goes_on()) enter_from(0, start);
}

void Player::suspend(Id step, bool is_covered) {
    const bool awaits_answer = std::ranges::any_of(top().inbox, [](const Letter& it) { return !it.is_aside; });
    const bool was_busy = !is_aside_ || is_active(model_, top()) || !top().tasks.empty() || awaits_answer;
    note(Kind::pushed, none, step);
    below().push_back({top(), step, is_covered, was_busy});
    set_activity(none);
    top().keeps_callers = true;
    if (is_covered)
        top().tasks.clear();
    else
        below().back().was.tasks.clear();
    if (!model_.subject.is_oolite) below().back().was.inbox.clear();
}

void Player::push_machine(Id unit, Id step) {
    suspend(step, false);
    // The caller gets its own copy back, so what the new machine would ignore need not be followed.
    if (model_.subject.is_oolite)
        std::erase_if(top().inbox, [&](const Letter& it) { return !model_.units[unit].handled.contains(it.message); });
    start_unit(unit);
}

void Player::need_caller(Id message) {
    played_.parting_message = message;
    stop(played_.has_dropped_stack ? End::gone : End::needs_caller);
}

void Player::pop_machine(Id message) {
    if (below().empty()) return need_caller(message);
    if (below().back().is_covered) return;
    const Id unit = model_.places[top().place].unit;
    std::erase_if(top().tasks,
                  [&](const OpenTask& it) { return it.owner != none && model_.places[it.owner].unit == unit; });
    const Suspended caller = std::move(below().back());
    below().pop_back();
    if (model_.subject.is_oolite) top().inbox = caller.was.inbox;
    come_back(caller, {message});
}

void Player::clear_machines() {
    if (!goes_on()) return;
    for (; !below().empty() && !below().back().is_covered; below().pop_back()) {
        const Id unit = model_.places[below().back().was.place].unit;
        if (unit != model_.places[top().place].unit)
            std::erase_if(top().tasks,
                          [&](const OpenTask& it) { return it.owner != none && model_.places[it.owner].unit == unit; });
    }
    played_.has_dropped_stack |= below().empty();
}

void Player::come_back(const Suspended& caller, MessageForms message) {
    // What has returned may be called again without that being a cycle.
    for (Running& earlier : running_)
        if (earlier.depth > below().size()) earlier.handler = nullptr;
    top().place = caller.was.place;
    top().timed_out = caller.was.timed_out;
    if (top().keeps_callers) {
        top().activity = caller.was.activity;
        top().keeps_callers = caller.was.keeps_callers;
    }
    top().owns_activity = caller.was.owns_activity && top().activity == caller.was.activity;
    played_.has_moved = true;
    is_aside_ = !caller.was_busy;
    note(Kind::returned, message.exact, caller.step);
    const Handler* const handler = model_.handler(top().place, message);
    if (handler == nullptr) note(Kind::unheard_return, message.exact, caller.step);
    run(handler);
}

void Player::settle() {
    const std::size_t nesting = running_.size();
    for (std::size_t next = 0; goes_on();) {
        if (request_ != none) {
            // Nothing nests here, so each change is remembered as if its handler were still running.
            if (!repeats(requester_, true)) change_state(std::exchange(request_, none));
        } else if (next < endings_.size()) {
            const Ending ending = endings_[next++];
            const bool went_wrong = ending.outcome == TaskOutcome::failed || ending.outcome == TaskOutcome::timed_out;
            deliver(model_.task_of(ending.step).messages.at(static_cast<std::size_t>(ending.outcome)), ending.step,
                    !went_wrong);
        } else {
            break;
        }
    }
    endings_.clear();
    running_.resize(nesting);
}

void Player::change_state(Id step) {
    const Step& change = model_.steps[step];
    if (change.act == Act::end_state) return end_state(change.subject);
    if (change.act == Act::push_state) {
        suspend(step, true);
    } else {
        note(Kind::pushed, none, step);
        if (!leave_towards(none)) return;
        top().place = model_.units[change.subject].start;
        if (top().place == none) return stop(End::gone);
        clear_machines();
        top().tasks.clear();
    }
    endings_.clear();
    request_ = none;
    start_unit(change.subject);
}

void Player::end_state(Id message) {
    const auto covered = std::ranges::count(below(), true, &Suspended::is_covered);
    if (covered == 0) return need_caller(message);
    if (!leave_towards(none)) return;
    request_ = none;
    while (!below().back().is_covered) below().pop_back();
    const Suspended caller = std::move(below().back());
    below().pop_back();
    top().tasks.clear();
    endings_.clear();
    for (const OpenTask& task : caller.was.tasks)
        if (model_.task_of(task.step).effect->is_kept)
            top().tasks.push_back(task);
        else
            endings_.push_back({task.step});
    come_back(caller, {message, model_.restarted});
}

void Player::cover(Id unit) {
    const bool is_machine = model_.subject.units[unit].is_machine && has(model_.pushed_by_host, unit);
    is_aside_ = true;
    suspend(none, !is_machine);
    set_activity(none);
    // An interrupt cancels the kept tasks too.
    for (const OpenTask& task : std::exchange(below().back().was.tasks, {})) endings_.push_back({task.step});
    const Suspended caller = std::move(below().back());
    below().pop_back();
    come_back(caller, {model_.restarted});
}

} // namespace mindstack::stalls
