export module mindstack.agents:perception;

import mindstack.std;
import mindstack.core;

// What an agent notices, and what it remembers of that.
export namespace mindstack {

/// Something seen, heard or raised by the host, and what the default reaction makes of it.
struct Stimulus {
    Symbol kind; ///< "sight", "alarm", a sound's kind, or a kind from the `stimuli` section.
    AgentId subject = AgentId::none;
    Vec3 position;
    IncidentId incident = IncidentId::none;
    double add = 0;      ///< Added to the alert level. For a sight, already scaled by the time since the last think.
    double raise_to = 0; ///< The alert level is raised to this.
    float weight = 0;    ///< It becomes the alert's cause unless that weighs more.
    bool makes_enemy = false; ///< The subject becomes the enemy.
    bool is_new = true;       ///< False for a sight that goes on from the last think.
};

/// What an agent remembers, shared by its States and Tasks. Times are World seconds.
struct Memory {
    AgentId enemy = AgentId::none;
    Vec3 enemy_position; ///< Where an enemy was last known to be. It outlasts the enemy.
    double enemy_time = 0;
    Symbol cause; ///< The kind of stimulus behind the alert. Forgotten on falling to rung 0.
    AgentId cause_subject = AgentId::none;
    Vec3 cause_position;
    float cause_weight = 0;
    double cause_time = 0;
    IncidentId incident = IncidentId::none; ///< The one that the agent is dealing with.
    Vec3 home;                              ///< Where it was spawned, if it has a ladder, senses, neighbors or a route.
    Vec3 home_facing;
};

/// What an entry of a blackboard holds: an agent, a place, both or neither. When the agent is removed, its last place
/// stays, unless the entry has a place already.
struct Recollection {
    AgentId agent = AgentId::none;
    std::optional<Vec3> position; ///< In the host's units.
    double time = 0;              ///< When it was written, in World seconds.

    inline bool empty() const { return agent == AgentId::none && !position; }
};

} // namespace mindstack
