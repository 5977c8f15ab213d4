module mindstack.persist;

import mindstack.std;
import :file;
import :records;
import :agent_loader;

// Loading a World. It is read into a new Simulation, so a refusal leaves the old one whole.
namespace mindstack {
namespace {

using namespace persist;

/// A lower limit is raised, since it could make every tick fail. A higher one cannot be lowered, since the save may
/// hold rows that would then be lost.
Settings with_limits(Settings saved, const std::optional<Settings>& hosts) {
    if (!hosts) return saved;
    for (const auto& [name, limit] : world_limits) {
        if (saved.*limit > (*hosts).*limit)
            throw Error(ErrorCode::bad_save, cat("the save's ", name, " is ", saved.*limit,
                                                 ", but the host's save_limits allow ", (*hosts).*limit));
        saved.*limit = (*hosts).*limit;
    }
    return saved;
}

void read_surroundings(FieldReader& fields, Simulation& simulation) {
    Storage& storage = simulation.storage();
    fields.record(storage.draws);
    for (std::uint32_t left = fields.count("stances"); left > 0; --left) {
        std::uint8_t own = 0, other = 0;
        Stance stance{};
        fields.faction("faction", own);
        fields.faction("faction", other);
        fields.choice("stance", stance, Stance::enemy);
        storage.agents.set_host_stance(own, other, stance);
    }
    Outbox& outbox = simulation.outbox();
    read_rows(fields, outbox.sounds);
    read_rows(fields, outbox.commands);
    read_rows(fields, outbox.queries);
    read_rows(fields, outbox.events);
    outbox.events.dropped = fields.next<std::uint64_t>();
}

/// What a slot has even when it is empty.
struct Counts {
    std::uint32_t generation = 0, serial = 0;
};

Counts read_counts(FieldReader& fields) {
    const Counts counts{fields.next<std::uint32_t>(), fields.next<std::uint32_t>()};
    FieldReader::require(counts.generation != 0, "generation");
    return counts;
}

void read_agent(FieldReader& fields, Storage& storage, AgentLoader& loader, Slot slot, Counts counts) {
    const auto key = fields.next<std::uint64_t>();
    FieldReader::require(storage.agents.slot_of_key(key) == no_index, "key");
    storage.agents.occupy(slot, counts.generation, key);
    storage.minds[slot].serial = counts.serial;
    loader.load(slot);
}

void read_slots(FieldReader& fields, Storage& storage, AgentLoader& loader) {
    fields.record(storage.agents.lineage);
    const std::uint32_t words = fields.in().read_count(sizeof(std::uint64_t));
    FieldReader::require(words <= Population::max_agents / SlotSet::word_size, "slots");
    std::vector<Slot> live;
    for (Slot word = 0; word < words; ++word)
        for (auto bits = fields.next<std::uint64_t>(); bits != 0; bits &= bits - 1)
            live.push_back(word * SlotSet::word_size + static_cast<Slot>(std::countr_zero(bits)));
    FieldReader::require(live.size() <= fields.in().remaining(), "slots");
    storage.agents.resize(live.empty() ? 0 : live.back() + 1);
    storage.fit_slots();
    for (const Slot slot : live) read_agent(fields, storage, loader, slot, read_counts(fields));
}

/// Version 1 lists the free slots, and has the counts of each slot, live or not. Those of the free ones become the
/// Lineage.
void read_slots_of_version_1(FieldReader& fields, Storage& storage, AgentLoader& loader) {
    constexpr std::size_t smallest_slot = 9;
    Population& agents = storage.agents;
    const std::uint32_t slots = fields.in().read_count(smallest_slot);
    FieldReader::require(slots <= Population::max_agents, "slots");
    std::vector<bool> is_free(slots);
    for (std::uint32_t left = fields.count("free slots", slots); left > 0; --left) {
        const auto slot = fields.next<Slot>();
        FieldReader::require(slot < slots && !is_free[slot], "free slot");
        is_free[slot] = true;
    }
    agents.resize(slots);
    storage.fit_slots();
    for (Slot slot = 0; slot < slots; ++slot) {
        const Counts counts = read_counts(fields);
        FieldReader::require(fields.next<bool>() != is_free[slot], "is alive");
        if (is_free[slot])
            agents.lineage.retire(counts.generation, counts.serial);
        else
            read_agent(fields, storage, loader, slot, counts);
    }
    agents.lineage.identity = 0; // The incidents that its agents remember were worked out without one.
    agents.trim();
    storage.fit_slots();
}

} // namespace

std::unique_ptr<Simulation> load_world(const std::shared_ptr<Simulation::Host>& host, std::span<const std::byte> file,
                                       const NameTable* known_names) {
    return blaming_the_data([&] {
        const Body body = unseal(file, Contents::world);
        FieldReader fields(Reader(body.bytes), body.version);
        const Preamble preamble(fields);
        auto simulation = std::make_unique<Simulation>(host, with_limits(preamble.settings, host->save_limits));
        Storage& storage = simulation->storage();
        if (known_names != nullptr) {
            // The host may hold pointers to this text.
            storage.names = *known_names;
            storage.names.add_all(storage.blueprint.names);
        }
        storage.now = preamble.time;
        preamble.introduce_to(storage, fields);
        read_surroundings(fields, *simulation);
        AgentLoader loader(*simulation, fields, preamble.values);
        (fields.version() == 1 ? read_slots_of_version_1 : read_slots)(fields, storage, loader);
        load_world_additions(fields, *simulation);
        FieldReader::require(fields.in().remaining() == 0, "end");
        simulation->set_load_report(loader.finish(false));
        host->tracing.mark(storage);
        return simulation;
    });
}

} // namespace mindstack
