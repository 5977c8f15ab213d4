module mindstack.world;

import mindstack.std;
import :calls;

// The host's reading and writing of blackboards, world values, relations and claims.
namespace mindstack {
namespace {

std::uint32_t declared(const Storage& storage, const NameList& known, std::string_view kind, Name name) {
    const std::uint32_t number = known.find(name.symbol);
    if (number == no_index) refuse_argument(unknown_name(known, storage.names, kind, text_of(storage, name)));
    return number;
}

void require_entry(const Storage& storage, Name entry) {
    declared(storage, storage.blueprint.entry_names, entry_kind, entry);
}

void require_relation(const Storage& storage, Name name) {
    declared(storage, storage.blueprint.relation_names, "relation", name);
}

std::uint32_t world_index(const Storage& storage, Name name) {
    return declared(storage, storage.blueprint.world_names, "world value", name);
}

void require_a_row_for_each(std::span<const Name> names, std::size_t rows) {
    if (names.size() != rows) refuse_argument(cat("there are ", names.size(), " names, but ", rows, " numbers"));
}

std::vector<Symbol> listed(const NameList& names) {
    std::vector<Symbol> symbols(names.size());
    for (std::uint32_t at = 0; at < names.size(); ++at) symbols[at] = names[at];
    return symbols;
}

/// The agents of a bulk call about pairs, with none in the rows whose other agent has been removed. They are copied to
/// `spare` only if there is such a row.
std::span<const AgentId> of_live_pairs(const Population& population, std::span<const AgentId> agents,
                                       std::span<const AgentId> others, std::vector<AgentId>& spare) {
    require_same_length(agents.size(), others.size());
    for (std::size_t row = 0; row < agents.size(); ++row) {
        if (population.is_alive(others[row])) continue;
        if (spare.empty()) spare.assign(agents.begin(), agents.end());
        spare[row] = AgentId::none;
    }
    return spare.empty() ? agents : spare;
}

template <class T, class Read>
Skipped gather_pairs(const Population& population, std::span<const AgentId> agents, std::span<const AgentId> others,
                     std::span<T> out, Read read) {
    require_same_length(agents.size(), out.size());
    std::vector<AgentId> spare;
    const std::span<const AgentId> kept = of_live_pairs(population, agents, others, spare);
    std::ranges::fill(out, T{});
    return each_alive(population, kept, [&](std::size_t row, Slot slot) { out[row] = read(slot, others[row]); });
}

/// Goes through the rows in order, as the writing will. `is_set(row)` says whether a row's number is not 0.
template <class IsSet>
void require_room(const Storage& storage, std::span<const AgentId> agents, std::span<const AgentId> others, Symbol name,
                  IsSet is_set) {
    std::unordered_map<AgentId, std::size_t> counts;
    std::map<std::pair<AgentId, AgentId>, bool> written;
    each_alive(storage.agents, agents, [&](std::size_t row, Slot slot) {
        const auto kept = storage.chunk_of(slot).relations.of(slot);
        if (kept.size() + agents.size() <= Relation::most) return;
        const auto [count, is_first] = counts.try_emplace(agents[row]);
        if (is_first) count->second = relations_of(storage, slot).size();
        bool& was_set =
            written.try_emplace({agents[row], others[row]}, relation_of(storage, slot, others[row], name) != 0)
                .first->second;
        count->second += (is_set(row) ? 1 : 0) - (std::exchange(was_set, is_set(row)) ? 1 : 0);
        if (count->second > Relation::most)
            throw Error(ErrorCode::limit, cat(storage.agents.describe(agents[row]), " can keep at most ",
                                              Relation::most, " relations; set some to 0 to make room"));
    });
}

} // namespace

std::vector<Symbol> World::blackboard_names() const { return listed(gate_.storage().blueprint.entry_names); }
std::vector<Symbol> World::world_value_names() const { return listed(gate_.storage().blueprint.world_names); }
std::vector<Symbol> World::relation_names() const { return listed(gate_.storage().blueprint.relation_names); }

Recollection World::recall(AgentId agent, Name entry) const {
    Recollection held;
    recall(just(gate_.storage(), agent), entry, {&held, 1});
    return held;
}

Skipped World::recall(std::span<const AgentId> agents, Name entry, std::span<Recollection> out) const {
    const Storage& storage = gate_.storage();
    require_entry(storage, entry);
    return gather(storage.agents, agents, out,
                  [&](Slot slot) { return mindstack::recall(storage, slot, entry.symbol); });
}

void World::remember(AgentId agent, Name entry, AgentId subject, const std::optional<Vec3>& position) {
    remember(just(gate_.storage(), agent), entry, std::array{Recollection{subject, position}});
}

Skipped World::remember(std::span<const AgentId> agents, Name entry, std::span<const Recollection> rows) {
    const Storage& storage = gate_.storage();
    require_entry(storage, entry);
    check_rows(storage.agents, agents, rows, "remembered position", "finite",
               [](const Recollection& row) { return !row.position || is_finite(*row.position); });
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, agents, [&](std::size_t row, Thinker& thinker) {
            thinker.ties().remember(entry.symbol, rows[row].agent, rows[row].position);
        });
    });
}

double World::world_value(Name name) const {
    const Storage& storage = gate_.columns();
    return storage.world_values[world_index(storage, name)];
}

void World::world_values(std::span<const Name> names, std::span<double> out) const {
    require_a_row_for_each(names, out.size());
    for (std::size_t row = 0; row < names.size(); ++row) out[row] = world_value(names[row]);
}

void World::set_world_value(Name name, double number) { set_world_values({&name, 1}, {&number, 1}); }

void World::set_world_values(std::span<const Name> names, std::span<const double> numbers) {
    gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        require_a_row_for_each(names, numbers.size());
        for (std::size_t row = 0; row < names.size(); ++row) {
            world_index(storage, names[row]);
            if (!is_finite(numbers[row]))
                refuse_argument(cat("the world value '", text_of(storage, names[row]), "' must be finite"));
        }
        for (std::size_t row = 0; row < names.size(); ++row)
            storage.world_values[world_index(storage, names[row])] = numbers[row];
    });
}

float World::relation(AgentId agent, AgentId other, Name name) const {
    float number = 0;
    relations(just(gate_.storage(), agent), just(gate_.storage(), other), name, {&number, 1});
    return number;
}

Skipped World::relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                         std::span<float> out) const {
    const Storage& storage = gate_.storage();
    require_relation(storage, name);
    return gather_pairs(storage.agents, agents, others, out,
                        [&](Slot slot, AgentId other) { return relation_of(storage, slot, other, name.symbol); });
}

void World::set_relation(AgentId agent, AgentId other, Name name, float number) {
    set_relations(just(gate_.storage(), agent), just(gate_.storage(), other), name, {&number, 1});
}

Skipped World::set_relations(std::span<const AgentId> agents, std::span<const AgentId> others, Name name,
                             std::span<const float> numbers) {
    const Storage& storage = gate_.storage();
    require_relation(storage, name);
    std::vector<AgentId> spare;
    const std::span<const AgentId> kept = of_live_pairs(storage.agents, agents, others, spare);
    check_rows(storage.agents, kept, numbers, "relation", "finite", [](float number) { return is_finite(number); });
    require_room(storage, kept, others, name.symbol, [&](std::size_t row) { return numbers[row] != 0; });
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, kept, [&](std::size_t row, Thinker& thinker) {
            thinker.ties().set_relation(others[row], name.symbol, numbers[row]);
        });
    });
}

std::vector<RelationInfo> World::relations_of(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return mindstack::relations_of(storage, storage.agents.checked_slot(agent));
}

Stance World::stance_towards(AgentId agent, AgentId other) const {
    const Storage& storage = gate_.storage();
    const Slot slot = storage.agents.checked_slot(agent);
    return storage.stance(slot, storage.agents.checked_slot(other));
}

Skipped World::stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                               std::span<Stance> out) const {
    const Storage& storage = gate_.storage();
    return gather_pairs(storage.agents, agents, others, out,
                        [&](Slot slot, AgentId other) { return storage.stance(slot, slot_of(other)); });
}

void World::set_stance_towards(AgentId agent, AgentId other, std::optional<Stance> stance) {
    set_stances_towards(just(gate_.storage(), agent), just(gate_.storage(), other), stance);
}

Skipped World::set_stances_towards(std::span<const AgentId> agents, std::span<const AgentId> others,
                                   std::optional<Stance> stance) {
    const Storage& storage = gate_.storage();
    if (stance > Stance::enemy) refuse_argument("the stance is not one of those listed");
    std::vector<AgentId> spare;
    const std::span<const AgentId> kept = of_live_pairs(storage.agents, agents, others, spare);
    require_room(storage, kept, others, {}, [&](std::size_t) { return stance.has_value(); });
    return gate_.change([&](Simulation& simulation) {
        return visit_each(simulation, kept,
                          [&](std::size_t row, Thinker& thinker) { thinker.ties().set_stance(others[row], stance); });
    });
}

std::vector<ClaimInfo> World::claims(AgentId agent) const {
    const Storage& storage = gate_.storage();
    return claims_by(storage, storage.agents.checked_slot(agent));
}

std::vector<ClaimInfo> World::claims_on(AgentId target) const {
    const Storage& storage = gate_.storage();
    return mindstack::claims_on(storage, storage.agents.checked_slot(target));
}

std::uint32_t World::capacity(AgentId target, Name purpose) const {
    const Storage& storage = gate_.storage();
    return capacity_of(storage, storage.agents.checked_slot(target), purpose.symbol);
}

bool World::claim(AgentId agent, AgentId target, Name purpose) {
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        const Slot slot = storage.agents.checked_slot(agent);
        storage.agents.checked_slot(target);
        if (!purpose) refuse_argument("a claim needs a purpose");
        const std::span<const Claim> made = storage.chunk_of(slot).claims.of(slot);
        const auto is_this = [&](const Claim& old) {
            return old.owner == no_index && old.target == target && old.purpose == purpose.symbol;
        };
        if (std::ranges::any_of(made, is_this)) return true;
        if (made.size() == Claim::most)
            throw Error(ErrorCode::limit, cat("an agent has at most ", Claim::most, " claims"));
        admit_names(storage, {&purpose, 1});
        Thinker& thinker = simulation.thinker();
        thinker.begin(slot, words::host.symbol);
        const bool is_granted = ClaimBroker::claim_for_host(thinker, target, purpose.symbol);
        thinker.end_without_hooks();
        return is_granted;
    });
}

void World::release_claims(AgentId agent, AgentId target, Name purpose) {
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { thinker.claims().release(no_index, purpose.symbol, target); });
    });
}

} // namespace mindstack
