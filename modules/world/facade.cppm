export module mindstack.world:facade;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.senses;
import mindstack.library;
import mindstack.simulation;
import mindstack.inspect;
import :gate;
import :listing;

export namespace mindstack {

/// The neighbors of all agents, in one array. The neighbors of `agents[i]` run from `neighbors[offsets[i]]` up to, but
/// not including, `neighbors[offsets[i + 1]]`.
struct NeighborTable {
    std::vector<AgentId> agents;
    std::vector<std::uint32_t> offsets;
    std::vector<AgentId> neighbors;
};

/// An in-memory copy of a World at one moment, for rollback. Only the World that filled it can restore it, and only
/// until that World reloads or loads a save. Reuse a Snapshot from frame to frame, because it keeps its memory.
class Snapshot {
public:
    /// Returns the size of the contents, in bytes.
    inline std::size_t size() const { return bytes_.bytes().size(); }

private:
    friend class World;
    Writer bytes_;
    std::shared_ptr<const void> origin_;
};

/// A simulation: a set of agents and their clock. Any thread may use a World, but only one at a time. Separate Worlds
/// can run in parallel. Times are in seconds, and positions are in the host's units.
///
/// A call for one agent throws an Error (`stale_agent`) if that agent has been removed. A bulk call takes many agents,
/// and arrays with one item, or "row", for each. It skips the row of a removed agent, or fills it with zeros, and
/// returns the rows that it skipped. If any number that you pass is NaN or infinite, the whole call throws an Error.
///
/// A hook or callback that calls its own World gets an Error (`busy`), except from `text`. A host input or a batch
/// callback, on any thread, may also call `time`, `is_alive`, `find`, `key`, `position`, `facing`, `light`, `value`,
/// `has_tag`, `faction`, `alert_level`, `world_value` and their bulk forms. While agents think, these return the data
/// from the start of the tick.
class World {
public:
    /// Creates an empty World from a Library, which you may destroy afterwards. If the definitions use names that are
    /// not defined, it throws an Error that lists them.
    explicit World(const Definitions& library, const Settings& settings = {}, HostOptions host = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    /// Destroys the World. Every State exits first, in the order of `agents()`, from the top of each stack down.
    ~World();

    /// Returns the World's settings.
    const Settings& settings() const;
    /// Returns the warnings from linking the World's definitions.
    std::span<const Diagnostic> warnings() const;
    /// Returns the time on the World's clock, in seconds.
    double time() const;
    /// Advances the clock by `dt` seconds, and lets every agent that is due think once. `dt` must be at least 0.
    void tick(double dt);

    /// Returns the Symbol of a name. The World also remembers the name, so that traces and `World::text` can show it.
    Symbol symbol(std::string_view text);
    /// Returns the name of a Symbol, or "" if the World does not know it. The text ends with a NUL, and is valid until
    /// the World is destroyed.
    std::string_view text(Symbol symbol) const;

    // Agents

    /// Spawns an agent, and enters its first State before returning. `archetype` names an archetype or a State. An
    /// agent without one has no Mind, which suits the player or a door.
    AgentId spawn(Name archetype = {}, const Spawn& spawn = {});
    /// Spawns one agent for each item of `out`, and writes their ids there. They all start as `common` says. Each of
    /// `positions`, `facings` and `keys` is empty, or has one row for each agent that overrides `common`.
    void spawn(Name archetype, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions = {},
               std::span<const Vec3> facings = {}, std::span<const std::uint64_t> keys = {});
    /// Removes an agent. Its States exit first, and any messages that they send are delivered.
    void remove(AgentId agent);
    /// Removes many agents, each as the form for one agent does.
    Skipped remove(std::span<const AgentId> agents);
    /// Changes an agent to another archetype, which is named as in `spawn`. Its States exit, and the new first State is
    /// entered before the call returns.
    ///
    /// The agent keeps its id, key, position, home, route, values, inbox, blackboard and relations, and the claims that
    /// others hold on it. Its old archetype's tags are replaced by the new one's. It takes the new faction and think
    /// interval, unless the host had changed them. A value that is 0, and that only the new archetype lists, gets its
    /// starting number. The alert level falls to 0, and the agent forgets its enemy and all that it has perceived.
    void set_archetype(AgentId agent, Name archetype);
    /// Changes the archetype of many agents. All of them change before any new State is entered.
    Skipped set_archetype(std::span<const AgentId> agents, Name archetype);
    /// Returns whether an agent exists. A removed agent is not an error here.
    bool is_alive(AgentId agent) const;
    /// Returns the number of agents in the World.
    std::size_t agent_count() const;
    /// Lists all the World's agents.
    std::vector<AgentId> agents() const;
    /// Returns the agent that has the host's `key`, or `AgentId::none` if there is none.
    AgentId find(std::uint64_t key) const;
    /// Sets the name by which events, replays, the debugger and `why` refer to an agent. It can have up to 1,024 bytes
    /// of UTF-8, and "" removes it. A label is saved and exported, but affects no decision and is not in the state
    /// hash.
    void set_label(AgentId agent, std::string_view text);
    /// Returns an agent's label, or "" if it has none.
    std::string label(AgentId agent) const;

    // Columns

    /// Returns an agent's key, which is the host's own id for it, or 0 if it has none.
    std::uint64_t key(AgentId agent) const;
    /// Returns an agent's position.
    Vec3 position(AgentId agent) const;
    /// Returns the direction that an agent faces.
    Vec3 facing(AgentId agent) const;
    /// Returns how well an agent is lit, from 0 for invisible to 1 for full light.
    float light(AgentId agent) const;
    /// Returns one of an agent's values. A value is a named number, such as "health".
    float value(AgentId agent, Name name) const;
    /// Returns whether an agent has a tag. A tag is a named flag, such as "Player".
    bool has_tag(AgentId agent, Name tag) const;
    /// Lists an agent's tags.
    std::vector<Symbol> tags(AgentId agent) const;
    /// Returns an agent's faction, or an empty Symbol if it has none.
    Symbol faction(AgentId agent) const;
    /// Returns an agent's alert level. What the agent perceives raises this number, and it decays with time.
    double alert_level(AgentId agent) const;
    /// Lists the names of the values that agents in this World can have.
    std::vector<Symbol> value_names() const;
    /// Not public. The tags that definitions name or the host has set. It can be read in a hook.
    std::vector<Symbol> tag_names() const;

    /// Sets an agent's position. The World never moves an agent, so call this whenever your character has moved.
    void set_position(AgentId agent, Vec3 position);
    /// Sets the direction that an agent faces. `facing` may have any length except 0.
    void set_facing(AgentId agent, Vec3 facing);
    /// Sets how well an agent is lit, from 0 for invisible to 1 for full light. The default is 1.
    void set_light(AgentId agent, float light);
    /// Sets one of an agent's values. A World can have up to 1,024 names of values.
    void set_value(AgentId agent, Name name, float value);
    /// Adds a tag to an agent, or removes it if `present` is false. A World can have up to 63 different tags.
    void set_tag(AgentId agent, Name tag, bool present = true);
    /// Moves an agent to a faction. With an empty name, the agent belongs to no faction.
    void set_faction(AgentId agent, Name faction);

    /// Writes each agent's key to `out`, or 0 for an agent that has none.
    Skipped keys(std::span<const AgentId> agents, std::span<std::uint64_t> out) const;
    /// Writes each agent's position to `out`.
    Skipped positions(std::span<const AgentId> agents, std::span<Vec3> out) const;
    /// Writes the direction that each agent faces to `out`.
    Skipped facings(std::span<const AgentId> agents, std::span<Vec3> out) const;
    /// Writes how well each agent is lit to `out`.
    Skipped lights(std::span<const AgentId> agents, std::span<float> out) const;
    /// Writes each agent's value `name` to `out`.
    Skipped values(std::span<const AgentId> agents, Name name, std::span<float> out) const;
    /// Writes 1 to `out` for each agent that has `tag`, and 0 for the others.
    Skipped have_tag(std::span<const AgentId> agents, Name tag, std::span<std::uint8_t> out) const;
    /// Writes each agent's faction to `out`, or an empty Symbol for an agent that has none.
    Skipped factions(std::span<const AgentId> agents, std::span<Symbol> out) const;
    /// Writes each agent's alert level to `out`.
    Skipped alert_levels(std::span<const AgentId> agents, std::span<double> out) const;
    /// Writes a description of each agent's top State to `out`.
    Skipped top_states(std::span<const AgentId> agents, std::span<StateInfo> out) const;

    /// Sets each agent's position.
    Skipped set_positions(std::span<const AgentId> agents, std::span<const Vec3> positions);
    /// Sets the direction that each agent faces. A facing may have any length except 0.
    Skipped set_facings(std::span<const AgentId> agents, std::span<const Vec3> facings);
    /// Sets how well each agent is lit, from 0 for invisible to 1 for full light.
    Skipped set_lights(std::span<const AgentId> agents, std::span<const float> lights);
    /// Sets each agent's value `name`.
    Skipped set_values(std::span<const AgentId> agents, Name name, std::span<const float> values);
    /// Adds a tag to all the agents, or removes it if `present` is false.
    Skipped set_tags(std::span<const AgentId> agents, Name tag, bool present = true);
    /// Moves all the agents to one faction. With an empty name, they belong to no faction.
    Skipped set_factions(std::span<const AgentId> agents, Name faction);

    /// Adds `offset` to every position in the World, for a host that moves its origin to keep floats precise. That
    /// includes the commands and queries that are waiting, but not the trace or agents that have been exported. States
    /// and Tasks in code are told through their `shift_origin` hook. Throws an Error if a position would no longer be
    /// finite.
    void shift_origin(Vec3 offset);

    /// Returns how one faction regards another. An empty name means the agents with no faction.
    Stance stance(Name faction, Name towards) const;
    /// Sets how one faction regards another, but not the other way round.
    void set_stance(Name faction, Name towards, Stance stance);

    /// Makes the agents think once every `interval` seconds, or in every tick if that is 0. A phase says when in the
    /// interval an agent thinks, from 0 to 1. Without `phases`, the agents are spread evenly, starting from a phase
    /// that the first agent's seed decides.
    Skipped set_think_interval(std::span<const AgentId> agents, double interval, std::span<const float> phases = {});
    /// Puts agents to sleep, or wakes them. A dormant agent does not think or hear. Messages wait in its inbox, but
    /// priority messages still reach it.
    Skipped set_dormant(std::span<const AgentId> agents, bool dormant);

    // The blackboard, world values and relations

    /// Lists the blackboard entries that the definitions declare. Using any other entry throws an Error.
    std::vector<Symbol> blackboard_names() const;
    /// Lists the world values that the definitions declare. Using any other world value throws an Error.
    std::vector<Symbol> world_value_names() const;
    /// Lists the relations that the definitions declare. Using any other relation throws an Error.
    std::vector<Symbol> relation_names() const;

    /// Reads an entry of an agent's blackboard, which is its named memory. The definitions must declare the entry.
    Recollection recall(AgentId agent, Name entry) const;
    /// Reads the same entry of each agent's blackboard into `out`.
    Skipped recall(std::span<const AgentId> agents, Name entry, std::span<Recollection> out) const;
    /// Writes an entry of an agent's blackboard. With neither a live `subject` nor a position, it clears the entry.
    void remember(AgentId agent, Name entry, AgentId subject, const std::optional<Vec3>& position = {});
    /// Writes the same entry of each agent's blackboard. The rows' times are ignored.
    Skipped remember(std::span<const AgentId> agents, Name entry, std::span<const Recollection> rows);

    /// Returns a world value, which is a number that all agents share. The definitions must declare the name.
    double world_value(Name name) const;
    /// Writes the world value for each of `names` to `out`.
    void world_values(std::span<const Name> names, std::span<double> out) const;
    /// Sets a world value. The definitions must declare the name.
    void set_world_value(Name name, double number);
    /// Sets many world values, with one number for each name.
    void set_world_values(std::span<const Name> names, std::span<const double> numbers);

    /// Returns a relation, which is a number that `agent` keeps about `other`, such as trust. It is 0 until it is set.
    /// The definitions must declare the name.
    float relation(AgentId agent, AgentId other, Name name) const;
    /// Writes the relation from each `agents[i]` to `others[i]` to `out`. It skips a row if either has been removed.
    Skipped relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                      std::span<float> out) const;
    /// Sets a relation from `agent` to `other`, but not the other way round. Throws an Error (`limit`) if the agent
    /// would have more than 1,024 stances and non-zero relations in all.
    void set_relation(AgentId agent, AgentId other, Name name, float number);
    /// Sets the relation from each `agents[i]` to `others[i]`. It skips a row if either has been removed.
    Skipped set_relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                          std::span<const float> numbers);
    /// Lists all of an agent's relations and its own stances.
    std::vector<RelationInfo> relations_of(AgentId agent) const;
    /// Returns how `agent` regards `other`. That is the agent's own stance if it has one, or else its faction's.
    Stance stance_towards(AgentId agent, AgentId other) const;
    /// Writes how each `agents[i]` regards `others[i]` to `out`. It skips a row if either has been removed.
    Skipped stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                            std::span<Stance> out) const;
    /// Gives `agent` its own stance towards `other`, which overrides its faction's. `std::nullopt` removes the
    /// override. An enemy that becomes a friend stops being the agent's enemy. The limit of `set_relation` applies.
    void set_stance_towards(AgentId agent, AgentId other, std::optional<Stance> stance);
    /// Gives each `agents[i]` the same stance towards `others[i]`, as `set_stance_towards` does for one pair. It skips
    /// a row if either has been removed.
    Skipped set_stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                                std::optional<Stance> stance);

    // Claims

    /// Lists the claims that an agent holds.
    std::vector<ClaimInfo> claims(AgentId agent) const;
    /// Lists the claims on a target, with one for each holder and purpose.
    std::vector<ClaimInfo> claims_on(AgentId target) const;
    /// Returns how many agents can claim a target for `purpose` at the same time.
    std::uint32_t capacity(AgentId target, Name purpose) const;
    /// Claims a target at once for any agent, such as the player, and returns whether the target had room. No State
    /// owns the claim, and no message is sent. Throws an Error (`limit`) if the agent would have more than 64 claims.
    bool claim(AgentId agent, AgentId target, Name purpose);
    /// Ends claims that `claim` made for an agent. By default it matches every target and every purpose.
    void release_claims(AgentId agent, AgentId target = AgentId::none, Name purpose = {});

    // Messages and the host's part

    /// Puts a message in an agent's inbox, which is read at the agent's next think. An inbox holds 32 messages, and
    /// drops any more with an Event.
    void post(AgentId agent, Name message, const Payload& payload = {});
    /// Sends an agent a priority message, which skips the inbox. The top State's handler runs before this call returns,
    /// as do any handlers that it triggers in other agents.
    void send_priority(AgentId agent, Name message, const Payload& payload = {});
    /// Puts a message in each agent's inbox. `messages` has one for each agent, or a single one for all.
    Skipped post(std::span<const AgentId> agents, std::span<const Message> messages);
    /// Sends each agent a priority message. `messages` has one for each agent, or a single one for all.
    Skipped send_priority(std::span<const AgentId> agents, std::span<const Message> messages);
    /// Not public. Either of those two, which also makes `names` known unless it is refused.
    Skipped send(std::span<const AgentId> agents, std::span<const Message> messages, std::span<const Name> names,
                 bool priority);
    /// Runs a built-in command that controls a Machine, such as "setStateTo: FLEE". The agent's top State must be a
    /// Machine. The commands are `setStateTo:`, `setAITo:`, `switchAITo:`, `exitAI`, `exitAIWithMessage:`, `pauseAI:`,
    /// `randomPauseAI:`, `resumeAI`, `clearAIStack`, `rollD:`, `messageSelf:`, `dropMessages:` and `clearMessages`.
    void control_machine(AgentId agent, std::string_view command);
    /// Fixes the results of the random commands `rollD:` and `randomPauseAI:`, for tests.
    void fix_draws(const FixedDraws& draws);

    /// Takes up to `most` of the oldest commands, which the host must then carry out. The rows are valid until the next
    /// `drain_commands`, load or reload.
    std::span<const Command> drain_commands(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// Takes up to `most` of the oldest queries, for the host to answer. There are none without
    /// `Settings::buffered_queries`. The rows are valid until the next `drain_queries`, load or reload.
    std::span<const Query> drain_queries(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// Takes up to `most` of the oldest events, which the host should log. The rows are valid until the next
    /// `drain_events`, load or reload.
    std::span<const Event> drain_events(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// Takes up to `most` of the oldest transitions. There are none without `HostOptions::reports_transitions`. The
    /// rows are valid until the next `drain_transitions`, load or reload.
    std::span<const TransitionInfo> drain_transitions(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// Not public. Gives all the rows without copying them: the World takes the vector's memory in exchange.
    void drain_commands_into(std::vector<Command>& out);
    /// Returns the number of commands that are waiting to be drained.
    std::size_t waiting_commands() const;
    /// Returns the number of queries that are waiting to be drained.
    std::size_t waiting_queries() const;
    /// Returns the number of events that are waiting to be drained.
    std::size_t waiting_events() const;
    /// Returns the number of transitions that are waiting to be drained.
    std::size_t waiting_transitions() const;
    /// Lists the names of the lanes, which are an agent's queues of tasks. A `Command::lane` of 1 means the first in
    /// this list. The order can change in a reload or a load.
    std::vector<Symbol> lanes() const;

    /// Reports that a host task has ended. `outcome` must be `succeeded` or `failed`. The task's State is told at its
    /// next think. A report about a task that has already ended is ignored.
    void finish_task(TaskId task, TaskOutcome outcome = TaskOutcome::succeeded);
    /// Reports many host tasks, as `finish_task` does. `outcomes` has one for each task, or a single one for all.
    void finish_tasks(std::span<const TaskId> tasks, std::span<const TaskOutcome> outcomes);
    /// Lists the host tasks that are in progress, so that the host can restart them after a load. Each has a
    /// `task_start` row, followed by a `task_suspend` row if it is paused. A task is left out if its first row is still
    /// waiting to be drained.
    std::vector<Command> open_host_tasks() const;
    /// Answers drained queries, each with a fraction from 0 for blocked to 1 for clear. A late answer is ignored.
    void answer_queries(std::span<const std::uint64_t> ids, std::span<const float> fractions);
    /// Answers drained queries with full answers. Their numbers must be finite, and their lengths at least 0.
    void give_answers(std::span<const std::uint64_t> ids, std::span<const QueryAnswer> answers);
    /// Changes `HostOptions::query_budget`, from the next tick on.
    void set_query_budget(std::uint32_t queries);

    // Alert and senses

    /// Sets an agent's alert level. The agent's stack follows the new level at its next think.
    void set_alert_level(AgentId agent, double level);
    /// Sets each agent's alert level, as `set_alert_level` does.
    Skipped set_alert_levels(std::span<const AgentId> agents, std::span<const double> levels);
    /// Raises an agent's alert level to `level`. A level that is already higher does not change.
    void raise_alert_to(AgentId agent, double level);
    /// Adds `amount` to an agent's alert level. If the agent's rung has a grace period, further small amounts from the
    /// same `source` are ignored for that time.
    void add_alert(AgentId agent, double amount, AgentId source = AgentId::none);
    /// Returns an agent's alert index: the number, from 0, of the highest rung that its alert level has reached.
    std::uint32_t alert_index(AgentId agent) const;
    /// Sets an agent's enemy. With `AgentId::none`, the agent forgets its enemy.
    void set_enemy(AgentId agent, AgentId enemy);
    /// Returns what an agent remembers about its enemy, its alert and its home.
    Memory memory(AgentId agent) const;
    /// Sets the place that an agent returns to when it has nothing to do. `facing` may have any length except 0.
    /// Without it, the home keeps its old facing.
    void set_home(AgentId agent, Vec3 position, std::optional<Vec3> facing = {});
    /// Gives an agent a route of up to 1,024 points to patrol. To add pauses and actions, use `set_waypoints`.
    void set_route(AgentId agent, std::span<const Vec3> route);
    /// Lists the points of an agent's route.
    std::vector<Vec3> route(AgentId agent) const;
    /// Gives an agent a route of up to 1,024 waypoints. The route is a loop, or with `turns_back` is walked there and
    /// back. The agent starts a new route at the nearest waypoint, and then remembers its progress.
    void set_waypoints(AgentId agent, std::span<const WaypointInfo> waypoints, bool turns_back = false);
    /// Lists the waypoints of an agent's route. The text of each `action` is valid until the World is destroyed.
    std::vector<WaypointInfo> waypoints(AgentId agent) const;
    /// Returns the index of the waypoint that an agent is heading for, or `std::nullopt` if it has no route.
    std::optional<std::uint32_t> waypoint_index(AgentId agent) const;
    /// Makes a sound of `loudness` decibels, which agents hear in the next tick. If it has a `source`, the sound alerts
    /// only agents for whom the source is a threat.
    void make_sound(Vec3 position, float loudness, AgentId source = AgentId::none, Name kind = "sound",
                    IncidentId incident = IncidentId::none);
    /// Makes an agent notice something that only the host can detect, such as a touch. `kind` names an entry in the
    /// `stimuli` section of the definitions. `weight` overrides the kind's weight. The payload's number replaces the
    /// kind's `raise_to` if it is higher.
    void raise_stimulus(AgentId agent, Name kind, const Payload& payload = {}, std::optional<float> weight = {});
    /// Lists the agents that an agent has in sight.
    std::vector<AgentId> seen(AgentId agent) const;
    /// Explains how well an observer sees a target, and what stops it from seeing the target.
    SightReport why_not_seen(AgentId observer, AgentId target);

    /// Returns an observer's awareness of a target, from 0 to 1. If the observer's archetype has no `awareness`, the
    /// result is 1 while it sees the target, and otherwise 0.
    float awareness(AgentId observer, AgentId target) const;
    /// Writes each observer's awareness of one target to `out`, for example for a HUD. A removed target gives 0.
    Skipped awareness(std::span<const AgentId> observers, AgentId target, std::span<float> out) const;
    /// Lists every target that an observer sees or has any awareness of.
    std::vector<AwarenessInfo> awareness_of(AgentId observer) const;

    /// Returns the sense scales that the host has set for an agent. They do not include those that its States have set.
    SenseScales sense_scales(AgentId agent) const;
    /// Weakens or sharpens an agent's senses. These scales are multiplied by the scales that the agent's States set.
    void set_sense_scales(AgentId agent, SenseScales scales);
    /// Sets the sense scales of many agents, with one row for each.
    Skipped set_sense_scales(std::span<const AgentId> agents, std::span<const SenseScales> scales);

    // Neighbors

    /// Lists an agent's neighbors, using the current positions. Neighbors are the agents within its archetype's
    /// `neighbor_radius`, and any with the tag "Landmark".
    std::vector<AgentId> neighbors(AgentId agent);
    /// Lists the neighbors of all agents, using the current positions.
    NeighborTable all_neighbors();
    /// Lists neighbors as `all_neighbors` does, but into your own memory, which `room` provides. `offsets` needs
    /// `agent_count() + 1` items, or may be empty if you do not want them.
    void write_all_neighbors(std::span<std::uint32_t> offsets, const NeighborRoom<AgentId>& room);
    /// Lists neighbors as `write_all_neighbors` does, but only for `agents`. Pass each agent once. A neighbor is given
    /// as its index in `agents`, and is left out if it is not there. `offsets` needs `agents.size() + 1` items, or
    /// none.
    Skipped neighbor_rows(std::span<const AgentId> agents, std::span<std::uint32_t> offsets,
                          const NeighborRoom<std::uint32_t>& room);
    /// Lists the agents that are nearer to `position` than `radius`, which is in the host's units. With a `tag`, it
    /// lists only agents that have that tag.
    std::vector<AgentId> agents_around(Vec3 position, float radius, Name tag = {});

    // Looking inside

    /// Lists the States on an agent's stack, from the bottom up.
    std::vector<StateInfo> stack(AgentId agent) const;
    /// Lists the messages that are waiting in an agent's inbox.
    std::vector<Message> inbox(AgentId agent) const;
    /// Lists an agent's tasks lane by lane, from the front of each lane.
    std::vector<TaskInfo> tasks(AgentId agent) const;
    /// Lists the running nodes of every Tree on an agent's stack, from the bottom up. The parent of a running node is
    /// running too, and comes first.
    std::vector<NodeInfo> running_nodes(AgentId agent) const;
    /// Lists all the nodes of the Tree named `state`, with its subtrees expanded. The list is empty for another kind of
    /// State. Throws an Error if there is no such State.
    std::vector<NodeInfo> nodes(Name state) const;
    /// Returns the name of an agent's archetype, its alert ladder and the reach of its senses.
    ArchetypeInfo archetype(AgentId agent) const;
    /// Lists every option of an agent's Brain, as it would be scored now. The Brain is the top State, or else the
    /// nearest Brain that supervises the top State. The list is empty if there is no such Brain.
    std::vector<Option> explain(AgentId agent);
    /// Evaluates an expression, such as "health < 30", for an agent. A condition gives 1 or 0, and an unknown result is
    /// `std::nullopt`. The expression is compiled in every call, and a mistake in it throws an Error. Evaluating
    /// changes nothing, so `random` gives the same number until the next tick.
    std::optional<double> evaluate(AgentId agent, std::string_view expression, AgentId target = AgentId::none);
    /// Evaluates an expression for each agent, and writes the results to `out`. An unknown result is NaN. `targets` is
    /// empty, or has one row for each agent.
    Skipped evaluate(std::span<const AgentId> agents, std::string_view expression, std::span<const AgentId> targets,
                     std::span<double> out);
    /// Returns a text that explains why an agent is in its present State. It has more detail while tracing is on.
    std::string why(AgentId agent);

    /// Starts a trace, which is a log that keeps the latest `capacity` records about `agents`. With no `agents`, it
    /// traces all agents, including those that are spawned later. Recorders and Monitors have separate traces, which
    /// are not affected.
    void start_tracing(std::size_t capacity = 100000, std::span<const AgentId> agents = {});
    /// Stops tracing. The records so far can still be read.
    void stop_tracing();
    /// Returns the number of trace records so far, including those that are no longer kept.
    std::uint64_t trace_count() const;
    /// Lists the kept trace records, oldest first, leaving out the first `skip` that were ever made. To get only new
    /// records, pass what `trace_count` returned when you last read the trace.
    std::vector<TraceRecord> trace(std::uint64_t skip = 0) const;

    // Saving

    /// Returns a save of the whole World, which loads in another process, in a later release, or with changed
    /// definitions.
    std::vector<std::byte> save() const;
    /// Saves the World to a file. The file is written completely or not at all.
    void save_file(const std::string& path) const;
    /// Creates a World from a save, using the Library's present definitions. States continue from where they were, and
    /// are not entered again. Throws an Error (`bad_save`) if the data is damaged.
    [[nodiscard]] static World load(const Definitions& library, std::span<const std::byte> save, HostOptions host = {});
    /// Creates a World from a save file, as `load` does from memory.
    [[nodiscard]] static World load_file(const Definitions& library, const std::string& path, HostOptions host = {});
    /// Replaces this World's agents, time and settings with those of a save, using its Library's present definitions.
    /// No State enters or exits. If the call throws, the World is unchanged.
    const LoadReport& load_in_place(std::span<const std::byte> save);
    /// Switches the running World to its Library's present definitions, for example after `Library::refresh`. States
    /// and Tasks in code are recreated through their `save` and `restore` hooks. If the call throws, the World is
    /// unchanged.
    const LoadReport& reload();
    /// Reloads the World from another Library, which becomes the World's Library. You may destroy it afterwards.
    const LoadReport& reload_from(const Definitions& library);
    /// Returns the report of the latest load, reload or import.
    const LoadReport& load_report() const;

    /// Copies the World into a Snapshot, including the rows that are waiting to be drained. Once the Snapshot has grown
    /// to fit, this call and `restore` allocate memory only for States in code and for waiting events.
    void snapshot(Snapshot& into) const;
    /// Rolls the World back to a Snapshot. Throws an Error if the Snapshot is empty, if another World filled it, or if
    /// this World has reloaded or loaded a save since then.
    void restore(const Snapshot& from);
    /// Returns a hash of everything that decides what happens next, to check that two Worlds are in sync. Waiting rows
    /// and events are not included. Hashes are comparable only within one release.
    std::uint64_t state_hash() const;
    /// Names the first agent and field in which two Worlds differ, or returns `std::nullopt` if their hashes are equal.
    std::optional<std::string> first_difference(const World& other) const;

    /// Saves some agents, for level streaming, and leaves them in the World. Each must have a key, because references
    /// between agents are matched by key on import.
    std::vector<std::byte> export_agents(std::span<const AgentId> agents) const;
    /// Adds exported agents to this World, and returns their new ids. Their timers continue from where they were.
    /// Throws an Error if one of their keys is in use.
    std::vector<AgentId> import_agents(std::span<const std::byte> group);

    /// Not public. For those who watch the World.
    inline Gate& gate() { return gate_; }

private:
    explicit World(std::unique_ptr<Simulation> simulation);

    Gate gate_;
    Listing listing_;
};

} // namespace mindstack
