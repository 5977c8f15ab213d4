module mindstack.sandbox:fixtures;

import mindstack.std;
import mindstack.core;
import mindstack.sandbox;
import :map;

namespace mindstack::sandbox {

namespace tag {
inline constexpr Name door = "Door", lamp = "Lamp", hiding_place = "HidingPlace", stair = "Stair", exit = "Exit";
inline constexpr Name open = "Open", ajar = "Ajar", dark = "Dark", hidden = "Hidden";
} // namespace tag

/// The agents that stand for a map's doors, lamps, hiding places and stairs. Their tags are all their state, so the
/// World saves it, and the user may change it. The Map only follows.
class Fixtures {
public:
    Fixtures(World& world, Map& map) : world_(world), map_(map) {}

    /// `agents` has one for each of the map's fixtures; none for one that has been removed.
    void bind(std::vector<AgentId> agents);
    AgentId agent_of(std::uint32_t fixture) const { return agents_[fixture]; }
    /// Says that a body stands there, until the next `tend`. A door is open while one stands in it.
    void note_body(Vec3 place);
    /// Opens and shuts the doors, and brings the map's light up to date.
    void tend();

private:
    void tend_door(std::uint32_t door);
    bool is_lit(std::uint32_t lamp) const;

    World& world_;
    Map& map_;
    std::vector<AgentId> agents_;
    std::vector<std::uint32_t> occupied_;
    bool is_light_stale_ = false; ///< That of the agents, which a load or a rollback may have left behind their tags.
};

} // namespace mindstack::sandbox
