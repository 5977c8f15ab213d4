export module mindstack.monitor:breakpoints;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;
import mindstack.world;
import :request;

namespace mindstack::monitoring {

struct Breakpoint {
    std::uint32_t id = 0;
    Trigger on = Trigger::state;
    std::string name;
    AgentId agent = AgentId::none; ///< None for any.
    std::uint64_t hits = 0;
    /// Of an expression: the agents for whom it was true when last worked out, in order.
    std::vector<AgentId> holders;
    bool is_new = true; ///< What happened before it was set does not count.

    inline bool reads_trace() const { return on < Trigger::fault; }
};

/// What has paused the game.
struct Hit {
    std::uint32_t id = 0;
    AgentId agent = AgentId::none;
    std::string text, where;
};

/// Every State, state of a machine and behaviour of a Brain; the paths and names of nodes; and the messages that
/// definitions handle.
struct KnownNames {
    std::set<std::string, std::less<>> states, nodes, messages;
};
KnownNames known_names(World& world);

class Breakpoints {
public:
    static constexpr std::size_t most = 32;

    /// Gives its id. Throws an Error if it could never be hit.
    std::uint32_t add(World& world, const Request& request);
    void remove(std::uint32_t id);
    inline std::span<const Breakpoint> all() const { return all_; }

    /// Looks at the Tap's news, at its records from the number `first` on, and at how the agents now stand. Each
    /// breakpoint counts at most one hit, and the first is given.
    std::optional<Hit> check(World& world, const Tap& tap, std::uint64_t first);

private:
    std::vector<Breakpoint> all_;
    std::uint32_t ids_ = 0;
};

} // namespace mindstack::monitoring
