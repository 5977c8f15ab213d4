module mindstack.agents;

import mindstack.std;

namespace mindstack {
namespace {

template <class T>
void move_to_end(std::vector<T>& to, std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

} // namespace

std::string Event::to_string() const {
    std::string text = file.empty() ? "" : line == 0 ? cat(file, ": ") : cat(file, ':', line, ": ");
    text += cat(event_kind_words.at(static_cast<std::size_t>(kind)), ": ", message);
    if (agent == AgentId::none) return text;
    return cat(text, " (agent ", static_cast<std::uint64_t>(agent), key != 0 ? cat(", key ", key) : "",
               state.empty() ? "" : ", in ", state, ')');
}

void Outbox::take_from(Outbox& later) {
    static_assert(field_count<Outbox> == 14,
                  "A new field needs a place here, and in is_settled if the Commit empties it.");
    commands.take_from(later.commands);
    queries.take_from(later.queries);
    events.take_from(later.events);
    sounds.take_from(later.sounds);
    transitions.take_from(later.transitions);
    move_to_end(held_queries, later.held_queries);
    move_to_end(envelopes, later.envelopes);
    move_to_end(writes, later.writes);
    move_to_end(removals, later.removals);
    move_to_end(trace, later.trace);
    move_to_end(claims, later.claims);
    move_to_end(world_writes, later.world_writes);
    move_to_end(spawns, later.spawns);
    if (later.new_names.empty()) return;
    new_names.add_all(later.new_names);
    later.new_names = {};
}

} // namespace mindstack
