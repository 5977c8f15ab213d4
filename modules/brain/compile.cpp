module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.expressions;

namespace mindstack {
namespace {

using Reading = Factor::Reading;

/// Whether the scorer's kernels can read it straight from the columns.
bool is_in_columns(const Input& input) {
    const InputSource source = input.source;
    const bool needs_another = is_of_place(source) || source == InputSource::stance || source == InputSource::is_enemy;
    return source <= InputSource::host &&
           (input.whose == Whose::target || (input.whose == Whose::self && !needs_another));
}

/// A tag may have any name, so what follows `tag.` is more than a name only if it has an operator between spaces.
bool has_spaced_operator(std::string_view text) {
    constexpr std::array<std::string_view, 13> operators{
        " + ", " - ", " * ", " / ", " % ", " < ", " <= ", " == ", " > ", " >= ", " != ", " and ", " or "};
    return std::ranges::any_of(operators, [&](std::string_view sign) { return text.find(sign) != text.npos; });
}

bool has_target_for(BehaviourContext context, InputSource source) {
    return scores_neighbors(context) ||
           context == (is_of_place(source) ? BehaviourContext::location_target : BehaviourContext::self);
}

float compensated(const BehaviourSpec& behaviour, float score) {
    return score + score * (1 - score) * compensation_of(behaviour);
}

ScoreRange range_of(const CompiledBehaviour& behaviour) {
    const BehaviourSpec& spec = behaviour.spec;
    const bool always_scored = behaviour.own_filter.empty() && !scores_neighbors(spec.context) &&
                               std::ranges::all_of(behaviour.own_factors, [](const Factor& factor) {
                                   return factor.reading == Reading::column;
                               });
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
        const float cost = factor.reading != Reading::column        ? 8.F
                           : factor.source == InputSource::angle    ? 3.F
                           : factor.source == InputSource::distance ? 2.F
                                                                    : 1.F;
        const float pruned =
            factor.is_gate() ? 0.75F : 1 - mean_factor(behaviour, behaviour.considerations[factor.consideration]);
        return std::tuple(factor.source == InputSource::host, -pruned / cost, factor.consideration, factor.reading);
    });
}

class Compiler {
public:
    Compiler(const BrainParts& parts, InputNames& names, Diagnostics& found)
        : parts_(parts), names_(names), found_(found) {}

    CompiledBrain compile(const BrainSpec& spec) && {
        brain_.spec = spec;
        brain_.spec.behaviours.clear();
        brain_.name = Symbol::of(spec.name);
        brain_.may_keep = spec.keeps_choice;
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
        const auto pack = parts_.packs.find(name.name);
        if (pack == parts_.packs.end()) {
            found_.error(name.where,
                         cat("unknown pack '", name.name, '\'', found_.suggestions().among(name.name, parts_.packs)));
            return false;
        }
        for (const BehaviourSpec& behaviour : pack->second.behaviours) add(behaviour, &pack->second);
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
        add_gates(behaviour);
        sort_factors(behaviour.spec, behaviour.own_factors);
        sort_factors(behaviour.spec, behaviour.neighbor_factors);
        behaviour.name = Symbol::of(spec.name);
        brain_.may_keep = brain_.may_keep || spec.min_duration > 0;
        behaviour.range = range_of(behaviour);
        note_own_inputs(behaviour);
        const auto stance = spec.target_stance ? std::optional(static_cast<Stance>(*spec.target_stance)) : std::nullopt;
        if (scores_neighbors(spec.context)) brain_.neighbor_tests.push_back({behaviour.target_filter, stance});
        brain_.behaviours.push_back(std::move(behaviour));
    }

    void note_own_inputs(const CompiledBehaviour& behaviour) {
        OwnInputs& own = brain_.own_inputs;
        own.tags |= behaviour.own_filter.required | behaviour.own_filter.forbidden;
        if (behaviour.spec.target_stance) own.stances = true;
        if (behaviour.purpose) own.ties = true;
    }

    /// Notes what the brain needs for one input of a behaviour. False if the behaviour cannot have it.
    bool admit(CompiledBehaviour& behaviour, const Input& input, const plist::Mention& written) {
        const BehaviourSpec& spec = behaviour.spec;
        const InputSource source = input.source;
        if (const std::string_view reason = objection_to(input, ExpressionUse::scoring); !reason.empty()) {
            found_.error(written.where, cat('\'', written.name, "' ", reason));
            return false;
        }
        if (input.whose == Whose::target && !has_target_for(spec.context, source)) {
            found_.error(written.where, cat("the input '", written.name, "' needs a target; give behaviour '",
                                            spec.name, "' context = single_target"));
            return false;
        }
        if (source == InputSource::cooldown && behaviour.history_index == no_index)
            behaviour.history_index = brain_.history_size++;
        brain_.needs_host = brain_.needs_host || source == InputSource::host;

        OwnInputs& own = brain_.own_inputs;
        // An entry, or a sender that was remembered, may be the agent itself.
        const bool may_be_own = input.whose != Whose::target || !scores_neighbors(spec.context);
        if (may_be_own && source == InputSource::tag) own.tags |= input.key;
        if (may_be_own && source == InputSource::value) own.value_columns.insert(input.key);
        if (may_be_own && source == InputSource::alert_level) own.alert_level = true;
        if (source == InputSource::has_enemy || source == InputSource::is_enemy || input.whose == Whose::enemy)
            own.enemy = true;
        if (source == InputSource::stance) own.stances = true;
        if (input.whose >= Whose::alert || source >= InputSource::visible) own.ties = true;
        return true;
    }

    void add(CompiledBehaviour& behaviour, const Factor& factor) {
        brain_.has_computed_inputs = brain_.has_computed_inputs || factor.reading != Reading::column;
        const bool varies = factor.of_target && scores_neighbors(behaviour.spec.context);
        (varies ? behaviour.neighbor_factors : behaviour.own_factors).push_back(factor);
    }

    void add_expression(CompiledBehaviour& behaviour, Expression expression, const plist::Mention& written,
                        std::uint32_t consideration) {
        for (const Operation& operation : expression.operations) {
            if (operation.kind == Operation::Kind::count && operation.neighbors.stance)
                brain_.own_inputs.stances = true;
            if (operation.kind != Operation::Kind::input) continue;
            const plist::Mention part{expression.text.substr(operation.begin, operation.end - operation.begin),
                                      written.where.inside(written.name, operation.begin).value_or(written.where)};
            if (!admit(behaviour, operation.input, part)) return;
        }
        if (expression.counts_neighbors) brain_.neighbor_tests.emplace_back();
        // Each option has a `random` of its own.
        const bool of_target = expression.reads(
            [](const Input& input) { return input.whose == Whose::target || input.source == InputSource::random; });
        add(behaviour,
            {consideration, expression.reads(InputSource::host) ? InputSource::host : InputSource::number, of_target,
             behaviour.expressions.size(), consideration == no_index ? Reading::condition : Reading::expression});
        behaviour.expressions.push_back(std::move(expression));
    }

    void add_factor(CompiledBehaviour& behaviour, std::uint32_t index) {
        ConsiderationSpec& consideration = behaviour.spec.considerations[index];
        find_curve(consideration);
        const plist::Mention& written = consideration.input;
        if (const std::optional<Input> input = find_whole(written); input && is_in_columns(*input)) {
            if (admit(behaviour, *input, written))
                add(behaviour, {index, input->source, input->whose == Whose::target, input->key});
        } else if (input && input->source != InputSource::number) {
            add_expression(behaviour, expression_of(*input, written.name, names_), written, index);
        } else if (auto expression = compile_expression(written, names_, ExpressionUse::scoring, found_)) {
            add_expression(behaviour, std::move(*expression), written, index);
        }
    }

    /// Nothing unless the whole text names one input.
    std::optional<Input> find_whole(const plist::Mention& written) {
        constexpr std::string_view of_tag = "tag.";
        const std::size_t tag = written.name.find(of_tag);
        const bool is_more = tag != std::string::npos && has_spaced_operator(written.name) &&
                             names_.find(InputNames::Names::tags, written.name.substr(tag + of_tag.size())) == no_index;
        return is_more ? std::nullopt : find_input(written, names_, true);
    }

    void find_curve(ConsiderationSpec& consideration) {
        const plist::Mention& name = consideration.named_curve;
        if (!name) return;
        if (const auto curve = parts_.curves.find(name.name); curve != parts_.curves.end()) {
            consideration.curve = curve->second;
            return;
        }
        std::vector<std::string> known = preset_names();
        if (!found_.suggestions().are_spent())
            for (const auto& curve : parts_.curves) known.push_back(curve.first);
        const std::string near = found_.suggestions().among(name.name, known);
        found_.error(name.where, cat("there is no curve '", name.name, '\'',
                                     near.empty() ? "; use a type or a preset, or define it in 'curves'" : near));
    }

    void add_gates(CompiledBehaviour& behaviour) {
        const BehaviourSpec& spec = behaviour.spec;
        if (spec.cooldown > 0 || spec.target_cooldown > 0)
            add(behaviour, {no_index, InputSource::number, true, 0, Reading::rested});
        behaviour.purpose = Symbol::of(spec.claim.name);
        if (spec.claim) add(behaviour, {no_index, InputSource::number, true, 0, Reading::room});
        if (!spec.when) return;
        if (auto condition = compile_expression(spec.when, names_, ExpressionUse::scoring, found_))
            add_expression(behaviour, std::move(*condition), spec.when, no_index);
    }

    std::uint64_t mask_of(std::span<const plist::Mention> tags) {
        std::uint64_t mask = 0;
        for (const plist::Mention& tag : tags) mask |= names_.tag_bit(tag);
        return mask;
    }

    const BrainParts& parts_;
    InputNames& names_;
    Diagnostics& found_;
    CompiledBrain brain_;
    std::map<std::string_view, const PackSpec*> origins_; ///< By behaviour; null for the brain's own.
};

} // namespace

CompiledBrain compile_brain(const BrainSpec& spec, const BrainParts& parts, InputNames& names, Diagnostics& found) {
    return Compiler(parts, names, found).compile(spec);
}

} // namespace mindstack
