export module mindstack.brain:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.expressions;
import mindstack.scores;

export namespace mindstack {

enum class Selection { best, weighted_random };
enum class BehaviourContext { stand_alone, self, single_target, location_target, single_target_on_self };
enum class BehaviourDuration { continuous, instant };

/// Whether such a behaviour is scored once for each neighbor.
constexpr bool scores_neighbors(BehaviourContext context) {
    return context == BehaviourContext::single_target || context == BehaviourContext::single_target_on_self;
}

struct ConsiderationSpec {
    std::string name; ///< For explanations: the input's, unless the file gives another.
    plist::Mention input;
    float low = 0, high = 1; ///< The bookends: the raw inputs at which x is 0 and 1.
    CurveShape curve;
    plist::Mention named_curve; ///< If given, compiling puts that curve above.
};

struct BehaviourSpec {
    std::string name;
    Location where;
    float weight = 1;
    BehaviourContext context = BehaviourContext::stand_alone;
    BehaviourDuration duration = BehaviourDuration::continuous;
    Vec3 location; ///< In metres.
    std::vector<plist::Mention> tags, without_tags, target_tags, target_without_tags;
    std::optional<std::uint8_t> target_stance; ///< As in BrainColumns::stances.
    std::vector<ConsiderationSpec> considerations;
    std::vector<plist::Mention> on_start, on_think, on_stop;
    plist::Mention when, run, claim;
    double cooldown = 0, target_cooldown = 0, min_duration = 0; ///< In seconds.
    bool is_urgent = false; ///< It may take over from a behaviour that is being kept.
};

struct PackSpec {
    std::string name;
    Location where;
    std::vector<BehaviourSpec> behaviours;
};

/// The commands that a Brain runs for a message.
struct BrainHandlerSpec {
    plist::Mention message;
    std::vector<plist::Mention> commands;
};

struct BrainSpec {
    std::string name;
    Location where;
    std::vector<plist::Mention> packs;
    Selection selection = Selection::best;
    float momentum = 1.25F;
    bool check_alert_level = false;
    bool keeps_choice = false;
    std::vector<BrainHandlerSpec> messages;
    std::vector<BehaviourSpec> behaviours;
};

/// These two report every mistake that can be seen without other definitions.
BrainSpec read_brain(std::string_view name, const plist::Value& value, Diagnostics& found);
PackSpec read_pack(std::string_view name, const plist::Value& value, Diagnostics& found);

/// What brains share, by name.
struct BrainParts {
    std::map<std::string, PackSpec, std::less<>> packs;
    std::map<std::string, CurveShape, std::less<>> curves;
};

/// A consideration whose input has been found, or a gate.
struct Factor {
    /// All but the first are left to ComputedInputs. The last three are gates: they give 1, or 0 to veto.
    enum class Reading : std::uint8_t { column, expression, condition, rested, room };

    std::uint32_t consideration = 0; ///< Its place in the behaviour's spec; `no_index` for a gate.
    InputSource source = InputSource::constant;
    bool of_target = false;
    std::uint64_t key = 0; ///< A value's column, a tag's bit, or the index of a host input or an expression.
    Reading reading = Reading::column;

    constexpr bool is_gate() const { return reading >= Reading::condition; }
};

struct CompiledBehaviour {
    BehaviourSpec spec;
    /// Its place in ScoreRequest::last_used, or `no_index` if it has no cooldown and so needs none.
    std::uint32_t history_index = no_index;
    /// What it can score without momentum, to within rounding. The lowest is 0 if it has a filter or needs a neighbor.
    ScoreRange range;
    TagFilter own_filter, target_filter;
    /// Those scored once, and those scored for each neighbor, in the order in which they are multiplied.
    std::vector<Factor> own_factors, neighbor_factors;
    std::vector<Expression> expressions;
    Symbol name, purpose;
};

/// What a brain reads of those things that its agent can change while it thinks.
struct OwnInputs {
    std::uint64_t tags = 0;
    std::set<std::uint64_t> value_columns;
    bool alert_level = false;
    bool enemy = false;
    bool stances = false;
    bool ties = false; ///< What it sees, remembers, has claimed or thinks of others.
};

/// A brain with its packs merged and its names resolved. Nothing changes it, so threads and Worlds may share it.
struct CompiledBrain {
    BrainSpec spec; ///< Its behaviours have moved to the list below.
    /// The brain's own, then each pack's, in file order. A behaviour's index is its place here.
    std::vector<CompiledBehaviour> behaviours;
    std::vector<std::uint32_t> scoring_order;
    std::uint32_t history_size = 0; ///< How many last-used times an agent needs.
    OwnInputs own_inputs;
    std::vector<NeighborTest> neighbor_tests; ///< A neighbor that passes none of them has no say in any score.
    bool needs_host = false;
    bool may_keep = false; ///< It may keep a behaviour that another outscores.
    bool has_computed_inputs = false;
    Symbol name;

    inline bool needs_neighbors() const { return !neighbor_tests.empty(); }
};

/// The result must not be scored if an error was reported.
CompiledBrain compile_brain(const BrainSpec& spec, const BrainParts& parts, InputNames& names, Diagnostics& found);

} // namespace mindstack
