module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.simulation;
import mindstack.inspect;
import mindstack.world;

namespace mindstack::recording {
namespace {

/// How many of a Brain's behaviours are kept, and how many of those with their considerations.
constexpr std::size_t options_kept = 8, options_detailed = 3;
/// Those that are vetoed rank last, but a designer looks for them most.
constexpr std::size_t options_kept_with_vetoes = 24;
constexpr std::size_t relations_kept = 8;

} // namespace

std::array<std::int64_t, 3> centimetres(Vec3 position, const Settings& settings) {
    const Vec3 at = in_plane(position, settings.up);
    const double scale = 100.0 / settings.units_per_metre;
    return {quantised(at.x, scale), quantised(at.y, scale), quantised(at.z, scale)};
}

Bytes& write_point(Bytes& body, Vec3 position, const Settings& settings) {
    const auto at = centimetres(position, settings);
    return body.integer(at[0]).integer(at[1]);
}

std::uint32_t Encoder::name(Symbol symbol) const { return segment_.text(symbol, storage_.names); }

Bytes Encoder::identity(AgentId agent, std::string_view label) const {
    const ArchetypeInfo kind = world_.archetype(agent);
    Bytes body;
    body.raw(world_.key(agent)).count(segment_.text(label));
    body.count(name(kind.name)).count(name(world_.faction(agent)));
    body.thousandths(kind.sight_range / settings_.units_per_metre).thousandths(kind.field_of_view);
    body.thousandths(kind.neighbor_radius / settings_.units_per_metre);
    const std::vector<Symbol> tags = world_.tags(agent);
    body.count(tags.size());
    for (const Symbol tag : tags) body.count(name(tag));
    body.count(kind.rungs.size());
    for (const Symbol rung : kind.rungs) body.count(name(rung));
    for (const double threshold : kind.thresholds) body.thousandths(threshold);
    return body;
}

Bytes& Encoder::stack(std::span<const StateInfo> states, Bytes& body) const {
    for (const StateInfo& state : states) {
        body.count(name(state.name))
            .count(static_cast<std::uint8_t>(state.kind))
            .integer(state.rung)
            .count(state.entered ? 1 : 0);
        body.count(name(state.machine)).count(name(state.activity)).count(state.suspended_machines);
        body.count(segment_.agent(state.target));
    }
    return body;
}

Bytes Encoder::tasks(AgentId agent) const {
    Bytes body;
    for (const TaskInfo& task : world_.tasks(agent)) {
        body.count(name(task.name)).count(name(task.lane)).count(name(task.owner));
        body.count((task.running ? 1 : 0) | (task.on_host ? 2 : 0));
    }
    return body;
}

Bytes Encoder::goals(AgentId agent) const {
    Bytes body;
    const Slot slot = slot_of(agent);
    for (const TaskInfo& listed : world_.tasks(agent))
        storage_.chunk_of(slot).tasks.each(storage_.faculties_of(slot)->tasks, [&](const TaskNode& task) {
            if (task.id != listed.task) return;
            body.count(name(task.text)).count(segment_.agent(task.subject)).thousandths(task.number);
            body.count(name(task.where)).count(task.position ? 1 : 0);
            if (task.position) write_point(body, *task.position, settings_);
        });
    return body;
}

Bytes Encoder::inbox(AgentId agent) const {
    Bytes body;
    for (const Message& message : world_.inbox(agent))
        body.count(name(message.name)).count(segment_.agent(message.sender));
    return body;
}

Bytes Encoder::attention(AgentId agent) const {
    const Memory memory = world_.memory(agent);
    Bytes body;
    body.count(segment_.agent(memory.enemy)).count(name(memory.cause));
    if (memory.cause) write_point(body.count(segment_.agent(memory.cause_subject)), memory.cause_position, settings_);
    for (const AgentId seen : world_.seen(agent)) body.count(segment_.agent(seen));
    return body;
}

Bytes Encoder::ties(AgentId agent) const {
    Bytes body;
    const std::vector<ClaimInfo> claims = world_.claims(agent);
    body.count(claims.size());
    for (const ClaimInfo& claim : claims) body.count(name(claim.purpose)).count(segment_.agent(claim.target));
    bool is_empty = claims.empty();
    for (const Symbol entry : world_.blackboard_names()) {
        const Recollection held = world_.recall(agent, entry);
        if (held.empty()) continue;
        is_empty = false;
        body.count(name(entry)).count(segment_.agent(held.agent)).count(held.position ? 1 : 0);
        if (held.position) write_point(body, *held.position, settings_);
    }
    return is_empty ? Bytes() : body;
}

Bytes Encoder::relations(AgentId agent) const {
    std::vector<RelationInfo> all = world_.relations_of(agent);
    std::ranges::sort(all, {}, [](const RelationInfo& it) {
        return std::tuple(!it.stance, -std::abs(it.number), it.other, it.name.value);
    });
    Bytes body;
    if (!all.empty()) body.count(all.size());
    for (const RelationInfo& it : std::span(all).first(std::min(all.size(), relations_kept))) {
        body.count(segment_.agent(it.other)).count(name(it.name));
        if (it.stance)
            body.count(segment_.text(stance_words.at(static_cast<std::size_t>(*it.stance))));
        else
            body.thousandths(it.number);
    }
    return body;
}

Bytes Encoder::values(AgentId agent) const {
    Bytes body;
    for (const Symbol column : world_.value_names())
        if (const float value = world_.value(agent, column); value != 0) body.count(name(column)).thousandths(value);
    return body;
}

Bytes Encoder::scores(const Scoring& scoring) const {
    const std::vector<Option>& ranked = scoring.options;
    Bytes body;
    for (std::size_t rank = 0; rank < std::min(ranked.size(), options_kept_with_vetoes); ++rank) {
        const Option& option = ranked[rank];
        const bool is_scored = option.excluded.empty();
        if (rank >= options_kept && is_scored) continue;
        // A vetoed option's input may be unknown, which a recording has no number for.
        const std::size_t factors = rank < options_detailed && is_scored ? option.considerations.size() : 0;
        body.count(segment_.text(option.behaviour)).count(segment_.agent(option.target)).count(option.wins ? 1 : 0);
        body.count(segment_.text(option.excluded)).thousandths(option.score).count(factors);
        if (factors != 0) body.thousandths(option.weight).thousandths(option.momentum);
        for (const Option::Consideration& factor : std::span(option.considerations).first(factors))
            body.count(segment_.text(factor.name)).thousandths(factor.input).thousandths(factor.score);
    }
    return body;
}

Bytes Encoder::running_nodes(AgentId agent) const {
    const std::vector<NodeInfo> nodes = world_.running_nodes(agent);
    Bytes body;
    for (auto root = nodes.begin(); root != nodes.end();) {
        // One State may be on the stack twice, so only a root tells where the next begins.
        const auto end =
            std::ranges::find_if(root + 1, nodes.end(), [](const NodeInfo& node) { return node.parent < 0; });
        body.count(name(root->state)).count(static_cast<std::uint64_t>(end - root));
        for (; root != end; ++root) body.count(static_cast<std::uint64_t>(root->index));
    }
    return body;
}

Bytes Encoder::awareness(std::span<const AwarenessInfo> meters) const {
    Bytes body;
    for (const AwarenessInfo& meter : meters) body.count(segment_.agent(meter.target)).thousandths(meter.level);
    return body;
}

Bytes Encoder::nodes(Symbol state, std::span<const NodeInfo> all) const {
    Bytes body;
    body.count(name(state));
    for (const NodeInfo& node : all) {
        for (const Symbol text : {node.path, node.name, node.kind, node.text, node.decorators, node.where})
            body.count(name(text));
        body.integer(node.parent);
    }
    return body;
}

Bytes Encoder::world_values() const {
    Bytes body;
    for (const Symbol value : world_.world_value_names())
        body.count(name(value)).thousandths(world_.world_value(value));
    return body;
}

Bytes Encoder::source(std::string_view where) const {
    constexpr std::uint32_t lines_around = 3;
    constexpr std::size_t widest = 160;
    const std::size_t colon = where.rfind(':');
    const auto file = storage_.blueprint.sources.find(where.substr(0, colon));
    std::uint32_t line = 0;
    if (colon == std::string_view::npos || file == storage_.blueprint.sources.end()) return {};
    std::from_chars(where.data() + colon + 1, where.data() + where.size(), line);
    const std::uint32_t first = std::max(line, lines_around + 1) - lines_around;
    std::string_view rest = Location{file->second, first}.text_from_line();
    std::string lines;
    for (std::uint32_t at = first; at <= line + lines_around && !rest.empty(); ++at) {
        const std::string_view text = rest.substr(0, rest.find('\n'));
        lines += cat(at == first ? "" : "\n", text.substr(0, widest), text.size() > widest ? "\u2026" : "");
        rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    }
    return Bytes().count(segment_.text(where)).count(first).text(lines);
}

} // namespace mindstack::recording
