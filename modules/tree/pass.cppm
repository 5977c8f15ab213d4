export module mindstack.tree:pass;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :definition;
import :guards;
import :state;

namespace mindstack::tree {

/// Runs the Tree that is the Thinker's top State on, until every branch waits.
///
/// Its functions take a node and a Link to the first Run that is that node's or a later one's. A node that ends leaves
/// no Run. A supervised child can only end once the hook has returned, so a Pass that must abort one halts, changing
/// nothing more; the Pass that follows the child's end comes to the same decision, and carries it out.
///
/// A Pass may also pause in a `do` leaf, at a batched command. It halts then too, and notes what it has worked out on
/// the way down. Another Pass goes straight down to that leaf, deciding nothing on the way, and goes on from there.
class Pass {
public:
    inline Pass(Thinker& thinker, const Tree& tree, Pausing pausing = Pausing::no)
        : thinker_(thinker), tree_(tree), flat_(tree.flat.data()), frame_(*thinker.top()),
          runs_(runs_of(thinker.chunk())), guards_(thinker, tree, *thinker.top()), now_(thinker.storage().now),
          pausing_(pausing), is_traced_(thinker.mind().traced) {}

    /// Makes one, unless the Tree sleeps. It is inline, and so only for pass.cpp.
    static void think(Thinker& thinker, const Tree& tree, Pausing pausing);
    /// Goes on with the Frame's leaf, of whose commands `rest` are left.
    void resume(std::span<const Instruction> rest);
    /// `may_start` says whether the root may start, if nothing is running.
    void run(bool may_start);
    /// Aborts all that is running. The Tree has no child State.
    void stop();

private:
    /// The field that holds the index of a Run.
    using Link = std::uint32_t*;
    using Role = Run::Role;

    // The list

    /// Whether the Run at `at` comes before the node `end`.
    inline bool is_before(const std::uint32_t* at, std::uint32_t end) const {
        return *at != no_index && runs_[*at].node < end;
    }
    inline Run* find(const std::uint32_t* at, std::uint32_t node, Role role) const {
        Run* const run = *at != no_index ? &runs_[*at] : nullptr;
        return run != nullptr && run->node == node && run->role == role ? run : nullptr;
    }
    inline Link seek(Link at, std::uint32_t node) const {
        while (is_before(at, node)) at = &runs_[*at].next;
        return at;
    }
    inline Run& insert(Link at, std::uint32_t node, Role role, Status status = Status::running) {
        is_changed_ = true;
        *at = runs_.add({.next = *at, .node = static_cast<std::uint16_t>(node), .role = role, .status = status});
        return runs_[*at];
    }
    inline void erase(Link at) {
        is_changed_ = true;
        runs_.release(std::exchange(*at, runs_[*at].next));
    }
    /// The child that holds a descendant.
    inline std::uint32_t child_towards(std::uint32_t node, std::uint32_t descendant) const {
        while (flat_[descendant].parent != node) descendant = flat_[descendant].parent;
        return descendant;
    }

    inline void wake_by(double time) { wake_time_ = std::min(wake_time_, time); }
    inline void trace(std::uint32_t node, Name what, Symbol cause = {}) {
        if (is_traced_) [[unlikely]]
            record(node, what, cause);
    }

    /// Starts a node or goes on with it, and gives its result so far.
    [[gnu::always_inline]] inline Status visit(std::uint32_t node, Link at) {
        if (flat_[node].is_decorated || is_traced_) return visit_decorated(node, at, !is_before(at, flat_[node].end));
        return flat_[node].loops ? visit_loops(node, at) : visit_inside(node, at);
    }
    /// The same for what is inside its decorators.
    [[gnu::always_inline]] inline Status visit_inside(std::uint32_t node, Link at) {
        if (has_fresh_nodes_ && find(at, node, Role::fresh) != nullptr) [[unlikely]]
            erase(at);
        const Kind kind = flat_[node].kind;
        if (kind == Kind::sequence || kind == Kind::subtree) return visit_sequence(node, at);
        return kind == Kind::commands ? visit_commands(node, at) : visit_other(node, at);
    }
    /// Replies are handled at once, and cannot start another Pass.
    [[gnu::always_inline]] inline void run_list(std::uint32_t node, const CommandList& list,
                                                std::span<const Instruction> rest, Pausing pausing) {
        // A store to a flag might be to any member, which would then be read again.
        Thinker& thinker = thinker_;
        const TreeFrame frame = frame_;
        const auto why = thinker.because(flat_[node].path);
        const auto place = thinker.at(thinker.where());
        const auto nesting = thinker.inbox().nest_replies();
        const auto deeper = thinker.nest();
        for (const Instruction& it : rest) {
            if (pausing == Pausing::yes && it.is_batched() && !wants_child_ && pauses_at(thinker, list, it)) break;
            run_instruction(thinker, it);
            if (frame.is(frame.has_failed)) break;
        }
    }
    inline void run_list(std::uint32_t node, const CommandList& list) {
        run_list(node, list, list.instructions, Pausing::no);
    }

    // pass.cpp
    void walk(bool may_start);
    void walk_from_root();
    bool goes_round_again();
    void tidy_up();
    Status visit_decorated(std::uint32_t node, Link at, bool starts);
    Status visit_loops(std::uint32_t node, Link at);
    Link past_counts(std::uint32_t node, Link at);
    bool counts_another_round(std::uint32_t node, Link at, Status result);
    bool may_go_round(std::uint32_t node, Link at);
    Status visit_other(std::uint32_t node, Link at);
    Status visit_sequence(std::uint32_t node, Link at);
    Status visit_parallel(std::uint32_t node, Link at);
    Status visit_commands(std::uint32_t node, Link at);
    Status resume_commands(std::uint32_t node, Link at);
    Status leave_commands(std::uint32_t node, Link at, Run* run);
    Status visit_wait(std::uint32_t node, Link at);
    Status visit_wait_for(std::uint32_t node, Link at);
    Status take_result(Link at);
    void record(std::uint32_t node, Name what, Symbol cause);

    // choices.cpp
    Status visit_choice(std::uint32_t node, Link at);
    std::uint32_t running_child(std::uint32_t node, Link at) const;
    std::uint32_t find_rival(std::uint32_t node, Link at, std::uint32_t running);
    std::uint32_t pick(std::uint32_t node, Link at, std::uint32_t after);
    double appeal_of(std::uint32_t child);

    // holdings.cpp
    Status visit_task(std::uint32_t node, Link at);
    Status visit_state(std::uint32_t node, Link at);
    bool push_child();
    Run& claim_for(std::uint32_t node, Link at);
    Status standing_of(const Run& claim) const;
    void release_claim(AgentId target, Symbol purpose);
    void end_leftovers();

    // endings.cpp
    bool may_abort(std::uint32_t node, Symbol cause);
    Status cut_short(std::uint32_t node, Link at, Symbol cause);
    void run_on_exit(std::uint32_t node);
    void end_children(std::uint32_t node, Link at, Symbol cause);
    void end(std::uint32_t node, Link at, Name how, Symbol cause, bool cools_down = true);

    Thinker& thinker_;
    const Tree& tree_;
    const Node* flat_;
    TreeFrame<Frame> frame_;
    Pool<Run>& runs_;
    Guards guards_;
    double now_;
    double wake_time_ = never;
    std::uint32_t acts_ = 0; ///< How many leaves have started, but for conditions.
    std::uint32_t last_skipped_ = no_index;
    std::span<const Instruction> rest_; ///< Of the leaf that it resumes.
    double resumed_period_ = 0;
    Pausing pausing_;
    bool is_traced_;
    bool is_resuming_ = false; ///< It has yet to come down to that leaf.
    bool has_fresh_nodes_ = false;
    bool is_changed_ = false;  ///< A Run has come or gone.
    bool is_halted_ = false;   ///< It waits for the child State to end, or for a batch.
    bool is_cut_ = false;      ///< A loop has found its node's `while` false.
    bool wants_child_ = false; ///< A `state` leaf waits for its State to be pushed.
};

} // namespace mindstack::tree
