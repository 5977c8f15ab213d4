module mindstack.plist;

import mindstack.std;

namespace mindstack::plist {

const Value* Value::find(std::string_view key) const {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &found->value;
}

std::string_view describe(Kind kind) {
    constexpr std::array names{"a string", "a number", "a number",     "a boolean",        "data",
                               "a date",   "an array", "a dictionary", "a malformed value"};
    return names.at(static_cast<std::size_t>(kind));
}

std::size_t weight(const Value& value) {
    constexpr std::size_t bytes_like_a_value = 128;
    std::size_t sum = 1 + value.text.size() / bytes_like_a_value;
    for (const Value& item : value.items) sum += weight(item);
    for (const auto* entries : {&value.entries, &value.shadowed})
        for (const Entry& entry : *entries) sum += entry.key.size() / bytes_like_a_value + weight(entry.value);
    return sum;
}

void overlay(Value& base, const Value& changes) {
    const auto index_of = [](const Entry& change) { return parse_number(change.key).value_or(-1); };
    const auto names_item = [&](const Entry& change) {
        const double index = index_of(change);
        return index >= 0 && index < static_cast<double>(base.items.size()) && index == std::floor(index);
    };
    if (base.is_array() && !changes.entries.empty() && std::ranges::all_of(changes.entries, names_item)) {
        for (const Entry& change : changes.entries)
            overlay(base.items[static_cast<std::size_t>(index_of(change))], change.value);
        return;
    }
    if (!base.is_dictionary() || !changes.is_dictionary()) {
        base = changes;
        return;
    }
    std::unordered_map<std::string_view, const Value*> unmatched;
    for (const Entry& change : changes.entries) unmatched.emplace(change.key, &change.value);
    for (Entry& entry : base.entries)
        if (const auto match = unmatched.extract(entry.key)) overlay(entry.value, *match.mapped());
    for (const Entry& change : changes.entries)
        if (unmatched.contains(change.key)) base.entries.push_back(change);
}

} // namespace mindstack::plist
