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
    /// What the Tap had heard when it was last checked, or set.
    std::uint64_t records_seen = 0;
    std::size_t news_seen = 0;
    /// The World time and agent of each recent hit, with the era in which it first came. A rollback starts an era.
    std::map<std::pair<double, AgentId>, std::uint64_t> past_hits;

    inline bool reads_trace() const { return on < Trigger::fault; }
};

/// What has paused the game.
struct Hit {
    std::uint32_t id = 0;
    AgentId agent = AgentId::none;
    double time = 0; ///< On the World's clock, in seconds.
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
    std::uint32_t add(World& world, const Tap& tap, const Request& request);
    void remove(std::uint32_t id);
    inline std::span<const Breakpoint> all() const { return all_; }

    /// For a new Tap. What has become true while there was none does not count.
    void start_afresh(World& world);
    /// Looks at what the Tap has heard, and at how the agents now stand. Each breakpoint counts at most one hit, and
    /// the first is given. The Tap's news must be emptied before the next call.
    std::optional<Hit> check(World& world, const Tap& tap);

private:
    std::vector<Breakpoint> all_;
    std::uint32_t ids_ = 0;
};

} // namespace mindstack::monitoring
