export module mindstack.replay:encoder;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;
import mindstack.world;
import :format;

namespace mindstack::recording {

/// With the up axis last.
inline Vec3 in_plane(Vec3 v, Axis up) {
    return up == Axis::z ? v : up == Axis::y ? Vec3{v.x, v.z, v.y} : Vec3{v.y, v.z, v.x};
}

std::array<std::int64_t, 3> centimetres(Vec3 position, const Settings& settings);
Bytes& write_point(Bytes& body, Vec3 position, const Settings& settings);

/// Turns what a World holds now into the fields of entries. It declares in the Segment the names and agents they use.
class Encoder {
public:
    inline Encoder(World& world, Segment& segment)
        : world_(world), storage_(world.gate().storage()), settings_(storage_.settings), segment_(segment) {}

    inline const Storage& storage() const { return storage_; }

    std::uint32_t name(Symbol symbol) const;

    // The parts of an agent, without the agent that their entries start with.

    Bytes identity(AgentId agent, std::string_view label) const;
    /// It adds to `body`, since a crowd has many of these.
    Bytes& stack(std::span<const StateInfo> states, Bytes& body) const;
    Bytes tasks(AgentId agent) const;
    Bytes goals(AgentId agent) const;
    Bytes inbox(AgentId agent) const;
    Bytes attention(AgentId agent) const;
    /// Its claims and its blackboard.
    Bytes ties(AgentId agent) const;
    /// Its own stances, and then its strongest relations.
    Bytes relations(AgentId agent) const;
    Bytes values(AgentId agent) const;
    Bytes scores(const Scoring& scoring) const;
    Bytes running_nodes(AgentId agent) const;
    Bytes awareness(std::span<const AwarenessInfo> meters) const;

    // Whole entries.

    Bytes nodes(Symbol state, std::span<const NodeInfo> all) const;
    Bytes world_values() const;
    /// Empty for a place that is in no file of the definitions.
    Bytes source(std::string_view where) const;

private:
    World& world_;
    const Storage& storage_;
    const Settings& settings_;
    Segment& segment_;
};

} // namespace mindstack::recording
