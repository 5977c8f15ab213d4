module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.machine;
import mindstack.library;
import :analysis;

// The rules about where a machine's transitions lead.
namespace mindstack::linting {
namespace {

/// The state whose ENTER a step runs, or `no_index`.
std::uint32_t target_of(const Project& project, const Step& step) {
    if (step.kind == EffectKind::enters) return project.find_node(step.machine, step.name);
    if (!installs_machine(step) || step.machine == no_index) return no_index;
    return project.find_node(step.machine, project.units[step.machine].start);
}

const Handler* handler_of(const Node& node, std::string_view message) {
    const auto found =
        std::ranges::find_if(node.handlers, [&](const Handler& it) { return it.trigger.name == message; });
    return found == node.handlers.end() ? nullptr : &*found;
}

void check_target(Project& project, const Node& node, const Handler& handler, const Step& step) {
    const std::string& name = step.name;
    const Location& at = step.where;
    if (step.machine == no_index || project.units[step.machine].is_opaque || !project.report.wants(at)) return;
    const Unit& machine = project.units[step.machine];
    if (target_of(project, step) == no_index) {
        const bool is_own = step.machine == node.unit;
        const bool came_late = !is_own && project.find_node(node.unit, name) != no_index;
        project.report.error(Rule::missing_state, at, handler.label,
                             cat(machine.name, is_own ? "" : ", which this handler has just made active,",
                                 " has no state '", name, '\'',
                                 came_late ? "; to change this machine's state, do it first"
                                           : project.report.suggestions.among(name, machine.states)));
    } else if (handler.trigger.name == "EXIT" && !step.follows_change) {
        project.report.error(Rule::enter_cycle, at, handler.label,
                             "'setStateTo:' runs EXIT, so here it runs itself until the nesting limit");
    }
}

/// For each unit, whether the stack under it may be dropped, by it or by one that it pushes.
std::vector<bool> find_droppers(const Project& project) {
    std::vector<bool> drops(project.units.size());
    std::vector<std::vector<std::uint32_t>> predecessors(drops.size());
    std::vector<std::uint32_t> open;
    for (std::uint32_t index = 0; index < drops.size(); ++index) {
        const Unit& unit = project.units[index];
        if (unit.is_opaque || unit.drops_stack || unit.successors.contains(no_index)) open.push_back(index);
        for (const std::uint32_t successor : unit.successors)
            if (successor != no_index) predecessors[successor].push_back(index);
    }
    while (!open.empty()) {
        const std::uint32_t next = open.back();
        open.pop_back();
        if (drops[next]) continue;
        drops[next] = true;
        open.insert(open.end(), predecessors[next].begin(), predecessors[next].end());
    }
    return drops;
}

void check_push(Project& project, const std::vector<bool>& drops, const Handler& handler, const Step& step) {
    // Pushing the null machine is how an agent is put to sleep.
    if (step.machine == no_index || step.machine == project.blueprint->null_state || project.units[step.machine].pops ||
        drops[step.machine])
        return;
    project.report.warning(Rule::never_pops, step.where, handler.label,
                           cat(project.units[step.machine].name,
                               " has no 'exitAI', so it never returns here; add one, or use 'switchAITo:'"));
}

std::vector<bool> find_reached(const Project& project) {
    std::vector<bool> reached(project.nodes.size());
    std::vector<std::uint32_t> open;
    const auto reach = [&](std::uint32_t node) {
        if (node == no_index || reached[node]) return;
        reached[node] = true;
        open.push_back(node);
    };
    const auto is_entered = [&](std::string_view machine, const std::string& state) {
        const auto entered = project.host.entered_states.find(machine);
        return entered != project.host.entered_states.end() && entered->second.contains(state);
    };
    std::map<std::string_view, std::vector<std::uint32_t>> by_name;
    for (std::uint32_t node = 0; node < project.nodes.size(); ++node) {
        const std::string& name = project.nodes[node].name.name;
        const Unit& unit = project.units[project.nodes[node].unit];
        if (project.nodes[node].role != Role::state) continue;
        by_name[name].push_back(node);
        // A machine that lacks its first state has been reported.
        if (name == unit.start || !unit.states.contains(unit.start) || project.mentions.contains(name) ||
            is_entered("*", name) || is_entered(unit.name, name))
            reach(node);
    }
    while (!open.empty()) {
        const Node& node = project.nodes[open.back()];
        open.pop_back();
        for (const Handler& handler : node.handlers)
            for (const Step& step : project.steps_of(node, handler)) {
                reach(target_of(project, step));
                if (step.kind == EffectKind::enters && step.machine == no_index)
                    for (const std::uint32_t namesake : std::exchange(by_name[step.name], {})) reach(namesake);
            }
    }
    return reached;
}

/// A state on the path of a depth-first search, and the next step of its ENTER.
struct Visit {
    std::uint32_t node = 0;
    const Handler* enter = nullptr;
    std::vector<Step> steps;
    std::size_t step = 0;
};

void report_cycle(Project& project, std::span<const Visit> cycle, const Step& closing) {
    constexpr std::size_t longest_shown = 8;
    const auto name_of = [&](const Visit& visit) {
        const Node& node = project.nodes[visit.node];
        const bool is_own = node.unit == project.nodes[cycle.back().node].unit;
        return is_own ? node.name.name : cat(project.units[node.unit].name, ' ', node.name.name);
    };
    std::string path;
    for (const Visit& visit : cycle.first(std::min(cycle.size(), longest_shown))) path += cat(name_of(visit), " -> ");
    project.report.error(Rule::enter_cycle, closing.where, cycle.back().enter->label,
                         cat("ENTER handlers run each other until the nesting limit: ", path,
                             cycle.size() > longest_shown ? "... -> " : "", name_of(cycle.front()),
                             "; move one of these changes to UPDATE"));
}

void check_cycles(Project& project) {
    constexpr std::uint32_t unseen = no_index, done = no_index - 1;
    std::vector<std::uint32_t> depths(project.nodes.size(), unseen);
    std::vector<Visit> path;
    const auto visit = [&](std::uint32_t node) {
        depths[node] = static_cast<std::uint32_t>(path.size());
        const Handler* const enter = handler_of(project.nodes[node], "ENTER");
        path.push_back(
            {node, enter, enter != nullptr ? project.steps_of(project.nodes[node], *enter) : std::vector<Step>()});
    };
    for (std::uint32_t root = 0; root < depths.size(); ++root) {
        if (depths[root] == unseen && project.nodes[root].role == Role::state) visit(root);
        while (!path.empty()) {
            Visit& top = path.back();
            if (top.step == top.steps.size()) {
                depths[top.node] = done;
                path.pop_back();
                continue;
            }
            const Step& step = top.steps[top.step++];
            const std::uint32_t next = target_of(project, step);
            if (next == no_index || depths[next] == done) continue;
            if (depths[next] == unseen)
                visit(next);
            else
                report_cycle(project, std::span(path).subspan(depths[next]), step);
        }
    }
}

void note_missing_handlers(Project& project, const Node& node) {
    std::string missing;
    for (const std::string_view message : project.units[node.unit].kind->own_messages)
        if (handler_of(node, message) == nullptr) missing += cat(missing.empty() ? "" : ", ", message);
    if (missing.empty() || !project.report.wants(node.name.where)) return;
    project.report.add(Rule::missing_handler,
                       diagnose(Severity::note, node.name.where, cat("state '", node.name.name, "' lacks ", missing)),
                       node.name.name);
}

void check_start(Project& project, const Unit& unit) {
    if (!unit.kind->has_own_states || unit.is_opaque || unit.states.contains(unit.start)) return;
    const std::string near = project.report.suggestions.among(unit.start, unit.states);
    project.report.error(Rule::missing_state, unit.definition->where, unit.start,
                         cat(unit.name, " has no state '", unit.start, "', in which every machine starts",
                             !near.empty()                    ? "; one of its states is spelt nearly so"
                             : unit.definition->is_whole_file ? cat("; ", taken_for_a_machine)
                                                              : ""));
}

} // namespace

void check_machines(Project& project, bool strict) {
    for (const Unit& unit : project.units) check_start(project, unit);
    const std::vector<bool> reached = find_reached(project), drops = find_droppers(project);
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const Node& node = project.nodes[index];
        if (node.role != Role::state) continue;
        if (!reached[index])
            project.report.warning(
                Rule::unreachable_state, node.name.where, node.name.name,
                cat("nothing leads from ", project.units[node.unit].start, " to state '", node.name.name, '\''));
        if (strict) note_missing_handlers(project, node);
        for (const Handler& handler : node.handlers)
            for (const Step& step : project.steps_of(node, handler)) {
                if (step.kind == EffectKind::enters) check_target(project, node, handler, step);
                if (step.kind == EffectKind::pushes_machine) check_push(project, drops, handler, step);
            }
    }
    check_cycles(project);
}

} // namespace mindstack::linting
