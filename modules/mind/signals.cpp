module mindstack.mind;

import mindstack.std;

// The queue of signals that wait for an agent's next think, and what goes when it is full.
namespace mindstack {
namespace {

/// So many calls about one incident may wait for the host's answers. One that gets through is enough.
constexpr std::uint32_t max_repeats = 16;

/// The greater matters more: a stimulus that makes an enemy, such as a touch; then the heavier; then the louder or the
/// more alarming; then the nearer call.
auto importance_of(const PendingSignal& signal, const Blueprint& blueprint) {
    const bool makes_enemy = signal.signal == Signal::stimulus && blueprint.stimulus(signal.message.name).makes_enemy;
    const double strength = signal.signal == Signal::noise      ? signal.margin
                            : signal.signal == Signal::stimulus ? signal.message.number
                                                                : 0;
    return std::tuple(makes_enemy, signal.weight, strength, -signal.margin);
}

} // namespace

bool Inbox::add_signal(const PendingSignal& signal) {
    auto& pool = thinker_.chunk().signals;
    List& signals = thinker_.faculties().signals;
    // A graver alarm takes the place of one about the same thing.
    const auto is_outdone = [&](const PendingSignal& waiting) {
        return waiting.signal == Signal::stimulus && waiting.query == 0 &&
               waiting.message.name == signal.message.name && waiting.message.incident == signal.message.incident;
    };
    if (signal.signal == Signal::stimulus && signal.query == 0 && signal.message.incident != IncidentId::none)
        if (const std::uint32_t outdone = pool.find(signals, is_outdone); outdone != no_index) {
            pool[outdone].message = signal.message;
            return true;
        }
    const auto repeats = [&](const PendingSignal& waiting) {
        return signal.query != 0 && signal.signal != Signal::broadcast && waiting.signal == signal.signal &&
               signal.message.incident != IncidentId::none && waiting.message.incident == signal.message.incident;
    };
    std::uint32_t count = 0, repeated = 0;
    pool.each(signals, [&](const PendingSignal& waiting) {
        ++count;
        repeated += repeats(waiting) ? 1 : 0;
    });
    // Interrupts have room of their own, so that no flood of noise keeps one out. They push nothing else out, since
    // they may come while the queue is being read.
    const bool is_interrupt = signal.signal == Signal::interrupt, is_surplus = repeated >= max_repeats;
    if (is_surplus || count >= Mind::max_signals * (is_interrupt ? 2 : 1)) {
        std::uint32_t dropped = no_index; // That stands for the new one, which loses a tie.
        auto least = importance_of(signal, thinker_.blueprint());
        for (std::uint32_t at = signals.first; at != no_index && !is_interrupt; at = pool[at].next) {
            if (pool[at].signal == Signal::interrupt || (is_surplus && !repeats(pool[at]))) continue;
            if (const auto importance = importance_of(pool[at], thinker_.blueprint()); importance < least) {
                least = importance;
                dropped = at;
            }
        }
        if (!is_surplus)
            thinker_.report(EventKind::dropped,
                            cat("too many stimuli are waiting, so '",
                                thinker_.text((dropped == no_index ? signal : pool[dropped]).message.name),
                                "' is dropped"));
        if (dropped == no_index) return false;
        pool.unlink(signals, dropped);
        pool.release(dropped);
    }
    pool.push_back(signals, pool.add(signal));
    return true;
}

} // namespace mindstack
