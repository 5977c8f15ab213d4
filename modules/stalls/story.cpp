module mindstack.stalls;

import mindstack.std;
import mindstack.machine;
import :model;
import :player;
import :trails;
import :story;

// Puts a trail into words.
namespace mindstack::stalls {
namespace {

using Cause = Move::Cause;
using Kind = Happening::Kind;

std::string cause_in_words(const Model& model, const Situation& from, Move move) {
    switch (move.cause) {
    case Cause::start: return cat(model.subject.units[move.subject].name, " starts");
    case Cause::host_enters: return "the host changes the state";
    case Cause::think: return from.inbox.empty() ? "UPDATE comes" : "it reads its inbox";
    case Cause::timeout: return cat(model.name_of(move.subject), " times out");
    case Cause::message: return cat(model.text(move.subject), " comes");
    case Cause::task_ends: {
        constexpr std::array endings{"succeeds", "fails", "times out"};
        const Task& task = model.task_of(from.tasks[move.subject].step);
        return cat("the task '", task.effect->name, "' ", endings.at(static_cast<std::size_t>(move.outcome)));
    }
    case Cause::stand_in_ends: return cat(model.unit_of(from.place).name, " ends");
    case Cause::cover:
        return cat(has(model.pushed_by_host, move.subject) ? "the host" : "an interrupt", " pushes ",
                   model.subject.units[move.subject].name, ", which ends");
    }
    return {};
}

/// Nothing for what would only distract. A message that is lost before the last step is not the fault.
std::string in_words(const Model& model, const Happening& it, bool is_last) {
    switch (it.kind) {
    case Kind::answered:
        if (it.face != 0) return cat(quoted(model.steps[it.step]), " gives ROLL_", it.face);
        return it.message == none ? "" : cat(quoted(model.steps[it.step]), " answers ", model.text(it.message));
    case Kind::entered: return model.is_stand_in(it.place) ? "" : cat("it enters ", model.name_of(it.place));
    case Kind::started:
    case Kind::pushed: return it.step == none ? "" : cat("it runs ", quoted(model.steps[it.step]));
    case Kind::returned:
        return cat("it is back in ",
                   model.is_stand_in(it.place) ? model.unit_of(it.place).name : model.name_of(it.place));
    case Kind::unheard:
    case Kind::unheard_return:
        if (model.is_stand_in(it.place) || model.text(it.message).starts_with(message_of(TaskOutcome::cancelled)))
            return {};
        return cat(model.name_of(it.place), is_last ? " has no handler for " : " passes over ", model.text(it.message));
    case Kind::paused:
    case Kind::changed:
    case Kind::heard: return {};
    }
    return {};
}

std::string in_words(const Model& model, const Situation& from, Move move, const Played& played, bool is_last) {
    std::string line = cause_in_words(model, from, move);
    for (const Happening& happening : played.happenings)
        if (const std::string words = in_words(model, happening, is_last); !words.empty()) line += cat("; ", words);
    if (played.end == Played::End::cycle) line += "; and so on";
    // A line break in a name must not start a step.
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    return line;
}

/// Whether the runtime would have refused the last push.
bool is_overfull(const Position& position) {
    std::size_t states = 1, machines = 0;
    for (const Suspended& level : position.below) {
        states += level.is_covered ? 1 : 0;
        machines = level.is_covered ? 0 : machines + 1;
    }
    return machines > max_suspended_machines || states > Mind::max_depth;
}

} // namespace

Told tell(const Model& model, Player& player, std::span<const Turn> turns, std::span<const Turn> loop, bool is_stuck) {
    Told told;
    Scenario scenario(model);
    Position position;
    Played::End end = Played::End::stays;
    const auto take = [&](Turn turn, bool is_told, bool is_last) {
        const Played& played = player.play(position, turn.move, turn.choices);
        const std::string line = in_words(model, position.top, turn.move, played, is_last);
        if (is_told) told.story += cat(told.story.empty() ? "" : "\n", line);
        scenario.add(position, turn.move, played, is_told ? line : "");
        position = played.position;
        end = scenario.size() > most_story_bytes ? Played::End::too_long : played.end;
    };
    for (std::span<const Turn> part : {turns, loop})
        for (const Turn& turn : part)
            if (end == Played::End::stays) take(turn, true, loop.empty() && &turn == &turns.back());
    if (end == Played::End::too_long) return {std::string(too_long_to_tell)};
    if (!loop.empty()) told.story += "; and so on, until the stack is full";
    for (std::size_t next = 0;
         next < 2 * loop.size() * Mind::max_depth && end == Played::End::stays && !is_overfull(position); ++next)
        take(loop[next % loop.size()], false, false);
    if (end == Played::End::stays || end == Played::End::cycle)
        told.scenario = std::move(scenario).finish(is_stuck && loop.empty() && end == Played::End::stays);
    return told;
}

} // namespace mindstack::stalls
