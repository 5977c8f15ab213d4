module;
#include "../scores/kernels/kernels.hpp"
module mindstack.brain;

import mindstack.std;
import mindstack.agents;
import mindstack.core;
import mindstack.expressions;

namespace mindstack {
namespace {

bool passes_filters(const CompiledBehaviour& behaviour, const BrainColumns& columns, const ScoreRequest& request,
                    Slot target) {
    if (!behaviour.own_filter.passes(columns.tags_of_agent(request.slot))) return false;
    const auto stance = behaviour.spec.target_stance;
    return !scores_neighbors(behaviour.spec.context) ||
           (target != no_index && behaviour.target_filter.passes(columns.tags[target]) &&
            (!stance || stance_in(columns, request, target) == static_cast<Stance>(*stance)));
}

/// Whether it reads only who the target is.
bool is_about_identity(const CompiledBehaviour& behaviour, const Factor& factor) {
    const auto tells_who = [](InputSource source) {
        return source == InputSource::tag || source == InputSource::is_enemy || source == InputSource::stance;
    };
    if (factor.reading == Factor::Reading::column) return tells_who(factor.source);
    return factor.reading <= Factor::Reading::condition &&
           !behaviour.expressions[factor.key].reads(
               [&](const Input& input) { return input.source != InputSource::number && !tells_who(input.source); });
}

/// Takes one option at a time through the scorer's own inputs and kernels.
class Explainer {
public:
    Explainer(const CompiledBrain& brain, const BrainColumns& columns, const ScoreRequest& request, Thoroughness depth)
        : reader_{brain_kernels_for(best_simd_target()), &brain, &columns, {&request, 1}}, depth_(depth) {}

    ExplainedOption explain(std::uint32_t index, Slot target) {
        const CompiledBehaviour& behaviour = reader_.brain->behaviours[index];
        const ScoreRequest& request = reader_.requests[0];
        ExplainedOption option{index, behaviour.spec.name, target, exclusion(behaviour, target)};
        option.weight = behaviour.spec.weight;
        if (!option.excluded.empty()) return option;
        if (request.running == index && (!scores_neighbors(behaviour.spec.context) || request.running_target == target))
            option.momentum = momentum_of(*reader_.brain, behaviour);
        reader_.behaviour = index;
        option.considerations.resize(behaviour.spec.considerations.size());
        option.score = option.weight >= brain_kernels::least_score ? option.weight : 0;
        const auto is_wanted = [&] { return depth_ == Thoroughness::whole || option.excluded.empty(); };
        for (const Factor& factor : behaviour.own_factors)
            if (is_wanted()) consider(behaviour.spec, factor, request.slot, option);
        option.score *= option.momentum;
        for (const Factor& factor : behaviour.neighbor_factors)
            if (const bool tells_who = is_about_identity(behaviour, factor);
                (is_wanted() || tells_who) && !consider(behaviour.spec, factor, target, option) && tells_who)
                option.has_wrong_target = true;
        const bool is_running =
            request.running == index && (!scores_neighbors(behaviour.spec.context) || request.running_target == target);
        if (option.excluded.empty() && request.is_kept && !is_running &&
            (!behaviour.spec.is_urgent || request.running == index))
            option.excluded = cat('\'', reader_.brain->behaviours[request.running].spec.name, "' is kept ",
                                  reader_.brain->spec.keeps_choice ? "until it ends" : "for its min_duration");
        if (!option.excluded.empty()) option.score = 0;
        return option;
    }

private:
    std::string exclusion(const CompiledBehaviour& behaviour, Slot target) const {
        const BrainColumns& columns = *reader_.columns;
        const Slot agent = reader_.requests[0].slot;
        const auto tag_fault = [&](TagFilter filter, Slot slot, const char* who) -> std::string {
            if (filter.empty() || filter.passes(columns.tags[slot])) return {};
            return cat(who,
                       (columns.tags[slot] & filter.forbidden) != 0 ? " has a forbidden tag" : " lacks a required tag");
        };
        if (std::string fault = tag_fault(behaviour.own_filter, agent, "the agent"); !fault.empty()) return fault;
        if (!scores_neighbors(behaviour.spec.context)) return {};
        if (target == no_index) return "the agent has no neighbors";
        const auto wanted = behaviour.spec.target_stance;
        if (wanted && stance_in(columns, reader_.requests[0], target) != static_cast<Stance>(*wanted))
            return cat("the target is not ", std::array{"neutral", "friendly", "an enemy"}.at(*wanted));
        return tag_fault(behaviour.target_filter, target, "the target");
    }

    /// False if the factor gives 0.
    bool consider(const BehaviourSpec& behaviour, const Factor& factor, Slot subject, ExplainedOption& option) {
        const std::uint32_t row = 0;
        std::array<float, brain_kernels::padding> inputs{}, scores{}, spare{}, totals{option.score};
        reader_.read(factor, &row, &subject, {inputs.data(), 1});
        if (option.excluded.empty() && factor.reading != Factor::Reading::column &&
            (std::isnan(inputs[0]) || (factor.is_gate() && inputs[0] == 0)))
            option.excluded = reader_.columns->computed->why_it_vetoes(
                factor, {*reader_.brain, reader_.behaviour, reader_.requests.data(), &row, &subject});
        if (factor.is_gate()) {
            constexpr std::array names{"when", "cooldown", "claim"};
            const auto gate =
                static_cast<std::size_t>(factor.reading) - static_cast<std::size_t>(Factor::Reading::condition);
            if (inputs[0] == 0) option.considerations.push_back({names.at(gate), 0, 0});
            return inputs[0] != 0;
        }
        reader_.kernels.respond(response_of(behaviour, factor), inputs.data(), scores.data(), 1);
        reader_.kernels.consider(response_of(behaviour, factor), compensation_of(behaviour), inputs.data(),
                                 spare.data(), totals.data(), 1);
        option.score = totals[0];
        const std::string& name = behaviour.considerations[factor.consideration].name;
        option.considerations[factor.consideration] = {name, inputs[0], std::isnan(inputs[0]) ? 0 : scores[0]};
        return option.considerations[factor.consideration].score != 0;
    }

    InputReader reader_;
    Thoroughness depth_;
};

} // namespace

Explanation explain(const CompiledBrain& brain, const BrainColumns& columns, const ScoreRequest& request) {
    Decision decision;
    Scorer().score(brain, columns, {&request, 1}, {&decision, 1});
    return {decision, score_each_option(brain, columns, request)};
}

std::vector<ExplainedOption> score_each_option(const CompiledBrain& brain, const BrainColumns& columns,
                                               const ScoreRequest& request, Thoroughness depth) {
    std::vector<ExplainedOption> options;
    std::vector<Slot> targets(request.neighbors.begin(), request.neighbors.end());
    std::ranges::sort(targets);
    const auto explainer = std::make_unique<Explainer>(brain, columns, request, depth);
    for (std::uint32_t index = 0; index < brain.behaviours.size(); ++index) {
        const CompiledBehaviour& behaviour = brain.behaviours[index];
        if (!scores_neighbors(behaviour.spec.context)) {
            options.push_back(
                explainer->explain(index, behaviour.spec.context == BehaviourContext::self ? request.slot : no_index));
            continue;
        }
        const std::size_t before = options.size();
        for (const Slot target : targets)
            if (depth == Thoroughness::whole || passes_filters(behaviour, columns, request, target))
                options.push_back(explainer->explain(index, target));
        if (options.size() == before)
            options.push_back(explainer->explain(index, targets.empty() ? no_index : targets.front()));
    }
    return options;
}

bool may_go_on(const CompiledBrain& brain, const BrainColumns& columns, const ScoreRequest& request) {
    const CompiledBehaviour& behaviour = brain.behaviours[request.running];
    const Slot target = request.running_target;
    if (!passes_filters(behaviour, columns, request, target) ||
        (scores_neighbors(behaviour.spec.context) && std::ranges::count(request.neighbors, target) == 0))
        return false;

    const auto all_are_open = [&](std::span<const Factor> factors, Slot subject) {
        return std::ranges::all_of(factors, [&](const Factor& factor) {
            const std::uint32_t row = 0;
            float open = 1;
            if (factor.is_gate())
                columns.computed->read(factor, {brain, request.running, &request, &row, &subject}, {&open, 1});
            return open != 0;
        });
    };
    return all_are_open(behaviour.own_factors, request.slot) && all_are_open(behaviour.neighbor_factors, target);
}

} // namespace mindstack
