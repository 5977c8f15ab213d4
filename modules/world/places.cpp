module mindstack.world;

import mindstack.std;
import :calls;

// The host's moving of homes, and of the origin.
namespace mindstack {

void World::set_home(AgentId agent, Vec3 position, std::optional<Vec3> facing) {
    const Storage& storage = gate_.storage();
    storage.agents.checked_slot(agent);
    require_finite(storage, agent, "home", 0, position);
    if (facing && !columns::facing.accepts(*facing))
        refuse_argument(
            cat("the facing at the home of ", storage.agents.describe(agent), " must be ", columns::facing.rule));
    gate_.change([&](Simulation& simulation) {
        visit(simulation, agent, [&](Thinker& thinker) { mindstack::set_home(thinker, position, facing); });
    });
}

void World::shift_origin(Vec3 offset) {
    gate_.change([&](Simulation& simulation) {
        if (!is_finite(offset)) refuse_argument("the offset of the origin must be finite");
        if (!can_shift_origin(simulation.storage(), simulation.outbox(), offset))
            refuse_argument("the offset of the origin is too large: a place would no longer be finite");
        mindstack::shift_origin(simulation.thinker(), offset);
    });
}

} // namespace mindstack
