module mindstack.plist;

import mindstack.std;
import :reading;

namespace mindstack::plist {
namespace {

constexpr std::size_t line_width = 100;

bool is_container(const Value& value) { return value.is_array() || value.is_dictionary(); }
std::string indentation(std::size_t depth) { return std::string(4 * depth, ' '); }

void check_utf8(std::string_view text, const Location& where) {
    if (!is_utf8(text)) fail(where, "a string is not UTF-8, so it cannot be written");
}

/// What differs between OpenStep and JSON, which are laid out alike.
struct Syntax {
    std::string_view array_brackets;
    std::string_view after_key;
    std::string_view between_entries;
    std::string_view after_entry;
    std::string (*string)(std::string_view text, const Location& where);
    std::string (*scalar)(const Value& value);
};

std::string in_double_quotes(std::string_view text, const Location& where, std::string_view unicode_escape) {
    constexpr std::string_view special = "\"\\\n\r\t", letters = "\"\\nrt";
    check_utf8(text, where);
    std::string out = "\"";
    for (const char letter : text) {
        if (const std::size_t known = special.find(letter); known != nowhere)
            out += cat('\\', letters[known]);
        else if (is_control(letter))
            out += cat(unicode_escape, hex_digits(static_cast<unsigned char>(letter), 4));
        else
            out += letter;
    }
    return out + '"';
}

/// Leaves bare only what Apple's parser, which allows less than GNUstep's, takes as a word too.
std::string openstep_string(std::string_view text, const Location& where) {
    const auto plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '-'; };
    // A file that starts with that word would be taken for a binary one.
    const bool bare = !text.empty() && std::ranges::all_of(text, plain) && !text.starts_with("bplist");
    return bare ? std::string(text) : in_double_quotes(text, where, "\\U");
}

std::string openstep_scalar(const Value& value) {
    if (value.kind != Kind::data) return openstep_string(value.text, value.where);
    std::string out = "<";
    for (const char byte : value.text) out += hex_digits(static_cast<unsigned char>(byte), 2);
    return out + '>';
}

std::string json_string(std::string_view text, const Location& where) { return in_double_quotes(text, where, "\\u"); }

std::string json_scalar(const Value& value) {
    if (value.kind == Kind::data) fail(value.where, "JSON cannot hold data; use XML or OpenStep");
    if (value.is_string() || value.kind == Kind::date) return json_string(value.text, value.where);
    std::string text = normal_text(value.kind, value.text, value.where);
    if (value.kind == Kind::real && !parse_number(text))
        fail(value.where, cat("JSON cannot hold the number ", text, "; use XML or OpenStep"));
    return text;
}

constexpr Syntax openstep{"()", " = ", "", ";", openstep_string, openstep_scalar};
constexpr Syntax json{"[]", ": ", ",", "", json_string, json_scalar};

/// An array of scalars on one line, if it fits in what is left of the line that `out` ends with.
std::optional<std::string> short_array(const std::string& out, const Value& array, const Syntax& syntax) {
    if (std::ranges::any_of(array.items, is_container)) return std::nullopt;
    const std::size_t used = out.size() - (out.rfind('\n') + 1);
    std::string line(1, syntax.array_brackets[0]);
    for (const Value& item : array.items) {
        line += cat(&item == array.items.data() ? "" : ", ", syntax.scalar(item));
        if (used + line.size() + 2 > line_width) return std::nullopt;
    }
    return line + syntax.array_brackets[1];
}

void write_bracketed(std::string& out, const Value& value, const Syntax& syntax, std::size_t depth) {
    if (!is_container(value)) {
        out += syntax.scalar(value);
        return;
    }
    check_nesting(depth + 1, value.where);
    if (const auto line = value.is_array() ? short_array(out, value, syntax) : std::nullopt) {
        out += *line;
        return;
    }
    const std::string_view brackets = value.is_array() ? syntax.array_brackets : "{}";
    out += brackets[0];
    for (const Value& item : value.items) {
        out += cat(&item == value.items.data() ? "" : ",", '\n', indentation(depth + 1));
        write_bracketed(out, item, syntax, depth + 1);
    }
    for (const Entry& entry : value.entries) {
        out += cat(&entry == value.entries.data() ? "" : syntax.between_entries, '\n', indentation(depth + 1),
                   syntax.string(entry.key, entry.where), syntax.after_key);
        write_bracketed(out, entry.value, syntax, depth + 1);
        out += syntax.after_entry;
    }
    if (!value.items.empty() || !value.entries.empty()) out += cat('\n', indentation(depth));
    out += brackets[1];
}

std::string xml_text(std::string_view text, const Location& where) {
    check_utf8(text, where);
    std::string out;
    for (; !text.empty(); text.remove_prefix(1)) {
        const char letter = text[0];
        if (letter == '&' || letter == '<' || letter == '>')
            out += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&gt;";
        else if (letter == '\r' || text.starts_with("\\U")) // These would be read as a line end and an escape.
            out += cat("&#", static_cast<int>(letter), ';');
        else if ((is_control(letter) && letter != '\n' && letter != '\t') || text.starts_with("\xef\xbf\xbe") ||
                 text.starts_with("\xef\xbf\xbf"))
            fail(where, "XML cannot hold a control character, U+FFFE or U+FFFF; use JSON or OpenStep");
        else
            out += letter;
    }
    return out;
}

std::string xml_scalar(const Value& value) {
    const auto element = [](std::string_view name, const std::string& content) {
        return cat('<', name, '>', content, "</", name, '>');
    };
    if (value.is_string()) return element("string", xml_text(value.text, value.where));
    if (value.kind == Kind::data) return element("data", to_base64(value.text));
    const std::string text = normal_text(value.kind, value.text, value.where);
    if (value.kind == Kind::boolean) return cat('<', text, "/>");
    return element(value.kind == Kind::integer ? "integer" : value.kind == Kind::real ? "real" : "date", text);
}

void write_xml(std::string& out, const Value& value, std::size_t depth) {
    out += indentation(depth);
    if (!is_container(value)) {
        out += cat(xml_scalar(value), '\n');
        return;
    }
    check_nesting(depth + 1, value.where);
    const std::string_view name = value.is_array() ? "array" : "dict";
    const bool empty = value.items.empty() && value.entries.empty();
    out += cat('<', name, empty ? "/>\n" : ">\n");
    for (const Value& item : value.items) write_xml(out, item, depth + 1);
    for (const Entry& entry : value.entries) {
        out += cat(indentation(depth + 1), "<key>", xml_text(entry.key, entry.where), "</key>\n");
        write_xml(out, entry.value, depth + 1);
    }
    if (!empty) out += cat(indentation(depth), "</", name, ">\n");
}

} // namespace

std::string write(const Value& value, Format format) {
    if (format == Format::binary)
        throw Error(ErrorCode::invalid_argument, "binary property lists are only read; write OpenStep, XML or JSON");
    std::string out;
    if (format == Format::xml) {
        out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
              "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
              "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
              "<plist version=\"1.0\">\n";
        write_xml(out, value, 0);
        out += "</plist>";
    } else {
        write_bracketed(out, value, format == Format::json ? json : openstep, 0);
    }
    out += '\n';
    return out;
}

} // namespace mindstack::plist
