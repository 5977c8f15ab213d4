module;
#include "kernels/cells.hpp"
module mindstack.space;

import mindstack.std;
import mindstack.core;
import :parts;

namespace mindstack::space {
namespace {

static_assert(sizeof(Vec3) == 3 * sizeof(float) && live_bit >> 63 == 1 && landmark_bit == 1, "the kernels rely on it");

/// A processor follows too few streams to fetch the next place in every bin by itself.
constexpr std::size_t records_ahead = 6;

cells::Columns columns_of(Bodies bodies, std::size_t begin, std::size_t end) {
    return {reinterpret_cast<const float*>(bodies.positions.data() + begin), bodies.tags.data() + begin, end - begin};
}

/// How far to shift keys below `keys` to be left with at most `bins` values.
std::uint32_t shift_for(std::uint32_t keys, std::uint32_t bins) {
    std::uint32_t shift = 0;
    while (((keys - 1) >> shift) >= bins) ++shift;
    return shift;
}

/// Makes keys wrap around a table in proportion to the members, however vast their box is.
void wrap(cells::Layout& layout, std::uint32_t members) {
    layout.keys = std::bit_ceil(2 * std::min(members, 1U << 29));
    layout.mask = layout.keys - 1;
    // Powers of the plastic number's inverse spread a lattice of rows evenly around the table.
    const std::uint32_t inner = static_cast<std::uint32_t>(0.7548776662 * layout.keys) | 1;
    const std::uint32_t outer = static_cast<std::uint32_t>(0.5698402910 * layout.keys) | 1;
    layout.stride[layout.axes[0]] = 1;
    layout.stride[layout.axes[1]] = inner;
    layout.stride[layout.axes[2]] = outer;
    layout.clear_width = layout.keys;
    for (std::uint32_t across = 0; across < cells::clear_rows; ++across) {
        for (std::uint32_t up = across == 0 ? 1 : 0; up < cells::clear_rows; ++up) {
            for (const std::uint32_t gap : {across * inner + up * outer, across * inner - up * outer})
                layout.clear_width = std::min({layout.clear_width, gap & layout.mask, -gap & layout.mask});
        }
    }
}

} // namespace

cells::Survey TableBuilder::survey(Bodies bodies, Jobs& jobs) {
    const Pieces pieces(bodies.tags.size(), jobs);
    cells::Survey* const parts = surveys_.prepare(pieces.size());
    pieces.run(jobs, [&](std::uint32_t piece, std::size_t begin, std::size_t end) {
        parts[piece] = kernels_.survey(columns_of(bodies, begin, end));
    });
    cells::Survey whole = parts[0];
    for (const cells::Survey& part : std::span(parts + 1, pieces.size() - 1)) {
        for (int axis = 0; axis < 3; ++axis) {
            whole.low[axis] = std::min(whole.low[axis], part.low[axis]);
            whole.high[axis] = std::max(whole.high[axis], part.high[axis]);
        }
        whole.members += part.members;
        whole.landmarks += part.landmarks;
    }
    return whole;
}

cells::Layout TableBuilder::lay_out(const cells::Survey& survey, float cell_size) const {
    cells::Layout layout{.axes = {0, 1, 2}, .keys = 1, .mask = ~std::uint32_t{0}};
    if (survey.members <= few_members) return layout;
    std::ranges::copy(survey.low, layout.low);
    std::ranges::copy(survey.high, layout.high);
    const auto extent = [&](std::uint32_t axis) { return double{survey.high[axis]} - survey.low[axis]; };
    std::ranges::sort(layout.axes, {}, [&](std::uint32_t axis) { return std::pair(-extent(axis), axis); });
    // Fewer rows to visit outweigh the candidates that a thin axis would rule out.
    for (const std::uint32_t axis : layout.axes) layout.scale[axis] = extent(axis) > 2 * cell_size ? 1 / cell_size : 0;

    // Shorter cells along a row trim its run to the query at no cost but a longer table.
    for (const float cuts : {4.0F, 2.0F}) {
        layout.scale[layout.axes[0]] = cuts / cell_size;
        std::int32_t low[4], high[4];
        kernels_.locate(layout, survey.low, low);
        kernels_.locate(layout, survey.high, high);
        std::copy_n(low, 3, layout.origin);
        const double most_keys = std::min(8.0 * survey.members / cuts, 0x1p30);
        double keys = 1;
        for (const std::uint32_t axis : layout.axes) {
            layout.stride[axis] = static_cast<std::uint32_t>(std::min(keys, most_keys));
            keys *= high[axis] - low[axis] + 1;
        }
        if (keys > most_keys) continue;
        layout.keys = static_cast<std::uint32_t>(keys);
        return layout;
    }
    wrap(layout, survey.members);
    return layout;
}

// Two counting sorts, first into bins of nearby keys and then within each, keep every random access in the cache and
// give threads separate work.
void TableBuilder::build(Bodies bodies, const cells::Survey& survey, float cell_size, Jobs& jobs, CellTable& table) {
    table.cell_size = std::clamp(cell_size, 1e-20F, 1e30F);
    const cells::Layout layout = lay_out(survey, table.cell_size);
    // The odd number of cache lines between columns keeps them from competing for the same cache sets.
    const std::size_t column = (((survey.members + cells::overrun) / per_cache_line + 1) | 1) * per_cache_line;
    float* const coordinates = table.coordinates.prepare(3 * column);
    table.view = {layout,
                  survey.members,
                  table.starts.prepare(layout.keys + 1),
                  {coordinates, coordinates + column, coordinates + 2 * column},
                  table.slots.prepare(column)};
    for (std::size_t axis = 0; axis < 3; ++axis)
        std::fill_n(coordinates + axis * column + survey.members, cells::overrun, 0.0F);
    std::fill_n(table.slots.data() + survey.members, cells::overrun, no_index);

    const std::size_t count = bodies.tags.size();
    const std::uint32_t shift = shift_for(layout.keys, std::clamp(survey.members / 1024, 1U, 512U));
    const std::uint32_t bins = ((layout.keys - 1) >> shift) + 1; // One more takes the slots that are no members.
    std::uint32_t* const keys = table.keys.prepare(count);
    table.key_spacing = 1 / static_cast<float>(layout.keys);
    binning_.sort(
        count, bins + 1, jobs,
        [&](std::size_t begin, std::size_t end) {
            kernels_.make_keys(layout, columns_of(bodies, begin, end), bins << shift, keys + begin);
        },
        [keys, shift](std::size_t slot) { return keys[slot] >> shift; },
        [keys, positions = bodies.positions.data(),
         records = records_.prepare(count + records_ahead)](std::size_t slot, std::uint32_t at) {
            __builtin_prefetch(records + at + records_ahead, 1);
            records[at] = {positions[slot].x, positions[slot].y, positions[slot].z, static_cast<Slot>(slot),
                           keys[slot]};
        });

    table.starts.data()[0] = 0;
    Pieces(survey.members, jobs).run(jobs, [&](std::uint32_t, std::size_t begin, std::size_t end) {
        // A bin belongs to the piece that holds its start; the last piece also takes the empty bins at the end.
        for (std::uint32_t bin = 0; bin < bins; ++bin) {
            const std::uint32_t start = binning_.start(bin);
            if (start >= begin && (start < end || end == survey.members)) sort_bin(bin, shift, table);
        }
    });
}

void TableBuilder::sort_bin(std::uint32_t bin, std::uint32_t shift, CellTable& table) const {
    const std::span<const Record> records(records_.data() + binning_.start(bin),
                                          records_.data() + binning_.start(bin + 1));
    // Each key's cursor ends up at the start of the next key, which is where it is stored.
    std::uint32_t* const cursors = table.starts.data() + 1;
    const std::span own(cursors + (bin << shift), cursors + std::min((bin + 1) << shift, table.view.layout.keys));
    const std::ptrdiff_t column = table.view.coordinates[1] - table.view.coordinates[0];
    float *const xs = table.coordinates.data(), *const ys = xs + column, *const zs = ys + column;
    Slot* const slots = table.slots.data();

    std::ranges::fill(own, 0);
    std::uint32_t total = binning_.start(bin);
    for (std::size_t first = 0; first < records.size(); first += per_cache_line) {
        // The columns are about to be written out of order, which the processor cannot foresee.
        for (const float* const values : {xs, ys, zs}) __builtin_prefetch(values + total + first, 1);
        __builtin_prefetch(slots + total + first, 1);
        for (const Record& record : records.subspan(first, std::min(per_cache_line, records.size() - first)))
            ++cursors[record.key];
    }
    for (std::uint32_t& cursor : own) total += std::exchange(cursor, total);
    for (const Record record : records) {
        const std::uint32_t at = cursors[record.key]++;
        xs[at] = record.x;
        ys[at] = record.y;
        zs[at] = record.z;
        slots[at] = record.slot;
    }
}

float guess_cell_size(Bodies bodies, std::uint32_t members) {
    if (members <= few_members) return 1;
    constexpr std::size_t samples = 64;
    std::array<std::array<float, samples>, 3> sampled{};
    for (std::size_t slot = 0, seen = 0, taken = 0; taken < samples; ++slot) {
        if (!is_member(bodies.tags[slot]) || seen++ != taken * members / samples) continue;
        sampled[0][taken] = bodies.positions[slot].x;
        sampled[1][taken] = bodies.positions[slot].y;
        sampled[2][taken++] = bodies.positions[slot].z;
    }
    std::array<double, 3> extents{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::ranges::sort(sampled[axis]);
        extents[axis] = 2 * (double{sampled[axis][samples * 3 / 4]} - sampled[axis][samples / 4]);
    }
    const auto cells_at = [&](double size) {
        return std::max(1.0, extents[0] / size) * std::max(1.0, extents[1] / size) * std::max(1.0, extents[2] / size);
    };
    double size = std::min(std::ranges::max(extents), 1e30);
    if (size == 0) return 1;
    while (16 * cells_at(size) < members) size /= 2;
    return static_cast<float>(size);
}

} // namespace mindstack::space
