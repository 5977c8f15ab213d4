module mindstack.sandbox;

import mindstack.std;
import :parts;

namespace mindstack::sandbox {
namespace {

constexpr std::uint32_t straight_cost = 10, diagonal_cost = 14, unvisited = 0xffffffff;

} // namespace

template <class Visit>
void Map::each_step(std::uint32_t tile, Visit visit) const {
    const int x = static_cast<int>(tile) % width_, y = static_cast<int>(tile) / width_;
    for (int down = -1; down <= 1; ++down)
        for (int across = -1; across <= 1; ++across)
            // A diagonal step may not cut a corner.
            if ((across != 0 || down != 0) && !is_wall(Tile{x + across, y + down}) && !is_wall(Tile{x + across, y}) &&
                !is_wall(Tile{x, y + down}))
                visit(index({x + across, y + down}), across != 0 && down != 0 ? diagonal_cost : straight_cost);
}

Map::Map(std::vector<std::string> rows, std::vector<float> light, float tile_size)
    : rows_(std::move(rows)), light_(std::move(light)), tile_size_(tile_size),
      width_(static_cast<int>(rows_.front().size())), regions_(light_.size()) {
    std::vector<std::uint32_t> frontier;
    for (std::uint32_t first = 0; first < regions_.size(); ++first) {
        if (regions_[first] != 0 || is_wall(centre(first))) continue;
        regions_[first] = first + 1;
        for (frontier = {first}; !frontier.empty();) {
            const std::uint32_t tile = frontier.back();
            frontier.pop_back();
            each_step(tile, [&](std::uint32_t next, std::uint32_t) {
                if (std::exchange(regions_[next], first + 1) == 0) frontier.push_back(next);
            });
        }
    }
}

Map::Tile Map::tile_of(Vec3 place) const {
    const auto along = [&](double metres) {
        constexpr double far = 2 * max_side;
        const double tiles = std::floor(metres / tile_size_);
        return static_cast<int>(tiles > -far ? std::min(tiles, far) : -far);
    };
    return {along(place.x), along(place.y)};
}

Vec3 Map::centre(std::uint32_t tile) const {
    const int x = static_cast<int>(tile) % width_, y = static_cast<int>(tile) / width_;
    return Vec3{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0} * tile_size_;
}

bool Map::is_wall(Tile tile) const {
    return tile.x < 0 || tile.y < 0 || tile.x >= width_ || tile.y >= static_cast<int>(rows_.size()) ||
           rows_[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)] == '#';
}

bool Map::is_wall(Vec3 place) const { return !is_open_space() && is_wall(tile_of(place)); }

float Map::light_at(Vec3 place) const { return is_open_space() || is_wall(place) ? 1 : light_[index(tile_of(place))]; }

int Map::walls_between(Vec3 from, Vec3 to, int most) const {
    if (is_open_space()) return 0;
    Tile tile = tile_of(from);
    const Tile last = tile_of(to);
    const double across = std::abs(double{to.x} - from.x), down = std::abs(double{to.y} - from.y);
    const int step_x = to.x > from.x ? 1 : -1, step_y = to.y > from.y ? 1 : -1;
    const auto to_edge = [&](int at, int step, double start) {
        return std::abs((at + (step > 0 ? 1 : 0)) * double{tile_size_} - start);
    };
    int walls = is_wall(tile) ? 1 : 0;
    // One axis at a time, so that nothing slips between two walls that meet at a corner.
    while (walls < most && (tile.x != last.x || tile.y != last.y)) {
        const bool x_first = to_edge(tile.x, step_x, from.x) * down < to_edge(tile.y, step_y, from.y) * across;
        if (tile.y == last.y || (tile.x != last.x && x_first))
            tile.x += step_x;
        else
            tile.y += step_y;
        walls += is_wall(tile) ? 1 : 0;
    }
    return walls;
}

bool Map::is_passable(Vec3 from, Vec3 to, double margin) const {
    // The body is a square narrower than a tile, so no wall fits between the tracks of its corners.
    const auto half = static_cast<float>(margin * tile_size_);
    return std::ranges::all_of(std::array<Vec3, 4>{{{half, half}, {half, -half}, {-half, half}, {-half, -half}}},
                               [&](Vec3 corner) { return walls_between(from + corner, to + corner) == 0; });
}

std::optional<std::uint32_t> Map::floor_near(Vec3 place, std::uint32_t region) const {
    const Tile own = tile_of(place);
    const int reach = is_wall(own) ? 1 : 0;
    std::optional<std::uint32_t> best;
    for (Tile tile{0, own.y - reach}; tile.y <= own.y + reach; ++tile.y)
        for (tile.x = own.x - reach; tile.x <= own.x + reach; ++tile.x)
            if (!is_wall(tile) && regions_[index(tile)] == region &&
                (!best || distance(centre(index(tile)), place) < distance(centre(*best), place)))
                best = index(tile);
    return best;
}

/// A*, between two tiles of one region.
void Map::search(std::uint32_t start, std::uint32_t goal) {
    const auto estimate = [&, width = static_cast<std::uint32_t>(width_)](std::uint32_t tile) {
        const auto apart = [](std::uint32_t a, std::uint32_t b) { return std::max(a, b) - std::min(a, b); };
        const std::uint32_t across = apart(tile % width, goal % width), down = apart(tile / width, goal / width);
        return straight_cost * apart(across, down) + diagonal_cost * std::min(across, down);
    };
    costs_.assign(regions_.size(), unvisited);
    came_from_.resize(regions_.size());
    costs_[start] = 0;
    // The estimate above the tile, so that no two entries tie and every library's heap gives one order.
    std::vector<std::uint64_t> open{start};
    const auto later = [](std::uint64_t a, std::uint64_t b) { return a > b; };
    while (!open.empty()) {
        std::ranges::pop_heap(open, later);
        const auto tile = static_cast<std::uint32_t>(open.back());
        open.pop_back();
        if (tile == goal) return;
        each_step(tile, [&](std::uint32_t next, std::uint32_t cost) {
            if (costs_[tile] + cost >= costs_[next]) return;
            costs_[next] = costs_[tile] + cost;
            came_from_[next] = tile;
            open.push_back(std::uint64_t{costs_[next] + estimate(next)} << 32 | next);
            std::ranges::push_heap(open, later);
        });
    }
}

std::vector<Vec3> Map::find_path(Vec3 from, Vec3 to) {
    if (is_passable(from, to)) return {to};
    if (is_wall(from)) return {};
    const std::uint32_t start = index(tile_of(from));
    const auto goal = floor_near(to, regions_[start]);
    if (!goal) return {};
    search(start, *goal);

    std::vector<Vec3> points;
    if (is_passable(centre(*goal), to)) points.push_back(to);
    for (std::uint32_t tile = *goal; tile != start; tile = came_from_[tile]) points.push_back(centre(tile));
    points.push_back(centre(start));

    // Pulls the string tight: a point is kept only if the one after it cannot be reached straight.
    std::vector<Vec3> corners;
    for (std::size_t at = points.size(); at-- > 0;)
        if (at == 0 || !is_passable(corners.empty() ? from : corners.back(), points[at - 1]))
            corners.push_back(points[at]);
    std::ranges::reverse(corners);
    return corners;
}

} // namespace mindstack::sandbox
