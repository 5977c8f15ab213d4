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

template <class Row>
void lift_limit(Backlog<Row>& list) {
    list.limit = std::numeric_limits<std::size_t>::max();
}
template <class Row>
void lift_limit(std::vector<Row>& /*list*/) {}

/// Calls `visit(list, number)` for each of the `ordered_lists`.
template <class Visitor>
void each_list(Visitor visit) {
    std::size_t number = 0;
    std::apply([&](auto... list) { (visit(list, number++), ...); }, ordered_lists);
}

} // namespace

OutboxSorter::OutboxSorter() {
    each_list([&](auto list, std::size_t) { lift_limit(spare_.*list); });
}

void OutboxSorter::start(Outbox& outbox) {
    each_list([&](auto list, std::size_t) { std::swap(outbox.*list, spare_.*list); });
    stretches_.clear();
    ends_.assign(1, {});
}

void OutboxSorter::assign(const Outbox& outbox, Slot slot) {
    Sizes sizes{};
    each_list([&](auto list, std::size_t number) { sizes.at(number) = rows_of(outbox.*list).size(); });
    if (sizes == ends_.back()) return;
    stretches_.push_back({slot, static_cast<std::uint32_t>(stretches_.size())});
    ends_.push_back(sizes);
}

void OutboxSorter::finish(Outbox& outbox) {
    std::ranges::sort(stretches_);
    each_list([&](auto list, std::size_t number) {
        std::swap(outbox.*list, spare_.*list);
        const auto rows = rows_of(spare_.*list);
        if (rows.empty()) return;
        for (const Stretch& stretch : stretches_) {
            const std::size_t first = ends_[stretch.number].at(number), end = ends_[stretch.number + 1].at(number);
            append(outbox.*list, rows.subspan(first, end - first));
        }
        (spare_.*list).clear();
    });
}

} // namespace mindstack
