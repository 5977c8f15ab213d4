export module mindstack.mind:blueprint;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;
import :state_type;

// Definitions once they are linked: immutable, and shared by Worlds.
export namespace mindstack {

using CommandCallback = std::function<void(CommandContext& ctx)>;

struct HostInput {
    InputCallback callback;
    bool takes_target = false;
    bool thread_safe = false;
};

struct Blueprint {
    static constexpr std::uint32_t max_definitions = 30000;
    static constexpr std::uint32_t max_lanes = 32;

    NameTable names;
    Schema schema{names};
    StanceTable stances;
    std::vector<DeepConst<StateType>> states;
    IndexMap state_index;                ///< A State may go by several names.
    std::uint32_t null_state = no_index; ///< It does nothing, for an agent whose last State has ended.
    std::vector<Factory> factories;
    IndexMap task_factory;
    NameList lanes;
    /// The first has no Mind. After the defined ones, every State has one of its own name.
    std::vector<Archetype> archetypes;
    NameList archetype_names;
    std::vector<StimulusKind> stimuli; ///< "sound" is first.
    NameList stimulus_names;
    std::vector<double> tuning_defaults;
    NameList tuning_names;
    std::vector<CommandCallback> callbacks;
    IndexMap callback_index;
    std::uint32_t fallback_callback = no_index;
    bool thread_safe = true;       ///< Every callback, code State and code Task is declared so.
    std::vector<HostInput> inputs; ///< One that is only declared has no callback.
    bool inputs_are_thread_safe = true;
    std::vector<Diagnostic> warnings;

    /// "; did you mean 'x'?", or nothing.
    std::string suggest_state(std::string_view wrong) const;
    /// The State of that name and kind, or `no_index`.
    std::uint32_t find_state(Symbol name, StateKind kind) const;
    /// A kind that is not defined is a plain sound.
    inline const StimulusKind& stimulus(Symbol kind) const {
        const std::uint32_t found = stimulus_names.find(kind);
        return stimuli[found != no_index ? found : 0];
    }
    inline std::uint32_t callback_of(Symbol command) const {
        const std::uint32_t own = callback_index.find(command);
        return own != no_index ? own : fallback_callback;
    }
};

} // namespace mindstack
