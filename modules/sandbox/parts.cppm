module mindstack.sandbox:parts;

import mindstack.std;
import mindstack.sandbox;

namespace mindstack::sandbox {

/// A clock that is a sum of steps may fall just short of a time that it should meet.
inline constexpr double slack = 1e-6;

/// Tiles: column x, row y. Everything beyond them is wall, unless there are none, and then all is open.
class Map {
public:
    static constexpr std::size_t max_side = 512;
    /// How far from walls a path keeps, in tiles.
    static constexpr double clearance = 0.3;

    Map() = default;
    /// The rows are of one length, and `light` has a level for each tile.
    Map(std::vector<std::string> rows, std::vector<float> light, float tile_size);

    bool is_open_space() const { return rows_.empty(); }
    std::span<const std::string> rows() const { return rows_; }
    std::span<const float> light() const { return light_; }
    float tile_size() const { return tile_size_; }
    bool is_wall(Vec3 place) const;
    float light_at(Vec3 place) const;
    /// The wall tiles that a straight line touches, counted up to `most`.
    int walls_between(Vec3 from, Vec3 to, int most = 1) const;
    /// Whether a body can go straight there and keep `margin` tiles from the walls.
    bool is_passable(Vec3 from, Vec3 to, double margin = clearance) const;
    /// The corners of a short way, the last first; empty if there is none. A goal within a wall stands for the floor
    /// beside it.
    std::vector<Vec3> find_path(Vec3 from, Vec3 to);

private:
    struct Tile {
        int x = 0, y = 0;
    };
    Tile tile_of(Vec3 place) const;
    Vec3 centre(std::uint32_t tile) const;
    std::uint32_t index(Tile tile) const { return static_cast<std::uint32_t>(tile.y * width_ + tile.x); }
    bool is_wall(Tile tile) const;
    template <class Visit>
    void each_step(std::uint32_t tile, Visit visit) const;
    std::optional<std::uint32_t> floor_near(Vec3 place, std::uint32_t region) const;
    void search(std::uint32_t start, std::uint32_t goal);

    std::vector<std::string> rows_;
    std::vector<float> light_;
    float tile_size_ = 1;
    int width_ = 0;
    std::vector<std::uint32_t> regions_; ///< Floor tiles that connect share a number, from 1.
    std::vector<std::uint32_t> costs_, came_from_;
};

/// A number, or a range from which each run draws one.
struct Spread {
    double lowest = 0, highest = 0;

    double draw(Random& random) const { return lowest + (highest - lowest) * random.fraction(); }
};

/// Those up to `leave` need an actor.
enum class Verb : std::uint8_t { walk, run, sneak, face, wait, until, leave, sound, post, stimulus, remove, say };

/// One step of a script, or a timed event.
struct Step {
    Verb verb = Verb::say;
    double time = 0; ///< Of an event.
    std::optional<Vec3> place;
    Spread seconds;
    float loudness = 0;
    std::string name;                ///< A sound's or stimulus's kind, or a message.
    std::vector<std::string> actors; ///< Sorted.
    std::string say;
    std::string where;
};

/// What the sandbox needs to play an agent. The defaults serve those that the scene does not name.
struct Role {
    std::string archetype, faction;
    std::vector<std::string> tags;
    std::vector<std::pair<std::string, Spread>> values;
    std::vector<std::pair<std::string, float>> needs;
    std::vector<Vec3> route;
    Vec3 place;
    double scatter = 0, facing = 0, enters_at = 0;
    double walk_speed = 1.4, run_speed = 3.5, turn_rate = 270, reach = 2;
    float footsteps = 0;
    std::uint32_t health = 0; ///< 0 if no hit can catch it.
    std::vector<Step> script, when_spotted;
    bool repeats = false;
    bool is_portable = false;
};

struct Actor {
    std::string name;
    std::shared_ptr<const Role> role;
};

struct Scene {
    std::string name, description;
    double seconds = 0, tick_length = 0;
    Rules rules = Rules::standard;
    Map map;
    float wall_muffling = 0;
    std::vector<std::pair<std::string, Vec3>> places;
    std::vector<Actor> actors;
    std::set<std::string> actor_names;
    std::map<std::string, std::shared_ptr<const Role>, std::less<>> spawned; ///< By archetype.
    std::vector<Step> events;                                                ///< By time.
    std::map<std::string, std::string, std::less<>> phrases;
    double retell_after = 0;
};

Scene read_scene(const Library& library, const std::string& name);

/// Saves hold these numbers, so a new kind goes at the end.
enum class Work : std::uint8_t { walk, run, sneak, steer, turn, attack, pause, carry };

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
};

struct Pose {
    Vec3 position, facing;
};

/// Moves or turns a body for one tick, towards the chore's goal.
TaskStatus move(Map& map, const Role& role, Chore& chore, Pose& pose, double dt);
Vec3 direction_of(double degrees);

/// Turns what agents do into sentences.
class Narrator {
public:
    Narrator(const Scene& scene, bool narrates) : scene_(scene), narrates_(narrates) {}

    /// `predicate` follows the actor's name, which may be empty. Lines with one `topic` keep the scene's
    /// `retell_after` apart.
    void tell(double time, const std::string& actor, const std::string& predicate, std::string where = {},
              std::string topic = {});
    void tell_of_spawn(double time, const std::string& maker, std::string_view archetype, const Body& made);
    /// Each problem is told once.
    void complain(double time, const std::string& actor, const std::string& text, std::string where = {});
    /// Tells of each body whose top State or activity has changed. `states` has one for each body.
    void observe(World& world, std::span<const Body> bodies, std::span<const StateInfo> states);
    /// Forgets all that came after the World's time.
    void rewind(const World& world);
    std::span<const StoryLine> lines() const { return lines_; }
    std::size_t count_until(double time) const;

private:
    struct Seen {
        StateInfo state;
        std::uint32_t alert_index = 0;
        Symbol job; ///< The behaviour whose job the State is, or is part of.
    };
    /// What a line was made from.
    struct Gist {
        std::string predicate, topic;
    };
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
    Summary summary() const;
    void write(Writer& out) const;
    void read(Reader& in);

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
    void count(Count what) { ++counts_.at(static_cast<std::size_t>(what)); }
    Body* body_of(AgentId agent);
    void match_bodies_to_agents();
    std::shared_ptr<const Role> role_of_newcomer(std::string_view archetype) const;
    std::string name_newcomer(std::string_view kind);
    std::string renamed(std::string_view newcomer, std::string_view kind);
    void add_newcomer(AgentId agent, std::string_view archetype, std::string_view kind);
    void take_spawn(const Command& row);
    void play_timeline();
    void spawn(const Actor& actor);
    void introduce_needs(const Body& body, std::span<const Symbol> known_values);
    void take_row(const Command& row);
    void start_task(Body& body, const Command& row);
    void take_events();
    void observe(double seconds);

    // Acting: acting.cpp
    void act(Body& body);
    void play_script(Body& body);
    void perform(const Step& step, Body* body);
    bool is_hunted(AgentId agent) const;
    TaskStatus advance(Body& body, Chore& chore, bool& moved);
    TaskStatus strike(const Body& body, const Chore& chore);
    TaskStatus carry(const Body& body, const Chore& chore);

    Random random_;
    double played_until_ = -1; ///< Entrances and events up to this time have been played.
    std::uint64_t strangers_ = 0;
    std::array<std::uint64_t, count_names.size()> counts_{};
    std::vector<Tally> tallies_;
    std::map<AgentId, std::size_t> body_index_;
    std::vector<AgentId> agents_;
    std::vector<StateInfo> states_;
    double noted_until_ = -1; ///< The story up to this time is in the replay.
};

} // namespace mindstack::sandbox
