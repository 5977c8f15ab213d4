module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.library;
import :map;
import :scene;
import :fixtures;

namespace mindstack::sandbox {
namespace {

using plist::Fields;
using plist::Mention;
using plist::Value;

constexpr std::size_t max_actors = 100000, max_route = 1024, max_addressed = 1000000;
constexpr plist::Range a_time{.lowest = 0, .highest = 1e9}, a_coordinate{.lowest = -1e6, .highest = 1e6};
constexpr plist::Range a_size{.lowest = 0, .highest = 1e6}, a_rate{.lowest = 0, .highest = 1e6, .above_lowest = true};
constexpr plist::Range decibels{.lowest = 0, .highest = 300};
/// In the order of `Verb`.
constexpr std::array<std::string_view, 17> verbs{"walk",  "run",   "sneak",     "face",   "wait",  "until",
                                                 "hide",  "douse", "knock_out", "kill",   "prowl", "leave",
                                                 "sound", "post",  "stimulus",  "remove", "say"};

struct FixtureLook {
    std::string_view name;
    Name tag;
    bool is_exit = false;
};
/// In the order of `FixtureKind`.
constexpr std::array<FixtureLook, 5> fixture_looks{{{"door", tag::door, true},
                                                    {"lamp", tag::lamp},
                                                    {"hiding place", tag::hiding_place},
                                                    {"stair foot", tag::stair, true},
                                                    {"stair head", tag::stair, true}}};

class SceneReader {
public:
    explicit SceneReader(const Definitions& library) {
        for (const std::string& name : library.names("archetypes")) archetypes_.insert(name);
        for (const auto& kind : state_kinds)
            for (const std::string& name : library.names(kind.section)) archetypes_.insert(name);
        for (const std::string& name : library.names("machines"))
            for (const std::string& other : machine_names(name)) archetypes_.insert(other);
        for (const std::string& name : library.names("stimuli")) stimuli_.insert(name);
    }

    Scene read(const std::string& name, const Value& value) {
        const Fields fields(value, cat("scene '", name, '\''), found_, {"description",
                                                                        "seconds",
                                                                        "ticks_per_second",
                                                                        "rules",
                                                                        "map",
                                                                        "tile_size",
                                                                        "wall_muffling",
                                                                        "places",
                                                                        "actors",
                                                                        "spawned",
                                                                        "events",
                                                                        "phrases",
                                                                        "retell_after",
                                                                        "floors",
                                                                        "storey_height",
                                                                        "lamp_radius",
                                                                        "door_muffling",
                                                                        "floor_muffling",
                                                                        "sounds_from_openings",
                                                                        "path_queries",
                                                                        "query_budget",
                                                                        "world_values"});
        scene_ = {.name = name,
                  .description = fields.name("description").name,
                  .seconds = fields.number("seconds", 60, a_time),
                  .tick_length = 1 / fields.number("ticks_per_second", 30, {.lowest = 1, .highest = 1000}),
                  .rules =
                      fields.choice("rules", {rules_words[0], rules_words[1]}) == 0 ? Rules::standard : Rules::oolite,
                  .wall_muffling = fields.real("wall_muffling", 0.6F, plist::zero_to_one),
                  .door_muffling = fields.real("door_muffling", 0.7F, plist::zero_to_one),
                  .floor_muffling = fields.real("floor_muffling", 0.3F, plist::zero_to_one),
                  .sounds_from_openings = fields.flag("sounds_from_openings", false),
                  .path_queries = fields.flag("path_queries", true),
                  .query_budget = static_cast<std::uint32_t>(fields.number("query_budget", 0, plist::a_count)),
                  .retell_after = fields.number("retell_after", 0, a_time)};
        scene_.map = read_map(fields, places_, found_);
        // Every place would be wrong too.
        found_.throw_if_failed();
        cast_fixtures();
        for (const plist::Entry& entry : fields.entries("world_values"))
            scene_.world_values.emplace_back(Mention{entry.key, entry.where},
                                             plist::read_number(entry.value, cat('\'', entry.key, '\''), found_));
        for (const plist::Entry& entry : fields.entries("places")) {
            scene_.places.emplace_back(entry.key,
                                       place(entry.value, cat("the place '", entry.key, '\'')).value_or(Vec3{}));
            places_[entry.key] = scene_.places.back().second;
        }
        for (const plist::Entry& entry : fields.entries("actors")) name_actors(entry);
        for (const plist::Entry& entry : fields.entries("actors")) {
            const auto role = std::make_shared<const Role>(read_role(entry));
            for (const std::string& actor : groups_[entry.key]) scene_.actors.push_back({actor, role});
        }
        for (const Actor& actor : scene_.actors) scene_.actor_names.insert(actor.name);
        for (const plist::Entry& entry : fields.entries("spawned"))
            scene_.spawned[entry.key] = std::make_shared<const Role>(read_spawned_role(entry));
        std::map<std::pair<double, std::size_t>, Step> events;
        for (const Value& item : fields.items("events")) {
            Step event = read_step(item, true);
            events[{event.time, events.size()}] = event;
        }
        for (auto& entry : events) scene_.events.push_back(std::move(entry.second));
        for (const plist::Entry& entry : fields.entries("phrases"))
            scene_.phrases[entry.key] = entry.value.is_string() && entry.value.text.empty()
                                            ? ""
                                            : plist::read_name(entry.value, "a phrase", found_).name;
        found_.throw_if_failed();
        return std::move(scene_);
    }

private:
    /// Each becomes an actor, and its name is that of a place too. The two ends of a stair share a number.
    void cast_fixtures() {
        std::array<std::size_t, fixture_looks.size()> counts{};
        for (const Fixture& fixture : scene_.map.fixtures()) {
            const auto kind = static_cast<std::size_t>(fixture.kind);
            const FixtureLook& look = fixture_looks.at(kind);
            const std::string name = cat(look.name, ' ', ++counts.at(kind));
            Role role{.tags = {std::string(look.tag.text)},
                      .place = fixture.place,
                      .fixture = static_cast<std::uint32_t>(scene_.actors.size())};
            if (look.is_exit) role.tags.emplace_back(tag::exit.text);
            scene_.actors.push_back({name, std::make_shared<const Role>(std::move(role))});
            groups_[name] = {name};
            places_[name] = fixture.place;
        }
    }

    std::optional<Vec3> place(const Value& value, std::string_view what) {
        if (value.items.size() == 2 || value.items.size() == 3) {
            const auto part = [&](std::size_t axis) {
                return static_cast<float>(
                    plist::read_number(value.items[axis], cat("each of ", what), found_, a_coordinate));
            };
            return Vec3{part(0), part(1), value.items.size() == 3 ? height_of(value.items[2], what) : 0};
        }
        if (value.is_array() || value.is_dictionary()) {
            found_.error(value.where,
                         cat(what, " must be a mark, the name of a place, or (x, y) in metres, perhaps with a floor"));
        } else if (const auto known = places_.find(value.text); known != places_.end()) {
            return known->second;
        } else {
            found_.error(value.where,
                         cat("there is no mark or place '", value.text, '\'',
                             value.text.size() > 1 ? found_.suggestions().among(value.text, places_) : ""));
        }
        return std::nullopt;
    }

    float height_of(const Value& floor, std::string_view what) {
        const auto top = static_cast<double>(std::max<std::size_t>(scene_.map.floors().size(), 1) - 1);
        return static_cast<float>(plist::read_number(floor, cat("the floor of ", what), found_,
                                                     {.lowest = 0, .highest = top, .whole = true})) *
               scene_.map.storey_height();
    }

    Vec3 floor_place(const Value& value, std::string_view what) {
        const auto found = place(value, what);
        if (found && scene_.map.is_wall(*found))
            found_.error(value.where,
                         cat(what, " is inside a wall, or off the map, at ", describe_place(scene_.map, *found)));
        return found.value_or(Vec3{});
    }

    Spread spread(const Value& value, std::string_view what, plist::Range range) {
        const bool is_range = value.items.size() == 2;
        range.lowest = plist::read_number(is_range ? value.items[0] : value, what, found_, range);
        return {range.lowest, is_range ? plist::read_number(value.items[1], what, found_, range) : range.lowest};
    }

    void name_actors(const plist::Entry& entry) {
        const Value *count = entry.value.find("count"), *listed = entry.value.find("names");
        std::vector<std::string> names;
        if (count != nullptr && listed != nullptr) found_.error(count->where, "give 'count' or 'names', not both");
        if (listed != nullptr) {
            for (const Mention& name : plist::read_names(*listed, "'names'", found_)) names.push_back(name.name);
            if (names.size() > max_actors - actor_count_)
                found_.error(listed->where, cat("a scene has at most ", max_actors, " actors"));
        } else if (count != nullptr) {
            const auto room = static_cast<double>(max_actors - actor_count_);
            const double wanted =
                plist::read_number(*count, "'count'", found_, {.lowest = 0, .highest = room, .whole = true});
            while (names.size() < static_cast<std::size_t>(wanted))
                names.push_back(cat(entry.key, ' ', names.size() + 1));
        }
        for (const std::string& name : names) add_group(name, {name}, entry.where);
        if (count == nullptr && listed == nullptr) names = {entry.key};
        actor_count_ = std::min(max_actors, actor_count_ + names.size());
        add_group(entry.key, names, entry.where);
    }

    void add_group(const std::string& name, const std::vector<std::string>& actors, const Location& where) {
        if (!groups_.try_emplace(name, actors).second) found_.error(where, cat("two actors are called '", name, '\''));
    }

    void check_archetype(const Mention& archetype) {
        if (!archetypes_.contains(archetype.name))
            found_.error(archetype.where, cat("there is no archetype or State '", archetype.name, '\'',
                                              found_.suggestions().among(archetype.name, archetypes_)));
    }

    /// The keys that suit an agent however it comes into the scene.
    void read_build(const Fields& fields, Role& role) {
        for (const auto& [key, number, range] : {std::tuple{"walk_speed", &role.walk_speed, a_rate},
                                                 {"run_speed", &role.run_speed, a_rate},
                                                 {"turn_rate", &role.turn_rate, a_rate},
                                                 {"reach", &role.reach, a_size}})
            *number = fields.number(key, *number, range);
        role.footsteps = fields.real("footsteps", 0, decibels);
        role.health = static_cast<std::uint32_t>(fields.number("health", 0, plist::a_count));
        role.is_portable = fields.flag("portable", false);
        for (const plist::Entry& need : fields.entries("needs"))
            role.needs.emplace_back(need.key,
                                    plist::read_number(need.value, cat('\'', need.key, '\''), found_, a_coordinate));
    }

    Role read_spawned_role(const plist::Entry& entry) {
        check_archetype({entry.key, entry.where});
        Role role{.archetype = entry.key};
        read_build(
            Fields(entry.value, cat("spawned '", entry.key, '\''), found_,
                   {"needs", "walk_speed", "run_speed", "turn_rate", "reach", "health", "footsteps", "portable"}),
            role);
        return role;
    }

    Role read_role(const plist::Entry& entry) {
        const std::string what = cat("actor '", entry.key, '\'');
        const Fields fields(entry.value, what, found_,
                            {"archetype",  "at",        "facing",       "count",    "names",      "scatter",
                             "enters_at",  "route",     "tags",         "faction",  "values",     "needs",
                             "walk_speed", "run_speed", "turn_rate",    "reach",    "health",     "footsteps",
                             "script",     "repeat",    "when_spotted", "portable", "turns_back", "leaves_doors_open"});
        const Mention archetype = fields.name("archetype");
        if (archetype) check_archetype(archetype);
        Role role{.archetype = archetype.name, .faction = fields.name("faction").name};
        if (fields.require("at")) role.place = floor_place(*fields.find("at"), what);
        for (const auto& [key, number, range] : {std::tuple{"facing", &role.facing, a_coordinate},
                                                 {"scatter", &role.scatter, a_size},
                                                 {"enters_at", &role.enters_at, a_time}})
            *number = fields.number(key, *number, range);
        read_build(fields, role);
        role.repeats = fields.flag("repeat", false);
        for (const Mention& tag : fields.names("tags")) role.tags.push_back(tag.name);
        for (const plist::Entry& value : fields.entries("values"))
            role.values.emplace_back(value.key, spread(value.value, cat('\'', value.key, '\''), {}));
        role.turns_back = fields.flag("turns_back", false);
        role.leaves_doors_open = fields.flag("leaves_doors_open", false);
        for (const Value& point : fields.items("route")) role.route.push_back(read_route_item(point));
        if (role.route.size() > max_route)
            found_.error(fields.where("route"), cat("a route has at most ", max_route, " points"));
        for (const Value& step : fields.items("script")) role.script.push_back(read_step(step, false));
        for (const Value& step : fields.items("when_spotted"))
            if (role.when_spotted.emplace_back(read_step(step, false)).verb == Verb::prowl)
                found_.error(step.where, "'prowl' belongs in 'script'; a prowler runs by himself when he is spotted");
        return role;
    }

    RouteItem read_route_item(const Value& value) {
        const std::string what = "a point of the route";
        if (!value.is_dictionary()) return {floor_place(value, what)};
        const Fields fields(value, what, found_, {"at", "wait", "facing", "action"});
        RouteItem item{.action = fields.name("action").name};
        if (fields.require("at")) item.place = floor_place(*fields.find("at"), what);
        if (fields.find("wait") != nullptr) item.wait = fields.number("wait", 0, a_time);
        if (fields.find("facing") != nullptr) item.facing = fields.number("facing", 0, a_coordinate);
        if (!item.action.empty()) scene_.waypoint_actions.insert(item.action);
        return item;
    }

    Step read_step(const Value& value, bool is_event) {
        const Fields fields =
            is_event ? Fields(value, "an event", found_,
                              {"time", "sound", "post", "stimulus", "remove", "say", "loudness", "kind", "to", "at",
                               "subject"})
                     : Fields(value, "a step", found_,
                              {"walk",    "run",      "sneak",  "face",      "wait",     "until", "leave", "sound",
                               "post",    "stimulus", "remove", "say",       "loudness", "kind",  "to",    "at",
                               "subject", "hide",     "douse",  "knock_out", "kill",     "prowl"});
        Step step{.say = fields.name("say").name, .where = value.where.brief()};
        if (is_event && fields.require("time")) step.time = fields.number("time", 0, a_time);
        const auto is_given = [&](std::string_view verb) { return fields.find(verb) != nullptr; };
        const auto verb = std::ranges::find_if(verbs, is_given);
        if (verb == verbs.end() || std::ranges::count_if(verbs, is_given) - (is_given("say") ? 1 : 0) > 1) {
            if (value.is_dictionary())
                found_.error(value.where,
                             "this must do one thing, such as 'sound' or 'post', and may 'say' something too");
            return step;
        }
        step.verb = static_cast<Verb>(verb - verbs.begin());
        read_details(fields, *verb, step);
        return step;
    }

    void read_details(const Fields& fields, std::string_view verb, Step& step) {
        const Value& value = *fields.find(verb);
        const std::string what = cat('\'', verb, '\'');
        const bool addresses = step.verb == Verb::post || step.verb == Verb::stimulus;
        for (const auto& [key, fits] : {std::pair{"loudness", step.verb == Verb::sound},
                                        {"kind", step.verb == Verb::sound},
                                        {"to", addresses},
                                        {"at", addresses},
                                        {"subject", addresses}})
            if (!fits && fields.find(key) != nullptr)
                found_.error(fields.where(key), cat('\'', key, "' does not go with ", what));

        if (step.verb <= Verb::sneak) step.place = floor_place(value, cat("the goal of ", what));
        if (step.verb == Verb::face || step.verb == Verb::sound) step.place = place(value, what);
        if (step.verb == Verb::wait || step.verb == Verb::until || step.verb == Verb::prowl)
            step.seconds = spread(value, what, a_time);
        if (step.verb == Verb::hide) step.fixture = fixture_near(value, what, FixtureKind::hiding_place);
        if (step.verb == Verb::douse) step.fixture = fixture_near(value, what, FixtureKind::lamp);
        if (step.verb == Verb::knock_out || step.verb == Verb::kill) step.subject = one_actor(fields.name(verb));
        if (step.verb == Verb::leave && !fields.flag(verb, true)) step.verb = Verb::say;
        if (step.verb == Verb::remove) step.actors = actors(fields.names(verb));
        step.loudness = fields.real("loudness", 50, decibels);
        step.name = fields.name(addresses ? verb : "kind").name;
        if (!addresses) return;
        if (fields.require("to")) step.actors = actors(fields.names("to"));
        step.subject = one_actor(fields.name("subject"));
        if (const Value* at = fields.find("at")) step.place = place(*at, "'at'");
        if (step.verb == Verb::stimulus && !stimuli_.contains(step.name))
            found_.error(value.where, cat("there is no stimulus '", step.name, '\'',
                                          found_.suggestions().among(step.name, stimuli_)));
    }

    std::uint32_t fixture_near(const Value& value, std::string_view what, FixtureKind kind) {
        const auto near = place(value, what);
        const std::uint32_t fixture = near ? scene_.map.fixture_near(*near, kind) : no_index;
        if (near && fixture == no_index)
            found_.error(value.where, cat(what, " needs a ", fixture_looks.at(static_cast<std::size_t>(kind)).name,
                                          ", and there is none on that floor"));
        return fixture;
    }

    std::string one_actor(const Mention& mention) {
        if (!mention) return {};
        const std::vector<std::string> names = actors({mention});
        if (names.size() != 1 && groups_.contains(mention.name))
            found_.error(mention.where, cat('\'', mention.name, "' is ", names.size(), " actors; name one"));
        return names.empty() ? "" : names.front();
    }

    std::vector<std::string> actors(const std::vector<Mention>& mentions) {
        std::vector<std::string> names;
        for (const Mention& mention : mentions) {
            const auto group = groups_.find(mention.name);
            if (group == groups_.end()) {
                found_.error(mention.where, cat("there is no actor '", mention.name, '\'',
                                                found_.suggestions().among(mention.name, groups_)));
                continue;
            }
            const bool had_room = addressed_ <= max_addressed;
            addressed_ += group->second.size();
            if (addressed_ <= max_addressed)
                names.insert(names.end(), group->second.begin(), group->second.end());
            else if (had_room)
                found_.error(mention.where,
                             cat("the steps and events of a scene address at most ", max_addressed, " actors in all"));
        }
        std::ranges::sort(names);
        return names;
    }

    Diagnostics found_;
    Scene scene_;
    std::set<std::string> archetypes_, stimuli_;
    Places places_;
    std::map<std::string, std::vector<std::string>> groups_; ///< Each actor, and each entry that makes several.
    std::size_t actor_count_ = 0;
    std::size_t addressed_ = 0;
};

} // namespace

std::string describe_place(const Map& map, Vec3 place) {
    return cat('(', double{place.x}, ", ", double{place.y}, map.has_storeys() ? cat(", ", map.floor_of(place)) : "",
               ')');
}

Scene read_scene(const Definitions& library, const std::string& name) {
    const std::vector<std::string> names = library.names("scenes");
    const std::string& chosen = name.empty() && names.size() == 1 ? names.front() : name;
    if (const auto value = scene_as_written(library, chosen)) return SceneReader(library).read(chosen, *value);
    if (names.empty()) throw Error(ErrorCode::definition, "there is no scene: no file has a 'scenes' section");
    std::string choices;
    for (const std::string& known : names) choices += cat(choices.empty() ? "" : ", ", known);
    throw Error(ErrorCode::invalid_argument,
                cat(name.empty() ? "there are several scenes" : cat("there is no scene '", name, '\''),
                    "; name one of: ", choices));
}

} // namespace mindstack::sandbox

void mindstack::check_scene(const Definitions& library, const std::string& scene) {
    sandbox::read_scene(library, scene);
}
