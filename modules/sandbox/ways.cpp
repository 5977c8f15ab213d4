module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;

// Ways on foot over a map: whether there is one, how long it is, and its corners.
namespace mindstack::sandbox {
namespace {

constexpr std::uint32_t straight_cost = 10, diagonal_cost = 14, unvisited = 0xffffffff;

struct Stride {
    int across = 0, down = 0, up = 0;
};
/// In the order of the bits of `Map::steps_`.
constexpr std::array<Stride, 10> strides{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0, 1}, {0, 0, -1}}};

constexpr auto later = [](std::uint64_t a, std::uint64_t b) { return a > b; };

} // namespace

void Map::Search::begin(std::uint32_t tile, std::size_t tiles) {
    costs.resize(tiles, unvisited);
    came_from.resize(tiles);
    for (const std::uint32_t old : touched) costs[old] = unvisited;
    start = tile;
    costs[start] = 0;
    touched.assign(1, start);
    open.assign(1, start);
}

std::uint32_t Map::Search::pop() {
    std::ranges::pop_heap(open, later);
    const auto tile = static_cast<std::uint32_t>(open.back());
    open.pop_back();
    return tile;
}

void Map::Search::reach(std::uint32_t tile, std::uint32_t from, std::uint32_t cost, std::uint32_t estimate) {
    if (std::exchange(costs[tile], cost) == unvisited) touched.push_back(tile);
    came_from[tile] = from;
    open.push_back(std::uint64_t{cost + estimate} << 32 | tile);
    std::ranges::push_heap(open, later);
}

template <class Visit>
void Map::each_step(std::uint32_t tile, Visit visit) const {
    for (unsigned bits = steps_[tile]; bits != 0; bits &= bits - 1) {
        const auto [across, down, up] = strides[static_cast<std::size_t>(std::countr_zero(bits))];
        const std::uint32_t level_cost = across != 0 && down != 0 ? diagonal_cost : straight_cost;
        visit(tile + index({across, down, up}), up != 0 ? stair_cost_ : level_cost);
    }
}

void Map::find_regions() {
    stair_cost_ = static_cast<std::uint32_t>(
        std::ceil(static_cast<float>(straight_cost) * stair_length * plan_.storey_height / plan_.tile_size));
    steps_.assign(tiles_.size(), 0);
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        const auto [x, y, floor] = tile_at(tile);
        for (std::size_t bit = 0; bit < strides.size() && tiles_[tile] != '#'; ++bit) {
            const auto [across, down, up] = strides[bit];
            // A diagonal step may not cut a corner.
            const bool leads = up != 0 ? has_storeys() && tiles_[tile] == (up > 0 ? '^' : 'v')
                                       : !is_wall(Tile{x + across, y + down, floor}) &&
                                             !is_wall(Tile{x + across, y, floor}) && !is_wall(Tile{x, y + down, floor});
            if (leads) steps_[tile] |= static_cast<std::uint16_t>(1U << bit);
        }
    }
    regions_.assign(tiles_.size(), 0);
    std::vector<std::uint32_t> frontier;
    for (std::uint32_t first = 0; first < regions_.size(); ++first) {
        if (regions_[first] != 0 || tiles_[first] == '#') continue;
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

std::optional<std::uint32_t> Map::floor_near(Vec3 place, std::uint32_t region) const {
    const Tile own = tile_of(place);
    const int reach = is_wall(own) ? 1 : 0;
    std::optional<std::uint32_t> best;
    for (Tile tile{0, own.y - reach, own.floor}; tile.y <= own.y + reach; ++tile.y)
        for (tile.x = own.x - reach; tile.x <= own.x + reach; ++tile.x)
            if (!is_wall(tile) && regions_[index(tile)] == region &&
                (!best || distance(centre(index(tile)), place) < distance(centre(*best), place)))
                best = index(tile);
    return best;
}

/// The first and last tiles of a way, if there is one.
std::optional<std::pair<std::uint32_t, std::uint32_t>> Map::ends_of_walk(Vec3 from, Vec3 to) const {
    if (is_wall(from)) return std::nullopt;
    const std::uint32_t start = index(tile_of(from));
    const auto goal = floor_near(to, regions_[start]);
    return goal ? std::optional(std::pair(start, *goal)) : std::nullopt;
}

bool Map::is_reachable(Vec3 from, Vec3 to) const { return is_open_space() || ends_of_walk(from, to).has_value(); }

/// A*, between two tiles of one region.
void Map::search(std::uint32_t start, std::uint32_t goal) {
    const auto estimate = [&, end = tile_at(goal)](std::uint32_t tile) {
        const auto apart = [](int a, int b) { return static_cast<std::uint32_t>(std::abs(a - b)); };
        const auto [x, y, floor] = tile_at(tile);
        const std::uint32_t across = apart(x, end.x), down = apart(y, end.y), both = std::min(across, down);
        return straight_cost * (std::max(across, down) - both) + diagonal_cost * both +
               stair_cost_ * apart(floor, end.floor);
    };
    Search& found = path_search_;
    for (found.begin(start, tiles_.size()); !found.open.empty();) {
        const std::uint32_t tile = found.pop();
        if (tile == goal) return;
        each_step(tile, [&](std::uint32_t next, std::uint32_t step) {
            if (const std::uint32_t cost = found.costs[tile] + step; cost < found.costs[next])
                found.reach(next, tile, cost, estimate(next));
        });
    }
}

std::vector<Vec3> Map::find_path(Vec3 from, Vec3 to) {
    if (is_on_stair(from) || is_on_stair(to)) return find_path_between_floors(from, to);
    if (is_passable(from, to)) return {to};
    const auto ends = ends_of_walk(from, to);
    if (!ends) return {};
    const auto [start, goal] = *ends;
    search(start, goal);

    std::vector<Vec3> points;
    if (is_passable(centre(goal), to)) points.push_back(to);
    for (std::uint32_t tile = goal; tile != start; tile = path_search_.came_from[tile]) points.push_back(centre(tile));
    points.push_back(centre(start));

    // Pulls the string tight: a point is kept only if the one after it cannot be reached straight.
    std::vector<Vec3> corners;
    for (std::size_t at = points.size(); at-- > 0;)
        if (at == 0 || !is_passable(corners.empty() ? from : corners.back(), points[at - 1]))
            corners.push_back(points[at]);
    std::ranges::reverse(corners);
    return corners;
}

/// For a way that starts or ends on a stair. It is found from that stair's foot, and then cut short.
std::vector<Vec3> Map::find_path_between_floors(Vec3 from, Vec3 to) {
    const auto off_stair = [&](Vec3 place) { return is_on_stair(place) ? centre(index(tile_of(place))) : place; };
    const auto is_above = [](Vec3 high, Vec3 low) { return high.x == low.x && high.y == low.y && high.z > low.z; };
    const Vec3 start = off_stair(from), goal = off_stair(to);
    if (start == goal) return {to};
    std::vector<Vec3> corners = find_path(start, goal);
    if (corners.empty()) return corners;
    if (start != from) {
        if (corners.back() == start) corners.pop_back();
        if (corners.empty() || !is_above(corners.back(), start)) corners.push_back(start);
    }
    if (goal == to) return corners;
    if (is_above(corners.size() > 1 ? corners[1] : from, goal))
        corners.front() = to;
    else
        corners.insert(corners.begin(), to);
    return corners;
}

/// Dijkstra's search, which goes on from where it stopped if the start is the same. Says whether the goal is that near.
bool Map::flood(std::uint32_t start, std::uint32_t goal, double highest_cost) {
    if (flood_.start != start) flood_.begin(start, tiles_.size());
    while (!flood_.open.empty()) {
        const auto next_cost = static_cast<std::uint32_t>(flood_.open.front() >> 32);
        if (next_cost >= flood_.costs[goal] || next_cost > highest_cost) break;
        const std::uint32_t tile = flood_.pop();
        if (next_cost != flood_.costs[tile]) continue;
        each_step(tile, [&](std::uint32_t next, std::uint32_t step) {
            if (next_cost + step < flood_.costs[next]) flood_.reach(next, tile, next_cost + step, 0);
        });
    }
    return flood_.costs[goal] != unvisited && flood_.costs[goal] <= highest_cost;
}

std::optional<Walk> Map::measure_walk(Vec3 from, Vec3 to, double longest) {
    const auto ends = ends_of_walk(from, to);
    const float metres_per_cost = plan_.tile_size / straight_cost;
    if (!ends || !flood(ends->first, ends->second, longest / metres_per_cost)) return std::nullopt;
    const auto [start, goal] = *ends;
    Walk walk{.metres = std::max(static_cast<float>(flood_.costs[goal]) * metres_per_cost, distance(from, to))};
    for (std::uint32_t tile = goal; tile != start; tile = flood_.came_from[tile]) {
        const bool ends_stair = tile_at(tile).floor != tile_at(flood_.came_from[tile]).floor;
        if (tile != goal && is_shut(tile)) ++walk.shut_doors;
        if (!walk.last_opening && (ends_stair || tiles_[tile] == '+')) walk.last_opening = centre(tile);
    }
    return walk;
}

Vec3 Map::nearest_reachable(Vec3 from, Vec3 to) const {
    if (is_open_space()) return to;
    if (is_wall(from)) return from;
    if (const auto ends = ends_of_walk(from, to)) return is_wall(to) ? centre(ends->second) : footing(to);
    const std::uint32_t region = regions_[index(tile_of(from))];
    // The goal's floor comes first, since a place straight below it may be a long way from it.
    for (const int floor : {floor_of(to), floor_of(from)}) {
        std::optional<Vec3> best;
        for (std::uint32_t tile = index({0, 0, floor}); tile < index({0, 0, floor + 1}); ++tile)
            if (regions_[tile] == region && (!best || distance(centre(tile), to) < distance(*best, to)))
                best = centre(tile);
        if (best) return *best;
    }
    return from;
}

std::optional<Vec3> Map::random_reachable(Vec3 from, Random& random) const {
    constexpr int draws = 64;
    for (int left = is_open_space() || is_wall(from) ? 0 : draws; left > 0; --left) {
        const std::uint32_t tile = random.below(static_cast<std::uint32_t>(tiles_.size()));
        if (regions_[tile] == regions_[index(tile_of(from))] && fixture_of_[tile] == no_index) return centre(tile);
    }
    return std::nullopt;
}

} // namespace mindstack::sandbox
