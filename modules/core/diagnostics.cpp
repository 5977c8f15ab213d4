module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::size_t kept_findings = 1000;
constexpr std::size_t longest_compared = 100, most_edits = 4;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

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

/// The text with a '?' for each character beyond ASCII, where a letter and its combining accents count as one.
std::string without_accented(std::string_view text) {
    std::string plain;
    for (const char byte : text) {
        // The accents from U+0300 to U+033F start with this byte.
        if (byte == '\xcc' && !plain.empty())
            plain.back() = '?';
        else if (!continues_character(byte))
            plain.push_back(static_cast<unsigned char>(byte) < 0x80 ? byte : '?');
    }
    return plain;
}

/// macOS writes the accents of a file's name apart from their letters, so two names that look alike may differ.
std::string_view twin_by_accents(std::string_view wrong, std::span<const std::string_view> candidates) {
    const auto is_decomposed = [](std::string_view text) { return text.find('\xcc') != std::string_view::npos; };
    const std::string plain = without_accented(wrong);
    if (plain == wrong) return {};
    for (const std::string_view candidate : candidates)
        if (candidate.size() <= 2 * wrong.size() && is_decomposed(candidate) != is_decomposed(wrong) &&
            without_accented(candidate) == plain)
            return candidate;
    return {};
}

std::string summarize(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += cat(text.empty() ? "" : "\n", diagnostic.to_string());
    return text;
}

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter; }

/// Edits between two words of nearly one length, ignoring case, where swapping two neighbouring letters is one edit.
/// It counts no further than `enough`, and so needs only the cells near the diagonal.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t enough) {
    std::array<std::array<std::uint8_t, longest_compared + most_edits + 2>, 3> rows{};
    for (std::size_t j = 0; j <= enough; ++j) rows[0][j] = static_cast<std::uint8_t>(j);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto &old = rows[(i + 2) % 3], &older = rows[(i + 1) % 3];
        const std::size_t first = i >= enough ? i - enough + 1 : 1, last = std::min(b.size(), i + enough - 1);
        std::size_t least = std::min(i, enough);
        row[first - 1] = static_cast<std::uint8_t>(least);
        row[last + 1] = static_cast<std::uint8_t>(enough);
        for (std::size_t j = first; j <= last; ++j) {
            const int changed = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
            int edits = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + changed});
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]))
                edits = std::min(edits, older[j - 2] + 1);
            row[j] = static_cast<std::uint8_t>(edits);
            least = std::min<std::size_t>(least, row[j]);
        }
        if (least >= enough) return enough;
    }
    return rows[a.size() % 3][b.size()];
}

} // namespace

std::string Location::brief() const {
    if (!source) return {};
    return line == 0 ? source->name : cat(source->name, ':', line);
}

std::string Diagnostic::to_string() const {
    constexpr std::array labels{"note", "warning", "error"};
    std::string place = file;
    if (line != 0) place += cat(':', line);
    if (line != 0 && column != 0) place += cat(':', column);
    return cat(place, place.empty() ? "" : ": ", labels.at(static_cast<std::size_t>(severity)), ": ", message,
               excerpt.empty() ? "" : "\n", excerpt);
}

Diagnostic diagnose(Severity severity, const Location& where, std::string message) {
    return {severity,     where.source ? where.source->name : "", where.line,
            where.column, with_escapes(std::move(message)),       excerpt_of(where)};
}

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

Error::Error(ErrorCode code, std::vector<Diagnostic> diagnostics)
    : std::runtime_error(summarize(diagnostics)), code_(code), diagnostics_(std::move(diagnostics)) {}

std::string describe_exception() {
    try {
        throw;
    } catch (const std::exception& failure) {
        return failure.what();
    } catch (...) {
        return "an unknown exception";
    }
}

void Diagnostics::error(const Location& where, std::string message) {
    if (++errors_ <= kept_findings) found_.push_back(diagnose(Severity::error, where, std::move(message)));
}

void Diagnostics::warning(const Location& where, std::string message) {
    if (++warnings_ <= kept_findings) found_.push_back(diagnose(Severity::warning, where, std::move(message)));
}

void Diagnostics::throw_if_failed() const {
    if (!failed()) return;
    std::vector<Diagnostic> errors;
    for (const Diagnostic& diagnostic : found_)
        if (diagnostic.severity == Severity::error) errors.push_back(diagnostic);
    if (errors_ > kept_findings)
        errors.push_back(diagnose(Severity::note, {}, cat("and ", errors_ - kept_findings, " more errors")));
    throw Error(ErrorCode::definition, std::move(errors));
}

std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> candidates) {
    if (wrong.size() > longest_compared) return {};
    if (const std::string_view twin = twin_by_accents(wrong, candidates); !twin.empty())
        return cat("; an accented letter may be one character or two, so did you mean '", twin, "'?");
    std::size_t best = std::clamp<std::size_t>(wrong.size() / 3, 1, most_edits) + 1;
    std::string_view nearest;
    for (const std::string_view candidate : candidates) {
        if (std::max(wrong.size(), candidate.size()) - std::min(wrong.size(), candidate.size()) >= best) continue;
        if (const std::size_t edits = edit_distance(wrong, candidate, best); edits < best) {
            best = edits;
            nearest = candidate;
        }
    }
    return nearest.empty() ? std::string() : cat("; did you mean '", nearest, "'?");
}

bool Suggestions::afford(std::size_t names) {
    if (are_spent()) return false;
    names_left_ -= std::min(names_left_, names);
    return true;
}

std::string format_number(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !is_finite(number)) return std::nullopt;
    return number;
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
