export module mindstack.sending;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// What an agent sends out: rows and questions for the host, messages for others, and sounds.
export namespace mindstack {

inline Command make_row(const Thinker& thinker, Symbol name, Symbol argument, double number, const Payload* aim) {
    return make_row(thinker.storage().agents, thinker.slot(), name, argument, number, aim);
}

inline void trace_command(Thinker& thinker, const Command& command) {
    thinker.trace(TraceKind::command, command.name, command.text, command.number, command.subject);
}

/// Runs the callback of that index, or adds the row to the outbox if it is `no_index`.
[[gnu::always_inline]] inline void run_host_command(Thinker& thinker, const Command& command, std::uint32_t callback) {
    trace_command(thinker, command);
    if (callback == no_index) return thinker.outbox().commands.add(command);
    CommandContext ctx(thinker, command);
    thinker.guarded([&] { thinker.blueprint().callbacks[callback](ctx); });
}

/// Fills `out` with a host input of any agents, one number for each. `targets` is empty if the input takes none. A row
/// reads as 0 if the host leaves it alone, writes NaN in it or fails.
void ask_host_input(Thinker& thinker, std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                    std::span<float> out);

/// To the agent itself at once, and to another in the Commit.
void send(Thinker& thinker, AgentId to, Name name, const Payload& payload, bool priority);
/// A broadcast or an alarm, which is heard in the next tick. `range` is in metres.
void call_out(Thinker& thinker, Signal signal, Name name, float range, std::optional<Stance> audience, Payload payload);
/// For the Commit. `index` is the world value's place among the Blueprint's.
void write_world_value(Thinker& thinker, std::uint32_t index, double number, bool adds);
/// For the Commit. With no position, the new agent stands where this one does.
void request_spawn(Thinker& thinker, std::uint32_t archetype, const std::optional<Vec3>& position);
/// A noise of `loudness` decibels, with the range beyond which nobody hears it.
Sound make_noise(const Settings& settings, Vec3 origin, float loudness, AgentId source, Symbol kind);

/// While it lasts, this thread asks the host's inputs only for a watcher. One that fails then gives no Event, since the
/// game would not have asked.
class QuietInputs {
public:
    std::optional<std::string> failure; ///< The first.

    QuietInputs();
    QuietInputs(const QuietInputs&) = delete;
    QuietInputs& operator=(const QuietInputs&) = delete;
    ~QuietInputs();

    /// The innermost, or null.
    static QuietInputs* current();

private:
    QuietInputs* outer_;
};

} // namespace mindstack
