export module mindstack.chunks:schedule;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :nodes;

export namespace mindstack {

/// An agent that is due in this tick, and needs something done for it in a batch before it thinks.
struct DueAgent {
    Slot slot = 0;
    std::uint32_t list = no_index; ///< Its place among the tick's neighbor lists, if it needs one.
};

/// When each agent next thinks. A save holds no wake times, so each must follow from the rest of its Mind: nothing
/// outside this class can set one. A Thinker updates its agent's when it ends, and whatever changes a Mind without a
/// Thinker calls `Storage::update_wake_time`.
class Schedule {
public:
    inline explicit Schedule(CommonRules rules) : lateness_(rules.sleeps_past_its_time ? 1 : 0) {}

    /// By slot, in World seconds. An empty slot's is infinite.
    inline std::span<const double> wake_times() const { return wake_times_; }

    /// `top` may be null. `is_busy` says that the agent must think even while its top State sleeps.
    [[gnu::always_inline]] inline void update(Slot slot, const Mind& mind, const Frame* top, bool is_busy) {
        const bool simple = top != nullptr && !is_busy && mind.interval == 0 && !mind.dormant;
        wake_times_[slot] = simple ? first_need(*top) : next_wake(mind, top, is_busy);
    }
    /// What `update` would set.
    double next_wake(const Mind& mind, const Frame* top, bool is_busy) const;
    /// Gives a sleeping top State a new time. It is for batch loops, and only for an agent that has neither Faculties
    /// nor a think interval, under rules that wake a State at its time.
    inline void sleep_until(Slot slot, Frame& top, double time) { wake_times_[slot] = top.time = time; }

    /// Gives each slot of the Population a wake time.
    void fit(const Population& agents);
    /// For a slot that is emptied without a Thinker.
    inline void clear(Slot slot) { wake_times_[slot] = infinity; }
    void dump(Writer& out, const Population& agents) const;
    void undump(Reader& in, const Population& agents);

private:
    /// When a top State next has something to do.
    inline double first_need(const Frame& top) const {
        if (!top.sleeps || top.covered || top.time <= 0) return 0;
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(top.time) + lateness_);
    }

    std::vector<double> wake_times_;
    std::uint64_t lateness_; ///< 1 wakes a State at the first double after its time.
};

} // namespace mindstack
