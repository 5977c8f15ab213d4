export module mindstack.core:text;

import mindstack.std;

// Helpers for text. None depends on the locale.
export namespace mindstack {

/// The shortest text that reads back as the same number.
std::string format_number(double number);
/// The finite decimal number that is the whole of `text`.
std::optional<double> parse_number(std::string_view text);
/// The finite decimal number that `text` starts with, or else 0.
double leading_number(std::string_view text);
bool is_utf8(std::string_view text);
/// Changes only A to Z.
std::string lowercase(std::string_view text);

/// The last part of a path, with either kind of slash.
inline std::string_view without_folders(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// Joins text and numbers.
template <class... Parts>
std::string cat(const Parts&... parts) {
    std::string text;
    const auto append = [&]<class Part>(const Part& part) {
        if constexpr (std::same_as<Part, char>)
            text.push_back(part);
        else if constexpr (std::floating_point<Part>)
            text.append(format_number(part));
        else if constexpr (std::integral<Part>)
            text.append(std::to_string(part));
        else
            text.append(part);
    };
    (append(parts), ...);
    return text;
}

} // namespace mindstack

namespace mindstack {

constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }
constexpr char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter;
}

} // namespace mindstack
