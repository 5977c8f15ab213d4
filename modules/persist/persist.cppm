export module mindstack.persist;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.library;
import mindstack.simulation;

// Saving, loading, hashing and rollback. All of these run the user's `save` or `restore`, and none runs a hook.
export namespace mindstack {

std::vector<std::byte> save_world(const Simulation& simulation);
/// Each agent is alive, has a key and is listed once.
std::vector<std::byte> save_group(const Simulation& simulation, std::span<const AgentId> agents);
std::uint64_t hash_world(const Simulation& simulation);
/// The first agent and field in which they differ, in words.
std::optional<std::string> find_difference(const Simulation& here, const Simulation& there);

/// A new Simulation under the host's present definitions. It keeps the text of `known_names`, if given, where it is.
/// Throws an Error if the save cannot be read.
std::unique_ptr<Simulation> load_world(const std::shared_ptr<Simulation::Host>& host, std::span<const std::byte> file,
                                       const NameTable* known_names = nullptr);
/// Gives the new agents. It changes nothing if it throws an Error.
std::vector<AgentId> load_group(Simulation& simulation, std::span<const std::byte> file);

// A snapshot is the running state as it lies in memory, so it fits only the Simulation that it was taken of.
void take_snapshot(const Simulation& simulation, Writer& out);
void restore_snapshot(Simulation& simulation, Reader in);

} // namespace mindstack
