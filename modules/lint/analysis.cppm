module mindstack.lint:analysis;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;
import mindstack.library;
import mindstack.stalls;
import mindstack.lint;

// What the rules share: the facts about a set of definitions, and the report.
namespace mindstack::linting {

using plist::Mention;
using Names = Vocabulary::Names;

/// Each has a row in rules.cpp, and is checked by a function that `run_rules` calls. The rules that belong to one
/// kind of State are numbered from `count` on.
enum class Rule : std::uint8_t {
    unreadable,
    syntax,
    not_portable,
    bad_definition,
    duplicate_key,
    duplicate_definition,
    unknown_command,
    bad_argument,
    missing_state,
    missing_machine,
    unreachable_state,
    dead_handler,
    enter_cycle,
    never_pops,
    never_wins,
    unhandled_outcome,
    missing_handler,
    never_true,
    unhandled_refusal,
    unwritten_entry,
    unmatched_name,
    no_neighbors,
    stale_task,
    unhandled_reply,
    unhandled_failure,
    idle_after_return,
    push_cycle,
    instant_cycle,
    sibling_handler,
    ignored_event,
    search_limit,
    count,
};

/// A bit for each Rule.
using RuleSet = std::uint64_t;

std::optional<Rule> rule_named(std::string_view name);

/// Just past the string, word, XML element or bracket that starts there. Without the text, it is the place itself.
Location end_of_token(const Location& at);
/// The place of a name inside the string at which it is mentioned; or else the string's.
Location place_of_name(const Mention& name);
/// The runs of letters, digits and '_'.
std::vector<std::string_view> names_in(std::string_view text);

/// Keeps the findings that are in a watched file and not silenced, each once.
class Report {
public:
    explicit Report(std::span<const std::string> ignored);

    /// `source` has the text whose comments may silence rules, and may be null.
    void watch(const std::string& file, std::shared_ptr<const Source> source);
    void set_watched(const std::string& file, bool watched);
    /// Whether a finding there would be kept; ask before work that only a finding needs.
    bool wants(const Location& at) const;
    /// Gives the finding, until the next call; or null if it is not kept.
    Finding* add(Rule rule, const Diagnostic& diagnostic, std::string_view where);
    void error(Rule rule, const Location& at, std::string_view where, std::string message);
    void warning(Rule rule, const Location& at, std::string_view where, std::string message);
    std::vector<Finding> finish() &&;

    Suggestions suggestions; ///< One ration for the whole run.

private:
    struct File {
        bool watched = true;
        std::size_t findings = 0;
        std::shared_ptr<const Source> source;
        std::map<std::uint32_t, RuleSet> silenced; ///< By line; line 0 is the whole file.
    };

    RuleSet ignored_ = 0;
    std::map<std::string, File> files_;
    std::set<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>> said_;
    std::vector<Finding> findings_;
};

/// The `lint` keys of the vocabularies.
struct HostFacts {
    bool is_oolite = false; ///< The files are for the game itself.
    Names machines, states, retired_messages, senders;
    std::map<std::string, Names, std::less<>> entered_states; ///< By machine, or "*".
    std::map<std::string, std::size_t, std::less<>> word_counts;
    stalls::Habits habits;

    void read(const plist::Value& value, Diagnostics& found);
};

using Role = Outline::Role;
using Handler = Outline::Handler;

/// A node of an Outline, among those of all the units.
struct Node : Outline::Node {
    std::uint32_t unit = 0;
};

/// A State of the Mind, with what its Outline comes to.
struct Unit {
    std::string name;
    const Definition* definition = nullptr;
    const KindDescriptor* kind = nullptr;
    // These three are the Outline's.
    std::string start;
    bool is_opaque = false;
    bool passes_on_outcomes = false;

    ByName<std::uint32_t> states;        ///< The nodes that commands enter.
    std::vector<std::uint32_t> children; ///< The nodes that are other States, in the order in which they are written.
    bool pops = false;
    bool drops_stack = false;
    /// What it ends with, and the units that may end in its place; `no_index` for one that is not known.
    Names outcomes;
    std::set<std::uint32_t> successors;
};

/// An Effect, with what the earlier ones of its handler mean for it.
struct Step : Effect {
    /// The one that it installs, or else the one that is active when it runs; `no_index` if that is not known.
    std::uint32_t machine = no_index;
    bool follows_change = false; ///< An earlier command of its handler changes the state or the machine.
};

inline bool installs_machine(const Effect& effect) {
    return effect.kind == EffectKind::pushes_machine || effect.kind == EffectKind::switches_machine;
}

/// One command, wherever it is written.
struct CommandUse {
    CommandText text; ///< After its alias is applied.
    Location where;
    std::string label;
    bool is_builtin = false;
};

/// Finds the definition that a place is in.
class Owners {
public:
    Owners() = default;
    /// The Catalog must outlive it.
    explicit Owners(const Catalog& catalog);

    /// Its name, as a finding's `where` has it: nothing for a vocabulary or a machine.
    std::string_view at(std::string_view file, std::uint32_t line, std::uint32_t column) const;

private:
    std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t>, std::string_view> starts_;
};

/// Whether a finding in a definition of that section is named after a state alone.
bool labels_omit_name(std::string_view section);

struct Project {
    Report& report;
    HostFacts host;
    Names mentions;
    Names scripts;
    Names files;          ///< Those that hold its definitions, without their folders.
    Names sent_by_others; ///< The messages of scenes and of the host's senders.
    Catalog catalog;
    std::shared_ptr<Blueprint> blueprint;
    Vocabulary vocabulary;

    std::vector<Unit> units; ///< Numbered as the Blueprint's States.
    std::vector<Node> nodes;
    Names sent, started_tasks;
    std::vector<CommandUse> commands; ///< Only those that `note_command` finds of interest.
    std::vector<Outline::Formula> formulas;
    std::vector<Mention> added_tags; ///< By `addTag:`.
    Owners owners;

    inline std::uint32_t find_unit(std::string_view name) const {
        return blueprint->state_index.find(Symbol::of(name));
    }
    inline std::string_view owner_of(const Location& at) const {
        return at.source ? owners.at(at.source->name, at.line, at.column) : "";
    }
    /// `no_index` if the machine is not known, or has no such state.
    std::uint32_t find_node(std::uint32_t machine, std::string_view state) const;
    /// Reports what the core found, under a rule that its code implies or else under `otherwise`.
    void relay(const CodedDiagnostic& diagnostic, Rule otherwise, std::string_view where);
    /// The machine that `setAITo:` would install, or `no_index`.
    std::uint32_t find_machine(const std::string& name) const;
    /// Reports a name that is neither a State's nor a script's.
    void check_machine_name(const Mention& name, std::string_view where);
    std::vector<Step> steps_of(const Node& node, const Handler& handler) const;
};

/// The node's own handler for exactly that message, or null.
const Handler* handler_of(const Node& node, std::string_view message);
/// `no_index` if it has none.
std::uint32_t parent_of(const Project& project, std::uint32_t node);
/// The state itself, and then its parents from the nearest.
std::vector<std::uint32_t> lineage_of(const Project& project, std::uint32_t node);

/// Outlines every State, which checks its commands, and fills in the units and nodes that the other checks read.
void outline_units(Project& project);
void check_machines(Project& project, bool strict);
void check_stalls(Project& project, bool strict);
void check_handlers(Project& project);
void check_options(Project& project);
void check_children(Project& project);
void check_names(Project& project);
void check_neighbors(Project& project);
void check_lingering_tasks(Project& project);
/// Keeps a command for `check_ties`, if it may have an expression, a claim or a blackboard entry.
void note_command(Project& project, const OutlinedCommand& command, std::string_view label);
/// The rules about conditions, claims and the blackboard.
void check_ties(Project& project);

/// Why no inputs can make a condition true; nothing if some may, or if that would take long to find out.
std::optional<std::string> why_never_true(const Expression& condition);

} // namespace mindstack::linting
