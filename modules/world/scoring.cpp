module mindstack.world;

import mindstack.std;

namespace mindstack {

bool can_think_in_parallel(const Blueprint& blueprint) {
    // A Brain that is scored again asks for its host inputs in the middle of a think.
    const auto may_ask_host = [](const std::unique_ptr<StateType>& type) {
        if (type->kind != StateKind::brain) return false;
        const auto& brain = static_cast<const Brain&>(*type);
        return brain.compiled.needs_host && brain.can_be_outdated();
    };
    return blueprint.thread_safe &&
           (blueprint.inputs_are_thread_safe || std::ranges::none_of(blueprint.states, may_ask_host));
}

BrainScoring::BrainScoring(const Blueprint& blueprint, Thinker& thinker) : blueprint_(blueprint), thinker_(thinker) {}

Scorer& BrainScoring::scorer() { return scorer_ ? *scorer_ : scorer_.emplace(); }

BrainColumns BrainScoring::columns() {
    const Storage& storage = thinker_.storage();
    const Population& agents = storage.agents;
    value_columns_.clear();
    for (const auto& column : agents.values) value_columns_.push_back(column.data());
    reported_ = false;
    return {.positions = agents.positions.data(),
            .facings = agents.facings.data(),
            .tags = agents.tags.data(),
            .factions = agents.factions.data(),
            .stances = reinterpret_cast<const std::uint8_t*>(agents.stances.data()),
            .alert_levels = agents.alert_levels.data(),
            .light = agents.lights.data(),
            .values = value_columns_.data(),
            .host = this,
            .metres_per_unit = 1 / storage.settings.units_per_metre,
            .now = storage.now};
}

void BrainScoring::score(std::span<Prepared> agents, const NeighborLists& lists) {
    constexpr std::size_t batch = 256;
    order_.clear();
    for (std::size_t at = 0; at < agents.size(); ++at) {
        const Storage& storage = thinker_.storage();
        const Slot slot = agents[at].slot;
        agents[at].scored = top_brain(storage, slot) != nullptr;
        if (agents[at].scored)
            order_.push_back(std::uint64_t{storage.chunk_of(slot).frames[storage.minds[slot].top].type} << 32 | at);
    }
    if (order_.empty()) return;
    if (!std::ranges::is_sorted(order_)) std::ranges::sort(order_);
    const BrainColumns view = columns();
    const auto agent_at = [&](std::size_t place) -> Prepared& {
        return agents[static_cast<std::uint32_t>(order_[place])];
    };
    for (std::size_t first = 0; first < order_.size(); first += requests_.size()) {
        const std::uint64_t type = order_[first] >> 32;
        const auto& brain = static_cast<const Brain&>(*blueprint_.states[type]);
        const std::size_t history = brain.compiled.history_size;
        last_used_.resize(std::max(last_used_.size(), batch * history));
        requests_.clear();
        for (std::size_t place = first; place < std::min(order_.size(), first + batch) && order_[place] >> 32 == type;
             ++place) {
            Prepared& agent = agent_at(place);
            agent.scored_as_stopped = brain.is_about_to_stop(thinker_.storage(), agent.slot);
            requests_.push_back(brain.request(
                thinker_.storage(), agent.slot, agent.list == no_index ? std::span<const Slot>{} : lists[agent.list],
                std::span(last_used_).subspan((place - first) * history, history), agent.scored_as_stopped));
        }
        decisions_.resize(requests_.size());
        scorer().score(brain.compiled, view, requests_, decisions_);
        for (std::size_t row = 0; row < decisions_.size(); ++row)
            agent_at(first + row).choice = {decisions_[row].behaviour, decisions_[row].target, decisions_[row].score};
    }
}

Choice BrainScoring::score_again(const Brain& brain) {
    const Storage& storage = thinker_.storage();
    own_values_.resize(storage.agents.values.size());
    for (const std::uint64_t column : brain.compiled.own_inputs.value_columns)
        own_values_[column] = thinker_.own().value(static_cast<std::uint32_t>(column));
    const OwnRow own{thinker_.slot(), thinker_.own().tags(),
                     static_cast<float>(storage.alert_level_of(thinker_.slot())), own_values_.data()};
    BrainColumns view = columns();
    view.own = &own;
    last_used_.resize(std::max<std::size_t>(last_used_.size(), brain.compiled.history_size));
    const ScoreRequest request = brain.request(storage, thinker_.slot(), thinker_.own().known_neighbors(),
                                               std::span(last_used_).first(brain.compiled.history_size));
    Decision decision;
    scorer().score(brain.compiled, view, {&request, 1}, {&decision, 1});
    return {decision.behaviour, decision.target, decision.score};
}

Explanation BrainScoring::explain(const Brain& brain, Slot slot, std::span<const Slot> neighbors) {
    std::vector<double> last_used(brain.compiled.history_size);
    return mindstack::explain(brain.compiled, columns(), brain.request(thinker_.storage(), slot, neighbors, last_used));
}

void BrainScoring::evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                            std::span<float> out) {
    std::ranges::fill(out, 0);
    const InputCallback& callback = blueprint_.inputs[input].callback;
    if (!callback || agents.empty()) return;
    const Population& population = thinker_.storage().agents;
    ids_.clear();
    keys_.clear();
    for (const auto slots : {agents, targets})
        for (const Slot slot : slots) {
            ids_.push_back(population.id(slot));
            keys_.push_back(population.keys[slot]);
        }
    const std::size_t rows = agents.size();
    try {
        callback({std::span(ids_).first(rows), std::span(ids_).subspan(rows), std::span(keys_).first(rows),
                  std::span(keys_).subspan(rows)},
                 out);
    } catch (...) {
        std::ranges::fill(out, 0);
        if (std::exchange(reported_, true)) return;
        thinker_.outbox().events.add({.time = thinker_.storage().now,
                                      .agent = ids_.front(),
                                      .key = keys_.front(),
                                      .message = cat("a host input failed, and reads as 0: ", describe_exception())});
    }
}

} // namespace mindstack
