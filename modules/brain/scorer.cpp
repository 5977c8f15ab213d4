module;
#include "../scores/kernels/kernels.hpp"
module mindstack.brain;

import mindstack.std;
import mindstack.agents;
import mindstack.expressions;
import mindstack.core;

namespace mindstack {

using namespace brain_kernels;

/// Scores a batch of agents, one behaviour after another and one consideration after another. An agent's own factors
/// are scored once, for all rows at a time. No factor exceeds 1, so only the rows that can still beat their best score
/// go on to be paired with neighbors, and a pair is dropped as soon as it cannot.
class Scorer::Batch {
public:
    explicit Batch(SimdTarget simd) : kernels_(brain_kernels_for(simd)) {
        reader_.kernels = kernels_;
        std::iota(std::begin(all_rows_), std::end(all_rows_), 0U);
    }

    void score(const CompiledBrain& brain, const BrainColumns& columns, std::span<const ScoreRequest> requests,
               Decision* decisions) {
        reader_.brain = &brain;
        reader_.columns = &columns;
        by_chance_ = brain.spec.selection == Selection::weighted_random;
        while (!requests.empty()) {
            const std::size_t count = start(requests);
            if (requests[0].neighbors.size() <= max_pairs)
                score_behaviours(requests.data());
            else
                score_in_parts(requests[0]);
            for (std::size_t row = 0; row < count; ++row)
                *decisions++ = {agents_.best_behaviour[row], agents_.best_target[row], agents_.best_score[row]};
            requests = requests.subspan(count);
        }
    }

private:
    /// One of the agents' columns, copied once for all the behaviours that read it.
    struct SharedInput {
        InputSource source;
        std::uint64_t key;
        AgentColumn<float> inputs;
    };

    /// Takes as many requests as fit, and at least one.
    std::size_t start(std::span<const ScoreRequest> requests) {
        std::size_t count = 0, neighbors = 0;
        bool is_kept = false, has_own_stances = false;
        for (const ScoreRequest& request : requests.first(std::min(requests.size(), max_agents))) {
            neighbors += request.neighbors.size();
            if (neighbors > max_pairs && count > 0) break;
            __builtin_prefetch(request.neighbors.data());
            agents_.neighbors[count] = request.neighbors.data();
            agents_.neighbor_count[count] = request.neighbors.size();
            agents_.slot[count] = request.slot;
            is_kept |= request.is_kept;
            has_own_stances |= request.has_own_stances;
            agents_.running[count] = request.running;
            agents_.running_target[count++] = request.running_target;
        }
        std::fill_n(agents_.floor, count, least_score);
        std::fill_n(agents_.best_rank, count, least_score);
        std::fill_n(agents_.best_score, count, 0.F);
        std::fill_n(agents_.best_behaviour, count, no_index);
        std::fill_n(agents_.best_target, count, no_index);
        any_is_kept_ = is_kept;
        any_has_own_stances_ = has_own_stances;
        shared_count_ = 0;
        return agents_.count = count;
    }

    void score_in_parts(ScoreRequest request) {
        for (std::span<const Slot> left = request.neighbors; !left.empty();) {
            request.neighbors = left.first(std::min(left.size(), max_pairs));
            left = left.subspan(request.neighbors.size());
            agents_.neighbors[0] = request.neighbors.data();
            agents_.neighbor_count[0] = request.neighbors.size();
            score_behaviours(&request);
        }
    }

    void score_behaviours(const ScoreRequest* requests) {
        reader_.requests = {requests, agents_.count};
        reader_.has_origins = false;
        listed_for_ = nullptr;
        for (const std::uint32_t index : reader_.brain->scoring_order) {
            const CompiledBehaviour& behaviour = reader_.brain->behaviours[index];
            reader_.behaviour = agents_.behaviour = index;
            agents_.momentum = momentum_of(*reader_.brain, behaviour);
            if (!score_own_factors(behaviour)) continue;
            if (scores_neighbors(behaviour.spec.context))
                score_neighbors(behaviour);
            else
                finish_alone(behaviour);
            kernels_.keep_best(by_chance_ ? agents_.rank : agents_.score, agents_);
            if (!by_chance_) std::copy_n(agents_.best_rank, agents_.count, agents_.floor);
        }
    }

    /// False if the behaviour cannot win for any agent.
    bool score_own_factors(const CompiledBehaviour& behaviour) {
        if (behaviour.spec.weight < least_score) return false;
        std::fill_n(agents_.score, agents_.count, behaviour.spec.weight);
        if (!behaviour.own_filter.empty())
            for (std::size_t row = 0; row < agents_.count; ++row)
                agents_.score[row] *=
                    behaviour.own_filter.passes(reader_.columns->tags_of_agent(agents_.slot[row])) ? 1 : 0;
        if (any_is_kept_ && !behaviour.spec.is_urgent)
            for (std::size_t row = 0; row < agents_.count; ++row)
                if (reader_.requests[row].is_kept && agents_.running[row] != agents_.behaviour) agents_.score[row] = 0;
        if (reader_.brain->needs_host && scores_neighbors(behaviour.spec.context))
            for (std::size_t row = 0; row < agents_.count; ++row)
                if (agents_.neighbor_count[row] == 0) agents_.score[row] = 0;
        return std::ranges::all_of(behaviour.own_factors, [&](const Factor& factor) {
            consider(behaviour.spec, factor, own_inputs(factor), agents_.score, agents_.count);
            return kernels_.any_hopeful(agents_);
        });
    }

    [[gnu::noinline]] static void veto(bool is_gate, std::span<const float> inputs, float* scores) {
        for (std::size_t at = 0; at < inputs.size(); ++at)
            if (std::isnan(inputs[at]) || (is_gate && inputs[at] == 0)) scores[at] = 0;
    }

    void consider(const BehaviourSpec& behaviour, const Factor& factor, const float* inputs, float* scores,
                  std::size_t count) {
        if (factor.reading != Factor::Reading::column) [[unlikely]] {
            veto(factor.is_gate(), {inputs, count}, scores);
            if (factor.is_gate()) return;
        }
        kernels_.consider(response_of(behaviour, factor), compensation_of(behaviour), inputs, pairs_.input, scores,
                          count);
    }

    const float* own_inputs(const Factor& factor) {
        if (factor.source >= InputSource::host) return read_for_hopeful(factor);
        float* inputs = pairs_.input;
        if (factor.source == InputSource::value || factor.source == InputSource::alert_level ||
            factor.source == InputSource::light) {
            for (const SharedInput& shared : std::span(shared_).first(shared_count_))
                if (shared.source == factor.source && shared.key == factor.key) return shared.inputs;
            if (shared_count_ < shared_.size()) {
                SharedInput& shared = shared_[shared_count_++];
                shared.source = factor.source;
                shared.key = factor.key;
                inputs = shared.inputs;
            }
        }
        reader_.read(factor, all_rows_, agents_.slot, {inputs, agents_.count});
        return inputs;
    }

    /// The host and expressions are slow, so they are asked only about the agents for which the answer matters. For
    /// the others any input will do, since no factor can raise a score.
    const float* read_for_hopeful(const Factor& factor) {
        const std::size_t count = kernels_.list_hopeful(agents_, hopeful_);
        for (std::size_t at = 0; at < count; ++at) pairs_.target[at] = agents_.slot[hopeful_[at]];
        if (count > 0) reader_.read(factor, hopeful_, pairs_.target, {pairs_.score, count});
        for (std::size_t at = 0; at < count; ++at) pairs_.input[hopeful_[at]] = pairs_.score[at];
        return pairs_.input;
    }

    void finish_alone(const CompiledBehaviour& behaviour) {
        const std::size_t count = agents_.count;
        const float momentum = agents_.momentum;
        for (std::size_t row = 0; row < count; ++row)
            agents_.score[row] *= agents_.running[row] == agents_.behaviour ? momentum : 1;
        if (behaviour.spec.context == BehaviourContext::self)
            std::copy_n(agents_.slot, count, agents_.target);
        else
            std::fill_n(agents_.target, count, no_index);
        if (by_chance_) draw_ranks(all_rows_, agents_.target, agents_.score, {agents_.rank, count});
    }

    void score_neighbors(const CompiledBehaviour& behaviour) {
        const std::size_t count = kernels_.list_hopeful(agents_, hopeful_);
        list_targets(behaviour, {hopeful_, count});
        kernels_.pair_up(agents_, hopeful_, count, pairs_);
        if (any_is_kept_) drop_other_targets();
        for (const Factor& factor : behaviour.neighbor_factors) {
            if (pairs_.count == 0) break;
            reader_.read(factor, pairs_.row, pairs_.target, {pairs_.input, pairs_.count});
            consider(behaviour.spec, factor, pairs_.input, pairs_.score, pairs_.count);
            kernels_.drop_losers(pairs_);
        }
        pick_targets();
    }

    /// A behaviour that is being kept keeps its target too.
    [[gnu::noinline]] void drop_other_targets() {
        for (std::size_t at = 0; at < pairs_.count; ++at) {
            const ScoreRequest& request = reader_.requests[pairs_.row[at]];
            if (request.is_kept && request.running == agents_.behaviour && request.running_target != pairs_.target[at])
                pairs_.score[at] = 0;
        }
        kernels_.drop_losers(pairs_);
    }

    /// Behaviours in a row that have the same filter share these lists.
    void list_targets(const CompiledBehaviour& behaviour, std::span<const std::uint32_t> rows) {
        const TagFilter filter = behaviour.target_filter;
        const std::optional<std::uint8_t> stance = behaviour.spec.target_stance;
        if (listed_for_ == nullptr || listed_for_->target_filter != filter ||
            listed_for_->spec.target_stance != stance) {
            std::fill_n(agents_.target_count, agents_.count, no_index);
            agents_.targets_listed = 0;
        }
        listed_for_ = &behaviour;
        std::size_t missing = 0;
        for (const std::uint32_t row : rows) {
            pairs_.row[missing] = row;
            missing += agents_.target_count[row] == no_index ? 1 : 0;
        }
        const BrainColumns& columns = *reader_.columns;
        const bool goes_by_faction = stance && !any_has_own_stances_;
        kernels_.list_targets({columns.factions, goes_by_faction ? columns.stances : nullptr, stance.value_or(0),
                               filter.empty() ? nullptr : columns.tags, filter.required, filter.forbidden},
                              pairs_.row, missing, agents_);
        if (stance && !goes_by_faction) keep_targets_with(static_cast<Stance>(*stance), {pairs_.row, missing});
    }

    [[gnu::noinline]] void keep_targets_with(Stance stance, std::span<const std::uint32_t> rows) {
        for (const std::uint32_t row : rows) {
            Slot* const first = agents_.targets + agents_.first_target[row];
            const Slot* const end = std::remove_if(first, first + agents_.target_count[row], [&](Slot other) {
                return stance_in(*reader_.columns, reader_.requests[row], other) != stance;
            });
            agents_.target_count[row] = static_cast<std::uint32_t>(end - first);
        }
    }

    /// Makes each agent's best pair its option.
    void pick_targets() {
        const std::size_t count = pairs_.count;
        if (by_chance_) draw_ranks(pairs_.row, pairs_.target, pairs_.score, {pairs_.input, count});
        const float* const ranks = by_chance_ ? pairs_.input : pairs_.score;
        // Packed so that the higher rank is the greater, and then the lower slot.
        const auto key_of = [&](std::size_t at) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(ranks[at])} << 32 | ~pairs_.target[at];
        };
        std::fill_n(keys_, agents_.count, 0);
        // An agent's pairs lie together, and each would wait for the one before it if they were taken in order.
        constexpr std::size_t stride = 8;
        for (std::size_t first = 0; first < stride; ++first)
            for (std::size_t at = first; at < count; at += stride) {
                const std::uint64_t before = keys_[pairs_.row[at]], key = key_of(at);
                keys_[pairs_.row[at]] = key > before ? key : before;
            }
        float* const picked = by_chance_ ? agents_.rank : agents_.score;
        for (std::size_t row = 0, rows = agents_.count; row < rows; ++row) {
            picked[row] = std::bit_cast<float>(static_cast<std::uint32_t>(keys_[row] >> 32));
            agents_.target[row] = ~static_cast<Slot>(keys_[row]);
        }
        if (!by_chance_) return;
        for (std::size_t at = 0; at < count; ++at)
            if (keys_[pairs_.row[at]] == key_of(at)) agents_.score[pairs_.row[at]] = pairs_.score[at];
    }

    /// Each option draws a number of its own, so that the order in which they are met does not matter.
    void draw_ranks(const std::uint32_t* rows, const Slot* targets, const float* scores, std::span<float> ranks) const {
        for (std::size_t at = 0; at < ranks.size(); ++at) {
            const std::uint64_t option = mix(std::uint64_t{agents_.behaviour} << 32 | targets[at]);
            const std::uint64_t bits = mix(reader_.requests[rows[at]].draw + option);
            ranks[at] = (static_cast<float>(bits >> 41) + 0.5F) * 0x1p-23F;
        }
        kernels_.race(ranks.data(), scores, ranks.size());
    }

    Agents agents_{};
    Pairs pairs_{};
    Kernels kernels_;
    InputReader reader_;
    bool by_chance_ = false, any_is_kept_ = false, any_has_own_stances_ = false;
    const CompiledBehaviour* listed_for_ = nullptr;
    AgentColumn<std::uint32_t> all_rows_{}, hopeful_{};
    AgentColumn<std::uint64_t> keys_{};
    std::array<SharedInput, 16> shared_{};
    std::size_t shared_count_ = 0;
};

Scorer::Scorer(SimdTarget simd) : batch_(std::make_unique<Batch>(simd)) {}
Scorer::Scorer(Scorer&&) noexcept = default;
Scorer& Scorer::operator=(Scorer&&) noexcept = default;
Scorer::~Scorer() = default;

void Scorer::score(const CompiledBrain& brain, const BrainColumns& columns, std::span<const ScoreRequest> requests,
                   std::span<Decision> decisions) {
    if (decisions.size() != requests.size())
        throw Error(ErrorCode::invalid_argument,
                    cat("there are ", requests.size(), " requests, but room for ", decisions.size(), " decisions"));
    batch_->score(brain, columns, requests, decisions.data());
}

} // namespace mindstack
