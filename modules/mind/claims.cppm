export module mindstack.mind:claims;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :state;
import :storage;

// An agent's own side of its claims. The Commit grants them; see simulation/claims.cpp.
export namespace mindstack {

// In these, the empty purpose stands for any.
/// The claims that are held on a live agent.
std::span<const Hold> holds_on(const Storage& storage, Slot target, Symbol purpose);
/// How many of them are not `asker`'s.
std::uint32_t claims_of_others(const Storage& storage, Slot target, Symbol purpose, Slot asker);
bool holds_claim(const Storage& storage, Slot holder, AgentId target, Symbol purpose);

/// How many may hold a claim on a live agent at a time.
std::uint32_t capacity_of(const Storage& storage, Slot target, Symbol purpose);
/// Whether the target has room for `asker`, going by the last Commit.
bool has_room(const Storage& storage, Slot target, Symbol purpose, Slot asker);
/// Does nothing if it is there already. Not for the Think step.
void add_hold(Storage& storage, Slot target, const Hold& hold);
/// Makes the Mind's `has_open_claims` right.
void note_open_claims(Storage& storage, Slot slot);

/// Makes and ends the claims of the Thinker's agent. An owner is a Frame, or `no_index` for the host.
class Claims {
public:
    inline explicit Claims(Thinker& thinker) : thinker_(thinker) {}

    /// For the top State. False if the agent has too many, and then no answer will come.
    bool ask(AgentId target, Symbol purpose, double score);
    /// Asks for those that came too late for the last Commit.
    void ask_postponed();
    /// The empty purpose, and no target, stand for any.
    void release(std::uint32_t owner, Symbol purpose = {}, AgentId target = AgentId::none);
    /// Tells the top State what has become of one of its claims. False if there is nothing to tell.
    bool deliver_news();

private:
    void send(const Claim& claim, bool is_release);

    Thinker& thinker_;
};

} // namespace mindstack
