export module mindstack.brain:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import :curve;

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
    std::vector<BrainHandlerSpec> messages;
    std::vector<BehaviourSpec> behaviours;
};

/// These two report every mistake that can be seen without other definitions.
BrainSpec read_brain(std::string_view name, const plist::Value& value, Diagnostics& found);
PackSpec read_pack(std::string_view name, const plist::Value& value, Diagnostics& found);

/// What the names in a brain mean.
class BrainResolver {
public:
    struct HostInput {
        std::uint32_t index = 0;
        bool takes_target = false;
    };
    enum class Names { packs, values, host_inputs };

    virtual ~BrainResolver() = default;
    /// Null if there is none.
    virtual const PackSpec* pack(std::string_view name) = 0;
    /// The value's place in BrainColumns::values, or `no_index`.
    virtual std::uint32_t value_column(std::string_view name) = 0;
    /// A mask with the tag's one bit. The resolver itself reports a tag that it cannot give, and returns 0.
    virtual std::uint64_t tag_bit(const plist::Mention& tag) = 0;
    /// A host input wins over a built-in input or a value of the same name.
    virtual std::optional<HostInput> host_input(std::string_view name) = 0;
    /// For "did you mean".
    virtual std::vector<std::string> known(Names kind) = 0;
};

/// Where a raw input comes from.
enum class InputSource {
    constant,
    tag,
    has_enemy,
    is_enemy,
    stance,
    cooldown,
    runtime,
    time_in_state,
    value,
    alert_level,
    light,
    distance,
    angle,
    host,
};

/// A consideration whose input has been found.
struct Factor {
    std::uint32_t consideration = 0; ///< Its place in the behaviour's spec.
    InputSource source = InputSource::constant;
    bool of_target = false;
    std::uint64_t key = 0; ///< A value's column, a tag's bit or a host input's index.
};

struct TagFilter {
    std::uint64_t required = 0, forbidden = 0;

    friend constexpr bool operator==(TagFilter, TagFilter) = default;
    constexpr bool passes(std::uint64_t tags) const { return ((~tags & required) | (tags & forbidden)) == 0; }
    constexpr bool empty() const { return (required | forbidden) == 0; }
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
};

/// What a brain reads of those things that its agent can change while it thinks.
struct OwnInputs {
    std::uint64_t tags = 0;
    std::set<std::uint64_t> value_columns;
    bool alert_level = false;
    bool enemy = false;
};

/// A brain with its packs merged and its names resolved. Nothing changes it, so threads and Worlds may share it.
struct CompiledBrain {
    BrainSpec spec; ///< Its behaviours have moved to the list below.
    /// The brain's own, then each pack's, in file order. A behaviour's index is its place here.
    std::vector<CompiledBehaviour> behaviours;
    std::vector<std::uint32_t> scoring_order;
    std::uint32_t history_size = 0; ///< How many last-used times an agent needs.
    OwnInputs own_inputs;
    bool needs_neighbors = false;
    bool needs_host = false;
};

/// The result must not be scored if an error was reported.
CompiledBrain compile_brain(const BrainSpec& spec, BrainResolver& resolver, Diagnostics& found);

} // namespace mindstack
