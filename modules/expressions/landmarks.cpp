module mindstack.expressions;

import mindstack.std;
import mindstack.core;
import mindstack.agents;

namespace mindstack {

void WantedLandmarks::pick(std::span<const Slot> landmarks, std::span<const NeighborTest> tests,
                           const Population& agents, const Askers& askers) {
    picked_.clear();
    for (const Slot landmark : landmarks) {
        const auto may_pass = [&](const NeighborTest& test) {
            const auto has_the_stance = [&](std::uint8_t own) {
                return agents.stances.of(own, agents.factions[landmark]) == test.stance;
            };
            return test.tags.passes(agents.tags[landmark]) &&
                   (!test.stance || !askers.go_by_faction ||
                    std::ranges::any_of(std::span(askers.factions).first(askers.count), has_the_stance));
        };
        if (std::ranges::any_of(tests, may_pass)) picked_.push_back(landmark);
    }
}

} // namespace mindstack
