export module mindstack.space;

import mindstack.std;
import mindstack.core;

export namespace mindstack {

/// Bits of `Bodies::tags`. A slot without `live_bit` is empty, and its position means nothing.
inline constexpr std::uint64_t live_bit = std::uint64_t{1} << 63, landmark_bit = 1;

/// Two columns of one length, by Slot. Live positions are finite.
struct Bodies {
    std::span<const Vec3> positions;
    std::span<const std::uint64_t> tags;
};

/// A radius that reaches everything.
inline constexpr float any_distance = std::numeric_limits<float>::infinity();

/// (dx * dx + dy * dy) + dz * dz, with each step rounded to float. It overflows to infinity from about 1.8e19 apart.
constexpr float distance_squared(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

/// The distance test of every query, on every target.
constexpr bool is_within(Vec3 a, Vec3 b, float radius) {
    return distance_squared(a, b) < radius * radius || radius == any_distance;
}

/// Who counts as a neighbor. Radii are in the units of the positions, and not negative.
struct NeighborRule {
    float radius = 0;
    float landmark_radius = any_distance; ///< A landmark counts within either radius.
    std::uint64_t any_tags = 0;           ///< A neighbor has one of these, unless this is 0.
    std::uint64_t without_tags = 0;       ///< A neighbor has none of these.
    /// Keeps the nearest by `distance_squared`, then the lowest slots; landmarks come on top. 0 keeps all.
    std::uint32_t max_neighbors = 0;

    constexpr bool admits(std::uint64_t tags) const {
        // Without a branch on the tags, which would often be mispredicted.
        const bool lacks_wanted = any_tags != 0 && (tags & any_tags) == 0;
        return ((tags & without_tags) | std::uint64_t{lacks_wanted}) == 0;
    }
    /// Whether a live body is a neighbor of `centre`, before `max_neighbors` has its say.
    constexpr bool reaches(Vec3 centre, Vec3 position, std::uint64_t tags) const {
        const bool has_own_radius = (tags & landmark_bit) != 0 && landmark_radius > radius;
        return admits(tags) && is_within(centre, position, has_own_radius ? landmark_radius : radius);
    }
};

/// Where a list has its landmarks if it holds all of them, as most do.
enum class Landmarks : std::uint8_t {
    copied, ///< At its end.
    shared, ///< In `NeighborLists::shared`, where they cost it neither time nor memory.
};

/// Throws an Error (`limit`) if that many lists may not have that many entries.
void check_entries(std::size_t lists, std::size_t entries, std::size_t entry_limit);

/// Puts a list in rising order. No slot is in it twice.
void sort_slots(std::span<Slot> slots);

/// The answers of one `Grid::find_all`. It keeps its memory for the next.
class NeighborLists {
public:
    /// This many slots may be read from the start of any list, and past its end, so as to copy it in whole blocks.
    static constexpr std::size_t overrun = 32;

    NeighborLists() = default;
    inline explicit NeighborLists(Landmarks landmarks) : landmarks_(landmarks) {}

    /// The neighbors of `slots[query]`, without those that are shared.
    inline std::span<const Slot> operator[](std::size_t query) const {
        return {storage_.data() + lists_[query].first, lists_[query].size};
    }
    /// The rest of its neighbors: none, or all the landmarks.
    inline std::span<const Slot> shared(std::size_t query) const {
        return {shared_.data(), lists_[query].shares != 0 ? shared_.size() : 0};
    }
    /// What the lists share, whether or not any one of them does.
    inline std::span<const Slot> landmarks() const { return shared_; }
    /// The number of lists.
    inline std::size_t size() const { return lists_.size(); }
    /// The sum of their lengths, without what is shared.
    inline std::size_t entries() const { return entries_; }
    /// Replaces each neighbor `n` with `slots[n]`, as for a Grid that was given only some of the bodies.
    void translate(std::span<const Slot> slots);
    /// Takes out the neighbors that the last `translate` made `no_index`. None may follow it.
    void drop_missing();

private:
    friend class Grid;
    struct List {
        std::uint32_t first;
        std::uint32_t size : 31, shares : 1;
    };

    std::vector<List> lists_;
    std::vector<Slot> storage_, shared_;
    std::size_t entries_ = 0;
    Landmarks landmarks_ = Landmarks::copied;
};

/// Finds who is near whom. A list's order depends on the arguments of the last `build` and on the query alone, and
/// landmarks come last. Once warm, no call allocates. Before the first `build` there are no bodies.
class Grid {
public:
    /// The processor must have the target.
    explicit Grid(SimdTarget target = best_simd_target());
    Grid(Grid&&) noexcept;
    Grid& operator=(Grid&&) noexcept;
    ~Grid();

    /// Indexes the bodies. Queries go on reading the columns: after changing or moving one, build again first.
    /// `radii_in_use`, ascending and maybe empty, tells which radii to be fastest for; any other works too.
    void build(Bodies bodies, std::span<const float> radii_in_use, Jobs& jobs);

    /// Makes a list for each of `slots`, by `rules[rule_of[i]]`; an empty slot's is empty. If the entries would pass
    /// `entry_limit` (at most 2^32 - 1), it throws an Error (`limit`) and leaves `out` with no lists.
    void find_all(std::span<const Slot> slots, std::span<const std::uint16_t> rule_of,
                  std::span<const NeighborRule> rules, std::size_t entry_limit, Jobs& jobs, NeighborLists& out);

    /// Replaces the contents of `out` with the neighbors of any finite point, leaving out `self`, which may be
    /// `no_index`. Many threads may call it at once.
    void find(Vec3 centre, Slot self, const NeighborRule& rule, std::vector<Slot>& out) const;

private:
    class Index;

    std::unique_ptr<Index> index_;
};

} // namespace mindstack
