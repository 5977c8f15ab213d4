module mindstack.plist;

import mindstack.std;

namespace mindstack::plist {

const Value* Value::find(std::string_view key) const {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &found->value;
}

void Value::set(const Entry& entry) {
    const auto found = std::ranges::find(entries, entry.key, &Entry::key);
    if (found == entries.end())
        entries.push_back(entry);
    else
        *found = entry;
}

std::string_view describe(Kind kind) {
    constexpr std::array names{"a string", "a number", "a number", "a boolean",
                               "data",     "a date",   "an array", "a dictionary"};
    return names.at(static_cast<std::size_t>(kind));
}

void overlay(Value& base, const Value& changes) {
    const auto names_item = [&](const Entry& change) {
        const double index = parse_number(change.key).value_or(-1);
        return index >= 0 && index < static_cast<double>(base.items.size()) && index == std::floor(index);
    };
    if (base.is_array() && !changes.entries.empty() && std::ranges::all_of(changes.entries, names_item)) {
        for (const Entry& change : changes.entries)
            overlay(base.items[static_cast<std::size_t>(*parse_number(change.key))], change.value);
        return;
    }
    if (!base.is_dictionary() || !changes.is_dictionary()) {
        base = changes;
        return;
    }
    for (const Entry& change : changes.entries) {
        const auto found = std::ranges::find(base.entries, change.key, &Entry::key);
        if (found == base.entries.end())
            base.entries.push_back(change);
        else
            overlay(found->value, change.value);
    }
}

} // namespace mindstack::plist
