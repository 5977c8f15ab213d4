module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import :map;
import :scene;

// Reading a scene's `map` or `floors`.
namespace mindstack::sandbox {
namespace {

using plist::Fields;
using plist::Value;

/// Nothing for a tile that is not plain floor.
std::optional<float> light_of(char tile) {
    switch (tile) {
    case '.':
    case ' ': return 1.0F;
    case ',': return 0.4F;
    case ':': return 0.1F;
    default: return std::nullopt;
    }
}

/// The place of a tile within its quoted row.
Location tile_location(const Value& row, std::size_t column) {
    Location where = row.where;
    if (where.column != 0) where.column += static_cast<std::uint32_t>(column + 1);
    return where;
}

class MapReader {
public:
    MapReader(const Fields& fields, Places& marks, Diagnostics& found)
        : fields_(fields), marks_(marks), found_(found), has_floors_(fields.find("floors") != nullptr) {}

    Map read() {
        plan_.tile_size = fields_.real("tile_size", 1, {.lowest = 0.1, .highest = 1000});
        plan_.storey_height = fields_.real("storey_height", 3, {.lowest = 2, .highest = 100});
        plan_.lamp_radius = fields_.real("lamp_radius", 5, {.lowest = 0, .highest = 1e5, .above_lowest = true});
        gather_floors();
        if (floors_.empty() || !check_rows()) return {};
        for (std::size_t floor = 0; floor < floors_.size(); ++floor) {
            Rows& rows = plan_.floors.emplace_back();
            for (const Value& row : floors_[floor]) {
                for (std::size_t x = 0; x < row.text.size(); ++x) read_tile({x, rows.size(), floor});
                rows.push_back(row.text);
            }
        }
        check_fixtures();
        return found_.failed() ? Map() : Map(std::move(plan_));
    }

private:
    struct Tile {
        std::size_t x = 0, y = 0, floor = 0;
    };

    const Location& where() const { return fields_.where(has_floors_ ? "floors" : "map"); }

    /// A wall for whatever is off the map.
    char at(Tile tile) const {
        if (tile.floor >= floors_.size() || tile.y >= floors_[tile.floor].size()) return '#';
        const std::string& row = floors_[tile.floor][tile.y].text;
        return tile.x < row.size() ? row[tile.x] : '#';
    }

    /// In a `map`, a 'v' is a mark like any other letter.
    std::optional<FixtureKind> fixture_of(char tile) const {
        const std::size_t kind = std::string_view(has_floors_ ? "+*&^v" : "+*&^").find(tile);
        return kind == std::string_view::npos ? std::nullopt : std::optional(static_cast<FixtureKind>(kind));
    }

    bool is_mark(char tile) const {
        return ((tile >= 'a' && tile <= 'z') || (tile >= 'A' && tile <= 'Z') || (tile >= '0' && tile <= '9')) &&
               !fixture_of(tile);
    }

    void gather_floors() {
        if (const auto rows = fields_.items("map"); !rows.empty()) floors_.push_back(rows);
        if (has_floors_ && fields_.find("map") != nullptr)
            return found_.error(where(), "give 'map' or 'floors', not both");
        if (fields_.items("floors").size() > Map::max_floors)
            return found_.error(where(), cat("a scene has at most ", Map::max_floors, " floors"));
        for (const Value& floor : fields_.items("floors")) {
            if (!floor.is_array() || floor.items.empty())
                found_.error(floor.where, "each floor must be a list of rows, as a 'map' is");
            else if (!floors_.empty() && floor.items.size() != floors_.front().size())
                found_.error(floor.where, cat("this floor has ", floor.items.size(), " rows, and the ground floor has ",
                                              floors_.front().size()));
            else
                floors_.emplace_back(floor.items);
        }
    }

    bool check_rows() {
        const std::size_t width = floors_.front().front().text.size();
        if (std::max(width, floors_.front().size()) > Map::max_side) {
            found_.error(where(), cat("a map has at most ", Map::max_side, " tiles each way"));
            return false;
        }
        for (const std::span<const Value> floor : floors_)
            for (const Value& row : floor) check_row(row, width);
        return !found_.failed();
    }

    void check_row(const Value& row, std::size_t width) {
        const auto odd = std::ranges::find_if(
            row.text, [&](char tile) { return tile != '#' && !light_of(tile) && !is_mark(tile) && !fixture_of(tile); });
        if (!row.is_string() || row.text.empty())
            found_.error(row.where, "each row of the map must be a string of tiles");
        else if (odd != row.text.end())
            found_.error(tile_location(row, static_cast<std::size_t>(odd - row.text.begin())),
                         "this is not a tile; use '#' for a wall, '.', ',' or ':' for floor, a letter or digit for a "
                         "mark, '+' for a door, '*' for a lamp, '&' for a hiding place, and '^' and 'v' for a stair");
        else if (row.text.size() != width)
            found_.error(row.where,
                         cat("the map is ragged: this row has ", row.text.size(), " tiles, and the first has ", width));
    }

    /// A mark or a fixture hides its floor, so it is lit like the floor to its left, or else to its right. If it is a
    /// fixture or stands beside one, the rows before and after it come next.
    float own_light(Tile tile) const {
        const auto [x, y, floor] = tile;
        const std::array row{at(tile), at({x - 1, y, floor}), at({x + 1, y, floor})};
        for (const char near : row)
            if (const auto light = light_of(near)) return *light;
        if (std::ranges::none_of(row, [&](char near) { return fixture_of(near).has_value(); })) return 1;
        return light_of(at({x, y - 1, floor})).value_or(light_of(at({x, y + 1, floor})).value_or(1));
    }

    void read_tile(Tile tile) {
        const auto [x, y, floor] = tile;
        const char letter = at(tile);
        const auto refuse = [&](const std::string& why) {
            found_.error(tile_location(floors_[tile.floor][tile.y], tile.x), why);
        };
        const Vec3 centre{(static_cast<float>(x) + 0.5F) * plan_.tile_size,
                          (static_cast<float>(y) + 0.5F) * plan_.tile_size,
                          static_cast<float>(floor) * plan_.storey_height};
        plan_.light.push_back(own_light(tile));
        if (is_mark(letter) && !marks_.try_emplace(std::string(1, letter), centre).second)
            refuse(cat("the mark '", letter, "' is already on the map"));
        const auto kind = fixture_of(letter);
        if (!kind) return;
        plan_.fixtures.push_back({*kind, centre});
        if (letter == '^' && at({x, y, floor + 1}) != 'v')
            refuse("this stair needs a 'v' on the same tile of the floor above");
        if (letter == 'v' && at({x, y, floor - 1}) != '^')
            refuse("this stair needs a '^' on the same tile of the floor below");
    }

    void check_fixtures() {
        if (plan_.fixtures.size() > Map::max_fixtures)
            found_.error(where(), cat("a scene has at most ", Map::max_fixtures,
                                      " doors, lamps, hiding places and ends of stairs"));
        if (std::ranges::count(plan_.fixtures, FixtureKind::lamp, &Fixture::kind) != 0 &&
            plan_.lamp_radius > Map::max_lamp_reach * plan_.tile_size)
            found_.error(fields_.where("lamp_radius"),
                         cat("'lamp_radius' is at most ", double{Map::max_lamp_reach}, " tiles"));
    }

    const Fields& fields_;
    Places& marks_;
    Diagnostics& found_;
    bool has_floors_;
    std::vector<std::span<const Value>> floors_;
    Plan plan_;
};

} // namespace

Map read_map(const Fields& fields, Places& marks, Diagnostics& found) { return MapReader(fields, marks, found).read(); }

} // namespace mindstack::sandbox
