export module mindstack.mind:ties;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.chunks;
import :state;
import :storage;

// An agent's blackboard, relations and cooldowns. Only that agent may read them while agents think.
export namespace mindstack {

/// What an entry holds, with a removed agent read as its last place.
Recollection recollection_of(const Storage& storage, Recollection held);
Recollection recall(const Storage& storage, Slot slot, Symbol entry);
/// Keeps the place of an agent that is being removed, for the blackboards that may hold it.
void note_departure(Storage& storage, Slot slot);
/// Writes those places into the blackboards. When this is done changes no result.
void settle_departures(Storage& storage);

/// 0 if there is none. The empty name gives a stance, as a Relation holds it.
float relation_of(const Storage& storage, Slot slot, AgentId other, Symbol name);
/// Sets the number of a live agent about another. False if the first has no room for it.
bool write_relation(Storage& storage, Slot slot, const Relation& relation);
/// What a Relation holds for a stance, or for the want of one.
constexpr float as_relation(std::optional<Stance> stance) { return stance ? static_cast<float>(*stance) + 1 : 0; }

/// Whether a Rest is still in force.
bool is_in_force(const Storage& storage, const Rest& rest);
/// When the Rest of that part, with that target or else with all, is over; nothing if it has none in force.
std::optional<double> end_of_rest(const Storage& storage, Slot slot, Symbol state, Symbol part,
                                  std::optional<AgentId> target);

/// Writes those of the Thinker's agent.
class Ties {
public:
    inline explicit Ties(Thinker& thinker) : thinker_(thinker) {}

    /// With neither a live agent nor a position, it clears the entry.
    void remember(Symbol entry, AgentId agent, const std::optional<Vec3>& position);
    // These two do nothing if the other has been removed.
    void set_relation(AgentId other, Symbol name, double number);
    /// An agent that becomes a friend is no longer the enemy.
    void set_stance(AgentId other, std::optional<Stance> stance);
    /// Rests a part of a State, or with no State a line of speech. If too many rest, the first to end does so now.
    void rest(Symbol state, Symbol part, std::optional<AgentId> target, double seconds);
    /// For an agent that is being removed.
    void clear();

private:
    bool write(const Relation& relation);

    Thinker& thinker_;
};

} // namespace mindstack
