module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import mindstack.stalls;
import :analysis;

// The rule about handlers whose message never comes.
namespace mindstack::linting {
namespace {

/// n, for "ROLL_n".
std::optional<double> face_of(std::string_view message) {
    constexpr std::string_view prefix = "ROLL_";
    if (!message.starts_with(prefix) || message.find_first_not_of("0123456789", prefix.size()) != message.npos)
        return {};
    return parse_number(message.substr(prefix.size()));
}

/// Calls `visit(child, parent)` for each state and each parent that is above it.
template <class Visitor>
void each_child_and_parent(const Project& project, Visitor visit) {
    for (std::uint32_t child = 0; child < project.nodes.size(); ++child)
        for (std::uint32_t above = child; !project.nodes[above].parent.empty();) {
            above = project.find_node(project.nodes[above].unit, project.nodes[above].parent);
            visit(child, above);
        }
}

/// The most sides of a die that each node may be rolled.
std::vector<std::uint32_t> find_dice(const Project& project) {
    std::vector<std::uint32_t> by_node(project.nodes.size()), by_unit(project.units.size());
    std::uint32_t anywhere = 0;
    for (std::size_t index = 0; index < by_node.size(); ++index) {
        const Node& node = project.nodes[index];
        // A state's handlers hear only its own dice, but other nodes share theirs.
        std::uint32_t& here = node.role == Role::state ? by_node[index] : by_unit[node.unit];
        for (const Handler& handler : node.handlers)
            for (const Step& step : project.steps_of(node, handler)) {
                std::uint32_t& sides = !step.follows_change       ? here
                                       : step.machine != no_index ? by_unit[step.machine]
                                                                  : anywhere;
                sides = std::max(sides, step.sides);
            }
    }
    // A child runs its parents' handlers, and they hear what it does not handle.
    each_child_and_parent(project,
                          [&](auto child, auto parent) { by_node[child] = std::max(by_node[child], by_node[parent]); });
    each_child_and_parent(
        project, [&](auto child, auto parent) { by_node[parent] = std::max(by_node[parent], by_node[child]); });
    for (std::size_t node = 0; node < by_node.size(); ++node)
        by_node[node] = std::max({by_node[node], by_unit[project.nodes[node].unit], anywhere});
    return by_node;
}

/// The messages of timeouts: all of them, and those that each state may hear from itself, a parent or a child.
struct TimeoutMessages {
    Names all;
    std::set<std::pair<std::size_t, std::string_view>> by_state;

    explicit TimeoutMessages(const Project& project) {
        const auto hears = [&](std::size_t hearer, std::size_t timed) {
            if (const auto& timeout = project.nodes[timed].timeout) by_state.emplace(hearer, timeout->message);
        };
        for (std::size_t node = 0; node < project.nodes.size(); ++node) hears(node, node);
        for (const auto& [node, message] : by_state) all.emplace(message);
        each_child_and_parent(project, [&](auto child, auto parent) {
            hears(child, parent);
            hears(parent, child);
        });
    }
};

std::string sorted_letters(std::string_view text) {
    std::string letters = lowercase(text);
    std::ranges::sort(letters);
    return letters;
}

class HandlerChecker {
public:
    explicit HandlerChecker(const Project& project)
        : project_(project), vocabulary_(project.vocabulary), known_(project.sent) {
        known_.insert(vocabulary_.messages.begin(), vocabulary_.messages.end());
        for (const KindDescriptor& kind : state_kinds)
            for (const std::string_view message : kind.own_messages) own_messages_.emplace(message);
        known_.insert(own_messages_.begin(), own_messages_.end());
        known_.emplace(words::restarted.text);
        if (project.host.is_oolite) return;
        for (const Name name : words::task_messages) task_messages_.emplace(name.text);
        for (const Name name : {words::heard, words::noticed, words::restarted}) qualified_.emplace(name.text);
        qualified_.insert(task_messages_.begin(), task_messages_.end());
        known_.insert(qualified_.begin(), qualified_.end());
        for (const Name name : {words::seen, words::lost, words::spawned}) known_.emplace(name.text);
        for (const Name name : words::claim_messages) claim_messages_.emplace(name.text);
        known_.insert(claim_messages_.begin(), claim_messages_.end());
    }

    /// Why the message cannot come; nothing if it may.
    std::optional<std::string> objection(const std::string& message, const KindDescriptor& kind,
                                         std::uint32_t sides) const {
        const bool is_foreign = own_messages_.contains(message) && std::ranges::count(kind.own_messages, message) == 0;
        if (is_foreign && !project_.sent.contains(message))
            return cat(kind.title, " gets no '", message, kind.instead_of_foreign_messages.empty() ? "'" : "'; ",
                       kind.instead_of_foreign_messages);
        if (known_.contains(message) || project_.mentions.contains(message)) return {};
        if (const auto face = face_of(message)) {
            if (*face >= 1 && *face <= sides) return {};
            return cat('\'', message, "' never comes: ",
                       sides == 0 ? "no die is rolled here" : cat("the die rolled here has faces 1 to ", sides));
        }
        const CommandText parts = CommandText::split(message);
        if (task_messages_.contains(parts.name)) return task_objection(parts.argument);
        if (claim_messages_.contains(parts.name) && project_.blueprint->purposes.size() != 0)
            return purpose_objection(parts.argument);
        if (qualified_.contains(parts.name)) return {};
        if (project_.host.retired_messages.contains(message)) return cat("the host no longer sends '", message, '\'');
        if (!vocabulary_.messages.empty())
            return cat("nothing sends '", message, '\'', project_.report.suggestions.among(message, known_));
        // The host may send anything, so only a plain slip of the fingers is reported.
        for (const std::string& meant : own_messages_)
            if (const std::string near = did_you_mean(message, std::array{std::string_view(meant)});
                !near.empty() && sorted_letters(message) == sorted_letters(meant))
                return cat("nothing is known to send '", message, '\'', near);
        return slip_objection(parts.name);
    }

private:
    std::optional<std::string> slip_objection(const std::string& message) const {
        if (known_.contains(message) || !project_.report.suggestions.afford(known_.size())) return {};
        std::vector<std::string_view> sent;
        // ENTERED and EXITS are likely names for a host's messages.
        for (const std::string& known : known_)
            if (!own_messages_.contains(known)) sent.emplace_back(known);
        const std::string_view meant = slip_of(message, sent);
        if (meant.empty()) return {};
        return cat("nothing is known to send '", message, "'; did you mean '", meant, "'?");
    }

    std::optional<std::string> task_objection(const std::string& task) const {
        if (project_.started_tasks.contains(task) || project_.mentions.contains(task)) return {};
        return cat("no command starts the task '", task, '\'',
                   project_.report.suggestions.among(task, project_.started_tasks));
    }

    std::optional<std::string> purpose_objection(const std::string& purpose) const {
        const Blueprint& blueprint = *project_.blueprint;
        if (blueprint.purposes.find(Symbol::of(purpose)) != no_index) return {};
        const bool suggests = project_.report.suggestions.afford(blueprint.purposes.size());
        return cat("nothing is claimed for '", purpose, '\'',
                   suggests ? blueprint.purposes.suggest(purpose, blueprint.names) : "");
    }

    const Project& project_;
    const Vocabulary& vocabulary_;
    Names own_messages_; ///< Those that only one kind of State is sent.
    Names known_, task_messages_, claim_messages_;
    Names qualified_; ///< Those that a handler may follow with a word.
};

/// The messages that a state can get before its ENTER has left it for good.
class PassingState {
public:
    PassingState(const Project& project, std::uint32_t index) : project_(project), node_(project.nodes[index]) {
        const Handler* const enter = handler_of(node_, "ENTER");
        if (enter == nullptr) return;
        const auto steps = project.steps_of(node_, *enter);
        const auto leaving = std::ranges::find_if(steps, [](const Step& step) {
            return step.kind == EffectKind::enters || installs_machine(step) || step.kind == EffectKind::pops_machine;
        });
        if (leaving == steps.end()) return;
        const std::uint32_t next = project.find_node(node_.unit, leaving->name);
        const bool leaves = leaving->kind == EffectKind::enters
                                ? next != no_index && next != index
                                : leaving->kind == EffectKind::switches_machine && leaving->machine != no_index;
        if (!leaves) return;
        goal_ = leaving->name;
        listen(*enter, static_cast<std::size_t>(leaving - steps.begin()));
        if (const Handler* exit = handler_of(node_, "EXIT")) open_.push_back(exit);
        while (!open_.empty()) {
            const Handler* const handler = open_.back();
            open_.pop_back();
            if (heard_.insert(handler).second) listen(*handler, handler->effects.size() + 1);
        }
    }

    /// Where the state has always gone before that handler could run; empty if it may run.
    std::string_view leaves_before(const Handler& handler) const {
        const std::string& message = handler.trigger.name;
        const bool may_run = message == "ENTER" || heard_.contains(&handler) || (may_hear_any_ && message != "UPDATE");
        return may_run ? "" : std::string_view(goal_);
    }

private:
    /// Notes the replies to the commands that come before the Effect with that number.
    void listen(const Handler& handler, std::size_t end) {
        std::size_t first = 0;
        for (const Outline::Command& command : handler.commands) {
            if (first + command.effect_count > end) break;
            first += command.effect_count;
            if (!command.is_builtin) listen_to_host(command.text.name);
        }
        for (const Effect& effect : std::span(handler.effects).first(std::min(end, handler.effects.size()))) {
            // The rest of ENTER would then act on another machine.
            if (installs_machine(effect)) goal_.clear();
            if (effect.kind != EffectKind::replies && effect.kind != EffectKind::rolls) continue;
            if (effect.is_later || !replies_.insert(effect.name).second) continue;
            for (const Handler& other : node_.handlers)
                if (effect.kind == EffectKind::rolls ? face_of(other.trigger.name).has_value()
                                                     : other.trigger.name == effect.name)
                    open_.push_back(&other);
        }
    }

    /// Unless the vocabulary says how it answers, a callback may say anything. A row is answered after the think.
    void listen_to_host(const std::string& command) {
        const auto& answers = project_.host.habits.answers;
        const auto known = answers.find(command);
        if (known == answers.end()) {
            const bool may_be_callback =
                project_.mentions.contains(command) || project_.blueprint->callback_of(Symbol::of(command)) != no_index;
            may_hear_any_ = may_hear_any_ || (may_be_callback && !project_.host.is_oolite);
            return;
        }
        may_hear_any_ = may_hear_any_ || known->second.is_anything;
        if (!known->second.is_at_once) return;
        for (const std::string& answer : known->second.one_of)
            if (const Handler* handler = handler_of(node_, answer)) open_.push_back(handler);
    }

    const Project& project_;
    const Node& node_;
    std::string goal_;
    bool may_hear_any_ = false;
    Names replies_;
    std::set<const Handler*> heard_;
    std::vector<const Handler*> open_;
};

void check_passing_states(Project& project) {
    std::vector<bool> is_parent(project.nodes.size());
    each_child_and_parent(project, [&](auto /*child*/, auto parent) { is_parent[parent] = true; });
    for (std::uint32_t index = 0; index < is_parent.size(); ++index) {
        const Node& node = project.nodes[index];
        if (node.role != Role::state || is_parent[index] || !project.report.wants(node.name.where)) continue;
        const PassingState state(project, index);
        const bool is_first = node.name.name == project.units[node.unit].start;
        for (const Handler& handler : node.handlers)
            if (const std::string_view goal = state.leaves_before(handler); !goal.empty() && !handler.is_empty)
                project.report.warning(Rule::dead_handler, handler.trigger.where, handler.label,
                                       cat("this handler can never run, since ", node.name.name, "'s ENTER leaves for ",
                                           goal, " at once",
                                           is_first ? ", and other states do not fall back on it" : "",
                                           "; move it to where it is needed"));
    }
}

void check_interrupts(Project& project, const HandlerChecker& checker, const TimeoutMessages& timeouts) {
    for (const auto& [name, archetype] : project.catalog[Section::archetypes])
        if (const plist::Value* interrupts = archetype.value->find("interrupts"))
            for (const plist::Entry& interrupt : interrupts->entries) {
                if (!project.report.wants(interrupt.where) || face_of(interrupt.key) ||
                    timeouts.all.contains(interrupt.key))
                    continue;
                if (const auto reason = checker.objection(interrupt.key, state_kinds.front(), 0))
                    project.report.warning(Rule::dead_handler, interrupt.where, name, *reason);
            }
}

} // namespace

void check_handlers(Project& project) {
    const std::vector<std::uint32_t> dice = find_dice(project);
    const HandlerChecker checker(project);
    const TimeoutMessages timeouts(project);
    check_passing_states(project);
    check_interrupts(project, checker, timeouts);
    for (std::size_t index = 0; index < dice.size(); ++index) {
        const Node& node = project.nodes[index];
        if (node.role != Role::state && node.role != Role::whole) continue;
        for (const Handler& handler : node.handlers) {
            if (handler.is_empty || !project.report.wants(handler.trigger.where)) continue;
            const std::string& message = handler.trigger.name;
            const bool is_timeout = timeouts.all.contains(message);
            // A supervisor hears the timeouts that its child does not handle.
            if (is_timeout && (node.role == Role::whole || timeouts.by_state.contains({index, message}))) continue;
            if (const auto reason = checker.objection(message, *project.units[node.unit].kind, dice[index]))
                project.report.warning(Rule::dead_handler, handler.trigger.where, handler.label,
                                       is_timeout
                                           ? cat('\'', message,
                                                 "' never comes: neither this state nor a parent or child of it has "
                                                 "that timeout")
                                           : *reason);
        }
    }
}

} // namespace mindstack::linting
