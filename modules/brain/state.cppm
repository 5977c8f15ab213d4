export module mindstack.brain:state;

import mindstack.std;
import mindstack.core;
import mindstack.mind;
import mindstack.commands;
import :definition;
import :scorer;

export namespace mindstack {

/// A brain as a State: it acts on what the Score step chose.
class Brain final : public StateType {
public:
    struct Actions {
        Symbol name;
        Symbol where;
        CommandList on_start, on_think, on_stop;
    };

    /// How an agent stood as its think began, which is what the Score step saw.
    struct Basis {
        std::uint32_t running = no_index;
        AgentId enemy = AgentId::none;
        std::size_t writes = 0; ///< How many the outbox held.

        static inline Basis of(Thinker& thinker) {
            return {thinker.top()->place, thinker.faculties().memory.enemy, thinker.outbox().writes.size()};
        }
    };

    CompiledBrain compiled;
    std::vector<Actions> behaviours;
    Handlers handlers;

    /// What the scorer needs to know of an agent whose top State this is. `last_used` has `history_size` places.
    ScoreRequest request(const Storage& storage, Slot slot, std::span<const Slot> neighbors,
                         std::span<double> last_used, bool as_if_stopped = false) const;
    /// Whether the agent is about to hear of an ended task, with a handler that stops its behaviour. That is so common
    /// that it pays to score for it in the batch, and not again alone.
    bool is_about_to_stop(const Storage& storage, Slot slot) const;
    /// Whether a handler or a stimulus has since changed something that the score depends on.
    bool is_outdated(Thinker& thinker, const Basis& scored) const;
    /// False if that can never be.
    bool can_be_outdated() const;
    void stop_behaviour(Thinker& thinker) const;
    /// What the built-in `stopBehaviour` runs.
    static void stop_by_command(Thinker& thinker, const Instruction& it);

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void suspend(Thinker& thinker) const override;
    void exit(Thinker& thinker) const override;
    void dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const override;

private:
    void start_behaviour(Thinker& thinker, const Choice& choice) const;
};

} // namespace mindstack
