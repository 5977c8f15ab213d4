module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.sending;

// Every option's score: as it would be now, for a host that asks; and as it was at a decision, for a recording.
namespace mindstack {

std::vector<Option> BrainScoring::options_of(const Brain& brain, const BrainColumns& view, ScoreRequest request,
                                             const Decision& decision, Thoroughness depth) {
    add_kept_target(request);
    std::vector<Option> options;
    for (ExplainedOption& scored : score_each_option(brain.compiled, view, request, depth)) {
        Option& option = options.emplace_back(
            Option{.behaviour = std::move(scored.name),
                   .target = scored.target == no_index ? AgentId::none : thinker_.storage().agents.id(scored.target),
                   .weight = scored.weight,
                   .momentum = scored.momentum,
                   .score = scored.score,
                   .wins = scored.behaviour == decision.behaviour && scored.target == decision.target,
                   .excluded = std::move(scored.excluded),
                   .has_wrong_target = scored.has_wrong_target});
        for (ExplainedConsideration& factor : scored.considerations)
            option.considerations.push_back({std::move(factor.name), factor.input, factor.score});
    }
    return options;
}

std::vector<Option> BrainScoring::explain(Slot slot) {
    Storage& storage = thinker_.storage();
    if (storage.top_of(slot) == nullptr || storage.faculties_of(slot) == nullptr) return {};
    const Frame* frame = storage.top_of(slot);
    const Brain* brain = brain_in(storage, *frame);
    const Supervisors supervisors(storage.chunk_of(slot), storage.minds[slot]);
    for (const std::uint32_t at : supervisors.frames())
        if (brain == nullptr) brain = brain_in(storage, *(frame = &storage.chunk_of(slot).frames[at]));
    if (brain == nullptr) return {};

    std::vector<Slot> neighbors;
    storage.find_neighbors(slot, neighbors);
    std::vector<double> last_used(brain->compiled.history_size);
    const BrainColumns view = columns();
    ScoreRequest request = brain->request(storage, slot, *frame, neighbors, last_used);
    Decision decision;
    decide(*brain, view, {&request, 1}, {&decision, 1});
    return options_of(*brain, view, request, decision, Thoroughness::whole);
}

std::uint32_t BrainScoring::keep_account(const Brain& brain, const BrainColumns& view, const ScoreRequest& request,
                                         const Decision& decision, bool is_due) {
    const Storage& storage = thinker_.storage();
    if (!storage.wishes.score_interval || !storage.minds[request.slot].traced) return no_index;
    const bool is_change = decision.behaviour != request.running ||
                           (decision.behaviour != no_index && decision.target != request.running_target &&
                            scores_neighbors(brain.compiled.behaviours[decision.behaviour].spec.context));
    if (!is_change && !is_due) return no_index;

    Stopwatch watch(true);
    // This asks the host's inputs about options that were pruned.
    const QuietInputs quietly;
    const std::vector<Option> options = options_of(brain, view, request, decision, Thoroughness::brief);
    Scoring& account =
        accounts_.emplace_back(Scoring{.time = storage.now,
                                       .agent = storage.agents.id(request.slot),
                                       .state = brain.name,
                                       .is_change = is_change,
                                       .is_by_lot = brain.compiled.spec.selection == Selection::weighted_random});
    for (const Option* option : best_of_each_behaviour(options)) account.options.push_back(*option);
    watch.lap(accounting_seconds_);
    return static_cast<std::uint32_t>(accounts_.size() - 1);
}

void BrainScoring::publish(Handed& handed) {
    published_.push_back(std::move(accounts_[std::exchange(handed.account, no_index)]));
}

} // namespace mindstack
