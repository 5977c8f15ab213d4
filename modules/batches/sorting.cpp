module mindstack.batches;

import mindstack.std;

namespace mindstack {
namespace {

// These let a Backlog and a vector be treated alike.

template <class Row>
std::span<const Row> rows_of(const Backlog<Row>& list) {
    return list.waiting();
}
template <class Row>
std::span<const Row> rows_of(const std::vector<Row>& list) {
    return list;
}

template <class Row>
void append(Backlog<Row>& list, std::span<const Row> rows) {
    for (const Row& row : rows) list.add(row);
}
template <class Row>
void append(std::vector<Row>& list, std::span<const Row> rows) {
    list.insert(list.end(), rows.begin(), rows.end());
}

/// Calls `visit(list, number)` for each of the `ordered_lists`.
template <class Visitor>
void each_list(Visitor visit) {
    std::size_t number = 0;
    std::apply([&](auto... list) { (visit(list, number++), ...); }, ordered_lists);
}

/// The same for those that are Backlogs.
template <class Visitor>
void each_backlog(Visitor visit) {
    each_list([&](auto list, std::size_t number) {
        if constexpr (requires(Outbox outbox) { (outbox.*list).limit; }) visit(list, number);
    });
}

void lift_limits(Outbox& outbox) {
    each_backlog([&](auto list, std::size_t) { (outbox.*list).limit = std::numeric_limits<std::size_t>::max(); });
}

void swap_lists(Outbox& one, Outbox& other) {
    each_list([&](auto list, std::size_t) { std::swap(one.*list, other.*list); });
}

auto sizes_of(const Outbox& outbox) {
    return std::apply([&](auto... list) { return std::array{rows_of(outbox.*list).size()...}; }, ordered_lists);
}

} // namespace

OutboxSorter::OutboxSorter() { lift_limits(spare_); }

void OutboxSorter::start(Outbox& outbox) {
    swap_lists(outbox, spare_);
    stretches_.clear();
    ends_.assign(1, {});
}

inline void OutboxSorter::end_stretch(const Sizes& sizes, Slot slot) {
    if (sizes == ends_.back()) return;
    stretches_.push_back({slot, static_cast<std::uint32_t>(stretches_.size())});
    ends_.push_back(sizes);
}

void OutboxSorter::assign(Outbox& outbox, Slot slot) {
    const Sizes sizes = sizes_of(outbox);
    end_stretch(sizes, slot);
    std::size_t all = 0, surplus = 0;
    for (const std::size_t size : sizes) all += size;
    each_backlog([&](auto list, std::size_t number) {
        surplus += sizes.at(number) - std::min(sizes.at(number), (spare_.*list).limit);
    });
    // Dropping copies all that stays, so it waits until there is as much to drop.
    constexpr std::size_t least_surplus = 1024;
    if (surplus >= least_surplus && 2 * surplus > all) drop_surplus(outbox);
}

[[gnu::noinline]] void OutboxSorter::drop_surplus(Outbox& outbox) {
    Outbox kept;
    each_backlog([&](auto list, std::size_t) { (kept.*list).limit = (spare_.*list).limit; });
    std::ranges::sort(stretches_);
    const std::vector<Sizes> ends = std::exchange(ends_, {Sizes{}});
    for (const Stretch& stretch : std::exchange(stretches_, {})) {
        each_list([&](auto list, std::size_t number) {
            append(kept.*list, stretch.part_of(rows_of(outbox.*list), ends, number));
        });
        end_stretch(sizes_of(kept), stretch.slot);
    }
    each_backlog([&](auto list, std::size_t) { (spare_.*list).dropped += std::exchange((kept.*list).dropped, 0); });
    lift_limits(kept);
    swap_lists(outbox, kept);
}

void OutboxSorter::finish(Outbox& outbox) {
    std::ranges::sort(stretches_);
    swap_lists(outbox, spare_);
    each_list([&](auto list, std::size_t number) {
        const auto rows = rows_of(spare_.*list);
        if (rows.empty()) return;
        for (const Stretch& stretch : stretches_) append(outbox.*list, stretch.part_of(rows, ends_, number));
        (spare_.*list).clear();
    });
}

} // namespace mindstack
