module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.flow;
import mindstack.library;
import :analysis;

// The rules about what Brains and Flows can choose.
namespace mindstack::linting {
namespace {

/// For each behaviour of a Brain, the highest score that it or an earlier one is sure of.
struct SureScores {
    std::vector<float> of_any;
    std::vector<float> of_constants; ///< Of those without considerations, which no rounding touches.

    explicit SureScores(const CompiledBrain& brain) {
        float any = 0, constant = 0;
        for (const CompiledBehaviour& behaviour : brain.behaviours) {
            any = std::max(any, behaviour.range.lowest);
            if (behaviour.spec.considerations.empty()) constant = std::max(constant, behaviour.range.lowest);
            of_any.push_back(any);
            of_constants.push_back(constant);
        }
    }
};

/// Why a behaviour is never chosen; nothing if it may be.
std::optional<std::string> why_it_loses(const CompiledBrain& brain, const SureScores& sure,
                                        const CompiledBehaviour& behaviour) {
    // A weight of 0 is how a behaviour is switched off.
    if (behaviour.spec.weight == 0) return {};
    for (const TagFilter filter : {behaviour.own_filter, behaviour.target_filter})
        if ((filter.required & filter.forbidden) != 0) return "it both needs and forbids one tag";
    if (behaviour.range.highest == 0) return "a curve of its is 0 for every input";
    if (brain.spec.selection != Selection::best) return {};
    const auto first_with = [&](const std::vector<float>& scores, float score) {
        return brain.behaviours.data() + (std::ranges::lower_bound(scores, score) - scores.begin());
    };
    constexpr float beyond_rounding = 1.001F;
    const CompiledBehaviour* rival = first_with(
        sure.of_any, std::nextafter(behaviour.range.highest * beyond_rounding, std::numeric_limits<float>::max()));
    // The earlier of two wins a tie.
    if (const CompiledBehaviour* equal = first_with(sure.of_constants, behaviour.spec.weight); equal < &behaviour)
        rival = std::min(rival, equal);
    if (rival == brain.behaviours.data() + brain.behaviours.size()) return {};
    const auto rounded = [](double score) { return std::floor(score * 1e4 + 0.5) / 1e4; };
    return cat("it scores at most ", rounded(behaviour.range.highest), ", and '", rival->spec.name, "' at least ",
               rounded(rival->range.lowest));
}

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
        if (next == no_index || project.units[next].is_opaque || project.units[next].kind == StateKind::code) {
            outcomes.are_complete = false;
            continue;
        }
        const Unit& unit = project.units[next];
        followed += unit.outcomes.size() + unit.successors.size();
        if (followed > most_followed) return {std::move(outcomes.names), false};
        outcomes.names.insert(unit.outcomes.begin(), unit.outcomes.end());
        // A Flow also hands on the outcomes that it has no row for.
        if (unit.flow) outcomes.are_complete = false;
        for (const std::uint32_t successor : unit.successors)
            if (seen.insert(successor).second) open.push_back(successor);
    }
    return outcomes;
}

void check_child(Project& project, const Unit& flow, const Mention& child, std::span<const FlowSpec::Row* const> rows) {
    // A child without rows is plainly meant to end the Flow.
    if (rows.empty()) return;
    const Outcomes outcomes = outcomes_of(project, project.find_unit(child.name));
    const std::string where = cat(flow.name, '.', child.name);
    Names handled;
    for (const FlowSpec::Row* row : rows) {
        const std::string& outcome = row->outcome.name;
        handled.insert(outcome);
        if (outcomes.are_complete && !outcomes.names.contains(outcome) && outcome != words::otherwise.text &&
            outcome != words::alert_changed.text)
            project.report.warning(Rule::dead_handler, row->outcome.where, where,
                                   cat('\'', child.name, "' never ends with '", outcome, '\'',
                                       project.report.suggestions.among(outcome, outcomes.names)));
    }
    if (handled.contains(words::otherwise.text)) return;
    for (const std::string& outcome : outcomes.names)
        if (!handled.contains(outcome))
            project.report.warning(Rule::unhandled_outcome, child.where, where,
                                   cat('\'', child.name, "' can end with ",
                                       outcome.empty() ? "no outcome" : cat('\'', outcome, '\''),
                                       ", which has no row and so ends the Flow; add a row, or one for 'default'"));
}

void check_flow(Project& project, const Unit& unit) {
    const FlowSpec& flow = *unit.flow;
    std::map<std::string_view, std::vector<const FlowSpec::Row*>> rows;
    for (const FlowSpec::Row& row : flow.rows) rows[row.child.name].push_back(&row);
    std::set<std::string_view> reached{flow.start.name};
    for (std::vector<std::string_view> open{flow.start.name}; !open.empty();) {
        const std::string_view child = open.back();
        open.pop_back();
        for (const FlowSpec::Row* row : rows[child])
            if (row->next && reached.insert(row->next.name).second) open.emplace_back(row->next.name);
    }
    const bool starts = std::ranges::find(flow.children, flow.start.name, &Mention::name) != flow.children.end();
    for (const Mention& child : flow.children) {
        if (starts && !reached.contains(child.name))
            project.report.warning(Rule::unreachable_state, child.where, cat(unit.name, '.', child.name),
                                   cat("no row leads from '", flow.start.name, "' to '", child.name, '\''));
        if (project.report.wants(child.where)) check_child(project, unit, child, rows[child.name]);
    }
}

} // namespace

void check_brains(Project& project) {
    struct Verdict {
        Location at;
        std::string where;
        std::optional<std::string> message;
    };
    // A pack's behaviour is reported only if it loses in every Brain that has it.
    std::map<std::tuple<std::string, std::uint32_t, std::string>, Verdict> verdicts;
    for (const auto& state : project.blueprint->states) {
        if (state->kind != StateKind::brain) continue;
        const CompiledBrain& brain = static_cast<const Brain&>(*state).compiled;
        const SureScores sure(brain);
        for (const CompiledBehaviour& behaviour : brain.behaviours) {
            const BehaviourSpec& spec = behaviour.spec;
            if (!project.report.wants(spec.where)) continue;
            const auto [verdict, is_first] =
                verdicts.try_emplace({spec.where.brief(), spec.where.column, spec.name},
                                     Verdict{spec.where, cat(brain.spec.name, '.', spec.name)});
            if (const auto reason = why_it_loses(brain, sure, behaviour); !reason)
                verdict->second.message.reset();
            else if (is_first)
                verdict->second.message = cat('\'', spec.name, "' can never win: ", *reason);
        }
    }
    for (const auto& [key, verdict] : verdicts)
        if (verdict.message) project.report.warning(Rule::never_wins, verdict.at, verdict.where, *verdict.message);
}

void check_flows(Project& project) {
    Diagnostics reported;
    for (const auto& [name, definition] : project.catalog[Section::flows]) {
        const std::uint32_t index = project.find_unit(name);
        if (index == no_index) continue;
        Unit& unit = project.units[index];
        unit.flow = read_flow(name, *definition.value, reported);
        for (const FlowSpec::Row& row : unit.flow->rows)
            if (!row.next) unit.outcomes.insert(row.ending);
    }
    for (const Unit& unit : project.units)
        if (unit.flow) check_flow(project, unit);
}

} // namespace mindstack::linting
