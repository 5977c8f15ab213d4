module mindstack.core;

import mindstack.std;

namespace mindstack {

Vec3 normalized(Vec3 v) {
    Vec3 unit;
    if (v != Vec3{}) normalize({&v, 1}, &unit);
    return unit;
}

void normalize(std::span<const Vec3> vectors, Vec3* __restrict out) {
    for (std::size_t at = 0; at < vectors.size(); ++at) {
        // In double, so that neither a huge nor a tiny vector leaves float's range when squared.
        const double x = vectors[at].x, y = vectors[at].y, z = vectors[at].z;
        const double scale = 1 / std::sqrt(x * x + y * y + z * z);
        out[at].x = static_cast<float>(x * scale);
        out[at].y = static_cast<float>(y * scale);
        out[at].z = static_cast<float>(z * scale);
    }
}

double sin_degrees(double angle) {
    angle -= 360 * std::floor(angle / 360 + 0.5);
    if (angle > 90) angle = 180 - angle;
    if (angle < -90) angle = -180 - angle;
    const double x = angle * (pi / 180);
    double sum = 1;
    for (int term = 20; term >= 2; term -= 2) sum = 1 - sum * x * x / (term * (term + 1));
    return std::clamp(x * sum, -1.0, 1.0);
}

double cos_degrees(double angle) { return sin_degrees(angle + 90); }

double atan2_degrees(double y, double x) {
    const double across = std::abs(x), up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    double ratio = std::min(across, up) / std::max(across, up);
    // Halving the angle twice brings it to where the series converges quickly.
    for (int halving = 0; halving < 2; ++halving) ratio /= 1 + std::sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int term = 21; term >= 1; term -= 2) sum = 1.0 / term - sum * ratio * ratio;
    double angle = 4 * ratio * sum * (180 / pi);
    if (up > across) angle = 90 - angle;
    if (x < 0) angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double power_of_two(double exponent) {
    const double whole = std::floor(exponent), x = (exponent - whole) * std::numbers::ln2;
    double sum = 1;
    for (int term = 16; term >= 1; --term) sum = 1 + sum * x / term;
    return std::ldexp(sum, static_cast<int>(whole));
}

double log_ten(double number) {
    int exponent = 0;
    const double mantissa = std::frexp(number, &exponent), x = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = 29; term >= 1; term -= 2) sum = 1.0 / term + sum * x * x;
    return (2 * x * sum + exponent * std::numbers::ln2) / std::numbers::ln10;
}

} // namespace mindstack
