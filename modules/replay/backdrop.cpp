module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

namespace mindstack::recording {
namespace {

constexpr std::size_t max_map_side = 2048, max_floors = 16, max_walls = 100000;

/// A byte for each tile.
std::string pack_tiles(std::span<const std::string> rows, std::span<const float> light) {
    const std::size_t columns = rows.empty() ? 0 : rows.front().size();
    if (std::max(columns, rows.size()) > max_map_side)
        throw Error(ErrorCode::limit, cat("a map has at most ", max_map_side, " rows and as many columns"));
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (rows[row].size() != columns)
            refuse_argument(
                cat("row ", row + 1, " of the map has ", rows[row].size(), " tiles, and row 1 has ", columns));
    if (!light.empty() && light.size() != columns * rows.size())
        refuse_argument(cat("the map has ", columns * rows.size(), " tiles, and ", light.size(), " light levels"));
    std::string tiles;
    for (const std::string& row : rows)
        for (const char tile : row) {
            const float level = light.empty() ? 1 : light[tiles.size()];
            if (!(level >= 0 && level <= 1)) refuse_argument("a tile's light level must be from 0 to 1");
            tiles.push_back(static_cast<char>(tile == '#' ? 255 : quantised(level, 100)));
        }
    return tiles;
}

} // namespace

void Backdrop::set_map(std::span<const std::string> rows, float tile_size, Vec3 origin, std::span<const float> light) {
    if (!is_finite(origin) || !is_finite(tile_size) || tile_size <= 0)
        refuse_argument("a map needs a finite origin, and a tile size above 0");
    tiles_ = pack_tiles(rows, light);
    columns_ = rows.empty() ? 0 : rows.front().size();
    rows_ = rows.size();
    tile_size_ = tile_size;
    origin_ = origin;
    floors_.clear();
}

void Backdrop::add_floor(std::span<const std::string> rows, float height, std::span<const float> light) {
    if (tiles_.empty()) refuse_argument("a floor needs a map below it; call set_map first");
    if (rows.size() != rows_ || rows.front().size() != columns_)
        refuse_argument(cat("a floor must have the map's ", rows_, " rows of ", columns_, " tiles"));
    if (!is_finite(height) || (!floors_.empty() && height <= floors_.back().height))
        refuse_argument("a floor's height must be finite, and above that of the floor before it");
    if (floors_.size() + 1 == max_floors)
        throw Error(ErrorCode::limit, cat("a map has at most ", max_floors, " floors"));
    floors_.push_back({height, pack_tiles(rows, light)});
}

void Backdrop::set_lamp_radius(float radius) {
    if (!is_finite(radius) || radius < 0) refuse_argument("a lamp's radius must be finite, and at least 0");
    lamp_radius_ = radius;
}

void Backdrop::set_walls(std::span<const WallSegment> walls, float height) {
    if (walls.size() > max_walls) throw Error(ErrorCode::limit, cat("a floor has at most ", max_walls, " walls"));
    if (!is_finite(height)) refuse_argument("a floor's height must be finite");
    for (std::size_t at = 0; at < walls.size(); ++at)
        if (!is_finite(walls[at].from) || !is_finite(walls[at].to))
            refuse_argument(cat("an end of wall ", at, " is not finite"));
    if (walls.empty())
        walls_.erase(height);
    else if (walls_.size() == max_floors && !walls_.contains(height))
        throw Error(ErrorCode::limit, cat("a map has at most ", max_floors, " floors"));
    else
        walls_[height].assign(walls.begin(), walls.end());
}

void Backdrop::write(Bytes& out, const Settings& settings) const {
    if (!tiles_.empty()) write_tiles(out, settings);
    for (const auto& [height, walls] : walls_) {
        Bytes body;
        body.raw(height / double{settings.units_per_metre});
        for (const WallSegment& wall : walls) write_point(write_point(body, wall.from, settings), wall.to, settings);
        out.entry(Entry::walls, body);
    }
}

void Backdrop::write_tiles(Bytes& out, const Settings& settings) const {
    const Vec3 origin = in_plane(origin_, settings.up);
    const double scale = settings.units_per_metre;
    Bytes map;
    map.count(columns_).count(rows_).raw(tile_size_ / scale).raw(origin.x / scale).raw(origin.y / scale);
    out.entry(Entry::map, {map.data + tiles_});
    for (const auto& [height, tiles] : floors_) out.entry(Entry::floor, {Bytes().raw(height / scale).data + tiles});
    if (lamp_radius_ > 0) out.entry(Entry::lamp_radius, Bytes().raw(lamp_radius_ / scale));
}

} // namespace mindstack::recording
