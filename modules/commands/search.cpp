module mindstack.commands;

import mindstack.std;

// Searches among an agent's neighbors, as "findNearest:" and its like write them.
namespace mindstack {
namespace {

/// "Bed, not Taken". A tag may have a space in its name, and one that is known is taken whole.
TagFilter read_tags(CommandSite& site) {
    const plist::Mention all = site.rest();
    const auto is_known = [&](std::string_view tag) {
        return site.linker.blueprint.schema.known_tag_bit(Symbol::of(tag)) != 0;
    };
    if (is_known(all.name)) return {.required = site.linker.tags({all})};
    TagFilter filter;
    for (std::size_t start = 0, end = 0; start <= all.name.size(); start = end + 1) {
        end = std::min(all.name.find(',', start), all.name.size());
        const auto [first, others] = CommandText::split(std::string_view(all.name).substr(start, end - start));
        const std::string whole = cat(first, others.empty() ? "" : " ", others);
        const bool forbids = first == "not" && !others.empty() && !is_known(whole);
        for (const auto& [word, fix] : {std::pair{" where ", "put the condition after 'where' in parentheses"},
                                        {" not ", "put a comma before 'not'"}})
            if (whole.find(word) != std::string::npos && !is_known(whole))
                site.linker.found.warning(all.where, cat('\'', whole, "' is taken for the name of one tag; ", fix));
        (forbids ? filter.forbidden : filter.required) |= site.linker.tags({{forbids ? others : whole, all.where}});
    }
    if ((filter.required & filter.forbidden) != 0) throw BadArgument{"a tag is both required and forbidden"};
    return filter;
}

/// Takes "KEYWORD (EXPRESSION)" from the end of the words, if it is there.
std::optional<Expression> take_clause(CommandSite& site, std::string_view keyword) {
    // A tag that is known may have any words in its name.
    if (site.linker.blueprint.schema.known_tag_bit(Symbol::of(site.text.argument)) != 0) return std::nullopt;
    const auto start = std::ranges::adjacent_find(site.words, [&](const std::string& word, const std::string& next) {
        return word == keyword && next.starts_with('(');
    });
    if (start == site.words.end()) return std::nullopt;
    std::vector<std::string> before(site.words.begin(), start);
    site.words.erase(site.words.begin(), start + 1);
    Expression expression = site.expression();
    if (!site.words.empty()) throw BadArgument{cat('\'', site.words.front(), "' is one word too many")};
    site.words = std::move(before);
    return expression;
}

} // namespace

Search read_search(CommandSite& site, bool is_random) {
    Search search{.is_random = is_random};
    if (!is_random) search.measure = take_clause(site, "by");
    search.condition = take_clause(site, "where");
    const auto stance = site.trailing(stance_filter_words);
    search.test.stance = stance_of(stance_filter(stance.value_or(any_stance)));
    // "Raider, enemy" is how a count is written.
    if (stance && !site.words.empty() && site.words.back().ends_with(',')) site.words.back().pop_back();
    if ((!stance && !search.condition && !search.measure) || !site.words.empty()) search.test.tags = read_tags(site);
    return search;
}

std::size_t Search::find(Thinker& thinker, std::span<AgentId> best) const {
    const std::vector<Vec3>& positions = thinker.storage().agents.positions;
    const std::uint64_t draw = is_random ? thinker.mind().random.next() : 0;
    // Ties go by slot, so the order of the list does not matter. Squares order as their bits do.
    using Rank = std::tuple<double, std::uint64_t, Slot>;
    std::array<Rank, most> ranks;
    std::size_t count = 0;
    for (const AgentId agent : thinker.own().neighbors(test.tags, test.stance)) {
        const Vec3 apart = positions[slot_of(agent)] - positions[thinker.slot()];
        const Rank rank{measure ? evaluate_for(*measure, thinker, agent) : 0,
                        is_random ? mix(draw + slot_of(agent)) : std::bit_cast<std::uint32_t>(dot(apart, apart)),
                        slot_of(agent)};
        if (std::isnan(std::get<0>(rank)) || (count == best.size() && ranks[count - 1] < rank) ||
            (condition && !is_true(evaluate_for(*condition, thinker, agent))))
            continue;
        std::size_t at = count < best.size() ? count++ : count - 1;
        for (; at > 0 && rank < ranks[at - 1]; --at) ranks[at] = ranks[at - 1];
        ranks[at] = rank;
    }
    for (std::size_t at = 0; at < count; ++at) best[at] = thinker.storage().agents.id(std::get<Slot>(ranks[at]));
    return count;
}

} // namespace mindstack
