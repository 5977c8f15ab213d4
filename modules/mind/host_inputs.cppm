export module mindstack.mind:host_inputs;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

export namespace mindstack {

/// Calls the host's inputs for one Thinker, about any agents.
class InputCalls {
public:
    inline explicit InputCalls(Thinker& thinker) : thinker_(thinker) {}

    /// Fills `out`, one number for each agent. `targets` is empty if the input takes none. A row reads as 0 if the
    /// host leaves it alone, writes NaN in it or fails.
    void ask(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets, std::span<float> out);
    /// A failure is reported once, until this is called.
    inline void report_again() { has_reported_ = false; }

private:
    Thinker& thinker_;
    std::vector<AgentId> ids_;
    std::vector<std::uint64_t> keys_;
    bool has_reported_ = false;
};

} // namespace mindstack
