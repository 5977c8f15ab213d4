export module mindstack.sandbox;

import mindstack.std;
import mindstack.library;
export import mindstack;

namespace mindstack {
namespace sandbox {
class Stage;
}

export struct SandboxOptions {
    /// The scene's, in the library's `scenes` section. It may be empty if there is only one.
    std::string name;
    std::uint64_t seed = 0;
    std::uint32_t threads = 1;
    /// Keep a story. Like `record`, it traces the World, which takes time and changes no result.
    bool narrate = true;
    /// Keep a recording, for the replay page.
    std::optional<RecorderOptions> record;
};

/// Throws an Error with the mistakes that reading the scene shows, without making a World. For `LintOptions`.
export void check_scene(const Definitions& library, const std::string& scene);

/// What a run has come to, counted from its very start even if it was saved and resumed.
export struct Summary {
    template <class Number>
    using Table = std::map<std::string, Number, std::less<>>;

    double seconds = 0;
    std::uint64_t hash = 0; ///< The World's `state_hash`.
    Table<double> states;   ///< Agent-seconds with each State on top.
    /// The same for each state of a Machine and each behaviour of a Brain, as "State/activity".
    Table<double> activities;
    /// Always these: catches, departures, faults, hits, spottings, tasks_failed, tasks_succeeded, unknown_rows and
    /// warnings.
    Table<std::uint64_t> counts;

    friend bool operator==(const Summary&, const Summary&) = default;
};

/// One sentence of a run's story.
export struct StoryLine {
    double time = 0;
    std::vector<std::string> actors; ///< Those whom it is about.
    std::string text;
    std::string where;       ///< The "file:line" that decided it, where known.
    bool is_problem = false; ///< An Event, or something that the sandbox could not do.
};

/// Sneaking is at 0.7 of the walking speed, and only running makes footsteps.
export enum class ActorPace : std::uint8_t { walk, run, sneak };
/// What an actor can do with a stair, a hiding place, a lit lamp, or someone who is not aware of it.
export enum class ActorAction : std::uint8_t { none, climb, hide, douse, knock_out };

/// How an actor stands, for a player's HUD.
export struct ActorStatus {
    bool is_steered = false, is_hidden = false;
    std::uint32_t hits_taken = 0;
    std::uint32_t health = 0;                ///< The hits that bring it down; with 0, none do.
    ActorAction at_hand = ActorAction::none; ///< What `interact` would do.
};

/// A Sandbox at one moment, for rollback. It fits only the Sandbox that made it.
export class SandboxSnapshot {
    friend class Sandbox;
    Snapshot world_;
    Writer stage_;
};

/// A small host that plays a scene: it moves agents over a tile map, answers their tasks and senses, and runs the
/// scene's scripts. One thread may use it at a time. Units are metres, and z is up.
export class Sandbox {
public:
    /// Throws an Error with every mistake in the scene. The library need not outlive it.
    explicit Sandbox(const Library& library, const SandboxOptions& options = {});
    /// Goes on from a save, under the library's present definitions. The scene and the seed are the save's.
    Sandbox(const Library& library, std::span<const std::byte> save, const SandboxOptions& options = {});
    Sandbox(Sandbox&&) noexcept;
    Sandbox& operator=(Sandbox&&) noexcept;
    ~Sandbox();

    /// It may be read and changed between steps; leave ticking and draining it to the Sandbox.
    World& world();
    /// The scene's.
    const std::string& name() const;
    const std::string& description() const;
    /// How long the scene is meant to run, in seconds.
    double seconds() const;
    double tick_length() const;
    /// The tiles of the scene's ground floor, row by row; none in open space.
    std::span<const std::string> map() const;
    /// Those of every floor, from the ground up.
    std::span<const std::vector<std::string>> floors() const;
    float tile_size() const;
    float storey_height() const;
    /// The metres on foot, as the sandbox answers a path query; nothing if there is no way.
    std::optional<float> walking_distance(Vec3 from, Vec3 to);
    /// The agents that are there now, with their names, in the order in which they came. The doors, lamps, hiding
    /// places and stairs come first.
    std::vector<std::pair<std::string, AgentId>> actors() const;

    /// One tick. Gives the rows that the World had for its host, valid until the next step.
    std::span<const Command> step();
    /// As many steps as come nearest to `seconds`, which is from 0 to 1e9.
    void run(double seconds);
    /// `Monitor::serve` for its World, which also gives the Monitor the scene's map and story. Step only if it is true.
    bool serve(Monitor& monitor);
    /// Not public. How many steps `run` takes.
    std::uint64_t ticks_in(double seconds) const;

    // These four throw an Error for a fixture, and for an agent that has been removed.

    /// Takes the actor over from its script and its moving tasks. It keeps going that way until it is steered again,
    /// and slides along walls. A `direction` shorter than 1 is slower, zero stands still, and z is not read.
    void steer(AgentId actor, Vec3 direction, ActorPace pace = ActorPace::walk);
    /// Has a steered actor stop, and deal with the nearest thing in its reach. Steering it away breaks that off.
    ActorAction interact(AgentId actor);
    /// Its script goes on with the step that was broken off.
    void stop_steering(AgentId actor);
    ActorStatus status(AgentId actor);

    Summary summary() const;
    /// Since this Sandbox was made, up to 10,000 lines. Without `narrate` it has only the problems.
    std::span<const StoryLine> story() const;
    /// What its Recorder saves. Throws an Error without `record`.
    std::vector<std::byte> recording() const;

    std::vector<std::byte> save() const;
    /// Written whole or not at all.
    void save_file(const std::string& path) const;
    void snapshot(SandboxSnapshot& into) const;
    void restore(const SandboxSnapshot& from);

private:
    std::unique_ptr<sandbox::Stage> stage_;
};

} // namespace mindstack
