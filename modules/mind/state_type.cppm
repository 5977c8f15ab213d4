export module mindstack.mind:state_type;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

export namespace mindstack {

struct Chunk;
struct Frame;

enum class Sense : std::uint8_t { sight, sight_lost, sound, other };

/// A State's definition. It holds no running state: its hooks work on the Thinker's top Frame.
class StateType {
public:
    StateKind kind = StateKind::code;
    Symbol name;
    Symbol where;
    bool checks_alert_level = false;

    virtual ~StateType();
    virtual void enter(Thinker& thinker) const = 0;
    /// Returns whether the inbox is to be delivered now.
    virtual bool think(Thinker& thinker) const = 0;
    virtual void suspend(Thinker& thinker) const;
    virtual void resume(Thinker& thinker, Symbol outcome) const;
    virtual void exit(Thinker& thinker) const;
    /// For a State that is written as handlers: runs that of "MESSAGE qualifier" or else that of "MESSAGE".
    virtual void dispatch(Thinker& thinker, Symbol message, Symbol qualifier) const;
    // Unless overridden, these three dispatch, after the default reaction to a stimulus.
    virtual void on_message(Thinker& thinker, const Message& message) const;
    virtual void on_task_finished(Thinker& thinker, const TaskResult& result) const;
    virtual void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const;
    /// Frees what an entered Frame holds, without running hooks.
    virtual void release(Chunk& chunk, Frame& frame) const;
};

class CodeState final : public StateType {
public:
    std::uint32_t factory = 0;

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void suspend(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;
    void exit(Thinker& thinker) const override;
    void on_message(Thinker& thinker, const Message& message) const override;
    void on_task_finished(Thinker& thinker, const TaskResult& result) const override;
    void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const override;
    void release(Chunk& chunk, Frame& frame) const override;
};

} // namespace mindstack
