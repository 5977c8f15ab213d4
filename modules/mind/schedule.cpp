module mindstack.mind;

import mindstack.std;

namespace mindstack {

double Schedule::next_wake(const Storage& storage, Slot slot) const {
    const Mind& mind = storage.minds[slot];
    const Frame* top = storage.top_of(slot);
    if (top == nullptr || mind.dormant) return infinity;
    const Faculties* faculties = storage.faculties_of(slot);
    const bool busy = faculties != nullptr && (faculties->task_count != 0 || !faculties->signals.empty() ||
                                               storage.archetype_of(slot).is_restless());
    const double needed = busy ? 0 : first_need(*top);
    if (mind.interval == 0 || mind.fresh) return needed;
    // A clock that is a sum of steps may fall just short of a time that it should meet.
    constexpr double slack = 1e-6;
    const double turn = std::floor(mind.last_think / mind.interval - mind.phase + 2 * slack) + 1;
    return std::max(needed, (turn + mind.phase - slack) * mind.interval);
}

void Schedule::update(const Storage& storage, Slot slot) { wake_times_[slot] = next_wake(storage, slot); }

bool Schedule::is_up_to_date(const Storage& storage, Slot slot) const {
    return wake_times_[slot] == next_wake(storage, slot);
}

void Schedule::fit(const Population& agents) {
    wake_times_.reserve(agents.tags.capacity());
    wake_times_.resize(agents.slots(), infinity);
}

void Schedule::dump(Writer& out, const Population& agents) const { agents.dump_column(out, wake_times_); }

void Schedule::undump(Reader& in, const Population& agents) { agents.undump_column(in, wake_times_); }

} // namespace mindstack
