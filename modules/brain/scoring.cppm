export module mindstack.brain:scoring;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import :options;
import :scorer;
import :state;

// The calls by which a tick has its Brains scored in batches.
export namespace mindstack {

enum class ScoringNeed : std::uint8_t { none, score, neighbors_and_score };
/// What must be done for an agent with a State before it thinks.
inline ScoringNeed scoring_need(const Storage& storage, Slot slot) {
    const Brain* const brain = top_brain(storage, slot);
    if (brain == nullptr) return ScoringNeed::none;
    return brain->compiled.needs_neighbors ? ScoringNeed::neighbors_and_score : ScoringNeed::score;
}

bool has_brains(const Blueprint& blueprint);
/// Whether a Brain may be scored again in the middle of a think, and call a host input for that.
bool may_ask_host_while_thinking(const Blueprint& blueprint);

/// Scores the Brains of one job, and hands each its choice when it thinks. A row is an agent's place among the job's
/// DueAgents.
class BrainScoring final : HostInputs {
public:
    inline explicit BrainScoring(Thinker& thinker) : thinker_(thinker) {}

    /// Forgets the last tick's choices.
    inline void start_tick(std::size_t rows) { choices_.assign(rows, {}); }
    /// Scores those of the agents whose top State is a Brain. The first of them is in the row `first_row`.
    void score(std::span<const DueAgent> agents, std::size_t first_row, const NeighborLists& lists);
    /// The agent that a row's choice is aimed at, or `no_index`.
    inline Slot target_of(std::size_t row) const { return choices_[row].decision.target; }

    // These are for the Thinker's agent, in the order in which its think calls them.

    /// Says whether the agent's top State has a choice. If not, the rest are not to be called.
    inline bool hand_over(std::size_t row) {
        const Choice& choice = choices_[row];
        if (!choice.is_scored || !thinker_.top()->is_ready()) return false;
        BrainFrame(*thinker_.top()).has_choice() = 1;
        decision_ = choice.decision;
        basis_ = Brain::Basis::of(thinker_);
        if (choice.as_if_stopped) basis_.running = no_index;
        return true;
    }
    /// Whether a handler or a stimulus has since changed something that the choice depends on.
    inline bool is_outdated() {
        const Brain* const brain = brain_with_choice();
        return brain != nullptr && brain->is_outdated(thinker_, basis_);
    }
    /// Scores the agent alone, as it now stands.
    void score_again();
    /// Has the Brain act on its choice. False if it has been covered or ended since, so that another State thinks.
    inline bool act() {
        const Brain* const brain = brain_with_choice();
        if (brain != nullptr) brain->act(thinker_, decision_);
        return brain != nullptr;
    }

    /// Every option of an agent's Brain as it would be scored now; none if its top State is not a Brain.
    std::vector<Option> explain(Slot slot);

private:
    struct Choice {
        Decision decision;
        bool is_scored = false;
        bool as_if_stopped = false; ///< It was scored as if its behaviour had been stopped already.
    };

    inline const Brain* brain_with_choice() {
        const StateType& type = thinker_.top_type();
        const bool has_choice = type.kind == StateKind::brain && BrainFrame(*thinker_.top()).has_choice() != 0;
        return has_choice ? static_cast<const Brain*>(&type) : nullptr;
    }
    /// Made when first needed, since it is large.
    Scorer& scorer();
    BrainColumns columns();
    void evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                  std::span<float> out) override;

    Thinker& thinker_;
    Decision decision_;
    Brain::Basis basis_;
    std::vector<Choice> choices_;
    std::optional<Scorer> scorer_;
    std::vector<std::uint64_t> order_;
    std::vector<ScoreRequest> requests_;
    std::vector<Decision> decisions_;
    std::vector<double> last_used_;
    std::vector<const float*> value_columns_;
    std::vector<float> own_values_;
    std::vector<AgentId> ids_;
    std::vector<std::uint64_t> keys_;
    bool reported_ = false;
};

} // namespace mindstack
