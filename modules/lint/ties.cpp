module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The rules about conditions, claims and the blackboard.
namespace mindstack::linting {
namespace {

constexpr std::string_view claim_command = "claim:", refusal = words::claim_messages[1].text;

bool is_entry(const Project& project, std::string_view name) {
    return project.blueprint->entry_names.find(Symbol::of(name)) != no_index;
}

/// Where the parenthesis at `open` is closed, plus one; or the text's end.
std::size_t end_of_group(std::string_view text, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < text.size(); ++at) {
        if (text[at] == '(') ++depth;
        if (text[at] == ')' && --depth == 0) return at + 1;
    }
    return text.size();
}

/// Visits every expression and every mention of an entry.
class Reader {
public:
    Names polling_labels; ///< Of the places that ask whether a claim is held.

    explicit Reader(Project& project) : project_(project), linker_(*project.blueprint, reported_elsewhere_) {}

    void read_command(const CommandUse& command) {
        const auto& [name, argument] = command.text;
        if (is_entry(project_, argument)) {
            // Any command of the host's that names an entry may write it.
            if (!command.is_builtin || name == "remember:" || name == "rememberPlace:") written_.insert(argument);
            if (command.is_builtin && name == "setTarget:") note_read(argument, command.where, command.label);
        }
        if (!command.is_builtin) return;
        const Mention whole{cat(name, ' ', argument), command.where};
        for (auto open = whole.name.find('('); open != std::string::npos;) {
            const std::size_t end = end_of_group(whole.name, open);
            const std::string_view before = std::string_view(whole.name).substr(0, open);
            read_expression(whole, ExpressionUse::command, before == "check: " || before.ends_with(" where "),
                            command.label, open, end - open);
            open = whole.name.find('(', end);
        }
    }

    void read_formula(const Outline::Formula& formula) {
        read_expression(formula.text, formula.use, formula.is_condition, formula.label);
    }

    void report_unwritten() {
        const auto is_unread_machine = [](const Unit& unit) { return unit.is_opaque && unit.kind->has_own_states; };
        if (std::ranges::any_of(project_.units, is_unread_machine)) return;
        for (const auto& [entry, first] : reads_)
            if (!written_.contains(entry) && !project_.mentions.contains(entry))
                project_.report.warning(Rule::unwritten_entry, first.where, first.name,
                                        cat("nothing writes the entry '", entry, "', so it is always empty; add ",
                                            "'remember: ", entry, "', or allow the name if the host writes it"));
    }

private:
    void note_read(std::string_view entry, const Location& at, std::string_view label) {
        if (project_.report.wants(at)) reads_.try_emplace(std::string(entry), Mention{std::string(label), at});
    }

    void read_expression(const Mention& string, ExpressionUse use, bool is_condition, const std::string& label,
                         std::size_t offset = 0, std::size_t length = std::string::npos) {
        LinkerNames names(linker_);
        const auto expression = compile_expression(string, names, use, reported_elsewhere_, offset, length);
        if (!expression) return;
        if (expression->reads(InputSource::claimed)) polling_labels.insert(label);
        const std::size_t start = string.name.find(expression->text, offset);
        const auto place = [&](std::size_t at) {
            return start == std::string::npos ? string.where
                                              : string.where.inside(string.name, start + at).value_or(string.where);
        };
        for (const Operation& operation : expression->operations)
            if (operation.kind == Operation::Kind::input && operation.input.whose == Whose::entry)
                note_read(project_.blueprint->names.text(operation.input.entry), place(operation.begin), label);
        if (!is_condition || !project_.report.wants(string.where)) return;
        if (const auto reason = why_never_true(*expression))
            project_.report.warning(Rule::never_true, place(0), label,
                                    cat("this condition can never be true, since ", *reason));
    }

    Project& project_;
    Diagnostics reported_elsewhere_;
    Linker linker_;
    Names written_;
    std::map<std::string, Mention, std::less<>> reads_; ///< By entry: the label and place of its first reading.
};

/// Numbers the units so that those which can take one another's place on a State's Frame have the same number. The
/// last number stands for the machines that are not known.
std::vector<std::uint32_t> group_machines(const Project& project) {
    const auto unknown_machine = static_cast<std::uint32_t>(project.units.size());
    std::vector<std::uint32_t> groups(unknown_machine + 1);
    std::iota(groups.begin(), groups.end(), 0);
    const auto root_of = [&](std::uint32_t unit) {
        while (groups[unit] != unit) unit = groups[unit] = groups[groups[unit]];
        return unit;
    };
    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers)
            for (const Effect& effect : handler.effects) {
                if (!installs_machine(effect)) continue;
                const std::uint32_t other = project.find_machine(effect.name);
                const std::uint32_t own = root_of(node.unit);
                groups[own] = root_of(other == no_index || project.units[other].is_opaque ? unknown_machine : other);
            }
    for (std::uint32_t unit = 0; unit < groups.size(); ++unit) groups[unit] = root_of(unit);
    return groups;
}

/// The answer goes to the State that asked, in whatever state of whatever machine it then is.
void check_refusals(Project& project, const Names& polling_labels) {
    using Place = std::tuple<std::string, std::uint32_t, std::string>;
    std::map<Place, Names> purposes;
    for (const CommandUse& command : project.commands)
        if (command.is_builtin && command.text.name == claim_command)
            purposes[{command.where.brief(), command.where.column, command.label}].insert(
                CommandText::split(command.text.argument).name);
    if (purposes.empty()) return;

    const std::vector<std::uint32_t> groups = group_machines(project);
    // By group and purpose. No purpose stands for all.
    std::set<std::pair<std::uint32_t, std::string>> heard{{groups.back(), ""}};
    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers) {
            if (polling_labels.contains(handler.label)) heard.emplace(groups[node.unit], "");
            if (const auto [message, purpose] = CommandText::split(handler.trigger.name); message == refusal)
                heard.emplace(groups[node.unit], purpose);
        }

    for (const Node& node : project.nodes)
        for (const Handler& handler : node.handlers) {
            // These ask again by themselves.
            if (handler.trigger.name == "UPDATE" || handler.trigger.name == "on_think") continue;
            for (const Effect& effect : handler.effects) {
                if (effect.kind != EffectKind::replies || effect.name != refusal) continue;
                const auto asked = purposes.find({effect.where.brief(), effect.where.column, handler.label});
                if (asked == purposes.end() || heard.contains({groups[node.unit], ""})) continue;
                for (const std::string& purpose : asked->second)
                    if (!heard.contains({groups[node.unit], purpose}))
                        project.report.warning(Rule::unhandled_refusal, effect.where, handler.label,
                                               cat(project.units[node.unit].name, " does not hear if the claim for '",
                                                   purpose, "' is refused; add a handler for ", refusal));
            }
        }
}

} // namespace

void note_command(Project& project, const OutlinedCommand& command, std::string_view label) {
    const auto& [name, argument] = command.text;
    if (name == claim_command || argument.find('(') != std::string::npos || is_entry(project, argument))
        project.commands.push_back({command.text, command.where, std::string(label), command.is_builtin});
}

void check_ties(Project& project) {
    Reader reader(project);
    for (const CommandUse& command : project.commands) reader.read_command(command);
    for (const Outline::Formula& formula : project.formulas) reader.read_formula(formula);
    reader.report_unwritten();
    check_refusals(project, reader.polling_labels);
}

} // namespace mindstack::linting
