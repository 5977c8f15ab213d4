export module mindstack.chunks:bearings;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// What an agent knows of its surroundings, beyond what is in sight. Few agents have any of it.
export namespace mindstack {

/// An observer's meter for a threat, or its note that it has noticed a thing.
struct Impression {
    static constexpr std::uint32_t most = 256; ///< For one agent.

    AgentId subject = AgentId::none;
    Symbol noticed_as; ///< The kind of stimulus, for a thing; empty for a threat.
    double time = 0;   ///< When it was last seen.
    float awareness = 0;
};

/// The host's scales and the States' are kept apart and multiplied, so that neither undoes the other.
struct SenseScaling {
    static constexpr std::uint32_t most = 1;

    SenseScales by_host, by_states;
};

/// What an agent has asked or learnt about walking to one place. Lengths and places are in the host's units.
struct Way {
    static constexpr std::uint32_t most = 32; ///< For one agent.

    enum class Standing : std::uint8_t { asked, open, shut, given_up };

    AgentId subject = AgentId::none; ///< Who stood at the goal.
    std::uint64_t query = 0;
    double until = 0; ///< When it is forgotten.
    Vec3 start, goal, end;
    float length = 0;
    Standing standing = Standing::asked;
};

/// What is done at one point of a route. A plain point has none.
struct Stop {
    static constexpr std::uint32_t most = 1024;

    std::uint32_t point = 0;
    std::optional<double> wait;
    std::optional<Vec3> facing;
    Symbol action;
};

/// Where removed agents last stood, until the blackboards that hold them have been told.
struct Departures {
    IndexMap index; ///< By AgentId.
    std::vector<Vec3> positions;
};

} // namespace mindstack
