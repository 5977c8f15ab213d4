module mindstack.sandbox:parts;

import mindstack.std;
import mindstack.sandbox;
import :map;
import :scene;
import :fixtures;

namespace mindstack::sandbox {

/// A clock that is a sum of steps may fall just short of a time that it should meet.
inline constexpr double slack = 1e-6;

/// Saves hold these numbers, so a new kind goes at the end.
enum class Work : std::uint8_t {
    walk,
    run,
    sneak,
    steer,
    turn,
    attack,
    pause,
    carry,
    shoot,
    inspect,
    close,
    relight,
    hide,
    dive,
    douse,
    knock_out,
    kill,
    obey ///< A player's order. Its goal is a direction, and its number a ActorPace.
};

constexpr bool is_running(Work work) { return work == Work::run || work == Work::dive; }
constexpr bool is_ambush(Work work) { return work == Work::knock_out || work == Work::kill; }

/// A host task, or a step of a script, while it is carried out.
struct Chore {
    TaskId task = TaskId::none; ///< None for a script's.
    Work work = Work::pause;
    bool suspended = false;
    AgentId subject = AgentId::none;
    Vec3 goal;
    double number = 0;
    double elapsed = 0;
    double plan_at = 0; ///< When, in `elapsed`, its path is found again.
    std::vector<Vec3> path;

    bool is_scripted() const { return task == TaskId::none; }
    bool is_order() const { return work == Work::obey; }
};

struct Body {
    std::string name;
    AgentId agent = AgentId::none;
    std::shared_ptr<const Role> role;
    std::uint32_t hits_taken = 0;
    std::uint32_t next_step = 0;
    bool spotted = false; ///< It is playing `when_spotted`.
    std::uint32_t next_spotted_step = 0;
    double since_footstep = 0;
    std::vector<Chore> chores;
    std::optional<Vec3> hides_at;
    double prowls_until = 0;  ///< 0 if it is at no `prowl` step.
    double ambushes_from = 0; ///< When a prowler begins to look for a victim.

    bool is_fixture() const { return role->fixture != no_index; }
    bool is_steered() const { return !chores.empty() && chores.front().is_order(); }
};

struct Pose {
    Vec3 position, facing;
};

/// Moves or turns a body for one tick, towards the chore's goal.
TaskStatus move(Map& map, const Role& role, Chore& chore, Pose& pose, double dt);
double speed_of(const Role& role, Work work);
Vec3 direction_of(double degrees);
/// Nothing if there is no way.
std::optional<float> walking_distance(Map& map, Vec3 from, Vec3 to);

/// Turns what agents do into sentences.
class Narrator {
public:
    Narrator(const Scene& scene, bool narrates) : scene_(scene), narrates_(narrates) {}

    /// `predicate` follows the actor's name, which may be empty. Lines with one `topic` keep the scene's
    /// `retell_after` apart.
    void tell(double time, const std::string& actor, const std::string& predicate, std::string where = {},
              std::string topic = {}, double actor_since = 0);
    void tell_of_spawn(double time, const std::string& maker, std::string_view archetype, const Body& made);
    /// `{target}` in the wording stands for `target`, and the nearest named place is added.
    void tell_of_deed(double time, const std::string& actor, std::string_view wording, const Body& target, Vec3 place);
    void tell_of_bark(double time, const std::string& actor, std::string_view line);
    /// Each problem is told once.
    void complain(double time, const std::string& actor, const std::string& text, std::string where = {});
    /// Tells of each body whose top State or activity has changed. `states` has one for each body.
    void observe(World& world, std::span<const Body> bodies, std::span<const StateInfo> states);
    /// Forgets all that came after the World's time.
    void rewind(const World& world);
    std::span<const StoryLine> lines() const { return lines_; }
    /// The lines that are new or have changed since the last call, each after what it said before.
    std::vector<std::pair<std::string, std::string>> take_notes();

private:
    struct Seen {
        StateInfo state;
        std::uint32_t alert_index = 0;
        Symbol job;       ///< The behaviour whose job the State is, or is part of.
        double since = 0; ///< When the agent was first seen.
    };
    /// What a line was made from.
    struct Gist {
        std::string predicate, topic;
        std::string noted; ///< The line as `take_notes` last gave it.
    };
    std::size_t count_until(double time) const;
    bool is_stale(double time, const std::string& topic) const;
    std::string news(const World& world, const Seen& before, const Seen& now, bool calming) const;
    void take_back(double time, const std::string& actor, const std::string& reason);
    std::string phrase(std::string_view key, std::string fallback) const;
    std::string deed(const World& world, const StateInfo& state, bool calming) const;
    std::string alert_reason(const World& world, const Memory& memory) const;
    std::string near(Vec3 place) const;

    const Scene& scene_;
    bool narrates_;
    std::vector<StoryLine> lines_;
    std::vector<Gist> gists_; ///< One for each line.
    std::map<AgentId, Seen> seen_;
    std::set<std::string> complaints_;
    std::uint64_t records_read_ = 0;
    double noted_at_ = -infinity; ///< The time of the latest line that `take_notes` has met.
};

enum class Count : std::uint8_t {
    catches,
    departures,
    faults,
    hits,
    spottings,
    tasks_failed,
    tasks_succeeded,
    unknown_rows,
    warnings
};
inline constexpr std::array<std::string_view, 9> count_names{
    "catches",      "departures",      "faults",       "hits",    "spottings",
    "tasks_failed", "tasks_succeeded", "unknown_rows", "warnings"};

/// All of a Sandbox. It stays at one address, since its World calls back into it.
class Stage {
public:
    /// With no `saved_world`, the scene starts.
    Stage(const Library& library, const std::string& scene_name, const SandboxOptions& options,
          std::optional<std::span<const std::byte>> saved_world);

    /// Once the bodies are there.
    void begin_watching();
    std::span<const Command> step();
    bool serve(Monitor& monitor);
    Summary summary() const;
    void write(Writer& out) const;
    void read(Reader& in, std::uint32_t version);

    // A player's actor: steering.cpp
    Body& steerable(AgentId agent);
    void steer(Body& body, Vec3 direction, ActorPace pace);
    std::pair<ActorAction, Chore> action_at_hand(const Body& body);

    Scene scene;
    World world;
    Narrator narrator;
    std::optional<Recorder> recorder;
    std::vector<Body> bodies;

private:
    struct Tally {
        std::string state, activity;
        Symbol state_symbol, activity_symbol;
        double seconds = 0;
    };

    HostOptions host_options(std::uint32_t threads);
    QueryAnswer answer(const Query& query);
    void set_world_values();
    void count(Count what) { ++counts_.at(static_cast<std::size_t>(what)); }
    Body* body_of(AgentId agent);
    AgentId agent_named(std::string_view name) const;
    void match_bodies_to_agents();
    void give_label(const Body& body);
    std::shared_ptr<const Role> role_of_newcomer(std::string_view archetype) const;
    std::string name_newcomer(std::string_view kind);
    std::string renamed(std::string_view newcomer, std::string_view kind);
    void add_newcomer(AgentId agent, std::string_view archetype, std::string_view kind);
    void take_spawn(const Command& row);
    void play_timeline();
    void spawn(const Actor& actor);
    void give_waypoints(AgentId agent, const Role& role);
    void introduce_needs(const Body& body, std::span<const Symbol> known_values);
    void take_row(const Command& row);
    void start_task(Body& body, const Command& row);
    bool start_deed(Body& body, const Command& row);
    void start_timed_task(Body& body, const Command& row);
    void take_events();
    void observe(double seconds);

    // Acting: acting.cpp
    void act(Body& body);
    void obey(Body& body);
    std::pair<ActorAction, Chore> action_on(const Body& body, const Body& other);
    void break_off_script(Body& body);
    void play_script(Body& body);
    void perform(const Step& step, Body* body);
    void address(const Step& step, AgentId sender);
    void begin_ambush(const Step& step, Body& body);
    void report_failed_step(const Body& body, const Chore& chore);
    bool is_hunted(AgentId agent) const;
    bool is_in_reach(const Body& body, Vec3 place) const;
    TaskStatus advance(Body& body, Chore& chore, bool& moved);
    TaskStatus travel(Body& body, Chore& chore);
    void take_stride(Body& body, const Chore& chore, const Pose& pose);
    TaskStatus strike(const Body& body, const Chore& chore);
    TaskStatus carry(const Body& body, const Chore& chore);

    // Doors, lamps, hiding and ambushes: stealth.cpp
    void bind_fixtures();
    void tend_fixtures();
    void pass_doors(const Body& body, const Chore& chore, Vec3 from, Vec3 to);
    void tell_of_deed(const Body& body, std::string_view wording, AgentId other);
    Chore visit(Work work, std::uint32_t fixture) const;
    void hide(Body& body);
    void stop_hiding(Body& body);
    void inspect(const Body& searcher, Vec3 place);
    TaskStatus work_on_fixture(const Body& body, const Chore& chore);
    TaskStatus arrive(Body& body, Chore& chore);

    // The random thief: prowl.cpp
    bool is_prowling(const Body& body) const;
    void begin_prowl(Body& body, double seconds);
    void put_off_ambush(Body& body);
    Chore stay_hidden();
    void prowl(Body& body);
    bool keeps_to(const Body& body, const Chore& chore, bool must_flee);
    bool is_unwary(AgentId victim, AgentId thief) const;
    bool can_be_ambushed(const Body& victim, const Body& thief);
    AgentId choose_victim(const Body& body);
    std::uint32_t choose_fixture(Vec3 here, FixtureKind kind);
    Chore choose_trip(Vec3 here, Work pace);
    Chore choose_flight(Vec3 here);
    void throw_stone(const Body& body);
    Chore follow_whim(const Body& body);

    Fixtures fixtures_{world, scene.map};
    std::vector<std::uint32_t> doors_passed_;
    Random random_;
    double played_until_ = -1; ///< Entrances and events up to this time have been played.
    std::uint64_t strangers_ = 0;
    std::array<std::uint64_t, count_names.size()> counts_{};
    std::vector<Tally> tallies_;
    std::map<AgentId, std::size_t> body_index_;
    std::vector<AgentId> agents_;
    std::vector<StateInfo> states_;
    /// What `take_notes` has given since the last `serve`, once there has been one.
    std::optional<std::vector<std::pair<std::string, std::string>>> unserved_notes_;
};

} // namespace mindstack::sandbox
