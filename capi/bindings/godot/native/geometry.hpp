// Up is y. A 2D game's (x, y) is (x, 0, y) here, so one host serves both.
#pragma once

#include <mindstack.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mindstack::godot {

using Vec3 = mst_vec3;

inline constexpr float half_turn = std::numbers::pi_v<float>, radians_per_degree = half_turn / 180;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline float level_length(Vec3 a) { return std::sqrt(a.x * a.x + a.z * a.z); }
inline Vec3 raised(Vec3 a, float height) { return {a.x, a.y + height, a.z}; }
inline bool is_finite(Vec3 a) { return std::isfinite(dot(a, a)); }

/// A heading is in radians from +x towards +z, as a Node2D's rotation is.
inline float heading_of(Vec3 direction) { return std::atan2(direction.z, direction.x); }
inline Vec3 direction_of(float heading) { return {std::cos(heading), 0, std::sin(heading)}; }
/// Adds `turn` to a vector's heading. It works in doubles, so that a turn in every frame does not change a tilt.
inline Vec3 turned(Vec3 a, double turn) {
    const double cosine = std::cos(turn), sine = std::sin(turn), x = a.x, z = a.z;
    return {static_cast<float>(x * cosine - z * sine), a.y, static_cast<float>(x * sine + z * cosine)};
}
/// The shorter way round.
inline float turn_between(float from, float to) { return std::remainder(to - from, 2 * half_turn); }

} // namespace mindstack::godot
