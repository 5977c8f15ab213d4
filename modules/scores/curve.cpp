module;
#include "kernels/kernels.hpp"
module mindstack.scores;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

namespace mindstack {
namespace {

constexpr double largest_exponent = 100;
constexpr std::size_t most_points = 64;

struct Preset {
    std::string_view name;
    CurveShape curve;
};

/// The types come first, in the order of CurveType.
std::vector<Preset> presets() {
    using enum CurveType;
    return {
        {"linear", {}},
        {"polynomial", {.type = polynomial}},
        {"logistic", {.type = logistic}},
        {"logit", {.type = logit}},
        {"normal", {.type = normal}},
        {"sine", {.type = sine}},
        {"piecewise", {.type = piecewise}},
        {"rising", {}},
        {"falling", {.slope = -1, .offset = 1}},
        {"rising_late", {.type = polynomial, .exponent = 2}},
        {"rising_early", {.type = polynomial, .height = -1, .exponent = 2, .shift = 1, .offset = 1}},
        {"falling_late", {.type = polynomial, .height = -1, .exponent = 2, .offset = 1}},
        {"falling_early", {.type = polynomial, .exponent = 2, .shift = 1}},
        {"cooldown", {.type = polynomial, .exponent = 6}},
        {"runtime", {.type = polynomial, .height = -1, .exponent = 6, .offset = 1}},
        {"step_up", {.type = piecewise, .points = {{0.5F, 0}, {0.5F, 1}}}},
        {"step_down", {.type = piecewise, .points = {{0.5F, 1}, {0.5F, 0}}}},
    };
}

plist::Fields parameters_of(const plist::Value& value, const Preset& preset, Diagnostics& found) {
    const std::string what = cat("a '", preset.name, "' curve");
    switch (preset.curve.type) {
    case CurveType::linear: return {value, what, found, {"type", "slope", "shift", "offset"}};
    case CurveType::polynomial: return {value, what, found, {"type", "height", "exponent", "shift", "offset"}};
    case CurveType::logistic:
    case CurveType::normal: return {value, what, found, {"type", "height", "steepness", "centre", "offset"}};
    case CurveType::logit: return {value, what, found, {"type", "steepness", "centre", "offset"}};
    case CurveType::sine: return {value, what, found, {"type", "height", "shift", "offset"}};
    case CurveType::piecewise: break;
    }
    return {value, what, found, {"type", "points"}};
}

std::vector<CurvePoint> read_points(const plist::Value& value, Diagnostics& found) {
    std::vector<CurvePoint> points;
    if (value.items.size() < 2 || value.items.size() > most_points) {
        found.error(value.where, cat("'points' must be an array of 2 to ", most_points,
                                     " points, as in ((0, 0), (0.5, 1), (1, 0))"));
        return points;
    }
    for (const plist::Value& item : value.items) {
        if (item.items.size() != 2) {
            found.error(item.where, "a point must be an array of two numbers, as in (0.5, 1)");
            continue;
        }
        const CurvePoint point{
            static_cast<float>(read_number(item.items[0], "a point's x", found, plist::zero_to_one)),
            static_cast<float>(read_number(item.items[1], "a point's y", found, plist::zero_to_one))};
        if (!points.empty() && point.x < points.back().x)
            found.error(item.where, "this point's x is below the one before it; list points from left to right");
        points.push_back(point);
    }
    return points;
}

} // namespace

CurveShape read_curve(const plist::Value& value, Diagnostics& found) {
    const plist::Value* const type = value.is_dictionary() ? value.find("type") : &value;
    if (type == nullptr) {
        found.error(value.where, "a curve needs the key 'type', as in { type = logistic; steepness = 2; }");
        return {};
    }
    const std::vector<Preset> known = presets();
    std::vector<std::string_view> names(known.size());
    std::ranges::transform(known, names.begin(), &Preset::name);
    const Preset& preset = known[read_choice(*type, "a curve", found, names)];
    if (preset.name != type->text) return {};

    CurveShape curve = preset.curve;
    if (value.is_dictionary()) {
        constexpr plist::Range moderate{-1e6, 1e6};
        const plist::Fields fields = parameters_of(value, preset, found);
        curve.slope = fields.real("slope", curve.slope, moderate);
        curve.height = fields.real("height", curve.height, moderate);
        curve.exponent = fields.real("exponent", curve.exponent, {-largest_exponent, largest_exponent});
        curve.steepness = fields.real("steepness", curve.steepness, moderate);
        curve.shift = fields.real("shift", curve.shift, moderate);
        curve.centre = fields.real("centre", curve.centre, moderate);
        curve.offset = fields.real("offset", curve.offset, moderate);
    }
    if (const plist::Value* points = value.find("points"))
        curve.points = read_points(*points, found);
    else if (curve.type == CurveType::piecewise && curve.points.empty())
        found.error(value.where, "this curve needs points, as in { type = piecewise; points = ((0, 0), (1, 1)); }");
    return curve;
}

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) names.emplace_back(preset.name);
    return names;
}

bool is_named_curve(const plist::Value& value) {
    return value.is_string() && !value.text.empty() && std::ranges::count(presets(), value.text, &Preset::name) == 0;
}

void check_named_curve(std::string_view name, const plist::Value& value, Diagnostics& found) {
    if (std::ranges::count(presets(), name, &Preset::name) != 0)
        found.error(value.where, cat("the curve '", name, "' is built in; give yours another name"));
    read_curve(value, found);
}

brain_kernels::Kernels brain_kernels_for(SimdTarget simd) {
    return {MINDSTACK_KERNELS_UP_TO_AVX2(simd, brain_kernels, number_kernels),
            MINDSTACK_KERNELS_UP_TO_AVX2(simd, brain_kernels, option_kernels)};
}

brain_kernels::Response response_of(const CurveShape& curve, float low, float high) {
    using brain_kernels::Formula;
    const auto response = [&](Formula formula, float scale, float rate, float shift, float offset) {
        return brain_kernels::Response{formula, low, high - low, scale, rate, shift, offset};
    };
    switch (curve.type) {
    case CurveType::linear: return response(Formula::linear, curve.slope, 0, curve.shift, curve.offset);
    case CurveType::polynomial: {
        if (curve.exponent == 2) return response(Formula::square, curve.height, 2, curve.shift, curve.offset);
        if (curve.exponent == 0.5F) return response(Formula::root, curve.height, 0.5F, curve.shift, curve.offset);
        const bool whole = std::abs(curve.exponent) <= largest_exponent && curve.exponent == std::floor(curve.exponent);
        return response(whole ? Formula::whole_power : Formula::real_power, curve.height, curve.exponent, curve.shift,
                        curve.offset);
    }
    case CurveType::logistic:
        return response(Formula::logistic, curve.height, -10 * curve.steepness, curve.centre, curve.offset);
    case CurveType::logit:
        return response(Formula::logit, curve.steepness / 5, 0, curve.centre - 0.5F, curve.offset + 0.5F);
    case CurveType::normal:
        return response(Formula::normal, curve.height, -30 * curve.steepness, curve.centre, curve.offset);
    case CurveType::sine: return response(Formula::sine, curve.height / 2, 0, curve.shift, curve.offset + 0.5F);
    case CurveType::piecewise: break;
    }
    brain_kernels::Response lines = response(Formula::piecewise, 1, 0, 0, 0);
    lines.points = reinterpret_cast<const float*>(curve.points.data());
    lines.point_count = curve.points.size();
    return lines;
}

float CurveShape::operator()(float x) const {
    evaluate({&x, 1}, {&x, 1});
    return x;
}

void CurveShape::evaluate(std::span<const float> xs, std::span<float> ys) const {
    if (xs.size() != ys.size())
        throw Error(ErrorCode::invalid_argument,
                    cat("a curve was given ", xs.size(), " inputs, but room for ", ys.size(), " results"));
    static const brain_kernels::Kernels kernels = brain_kernels_for(best_simd_target());
    const brain_kernels::Response response = response_of(*this, 0, 1);
    std::array<float, 8 * brain_kernels::padding> some{};
    for (std::size_t first = 0; first < xs.size(); first += some.size()) {
        const std::size_t count = std::min(some.size(), xs.size() - first);
        std::copy_n(&xs[first], count, some.begin());
        kernels.respond(response, some.data(), some.data(), count);
        std::copy_n(some.begin(), count, &ys[first]);
    }
}

ScoreRange CurveShape::range() const {
    // Every curve is monotonic between these places. Those outside [0, 1] are clamped to its ends.
    const float phase = shift - std::floor(shift);
    std::vector<float> places{0, 1, centre, shift, phase - 0.75F, phase - 0.25F, phase + 0.25F, phase + 0.75F};
    for (const CurvePoint& point : points) places.insert(places.end(), {point.x, std::nextafter(point.x, -1.F)});
    evaluate(places, places);
    const auto [lowest, highest] = std::ranges::minmax(places);
    // Beside a pole, or where a power overflows, y leaps.
    const bool pole = exponent < 0 && shift > -1 && shift < 2;
    const bool overflow = exponent > 4 && (shift < 0 || shift > 1);
    if (type == CurveType::polynomial && (pole || overflow)) return {0, 1};
    return {lowest, highest};
}

} // namespace mindstack
