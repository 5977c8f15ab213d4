module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::size_t kept_findings = 1000;

/// The text from a place on a line that is not past `column` to the end of the file, and the column of that place.
std::pair<std::string_view, std::uint32_t> text_near(const Source& source, std::uint32_t line, std::uint32_t column) {
    const auto after = std::ranges::lower_bound(source.milestones, std::pair(line, column + 1), {},
                                                [](const auto& it) { return std::pair(it.line, it.column); });
    Source::Milestone from = after == source.milestones.begin() ? Source::Milestone{} : *(after - 1);
    std::string_view text = std::string_view(source.text).substr(from.offset);
    for (; from.line < line; ++from.line, from.column = 1) {
        const auto end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return {text, from.column};
}

/// The line, cut to a window around the column, with a caret under that column.
std::string excerpt_of(const Location& where) {
    constexpr std::uint32_t margin = 80;
    if (!where.source || where.line == 0) return {};
    const auto [text, first_column] = text_near(*where.source, where.line, std::max(where.column, margin + 1) - margin);
    if (text.empty() || text.front() == '\n') return {};
    std::string shown = "    ", caret = "    ";
    std::uint32_t column = first_column - 1;
    for (const char byte : text) {
        if (byte == '\n' || byte == '\r') break;
        const bool starts = !continues_character(byte);
        column += starts ? 1 : 0;
        if (column + margin < where.column) continue;
        if (column > where.column + margin) break;
        // A control character would move the caret, or drive the reader's terminal.
        shown.push_back(static_cast<unsigned char>(byte) < ' ' ? ' ' : byte);
        if (starts && column < where.column) caret.push_back(' ');
    }
    return cat(shown, '\n', caret, '^');
}

/// A control character in a name would cut the message short, or drive the reader's terminal.
std::string with_escapes(std::string message) {
    const auto is_control = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
    if (std::ranges::none_of(message, is_control)) return message;
    std::string shown;
    for (const char byte : message)
        shown += is_control(byte) ? cat("\\x", byte >> 4, "0123456789abcdef"[byte & 15]) : cat(byte);
    return shown;
}

bool is_blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Walks through a source, a character at a time.
struct Cursor {
    std::string_view rest;
    Location where;

    void skip(std::size_t bytes) {
        for (const char byte : rest.substr(0, bytes)) {
            where.line += byte == '\n' ? 1 : 0;
            where.column = byte == '\n' ? 1 : where.column + (continues_character(byte) ? 0 : 1);
        }
        rest.remove_prefix(std::min(bytes, rest.size()));
    }
    void skip_character() {
        for (skip(1); !rest.empty() && continues_character(rest.front());) skip(1);
    }
    void skip_blanks() {
        while (!rest.empty()) {
            const bool is_escaped = rest.starts_with("\\n") || rest.starts_with("\\t") || rest.starts_with("\\r");
            if (!is_escaped && !is_blank(rest.front())) return;
            skip(is_escaped ? 2 : 1);
        }
    }
};

} // namespace

std::string_view Location::text_from_column() const {
    if (!source || line == 0 || column == 0) return {};
    const auto [near, first_column] = text_near(*source, line, column);
    Cursor cursor{near, {source, line, first_column}};
    while (!cursor.rest.empty() && cursor.where.line == line && cursor.where.column < column) cursor.skip_character();
    return cursor.rest;
}

std::optional<Location> Location::inside(std::string_view text, std::size_t offset) const {
    Cursor cursor{text_from_column(), *this};
    if (cursor.rest.empty()) return std::nullopt;

    const bool is_xml = cursor.rest.front() == '<';
    if (is_xml) cursor.skip(cursor.rest.find('>') + 1);
    if (!is_xml && (cursor.rest.front() == '"' || cursor.rest.front() == '\'')) cursor.skip(1);
    // Blanks are passed over on both sides, since a command's are made single before it is compiled.
    for (const char byte : text.substr(0, offset)) {
        if (is_blank(byte) || continues_character(byte)) continue;
        cursor.skip_blanks();
        if (is_xml && cursor.rest.starts_with('&'))
            cursor.skip(cursor.rest.find(';') + 1);
        else if (!is_xml && cursor.rest.starts_with('\\'))
            cursor.skip(cursor.rest.starts_with("\\u") || cursor.rest.starts_with("\\U") ? 6 : 2);
        else if (cursor.rest.starts_with(byte))
            cursor.skip_character();
        else
            return std::nullopt;
    }
    if (offset < text.size()) cursor.skip_blanks();
    return cursor.where;
}

std::string Location::brief() const {
    if (!source) return {};
    return line == 0 ? source->name : cat(source->name, ':', line);
}

std::string_view Location::text_from_line() const {
    return source && line != 0 ? text_near(*source, line, 1).first : "";
}

std::string Diagnostic::to_string() const {
    std::string place = file;
    if (line != 0) place += cat(':', line);
    if (line != 0 && column != 0) place += cat(':', column);
    return cat(place, place.empty() ? "" : ": ", severity_words.at(static_cast<std::size_t>(severity)), ": ", message,
               excerpt.empty() ? "" : "\n", excerpt);
}

Diagnostic diagnose(Severity severity, const Location& where, std::string message) {
    return {severity,     where.source ? where.source->name : "", where.line,
            where.column, with_escapes(std::move(message)),       excerpt_of(where)};
}

void Diagnostics::add(Severity severity, const Location& where, std::string message, DiagnosticCode code) {
    if (++(severity == Severity::error ? errors_ : warnings_) <= kept_findings)
        found_.push_back({diagnose(severity, where, std::move(message)), std::move(code)});
}

void Diagnostics::error(const Location& where, std::string message) { add(Severity::error, where, std::move(message)); }

void Diagnostics::warning(const Location& where, std::string message) {
    add(Severity::warning, where, std::move(message));
}

std::vector<Diagnostic> Diagnostics::without_codes() const { return {found_.begin(), found_.end()}; }

void Diagnostics::throw_if_failed() const {
    if (!failed()) return;
    std::vector<Diagnostic> errors;
    for (const Diagnostic& diagnostic : found_)
        if (diagnostic.severity == Severity::error) errors.push_back(diagnostic);
    if (errors_ > kept_findings)
        errors.push_back(diagnose(Severity::note, {}, cat("and ", errors_ - kept_findings, " more errors")));
    throw Error(ErrorCode::definition, std::move(errors));
}

} // namespace mindstack
