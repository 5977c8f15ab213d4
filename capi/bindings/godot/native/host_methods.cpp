// What a script tells the default host: the space, the bodies, their chores, and the lamps.
#include "binder.hpp"

namespace mindstack::godot {
namespace {

void bind_space() {
    bind("set_space", [](Runtime& runtime, bool is_2d, Rid physics, Rid navigation, std::uint32_t layers, Any ray) {
        if (is_2d != runtime.stage.space.is_2d() && !runtime.stage.bodies.empty())
            throw std::logic_error("a world cannot change between 2D and 3D while it has agents");
        runtime.stage.space.set_up({is_2d, physics, navigation, layers, ray});
    });
    bind("set_budgets", [](Runtime& runtime, std::uint32_t queries, std::uint32_t paths) {
        runtime.require_idle();
        check(mst_world_set_query_budget(runtime.world(), queries));
        runtime.motion.path_budget = std::max(paths, 1U);
    });
    bind("set_ambience", [](Runtime& runtime, float light, float through_walls) {
        runtime.perception.ambient_light = std::clamp(light, 0.0F, 1.0F);
        runtime.perception.through_walls = std::clamp(through_walls, 0.0F, 1.0F);
    });
    bind("clear_lamps", [](Runtime& runtime) { runtime.perception.lamps.clear(); });
    // A negative range is the sun's.
    bind("add_lamp", [](Runtime& runtime, Vec3 position, Vec3 direction, float range, float cone_cosine, float energy,
                        bool casts_shadows) {
        runtime.perception.lamps.push_back(
            {position, direction, range < 0 ? INFINITY : range, cone_cosine, energy, casts_shadows});
    });
    bind("light_at", [](Runtime& runtime, Vec3 place) { return runtime.perception.light_at(place, 0); });
    bind("has_missed_the_mesh", [](Runtime& runtime) { return runtime.stage.space.has_missed_the_mesh(); });
}

void bind_bodies() {
    bind("add_body", [](Runtime& runtime, mst_agent agent, ObjectId node, float feet, Vec3 facing) {
        runtime.require_idle();
        if (!runtime.stage.space.can_place(find_object(node))) throw std::invalid_argument("the node cannot be a body");
        Body& body = runtime.stage.add(agent, node);
        body.feet = feet;
        body.facing = facing;
        body.heading = heading_of(facing);
        if (const std::optional<Pose> pose = runtime.stage.space.pose_of(node))
            body.position = raised(pose->origin, feet);
    });
    bind("set_gait", [](Runtime& runtime, mst_agent agent, float walk_speed, float run_speed, float degrees_a_second,
                        bool slides, bool falls_when_idle, bool turns_node, float front) {
        Body& body = runtime.body_of(agent);
        const bool is_character = runtime.stage.space.can_slide(find_object(body.node));
        body.gait = {std::max(walk_speed, 0.0F),
                     std::max(run_speed, 0.0F),
                     std::max(degrees_a_second, 1.0F) * radians_per_degree,
                     slides && is_character,
                     falls_when_idle,
                     turns_node,
                     front,
                     turns_node && !is_character};
    });
    bind("set_visibility", [](Runtime& runtime, mst_agent agent, float height, float light_interval, float exposure) {
        Body& body = runtime.body_of(agent);
        body.height = height;
        body.exposure = std::clamp(exposure, 0.0F, 1.0F);
        if (light_interval == body.light_interval) return;
        body.light_interval = light_interval;
        // Bodies take their turns in different frames.
        constexpr std::uint64_t phases = 16;
        body.until_light = light_interval * static_cast<float>(agent % phases) / phases;
        body.illumination = light_interval > 0 ? runtime.perception.light_on(body) : 1;
    });
    bind("get_light", [](Runtime& runtime, mst_agent agent) {
        return runtime.body_of(agent).illumination * runtime.body_of(agent).exposure;
    });
    bind("get_velocity", [](Runtime& runtime, mst_agent agent) { return runtime.body_of(agent).velocity; });
    bind("get_heading", [](Runtime& runtime, mst_agent agent) { return direction_of(runtime.body_of(agent).heading); });
    bind("get_gaze", [](Runtime& runtime, mst_agent agent) { return runtime.body_of(agent).facing; });
    bind("get_way", [](Runtime& runtime, mst_agent agent) {
        List corners;
        for (const Chore& chore : runtime.body_of(agent).chores)
            for (std::size_t at = chore.way.next; at < chore.way.corners.size(); ++at)
                corners.emplace_back(chore.way.corners[at]);
        return corners;
    });
    bind("can_touch", [](Runtime& runtime, mst_agent agent, mst_agent target, float metres) {
        const Vec3 from = runtime.body_of(agent).position, to = runtime.body_of(target).position;
        return length(to - from) <= runtime.stage.units(metres) && runtime.stage.is_open_between(from, to, target);
    });
}

void bind_chores() {
    bind("start_chore", [](Runtime& runtime, mst_agent agent, mst_task task, std::uint64_t work, mst_agent subject,
                           Vec3 goal, float number) {
        runtime.require_idle();
        if (work > static_cast<std::uint64_t>(Work::wait)) throw std::invalid_argument("there is no such work");
        runtime.body_of(agent).chores.push_back({task, static_cast<Work>(work), subject, goal, number});
    });
    bind("suspend_chore", [](Runtime& runtime, mst_agent agent, mst_task task, bool is_suspended) {
        for (Chore& chore : runtime.body_of(agent).chores)
            if (chore.task == task) chore.is_suspended = is_suspended;
    });
    bind("stop_chore", [](Runtime& runtime, mst_agent agent, mst_task task) {
        runtime.require_idle();
        if (Body* const body = runtime.stage.find(agent))
            std::erase_if(body->chores, [&](const Chore& chore) { return chore.task == task; });
    });
    bind("finish_task", [](Runtime& runtime, mst_task task, bool has_succeeded) {
        check(mst_world_finish_task(runtime.world(), task, has_succeeded ? MST_OUTCOME_SUCCEEDED : MST_OUTCOME_FAILED));
    });
}

} // namespace

void bind_host() {
    bind_space();
    bind_bodies();
    bind_chores();
}

} // namespace mindstack::godot
