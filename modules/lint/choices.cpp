module;
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/join.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>
module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The rules about which options and which children a State can choose.
namespace mindstack::linting {
namespace {

/// What a State may end with. The empty name stands for no outcome.
struct Outcomes {
    Names names;
    bool are_complete = true; ///< It has no code, nor does any State that may end in its place.
};

Outcomes outcomes_of(const Project& project, std::uint32_t state) {
    // Each child of each Flow is searched anew, so the search must be short.
    constexpr std::size_t most_followed = 256;
    std::size_t followed = 0;
    Outcomes outcomes;
    std::set<std::uint32_t> seen{state};
    for (std::vector<std::uint32_t> open{state}; !open.empty();) {
        const std::uint32_t next = open.back();
        open.pop_back();
        if (next == no_index || project.units[next].is_opaque) {
            outcomes.are_complete = false;
            continue;
        }
        const Unit& unit = project.units[next];
        followed += unit.outcomes.size() + unit.successors.size();
        if (followed > most_followed) return {std::move(outcomes.names), false};
        outcomes.names.insert(unit.outcomes.begin(), unit.outcomes.end());
        if (unit.passes_on_outcomes) outcomes.are_complete = false;
        for (const std::uint32_t successor : unit.successors)
            if (seen.insert(successor).second) open.push_back(successor);
    }
    return outcomes;
}

void check_outcomes(Project& project, const Node& child) {
    // A child without rows is plainly meant to end the Flow.
    if (child.handlers.empty()) return;
    const auto& [name, at] = child.name;
    const Outcomes outcomes = outcomes_of(project, project.find_unit(name));
    Names handled;
    for (const Handler& row : child.handlers) {
        const std::string& outcome = row.trigger.name;
        handled.insert(outcome);
        if (outcomes.are_complete && !outcomes.names.contains(outcome) && outcome != words::otherwise.text &&
            outcome != words::alert_changed.text)
            project.report.warning(Rule::dead_handler, row.trigger.where, row.label,
                                   cat('\'', name, "' never ends with '", outcome, '\'',
                                       project.report.suggestions.among(outcome, outcomes.names)));
    }
    if (handled.contains(words::otherwise.text)) return;
    for (const std::string& outcome : outcomes.names)
        if (!handled.contains(outcome))
            project.report.warning(Rule::unhandled_outcome, at, child.label,
                                   cat('\'', name, "' can end with ",
                                       outcome.empty() ? "no outcome" : cat('\'', outcome, '\''),
                                       ", which has no row and so ends the Flow; add a row, or one for 'default'"));
}

/// The names of the children that nothing leads to from the first. There are none if the first is missing.
std::set<std::string_view> find_unreached(const Project& project, const Unit& unit) {
    std::map<std::string_view, const Node*> unreached;
    for (const std::uint32_t child : unit.children)
        unreached.emplace(project.nodes[child].name.name, &project.nodes[child]);
    if (!unreached.contains(unit.start)) return {};
    for (std::vector<std::string_view> open{unit.start}; !open.empty();) {
        const auto reached = unreached.extract(open.back());
        open.pop_back();
        if (!reached) continue;
        for (const Effect& effect :
             reached.mapped()->handlers | ranges::views::transform(&Handler::effects) | ranges::views::join)
            if (effect.kind == EffectKind::runs_child) open.emplace_back(effect.name);
    }
    return unreached | ranges::views::keys | ranges::to<std::set<std::string_view>>;
}

} // namespace

void check_options(Project& project) {
    // An option that several States share is reported only if it loses in all of them. Null stands for one that may
    // win.
    std::map<std::tuple<std::string, std::uint32_t, std::string>, const Node*> losers;
    for (const Node& node : project.nodes) {
        const auto& [name, at] = node.name;
        if (node.role != Role::option || !project.report.wants(at)) continue;
        const Node*& first = losers.try_emplace({at.brief(), at.column, name}, &node).first->second;
        if (node.why_never_chosen.empty()) first = nullptr;
    }
    for (const Node* node : losers | ranges::views::values)
        if (node != nullptr)
            project.report.warning(Rule::never_wins, node->name.where, node->label,
                                   cat('\'', node->name.name, "' can never win: ", node->why_never_chosen));
}

void check_children(Project& project) {
    for (const Unit& unit : project.units) {
        const std::set<std::string_view> unreached = find_unreached(project, unit);
        for (const std::uint32_t index : unit.children) {
            const Node& child = project.nodes[index];
            if (unreached.contains(child.name.name))
                project.report.warning(Rule::unreachable_state, child.name.where, child.label,
                                       cat("no row leads from '", unit.start, "' to '", child.name.name, '\''));
            if (project.report.wants(child.name.where)) check_outcomes(project, child);
        }
    }
}

} // namespace mindstack::linting
