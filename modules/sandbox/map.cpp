module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;

// A map's tiles: what stands on them, how they are lit, and what a straight line meets.
namespace mindstack::sandbox {
namespace {

/// Metres from a stair within which those on its two floors see each other.
constexpr float near_stair = 2;

float level_distance(Vec3 a, Vec3 b) { return length({a.x - b.x, a.y - b.y, 0}); }

} // namespace

/// Visits the tiles after the first that a line touches, with whether each is its last, while `visit` gives true.
template <class Visit>
void Map::trace(Vec3 from, Vec3 to, int floor, Visit visit) const {
    Tile tile = tile_of(from);
    tile.floor = floor;
    const Tile last = tile_of(to);
    const double across = std::abs(double{to.x} - from.x), down = std::abs(double{to.y} - from.y);
    const int step_x = to.x > from.x ? 1 : -1, step_y = to.y > from.y ? 1 : -1;
    const auto to_edge = [&](int at, int step, double start) {
        return std::abs((at + (step > 0 ? 1 : 0)) * double{plan_.tile_size} - start);
    };
    // One axis at a time, so that nothing slips between two walls that meet at a corner.
    while (tile.x != last.x || tile.y != last.y) {
        const bool x_first = to_edge(tile.x, step_x, from.x) * down < to_edge(tile.y, step_y, from.y) * across;
        if (tile.y == last.y || (tile.x != last.x && x_first))
            tile.x += step_x;
        else
            tile.y += step_y;
        if (!visit(tile, tile.x == last.x && tile.y == last.y)) return;
    }
}

Map::Map(Plan plan)
    : plan_(std::move(plan)), width_(static_cast<int>(plan_.floors.front().front().size())),
      height_(static_cast<int>(plan_.floors.front().size())), fixture_of_(plan_.light.size(), no_index) {
    for (const Rows& floor : plan_.floors)
        for (const std::string& row : floor) tiles_ += row;
    has_openings_ = has_storeys() || tiles_.find('+') != std::string::npos;
    for (std::uint32_t at = 0; at < plan_.fixtures.size(); ++at)
        fixture_of_[index(tile_of(plan_.fixtures[at].place))] = at;
    for (Fixture& fixture : plan_.fixtures)
        if (fixture.kind == FixtureKind::lamp) find_glow(fixture);
    shine();
    find_regions();
}

/// Every door is shut at this time, so a lamp never shines past one.
void Map::find_glow(Fixture& lamp) const {
    const Tile own = tile_of(lamp.place);
    const auto reach = static_cast<int>(plan_.lamp_radius / plan_.tile_size);
    for (Tile tile{0, own.y - reach, own.floor}; tile.y <= own.y + reach; ++tile.y)
        for (tile.x = own.x - reach; tile.x <= own.x + reach; ++tile.x) {
            if (is_wall(tile)) continue;
            const Vec3 place = centre(index(tile));
            const float outwards = distance(place, lamp.place) / plan_.lamp_radius;
            if (outwards < 1 && is_clear(lamp.place, place))
                lamp.glow.emplace_back(index(tile), 1 - outwards * outwards);
        }
}

void Map::shine() {
    light_ = plan_.light;
    for (const Fixture& lamp : plan_.fixtures)
        if (lamp.is_active)
            for (const auto& [tile, amount] : lamp.glow) light_[tile] = std::min(light_[tile] + amount, 1.0F);
}

std::span<const float> Map::own_light(std::size_t floor) const {
    const std::size_t tiles = plan_.light.size() / plan_.floors.size();
    return std::span(plan_.light).subspan(floor * tiles, tiles);
}

int Map::floor_of(Vec3 place) const {
    // A floor's own height may have been rounded down.
    constexpr double rounding = 1e-4;
    if (!has_storeys()) return 0;
    const double floor = std::floor(double{place.z} / plan_.storey_height + rounding);
    return floor > 0 ? static_cast<int>(std::min(floor, static_cast<double>(plan_.floors.size() - 1))) : 0;
}

Map::Tile Map::tile_of(Vec3 place) const {
    const auto along = [&](double metres) {
        constexpr double far = 2 * max_side;
        const double tiles = std::floor(metres / plan_.tile_size);
        return static_cast<int>(tiles > -far ? std::min(tiles, far) : -far);
    };
    return {along(place.x), along(place.y), floor_of(place)};
}

Map::Tile Map::tile_at(std::uint32_t tile) const {
    const int row = static_cast<int>(tile) / width_;
    return {static_cast<int>(tile) % width_, row % height_, row / height_};
}

Vec3 Map::centre(std::uint32_t tile) const {
    const auto [x, y, floor] = tile_at(tile);
    return {(static_cast<float>(x) + 0.5F) * plan_.tile_size, (static_cast<float>(y) + 0.5F) * plan_.tile_size,
            static_cast<float>(floor) * plan_.storey_height};
}

bool Map::is_wall(Vec3 place) const { return !is_open_space() && is_wall(tile_of(place)); }

bool Map::is_on_stair(Vec3 place) const {
    if (!has_storeys()) return false;
    const Tile tile = tile_of(place);
    return !is_wall(tile) && tiles_[index(tile)] == '^' && place.z > centre(index(tile)).z;
}

Vec3 Map::footing(Vec3 place) const {
    if (!is_on_stair(place)) return {place.x, place.y, static_cast<float>(floor_of(place)) * plan_.storey_height};
    const Vec3 foot = centre(index(tile_of(place)));
    return {foot.x, foot.y, place.z};
}

Vec3 Map::as_goal(Vec3 place) const {
    constexpr float within_reach = 0.2F;
    if (!has_storeys() || is_on_stair(place)) return place;
    return {place.x, place.y,
            static_cast<float>(floor_of({0, 0, place.z + within_reach * plan_.storey_height})) * plan_.storey_height};
}

float Map::light_at(Vec3 place) const {
    if (is_open_space()) return 1;
    const Tile tile = tile_of(place);
    return is_wall(tile) ? 1 : light_[index(tile)];
}

std::uint32_t Map::fixture_at(Vec3 place) const {
    if (plan_.fixtures.empty()) return no_index;
    const Tile tile = tile_of(place);
    return is_wall(tile) ? no_index : fixture_of_[index(tile)];
}

std::uint32_t Map::fixture_near(Vec3 place, FixtureKind kind) const {
    std::uint32_t best = no_index;
    for (std::uint32_t at = 0; at < plan_.fixtures.size(); ++at) {
        const Fixture& fixture = plan_.fixtures[at];
        if (fixture.kind == kind && floor_of(fixture.place) == floor_of(place) &&
            (best == no_index || distance(fixture.place, place) < distance(plan_.fixtures[best].place, place)))
            best = at;
    }
    return best;
}

void Map::set_active(std::uint32_t fixture, bool is_active) {
    Fixture& changed = plan_.fixtures[fixture];
    if (std::exchange(changed.is_active, is_active) != is_active && changed.kind == FixtureKind::lamp) shine();
}

void Map::doors_passed(Vec3 from, Vec3 to, std::vector<std::uint32_t>& out) const {
    if (!has_openings_) return;
    Tile left = tile_of(from);
    trace(from, to, left.floor, [&](Tile tile, bool) {
        if (!is_wall(left) && tiles_[index(left)] == '+') out.push_back(fixture_of_[index(left)]);
        left = tile;
        return true;
    });
}

Obstacles Map::obstacles(Vec3 from, Vec3 to, int floor, int most) const {
    if (is_open_space()) return {};
    const Tile first = tile_of(from);
    Obstacles met{.walls = is_wall(Tile{first.x, first.y, floor}) ? 1 : 0};
    if (met.walls >= most) return met;
    trace(from, to, floor, [&](Tile tile, bool is_last) {
        if (is_wall(tile))
            ++met.walls;
        else if (!is_last && is_shut(index(tile)))
            ++met.doors;
        return met.walls + met.doors < most;
    });
    return met;
}

bool Map::meets_wall(Vec3 from, Vec3 to) const {
    if (is_open_space()) return false;
    bool meets = is_wall(from);
    if (!meets) trace(from, to, floor_of(from), [&](Tile tile, bool) { return !(meets = is_wall(tile)); });
    return meets;
}

bool Map::is_clear(Vec3 from, Vec3 to) const {
    const float half_storey = plan_.storey_height / 2;
    if (has_storeys() && std::abs(from.z - to.z) > half_storey) return false;
    // One of them may be on a stair, so the line runs on the floor that is nearest to both.
    const Obstacles met = obstacles(from, to, floor_of({0, 0, (from.z + to.z) / 2 + half_storey}), 1);
    return met.walls + met.doors == 0;
}

bool Map::is_in_view(Vec3 from, Vec3 to) const {
    const int floor = floor_of(from), floors_up = floor_of(to) - floor;
    if (floors_up != 0)
        return floors_up == 1 ? is_seen_by_stair(from, to) : floors_up == -1 && is_seen_by_stair(to, from);
    const Obstacles met = obstacles(from, to, floor, 1);
    return met.walls + met.doors == 0;
}

/// Whoever climbs a stair is at the very middle of its tile, and is seen from afar on both of its floors.
bool Map::is_seen_by_stair(Vec3 lower, Vec3 upper) const {
    const int floor = floor_of(lower);
    return std::ranges::any_of(plan_.fixtures, [&](const Fixture& stair) {
        if (stair.kind != FixtureKind::stair_foot || floor_of(stair.place) != floor) return false;
        const float below = level_distance(lower, stair.place), above = level_distance(upper, stair.place);
        return (std::min(below, above) == 0 || std::max(below, above) <= near_stair) &&
               is_in_view(lower, stair.place) && is_in_view(upper, {stair.place.x, stair.place.y, upper.z});
    });
}

bool Map::is_passable(Vec3 from, Vec3 to, double margin) const {
    if (has_storeys() && from.z != to.z) return false;
    // The body is a square narrower than a tile, so no wall fits between the tracks of its corners.
    const auto half = static_cast<float>(margin * plan_.tile_size);
    return std::ranges::none_of(std::array<Vec3, 4>{{{half, half}, {half, -half}, {-half, half}, {-half, -half}}},
                                [&](Vec3 corner) { return meets_wall(from + corner, to + corner); });
}

} // namespace mindstack::sandbox
