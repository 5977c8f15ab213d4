module mindstack.stalls;

import mindstack.std;
import :model;
import :player;
import :story;

// The search knows no time, so this works out how far the clock must move for each step, and whether it can.
namespace mindstack::stalls {
namespace {

using Cause = Move::Cause;
using Kind = Happening::Kind;

/// Longer than the time between two updates, under either set of rules.
constexpr double update_seconds = 0.25;
/// For a timer that an expression sets.
constexpr double long_enough = 3600, not_known = -1;
/// A scenario fixes one face for all dice, so the host rolls them under this name.
constexpr std::string_view hosts_die = "rollDie:";

/// The Steps of the tasks that are under way.
std::vector<Id> fronts_of(const Model& model, const Situation& situation) {
    std::vector<Id> fronts;
    for (const OpenTask& task : situation.tasks)
        if (fronts.empty() || model.task_of(fronts.back()).effect->lane != model.task_of(task.step).effect->lane)
            fronts.push_back(task.step);
    return fronts;
}

std::string command_of(const Model& model, const Happening& answer) {
    return answer.face != 0 ? std::string(hosts_die) : model.steps[answer.step].command->text.name;
}

std::string reply_of(const Model& model, const Happening& answer) {
    if (answer.face != 0) return cat("priority ROLL_", answer.face);
    if (answer.message == none) return "nothing";
    const bool is_at_once = model.questions[model.steps[answer.step].subject].is_at_once;
    return cat(is_at_once ? "priority " : "message ", model.text(answer.message));
}

} // namespace

void Scenario::write(std::string line) {
    // Names are the user's text, and a scenario splits its lines into words.
    const bool is_plain = std::ranges::none_of(line, [](unsigned char letter) { return letter < ' '; }) &&
                          line.find("  ") == std::string::npos && !line.ends_with(' ');
    is_exact_ = is_exact_ && is_plain;
    lines_ += line += '\n';
}

void Scenario::add(const Position& from, Move move, const Played& played, std::string_view remark) {
    if (!remark.empty()) lines_ += cat("# ", remark, '\n');
    add_answers(played);
    add_cause(from, move);
    follow(played);
    const bool has_thought =
        move.cause == Cause::think || move.cause == Cause::timeout || move.cause == Cause::task_ends;
    // A task starts in a think.
    if (!has_thought && played.end == Played::End::stays && !played.position.top.tasks.empty())
        advance(played.position.top, 0);
}

void Scenario::add_answers(const Played& played) {
    const std::span<const Happening> all = played.happenings;
    const std::size_t loop = played.end == Played::End::cycle ? played.first_happening : all.size();
    std::map<std::string, std::size_t> last_answers;
    for (std::size_t at = 0; at < all.size(); ++at)
        if (all[at].kind == Kind::answered && all[at].message != none) last_answers[command_of(model_, all[at])] = at;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const Happening& it = all[at];
        if (it.kind != Kind::answered) continue;
        rolls_ = rolls_ || it.face != 0;
        const std::string command = command_of(model_, it);
        // The host is silent unless it is told otherwise.
        if (it.message != none || model_.steps[it.step].command->is_builtin || at < last_answers[command])
            write(cat(at < loop ? "once " : "cycle ", command, ' ', reply_of(model_, it)));
    }
}

void Scenario::add_cause(const Position& from, Move move) {
    const double until_due = std::max(due_ - now_, update_seconds);
    switch (move.cause) {
    case Cause::start: return write(cat("load ", model_.subject.units[move.subject].name));
    case Cause::host_enters: return write(cat("do setStateTo: ", model_.name_of(move.subject)));
    case Cause::think: return advance(from.top, until_due);
    case Cause::timeout: {
        const double time = timeouts_[move.subject];
        return advance(from.top, std::max(until_due, time == not_known ? long_enough : time - now_ + update_seconds),
                       move.subject);
    }
    case Cause::message: return write(cat("priority ", model_.text(move.subject)));
    case Cause::task_ends: return add_task_ending(from.top, move);
    case Cause::stand_in_ends: {
        const Id unit = model_.places[from.top.place].unit;
        if (model_.subject.units[unit].is_machine) return write("do exitAI");
        const CommandText message = CommandText::split(model_.text(model_.units[unit].outcomes[move.subject].exact));
        return write(cat("end", message.argument.empty() ? "" : " ", message.argument));
    }
    case Cause::cover: {
        const Unit& unit = model_.subject.units[move.subject];
        const bool is_machine = unit.is_machine && has(model_.pushed_by_host, move.subject);
        stand_in(move.subject);
        write(cat(is_machine ? "do setAITo: " : "push ", unit.name));
        return write(is_machine ? "do exitAI" : "end");
    }
    }
}

void Scenario::add_task_ending(const Situation& from, Move move) {
    const Id step = from.tasks[move.subject].step;
    const Task& task = model_.task_of(step);
    if (move.outcome != TaskOutcome::timed_out && !task.duration) {
        // The verb takes the first task of that name.
        for (const Id other : fronts_of(model_, from))
            is_exact_ = is_exact_ && (other == step || model_.task_of(other).effect->name != task.effect->name);
        write(cat("finish ", task.effect->name, move.outcome == TaskOutcome::failed ? " failed" : " succeeded"));
        return advance(from, 0);
    }
    const double lasts = move.outcome == TaskOutcome::timed_out ? task.effect->seconds : task.duration.value_or(0);
    const double left = lasts == 0 ? long_enough : lasts - task_clocks_[step] + update_seconds;
    is_exact_ = is_exact_ && !(task.duration && task.effect->seconds > 0);
    advance(from, std::max({due_ - now_, update_seconds, left}), none, step);
}

void Scenario::advance(const Situation& from, double seconds, Id timed_place, Id timed_step) {
    write(cat("advance ", seconds));
    now_ += seconds;
    for (Id level = from.place; level != none; level = model_.places[level].parent)
        if (const Place& place = model_.places[level];
            place.timeout != none && level != timed_place && (from.timed_out & bit_of_depth(place.depth)) == 0)
            is_exact_ = is_exact_ && (timeouts_[level] == not_known ? seconds == 0 : now_ < timeouts_[level]);
    for (const Id step : fronts_of(model_, from)) {
        const Task& task = model_.task_of(step);
        const double clock = task_clocks_[step] += seconds;
        if (step == timed_step || seconds == 0) continue;
        is_exact_ = is_exact_ && (task.effect->seconds == 0 || clock < task.effect->seconds) &&
                    (!task.duration || clock < *task.duration);
    }
    if (seconds == 0) {
        const bool would_update = !from.inbox.empty() || model_.handler(from.place, model_.update) != nullptr;
        is_exact_ = is_exact_ && !(would_update && last_thought_ < now_);
        return;
    }
    last_thought_ = now_;
    due_ = now_ + update_seconds;
}

void Scenario::follow(const Played& played) {
    for (const Happening& it : played.happenings) {
        const bool is_by_state = it.step == none || model_.steps[it.step].act == Act::push_state;
        if (it.kind == Kind::paused) due_ += model_.steps[it.step].seconds;
        if (it.kind == Kind::started) task_clocks_.erase(it.step);
        if (it.kind == Kind::pushed && is_by_state) covered_.emplace_back(due_, last_thought_);
        if (it.kind == Kind::returned && is_by_state && !covered_.empty()) {
            due_ = std::max(due_, covered_.back().first);
            last_thought_ = covered_.back().second;
            covered_.pop_back();
        }
        if (it.kind != Kind::entered) continue;
        const Place& place = model_.places[it.place];
        last_thought_ = now_;
        // Only under the standard rules does entering a state end a pause.
        due_ = std::max(model_.subject.is_oolite ? due_ : 0, now_ + update_seconds);
        model_.is_stand_in(it.place) ? stand_in(place.unit) : void(units_.insert(place.unit));
        if (place.node == nullptr || !place.node->timeout) continue;
        const std::optional<double> seconds = parse_number(place.node->timeout->seconds.name);
        timeouts_[it.place] = seconds ? now_ + *seconds : not_known;
    }
}

void Scenario::stand_in(Id unit) { stand_ins_.insert(unit); }

std::string Scenario::preamble() const {
    const Subject& subject = model_.subject;
    std::string lines = subject.is_oolite ? "rules oolite\n" : "";
    if (!subject.is_oolite)
        for (const std::string& file : subject.files) lines += cat("use ", file, '\n');
    for (const Id unit : stand_ins_) lines += cat("stand-in ", subject.units[unit].name, '\n');
    if (rolls_) lines += cat("alias rollD: ", hosts_die, '\n');
    // The game's vocabulary is not among the files, so the aliases that matter are spelt out.
    Names aliased;
    for (const Id unit : subject.is_oolite ? units_ : std::set<Id>())
        for (const Outline::Node* node : subject.units[unit].nodes)
            for (const Outline::Handler& handler : node->handlers)
                for (const Outline::Command& command : handler.commands) aliased.insert(command.written_name);
    const Vocabulary plain;
    for (const auto& [name, alias] : subject.vocabulary.aliases)
        if (aliased.contains(name) && !plain.aliases.contains(name))
            lines += cat(alias.expands ? "expand " : "alias ", name, ' ', alias.text, '\n');
    return lines;
}

std::string Scenario::finish(bool is_stuck) && {
    if (is_stuck) lines_ += "# It stays where it is.\nadvance 60\nadvance 60\n";
    const std::string body = std::exchange(lines_, {}), first_lines = preamble();
    for (const Id unit : stand_ins_) is_exact_ = is_exact_ && !units_.contains(unit);
    return is_exact_ ? cat(first_lines, body) : "";
}

} // namespace mindstack::stalls
