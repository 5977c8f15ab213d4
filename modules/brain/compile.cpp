module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

namespace mindstack {
namespace {

constexpr std::string_view target_prefix = "target.", tag_prefix = "tag.";

struct BuiltInInput {
    std::string_view name;
    InputSource source;
    bool of_target = false;
};

constexpr std::array<BuiltInInput, 13> built_in_inputs{{
    {"constant", InputSource::constant},
    {"has_enemy", InputSource::has_enemy},
    {"cooldown", InputSource::cooldown},
    {"runtime", InputSource::runtime},
    {"time_in_state", InputSource::time_in_state},
    {"alert_level", InputSource::alert_level},
    {"light", InputSource::light},
    {"target.alert_level", InputSource::alert_level, true},
    {"target.light", InputSource::light, true},
    {"target.is_enemy", InputSource::is_enemy, true},
    {"stance", InputSource::stance, true},
    {"distance", InputSource::distance, true},
    {"angle", InputSource::angle, true},
}};

bool has_target_for(BehaviourContext context, InputSource source) {
    const bool spatial = source == InputSource::distance || source == InputSource::angle;
    return scores_neighbors(context) ||
           context == (spatial ? BehaviourContext::location_target : BehaviourContext::self);
}

float compensated(const BehaviourSpec& behaviour, float score) {
    return score + score * (1 - score) * compensation_of(behaviour);
}

ScoreRange range_of(const CompiledBehaviour& behaviour) {
    const BehaviourSpec& spec = behaviour.spec;
    const bool always_scored = behaviour.own_filter.empty() && !scores_neighbors(spec.context);
    ScoreRange range{always_scored ? spec.weight : 0, spec.weight};
    for (const ConsiderationSpec& consideration : spec.considerations) {
        const ScoreRange scores = consideration.curve.range();
        range = {range.lowest * compensated(spec, scores.lowest), range.highest * compensated(spec, scores.highest)};
    }
    return range;
}

/// A consideration's mean factor, if its input is spread evenly between the bookends.
float mean_factor(const BehaviourSpec& behaviour, const ConsiderationSpec& consideration) {
    std::array<float, 16> scores{};
    for (std::size_t at = 0; at < scores.size(); ++at) scores[at] = (static_cast<float>(at) + 0.5F) / scores.size();
    consideration.curve.evaluate(scores, scores);
    float sum = 0;
    for (const float score : scores) sum += compensated(behaviour, score);
    return sum / scores.size();
}

float mean_score(const BehaviourSpec& behaviour) {
    float score = behaviour.weight;
    for (const ConsiderationSpec& each : behaviour.considerations) score *= mean_factor(behaviour, each);
    return score;
}

/// Those that prune the most for their cost go first, and the host's last.
void sort_factors(const BehaviourSpec& behaviour, std::vector<Factor>& factors) {
    std::ranges::sort(factors, {}, [&](const Factor& factor) {
        const float cost = factor.source == InputSource::angle      ? 3.F
                           : factor.source == InputSource::distance ? 2.F
                                                                    : 1.F;
        const float pruned = 1 - mean_factor(behaviour, behaviour.considerations[factor.consideration]);
        return std::tuple(factor.source == InputSource::host, -pruned / cost, factor.consideration);
    });
}

class Compiler {
public:
    Compiler(BrainResolver& resolver, Diagnostics& found) : resolver_(resolver), found_(found) {}

    CompiledBrain compile(const BrainSpec& spec) && {
        brain_.spec = spec;
        brain_.spec.behaviours.clear();
        for (const BehaviourSpec& behaviour : spec.behaviours) add(behaviour, nullptr);
        bool complete = true;
        std::set<std::string_view> merged;
        for (const plist::Mention& name : spec.packs)
            if (merged.insert(name.name).second) complete = add_pack(name) && complete;
        if (complete && brain_.behaviours.empty())
            found_.error(spec.where, cat("brain '", spec.name, "' has no behaviours; give it 'behaviours' or 'packs'"));

        order_behaviours();
        return std::move(brain_);
    }

private:
    /// Untargeted behaviours and likely winners go first, to set a score that the others must beat. Those with one
    /// filter stay together, so that the scorer applies it once.
    void order_behaviours() {
        std::vector<std::uint32_t>& order = brain_.scoring_order;
        std::vector<std::tuple<bool, float, std::uint32_t>> ranked;
        ranked.reserve(brain_.behaviours.size());
        for (const CompiledBehaviour& behaviour : brain_.behaviours)
            ranked.emplace_back(scores_neighbors(behaviour.spec.context), -mean_score(behaviour.spec), ranked.size());
        std::ranges::sort(ranked);
        std::map<std::tuple<bool, std::uint64_t, std::uint64_t, int>, std::size_t> group_of;
        std::vector<std::vector<std::uint32_t>> groups(ranked.size());
        for (const auto& [targeted, score, index] : ranked) {
            const CompiledBehaviour& behaviour = brain_.behaviours[index];
            const int stance = behaviour.spec.target_stance ? *behaviour.spec.target_stance : -1;
            const std::tuple filter(targeted, behaviour.target_filter.required, behaviour.target_filter.forbidden,
                                    stance);
            groups[group_of.emplace(filter, group_of.size()).first->second].push_back(index);
        }
        for (const std::vector<std::uint32_t>& group : groups) order.insert(order.end(), group.begin(), group.end());
    }

    bool add_pack(const plist::Mention& name) {
        const PackSpec* const pack = resolver_.pack(name.name);
        if (pack == nullptr) {
            found_.error(name.where,
                         cat("unknown pack '", name.name, '\'',
                             found_.suggestions().among(name.name, known_names(BrainResolver::Names::packs))));
            return false;
        }
        for (const BehaviourSpec& behaviour : pack->behaviours) add(behaviour, pack);
        return true;
    }

    void add(const BehaviourSpec& spec, const PackSpec* pack) {
        if (const auto [first, is_new] = origins_.emplace(spec.name, pack); !is_new) {
            if (first->second != nullptr)
                found_.warning(spec.where, cat("brain '", brain_.spec.name, "' leaves out this behaviour '", spec.name,
                                               "', because it has one of that name from pack '", first->second->name,
                                               "'; rename one to have both"));
            return;
        }
        CompiledBehaviour behaviour{spec};
        behaviour.own_filter = {mask_of(spec.tags), mask_of(spec.without_tags)};
        behaviour.target_filter = {mask_of(spec.target_tags), mask_of(spec.target_without_tags)};
        for (std::uint32_t index = 0; index < spec.considerations.size(); ++index) add_factor(behaviour, index);
        sort_factors(spec, behaviour.own_factors);
        sort_factors(spec, behaviour.neighbor_factors);
        behaviour.range = range_of(behaviour);
        note_own_inputs(behaviour);
        brain_.needs_neighbors = brain_.needs_neighbors || scores_neighbors(spec.context);
        brain_.behaviours.push_back(std::move(behaviour));
    }

    void note_own_inputs(const CompiledBehaviour& behaviour) {
        OwnInputs& own = brain_.own_inputs;
        own.tags |= behaviour.own_filter.required | behaviour.own_filter.forbidden;
        for (const Factor& factor : behaviour.own_factors) {
            if (factor.source == InputSource::tag) own.tags |= factor.key;
            if (factor.source == InputSource::value) own.value_columns.insert(factor.key);
            if (factor.source == InputSource::alert_level) own.alert_level = true;
            if (factor.source == InputSource::has_enemy || factor.source == InputSource::is_enemy) own.enemy = true;
        }
        for (const Factor& factor : behaviour.neighbor_factors)
            if (factor.source == InputSource::is_enemy) own.enemy = true;
    }

    void add_factor(CompiledBehaviour& behaviour, std::uint32_t index) {
        const BehaviourSpec& spec = behaviour.spec;
        const plist::Mention& input = spec.considerations[index].input;
        std::optional<Factor> factor = resolve(input);
        if (!factor) return report_unknown(input);
        if (factor->of_target && !has_target_for(spec.context, factor->source))
            return found_.error(input.where, cat("the input '", input.name, "' needs a target; give behaviour '",
                                                 spec.name, "' context = single_target"));
        factor->consideration = index;
        if (factor->source == InputSource::cooldown && behaviour.history_index == no_index)
            behaviour.history_index = brain_.history_size++;
        brain_.needs_host = brain_.needs_host || factor->source == InputSource::host;
        const bool varies = factor->of_target && scores_neighbors(spec.context);
        (varies ? behaviour.neighbor_factors : behaviour.own_factors).push_back(*factor);
    }

    std::optional<Factor> resolve(const plist::Mention& input) {
        std::string_view name = input.name;
        if (const auto host = resolver_.host_input(name))
            return Factor{0, InputSource::host, host->takes_target, host->index};
        const auto built_in = std::ranges::find(built_in_inputs, name, &BuiltInInput::name);
        if (built_in != built_in_inputs.end()) return Factor{0, built_in->source, built_in->of_target};
        const bool of_target = name.starts_with(target_prefix);
        if (of_target) name.remove_prefix(target_prefix.size());
        if (name.starts_with(tag_prefix) && name != tag_prefix)
            return Factor{0, InputSource::tag, of_target,
                          resolver_.tag_bit({std::string(name.substr(tag_prefix.size())), input.where})};
        const std::uint32_t column = resolver_.value_column(name);
        if (column == no_index) return std::nullopt;
        return Factor{0, InputSource::value, of_target, column};
    }

    /// For a suggestion, so none if there will be none.
    std::vector<std::string> known_names(BrainResolver::Names kind) {
        return found_.suggestions().are_spent() ? std::vector<std::string>() : resolver_.known(kind);
    }

    void report_unknown(const plist::Mention& input) {
        std::vector<std::string> known = known_names(BrainResolver::Names::host_inputs);
        for (const BuiltInInput& built_in : built_in_inputs) known.emplace_back(built_in.name);
        for (const std::string& value : known_names(BrainResolver::Names::values))
            known.insert(known.end(), {value, cat(target_prefix, value)});
        const std::string advice = found_.suggestions().among(input.name, known);
        found_.add(Severity::error, input.where,
                   cat("unknown input '", input.name, '\'',
                       advice.empty() ? "; use a built-in input, a value of an archetype or a host input" : advice),
                   {Mistake::unknown_input, input.name});
    }

    std::uint64_t mask_of(std::span<const plist::Mention> tags) {
        std::uint64_t mask = 0;
        for (const plist::Mention& tag : tags) mask |= resolver_.tag_bit(tag);
        return mask;
    }

    BrainResolver& resolver_;
    Diagnostics& found_;
    CompiledBrain brain_;
    std::map<std::string_view, const PackSpec*> origins_; ///< By behaviour; null for the brain's own.
};

} // namespace

CompiledBrain compile_brain(const BrainSpec& spec, BrainResolver& resolver, Diagnostics& found) {
    return Compiler(resolver, found).compile(spec);
}

} // namespace mindstack
