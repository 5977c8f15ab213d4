module mindstack.sandbox:map;

import mindstack.std;
import mindstack.core;

namespace mindstack::sandbox {

/// One floor's tiles, row by row.
using Rows = std::vector<std::string>;

enum class FixtureKind : std::uint8_t { door, lamp, hiding_place, stair_foot, stair_head };

/// A tile that has an agent standing for it.
struct Fixture {
    FixtureKind kind = FixtureKind::door;
    Vec3 place;
    bool is_active = true; ///< A door is shut, or a lamp is lit.
    /// The tiles that a lamp lights, and what it adds to each.
    std::vector<std::pair<std::uint32_t, float>> glow;
};

/// What a Map is made from. Its floors are of one size, and their stairs meet.
struct Plan {
    std::vector<Rows> floors;
    std::vector<float> light; ///< Each tile's own, floor by floor.
    std::vector<Fixture> fixtures;
    float tile_size = 1, storey_height = 3, lamp_radius = 5;
};

/// What a straight line passes through.
struct Obstacles {
    int walls = 0, doors = 0;
};

/// The shortest way on foot between two places.
struct Walk {
    float metres = 0;
    int shut_doors = 0;
    std::optional<Vec3> last_opening; ///< The door or the end of a stair that is nearest to where it ends.
};

/// Tiles: column x, row y, floor by floor. Everything beyond them is wall, unless there are none, and then all is open.
/// A point belongs to the floor that it is above.
class Map {
public:
    static constexpr std::size_t max_side = 512, max_floors = 8, max_fixtures = 2000;
    /// How far a lamp may shine, in tiles.
    static constexpr float max_lamp_reach = 32;
    /// How far from walls a path keeps, in tiles.
    static constexpr double clearance = 0.3;
    /// A flight of stairs takes as long as a level walk of this many times its height.
    static constexpr float stair_length = 1.5F;

    Map() = default;
    explicit Map(Plan plan);

    bool is_open_space() const { return plan_.floors.empty(); }
    bool has_storeys() const { return plan_.floors.size() > 1; }
    /// Whether it has doors or stairs, by which a sound may go round.
    bool has_openings() const { return has_openings_; }
    std::span<const Rows> floors() const { return plan_.floors; }
    /// One floor's tiles, without the lamps.
    std::span<const float> own_light(std::size_t floor) const;
    float tile_size() const { return plan_.tile_size; }
    float storey_height() const { return plan_.storey_height; }
    float lamp_radius() const { return plan_.lamp_radius; }
    int floor_of(Vec3 place) const;
    Vec3 centre(std::uint32_t tile) const;
    bool is_wall(Vec3 place) const;
    /// Whether it is part of the way up a stair.
    bool is_on_stair(Vec3 place) const;
    /// Where one stands who is at that place: on its floor, or on its stair.
    Vec3 footing(Vec3 place) const;
    /// A goal in the air, such as a misjudged noise from a stair, is on the floor below it, unless it is just under
    /// another.
    Vec3 as_goal(Vec3 place) const;
    float light_at(Vec3 place) const;

    std::span<const Fixture> fixtures() const { return plan_.fixtures; }
    /// The index of the one on that tile, or `no_index`.
    std::uint32_t fixture_at(Vec3 place) const;
    /// The nearest of that kind on the place's floor, or `no_index`.
    std::uint32_t fixture_near(Vec3 place, FixtureKind kind) const;
    /// Shuts or opens a door, and lights or puts out a lamp.
    void set_active(std::uint32_t fixture, bool is_active);
    /// Adds the doors that a body has left behind in one stride.
    void doors_passed(Vec3 from, Vec3 to, std::vector<std::uint32_t>& out) const;

    /// What a straight line touches on one floor, until it has met `most` things. A door at either end is not counted.
    Obstacles obstacles(Vec3 from, Vec3 to, int floor, int most) const;
    /// Whether a straight line touches a wall, on the floor where it starts.
    bool meets_wall(Vec3 from, Vec3 to) const;
    /// Whether no wall, floor or shut door lies between two bodies.
    bool is_clear(Vec3 from, Vec3 to) const;
    /// Whether one point can be seen from another. Between floors, that takes a stair.
    bool is_in_view(Vec3 from, Vec3 to) const;
    /// Whether a body can go straight there on the level, and keep `margin` tiles from the walls.
    bool is_passable(Vec3 from, Vec3 to, double margin = clearance) const;

    // Ways on foot: ways.cpp. A goal within a wall stands for the floor beside it.

    /// The corners of a short way, the last first; empty if there is none.
    std::vector<Vec3> find_path(Vec3 from, Vec3 to);
    /// Nothing if there is no way, or none within `longest` metres. Many from one place cost little more than one.
    std::optional<Walk> measure_walk(Vec3 from, Vec3 to, double longest = infinity);
    /// The goal itself if it is floor that can be reached, and otherwise the nearest that can.
    Vec3 nearest_reachable(Vec3 from, Vec3 to) const;
    /// A random tile of plain floor that can be reached; nothing if several draws find none.
    std::optional<Vec3> random_reachable(Vec3 from, Random& random) const;
    bool is_reachable(Vec3 from, Vec3 to) const;

private:
    struct Tile {
        int x = 0, y = 0, floor = 0;
    };
    /// A search that spreads from one tile, and can be taken further.
    struct Search {
        std::uint32_t start = no_index;
        std::vector<std::uint32_t> costs, came_from, touched;
        /// The estimate above the tile, so that no two entries tie and every library's heap gives one order.
        std::vector<std::uint64_t> open;

        void begin(std::uint32_t tile, std::size_t tiles);
        std::uint32_t pop();
        void reach(std::uint32_t tile, std::uint32_t from, std::uint32_t cost, std::uint32_t estimate);
    };

    Tile tile_of(Vec3 place) const;
    Tile tile_at(std::uint32_t tile) const;
    std::uint32_t index(Tile tile) const {
        return static_cast<std::uint32_t>((tile.floor * height_ + tile.y) * width_ + tile.x);
    }
    bool is_wall(Tile tile) const {
        return tile.x < 0 || tile.y < 0 || tile.x >= width_ || tile.y >= height_ || tiles_[index(tile)] == '#';
    }
    bool is_shut(std::uint32_t tile) const {
        return tiles_[tile] == '+' && plan_.fixtures[fixture_of_[tile]].is_active;
    }
    template <class Visit>
    void trace(Vec3 from, Vec3 to, int floor, Visit visit) const;
    bool is_seen_by_stair(Vec3 lower, Vec3 upper) const;
    void find_glow(Fixture& lamp) const;
    void shine();

    void find_regions();
    template <class Visit>
    void each_step(std::uint32_t tile, Visit visit) const;
    std::optional<std::uint32_t> floor_near(Vec3 place, std::uint32_t region) const;
    std::optional<std::pair<std::uint32_t, std::uint32_t>> ends_of_walk(Vec3 from, Vec3 to) const;
    void search(std::uint32_t start, std::uint32_t goal);
    std::vector<Vec3> find_path_between_floors(Vec3 from, Vec3 to);
    bool flood(std::uint32_t start, std::uint32_t goal, double highest_cost);

    Plan plan_;
    int width_ = 0, height_ = 0;
    bool has_openings_ = false;
    std::string tiles_;
    std::vector<float> light_;              ///< With the lamps that are lit.
    std::vector<std::uint32_t> fixture_of_; ///< For each tile.
    std::vector<std::uint32_t> regions_;    ///< Floor tiles that connect share a number, from 1.
    std::vector<std::uint16_t> steps_;      ///< For each tile, a bit for each step that leads from it.
    std::uint32_t stair_cost_ = 0;
    Search path_search_, flood_;
};

} // namespace mindstack::sandbox
