module;
#include "../scores/kernels/kernels.hpp"
module mindstack.brain;

import mindstack.std;
import mindstack.expressions;
import mindstack.core;

namespace mindstack {
namespace {

template <class Function>
void fill(std::span<float> inputs, Function input_of) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < inputs.size(); ++at) inputs[at] = static_cast<float>(input_of(at));
}

/// The options whose inputs are wanted.
struct Options {
    const std::uint32_t* row;
    const Slot* subject;
    std::span<float> inputs;
};

Vec3 location_of(const InputReader& reader) {
    return reader.brain->behaviours[reader.behaviour].spec.location * (1 / reader.columns->metres_per_unit) +
           reader.columns->origin;
}

void read_distances(InputReader& reader, Options options, bool to_location) {
    const Vec3* const positions = reader.columns->positions;
    for (std::size_t row = 0; !reader.has_origins && row < reader.requests.size(); ++row) {
        const Vec3 origin = positions[reader.requests[row].slot];
        reader.origins[row] = brain_kernels::Four{origin.x, origin.y, origin.z, 0};
    }
    reader.has_origins = true;
    const std::span<float> inputs = options.inputs;
    if (to_location)
        fill(inputs, [&, location = location_of(reader)](std::size_t at) {
            const Vec3 offset = location - positions[options.subject[at]];
            return dot(offset, offset);
        });
    else
        reader.kernels.squared_distances(reader.origins, options.row, &positions->x, options.subject, inputs.data(),
                                         inputs.size());
    reader.kernels.roots(inputs.data(), reader.columns->metres_per_unit, inputs.size());
}

void read_angles(InputReader& reader, Options options, bool to_location) {
    const Vec3* const positions = reader.columns->positions;
    fill(options.inputs, [&, location = location_of(reader)](std::size_t at) {
        const Slot agent = reader.requests[options.row[at]].slot;
        const Vec3 offset = (to_location ? location : positions[options.subject[at]]) - positions[agent];
        const Vec3 facing = reader.columns->facings[agent], aside = cross(facing, offset);
        reader.across[at] = dot(aside, aside);
        return dot(facing, offset);
    });
    reader.kernels.angles(options.inputs.data(), reader.across, options.inputs.size());
}

void ask_host(InputReader& reader, const Factor& factor, Options options) {
    const std::size_t count = options.inputs.size();
    for (std::size_t at = 0; at < count; ++at) reader.agents[at] = reader.requests[options.row[at]].slot;
    // Cleared, so that a row which the host leaves alone does not depend on what was scored before.
    std::ranges::fill(options.inputs, 0.F);
    reader.columns->host->evaluate(static_cast<std::uint32_t>(factor.key), {reader.agents, count},
                                   {options.subject, factor.of_target ? count : 0}, options.inputs);
    for (float& input : options.inputs) input = std::isnan(input) ? 0 : input;
}

} // namespace

brain_kernels::Response response_of(const BehaviourSpec& behaviour, const Factor& factor) {
    const ConsiderationSpec& spec = behaviour.considerations[factor.consideration];
    return response_of(spec.curve, spec.low, spec.high);
}

void InputReader::read(const Factor& factor, const std::uint32_t* rows, const Slot* subjects, std::span<float> inputs) {
    if (factor.reading != Factor::Reading::column)
        return columns->computed->read(factor, {*brain, behaviour, requests.data(), rows, subjects}, inputs);
    const Options options{rows, subjects, inputs};
    const auto request = [&](std::size_t at) -> const ScoreRequest& { return requests[options.row[at]]; };
    const auto copy_column = [&](const float* column) {
        kernels.gather(column, subjects, inputs.data(), inputs.size());
    };
    const bool to_location = brain->behaviours[behaviour].spec.context == BehaviourContext::location_target;
    const double now = columns->now;
    if (const OwnRow* own = columns->own; own != nullptr && subjects[0] == own->slot) {
        if (factor.source == InputSource::tag)
            return fill(inputs, [&](std::size_t) { return (own->tags & factor.key) != 0; });
        if (factor.source == InputSource::value)
            return fill(inputs, [&](std::size_t) { return own->values[factor.key]; });
        if (factor.source == InputSource::alert_level)
            return fill(inputs, [&](std::size_t) { return own->alert_level; });
    }
    switch (factor.source) {
    case InputSource::constant: return fill(inputs, [](std::size_t) { return 1; });
    case InputSource::tag:
        return fill(inputs, [&](std::size_t at) { return (columns->tags[options.subject[at]] & factor.key) != 0; });
    case InputSource::has_enemy: return fill(inputs, [&](std::size_t at) { return request(at).enemy != no_index; });
    case InputSource::is_enemy:
        return fill(inputs, [&](std::size_t at) { return request(at).enemy == options.subject[at]; });
    case InputSource::stance:
        return fill(inputs,
                    [&](std::size_t at) { return hostility(stance_in(*columns, request(at), options.subject[at])); });
    case InputSource::cooldown:
        return fill(inputs, [&, index = brain->behaviours[behaviour].history_index](std::size_t at) {
            return request(at).last_used != nullptr ? now - request(at).last_used[index] : infinity;
        });
    case InputSource::runtime:
        return fill(inputs, [&](std::size_t at) {
            return request(at).running == behaviour ? now - request(at).running_since : 0;
        });
    case InputSource::time_in_state: return fill(inputs, [&](std::size_t at) { return now - request(at).entered_at; });
    case InputSource::value: return copy_column(columns->values[factor.key]);
    case InputSource::alert_level: return copy_column(columns->alert_levels);
    case InputSource::light: return copy_column(columns->light);
    case InputSource::distance: return read_distances(*this, options, to_location);
    case InputSource::angle: return read_angles(*this, options, to_location);
    default: return ask_host(*this, factor, options);
    }
}

} // namespace mindstack
