module mindstack.core;

import mindstack.std;

namespace mindstack {

Slot SlotSet::end() const {
    return words_.empty() ? 0 : static_cast<Slot>(words_.size() * word_size - std::countl_zero(words_.back()));
}

Slot SlotSet::lowest_absent() {
    if (size_ == end()) return size_;
    while (words_[first_open_word_] == ~std::uint64_t{0}) ++first_open_word_;
    return first_open_word_ * word_size + static_cast<Slot>(std::countr_zero(~words_[first_open_word_]));
}

void SlotSet::insert(Slot slot) {
    if (slot / word_size >= words_.size()) words_.resize(slot / word_size + 1);
    words_[slot / word_size] |= std::uint64_t{1} << slot % word_size;
    ++size_;
}

void SlotSet::erase(Slot slot) {
    words_[slot / word_size] &= ~(std::uint64_t{1} << slot % word_size);
    --size_;
    first_open_word_ = std::min(first_open_word_, slot / word_size);
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
}

void SlotSet::dump(Writer& out) const {
    out.write(size_, first_open_word_);
    mindstack::dump(out, words_);
}

void SlotSet::undump(Reader& in) {
    in.read(size_, first_open_word_);
    mindstack::undump(in, words_);
}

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
    for (const Cell& cell : cells_)
        if (cell.key != 0) out.write(cell.key, cell.index);
}

// The cells stay, so that a map which has been rolled back grows again without allocating.
void IndexMap::undump(Reader& in) {
    clear();
    for (auto left = in.next<std::size_t>(); left > 0; --left) {
        const auto key = in.next<std::uint64_t>();
        set(key, in.next<std::uint32_t>());
    }
}

} // namespace mindstack
