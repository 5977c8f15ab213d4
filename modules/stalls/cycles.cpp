module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :trails;
import :judge;

// The rules about going round without end.
namespace mindstack::stalls {
namespace {

using Kind = Happening::Kind;

/// What one round of a cycle depends on.
struct Round {
    double chance = 1;                 ///< That the dice fall so.
    std::map<std::string, Id> answers; ///< Those that come at once, by question.
    bool is_consistent = true;         ///< No question has two answers.
    bool changes_something = false;
    bool has_message = false;
    Id lowest_place = none;
    std::string path;

    Round(const Model& model, std::span<const Happening> happenings) {
        constexpr std::size_t longest_path = 200;
        for (const Happening& it : happenings) {
            lowest_place = std::min(lowest_place, it.place);
            changes_something |= it.kind == Kind::changed || it.kind == Kind::started;
            has_message |= it.kind == Kind::heard || it.kind == Kind::returned;
            if (it.kind == Kind::answered) add_answer(model, it);
            if (path.size() > longest_path || model.is_stand_in(it.place)) continue;
            if (it.kind == Kind::entered) path += cat(path.empty() ? "" : " -> ", model.name_of(it.place));
            if (it.kind == Kind::heard || it.kind == Kind::returned)
                path += cat(path.empty() ? "" : " -> ", model.text(it.message));
        }
    }

    void add_answer(const Model& model, const Happening& answered) {
        const Step& step = model.steps[answered.step];
        if (answered.face != 0) {
            // All the faces without a handler are played as one.
            std::uint32_t faces = answered.message == none ? step.subject : 1;
            for (const Id message : answered.message == none ? model.messages_of(answered.place) : std::vector<Id>())
                faces -= model.words[message].face != 0 && model.words[message].face <= step.subject ? 1 : 0;
            chance *= static_cast<double>(faces) / step.subject;
        } else if (model.questions[step.subject].is_at_once) {
            const std::string question = quoted(step);
            is_consistent &= answers.try_emplace(question, answered.message).first->second == answered.message;
            changes_something |= lowercase(question).find("random") != std::string::npos;
        }
    }
};

} // namespace

void Judge::weigh_cycle(const Attempt& attempt) {
    const Played& played = attempt.played;
    const Id place = played.position.top.place;
    const Round round(model_, std::span(played.happenings).subspan(played.first_happening));
    // ENTER handlers alone are another rule's. And a loop that changes what it tests may well be counting.
    if (!is_checked(place) || (!round.has_message && !played.repeats_change) || !round.is_consistent ||
        (!round.answers.empty() && round.changes_something))
        return;
    const Choices way_in(attempt.choices.begin(),
                         attempt.choices.begin() + static_cast<std::ptrdiff_t>(played.first_choice));
    double& chance =
        chances_[{attempt.way.prefix, attempt.way.trail, played.repeated->first_step, attempt.move, way_in}];
    chance += round.chance;
    constexpr double even_odds = 0.499;
    if (chance < even_odds) return;
    const plist::Mention& trigger = played.repeated->written->trigger;
    // Two different tests may exclude each other.
    report(
        attempt,
        {"instant-cycle", round.answers.size() > 1 ? Severity::note : Severity::warning, place, trigger.name,
         cat("handlers ", round.answers.empty() && round.chance == 1 ? "" : "may ",
             "run each other within one think, until its limit: ", round.path, "; move one of these changes to UPDATE"),
         &trigger.where, round.lowest_place});
}

void Judge::add_push_cycle(Id place, Id step, std::span<const Id> units, Way way, Id loop) {
    if (!is_checked(place)) return;
    std::string path;
    for (const Id unit : units) path += cat(model_.subject.units[unit].name, " -> ");
    const Step& push = model_.steps[step];
    findings_.add({"push-cycle", Severity::warning, place, "",
                   cat("these push each other and none of them returns, so the stack fills up: ", path,
                       model_.subject.units[units.front()].name, "; use '",
                       push.act == Act::push_state ? "switchState:" : "switchAITo:", '\''),
                   &push.command->where, model_.units[std::ranges::min(units)].start},
                  way, std::nullopt, loop);
}

} // namespace mindstack::stalls
