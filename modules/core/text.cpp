module;
#ifdef MINDSTACK_USES_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif
module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

/// How many characters at the start of `text` are a finite number, which is then in `number`.
std::size_t read_number(std::string_view text, double& number) {
#ifdef MINDSTACK_USES_FAST_FLOAT
    using fast_float::from_chars;
#else
    using std::from_chars;
#endif
    const std::size_t plus = text.starts_with('+') && !text.starts_with("+-") ? 1 : 0;
    const auto read = from_chars(text.data() + plus, text.data() + text.size(), number);
    return read.ec == std::errc{} && is_finite(number) ? static_cast<std::size_t>(read.ptr - text.data()) : 0;
}

} // namespace

std::string format_number(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::optional<double> parse_number(std::string_view text) {
    double number = 0;
    if (text.empty() || read_number(text, number) != text.size()) return std::nullopt;
    return number;
}

double leading_number(std::string_view text) {
    double number = 0;
    return read_number(text, number) != 0 ? number : 0;
}

bool is_utf8(std::string_view text) {
    constexpr std::array<std::uint32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        if (lead < 0x80) continue;
        if (lead < 0xc0 || lead > 0xf4) return false;
        const std::size_t following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        std::uint32_t code = lead & (0x3fU >> following);
        for (std::size_t read = 0; read < following; ++read) {
            if (at == text.size() || !continues_character(text[at])) return false;
            code = code << 6 | (static_cast<unsigned char>(text[at++]) & 0x3fU);
        }
        if (code < smallest.at(following) || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return false;
    }
    return true;
}

std::string lowercase(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), lower);
    return lowered;
}

} // namespace mindstack
