module mindstack.agents;

import mindstack.std;

namespace mindstack {
namespace {

template <class T>
void move_to_end(std::vector<T>& to, std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

template <class Row>
void move_to_end(Backlog<Row>& to, Backlog<Row>& from) {
    to.take_from(from);
}

} // namespace

std::string Event::place() const { return file.empty() || line == 0 ? file : cat(file, ':', line); }

std::string Event::to_string() const {
    std::string text = file.empty() ? "" : cat(place(), ": ");
    text += cat(event_kind_words.at(static_cast<std::size_t>(kind)), ": ", message);
    if (agent == AgentId::none) return text;
    return cat(text, " (", label.empty() ? cat("agent ", static_cast<std::uint64_t>(agent)) : label,
               key != 0 ? cat(", key ", key) : "", state.empty() ? "" : ", in ", state, ')');
}

void Outbox::take_from(Outbox& later) {
    static_assert(field_count<Outbox> == std::tuple_size_v<decltype(ordered_lists)> + 2,
                  "A new field needs a place in ordered_lists, and in is_settled if the Commit empties it.");
    std::apply([&](auto... list) { (move_to_end(this->*list, later.*list), ...); }, ordered_lists);
    move_to_end(writes, later.writes);
    if (later.new_names.empty()) return;
    new_names.add_all(later.new_names);
    later.new_names = {};
}

} // namespace mindstack
