module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/concat.hpp>
#include <range/v3/view/map.hpp>
module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The questions that several rules ask of a Project.
namespace mindstack::linting {
namespace {

bool is_script(const Project& project, const std::string& name) {
    // Only a host that lists its machines can say which scripts it lacks.
    return (name.ends_with(".js") && (project.host.machines.empty() || project.scripts.contains(name))) ||
           project.scripts.contains(cat(name, ".js"));
}

std::string suggest_machine(const std::string& wrong, const Project& project) {
    Suggestions& suggestions = project.report.suggestions;
    if (suggestions.are_spent()) return {};
    const auto known =
        ranges::views::concat(project.scripts, project.catalog[Section::machines] | ranges::views::keys) |
        ranges::to<std::vector<std::string_view>>;
    std::string advice = suggestions.among(wrong, known);
    const std::string lowered = lowercase(wrong), with_suffix = cat(lowered, ".plist");
    for (const std::string_view other : known)
        if (other != wrong && without_folders(other) == without_folders(wrong))
            return cat("; its folder is part of its name, so did you mean '", other, "'?");
    for (const std::string_view other : known)
        if (const std::string other_lowered = lowercase(other);
            other_lowered == lowered || other_lowered == with_suffix)
            return cat("; names differ by letter case, so did you mean '", other, "'?");
    return advice.empty() ? suggestions.among(cat(wrong, ".plist"), known) : advice;
}

} // namespace

const Handler* handler_of(const Node& node, std::string_view message) {
    const auto found =
        std::ranges::find_if(node.handlers, [&](const Handler& it) { return it.trigger.name == message; });
    return found == node.handlers.end() ? nullptr : &*found;
}

std::uint32_t parent_of(const Project& project, std::uint32_t node) {
    const Node& child = project.nodes[node];
    return child.parent.empty() ? no_index : project.find_node(child.unit, child.parent);
}

std::vector<std::uint32_t> lineage_of(const Project& project, std::uint32_t node) {
    std::vector<std::uint32_t> lineage;
    for (; node != no_index; node = parent_of(project, node)) lineage.push_back(node);
    return lineage;
}

bool labels_omit_name(std::string_view section) {
    return std::ranges::any_of(
        state_kinds, [&](const KindDescriptor& kind) { return kind.section == section && kind.has_own_states; });
}

Owners::Owners(const Catalog& catalog) {
    catalog.each([&](Section section, std::string_view name, const Definition& definition) {
        if (const Location& at = definition.where; at.source && at.line != 0)
            starts_.try_emplace({at.source->name, at.line, at.column},
                                section == Section::vocabulary || labels_omit_name(name_of(section)) ? "" : name);
    });
}

std::string_view Owners::at(std::string_view file, std::uint32_t line, std::uint32_t column) const {
    auto start = starts_.upper_bound({file, line, column});
    if (start == starts_.begin()) return {};
    --start;
    return std::get<0>(start->first) == file ? start->second : "";
}

void Project::relay(const CodedDiagnostic& diagnostic, Rule otherwise, std::string_view where) {
    const auto& [mistake, name] = diagnostic.code;
    const bool is_file = name.ends_with(".plist");
    const bool host_may_register = mentions.contains(name) && !is_file && !host.is_oolite;
    switch (mistake) {
    case Mistake::other: report.add(otherwise, diagnostic, where); return;
    case Mistake::contested_name: report.add(Rule::duplicate_definition, diagnostic, where); return;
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

std::uint32_t Project::find_machine(const std::string& name) const {
    const std::uint32_t unit = is_script(*this, name) ? no_index : find_unit(name);
    return unit != no_index && units[unit].kind->has_own_states ? unit : no_index;
}

void Project::check_machine_name(const Mention& name, std::string_view where) {
    // The game has none of Mindstack's stock States.
    const std::uint32_t unit = find_unit(name.name);
    const bool exists = unit != no_index && (!host.is_oolite || units[unit].kind->has_own_states);
    if (exists || is_script(*this, name.name) || !report.wants(name.where)) return;
    report.error(Rule::missing_machine, name.where, where,
                 cat("there is no machine '", name.name, '\'', suggest_machine(name.name, *this)));
}

std::uint32_t Project::find_node(std::uint32_t machine, std::string_view state) const {
    if (machine == no_index) return no_index;
    const auto found = units[machine].states.find(state);
    return found == units[machine].states.end() ? no_index : found->second;
}

std::vector<Step> Project::steps_of(const Node& node, const Handler& handler) const {
    std::vector<Step> steps;
    std::uint32_t active = node.role == Role::state ? node.unit : no_index;
    bool has_changed = false;
    for (const Effect& effect : handler.effects) {
        const bool pops = effect.kind == EffectKind::pops_machine;
        if (installs_machine(effect)) active = find_machine(effect.name);
        if (pops) active = no_index;
        steps.push_back({effect, active, has_changed});
        has_changed = has_changed || pops || installs_machine(effect) || effect.kind == EffectKind::enters;
    }
    return steps;
}

} // namespace mindstack::linting
