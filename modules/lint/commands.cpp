module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// Outlines every State, reports the mistakes in its commands, and sums up what it does.
namespace mindstack::linting {
namespace {

bool has_decimal_comma(std::string_view word) {
    const std::size_t comma = word.find(',');
    return comma < word.size() - 1 && parse_number(cat(word.substr(0, comma), '.', word.substr(comma + 1)));
}

class CommandChecker final : public OutlineListener {
public:
    explicit CommandChecker(Project& project) : project_(project) {}

    void on_mistake(const CodedDiagnostic& mistake, std::string_view label) override {
        project_.relay(mistake, Rule::bad_definition, label);
    }

    bool on_command(const OutlinedCommand& command, std::string_view label) override {
        const std::string& name = command.text.name;
        if (command.is_builtin && project_.host.is_oolite && !project_.vocabulary.commands.contains(name)) {
            project_.report.error(Rule::unknown_command, command.where, label,
                                  cat("the game has no command '", name, "', which is Mindstack's own"));
            return false;
        }
        relay_mistakes(command, label);
        note_command(project_, command, label);
        if (!command.compiles) return false;
        if (!command.is_builtin) check_host_command(command, label);
        if (command.is_builtin && name == "addTag:")
            project_.added_tags.push_back({command.text.argument, command.where});
        if (command.is_builtin && name.ends_with("Task:")) check_task_options(command, label);
        for (const Effect& effect : command.effects) {
            if (installs_machine(effect)) project_.check_machine_name({effect.name, effect.where}, label);
            if (effect.kind == EffectKind::sends || effect.kind == EffectKind::replies)
                project_.sent.insert(effect.name);
            if (effect.kind == EffectKind::starts_task) project_.started_tasks.insert(effect.name);
        }
        return true;
    }

private:
    void relay_mistakes(const OutlinedCommand& command, std::string_view label) {
        const bool names_machine = std::ranges::any_of(command.effects, installs_machine);
        for (CodedDiagnostic mistake : command.mistakes) {
            // `check_machine_name` says more, since it knows the host's scripts.
            if (names_machine && mistake.code.mistake == Mistake::missing_state) continue;
            if (!command.compiles) mistake.severity = Severity::error;
            project_.relay(mistake, command.is_known ? Rule::bad_argument : Rule::unknown_command, label);
        }
    }

    /// A word that is no option is passed on to the task, so a misspelt option does nothing.
    void check_task_options(const OutlinedCommand& command, std::string_view label) {
        constexpr std::array<std::string_view, 2> options{"timeout", "keep"};
        const std::vector<std::string> words = command.text.words();
        int depth = 0;
        // The lane and the task come first.
        for (const std::string& word : std::span(words).subspan(std::min<std::size_t>(2, words.size()))) {
            const bool is_in_expression = depth > 0;
            depth += static_cast<int>(std::ranges::count(word, '(') - std::ranges::count(word, ')'));
            if (is_in_expression || word.starts_with("timeout=") || word == "keep") continue;
            if (&word == &words[2] && has_decimal_comma(word))
                project_.report.warning(
                    Rule::bad_argument, command.where, label,
                    cat("the task's number ends at the comma of '", word, "'; write decimals with a point"));
            const std::string key = word.substr(0, word.find_first_of("=:"));
            const bool has_number = key != word && word[key.size()] == '=';
            const std::string_view meant =
                std::ranges::count(options, key) != 0 ? std::string_view(key) : slip_of(key, options);
            const bool is_far_slip = has_number && !did_you_mean(key, std::span(options).first(1)).empty();
            if (!meant.empty() || is_far_slip)
                project_.report.warning(Rule::bad_argument, place_of_name({key, command.where}), label,
                                        cat('\'', word, "' is no option, so it is only passed to the task; write '",
                                            meant == "keep" ? "keep" : "timeout=SECONDS", '\''));
        }
    }

    void check_host_command(const OutlinedCommand& command, std::string_view label) {
        const CommandText& text = command.text;
        const HostFacts& host = project_.host;
        if (host.senders.contains(text.name)) {
            project_.sent.insert(text.argument);
            project_.sent_by_others.insert(text.argument);
        }
        const std::vector<std::string> words = text.words();
        // As in "safeScriptActionOnTarget: setStateTo: FLEE".
        if (words.size() > 1 && words.front().ends_with(':')) project_.mentions.insert(words.begin() + 1, words.end());
        const auto wanted = host.word_counts.find(text.name);
        if (wanted != host.word_counts.end() && !words.empty() && words.size() != wanted->second)
            project_.report.error(Rule::bad_argument, command.where, label,
                                  cat('\'', text.name, "' takes ", wanted->second, " words, not ", words.size()));
    }

    Project& project_;
};

void sum_up(const Effect& effect, Unit& unit, const Project& project) {
    switch (effect.kind) {
    case EffectKind::pushes_machine: unit.successors.insert(project.find_machine(effect.name)); break;
    case EffectKind::switches_machine:
        unit.successors.insert(project.find_machine(effect.name));
        unit.drops_stack = true;
        break;
    case EffectKind::switches_state:
        unit.successors.insert(project.find_unit(effect.name));
        unit.drops_stack = true;
        break;
    case EffectKind::ends:
        unit.outcomes.insert(effect.name);
        unit.drops_stack = true;
        break;
    case EffectKind::clears_machines:
    case EffectKind::removes_agent: unit.drops_stack = true; break;
    case EffectKind::pops_machine: unit.pops = true; break;
    // There is no default, so that a new kind of Effect must be given its meaning here.
    case EffectKind::enters:
    case EffectKind::pushes_state:
    case EffectKind::runs_child:
    case EffectKind::sends:
    case EffectKind::replies:
    case EffectKind::rolls:
    case EffectKind::starts_task:
    case EffectKind::cancels_tasks:
    case EffectKind::pauses:
    case EffectKind::drops_messages: break;
    }
}

/// Takes what the outline of a shared part has too.
void add_details(Project& project, const Outline& outline) {
    project.formulas.insert(project.formulas.end(), outline.formulas.begin(), outline.formulas.end());
    for (const auto& [rule, diagnostic, label] : outline.findings)
        project.report.add(rule_named(rule).value_or(Rule::bad_definition), diagnostic, label);
}

void add_outline(Project& project, std::uint32_t index, Outline outline) {
    add_details(project, outline);
    Unit& unit = project.units[index];
    unit.start = std::move(outline.start);
    unit.is_opaque = outline.is_opaque;
    unit.passes_on_outcomes = outline.passes_on_outcomes;
    for (Outline::Node& node : outline.nodes) {
        const auto number = static_cast<std::uint32_t>(project.nodes.size());
        if (node.role == Role::state) unit.states.emplace(node.name.name, number);
        if (node.role == Role::child) unit.children.push_back(number);
        for (const Handler& handler : node.handlers)
            for (const Effect& effect : handler.effects) sum_up(effect, unit, project);
        project.nodes.push_back({std::move(node), index});
    }
}

void check_rungs(Project& project, CommandChecker& checker) {
    constexpr std::uint32_t most_faces = 1000;
    Outliner outliner(*project.blueprint, project.vocabulary, dialect_of_rungs(), project.report.suggestions, checker);
    for (const auto& [name, ladder] : project.catalog[Section::ladders])
        for (const RungCommands& list : commands_of_rungs(name, *ladder.value)) {
            const Handler handler = outliner.handler(list.key, list.label, list.commands);
            // The rung's State hears the dice that are rolled here.
            for (const Effect& effect : handler.effects)
                for (std::uint32_t face = 1; face <= std::min(effect.sides, most_faces); ++face)
                    project.sent.insert(cat("ROLL_", face));
        }
}

} // namespace

void outline_units(Project& project) {
    // A command may name any unit, so all are listed before any is outlined.
    for (const KindDescriptor& kind : state_kinds)
        for (const auto& [name, definition] : project.catalog.of(kind))
            project.units.push_back({name, &definition, &kind});
    Blueprint& blueprint = *project.blueprint;
    const Rules rules = project.host.is_oolite ? Rules::oolite : Rules::standard;
    CommandChecker checker(project);
    std::uint32_t index = 0;
    for (const KindDescriptor& kind : state_kinds) {
        Outliner outliner(blueprint, project.vocabulary, dialect_of(kind, rules), project.report.suggestions, checker);
        // These come first, so that a mistake in a shared part is named after the part and not after a user of it.
        for (const auto& [name, part] : project.catalog.shared_by(kind))
            add_details(project, kind.shared.outline(name, *part.value, outliner));
        for (const auto& [name, definition] : project.catalog.of(kind)) {
            add_outline(project, index, kind.outline(name, definition, &*blueprint.states[index], outliner));
            ++index;
        }
    }
    check_rungs(project, checker);
}

} // namespace mindstack::linting
