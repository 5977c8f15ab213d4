export module mindstack.brain:scoring;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import :computed;
import :options;
import :scorer;
import :state;

// The calls by which a tick has its Brains scored in batches.
export namespace mindstack {

enum class ScoringNeed : std::uint8_t { none, score, neighbors_and_score };
/// For an agent that has a supervisor.
ScoringNeed need_of_supervisors(const Storage& storage, Slot slot);

/// What must be done for an agent with a State before it thinks.
inline ScoringNeed scoring_need(const Storage& storage, Slot slot) {
    const Brain* const brain = top_brain(storage, slot);
    const ScoringNeed need = brain == nullptr                    ? ScoringNeed::none
                             : brain->compiled.needs_neighbors() ? ScoringNeed::neighbors_and_score
                                                                 : ScoringNeed::score;
    return storage.minds[slot].is_supervised ? std::max(need, need_of_supervisors(storage, slot)) : need;
}

bool has_brains(const Blueprint& blueprint);
/// Whether a Brain may be scored again in the middle of a think, and call a host input for that.
bool may_ask_host_while_thinking(const Blueprint& blueprint);

/// Scores the Brains of one job, and hands each its choice when it thinks. An agent may have several: its top State,
/// and those that supervise it. A row is an agent's place among the job's DueAgents.
class BrainScoring {
public:
    inline explicit BrainScoring(Thinker& thinker) : thinker_(thinker), inputs_(thinker) {}

    /// Forgets the last tick's choices.
    inline void start_tick(std::size_t rows) {
        choices_.assign(rows, {});
        accounts_.clear();
    }
    /// Scores the Brains of these agents. The first of them is in the row `first_row`.
    void score(std::span<const DueAgent> agents, std::size_t first_row, const NeighborLists& lists);
    /// The agent that the choice of a row's top State is aimed at, or `no_index`.
    inline Slot target_of(std::size_t row) const { return choices_[row].decision.target; }

    // These are for the Thinker's agent, in the order in which its think calls them.

    /// Says whether any of the agent's States has a choice. If not, the rest are not to be called.
    inline bool hand_over(std::size_t row) {
        handed_count_ = 0;
        for (std::size_t at = row; at != no_index; at = choices_[at].next) {
            const Choice& choice = choices_[at];
            if (choice.frame == no_index) continue;
            Frame& frame = thinker_.chunk().frames[choice.frame];
            if (!frame.is_ready() && !frame.supervises) continue;
            BrainFrame(frame).has_choice() = 1;
            Handed& handed = handed_[handed_count_++];
            handed = {&frame, choice.brain, choice.decision, Brain::Basis::of(thinker_, frame), choice.account};
            if (choice.as_if_stopped) handed.basis.running = no_index;
        }
        return handed_count_ != 0;
    }
    /// Notes which choices depend on something that a handler or a stimulus has since changed.
    inline void find_outdated() {
        for (Handed& handed : std::span(handed_).first(handed_count_))
            handed.is_outdated = handed.brain->is_outdated(thinker_, *handed.frame, handed.basis);
    }
    /// For a supervisor: whether its job goes on. Nothing unless it is a Brain with a choice.
    std::optional<bool> job_goes_on();
    /// Has the Brain act on its choice. False if it has been covered or ended since, so that another State thinks.
    inline bool act() {
        Handed* const handed = present_choice();
        if (handed == nullptr) return false;
        if (handed->account != no_index) [[unlikely]]
            publish(*handed);
        handed->brain->act(thinker_, handed->decision);
        return true;
    }
    /// What the Brains of traced agents have acted on since the last call, if anyone records that.
    inline std::vector<Scoring> take_scorings() { return std::exchange(published_, {}); }
    /// How long working those out has taken since the last call.
    inline double take_accounting_seconds() { return std::exchange(accounting_seconds_, 0); }

    /// Every option of the agent's top State, or else of its nearest supervisor, that is a Brain, as it would be scored
    /// now.
    std::vector<Option> explain(Slot slot);

private:
    /// The first of them, one for each row, are for top States. Those of supervisors follow.
    struct Choice {
        Decision decision;
        std::uint32_t frame = no_index;
        std::uint32_t next = no_index;    ///< Another of the same agent's.
        bool as_if_stopped = false;       ///< It was scored as if its behaviour had been stopped already.
        std::uint32_t account = no_index; ///< Its place in `accounts_`.
        const Brain* brain = nullptr;
    };
    /// One that the Score step is to make.
    struct Wanted {
        std::uint32_t type = 0, agent = 0, choice = 0;
    };
    /// One for the agent that is thinking.
    struct Handed {
        const Frame* frame = nullptr;
        const Brain* brain = nullptr;
        Decision decision;
        Brain::Basis basis;
        std::uint32_t account = no_index;
        bool is_outdated = false;
    };

    /// That of the Thinker's top Frame, scored again if need be; or null.
    inline Handed* present_choice() {
        const Frame* const top = thinker_.top();
        for (Handed& handed : std::span(handed_).first(handed_count_)) {
            if (handed.frame != top || handed.brain != &thinker_.top_type() || BrainFrame(*top).has_choice() == 0)
                continue;
            // Its behaviour may have stopped since `find_outdated`, and a cooldown begun, as its job ended.
            if (handed.is_outdated || BrainFrame(*top).behaviour() != handed.basis.running) score_again(handed);
            return &handed;
        }
        return nullptr;
    }
    /// Scores the agent alone, as it now stands.
    void score_again(Handed& handed);
    /// Makes the cause of the preemption that follows the winner, or else the veto of the running behaviour.
    void trace_preemption(const Brain& brain, const Decision& winner);
    /// Keeps the scores behind a decision, if they are wanted, and gives their place. They are worked out at once, from
    /// the very inputs that decided, since acting on the choice changes those.
    std::uint32_t keep_account(const Brain& brain, const BrainColumns& view, const ScoreRequest& request,
                               const Decision& decision, bool is_due);
    void publish(Handed& handed);
    std::vector<Option> options_of(const Brain& brain, const BrainColumns& view, ScoreRequest request,
                                   const Decision& decision, Thoroughness depth);
    /// A behaviour that is being kept keeps its target, however far the job has taken the agent from it. This adds it
    /// to the neighbors until the next call, and says whether it was missing.
    bool add_kept_target(ScoreRequest& request);
    ScoreRequest request_now(const Brain& brain);
    /// Scores, and then lets go of each behaviour that was being kept but is vetoed.
    void decide(const Brain& brain, const BrainColumns& view, std::span<ScoreRequest> requests,
                std::span<Decision> decisions);
    /// Made when first needed, since it is large.
    Scorer& scorer();
    BrainColumns columns();

    Thinker& thinker_;
    WorldInputs inputs_;
    std::size_t handed_count_ = 0;
    std::array<Handed, Mind::max_depth + Ladder::max_rungs> handed_;
    std::vector<Choice> choices_;
    std::vector<Scoring> accounts_, published_;
    double accounting_seconds_ = 0;
    std::optional<Scorer> scorer_;
    std::vector<Wanted> wanted_;
    std::vector<ScoreRequest> requests_;
    std::vector<Decision> decisions_;
    std::vector<double> last_used_;
    std::vector<Slot> with_target_;
    WantedLandmarks landmarks_;
    std::vector<const float*> value_columns_;
    std::vector<float> own_values_;
};

} // namespace mindstack
