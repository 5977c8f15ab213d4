export module mindstack.mind:instruction;

import mindstack.std;
import mindstack.core;
import mindstack.chunks;
import :state;

// Commands once they are compiled.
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
    std::uint32_t second_index = no_index; ///< Of a batched command: its number among the Blueprint's sites.
    std::uint64_t bits = 0;

    inline bool is_batched() const { return run == nullptr && second_index != no_index; }
};

struct CommandList {
    Symbol label; ///< As in "STATE.MESSAGE", for traces and faults.
    std::vector<Instruction> instructions;
    bool needs_clock = false; ///< It reads `time_in_state` or `dt`.
};

/// Where a think stands in a command list while the Thinker is elsewhere.
struct Bookmark {
    const CommandList* list = nullptr;
    const Instruction* running = nullptr;
    Frame* top = nullptr;
    Slot slot = 0;
    double dt = 0;
    Symbol absorbed; ///< The label of the handler of a reply that has been absorbed since the list began, if any.
};

} // namespace mindstack
