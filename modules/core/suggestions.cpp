module mindstack.core;

import mindstack.std;

namespace mindstack {
namespace {

constexpr std::size_t longest_compared = 100, most_edits = 4;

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

bool is_slip(std::string_view a, std::string_view b) {
    if (a.size() < b.size()) std::swap(a, b);
    if (a == b || a.size() < 3 || a.size() > longest_compared || a.size() - b.size() > 1) return false;
    const auto is_alike = [](char x, char y) { return lower(x) == lower(y); };
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b, is_alike).in1 - a.begin());
    if (at == a.size()) return true;
    if (edit_distance(a, b, 2) > 1) return false;
    if (a.size() == b.size() && at + 1 < a.size() && !is_alike(a[at + 1], b[at + 1])) return true;
    const auto is_mark = [&](std::size_t place) { return place >= a.size() || a[place] == '_' || a[place] == ' '; };
    const auto is_capital = [&](std::size_t place) { return lower(a[place]) != a[place]; };
    const bool stands_alone = at > 0 && is_mark(at + 1) && (is_mark(at - 1) || (is_capital(at) && !is_capital(at - 1)));
    const bool is_short = a.size() < (at == 0 ? 6U : a.size() == b.size() ? 4U : 3U);
    return !stands_alone && !is_short && (a[at] < '0' || a[at] > '9');
}

} // namespace

std::string_view slip_of(std::string_view name, std::span<const std::string_view> candidates) {
    const auto meant = std::ranges::find_if(candidates, [&](std::string_view it) { return is_slip(name, it); });
    return meant == candidates.end() ? std::string_view() : *meant;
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

} // namespace mindstack
