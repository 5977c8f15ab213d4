export module mindstack.core:maths;

import mindstack.std;

// Only operations that IEEE 754 rounds exactly are used here, so results are the same on every platform.
export namespace mindstack {

inline constexpr double pi = 3.141592653589793;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A position or a direction, in the host's own axes and units.
struct Vec3 {
    float x = 0, y = 0, z = 0;

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
};

constexpr bool is_finite(double number) { return number > -infinity && number < infinity; }
/// Only a finite number times 0 is 0, so one comparison serves all three.
constexpr bool is_finite(Vec3 v) { return v.x * 0 + v.y * 0 + v.z * 0 == 0; }
/// Returns the dot product of two vectors.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// Returns the cross product of two vectors.
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
/// Returns the length of a vector.
inline float length(Vec3 v) { return __builtin_sqrtf(dot(v, v)); }
/// Returns the straight-line distance between two positions.
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
/// Returns `v` scaled to a length of 1, or the zero vector if `v` has no direction.
Vec3 normalized(Vec3 v);
/// Normalizes many vectors, faster than `normalized`. None may be zero, and `out` must not overlap them.
void normalize(std::span<const Vec3> vectors, Vec3* out);

/// Returns the sine of an angle in degrees, within 1e-12 of the C library's. The result has the same bits on every
/// processor, so a State that uses it stays deterministic.
double sin_degrees(double angle);
/// Returns the cosine of an angle in degrees, within 1e-12 of the C library's and the same on every processor.
double cos_degrees(double angle);
/// Returns the angle of (x, y) from the x axis, from -180 to 180 degrees. It is the same on every processor.
double atan2_degrees(double y, double x);
/// For an exponent from -1000 to 1000.
double power_of_two(double exponent);
/// For a positive number.
double log_ten(double number);

/// A clock that is a sum of steps may fall just short of a time that it should meet, so a wait is this much shorter.
constexpr double nearly(double seconds) { return seconds * (1 - 1e-9); }

/// Scrambles a number, one to one.
constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// A deterministic stream of random numbers (SplitMix64), small enough for every agent to have its own.
struct Random {
    std::uint64_t state = 0; ///< Each draw advances it. Any number will do as a seed.

    /// Draws 64 random bits.
    constexpr std::uint64_t next() { return mix(state += 0x9e3779b97f4a7c15); }
    /// Draws a uniform number that is at least 0 and less than 1.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    /// Draws a uniform integer that is at least 0 and less than `count`.
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>((next() >> 32) * count >> 32);
    }
};

/// The set of vector kernels in use. All give the same results. A processor that has one has those before it too.
enum class SimdTarget { portable, sse4, avx2, avx512 };
/// The best target of this processor, but none above the one that MINDSTACK_SIMD names in the environment.
SimdTarget best_simd_target();
/// Those up to the best.
std::vector<SimdTarget> simd_targets();

} // namespace mindstack
