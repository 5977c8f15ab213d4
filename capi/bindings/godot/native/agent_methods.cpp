// What a script reads and writes of agents. In a hook the World is busy, so these go through the hook's context.
#include "binder.hpp"

namespace mindstack::godot {
namespace {

List texts_of(const Runtime& runtime, const std::vector<mst_symbol>& symbols) {
    List texts;
    for (const mst_symbol symbol : symbols) texts.push_back(runtime.text_of(symbol));
    return texts;
}

List ids_of(const std::vector<mst_agent>& agents) { return {agents.begin(), agents.end()}; }

/// The World, for a call that no hook can make, or that a hook makes about another agent.
mst_world* idle_world(const Runtime& runtime) {
    runtime.require_idle();
    return runtime.world();
}

/// `points` has [position, facing or null, wait or null, action] for each.
void set_route(Runtime& runtime, mst_agent agent, const List& points, bool turns_back) {
    std::deque<std::string> actions;
    std::vector<mst_waypoint> waypoints;
    for (const Variant& point : points) {
        mst_waypoint& waypoint =
            waypoints.emplace_back(mst_waypoint{.wait = point[2].number(), .position = point[0].vector()});
        waypoint.has_facing = read_place(point[1], waypoint.facing);
        waypoint.has_wait = point[2].type() != GDEXTENSION_VARIANT_TYPE_NIL;
        waypoint.action = actions.emplace_back(point[3].text()).c_str();
    }
    check(mst_world_set_waypoints(idle_world(runtime), agent, waypoints.data(), waypoints.size(), 0, turns_back));
}

void bind_life() {
    // An agent begins with no Mind, so that its first State finds its body, tags and values in place.
    bind("spawn", [](Runtime& runtime, Text key, Vec3 position, Vec3 facing) {
        const std::uint64_t number = mst_symbol_of(key.c_str());
        mst_spawn_def def;
        check(mst_spawn_def_init(&def, sizeof def));
        def.positions = &position;
        def.facings = &facing;
        mst_agent agent = 0;
        // The key only seeds the agent's random numbers, so one whose key is taken does without.
        check(mst_world_find(idle_world(runtime), number, &agent));
        def.keys = agent == 0 ? &number : nullptr;
        check(mst_world_spawn(runtime.world(), nullptr, &def, &agent, 1));
        return agent;
    });
    bind("remove", [](Runtime& runtime, mst_agent agent) {
        check(mst_world_remove(idle_world(runtime), &agent, 1));
        runtime.stage.remove(agent);
    });
    bind("agents", [](Runtime& runtime) { return ids_of(list_of<mst_agent>(mst_world_agents, idle_world(runtime))); });
    bind("set_archetype", [](Runtime& runtime, mst_agent agent, Text archetype) {
        return reason_for(mst_world_set_archetype(idle_world(runtime), &agent, 1, archetype.c_str()));
    });
    bind("describe_archetype", [](Runtime& runtime, mst_agent agent) {
        mst_archetype_info info{};
        check(mst_world_get_archetype_info(idle_world(runtime), agent, &info, sizeof info));
        return List{runtime.text_of(info.name), info.sight_range, info.field_of_view};
    });
    bind("set_label", [](Runtime& runtime, mst_agent agent, Text label) {
        check(mst_world_set_label(idle_world(runtime), agent, label.c_str()));
    });
    bind("set_dormant", [](Runtime& runtime, mst_agent agent, bool is_dormant) {
        check(mst_world_set_dormant(idle_world(runtime), &agent, 1, is_dormant));
    });
    bind("set_route", [](Runtime& runtime, mst_agent agent, const List& points, bool turns_back) {
        set_route(runtime, agent, points, turns_back);
    });
    bind("set_home", [](Runtime& runtime, mst_agent agent, Vec3 position, Vec3 facing) {
        check(mst_world_set_home(idle_world(runtime), agent, &position, &facing));
    });
    bind("set_faction", [](Runtime& runtime, mst_agent agent, Text faction) {
        check(mst_world_set_factions(idle_world(runtime), &agent, 1, faction.c_str()));
    });
    bind("get_faction", [](Runtime& runtime, mst_agent agent) {
        mst_symbol faction = 0;
        check(mst_world_get_factions(idle_world(runtime), &agent, 1, &faction, 0));
        return runtime.text_of(faction);
    });
    bind("set_stance", [](Runtime& runtime, Text faction, Text towards, std::uint32_t stance) {
        check(mst_world_set_stance(idle_world(runtime), faction.c_str(), towards.c_str(), stance));
    });
}

void bind_values() {
    bind("get_value", [](Runtime& runtime, mst_agent agent, Text name) {
        float number = 0;
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_get_value(context, agent, name.c_str(), &number)
                      : mst_world_get_values(runtime.world(), &agent, 1, name.c_str(), &number, 0));
        return number;
    });
    bind("set_value", [](Runtime& runtime, mst_agent agent, Text name, float number) {
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_set_value(context, name.c_str(), number)
                      : mst_world_set_values(idle_world(runtime), &agent, 1, name.c_str(), &number, 0));
    });
    bind("value_names", [](Runtime& runtime) {
        return texts_of(runtime, list_of<mst_symbol>(mst_world_value_names, idle_world(runtime)));
    });
    bind("has_tag", [](Runtime& runtime, mst_agent agent, Text tag) {
        mst_bool is_there = 0;
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_has_tag(context, agent, tag.c_str(), &is_there)
                      : mst_world_have_tag(runtime.world(), &agent, 1, tag.c_str(), &is_there, 0));
        return is_there != 0;
    });
    bind("set_tag", [](Runtime& runtime, mst_agent agent, Text tag, bool is_there) {
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_set_tag(context, tag.c_str(), is_there)
                      : mst_world_set_tags(idle_world(runtime), &agent, 1, tag.c_str(), is_there));
    });
    bind("recall", [](Runtime& runtime, mst_agent agent, Text entry) {
        mst_recollection it{};
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_recall(context, entry.c_str(), &it)
                      : mst_world_recall(idle_world(runtime), &agent, 1, entry.c_str(), &it, 0));
        return List{it.agent, place_or_null(it.position, it.has_position)};
    });
    bind("remember", [](Runtime& runtime, mst_agent agent, Text entry, mst_agent subject, Any place) {
        mst_recollection it{.agent = subject};
        it.has_position = read_place(place, it.position);
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_remember(context, entry.c_str(), subject, it.has_position ? &it.position : nullptr)
                      : mst_world_remember(idle_world(runtime), &agent, 1, entry.c_str(), &it, 0));
    });
    bind("get_world_value", [](Runtime& runtime, Text name) {
        double number = 0;
        const char* const text = name.c_str();
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_get_world_value(context, text, &number)
                      : mst_world_get_world_values(runtime.world(), &text, 1, &number, 0));
        return number;
    });
    bind("set_world_value", [](Runtime& runtime, Text name, double number) {
        const char* const text = name.c_str();
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_set_world_value(context, text, number)
                      : mst_world_set_world_values(idle_world(runtime), &text, 1, &number, 0));
    });
}

void bind_senses() {
    bind("get_alert_level", [](Runtime& runtime, mst_agent agent) {
        mst_observation it{};
        mst_context* const context = runtime.hook.context;
        check(context ? mst_context_observe(context, agent, &it, sizeof it)
                      : mst_world_get_alert_levels(runtime.world(), &agent, 1, &it.alert_level, 0));
        return it.alert_level;
    });
    bind("set_alert_level", [](Runtime& runtime, mst_agent agent, double level) {
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_set_alert_level(context, level)
                      : mst_world_set_alert_levels(idle_world(runtime), &agent, 1, &level, 0));
    });
    bind("get_enemy", [](Runtime& runtime, mst_agent agent) {
        mst_memory memory{};
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_get_memory(context, &memory)
                      : mst_world_get_memory(idle_world(runtime), agent, &memory));
        return memory.enemy;
    });
    bind("set_enemy", [](Runtime& runtime, mst_agent agent, mst_agent enemy) {
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_set_enemy(context, enemy) : mst_world_set_enemy(idle_world(runtime), agent, enemy));
    });
    bind("get_awareness", [](Runtime& runtime, mst_agent agent, mst_agent target) {
        float level = 0;
        mst_context* const context = runtime.context_of(agent);
        check(context ? mst_context_get_awareness(context, target, &level)
                      : mst_world_get_awareness(idle_world(runtime), &agent, 1, target, &level, 0));
        return level;
    });
    bind("watchers_of", [](Runtime& runtime, mst_agent target) {
        const std::vector<mst_agent>& agents = runtime.stage.agents;
        std::vector<float> levels(agents.size());
        check(mst_world_get_awareness(idle_world(runtime), agents.data(), agents.size(), target, levels.data(), 0));
        List watchers;
        for (std::size_t at = 0; at < agents.size(); ++at)
            if (levels[at] > 0) watchers.emplace_back(List{agents[at], levels[at]});
        return watchers;
    });
    bind("sees", [](Runtime& runtime, mst_agent agent, mst_agent target) {
        mst_context* const context = runtime.context_of(agent);
        if (context == nullptr)
            return std::ranges::count(list_of<mst_agent>(mst_world_seen, idle_world(runtime), agent), target) > 0;
        mst_observation it{};
        check(mst_context_observe(context, target, &it, sizeof it));
        return it.is_seen != 0;
    });
    bind("neighbors", [](Runtime& runtime, mst_agent agent) {
        mst_context* const context = runtime.context_of(agent);
        return ids_of(context ? list_of<mst_agent>(mst_context_neighbors, context, "", std::uint32_t{MST_STANCE_ANY})
                              : list_of<mst_agent>(mst_world_neighbors, idle_world(runtime), agent));
    });
    bind("set_sense_scales", [](Runtime& runtime, mst_agent agent, float sight, float hearing) {
        const mst_sense_scales scales{sight, hearing};
        check(mst_world_set_sense_scales(idle_world(runtime), &agent, 1, &scales, 0));
    });
    bind("make_sound", [](Runtime& runtime, Vec3 position, float loudness, mst_agent source, Text kind) {
        mst_context* const context = runtime.context_of(source);
        check(context ? mst_context_make_sound(context, loudness, kind.c_str())
                      : mst_world_make_sound(idle_world(runtime), &position, loudness, source, kind.c_str(), 0));
    });
    bind("raise_stimulus", [](Runtime& runtime, mst_agent agent, Text kind, mst_agent subject, Any place) {
        const mst_payload payload = payload_of(0, subject, place, 0);
        check(mst_world_raise_stimulus(idle_world(runtime), agent, kind.c_str(), &payload, nullptr));
    });
    bind("send", [](Runtime& runtime, mst_agent agent, Text name, bool has_priority, mst_agent subject, Any place,
                    double number) {
        mst_message message{.payload = payload_of(runtime.hook.agent, subject, place, number)};
        if (mst_context* const context = runtime.hook.context)
            return check((has_priority ? mst_context_send_priority : mst_context_post)(context, agent, name.c_str(),
                                                                                       &message.payload));
        check(mst_world_symbol(idle_world(runtime), name.c_str(), &message.name));
        check((has_priority ? mst_world_send_priority : mst_world_post)(runtime.world(), &agent, 1, &message, 1));
    });
}

void bind_explaining() {
    bind("stack", [](Runtime& runtime, mst_agent agent) {
        List names;
        for (const mst_state_info& state : list_of<mst_state_info>(mst_world_stack, idle_world(runtime), agent))
            names.push_back(runtime.text_of(state.name));
        return names;
    });
    bind("activity", [](Runtime& runtime, mst_agent agent) {
        mst_state_info top{};
        check(mst_world_get_top_states(idle_world(runtime), &agent, 1, &top, 0));
        return runtime.text_of(top.activity);
    });
    bind("rung", [](Runtime& runtime, mst_agent agent) {
        std::uint32_t index = 0;
        check(mst_world_get_alert_index(idle_world(runtime), agent, &index));
        return index;
    });
    bind("why", [](Runtime& runtime, mst_agent agent) {
        return std::string(list_of<char>(mst_world_why, idle_world(runtime), agent).data());
    });
    bind("why_not_seen", [](Runtime& runtime, mst_agent agent, mst_agent target) {
        mst_sight_report report{};
        check(mst_world_why_not_seen(idle_world(runtime), agent, target, &report, sizeof report));
        return std::string(report.text);
    });
    bind("is_looking", [](Runtime& runtime, mst_agent agent) {
        mst_sight_report report{};
        check(mst_world_why_not_seen(idle_world(runtime), agent, agent, &report, sizeof report));
        return report.obstacle != MST_OBSTACLE_NO_EYES && report.obstacle != MST_OBSTACLE_SENSES_OFF &&
               report.obstacle != MST_OBSTACLE_DORMANT;
    });
    bind("set_tracing", [](Runtime& runtime, bool is_on) {
        constexpr std::size_t records = 50'000;
        check(is_on ? mst_world_start_tracing(idle_world(runtime), records, nullptr, 0)
                    : mst_world_stop_tracing(idle_world(runtime)));
    });
}

} // namespace

void bind_agents() {
    bind_life();
    bind_values();
    bind_senses();
    bind_explaining();
}

} // namespace mindstack::godot
