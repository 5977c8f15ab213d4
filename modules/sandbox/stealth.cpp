module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :fixtures;
import :parts;

// What bodies do with doors, lamps and hiding places, and to those whom they creep up on.
namespace mindstack::sandbox {

void Stage::tend_fixtures() {
    if (scene.map.fixtures().empty()) return;
    for (const Body& body : bodies)
        if (!body.is_fixture()) fixtures_.note_body(world.position(body.agent));
    fixtures_.tend();
}

void Stage::bind_fixtures() {
    std::vector<AgentId> agents(scene.map.fixtures().size(), AgentId::none);
    for (const Body& body : bodies)
        if (body.is_fixture()) agents[body.role->fixture] = body.agent;
    fixtures_.bind(std::move(agents));
}

void Stage::pass_doors(const Body& body, const Chore& chore, Vec3 from, Vec3 to) {
    constexpr double carelessness = 0.25;
    // One who runs on a task does not stop to shut a door that it finds ajar.
    if (!chore.is_scripted() && chore.work == Work::run) return;
    doors_passed_.clear();
    scene.map.doors_passed(from, to, doors_passed_);
    for (const std::uint32_t fixture : doors_passed_) {
        const AgentId door = fixtures_.agent_of(fixture);
        if (!world.is_alive(door)) continue;
        const bool is_left_open = chore.is_scripted() && (body.role->leaves_doors_open ||
                                                          (is_prowling(body) && random_.fraction() < carelessness));
        if (is_left_open == world.has_tag(door, tag::ajar)) continue;
        world.set_tag(door, tag::ajar, is_left_open);
        tell_of_deed(body, is_left_open ? "left {target} open" : "shut {target}", door);
    }
}

/// `{target}` stands for the other's name.
void Stage::tell_of_deed(const Body& body, std::string_view wording, AgentId other) {
    if (const Body* const target = body_of(other))
        narrator.tell_of_deed(world.time(), body.name, wording, *target, world.position(other));
}

/// The chore of going to a hiding place or a lamp.
Chore Stage::visit(Work work, std::uint32_t fixture) const {
    return {.work = work,
            .subject = work == Work::douse ? fixtures_.agent_of(fixture) : AgentId::none,
            .goal = scene.map.fixtures()[fixture].place};
}

void Stage::hide(Body& body) {
    if (body.hides_at) return;
    body.hides_at = world.position(body.agent);
    world.set_tag(body.agent, tag::hidden);
    narrator.tell_of_deed(world.time(), body.name, "hid", body, *body.hides_at);
}

void Stage::stop_hiding(Body& body) {
    if (!std::exchange(body.hides_at, std::nullopt)) return;
    world.set_tag(body.agent, tag::hidden, false);
    world.set_light(body.agent, scene.map.light_at(world.position(body.agent)));
}

void Stage::inspect(const Body& searcher, Vec3 place) {
    for (Body& other : bodies) {
        if (!other.hides_at || &other == &searcher || !world.is_alive(other.agent) || !world.is_alive(searcher.agent) ||
            scene.map.fixture_at(*other.hides_at) != scene.map.fixture_at(place))
            continue;
        stop_hiding(other);
        tell_of_deed(searcher, "found {target} hiding", other.agent);
        world.raise_stimulus(searcher.agent, "touch", {.subject = other.agent});
    }
}

TaskStatus Stage::work_on_fixture(const Body& body, const Chore& chore) {
    if (!is_in_reach(body, chore.goal)) return TaskStatus::failed;
    if (chore.work == Work::inspect) {
        inspect(body, chore.goal);
    } else if (const Name amiss = chore.work == Work::close ? tag::ajar : tag::dark;
               world.has_tag(chore.subject, amiss)) {
        world.set_tag(chore.subject, amiss, false);
        tell_of_deed(body, chore.work == Work::close ? "shut {target}" : "lit {target} again", chore.subject);
    }
    return TaskStatus::succeeded;
}

/// What a body does at the end of its way.
TaskStatus Stage::arrive(Body& body, Chore& chore) {
    if (chore.work == Work::hide || chore.work == Work::dive) {
        hide(body);
        if (!is_prowling(body)) return TaskStatus::succeeded;
        chore = stay_hidden();
        return TaskStatus::running;
    }
    if (chore.work == Work::douse && world.is_alive(chore.subject) && !world.has_tag(chore.subject, tag::dark)) {
        world.set_tag(chore.subject, tag::dark);
        tell_of_deed(body, "put out {target}", chore.subject);
    } else if (is_ambush(chore.work)) {
        const bool kills = chore.work == Work::kill;
        tell_of_deed(body, kills ? "killed {target}" : "knocked out {target}", chore.subject);
        if (is_prowling(body)) put_off_ambush(body);
        world.send_priority(chore.subject, kills ? "DIED" : "KNOCKED_OUT", {.sender = body.agent});
    }
    return TaskStatus::succeeded;
}

} // namespace mindstack::sandbox
