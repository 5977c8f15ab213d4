export module mindstack.tree:state;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import mindstack.commands;
import :definition;

// Trees once they are linked, and what an agent holds of one.
namespace mindstack::tree {

/// A time that does not come. It is finite, since a save holds it.
inline constexpr double never = 1e300;

/// What traces say of a node, and the causes that they give.
namespace word {
inline constexpr Name started = "started", succeeded = "succeeded", failed = "failed", aborted = "aborted";
inline constexpr Name skipped = "skipped";
inline constexpr Name entry_test = "if", running_test = "while", cooldown = "cooldown", timeout = "timeout";
inline constexpr Name claim = "claim", condition = "condition", inverted = "invert", score = "score", weight = "weight";
inline constexpr Name all[] = {started,  succeeded, failed, aborted,   skipped,  entry_test, running_test,
                               cooldown, timeout,   claim,  condition, inverted, score,      weight};
} // namespace word

struct Amount {
    bool is_given = false;
    double number = 0;
    std::unique_ptr<const Expression> formula;
};

/// A node that is written once. Every Tree that has it in a subtree shares it.
struct NodeCode : NodeSettings {
    CommandList commands; ///< Those of a `do`, or the one that hands out a task.
    CommandList on_exit;
    Amount seconds, cooldown, timeout, weight, score, claim_score;
    std::unique_ptr<const Expression> entry_test, running_test, test; ///< `if`, `while`, and a `condition`'s.
    std::vector<Symbol> fails_on;
    bool never_ends = false;   ///< Of a `state`: its State is a Tree that nothing ends.
    bool may_fail = false;     ///< Of a `do`, as far as can be told.
    Symbol message, qualifier; ///< What a `wait_for`, or a `do` with `until`, waits for.
    Symbol spaced_message;     ///< Both of those together, since a message may have a space in its name.
    Symbol purpose;
    std::uint32_t state = no_index;
    std::uint32_t lane = no_index;
    Symbol step; ///< See NodeSpec::step.
    Symbol where;
    std::string name, lane_name; ///< For lint.

    inline bool awaits(Symbol heard, Symbol with) const {
        return heard == spaced_message || (heard == message && with == qualifier);
    }
    inline bool has_guards() const { return entry_test || running_test || cooldown.is_given || purpose; }
};

/// A Tree's nodes are in one array, each followed by its descendants.
struct Node {
    const NodeCode* code = nullptr;
    /// Those of a `do` with `until`, if a think in which it runs has nothing else to check or to count; or null.
    const CommandList* only_commands = nullptr;
    Symbol path;
    std::uint16_t end = 0; ///< The place after its last descendant, and so that of its next sibling.
    std::uint16_t parent = 0;
    Kind kind = Kind::sequence;
    bool loops = false;
    bool counts_rounds = false;
    bool is_decorated = false;      ///< With anything but a loop.
    bool is_guarded = false;        ///< It may be seen to be impossible without being started.
    bool follows_guarded = false;   ///< So may an earlier sibling.
    bool leads_to_commands = false; ///< It is a bare `wait`, and the next step is a bare leaf with `only_commands`.
    /// The innermost node with a name that holds it, or else itself.
    std::uint16_t activity = 0;
};

/// What finds a node again after a reload.
struct NodeMarks {
    std::uint64_t fingerprint = 0; ///< Of all that is written in it and below it.
    Symbol family;                 ///< See `family_text`. It is a name, so that a save holds it only once.
    std::uint16_t position = 0;    ///< Among its siblings.
    std::uint8_t depth = 0;        ///< 0 for the root.
};

enum class Status : std::uint8_t {
    running,
    succeeded,
    failed,
    pending, ///< Only of a Run: a claim that has yet to be granted, or a State that has yet to be pushed.
};

/// One fact about a node that is running. An agent's are a list in order of node and then of role. A node runs if it
/// or a descendant has one, so most composites need none.
struct Run {
    /// Saves hold these numbers.
    enum class Role : std::uint8_t {
        over,    ///< The node does not run. It has ended under a parallel, or is not to be chosen again yet.
        timeout, ///< It holds the time.
        claim,   ///< It holds the target.
        repeat,  ///< These two hold a count.
        retry,
        fresh,       ///< The node runs, but what is inside its decorators has yet to start.
        wait,        ///< It holds the time.
        every_think, ///< A `do` with `until`. It holds the time at which its commands last ran.
        task,        ///< It holds the task's id.
        leaf,        ///< A `wait_for`, a `state`, or a `do` that has asked for a change of State.
    };

    std::uint32_t next = no_index;
    std::uint16_t node = 0;
    Role role = Role::over;
    Status status = Status::running;
    std::uint64_t held = 0;

    inline double time() const { return std::bit_cast<double>(held); }
    inline void hold(double time) { held = std::bit_cast<std::uint64_t>(time); }
};
static_assert(sizeof(Run) == 16);

/// The Frame of a Tree. `F` is Frame or const Frame.
template <class F>
class TreeFrame {
public:
    enum Flag : std::uint8_t {
        has_moved = 1, ///< The Tree ran on at its `wake_time` outside its think, and need not do so again.
        has_heard = 2, ///< A leaf that the walk has passed may have its message.
        has_asked = 4, ///< A leaf has asked for a change of State, under which the Tree keeps its place.
        // These two only spare a look at the lists.
        has_leftovers = 8,    ///< See `entry`.
        has_fresh_nodes = 16, ///< It may have a Run of the role `fresh`.
        // These two are only set while the commands of `leaf` run.
        is_in_commands = 32,
        has_failed = 64,
    };

    explicit TreeFrame(F& frame) : frame_(frame) {}

    auto& runs() const { return frame_.own_words[0]; }
    /// A Run that holds the time at which the State was entered, and has Guards::rounds as its `node`. It leads to the
    /// leftovers. Those are the tasks and claims of nodes that a reload has taken away, which the next think ends; and,
    /// during a Pass, a Run of the role `leaf` that holds the MessageNode of each reply that a `wait_for` may yet want.
    auto& entry() const { return frame_.own_words[1]; }
    auto& wake_time() const { return frame_.time; }
    /// The first node that waits, if any does.
    auto& leaf() const { return frame_.own_half_word; }

    bool is(Flag flag) const { return (frame_.own_byte & flag) != 0; }
    void set(Flag flag, bool is_set = true) const {
        frame_.own_byte = static_cast<std::uint8_t>(is_set ? frame_.own_byte | flag : frame_.own_byte & ~flag);
    }
    bool has_flags() const { return frame_.own_byte != 0; }
    bool take(Flag flag) const {
        const bool was_set = is(flag);
        set(flag, false);
        return was_set;
    }

private:
    F& frame_;
};

} // namespace mindstack::tree

template <>
struct mindstack::KindNode<mindstack::StateKind::tree> {
    using Node = tree::Run;
};

namespace mindstack::tree {

inline Pool<Run>& runs_of(Chunk& chunk) { return chunk.kinds.of<StateKind::tree>(); }
inline const Pool<Run>& runs_of(const Chunk& chunk) { return chunk.kinds.of<StateKind::tree>(); }

/// Makes what a message is about the target, for the leaves that follow the one which has heard it.
void take_aim(Thinker& thinker, const Payload& heard);

/// A behaviour tree as a State. The base's `nodes` describe those of `flat`.
class Tree final : public StateType {
public:
    std::vector<Node> flat; ///< Empty if it could not be linked.
    std::vector<NodeMarks> marks;
    std::shared_ptr<const std::deque<NodeCode>> codes;
    IndexMap by_path;
    IndexMap awaited; ///< The messages that its leaves wait for.
    Handlers handlers;
    bool ends = false;
    bool has_claims = false;
    std::optional<Diagnostic> contains_itself;

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    const CommandList* start_list(Chunk& chunk, Frame& frame, double now) const override;
    bool reopen(Thinker& thinker, const CommandList& list) const override;
    void go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const override;
    void suspend(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;
    void exit(Thinker& thinker) const override;
    bool dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const override;
    bool has_handler(const Frame& frame, Symbol message) const override;
    void on_task_finished(Thinker& thinker, const TaskResult& result) const override;
    void on_claim(Thinker& thinker, const Message& message, Symbol purpose) const override;
    void on_post(Thinker& thinker) const override;
    bool child_goes_on(Thinker& thinker) const override;
    void lose_child(Thinker& thinker) const override;
    std::optional<double> entered_at(const Chunk& chunk, const Frame& frame) const override;
    void release(Chunk& chunk, Frame& frame) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    std::string_view name_of_time() const override;
    std::string_view title() const override;
    void describe(const Blueprint& blueprint, const Chunk& chunk, const Frame& frame, StateInfo& info) const override;
    void list_running(const Chunk& chunk, const Frame& frame, std::vector<NodeInfo>& out) const override;
    std::string why(const RunningState& state) const override;

    template <class Visitor>
    void each_child(std::uint32_t node, Visitor visit) const {
        for (std::uint32_t child = node + 1; child < flat[node].end; child = flat[child].end) visit(child);
    }
    /// Whether a child of a selector, a `random` or a `utility` may lose its place to another while it runs.
    inline bool may_be_outbid(std::uint32_t child) const {
        const NodeCode& parent = *flat[flat[child].parent].code;
        return parent.is_reactive && (parent.kind != Kind::selector || flat[child].follows_guarded);
    }
    /// The nodes that have a Run and their ancestors, in order.
    std::vector<std::uint32_t> involved(const Chunk& chunk, const Frame& frame) const;
    /// The Run of the `state` leaf whose State is running, or null.
    Run* running_state(Thinker& thinker) const;
    /// Makes the Frame's `leaf` right.
    inline void note_leaf(const Pool<Run>& runs, Frame& frame) const {
        std::uint16_t leaf = 0;
        for (std::uint32_t at = TreeFrame(frame).runs(); at != no_index; at = runs[at].next) {
            if (runs[at].role == Run::Role::over) continue;
            if (runs[at].node >= flat[leaf].end) break;
            leaf = runs[at].node;
        }
        TreeFrame(frame).leaf() = leaf;
    }

private:
    /// Ends the leaves that wait for a message, and says whether there were any.
    bool hear(Thinker& thinker, Symbol message, Symbol qualifier) const;
    /// Runs on now, if the agent is thinking, and else at its next think.
    void react(Thinker& thinker, bool may_start) const;
};

} // namespace mindstack::tree
