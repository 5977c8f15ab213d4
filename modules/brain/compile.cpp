module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>
module mindstack.brain;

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

std::string suggest(std::string_view wrong, const std::vector<std::string>& known) {
    return did_you_mean(wrong, std::vector<std::string_view>(known.begin(), known.end()));
}

bool has_target_for(BehaviourContext context, InputSource source) {
    const bool spatial = source == InputSource::distance || source == InputSource::angle;
    return scores_neighbors(context) ||
           context == (spatial ? BehaviourContext::location_target : BehaviourContext::self);
}

ScoreRange range_of(const CompiledBehaviour& behaviour) {
    const BehaviourSpec& spec = behaviour.spec;
    const bool always_scored = behaviour.own_filter.empty() && !scores_neighbors(spec.context);
    const auto compensated = [&](float score) { return score + score * (1 - score) * compensation_of(spec); };
    ScoreRange range{always_scored ? spec.weight : 0, spec.weight};
    for (const ConsiderationSpec& consideration : spec.considerations) {
        const ScoreRange scores = consideration.curve.range();
        range = {range.lowest * compensated(scores.lowest), range.highest * compensated(scores.highest)};
    }
    return range;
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

        // The cheap behaviours and the likely winners go first, to set a score that the others must beat.
        brain_.scoring_order.resize(brain_.behaviours.size());
        std::iota(brain_.scoring_order.begin(), brain_.scoring_order.end(), 0U);
        std::ranges::sort(brain_.scoring_order, {}, [&](std::uint32_t index) {
            const CompiledBehaviour& behaviour = brain_.behaviours[index];
            return std::tuple(scores_neighbors(behaviour.spec.context), -behaviour.range.highest, index);
        });
        return std::move(brain_);
    }

private:
    bool add_pack(const plist::Mention& name) {
        const PackSpec* const pack = resolver_.pack(name.name);
        if (pack == nullptr) {
            found_.error(name.where, cat("unknown pack '", name.name, '\'',
                                         suggest(name.name, resolver_.known(BrainResolver::Names::packs))));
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
        const auto by_cost = [](const Factor& factor) { return std::pair(factor.source, factor.consideration); };
        std::ranges::sort(behaviour.own_factors, {}, by_cost);
        std::ranges::sort(behaviour.neighbor_factors, {}, by_cost);
        behaviour.range = range_of(behaviour);
        brain_.needs_neighbors = brain_.needs_neighbors || scores_neighbors(spec.context);
        brain_.behaviours.push_back(std::move(behaviour));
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

    void report_unknown(const plist::Mention& input) {
        std::vector<std::string> known = resolver_.known(BrainResolver::Names::host_inputs);
        for (const BuiltInInput& built_in : built_in_inputs) known.emplace_back(built_in.name);
        for (const std::string& value : resolver_.known(BrainResolver::Names::values))
            known.insert(known.end(), {value, cat(target_prefix, value)});
        const std::string advice = suggest(input.name, known);
        found_.error(input.where,
                     cat("unknown input '", input.name, '\'',
                         advice.empty() ? "; use a built-in input, a value of an archetype or a host input" : advice));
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
