module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import :map;
import :scene;
import :fixtures;
import :parts;

// A body that a player steers. Its order is a chore, so it is saved as the others are.
namespace mindstack::sandbox {
namespace {

/// In tiles: how near to a wall it may come, and how far to the side it finds an opening by itself.
constexpr double margin = 0.2;
constexpr std::array<float, 6> sidesteps{0.2F, -0.2F, 0.4F, -0.4F, 0.6F, -0.6F};
/// In the order of `ActorPace`.
constexpr std::array<Work, 3> paces{Work::walk, Work::run, Work::sneak};

/// Where a stride ends. It slides along a wall, and edges into a doorway that it has only just missed.
Vec3 slide(const Map& map, Vec3 here, Vec3 stride) {
    // One that was put nearer to a wall than the margin must be able to get away from it.
    const double room = map.is_passable(here, here, margin) ? margin : 0;
    for (const Vec3 part : {stride, Vec3{stride.x, 0, 0}, Vec3{0, stride.y, 0}})
        if (part != Vec3{} && map.is_passable(here, here + part, room)) return here + part;
    for (const float tiles : sidesteps) {
        const Vec3 aside = normalized({-stride.y, stride.x, 0}) * (tiles * map.tile_size());
        if (map.is_passable(here, here + aside, room) && map.is_passable(here + aside, here + aside + stride, room))
            return here + aside * std::min(1.0F, length(stride) / length(aside));
    }
    return here;
}

Vec3 one_floor_from(const Map& map, Vec3 place, int floors_up) {
    return {place.x, place.y, static_cast<float>(map.floor_of(place) + floors_up) * map.storey_height()};
}

} // namespace

Body& Stage::steerable(AgentId agent) {
    world.gate().storage().agents.checked_slot(agent);
    if (body_of(agent) == nullptr) match_bodies_to_agents();
    Body& body = *body_of(agent);
    if (body.is_fixture()) throw Error(ErrorCode::invalid_argument, cat(body.name, " is a fixture, and cannot move"));
    return body;
}

void Stage::steer(Body& body, Vec3 direction, ActorPace pace) {
    const double size = std::sqrt(double{direction.x} * direction.x + double{direction.y} * direction.y);
    const auto share = [&](float part) { return static_cast<float>(part / std::max(size, 1.0)); };
    if (!body.is_steered()) break_off_script(body);
    // An action gives way to a move, but nobody stops on a stair.
    const bool drops_action = size > 0 && !scene.map.is_on_stair(world.position(body.agent));
    std::erase_if(body.chores, [&](const Chore& it) { return it.is_order() || (drops_action && it.is_scripted()); });
    body.chores.insert(
        body.chores.begin(),
        {.work = Work::obey, .goal = {share(direction.x), share(direction.y), 0}, .number = static_cast<double>(pace)});
}

void Stage::obey(Body& body) {
    const Vec3 here = world.position(body.agent);
    const bool is_in_action = std::ranges::count_if(body.chores, &Chore::is_scripted) > 1;
    if (is_in_action) return;
    if (scene.map.is_on_stair(here))
        return body.chores.push_back({.work = Work::walk, .goal = one_floor_from(scene.map, here, 1)});
    const Chore& order = body.chores.front();
    const Chore going{.work = paces.at(static_cast<std::size_t>(order.number))};
    const Vec3 stride = order.goal * static_cast<float>(speed_of(*body.role, going.work) * scene.tick_length);
    if (length(stride) > 0) take_stride(body, going, {slide(scene.map, here, stride), normalized(stride)});
}

/// The nearest thing in reach that there is something to do with.
std::pair<ActorAction, Chore> Stage::action_at_hand(const Body& body) {
    std::pair<ActorAction, Chore> best;
    const Vec3 here = world.position(body.agent);
    if (body.hides_at || scene.map.is_on_stair(here)) return best;
    double nearest = infinity;
    for (const Body& other : bodies) {
        if (&other == &body || !world.is_alive(other.agent)) continue;
        const Vec3 there = world.position(other.agent);
        if (distance(here, there) >= nearest || !is_in_reach(body, there)) continue;
        if (const auto found = action_on(body, other); found.first != ActorAction::none)
            std::tie(best, nearest) = std::pair(found, distance(here, there));
    }
    return best;
}

std::pair<ActorAction, Chore> Stage::action_on(const Body& body, const Body& other) {
    if (!other.is_fixture()) {
        const auto& storage = world.gate().storage();
        const Archetype& kind = storage.archetype_of(storage.agents.checked_slot(other.agent));
        if (kind.interrupt_of(Symbol::of("KNOCKED_OUT")) == nullptr || !can_be_ambushed(other, body)) return {};
        return {ActorAction::knock_out, {.work = Work::knock_out, .subject = other.agent, .number = body.role->reach}};
    }
    const Fixture& fixture = scene.map.fixtures()[other.role->fixture];
    if (fixture.kind == FixtureKind::hiding_place) return {ActorAction::hide, visit(Work::hide, other.role->fixture)};
    if (fixture.kind == FixtureKind::lamp && !world.has_tag(other.agent, tag::dark))
        return {ActorAction::douse, visit(Work::douse, other.role->fixture)};
    if (fixture.kind != FixtureKind::stair_foot && fixture.kind != FixtureKind::stair_head) return {};
    const int floors_up = fixture.kind == FixtureKind::stair_foot ? 1 : -1;
    return {ActorAction::climb, {.work = Work::walk, .goal = one_floor_from(scene.map, fixture.place, floors_up)}};
}

} // namespace mindstack::sandbox
