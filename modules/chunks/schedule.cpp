module mindstack.chunks;

import mindstack.std;

namespace mindstack {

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
}

void Schedule::dump(Writer& out, const Population& agents) const { agents.dump_column(out, wake_times_); }

void Schedule::undump(Reader& in, const Population& agents) { agents.undump_column(in, wake_times_); }

} // namespace mindstack
