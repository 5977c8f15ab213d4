export module mindstack.core:pool;

import mindstack.std;
import :archive;
import :ids;
import :maths;

// Containers of plain data that hold indices and no pointers, so that a snapshot is a copy of their bytes.
export namespace mindstack {

template <class T>
void dump(Writer& out, const std::vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T>);
    out.write(items.size());
    out.write_raw(items.data(), items.size() * sizeof(T));
}

/// Undoes `dump`, within one process. It allocates only if `items` has never been that long.
template <class T>
void undump(Reader& in, std::vector<T>& items) {
    items.resize(in.next<std::size_t>());
    const auto bytes = in.read_raw(items.size() * sizeof(T));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::byte*>(items.data()));
}

/// A queue of the nodes of a Pool, linked by their `next`.
struct List {
    std::uint32_t first = no_index;
    std::uint32_t last = no_index;

    constexpr bool empty() const { return first == no_index; }
};

/// Nodes that stay where they are, named by index. A Node has a member `std::uint32_t next`.
template <class Node>
class Pool {
    static_assert(std::is_trivially_copyable_v<Node>);

public:
    Node& operator[](std::uint32_t index) { return pages_[index / page_size]->nodes[index % page_size]; }
    const Node& operator[](std::uint32_t index) const { return pages_[index / page_size]->nodes[index % page_size]; }

    /// Takes the lowest index that is free, so that the nodes in use gather at the start.
    std::uint32_t add(const Node& node) {
        while (taken_or_new(first_open_word_) == ~std::uint64_t{0}) ++first_open_word_;
        std::uint64_t& word = taken(first_open_word_);
        const std::uint32_t index = first_open_word_ * word_size + static_cast<std::uint32_t>(std::countr_zero(~word));
        word |= word + 1;
        ++size_;
        (*this)[index] = node;
        return index;
    }
    void release(std::uint32_t index) {
        taken(index / word_size) &= ~(std::uint64_t{1} << index % word_size);
        first_open_word_ = std::min(first_open_word_, index / word_size);
        --size_;
    }

    /// Releases every node, keeping the memory.
    void reset() {
        for (std::uint32_t word = 0; size_ != 0; ++word) size_ -= count_of(std::exchange(taken(word), 0));
        first_open_word_ = 0;
    }
    bool empty() const { return size_ == 0; }

    void push_back(List& list, std::uint32_t index) {
        (*this)[index].next = no_index;
        (list.empty() ? list.first : (*this)[list.last].next) = index;
        list.last = index;
    }
    void push_front(List& list, std::uint32_t index) {
        (*this)[index].next = list.first;
        if (list.empty()) list.last = index;
        list.first = index;
    }
    /// Takes a node out of the list that holds it, without releasing it.
    void unlink(List& list, std::uint32_t index) {
        std::uint32_t before = no_index;
        for (auto at = list.first; at != index; at = (*this)[at].next) before = at;
        (before == no_index ? list.first : (*this)[before].next) = (*this)[index].next;
        if (list.last == index) list.last = before;
    }
    /// Removes and releases the first node of a list that is not empty.
    Node pop_front(List& list) {
        const std::uint32_t index = list.first;
        const Node node = (*this)[index];
        unlink(list, index);
        release(index);
        return node;
    }
    void clear(List& list) {
        while (!list.empty()) pop_front(list);
    }
    /// The first node that matches, or `no_index`.
    template <class Predicate>
    std::uint32_t find(List list, Predicate matches) const {
        auto at = list.first;
        while (at != no_index && !matches((*this)[at])) at = (*this)[at].next;
        return at;
    }
    template <class Visitor>
    void each(List list, Visitor visit) const {
        for (auto at = list.first; at != no_index; at = (*this)[at].next) visit((*this)[at]);
    }
    /// Visits every node that is in use, whatever list holds it. `visit` may neither add nor release one.
    template <class Visitor>
    void each_in_use(Visitor visit) {
        for (std::uint32_t word = 0, left = size_; left != 0; left -= count_of(taken(word++)))
            for (std::uint64_t bits = taken(word); bits != 0; bits &= bits - 1)
                visit((*this)[word * word_size + static_cast<std::uint32_t>(std::countr_zero(bits))]);
    }
    std::uint32_t count(List list) const {
        std::uint32_t nodes = 0;
        each(list, [&](const Node&) { ++nodes; });
        return nodes;
    }

    /// Its size follows the nodes that are in use, and not the most that ever were.
    void dump(Writer& out) const {
        out.write(size_);
        for (std::uint32_t word = 0, left = size_; left != 0; left -= count_of(taken(word++))) {
            out.write(taken(word));
            each_stretch(word, [&](std::uint32_t first, std::size_t bytes) { out.write_raw(&(*this)[first], bytes); });
        }
    }
    void undump(Reader& in) {
        reset();
        for (std::uint32_t word = 0, size = in.next<std::uint32_t>(); size_ != size; size_ += count_of(taken(word++))) {
            in.read(taken_or_new(word));
            each_stretch(word, [&](std::uint32_t first, std::size_t bytes) {
                std::memcpy(static_cast<void*>(&(*this)[first]), in.read_raw(bytes).data(), bytes);
            });
        }
    }

private:
    static constexpr std::uint32_t word_size = 64, words_per_page = 2, page_size = word_size * words_per_page;
    struct Page {
        std::array<Node, page_size> nodes;
        std::array<std::uint64_t, words_per_page> taken{}; ///< A bit for each node that is in use.
    };

    static std::uint32_t count_of(std::uint64_t bits) { return static_cast<std::uint32_t>(std::popcount(bits)); }
    std::uint64_t& taken(std::uint32_t word) const {
        return pages_[word / words_per_page]->taken[word % words_per_page];
    }
    std::uint64_t& taken_or_new(std::uint32_t word) {
        if (word / words_per_page == pages_.size()) pages_.push_back(std::make_unique<Page>());
        return taken(word);
    }
    /// Calls `copy(first, bytes)` for stretches that cover a word's nodes. One with a few holes is quicker to copy
    /// whole.
    template <class Copy>
    void each_stretch(std::uint32_t word, Copy copy) const {
        std::uint64_t bits = taken(word);
        const std::uint32_t first = word * word_size,
                            reach = word_size - static_cast<std::uint32_t>(std::countl_zero(bits));
        if (2 * count_of(bits) > reach) return copy(first, reach * sizeof(Node));
        for (; bits != 0; bits &= bits - 1)
            copy(first + static_cast<std::uint32_t>(std::countr_zero(bits)), sizeof(Node));
    }

    std::vector<std::unique_ptr<Page>> pages_;
    std::uint32_t size_ = 0;
    std::uint32_t first_open_word_ = 0; ///< Those before it are full.
};

/// A set of slots, as bits. Going through it costs next to nothing for those that it lacks.
class SlotSet {
public:
    static constexpr Slot word_size = 64;

    inline std::uint32_t size() const { return size_; }
    inline bool contains(Slot slot) const {
        return slot / word_size < words_.size() && (words_[slot / word_size] >> slot % word_size & 1) != 0;
    }
    /// Whether it has all of 1 to 63 slots from `first` on.
    inline bool contains_run(Slot first, Slot count) const {
        const std::size_t word = first / word_size, last_word = (std::size_t{first} + count - 1) / word_size;
        if (last_word >= words_.size()) return false;
        const Slot shift = first % word_size;
        const std::uint64_t next = last_word != word ? words_[last_word] << (word_size - shift) : 0;
        return std::countr_zero(~(words_[word] >> shift | next)) >= static_cast<int>(count);
    }
    /// The lowest member from `slot` on, or `no_index`.
    inline Slot next(Slot slot) const {
        std::size_t word = slot / word_size;
        if (word >= words_.size()) return no_index;
        if (const std::uint64_t rest = words_[word] >> slot % word_size; rest != 0)
            return slot + static_cast<Slot>(std::countr_zero(rest));
        while (++word < words_.size())
            if (words_[word] != 0) return static_cast<Slot>(word * word_size + std::countr_zero(words_[word]));
        return no_index;
    }
    /// In rising order. `visit` may not change the set.
    template <class Visitor>
    void each(Visitor visit) const {
        for (Slot slot = next(0); slot != no_index; slot = next(slot + 1)) visit(slot);
    }
    /// One more than the highest member; 0 if there is none.
    Slot end() const;
    /// The last of them is not 0.
    inline std::span<const std::uint64_t> words() const { return words_; }

    Slot lowest_absent();
    /// The slot is not yet a member.
    void insert(Slot slot);
    /// The slot is a member.
    void erase(Slot slot);
    void dump(Writer& out) const;
    void undump(Reader& in);

private:
    std::vector<std::uint64_t> words_;
    std::uint32_t size_ = 0;
    std::uint32_t first_open_word_ = 0; ///< Those before it are full.
};

/// A map from 64-bit keys other than 0 to indices.
class IndexMap {
public:
    /// The key's index, or `no_index`.
    inline std::uint32_t find(std::uint64_t key) const {
        return cells_.empty() ? no_index : cells_[position_of(key)].index;
    }
    inline std::uint32_t find(Symbol name) const { return find(name.value); }
    void set(std::uint64_t key, std::uint32_t index);
    inline void set(Symbol name, std::size_t index) { set(name.value, static_cast<std::uint32_t>(index)); }
    /// Keeps the memory.
    inline void clear() {
        if (std::exchange(size_, 0) != 0) std::ranges::fill(cells_, Cell{});
    }

    void dump(Writer& out) const;
    void undump(Reader& in);

private:
    struct Cell {
        std::uint64_t key = 0;
        std::uint32_t index = no_index;
    };

    inline std::size_t position_of(std::uint64_t key) const {
        const std::size_t mask = cells_.size() - 1;
        std::size_t at = mix(key) & mask;
        while (cells_[at].key != key && cells_[at].key != 0) at = (at + 1) & mask;
        return at;
    }

    std::vector<Cell> cells_;
    std::size_t size_ = 0;
};

} // namespace mindstack
