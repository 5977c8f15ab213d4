module mindstack.commands;

import mindstack.std;

// The built-ins that choose an agent's target or its enemy.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

constexpr Name target_found = "TARGET_FOUND", nothing_found = "NOTHING_FOUND";
constexpr Name search_answers[] = {target_found, nothing_found};
constexpr Name enemy_answers[] = {"NO_ENEMY", "ENEMY_HIDDEN", "ENEMY_VISIBLE"};

void report_search(Thinker& thinker, AgentId found) {
    if (found != AgentId::none) thinker.stack().set_target(found, {});
    answer(thinker, (found != AgentId::none ? target_found : nothing_found).symbol, {.subject = found});
}

void find_seen(Thinker& thinker, const Instruction& /*it*/) {
    report_search(thinker, AgentContext(thinker).nearest_seen());
}

/// A search among the agent's neighbors.
struct Search {
    bool is_random = false;
    NeighborTest test;
    std::optional<Expression> condition;

    void operator()(Thinker& thinker) const {
        const std::vector<Vec3>& positions = thinker.storage().agents.positions;
        const std::uint64_t draw = is_random ? thinker.mind().random.next() : 0;
        // Ties go by slot, so the order of the list does not matter. Squares order as their bits do.
        const auto rank_of = [&](AgentId agent) {
            const Vec3 apart = positions[slot_of(agent)] - positions[thinker.slot()];
            return std::pair(is_random ? mix(draw + slot_of(agent)) : std::bit_cast<std::uint32_t>(dot(apart, apart)),
                             slot_of(agent));
        };
        AgentId found = AgentId::none;
        for (const AgentId agent : thinker.own().neighbors(test.tags, test.stance))
            if ((found == AgentId::none || rank_of(agent) < rank_of(found)) &&
                (!condition || holds_for(*condition, thinker, agent)))
                found = agent;
        report_search(thinker, found);
    }
};

/// "Bed, not Taken". A tag may have a space in its name, and one that is known is taken whole.
TagFilter read_tags(Site& site) {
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

Builtin::Compile search(bool is_random) {
    return [is_random](Site& site, Out& out) {
        Search search{is_random};
        const auto where = std::ranges::adjacent_find(site.words, [](const std::string& word, const std::string& next) {
            return word == "where" && next.starts_with('(');
        });
        if (where != site.words.end() &&
            site.linker.blueprint.schema.known_tag_bit(Symbol::of(site.text.argument)) == 0) {
            std::vector<std::string> before(site.words.begin(), where);
            site.words.erase(site.words.begin(), where + 1);
            search.condition = site.expression();
            if (!site.words.empty()) return;
            site.words = std::move(before);
        }
        const auto stance = site.trailing(stance_filter_words);
        search.test.stance = stance_of(stance_filter(stance.value_or(any_stance)));
        // "Raider, enemy" is how a count is written.
        if (stance && !site.words.empty() && site.words.back().ends_with(',')) site.words.back().pop_back();
        if ((!stance && !search.condition) || !site.words.empty()) search.test.tags = read_tags(site);
        out.push_back(site.routine(std::move(search)));
    };
}

enum class AimWord : std::uint32_t { none, self, sender, subject, enemy, last_seen, alert, home, next_waypoint };

/// The point after the nearest one, so that following a route needs no memory.
std::optional<Vec3> next_waypoint(AgentContext& ctx) {
    const auto route = ctx.route();
    if (route.empty()) return std::nullopt;
    const auto nearest =
        std::ranges::min_element(route, {}, [&](Vec3 point) { return distance(point, ctx.position(ctx.self())); });
    return route[static_cast<std::size_t>(nearest - route.begin() + 1) % route.size()];
}

void set_target(Thinker& thinker, const Instruction& it) {
    AgentContext ctx(thinker);
    const Memory memory = ctx.memory();
    const Message about = thinker.inbox().message() != nullptr ? *thinker.inbox().message() : thinker.stack().payload();
    switch (static_cast<AimWord>(it.index)) {
    case AimWord::none: return thinker.stack().set_target(AgentId::none, {});
    case AimWord::self: return thinker.stack().set_target(ctx.self(), {});
    case AimWord::sender: return thinker.stack().set_target(about.sender, {});
    case AimWord::subject: return thinker.stack().set_target(about.subject, about.position);
    case AimWord::enemy: return thinker.stack().set_target(memory.enemy, {});
    case AimWord::last_seen: return thinker.stack().set_target(AgentId::none, memory.enemy_position);
    case AimWord::alert:
        return thinker.stack().set_target(AgentId::none,
                                          memory.cause ? memory.cause_position : ctx.position(ctx.self()));
    case AimWord::home: return thinker.stack().set_target(AgentId::none, memory.home);
    case AimWord::next_waypoint:
        return thinker.stack().set_target(AgentId::none, next_waypoint(ctx).value_or(memory.home));
    }
}

void compile_set_target(Site& site, Out& out) {
    constexpr std::array<std::string_view, 9> aims{"none",      "self",  "sender", "subject",      "enemy",
                                                   "last_seen", "alert", "home",   "next_waypoint"};
    const auto aim = site.trailing(aims);
    const Blueprint& blueprint = site.linker.blueprint;
    const std::string& name = site.text.argument;
    if (!aim && blueprint.entry_names.find(Symbol::of(name)) != no_index)
        return out.push_back({.run = aim_at_entry, .name = Symbol::of(site.rest().name)});
    if (!aim) {
        const std::string near = did_you_mean(name, aims);
        throw BadArgument{cat("there is no target '", name, '\'',
                              near.empty() ? blueprint.entry_names.suggest(name, blueprint.names) : near)};
    }
    out.push_back({.run = set_target, .index = static_cast<std::uint32_t>(*aim)});
}

void scatter_target(Thinker& thinker, const Instruction& it) {
    AgentContext ctx(thinker);
    const Vec3 centre = aim_of(thinker).position.value_or(ctx.position(ctx.self()));
    const auto reach = static_cast<float>(it.number * ctx.units_per_metre() * std::sqrt(ctx.random()));
    const Vec3 point = centre + ctx.heading(360 * ctx.random()) * reach;
    if (thinker.accepts("scatterTarget:", 0, point)) thinker.stack().set_target(AgentId::none, point);
}

void check_enemy(Thinker& thinker, const Instruction& /*it*/) {
    const AgentContext ctx(thinker);
    const AgentId enemy = ctx.memory().enemy;
    answer(thinker, enemy_answers[enemy == AgentId::none ? 0 : ctx.sees(enemy) ? 2 : 1].symbol);
}

} // namespace

std::vector<Builtin> target_builtins() {
    using enum EffectKind;
    return {
        {"findNearest: [TAG, not TAG...] [friendly|neutral|enemy|any] [where (CONDITION)]",
         Effects(replies, search_answers), search(false)},
        {"findRandom: [TAG, not TAG...] [friendly|neutral|enemy|any] [where (CONDITION)]",
         Effects(replies, search_answers), search(true)},
        {"findSeen", Effects(replies, search_answers), without_argument(find_seen)},
        {"setTarget: none|self|sender|subject|enemy|last_seen|alert|home|next_waypoint|ENTRY", Effects::none(),
         compile_set_target},
        {"scatterTarget: METRES", Effects::none(), with_number(scatter_target)},

        {"setEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(subject_of(t)); })},
        {"forgetEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(AgentId::none); })},
        {"checkEnemy", Effects(replies, enemy_answers), without_argument(check_enemy)},
    };
}

} // namespace mindstack
