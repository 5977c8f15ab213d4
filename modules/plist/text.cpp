module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::u32string_view curly_quotes = U"\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb";

std::size_t length_by_lead(char lead) {
    const auto byte = static_cast<unsigned char>(lead);
    return byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
}

/// The length of the UTF-8 character at an offset, or 0 for a stray byte.
std::size_t character_length(std::string_view bytes, std::size_t at) {
    const std::size_t length = length_by_lead(bytes[at]);
    return is_utf8(bytes.substr(at, length)) ? length : 0;
}

char32_t character_at(std::string_view utf8, std::size_t at) {
    const std::size_t length = length_by_lead(utf8[at]);
    char32_t code = static_cast<unsigned char>(utf8[at]) & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (const char byte : utf8.substr(at + 1, length - 1))
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
    return code;
}

/// Windows-1252 is Latin-1 with punctuation in place of the control characters 128 to 159.
char32_t from_windows_1252(char letter) {
    constexpr std::u16string_view punctuation =
        u"\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d\x8f"
        u"\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e\u0178";
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x80 && byte < 0xa0 ? punctuation[byte - 0x80U] : byte;
}

/// Text pasted together from both encodings keeps its UTF-8; in a Windows-1252 file a pair of bytes may only happen to
/// look like it.
bool is_mostly_utf8(std::string_view bytes) {
    std::ptrdiff_t balance = 0;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t length = character_length(bytes, at);
        balance += length == 0 ? -1 : length > 1 ? 1 : 0;
        at += std::max<std::size_t>(length, 1);
    }
    return balance >= 0;
}

std::string mend(std::string_view bytes, StrayBytes strays) {
    const bool keep_utf8 =
        strays == StrayBytes::replaced || (strays == StrayBytes::windows_1252 && is_mostly_utf8(bytes));
    std::string utf8;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t length = keep_utf8 ? character_length(bytes, at) : 0;
        if (length > 0)
            utf8.append(bytes, at, length);
        else if (strays == StrayBytes::replaced)
            utf8.append(replacement_character);
        else
            append_utf8(utf8, from_windows_1252(bytes[at]));
        at += std::max<std::size_t>(length, 1);
    }
    return utf8;
}

/// Whether UTF-16 is big-endian; nothing for other text. Every format starts with ASCII, which shows the order.
std::optional<bool> utf16_order(std::string_view bytes) {
    if (bytes.size() < 2) return std::nullopt;
    if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return true;
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return false;
    return std::nullopt;
}

bool is_utf32(std::string_view bytes) {
    return bytes.starts_with(std::string_view("\xff\xfe\0\0", 4)) ||
           bytes.starts_with(std::string_view("\0\0\xfe\xff", 4));
}

std::string_view without_marks(std::string_view utf8) {
    while (utf8.starts_with(utf8_mark)) utf8.remove_prefix(utf8_mark.size());
    return utf8;
}

} // namespace

Text::Text(std::string_view bytes, const std::string& name, StrayBytes strays)
    : source_(std::make_shared<Source>(Source{name, {}})) {
    if (is_utf32(bytes)) fail({source_}, "the file is UTF-32; save it as UTF-8");
    if (const auto big_endian = utf16_order(bytes)) {
        std::string utf8;
        const bool whole = append_utf16(utf8, utf16_units(bytes, *big_endian));
        append(without_marks(utf8));
        if (!whole || bytes.size() % 2 != 0)
            fail(at(all().size()), "the file starts as UTF-16, but has only half a character here; save it as UTF-8");
        tolerate(at(0), "UTF-16", "save the file as UTF-8");
        return;
    }
    const std::string_view body = without_marks(bytes);
    had_stray_bytes_ = strays == StrayBytes::all_windows_1252 || !is_utf8(body);
    if (had_stray_bytes_)
        append(mend(body, strays));
    else
        append(body);
    if (body.size() < bytes.size()) tolerate(at(0), "a byte order mark", "save the file as UTF-8 without one");
}

void Text::append(std::string_view utf8) {
    std::string& text = source_->text;
    text.reserve(utf8.size());
    for (std::size_t cr = utf8.find('\r'); cr != nowhere; cr = utf8.find('\r')) {
        text.append(utf8.substr(0, cr));
        utf8.remove_prefix(cr + 1);
        if (utf8.starts_with('\n')) continue;
        lone_crs_.push_back(static_cast<std::uint32_t>(text.size()));
        text.push_back('\n');
    }
    text.append(utf8);
}

bool Text::was_lone_cr(std::size_t offset) const { return std::ranges::binary_search(lone_crs_, offset); }

Location Text::at(std::size_t offset) {
    const std::string_view text = all();
    if (offset < offset_) {
        offset_ = line_start_ = 0;
        line_ = column_ = 1;
    }
    for (offset = std::min(offset, text.size()); offset_ < offset; ++offset_) {
        if (text[offset_] == '\n') {
            ++line_;
            column_ = 1;
            line_start_ = offset_ + 1;
        } else if ((static_cast<unsigned char>(text[offset_]) & 0xc0) != 0x80) {
            ++column_;
        }
    }
    constexpr std::size_t milestone_spacing = 1024;
    std::vector<Source::Milestone>& milestones = source_->milestones;
    if (offset_ >= (milestones.empty() ? 0 : milestones.back().offset) + milestone_spacing)
        milestones.push_back({line_, column_, static_cast<std::uint32_t>(offset_)});
    return {source_, line_, column_};
}

std::uint32_t Text::margin() const {
    constexpr std::size_t widest = 80;
    std::uint32_t column = 1;
    for (const char letter : all().substr(line_start_, widest)) {
        if (letter != ' ' && letter != '\t') break;
        column += letter == '\t' ? 4 : 1;
    }
    return column;
}

std::string Text::explain_character(std::size_t offset) const {
    if (offset >= all().size()) return {};
    const char32_t code = character_at(all(), offset);
    const std::string name = cat("(U+", hex_digits(code, code > 0xfffff ? 6 : code > 0xffff ? 5 : 4), ')');
    if (curly_quotes.find(code) != nowhere) return std::string(curly_quote_advice);
    if (code == '\'') return "single quotes do not make a string; use double quotes (\")";
    if (code == 0xa0 || code == 0x202f) return cat("this is a no-break space ", name, "; type a plain space instead");
    if ((code >= 0x2000 && code <= 0x200f) || code == 0x2028 || code == 0x2029 || code == 0x2060 || code == 0x3000 ||
        code == 0xfeff || code == 0xad)
        return cat("there is an invisible character ", name, " here; delete it, or type a plain space instead");
    if (code == 0x2013 || code == 0x2014 || code == 0x2212)
        return cat("this is a typographic dash ", name, "; type a plain '-', or put the text in double quotes");
    if (code < ' ' || (code >= 0x7f && code < 0xa0))
        return cat("there is a control character ", name, " here; delete it, if this is a text file at all");
    if (code >= 0x80)
        return cat(describe_token(offset), ' ', name, " can only stand inside a string; put the text in double quotes");
    const std::string_view rest = all().substr(offset);
    if (rest.starts_with("<<<<<<<")) return "this is the mark of a merge conflict; resolve it";
    if (rest.starts_with("```")) return "this is a Markdown fence; remove the line";
    return {};
}

std::string Text::describe_token(std::size_t offset) const {
    if (offset >= all().size()) return "the end of the file";
    const std::string_view rest = all().substr(offset);
    if (rest[0] == '"') return "a string";
    const auto end = std::ranges::find_if_not(rest, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
    return quoted_briefly(rest.substr(0, std::max<std::size_t>(end - rest.begin(), length_by_lead(rest[0]))));
}

bool Text::is_decimal_comma(std::size_t offset) const {
    const std::string_view text = all();
    return offset > 0 && offset + 1 < text.size() && text[offset] == ',' && is_digit(text[offset - 1]) &&
           is_digit(text[offset + 1]);
}

void Text::tolerate(const Location& where, std::string_view form, std::string_view fix) {
    leniencies.push_back(diagnose(Severity::warning, where, cat("GNUstep, and so Oolite, refuses ", form, "; ", fix)));
}

std::size_t comment_end(std::string_view text, std::size_t at) {
    const std::string_view start = text.substr(at, 2);
    if (start == "//") return std::min(text.find('\n', at), text.size());
    if (start != "/*") return at;
    const std::size_t close = text.find("*/", at + 2);
    return close == nowhere ? nowhere : close + 2;
}

std::size_t string_end(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == '"') return at + 1;
        if (text[at] == '\\') ++at;
    }
    return std::min(at, text.size());
}

bool has_curly_quote(std::string_view text) { return text.find("\u201c") != nowhere || text.find("\u201d") != nowhere; }

} // namespace mindstack::plist
