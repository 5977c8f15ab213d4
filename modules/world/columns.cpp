module mindstack.world;

import mindstack.std;
import :calls;

// The host's reading and writing of per-agent columns.
namespace mindstack {
namespace {

// These three serve any column of the table.

template <const auto& column>
auto cell(const Gate& gate, AgentId agent) {
    const Population& population = gate.columns().agents;
    return (population.*column.cells)[population.checked_slot(agent)];
}

template <const auto& column, class T>
Skipped read_column(const Gate& gate, std::span<const AgentId> agents, std::span<T> out) {
    const Population& population = gate.columns().agents;
    return gather(population, agents, out, [&](Slot slot) { return (population.*column.cells)[slot]; });
}

template <const auto& column, class T>
Skipped write_column(Gate& gate, std::span<const AgentId> agents, std::span<const T> rows) {
    static_assert(!column.rule.empty(), "A column that the host writes needs a rule, and the function that accepts.");
    return gate.change([&](Simulation& simulation) {
        Population& population = simulation.storage().agents;
        check_rows(population, agents, rows, column.name, column.rule, [](T given) { return column.accepts(given); });
        if (column.moves_agents) simulation.storage().neighborhood.note_moves(agents);
        T* const cells = (population.*column.cells).data();
        return each_alive_run(population, agents, [&](std::size_t row, Slot slot, std::size_t count) {
            if (column.store != nullptr) return column.store(rows.subspan(row, count), cells + slot);
            std::copy_n(rows.data() + row, count, cells + slot);
        });
    });
}

const std::vector<float>& value_column(const Storage& storage, Name name) {
    const Population& agents = storage.agents;
    const std::uint32_t column = agents.schema.values.find(name.symbol);
    if (column == no_index)
        refuse_argument(unknown_name(agents.schema.values, storage.names, "value", text_of(storage, name)));
    return agents.values[column];
}

} // namespace

std::uint64_t World::key(AgentId agent) const { return cell<columns::key>(gate_, agent); }
Vec3 World::position(AgentId agent) const { return cell<columns::position>(gate_, agent); }
Vec3 World::facing(AgentId agent) const { return cell<columns::facing>(gate_, agent); }
float World::light(AgentId agent) const { return cell<columns::light>(gate_, agent); }

float World::value(AgentId agent, Name name) const {
    const Storage& storage = gate_.columns();
    const std::vector<float>& column = value_column(storage, name);
    return column[storage.agents.checked_slot(agent)];
}

bool World::has_tag(AgentId agent, Name tag) const {
    return (cell<columns::tags>(gate_, agent) & gate_.columns().agents.schema.known_tag_bit(tag.symbol)) != 0;
}

std::vector<Symbol> World::tags(AgentId agent) const {
    const NameList& known = gate_.storage().agents.schema.tags;
    const std::uint64_t bits = cell<columns::tags>(gate_, agent);
    std::vector<Symbol> tags;
    for (std::uint32_t bit = 0; bit < known.size(); ++bit)
        if ((bits >> bit & 1) != 0) tags.push_back(known[bit]);
    std::ranges::sort(tags, {}, [&](Symbol tag) { return text(tag); });
    return tags;
}

Symbol World::faction(AgentId agent) const {
    return gate_.columns().agents.schema.factions[cell<columns::faction>(gate_, agent)];
}

std::vector<Symbol> World::tag_names() const { return gate_.tag_names(); }

std::vector<Symbol> World::value_names() const {
    const NameList& values = gate_.storage().agents.schema.values;
    std::vector<Symbol> names(values.size());
    for (std::uint32_t column = 0; column < values.size(); ++column) names[column] = values[column];
    std::ranges::sort(names, {}, [&](Symbol name) { return text(name); });
    return names;
}

void World::set_position(AgentId agent, Vec3 position) { set_positions(just(gate_.storage(), agent), {&position, 1}); }
void World::set_facing(AgentId agent, Vec3 facing) { set_facings(just(gate_.storage(), agent), {&facing, 1}); }
void World::set_light(AgentId agent, float light) { set_lights(just(gate_.storage(), agent), {&light, 1}); }
void World::set_value(AgentId agent, Name name, float value) {
    set_values(just(gate_.storage(), agent), name, {&value, 1});
}
void World::set_tag(AgentId agent, Name tag, bool present) { set_tags(just(gate_.storage(), agent), tag, present); }
void World::set_faction(AgentId agent, Name faction) { set_factions(just(gate_.storage(), agent), faction); }

Skipped World::keys(std::span<const AgentId> agents, std::span<std::uint64_t> out) const {
    return read_column<columns::key>(gate_, agents, out);
}
Skipped World::positions(std::span<const AgentId> agents, std::span<Vec3> out) const {
    return read_column<columns::position>(gate_, agents, out);
}
Skipped World::facings(std::span<const AgentId> agents, std::span<Vec3> out) const {
    return read_column<columns::facing>(gate_, agents, out);
}
Skipped World::lights(std::span<const AgentId> agents, std::span<float> out) const {
    return read_column<columns::light>(gate_, agents, out);
}

Skipped World::values(std::span<const AgentId> agents, Name name, std::span<float> out) const {
    const std::vector<float>& column = value_column(gate_.columns(), name);
    return gather(gate_.columns().agents, agents, out, [&](Slot slot) { return column[slot]; });
}

Skipped World::have_tag(std::span<const AgentId> agents, Name tag, std::span<std::uint8_t> out) const {
    const Population& population = gate_.columns().agents;
    const std::uint64_t bit = population.schema.known_tag_bit(tag.symbol);
    return gather(population, agents, out,
                  [&](Slot slot) { return static_cast<std::uint8_t>((population.tags[slot] & bit) != 0); });
}

Skipped World::factions(std::span<const AgentId> agents, std::span<Symbol> out) const {
    const Population& population = gate_.columns().agents;
    return gather(population, agents, out,
                  [&](Slot slot) { return population.schema.factions[population.factions[slot]]; });
}

Skipped World::set_positions(std::span<const AgentId> agents, std::span<const Vec3> positions) {
    return write_column<columns::position>(gate_, agents, positions);
}
Skipped World::set_facings(std::span<const AgentId> agents, std::span<const Vec3> facings) {
    return write_column<columns::facing>(gate_, agents, facings);
}
Skipped World::set_lights(std::span<const AgentId> agents, std::span<const float> lights) {
    return write_column<columns::light>(gate_, agents, lights);
}

Skipped World::set_values(std::span<const AgentId> agents, Name name, std::span<const float> values) {
    return gate_.change([&](Simulation& simulation) {
        Population& population = simulation.storage().agents;
        check_rows(population, agents, values, "value", "finite", [](float value) { return is_finite(value); });
        admit_to_schema(simulation.storage(), {.values = {&name, 1}});
        std::vector<float>& column = population.values[population.value_column(name.symbol)];
        return each_alive(population, agents, [&](std::size_t row, Slot slot) { column[slot] = values[row]; });
    });
}

Skipped World::set_tags(std::span<const AgentId> agents, Name tag, bool present) {
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        Population& population = storage.agents;
        if (present) admit_to_schema(storage, {.tags = {&tag, 1}});
        const std::uint64_t bit =
            present ? population.schema.tag_bit(tag.symbol) : population.schema.known_tag_bit(tag.symbol);
        storage.neighborhood.note_changes(agents);
        return each_alive(population, agents, [&](std::size_t, Slot slot) {
            population.tags[slot] = (population.tags[slot] & ~bit) | (present ? bit : 0);
        });
    });
}

Skipped World::set_factions(std::span<const AgentId> agents, Name faction) {
    return gate_.change([&](Simulation& simulation) {
        Population& population = simulation.storage().agents;
        admit_to_schema(simulation.storage(), {.factions = {&faction, 1}});
        const std::uint8_t number = population.schema.faction_number(faction.symbol);
        return each_alive(population, agents, [&](std::size_t, Slot slot) { population.factions[slot] = number; });
    });
}

Stance World::stance(Name faction, Name towards) const {
    const Population& agents = gate_.storage().agents;
    const std::uint32_t own = faction ? agents.schema.factions.find(faction.symbol) : 0,
                        other = towards ? agents.schema.factions.find(towards.symbol) : 0;
    if (own == no_index || other == no_index)
        return faction.symbol == towards.symbol ? Stance::friendly : Stance::neutral;
    return agents.stances.of(static_cast<std::uint8_t>(own), static_cast<std::uint8_t>(other));
}

void World::set_stance(Name faction, Name towards, Stance stance) {
    gate_.change([&](Simulation& simulation) {
        Population& agents = simulation.storage().agents;
        if (stance > Stance::enemy) refuse_argument("the stance is not one of those listed");
        admit_to_schema(simulation.storage(), {.factions = std::array{faction, towards}});
        const std::uint8_t own = agents.schema.faction_number(faction.symbol);
        agents.set_host_stance(own, agents.schema.faction_number(towards.symbol), stance);
    });
}

} // namespace mindstack
