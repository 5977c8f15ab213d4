module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.commands;
import :analysis;

// Where the thing that a finding points at begins and ends in its file.
namespace mindstack::linting {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool is_name_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

/// The string, word, XML element or single character at the front of `text`.
std::string_view token_in(std::string_view text) {
    text = text.substr(0, 2 * max_text_bytes);
    std::size_t end = 0;
    if (text.starts_with('"')) {
        for (end = 1; end < text.size() && text[end] != '"';) end += text[end] == '\\' ? 2 : 1;
        end = end < text.size() ? end + 1 : 1;
    } else if (text.starts_with('<')) {
        const std::size_t next = text.find('<', 1);
        const bool is_scalar = next != nowhere && text.substr(next).starts_with("</");
        end = text.find('>', is_scalar ? next : 0) + 1;
    } else {
        while (end < text.size() && (is_name_letter(text[end]) || std::string_view(".:-").find(text[end]) != nowhere))
            ++end;
    }
    return text.substr(0, text.starts_with('\n') ? 0 : std::max<std::size_t>(end, 1));
}

Location moved_past(Location at, std::string_view text) {
    for (const char byte : text) {
        const bool continues_character = (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
        at.line += byte == '\n' ? 1 : 0;
        at.column = byte == '\n' ? 1 : at.column + (continues_character ? 0 : 1);
    }
    return at;
}

} // namespace

Location end_of_token(const Location& at) { return moved_past(at, token_in(at.text_from_column())); }

Location place_of_name(const Mention& name) {
    const std::string_view token = token_in(name.where.text_from_column());
    if (name.name.empty() || token.size() <= name.name.size() + 2) return name.where;
    for (std::size_t at = token.find(name.name); at != nowhere; at = token.find(name.name, at + 1)) {
        const std::size_t end = at + name.name.size();
        if ((at == 0 || !is_name_letter(token[at - 1])) && (end == token.size() || !is_name_letter(token[end])))
            return moved_past(name.where, token.substr(0, at));
    }
    return name.where;
}

std::vector<std::string_view> names_in(std::string_view text) {
    std::vector<std::string_view> names;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && is_name_letter(text[end]);) ++end;
        if (end > start) names.push_back(text.substr(start, end - start));
    }
    return names;
}

} // namespace mindstack::linting
