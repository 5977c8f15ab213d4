module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;
import :judge;

// The rules about a state that waits for something that will not come.
namespace mindstack::stalls {
namespace {

using Cause = Move::Cause;
using Kind = Happening::Kind;

constexpr std::string_view reply_rule = "unhandled-reply";

Severity warning_if(bool is_likely) { return is_likely ? Severity::warning : Severity::note; }

bool gets_on(const Played& played, Move move, Hope hope) {
    const auto is_heard = [](const Happening& it) { return it.kind == Kind::heard; };
    // A state that hears an answer to its own UPDATE is doing its job where it is.
    return played.end != Played::End::stays || played.has_moved || played.has_started ||
           (played.has_run_unknown && hope == Hope::commands_and_messages) ||
           (move.cause == Cause::think && std::ranges::any_of(played.happenings, is_heard));
}

/// Whether the answers lead to other states, but only to ones that events lead to as well.
bool events_do_as_much(const Model& model, Id place, std::span<const Id> answers) {
    std::set<Id> by_answers, by_events;
    for (const Id message : model.messages_of(place))
        for (const Step& step : model.steps_of(*model.handler(place, message)))
            if (step.act == Act::enter && (has(answers, message) || model.words[message].is_event))
                (has(answers, message) ? by_answers : by_events).insert(step.subject);
    return !by_answers.empty() && std::ranges::all_of(by_answers, [&](Id goal) { return by_events.contains(goal); });
}

/// A state that no handler leaves is meant to be the last.
bool can_be_left(const Model& model, Id place) {
    return std::ranges::any_of(model.messages_of(place),
                               [&](Id message) { return model.leaves(*model.handler(place, message)); });
}

std::string advice(std::string_view message) {
    return cat("; add a handler for ", message, ", or an UPDATE that tries again");
}

} // namespace

void Judge::report(const Attempt& attempt, const Candidate& candidate) {
    findings_.add(candidate, attempt.way, Turn{attempt.move, attempt.choices});
}

/// Whether anything but a chance event can make it do something.
bool Judge::has_way_on(const Situation& situation, Hope hope) {
    constexpr std::size_t most_followed = 64;
    const auto [known, is_new] = ways_on_.try_emplace({situation, hope}, true);
    if (!is_new) return known->second;
    std::vector<Situation> reached{situation};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Position from{reached[next]};
        for (const Move move : moves_from(model_, from.top)) {
            const bool is_unexplained = move.cause == Cause::message && !model_.words[move.subject].is_explained &&
                                        !model_.words[move.subject].is_sent_by_others;
            if (move.is_chance || (is_unexplained && hope == Hope::nothing)) continue;
            Choices choices;
            std::size_t tried = 0;
            do {
                const Played& played = player_.play(from, move, choices);
                if (gets_on(played, move, hope) || ++tried > most_answers_to_a_step || reached.size() > most_followed)
                    return true;
                if (std::ranges::find(reached, played.position.top) == reached.end())
                    reached.push_back(played.position.top);
            } while (choose_next(choices));
        }
    }
    return known->second = false;
}

bool Judge::is_stuck(const Attempt& attempt, Hope hope) {
    const Situation& now = attempt.played.position.top;
    return !model_.facts_of(now.place).is_watched && !is_active(model_, now) && !has_way_on(now, hope);
}

/// Whether not even an event leads on from it.
bool Judge::is_dead_end(Id place) const {
    return std::ranges::none_of(model_.messages_of(place), [&](Id message) {
        return model_.words[message].is_event && model_.leads_on(place, message);
    });
}

bool Judge::weigh(const Attempt& attempt) {
    const Played& played = attempt.played;
    if (played.end == Played::End::cycle) weigh_cycle(attempt);
    if (played.end != Played::End::stays || !is_checked(played.position.top.place)) return false;
    bool is_found = false;
    // Only what has happened in the state where it ends up can be the cause.
    for (std::size_t left = played.happenings.size(); left > 0; --left) {
        const Happening& it = played.happenings[left - 1];
        if (it.kind == Kind::entered || it.kind == Kind::returned) break;
        if (it.is_aside) continue;
        if (it.kind == Kind::unheard_return) is_found |= weigh_return(attempt, it);
        if (it.kind == Kind::answered && it.message == none)
            is_found |= it.face != 0 ? weigh_roll(attempt, it) : weigh_silence(attempt, it);
        if (it.kind != Kind::unheard) continue;
        if (it.step == none)
            is_found |= weigh_ending(attempt, it);
        else
            is_found |=
                model_.steps[it.step].act == Act::start_task ? weigh_task(attempt, it) : weigh_reply(attempt, it);
    }
    return is_found;
}

bool Judge::weigh_reply(const Attempt& attempt, const Happening& unheard) {
    const Step& step = model_.steps[unheard.step];
    const std::vector<Id>& answers = model_.questions[step.subject].answers;
    const Word& answer = model_.words[unheard.message];
    const auto leads_on = [&](Id other) { return model_.leads_on(unheard.place, other); };
    // The state does not wait in vain for an answer that will also come unasked.
    const auto comes_anyway = [&](Id other) {
        return leads_on(other) && model_.words[other].is_event && !model_.words[other].is_failure;
    };
    if (std::ranges::none_of(answers, leads_on) || std::ranges::any_of(answers, comes_anyway)) return false;
    const UnitFacts& machine = model_.facts_of(unheard.place);
    // An answer to another machine's question is not what this one waits for.
    if (unheard.step < machine.first_step || unheard.step >= machine.end_step) return false;
    // A refusal that the machine handles nowhere has a rule of its own.
    if (answer.text == claim_refused.text && !machine.handled.contains(unheard.message)) return false;
    if (!attempt.played.position.top.tasks.empty() || !is_stuck(attempt)) {
        note_lone_reply(attempt, unheard);
        return false;
    }
    const auto handled =
        std::ranges::count_if(answers, [&](Id other) { return model_.handler(unheard.place, other) != nullptr; });
    report(attempt, {reply_rule,
                     warning_if(answer.is_failure || (2 * static_cast<std::size_t>(handled) >= answers.size() &&
                                                      !events_do_as_much(model_, unheard.place, answers))),
                     unheard.place, answer.text,
                     cat(quoted(step), " may answer ", answer.text,
                         ", and then the agent waits here with nothing to do", advice(answer.text))});
    return true;
}

bool Judge::weigh_silence(const Attempt& attempt, const Happening& answered) {
    const Step& step = model_.steps[answered.step];
    const std::vector<Id>& answers = model_.questions[step.subject].answers;
    const auto is_awaited = [&](Id answer) {
        const Word& word = model_.words[answer];
        return model_.leads_on(answered.place, answer) && !word.is_failure && !word.is_event;
    };
    const auto awaited = std::ranges::find_if(answers, is_awaited);
    if (awaited == answers.end() || !attempt.played.position.top.tasks.empty() || !is_stuck(attempt)) return false;
    // Two tests may be written so that one of them always holds.
    const auto is_silence = [&](const Happening& it) {
        return it.kind == Kind::answered && it.message == none && it.face == 0 && it.place == answered.place;
    };
    const bool is_only_test = std::ranges::count_if(attempt.played.happenings, is_silence) == 1;
    report(attempt, {reply_rule, warning_if(is_only_test && is_dead_end(answered.place)), answered.place, "",
                     cat(quoted(step), " may give no answer, and then the agent waits here for ", model_.text(*awaited),
                         " in vain; add an UPDATE that asks again")});
    return true;
}

bool Judge::weigh_roll(const Attempt& attempt, const Happening& answered) {
    const Step& step = model_.steps[answered.step];
    std::size_t handled = 0;
    bool is_awaited = false;
    for (const Id message : model_.messages_of(answered.place))
        if (const std::uint32_t face = model_.words[message].face; face != 0 && face <= step.subject) {
            ++handled;
            is_awaited = is_awaited || model_.leads_on(answered.place, message);
        }
    const bool has_fixed_sides = parse_number(step.command->text.argument).has_value();
    if (!is_awaited || !has_fixed_sides || !attempt.played.position.top.tasks.empty() || !is_stuck(attempt))
        return false;
    const std::string face = cat("ROLL_", answered.face);
    report(attempt,
           {reply_rule, warning_if(2 * handled >= step.subject || is_dead_end(answered.place)), answered.place, face,
            cat(quoted(step), " may give ", face, ", and then the agent waits here with nothing to do", advice(face))});
    return true;
}

bool Judge::weigh_task(const Attempt& attempt, const Happening& unheard) {
    const Task& task = model_.task_of(unheard.step);
    const auto message_for = [&](TaskOutcome outcome) { return task.messages.at(static_cast<std::size_t>(outcome)); };
    const bool has_failed = unheard.message == message_for(TaskOutcome::failed).exact;
    if (unheard.message == message_for(TaskOutcome::succeeded).exact) note_success(attempt, unheard);
    if (!has_failed && unheard.message != message_for(TaskOutcome::timed_out).exact) return false;
    const Handler* const success = model_.handler(unheard.place, message_for(TaskOutcome::succeeded));
    // Most hosts are never described, and few of their commands or messages make up for a task that has failed.
    const bool is_described = !model_.subject.habits.answers.empty();
    if (success == nullptr || success->written->is_empty ||
        !is_stuck(attempt, is_described ? Hope::commands_and_messages : Hope::nothing))
        return false;
    const std::string& message = model_.text(unheard.message);
    report(attempt,
           {"unhandled-failure", warning_if(is_stuck(attempt, Hope::messages)), unheard.place, message,
            cat("the task '", task.effect->name, "' may ", has_failed ? "fail" : "time out",
                ", and then the agent waits here for its success in vain; add a handler for '", message, '\'')});
    return is_stuck(attempt);
}

/// The state goes on if its task fails, and not if it succeeds. It may be meant to rest then.
void Judge::note_success(const Attempt& attempt, const Happening& unheard) {
    const Task& task = model_.task_of(unheard.step);
    const Handler* const failure =
        model_.handler(unheard.place, task.messages.at(static_cast<std::size_t>(TaskOutcome::failed)));
    if (!is_strict() || failure == nullptr || !model_.leaves(*failure) || !is_stuck(attempt)) return;
    const std::string& message = model_.text(unheard.message);
    report(attempt, {reply_rule, Severity::note, unheard.place, message,
                     cat("the task '", task.effect->name,
                         "' may succeed, and then the agent waits here with nothing to do; add a handler for '",
                         message, "', which may be empty")});
}

bool Judge::weigh_ending(const Attempt& attempt, const Happening& unheard) {
    if (attempt.move.cause != Cause::message || attempt.move.subject != unheard.message ||
        attempt.from.activity == none)
        return false;
    const Activity& activity = model_.activities[attempt.from.activity];
    const Word& ending = model_.words[unheard.message];
    const bool is_trouble = has(activity.troubles, unheard.message);
    if (activity.is_rest || (!is_trouble && !has(activity.ends, unheard.message))) return false;
    const auto is_awaited = [&](Id other) {
        const Handler* const handler = model_.handler(unheard.place, other);
        return handler != nullptr && !handler->written->is_empty;
    };
    const bool awaits_other =
        std::ranges::any_of(activity.ends, is_awaited) || std::ranges::any_of(activity.meanwhile, is_awaited);
    const bool is_inherited =
        attempt.earlier_place != none && model_.places[attempt.earlier_place].unit == model_.places[unheard.place].unit;
    if (!(attempt.from.owns_activity || (awaits_other && is_inherited)) || !is_stuck(attempt)) {
        if (!is_trouble) note_lost_ending(attempt, unheard);
        return is_trouble;
    }
    // A trouble is no end, so a state that ignores it is only likely to be stuck. And arriving may be all that it
    // wants.
    report(attempt,
           {reply_rule,
            warning_if(!is_trouble && (awaits_other || (ending.is_failure && can_be_left(model_, unheard.place)))),
            unheard.place, ending.text,
            is_trouble ? cat('\'', activity.command, "' may get nowhere and say ", ending.text,
                             ", and then nothing makes the agent try another way; add a handler for ", ending.text)
                       : cat('\'', activity.command, "' may end with ", ending.text,
                             ", and then the agent waits here with nothing to do", advice(ending.text))});
    return true;
}

bool Judge::weigh_return(const Attempt& attempt, const Happening& unheard) {
    const bool is_by_host = attempt.move.cause == Cause::cover && has(model_.pushed_by_host, attempt.move.subject);
    if (!attempt.played.position.top.tasks.empty() || !is_stuck(attempt)) {
        if (unheard.step != none) note_missed_event(attempt, unheard);
        return false;
    }
    // The host seldom pushes. So that counts only if nothing at all can wake the agent afterwards, and is likely to
    // matter only in a state that the agent never leaves.
    if (is_by_host && !is_dead_end(unheard.place)) return true;
    const bool is_endless = attempt.from.activity == none || model_.activities[attempt.from.activity].ends.empty();
    // A code State may well be one that never ends.
    const bool is_from_code = attempt.move.cause == Cause::stand_in_ends &&
                              model_.unit_of(attempt.from.place).is_opaque &&
                              !model_.unit_of(attempt.from.place).is_machine;
    const bool is_likely = is_by_host ? is_endless && !has_way_on(attempt.from) : !is_from_code;
    const std::string& message = model_.text(unheard.message);
    const std::string push = unheard.step != none ? quoted(model_.steps[unheard.step])
                                                  : cat(is_by_host ? "the host's" : "an interrupt's", " push of ",
                                                        model_.subject.units[attempt.move.subject].name);
    report(attempt, {"idle-after-return", warning_if(is_likely), unheard.place, message,
                     cat("after ", push, " the agent comes back with ", message,
                         ", and nothing here sets it going again; add a handler for ", message)});
    return true;
}

} // namespace mindstack::stalls
