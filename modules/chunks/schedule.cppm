export module mindstack.chunks:schedule;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :chunk;
import :nodes;

export namespace mindstack {

/// An agent that is due in this tick, and needs something done for it in a batch before it thinks.
struct DueAgent {
    Slot slot = 0;
    std::uint32_t list = no_index; ///< Its place among the tick's neighbor lists, if it needs one.
};

/// How much an agent's next think has to do. It is quiet if its top State is ready, it is not traced, and it has no
/// eyes, no supervisor, and nothing to hear, decay, deliver or run. The quiet ones differ in when they wake.
enum class Workload : std::uint8_t {
    full,
    quiet,           ///< When its top State does.
    quiet_on_ladder, ///< In every tick.
    quiet_with_interval,
};

/// When each agent next thinks, and how much it then has to do: the two columns that a tick reads first. A save holds
/// neither, so both must follow from the rest of a Mind, and nothing outside this class can set them. A Thinker updates
/// its agent's when it ends, and whatever changes a Mind without a Thinker calls `Storage::update_schedule`.
class Schedule {
public:
    inline Schedule(CommonRules rules, const std::vector<Archetype>& archetypes)
        : archetypes_(archetypes), lateness_(rules.sleeps_past_its_time ? 1 : 0) {}

    /// By slot, in World seconds. An empty slot's is infinite.
    inline std::span<const double> wake_times() const { return wake_times_; }
    inline std::span<const Workload> workloads() const { return workloads_; }

    /// `top` may be null.
    [[gnu::always_inline]] inline void update(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) {
        if (top == nullptr || mind.faculties != no_index || mind.interval != 0 || mind.dormant)
            return update_in_full(slot, mind, top, chunk);
        wake_times_[slot] = first_need(*top);
        workloads_[slot] = is_undisturbed(mind, *top) ? Workload::quiet : Workload::full;
    }
    /// The same for a quiet agent whose think has changed no more than its top Frame's own fields and time.
    [[gnu::always_inline]] inline void update_quiet(Slot slot, Workload workload, const Mind& mind, const Frame& top) {
        if (workload == Workload::quiet) [[likely]]
            wake_times_[slot] = first_need(top);
        else if (workload == Workload::quiet_with_interval)
            wake_times_[slot] = next_wake(mind, &top, mind.faculties != no_index && is_restless(mind));
    }
    /// Whether `update` would change nothing that matters.
    bool is_right(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) const;

    /// Gives each slot of the Population its entries.
    void fit(const Population& agents);
    /// For a slot that is emptied without a Thinker.
    inline void clear(Slot slot) { wake_times_[slot] = infinity; }
    void dump(Writer& out, const Population& agents) const;
    void undump(Reader& in, const Population& agents);

private:
    /// When a top State next has something to do.
    inline double first_need(const Frame& top) const {
        // Positive doubles are in the order of their bits, and a tick is quicker for using those.
        const auto bits = std::bit_cast<std::int64_t>(top.time);
        return std::bit_cast<double>(top.sleeps && !top.covered && bits > 0 ? bits + lateness_ : 0);
    }
    static inline bool is_undisturbed(const Mind& mind, const Frame& top) {
        return top.is_ready() && !mind.traced && mind.inbox_count == 0;
    }
    inline bool is_restless(const Mind& mind) const { return archetypes_[mind.archetype].is_restless(); }
    /// Whether the agent must think even while its top State sleeps.
    bool is_busy(const Mind& mind, const Chunk& chunk) const;
    double next_wake(const Mind& mind, const Frame* top, bool is_busy) const;
    Workload workload_of(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk) const;
    void update_in_full(Slot slot, const Mind& mind, const Frame* top, const Chunk& chunk);

    const std::vector<Archetype>& archetypes_;
    std::vector<double> wake_times_;
    std::vector<Workload> workloads_;
    std::int64_t lateness_; ///< 1 wakes a State at the first double after its time.
};

} // namespace mindstack
