module mindstack.world;

import mindstack.std;
import :calls;

// Making and ending Worlds and agents, and the passing of time.
namespace mindstack {
namespace {

std::uint16_t archetype_named(const Storage& storage, Name name) {
    if (!name) return 0;
    const Blueprint& blueprint = storage.blueprint;
    const std::uint32_t archetype = blueprint.find_archetype(name.symbol);
    if (archetype == no_index)
        refuse_argument(cat("there is no archetype or State '", text_of(storage, name), '\'',
                            blueprint.archetype_names.suggest(text_of(storage, name), blueprint.names)));
    return static_cast<std::uint16_t>(archetype);
}

void check_spawn(const Storage& storage, const Spawn& common, std::size_t count, std::span<const Vec3> positions,
                 std::span<const Vec3> facings, std::span<const std::uint64_t> keys) {
    const Population& agents = storage.agents;
    for (const std::size_t rows : {positions.size(), facings.size(), keys.size()})
        if (rows != 0) require_same_length(count, rows);
    if (count > Population::max_agents - agents.count())
        throw Error(ErrorCode::limit, cat("a World holds at most ", Population::max_agents, " agents"));
    const auto refuse = [&](std::size_t row, std::string_view reason) {
        refuse_argument(count == 1 ? cat("the new agent's ", reason) : cat("new agent ", row, "'s ", reason));
    };
    std::vector<std::uint64_t> used;
    for (std::size_t row = 0; row < count; ++row) {
        if (!columns::position.accepts(positions.empty() ? common.position : positions[row]))
            refuse(row, "position is not finite");
        if (const auto facing = facings.empty() ? common.facing : facings[row];
            facing && !columns::facing.accepts(*facing))
            refuse(row, cat("facing must be ", columns::facing.rule));
        const std::uint64_t key = keys.empty() ? common.key : keys[row];
        if (agents.slot_of_key(key) != no_index) refuse(row, cat("key, ", key, ", is in use"));
        if (key != 0 && count > 1) used.push_back(key);
    }
    std::ranges::sort(used);
    if (const auto twice = std::ranges::adjacent_find(used); twice != used.end())
        refuse_argument(cat("two new agents have the key ", *twice));
    for (const auto& [name, value] : common.values)
        if (!is_finite(value)) refuse(0, cat("value '", text_of(storage, name), "' is not finite"));
    check_route(common.route);
}

void admit_spawn(Storage& storage, const Spawn& common) {
    const std::vector<Name> tags(common.tags.begin(), common.tags.end());
    std::vector<Name> values;
    values.reserve(common.values.size());
    for (const auto& value : common.values) values.emplace_back(value.first);
    const Name faction = common.faction;
    admit_to_schema(storage, {tags, {&faction, 1}, values});
}

} // namespace

World::World(const Definitions& library, const Settings& settings, HostOptions host)
    : World(std::make_unique<Simulation>(
          std::make_shared<Simulation::Host>(SharedCatalog::of(library), std::move(host)), settings)) {}
World::World(std::unique_ptr<Simulation> simulation) : gate_(std::move(simulation)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Settings& World::settings() const { return gate_.storage().settings; }
std::span<const Diagnostic> World::warnings() const { return gate_.storage().blueprint.warnings; }
double World::time() const { return gate_.columns().now; }

void World::tick(double dt) {
    if (!is_finite(time() + dt) || dt < 0)
        refuse_argument(cat("a tick needs a finite number of seconds, at least 0, not ", dt));
    gate_.change([&](Simulation& simulation) { simulation.tick(dt); });
}

Symbol World::symbol(std::string_view text) {
    const Name name = text;
    gate_.change([&](Simulation& simulation) { admit_names(simulation.storage(), {&name, 1}); });
    return name.symbol;
}

std::string_view World::text(Symbol symbol) const { return gate_.text(symbol); }

AgentId World::spawn(Name archetype, const Spawn& spawn) {
    AgentId agent = AgentId::none;
    this->spawn(archetype, spawn, std::span(&agent, 1));
    return agent;
}

void World::spawn(Name archetype, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions,
                  std::span<const Vec3> facings, std::span<const std::uint64_t> keys) {
    const std::uint16_t number = archetype_named(gate_.storage(), archetype);
    check_spawn(gate_.storage(), common, out.size(), positions, facings, keys);
    gate_.change([&](Simulation& simulation) {
        admit_spawn(simulation.storage(), common);
        simulation.spawn(number, common, out, positions, facings, keys);
    });
}

void World::remove(AgentId agent) { remove(just(gate_.storage(), agent)); }

Skipped World::remove(std::span<const AgentId> agents) {
    return gate_.change([&](Simulation& simulation) {
        return each_alive(simulation.storage().agents, agents,
                          [&](std::size_t, Slot slot) { simulation.remove(slot); });
    });
}

void World::set_archetype(AgentId agent, Name archetype) { set_archetype(just(gate_.storage(), agent), archetype); }

Skipped World::set_archetype(std::span<const AgentId> agents, Name archetype) {
    const std::uint16_t number = archetype_named(gate_.storage(), archetype);
    return gate_.change([&](Simulation& simulation) {
        Storage& storage = simulation.storage();
        // As in spawning, no new State is entered before all of the agents have changed.
        visit_each(simulation, agents, [](std::size_t, Thinker& thinker) { thinker.stack().end_all(); });
        each_alive(storage.agents, agents, [&](std::size_t, Slot slot) { change_archetype(storage, slot, number); });
        return visit_each(simulation, agents, [](std::size_t, Thinker& thinker) { start_again(thinker); });
    });
}

bool World::is_alive(AgentId agent) const { return gate_.columns().agents.is_alive(agent); }
std::size_t World::agent_count() const { return gate_.storage().agents.count(); }

std::vector<AgentId> World::agents() const { return gate_.storage().agents.ids(); }

std::string World::label(AgentId agent) const {
    gate_.storage().agents.checked_slot(agent);
    return std::string(gate_.storage().label_of(agent));
}

void World::set_label(AgentId agent, std::string_view text) {
    const Slot slot = gate_.storage().agents.checked_slot(agent);
    if (!is_utf8(text)) refuse_argument("the label is not UTF-8");
    if (text.size() > Chunk::max_label_bytes)
        throw Error(ErrorCode::limit, cat("a label has at most ", Chunk::max_label_bytes, " bytes, not ", text.size()));
    gate_.change([&](Simulation& simulation) { simulation.storage().chunk_of(slot).set_label(slot, text); });
}

AgentId World::find(std::uint64_t key) const {
    const Population& agents = gate_.columns().agents;
    const Slot slot = agents.slot_of_key(key);
    return slot == no_index ? AgentId::none : agents.id(slot);
}

} // namespace mindstack
