export module mindstack.simulation:claims;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

export namespace mindstack {

/// Decides who holds which claim. It runs no hooks: the Commit has the agents that it lists hear of it afterwards.
class ClaimBroker {
public:
    /// Ends the claims that were given up, and answers the rest: the highest score first, and then in agent order.
    void settle(Thinker& thinker);
    /// Ends the claims on an agent that is being removed.
    void lose_target(Thinker& thinker, Slot target);
    /// Makes a claim that no State owns, at once. False if the target has no room. The holder has room for it.
    static bool claim_for_host(Thinker& thinker, AgentId target, Symbol purpose);

    inline bool has_news() const { return !told_.empty(); }
    /// The agents that have news, some perhaps twice. Valid until the next call.
    std::span<const AgentId> take_news();

private:
    void answer(Thinker& thinker, const ClaimChange& asked);

    std::vector<const ClaimChange*> order_;
    std::vector<AgentId> told_, telling_;
};

} // namespace mindstack
