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
    std::map<std::string, std::vector<std::uint32_t>> by_name;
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
        const std::uint32_t index = open.back();
        const Node& node = project.nodes[index];
        open.pop_back();
        reach(parent_of(project, index));
        for (const Handler& handler : node.handlers)
            for (const Step& step : project.steps_of(node, handler)) {
                reach(target_of(project, step));
                if (step.kind == EffectKind::enters && step.machine == no_index)
                    for (const std::uint32_t namesake : std::exchange(by_name[step.name], {})) reach(namesake);
            }
    }
    return reached;
}

/// A step of one state's ENTER, and a state whose ENTER it runs.
struct Entering {
    Step step;
    std::uint32_t node = 0;
};

std::vector<Step> steps_of_enter(const Project& project, std::uint32_t node) {
    const Handler* const enter = handler_of(project.nodes[node], "ENTER");
    return enter != nullptr ? project.steps_of(project.nodes[node], *enter) : std::vector<Step>();
}

std::vector<Entering> find_enterings(const Project& project, std::uint32_t node) {
    const auto leads_away = [](const Step& step) { return step.kind == EffectKind::enters || installs_machine(step); };
    std::vector<Entering> enterings;
    std::vector<std::uint32_t> entered = lineage_of(project, node);
    for (const Step& step : steps_of_enter(project, node)) {
        if (installs_machine(step)) entered.clear();
        const std::vector<std::uint32_t> levels = lineage_of(project, target_of(project, step));
        for (std::size_t left = levels.size(); left > 0; --left) {
            const std::uint32_t level = levels[left - 1];
            if (left > 1 && std::ranges::count(entered, level) != 0) continue;
            enterings.push_back({step, level});
            // A parent whose ENTER leads elsewhere keeps its child from being entered.
            if (left > 1 && std::ranges::any_of(steps_of_enter(project, level), leads_away)) break;
        }
        if (!levels.empty()) entered = levels;
    }
    return enterings;
}

/// A state on the path of a depth-first search, and the next of the states that its ENTER enters.
struct Visit {
    std::uint32_t node = 0;
    const Handler* enter = nullptr;
    std::vector<Entering> steps;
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
        path.push_back({node, handler_of(project.nodes[node], "ENTER"), find_enterings(project, node)});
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
            const auto& [step, next] = top.steps[top.step++];
            if (depths[next] == done) continue;
            if (depths[next] == unseen)
                visit(next);
            else
                report_cycle(project, std::span(path).subspan(depths[next]), step);
        }
    }
}

bool has_or_inherits(const Project& project, std::uint32_t node, std::string_view message) {
    return std::ranges::any_of(lineage_of(project, node), [&](std::uint32_t level) {
        return handler_of(project.nodes[level], message) != nullptr;
    });
}

/// The messages that may be taken outside a Machine: by an interrupt, or by a supervisor.
Names find_handled_outside(const Project& project) {
    Names handled;
    for (const Archetype& archetype : project.blueprint->archetypes)
        for (const Interrupt& interrupt : archetype.interrupts)
            handled.emplace(project.blueprint->names.text(interrupt.message));
    for (const Node& node : project.nodes)
        if (node.role == Role::whole)
            for (const Handler& handler : node.handlers) handled.insert(handler.trigger.name);
    return handled;
}

void check_timeouts(Project& project) {
    std::vector<bool> is_heard_below(project.nodes.size());
    for (std::uint32_t child = 0; child < project.nodes.size(); ++child)
        for (std::uint32_t above = parent_of(project, child); above != no_index; above = parent_of(project, above)) {
            const auto &timeout = project.nodes[above].timeout, &own = project.nodes[child].timeout;
            // A child keeps its handler for its own timeout.
            if (timeout && !(own && own->message == timeout->message) &&
                handler_of(project.nodes[child], timeout->message) != nullptr)
                is_heard_below[above] = true;
        }
    const Names handled_outside = find_handled_outside(project);
    for (std::uint32_t index = 0; index < project.nodes.size(); ++index) {
        const Node& node = project.nodes[index];
        if (!node.timeout) continue;
        const auto& [seconds, message] = *node.timeout;
        if (!is_heard_below[index] && !handled_outside.contains(message) && !has_or_inherits(project, index, message))
            project.report.warning(Rule::unhandled_outcome, seconds.where, node.label,
                                   cat("nothing handles the timeout of state '", node.name.name,
                                       "'; give it a handler for '", message, '\''));
    }
}

void note_missing_handlers(Project& project, std::uint32_t index) {
    const Node& node = project.nodes[index];
    std::string missing;
    for (const std::string_view message : project.units[node.unit].kind->own_messages)
        if (!has_or_inherits(project, index, message)) missing += cat(missing.empty() ? "" : ", ", message);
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
    for (std::uint32_t index = 0; index < reached.size(); ++index) {
        const Node& node = project.nodes[index];
        if (node.role != Role::state) continue;
        if (!reached[index])
            project.report.warning(
                Rule::unreachable_state, node.name.where, node.name.name,
                cat("nothing leads from ", project.units[node.unit].start, " to state '", node.name.name, '\''));
        if (strict) note_missing_handlers(project, index);
        for (const Handler& handler : node.handlers)
            for (const Step& step : project.steps_of(node, handler)) {
                if (step.kind == EffectKind::enters) check_target(project, node, handler, step);
                if (step.kind == EffectKind::pushes_machine) check_push(project, drops, handler, step);
            }
    }
    check_cycles(project);
    check_timeouts(project);
}

} // namespace mindstack::linting
