module mindstack.plist;

import mindstack.std;

namespace mindstack::plist {
namespace {

std::string in_quotes(std::string_view key) { return cat('\'', key, '\''); }

bool is_word(const Value& value) { return value.kind <= Kind::boolean; }

std::string shown(const Value& value) {
    return is_word(value) ? in_quotes(value.text) : std::string(describe(value.kind));
}

std::string describe(Range range) {
    std::string kind = range.whole ? "a whole number" : "a number";
    // The shortest spelling of 100000 is 1e+05.
    const bool in_digits = range.highest == std::floor(range.highest) && std::abs(range.highest) <= 1e9;
    const std::string highest = in_digits ? cat(static_cast<std::int64_t>(range.highest)) : cat(range.highest);
    if (range.highest < Range{}.highest)
        return range.above_lowest ? cat(kind, " above ", range.lowest, " and at most ", highest)
                                  : cat(kind, " from ", range.lowest, " to ", highest);
    if (range.lowest == Range{}.lowest) return kind;
    return cat(kind, range.above_lowest ? " above " : " of at least ", range.lowest);
}

std::string advice(std::string_view wrong, std::span<const std::string_view> choices) {
    std::string text = did_you_mean(wrong, choices);
    if (!text.empty()) return text;
    for (const std::string_view choice : choices) text += cat(text.empty() ? "; use one of: " : ", ", choice);
    return text;
}

} // namespace

double read_number(const Value& value, std::string_view what, Diagnostics& found, Range range) {
    const auto number = is_word(value) ? parse_number(value.text) : std::nullopt;
    if (number && *number >= range.lowest && *number <= range.highest &&
        !(range.above_lowest && *number == range.lowest) && !(range.whole && *number != std::floor(*number)))
        return *number;
    const bool comma = !number && value.is_string() && value.text.find(',') != std::string::npos;
    const bool huge = number && std::abs(*number) > Range{}.highest;
    found.error(value.where, cat(what, " must be ", describe(range), ", not ", shown(value),
                                 comma ? "; write decimals with a point, and no other separator" : "",
                                 huge ? "; numbers are limited to 1e30" : ""));
    return std::clamp(1.0, range.lowest, range.highest);
}

Mention read_name(const Value& value, std::string_view what, Diagnostics& found) {
    if (is_word(value) && !value.text.empty()) return {value.text, value.where};
    found.error(value.where, cat(what, " must be a name, not ", shown(value)));
    return {{}, value.where};
}

std::vector<Mention> read_names(const Value& value, std::string_view what, Diagnostics& found) {
    std::vector<Mention> names;
    for (const Value& item : value.is_array() ? std::span<const Value>(value.items) : std::span(&value, 1))
        if (Mention name = read_name(item, cat("each of ", what), found)) names.push_back(std::move(name));
    return names;
}

Vec3 read_vector(const Value& value, std::string_view what, Diagnostics& found) {
    if (value.items.size() != 3) {
        found.error(value.where, cat(what, " must be an array of three numbers, as in (1, 2, 0)"));
        return {};
    }
    const auto part = [&](std::size_t axis) {
        return static_cast<float>(read_number(value.items[axis], cat("each of ", what), found));
    };
    return {part(0), part(1), part(2)};
}

std::size_t read_choice(const Value& value, std::string_view what, Diagnostics& found,
                        std::span<const std::string_view> choices) {
    const auto chosen = std::ranges::find(choices, value.text);
    if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
    found.error(value.where, cat(what, " cannot be ", shown(value), advice(value.text, choices)));
    return 0;
}

std::span<const Entry> read_entries(const Value& value, std::string_view what, Diagnostics& found) {
    if (!value.is_dictionary()) found.error(value.where, cat(what, " must be a dictionary, not ", shown(value)));
    return value.entries;
}

Fields::Fields(const Value& value, std::string what, Diagnostics& found, std::initializer_list<std::string_view> keys)
    : Fields(value, std::move(what), found, std::span(keys.begin(), keys.size())) {}

Fields::Fields(const Value& value, std::string what, Diagnostics& found, std::span<const std::string_view> keys)
    : value_(value), what_(std::move(what)), found_(found) {
    for (const Entry& entry : read_entries(value, what_, found))
        if (std::ranges::find(keys, entry.key) == keys.end())
            found.error(entry.where, cat("unknown key '", entry.key, "' in ", what_, advice(entry.key, keys)));
}

bool Fields::require(std::string_view key) const {
    if (find(key) != nullptr) return true;
    if (value_.is_dictionary()) found_.error(value_.where, cat(what_, " needs the key '", key, '\''));
    return false;
}

const Location& Fields::where(std::string_view key) const {
    const Value* value = find(key);
    return value != nullptr ? value->where : value_.where;
}

double Fields::number(std::string_view key, double fallback, Range range) const {
    const Value* value = find(key);
    return value != nullptr ? read_number(*value, in_quotes(key), found_, range) : fallback;
}

bool Fields::flag(std::string_view key, bool fallback) const {
    const Value* value = find(key);
    if (value == nullptr) return fallback;
    const std::string word = lowercase(value->text);
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word != "false" && word != "no" && word != "0")
        found_.error(value->where, cat(in_quotes(key), " must be true or false, not ", shown(*value)));
    return false;
}

Mention Fields::name(std::string_view key) const {
    const Value* value = find(key);
    return value != nullptr ? read_name(*value, in_quotes(key), found_) : Mention{{}, value_.where};
}

std::vector<Mention> Fields::names(std::string_view key) const {
    const Value* value = find(key);
    return value != nullptr ? read_names(*value, in_quotes(key), found_) : std::vector<Mention>{};
}

Vec3 Fields::vector(std::string_view key, Vec3 fallback) const {
    const Value* value = find(key);
    return value != nullptr ? read_vector(*value, in_quotes(key), found_) : fallback;
}

std::size_t Fields::choice(std::string_view key, std::initializer_list<std::string_view> choices) const {
    const Value* value = find(key);
    return value != nullptr ? read_choice(*value, in_quotes(key), found_, choices) : 0;
}

std::span<const Value> Fields::items(std::string_view key) const {
    const Value* value = find(key);
    if (value == nullptr) return {};
    if (!value->is_array()) found_.error(value->where, cat(in_quotes(key), " must be an array, not ", shown(*value)));
    return value->items;
}

std::span<const Entry> Fields::entries(std::string_view key) const {
    const Value* value = find(key);
    return value != nullptr ? read_entries(*value, in_quotes(key), found_) : std::span<const Entry>{};
}

} // namespace mindstack::plist
