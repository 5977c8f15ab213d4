export module mindstack.sandbox;

import mindstack.std;
import mindstack.library;
export import mindstack;

namespace mindstack {
namespace sandbox {
class Stage;
}

/// Options for a Sandbox. `threads`, `narrate` and `record` do not change what happens in the scene.
export struct SandboxOptions {
    std::string name;          ///< The scene to play. It may be empty if the Library's `scenes` section has only one.
    std::uint64_t seed = 0;    ///< The World's seed. A save has its own seed.
    std::uint32_t threads = 1; ///< How many threads share a tick.
    bool narrate = true;       ///< Whether to write the story. Like `record`, it traces the World, which takes time.
    std::optional<RecorderOptions> record; ///< If it is set, the Sandbox makes a recording for the replay page.
};

/// Reads a scene without creating a World, and throws an Error with its mistakes. Use it in `LintOptions`.
export void check_scene(const Definitions& library, const std::string& scene);

/// The totals of a run. They count from the start of the scene, even if the run was saved and resumed.
export struct Summary {
    /// A number for each name, in alphabetical order.
    template <class Number>
    using Table = std::map<std::string, Number, std::less<>>;

    double seconds = 0;
    std::uint64_t hash = 0; ///< The World's `state_hash`.
    Table<double> states;   ///< The seconds that each State was on top, summed over all agents.
    /// The seconds spent in each machine state and each Brain's behaviour, by "State/activity", summed over all agents.
    Table<double> activities;
    /// How often things happened. The keys are always catches, departures, faults, hits, spottings, tasks_failed,
    /// tasks_succeeded, unknown_rows and warnings.
    Table<std::uint64_t> counts;

    friend bool operator==(const Summary&, const Summary&) = default;
};

/// One sentence of the story, which is the Sandbox's account in words of what has happened.
export struct StoryLine {
    double time = 0;
    std::vector<std::string> actors; ///< The names of the actors that the sentence is about.
    std::string text;
    std::string where;       ///< The "file:line" that caused it, if that is known.
    bool is_problem = false; ///< Whether it reports an Event, or something that the Sandbox could not do.
};

/// How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes footsteps.
export enum class ActorPace : std::uint8_t { walk, run, sneak };
/// What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware of it.
export enum class ActorAction : std::uint8_t { none, climb, hide, douse, knock_out };

/// An actor's present condition, for a player's HUD.
export struct ActorStatus {
    bool is_steered = false, is_hidden = false;
    std::uint32_t hits_taken = 0;
    std::uint32_t health = 0;                ///< How many hits bring the actor down. With 0, no number of hits does.
    ActorAction at_hand = ActorAction::none; ///< What `Sandbox::interact` would do now.
};

/// An in-memory copy of a Sandbox at one moment, for rollback. Only the Sandbox that filled it can restore it.
export class SandboxSnapshot {
    friend class Sandbox;
    Snapshot world_;
    Writer stage_;
};

/// A small host that plays a scene without a game. It moves the scene's agents, or "actors", over a tile map, carries
/// out their tasks, answers their queries and runs their scripts. Doors, lamps, hiding places and stairs are actors
/// too, called "fixtures". Only one thread may use a Sandbox at a time. Units are metres, and z is up.
export class Sandbox {
public:
    /// Starts a scene, or throws an Error with every mistake in it. You may destroy the Library afterwards.
    explicit Sandbox(const Library& library, const SandboxOptions& options = {});
    /// Continues from a save, using the Library's present definitions. The scene and the seed come from the save.
    Sandbox(const Library& library, std::span<const std::byte> save, const SandboxOptions& options = {});
    Sandbox(Sandbox&&) noexcept;
    Sandbox& operator=(Sandbox&&) noexcept;
    ~Sandbox();

    /// Returns the Sandbox's World. Between steps you may read it and change it, but do not tick, drain or restore it.
    World& world();
    /// Returns the scene's name.
    const std::string& name() const;
    /// Returns the scene's description.
    const std::string& description() const;
    /// Returns how long the scene is meant to run, in seconds.
    double seconds() const;
    /// Returns the seconds in one step.
    double tick_length() const;
    /// Returns the tiles of the ground floor, row by row. A scene in open space has no rows.
    std::span<const std::string> map() const;
    /// Returns the tiles of every floor, from the ground up.
    std::span<const std::vector<std::string>> floors() const;
    /// Returns the width of a tile, in metres.
    float tile_size() const;
    /// Returns the metres from one floor to the next.
    float storey_height() const;
    /// Returns the walking distance in metres, as a path query would get it, or `std::nullopt` if there is no path.
    std::optional<float> walking_distance(Vec3 from, Vec3 to);
    /// Lists the present actors with their names, in the order in which they arrived. Fixtures come first.
    std::vector<std::pair<std::string, AgentId>> actors() const;

    /// Plays one tick, and returns the commands that the agents gave. The rows are valid until the next step.
    std::span<const Command> step();
    /// Plays the whole number of ticks that comes nearest to `seconds`, which is from 0 to 1e9.
    void run(double seconds);
    /// Calls `Monitor::serve`, and also gives the Monitor the scene's map and story. Step only if it returns true.
    bool serve(Monitor& monitor);
    /// Not public. How many steps `run` takes.
    std::uint64_t ticks_in(double seconds) const;

    /// Takes control of an actor from its script and its movement tasks. The actor keeps moving in `direction` until
    /// you steer it again, and slides along walls. A direction shorter than 1 is slower, a zero direction stands still,
    /// and z is ignored. Throws an Error for a fixture or a removed actor.
    void steer(AgentId actor, Vec3 direction, ActorPace pace = ActorPace::walk);
    /// Makes a steered actor stop and use the nearest thing within its reach, and returns what it does. Steering the
    /// actor away interrupts the action. Throws an Error for a fixture or a removed actor.
    ActorAction interact(AgentId actor);
    /// Returns a steered actor to the interrupted step of its script. Throws an Error for a fixture or a removed actor.
    void stop_steering(AgentId actor);
    /// Returns an actor's present condition. Throws an Error for a fixture or a removed actor.
    ActorStatus status(AgentId actor);

    /// Returns the totals of the run so far.
    Summary summary() const;
    /// Lists the story since this Sandbox was created, up to 10,000 lines. Without `narrate`, it has only the problems.
    std::span<const StoryLine> story() const;
    /// Returns the recording so far, as `Recorder::save` does. Throws an Error unless `SandboxOptions::record` was set.
    std::vector<std::byte> recording() const;

    /// Returns a save of the Sandbox and its World.
    std::vector<std::byte> save() const;
    /// Saves the Sandbox and its World to a file. The file is written completely or not at all.
    void save_file(const std::string& path) const;
    /// Copies the Sandbox and its World into a snapshot, for rollback.
    void snapshot(SandboxSnapshot& into) const;
    /// Rolls the Sandbox back to a snapshot. Throws an Error in the same cases as `World::restore`.
    void restore(const SandboxSnapshot& from);

private:
    std::unique_ptr<sandbox::Stage> stage_;
};

} // namespace mindstack
