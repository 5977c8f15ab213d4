module;
#include "kernels/kernels.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>
module mindstack.brain;

import mindstack.core;

namespace mindstack {
namespace {

using brain_kernels::Options;

// Scalar loads: gather instructions are no faster on many processors, and much slower on some.
template <class Function>
void fill(Options& options, Function input_of) {
    const std::size_t count = options.count;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < count; ++at) options.input[at] = static_cast<float>(input_of(at));
}

void copy_column(Options& options, const float* column) {
    fill(options, [&](std::size_t at) { return column[options.subject[at]]; });
}

/// Fills in `input_of(at, agent, offset)`, where the offset leads from the agent to its target or the location.
template <class Function>
void fill_from_offsets(const InputReader& reader, Options& options, Function input_of) {
    const BehaviourSpec& spec = reader.brain->behaviours[reader.behaviour].spec;
    const Vec3* const positions = reader.columns->positions;
    const ScoreRequest* const requests = reader.requests;
    const auto towards = [&](auto place_of) {
        fill(options, [&](std::size_t at) {
            const Slot agent = requests[options.row[at]].slot;
            return input_of(at, agent, place_of(at) - positions[agent]);
        });
    };
    if (spec.context == BehaviourContext::location_target)
        towards([place = spec.location * (1 / reader.columns->metres_per_unit)](std::size_t) { return place; });
    else
        towards([&](std::size_t at) { return positions[options.subject[at]]; });
}

void ask_host(InputReader& reader, const Factor& factor, Options& options) {
    const std::size_t count = options.count;
    for (std::size_t at = 0; at < count; ++at) reader.agents[at] = reader.requests[options.row[at]].slot;
    // Cleared, so that a row which the host leaves alone does not depend on what was scored before.
    std::fill_n(options.input, count, 0.F);
    reader.columns->host->evaluate(static_cast<std::uint32_t>(factor.key), {reader.agents, count},
                                   {options.subject, factor.of_target ? count : 0}, {options.input, count});
    fill(options, [&](std::size_t at) { return std::isnan(options.input[at]) ? 0 : options.input[at]; });
}

} // namespace

void InputReader::read(const Factor& factor, Options& options) {
    const auto request = [&](std::size_t at) -> const ScoreRequest& { return requests[options.row[at]]; };
    const double now = columns->now;
    switch (factor.source) {
    case InputSource::constant: return fill(options, [](std::size_t) { return 1; });
    case InputSource::tag:
        return fill(options, [&](std::size_t at) { return (columns->tags[options.subject[at]] & factor.key) != 0; });
    case InputSource::has_enemy: return fill(options, [&](std::size_t at) { return request(at).enemy != no_index; });
    case InputSource::is_enemy:
        return fill(options, [&](std::size_t at) { return request(at).enemy == options.subject[at]; });
    case InputSource::stance:
        return fill(options, [&](std::size_t at) {
            static constexpr std::array hostility{0.5F, 0.F, 1.F};
            const std::uint8_t* const factions = columns->factions;
            return hostility[columns->stances[factions[request(at).slot] * 256 + factions[options.subject[at]]]];
        });
    case InputSource::cooldown:
        return fill(options, [&, index = brain->behaviours[behaviour].history_index](std::size_t at) {
            return request(at).last_used != nullptr ? now - request(at).last_used[index] : infinity;
        });
    case InputSource::runtime:
        return fill(options, [&](std::size_t at) {
            return request(at).running == behaviour ? now - request(at).running_since : 0;
        });
    case InputSource::time_in_state: return fill(options, [&](std::size_t at) { return now - request(at).entered_at; });
    case InputSource::value: return copy_column(options, columns->values[factor.key]);
    case InputSource::alert_level: return copy_column(options, columns->alert_levels);
    case InputSource::light: return copy_column(options, columns->light);
    case InputSource::distance:
        fill_from_offsets(*this, options, [](std::size_t, Slot, Vec3 offset) { return dot(offset, offset); });
        return kernels->roots(options.input, columns->metres_per_unit, options.count);
    case InputSource::angle:
        fill_from_offsets(*this, options, [&](std::size_t at, Slot agent, Vec3 offset) {
            const Vec3 facing = columns->facings[agent], aside = cross(facing, offset);
            across[at] = dot(aside, aside);
            return dot(facing, offset);
        });
        return kernels->angles(options.input, across, options.count);
    case InputSource::host: return ask_host(*this, factor, options);
    }
}

} // namespace mindstack
