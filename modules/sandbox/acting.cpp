module mindstack.sandbox;

import mindstack.std;
import mindstack.core;
import :map;
import :scene;
import :parts;

// What bodies do in a tick: their scripts, and the host tasks that their Minds asked for.
namespace mindstack::sandbox {
namespace {

constexpr double wind_up = 0.3, footstep_interval = 0.4;
/// Seconds: to look into a hiding place, to shut a door or light a lamp, and before an ambush is given up.
constexpr double inspection_time = 1, handling_time = 0.5, longest_ambush = 30;

} // namespace

void Stage::act(Body& body) {
    const Role& role = *body.role;
    body.is_steered() ? obey(body) : play_script(body);
    // Of several chores that would move it, the latest does.
    bool moved = false;
    for (std::size_t at = body.chores.size(); at-- > 0 && world.is_alive(body.agent);) {
        Chore& chore = body.chores[at];
        if (chore.suspended || chore.is_order()) continue;
        const TaskStatus status = advance(body, chore, moved);
        if (status == TaskStatus::running) continue;
        const bool succeeded = status == TaskStatus::succeeded;
        if (!chore.is_scripted()) {
            count(succeeded ? Count::tasks_succeeded : Count::tasks_failed);
            world.finish_task(chore.task, succeeded ? TaskOutcome::succeeded : TaskOutcome::failed);
        } else if (!succeeded) {
            report_failed_step(body, chore);
        }
        body.chores.erase(body.chores.begin() + static_cast<std::ptrdiff_t>(at));
    }
    if (!world.is_alive(body.agent)) return;
    for (const auto& [need, rate] : role.needs) {
        const float grown = world.value(body.agent, need) + rate * static_cast<float>(scene.tick_length);
        world.set_value(body.agent, need, std::clamp(grown, 0.0F, 1.0F));
    }
    if (scene.map.is_open_space()) return;
    const Vec3 here = world.position(body.agent);
    if (body.hides_at != here) stop_hiding(body);
    if (const float light = body.hides_at ? 0 : scene.map.light_at(here); light != world.light(body.agent))
        world.set_light(body.agent, light);
}

void Stage::report_failed_step(const Body& body, const Chore& chore) {
    if (is_ambush(chore.work)) return tell_of_deed(body, "gave up stalking {target}", chore.subject);
    count(Count::warnings);
    narrator.complain(
        world.time(), body.name,
        cat(body.name, " has no way to ", describe_place(scene.map, chore.goal), ", and skips that step"));
}

bool Stage::is_in_reach(const Body& body, Vec3 place) const {
    const Vec3 here = world.position(body.agent);
    return distance(here, place) <= body.role->reach && scene.map.is_clear(here, place);
}

TaskStatus Stage::advance(Body& body, Chore& chore, bool& moved) {
    chore.elapsed += scene.tick_length;
    if (chore.work == Work::pause)
        return chore.elapsed + slack >= chore.number ? TaskStatus::succeeded : TaskStatus::running;
    if (chore.subject != AgentId::none) {
        if (!world.is_alive(chore.subject)) return TaskStatus::failed;
        chore.goal = world.position(chore.subject);
    }
    const auto is_before = [&](double seconds) { return chore.elapsed + slack < seconds; };
    switch (chore.work) {
    case Work::attack:
    case Work::shoot: return is_before(wind_up) ? TaskStatus::running : strike(body, chore);
    case Work::inspect: return is_before(inspection_time) ? TaskStatus::running : work_on_fixture(body, chore);
    case Work::close:
    case Work::relight: return is_before(handling_time) ? TaskStatus::running : work_on_fixture(body, chore);
    case Work::carry: return carry(body, chore);
    default: break;
    }
    if (is_ambush(chore.work) && !is_before(longest_ambush)) return TaskStatus::failed;
    if ((body.is_steered() && !chore.is_scripted()) || std::exchange(moved, true)) return TaskStatus::running;
    const TaskStatus status = travel(body, chore);
    return status == TaskStatus::succeeded ? arrive(body, chore) : status;
}

TaskStatus Stage::travel(Body& body, Chore& chore) {
    Pose pose{world.position(body.agent), world.facing(body.agent)};
    const TaskStatus status = move(scene.map, *body.role, chore, pose, scene.tick_length);
    take_stride(body, chore, pose);
    return status;
}

void Stage::take_stride(Body& body, const Chore& chore, const Pose& pose) {
    const Vec3 start = world.position(body.agent);
    world.set_position(body.agent, pose.position);
    world.set_facing(body.agent, pose.facing);
    if (body.hides_at != pose.position) stop_hiding(body);
    pass_doors(body, chore, start, pose.position);
    const bool is_loud = is_running(chore.work) && body.role->footsteps > 0;
    if (is_loud) body.since_footstep += scene.tick_length;
    if (is_loud && body.since_footstep >= footstep_interval) {
        body.since_footstep = 0;
        world.make_sound(pose.position, body.role->footsteps, body.agent, "footsteps");
    }
}

TaskStatus Stage::strike(const Body& body, const Chore& chore) {
    Body* const victim = body_of(chore.subject);
    if (victim == nullptr) return TaskStatus::failed;
    const bool shoots = chore.work == Work::shoot;
    if (shoots ? victim->hides_at || !scene.map.is_clear(world.position(body.agent), chore.goal)
               : !is_in_reach(body, chore.goal))
        return TaskStatus::failed;
    stop_hiding(*victim);
    count(Count::hits);
    if (++victim->hits_taken >= victim->role->health && victim->role->health > 0) {
        count(Count::catches);
        narrator.tell(world.time(), body.name, cat("brought down ", victim->name));
        world.remove(victim->agent);
    } else {
        narrator.tell(world.time(), body.name, cat(shoots ? "shot " : "hit ", victim->name), {},
                      cat("a hit by ", body.role->archetype));
        world.post(victim->agent, "ATTACKED", {.sender = body.agent, .subject = body.agent});
    }
    return TaskStatus::succeeded;
}

TaskStatus Stage::carry(const Body& body, const Chore& chore) {
    const Vec3 here = world.position(body.agent);
    const bool lifts = chore.elapsed <= scene.tick_length;
    if (chore.subject == AgentId::none || (lifts && !is_in_reach(body, chore.goal))) return TaskStatus::failed;
    world.set_position(chore.subject, here);
    return TaskStatus::running;
}

bool Stage::is_hunted(AgentId agent) const {
    // One that has no ladder, such as the stock enemy, hunts its target.
    for (std::size_t at = 0; at < agents_.size(); ++at)
        if (states_[at].name && world.is_alive(agents_[at]) &&
            (world.memory(agents_[at]).enemy == agent || (states_[at].rung < 0 && states_[at].target == agent &&
                                                          std::ranges::count(world.seen(agents_[at]), agent) != 0)))
            return true;
    return false;
}

/// It comes back to the step that it breaks off. A prowl needs no new start, and ends when it would have.
void Stage::break_off_script(Body& body) {
    const bool was_busy = std::erase_if(body.chores, [](const Chore& it) { return it.is_scripted(); }) != 0;
    std::uint32_t& next = body.spotted ? body.next_spotted_step : body.next_step;
    if (was_busy && next > 0 && (body.spotted || body.prowls_until == 0)) --next;
}

void Stage::play_script(Body& body) {
    const Role& role = *body.role;
    if (!role.when_spotted.empty() && !body.spotted && is_hunted(body.agent)) {
        count(Count::spottings);
        break_off_script(body);
        body.spotted = true;
        body.next_spotted_step = 0;
    }
    // Bounded, since a script that repeats may have no step that takes time.
    for (std::size_t left = role.script.size() + role.when_spotted.size(); left > 0; --left) {
        if (!world.is_alive(body.agent)) return;
        if (body.prowls_until != 0 && !body.spotted) prowl(body);
        if (std::ranges::any_of(body.chores, &Chore::is_scripted)) return;
        body.spotted = body.spotted && body.next_spotted_step < role.when_spotted.size();
        if (role.repeats && body.next_step >= role.script.size()) body.next_step = 0;
        if (body.spotted)
            perform(role.when_spotted[body.next_spotted_step++], &body);
        else if (body.next_step < role.script.size() && body.prowls_until == 0)
            perform(role.script[body.next_step++], &body);
    }
}

void Stage::begin_ambush(const Step& step, Body& body) {
    const AgentId victim = agent_named(step.subject);
    if (victim != AgentId::none)
        return body.chores.push_back({.work = step.verb == Verb::kill ? Work::kill : Work::knock_out,
                                      .subject = victim,
                                      .number = body.role->reach});
    count(Count::warnings);
    narrator.complain(world.time(), body.name, cat(step.subject, " is not there, so ", body.name, " skips that step"),
                      step.where);
}

void Stage::perform(const Step& step, Body* body) {
    if (!step.say.empty()) narrator.tell(world.time(), body != nullptr ? body->name : "", step.say, step.where);
    const AgentId self = body != nullptr ? body->agent : AgentId::none;
    const auto begin = [&](Work work, double seconds = 0) {
        if (body != nullptr)
            body->chores.push_back({.work = work, .goal = step.place.value_or(Vec3{}), .number = seconds});
    };
    switch (step.verb) {
    case Verb::walk: return begin(Work::walk);
    case Verb::run: return begin(Work::run);
    case Verb::sneak: return begin(Work::sneak);
    case Verb::face: return begin(Work::turn);
    case Verb::wait: return begin(Work::pause, step.seconds.draw(random_));
    case Verb::until: return begin(Work::pause, step.seconds.draw(random_) - world.time());
    case Verb::hide: return body->chores.push_back(visit(Work::hide, step.fixture));
    case Verb::douse: return body->chores.push_back(visit(Work::douse, step.fixture));
    case Verb::knock_out:
    case Verb::kill: return begin_ambush(step, *body);
    case Verb::prowl: return begin_prowl(*body, step.seconds.draw(random_));
    case Verb::leave: count(Count::departures); return world.remove(self);
    case Verb::sound: return world.make_sound(step.place.value_or(Vec3{}), step.loudness, AgentId::none, step.name);
    default: return address(step, self);
    }
}

void Stage::address(const Step& step, AgentId sender) {
    const AgentId subject = step.subject.empty() ? AgentId::none : agent_named(step.subject);
    for (const Body& other : bodies) {
        if (!world.is_alive(other.agent) || !std::ranges::binary_search(step.actors, other.name)) continue;
        if (step.verb == Verb::post)
            world.post(other.agent, step.name, {.sender = sender, .subject = subject, .position = step.place});
        if (step.verb == Verb::stimulus)
            world.raise_stimulus(other.agent, step.name, {.subject = subject, .position = step.place});
        if (step.verb == Verb::remove) world.remove(other.agent);
    }
}

} // namespace mindstack::sandbox
