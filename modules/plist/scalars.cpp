module;
#include <chrono>
module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::chrono::sys_days epoch = std::chrono::year{2001} / 1 / 1;

bool take(std::string_view& text, char letter) {
    if (!text.starts_with(letter)) return false;
    text.remove_prefix(1);
    return true;
}

std::optional<std::string> normal_integer(std::string_view text) {
    const bool negative = take(text, '-');
    if (!negative) take(text, '+');
    const std::string_view sign = negative ? "-" : "";
    if (text.starts_with("0x") || text.starts_with("0X")) {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), number, 16);
        if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
        return cat(sign, number);
    }
    if (!std::ranges::all_of(text, is_digit) || !parse_number(text)) return std::nullopt;
    return cat(sign, text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
}

/// Whether JSON takes a number as it is spelled: no "+1", "01", ".5" or "5.".
bool is_plainly_spelled(std::string_view number) {
    take(number, '-');
    if (!is_digit(number[0]) || (number.size() > 1 && number[0] == '0' && is_digit(number[1]))) return false;
    const std::size_t point = number.find('.');
    return point == nowhere || (point + 1 < number.size() && is_digit(number[point + 1]));
}

std::string with_point(std::string_view number) {
    return cat(number, number.find_first_of(".eE") == nowhere ? ".0" : "");
}

std::optional<std::string> normal_real(std::string_view text) {
    if (const auto number = parse_number(text)) return is_plainly_spelled(text) ? with_point(text) : real_text(*number);
    take(text, '+');
    const std::string word = lowercase(text);
    if (word == "nan") return "nan";
    if (word == "inf" || word == "infinity") return "inf";
    if (word == "-inf" || word == "-infinity") return "-inf";
    return std::nullopt;
}

/// Takes ISO 8601, and GNUstep's "2002-03-22 11:30:00 +0100". Without a zone the time is UTC.
std::optional<std::string> normal_date(std::string_view text, const Location& where) {
    bool whole = true;
    const auto field = [&](std::string_view separators, std::size_t digits) {
        if (!text.empty() && separators.find(text[0]) != nowhere) text.remove_prefix(1);
        const std::size_t before = text.size();
        const std::uint32_t number = take_digits(text, digits, 10);
        whole = whole && before - text.size() == digits;
        return number;
    };
    const std::chrono::year_month_day day{std::chrono::year(static_cast<int>(field("", 4))),
                                          std::chrono::month(field("-", 2)), std::chrono::day(field("-", 2))};
    std::array<std::uint32_t, 3> time{};
    if (!text.empty()) time = {field("T ", 2), field(":", 2), field(":", 2)};
    double seconds = time[0] * 3600.0 + time[1] * 60.0 + time[2];
    if (take(text, '.')) take_digits(text, 9, 10);
    take(text, ' ');
    if (!text.empty() && !take(text, 'Z')) {
        const double sign = text[0] == '-' ? -1 : 1;
        seconds -= sign * 3600 * field("+-", 2);
        seconds -= sign * 60 * field(":", 2);
    }
    if (!whole || !text.empty() || !day.ok() || time[0] > 23 || time[1] > 59 || time[2] > 60) return std::nullopt;
    return date_text(static_cast<double>((std::chrono::sys_days(day) - epoch).count()) * 86400 + seconds, where);
}

} // namespace

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string quoted_briefly(std::string_view text) {
    std::string shown(text.substr(0, 40));
    while (!is_utf8(shown)) shown.pop_back();
    std::ranges::replace_if(shown, is_control, ' ');
    return cat('\'', shown, shown.size() < text.size() ? "...'" : "'");
}

std::string hex_digits(std::uint32_t number, std::size_t count) {
    std::string digits(count, '0');
    for (; count-- > 0; number >>= 4) digits[count] = "0123456789ABCDEF"[number & 15];
    return digits;
}

void append_utf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
    std::size_t following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text.push_back(static_cast<char>(leads.at(following) | code >> (6 * following)));
    while (following-- > 0) text.push_back(static_cast<char>(0x80 | (code >> (6 * following) & 0x3f)));
}

bool append_utf16(std::string& text, std::u16string_view units) {
    for (std::size_t at = 0; at < units.size(); ++at) {
        char32_t code = units[at];
        if (is_surrogate(code)) {
            ++at;
            if (code >= 0xdc00 || at == units.size() || (units[at] & 0xfc00) != 0xdc00) return false;
            code = 0x10000 + ((code & 0x3ff) << 10 | (units[at] & 0x3ffU));
        }
        append_utf8(text, code);
    }
    return true;
}

std::u16string utf16_units(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t at = 0; at < units.size(); ++at) {
        const auto first = static_cast<unsigned char>(bytes[2 * at]);
        const auto second = static_cast<unsigned char>(bytes[2 * at + 1]);
        units[at] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    return units;
}

std::uint32_t take_digits(std::string_view& text, std::size_t most, int base) {
    std::uint32_t number = 0;
    const std::string_view digits = text.substr(0, most);
    const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::string normal_text(Kind kind, std::string_view text, const Location& where) {
    text = trimmed(text);
    const auto or_fail = [&](std::optional<std::string> normal, std::string_view wanted) {
        if (normal) return std::move(*normal);
        const bool comma = kind <= Kind::real && text.find(',') != nowhere;
        fail(where, cat(quoted_briefly(text), " is not ", wanted, comma ? cat("; ", decimal_comma_advice) : ""));
    };
    switch (kind) {
    case Kind::integer: return or_fail(normal_integer(text), "a whole number");
    case Kind::real: return or_fail(normal_real(text), "a number that a double can hold");
    case Kind::date: return or_fail(normal_date(text, where), "a date such as 2024-12-31T23:59:00Z");
    default: return or_fail(text == "true" || text == "false" ? std::optional(cat(text)) : std::nullopt, "a boolean");
    }
}

std::string real_text(double number) {
    if (std::isnan(number)) return "nan";
    return is_finite(number) ? with_point(format_number(number)) : format_number(number);
}

std::string date_text(double seconds, const Location& where) {
    constexpr double year_1 = -63'113'904'000, year_10000 = 252'423'993'600;
    if (!(seconds >= year_1 && seconds < year_10000)) fail(where, "a date lies outside the years 1 to 9999");
    const auto time = epoch + std::chrono::seconds(static_cast<std::int64_t>(std::floor(seconds)));
    const auto midnight = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day day(midnight);
    const std::int64_t since = (time - midnight).count();
    const auto two = [](std::int64_t number) { return cat(number / 10 % 10, number % 10); };
    const int year = static_cast<int>(day.year());
    return cat(two(year / 100), two(year), '-', two(static_cast<unsigned>(day.month())), '-',
               two(static_cast<unsigned>(day.day())), 'T', two(since / 3600), ':', two(since / 60 % 60), ':',
               two(since % 60), 'Z');
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    std::uint32_t bits = 0, count = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) text.push_back(base64_digits[bits >> (count - 6) & 63]);
    }
    if (count > 0) text.push_back(base64_digits[bits << (6 - count) & 63]);
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

std::string from_base64(std::string_view text, const Location& where) {
    std::string bytes;
    std::uint32_t bits = 0, count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of(cat(blanks, '=')) + 1)) {
        if (blanks.find(letter) != nowhere) continue;
        const std::size_t digit = base64_digits.find(letter);
        if (digit == nowhere) fail(where, "this data is not base64");
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<char>(bits >> count));
    }
    if (count == 6) fail(where, "this base64 data is cut short");
    return bytes;
}

} // namespace mindstack::plist
