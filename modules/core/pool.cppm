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
    Node& operator[](std::uint32_t index) { return (*pages_[index / page_size])[index % page_size]; }
    const Node& operator[](std::uint32_t index) const { return (*pages_[index / page_size])[index % page_size]; }

    std::uint32_t add(const Node& node) {
        std::uint32_t index = free_;
        if (index != no_index) {
            free_ = (*this)[index].next;
        } else {
            reserve(used_ + 1);
            index = used_++;
        }
        (*this)[index] = node;
        return index;
    }
    void release(std::uint32_t index) {
        (*this)[index].next = free_;
        free_ = index;
    }

    /// Releases every node, keeping the memory.
    void reset() {
        used_ = 0;
        free_ = no_index;
    }
    bool was_used() const { return used_ != 0; }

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
    std::uint32_t count(List list) const {
        std::uint32_t nodes = 0;
        each(list, [&](const Node&) { ++nodes; });
        return nodes;
    }

    void dump(Writer& out) const {
        out.write(used_, free_);
        for (std::uint32_t first = 0; first < used_; first += page_size)
            out.write_raw(&(*this)[first], bytes_from(first));
    }
    void undump(Reader& in) {
        in.read(used_, free_);
        reserve(used_);
        for (std::uint32_t first = 0; first < used_; first += page_size) {
            const auto bytes = in.read_raw(bytes_from(first));
            std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::byte*>(&(*this)[first]));
        }
    }

private:
    static constexpr std::uint32_t page_size = 128;
    using Page = std::array<Node, page_size>;

    std::size_t bytes_from(std::uint32_t first) const { return std::min(page_size, used_ - first) * sizeof(Node); }
    void reserve(std::uint32_t nodes) {
        while (pages_.size() * page_size < nodes) pages_.push_back(std::make_unique<Page>());
    }

    std::vector<std::unique_ptr<Page>> pages_;
    std::uint32_t used_ = 0;
    std::uint32_t free_ = no_index;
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
