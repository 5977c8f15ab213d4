export module mindstack.replay:backdrop;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :format;

export namespace mindstack {

/// A wall for the replay or the debugger to draw, given by its two ends in the host's units. Their heights are ignored.
struct WallSegment {
    Vec3 from, to;
};

} // namespace mindstack

export namespace mindstack::recording {

/// The map that a recording is shown on. Its calls are the Recorder's of the same names, and refuse bad arguments.
class Backdrop {
public:
    void set_map(std::span<const std::string> rows, float tile_size, Vec3 origin, std::span<const float> light);
    void add_floor(std::span<const std::string> rows, float height, std::span<const float> light);
    void set_lamp_radius(float radius);
    void set_walls(std::span<const WallSegment> walls, float height);

    inline bool empty() const { return tiles_.empty() && walls_.empty(); }
    inline bool has_floors() const { return !floors_.empty() || walls_.size() > 1; }
    /// Adds its entries, if it has any.
    void write(Bytes& out, const Settings& settings) const;

private:
    struct Floor {
        float height = 0;
        std::string tiles;
    };

    void write_tiles(Bytes& out, const Settings& settings) const;

    std::size_t columns_ = 0, rows_ = 0;
    float tile_size_ = 1, lamp_radius_ = 0;
    Vec3 origin_;
    std::string tiles_;
    std::vector<Floor> floors_;                       ///< Those above the map, from the lowest.
    std::map<float, std::vector<WallSegment>> walls_; ///< By the height of their floor.
};

} // namespace mindstack::recording
