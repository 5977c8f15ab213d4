module mindstack.commands;

import mindstack.std;
import mindstack.navigation;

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

Builtin::Compile search(bool is_random) {
    return [is_random](Site& site, Out& out) {
        out.push_back(site.routine([search = read_search(site, is_random)](Thinker& thinker) {
            std::array<AgentId, 1> best{AgentId::none};
            search.find(thinker, best);
            report_search(thinker, best.front());
        }));
    };
}

/// Those from `waypoint` on are not reserved, so a blackboard's entry of the same name wins.
enum class AimWord : std::uint8_t {
    none,
    self,
    sender,
    subject,
    enemy,
    last_seen,
    alert,
    home,
    next_waypoint,
    waypoint,
    waypoint_facing,
    home_facing,
    nearest_reachable
};
constexpr std::array<std::string_view, 13> aim_words{
    "none", "self",          "sender",   "subject",         "enemy",       "last_seen",        "alert",
    "home", "next_waypoint", "waypoint", "waypoint_facing", "home_facing", "nearest_reachable"};

/// A place so far off that the way to it hardly depends on where the agent stands.
std::optional<Vec3> far_ahead(const AgentContext& ctx, const std::optional<Vec3>& direction) {
    constexpr float horizon = 1000;
    if (!direction || *direction == Vec3{}) return std::nullopt;
    return ctx.position(ctx.self()) + *direction * (horizon * ctx.units_per_metre());
}

/// The place that a word from `last_seen` on stands for.
std::optional<Vec3> place_called(AimWord word, Thinker& thinker) {
    const AgentContext ctx(thinker);
    const Memory memory = ctx.memory();
    const WaypointInfo home{.position = memory.home};
    switch (word) {
    case AimWord::last_seen: return memory.enemy_position;
    case AimWord::alert: return memory.cause ? memory.cause_position : ctx.position(ctx.self());
    case AimWord::next_waypoint: return next_waypoint(thinker).value_or(home).position;
    case AimWord::waypoint: return take_waypoint(thinker).value_or(home).position;
    case AimWord::waypoint_facing: return far_ahead(ctx, take_waypoint(thinker).value_or(home).facing);
    case AimWord::home_facing: return far_ahead(ctx, memory.home_facing);
    case AimWord::nearest_reachable: {
        const Payload aim = aim_of(thinker);
        if (!aim.position) return std::nullopt;
        return path_to(thinker.storage(), thinker.slot(), {*aim.position, aim.subject}).end;
    }
    default: return memory.home;
    }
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
    default: return thinker.stack().set_target(AgentId::none, place_called(static_cast<AimWord>(it.index), thinker));
    }
}

void compile_set_target(Site& site, Out& out) {
    const Blueprint& blueprint = site.linker.blueprint;
    const std::string& name = site.text.argument;
    if (blueprint.entry_names.find(Symbol::of(name)) != no_index)
        return out.push_back({.run = aim_at_entry, .name = Symbol::of(site.rest().name)});
    const auto aim = site.trailing(aim_words);
    if (!aim) {
        const std::string near = did_you_mean(name, aim_words);
        throw BadArgument{cat("there is no target '", name, '\'',
                              near.empty() ? blueprint.entry_names.suggest(name, blueprint.names) : near)};
    }
    out.push_back({.run = set_target, .index = static_cast<std::uint32_t>(*aim)});
}

void offset_target(Thinker& thinker, const Instruction& it) {
    const AgentContext ctx(thinker);
    const Vec3 here = ctx.position(ctx.self()), centre = aim_of(thinker).position.value_or(here);
    const auto bearing_of = [&](Vec3 way) {
        return atan2_degrees(dot(way, ctx.heading(90)), dot(way, ctx.heading(0)));
    };
    const bool is_here = length(cross(here - centre, ctx.up())) == 0;
    const double bearing = bearing_of(is_here ? ctx.facing(ctx.self()) : here - centre) + it.second_number;
    const Vec3 point = centre + ctx.heading(bearing) * static_cast<float>(it.number * ctx.units_per_metre());
    if (thinker.accepts("offsetTarget:", 0, point)) thinker.stack().set_target(AgentId::none, point);
}

void compile_offset_target(Site& site, Out& out) {
    out.push_back({.run = offset_target,
                   .number = site.number(),
                   .second_number = site.words.empty() ? 0 : site.number(&Instruction::second_number)});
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
        {"findNearest: [TAG, not TAG...] [friendly|neutral|enemy|any] [where (CONDITION)] [by (MEASURE)]",
         Effects(replies, search_answers), search(false)},
        {"findRandom: [TAG, not TAG...] [friendly|neutral|enemy|any] [where (CONDITION)]",
         Effects(replies, search_answers), search(true)},
        {"findSeen", Effects(replies, search_answers), without_argument(find_seen)},
        {"setTarget: "
         "none|self|sender|subject|enemy|last_seen|alert|home|next_waypoint|waypoint|waypoint_facing|home_facing|"
         "nearest_reachable|ENTRY",
         Effects::none(), compile_set_target},
        {"scatterTarget: METRES", Effects::none(), with_number(scatter_target)},
        {"offsetTarget: METRES [DEGREES]", Effects::none(), compile_offset_target, true, doubt_unless_listed},

        {"setEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(subject_of(t)); })},
        {"forgetEnemy", Effects::none(), without_argument([](Thinker& t, It) { t.alert().set_enemy(AgentId::none); })},
        {"checkEnemy", Effects(replies, enemy_answers), without_argument(check_enemy)},
    };
}

} // namespace mindstack
