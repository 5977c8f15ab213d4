module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

namespace mindstack::recording {

bool NodeRecords::admits(const TraceRecord& record) {
    const Key key{record.agent, record.name.value, record.where.value};
    const Gist gist{record.detail, record.cause};
    Node& node = nodes_[key];
    if (std::exchange(node.round, round_) != round_) node.admitted.clear();
    const bool is_new = std::ranges::count(node.admitted, gist) == 0;
    if (is_new) node.admitted.push_back(node.written = gist);
    if (gist == node.written)
        overdue_.erase(key);
    else
        overdue_[key] = {++count_, record};
    return is_new;
}

void NodeRecords::allow_again() { ++round_; }

std::vector<TraceRecord> NodeRecords::take_overdue() {
    std::map<std::uint64_t, TraceRecord> in_order;
    for (const auto& [key, overdue] : std::exchange(overdue_, {})) {
        nodes_[key].written = {overdue.record.detail, overdue.record.cause};
        in_order.emplace(overdue.order, overdue.record);
    }
    std::vector<TraceRecord> records;
    records.reserve(in_order.size());
    for (const auto& entry : in_order) records.push_back(entry.second);
    return records;
}

void NodeRecords::forget_unless(const std::function<bool(AgentId)>& is_alive) {
    constexpr std::uint64_t last = ~std::uint64_t{0};
    for (auto first = nodes_.begin(); first != nodes_.end();) {
        const AgentId agent = std::get<AgentId>(first->first);
        const auto end = nodes_.upper_bound({agent, last, last});
        first = is_alive(agent) ? end : nodes_.erase(first, end);
    }
}

} // namespace mindstack::recording
