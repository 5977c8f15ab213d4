// Only operations that IEEE 754 rounds exactly are used, so that every target gives the same bits. That rules out
// MulAdd, and Min and Max wherever a NaN can reach them.
#include "kernels.hpp"

#include <hwy/highway.h>
#include <limits>

namespace mindstack::brain_kernels::MINDSTACK_KERNELS {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, padding> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> slots;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

constexpr float infinity = std::numeric_limits<float>::infinity();
// ln 2 in two parts, the first so short that its product with an exponent is exact.
constexpr float ln2_high = 0.693359375F, ln2_low = -2.12194440e-4F;

HWY_INLINE Floats all(float number) { return hn::Set(floats, number); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(floats, from); }
/// NaN gives `low`.
HWY_INLINE Floats clamp(Floats x, float low, float high) {
    x = hn::IfThenElse(x > all(low), x, all(low));
    return hn::IfThenElse(x < all(high), x, all(high));
}
/// The nearest whole number, for |x| < 2^22.
HWY_INLINE Floats nearest(Floats x) { return (x + all(0x1.8p23F)) - all(0x1.8p23F); }

/// first + x (second + x (...))
template <class... Rest>
HWY_INLINE Floats series(Floats x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0)
        return all(first);
    else
        return all(first) + x * series(x, rest...);
}

/// Levels off at e^-80 and e^80, clear of denormals and infinity.
HWY_INLINE Floats exp(Floats x) {
    x = clamp(x, -80, 80);
    const Floats twos = nearest(x * all(1.44269504F));
    const Floats rest = (x - twos * all(ln2_high)) - twos * all(ln2_low);
    const Floats power = series(rest, 1.F, 1.F, 1.F / 2, 1.F / 6, 1.F / 24, 1.F / 120, 1.F / 720, 1.F / 5040);
    return hn::BitCast(floats, hn::BitCast(ints, power) + hn::ShiftLeft<23>(hn::ConvertTo(ints, twos)));
}

/// For positive x.
HWY_INLINE Floats log(Floats x) {
    const auto bits = hn::BitCast(ints, x);
    const auto exponent = hn::ShiftRight<23>(bits - hn::BitCast(ints, all(0.70710678F)));
    const Floats mantissa = hn::BitCast(floats, bits - hn::ShiftLeft<23>(exponent));
    const Floats ratio = (mantissa - all(1)) / (mantissa + all(1));
    const Floats twos = hn::ConvertTo(floats, exponent);
    const Floats rest = ratio * series(ratio * ratio, 2.F, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9);
    return (rest + twos * all(ln2_low)) + twos * all(ln2_high);
}

HWY_INLINE Floats sin_turns(Floats turns) {
    turns = turns - nearest(turns);
    turns = hn::IfThenElse(hn::Abs(turns) > all(0.25F), hn::CopySign(all(0.5F), turns) - turns, turns);
    const Floats x = turns * all(6.28318531F);
    return x * series(x * x, 1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880, -1.F / 39916800, 1.F / 6227020800.F);
}

HWY_INLINE Floats whole_power(Floats base, int exponent) {
    auto bits = static_cast<unsigned>(exponent < 0 ? -exponent : exponent);
    Floats power = (bits & 1U) != 0 ? base : all(1);
    while ((bits >>= 1U) != 0) {
        base = base * base;
        if ((bits & 1U) != 0) power = power * base;
    }
    return exponent < 0 ? all(1) / power : power;
}

HWY_INLINE Floats real_power(Floats base, float exponent) {
    const Floats at_zero = all(exponent > 0 ? 0 : infinity);
    const Floats otherwise = hn::IfThenElse(base == all(0), at_zero, all(infinity));
    return hn::IfThenElse(base > all(0), exp(all(exponent) * log(base)), otherwise);
}

/// Beyond its ends it keeps the limit that it tends to.
HWY_INLINE Floats log_odds(Floats u) {
    const Floats inside = log(clamp(u / (all(1) - u), 1e-30F, 1e30F));
    return hn::IfThenElse(u > all(0), hn::IfThenElse(u < all(1), inside, all(1e30F)), all(-1e30F));
}

HWY_INLINE Floats through_points(Floats x, const float* points, std::size_t count) {
    if (count == 0) return all(0);
    Floats y = all(points[1]);
    for (; count > 1; --count, points += 2) {
        const Floats along = (x - all(points[0])) / all(points[2] - points[0]);
        y = hn::IfThenElse(x < all(points[0]), y, all(points[1]) + along * all(points[3] - points[1]));
    }
    return hn::IfThenElse(x < all(points[0]), y, all(points[1]));
}

/// Calls `loop` with a function from raw inputs to scores, so that the formula is chosen once for all of them.
template <class Loop>
HWY_INLINE void with_response(const Response response, Loop loop) {
    const auto run = [&](auto formula) {
        loop([=](Floats raw) {
            const Floats x = clamp((raw - all(response.low)) / all(response.width), 0, 1);
            const Floats y = all(response.scale) * formula(x - all(response.shift)) + all(response.offset);
            return hn::IfThenElseZero(y < all(infinity), clamp(y, 0, 1));
        });
    };
    const float rate = response.rate;
    switch (response.formula) {
    case Formula::linear: return run([](Floats u) { return u; });
    case Formula::whole_power: return run([=](Floats u) { return whole_power(u, static_cast<int>(rate)); });
    case Formula::real_power: return run([=](Floats u) { return real_power(u, rate); });
    case Formula::logistic: return run([=](Floats u) { return all(1) / (all(1) + exp(all(rate) * u)); });
    case Formula::logit: return run([](Floats u) { return log_odds(u); });
    case Formula::normal: return run([=](Floats u) { return exp(all(rate) * (u * u)); });
    case Formula::sine: return run([](Floats u) { return sin_turns(u); });
    case Formula::piecewise:
        return run([=](Floats u) { return through_points(u, response.points, response.point_count); });
    }
}

template <class Function>
HWY_INLINE void replace(float* numbers, std::size_t count, Function function) {
    for (std::size_t at = 0; at < count; at += lanes)
        hn::StoreU(function(load(numbers + at), at), floats, numbers + at);
}

void respond(const Response& response, float* inputs, std::size_t count) {
    with_response(response, [=](auto score_of) {
        replace(inputs, count, [=](Floats raw, std::size_t) { return score_of(raw); });
    });
}

void consider(const Response& response, float compensation, Options& options) {
    const std::size_t count = options.count;
    respond(response, options.input, count);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += lanes) {
        const Floats factor = load(options.input + at), floor = load(options.floor + at);
        const Floats score = load(options.score + at) * (factor + factor * (all(1) - factor) * all(compensation));
        const auto keep = hn::And(score >= floor, hn::FirstN(floats, count - at));
        const auto keep_slots = hn::RebindMask(slots, keep);
        const auto rows = hn::Compress(hn::LoadU(slots, options.row + at), keep_slots);
        const auto subjects = hn::Compress(hn::LoadU(slots, options.subject + at), keep_slots);
        const Floats scores = hn::Compress(score, keep), floors = hn::Compress(floor, keep);
        hn::StoreU(rows, slots, options.row + kept);
        hn::StoreU(subjects, slots, options.subject + kept);
        hn::StoreU(scores, floats, options.score + kept);
        hn::StoreU(floors, floats, options.floor + kept);
        kept += hn::CountTrue(floats, keep);
    }
    options.count = kept;
}

void roots(float* squares, float scale, std::size_t count) {
    replace(squares, count, [=](Floats square, std::size_t) { return hn::Sqrt(hn::Abs(square)) * all(scale); });
}

void angles(float* along, const float* across_squared, std::size_t count) {
    replace(along, count, [=](Floats signed_ahead, std::size_t at) {
        const Floats ahead = hn::Abs(signed_ahead), aside = hn::Sqrt(hn::Abs(load(across_squared + at)));
        const auto wide = aside > ahead;
        const Floats tangent = clamp(hn::IfThenElse(wide, ahead, aside) / hn::IfThenElse(wide, aside, ahead), 0, 1);
        // Measuring from 45 degrees brings a large tangent to where the series converges quickly.
        const auto large = tangent > all(0.41421356F);
        const Floats x = hn::IfThenElse(large, (tangent - all(1)) / (tangent + all(1)), tangent);
        const Floats radians = x * series(x * x, 1.F, -1.F / 3, 1.F / 5, -1.F / 7, 1.F / 9, -1.F / 11, 1.F / 13);
        Floats angle = radians * all(57.2957795F) + hn::IfThenElseZero(large, all(45));
        angle = hn::IfThenElse(wide, all(90) - angle, angle);
        return hn::IfThenElse(signed_ahead < all(0), all(180) - angle, angle);
    });
}

void race(float* uniform, const float* scores, std::size_t count) {
    replace(uniform, count,
            [=](Floats u, std::size_t at) { return load(scores + at) / hn::Neg(log(clamp(u, 1e-30F, 1))); });
}

} // namespace

const Kernels kernels{respond, consider, roots, angles, race};

} // namespace mindstack::brain_kernels::MINDSTACK_KERNELS
