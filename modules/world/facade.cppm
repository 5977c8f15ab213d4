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

/// The list of `agents[i]` is `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`.
struct NeighborTable {
    std::vector<AgentId> agents;
    std::vector<std::uint32_t> offsets;
    std::vector<AgentId> neighbors;
};

/// A World at one moment, for rollback. It fits only the World that made it, until that reloads or loads a save.
/// Use one again, and it keeps its memory.
class Snapshot {
public:
    inline std::size_t size() const { return bytes_.bytes().size(); }

private:
    friend class World;
    Writer bytes_;
    std::shared_ptr<const void> origin_;
};

/// Agents and their time. One thread may use a World at a time, and any thread may; separate Worlds run side by side.
/// Its hooks and callbacks may not call it (`ErrorCode::busy`), except for `text`. A call for one agent throws an
/// Error if the id is stale; a bulk call skips that row, and reads zeros for it. The arrays of a bulk call have one
/// length, and a number in them that is not finite refuses the whole call.
///
/// A host input, on whatever thread it runs, may also call `time`, `is_alive`, `find`, `key`, `position`, `facing`,
/// `light`, `value`, `has_tag`, `faction`, `alert_level`, `world_value` and their bulk forms. While agents think, these
/// give what stood when the tick began.
class World {
public:
    /// Links the library, and throws an Error with every name that is unknown. The library need not outlive it.
    explicit World(const Definitions& library, const Settings& settings = {}, HostOptions host = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    /// Every State exits, agent by agent in the order of `agents()`, each stack from the top.
    ~World();

    const Settings& settings() const;
    /// From linking.
    std::span<const Diagnostic> warnings() const;
    double time() const;
    /// Advances the clock by `dt` seconds, at least 0, and has every agent that is due think once.
    void tick(double dt);

    /// Makes a name known, so that `text` can give it back.
    Symbol symbol(std::string_view text);
    /// Empty for a Symbol that the World has not met. It ends with a NUL, and is valid as long as the World.
    std::string_view text(Symbol symbol) const;

    // Agents

    /// `archetype` may also name a State, or be empty for an agent with no Mind. Its first State is entered at once.
    AgentId spawn(Name archetype = {}, const Spawn& spawn = {});
    /// One for each of `out`, like `common` but for what the arrays that are not empty say.
    void spawn(Name archetype, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions = {},
               std::span<const Vec3> facings = {}, std::span<const std::uint64_t> keys = {});
    /// Its States exit, and what they send is delivered, before it goes.
    void remove(AgentId agent);
    Skipped remove(std::span<const AgentId> agents);
    /// Its States exit, and the first State of `archetype`, which is as for `spawn`, is entered at once. The agent
    /// keeps its id, key, place, home, route, values, inbox, blackboard, relations and the claims on it. It swaps the
    /// old archetype's tags for the new one's, and takes the new faction and think interval unless the host gave it
    /// others. A value that is 0, and that only the new archetype lists, gets its starting number. Its alert level
    /// falls to 0, and it forgets its enemy and all that it has perceived.
    void set_archetype(AgentId agent, Name archetype);
    Skipped set_archetype(std::span<const AgentId> agents, Name archetype);
    bool is_alive(AgentId agent) const;
    std::size_t agent_count() const;
    std::vector<AgentId> agents() const;
    /// The agent with that key, or none.
    AgentId find(std::uint64_t key) const;
    /// What `why()`, events, replays and the debugger call the agent: up to 1,024 bytes of UTF-8, or empty for none.
    /// It is saved and exported, but decides nothing, and so is not in the hash.
    void set_label(AgentId agent, std::string_view text);
    std::string label(AgentId agent) const;

    // Columns

    std::uint64_t key(AgentId agent) const;
    Vec3 position(AgentId agent) const;
    Vec3 facing(AgentId agent) const;
    float light(AgentId agent) const;
    float value(AgentId agent, Name name) const;
    bool has_tag(AgentId agent, Name tag) const;
    std::vector<Symbol> tags(AgentId agent) const;
    Symbol faction(AgentId agent) const;
    double alert_level(AgentId agent) const;
    std::vector<Symbol> value_names() const;
    /// Not public. The tags that definitions name or the host has set. It can be read in a hook.
    std::vector<Symbol> tag_names() const;

    void set_position(AgentId agent, Vec3 position);
    /// Of any length but 0.
    void set_facing(AgentId agent, Vec3 facing);
    /// How well the agent is lit: 0 is unseen, and 1, the default, is full light.
    void set_light(AgentId agent, float light);
    void set_value(AgentId agent, Name name, float value);
    void set_tag(AgentId agent, Name tag, bool present = true);
    void set_faction(AgentId agent, Name faction);

    Skipped keys(std::span<const AgentId> agents, std::span<std::uint64_t> out) const;
    Skipped positions(std::span<const AgentId> agents, std::span<Vec3> out) const;
    Skipped facings(std::span<const AgentId> agents, std::span<Vec3> out) const;
    Skipped lights(std::span<const AgentId> agents, std::span<float> out) const;
    Skipped values(std::span<const AgentId> agents, Name name, std::span<float> out) const;
    Skipped have_tag(std::span<const AgentId> agents, Name tag, std::span<std::uint8_t> out) const;
    Skipped factions(std::span<const AgentId> agents, std::span<Symbol> out) const;
    Skipped alert_levels(std::span<const AgentId> agents, std::span<double> out) const;
    /// Each agent's top State.
    Skipped top_states(std::span<const AgentId> agents, std::span<StateInfo> out) const;

    Skipped set_positions(std::span<const AgentId> agents, std::span<const Vec3> positions);
    Skipped set_facings(std::span<const AgentId> agents, std::span<const Vec3> facings);
    Skipped set_lights(std::span<const AgentId> agents, std::span<const float> lights);
    Skipped set_values(std::span<const AgentId> agents, Name name, std::span<const float> values);
    Skipped set_tags(std::span<const AgentId> agents, Name tag, bool present = true);
    Skipped set_factions(std::span<const AgentId> agents, Name faction);

    /// Adds `offset`, in the host's units, to every place that the World keeps, and to those of the rows and queries
    /// that wait. Code States and Tasks are told through their `shift_origin`. The trace and groups that have been
    /// exported stay as they are. Refused if a place would no longer be finite.
    void shift_origin(Vec3 offset);

    Stance stance(Name faction, Name towards) const;
    /// In one direction only.
    void set_stance(Name faction, Name towards, Stance stance);

    /// They think once in each `interval` seconds (0: every tick). A phase is a fraction of the interval, from 0 to 1;
    /// with none given, the agents are spread evenly, starting from a phase that the first one's seed decides.
    Skipped set_think_interval(std::span<const AgentId> agents, double interval, std::span<const float> phases = {});
    /// A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it.
    Skipped set_dormant(std::span<const AgentId> agents, bool dormant);

    // The blackboard, world values and relations. Each name must be one that the definitions declare.

    std::vector<Symbol> blackboard_names() const;
    std::vector<Symbol> world_value_names() const;
    std::vector<Symbol> relation_names() const;

    Recollection recall(AgentId agent, Name entry) const;
    Skipped recall(std::span<const AgentId> agents, Name entry, std::span<Recollection> out) const;
    /// With neither a live `subject` nor a position, it clears the entry.
    void remember(AgentId agent, Name entry, AgentId subject, const std::optional<Vec3>& position = {});
    /// The rows' times are not read: an entry is as old as its writing.
    Skipped remember(std::span<const AgentId> agents, Name entry, std::span<const Recollection> rows);

    double world_value(Name name) const;
    void world_values(std::span<const Name> names, std::span<double> out) const;
    void set_world_value(Name name, double number);
    void set_world_values(std::span<const Name> names, std::span<const double> numbers);

    // A relation goes one way, from `agent` to `other`, and is 0 until it is set. An agent keeps up to 1,024 relations
    // and stances; a call that would give it more is refused. A bulk call skips a row if either agent has been removed.
    float relation(AgentId agent, AgentId other, Name name) const;
    Skipped relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                      std::span<float> out) const;
    void set_relation(AgentId agent, AgentId other, Name name, float number);
    Skipped set_relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                          std::span<const float> numbers);
    /// All of an agent's, with its own stances.
    std::vector<RelationInfo> relations_of(AgentId agent) const;
    /// The agent's own stance towards the other if it has one, and else that of their factions.
    Stance stance_towards(AgentId agent, AgentId other) const;
    Skipped stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                            std::span<Stance> out) const;
    /// With no stance, their factions decide again. An agent that becomes a friend is no longer the enemy.
    void set_stance_towards(AgentId agent, AgentId other, std::optional<Stance> stance);
    Skipped set_stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                                std::optional<Stance> stance);

    // Claims

    /// Those that the agent holds.
    std::vector<ClaimInfo> claims(AgentId agent) const;
    /// Those that are held on the target, one for each holder and purpose.
    std::vector<ClaimInfo> claims_on(AgentId target) const;
    /// How many may claim the target for that purpose at a time.
    std::uint32_t capacity(AgentId target, Name purpose) const;
    /// Claims at once for any agent, such as the player, and says whether the target had room. No State owns the claim.
    bool claim(AgentId agent, AgentId target, Name purpose);
    /// Ends the claims that `claim` made for the agent: for one purpose or for all, and on one target or on all.
    void release_claims(AgentId agent, AgentId target = AgentId::none, Name purpose = {});

    // Messages and the host's part

    void post(AgentId agent, Name message, const Payload& payload = {});
    /// The handler runs before this returns, and so do those that it sets off in other agents.
    void send_priority(AgentId agent, Name message, const Payload& payload = {});
    /// `messages` has one for each agent, or one for all.
    Skipped post(std::span<const AgentId> agents, std::span<const Message> messages);
    Skipped send_priority(std::span<const AgentId> agents, std::span<const Message> messages);
    /// Not public. Either of those two, which also makes `names` known unless it is refused.
    Skipped send(std::span<const AgentId> agents, std::span<const Message> messages, std::span<const Name> names,
                 bool priority);
    /// Runs a built-in that steers the agent's Machine, which must be its top State: `setStateTo:`, `setAITo:`,
    /// `switchAITo:`, `exitAI`, `exitAIWithMessage:`, `pauseAI:`, `randomPauseAI:`, `resumeAI`, `clearAIStack`,
    /// `rollD:`, `messageSelf:`, `dropMessages:` or `clearMessages`.
    void control_machine(AgentId agent, std::string_view command);
    /// For tests.
    void fix_draws(const FixedDraws& draws);

    /// The oldest rows, up to `most`. They stay valid until the next drain of the same kind, load or reload.
    std::span<const Command> drain_commands(std::size_t most = std::numeric_limits<std::size_t>::max());
    std::span<const Query> drain_queries(std::size_t most = std::numeric_limits<std::size_t>::max());
    std::span<const Event> drain_events(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// There are none unless the host's options have `reports_transitions`. As many may wait as `max_commands` says.
    std::span<const TransitionInfo> drain_transitions(std::size_t most = std::numeric_limits<std::size_t>::max());
    /// Not public. Gives all the rows without copying them: the World takes the vector's memory in exchange.
    void drain_commands_into(std::vector<Command>& out);
    std::size_t waiting_commands() const;
    std::size_t waiting_queries() const;
    std::size_t waiting_events() const;
    std::size_t waiting_transitions() const;
    /// The names of the lanes. A task's row has one more than its lane's place among them; a reload may change that.
    std::vector<Symbol> lanes() const;

    /// Reports that a host task has succeeded or failed; its State hears at the next think. A late report is ignored.
    void finish_task(TaskId task, TaskOutcome outcome = TaskOutcome::succeeded);
    /// `outcomes` has one for each task, or one for all.
    void finish_tasks(std::span<const TaskId> tasks, std::span<const TaskOutcome> outcomes);
    /// A `task_start` row for each host task whose own has been drained and that has not ended, followed by
    /// `task_suspend` if it is covered.
    std::vector<Command> open_host_tasks() const;
    /// Fractions are from 0 to 1. A late answer is ignored.
    void answer_queries(std::span<const std::uint64_t> ids, std::span<const float> fractions);
    /// The same with whole answers, whose numbers must be finite and whose lengths at least 0.
    void give_answers(std::span<const std::uint64_t> ids, std::span<const QueryAnswer> answers);
    /// Takes the place of the host's option `query_budget`, from the next tick on.
    void set_query_budget(std::uint32_t queries);

    // Alert and senses. A change of level moves the stack at the agent's next think.

    void set_alert_level(AgentId agent, double level);
    Skipped set_alert_levels(std::span<const AgentId> agents, std::span<const double> levels);
    void raise_alert_to(AgentId agent, double level);
    void add_alert(AgentId agent, double amount, AgentId source = AgentId::none);
    std::uint32_t alert_index(AgentId agent) const;
    void set_enemy(AgentId agent, AgentId enemy);
    Memory memory(AgentId agent) const;
    /// The post to which it goes back. Without a `facing`, which may have any length but 0, it keeps the old home's.
    void set_home(AgentId agent, Vec3 position, std::optional<Vec3> facing = {});
    /// Up to 1,024 points, for the agent's States to patrol.
    void set_route(AgentId agent, std::span<const Vec3> route);
    std::vector<Vec3> route(AgentId agent) const;
    /// A route with what is done at each point. It loops, or else is walked there and back. The agent begins a new
    /// route at its nearest point, and keeps its place from then on.
    void set_waypoints(AgentId agent, std::span<const WaypointInfo> waypoints, bool turns_back = false);
    /// The text of their actions is valid as long as the World.
    std::vector<WaypointInfo> waypoints(AgentId agent) const;
    /// The index of the point that the agent is bound for; nothing if it has no route.
    std::optional<std::uint32_t> waypoint_index(AgentId agent) const;
    /// A noise of `loudness` decibels, heard in the next tick. One with a `source` alerts only those who count it a
    /// threat.
    void make_sound(Vec3 position, float loudness, AgentId source = AgentId::none, Name kind = "sound",
                    IncidentId incident = IncidentId::none);
    /// `kind` is from the `stimuli` section, and gives the weight unless one is given here. The payload's number, if
    /// higher than the kind's `raise_to`, takes its place.
    void raise_stimulus(AgentId agent, Name kind, const Payload& payload = {}, std::optional<float> weight = {});
    std::vector<AgentId> seen(AgentId agent) const;
    /// Every factor of the observer's sight of the target, and the first that keeps it from seeing.
    SightReport why_not_seen(AgentId observer, AgentId target);

    /// From 0 to 1. An observer whose archetype has no `awareness` has 1 for whatever it sees, and otherwise 0.
    float awareness(AgentId observer, AgentId target) const;
    /// That of many observers, for a HUD. A target that has been removed reads as 0.
    Skipped awareness(std::span<const AgentId> observers, AgentId target, std::span<float> out) const;
    /// A row for each target that the observer sees or is at all aware of.
    std::vector<AwarenessInfo> awareness_of(AgentId observer) const;

    /// The host's own, which are multiplied with those that the agent's States set.
    SenseScales sense_scales(AgentId agent) const;
    void set_sense_scales(AgentId agent, SenseScales scales);
    Skipped set_sense_scales(std::span<const AgentId> agents, std::span<const SenseScales> scales);

    // Neighbors, as they stand now.

    std::vector<AgentId> neighbors(AgentId agent);
    NeighborTable all_neighbors();
    /// The same in the caller's memory. `offsets` has one more than there are `agents()`, or is empty if not wanted.
    void write_all_neighbors(std::span<std::uint32_t> offsets, const NeighborRoom<AgentId>& room);
    /// Likewise for these agents, each given once, with their places in `agents` instead of ids. A neighbor that is
    /// not among them is left out.
    Skipped neighbor_rows(std::span<const AgentId> agents, std::span<std::uint32_t> offsets,
                          const NeighborRoom<std::uint32_t>& room);
    /// Those nearer to `position` than `radius`, in the host's units; with a `tag`, only those that have it.
    std::vector<AgentId> agents_around(Vec3 position, float radius, Name tag = {});

    // Looking inside

    /// From the bottom.
    std::vector<StateInfo> stack(AgentId agent) const;
    std::vector<Message> inbox(AgentId agent) const;
    /// By lane, each from its front.
    std::vector<TaskInfo> tasks(AgentId agent) const;
    /// Those of each Tree on its stack, from the bottom. A running node's parent is running too, and comes before it.
    std::vector<NodeInfo> running_nodes(AgentId agent) const;
    /// All the nodes of a Tree, with its subtrees written out; none for another kind of State. Throws an Error if there
    /// is no such State.
    std::vector<NodeInfo> nodes(Name state) const;
    ArchetypeInfo archetype(AgentId agent) const;
    /// Every option of the agent's Brain as it would be scored now: its top State, or else the nearest Brain that
    /// supervises that. None if there is no such Brain.
    std::vector<Option> explain(AgentId agent);
    /// What an expression gives for the agent now; nothing if it is unknown. A condition gives 1 or 0. It is compiled
    /// in each call, and a mistake in it throws an Error. It changes nothing, so `random` is the same until the next
    /// tick.
    std::optional<double> evaluate(AgentId agent, std::string_view expression, AgentId target = AgentId::none);
    /// `targets` may be empty. An unknown result is NaN.
    Skipped evaluate(std::span<const AgentId> agents, std::string_view expression, std::span<const AgentId> targets,
                     std::span<double> out);
    /// Why the agent is in its State, in words. It says more with tracing on.
    std::string why(AgentId agent);

    /// Keeps the latest `capacity` records of `agents`; with none given, of all, and of those spawned later. Recorders
    /// and Monitors have traces of their own, which these calls leave alone.
    void start_tracing(std::size_t capacity = 100000, std::span<const AgentId> agents = {});
    /// The records stay.
    void stop_tracing();
    /// How many records there have been, kept or not.
    std::uint64_t trace_count() const;
    /// The kept records that came after the first `skip` of `trace_count()`, oldest first.
    std::vector<TraceRecord> trace(std::uint64_t skip = 0) const;

    // Saving. Loading runs no hooks, and one that is refused leaves the World as it was.

    std::vector<std::byte> save() const;
    /// Written whole or not at all.
    void save_file(const std::string& path) const;
    /// A new World from a save.
    [[nodiscard]] static World load(const Definitions& library, std::span<const std::byte> save, HostOptions host = {});
    [[nodiscard]] static World load_file(const Definitions& library, const std::string& path, HostOptions host = {});
    /// Replaces this World's agents, time and settings with a save's, under the library's present definitions.
    const LoadReport& load_in_place(std::span<const std::byte> save);
    /// Adopts the library's present definitions. Code States and Tasks are made again through `save` and `restore`.
    const LoadReport& reload();
    /// The same with another library's, which is the World's library from then on.
    const LoadReport& reload_from(const Definitions& library);
    /// Of the latest load, reload or import.
    const LoadReport& load_report() const;

    /// Once it has been used for a World of this size, neither call allocates, unless code States or waiting events do.
    void snapshot(Snapshot& into) const;
    void restore(const Snapshot& from);
    /// Of all that decides what happens next; undrained rows and events are left out. Comparable within one release.
    std::uint64_t state_hash() const;
    /// The first agent and field in which the Worlds differ, in words; nothing if their hashes are equal.
    std::optional<std::string> first_difference(const World& other) const;

    /// Each agent needs a key, by which references to it and from it survive. They stay in this World.
    std::vector<std::byte> export_agents(std::span<const AgentId> agents) const;
    /// Gives their new ids. Their timers go on from where they were. Refused if one of their keys is in use.
    std::vector<AgentId> import_agents(std::span<const std::byte> group);

    /// Not public. For those who watch the World.
    inline Gate& gate() { return gate_; }

private:
    explicit World(std::unique_ptr<Simulation> simulation);

    Gate gate_;
    Listing listing_;
};

} // namespace mindstack
