module mindstack.world:calls;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.simulation;

// What the World's calls share: checks of their arguments, each of which throws an Error, and loops over their agents.
namespace mindstack {

void require_same_length(std::size_t agents, std::size_t rows);
/// The Error names the agent.
void require_finite(const Storage& storage, AgentId agent, std::string_view what, double number,
                    const std::optional<Vec3>& position = {});
void check_route(std::span<const Vec3> route);
/// Refuses the whole call for one bad row, before anything is written. The rows of removed agents may hold anything.
template <class T, class Valid>
void check_rows(const Population& population, std::span<const AgentId> agents, std::span<const T> rows,
                std::string_view what, std::string_view rule, Valid valid) {
    require_same_length(agents.size(), rows.size());
    // A loop with no way out is vectorised.
    std::uint32_t doubts = 0;
    for (const T& row : rows) doubts |= valid(row) ? 0 : 1;
    for (std::size_t row = 0; doubts != 0 && row < rows.size(); ++row)
        if (!valid(rows[row]) && population.is_alive(agents[row]))
            refuse_argument(cat("the ", what, " of ", population.describe(agents[row]), " must be ", rule));
}

/// Makes all of the names known, or none if one is not UTF-8. A save holds every name, so this comes after a call's
/// other checks.
void admit_names(Storage& storage, std::span<const Name> names);
/// The same for tags, factions and values, which must also fit in the Schema. The caller adds them to it.
void admit_to_schema(Storage& storage, const SchemaNames& names);
std::string_view text_of(const Storage& storage, Name name);

/// One agent as the array of a bulk call. Its id must not be stale.
std::span<const AgentId> just(const Storage& storage, const AgentId& agent);

/// Calls `each(row, slot)` for the rows of a bulk call whose agents are alive.
template <class Each>
Skipped each_alive(const Population& population, std::span<const AgentId> agents, Each each) {
    Skipped skipped;
    for (std::size_t row = 0; row < agents.size(); ++row) {
        if (population.is_alive(agents[row]))
            each(row, slot_of(agents[row]));
        else
            skipped.push_back(row);
    }
    return skipped;
}

/// The same with `each(row, slot, count)`, for rows whose agents lie in one run of slots. A host's arrays are mostly in
/// the order of spawning, and whole runs are far quicker to check and to copy.
template <class Each>
Skipped each_alive_run(const Population& population, std::span<const AgentId> agents, Each each) {
    constexpr std::size_t run = 32;
    Skipped skipped;
    for (std::size_t first = 0; first < agents.size(); first += run) {
        const auto some = agents.subspan(first, std::min(run, agents.size() - first));
        if (some.size() == run && population.is_alive_run(some)) {
            each(first, slot_of(some[0]), run);
            continue;
        }
        const auto each_row = [&](std::size_t row, Slot slot) { each(first + row, slot, std::size_t{1}); };
        for (const std::size_t row : each_alive(population, some, each_row)) skipped.push_back(first + row);
    }
    return skipped;
}

/// Fills each row of `out` with `read(slot)`, or with zeros if its agent has been removed.
template <class T, class Read>
Skipped gather(const Population& population, std::span<const AgentId> agents, std::span<T> out, Read read) {
    require_same_length(agents.size(), out.size());
    Skipped skipped = each_alive(population, agents, [&](std::size_t row, Slot slot) { out[row] = read(slot); });
    for (const std::size_t row : skipped) out[row] = T{};
    return skipped;
}

/// Runs `act(row, thinker)`, which must not throw, for the rows whose agents are alive.
template <class Action>
Skipped visit_each(Simulation& simulation, std::span<const AgentId> agents, Action act) {
    return each_alive(simulation.storage().agents, agents, [&](std::size_t row, Slot slot) {
        simulation.visit(slot, [&](Thinker& thinker) { act(row, thinker); });
    });
}

/// For one agent, whose id must not be stale, with `act(thinker)`.
template <class Action>
void visit(Simulation& simulation, AgentId agent, Action act) {
    simulation.visit(simulation.storage().agents.checked_slot(agent), act);
}

} // namespace mindstack
