// Makes up the arguments of C calls, and the buffers for their results.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include "choices.hpp"
#include "promises.hpp"

namespace fuzz::c_api {

class Caller {
public:
    Caller(Choices& in, Promises& promises) : in_(in), promises_(promises) {}

    mst_agent agent() {
        const mst_agent known = agents[agents.size() - 1 - in_.below(agents.size())];
        return in_.rarely() ? in_.among<mst_agent>({known + (1ULL << 32), known + 1, ~0ULL, 1ULL << 32, 1}) : known;
    }
    std::vector<mst_agent> some_agents() {
        std::vector<mst_agent> chosen(in_.among({1, 1, 1, 2, 3, 0}));
        for (mst_agent& one : chosen) one = agent();
        return chosen;
    }
    mst_payload payload() {
        if (in_.below(2) == 0) return {};
        return {agent(), agent(), in_.among<mst_incident>({0, 1, 2, ~0ULL}), in_.number(), in_.vector(), in_.below(3)};
    }
    mst_arguments arguments() {
        if (in_.below(2) == 0) return {};
        return {in_.name({"", "fast"}), in_.number(), agent(), in_.vector(), in_.below(3)};
    }
    /// For a bulk call: `count` rows in memory that ends with the last, and their stride.
    template <class Row, class Make>
    std::pair<std::vector<Row>, std::size_t> rows(std::size_t count, Make make) {
        const std::size_t step = in_.among({1, 1, 2});
        std::vector<Row> made(count == 0 ? 0 : (count - 1) * step + 1);
        for (std::size_t row = 0; row < count; ++row) made[row * step] = make();
        return {std::move(made), in_.rarely() ? 1 : step * sizeof(Row)};
    }
    /// Calls a function that gives a list, and keeps what it gave.
    template <class Item, class Function, class... Arguments>
    mst_status list_into(std::vector<Item>& kept, std::size_t room, Function function, Arguments... arguments) {
        std::vector<Item> out(in_.rarely() ? in_.below(3) : room);
        std::size_t count = 0;
        const mst_status status = function(arguments..., out.data(), out.size(), in_.or_null(&count));
        if (status != MST_OK || out.empty()) return status;
        promises_.expect(count <= out.size(), "a list fits its buffer");
        out.resize(count);
        kept = std::move(out);
        return status;
    }
    template <class Item, class Function, class... Arguments>
    mst_status list(Function function, Arguments... arguments) {
        std::vector<Item> kept;
        return list_into(kept, 4096 / sizeof(Item), function, arguments...);
    }
    template <class Out, class Function, class... Arguments>
    mst_status get(Function function, Arguments... arguments) {
        Out out{};
        return function(arguments..., in_.or_null(&out));
    }
    template <class Out, class Function, class... Arguments>
    mst_status get_sized(Function function, Arguments... arguments) {
        Out out{};
        return function(arguments..., in_.or_null(&out), sizeof out);
    }
    template <class Row, class Function, class... Arguments>
    mst_status get_rows(Function function, mst_world* world, Arguments... arguments) {
        const auto chosen = some_agents();
        auto [out, stride] = rows<Row>(chosen.size(), [] { return Row{}; });
        return function(world, chosen.data(), chosen.size(), arguments..., out.data(), stride);
    }
    template <class Row, class Function, class... Arguments>
    mst_status set_rows(Function function, mst_world* world, Arguments... arguments) {
        const auto chosen = some_agents();
        const auto [given, stride] = rows<Row>(chosen.size(), [&] {
            if constexpr (std::is_same_v<Row, mst_vec3>)
                return in_.vector();
            else
                return in_.number<Row>();
        });
        return function(world, chosen.data(), chosen.size(), arguments..., given.data(), stride);
    }

    std::vector<mst_agent> agents{0}; ///< Every id so far, of either World, live or stale.

private:
    Choices& in_;
    Promises& promises_;
};

} // namespace fuzz::c_api
