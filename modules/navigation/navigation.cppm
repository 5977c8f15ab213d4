export module mindstack.navigation;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// Where an agent means to go: its route, and what it knows of the ways to places. Only that agent may read either
// while agents think.
export namespace mindstack {

// Routes

/// The agent begins a new route at its nearest point.
void set_route(Thinker& thinker, std::span<const Vec3> points);
/// The same, with what is done at each point. The names of the actions are known to the World.
void set_waypoints(Thinker& thinker, std::span<const WaypointInfo> waypoints, bool turns_back);
std::vector<WaypointInfo> waypoints_of(const Storage& storage, Slot slot);
/// The index of the point that the agent is bound for; nothing if it has no route.
std::optional<std::uint32_t> waypoint_index_of(const Storage& storage, Slot slot);
std::optional<WaypointInfo> waypoint_of(const Storage& storage, Slot slot);
/// The same, and the agent keeps to it from now on, even if it had only been the nearest.
std::optional<WaypointInfo> take_waypoint(Thinker& thinker);
void pass_waypoint(Thinker& thinker);
/// Passes the point that the agent is bound for if that is within 2 m or no other is nearer, and gives the one that it
/// is then bound for.
std::optional<WaypointInfo> next_waypoint(Thinker& thinker);

// Paths. A goal's `subject` is whoever stands there, or none. What is known of the way to it outlasts a few steps.

struct Goal {
    Vec3 place;
    AgentId subject = AgentId::none;
};

PathInfo path_to(const Storage& storage, Slot slot, const Goal& goal);
/// Asks about those that are not known, and sends the agent PATH_KNOWN when all are, or when it has waited long enough.
void ask_paths(Thinker& thinker, std::span<const Goal> goals);
void give_up(Thinker& thinker, const Goal& goal, double seconds);
/// Whether the agent still waits for the answer to that query.
bool awaits_path(const Storage& storage, Slot slot, std::uint64_t query);
/// False if it does not.
bool take_path_answer(Storage& storage, Slot slot, std::uint64_t query, const QueryAnswer& answer);
inline bool is_remembered(const Storage& storage, const Way& way) { return storage.now < way.until; }

} // namespace mindstack
