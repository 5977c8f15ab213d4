export module mindstack.commands:instruction;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.sending;

// Commands once they are compiled, and the running of them.
export namespace mindstack {

/// A compiled command: a function, and its parsed argument.
struct Instruction {
    using Function = void (*)(Thinker&, const Instruction&);

    Function run = nullptr; ///< Null for a host command, whose callback is `index`.
    Symbol where;
    Symbol name;
    Symbol text;
    double number = 0;
    double second_number = 0;
    std::uint32_t index = no_index;
    std::uint32_t second_index = no_index;
    std::uint64_t bits = 0;
};

struct CommandList {
    Symbol label; ///< As in "STATE.MESSAGE", for traces and faults.
    std::vector<Instruction> instructions;
    bool needs_clock = false; ///< It reads `time_in_state` or `dt`.
};

/// Runs what is left of a list that has started.
[[gnu::always_inline]] inline void run_instructions(Thinker& thinker, std::span<const Instruction> instructions) {
    for (const Instruction& it : instructions) {
        thinker.set_where(it.where);
        if (it.run == nullptr) {
            run_host_command(thinker, make_row(thinker, it.name, it.text, it.number, thinker.target()), it.index);
            continue;
        }
        it.run(thinker, it);
        if (thinker.take_abandonment()) [[unlikely]]
            break;
    }
}

/// Runs a list to its end, unless the nesting or the budget forbids it to start.
[[gnu::always_inline]] inline void run_commands(Thinker& thinker, const CommandList& list) {
    if (list.instructions.empty() || !thinker.spend(list.label)) return;
    const auto place = thinker.at(thinker.where());
    const auto why = thinker.because(list.label);
    const auto deeper = thinker.nest();
    run_instructions(thinker, list.instructions);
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
