module mindstack.persist;

import mindstack.std;
import :agent_loader;
import :file;
import :world_writer;

// Moving a group of agents from one World to another.
namespace mindstack {
namespace {

using namespace persist;

/// In a group, an agent is known by its key.
class KeysForIds final : public IdTranslator {
public:
    explicit KeysForIds(const Population& agents) : agents_(agents) {}
    AgentId agent(AgentId id) const override { return AgentId{agents_.key_of(id)}; }
    TaskId task(TaskId id) const override { return id; }

private:
    const Population& agents_;
};

/// Finds agents by key, and gives the ids of one agent's tasks and queries new numbers in its new slot.
class IdsForKeys final : public IdTranslator {
public:
    explicit IdsForKeys(Storage& storage) : storage_(storage) {}

    void turn_to(Slot slot) {
        slot_ = slot;
        renumbered_.clear();
    }
    AgentId agent(AgentId key) const override {
        const Slot found = storage_.agents.slot_of_key(static_cast<std::uint64_t>(key));
        return found == no_index ? AgentId::none : storage_.agents.id(found);
    }
    TaskId task(TaskId id) const override {
        if (id == TaskId::none) return id;
        TaskId& fresh = renumbered_[id];
        if (fresh == TaskId::none) fresh = TaskId{storage_.next_serial(slot_)};
        return fresh;
    }

private:
    Storage& storage_;
    Slot slot_ = 0;
    mutable std::map<TaskId, TaskId> renumbered_;
};

/// `rival` is the World whose size and settings the group must suit.
std::vector<AgentId> read_group(Simulation& simulation, const Body& body, const Storage& rival) {
    Storage& storage = simulation.storage();
    IdsForKeys translator(storage);
    FieldReader fields(Reader(body.bytes, &translator), body.version);
    const Preamble preamble(fields);
    if (preamble.settings.up != rival.settings.up ||
        preamble.settings.units_per_metre != rival.settings.units_per_metre)
        refuse_save("the group comes from a World with another up axis or other units");
    preamble.introduce_to(storage, fields);
    std::vector<AgentId> group(fields.in().read_count(sizeof(std::uint64_t)));
    if (group.size() > Population::max_agents - rival.agents.count())
        throw Error(ErrorCode::limit, cat("a World holds at most ", Population::max_agents, " agents"));
    for (AgentId& agent : group) {
        const auto key = fields.next<std::uint64_t>();
        FieldReader::require(key != 0 && storage.agents.slot_of_key(key) == no_index, "key");
        agent = storage.agents.id(storage.agents.add(key));
        storage.agents.lineage.remember(key + std::bit_cast<std::uint64_t>(preamble.time));
        if (fields.version() == 1) fields.next<std::uint32_t>(); // How many ids the agent had used.
    }
    storage.fit_slots();
    storage.neighborhood.note_changes(group);
    AgentLoader loader(simulation, fields, preamble.values);
    for (const AgentId agent : group) {
        storage.minds[slot_of(agent)].serial = storage.agents.lineage.serial;
        translator.turn_to(slot_of(agent));
        loader.load(slot_of(agent));
    }
    load_labels(fields, storage, group);
    FieldReader::require(fields.in().remaining() == 0, "end");
    note_arrivals(storage, group);
    simulation.set_load_report(loader.finish(true));
    return group;
}

/// Reads a group into an empty World, which meets every refusal that the real import could.
void try_group(Simulation& simulation, const Body& body) {
    const Storage& real = simulation.storage();
    const std::unique_ptr<Simulation> trial = simulation.empty_twin();
    Population& agents = trial->storage().agents;
    agents.schema = real.agents.schema;
    agents.values.resize(agents.schema.values.size());
    for (const AgentId agent : blaming_the_data([&] { return read_group(*trial, body, real); }))
        if (const std::uint64_t key = agents.key_of(agent); real.agents.slot_of_key(key) != no_index)
            refuse_argument(cat("the key ", key, " is in use; remove that agent before importing the group"));
}

} // namespace

std::vector<std::byte> save_group(const Simulation& simulation, std::span<const AgentId> agents) {
    const Population& population = simulation.storage().agents;
    const KeysForIds translator(population);
    WorldWriter writer(simulation, FieldWriter::Purpose::save, &translator);
    writer.preamble();
    writer.fields().count({}, agents.size());
    for (const AgentId agent : agents) writer.fields().field("key", population.key_of(agent));
    for (const AgentId agent : agents) writer.agent(slot_of(agent));
    writer.labels(agents);
    return writer.sealed(Contents::group);
}

std::vector<AgentId> load_group(Simulation& simulation, std::span<const std::byte> file) {
    const Body body = unseal(file, Contents::group);
    Storage& storage = simulation.storage();
    try_group(simulation, body);
    std::vector<AgentId> agents = read_group(simulation, body, storage);
    for (const AgentId agent : agents) {
        storage.minds[slot_of(agent)].traced = simulation.host().tracing.marks_all();
        storage.update_schedule(slot_of(agent));
    }
    return agents;
}

} // namespace mindstack
