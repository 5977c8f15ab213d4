module mindstack.stalls;

import mindstack.std;
import :model;
import :player;

// Messages, answers and tasks.
namespace mindstack::stalls {
namespace {

using Cause = Move::Cause;

/// The runtime gives up a little deeper than this.
constexpr std::size_t deepest_nesting = 30;
/// Looking through this many handlers counts as playing one command.
constexpr std::size_t handlers_to_a_command = 4;

void add_task_endings(const Model& model, const Situation& situation, std::vector<Move>& moves) {
    std::vector<Id> lanes;
    for (Id number = 0; number < situation.tasks.size(); ++number) {
        const Task& task = model.task_of(situation.tasks[number].step);
        if (has(lanes, task.effect->lane)) continue;
        lanes.push_back(task.effect->lane);
        for (const TaskOutcome outcome : task.outcomes) moves.push_back({Cause::task_ends, number, outcome});
    }
}

void add_messages(const Model& model, const Situation& situation, std::vector<Move>& moves) {
    std::vector<Id> of_activity;
    if (situation.activity != none) {
        const Activity& activity = model.activities[situation.activity];
        for (const std::vector<Id>* messages : {&activity.ends, &activity.troubles, &activity.meanwhile})
            of_activity.insert(of_activity.end(), messages->begin(), messages->end());
        for (const Id message : of_activity)
            if (!has(activity.meanwhile, message) || model.handler(situation.place, message) != nullptr)
                moves.push_back(
                    {.cause = Cause::message, .subject = message, .is_chance = has(activity.troubles, message)});
    }
    for (const Id message : model.messages_of(situation.place)) {
        const Word& word = model.words[message];
        if ((word.is_event || model.may_be_awaited(message)) &&
            !model.facts_of(situation.place).interrupts.contains(message) && !has(of_activity, message))
            moves.push_back({.cause = Cause::message, .subject = message, .is_chance = word.is_event});
    }
}

} // namespace

bool choose_next(Choices& choices, std::size_t fixed) {
    while (choices.size() > fixed && ++choices.back().taken == choices.back().count) choices.pop_back();
    return choices.size() > fixed;
}

bool is_active(const Model& model, const Situation& situation) {
    return situation.owns_activity && situation.activity != none && !model.activities[situation.activity].is_rest;
}

std::vector<Move> moves_from(const Model& model, const Situation& situation) {
    // Races are left out: an agent reads its inbox before anything else happens to it.
    if (!situation.inbox.empty()) return {{Cause::think}};
    std::vector<Move> moves;
    if (model.is_stand_in(situation.place)) {
        for (Id outcome = 0; outcome < model.facts_of(situation.place).outcomes.size(); ++outcome)
            moves.push_back({Cause::stand_in_ends, outcome});
        return moves;
    }
    if (model.handler(situation.place, model.update) != nullptr) moves.push_back({Cause::think});
    for (Id level = situation.place; level != none; level = model.places[level].parent)
        if (const Place& place = model.places[level];
            place.timeout != none && (situation.timed_out & bit_of_depth(place.depth)) == 0)
            moves.push_back({Cause::timeout, level});
    add_task_endings(model, situation, moves);
    add_messages(model, situation, moves);
    return moves;
}

const Played& Player::play(const Position& from, Move move, Choices& choices) {
    played_.end = End::stays;
    played_.position = from;
    played_.happenings.clear();
    played_.has_moved = played_.has_started = played_.has_run_unknown = played_.has_dropped_stack = false;
    played_.parting_step = none;
    choices_ = &choices;
    next_choice_ = 0;
    running_.clear();
    endings_.clear();
    request_ = none;
    is_aside_ = has_entered_ = false;
    played_before_ = commands_played_++;
    make(move);
    settle();
    return played_;
}

void Player::stop(End end) {
    if (goes_on()) played_.end = end;
}

void Player::note(Kind kind, Id message, Id step) {
    played_.happenings.push_back({kind, top().place, message, step, is_aside_});
}

std::uint32_t Player::choose(std::size_t count) {
    if (next_choice_ == choices_->size()) choices_->push_back({0, static_cast<std::uint32_t>(count)});
    return (*choices_)[next_choice_++].taken;
}

void Player::make(Move move) {
    switch (move.cause) {
    case Cause::start: return start_unit(move.subject);
    case Cause::host_enters: return go_to(move.subject);
    case Cause::think: return think();
    case Cause::timeout:
        top().timed_out |= bit_of_depth(model_.places[move.subject].depth);
        deliver({model_.places[move.subject].timeout}, none);
        settle();
        if (!has_entered_) think();
        return;
    case Cause::message: return hear_from_host(move.subject);
    case Cause::task_ends: {
        const OpenTask ended = top().tasks[move.subject];
        // While time passes for a task, it does for the state too.
        if (move.outcome == TaskOutcome::timed_out || model_.task_of(ended.step).duration) think();
        const std::uint32_t lane = model_.task_of(ended.step).effect->lane;
        const auto front = std::ranges::find(top().tasks, lane,
                                             [&](const OpenTask& it) { return model_.task_of(it.step).effect->lane; });
        const auto restarts = [&](const Happening& it) { return it.kind == Kind::started && it.step == ended.step; };
        if (has_entered_ || front == top().tasks.end() || *front != ended ||
            std::ranges::any_of(played_.happenings, restarts))
            return stop(End::gone);
        top().tasks.erase(front);
        endings_.push_back({ended.step, move.outcome});
        return;
    }
    case Cause::stand_in_ends: {
        const Id unit = model_.places[top().place].unit;
        // Whatever it set going is over.
        set_activity(none);
        if (model_.subject.units[unit].is_machine) return pop_machine(model_.restarted);
        return end_state(model_.units[unit].outcomes[move.subject].exact);
    }
    case Cause::cover: return cover(move.subject);
    }
}

void Player::think() {
    if (!goes_on()) return;
    run(model_.handler(top().place, model_.update));
    settle();
    for (const Letter& letter : std::exchange(top().inbox, {})) {
        is_aside_ = letter.is_aside;
        deliver({letter.message}, letter.step);
        settle();
    }
    is_aside_ = false;
}

void Player::hear_from_host(Id message) {
    const Activity* const activity = top().activity == none ? nullptr : &model_.activities[top().activity];
    const bool ends = activity != nullptr && has(activity->ends, message);
    const bool is_own =
        ends || (activity != nullptr && (has(activity->meanwhile, message) || has(activity->troubles, message)));
    is_aside_ = !is_own;
    if (ends || (is_own && has(activity->troubles, message) && model_.handler(top().place, message) == nullptr))
        set_activity(none);
    deliver({message}, none);
}

void Player::deliver(MessageForms message, Id step, bool is_reply) {
    if (!goes_on()) return;
    const Word& word = model_.words[message.exact];
    const std::set<Id>& passed_down = model_.facts_of(top().place).passed_down;
    if (model_.facts_of(top().place).interrupts.contains(message.exact)) return stop(End::gone);
    if (const Handler* const handler = model_.handler(top().place, message)) {
        if (!handler->written->is_empty) note(Kind::heard, message.exact, step);
        run(handler);
    } else if (!is_reply && (passed_down.contains(message.exact) || passed_down.contains(message.general))) {
        stop(End::gone);
    } else {
        note(Kind::unheard, message.exact, step);
    }
    if (word.is_final) stop(End::gone);
}

bool Player::repeats(const Handler* handler, bool is_change) {
    for (const Running& earlier : running_)
        if (earlier.handler == handler && earlier.is_change == is_change && earlier.place == top().place) {
            played_.repeated = handler;
            played_.repeats_change = is_change;
            played_.first_happening = earlier.happenings;
            played_.first_choice = earlier.choices;
            stop(End::cycle);
            return true;
        }
    if (running_.size() == deepest_nesting) stop(End::gone);
    running_.push_back({handler, is_change, top().place, below().size(), played_.happenings.size(), next_choice_});
    return !goes_on();
}

void Player::run(const Handler* handler) {
    if (handler == nullptr || !goes_on() || repeats(handler, false)) return;
    for (Id step = handler->first_step; step < handler->first_step + handler->step_count && goes_on(); ++step) {
        const bool had_request = request_ != none;
        perform(step);
        if (!had_request && request_ == step) requester_ = handler;
        if (played_.end == End::needs_caller && step + 1 < handler->first_step + handler->step_count)
            played_.parting_step = step;
    }
    running_.pop_back();
}

void Player::perform(Id number) {
    if (++commands_played_ - played_before_ > most_commands_in_a_step) return stop(End::too_long);
    const Step& step = model_.steps[number];
    switch (step.act) {
    case Act::enter: {
        if (model_.is_stand_in(top().place)) return;
        const std::map<Id, Id>& places = model_.facts_of(top().place).places;
        const auto goal = places.find(step.subject);
        return goal == places.end() ? stop(End::gone) : go_to(goal->second);
    }
    case Act::push_machine: return push_machine(step.subject, number);
    case Act::switch_machine: push_machine(step.subject, number); return clear_machines();
    case Act::pop_machine: return pop_machine(step.subject);
    case Act::clear_machines: return clear_machines();
    case Act::push_state:
    case Act::switch_state:
    case Act::end_state: request_ = request_ == none ? number : request_; return;
    case Act::leave: return stop(End::gone);
    case Act::post: return post(step.subject, none);
    case Act::ask: return ask(number);
    case Act::roll: return roll(number);
    case Act::start_activity:
        set_activity(step.subject);
        played_.has_started |= is_active(model_, top());
        return note(Kind::started, none, number);
    case Act::start_task: return start_task(number);
    case Act::cancel_tasks: return cancel_tasks(step.subject, false);
    case Act::pause: return note(Kind::paused, none, number);
    case Act::drop:
        std::erase_if(top().inbox,
                      [&](const Letter& it) { return step.subject == none || it.message == step.subject; });
        return;
    case Act::unknown: played_.has_run_unknown = true; return note(Kind::changed, none, number);
    case Act::other: return note(Kind::changed, none, number);
    }
}

void Player::set_activity(Id activity) {
    top().activity = activity;
    top().owns_activity = activity != none;
    top().keeps_callers = false;
}

void Player::post(Id message, Id step) {
    std::vector<Letter>& inbox = top().inbox;
    if (model_.subject.is_oolite && std::ranges::count(inbox, message, &Letter::message) != 0) return;
    if (inbox.size() == most_waiting) return stop(End::overflow);
    inbox.push_back({message, step, is_aside_});
}

void Player::ask(Id step) {
    const Question& question = model_.questions[model_.steps[step].subject];
    const std::size_t silences = question.may_be_silent ? 1 : 0;
    const std::size_t taken = choose(silences + question.answers.size());
    const Id answer = taken < silences ? none : question.answers[taken - silences];
    note(Kind::answered, answer, step);
    if (answer != none) question.is_at_once ? deliver({answer}, step, true) : post(answer, step);
}

void Player::roll(Id step) {
    const std::uint32_t sides = model_.steps[step].subject;
    std::map<std::uint32_t, Id> faces;
    const std::vector<Id> messages = model_.messages_of(top().place);
    for (const Id message : messages)
        if (const std::uint32_t face = model_.words[message].face; face != 0 && face <= sides) faces[face] = message;
    commands_played_ += messages.size() / handlers_to_a_command;
    // One face stands for all those without a handler.
    std::uint32_t unhandled = 1;
    while (faces.contains(unhandled)) ++unhandled;
    if (unhandled <= sides) faces[unhandled] = none;
    auto face = faces.begin();
    for (std::uint32_t left = choose(faces.size()); left > 0; --left) ++face;
    note(Kind::answered, face->second, step);
    played_.happenings.back().face = face->first;
    if (face->second != none) deliver({face->second}, step, true);
}

void Player::start_task(Id step) {
    const Effect& effect = *model_.task_of(step).effect;
    std::vector<OpenTask>& tasks = top().tasks;
    if (effect.placement == Placement::replace) cancel_tasks(effect.lane, true);
    played_.has_started = true;
    // A second copy of a task leads to nothing that the first does not.
    if (std::ranges::count(tasks, step, &OpenTask::step) != 0) return stop(End::gone);
    if (tasks.size() == most_waiting) return stop(End::overflow);
    Id owner = top().place;
    while (owner != none && (model_.is_stand_in(owner) || !model_.places[owner].node->owns_tasks))
        owner = model_.places[owner].parent;
    // They are kept in order of lane, so that equal situations look equal.
    const auto follows = [&](const OpenTask& other) {
        const std::uint32_t lane = model_.task_of(other.step).effect->lane;
        return effect.placement == Placement::queue ? lane > effect.lane : lane >= effect.lane;
    };
    tasks.insert(std::ranges::find_if(tasks, follows), {step, owner});
    note(Kind::started, none, step);
}

void Player::cancel_tasks(std::uint32_t lane, bool only_first) {
    bool is_done = false;
    std::erase_if(top().tasks, [&](const OpenTask& task) {
        if (is_done || model_.task_of(task.step).effect->lane != lane) return false;
        endings_.push_back({task.step});
        is_done = only_first;
        return true;
    });
}

} // namespace mindstack::stalls
