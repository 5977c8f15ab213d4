// The game that every contender of the `cycle` benchmark calls. It is compiled apart, so that no call is inlined.
#pragma once

#include <cstdint>

struct CycleEntity {
    std::uint64_t random = 0;
    std::uint32_t work = 0;
    std::uint32_t state = 0; ///< Only the hand-written switch keeps its state here.
};

extern "C" {
/// Does the work of state 0, 1 or 2.
void cycle_act(CycleEntity* entity, std::uint32_t state);
/// True one time in eight.
bool cycle_is_done(CycleEntity* entity);
}
