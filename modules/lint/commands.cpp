module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.machine;
import mindstack.brain;
import mindstack.library;
import :analysis;

// Compiles each command alone, to report its mistakes and to learn what it does.
namespace mindstack::linting {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

class CommandChecker {
public:
    explicit CommandChecker(Project& project)
        : project_(project), vocabulary_(project.vocabulary), blueprint_(*project.blueprint),
          rules_(project.host.is_oolite ? Rules::oolite : Rules::standard), found_(project.report.suggestions),
          linker_(blueprint_, found_), machines_(linker_, vocabulary_, rules_, brain_command_names()),
          brains_(linker_, vocabulary_, brain_builtins(), machine_command_names(), false) {}

    void check() {
        for (const auto& state : blueprint_.states)
            project_.units.push_back({.name = text_of(state->name), .kind = state->kind});
        for (const auto& [name, definition] : project_.catalog[Section::machines]) check_machine(name, definition);
        // A pack's commands are checked with each Brain that has it, and once here in case none has.
        Unit no_brain;
        Diagnostics reported;
        for (const auto& [name, definition] : project_.catalog[Section::packs])
            for (const BehaviourSpec& behaviour : read_pack(name, *definition.value, reported).behaviours)
                check_behaviour(name, behaviour, no_brain);
        for (const auto& [name, definition] : project_.catalog[Section::brains]) check_brain(name);
    }

private:
    std::string text_of(Symbol symbol) const { return std::string(blueprint_.names.text(symbol)); }

    Node& add_node(std::uint32_t unit, const Mention& name) {
        project_.units[unit].nodes.emplace(name.name, project_.nodes.size());
        return project_.nodes.emplace_back(Node{name, unit});
    }

    void check_machine(const std::string& name, const Definition& definition) {
        const std::uint32_t index = project_.find_unit(name);
        if (index == no_index) return;
        Unit& unit = project_.units[index];
        unit.where = definition.where;
        unit.is_opaque = project_.opaque_machines.contains(name) || !definition.value->is_dictionary();
        Diagnostics mistakes;
        const MachineSpec spec = read_machine(*definition.value, rules_, mistakes);
        for (const Diagnostic& mistake : mistakes.all())
            project_.report.add(Rule::bad_definition, mistake, place_in(*definition.value, mistake));
        for (const MachineSpec::State& state : spec.states) {
            Node& node = add_node(index, state.name);
            for (const auto& [message, commands] : state.handlers)
                node.handlers.push_back(check_list(message, state.name.name, commands, unit, index));
        }
    }

    /// STATE or STATE.MESSAGE, for a finding of the core's.
    static std::string place_in(const plist::Value& machine, const Diagnostic& found) {
        const auto entry_at = [&](const plist::Value& dictionary) {
            const auto after = std::ranges::lower_bound(
                dictionary.entries, std::pair(found.line, found.column + 1), {},
                [](const plist::Entry& entry) { return std::pair(entry.where.line, entry.where.column); });
            return found.line == 0 || after == dictionary.entries.begin() ? nullptr : &*(after - 1);
        };
        const plist::Entry* const state = entry_at(machine);
        if (state == nullptr) return {};
        const plist::Entry* const handler = entry_at(state->value);
        return handler == nullptr ? state->key : cat(state->key, '.', handler->key);
    }

    void check_brain(const std::string& name) {
        const std::uint32_t index = project_.find_unit(name);
        if (index == no_index) return;
        Unit& unit = project_.units[index];
        const CompiledBrain& brain = static_cast<const Brain&>(*blueprint_.states[index]).compiled;
        Node& node = add_node(index, {name, brain.spec.where});
        for (const CompiledBehaviour& behaviour : brain.behaviours)
            for (Handler& list : check_behaviour(name, behaviour.spec, unit))
                node.handlers.push_back({.is_empty = true, .steps = std::move(list.steps)});
        for (const auto& [message, commands] : brain.spec.messages)
            node.handlers.push_back(check_list(message, name, commands, unit, no_index));
    }

    std::array<Handler, 3> check_behaviour(const std::string& owner, const BehaviourSpec& behaviour, Unit& unit) {
        const auto list = [&](const std::vector<Mention>& commands) {
            return check_list({behaviour.name}, owner, commands, unit, no_index);
        };
        return {list(behaviour.on_start), list(behaviour.on_think), list(behaviour.on_stop)};
    }

    Handler check_list(const Mention& message, const std::string& owner, std::span<const Mention> commands, Unit& unit,
                       std::uint32_t machine) {
        Handler handler{message, cat(owner, '.', message.name), commands.empty()};
        active_ = machine;
        changed_ = false;
        for (const Mention& command : commands) check_command(command, handler, unit);
        return handler;
    }

    void check_command(const Mention& command, Handler& handler, Unit& unit) {
        // With no machine active the compiler leaves states alone; `check_machines` knows more about them.
        CommandCompiler& compiler = unit.kind == StateKind::machine ? machines_.start_handler(no_index) : brains_;
        const CommandText text = vocabulary_.resolve(command.name);
        const bool is_builtin = compiler.builtin(text.name) != nullptr;
        if (is_builtin && project_.host.is_oolite && !vocabulary_.commands.contains(text.name))
            return project_.report.error(Rule::unknown_command, command.where, handler.where,
                                         cat("the game has no command '", text.name, "', which is Mindstack's own"));
        if (const auto objection = is_builtin ? std::nullopt : compiler.objection(text.name))
            return project_.relay({diagnose(Severity::error, command.where, objection->reason), objection->code},
                                  Rule::unknown_command, handler.where);

        found_ = Diagnostics(project_.report.suggestions);
        std::vector<Instruction> compiled;
        compiler.compile(command, compiled);
        const bool installs = is_one_of(text.name, {"setAITo:", "switchAITo:"});
        for (CodedDiagnostic mistake : found_.all()) {
            if (installs && mistake.code.mistake == Mistake::missing_state) continue;
            if (compiled.empty() && text.name != "doNothing") mistake.severity = Severity::error;
            project_.relay(mistake, Rule::bad_argument, handler.where);
        }
        if (compiled.empty()) return;
        const Mention argument{text.argument, command.where};
        if (!is_builtin) return note_host_command(text, argument, handler);
        note_messages(text.name, compiled.front());
        note_steering(text.name, argument, compiled.front(), handler, unit);
    }

    void note_host_command(const CommandText& text, const Mention& argument, const Handler& handler) {
        const HostFacts& host = project_.host;
        if (host.senders.contains(text.name)) project_.sent.insert(text.argument);
        const std::vector<std::string> words = text.words();
        // As in "safeScriptActionOnTarget: setStateTo: FLEE".
        if (words.size() > 1 && words.front().ends_with(':')) project_.mentions.insert(words.begin() + 1, words.end());
        const auto wanted = host.word_counts.find(text.name);
        if (wanted != host.word_counts.end() && !words.empty() && words.size() != wanted->second)
            project_.report.error(Rule::bad_argument, argument.where, handler.where,
                                  cat('\'', text.name, "' takes ", wanted->second, " words, not ", words.size()));
    }

    void note_messages(std::string_view name, const Instruction& compiled) {
        Names& sent = project_.sent;
        if (is_one_of(name, {"messageSelf:", "messageTarget:", "priorityMessageTarget:", "broadcast:",
                             "exitAIWithMessage:", "compare:"}))
            sent.insert({text_of(compiled.name), text_of(compiled.text)});
        if (is_one_of(name, {"findNearest:", "findRandom:", "findSeen"}))
            sent.insert({"TARGET_FOUND", "NOTHING_FOUND"});
        if (name == "checkEnemy") sent.insert({"NO_ENEMY", "ENEMY_HIDDEN", "ENEMY_VISIBLE"});
        if (name.ends_with("Task:")) project_.started_tasks.insert(text_of(compiled.name));
    }

    void note_steering(std::string_view name, const Mention& argument, const Instruction& compiled, Handler& handler,
                       Unit& unit) {
        if (name == "rollD:") {
            handler.steps.push_back({Step::Kind::roll, argument, active_, compiled.index, changed_});
        } else if (name == "setStateTo:") {
            handler.steps.push_back({Step::Kind::set_state, argument, active_, 0, std::exchange(changed_, true)});
        } else if (is_one_of(name, {"setAITo:", "switchAITo:"})) {
            active_ = project_.find_machine(argument, handler.where);
            handler.steps.push_back({name == "setAITo:" ? Step::Kind::push : Step::Kind::switch_to, argument, active_,
                                     0, std::exchange(changed_, true)});
            unit.successors.insert(active_);
        } else if (name == "exitAIWithMessage:") {
            unit.pops = changed_ = true;
            active_ = no_index;
        } else if (name == "switchState:") {
            unit.successors.insert(compiled.index);
        } else if (name.starts_with("endState")) {
            unit.outcomes.insert(text_of(compiled.name));
        }
        if (is_one_of(name, {"switchAITo:", "clearAIStack", "switchState:", "endState", "endState:", "removeSelf"}))
            unit.drops_stack = true;
    }

    Project& project_;
    const Vocabulary& vocabulary_;
    Blueprint& blueprint_;
    Rules rules_;
    Diagnostics found_;
    Linker linker_;
    MachineLinker machines_;
    CommandCompiler brains_;
    // Of the list being checked.
    std::uint32_t active_ = no_index;
    bool changed_ = false;
};

std::string suggest_machine(const std::string& wrong, Project& project) {
    Suggestions& suggestions = project.report.suggestions;
    if (suggestions.are_spent()) return {};
    std::vector<std::string_view> known(project.scripts.begin(), project.scripts.end());
    for (const auto& machine : project.catalog[Section::machines]) known.emplace_back(machine.first);
    std::string advice = suggestions.among(wrong, known);
    const std::string lowered = lowercase(wrong), with_suffix = cat(lowered, ".plist");
    for (const std::string_view other : known)
        if (is_one_of(lowercase(other), {lowered, with_suffix}))
            return cat("; names differ by letter case, so did you mean '", other, "'?");
    return advice.empty() ? suggestions.among(cat(wrong, ".plist"), known) : advice;
}

} // namespace

void Project::relay(const CodedDiagnostic& diagnostic, Rule otherwise, std::string_view where) {
    const auto& [mistake, name] = diagnostic.code;
    const bool is_file = name.ends_with(".plist");
    const bool host_may_register = mentions.contains(name) && !is_file && !host.is_oolite;
    switch (mistake) {
    case Mistake::other: return report.add(otherwise, diagnostic, where);
    case Mistake::contested_name: return report.add(Rule::duplicate_definition, diagnostic, where);
    case Mistake::unknown_command:
    case Mistake::unknown_input:
    case Mistake::unknown_task:
    case Mistake::unknown_tuning_key:
        if (!host_may_register) report.add(otherwise, diagnostic, where);
        return;
    case Mistake::missing_state:
        Diagnostic error = diagnostic;
        error.severity = Severity::error;
        if (!host_may_register) report.add(is_file ? Rule::missing_machine : Rule::missing_state, error, where);
        return;
    }
}

std::uint32_t Project::find_machine(const Mention& name, std::string_view where) {
    // Only a host that lists its machines can say which scripts it lacks.
    const bool is_script = name.name.ends_with(".js") && (host.machines.empty() || scripts.contains(name.name));
    if (is_script || scripts.contains(cat(name.name, ".js"))) return no_index;
    if (const std::uint32_t unit = find_unit(name.name); unit != no_index)
        return units[unit].kind == StateKind::machine ? unit : no_index;
    if (!report.wants(name.where)) return no_index;
    report.error(Rule::missing_machine, name.where, where,
                 cat("there is no machine '", name.name, '\'', suggest_machine(name.name, *this)));
    return no_index;
}

std::uint32_t Project::find_node(std::uint32_t machine, std::string_view state) const {
    if (machine == no_index) return no_index;
    const auto found = units[machine].nodes.find(state);
    return found == units[machine].nodes.end() ? no_index : found->second;
}

void check_commands(Project& project) { CommandChecker(project).check(); }

} // namespace mindstack::linting
