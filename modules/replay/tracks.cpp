module mindstack.replay;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.brain;
import mindstack.inspect;
import mindstack.world;

// What a Scribe writes of how each agent stands. In a crowd most have only moved, so that case allocates nothing.
namespace mindstack::recording {
namespace {

/// Where the alert level is in a pose.
constexpr std::size_t level_field = 4;

constexpr std::uint64_t fold(std::uint64_t hash, std::uint64_t more) {
    return std::rotl(hash * 0x9e3779b97f4a7c15, 29) + more;
}

std::uint64_t hash_of(std::span<const StateInfo> stack) {
    std::uint64_t hash = 1;
    for (const StateInfo& state : stack) {
        const std::uint64_t numbers = (std::uint64_t{state.suspended_machines} << 32) +
                                      2 * static_cast<std::uint64_t>(state.rung + 1) + state.entered;
        hash = fold(fold(hash, state.name.value + 3 * state.machine.value + 5 * state.activity.value + numbers),
                    static_cast<std::uint64_t>(state.target));
    }
    return hash;
}

bool is_same(const NodeInfo& one, const NodeInfo& other) {
    const auto fields = [](const NodeInfo& it) {
        return std::tie(it.path, it.name, it.kind, it.text, it.decorators, it.where, it.parent);
    };
    return fields(one) == fields(other);
}

} // namespace

void Scribe::forget_the_removed() {
    const Population& agents = world_->gate().storage().agents;
    for (const Glance& glance : glances_)
        if (glance.agent != AgentId::none && !agents.is_alive(glance.agent)) write_agent(glance.agent, false, false);
    std::erase_if(labels, [&](const auto& label) { return !agents.is_alive(label.first); });
    std::erase_if(scorings_, [&](const auto& it) { return !agents.is_alive(it.first) || !is_detailed(it.first); });
    std::erase_if(metered_, [&](AgentId agent) { return !agents.is_alive(agent); });
    node_records_.forget_unless([&](AgentId agent) { return agents.is_alive(agent); });
}

void Scribe::write_agent(AgentId agent, bool in_frame, bool in_full) {
    if (agent == AgentId::none) return;
    const Storage& storage = world_->gate().storage();
    const Slot slot = slot_of(agent);
    if (slot >= glances_.size()) glances_.resize(slot + 1);
    Glance& glance = glances_[slot];
    const bool is_alive = storage.agents.is_alive(agent), is_new = glance.agent != agent;
    if (glance.agent != AgentId::none && is_new == is_alive) {
        segment_.add(Entry::gone, glance.agent, {});
        tracks_.erase(std::exchange(glance, {}).agent);
    }
    if (!is_alive) return;
    glance.agent = agent;
    if (is_new) glance.number = segment_.agent(agent);

    if (in_frame || is_new) {
        const auto own = labels.find(agent);
        const std::string_view label = own != labels.end() ? own->second : storage.chunk_of(slot).label_of(slot);
        const std::uint64_t identity = fold(
            fold(fold(fold(links_, storage.agents.keys[slot]), storage.agents.tags[slot]), Symbol::of(label).value),
            std::uint64_t{storage.agents.factions[slot]} << 16 | storage.minds[slot].archetype);
        if (std::exchange(glance.identity, identity) != identity)
            segment_.add(Entry::identity, agent, encoder().identity(agent, label).data);
        write_pose(storage, glance, is_new);
    }
    if (const std::int64_t level = quantised(storage.agents.alert_levels[slot], 100);
        std::exchange(glance.level, level) != level)
        segment_.add(Entry::level, agent, Bytes().integer(10 * level).data);
    // Reading a stack waits for memory. So in a crowd, one with the same Frame on top is read only in every other
    // frame.
    const bool has_details = is_detailed(agent);
    const bool has_new_top = std::exchange(glance.top, storage.minds[slot].top) != storage.minds[slot].top;
    if (!has_details && !glance.is_detailed && !in_full && !has_new_top && (frames_ + slot) % 2 != 0) return;
    read_stack(storage, slot, stack_);
    const std::uint64_t stack = fold(hash_of(stack_), links_);
    const bool has_new_stack = std::exchange(glance.stack, stack) != stack;
    if (has_new_stack) segment_.add(Entry::stack, glance.number, encoder().stack(stack_, scratch_.clear()).data);

    if (std::exchange(glance.is_detailed, has_details) != has_details) {
        segment_.add(Entry::detail, agent, Bytes().count(has_details ? 1 : 0).data);
        tracks_.erase(agent);
    }
    if (has_details) return write_details(agent, in_frame, in_full || has_new_stack, has_new_stack);
    if (!is_new) return;
    // Readers expect these with an agent's first pose.
    for (const Entry part : {Entry::tasks, Entry::inbox, Entry::values, Entry::scores}) segment_.add(part, agent, {});
    segment_.add(Entry::attention, agent, Bytes().count(0).count(0).data);
}

void Scribe::write_pose(const Storage& storage, Glance& glance, bool is_new) {
    constexpr std::size_t heading_field = 3;
    const Slot slot = slot_of(glance.agent);
    const auto at = centimetres(storage.agents.positions[slot], settings_);
    const Vec3 facing = in_plane(storage.agents.facings[slot], settings_.up);
    // The arctangent costs more than all the rest, and a walker's facing trembles by far less than a degree.
    constexpr float least_turn = 0.001F;
    const Vec3 last = glance.facing;
    const bool has_turned =
        std::abs(last.x * facing.y - last.y * facing.x) >= least_turn * (last.x * facing.x + last.y * facing.y);
    if (has_turned) glance.facing = facing;
    const std::array pose{at[0],
                          at[1],
                          at[2],
                          has_turned ? quantised(atan2_degrees(facing.y, facing.x), 1) : glance.pose[heading_field],
                          quantised(storage.agents.alert_levels[slot], 100),
                          quantised(storage.agents.lights[slot], 100)};
    if (pose == glance.pose && !is_new) return;
    std::uint32_t changed = 0;
    for (std::size_t field = 0; field < pose.size(); ++field)
        changed |= (pose[field] != glance.pose[field] ? 1U : 0U) << field;
    Bytes& body = scratch_.clear().count(changed);
    for (std::size_t field = 0; field < pose.size(); ++field)
        if (pose[field] != glance.pose[field]) body.integer(pose[field] - glance.pose[field]);
    glance.pose = pose;
    glance.level = pose[level_field];
    segment_.add(Entry::pose, glance.number, body.data);
}

void Scribe::write_details(AgentId agent, bool in_frame, bool wants_values, bool has_new_stack) {
    const bool is_new = !tracks_.contains(agent);
    Track& track = tracks_[agent];
    // Some parts count as empty if they do not come, so an empty one is written only once anyone has had one.
    const auto update = [&](Entry part, const Bytes& body, bool comes_first = true) {
        const bool differs = std::exchange(track.parts[part], body.data) != body.data || (is_new && comes_first);
        if (differs) segment_.add(part, agent, body.data);
        return differs;
    };
    const auto update_ties = [&](Entry part, const Bytes& body) {
        has_ties_ = has_ties_ || !body.data.empty();
        update(part, body, has_ties_);
    };
    const Encoder encode = encoder();
    const Storage& storage = encode.storage();
    if (in_frame || is_new) {
        // An observer without meters has 1 for all that it sees, which `attention` says already.
        const std::vector<AwarenessInfo> meters = world_->awareness_of(agent);
        if (std::ranges::any_of(meters, [](const AwarenessInfo& it) { return it.level < 1; })) metered_.insert(agent);
        if (metered_.contains(agent)) update(Entry::awareness, encode.awareness(meters));
    }
    if (has_new_stack || is_new)
        for (const StateInfo& state : stack_) write_nodes(state.name);
    if (has_nodes_) update(Entry::running_nodes, encode.running_nodes(agent));

    const Bytes goals = encode.goals(agent);
    if (update(Entry::tasks, encode.tasks(agent)) && !goals.data.empty()) track.parts.erase(Entry::goals);
    if (update(Entry::goals, goals, false) && !goals.data.empty())
        storage.chunk_of(slot_of(agent))
            .tasks.each(storage.faculties_of(slot_of(agent))->tasks,
                        [&](const TaskNode& task) { write_source(storage.names.text(task.where)); });
    update(Entry::inbox, encode.inbox(agent));
    if (update(Entry::attention, encode.attention(agent))) write_height(world_->memory(agent).cause_position);
    update_ties(Entry::ties, encode.ties(agent));
    write_scores(agent, track, is_new);
    if (is_new || wants_values || (in_frame && is_due(clock_, track.valued_at, options.score_interval))) {
        track.valued_at = clock_;
        track.routine.clear();
        update(Entry::values, encode.values(agent));
        update_ties(Entry::relations, encode.relations(agent));
    }
}

/// Those that were decided before the track began; and that there are none, once the last Brain has left the stack.
void Scribe::write_scores(AgentId agent, Track& track, bool is_new) {
    const auto kept = scorings_.find(agent);
    const bool had_any = !track.scores.empty();
    if (kept != scorings_.end()) {
        std::erase_if(kept->second, [&](const Scoring& scoring) {
            const bool has_left = std::ranges::count(stack_, scoring.state, &StateInfo::name) == 0;
            if (has_left) track.scores.erase(scoring.state.value);
            return has_left;
        });
        if (is_new)
            for (const Scoring& scoring : kept->second) write_scoring(scoring, track, world_time_ - scoring.time);
    } else {
        track.scores.clear();
    }
    if (track.scores.empty() && (is_new || had_any)) segment_.add(Entry::scores, agent, {});
}

void Scribe::write_nodes(Symbol state) {
    NodesSaid& said = nodes_said_[state.value];
    if (std::exchange(said.links, links_) == links_) return;
    std::vector<NodeInfo> nodes = world_->nodes(state);
    for (const NodeInfo& node : nodes) write_source(world_->text(node.where));
    if (std::ranges::equal(nodes, said.nodes, is_same)) return;
    segment_.add(Entry::nodes, encoder().nodes(state, nodes));
    said.nodes = std::move(nodes);
    has_nodes_ = true;
}

} // namespace mindstack::recording
