export module mindstack.tree:guards;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import :definition;
import :state;

namespace mindstack::tree {

constexpr Status shaped(Status result, Shaping shaping) {
    if (shaping == Shaping::none || result == Status::running) return result;
    const bool succeeds = shaping == Shaping::invert ? result == Status::failed : shaping == Shaping::success;
    return succeeds ? Status::succeeded : Status::failed;
}

/// Something that keeps a node from starting, or makes it fail at once.
struct Obstacle {
    std::uint32_t node = 0;
    Name key; ///< One of the `word`s for a decorator, or `word::condition`.
};

struct Findings {
    bool is_traced = false; ///< Conditions that are false go into the trace too.
    std::vector<Obstacle> obstacles;
};

/// Works out the expressions of one agent's Tree, and what would come of starting a node. It changes nothing, so
/// `why()` and the Tree itself get the same answers.
class Guards {
public:
    inline Guards(Thinker& thinker, const Tree& tree, const Frame& frame)
        : thinker_(thinker), tree_(tree), frame_(frame) {}

    /// How often loops have gone round, modulo 65,536. `random` follows from it, so that each round has a new draw.
    inline std::uint16_t& rounds() const { return runs_of(thinker_.chunk())[TreeFrame(frame_).entry()].node; }
    /// The first time at which an answer that it has given since the last call may be different.
    inline double take_horizon() { return std::exchange(horizon_, never); }

    /// The State's target, if that is a live agent.
    AgentId target() const;
    /// It may be unknown.
    inline double amount(const Amount& amount, std::uint32_t node) const {
        return amount.formula ? value_of(*amount.formula, node, false) : amount.number;
    }
    /// If it does not and `is_traced`, the trace says why.
    bool holds(const Expression& condition, std::uint32_t node, bool is_traced) const;
    Blame blame(const Expression& expression, std::uint32_t node) const;
    /// When the node's cooldown is over; nothing if it is.
    std::optional<double> end_of_cooldown(std::uint32_t node) const;

    /// The decorator that keeps the node from starting, or nothing.
    Name refusal(std::uint32_t node, bool is_traced) const;
    /// The result that the node would have at once, going by its guards and the conditions that it leads with; or
    /// `running` if it would get as far as doing something. For a failure, `findings` gains the reasons.
    Status outlook(std::uint32_t node, Findings* findings = nullptr) const;
    inline bool is_possible(std::uint32_t node) const { return outlook(node) != Status::failed; }
    /// The weight or score of a child of a `random` or a `utility`. It is chosen only if this is above 0.
    double appeal(std::uint32_t child) const;

private:
    Asker asker_for(const Expression& expression, std::uint32_t node) const;
    double value_of(const Expression& expression, std::uint32_t node, bool traces_false) const;
    Status outlook_inside(std::uint32_t node, Findings* findings) const;
    Status outlook_of_parallel(std::uint32_t node, Findings* findings) const;

    Thinker& thinker_;
    const Tree& tree_;
    const Frame& frame_;
    mutable double horizon_ = never;
};

/// The results of a parallel's children so far.
struct Tally {
    bool has_running = false, has_succeeded = false, has_failed = false;

    constexpr void add(Status child) {
        (child == Status::running ? has_running : child == Status::succeeded ? has_succeeded : has_failed) = true;
    }
    constexpr Status result(Policy policy) const {
        if (policy == Policy::any && has_succeeded) return Status::succeeded;
        if (policy == Policy::any) return has_running ? Status::running : Status::failed;
        if (has_failed) return Status::failed;
        return (policy == Policy::first ? has_succeeded : !has_running) ? Status::succeeded : Status::running;
    }
};

} // namespace mindstack::tree
