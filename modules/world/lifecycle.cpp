module mindstack.world;

import mindstack.std;

// Making and ending Worlds and agents.
namespace mindstack {
namespace {

std::uint32_t checked_threads(std::uint32_t threads) {
    constexpr std::uint32_t most = 256;
    if (threads < 1 || threads > most) refuse_argument(cat("threads must be from 1 to ", most, ", not ", threads));
    return threads;
}

std::uint16_t archetype_named(const Simulation& simulation, Name name) {
    if (!name) return 0;
    const Blueprint& blueprint = simulation.storage.blueprint;
    std::uint32_t archetype = blueprint.archetype_names.find(name.symbol);
    if (const std::uint32_t state = blueprint.state_index.find(name.symbol); archetype == no_index && state != no_index)
        archetype = blueprint.archetype_names.find(blueprint.states[state]->name);
    if (archetype == no_index)
        refuse_argument(cat("there is no archetype or State '", simulation.text(name), '\'',
                            blueprint.archetype_names.suggest(simulation.text(name), blueprint.names)));
    return static_cast<std::uint16_t>(archetype);
}

void check_spawn(const Simulation& simulation, const Spawn& common, std::size_t count, std::span<const Vec3> positions,
                 std::span<const Vec3> facings, std::span<const std::uint64_t> keys) {
    const Population& agents = simulation.storage.agents;
    for (const std::size_t rows : {positions.size(), facings.size(), keys.size()})
        if (rows != 0) require_same_length(count, rows);
    if (count > Population::max_agents - agents.count())
        throw Error(ErrorCode::limit, cat("a World holds at most ", Population::max_agents, " agents"));
    const auto refuse = [&](std::size_t row, std::string_view reason) {
        refuse_argument(count == 1 ? cat("the new agent's ", reason) : cat("new agent ", row, "'s ", reason));
    };
    std::vector<std::uint64_t> used;
    for (std::size_t row = 0; row < count; ++row) {
        if (!is_finite(positions.empty() ? common.position : positions[row])) refuse(row, "position is not finite");
        if (const auto facing = facings.empty() ? common.facing : facings[row];
            facing && (!is_finite(*facing) || *facing == Vec3{}))
            refuse(row, "facing must be finite, and not zero");
        const std::uint64_t key = keys.empty() ? common.key : keys[row];
        if (agents.slot_of_key(key) != no_index) refuse(row, cat("key, ", key, ", is in use"));
        if (key != 0 && count > 1) used.push_back(key);
    }
    std::ranges::sort(used);
    if (const auto twice = std::ranges::adjacent_find(used); twice != used.end())
        refuse_argument(cat("two new agents have the key ", *twice));
    for (const auto& [name, value] : common.values)
        if (!is_finite(value)) refuse(0, cat("value '", simulation.text(name), "' is not finite"));
    check_route(common.route);
}

} // namespace

void refuse_argument(const std::string& reason) { throw Error(ErrorCode::invalid_argument, reason); }

void require_same_length(std::size_t agents, std::size_t rows) {
    if (agents != rows) refuse_argument(cat("there are ", agents, " agents, but ", rows, " rows"));
}

void check_route(std::span<const Vec3> route) {
    if (route.size() > Mind::max_route)
        throw Error(ErrorCode::limit, cat("a route has at most ", Mind::max_route, " points"));
    if (!std::ranges::all_of(route, [](Vec3 point) { return is_finite(point); }))
        refuse_argument("a point of the route is not finite");
}

Hosting::Hosting(std::shared_ptr<SharedCatalog> definitions, HostOptions options)
    : catalog(std::move(definitions)), jobs(checked_threads(options.threads), std::move(options.parallel_for)) {
    surroundings.callback = std::move(options.answer_queries);
}

Simulation::Simulation(std::shared_ptr<Hosting> hosting, const Settings& settings,
                       std::shared_ptr<const Blueprint> linked)
    : host(std::move(hosting)),
      blueprint(linked ? std::move(linked) : host->catalog->blueprint((check_settings(settings), settings.rules))),
      storage(*blueprint, settings), thinks_in_parallel_(can_think_in_parallel(*blueprint)) {
    shifts_.push_back(std::make_unique<Shift>(*blueprint, storage));
}

Slot Simulation::slot(AgentId agent) const {
    if (!storage.agents.is_alive(agent))
        throw Error(ErrorCode::stale_agent,
                    cat("agent ", static_cast<std::uint64_t>(agent), " has been removed, or is not of this World"));
    return slot_of(agent);
}

std::string Simulation::describe(AgentId agent) const {
    const std::uint64_t key = storage.agents.key_of(agent);
    return cat("agent ", static_cast<std::uint64_t>(agent), key != 0 ? cat(" (key ", key, ')') : "");
}

void Simulation::require_finite(AgentId agent, std::string_view what, double number,
                                const std::optional<Vec3>& position) const {
    if (!is_finite(number) || (position && !is_finite(*position)))
        refuse_argument(cat("the ", what, " for ", describe(agent), " is not finite"));
}

void Simulation::require_utf8(std::span<const Name> names) const {
    for (const Name name : names)
        if (!storage.names.contains(name.symbol) && !is_utf8(name.text)) refuse_argument("a name must be UTF-8");
}

void Simulation::intern(std::span<const Name> names) {
    require_utf8(names);
    for (const Name name : names) storage.names.add(name);
}

Symbol Simulation::intern(Name name) {
    intern(std::span<const Name>(&name, 1));
    return name.symbol;
}

void Simulation::admit(const SchemaNames& names) {
    for (const auto list : {names.tags, names.factions, names.values}) require_utf8(list);
    storage.agents.schema.check(names);
    for (const auto list : {names.tags, names.factions, names.values}) intern(list);
}

std::string_view Simulation::text(Name name) const {
    return name.text.empty() ? storage.names.text(name.symbol) : name.text;
}

World::World(const Definitions& library, const Settings& settings, HostOptions host)
    : World(std::make_unique<Simulation>(std::make_shared<Hosting>(SharedCatalog::of(library), std::move(host)),
                                         settings)) {}
World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&&) noexcept = default;

World& World::operator=(World&& other) noexcept {
    const World ended(std::exchange(simulation_, std::move(other.simulation_)));
    return *this;
}

World::~World() {
    if (!simulation_) return;
    try {
        simulation_->storage.agents.live.each([&](Slot slot) { simulation_->remove(slot); });
    } catch (...) { // NOLINT(bugprone-empty-catch): memory has run out, and the rest is freed without its hooks.
    }
    // Freeing the host's callbacks runs its code, which may ask for `text`.
    simulation_.reset();
}

Simulation& World::idle() const {
    if (simulation_->host->busy)
        throw Error(ErrorCode::busy, "a hook or callback cannot call its World; use its context");
    return *simulation_;
}

const Settings& World::settings() const { return idle().storage.settings; }
std::span<const Diagnostic> World::warnings() const { return idle().blueprint->warnings; }
double World::time() const { return idle().storage.now; }
void World::tick(double dt) { idle().tick(dt); }
Symbol World::symbol(std::string_view text) { return idle().intern(text); }
std::string_view World::text(Symbol symbol) const { return simulation_ ? simulation_->storage.names.text(symbol) : ""; }

AgentId World::spawn(Name archetype, const Spawn& spawn) {
    AgentId agent = AgentId::none;
    this->spawn(archetype, spawn, std::span(&agent, 1));
    return agent;
}

void World::spawn(Name archetype, const Spawn& common, std::span<AgentId> out, std::span<const Vec3> positions,
                  std::span<const Vec3> facings, std::span<const std::uint64_t> keys) {
    Simulation& simulation = idle();
    Storage& storage = simulation.storage;
    Population& agents = storage.agents;
    const std::uint16_t kind_index = archetype_named(simulation, archetype);
    const Archetype& kind = storage.blueprint.archetypes[kind_index];
    check_spawn(simulation, common, out.size(), positions, facings, keys);
    const std::vector<Name> tag_names(common.tags.begin(), common.tags.end());
    std::vector<Name> value_names;
    value_names.reserve(common.values.size());
    for (const auto& value : common.values) value_names.emplace_back(value.first);
    const Name faction_name = common.faction;
    simulation.admit({tag_names, {&faction_name, 1}, value_names});
    std::uint64_t tags = kind.tags;
    for (const Name tag : tag_names) tags |= agents.schema.tag_bit(tag.symbol);
    const std::uint8_t faction = faction_name ? agents.schema.faction_number(faction_name.symbol) : kind.faction;
    for (const Name value : value_names) agents.value_column(value.symbol);

    if (const std::size_t needed = agents.count() + out.size(); needed > agents.tags.capacity())
        agents.reserve(std::max(needed, agents.tags.capacity() * 3 / 2));
    for (std::size_t row = 0; row < out.size(); ++row) {
        const std::uint64_t key = keys.empty() ? common.key : keys[row];
        const Slot slot = agents.add(key);
        storage.fit_slots();
        out[row] = agents.id(slot);
        agents.positions[slot] = positions.empty() ? common.position : positions[row];
        agents.facings[slot] =
            normalized(facings.empty() ? common.facing.value_or(heading(storage.settings.up, 0)) : facings[row]);
        agents.tags[slot] |= tags;
        agents.factions[slot] = faction;
        for (const auto& [column, value] : kind.values) agents.values[column][slot] = value;
        for (const auto& [name, value] : common.values)
            agents.values[agents.schema.values.find(Symbol::of(name))][slot] = value;
        storage.minds[slot] = {.random = {storage.seed_of(slot)},
                               .last_think = storage.now,
                               .interval = kind.think_interval,
                               .phase = storage.seeded_phase(slot),
                               .serial = agents.lineage.serial,
                               .archetype = kind_index,
                               .traced = simulation.host->traces_all};
        ++storage.head_counts[kind_index];
        agents.lineage.remember(kind.name.value + key);
    }
    storage.neighborhood.note_changes(out);
    simulation.act_on_each(
        out,
        [&](std::size_t, Thinker& thinker) {
            thinker.trace(TraceKind::spawn, kind.name, {}, 0, AgentId::none, agents.positions[thinker.slot()]);
            if (!common.route.empty()) thinker.own().set_route(common.route);
            thinker.stack().start();
        },
        words::spawn.symbol);
}

void World::remove(AgentId agent) {
    idle().slot(agent);
    remove(std::span(&agent, 1));
}

Skipped World::remove(std::span<const AgentId> agents) {
    Simulation& simulation = idle();
    Skipped skipped = simulation.each_alive(agents, [&](std::size_t, Slot slot) { simulation.remove(slot); });
    simulation.commit();
    return skipped;
}

bool World::is_alive(AgentId agent) const { return idle().storage.agents.is_alive(agent); }
std::size_t World::agent_count() const { return idle().storage.agents.count(); }

std::vector<AgentId> World::agents() const {
    const Population& agents = idle().storage.agents;
    std::vector<AgentId> alive;
    alive.reserve(agents.count());
    agents.live.each([&](Slot slot) { alive.push_back(agents.id(slot)); });
    return alive;
}

AgentId World::find(std::uint64_t key) const {
    const Population& agents = idle().storage.agents;
    const Slot slot = agents.slot_of_key(key);
    return slot == no_index ? AgentId::none : agents.id(slot);
}

} // namespace mindstack
