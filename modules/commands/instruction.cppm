export module mindstack.commands:instruction;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.sending;

// The running of compiled commands.
export namespace mindstack {

/// Whether a think may stop at a batched command of a list, and go on when the batch has been answered. Only a State
/// that overrides `go_on` may allow it, and only in its `think`.
enum class Pausing : bool { no, yes };

/// Has the think pause at a batched command, if it can. The caller must then return without doing more.
bool pauses_at(Thinker& thinker, const CommandList& list, const Instruction& it);

[[gnu::always_inline]] inline void run_instruction(Thinker& thinker, const Instruction& it) {
    thinker.set_where(it.where);
    if (it.run != nullptr) return it.run(thinker, it);
    run_host_command(thinker, make_row(thinker, it.name, it.text, it.number, thinker.target()), it.index);
}

/// Runs what is left of a list that has had its step from the budget.
[[gnu::always_inline]] inline void run_rest(Thinker& thinker, const CommandList& list,
                                            std::span<const Instruction> rest, Pausing pausing) {
    const auto place = thinker.at(thinker.where());
    const auto why = thinker.because(list.label);
    const auto deeper = thinker.nest();
    for (const Instruction& it : rest) {
        if (pausing == Pausing::yes && it.is_batched() && pauses_at(thinker, list, it)) break;
        run_instruction(thinker, it);
        if (it.run != nullptr && thinker.take_abandonment()) [[unlikely]]
            break;
    }
}

/// Runs a list to its end, unless the nesting or the budget forbids it to start.
[[gnu::always_inline]] inline void run_commands(Thinker& thinker, const CommandList& list,
                                                Pausing pausing = Pausing::no) {
    if (!list.instructions.empty() && thinker.spend(list.label)) run_rest(thinker, list, list.instructions, pausing);
}

/// Command lists by message.
class Handlers {
public:
    void add(std::string_view message, CommandList list);
    /// The list of "MESSAGE qualifier", or else of "MESSAGE", or null.
    inline const CommandList* find(Symbol message, Symbol qualifier = {}) const {
        std::uint32_t found = qualifier ? index_.find(qualified(message, qualifier)) : no_index;
        if (found == no_index) found = index_.find(message);
        return found == no_index ? nullptr : &lists_[found];
    }

private:
    static constexpr Symbol qualified(Symbol message, Symbol qualifier) {
        return {mix(message.value) ^ qualifier.value};
    }

    IndexMap index_;
    std::vector<CommandList> lists_;
};

} // namespace mindstack
