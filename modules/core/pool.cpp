module mindstack.core;

import mindstack.std;

namespace mindstack {

void IndexMap::set(std::uint64_t key, std::uint32_t index) {
    if (key == 0) return;
    if (4 * (size_ + 1) > 3 * cells_.size()) {
        const auto old = std::exchange(cells_, std::vector<Cell>(std::max<std::size_t>(8, 2 * cells_.size())));
        for (const Cell& cell : old)
            if (cell.key != 0) cells_[position_of(cell.key)] = cell;
    }
    Cell& cell = cells_[position_of(key)];
    if (cell.key == 0) ++size_;
    cell = {key, index};
}

void IndexMap::dump(Writer& out) const {
    out.write(size_);
    mindstack::dump(out, cells_);
}

void IndexMap::undump(Reader& in) {
    in.read(size_);
    mindstack::undump(in, cells_);
}

} // namespace mindstack
