export module mindstack.brain:scorer;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :definition;

export namespace mindstack {

/// The host's inputs. Each must be a pure function: pruning decides which rows it is asked for.
class HostInputs {
public:
    virtual ~HostInputs() = default;
    /// Fills `out`, one number for each agent; NaN counts as 0. `targets` is empty if the input takes no target.
    /// It runs on the scorer's thread, and an exception passes through the scorer, leaving it fit for use.
    virtual void evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                          std::span<float> out) = 0;
};

/// One agent that is to decide. Times are in seconds, on the clock of BrainColumns::now.
struct ScoreRequest {
    Slot slot : 30 = 0;
    bool has_own_stances : 1 = false; ///< Its stances may differ from its faction's.
    bool is_kept : 1 = false;         ///< Only the option that is running, and those of urgent behaviours, are scored.
    Slot enemy = no_index;
    std::span<const Slot> neighbors;
    std::uint32_t running = no_index; ///< The behaviour that is running.
    Slot running_target = no_index;   ///< Read only if that behaviour scores neighbors.
    double running_since = 0;
    double entered_at = 0;
    /// By CompiledBehaviour::history_index; -infinity for never. Null if none has ever been used.
    const double* last_used = nullptr;
    std::uint64_t draw = 0; ///< A fresh random number, read only for weighted-random selection.
};

/// The options of one behaviour whose input is wanted.
struct OptionRows {
    const CompiledBrain& brain;
    std::uint32_t behaviour = 0;
    const ScoreRequest* requests = nullptr; ///< By row.
    const std::uint32_t* rows = nullptr;
    const Slot* subjects = nullptr; ///< Each option's neighbor, if its factor is read for each; else its agent.
};

/// The inputs that take more than the columns. Each is a pure function too.
class ComputedInputs {
public:
    virtual ~ComputedInputs() = default;
    /// Fills `out`, one number for each option. An input that is unknown is NaN.
    virtual void read(const Factor& factor, const OptionRows& options, std::span<float> out) = 0;
    /// Why a gate gives 0 for the first option, or an input is unknown.
    virtual std::string why_it_vetoes(const Factor& factor, const OptionRows& option) = 0;
    virtual Stance stance(Slot own, Slot other) = 0;
};

/// An agent as it stands in the middle of its think, when the columns still show how it began the tick.
struct OwnRow {
    Slot slot = 0;
    std::uint64_t tags = 0;
    float alert_level = 0;
    const float* values = nullptr; ///< By column.
};

/// What a brain may read, by Slot. A column that the brain does not use may be null.
struct BrainColumns {
    const Vec3* positions = nullptr; ///< In the host's units.
    const Vec3* facings = nullptr;   ///< Of unit length.
    const std::uint64_t* tags = nullptr;
    const std::uint8_t* factions = nullptr;
    const std::uint8_t* stances = nullptr; ///< [own * 256 + other]: 0 neutral, 1 friend, 2 enemy.
    const float* alert_levels = nullptr;
    const float* light = nullptr;
    const float* const* values = nullptr; ///< [column][slot]
    HostInputs* host = nullptr;
    float metres_per_unit = 1;
    Vec3 origin; ///< That of the behaviours' locations, in the host's units.
    double now = 0;
    const OwnRow* own = nullptr; ///< If given, that agent is the only one to be scored, and reads itself from here.
    ComputedInputs* computed = nullptr;

    inline std::uint64_t tags_of_agent(Slot slot) const { return own != nullptr ? own->tags : tags[slot]; }
};

inline Stance stance_in(const BrainColumns& columns, const ScoreRequest& request, Slot other) {
    if (request.has_own_stances) return columns.computed->stance(request.slot, other);
    return static_cast<Stance>(columns.stances[columns.factions[request.slot] * 256 + columns.factions[other]]);
}

struct Decision {
    std::uint32_t behaviour = no_index; ///< `no_index` if everything scored 0.
    /// The neighbor; the agent itself in the `self` context; otherwise `no_index`.
    Slot target = no_index;
    float score = 0;

    friend constexpr bool operator==(const Decision&, const Decision&) = default;
};

/// Scores agents in batches. Use one for each thread. It holds about 170 kB, and only its constructor allocates.
class Scorer {
public:
    /// The processor must have the target.
    explicit Scorer(SimdTarget simd = best_simd_target());
    Scorer(Scorer&&) noexcept;
    Scorer& operator=(Scorer&&) noexcept;
    ~Scorer();

    /// Writes one decision for each request. It depends on that request alone, and not on the order of its neighbors:
    /// a tie goes to the lower behaviour index, then the lower target slot.
    void score(const CompiledBrain& brain, const BrainColumns& columns, std::span<const ScoreRequest> requests,
               std::span<Decision> decisions);

private:
    class Batch;
    std::unique_ptr<Batch> batch_;
};

struct ExplainedConsideration {
    std::string name;
    float input = 0; ///< Raw, before the bookends.
    float score = 0; ///< From the curve, before compensation.
};

/// One behaviour with one target.
struct ExplainedOption {
    std::uint32_t behaviour = 0;
    std::string name;
    Slot target = no_index;
    /// Why it was not scored, as in "the target is not an enemy"; empty if it was.
    std::string excluded;
    std::vector<ExplainedConsideration> considerations; ///< In file order.
    float weight = 0;
    float momentum = 1;
    float score = 0;
    bool has_wrong_target = false; ///< A factor that says who the target is gives 0.
};

struct Explanation {
    Decision decision;
    std::vector<ExplainedOption> options; ///< By behaviour, then by target slot.
};

/// Scores every option without pruning, to the same bits as a Scorer.
Explanation explain(const CompiledBrain& brain, const BrainColumns& columns, const ScoreRequest& request);
/// With `brief`, the targets that a behaviour's filters refuse are left out, unless it has no other; and nothing more
/// is read of an option once it is vetoed.
enum class Thoroughness : bool { brief, whole };
/// The same without the decision.
std::vector<ExplainedOption> score_each_option(const CompiledBrain& brain, const BrainColumns& columns,
                                               const ScoreRequest& request, Thoroughness depth = Thoroughness::whole);
/// Whether the running option passes its filters and its gates, whatever it scores. It allocates nothing.
bool may_go_on(const CompiledBrain& brain, const BrainColumns& columns, const ScoreRequest& request);

} // namespace mindstack
