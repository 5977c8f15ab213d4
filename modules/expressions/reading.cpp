module mindstack.expressions;

import mindstack.std;
import mindstack.sending;
import mindstack.impressions;
import mindstack.navigation;

// What each input reads.
namespace mindstack {
namespace {

/// Reads one input for one asker.
class Reading {
public:
    Reading(const Input& input, Thinker& thinker, OwnView view, const Asker& asker)
        : input_(input), thinker_(thinker), storage_(thinker.storage()), agents_(storage_.agents), view_(view),
          asker_(asker) {}

    double number(std::uint64_t salt) const {
        switch (input_.source) {
        case InputSource::constant: return 1;
        case InputSource::number: return input_.number;
        case InputSource::time: return storage_.now;
        case InputSource::dt: return asker_.dt;
        case InputSource::time_in_state: return asker_.time_in_state;
        case InputSource::cooldown: return asker_.cooldown;
        case InputSource::runtime: return asker_.runtime;
        case InputSource::world_value: return storage_.world_values[input_.key];
        case InputSource::random:
            return asker_.seed ? Random{mix(*asker_.seed + salt)}.fraction() : thinker_.mind().random.fraction();
        case InputSource::has_enemy: return enemy() != AgentId::none ? 1 : 0;
        default: return of(aim_of(storage_, asker_, input_.whose, input_.entry));
        }
    }

private:
    AgentId enemy() const { return aim_of(storage_, asker_, Whose::enemy, {}).agent; }

    double of(const Aim& aim) const {
        const bool is_known = aim.agent != AgentId::none || aim.position;
        if (input_.source == InputSource::known) return is_known ? 1 : 0;
        if (!is_known) return unknown;
        if (input_.source == InputSource::age) return storage_.now - time_of_writing();
        if (input_.source == InputSource::wait)
            return waypoint_of(storage_, asker_.slot).value_or(WaypointInfo{}).wait.value_or(unknown);
        if (is_of_place(input_.source)) return of_place({place_of(aim), aim.agent});
        return aim.agent == AgentId::none ? unknown : of_agent(aim.agent);
    }

    double time_of_writing() const {
        if (input_.whose == Whose::entry) return recall(storage_, asker_.slot, input_.entry).time;
        const Memory& memory = storage_.faculties_of(asker_.slot)->memory;
        return input_.whose == Whose::enemy ? memory.enemy_time : memory.cause_time;
    }

    Vec3 place_of(const Aim& aim) const { return aim.position ? *aim.position : agents_.positions[slot_of(aim.agent)]; }

    double of_place(const Goal& goal) const {
        const Vec3 apart = goal.place - agents_.positions[asker_.slot], facing = agents_.facings[asker_.slot];
        const float scale = storage_.settings.units_per_metre;
        switch (input_.source) {
        case InputSource::distance: return length(apart) / scale;
        case InputSource::height: return dot(apart, up_vector(storage_.settings.up)) / scale;
        case InputSource::path_length: return path_to(storage_, asker_.slot, goal).metres;
        case InputSource::reachable: return path_to(storage_, asker_.slot, goal).is_reachable ? 1 : 0;
        case InputSource::distance_to: {
            const Recollection other = recall(storage_, asker_.slot, {input_.key});
            return other.empty() ? unknown : distance(goal.place, place_of({other.agent, other.position})) / scale;
        }
        default: break;
        }
        const double across = length(cross(facing, apart)), along = dot(facing, apart);
        return is_finite(across) && is_finite(along) ? atan2_degrees(across, along) : unknown;
    }

    double of_agent(AgentId agent) const {
        const Slot slot = slot_of(agent);
        const bool is_own = slot == asker_.slot && view_ == OwnView::thinker;
        const auto column = static_cast<std::uint32_t>(input_.key);
        switch (input_.source) {
        case InputSource::value: return is_own ? thinker_.own().value(column) : agents_.values[column][slot];
        case InputSource::tag: return ((is_own ? thinker_.own().tags() : agents_.tags[slot]) & input_.key) != 0 ? 1 : 0;
        case InputSource::alert_level:
            return slot == asker_.slot ? storage_.alert_level_of(slot) : agents_.alert_levels[slot];
        case InputSource::light: return agents_.lights[slot];
        case InputSource::is_enemy: return agent == enemy() ? 1 : 0;
        case InputSource::stance: return hostility(storage_.stance(asker_.slot, slot));
        case InputSource::visible: return storage_.sees(asker_.slot, agent) ? 1 : 0;
        case InputSource::awareness: return awareness_of(storage_, asker_.slot, agent);
        case InputSource::noticed: return has_noticed(storage_, asker_.slot, agent) ? 1 : 0;
        case InputSource::relation: return relation_of(storage_, asker_.slot, agent, {input_.key});
        case InputSource::claims: return claims_of_others(storage_, slot, {input_.key}, asker_.slot);
        case InputSource::claimed: return holds_claim(storage_, asker_.slot, agent, {input_.key}) ? 1 : 0;
        default: return unknown;
        }
    }

    const Input& input_;
    Thinker& thinker_;
    const Storage& storage_;
    const Population& agents_;
    OwnView view_;
    const Asker& asker_;
};

/// The host is asked about those askers that have the other agent which the input needs.
void ask_host(const Input& input, Thinker& thinker, std::span<const Asker> askers, std::span<double> out) {
    std::array<Slot, max_askers> agents, targets, rows;
    std::array<float, max_askers> answers;
    std::size_t count = 0;
    for (std::size_t row = 0; row < askers.size(); ++row) {
        out[row] = unknown;
        const AgentId other = aim_of(thinker.storage(), askers[row], input.whose, input.entry).agent;
        if (other == AgentId::none) continue;
        agents[count] = askers[row].slot;
        targets[count] = slot_of(other);
        rows[count++] = static_cast<Slot>(row);
    }
    ask_host_input(thinker, static_cast<std::uint32_t>(input.key), std::span(agents).first(count),
                   std::span(targets).first(input.whose == Whose::self ? 0 : count), std::span(answers).first(count));
    for (std::size_t at = 0; at < count; ++at) out[rows[at]] = answers[at];
}

} // namespace

Aim aim_of(const Storage& storage, const Asker& asker, Whose whose, Symbol entry) {
    const Population& agents = storage.agents;
    switch (whose) {
    case Whose::self: return {agents.id(asker.slot)};
    case Whose::target: return {agents.if_alive(asker.target.agent), asker.target.position};
    case Whose::sender: return {agents.if_alive(asker.sender)};
    case Whose::enemy: {
        const Faculties* const faculties = storage.faculties_of(asker.slot);
        return {faculties == nullptr ? AgentId::none : agents.if_alive(faculties->memory.enemy)};
    }
    case Whose::alert: {
        const Memory memory = storage.memory_of(asker.slot);
        return memory.cause ? Aim{memory.cause_subject, memory.cause_position} : Aim{};
    }
    case Whose::home: {
        const Faculties* const faculties = storage.faculties_of(asker.slot);
        return faculties == nullptr ? Aim{} : Aim{.position = faculties->memory.home};
    }
    case Whose::waypoint: {
        const std::optional<WaypointInfo> waypoint = waypoint_of(storage, asker.slot);
        return waypoint ? Aim{.position = waypoint->position} : Aim{};
    }
    case Whose::entry: break;
    }
    const Recollection held = recall(storage, asker.slot, entry);
    return {held.agent, held.position};
}

void read_input(const Input& input, std::uint64_t salt, Thinker& thinker, OwnView view, std::span<const Asker> askers,
                std::span<double> out) {
    if (input.source == InputSource::host) return ask_host(input, thinker, askers, out);
    if (input.source == InputSource::number) {
        std::ranges::fill(out, input.number);
        return;
    }
    for (std::size_t row = 0; row < askers.size(); ++row)
        out[row] = Reading(input, thinker, view, askers[row]).number(salt);
}

double count_neighbors(const Storage& storage, const Asker& asker, const NeighborTest& test, double metres) {
    if (std::isnan(metres)) return unknown;
    const Population& agents = storage.agents;
    const double reach = metres * storage.settings.units_per_metre;
    return static_cast<double>(std::ranges::count_if(asker.neighbors, [&](Slot other) {
        return test.tags.passes(agents.tags[other]) &&
               (!test.stance || storage.stance(asker.slot, other) == *test.stance) &&
               distance(agents.positions[other], agents.positions[asker.slot]) <= reach;
    }));
}

} // namespace mindstack
