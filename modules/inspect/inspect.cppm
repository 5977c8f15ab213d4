export module mindstack.inspect;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;

// Looking inside agents. The Storage is const, so none of it can change a result. Each slot is live.
export namespace mindstack {

/// Describes one task in an agent's lanes.
struct TaskInfo {
    TaskId task = TaskId::none;
    Symbol name;
    Symbol lane;
    Symbol owner;         ///< The State that started the task.
    bool running = false; ///< Whether the task is running, rather than waiting or paused.
    bool on_host = false; ///< Whether it is a host task.
};

/// The facts about an agent's archetype that a tool needs to draw its senses and its alert ladder.
struct ArchetypeInfo {
    Symbol name;
    std::vector<Symbol> rungs;      ///< The State of each rung, from the bottom up.
    std::vector<double> thresholds; ///< The alert level at which each rung starts, and then the ladder's maximum.
    float sight_range = 0;          ///< In the host's units.
    float field_of_view = 0;        ///< In degrees.
    float neighbor_radius = 0;      ///< In the host's units.
};

/// One relation that an agent has with another agent, or its own stance towards that agent.
struct RelationInfo {
    AgentId other = AgentId::none;
    Symbol name;                  ///< The relation's name. It is empty for a stance.
    float number = 0;             ///< The relation's number, or 0 for a stance.
    std::optional<Stance> stance; ///< It is set only for a stance.
};

/// A claim that `holder` has on `target`. A claim reserves a target for a purpose, such as a bed for "sleep".
struct ClaimInfo {
    AgentId holder = AgentId::none;
    AgentId target = AgentId::none;
    Symbol purpose;
    Symbol owner; ///< The holder's State that made the claim. It is empty if the host made the claim.
};

std::vector<RelationInfo> relations_of(const Storage& storage, Slot slot);
/// Those that the agent holds, in the order in which it made them.
std::vector<ClaimInfo> claims_by(const Storage& storage, Slot slot);
/// Those that are held on it, one for each holder and purpose.
std::vector<ClaimInfo> claims_on(const Storage& storage, Slot slot);

/// Blank for an agent that has no State.
StateInfo top_state_of(const Storage& storage, Slot slot);
/// From the bottom.
std::vector<StateInfo> stack_of(const Storage& storage, Slot slot);
/// The same in place of the contents of `out`.
void read_stack(const Storage& storage, Slot slot, std::vector<StateInfo>& out);
std::vector<Message> inbox_of(const Storage& storage, Slot slot);
/// By lane, each from its front.
std::vector<TaskInfo> tasks_of(const Storage& storage, Slot slot);
/// Of each State on the stack, from the bottom.
std::vector<NodeInfo> running_nodes_of(const Storage& storage, Slot slot);
ArchetypeInfo archetype_info_of(const Storage& storage, Slot slot);
std::vector<AgentId> seen_by(const Storage& storage, Slot slot);
/// The rows that would start the host's open tasks again, leaving out those whose first rows are still `waiting`.
std::vector<Command> rows_of_open_tasks(const Storage& storage, std::span<const Command> waiting);

/// Why the Thinker's agent is in its State, in words. `options` are those of its top State, if that scores any. The
/// Thinker only works out expressions.
std::string why_of(Thinker& thinker, const Tracing& tracing, std::span<const Option> options);

} // namespace mindstack

namespace mindstack {

/// The lines of `why()` about claims, the blackboard, relations, conditions and preempted jobs, each after a line
/// break. `records` are the agent's, newest first.
std::string account_of_ties(const Storage& storage, Slot slot, std::span<const TraceRecord* const> records);
/// The same about its awareness, the things that it has noticed, its scales, its route and the ways that it knows.
std::string account_of_bearings(const Storage& storage, Slot slot);

} // namespace mindstack
