export module mindstack.replay:recorder;

import mindstack.std;
import mindstack.core;
import mindstack.world;
import :backdrop;

export namespace mindstack {

/// Options for a Recorder.
struct RecorderOptions {
    /// The seconds between samples of positions, facings and alert levels, or 0 for every tick. Changes of State are
    /// recorded in every tick.
    double interval = 0.1;
    /// The seconds between samples of values and relations, and of a Brain's scores while its choice is unchanged. Each
    /// change of activity is recorded at once, with the scores that decided it.
    double score_interval = 0.5;
    /// When the recording exceeds this size, not counting the map, its oldest quarter is dropped. At least 4,096.
    std::size_t max_bytes = std::size_t{64} << 20;
    /// The most trace records that are kept between two calls of `Recorder::sample`. Any more are lost.
    std::size_t trace_capacity = 100000;
    std::string title; ///< The title that the replay shows.
};

/// Records one World, so that the replay page can show what happened. Recording does not change what the agents do.
/// Only one thread may use a Recorder at a time, and its text is UTF-8. The replay shows the plane (x, y) if z is up,
/// (x, z) if y is up, and (y, z) if x is up.
class Recorder {
public:
    /// Creates a Recorder with an empty recording. Throws an Error if an option is out of range.
    explicit Recorder(RecorderOptions options = {});
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    ~Recorder();

    /// Sets a tile map for the replay to draw, of up to 2,048 by 2,048 tiles. Each byte of `rows` is a tile: '#' is a
    /// wall, and anything else is floor. Columns run along the plane's first axis and rows along its second, from the
    /// first tile's outer corner at `origin`. `tile_size` is in the host's units. `light` is empty, or has a level from
    /// 0 to 1 for each tile, row by row.
    void set_map(std::span<const std::string> rows, float tile_size = 1, Vec3 origin = {},
                 std::span<const float> light = {});
    /// Adds a floor above those that the map has, at `height` along the up axis. It has the size of the map, and its
    /// `rows` and `light` are as for `set_map`, which removes the added floors. A map can have 16 floors.
    void add_floor(std::span<const std::string> rows, float height, std::span<const float> light = {});
    /// Sets how far the replay draws the light of each agent with the tag `Lamp`, in the host's units. It starts at 0.
    void set_lamp_radius(float radius);
    /// Sets the walls to draw on the floor at `height` along the up axis, and replaces that floor's earlier walls. You
    /// can use walls with or without a tile map. There can be 16 floors, with up to 100,000 walls each.
    void set_walls(std::span<const WallSegment> walls, float height = 0);
    /// Sets the name that the replay shows for an agent from the next sample on, instead of the agent's own label.
    void set_label(AgentId agent, std::string_view text);
    /// Adds your own line of text to the replay's timeline, at the time of the latest sample.
    void add_note(std::string_view text, AgentId agent = AgentId::none);
    /// Not public. A note that takes the place of an earlier one.
    void revise_note(std::string_view earlier, std::string_view text, AgentId agent = AgentId::none);
    /// Records the World. Call it after each tick. Agents are traced from the first call on, so also call it once
    /// before the first spawn. That first call starts the World's own tracing too, unless the host has ever started it.
    /// If one sample is larger than `max_bytes`, the call throws an Error (`limit`), and the recording starts again.
    void sample(World& world);

    /// Returns how many trace records were overwritten before they were sampled. The replay shows where they are
    /// missing. If it is not 0, raise `trace_capacity`.
    std::uint64_t lost_records() const;
    /// Returns the recording so far. You can continue recording afterwards.
    std::vector<std::byte> save() const;
    /// Saves the recording so far to a file. The file is written completely or not at all.
    void save_file(const std::string& path) const;

private:
    class Tape;
    std::unique_ptr<Tape> tape_;
};

} // namespace mindstack
