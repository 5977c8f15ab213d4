export module mindstack.tree:definition;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

// Trees as they are written.
namespace mindstack::tree {

using plist::Mention;

/// Of one Tree, with its subtrees written out.
inline constexpr std::size_t max_depth = 64, max_nodes = 10000;
/// Of the children of a `random` or a `utility`.
inline constexpr std::size_t max_options = 256;
/// As a count of `repeat` or `retry`.
inline constexpr std::uint32_t forever = no_index;
constexpr bool is_counted(std::uint32_t times) { return times != 0 && times != forever; }

enum class Kind : std::uint8_t {
    sequence,
    selector,
    parallel,
    random,
    utility,
    subtree, ///< Once it is linked, its one child is the other Tree's root.
    // The leaves.
    commands,
    task,
    wait,
    wait_for,
    condition,
    state,
};
inline constexpr std::array<std::string_view, 12> kind_words{"sequence", "selector", "parallel",  "random",
                                                             "utility",  "tree",     "do",        "task",
                                                             "wait",     "wait_for", "condition", "state"};

constexpr std::string_view word_for(Kind kind) { return kind_words.at(static_cast<std::size_t>(kind)); }
constexpr bool is_leaf(Kind kind) { return kind >= Kind::commands; }
/// Whether it chooses among its children by their weights or scores.
constexpr bool is_weighed(Kind kind) { return kind == Kind::random || kind == Kind::utility; }
/// Whether it runs one child at a time, and tries another when that fails.
constexpr bool is_choice(Kind kind) { return kind == Kind::selector || is_weighed(kind); }

/// What ends a parallel.
enum class Policy : std::uint8_t {
    all,   ///< All succeed, or one fails.
    any,   ///< One succeeds, or all fail.
    first, ///< One ends.
};

/// What `invert` and `force` make of a node's result.
enum class Shaping : std::uint8_t { none, invert, success, failure };

/// The part of a node that is the same once it is linked.
struct NodeSettings {
    Kind kind = Kind::sequence;
    Policy policy = Policy::all;
    Shaping shaping = Shaping::none;
    bool is_reactive = false;
    std::uint32_t repeat = 0, retry = 0; ///< 0 if it has no such key.
    double momentum = 1;
    Location location;
};

/// A key whose value is a number or an expression.
struct AmountSpec {
    bool is_given = false;
    double number = 0;
    Mention formula;
};

struct NodeSpec : NodeSettings {
    Mention name;
    std::vector<NodeSpec> children;
    Mention subject; ///< The task, condition, State or Tree.
    Mention message; ///< Of a `wait_for`, or the `until` of a `do`.
    std::vector<Mention> commands, on_exit;
    std::optional<std::vector<Mention>> fails_on;
    Mention entry_test, running_test, claim; ///< The first two are `if` and `while`.
    AmountSpec seconds, cooldown, timeout, weight, score, claim_score;

    std::string text, decorators;  ///< As in a NodeInfo.
    std::uint64_t fingerprint = 0; ///< Of all that is written in it, but for its children.

    /// What a path calls it if it has no name, as in "task runTo".
    std::string step() const;
};

struct TreeSpec {
    NodeSpec root;
    bool ends = false;
    bool check_alert_level = false;
    std::vector<std::pair<Mention, std::vector<Mention>>> messages;
};

TreeSpec read_tree(std::string_view name, const plist::Value& value, Diagnostics& found);

/// The command that hands out the task of a `task` leaf.
inline Mention task_command(const NodeSpec& leaf) { return {cat("pushTask: ", leaf.subject.name), leaf.subject.where}; }

} // namespace mindstack::tree
