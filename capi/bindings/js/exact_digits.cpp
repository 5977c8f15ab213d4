// To write a double such as 1e22 in full, libc++'s to_chars brings 100 kB of tables. The linker
// sends that one call here. printf is exact too, so the text is the same as on every other platform.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

extern "C" std::to_chars_result MINDSTACK_EXACT_DIGITS(char* first, char* last, double number, unsigned decimals) {
    std::array<char, 512> digits{};
    const int length = std::snprintf(digits.data(), digits.size(), "%.*f", static_cast<int>(decimals), number);
    if (length >= static_cast<int>(digits.size()) || length > last - first) return {last, std::errc::value_too_large};
    return {std::copy_n(digits.data(), length, first), std::errc{}};
}
