// Random two-storey houses, for scenes that must hold on any map.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace houses {

constexpr int width = 30, height = 18;

/// Its floor, from `left` and `top` up to but not including `right` and `bottom`.
struct Room {
    int left = 0, top = 0, right = 0, bottom = 0;
    char shade = ',';
};

/// Divides each floor into rooms, with a way through every wall that it adds, and then furnishes them. Nothing that it
/// puts in a room stands in anyone's way, so all but the sealed room can be reached.
class Builder {
public:
    explicit Builder(std::uint64_t seed) : state_(seed) {
        for (int floor = 0; floor < 2; ++floor) {
            floors_.at(floor).assign(height, std::string(width, '#'));
            divide(floor, {1, 1, width - 1, height - 1});
            shade(floor);
        }
        if (below(3) == 0) seal_a_room(below(2));
        for (int stairs = 1 + below(2); stairs > 0; --stairs) add_stair();
        put(0, rooms_[0].front(), 'T');
        int floor = 0;
        for (const char mark : std::string_view("ABCDEFGH")) {
            // Each has a room of its own, if there are enough.
            const std::vector<Room>& rooms = rooms_.at(floor);
            put(floor, rooms[(1 + static_cast<std::size_t>(mark - 'A') / 2) % rooms.size()], mark);
            floor = 1 - floor;
        }
        for (floor = 0; floor < 2; ++floor) furnish(floor);
    }

    std::string text() const {
        std::string text = "floors = (";
        for (const auto& rows : floors_) {
            text += &rows == &floors_.front() ? "\n(" : ",\n(";
            for (const std::string& row : rows) text += (&row == &rows.front() ? "\"" : ",\n \"") + row + '"';
            text += ')';
        }
        return text + ");\n";
    }

private:
    static constexpr int least_side = 4;

    /// SplitMix64, which unlike the standard distributions gives the same house with every library.
    int below(int count) {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<int>((bits ^ (bits >> 31)) % static_cast<std::uint64_t>(count));
    }

    char& at(int floor, int x, int y) { return floors_.at(floor).at(y).at(x); }
    static bool is_plain(char tile) { return tile == '.' || tile == ',' || tile == ':'; }

    void divide(int floor, Room room) {
        const int across = room.right - room.left, down = room.bottom - room.top;
        const bool is_upright = across > down;
        const int side = is_upright ? across : down;
        if (side <= 2 * least_side + below(5)) {
            for (int y = room.top; y < room.bottom; ++y)
                for (int x = room.left; x < room.right; ++x) at(floor, x, y) = ',';
            return rooms_.at(floor).push_back(room);
        }
        const int wall = (is_upright ? room.left : room.top) + least_side + below(side - 2 * least_side);
        Room first = room, second = room;
        (is_upright ? first.right : first.bottom) = wall;
        (is_upright ? second.left : second.top) = wall + 1;
        divide(floor, first);
        divide(floor, second);
        // A long wall has two ways through, so that the house has loops.
        for (int ways = (is_upright ? down : across) > 10 ? 2 : 1; ways > 0; --ways)
            pierce(floor, room, wall, is_upright);
    }

    void pierce(int floor, const Room& room, int wall, bool is_upright) {
        const int dx = is_upright ? 1 : 0, dy = 1 - dx;
        for (;;) {
            const int x = is_upright ? wall : room.left + below(room.right - room.left);
            const int y = is_upright ? room.top + below(room.bottom - room.top) : wall;
            if (at(floor, x, y) != '#' || at(floor, x - dy, y - dx) != '#' || at(floor, x + dy, y + dx) != '#' ||
                !is_plain(at(floor, x - dx, y - dy)) || !is_plain(at(floor, x + dx, y + dy)))
                continue;
            at(floor, x, y) = below(3) == 0 ? ',' : '+';
            return;
        }
    }

    /// It also shuffles the rooms. The first, where the thief starts, is dark, and the second is dim.
    void shade(int floor) {
        std::vector<Room>& rooms = rooms_.at(floor);
        for (int left = static_cast<int>(rooms.size()); left > 1; --left)
            std::swap(rooms.at(left - 1), rooms.at(below(left)));
        for (std::size_t number = 0; number < rooms.size(); ++number) {
            Room& room = rooms[number];
            room.shade = std::string_view(":,.,:,").at(number < 2 ? number : static_cast<std::size_t>(below(6)));
            for (int y = room.top; y < room.bottom; ++y)
                for (int x = room.left; x < room.right; ++x) at(floor, x, y) = room.shade;
        }
    }

    /// Walls off a closet in the corner of a room, where that blocks no way in.
    void seal_a_room(int floor) {
        for (std::size_t number = 1; number < rooms_.at(floor).size(); ++number) {
            const auto [left, top, right, bottom, shade] = rooms_.at(floor)[number];
            bool fits = right - left >= 5 && bottom - top >= 5;
            for (int along = 0; along < 3; ++along)
                fits = fits && at(floor, left + along, top - 1) == '#' && at(floor, left - 1, top + along) == '#';
            if (!fits) continue;
            for (int along = 0; along < 3; ++along)
                at(floor, left + along, top + 2) = at(floor, left + 2, top + along) = '#';
            at(floor, left, top) = 'X';
            sealed_ = {left, top, left + 2, top + 2};
            return;
        }
    }

    /// Plain floor outside the closet, and not next to a door or anything else. What stands on it gets the same light.
    bool is_free(int floor, int x, int y) {
        if (x >= sealed_.left && x < sealed_.right && y >= sealed_.top && y < sealed_.bottom) return false;
        const std::array beside{at(floor, x - 1, y), at(floor, x + 1, y), at(floor, x, y - 1), at(floor, x, y + 1)};
        return is_plain(at(floor, x, y)) && (beside[0] == '#' ? beside[1] : beside[0]) == at(floor, x, y) &&
               std::ranges::all_of(beside, [](char tile) { return tile == '#' || is_plain(tile); });
    }

    bool is_by_wall(int floor, int x, int y) {
        return at(floor, x - 1, y) == '#' || at(floor, x + 1, y) == '#' || at(floor, x, y - 1) == '#' ||
               at(floor, x, y + 1) == '#';
    }

    void add_stair() {
        for (;;) {
            const int x = 1 + below(width - 2), y = 1 + below(height - 2);
            if (!is_free(0, x, y) || !is_free(1, x, y) || !is_by_wall(0, x, y) || is_in_doorway(0, x, y) ||
                is_in_doorway(1, x, y))
                continue;
            at(0, x, y) = '^';
            at(1, x, y) = 'v';
            return;
        }
    }

    bool is_in_doorway(int floor, int x, int y) {
        return std::ranges::none_of(rooms_.at(floor), [&](const Room& room) {
            return x >= room.left && x < room.right && y >= room.top && y < room.bottom;
        });
    }

    /// Furniture stands by a wall. A room with no free tile goes without.
    void put(int floor, const Room& room, char tile) {
        std::vector<std::pair<int, int>> free;
        for (int y = room.top; y < room.bottom; ++y)
            for (int x = room.left; x < room.right; ++x)
                if (is_free(floor, x, y) && ((tile != '&' && tile != '*') || is_by_wall(floor, x, y)))
                    free.emplace_back(x, y);
        if (free.empty()) return;
        const auto [x, y] = free.at(below(static_cast<int>(free.size())));
        at(floor, x, y) = tile;
    }

    /// Only dim rooms have lamps.
    void furnish(int floor) {
        const std::vector<Room>& rooms = rooms_.at(floor);
        for (std::size_t number = 0; number < rooms.size(); ++number) {
            const Room& room = rooms[number];
            if (room.shade == ',' && (number == 1 || below(3) != 0)) put_lamp(floor, room);
            for (int places = number < 2 ? 2 : below(3); places > 0; --places) put(floor, room, '&');
        }
    }

    /// Never within a lamp's usual radius of where the thief starts.
    void put_lamp(int floor, const Room& room) {
        const std::vector<std::string> before = floors_.at(floor);
        put(floor, room, '*');
        for (int y = 0; y < height; ++y)
            if (const std::size_t x = before.at(y).find('T');
                x != std::string::npos && has_lamp_near(floors_.at(floor), static_cast<int>(x), y))
                floors_.at(floor) = before;
    }

    static bool has_lamp_near(const std::vector<std::string>& rows, int x, int y) {
        constexpr int radius = 5;
        for (int row = std::max(y - radius, 0); row < std::min(y + radius, height); ++row)
            for (int column = std::max(x - radius, 0); column < std::min(x + radius, width); ++column)
                if (rows.at(row).at(column) == '*') return true;
        return false;
    }

    std::uint64_t state_;
    std::array<std::vector<std::string>, 2> floors_;
    std::array<std::vector<Room>, 2> rooms_;
    Room sealed_;
};

} // namespace houses

/// The text `floors = (...);` of a house of 30 by 18 tiles. The marks A, C, E and G are on the ground floor and B, D, F
/// and H upstairs, and all can be reached from T, which is in the dark. About one in three has a sealed room with an X.
inline std::string generated_house(std::uint64_t seed) { return houses::Builder(seed).text(); }
