export module mindstack.agents:perception;

import mindstack.std;
import mindstack.core;

// An agent's senses, what it notices with them, and what it remembers of that.
export namespace mindstack {

/// Distances are in metres, and angles in degrees.
struct Sight {
    float range = 0; ///< 0 for a blind agent.
    float full_range = 0;
    float field_of_view = 0;
    float cosine = 0; ///< Of half the field of view.
    float acuity = 1;
    float rate = 0; ///< Alert a second, in plain view.
    float eye_height = 0;
    float target_height = 0;  ///< A target is an upright line of this length, from its position.
    float vertical_field = 0; ///< 0 for a round cone.
    float central_field = 0;
    float periphery = 1; ///< What is left of the visibility at the edge of the field.
    float margin = 0;    ///< The fraction by which the range and the fields grow for a target that is in sight.

    /// Whether it is a plain cone from the agent's position, which takes less work.
    inline bool is_plain() const {
        return eye_height == 0 && target_height == 0 && vertical_field == 0 && periphery == 1 && margin == 0;
    }
};

struct Hearing {
    float acuity = 0; ///< 0 for a deaf agent.
    float threshold = 0;
    float factor = 0;
    float maximum = 0;
    bool fades = false;
};

/// How an observer's meter for one target fills and drains. Times are in seconds.
struct AwarenessRules {
    float rate = 0;       ///< A second, in plain view and calm; 0 for an agent that keeps no meters.
    float alert_gain = 0; ///< The rate grows by this many times itself, up to the level at which the agent fights.
    float least_time = 0;
    float hold_time = 0; ///< How long the meter stays as it is once the target is out of sight.
    float drain = 0;     ///< A second.
};

/// A tag that makes a thing worth noticing by sight.
struct Notice {
    std::uint64_t tag = 0; ///< A mask with its one bit.
    Symbol stimulus;
    float range = 0; ///< In metres.
    float least_light = 0;
};

struct StimulusKind {
    float weight = 0;
    double add = 0;
    double raise_to = 0;
    double delay = 0;
    bool makes_enemy = false;
    bool once = false;                                         ///< Each subject is one incident.
    std::vector<std::pair<std::uint32_t, double>> adds_values; ///< Columns, and what is added to each.
};

enum class Sense : std::uint8_t { sight, sight_lost, sound, other };

/// Multipliers for the acuity of one agent's senses, each from 0 to 1,000. A scale of 0 switches that sense off.
struct SenseScales {
    float sight = 1;
    float hearing = 1;

    friend bool operator==(SenseScales, SenseScales) = default;
};
inline constexpr float max_sense_scale = 1e3F;
constexpr bool is_valid(SenseScales scales) {
    return scales.sight >= 0 && scales.sight <= max_sense_scale && scales.hearing >= 0 &&
           scales.hearing <= max_sense_scale;
}

/// How aware an observer is of one target.
struct AwarenessInfo {
    AgentId observer = AgentId::none;
    AgentId target = AgentId::none;
    float level = 0;      ///< From 0 to 1.
    bool is_seen = false; ///< Whether the target is in sight now.
};

/// Something that an agent has seen or heard, or that the host has raised. The fields from `add` to `makes_enemy`
/// describe the default reaction, which `AgentContext::react` applies.
struct Stimulus {
    Symbol kind;                     ///< "sight", "alarm", the kind of a sound, or a kind from the `stimuli` section.
    AgentId subject = AgentId::none; ///< The agent that was noticed, if any.
    Vec3 position;
    IncidentId incident = IncidentId::none;
    /// The amount to add to the alert level. For a sight, it is already scaled by the time since the last think.
    double add = 0;
    double raise_to = 0;      ///< The alert level is raised to at least this.
    float weight = 0;         ///< The stimulus becomes the alert's cause, unless the present cause weighs more.
    bool makes_enemy = false; ///< Whether the subject becomes the agent's enemy.
    bool is_new = true;       ///< It is false for a sight that continues from the last think.
};

/// What an agent remembers about its enemy, the cause of its alert, and its home. All of its States and Tasks share
/// this memory. Times are in seconds on the World's clock.
struct Memory {
    AgentId enemy = AgentId::none;
    Vec3 enemy_position;   ///< The last known position of an enemy. It is kept after the enemy is forgotten.
    double enemy_time = 0; ///< When the enemy's position was last known.
    Symbol cause;          ///< The kind of stimulus behind the alert. It is forgotten when the agent falls to rung 0.
    AgentId cause_subject = AgentId::none;
    Vec3 cause_position;
    float cause_weight = 0;
    double cause_time = 0;
    IncidentId incident = IncidentId::none; ///< The incident that the agent is dealing with.
    /// Where the agent was spawned, if it has a ladder, senses, neighbors or a route. `World::set_home` changes it.
    Vec3 home;
    Vec3 home_facing;
};

/// One entry of an agent's blackboard, which is its named memory. An entry holds an agent, a position, both or neither.
/// If the remembered agent is removed and the entry has no position, the entry keeps that agent's last position.
struct Recollection {
    AgentId agent = AgentId::none;
    std::optional<Vec3> position; ///< In the host's units.
    double time = 0;              ///< When the entry was written, in seconds on the World's clock.

    /// Returns whether the entry holds neither an agent nor a position.
    inline bool empty() const { return agent == AgentId::none && !position; }
};

} // namespace mindstack
