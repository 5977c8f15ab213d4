module mindstack.world;

import mindstack.std;
import :loader;
import :save_format;

// Loading a save, new definitions, or a group of agents. Each is read apart from the World, which a refusal leaves
// whole.
namespace mindstack::save {

void FieldReader::text(std::string& value) {
    value = in.read_text();
    if (!is_utf8(value)) std::ranges::replace_if(value, [](char byte) { return (byte & 0x80) != 0; }, '?');
}

void FieldReader::file(std::string& path) {
    text(path);
    path = std::string(with_folders(path));
}

void FieldReader::place(Symbol& where) {
    in.read(where);
    where = Symbol::of(with_folders(storage->names.text(where)));
}

std::string_view FieldReader::with_folders(std::string_view place) {
    if (!places_) {
        places_.emplace();
        for (const auto& name : storage->blueprint.names.texts()) {
            const std::string_view whole = *name;
            if (without_folders(whole) == whole) continue;
            for (const std::string_view text : {whole, whole.substr(0, whole.rfind(':'))})
                if (auto& known = places_->try_emplace(without_folders(text), text).first->second; known != text)
                    known = {};
        }
    }
    const auto found = places_->find(place);
    return place.empty() || found == places_->end() || found->second.empty() ? place : found->second;
}

namespace {

[[noreturn]] void refuse(const std::string& reason) { throw Error(ErrorCode::bad_save, reason); }

struct Body {
    std::span<const std::byte> bytes;
    std::uint32_t version = 0;

    FieldReader fields(const IdTranslator* translator = nullptr) const {
        FieldReader reader(Reader(bytes, translator));
        reader.version = version;
        return reader;
    }
};

/// Checks the header.
Body unseal(std::span<const std::byte> file, Contents wanted) {
    constexpr std::size_t header_size = 32;
    const std::string_view start(reinterpret_cast<const char*>(file.data()), std::min(file.size(), signature.size()));
    if (file.empty() || !signature.starts_with(start))
        refuse(file.empty() ? "the save is empty" : "this is not a Mindstack save");
    if (file.size() < header_size) refuse("the save is truncated: it ends inside its header");
    Reader header(file.subspan(signature.size()));
    const auto version = header.next<std::uint32_t>();
    if (version > format_version)
        refuse(cat("the save has format version ", version, ", from a later release; this one reads up to version ",
                   format_version));
    const auto contents = header.next<Contents>();
    const auto size = header.next<std::uint64_t>();
    const auto body = file.subspan(header_size);
    if (size > body.size()) refuse(cat("the save is truncated: it has ", body.size(), " of its ", size, " bytes"));
    if (size < body.size()) refuse(cat("the save is corrupted: ", body.size() - size, " bytes follow its end"));
    if (version == 0 || contents > Contents::group || header.next<std::uint64_t>() != checksum(body))
        refuse("the save is corrupted: its checksum does not match");
    if (contents != wanted)
        refuse(contents == Contents::group ? "this is a group of agents; import it into a World"
                                           : "this is a whole World; load it");
    return {body, version};
}

/// What a save and a group both start with.
struct Preamble {
    NameTable names;
    Settings settings;
    double time = 0;
    NameList tags, factions, values;

    explicit Preamble(FieldReader& fields) {
        for (std::uint32_t left = fields.in.read_count(sizeof(std::uint32_t)); left > 0; --left) {
            const std::string_view text = fields.in.read_text();
            // A C++ hook can make such a name. Its Symbol works without its text.
            if (is_utf8(text)) names.add(text);
        }
        transfer(fields, settings);
        fields.field("time", time);
        FieldReader::require(time >= 0, "time");
        for (NameList* list : {&tags, &factions, &values})
            for (std::uint32_t left = fields.count("names", Schema::max_values); left > 0; --left)
                list->find_or_add(fields.next<Symbol>());
    }

    void introduce_to(Storage& storage) const {
        storage.names.add_all(names);
        for (std::uint32_t at = 0; at < tags.size(); ++at) storage.agents.schema.tag_bit(tags[at]);
        for (std::uint32_t at = 0; at < factions.size(); ++at) storage.agents.schema.faction_number(factions[at]);
        for (std::uint32_t at = 0; at < values.size(); ++at) storage.agents.value_column(values[at]);
    }
};

template <class Row>
void read_rows(FieldReader& fields, Backlog<Row>& backlog) {
    const Scoped room(backlog.limit, backlog.limit + 1);
    for (std::uint32_t left = fields.count("rows"); left > 0; --left) {
        Row row;
        transfer(fields, row);
        if constexpr (std::is_same_v<Row, Sound>)
            FieldReader::require(row.signal != Signal::stimulus || row.message.position, "alarm's position");
        backlog.add(row);
    }
}

void read_surroundings(FieldReader& fields, Simulation& simulation) {
    Storage& storage = simulation.storage;
    transfer(fields, storage.draws);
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

void read_counts(FieldReader& fields, Storage& storage, Slot slot) {
    fields.field("generation", storage.agents.generations[slot]);
    fields.field("count of tasks and queries", storage.minds[slot].serial);
    FieldReader::require(storage.agents.generations[slot] != 0, "generation");
}

void read_agent(FieldReader& fields, Population& agents, AgentLoader& loader, Slot slot) {
    const auto key = fields.next<std::uint64_t>();
    FieldReader::require(agents.slot_of_key(key) == no_index, "key");
    agents.occupy(slot, key);
    loader.load(slot);
}

void read_slots(FieldReader& fields, Storage& storage, AgentLoader& loader) {
    transfer(fields, storage.agents.lineage);
    const std::uint32_t words = fields.in.read_count(sizeof(std::uint64_t));
    FieldReader::require(words <= Population::max_agents / SlotSet::word_size, "slots");
    std::vector<Slot> live;
    for (Slot word = 0; word < words; ++word)
        for (auto bits = fields.next<std::uint64_t>(); bits != 0; bits &= bits - 1)
            live.push_back(word * SlotSet::word_size + static_cast<Slot>(std::countr_zero(bits)));
    FieldReader::require(live.size() <= fields.in.remaining(), "slots");
    storage.agents.resize(live.empty() ? 0 : live.back() + 1);
    storage.fit_slots();
    for (const Slot slot : live) {
        read_counts(fields, storage, slot);
        read_agent(fields, storage.agents, loader, slot);
    }
}

/// Version 1 lists the free slots, and has the counts of each slot, live or not. Those of the free ones become the
/// Lineage.
void read_slots_of_version_1(FieldReader& fields, Storage& storage, AgentLoader& loader) {
    constexpr std::size_t smallest_slot = 9;
    Population& agents = storage.agents;
    const std::uint32_t slots = fields.in.read_count(smallest_slot);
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
        read_counts(fields, storage, slot);
        FieldReader::require(fields.next<bool>() != is_free[slot], "is alive");
        if (is_free[slot])
            agents.lineage.retire(agents.generations[slot], storage.minds[slot].serial);
        else
            read_agent(fields, agents, loader, slot);
    }
    agents.lineage.identity = 0; // The incidents that its agents remember were worked out without one.
    agents.trim();
    storage.fit_slots();
}

/// Calls `read`. What would be the caller's mistake elsewhere is the data's here.
template <class Read>
auto blaming_the_data(Read read) {
    try {
        return read();
    } catch (const Error& refusal) {
        if (refusal.code() == ErrorCode::invalid_argument) Reader::fail(refusal.what());
        throw;
    }
}

std::unique_ptr<Simulation> read_world(const std::shared_ptr<Hosting>& host, std::span<const std::byte> file,
                                       const NameTable* known_names) {
    const Scoped busy(host->busy, true);
    return blaming_the_data([&] {
        FieldReader fields = unseal(file, Contents::world).fields();
        const Preamble preamble(fields);
        auto simulation = std::make_unique<Simulation>(host, preamble.settings);
        Storage& storage = simulation->storage;
        if (known_names != nullptr) {
            // The host may hold pointers to this text.
            storage.names = *known_names;
            storage.names.add_all(storage.blueprint.names);
        }
        storage.now = preamble.time;
        preamble.introduce_to(storage);
        fields.storage = &storage;
        read_surroundings(fields, *simulation);
        AgentLoader loader(*simulation, fields, preamble.values);
        (fields.version == 1 ? read_slots_of_version_1 : read_slots)(fields, storage, loader);
        FieldReader::require(fields.in.remaining() == 0, "end");
        simulation->report = loader.finish();
        simulation->mark_traced();
        simulation->commit();
        return simulation;
    });
}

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
    Storage& storage = simulation.storage;
    IdsForKeys translator(storage);
    FieldReader fields = body.fields(&translator);
    const Preamble preamble(fields);
    if (preamble.settings.up != rival.settings.up ||
        preamble.settings.units_per_metre != rival.settings.units_per_metre)
        refuse("the group comes from a World with another up axis or other units");
    preamble.introduce_to(storage);
    fields.storage = &storage;
    fields.time_shift = storage.now - preamble.time;
    std::vector<AgentId> group(fields.in.read_count(sizeof(std::uint64_t)));
    if (group.size() > Population::max_agents - rival.agents.count())
        throw Error(ErrorCode::limit, cat("a World holds at most ", Population::max_agents, " agents"));
    for (AgentId& agent : group) {
        const auto key = fields.next<std::uint64_t>();
        FieldReader::require(key != 0 && storage.agents.slot_of_key(key) == no_index, "key");
        agent = storage.agents.id(storage.agents.add(key));
        storage.agents.lineage.remember(key + std::bit_cast<std::uint64_t>(preamble.time));
        if (fields.version == 1) fields.next<std::uint32_t>(); // How many ids the agent had used.
    }
    storage.fit_slots();
    storage.neighborhood.note_changes(group);
    AgentLoader loader(simulation, fields, preamble.values);
    for (const AgentId agent : group) {
        storage.minds[slot_of(agent)].serial = storage.agents.lineage.serial;
        translator.turn_to(slot_of(agent));
        loader.load(slot_of(agent));
    }
    FieldReader::require(fields.in.remaining() == 0, "end");
    note_arrivals(storage, group);
    simulation.report = loader.finish();
    return group;
}

} // namespace
} // namespace mindstack::save

namespace mindstack {

World World::load(const Definitions& library, std::span<const std::byte> save, HostOptions host) {
    return World(
        save::read_world(std::make_shared<Hosting>(SharedCatalog::of(library), std::move(host)), save, nullptr));
}

World World::load_file(const Definitions& library, const std::string& path, HostOptions host) {
    const std::string bytes = plist::read_file(path, max_save_bytes);
    try {
        return load(library, std::as_bytes(std::span(bytes)), std::move(host));
    } catch (const Error& refusal) {
        if (refusal.code() != ErrorCode::bad_save) throw;
        save::refuse(cat(path, ": ", refusal.what()));
    }
}

const LoadReport& World::load_in_place(std::span<const std::byte> save) {
    const std::shared_ptr<Hosting> host = idle().host;
    auto loaded = save::read_world(host, save, &simulation_->storage.names);
    const Scoped busy(host->busy, true);
    if (loaded->blueprint != simulation_->blueprint) host->linked_before.add_all(simulation_->storage.blueprint.names);
    simulation_ = std::move(loaded);
    host->other_past = host->trace.total();
    return simulation_->report;
}

const LoadReport& World::reload() {
    Hosting& host = *idle().host;
    const Scoped same_past(host.other_past, host.other_past);
    return load_in_place(save());
}

const LoadReport& World::reload_from(const Definitions& library) {
    const std::shared_ptr<Hosting> host = idle().host;
    std::shared_ptr<SharedCatalog> other = std::exchange(host->catalog, SharedCatalog::of(library));
    try {
        reload();
    } catch (...) {
        host->catalog.swap(other);
        throw;
    }
    // The old library may end here, and its code may call the World as it does.
    const Scoped busy(host->busy, true);
    other.reset();
    return simulation_->report;
}

const LoadReport& World::load_report() const { return idle().report; }

std::vector<AgentId> World::import_agents(std::span<const std::byte> group) {
    Simulation& simulation = idle();
    const auto body = save::unseal(group, save::Contents::group);
    const Scoped busy(simulation.host->busy, true);
    {
        // A trial in an empty World meets every refusal that the real import could.
        Simulation trial(simulation.host, simulation.storage.settings, simulation.blueprint);
        trial.storage.agents.schema = simulation.storage.agents.schema;
        trial.storage.agents.values.resize(trial.storage.agents.schema.values.size());
        for (const AgentId agent :
             save::blaming_the_data([&] { return save::read_group(trial, body, simulation.storage); }))
            if (const std::uint64_t key = trial.storage.agents.key_of(agent);
                simulation.storage.agents.slot_of_key(key) != no_index)
                refuse_argument(cat("the key ", key, " is in use; remove that agent before importing the group"));
    }
    std::vector<AgentId> agents = save::read_group(simulation, body, simulation.storage);
    for (const AgentId agent : agents) simulation.storage.minds[slot_of(agent)].traced = simulation.host->traces_all;
    simulation.commit();
    return agents;
}

} // namespace mindstack
