module mindstack.agents;

import mindstack.std;

namespace mindstack {
namespace {

/// What a Schema allows of one kind of name.
struct NameRule {
    std::string_view kind;
    std::uint32_t limit;
    bool may_be_empty; ///< The empty name then has a number, but is none of the user's.

    void check(const NameList& known, std::span<const Name> names) const {
        NameList added;
        for (const Name name : names) {
            if (!name && !may_be_empty) throw Error(ErrorCode::invalid_argument, cat("a ", kind, " needs a name"));
            if (name && known.find(name.symbol) == no_index) added.find_or_add(name.symbol);
        }
        if (known.size() + added.size() > limit)
            throw Error(ErrorCode::limit,
                        cat("a World holds at most ", limit - (may_be_empty ? 1 : 0), " different ", kind, 's'));
    }
    std::uint32_t number_in(NameList& known, Name name) const {
        check(known, {&name, 1});
        return name ? known.find_or_add(name.symbol) : 0;
    }
};

constexpr NameRule tag_rule{"tag", Schema::max_tags, false}, faction_rule{"faction", Schema::max_factions, true},
    value_rule{"value", Schema::max_values, false};

} // namespace

std::string_view NameTable::text(Symbol symbol) const {
    const std::uint32_t found = index_.find(symbol);
    return found == no_index ? std::string_view("") : *texts_[found];
}

Symbol NameTable::add(Name name) {
    constexpr std::size_t bytes_per_entry = 96;
    if (name.text.empty() || contains(name.symbol)) return name.symbol;
    if (bytes_ + name.text.size() > max_bytes) {
        has_lost_ = true;
        return name.symbol;
    }
    texts_.push_back(std::make_shared<const std::string>(name.text));
    index_.set(name.symbol, texts_.size() - 1);
    bytes_ += name.text.size() + bytes_per_entry;
    return name.symbol;
}

void NameTable::add_all(const NameTable& other) {
    for (const auto& text : other.texts_) add(*text);
}

std::uint32_t NameList::find_or_add(Symbol name) {
    if (const std::uint32_t known = find(name); known != no_index) return known;
    index_.set(name, names_.size());
    names_.push_back(name);
    return size() - 1;
}

std::string NameList::suggest(std::string_view wrong, const NameTable& table) const {
    std::vector<std::string_view> texts;
    texts.reserve(names_.size());
    for (const Symbol name : names_) texts.push_back(table.text(name));
    return did_you_mean(wrong, texts);
}

void NameList::dump(Writer& out) const {
    index_.dump(out);
    mindstack::dump(out, names_);
}

void NameList::undump(Reader& in) {
    index_.undump(in);
    mindstack::undump(in, names_);
}

std::string unknown_name(const NameList& known, const NameTable& table, std::string_view kind, std::string_view wrong) {
    const std::string near = known.suggest(wrong, table);
    std::string key = cat(kind, 's');
    std::ranges::replace_if(key, [](char letter) { return letter == ' '; }, '_');
    const std::string fix = kind == entry_kind ? std::string("; list it in an archetype's 'blackboard'")
                                               : cat("; list it in the vocabulary's '", key, '\'');
    return cat("there is no ", kind, " '", wrong, '\'', near.empty() ? fix : near);
}

Schema::Schema(NameTable& names) {
    tags.find_or_add(names.add("Landmark"));
    factions.find_or_add({});
}

void Schema::check(const SchemaNames& names) const {
    tag_rule.check(tags, names.tags);
    faction_rule.check(factions, names.factions);
    value_rule.check(values, names.values);
}

std::uint64_t Schema::tag_bit(Symbol tag) { return std::uint64_t{1} << tag_rule.number_in(tags, tag); }
std::uint8_t Schema::faction_number(Symbol faction) {
    return static_cast<std::uint8_t>(faction_rule.number_in(factions, faction));
}
std::uint32_t Schema::value_column(Symbol value) { return value_rule.number_in(values, value); }

} // namespace mindstack
