module mindstack.mind;

import mindstack.std;

namespace mindstack {

Recollection recollection_of(const Storage& storage, Recollection held) {
    if (held.agent == AgentId::none || storage.agents.is_alive(held.agent)) return held;
    const std::uint32_t departure = storage.departures.index.find(static_cast<std::uint64_t>(held.agent));
    if (!held.position && departure != no_index) held.position = storage.departures.positions[departure];
    held.agent = AgentId::none;
    return held;
}

Recollection recall(const Storage& storage, Slot slot, Symbol entry) {
    const auto entries = storage.chunk_of(slot).entries.of(slot);
    const auto found = std::ranges::find(entries, entry, &BlackboardEntry::name);
    return found == entries.end() ? Recollection{} : recollection_of(storage, found->held);
}

void note_departure(Storage& storage, Slot slot) {
    Departures& departures = storage.departures;
    departures.index.set(static_cast<std::uint64_t>(storage.agents.id(slot)),
                         static_cast<std::uint32_t>(departures.positions.size()));
    departures.positions.push_back(storage.agents.positions[slot]);
}

void settle_departures(Storage& storage) {
    if (storage.departures.positions.empty()) return;
    storage.each_chunk([&](Slot first) {
        auto& entries = storage.chunk_of(first).entries;
        for (Slot slot = first; !entries.is_unused() && slot < first + Chunk::slots; ++slot)
            for (BlackboardEntry& entry : entries.of(slot)) entry.held = recollection_of(storage, entry.held);
    });
    storage.departures.index.clear();
    storage.departures.positions.clear();
}

float relation_of(const Storage& storage, Slot slot, AgentId other, Symbol name) {
    const auto relations = storage.chunk_of(slot).relations.of(slot);
    const auto key = Relation{other, name}.key();
    const auto found = std::ranges::lower_bound(relations, key, {}, &Relation::key);
    return found != relations.end() && found->key() == key && storage.agents.is_alive(other) ? found->number : 0;
}

std::optional<Stance> Storage::personal_stance(Slot own, AgentId other) const {
    const auto number = static_cast<std::uint8_t>(relation_of(*this, own, other, {}));
    return number == 0 ? std::nullopt : std::optional(static_cast<Stance>(number - 1));
}

bool write_relation(Storage& storage, Slot slot, const Relation& relation) {
    SlotLists<Relation>& lists = storage.chunk_of(slot).relations;
    const auto place = [&] { return std::ranges::lower_bound(lists.of(slot), relation.key(), {}, &Relation::key); };
    if (const auto found = place(); found != lists.of(slot).end() && found->key() == relation.key()) {
        found->number = relation.number;
        if (relation.number == 0) lists.erase(slot, *found);
        return true;
    }
    if (relation.number == 0) return true;
    // The list is about to need more room just when its length is a power of two.
    static_assert(std::has_single_bit(Relation::most));
    if (std::has_single_bit(lists.of(slot).size()))
        lists.erase_if(slot, [&](const Relation& old) { return !storage.agents.is_alive(old.other); });
    if (lists.of(slot).size() == Relation::most) return false;
    lists.insert(slot, static_cast<std::size_t>(place() - lists.of(slot).begin()), relation);
    return true;
}

bool is_in_force(const Storage& storage, const Rest& rest) {
    return storage.now < rest.until && (!rest.target || storage.agents.is_alive(*rest.target));
}

std::optional<double> end_of_rest(const Storage& storage, Slot slot, Symbol state, Symbol part,
                                  std::optional<AgentId> target) {
    for (const Rest& rest : storage.chunk_of(slot).rests.of(slot))
        if (rest.target == target && rest.part == part && rest.state == state && is_in_force(storage, rest))
            return rest.until;
    return std::nullopt;
}

void Ties::remember(Symbol entry, AgentId agent, const std::optional<Vec3>& position) {
    if (!thinker_.accepts("a blackboard's entry", 0, position)) return;
    const Recollection held{thinker_.storage().agents.if_alive(agent), position, thinker_.storage().now};
    auto& entries = thinker_.chunk().entries;
    entries.erase_if(thinker_.slot(), [&](const BlackboardEntry& old) { return old.name == entry; });
    if (!held.empty()) entries.push_back(thinker_.slot(), {entry, held});
    thinker_.own().note_change();
    thinker_.trace(TraceKind::remember, entry, {}, held.empty() ? 0 : 1, held.agent, position.value_or(Vec3{}));
}

bool Ties::write(const Relation& relation) {
    if (!thinker_.storage().agents.is_alive(relation.other)) return false;
    thinker_.own().note_change();
    if (write_relation(thinker_.storage(), thinker_.slot(), relation)) return true;
    thinker_.report(EventKind::refused,
                    cat("the agent already has ", Relation::most, " relations; set one to 0 to make room"));
    return false;
}

void Ties::set_relation(AgentId other, Symbol name, double number) {
    if (thinker_.accepts("a relation", std::abs(number) <= std::numeric_limits<float>::max() ? number : infinity) &&
        write({other, name, static_cast<float>(number)}))
        thinker_.trace(TraceKind::relation, name, {}, number, other);
}

void Ties::set_stance(AgentId other, std::optional<Stance> stance) {
    if (stance > Stance::enemy) return thinker_.report(EventKind::refused, "the stance is not one of those listed");
    if (!write({other, {}, as_relation(stance)})) return;
    thinker_.own().note_new_stance();
    const std::size_t word = stance ? static_cast<std::size_t>(*stance) : stance_words.size();
    thinker_.trace(TraceKind::relation, {}, words::personal_stances[word].symbol, 0, other);
    if (stance == Stance::friendly && thinker_.has_faculties() && thinker_.faculties().memory.enemy == other)
        thinker_.alert().set_enemy(AgentId::none);
}

void Ties::rest(Symbol state, Symbol part, std::optional<AgentId> target, double seconds) {
    const Storage& storage = thinker_.storage();
    const Rest added{state, part, target, storage.now + nearly(seconds)};
    if (!is_in_force(storage, added)) return;
    SlotLists<Rest>& rests = thinker_.chunk().rests;
    const Slot slot = thinker_.slot();
    rests.erase_if(slot, [&](const Rest& old) {
        return !is_in_force(storage, old) || (old.state == added.state && old.part == part && old.target == target);
    });
    if (rests.of(slot).size() == Rest::most)
        rests.erase(slot, *std::ranges::min_element(rests.of(slot), {}, &Rest::until));
    rests.push_back(slot, added);
}

void Ties::clear() {
    thinker_.chunk().entries.clear(thinker_.slot());
    thinker_.chunk().relations.clear(thinker_.slot());
    thinker_.chunk().rests.clear(thinker_.slot());
}

} // namespace mindstack
