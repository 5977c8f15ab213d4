export module mindstack.replay:recorder;

import mindstack.std;
import mindstack.core;
import mindstack.world;
import :backdrop;

export namespace mindstack {

struct RecorderOptions {
    /// Seconds between samples of poses and alert levels; 0 for every tick. Changes of State are taken at every tick.
    double interval = 0.1;
    /// Seconds between samples of values and relations, and between records of the scores of a Brain that keeps to its
    /// choice. Each change of activity is recorded at once, with the scores that decided it.
    double score_interval = 0.5;
    /// At least 4,096, and not counting the map. Past it the oldest quarter of the recording is dropped.
    std::size_t max_bytes = std::size_t{64} << 20;
    /// The room for trace records. It must hold all that come between two calls of `sample`.
    std::size_t trace_capacity = 100000;
    std::string title;
};

/// Records one World for the replay page, and changes no result. One thread may use it at a time. Text is UTF-8.
/// The plane of the replay is (x, y) if z is up, (x, z) if y is, and (y, z) if x is.
class Recorder {
public:
    explicit Recorder(RecorderOptions options = {});
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    ~Recorder();

    /// A backdrop of up to 2,048 by 2,048 tiles, one byte each: '#' is a wall, and anything else is floor. Columns run
    /// along the plane's first axis and rows along its second, from the first tile's outer corner at `origin`.
    /// `tile_size` is in the host's units. `light` is empty, or has a level from 0 to 1 for each tile, row by row.
    void set_map(std::span<const std::string> rows, float tile_size = 1, Vec3 origin = {},
                 std::span<const float> light = {});
    /// Adds a floor of the map's size above the others, up to 16 in all, at `height` along the up axis.
    /// `set_map` takes them away again.
    void add_floor(std::span<const std::string> rows, float height, std::span<const float> light = {});
    /// How far the page lets each agent with the tag `Lamp` shine, in the host's units. At first it is 0.
    void set_lamp_radius(float radius);
    /// The walls of the floor at `height` along the up axis, with or without a map of tiles. They replace that floor's
    /// earlier ones. There can be 16 such floors, with up to 100,000 walls each.
    void set_walls(std::span<const WallSegment> walls, float height = 0);
    /// The name that the replay shows from the next sample, in place of the agent's own label.
    void set_label(AgentId agent, std::string_view text);
    /// A line of the host's own on the replay's timeline, at the time of the latest sample.
    void add_note(std::string_view text, AgentId agent = AgentId::none);
    /// Not public. A note that takes the place of an earlier one.
    void revise_note(std::string_view earlier, std::string_view text, AgentId agent = AgentId::none);
    /// Call it after each tick. It traces every agent from the first call on, so make one before the first spawn too.
    /// That call also starts the World's own tracing, if the host never has.
    /// Throws an Error (`limit`), and starts afresh, if one sample does not fit in `max_bytes`.
    void sample(World& world);

    /// Trace records that were overwritten before a sample took them. The replay shows where.
    std::uint64_t lost_records() const;
    /// The recording so far. Recording may go on.
    std::vector<std::byte> save() const;
    /// Written whole or not at all.
    void save_file(const std::string& path) const;

private:
    class Tape;
    std::unique_ptr<Tape> tape_;
};

} // namespace mindstack
