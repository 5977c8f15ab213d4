module;
#include <nlohmann/json.hpp>
module mindstack.monitor;

import mindstack.std;
import mindstack.agents;
import mindstack.mind;
import mindstack.sending;
import mindstack.commands;
import mindstack.senses;
import mindstack.simulation;
import :outlines;

// All the JSON that a Monitor gives.
namespace mindstack::monitoring {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name, or a line of it, need not be UTF-8.
std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_of(AgentId agent) { return agent == AgentId::none ? Json() : Json(cat(static_cast<std::uint64_t>(agent))); }

template <class Items, class Translate>
Json array_of(const Items& items, Translate translate) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(translate(item));
    return array;
}

Json json_of(std::span<const Diagnostic> diagnostics) {
    return array_of(diagnostics, [](const Diagnostic& it) {
        return Json{{"severity", severity_words.at(static_cast<std::size_t>(it.severity))},
                    {"file", it.file},
                    {"line", it.line},
                    {"column", it.column},
                    {"message", it.message},
                    {"excerpt", it.excerpt}};
    });
}

Json json_of(const SightReport& it) {
    const bool was_asked = it.obstacle == SightObstacle::none || it.obstacle == SightObstacle::blocked;
    return {{"text", it.text},
            {"obstacle", sight_obstacle_words.at(static_cast<std::size_t>(it.obstacle))},
            {"distance", it.distance},
            {"range", it.range},
            {"angle", it.angle},
            {"elevation", it.elevation},
            {"light", it.light},
            {"acuity", it.acuity},
            {"periphery", it.periphery},
            {"visibility", it.visibility},
            {"clearness", was_asked ? Json(it.clearness) : Json()},
            {"awareness", it.awareness}};
}

Json json_of(const Outline::Node& node) {
    constexpr std::array roles{"state", "whole", "child", "option"};
    Json edges = Json::array();
    for (const Outline::Handler& handler : node.handlers)
        for (const Effect& effect : handler.effects)
            if (effect.kind <= EffectKind::removes_agent && effect.kind != EffectKind::clears_machines)
                edges.push_back(
                    {{"trigger", handler.trigger.name}, {"kind", word_for(effect.kind)}, {"to", effect.name}});
    return {{"name", node.name.name},
            {"role", roles.at(static_cast<std::size_t>(node.role))},
            {"where", node.name.where.brief()},
            {"parent", node.parent},
            {"edges", std::move(edges)}};
}

Json graph_of(World& world, std::string_view name) {
    const Blueprint& blueprint = world.gate().storage().blueprint;
    const std::uint32_t index = blueprint.state_index.find(Symbol::of(name));
    if (index == no_index) refuse_argument(cat("there is no State '", name, '\'', blueprint.suggest_state(name)));
    const StateType& state = *blueprint.states[index];
    const Outline outline = outline_of(world, state);
    return {{"kind", state_kind_words.at(static_cast<std::size_t>(state.kind))},
            {"where", world.text(state.where)},
            {"start", outline.start},
            {"nodes", array_of(outline.nodes, [](const Outline::Node& node) { return json_of(node); })}};
}

Json source_of(World& world, std::string_view file) {
    const auto& sources = world.gate().storage().blueprint.sources;
    const auto source = sources.find(file);
    if (source == sources.end())
        refuse_argument(cat('\'', file, "' is not among the text files that the World's definitions came from"));
    return {{"text", source->second->text}};
}

Json names_of(World& world) {
    const KnownNames names = known_names(world);
    const auto text = [&](Symbol name) { return world.text(name); };
    return {{"states", names.states},
            {"nodes", names.nodes},
            {"messages", names.messages},
            {"values", array_of(world.value_names(), text)},
            {"world_values", array_of(world.world_value_names(), text)}};
}

Json json_of(World& world, const Profile& profile) {
    constexpr std::size_t states_shown = 12;
    const auto ticks = static_cast<double>(profile.ticks), sampled = static_cast<double>(profile.sampled_ticks);
    Json steps = Json::array();
    for (std::size_t step = 0; step < profile.steps.size(); ++step)
        steps.push_back({{"name", Profile::step_words.at(step)}, {"mean", profile.steps.at(step) / ticks}});
    std::vector<std::pair<std::uint64_t, Profile::Thinks>> states(profile.states.begin(), profile.states.end());
    std::ranges::sort(states, {}, [](const auto& state) { return -state.second.seconds; });
    states.resize(std::min(states.size(), states_shown));
    return {{"ticks", profile.ticks},
            {"mean", profile.total() / ticks},
            {"worst", profile.worst},
            {"steps", std::move(steps)},
            {"states", array_of(states, [&](const auto& state) {
                 return Json{{"name", world.text({state.first})},
                             {"mean", state.second.seconds / sampled},
                             {"thinks", static_cast<double>(state.second.count) / sampled}};
             })}};
}

} // namespace

std::string refusal_of(const Error& error) {
    const std::span<const Diagnostic> found = error.diagnostics();
    return text_of({{"error", found.empty() ? error.what() : found.front().message}, {"diagnostics", json_of(found)}});
}

std::string answer(World& world, const Request& request) {
    QuietInputs inputs;
    const auto failure = [&] {
        return inputs.failure ? cat("a host input failed, and reads as 0: ", *inputs.failure) : "";
    };
    switch (request.verb) {
    case Verb::why: {
        const std::string account = world.why(request.agent);
        return text_of({{"text", inputs.failure ? cat(account, "\nIn working this out, ", failure()) : account}});
    }
    case Verb::why_not_seen: return text_of(json_of(world.why_not_seen(request.agent, request.other)));
    case Verb::evaluate: {
        if (request.other != AgentId::none) world.gate().storage().agents.checked_slot(request.other);
        const std::optional<double> result = world.evaluate(request.agent, request.text, request.other);
        if (inputs.failure) refuse_argument(failure());
        // JSON has no infinity, and null says that the result is unknown.
        constexpr double largest = std::numeric_limits<double>::max();
        return text_of({{"number", result ? Json(std::clamp(*result, -largest, largest)) : Json()}});
    }
    case Verb::source: return text_of(source_of(world, request.text));
    case Verb::graph: return text_of(graph_of(world, request.text));
    default: return text_of(names_of(world));
    }
}

std::string reply_to(World& world, const Reload& reload) {
    return text_of({{"files", reload.files},
                    {"notes", reload.is_adopted ? world.load_report().notes : std::vector<std::string>()},
                    {"diagnostics", json_of(world.warnings())}});
}

std::string in_json(World& world, const Status& status, std::span<const Breakpoint> breakpoints,
                    std::uint64_t relinks) {
    const std::optional<Hit>& hit = status.hit;
    return text_of({{"time", world.time()},
                    {"paused", status.is_paused},
                    {"hit", hit ? Json{{"id", hit->id},
                                       {"agent", json_of(hit->agent)},
                                       {"time", hit->time},
                                       {"text", hit->text},
                                       {"where", hit->where}}
                                : Json()},
                    {"breakpoints", array_of(breakpoints,
                                             [](const Breakpoint& it) {
                                                 return Json{{"id", it.id},
                                                             {"on", trigger_words.at(static_cast<std::size_t>(it.on))},
                                                             {"name", it.name},
                                                             {"agent", json_of(it.agent)},
                                                             {"hits", it.hits}};
                                             })},
                    {"follows_all", status.follows_all},
                    {"followed", array_of(status.followed, [](AgentId agent) { return json_of(agent); })},
                    {"reloads", relinks},
                    {"undone_edits", status.undone_edits},
                    {"profile", status.profile ? json_of(world, *status.profile) : Json()}});
}

} // namespace mindstack::monitoring
