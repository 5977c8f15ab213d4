module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.space;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;

namespace mindstack {

namespace {

/// Calls `visit(frame, brain)` for the supervisors in reach that are Brains, the nearest first.
template <class Visitor>
void each_supervising_brain(const Storage& storage, Slot slot, Visitor visit) {
    const Chunk& chunk = storage.chunk_of(slot);
    const Supervisors supervisors(chunk, storage.minds[slot]);
    for (const std::uint32_t frame : supervisors.frames())
        if (const Brain* brain = brain_in(storage, chunk.frames[frame])) visit(frame, *brain);
}

} // namespace

ScoringNeed need_of_supervisors(const Storage& storage, Slot slot) {
    ScoringNeed need = ScoringNeed::none;
    each_supervising_brain(storage, slot, [&](std::uint32_t /*frame*/, const Brain& brain) {
        need = std::max(need, brain.compiled.needs_neighbors() ? ScoringNeed::neighbors_and_score : ScoringNeed::score);
    });
    return need;
}

bool has_brains(const Blueprint& blueprint) {
    return std::ranges::any_of(blueprint.states, [](const auto& type) { return type->kind == StateKind::brain; });
}

bool may_ask_host_while_thinking(const Blueprint& blueprint) {
    const auto any_brain = [&](auto matches) {
        return std::ranges::any_of(blueprint.states, [&](const auto& type) {
            return type->kind == StateKind::brain && matches(static_cast<const Brain&>(*type));
        });
    };
    // The handlers of a job, or of its supervisor, may outdate the other's choice.
    const bool has_jobs = any_brain([](const Brain& brain) {
        return std::ranges::any_of(brain.behaviours, [](const Brain::Actions& it) { return it.job != no_index; });
    });
    return any_brain(
        [&](const Brain& brain) { return brain.compiled.needs_host && (has_jobs || brain.can_be_outdated()); });
}

Scorer& BrainScoring::scorer() { return scorer_ ? *scorer_ : scorer_.emplace(); }

BrainColumns BrainScoring::columns() {
    const Storage& storage = thinker_.storage();
    const Population& agents = storage.agents;
    value_columns_.clear();
    for (const auto& column : agents.values) value_columns_.push_back(column.data());
    thinker_.inputs().report_again();
    inputs_.set_view(OwnView::columns);
    return {.positions = agents.positions.data(),
            .facings = agents.facings.data(),
            .tags = agents.tags.data(),
            .factions = agents.factions.data(),
            .stances = reinterpret_cast<const std::uint8_t*>(agents.stances.data()),
            .alert_levels = agents.alert_levels.data(),
            .light = agents.lights.data(),
            .values = value_columns_.data(),
            .host = &inputs_,
            .metres_per_unit = 1 / storage.settings.units_per_metre,
            .origin = storage.origin,
            .now = storage.now,
            .computed = &inputs_};
}

bool BrainScoring::add_kept_target(ScoreRequest& request) {
    if (!request.is_kept || request.running_target == no_index ||
        std::ranges::count(request.neighbors, request.running_target) != 0)
        return false;
    with_target_.assign(request.neighbors.begin(), request.neighbors.end());
    with_target_.push_back(request.running_target);
    request.neighbors = with_target_;
    return true;
}

void BrainScoring::decide(const Brain& brain, const BrainColumns& view, std::span<ScoreRequest> requests,
                          std::span<Decision> decisions) {
    scorer().score(brain.compiled, view, requests, decisions);
    for (std::size_t row = 0; brain.compiled.may_keep && row < requests.size(); ++row) {
        ScoreRequest& request = requests[row];
        if (!request.is_kept || decisions[row].behaviour != no_index) continue;
        ScoreRequest widened = request;
        if (add_kept_target(widened)) {
            scorer().score(brain.compiled, view, {&widened, 1}, {&decisions[row], 1});
            if (decisions[row].behaviour != no_index) continue;
        }
        if (brain.is_too_soon(request, view.now) && may_go_on(brain.compiled, view, widened)) {
            const BehaviourContext context = brain.compiled.behaviours[request.running].spec.context;
            decisions[row] = {request.running, context == BehaviourContext::self ? request.slot
                                               : scores_neighbors(context)       ? request.running_target
                                                                                 : no_index};
            continue;
        }
        request.is_kept = false;
        scorer().score(brain.compiled, view, {&request, 1}, {&decisions[row], 1});
    }
}

void BrainScoring::score(std::span<const DueAgent> agents, std::size_t first_row, const NeighborLists& lists) {
    constexpr std::size_t batch = 256;
    const Storage& storage = thinker_.storage();
    wanted_.clear();
    for (std::uint32_t at = 0; at < agents.size(); ++at) {
        const Slot slot = agents[at].slot;
        const Mind& mind = storage.minds[slot];
        const auto row = static_cast<std::uint32_t>(first_row + at);
        if (const Brain* brain = top_brain(storage, slot)) {
            choices_[row] = {
                .frame = mind.top, .as_if_stopped = brain->is_about_to_stop(storage, slot), .brain = brain};
            wanted_.push_back({storage.top_of(slot)->type, at, row});
        }
        if (!mind.is_supervised) continue;
        each_supervising_brain(storage, slot, [&](std::uint32_t frame, const Brain& brain) {
            const auto added = static_cast<std::uint32_t>(choices_.size());
            const std::uint32_t next = std::exchange(choices_[row].next, added);
            choices_.push_back({.frame = frame, .next = next, .brain = &brain});
            wanted_.push_back({storage.chunk_of(slot).frames[frame].type, at, added});
        });
    }
    if (wanted_.empty()) return;
    // Agents with one Brain are scored together.
    if (!std::ranges::is_sorted(wanted_, {}, &Wanted::type))
        std::ranges::sort(wanted_, {}, [](const Wanted& it) { return std::uint64_t{it.type} << 32 | it.choice; });

    const BrainColumns view = columns();
    for (std::span<const Wanted> left = wanted_; !left.empty(); left = left.subspan(requests_.size())) {
        const Brain& brain = *choices_[left.front().choice].brain;
        const std::size_t history = brain.compiled.history_size;
        last_used_.resize(std::max(last_used_.size(), batch * history));
        requests_.clear();
        for (std::size_t at = 0; at < std::min(left.size(), batch) && left[at].type == left.front().type; ++at) {
            const DueAgent& agent = agents[left[at].agent];
            const Choice& choice = choices_[left[at].choice];
            requests_.push_back(brain.request(storage, agent.slot, storage.chunk_of(agent.slot).frames[choice.frame],
                                              agent.list == no_index ? std::span<const Slot>{} : lists[agent.list],
                                              std::span(last_used_).subspan(at * history, history),
                                              choice.as_if_stopped));
        }
        landmarks_.add_to(requests_, brain.compiled.neighbor_tests, storage.agents, lists,
                          [&](std::size_t at) { return agents[left[at].agent].list; });
        decisions_.resize(requests_.size());
        decide(brain, view, requests_, decisions_);
        for (std::size_t at = 0; at < decisions_.size(); ++at) choices_[left[at].choice].decision = decisions_[at];
        if (const std::optional<double> interval = storage.wishes.score_interval) [[unlikely]]
            for (std::size_t at = 0; at < decisions_.size(); ++at) {
                const bool is_due = is_new_period(storage.minds[requests_[at].slot].last_think, storage.now, *interval);
                choices_[left[at].choice].account = keep_account(brain, view, requests_[at], decisions_[at], is_due);
            }
    }
}

ScoreRequest BrainScoring::request_now(const Brain& brain) {
    last_used_.resize(std::max<std::size_t>(last_used_.size(), brain.compiled.history_size));
    const auto neighbors = brain.compiled.needs_neighbors() ? thinker_.own().neighbors() : std::span<const Slot>{};
    return brain.request(thinker_.storage(), thinker_.slot(), *thinker_.top(), neighbors,
                         std::span(last_used_).first(brain.compiled.history_size));
}

void BrainScoring::score_again(Handed& handed) {
    const Brain& brain = *handed.brain;
    const Storage& storage = thinker_.storage();
    own_values_.resize(storage.agents.values.size());
    for (const std::uint64_t column : brain.compiled.own_inputs.value_columns)
        own_values_[column] = thinker_.own().value(static_cast<std::uint32_t>(column));
    const OwnRow own{thinker_.slot(), thinker_.own().tags(),
                     static_cast<float>(storage.alert_level_of(thinker_.slot())), own_values_.data()};
    BrainColumns view = columns();
    view.own = &own;
    inputs_.set_view(OwnView::thinker);
    ScoreRequest request = request_now(brain);
    decide(brain, view, {&request, 1}, {&handed.decision, 1});
    handed.account = keep_account(brain, view, request, handed.decision, handed.account != no_index);
    handed.is_outdated = false;
    handed.basis.running = request.running;
}

std::optional<bool> BrainScoring::job_goes_on() {
    Handed* const handed = present_choice();
    if (handed == nullptr) return std::nullopt;
    const Brain& brain = *handed->brain;
    if (brain.goes_on_with(thinker_, handed->decision)) {
        if (handed->account != no_index) publish(*handed);
        return true;
    }
    // The choice that preempts the job stands, though the behaviour is about to stop.
    handed->basis.running = no_index;
    if (thinker_.mind().traced) trace_preemption(brain, handed->decision);
    return false;
}

void BrainScoring::trace_preemption(const Brain& brain, const Decision& winner) {
    const std::uint32_t running = BrainFrame(*thinker_.top()).behaviour();
    if (running == no_index) return;
    const ScoreRequest request = request_now(brain);
    const OwnRow own{thinker_.slot(), thinker_.own().tags()};
    BrainColumns view = columns();
    view.own = &own;
    inputs_.set_view(OwnView::thinker);
    // Tracing must not call the host, whose failure would be an event.
    const bool can_ask = std::ranges::none_of(brain.compiled.behaviours[running].expressions,
                                              [](const Expression& it) { return it.reads(InputSource::host); });
    const bool is_vetoed = winner.behaviour == no_index || (can_ask && !may_go_on(brain.compiled, view, request));
    const Brain::Actions& blamed = brain.behaviours[is_vetoed ? running : winner.behaviour];
    thinker_.set_where(blamed.where);
    thinker_.set_cause(blamed.name);
    if (!is_vetoed) return;
    if (can_ask) inputs_.trace_veto(brain.compiled, request);
    if (blamed.veto) thinker_.set_cause(blamed.veto);
}

} // namespace mindstack
