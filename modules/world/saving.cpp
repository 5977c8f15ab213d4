module mindstack.world;

import mindstack.std;
import mindstack.plist;

// Saves, reloads, groups and rollback.
namespace mindstack {
namespace {

/// Loads a save with the host, and the names, of the Simulation that it is to replace.
std::unique_ptr<Simulation> successor_of(Simulation& present, std::span<const std::byte> save,
                                         Turn::Kind kind = Turn::Kind::reload) {
    const Storage& storage = present.storage();
    std::unique_ptr<Simulation> loaded = load_world(present.shared_host(), save, &storage.names);
    if (&loaded->storage().blueprint != &storage.blueprint)
        present.host().linked_before.add_all(storage.blueprint.names);
    present.host().tracing.turn({kind, storage.now, loaded->storage().now});
    return loaded;
}

} // namespace

std::vector<std::byte> World::save() const { return gate_.read(save_world); }
void World::save_file(const std::string& path) const { write_file(path, save()); }

World World::load(const Definitions& library, std::span<const std::byte> save, HostOptions host) {
    World world(load_world(std::make_shared<Simulation::Host>(SharedCatalog::of(library), std::move(host)), save));
    // Loading may have cancelled tasks, and so added rows.
    world.gate_.change([](Simulation& /*loaded*/) {});
    return world;
}

World World::load_file(const Definitions& library, const std::string& path, HostOptions host) {
    const std::string bytes = plist::read_file(path, max_save_bytes);
    try {
        return load(library, std::as_bytes(std::span(bytes)), std::move(host));
    } catch (const Error& refusal) {
        if (refusal.code() != ErrorCode::bad_save) throw;
        throw Error(ErrorCode::bad_save, cat(path, ": ", refusal.what()));
    }
}

const LoadReport& World::load_in_place(std::span<const std::byte> save) {
    gate_.replace([&](Simulation& present) { return successor_of(present, save, Turn::Kind::load); });
    return load_report();
}

const LoadReport& World::reload() {
    gate_.replace([](Simulation& present) { return successor_of(present, save_world(present)); });
    return load_report();
}

const LoadReport& World::reload_from(const Definitions& library) {
    gate_.replace([&](Simulation& present) {
        // The old library may end with this scope, and its code may call the World as it does.
        std::shared_ptr<SharedCatalog> other = std::exchange(present.host().catalog, SharedCatalog::of(library));
        try {
            return successor_of(present, save_world(present));
        } catch (...) {
            present.host().catalog.swap(other);
            throw;
        }
    });
    return load_report();
}

const LoadReport& World::load_report() const { return gate_.read().load_report(); }

void World::snapshot(Snapshot& into) const {
    gate_.read([&](const Simulation& simulation) {
        into.origin_ = nullptr;
        take_snapshot(simulation, into.bytes_);
        into.origin_ = simulation.identity();
    });
}

void World::restore(const Snapshot& from) {
    if (from.origin_ != gate_.read().identity())
        refuse_argument(from.origin_
                            ? "the snapshot is of another World, or from before a load or reload; use a save for that"
                            : "the snapshot is empty");
    gate_.change([&](Simulation& simulation) { restore_snapshot(simulation, Reader(from.bytes_.bytes())); });
}

std::uint64_t World::state_hash() const { return gate_.read(hash_world); }

std::optional<std::string> World::first_difference(const World& other) const {
    return gate_.read([&](const Simulation& here) {
        const auto compare = [&](const Simulation& there) { return find_difference(here, there); };
        return &other == this ? compare(here) : other.gate_.read(compare);
    });
}

std::vector<std::byte> World::export_agents(std::span<const AgentId> agents) const {
    const Population& population = gate_.storage().agents;
    IndexMap listed;
    for (const AgentId agent : agents) {
        const std::uint64_t key = population.keys[population.checked_slot(agent)];
        if (key == 0)
            refuse_argument(
                cat(population.describe(agent), " has no key; give one to each agent that is to be exported"));
        if (listed.find(key) != no_index) refuse_argument(cat(population.describe(agent), " is listed twice"));
        listed.set(key, 0);
    }
    return gate_.read([&](const Simulation& simulation) { return save_group(simulation, agents); });
}

std::vector<AgentId> World::import_agents(std::span<const std::byte> group) {
    return gate_.change([&](Simulation& simulation) { return load_group(simulation, group); });
}

} // namespace mindstack
