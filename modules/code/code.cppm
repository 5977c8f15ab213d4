export module mindstack.code;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// The Frame of a CodeState. `F` is Frame or const Frame.
template <class F>
class CodeFrame {
public:
    explicit CodeFrame(F& frame) : frame_(frame) {}

    /// Its place in the factory's ObjectPool; `no_index` if it could not be made.
    auto& object() const { return frame_.own_words[0]; }

private:
    F& frame_;
};

/// The kind of State that is written in code: each Frame has an object of the user's State class.
class CodeState final : public StateType {
public:
    std::uint32_t factory = 0;
    CommandList batched; ///< A batched State's think is one batched command. It is empty for any other.

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    const CommandList* start_list(Chunk& chunk, Frame& frame, double now) const override;
    void suspend(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;
    void exit(Thinker& thinker) const override;
    void on_message(Thinker& thinker, const Message& message) const override;
    void on_task_finished(Thinker& thinker, const TaskResult& result) const override;
    void on_stimulus(Thinker& thinker, Sense sense, const Stimulus& stimulus) const override;
    void on_claim(Thinker& thinker, const Message& message, Symbol purpose) const override;
    bool child_goes_on(Thinker& thinker) const override;
    void release(Chunk& chunk, Frame& frame) const override;
    void shift_origin(Chunk& chunk, Frame& frame, Vec3 offset) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    std::string_view title() const override;
};

/// Where the object of an agent's top State lies, so that a tick can fetch it early. Null if that is no CodeState.
const void* code_state_object(Storage& storage, Slot slot);

} // namespace mindstack
