// What the Brain asks of a vector target. A kernel works on whole vectors, so every array must have room for
// `padding` more numbers than its count.
#pragma once
#include <cstddef>
#include <cstdint>

namespace mindstack::brain_kernels {

inline constexpr std::size_t padding = 8;

enum class Formula { linear, whole_power, real_power, logistic, logit, normal, sine, piecewise };

/// Bookends and a curve: y = scale * f(x - shift) + offset, where `rate` is f's one parameter.
struct Response {
    Formula formula = Formula::linear;
    float low = 0, width = 1;
    float scale = 1, rate = 1, shift = 0, offset = 0;
    const float* points = nullptr; ///< x, y, x, y, ...
    std::size_t point_count = 0;
};

/// Options that are still in the running, as columns.
struct Options {
    static constexpr std::size_t capacity = 1024;
    template <class T>
    using Column = T[capacity + 2 * padding];

    alignas(32) Column<std::uint32_t> row;     ///< Which request of the batch.
    alignas(32) Column<std::uint32_t> subject; ///< The slot whose columns are read: the agent's, or its neighbor's.
    alignas(32) Column<float> score;           ///< The product so far, which can only fall.
    alignas(32) Column<float> floor;           ///< Below this it has lost.
    alignas(32) Column<float> input;
    std::size_t count;
};

struct Kernels {
    /// Replaces raw inputs by their scores.
    void (*respond)(const Response& response, float* inputs, std::size_t count);
    /// Multiplies each option's score by the compensated response to its input, and drops those that have lost.
    void (*consider)(const Response& response, float compensation, Options& options);
    /// Replaces each number by its square root times `scale`.
    void (*roots)(float* squares, float scale, std::size_t count);
    /// Replaces a vector's length along an axis by its angle off that axis, in degrees.
    void (*angles)(float* along, const float* across_squared, std::size_t count);
    /// Replaces each u in (0, 1) by -score / ln u. The highest wins with a chance in proportion to its score.
    void (*race)(float* uniform, const float* scores, std::size_t count);
};

namespace portable {
extern const Kernels kernels;
}
namespace avx2 {
extern const Kernels kernels;
}

} // namespace mindstack::brain_kernels
