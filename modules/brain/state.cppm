export module mindstack.brain:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import :definition;
import :scorer;

namespace mindstack {

/// The Frame of a Brain. `F` is Frame or const Frame.
template <class F>
class BrainFrame {
public:
    explicit BrainFrame(F& frame) : frame_(frame) {}

    /// The one that is running, or `no_index`.
    auto& behaviour() const { return frame_.own_words[0]; }
    auto& entered_at() const { return frame_.time; }
    /// Not 0 if this tick's Score step made a choice for it, on which it has yet to act.
    auto& has_choice() const { return frame_.own_byte; }
    /// A BrainNode while it supervises, and else `no_index`.
    auto& node() const { return frame_.own_words[1]; }
    /// Not 0 if the behaviour has been chosen, and starts when its claim is granted. With no behaviour, it says that a
    /// reload has taken away the one whose claims are still held.
    auto& awaits_claim() const { return frame_.own_half_word; }

private:
    F& frame_;
};

/// An agent keeps one time at which its activity began. A job may be a Brain too, so the supervisor's is kept here.
struct BrainNode {
    std::uint32_t next = no_index;
    double started_at = 0;
};

template <>
struct KindNode<StateKind::brain> {
    using Node = BrainNode;
};

/// A brain as a State: it acts on what the Score step chose.
class Brain final : public StateType {
public:
    struct Actions {
        Symbol name;
        Symbol where;
        CommandList on_start, on_think, on_stop;
        std::uint32_t job = no_index; ///< The State that it runs.
        Symbol veto;                  ///< What traces give as the cause when its job ends because it is vetoed.
    };

    /// How an agent stood as its think began, which is what the Score step saw.
    struct Basis {
        std::uint32_t running = no_index;
        AgentId enemy = AgentId::none;
        std::size_t writes = 0; ///< How many the outbox held.
        std::uint32_t changes = 0, stance_changes = 0;

        static inline Basis of(Thinker& thinker, const Frame& frame) {
            return {BrainFrame(frame).behaviour(), thinker.faculties().memory.enemy, thinker.outbox().writes.size(),
                    thinker.own().changes(), thinker.own().stance_changes()};
        }
    };

    CompiledBrain compiled;
    std::vector<Actions> behaviours;
    Handlers handlers;

    /// What the scorer needs to know of an agent that has it in `frame`. `last_used` has `history_size` places.
    ScoreRequest request(const Storage& storage, Slot slot, const Frame& frame, std::span<const Slot> neighbors,
                         std::span<double> last_used, bool as_if_stopped = false) const;
    /// Whether the agent is about to hear of an ended task, with a handler that stops its behaviour. That is so common
    /// that it pays to score for it in the batch, and not again alone.
    bool is_about_to_stop(const Storage& storage, Slot slot) const;
    /// Whether a handler or a stimulus has since changed something that the score depends on.
    bool is_outdated(Thinker& thinker, const Frame& frame, const Basis& scored) const;
    /// False if that can never be, while no Brain has a job.
    bool can_be_outdated() const;
    /// Its think, for an agent that has been scored.
    void act(Thinker& thinker, const Decision& choice) const;
    /// Its think while a behaviour's job runs above it. If the choice is another, it is left for `act`.
    bool goes_on_with(Thinker& thinker, const Decision& choice) const;
    /// Whether the running behaviour has yet to reach its `min_duration`.
    bool is_too_soon(const ScoreRequest& request, double now) const;
    void stop_behaviour(Thinker& thinker) const;
    /// What the built-in `stopBehaviour` runs.
    static void stop_by_command(Thinker& thinker, const Instruction& it);

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void go_on(Thinker& thinker, const CommandList& list, std::span<const Instruction> rest) const override;
    void suspend(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;
    void lose_child(Thinker& thinker) const override;
    void on_claim(Thinker& thinker, const Message& message, Symbol purpose) const override;
    void exit(Thinker& thinker) const override;
    void release(Chunk& chunk, Frame& frame) const override;
    bool has_handler(const Frame& frame, Symbol message) const override;
    bool dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    bool needs_faculties() const override;
    Symbol name_of_part(std::uint32_t part) const override;
    std::uint32_t part_with_cooldown(Symbol part) const override;
    std::string_view title() const override;
    void describe(const Blueprint& blueprint, const Chunk& chunk, const Frame& frame, StateInfo& info) const override;
    std::string why(const RunningState& state) const override;

private:
    bool is_running(Thinker& thinker, const Decision& choice) const;
    // An act may pause before each of these two. Its own replies are those that were deferred from `replies` on.
    void think_on(Thinker& thinker, std::size_t replies) const;
    void end_act(Thinker& thinker, std::uint32_t behaviour, std::size_t replies) const;
    /// Pushes the running behaviour's State, after those replies.
    void start_job(Thinker& thinker, std::size_t replies) const;
    void start_behaviour(Thinker& thinker, const Decision& choice) const;
    /// `no_index` if it has none of that name.
    std::uint32_t find_behaviour(Symbol behaviour) const;
};

inline const Brain* brain_in(const Storage& storage, const Frame& frame) {
    const StateType& type = storage.type_of(frame);
    return type.kind == StateKind::brain ? static_cast<const Brain*>(&type) : nullptr;
}

/// The agent's top State, if that is a Brain. The agent has a State.
inline const Brain* top_brain(const Storage& storage, Slot slot) {
    return brain_in(storage, storage.chunk_of(slot).frames[storage.minds[slot].top]);
}

} // namespace mindstack
