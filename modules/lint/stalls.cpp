module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.commands;
import mindstack.library;
import mindstack.stalls;
import :analysis;

// Hands a Project to the search for places where an agent gets stuck.
namespace mindstack::linting {
namespace {

Names states_entered_by_host(const Project& project, const Unit& unit) {
    const auto is_listed = [&](std::string_view machine, const std::string& state) {
        const auto listed = project.host.entered_states.find(machine);
        return listed != project.host.entered_states.end() && listed->second.contains(state);
    };
    Names entered;
    for (const auto& [state, node] : unit.states)
        if (project.mentions.contains(state) || is_listed("*", state) || is_listed(unit.name, state))
            entered.insert(state);
    return entered;
}

std::vector<stalls::Unit> units_of(const Project& project) {
    std::vector<stalls::Unit> units;
    units.reserve(project.units.size());
    for (const Unit& unit : project.units)
        units.push_back({.name = unit.name,
                         .where = unit.definition->where,
                         .is_machine = unit.kind->has_own_states,
                         .is_opaque = unit.is_opaque,
                         .is_checked = project.report.wants(unit.definition->where),
                         .start = unit.start,
                         .outcomes = unit.outcomes,
                         .entered_by_host = states_entered_by_host(project, unit)});
    for (const Node& node : project.nodes) units[node.unit].nodes.push_back(&node);
    return units;
}

} // namespace

void check_stalls(Project& project, bool strict) {
    stalls::Subject subject{.habits = project.host.habits,
                            .blueprint = *project.blueprint,
                            .vocabulary = project.vocabulary,
                            .units = units_of(project),
                            .sent_by_others = project.sent_by_others,
                            .never_sent = project.host.retired_messages,
                            .files = {project.files.begin(), project.files.end()},
                            .is_oolite = project.host.is_oolite,
                            .is_strict = strict};
    subject.sent_by_others.insert(project.mentions.begin(), project.mentions.end());
    for (stalls::Stall& stall : stalls::find_stalls(subject))
        if (Finding* const kept = project.report.add(rule_named(stall.rule).value_or(Rule::search_limit),
                                                     stall.diagnostic, stall.where)) {
            kept->story = std::move(stall.story);
            kept->scenario = std::move(stall.scenario);
        }
}

} // namespace mindstack::linting
