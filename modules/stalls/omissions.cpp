module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;
import :judge;

// The strict rules, about handlers that seem to have been forgotten.
namespace mindstack::stalls {
namespace {

Turn sending(Id message) { return {{Move::Cause::message, message}}; }

/// Whether it leaves at its first UPDATE.
bool is_passing(const Model& model, Id place) {
    const Handler* const update = model.handler(place, model.update);
    return update != nullptr && model.leaves(*update);
}

bool enters(const Model& model, const Handler& handler, Id place) {
    return std::ranges::any_of(model.steps_of(handler), [&](const Step& it) {
        return it.act == Act::enter && model.text(it.subject) == model.name_of(place);
    });
}

std::string listed(const Model& model, std::span<const Id> places) {
    constexpr std::size_t most_named = 3;
    std::string names;
    for (const Id place : places.first(std::min(places.size(), most_named)))
        names += cat(names.empty() ? "" : ", ", model.name_of(place));
    return places.size() > most_named ? cat(names, " and ", places.size() - most_named, " more") : names;
}

} // namespace

void Judge::look_at(const Situation& situation, Way way, bool is_first) {
    const Id place = situation.place;
    if (!is_strict() || !is_checked(place) || !situation.inbox.empty()) return;
    const Habits& habits = model_.subject.habits;
    const bool is_heedless = situation.activity != none && model_.activities[situation.activity].is_heedless;
    if (is_first && !is_heedless && !model_.facts_of(place).pops)
        note_ignored(place, way, habits.important_at_start, " just after the machine starts");
    if (is_passing(model_, place)) return;
    if (stays_.try_emplace(place, Stay{way, is_heedless}).second && !is_heedless)
        note_ignored(place, way, habits.important, "");
}

void Judge::note_ignored(Id place, Way way, const Names& events, std::string_view when) {
    for (const std::string& event : events) {
        const Id message = model_.find_word(event);
        if (model_.handler(place, message) == nullptr && !model_.facts_of(place).interrupts.contains(message) &&
            !model_.facts_of(place).passed_down.contains(message))
            findings_.add(
                {event_rule, Severity::note, place, event,
                 cat(event, " may come", when, ", and is ignored here; add a handler for it, which may be empty")},
                way, sending(message));
    }
}

void Judge::note_siblings(Id unit) {
    std::vector<Id> places;
    std::map<Id, std::vector<Id>> handling;
    for (const auto& [name, place] : model_.units[unit].places) {
        if (!stays_.contains(place)) continue;
        places.push_back(place);
        for (const Id message : model_.messages_of(place))
            if (model_.words[message].is_event || model_.may_be_awaited(message)) handling[message].push_back(place);
    }
    constexpr std::size_t most_lacking = 2;
    for (const auto& [message, having] : handling) {
        const Word& word = model_.words[message];
        if (having.size() < 2 || 2 * having.size() < places.size() || model_.units[unit].interrupts.contains(message))
            continue;
        std::vector<Id> lacking;
        for (const Id place : places) {
            const auto leads_here = [&](Id other) { return enters(model_, *model_.handler(other, message), place); };
            if (model_.handler(place, message) == nullptr && !stays_[place].is_heedless &&
                std::ranges::none_of(having, leads_here))
                lacking.push_back(place);
            if (lacking.size() > most_lacking) break;
        }
        if (lacking.size() > most_lacking || having.size() < 2 * lacking.size()) continue;
        for (const Id place : lacking)
            if (!findings_.has(place, word.text))
                findings_.add({sibling_rule, Severity::note, place, word.text,
                               cat(word.text, " is ignored here, but handled in ", listed(model_, having),
                                   "; add a handler for it, which may be empty")},
                              stays_[place].way, sending(message));
    }
}

/// The other states that wait for an answer to this question all take this one too.
void Judge::note_lone_reply(const Attempt& attempt, const Happening& unheard) {
    const Word& answer = model_.words[unheard.message];
    if (!is_strict() || !answer.is_failure) return;
    const std::vector<Id>& answers = model_.questions[model_.steps[unheard.step].subject].answers;
    std::vector<Id> having;
    for (const auto& [name, place] : model_.facts_of(unheard.place).places) {
        if (place == unheard.place ||
            std::ranges::none_of(answers, [&](Id other) { return model_.leads_on(place, other); }))
            continue;
        if (model_.handler(place, unheard.message) == nullptr) return;
        having.push_back(place);
    }
    if (having.empty()) return;
    report(attempt, {sibling_rule, Severity::note, unheard.place, answer.text,
                     cat(quoted(model_.steps[unheard.step]), " may answer ", answer.text,
                         ", which is ignored here, but handled in ", listed(model_, having),
                         "; add a handler for it, which may be empty")});
}

/// An activity ends while the agent passes through another state than the one that waits for that.
void Judge::note_lost_ending(const Attempt& attempt, const Happening& unheard) {
    const Id earlier = attempt.earlier_place;
    if (!is_strict() || attempt.from.owns_activity || earlier == none || !model_.leads_on(earlier, unheard.message) ||
        model_.places[earlier].unit != model_.places[unheard.place].unit ||
        enters(model_, *model_.handler(earlier, unheard.message), unheard.place))
        return;
    // It matters if the agent goes back to wait for what has already come.
    const auto goes_back = [&](Id message) { return enters(model_, *model_.handler(unheard.place, message), earlier); };
    if (std::ranges::none_of(model_.messages_of(unheard.place), goes_back)) return;
    const std::string& message = model_.text(unheard.message);
    report(attempt, {sibling_rule, Severity::note, unheard.place, message,
                     cat('\'', model_.activities[attempt.from.activity].command, "' goes on here, and may end with ",
                         message, ", which only ", model_.name_of(earlier), " handles; add the same handler")});
}

/// The state waits for an event that may have come while another machine was on top, and does not ask afterwards.
void Judge::note_missed_event(const Attempt& attempt, const Happening& unheard) {
    if (!is_strict() || unheard.message != model_.restarted) return;
    for (const auto& [command, said] : model_.subject.habits.answers) {
        if (said.may_be_silent) continue;
        const auto is_awaited = [&](const std::string& answer) {
            const Id message = model_.find_word(answer);
            return model_.words[message].is_event && !model_.words[message].is_failure &&
                   model_.leads_on(unheard.place, message);
        };
        const auto awaited = std::ranges::find_if(said.one_of, is_awaited);
        const auto is_event = [&](const std::string& answer) {
            return model_.words[model_.find_word(answer)].is_event;
        };
        // A command whose answers all come unasked too tells how things stand.
        if (awaited == said.one_of.end() || !std::ranges::all_of(said.one_of, is_event)) continue;
        const Handler* const update = model_.handler(unheard.place, model_.update);
        if (update != nullptr && std::ranges::any_of(model_.steps_of(*update),
                                                     [&](const Step& it) { return it.command->text.name == command; }))
            continue;
        return report(attempt,
                      {event_rule, Severity::note, unheard.place, model_.text(unheard.message),
                       cat(*awaited, " may come while ", quoted(model_.steps[unheard.step]),
                           " has another machine on top, and is then lost; add 'RESTARTED = (", command, ");'")});
    }
}

std::vector<Stall> Judge::finish() && {
    for (Id unit = 0; unit < model_.units.size() && is_strict(); ++unit) note_siblings(unit);
    return std::move(findings_).finish();
}

} // namespace mindstack::stalls
