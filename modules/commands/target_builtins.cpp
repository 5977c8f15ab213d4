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

void find_nearest(Thinker& thinker, const Instruction& it) {
    report_search(thinker, AgentContext(thinker).nearest_neighbor({it.name, stance_of(it.index)}));
}

void find_random(Thinker& thinker, const Instruction& it) {
    report_search(thinker, AgentContext(thinker).random_neighbor({it.name, stance_of(it.index)}));
}

void find_seen(Thinker& thinker, const Instruction& /*it*/) {
    report_search(thinker, AgentContext(thinker).nearest_seen());
}

Builtin::Compile search(Instruction::Function run) {
    return [run](Site& site, Out& out) {
        Instruction it{.run = run, .index = any_stance};
        if (site.text.name.ends_with(':')) {
            const auto stance = site.trailing(stance_filter_words);
            it.index = stance_filter(stance.value_or(any_stance));
            if (!stance || !site.words.empty()) {
                const plist::Mention tag = site.rest();
                site.linker.tags({tag});
                it.name = Symbol::of(tag.name);
            }
        }
        out.push_back(it);
    };
}

enum class Aim : std::uint32_t { none, self, sender, subject, enemy, last_seen, alert, home, next_waypoint };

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
    switch (static_cast<Aim>(it.index)) {
    case Aim::none: return thinker.stack().set_target(AgentId::none, {});
    case Aim::self: return thinker.stack().set_target(ctx.self(), {});
    case Aim::sender: return thinker.stack().set_target(about.sender, {});
    case Aim::subject: return thinker.stack().set_target(about.subject, about.position);
    case Aim::enemy: return thinker.stack().set_target(memory.enemy, {});
    case Aim::last_seen: return thinker.stack().set_target(AgentId::none, memory.enemy_position);
    case Aim::alert:
        return thinker.stack().set_target(AgentId::none,
                                          memory.cause ? memory.cause_position : ctx.position(ctx.self()));
    case Aim::home: return thinker.stack().set_target(AgentId::none, memory.home);
    case Aim::next_waypoint: return thinker.stack().set_target(AgentId::none, next_waypoint(ctx).value_or(memory.home));
    }
}

void compile_set_target(Site& site, Out& out) {
    constexpr std::array<std::string_view, 9> aims{"none",      "self",  "sender", "subject",      "enemy",
                                                   "last_seen", "alert", "home",   "next_waypoint"};
    const auto aim = site.trailing(aims);
    if (!aim)
        throw BadArgument{
            cat("there is no target '", site.text.argument, '\'', did_you_mean(site.text.argument, aims))};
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
        {"findNearest: [TAG] [friendly|neutral|enemy|any]", Effects(replies, search_answers), search(find_nearest)},
        {"findRandom: [TAG] [friendly|neutral|enemy|any]", Effects(replies, search_answers), search(find_random)},
        {"findSeen", Effects(replies, search_answers), search(find_seen)},
        {"setTarget: none|self|sender|subject|enemy|last_seen|alert|home|next_waypoint", Effects::none(),
         compile_set_target},
        {"scatterTarget: METRES", Effects::none(), with_number(scatter_target)},

        {"setEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(subject_of(t)); })},
        {"forgetEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(AgentId::none); })},
        {"checkEnemy", Effects(replies, enemy_answers), without_argument(check_enemy)},
    };
}

} // namespace mindstack
