module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;

namespace mindstack {

bool has_brains(const Blueprint& blueprint) {
    return std::ranges::any_of(blueprint.states, [](const auto& type) { return type->kind == StateKind::brain; });
}

bool may_ask_host_while_thinking(const Blueprint& blueprint) {
    return std::ranges::any_of(blueprint.states, [](const auto& type) {
        if (type->kind != StateKind::brain) return false;
        const auto& brain = static_cast<const Brain&>(*type);
        return brain.compiled.needs_host && brain.can_be_outdated();
    });
}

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

void BrainScoring::score(std::span<const DueAgent> agents, std::size_t first_row, const NeighborLists& lists) {
    constexpr std::size_t batch = 256;
    const Storage& storage = thinker_.storage();
    // Agents with one Brain are scored together, so each entry is the Brain's number above the agent's place.
    order_.clear();
    for (std::size_t at = 0; at < agents.size(); ++at)
        if (const Slot slot = agents[at].slot; top_brain(storage, slot) != nullptr)
            order_.push_back(std::uint64_t{storage.top_of(slot)->type} << 32 | at);
    if (order_.empty()) return;
    if (!std::ranges::is_sorted(order_)) std::ranges::sort(order_);
    const BrainColumns view = columns();
    const auto choice_at = [&](std::size_t place) -> Choice& {
        return choices_[first_row + static_cast<std::uint32_t>(order_[place])];
    };
    for (std::size_t first = 0; first < order_.size(); first += requests_.size()) {
        const std::uint64_t type = order_[first] >> 32;
        const auto& brain = static_cast<const Brain&>(*storage.blueprint.states[type]);
        const std::size_t history = brain.compiled.history_size;
        last_used_.resize(std::max(last_used_.size(), batch * history));
        requests_.clear();
        for (std::size_t place = first; place < std::min(order_.size(), first + batch) && order_[place] >> 32 == type;
             ++place) {
            const DueAgent& agent = agents[static_cast<std::uint32_t>(order_[place])];
            const bool as_if_stopped = brain.is_about_to_stop(storage, agent.slot);
            choice_at(place) = {.is_scored = true, .as_if_stopped = as_if_stopped};
            requests_.push_back(
                brain.request(storage, agent.slot, agent.list == no_index ? std::span<const Slot>{} : lists[agent.list],
                              std::span(last_used_).subspan((place - first) * history, history), as_if_stopped));
        }
        decisions_.resize(requests_.size());
        scorer().score(brain.compiled, view, requests_, decisions_);
        for (std::size_t row = 0; row < decisions_.size(); ++row) choice_at(first + row).decision = decisions_[row];
    }
}

void BrainScoring::score_again() {
    if (brain_with_choice() == nullptr) return;
    const Brain& brain = *brain_with_choice();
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
    scorer().score(brain.compiled, view, {&request, 1}, {&decision_, 1});
}

std::vector<Option> BrainScoring::explain(Slot slot) {
    Storage& storage = thinker_.storage();
    const bool can_choose = storage.top_of(slot) != nullptr && storage.faculties_of(slot) != nullptr;
    const Brain* const brain = can_choose ? top_brain(storage, slot) : nullptr;
    if (brain == nullptr) return {};
    std::vector<Slot> neighbors;
    storage.find_neighbors(slot, neighbors);
    std::vector<double> last_used(brain->compiled.history_size);
    const Explanation explanation =
        mindstack::explain(brain->compiled, columns(), brain->request(storage, slot, neighbors, last_used));
    std::vector<Option> options;
    for (const ExplainedOption& scored : explanation.options) {
        Option& option = options.emplace_back(
            Option{scored.name, scored.target == no_index ? AgentId::none : storage.agents.id(scored.target),
                   scored.weight, scored.momentum, scored.score,
                   scored.behaviour == explanation.decision.behaviour && scored.target == explanation.decision.target,
                   scored.excluded});
        for (const ExplainedConsideration& factor : scored.considerations)
            option.considerations.push_back({factor.name, factor.input, factor.score});
    }
    return options;
}

void BrainScoring::evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                            std::span<float> out) {
    std::ranges::fill(out, 0);
    const InputCallback& callback = thinker_.blueprint().inputs[input].callback;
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
