export module mindstack.expressions:evaluation;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.phrases;
import :expression;
import :inputs;

// Working out expressions, for one agent or for many at a time. What cannot be read is unknown, which is NaN.
export namespace mindstack {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
constexpr bool is_true(double number) { return number < 0 || number > 0; }

/// An agent, a place, both or neither. An agent that has been removed counts as none.
struct Aim {
    AgentId agent = AgentId::none;
    std::optional<Vec3> position;
};

/// One row of an evaluation: the agent that asks, and what it has in mind.
struct Asker {
    Slot slot = 0;
    Aim target;
    AgentId sender = AgentId::none;
    std::span<const Slot> neighbors; ///< Read only by `count`.
    double dt = 0;
    double time_in_state = unknown, cooldown = unknown, runtime = unknown;
    /// What `random` follows from. Without it, it is drawn from the stream of the Thinker's agent.
    std::optional<std::uint64_t> seed;
};

/// How an agent reads itself.
enum class OwnView : std::uint8_t {
    columns, ///< As it stood when the tick began.
    thinker, ///< It is the Thinker's agent, and sees what it has changed since.
};

/// The most askers of one call.
inline constexpr std::size_t max_askers = 256;

/// One operation after another is done for all of the askers, and a host input is called once for them. Gives their
/// results, which lie in `stack`. That needs `expression.depth` numbers for each.
std::span<const double> evaluate(const Expression& expression, Thinker& thinker, OwnView view,
                                 std::span<const Asker> askers, std::span<double> stack);

/// Why an expression is false or unknown.
struct Blame {
    double result = 0;
    const Operation* part = nullptr; ///< The clause that is false, or the first thing that is unknown; or null.
    double left = 0, right = 0;      ///< Of a comparison that is false.

    void trace(Thinker& thinker, const Expression& expression) const;
    /// "'hunger > 0.5' is false, as it compares 0.2 with 0.5"
    std::string in_words(const Expression& expression) const;
};
Blame evaluate_and_blame(const Expression& expression, Thinker& thinker, OwnView view, const Asker& asker);
/// The same words for a trace record of the kind `condition`.
std::string blame_in_words(const TraceRecord& record, const Phrases& say);

/// Whom an input is about, for one asker.
Aim aim_of(const Storage& storage, const Asker& asker, Whose whose, Symbol entry);
/// What `random` follows from where it must not move the agent's stream: the agent, the time and `salt`.
std::uint64_t pure_seed(const Storage& storage, Slot slot, std::uint64_t salt);

// These are for a command of the Thinker's agent.
Asker asker_of(Thinker& thinker);
/// A result that is unknown is traced.
double evaluate_number(const Expression& expression, Thinker& thinker);
/// So is one that is false. Unknown counts as false.
bool evaluate_condition(const Expression& expression, Thinker& thinker);
/// With `target` as the target. Nothing is traced.
double evaluate_for(const Expression& expression, Thinker& thinker, AgentId target);

} // namespace mindstack

namespace mindstack {

/// Fills `out` with one input for each asker. `salt` tells one `random` of an expression from another.
void read_input(const Input& input, std::uint64_t salt, Thinker& thinker, OwnView view, std::span<const Asker> askers,
                std::span<double> out);
double count_neighbors(const Storage& storage, const Asker& asker, const NeighborTest& test, double metres);

} // namespace mindstack
