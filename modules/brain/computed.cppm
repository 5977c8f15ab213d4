export module mindstack.brain:computed;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;
import mindstack.expressions;
import :definition;
import :scorer;

export namespace mindstack {

/// Gives the scorer what it cannot read from the columns: host inputs, expressions, cooldowns and room for claims.
class WorldInputs final : public HostInputs, public ComputedInputs {
public:
    inline explicit WorldInputs(Thinker& thinker) : thinker_(thinker) {}

    /// How the agents that are scored from now on read themselves.
    inline void set_view(OwnView view) { view_ = view; }

    void evaluate(std::uint32_t input, std::span<const Slot> agents, std::span<const Slot> targets,
                  std::span<float> out) override;
    void read(const Factor& factor, const OptionRows& options, std::span<float> out) override;
    std::string why_it_vetoes(const Factor& factor, const OptionRows& option) override;
    Stance stance(Slot own, Slot other) override;
    /// Adds a trace record if the `when` of the running option is not true.
    void trace_veto(const CompiledBrain& brain, const ScoreRequest& request);

private:
    Asker asker_of(const Factor& factor, const OptionRows& options, std::size_t at) const;
    /// When the option may next be chosen; nothing if it may now.
    std::optional<double> end_of_cooldown(const OptionRows& options, std::size_t at) const;
    bool can_claim(const OptionRows& options, std::size_t at) const;

    Thinker& thinker_;
    OwnView view_ = OwnView::columns;
    std::vector<Asker> askers_;
    std::vector<double> stack_;
};

} // namespace mindstack
