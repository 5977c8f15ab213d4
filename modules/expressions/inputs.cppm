export module mindstack.expressions:inputs;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;

// The one table of inputs, which serves conditions, numeric arguments and a Brain's considerations.
export namespace mindstack {

/// Where an input comes from. A Brain reads those up to `host` straight from the columns.
enum class InputSource : std::uint8_t {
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
    number,
    time,
    dt,
    random,
    world_value,
    known,
    visible,
    age,
    relation,
    claims,
    claimed,
    awareness,
    noticed,
    height,
    distance_to,
    path_length,
    reachable,
    wait,
};

/// Whom an input is about.
enum class Whose : std::uint8_t { self, target, enemy, sender, alert, home, waypoint, entry };

struct Input {
    InputSource source = InputSource::number;
    Whose whose = Whose::self;
    Symbol entry;
    /// A value's column, a tag's bit, the index of a host input or a world value, or the Symbol of a relation, a
    /// purpose or an entry.
    std::uint64_t key = 0;
    double number = 0;
};

/// Whether it is read of a place, so that an agent at that place is not needed.
constexpr bool is_of_place(InputSource source) {
    return source == InputSource::distance || source == InputSource::angle ||
           (source >= InputSource::height && source <= InputSource::reachable);
}

/// What a stance reads as.
constexpr float hostility(Stance stance) {
    return stance == Stance::friendly ? 0 : stance == Stance::neutral ? 0.5F : 1;
}

/// What the names in an expression mean.
class InputNames {
public:
    struct HostInput {
        std::uint32_t index = 0;
        bool takes_target = false;
    };
    enum class Names : std::uint8_t {
        values,
        host_inputs,
        tags,
        entries,
        world_values,
        relations,
        purposes,
        constants
    };

    virtual ~InputNames();
    /// The name's number among those of its kind, or `no_index`.
    virtual std::uint32_t find(Names kind, std::string_view name) = 0;
    /// For "did you mean".
    virtual std::vector<std::string> known(Names kind) = 0;
    /// A mask with the tag's one bit. It reports a tag that it cannot give, and returns 0.
    virtual std::uint64_t tag_bit(const plist::Mention& tag) = 0;
    virtual std::optional<HostInput> host_input(const plist::Mention& name) = 0;
    virtual double constant(std::uint32_t index) = 0;
    /// Keeps a text for traces, if they may show it.
    virtual Symbol intern(std::string_view text);
};

/// The names of a Blueprint, to which it adds nothing. A World has a Schema and a NameTable of its own.
class BlueprintNames : public InputNames {
public:
    inline BlueprintNames(const Blueprint& blueprint, const Schema& schema, const NameTable& texts)
        : blueprint_(blueprint), schema_(schema), texts_(texts) {}

    std::uint32_t find(Names kind, std::string_view name) override;
    std::vector<std::string> known(Names kind) override;
    /// A tag that no agent has ever had gives 0, and is no mistake.
    std::uint64_t tag_bit(const plist::Mention& tag) override;
    std::optional<HostInput> host_input(const plist::Mention& name) override;
    double constant(std::uint32_t index) override;

private:
    const NameList& list_of(Names kind) const;

    const Blueprint& blueprint_;
    const Schema& schema_;
    const NameTable& texts_;
};

/// A host input wins over a value, and a value over a built-in input. With `is_consideration`, the built-in inputs
/// that the first release had win over a value, as they did then.
std::optional<Input> find_input(const plist::Mention& name, InputNames& names, bool is_consideration = false);
/// Reports a name that `find_input` does not know, with the nearest that it does.
void report_unknown_input(const plist::Mention& name, InputNames& names, Diagnostics& found);
/// Whether expressions or `setTarget:` have a meaning for the word, so that no blackboard entry may have it.
bool is_reserved_for_entries(std::string_view name);

} // namespace mindstack
