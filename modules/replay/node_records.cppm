export module mindstack.replay:node_records;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

namespace mindstack::recording {

/// Thins the records of the kind `node`, which a root that ends at every think makes by the dozen. Repeats are left
/// out, but a reader takes a node's latest record for how it stands, so the last of them is written late if it must be.
class NodeRecords {
public:
    /// Whether to write it now: not if its like has been admitted since `allow_again`.
    bool admits(const TraceRecord& record);
    void allow_again();
    /// The latest record of each node for which that was left out and differs from the last one written, oldest first.
    std::vector<TraceRecord> take_overdue();
    void forget_unless(const std::function<bool(AgentId)>& is_alive);

private:
    /// An agent, and a node's path and place. A record does not name its State, and two States may share a path.
    using Key = std::tuple<AgentId, std::uint64_t, std::uint64_t>;
    /// A detail and its cause.
    using Gist = std::pair<Symbol, Symbol>;

    struct Node {
        std::vector<Gist> admitted; ///< In `round`.
        std::uint64_t round = 0;
        Gist written;
    };
    struct Overdue {
        std::uint64_t order = 0;
        TraceRecord record;
    };

    std::map<Key, Node> nodes_;
    std::map<Key, Overdue> overdue_;
    std::uint64_t round_ = 0, count_ = 0;
};

} // namespace mindstack::recording
