export module mindstack.chunks:ties;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

// What ties one agent to others: what it remembers of them, thinks of them, has claimed, and leaves alone for a while.
export namespace mindstack {

/// One entry of a blackboard, which holds an agent, a place or both.
struct BlackboardEntry {
    static constexpr std::uint32_t most = 64; ///< Names in one Library.

    Symbol name;
    Recollection held;
};

/// A number that an agent keeps about another. An agent's are in order of `key`, and none is 0. Those about a removed
/// agent count as absent, and are swept out when room is needed.
struct Relation {
    static constexpr std::uint32_t most = 1024; ///< For one agent.

    AgentId other = AgentId::none;
    Symbol name;      ///< The empty name stands for a stance.
    float number = 0; ///< Of a stance: one more than its number.

    constexpr std::pair<AgentId, std::uint64_t> key() const { return {other, name.value}; }
};

/// A claim, as the agent that makes it has it.
struct Claim {
    static constexpr std::uint32_t most = 64; ///< For one agent.

    enum class Asking : std::uint8_t {
        no,
        now,   ///< This Commit will answer.
        later, ///< It is asked at the agent's next think.
    };
    enum class News : std::uint8_t { none, granted, refused, lost };

    AgentId target = AgentId::none;
    Symbol purpose;
    float score = 0;
    std::uint32_t owner = no_index; ///< A Frame; `no_index` for one that the host made.
    bool is_held = false;
    Asking asking = Asking::no;
    News news = News::none; ///< What its owner has yet to hear.
};

/// A claim that is held, as its target has it. A target's are in order of `key`. Only the Commit changes them, so any
/// agent may read them as it thinks. Loading works them out from the Claims.
struct Hold {
    static constexpr std::uint32_t most = 4096; ///< On one target, for one purpose.

    Symbol purpose;
    AgentId holder = AgentId::none;

    constexpr std::pair<std::uint64_t, AgentId> key() const { return {purpose.value, holder}; }
};

/// A part of a State that may not be used for a time, with any target or with one.
struct Rest {
    static constexpr std::uint32_t most = 256; ///< For one agent.

    Symbol state, part;
    std::optional<AgentId> target;
    double until = 0;
};

} // namespace mindstack
