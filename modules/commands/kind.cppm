export module mindstack.commands:kind;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import :builtin;
import :compiler;
import :linker;
import :outline;

// All that the Library and lint know of a kind of State. Each kind has one KindDescriptor, in its own folder.
export namespace mindstack {

/// Definitions are kept in order of name, so that the order of loading changes nothing.
template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// Options for a State or Task that is written in code.
struct CodeOptions {
    /// Whether the hooks may run on several threads at once, for different agents. Unless all States, Tasks and
    /// commands set this, every agent thinks on the thread that calls `World::tick`.
    bool thread_safe = false;
    /// Whether the State ends when the alert index changes. It has no effect on a rung.
    bool check_alert_level = false;
    /// The keys that an archetype's `tuning` may set, with their defaults.
    std::vector<std::pair<std::string, double>> tuning;
    /// With `line`, the place in your source, for messages. A Task's events name the place that started it instead.
    std::string file;
    std::uint32_t line = 0;
};

/// One definition of any section, as it was written or registered.
struct Definition {
    Location where;
    std::shared_ptr<const plist::Value> value; ///< Null for code.
    bool is_ship = false;                      ///< From shipdata, whose mistakes are only warnings.
    bool is_whole_file = false;                ///< A machine that goes by the name of its file.
    Factory factory;
    CodeOptions options;
    BatchCallback batch; ///< Of a batched State.
};

/// What a kind is given to link its definitions. Every State of every kind already has its place in the Blueprint.
struct KindLinking {
    Linker& linker;
    CommandCompiler& compiler; ///< In the kind's Dialect.
    const ByName<Definition>& definitions;
    const ByName<Definition>& shared; ///< Those of its shared section.
    const ByName<Definition>& curves;
};

/// A section of parts that the definitions of one kind share, as Brains share packs.
struct SharedSection {
    std::string_view name;
    void (*check)(std::string_view name, const plist::Value& value, Diagnostics& found) = nullptr;
    /// The names of the parts that linking copies into a definition of the kind, so that the copies can be limited.
    std::span<const plist::Value> (*used_by)(const plist::Value& definition) = nullptr;
    /// Optional. Adds to the Blueprint what commands of any kind need to find there.
    void (*declare)(const ByName<Definition>& parts, Linker& linker) = nullptr;
    /// A part is outlined alone too, since no definition may use it.
    Outline (*outline)(std::string_view name, const plist::Value& value, Outliner& outliner) = nullptr;
};

/// A lint rule that only one kind of State can break. Its strings are those of a LintRule, and end with a NUL.
struct KindRule {
    std::string_view name, summary, description, help;
};

/// How to check, link and outline the definitions of one kind of State. What is optional may be left null or empty.
struct KindDescriptor {
    StateKind kind = StateKind::code;
    std::string_view section; ///< Its key in a definitions file, as in "machines".
    std::string_view title;   ///< For messages, as in "a Machine".
    bool is_code = false;     ///< The host registers such a State, so no file may have its section.

    // Loading
    /// Optional. Gives the reason why a definition cannot have that name, or nothing.
    std::string_view (*objection_to_name)(std::string_view name) = nullptr;
    /// Reports the mistakes that one definition shows alone. Code has none.
    void (*check)(std::string_view name, const plist::Value& value, Diagnostics& found) = nullptr;
    SharedSection shared; ///< Optional.

    // Linking
    std::unique_ptr<StateType> (*make)() = nullptr;
    /// Optional. Adds to the Blueprint what archetypes and other kinds need to find there.
    void (*declare)(const ByName<Definition>& definitions, Linker& linker) = nullptr;
    /// Optional. Fills in the States that `make` gave.
    void (*link)(const KindLinking& linking) = nullptr;
    /// Optional. The built-ins that only this kind has.
    std::span<const Builtin> (*builtins)() = nullptr;
    /// Optional. Whether its Dialect is lenient under those rules.
    bool (*is_lenient)(Rules rules) = nullptr;

    // Outlining
    /// `linked` is the definition's State, or null if it is outlined without a Library.
    Outline (*outline)(std::string_view name, const Definition& definition, const StateType* linked,
                       Outliner& outliner) = nullptr;
    /// Optional. The rules that the findings of its Outlines name.
    std::span<const KindRule> rules;
    /// `outline` reports every mistake that `link` would, so lint calls only `outline`.
    bool outline_replaces_link = false;
    /// Its nodes are states that commands enter. A finding names one without the definition's name.
    bool has_own_states = false;
    /// The messages that only this kind is sent.
    std::span<const std::string_view> own_messages;
    /// What to write in place of a handler for another kind's own message.
    std::string_view instead_of_foreign_messages;
};

template <class Type>
std::unique_ptr<StateType> make_state() {
    return std::make_unique<Type>();
}

} // namespace mindstack
