module;
#include "kernels/kernels.hpp"
export module mindstack.scores;

import mindstack.std;
import mindstack.core;
import mindstack.plist;

// The arithmetic of scores: response curves, and the vector kernels that score many options at once.
export namespace mindstack {

enum class CurveType {
    linear,     ///< slope (x - shift) + offset
    polynomial, ///< height (x - shift)^exponent + offset
    logistic,   ///< height / (1 + exp(-10 steepness (x - centre))) + offset
    logit,      ///< steepness ln(u / (1 - u)) / 5 + 0.5 + offset, with u = x - centre + 0.5
    normal,     ///< height exp(-30 steepness (x - centre)^2) + offset
    sine,       ///< 0.5 height sin(2 pi (x - shift)) + 0.5 + offset
    piecewise,  ///< Straight lines through `points`, and level beyond the first and the last.
};

struct CurvePoint {
    float x = 0, y = 0;
};

struct ScoreRange {
    float lowest = 0, highest = 0;
};

/// A response curve from [0, 1] to [0, 1]. A type reads only the parameters in its formula. x and y are clamped; NaN
/// counts as 0, and so does y where a power is undefined or beyond 1e30. Any thread may evaluate it, with the same
/// result on every processor.
struct CurveShape {
    CurveType type = CurveType::linear;
    float slope = 1;
    float height = 1;
    float exponent = 1;
    float steepness = 1;
    float shift = 0;
    float centre = 0.5F;
    float offset = 0;
    std::vector<CurvePoint> points; ///< In order of x. Two with the same x make a step.

    float operator()(float x) const;
    /// `ys` may be `xs`. Throws an Error if their sizes differ.
    void evaluate(std::span<const float> xs, std::span<float> ys) const;
    /// The lowest and highest y, to within rounding.
    ScoreRange range() const;
};

/// Reads the name of a type or preset, or a dictionary with such a name as its `type` and parameters to change.
CurveShape read_curve(const plist::Value& value, Diagnostics& found);

/// Whether a curve is written as a name alone that is no type or preset, and so must be one of the `curves` section.
bool is_named_curve(const plist::Value& value);
/// The names of the types and presets.
std::vector<std::string> preset_names();
/// Reports the mistakes in one definition of the `curves` section.
void check_named_curve(std::string_view name, const plist::Value& value, Diagnostics& found);

brain_kernels::Kernels brain_kernels_for(SimdTarget simd);
/// It points into `curve`.
brain_kernels::Response response_of(const CurveShape& curve, float low, float high);

} // namespace mindstack
