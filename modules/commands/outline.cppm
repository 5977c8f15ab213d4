export module mindstack.commands:outline;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.mind;
import mindstack.expressions;
import :compiler;
import :effects;
import :linker;
import :vocabulary;

// What lint, graphs and scenarios know of a definition.
export namespace mindstack {

/// The parts of one definition, and what each may lead to. Every kind of State is outlined in these same terms.
struct Outline {
    /// What a node is, which also says what its handlers answer to.
    enum class Role : std::uint8_t {
        state,  ///< Commands enter it by name. Its handlers are for messages.
        whole,  ///< It stands for the whole definition. Its handlers are for messages.
        child,  ///< Another State, which this one runs. Its handlers are for that State's outcomes.
        option, ///< It runs when it has the best score. Its handlers are for its start, its thinks and its stop.
    };

    struct Command {
        CommandText text;         ///< After its alias is applied.
        std::string written_name; ///< Before that.
        Location where;
        bool is_builtin = false;
        std::uint32_t effect_count = 0; ///< How many of its handler's Effects are its own.
    };

    struct Handler {
        plist::Mention trigger;
        std::string label; ///< How a finding names the place, as in "STATE.MESSAGE".
        std::vector<Effect> effects;
        bool is_empty = false; ///< Nothing is written in it.
        /// Their Effects come first among `effects`, in the same order.
        std::vector<Command> commands;
    };

    /// A message that a state is sent when it has lasted for some time.
    struct Timeout {
        plist::Mention seconds; ///< A number or an expression, as it is written.
        std::string message;
    };

    struct Node {
        Role role = Role::state;
        plist::Mention name;
        std::string label;
        std::vector<Handler> handlers;
        std::string why_never_chosen; ///< Of an option; empty if it may be chosen.
        /// Of an option that is scored for each neighbor: the tags that one must have.
        std::optional<std::vector<plist::Mention>> sought_tags;

        // These are a state's settings.
        /// The state whose handlers it falls back on, or empty. It exists, and following parents comes to an end.
        std::string parent;
        std::optional<Timeout> timeout;
        bool owns_tasks = false;

        // These are an option's.
        std::string supervised;   ///< The State that runs under it, or empty.
        plist::Mention awaited;   ///< The message that alone ends it, if there is one.
        bool has_way_out = false; ///< A timeout, a condition or another branch may end it while it waits.
    };

    /// An expression that stands in no command.
    struct Formula {
        plist::Mention text;
        std::string label;
        ExpressionUse use = ExpressionUse::command;
        bool is_condition = false;
    };

    /// Something that breaks one of the kind's own rules.
    struct Finding {
        std::string_view rule;
        Diagnostic diagnostic;
        std::string label;
    };

    std::string start;       ///< The node that runs first, which may be missing. Empty if no node does.
    std::vector<Node> nodes; ///< In the order in which they are written.
    bool is_opaque = false;  ///< It exists, but what it does is not known.
    /// It may also end with any outcome that one of its children has.
    bool passes_on_outcomes = false;
    std::vector<Formula> formulas;
    std::vector<Finding> findings;
};

/// One command, as the Outliner has understood it.
struct OutlinedCommand {
    Location where;
    CommandText text; ///< After its alias is applied.
    bool is_builtin = false;
    bool is_known = false; ///< It is a built-in, or may be the host's.
    bool compiles = false;
    std::vector<CodedDiagnostic> mistakes;
    std::vector<Effect> effects;
};

/// Hears of the details that an Outline does not keep. Each comes with the label of its place.
class OutlineListener {
public:
    virtual ~OutlineListener() = default;
    /// Returns whether the command's Effects are to go into the Outline.
    virtual bool on_command(const OutlinedCommand& command, std::string_view label) = 0;
    /// For a mistake that is not in a command.
    virtual void on_mistake(const CodedDiagnostic& mistake, std::string_view label) = 0;
};

/// Makes the handlers of one kind's Outlines, by compiling each command alone.
class Outliner {
public:
    OutlineListener& listener;

    /// Compiling adds names to `blueprint`, which may be blank.
    Outliner(Blueprint& blueprint, const Vocabulary& vocabulary, Dialect dialect, Suggestions& suggestions,
             OutlineListener& told);
    Outliner(const Outliner&) = delete;
    Outliner& operator=(const Outliner&) = delete;

    inline bool is_lenient() const { return compiler_.is_lenient(); }
    Outline::Handler handler(const plist::Mention& trigger, std::string label,
                             std::span<const plist::Mention> commands);
    /// Tells the listener of the mistakes in an expression that stands in no command.
    void check_expression(const plist::Mention& expression, std::string_view label);

private:
    OutlinedCommand understand(const plist::Mention& written);

    const Vocabulary& vocabulary_;
    Suggestions& suggestions_;
    Diagnostics found_;
    Linker linker_;
    CommandCompiler compiler_;
};

} // namespace mindstack
