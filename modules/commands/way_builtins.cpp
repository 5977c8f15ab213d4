module mindstack.commands;

import mindstack.std;
import mindstack.navigation;

// The built-ins that follow a route, or learn which places can be reached.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

constexpr Name path_answers[] = {words::path_known};

void ask_path(Thinker& thinker, It /*it*/) {
    const Payload aim = aim_of(thinker);
    const Goal goal{aim.position.value_or(Vec3{}), aim.subject};
    ask_paths(thinker, {&goal, aim.position ? 1U : 0U});
}

void compile_ask_paths(Site& site, Out& out) {
    out.push_back(site.routine([search = read_search(site, false)](Thinker& thinker) {
        std::array<AgentId, Search::most> found{};
        std::array<Goal, Search::most> goals;
        const std::size_t count = search.find(thinker, found);
        for (std::size_t at = 0; at < count; ++at)
            goals[at] = {thinker.storage().agents.positions[slot_of(found[at])], found[at]};
        ask_paths(thinker, std::span(goals).first(count));
    }));
}

void compile_give_up(Site& site, Out& out) {
    const auto run = [](Thinker& thinker, It it) {
        if (const Payload aim = aim_of(thinker); aim.position)
            give_up(thinker, {*aim.position, aim.subject}, it.number);
    };
    out.push_back({.run = run, .number = site.number(&Instruction::number, plist::non_negative)});
}

void compile_waypoint_action(Site& site, Out& out) {
    const auto run = [](Thinker& thinker, It it) {
        const std::optional<WaypointInfo> waypoint = take_waypoint(thinker);
        if (!waypoint || !waypoint->action) return;
        thinker.tasks().add(Placement::replace, it.index, waypoint->action.symbol,
                            {.number = waypoint->wait.value_or(0), .position = waypoint->position}, {});
    };
    out.push_back({.run = run, .index = site.linker.lane(site.rest())});
}

} // namespace

std::vector<Builtin> way_builtins() {
    using enum EffectKind;
    return {
        {"askPath", Effects(replies, path_answers).later(), without_argument(ask_path), true, doubt_unless_listed},
        {"askPaths: [TAG, not TAG...] [friendly|neutral|enemy|any] [where (CONDITION)] [by (MEASURE)]",
         Effects(replies, path_answers).later(), compile_ask_paths, true, doubt_unless_listed},
        {"giveUp: SECONDS", Effects::none(), compile_give_up, true, doubt_unless_listed},
        {"passWaypoint", Effects::none(), without_argument([](Thinker& t, It) { pass_waypoint(t); }), true,
         doubt_unless_listed},
        {"startWaypointAction: LANE", Effects(starts_task), compile_waypoint_action, true, doubt_unless_listed},
    };
}

} // namespace mindstack
