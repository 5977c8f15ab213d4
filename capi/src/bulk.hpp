// What the bulk calls that give rows share. Like wrapper.hpp, it must be the last include.
#pragma once

#include <functional>

#include "wrapper.hpp"

namespace mindstack::capi {

using Agents = std::span<const AgentId>;

/// The caller's strided rows. Making one checks the arguments.
template <class Row>
class RowsOut {
public:
    RowsOut(Row* out, std::size_t count, std::size_t stride)
        : first_(reinterpret_cast<std::byte*>(items(out, count, "out").data())),
          step_(checked_stride<Row>(stride, "out")) {}

    /// Translates packed items into the rows from `start` on.
    template <class Item>
    void give(std::span<Item> column, std::size_t start = 0) const {
        for (std::size_t row = 0; row < column.size(); ++row) {
            Row translated;
            if constexpr (std::is_arithmetic_v<Item>)
                translated = column[row];
            else
                translated = to_c(column[row]);
            std::memcpy(first_ + (start + row) * step_, &translated, sizeof translated);
        }
    }

private:
    std::byte* first_;
    std::size_t step_;
};

/// Has `read(world, agents, column)` fill a packed column of `Item`, and spreads it over the caller's rows.
template <class Item, class Row, class Read>
mst_status get_rows(mst_world* world, const mst_agent* agents, std::size_t count, Row* out, std::size_t stride,
                    Read read, const char* function = __builtin_FUNCTION()) {
    const auto body = [&](World& it) {
        const Agents ids = ids_of(agents, count);
        const RowsOut rows(out, count, stride);
        const std::span<Item> column = room_in<Item>(world->scratch[0], count);
        Skipped skipped = std::invoke(read, it, ids, column);
        rows.give(column);
        return skipped;
    };
    return with_world(world, body, function);
}

} // namespace mindstack::capi
