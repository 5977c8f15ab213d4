module;
#include <cerrno>
#include <filesystem>
#include <fstream>
module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

std::string too_long(std::size_t limit) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20;
    return cat("the file is longer than ", limit % mebibyte == 0 ? cat(limit / mebibyte, " MiB") : cat(limit, " bytes"),
               ", which is the limit");
}

Location whole_file(const std::string& name) { return {std::make_shared<Source>(Source{name, {}})}; }

/// The text from its first character that is neither a blank nor in a comment.
std::string_view content_of(Text& text) {
    const std::string_view all = text.all();
    for (std::size_t at = all.find_first_not_of(blanks); at != nowhere;) {
        const std::size_t end = comment_end(all, at);
        if (end == at) return all.substr(at);
        if (end == nowhere) fail(text.at(at), std::string(unclosed_comment));
        at = all.find_first_not_of(blanks, end);
    }
    fail(text.at(0), "the file is empty, or holds only comments; it needs a value, such as {}");
}

/// OpenStep's data and typed values start with '<' too.
bool looks_like_xml(std::string_view content) {
    if (!content.starts_with('<') || content.starts_with("<*") || content.starts_with("<[")) return false;
    const std::size_t other = content.find_first_not_of("0123456789abcdefABCDEF \t\n", 1);
    return other == nowhere || content[other] != '>';
}

/// Weighs the punctuation of all the text, so that one slip does not bring the other format's error.
bool looks_like_json(std::string_view content, std::string_view name) {
    if (content[0] == '[' || content[0] == '(') return content[0] == '[';
    std::ptrdiff_t votes = 0;
    for (std::size_t at = 0; at < content.size();) {
        const char letter = content[at];
        if (letter == ':' || letter == '[') ++votes;
        if (letter == '=' || letter == ';' || letter == '(') --votes;
        at = letter == '"' ? string_end(content, at) : std::max(comment_end(content, at), at + 1);
    }
    return votes != 0 ? votes > 0 : lowercase(name).ends_with(".json");
}

Document read_as(Format format, Text text, Faults faults) {
    Value root = format == Format::xml    ? read_xml(text, faults)
                 : format == Format::json ? read_json(text, faults)
                                          : read_openstep(text, faults);
    if (format == Format::json) {
        text.leniencies.clear();
        text.tolerate(root.where, "JSON", "convert the file to OpenStep or XML");
    }
    return {std::move(root), format, std::move(text.leniencies), std::move(text.missing_semicolons)};
}

Document read_text(Text& text, const std::string& name, Faults faults) {
    const std::string_view content = content_of(text);
    if (content.starts_with("{\\rtf")) fail(text.at(0), "the file is rich text (RTF); save it as plain text");
    if (looks_like_xml(content)) return read_as(Format::xml, text, faults);
    if (!looks_like_json(content, name)) return read_as(Format::openstep, text, faults);
    try {
        return read_as(Format::json, text, faults);
    } catch (const Error& json_error) {
        if (json_error.code() == ErrorCode::limit) throw;
        // OpenStep's words may hold colons, which voted for JSON.
        try {
            Document document = read_as(Format::openstep, text, faults);
            // A lone null is both JSON and an OpenStep word, and the file's name has settled that.
            if (document.root.text != "null" || content.starts_with('"')) return document;
        } catch (const Error&) {
            throw json_error;
        }
        throw;
    }
}

/// The place of the first key or string in which a stray byte was replaced, or null.
const Location* find_replaced(const Value& value) {
    if (value.is_string() && value.text.find(replacement_character) != nowhere) return &value.where;
    for (const Value& item : value.items)
        if (const Location* found = find_replaced(item)) return found;
    for (const auto* entries : {&value.entries, &value.shadowed}) {
        for (const Entry& entry : *entries) {
            if (entry.key.find(replacement_character) != nowhere) return &entry.where;
            if (const Location* found = find_replaced(entry.value)) return found;
        }
    }
    return nullptr;
}

/// GNUstep decodes all of an XML file before it parses any, so there even a comment must be UTF-8.
void note_stray_byte(Text& text, Document& document) {
    text.leniencies = std::move(document.leniencies);
    text.tolerate(text.at(text.all().find(replacement_character)),
                  "XML with a byte that is not UTF-8, even in a comment", "save the file as UTF-8");
    document.leniencies = std::move(text.leniencies);
}

/// The encoding that an XML declaration names, in lower case; or nothing. A byte order mark, which hides the
/// declaration here, overrules it.
std::string declared_encoding(std::string_view bytes) {
    const std::string_view start = trimmed(bytes);
    const std::string declaration = lowercase(start.substr(0, start.starts_with("<?xml") ? start.find('>') : 0));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == nowhere) return {};
    return declaration.substr(quote + 1, declaration.find_first_of("\"'", quote + 1) - quote - 1);
}

/// Whether an encoding is one of these, whatever its hyphens.
bool is_among(std::string encoding, std::initializer_list<std::string_view> names) {
    std::erase_if(encoding, [](char letter) { return letter == '-' || letter == '_'; });
    return std::ranges::find(names, encoding) != names.end();
}

bool is_western(const std::string& encoding) {
    return is_among(encoding, {"iso88591", "latin1", "l1", "windows1252", "cp1252"});
}

bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

} // namespace

Value read_json_only(std::string_view bytes, const std::string& name) {
    if (!is_utf8(bytes)) fail(whole_file(name), "the text is not UTF-8");
    Text text(bytes, name, StrayBytes::replaced);
    return read_json(text, Faults::refused);
}

Document read(std::string_view bytes, const std::string& name, Faults faults) {
    if (bytes.size() > max_file_bytes) fail(whole_file(name), too_long(max_file_bytes), ErrorCode::limit);
    if (bytes.starts_with("bplist")) return {read_binary(bytes, whole_file(name), faults), Format::binary};
    if (bytes.starts_with("PK\3\4")) fail(whole_file(name), "the file is a zip archive; unpack it first");
    const std::string encoding = declared_encoding(bytes);
    const bool is_declared = is_western(encoding) && !is_ascii(bytes);
    // Comments may hold any bytes, so only a stray byte elsewhere shows that the file is not UTF-8.
    std::optional<Location> stray;
    {
        Text text(bytes, name, StrayBytes::replaced);
        try {
            Document document = read_text(text, name, faults);
            const Location* found = text.had_stray_bytes() ? find_replaced(document.root) : nullptr;
            if (found == nullptr && !is_declared) {
                if (text.had_stray_bytes() && document.format == Format::xml) note_stray_byte(text, document);
                return document;
            }
            if (found != nullptr) stray = *found;
        } catch (const Error& error) {
            if (!text.had_stray_bytes() || error.code() == ErrorCode::limit) throw;
            stray.emplace();
        }
    }
    Text text(bytes, name, is_declared ? StrayBytes::all_windows_1252 : StrayBytes::windows_1252);
    // The text has lost its byte order mark, if it had one.
    if (const std::string named = declared_encoding(text.all());
        !is_western(named) && !is_among(named, {"", "utf8", "utf16", "usascii", "ascii"}))
        fail(text.at(0), cat("the encoding ", quoted_briefly(named), " cannot be read; save the file as UTF-8"));
    // GNUstep reads what is declared, but does not know this one name for it.
    if (stray && (!is_declared || encoding == "cp1252")) {
        stray->source = text.at(0).source;
        text.tolerate(*stray, "text that is not UTF-8", "this was read as Windows-1252, so save the file as UTF-8");
    }
    Document document = read_text(text, name, faults);
    if (is_utf8(bytes))
        document.remarks.push_back(
            {text.at(0), cat("the file is read as ", quoted_briefly(encoding),
                             ", which it declares, but it looks like UTF-8; if it is, declare encoding=\"UTF-8\"")});
    return document;
}

bool opens_dictionary(std::string_view bytes) {
    if (bytes.starts_with("bplist")) return true;
    try {
        constexpr std::size_t enough = 1 << 16;
        Text text(bytes.substr(0, enough), {}, StrayBytes::replaced);
        const std::string_view content = content_of(text);
        if (looks_like_xml(content)) return content.find("<dict") != nowhere;
        return content.starts_with('{') && !content.starts_with("{\\rtf");
    } catch (const Error&) {
        return false;
    }
}

std::string decode(std::string_view bytes, const std::string& name) {
    const bool is_declared = is_western(declared_encoding(bytes));
    return std::string(Text(bytes, name, is_declared ? StrayBytes::all_windows_1252 : StrayBytes::windows_1252).all());
}

std::string read_file(const std::string& path, std::size_t limit) {
    const auto unreadable = [&](std::error_code reason) {
        fail(whole_file(path), cat("cannot read '", path, "': ", reason.message()), ErrorCode::file);
    };
    if (path.empty()) fail(whole_file(path), "cannot read '': the path is empty", ErrorCode::file);
    if (const std::size_t zero = path.find('\0'); zero != nowhere)
        fail({}, cat("cannot read '", path.substr(0, zero), "\\0...': a path cannot hold a NUL"), ErrorCode::file);
    const std::filesystem::path native(std::u8string(path.begin(), path.end()));
    std::error_code unknown;
    if (std::filesystem::is_directory(native, unknown)) unreadable(std::make_error_code(std::errc::is_a_directory));
    std::ifstream file(native, std::ios::binary);
    if (!file) unreadable({errno, std::generic_category()});
    // A pipe has no size, so the limit is checked while reading too.
    const auto size = std::filesystem::file_size(native, unknown);
    if (!unknown && size > limit) fail(whole_file(path), too_long(limit), ErrorCode::limit);
    std::string bytes;
    bytes.reserve(unknown ? 0 : size);
    for (std::array<char, 16384> chunk{}; file;) {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > limit) fail(whole_file(path), too_long(limit), ErrorCode::limit);
    }
    if (file.bad()) unreadable(std::make_error_code(std::errc::io_error));
    return bytes;
}

} // namespace mindstack::plist
