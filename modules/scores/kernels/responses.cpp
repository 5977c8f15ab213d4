// Only operations that IEEE 754 rounds exactly are used, so that every target gives the same bits. That rules out
// MulAdd, and Min and Max wherever a NaN can reach them.
#define MINDSTACK_MOST_LANES 8
#include "vectors.hpp"

namespace mindstack::brain_kernels::MINDSTACK_KERNELS {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
// ln 2 in two parts, the first so short that its product with an exponent is exact.
constexpr float ln2_high = 0.693359375F, ln2_low = -2.12194440e-4F;

/// NaN gives `low`.
HWY_INLINE Floats clamp(Floats x, float low, float high) {
    x = hn::IfThenElse(x > all(low), x, all(low));
    return hn::IfThenElse(x < all(high), x, all(high));
}
/// The nearest whole number, for |x| < 2^22.
HWY_INLINE Floats nearest(Floats x) { return (x + all(0x1.8p23F)) - all(0x1.8p23F); }

/// first + second x + ..., summed in pairs to keep the chain of dependent operations short.
template <class... Rest>
HWY_INLINE Floats series(Floats x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return all(first);
    } else {
        return [&](float second, auto... others) {
            const Floats pair = all(first) + all(second) * x;
            if constexpr (sizeof...(others) == 0)
                return pair;
            else
                return pair + x * x * series(x, others...);
        }(rest...);
    }
}

/// Keeps `exp` clear of denormals and infinity.
HWY_INLINE Floats tamed(Floats x) { return clamp(x, -80, 80); }

/// For x that has been tamed.
HWY_INLINE Floats exp(Floats x) {
    const Floats twos = nearest(x * all(1.44269504F));
    const Floats rest = (x - twos * all(ln2_high)) - twos * all(ln2_low);
    const Floats square = rest * rest;
    const Floats power = series(rest, 1.F, 1.F, 1.F / 2, 1.F / 6) +
                         square * square * series(rest, 1.F / 24, 1.F / 120, 1.F / 720, 1.F / 5040);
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
    return x *
           series(x * x, 1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880, -1.F / 39916800.F, 1.F / 6227020800.F);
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
    return hn::IfThenElse(base > all(0), exp(tamed(all(exponent) * log(base))), otherwise);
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

template <class Function>
HWY_INLINE void replace(float* numbers, std::size_t count, Function function) {
    for (std::size_t at = 0; at < count; at += lanes) store(function(load(numbers + at), at), numbers + at);
}

/// A power so great that scaling it could overflow becomes NaN, and so scores 0.
HWY_INLINE Floats bounded(Floats power) {
    return hn::IfThenElse(hn::Abs(power) < all(1e30F), power, all(not_a_number));
}

/// Gives f(x - shift) for each raw input. Several short passes keep more vectors in flight than one long one.
void apply_formula(const Response& response, const float* inputs, float* out, std::size_t count) {
    const Floats low = all(response.low), width = all(response.width), shift = all(response.shift);
    replace(out, count, [=](Floats, std::size_t at) { return clamp((load(inputs + at) - low) / width, 0, 1) - shift; });
    const auto pass = [=](auto step) { replace(out, count, [=](Floats u, std::size_t) { return step(u); }); };
    const float rate = response.rate;
    switch (response.formula) {
    case Formula::linear: return;
    case Formula::square: return pass([](Floats u) { return u * u; });
    case Formula::root: return pass([](Floats u) { return hn::Sqrt(u); });
    case Formula::whole_power: return pass([=](Floats u) { return bounded(whole_power(u, static_cast<int>(rate))); });
    case Formula::real_power: return pass([=](Floats u) { return bounded(real_power(u, rate)); });
    case Formula::logistic:
        pass([=](Floats u) { return tamed(all(rate) * u); });
        pass([](Floats x) { return exp(x); });
        return pass([](Floats power) { return all(1) / (all(1) + power); });
    case Formula::logit: return pass([](Floats u) { return log_odds(u); });
    case Formula::normal:
        pass([=](Floats u) { return tamed(all(rate) * (u * u)); });
        return pass([](Floats x) { return exp(x); });
    case Formula::sine: return pass([](Floats u) { return sin_turns(u); });
    case Formula::piecewise:
        return pass([=](Floats u) { return through_points(u, response.points, response.point_count); });
    }
}

HWY_INLINE auto finisher(const Response& response) {
    return [scale = all(response.scale), offset = all(response.offset)](Floats f) {
        return clamp(scale * f + offset, 0, 1);
    };
}

void respond(const Response& response, const float* inputs, float* out, std::size_t count) {
    apply_formula(response, inputs, out, count);
    replace(out, count, [finish = finisher(response)](Floats f, std::size_t) { return finish(f); });
}

void consider(const Response& response, float compensation, const float* inputs, float* spare, float* scores,
              std::size_t count) {
    apply_formula(response, inputs, spare, count);
    replace(scores, count, [=, finish = finisher(response)](Floats before, std::size_t at) {
        const Floats factor = finish(load(spare + at));
        const Floats score = before * (factor + factor * all(compensation) * (all(1) - factor));
        return hn::IfThenElseZero(score >= all(least_score), score);
    });
}

// Scalar loads: gather instructions are no faster on many processors, and much slower on some.
void gather(const float* HWY_RESTRICT column, const std::uint32_t* HWY_RESTRICT from, float* HWY_RESTRICT out,
            std::size_t count) {
    std::size_t at = 0;
    HWY_UNROLL(2)
    for (; at + 4 <= count; at += 4) {
        const Four four{column[from[at]], column[from[at + 1]], column[from[at + 2]], column[from[at + 3]]};
        hwy::CopyBytes<sizeof four>(&four, out + at);
    }
    for (; at < count; ++at) out[at] = column[from[at]];
}

void squared_distances(const Four* origins, const std::uint32_t* rows, const float* positions, const std::uint32_t* to,
                       float* out, std::size_t count) {
    const auto squares = [=](std::size_t at) {
        const float* const place = positions + std::size_t{to[at]} * 3;
        const Four offset = Four{place[0], place[1], place[2], 0} - origins[rows[at]];
        return offset * offset;
    };
    const auto sums = [](Four a, Four b, Four c, Four d) {
        const Four ab = __builtin_shufflevector(a, b, 0, 4, 1, 5), cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
        return __builtin_shufflevector(ab, cd, 0, 1, 4, 5) + __builtin_shufflevector(ab, cd, 2, 3, 6, 7) +
               Four{a[2], b[2], c[2], d[2]};
    };
    std::size_t at = 0;
    for (; at + 4 <= count; at += 4) {
        const Four four = sums(squares(at), squares(at + 1), squares(at + 2), squares(at + 3));
        hwy::CopyBytes<sizeof four>(&four, out + at);
    }
    for (; at < count; ++at) out[at] = sums(squares(at), Four{}, Four{}, Four{})[0];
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
    // An exponential race. The 32 exceeds any -ln u, so that a rank is never below its score.
    replace(uniform, count, [=](Floats u, std::size_t at) { return load(scores + at) * (all(-32) / log(u)); });
}

} // namespace

const NumberKernels number_kernels{respond, consider, gather, squared_distances, roots, angles, race};

} // namespace mindstack::brain_kernels::MINDSTACK_KERNELS
