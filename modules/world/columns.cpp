module mindstack.world;

import mindstack.std;

// The host's reading and writing of per-agent columns.
namespace mindstack {
namespace {

template <class T, class Read>
Skipped gather(const Simulation& simulation, std::span<const AgentId> agents, std::span<T> out, Read read) {
    require_same_length(agents.size(), out.size());
    Skipped skipped = simulation.each_alive(agents, [&](std::size_t row, Slot slot) { out[row] = read(slot); });
    for (const std::size_t row : skipped) out[row] = T{};
    return skipped;
}

template <class T>
Skipped gather_column(const Simulation& simulation, std::span<const AgentId> agents, std::span<T> out,
                      const std::vector<T>& column) {
    return gather(simulation, agents, out, [&](Slot slot) { return column[slot]; });
}

/// Refuses the whole call for one bad row, before anything is written. The rows of removed agents may hold anything.
template <class T, class Valid>
void check_rows(const Simulation& simulation, std::span<const AgentId> agents, std::span<const T> rows,
                std::string_view what, std::string_view rule, Valid valid) {
    require_same_length(agents.size(), rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (!valid(rows[row]) && simulation.storage.agents.is_alive(agents[row]))
            refuse_argument(cat("the ", what, " of ", simulation.describe(agents[row]), " must be ", rule));
}

constexpr auto finite = [](auto entry) { return is_finite(entry); };

/// One agent as the array of a bulk call. Throws if it is stale.
std::span<const AgentId> just(const Simulation& simulation, const AgentId& agent) {
    simulation.slot(agent);
    return {&agent, 1};
}

const std::vector<float>& value_column(const Simulation& simulation, Name name) {
    const Population& agents = simulation.storage.agents;
    const std::uint32_t column = agents.schema.values.find(name.symbol);
    if (column == no_index)
        refuse_argument(unknown_name(agents.schema.values, simulation.storage.names, "value", simulation.text(name)));
    return agents.values[column];
}

} // namespace

std::uint64_t World::key(AgentId agent) const { return idle().storage.agents.keys[simulation_->slot(agent)]; }
Vec3 World::position(AgentId agent) const { return idle().storage.agents.positions[simulation_->slot(agent)]; }
Vec3 World::facing(AgentId agent) const { return idle().storage.agents.facings[simulation_->slot(agent)]; }
float World::light(AgentId agent) const { return idle().storage.agents.lights[simulation_->slot(agent)]; }
float World::value(AgentId agent, Name name) const { return value_column(idle(), name)[simulation_->slot(agent)]; }
double World::alert_level(AgentId agent) const { return idle().storage.alert_level_of(simulation_->slot(agent)); }

bool World::has_tag(AgentId agent, Name tag) const {
    const Population& agents = idle().storage.agents;
    return (agents.tags[simulation_->slot(agent)] & agents.schema.known_tag_bit(tag.symbol)) != 0;
}

std::vector<Symbol> World::tags(AgentId agent) const {
    const Population& agents = idle().storage.agents;
    const std::uint64_t bits = agents.tags[simulation_->slot(agent)];
    std::vector<Symbol> tags;
    for (std::uint32_t bit = 0; bit < agents.schema.tags.size(); ++bit)
        if ((bits >> bit & 1) != 0) tags.push_back(agents.schema.tags[bit]);
    std::ranges::sort(tags, {}, [&](Symbol tag) { return text(tag); });
    return tags;
}

Symbol World::faction(AgentId agent) const {
    const Population& agents = idle().storage.agents;
    return agents.schema.factions[agents.factions[simulation_->slot(agent)]];
}

std::vector<Symbol> World::value_names() const {
    const NameList& values = idle().storage.agents.schema.values;
    std::vector<Symbol> names(values.size());
    for (std::uint32_t column = 0; column < values.size(); ++column) names[column] = values[column];
    std::ranges::sort(names, {}, [&](Symbol name) { return text(name); });
    return names;
}

void World::set_position(AgentId agent, Vec3 position) { set_positions(just(idle(), agent), {&position, 1}); }
void World::set_facing(AgentId agent, Vec3 facing) { set_facings(just(idle(), agent), {&facing, 1}); }
void World::set_light(AgentId agent, float light) { set_lights(just(idle(), agent), {&light, 1}); }
void World::set_value(AgentId agent, Name name, float value) { set_values(just(idle(), agent), name, {&value, 1}); }
void World::set_tag(AgentId agent, Name tag, bool present) { set_tags(just(idle(), agent), tag, present); }
void World::set_faction(AgentId agent, Name faction) { set_factions(just(idle(), agent), faction); }
void World::set_alert_level(AgentId agent, double level) { set_alert_levels(just(idle(), agent), {&level, 1}); }

Skipped World::keys(std::span<const AgentId> agents, std::span<std::uint64_t> out) const {
    return gather_column(idle(), agents, out, simulation_->storage.agents.keys);
}
Skipped World::positions(std::span<const AgentId> agents, std::span<Vec3> out) const {
    return gather_column(idle(), agents, out, simulation_->storage.agents.positions);
}
Skipped World::facings(std::span<const AgentId> agents, std::span<Vec3> out) const {
    return gather_column(idle(), agents, out, simulation_->storage.agents.facings);
}
Skipped World::lights(std::span<const AgentId> agents, std::span<float> out) const {
    return gather_column(idle(), agents, out, simulation_->storage.agents.lights);
}
Skipped World::values(std::span<const AgentId> agents, Name name, std::span<float> out) const {
    return gather_column(idle(), agents, out, value_column(idle(), name));
}

Skipped World::have_tag(std::span<const AgentId> agents, Name tag, std::span<std::uint8_t> out) const {
    const Population& population = idle().storage.agents;
    const std::uint64_t bit = population.schema.known_tag_bit(tag.symbol);
    return gather(*simulation_, agents, out,
                  [&](Slot slot) { return static_cast<std::uint8_t>((population.tags[slot] & bit) != 0); });
}

Skipped World::factions(std::span<const AgentId> agents, std::span<Symbol> out) const {
    const Population& population = idle().storage.agents;
    return gather(*simulation_, agents, out,
                  [&](Slot slot) { return population.schema.factions[population.factions[slot]]; });
}

Skipped World::alert_levels(std::span<const AgentId> agents, std::span<double> out) const {
    return gather(idle(), agents, out, [&](Slot slot) { return simulation_->storage.alert_level_of(slot); });
}

Skipped World::top_states(std::span<const AgentId> agents, std::span<StateInfo> out) const {
    const Storage& storage = idle().storage;
    return gather(*simulation_, agents, out, [&](Slot slot) {
        const std::uint32_t top = storage.minds[slot].top;
        return top == no_index ? StateInfo{} : describe_frame(storage, slot, storage.chunk_of(slot).frames[top]);
    });
}

Skipped World::set_positions(std::span<const AgentId> agents, std::span<const Vec3> positions) {
    Storage& storage = idle().storage;
    check_rows(*simulation_, agents, positions, "position", "finite", finite);
    storage.neighborhood.note_changes(agents);
    return simulation_->each_alive(
        agents, [&](std::size_t row, Slot slot) { storage.agents.positions[slot] = positions[row]; });
}

Skipped World::set_facings(std::span<const AgentId> agents, std::span<const Vec3> facings) {
    Storage& storage = idle().storage;
    check_rows(*simulation_, agents, facings, "facing", "finite, and not zero",
               [](Vec3 facing) { return is_finite(facing) && facing != Vec3{}; });
    return simulation_->each_alive(
        agents, [&](std::size_t row, Slot slot) { storage.agents.facings[slot] = normalized(facings[row]); });
}

Skipped World::set_lights(std::span<const AgentId> agents, std::span<const float> lights) {
    Storage& storage = idle().storage;
    check_rows(*simulation_, agents, lights, "light", "from 0 to 1e6",
               [](float light) { return light >= 0 && light <= 1e6F; });
    return simulation_->each_alive(agents,
                                   [&](std::size_t row, Slot slot) { storage.agents.lights[slot] = lights[row]; });
}

Skipped World::set_values(std::span<const AgentId> agents, Name name, std::span<const float> values) {
    Population& population = idle().storage.agents;
    check_rows(*simulation_, agents, values, "value", "finite", finite);
    simulation_->admit({.values = {&name, 1}});
    const std::uint32_t column = population.value_column(name.symbol);
    return simulation_->each_alive(agents,
                                   [&](std::size_t row, Slot slot) { population.values[column][slot] = values[row]; });
}

Skipped World::set_tags(std::span<const AgentId> agents, Name tag, bool present) {
    Storage& storage = idle().storage;
    Schema& schema = storage.agents.schema;
    if (present) simulation_->admit({.tags = {&tag, 1}});
    const std::uint64_t bit = present ? schema.tag_bit(tag.symbol) : schema.known_tag_bit(tag.symbol);
    storage.neighborhood.note_changes(agents);
    return simulation_->each_alive(agents, [&](std::size_t, Slot slot) {
        storage.agents.tags[slot] = (storage.agents.tags[slot] & ~bit) | (present ? bit : 0);
    });
}

Skipped World::set_factions(std::span<const AgentId> agents, Name faction) {
    Population& population = idle().storage.agents;
    simulation_->admit({.factions = {&faction, 1}});
    const std::uint8_t number = population.schema.faction_number(faction.symbol);
    return simulation_->each_alive(agents, [&](std::size_t, Slot slot) { population.factions[slot] = number; });
}

Skipped World::set_alert_levels(std::span<const AgentId> agents, std::span<const double> levels) {
    Simulation& simulation = idle();
    check_rows(simulation, agents, levels, "alert level", "finite", finite);
    // Those whom one call alerts are alerted by one thing.
    IncidentId topic = IncidentId::none;
    return simulation.act_on_each(agents, [&](std::size_t row, Thinker& thinker) {
        if (agents.size() > 1 && levels[row] > thinker.faculties().alert_level) {
            if (topic == IncidentId::none) topic = as_topic(new_incident(thinker.storage(), thinker.slot()));
            thinker.incidents().notice(topic);
        }
        thinker.alert().set_level(levels[row]);
    });
}

Stance World::stance(Name faction, Name towards) const {
    const Population& agents = idle().storage.agents;
    const std::uint32_t own = faction ? agents.schema.factions.find(faction.symbol) : 0,
                        other = towards ? agents.schema.factions.find(towards.symbol) : 0;
    if (own == no_index || other == no_index)
        return faction.symbol == towards.symbol ? Stance::friendly : Stance::neutral;
    return agents.stances.of(static_cast<std::uint8_t>(own), static_cast<std::uint8_t>(other));
}

void World::set_stance(Name faction, Name towards, Stance stance) {
    Population& agents = idle().storage.agents;
    if (stance > Stance::enemy) refuse_argument("the stance is not one of those listed");
    simulation_->admit({.factions = std::array{faction, towards}});
    const std::uint8_t own = agents.schema.faction_number(faction.symbol);
    agents.set_host_stance(own, agents.schema.faction_number(towards.symbol), stance);
}

Skipped World::set_think_interval(std::span<const AgentId> agents, double interval, std::span<const float> phases) {
    Simulation& simulation = idle();
    if (!(interval >= 0 && interval <= 1e30))
        refuse_argument("a think interval must be a finite number of seconds, at least 0");
    if (!phases.empty())
        check_rows(simulation, agents, phases, "phase", "from 0 to 1",
                   [](float phase) { return phase >= 0 && phase <= 1; });
    // Each call's spread starts at a phase of its own, so that many small calls level the load as one large call does.
    std::optional<float> start;
    const auto spread = [&](std::size_t row, Slot slot) {
        if (!start) start = simulation.storage.seeded_phase(slot);
        const float phase = *start + static_cast<float>(row) / static_cast<float>(agents.size());
        return phase - std::floor(phase);
    };
    return simulation.act_on_each(agents, [&](std::size_t row, Thinker& thinker) {
        thinker.mind().interval = interval;
        thinker.mind().has_host_interval = true;
        thinker.mind().phase = phases.empty() ? spread(row, thinker.slot()) : phases[row];
        thinker.mind().fresh = false;
    });
}

Skipped World::set_dormant(std::span<const AgentId> agents, bool dormant) {
    return idle().act_on_each(agents, [&](std::size_t, Thinker& thinker) {
        // The time asleep must not count as time spent looking at someone.
        if (thinker.mind().dormant && !dormant) thinker.mind().last_think = thinker.storage().now;
        thinker.mind().dormant = dormant;
    });
}

} // namespace mindstack
