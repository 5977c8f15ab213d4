export module mindstack.mind:alert;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :state;

export namespace mindstack {

/// Moves the Thinker's agent up and down its ladder, and keeps what it remembers of why. The stack follows at the next
/// `Stack::follow_ladder`.
class Alert {
public:
    inline explicit Alert(Thinker& thinker) : thinker_(thinker) {}

    /// Sets the level and the index, and neither the dead time nor a grace period.
    void write_level(double level);
    void set_level(double level);
    void raise_to(double level);
    void add(double amount, AgentId source);
    /// Puts off decay until so many seconds from now.
    void hold(double seconds);
    /// Also forgets an enemy that has been removed or has an ignored tag, or towards which the agent's stance has
    /// become friendlier.
    void decay();
    /// Whether the level will decay, and end the agent's incident as it does.
    bool will_calm_down();

    void set_enemy(AgentId enemy);
    void set_cause(const Stimulus& stimulus);
    /// The default reaction to a stimulus.
    void react(const Stimulus& stimulus);

private:
    void note_rise(AgentId source, double amount);
    void review_enemy();

    Thinker& thinker_;
};

} // namespace mindstack
