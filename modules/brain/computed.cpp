module mindstack.brain;

import mindstack.std;
import mindstack.sending;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.phrases;
import mindstack.expressions;

namespace mindstack {
namespace {

const CompiledBehaviour& behaviour_of(const OptionRows& options) { return options.brain.behaviours[options.behaviour]; }
const ScoreRequest& request_of(const OptionRows& options, std::size_t at) { return options.requests[options.rows[at]]; }

bool is_running(const OptionRows& options, std::size_t at) {
    const ScoreRequest& request = request_of(options, at);
    return request.running == options.behaviour &&
           (!scores_neighbors(behaviour_of(options).spec.context) || request.running_target == options.subjects[at]);
}

} // namespace

void WorldInputs::evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                           std::span<float> out) {
    ask_host_input(thinker_, input, agents, targets, out);
}

Stance WorldInputs::stance(Slot own, Slot other) { return thinker_.storage().stance(own, other); }

Asker WorldInputs::asker_of(const Factor& factor, const OptionRows& options, std::size_t at) const {
    const Storage& storage = thinker_.storage();
    const CompiledBehaviour& behaviour = behaviour_of(options);
    const ScoreRequest& request = request_of(options, at);
    const Slot subject = options.subjects[at];
    Asker asker{.slot = request.slot,
                .target = {storage.agents.id(subject)},
                .neighbors = request.neighbors,
                .dt = view_ == OwnView::thinker ? thinker_.dt() : storage.now - storage.minds[request.slot].last_think,
                .time_in_state = storage.now - request.entered_at,
                .runtime = request.running == options.behaviour ? storage.now - request.running_since : 0};
    if (behaviour.spec.context == BehaviourContext::location_target)
        asker.target = {.position = storage.place_of(behaviour.spec.location)};
    if (behaviour.history_index != no_index) asker.cooldown = storage.now - request.last_used[behaviour.history_index];
    // Only an expression that is read for each option can have a `random`.
    if (factor.of_target)
        asker.seed =
            pure_seed(storage, request.slot, mix(behaviour.name.value + factor.key) + storage.seed_of(subject));
    return asker;
}

std::optional<double> WorldInputs::end_of_cooldown(const OptionRows& options, std::size_t at) const {
    if (is_running(options, at)) return std::nullopt;
    const Storage& storage = thinker_.storage();
    const CompiledBehaviour& behaviour = behaviour_of(options);
    const ScoreRequest& request = request_of(options, at);
    // Turning to another target would stop the behaviour, and so start its cooldown.
    if (request.running == options.behaviour && behaviour.spec.cooldown > 0) return infinity;
    const auto end_for = [&](std::optional<AgentId> target) {
        return end_of_rest(storage, request.slot, options.brain.name, behaviour.name, target);
    };
    return std::max(behaviour.spec.cooldown > 0 ? end_for(std::nullopt) : std::nullopt,
                    behaviour.spec.target_cooldown > 0 ? end_for(storage.agents.id(options.subjects[at]))
                                                       : std::nullopt);
}

bool WorldInputs::can_claim(const OptionRows& options, std::size_t at) const {
    const Storage& storage = thinker_.storage();
    const Slot own = request_of(options, at).slot, target = options.subjects[at];
    const Symbol purpose = behaviour_of(options).purpose;
    return is_running(options, at) ? holds_claim(storage, own, storage.agents.id(target), purpose)
                                   : has_room(storage, target, purpose, own);
}

void WorldInputs::read(const Factor& factor, const OptionRows& options, std::span<float> out) {
    if (factor.reading == Factor::Reading::rested || factor.reading == Factor::Reading::room) {
        for (std::size_t at = 0; at < out.size(); ++at)
            out[at] = (factor.reading == Factor::Reading::room ? can_claim(options, at) : !end_of_cooldown(options, at))
                          ? 1
                          : 0;
        return;
    }
    askers_.resize(max_askers);
    const Expression& expression = behaviour_of(options).expressions[factor.key];
    stack_.resize(std::max(stack_.size(), expression.depth * max_askers));
    for (std::size_t first = 0; first < out.size(); first += max_askers) {
        const std::size_t count = std::min(max_askers, out.size() - first);
        for (std::size_t at = 0; at < count; ++at) askers_[at] = asker_of(factor, options, first + at);
        const auto results = mindstack::evaluate(expression, thinker_, view_, std::span(askers_).first(count), stack_);
        for (std::size_t at = 0; at < count; ++at) {
            constexpr double largest = std::numeric_limits<float>::max();
            const double result = results[at];
            out[first + at] = factor.is_gate() ? (is_true(result) ? 1.F : 0.F)
                                               : static_cast<float>(std::clamp(result, -largest, largest));
        }
    }
}

std::string WorldInputs::why_it_vetoes(const Factor& factor, const OptionRows& option) {
    const Storage& storage = thinker_.storage();
    const CompiledBehaviour& behaviour = behaviour_of(option);
    if (factor.reading == Factor::Reading::rested) {
        const double end = end_of_cooldown(option, 0).value_or(storage.now);
        return is_finite(end) ? cat("it is cooling down until ", Phrases::seconds(end))
                              : "it runs on another target, and has a cooldown";
    }
    if (factor.reading == Factor::Reading::room) {
        if (is_running(option, 0)) return cat("its claim for '", behaviour.spec.claim.name, "' is not held");
        return cat("the target has no room: ", Phrases(storage).room_of(option.subjects[0], behaviour.purpose));
    }
    const Expression& expression = behaviour.expressions[factor.key];
    return cat(factor.is_gate() ? "in its condition, " : "in an input, ",
               evaluate_and_blame(expression, thinker_, view_, asker_of(factor, option, 0)).in_words(expression));
}

void WorldInputs::trace_veto(const CompiledBrain& brain, const ScoreRequest& request) {
    const CompiledBehaviour& behaviour = brain.behaviours[request.running];
    const std::uint32_t row = 0;
    for (const auto& [factors, subject] : {std::pair(&behaviour.own_factors, Slot{request.slot}),
                                           std::pair(&behaviour.neighbor_factors, request.running_target)})
        for (const Factor& factor : *factors) {
            if (factor.reading != Factor::Reading::condition || subject == no_index) continue;
            const Expression& condition = behaviour.expressions[factor.key];
            const Blame blame = evaluate_and_blame(
                condition, thinker_, view_, asker_of(factor, {brain, request.running, &request, &row, &subject}, 0));
            if (!is_true(blame.result)) blame.trace(thinker_, condition);
        }
}

} // namespace mindstack
