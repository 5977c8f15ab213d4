module mindstack.commands;

import mindstack.std;

namespace mindstack {

using plist::Mention;

std::uint32_t Linker::number_in(const NameList& known, std::string_view kind, const Mention& name) {
    const std::uint32_t number = known.find(Symbol::of(name.name));
    if (number != no_index) return number;
    const NameList none;
    const NameList& searched = found.suggestions().afford(known.size()) ? known : none;
    found.error(name.where, unknown_name(searched, blueprint.names, kind, name.name));
    return no_index;
}

Symbol Linker::intern(std::string_view text) {
    const Symbol symbol = Symbol::of(text);
    // Everything is looked up by Symbol, so linking cannot go on with two names that share one.
    if (const std::string_view known = blueprint.names.text(symbol); blueprint.names.contains(symbol) && known != text)
        throw Error(ErrorCode::limit,
                    cat("the names '", text, "' and '", known, "' have the same 64-bit hash; change one of them"));
    return blueprint.names.add(text);
}

Symbol Linker::place(const Location& where) {
    // A place in code has a Source with only a name.
    if (where.source && !where.source->text.empty()) blueprint.sources.try_emplace(where.source->name, where.source);
    return intern(where.brief());
}

std::uint32_t Linker::state(const Mention& name, Severity severity) {
    const std::uint32_t state = blueprint.state_index.find(Symbol::of(name.name));
    if (state != no_index) return state;
    std::string message = cat("there is no State or machine '", name.name, '\'');
    if (found.suggestions().afford(blueprint.states.size())) message += blueprint.suggest_state(name.name);
    found.add(severity, name.where, std::move(message), {Mistake::missing_state, name.name});
    return no_index;
}

std::uint32_t Linker::value(const Mention& name) { return number_in(blueprint.schema.values, "value", name); }
std::uint32_t Linker::lane(const Mention& name) { return number_in(blueprint.lanes, "lane", name); }

template <class Lookup>
auto Linker::within_limit(const Mention& name, Lookup lookup) {
    try {
        return (blueprint.schema.*lookup)(intern(name.name));
    } catch (const Error& refusal) {
        found.error(name.where, refusal.what());
        return decltype((blueprint.schema.*lookup)({})){};
    }
}

std::uint32_t Linker::declare_value(const Mention& name) { return within_limit(name, &Schema::value_column); }
std::uint8_t Linker::faction(const Mention& name) { return within_limit(name, &Schema::faction_number); }

std::uint64_t Linker::tags(const std::vector<Mention>& names) {
    std::uint64_t bits = 0;
    for (const Mention& name : names) {
        bits |= within_limit(name, &Schema::tag_bit);
        if (blueprint.tag_mentions) blueprint.tag_mentions->emplace_back(Symbol::of(name.name), name.where);
    }
    return bits;
}

std::uint32_t Linker::declare(NameList& known, std::string_view kind, const Mention& name) {
    const std::uint32_t most = &known == &blueprint.entry_names ? BlackboardEntry::most : Schema::max_values;
    if (!is_plain_name(name.name))
        found.error(name.where, cat('\'', name.name, "' cannot be a ", kind,
                                    "; a name has letters, digits and '_', and starts with no digit"));
    else if (known.size() == most && known.find(Symbol::of(name.name)) == no_index)
        found.error(name.where, cat("a Library has at most ", most, " different names for a ", kind));
    else
        return known.find_or_add(intern(name.name));
    return no_index;
}

void Linker::declare_entry(const Mention& name) {
    if (is_reserved_for_entries(name.name))
        found.error(name.where,
                    cat('\'', name.name, "' already has a meaning; give the ", entry_kind, " another name"));
    else
        declare(blueprint.entry_names, entry_kind, name);
}

std::uint64_t LinkerNames::tag_bit(const Mention& tag) { return linker_.tags({tag}); }
Symbol LinkerNames::intern(std::string_view text) { return linker_.intern(text); }

std::optional<InputNames::HostInput> LinkerNames::host_input(const Mention& name) {
    const std::optional<HostInput> input = BlueprintNames::host_input(name);
    if (input && !linker_.blueprint.inputs[input->index].callback)
        linker_.found.warning(name.where,
                              cat("the input '", name.name,
                                  "' is declared, but the host has registered no function for it, so it reads as 0"));
    return input;
}

} // namespace mindstack
