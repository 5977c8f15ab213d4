module mindstack.sandbox:scene;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.library;
import mindstack.sandbox;
import :map;

// A scene, as it has been read from its definition.
namespace mindstack::sandbox {

/// A number, or a range from which each run draws one.
struct Spread {
    double lowest = 0, highest = 0;

    double draw(Random& random) const { return lowest + (highest - lowest) * random.fraction(); }
};

/// Those up to `leave` need an actor.
enum class Verb : std::uint8_t {
    walk,
    run,
    sneak,
    face,
    wait,
    until,
    hide,
    douse,
    knock_out,
    kill,
    prowl,
    leave,
    sound,
    post,
    stimulus,
    remove,
    say
};

/// One step of a script, or a timed event.
struct Step {
    Verb verb = Verb::say;
    double time = 0; ///< Of an event.
    std::optional<Vec3> place;
    Spread seconds;
    float loudness = 0;
    std::string name;                 ///< A sound's or stimulus's kind, or a message.
    std::vector<std::string> actors;  ///< Sorted.
    std::string subject;              ///< The actor that a message or a stimulus is about, or an ambush's victim.
    std::uint32_t fixture = no_index; ///< The hiding place or the lamp.
    std::string say;
    std::string where;
};

/// A point of a route. Unlike a WaypointInfo, it owns its text.
struct RouteItem {
    Vec3 place;
    std::optional<double> wait, facing;
    std::string action;
};

/// What the sandbox needs to play an agent. The defaults serve those that the scene does not name.
struct Role {
    std::string archetype, faction;
    std::vector<std::string> tags;
    std::vector<std::pair<std::string, Spread>> values;
    std::vector<std::pair<std::string, float>> needs;
    std::vector<RouteItem> route;
    Vec3 place;
    double scatter = 0, facing = 0, enters_at = 0;
    double walk_speed = 1.4, run_speed = 3.5, turn_rate = 270, reach = 2;
    float footsteps = 0;
    std::uint32_t health = 0; ///< 0 if no hit can catch it.
    std::vector<Step> script, when_spotted;
    bool repeats = false;
    bool is_portable = false;
    bool turns_back = false;
    bool leaves_doors_open = false;
    std::uint32_t fixture = no_index; ///< Its place among the map's, if it stands for one.
};

struct Actor {
    std::string name;
    std::shared_ptr<const Role> role;
};

struct Scene {
    std::string name, description;
    double seconds = 0, tick_length = 0;
    Rules rules = Rules::standard;
    Map map;
    float wall_muffling = 0, door_muffling = 0, floor_muffling = 0;
    bool sounds_from_openings = false;
    bool path_queries = true;
    std::uint32_t query_budget = 0;
    std::vector<std::pair<plist::Mention, double>> world_values;
    std::set<std::string, std::less<>> waypoint_actions;
    std::vector<std::pair<std::string, Vec3>> places;
    std::vector<Actor> actors;
    std::set<std::string> actor_names;
    std::map<std::string, std::shared_ptr<const Role>, std::less<>> spawned; ///< By archetype.
    std::vector<Step> events;                                                ///< By time.
    std::map<std::string, std::string, std::less<>> phrases;
    double retell_after = 0;
};

Scene read_scene(const Definitions& library, const std::string& name);

/// As a scene would write it: (x, y), or (x, y, floor) if there are several floors.
std::string describe_place(const Map& map, Vec3 place);

using Places = std::map<std::string, Vec3>;
/// Adds the map's marks to `marks`. After a mistake it gives open space.
Map read_map(const plist::Fields& fields, Places& marks, Diagnostics& found);

} // namespace mindstack::sandbox
