module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :analysis;

// The rule about tasks that outlast the state which started them.
namespace mindstack::linting {
namespace {

constexpr std::string_view success = words::task_messages[0].text;

/// Follows each task that an ENTER starts through the states that the machine may be in before it ends.
class TaskFollower {
public:
    explicit TaskFollower(Project& project) : project_(project) {}

    void follow(std::uint32_t origin, const Effect& task) {
        std::set<std::uint32_t> seen{origin};
        for (std::vector<std::uint32_t> open{origin}; !open.empty();) {
            const std::uint32_t from = open.back();
            open.pop_back();
            for (const std::uint32_t level : lineage_of(project_, from))
                for (const Handler& handler : project_.nodes[level].handlers) {
                    if (++steps_ > most_steps) return;
                    const std::uint32_t to = carried_to(from, handler, task);
                    if (to == no_index || is_cancelled_on_the_way(origin, to)) continue;
                    const Handler* const hearer = hearer_of(to, task.name);
                    if (hearer != nullptr) check(origin, task, to, *hearer);
                    if (hearer == nullptr && seen.insert(to).second) open.push_back(to);
                }
        }
    }

private:
    static bool cancels(const Handler* handler, const Effect& task) {
        return handler != nullptr && std::ranges::any_of(handler->effects, [&](const Effect& it) {
                   return it.lane == task.lane &&
                          (it.kind == EffectKind::cancels_tasks ||
                           (it.kind == EffectKind::starts_task && &it != &task && it.placement == Placement::replace));
               });
    }

    /// The state that a handler enters while the task may still run, or `no_index`.
    std::uint32_t carried_to(std::uint32_t from, const Handler& handler, const Effect& task) const {
        const Node& node = project_.nodes[from];
        const std::string message = CommandText::split(handler.trigger.name).name;
        // After news of any task, this one may well be over.
        if (std::ranges::count(words::task_messages, message, &Name::text) != 0 || cancels(&handler, task) ||
            cancels(handler_of(node, "EXIT"), task))
            return no_index;
        for (const Step& step : project_.steps_of(node, handler))
            if (step.kind == EffectKind::enters && !step.follows_change) {
                const std::uint32_t to = project_.find_node(node.unit, step.name);
                const Handler* const enter = to != no_index ? handler_of(project_.nodes[to], "ENTER") : nullptr;
                const bool replaces_itself =
                    task.placement == Placement::replace && enter != nullptr &&
                    std::ranges::any_of(enter->effects, [&](auto& it) { return &it == &task; });
                return replaces_itself || cancels(enter, task) ? no_index : to;
            }
        return no_index;
    }

    bool is_cancelled_on_the_way(std::uint32_t origin, std::uint32_t to) const {
        const std::vector<std::uint32_t> kept = lineage_of(project_, to);
        return std::ranges::any_of(lineage_of(project_, origin), [&](std::uint32_t level) {
            return project_.nodes[level].owns_tasks && (level == to || std::ranges::count(kept, level) == 0);
        });
    }

    const Handler* hearer_of(std::uint32_t state, const std::string& task) const {
        for (const std::uint32_t level : lineage_of(project_, state))
            for (const std::string& message : {cat(success, ' ', task), std::string(success)})
                if (const Handler* handler = handler_of(project_.nodes[level], message)) return handler;
        return nullptr;
    }

    /// A state that starts no task for that handler means to hear of the earlier one.
    void check(std::uint32_t origin, const Effect& stale, std::uint32_t state, const Handler& hearer) {
        const Node& node = project_.nodes[state];
        const Handler* const enter = handler_of(node, "ENTER");
        if (enter == nullptr || hearer.is_empty) return;
        for (const Effect& own : enter->effects) {
            // A task that is pushed in the same lane ends before the one that it covers.
            if (own.kind != EffectKind::starts_task || hearer_of(state, own.name) != &hearer ||
                (own.lane == stale.lane && own.placement != Placement::queue))
                continue;
            const std::string& earlier = project_.nodes[origin].name.name;
            return project_.report.warning(
                Rule::stale_task, own.where, enter->label,
                cat("the task '", stale.name, "' of ", earlier, " may still be running, and its end would set off '",
                    hearer.trigger.name, "' too soon; give ", earlier, " 'SETTINGS = { own_tasks = true; }'",
                    own.lane == stale.lane ? ", or use 'switchTask:' here" : ""));
        }
    }

    /// For the whole run, since each task may be followed through every state.
    static constexpr std::size_t most_steps = 200'000;

    Project& project_;
    std::size_t steps_ = 0;
};

} // namespace

void check_lingering_tasks(Project& project) {
    TaskFollower follower(project);
    for (std::uint32_t index = 0; index < project.nodes.size(); ++index) {
        const Node& node = project.nodes[index];
        const Handler* const enter = node.role == Role::state ? handler_of(node, "ENTER") : nullptr;
        if (enter == nullptr || !project.report.wants(node.name.where)) continue;
        for (const Effect& effect : enter->effects) {
            // A task that follows a change of state is handed out in the new one.
            if (effect.kind == EffectKind::enters || installs_machine(effect)) break;
            if (effect.kind == EffectKind::starts_task && effect.lane != no_index) follower.follow(index, effect);
        }
    }
}

} // namespace mindstack::linting
