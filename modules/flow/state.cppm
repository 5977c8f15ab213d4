export module mindstack.flow:state;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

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
};

} // namespace mindstack
