module mindstack.agents;

import mindstack.std;

namespace mindstack {
namespace {

std::uint32_t number_within(NameList& list, Symbol name, std::uint32_t limit, std::string_view what) {
    // The empty name, for no faction, takes a number but is none of the user's.
    if (list.find(name) == no_index && list.size() == limit)
        throw Error(ErrorCode::limit, cat("a World holds at most ", limit - (list[0] ? 0 : 1), " different ", what));
    return list.find_or_add(name);
}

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
    return cat("there is no ", kind, " '", wrong, '\'',
               near.empty() ? cat("; list it in the vocabulary's '", kind, "s'") : near);
}

Schema::Schema(NameTable& names) {
    tags.find_or_add(names.add("Landmark"));
    factions.find_or_add({});
}

std::uint64_t Schema::tag_bit(Symbol tag) {
    if (!tag) throw Error(ErrorCode::invalid_argument, "a tag needs a name");
    return std::uint64_t{1} << number_within(tags, tag, max_tags, "tags");
}

std::uint8_t Schema::faction_number(Symbol faction) {
    return faction ? static_cast<std::uint8_t>(number_within(factions, faction, max_factions, "factions")) : 0;
}

std::uint32_t Schema::value_column(Symbol value) {
    if (!value) throw Error(ErrorCode::invalid_argument, "a value needs a name");
    return number_within(values, value, max_values, "values");
}

} // namespace mindstack
