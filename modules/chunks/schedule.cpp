module mindstack.chunks;

import mindstack.std;

namespace mindstack {

namespace {

/// Whether Faculties wake an agent, whatever its archetype.
bool have_work(const Mind& mind, const Faculties& faculties) {
    return faculties.task_count != 0 || !faculties.signals.empty() || mind.is_supervised || mind.has_open_claims;
}

} // namespace

bool Schedule::is_busy(const Mind& mind, const Chunk& chunk) const {
    return mind.faculties != no_index && (is_restless(mind) || have_work(mind, chunk.faculties[mind.faculties]));
}

// Each step of a think that is not the top State's needs its line here, or quiet agents would skip it.
Workload Schedule::workload_of(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) const {
    if (top == nullptr || !is_undisturbed(mind, *top)) return Workload::full;
    bool is_on_ladder = false;
    if (mind.faculties != no_index) {
        const Archetype& archetype = archetypes_[mind.archetype];
        const Faculties& faculties = chunk.faculties[mind.faculties];
        is_on_ladder = archetype.ladder.has_states();
        if (archetype.sight.range > 0 || have_work(mind, faculties) || faculties.alert_level != 0 ||
            faculties.memory.enemy != AgentId::none || !faculties.sightings.empty() ||
            !chunk.impressions.of(slot).empty() || faculties.barred_rung != no_rung ||
            (is_on_ladder && top->rung != faculties.alert_index))
            return Workload::full;
    }
    return mind.interval != 0 ? Workload::quiet_with_interval
           : is_on_ladder     ? Workload::quiet_on_ladder
                              : Workload::quiet;
}

void Schedule::update_in_full(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) {
    wake_times_[slot] = next_wake(mind, top, is_busy(mind, chunk));
    workloads_[slot] = workload_of(slot, mind, top, chunk);
}

bool Schedule::is_right(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) const {
    return wake_times_[slot] == next_wake(mind, top, is_busy(mind, chunk)) &&
           (top == nullptr || workloads_[slot] == Workload::full ||
            workloads_[slot] == workload_of(slot, mind, top, chunk));
}

double Schedule::next_wake(const Mind& mind, const Frame* top, bool is_busy) const {
    if (top == nullptr || mind.dormant) return infinity;
    const double needed = is_busy ? 0 : first_need(*top);
    if (mind.interval == 0 || mind.fresh) return needed;
    // A clock that is a sum of steps may fall just short of a time that it should meet.
    constexpr double slack = 1e-6;
    const double turn = std::floor(mind.last_think / mind.interval - mind.phase + 2 * slack) + 1;
    return std::max(needed, (turn + mind.phase - slack) * mind.interval);
}

void Schedule::fit(const Population& agents) {
    wake_times_.reserve(agents.tags.capacity());
    wake_times_.resize(agents.slots(), infinity);
    workloads_.reserve(agents.tags.capacity());
    workloads_.resize(agents.slots());
}

void Schedule::dump(Writer& out, const Population& agents) const {
    agents.dump_column(out, wake_times_);
    agents.dump_column(out, workloads_);
}

void Schedule::undump(Reader& in, const Population& agents) {
    agents.undump_column(in, wake_times_);
    agents.undump_column(in, workloads_);
}

} // namespace mindstack
