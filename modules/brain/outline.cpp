module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;

namespace mindstack {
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
std::string why_it_loses(const CompiledBrain& brain, const SureScores& sure, const CompiledBehaviour& behaviour) {
    // A weight of 0 is how a behaviour is switched off.
    if (behaviour.spec.weight == 0) return {};
    for (const TagFilter filter : {behaviour.own_filter, behaviour.target_filter})
        if ((filter.required & filter.forbidden) != 0) return "it both needs and forbids one tag";
    if (behaviour.range.highest == 0) return "a curve of its is 0 for every input";
    // An urgent one has no rivals while another is being kept.
    if (brain.spec.selection != Selection::best || (behaviour.spec.is_urgent && brain.may_keep)) return {};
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

/// Whether a behaviour is always there to be chosen, as far as its keys show, if it has the target that it may need.
bool is_fallback(const CompiledBehaviour& behaviour) {
    const BehaviourSpec& spec = behaviour.spec;
    return behaviour.range.highest > 0 && behaviour.own_filter.empty() && !spec.when && !spec.claim &&
           behaviour.history_index == no_index;
}

void check_cooldowns(const CompiledBrain& brain, std::string_view owner, Outline& outline) {
    bool has_fallback_in_company = false;
    for (const CompiledBehaviour& behaviour : brain.behaviours) {
        if (!is_fallback(behaviour)) continue;
        if (!scores_neighbors(behaviour.spec.context)) return;
        has_fallback_in_company = true;
    }
    for (const CompiledBehaviour& behaviour : brain.behaviours) {
        const BehaviourSpec& spec = behaviour.spec;
        if (spec.cooldown > 0 || spec.weight == 0 || (has_fallback_in_company && scores_neighbors(spec.context)))
            continue;
        for (const Factor& factor : behaviour.own_factors) {
            if (factor.source != InputSource::cooldown || factor.reading != Factor::Reading::column) continue;
            const ConsiderationSpec& wait = spec.considerations[factor.consideration];
            // A lower bookend above 0, or a curve that stays at 0 for a while, does block.
            constexpr float soon = 0.02F;
            if (wait.low > 0 || wait.high <= 0 || wait.curve(soon) == 0) continue;
            outline.findings.push_back(
                {never_blocks.name,
                 diagnose(Severity::warning, wait.input.where,
                          cat("this only lowers the score of '", spec.name, "', which runs again at once when nothing ",
                              "else can be chosen; to make it wait, give it 'cooldown = ", wait.high, '\'')),
                 cat(owner, '.', spec.name)});
        }
    }
}

void add_option(Outline& outline, std::string_view owner, const BehaviourSpec& spec, Outliner& outliner) {
    Outline::Node node{Outline::Role::option, {spec.name, spec.where}, cat(owner, '.', spec.name)};
    if (spec.when) outline.formulas.push_back({spec.when, node.label, ExpressionUse::scoring, true});
    // An input that stands alone may have a name which no expression could spell.
    for (const ConsiderationSpec& each : spec.considerations)
        if (each.input.name.find('.') != std::string::npos)
            outline.formulas.push_back({each.input, node.label, ExpressionUse::scoring});
    for (const auto& [key, commands] :
         {std::pair{"on_start", &spec.on_start}, {"on_think", &spec.on_think}, {"on_stop", &spec.on_stop}})
        node.handlers.push_back(outliner.handler({key, spec.where}, node.label, *commands));
    if (scores_neighbors(spec.context) && spec.weight != 0) node.sought_tags = spec.target_tags;
    node.supervised = spec.run.name;
    if (spec.run) node.handlers.front().effects.push_back({EffectKind::pushes_state, spec.run.name, spec.run.where});
    if (spec.claim)
        for (const Name answer : words::claim_messages)
            node.handlers.front().effects.push_back({EffectKind::replies, std::string(answer.text), spec.claim.where});
    outline.nodes.push_back(std::move(node));
}

Outline outline_options(std::string_view owner, std::span<const BehaviourSpec> behaviours, Outliner& outliner) {
    Outline outline;
    for (const BehaviourSpec& spec : behaviours) add_option(outline, owner, spec, outliner);
    return outline;
}

Outline::Node outline_messages(const BrainSpec& spec, Outliner& outliner) {
    Outline::Node node{Outline::Role::whole, {spec.name, spec.where}, spec.name};
    for (const auto& [message, commands] : spec.messages)
        node.handlers.push_back(outliner.handler(message, cat(spec.name, '.', message.name), commands));
    return node;
}

} // namespace

Outline outline_brain(std::string_view name, const Definition& definition, const StateType* linked,
                      Outliner& outliner) {
    if (linked == nullptr) {
        // Without a Library there are no packs to merge, and no scores to compare.
        Diagnostics reported_by_check;
        const BrainSpec spec = read_brain(name, *definition.value, reported_by_check);
        Outline outline = outline_options(name, spec.behaviours, outliner);
        outline.nodes.push_back(outline_messages(spec, outliner));
        return outline;
    }
    const CompiledBrain& brain = static_cast<const Brain&>(*linked).compiled;
    const SureScores sure(brain);
    Outline outline;
    for (const CompiledBehaviour& behaviour : brain.behaviours) {
        add_option(outline, name, behaviour.spec, outliner);
        outline.nodes.back().why_never_chosen = why_it_loses(brain, sure, behaviour);
    }
    check_cooldowns(brain, name, outline);
    outline.nodes.push_back(outline_messages(brain.spec, outliner));
    return outline;
}

Outline outline_pack(std::string_view name, const plist::Value& value, Outliner& outliner) {
    Diagnostics reported_by_check;
    return outline_options(name, read_pack(name, value, reported_by_check).behaviours, outliner);
}

} // namespace mindstack
