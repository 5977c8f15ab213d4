#include "cycle_host.hpp"

void cycle_act(CycleEntity* entity, std::uint32_t state) { entity->work = entity->work * 31 + state + 1; }

bool cycle_is_done(CycleEntity* entity) {
    entity->random = entity->random * 6364136223846793005U + 1442695040888963407U;
    return entity->random >> 61 == 0;
}
