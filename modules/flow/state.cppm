export module mindstack.flow:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

namespace mindstack {

/// The Frame of a Flow. `F` is Frame or const Frame.
template <class F>
class FlowFrame {
public:
    explicit FlowFrame(F& frame) : frame_(frame) {}

    /// The State that it is running, as its place in the Blueprint.
    auto& child() const { return frame_.own_words[0]; }

private:
    F& frame_;
};

/// A State that runs its children one after another, choosing each by the outcome of the last.
class Flow final : public StateType {
public:
    struct Row {
        std::uint32_t child = 0;
        Symbol outcome;
        std::uint32_t next = no_index; ///< `no_index` ends the Flow, with `ending`.
        Symbol ending;
        Symbol where;
    };
    std::uint32_t start = 0;
    std::vector<Row> rows;

    void enter(Thinker& thinker) const override;
    bool think(Thinker& thinker) const override;
    void resume(Thinker& thinker, Symbol outcome) const override;

    void save(FieldWriter& fields, const Blueprint& blueprint, const Chunk& chunk, const Frame& frame) const override;
    bool load(FieldReader& fields, const Blueprint& blueprint, Chunk& chunk, Frame& frame) const override;
    std::string_view title() const override;
    void describe(const Blueprint& blueprint, const Chunk& chunk, const Frame& frame, StateInfo& info) const override;
};

} // namespace mindstack
