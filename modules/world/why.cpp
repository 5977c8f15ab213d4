module mindstack.world;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.mind;

// World::why: an agent's stack, alert, tasks and scores, in words.
namespace mindstack {
namespace {

/// The options of a Brain that are spelled out, besides the winner.
constexpr std::size_t rivals_shown = 3;

std::string rounded(double number, double scale = 100) {
    return format_number(std::floor(number * scale + 0.5) / scale);
}
std::string seconds(double time) { return cat(rounded(time), " s"); }
std::string point(Vec3 at) { return cat('(', rounded(at.x), ", ", rounded(at.y), ", ", rounded(at.z), ')'); }

/// The records behind one State on the stack; null where the trace does not reach.
struct History {
    const TraceRecord* push = nullptr;
    const TraceRecord* replaced = nullptr; ///< The end of the State that switched to it.
    const TraceRecord* alert = nullptr;    ///< The last change of level before the push.
    const TraceRecord* uncovered = nullptr;
    const TraceRecord* activity = nullptr; ///< A Machine's last change of state, or a Brain's last decision.
};

class Account {
public:
    Account(World& world, const Simulation& simulation, AgentId agent)
        : world_(world), simulation_(simulation), agent_(agent), stack_(world.stack(agent)),
          archetype_(world.archetype(agent)), memory_(world.memory(agent)),
          traced_(simulation.storage.minds[slot_of(agent)].traced) {
        std::ranges::reverse(stack_);
        // Records from before tracing stopped, or from before a rollback or a load, could mislead.
        const TraceLog& log = simulation.host->trace;
        const auto trusted =
            std::min<std::uint64_t>(log.size(), traced_ ? log.total() - simulation.host->other_past : 0);
        for (std::size_t at = log.size(); at-- > log.size() - trusted;)
            if (log[at].agent == agent) records_.push_back(&log[at]);
    }

    std::string tell() {
        if (stack_.empty()) return cat(who(agent_), " has no Mind, so it is in no State.");
        const Symbol activity = stack_.front().activity;
        text_ = cat("At ", seconds(world_.time()), ", ", who(agent_), " is in ", name(stack_.front().name),
                    activity ? cat(" (", name(activity), ')') : "", '.');
        tell_stack();
        tell_alert();
        tell_enemy();
        tell_tasks();
        tell_options();
        if (!traced_)
            line("This agent is not traced. Call start_tracing() first to learn when, why and at which line.");
        return text_;
    }

private:
    template <class... Parts>
    void line(const Parts&... parts) {
        text_ += cat('\n', parts...);
    }
    std::string_view name(Symbol symbol) const { return world_.text(symbol); }

    std::string who(AgentId agent) const {
        const Symbol kind = world_.is_alive(agent) ? world_.archetype(agent).name : Symbol{};
        return cat(kind ? cat(name(kind), ' ') : "", simulation_.describe(agent));
    }
    std::string place(const TraceRecord& record) const {
        return record.where ? cat(" [", name(record.where), ']') : "";
    }
    /// " at 3 s by ATTACK.ENTER [pirateAI.plist:12]"
    std::string origin(const TraceRecord& record) const {
        const Symbol cause = record.cause;
        const bool is_hook = cause == words::enter.symbol || cause == words::think.symbol ||
                             cause == words::resume.symbol || cause == words::exit.symbol;
        const std::string by = !cause                          ? ""
                               : cause == words::spawn.symbol  ? " on spawning"
                               : cause == words::host.symbol   ? " by the host"
                               : cause == words::ladder.symbol ? " by the ladder"
                               : is_hook                       ? cat(" in '", name(cause), '\'')
                                                               : cat(" by '", name(cause), '\'');
        return cat(" at ", seconds(record.time), by, place(record));
    }
    const TraceRecord* latest(TraceKind kind, std::size_t from = 0) const {
        for (std::size_t at = from; at < records_.size(); ++at)
            if (records_[at]->kind == kind) return records_[at];
        return nullptr;
    }

    /// Walks back through the pushes and pops, passing over the States that have since ended.
    std::vector<History> histories() const {
        std::vector<History> found(stack_.size());
        std::size_t frame = 0, ended = 0;
        for (std::size_t at = 0; at < records_.size() && frame < stack_.size(); ++at) {
            const TraceRecord& record = *records_[at];
            History& history = found[frame];
            if (record.kind == TraceKind::pop) {
                if (ended++ == 0 && frame == 0 && history.uncovered == nullptr) history.uncovered = &record;
            } else if (record.kind == TraceKind::push && ended > 0) {
                --ended;
            } else if (record.kind == TraceKind::push) {
                if (record.name != stack_[frame++].name) break;
                history.push = &record;
                history.alert = latest(TraceKind::alert, at);
                const TraceRecord* before = at + 1 < records_.size() ? records_[at + 1] : nullptr;
                if (before != nullptr && before->kind == TraceKind::pop && before->time == record.time &&
                    before->cause == record.cause && before->where == record.where)
                    history.replaced = before;
            } else if (record.kind == TraceKind::machine_state || record.kind == TraceKind::decision) {
                if (ended == 0 && history.activity == nullptr) history.activity = &record;
            }
        }
        return found;
    }

    void tell_stack() {
        constexpr std::array kinds{"code", "Machine", "Brain", "Flow"};
        const std::vector<History> found = histories();
        line("Stack, from the top:");
        for (std::size_t at = 0; at < stack_.size(); ++at) {
            const StateInfo& state = stack_[at];
            line("  ", name(state.name), " (", kinds.at(static_cast<std::size_t>(state.kind)),
                 state.rung >= 0 ? cat(", rung ", state.rung) : "", state.entered ? "" : ", passed through",
                 state.target != AgentId::none && state.target != agent_ ? cat(", target ", who(state.target)) : "",
                 ')');
            tell_history(found[at], state.entered);
            tell_activity(state, found[at].activity);
        }
    }

    void tell_history(const History& history, bool entered) {
        if (history.push != nullptr) {
            text_ += cat(history.replaced != nullptr ? cat(" took over from ", name(history.replaced->name))
                                                     : std::string(" was pushed"),
                         origin(*history.push));
            if (entered && history.push->cause == words::ladder.symbol && history.alert != nullptr)
                line("    because the alert level was set to ", rounded(history.alert->number), origin(*history.alert));
        } else if (traced_) {
            text_ += " was pushed before the trace begins";
        }
        if (const TraceRecord* end = history.uncovered)
            line("    on top since ", name(end->name), " ended",
                 end->detail ? cat(" with '", name(end->detail), '\'') : "", origin(*end));
    }

    void tell_activity(const StateInfo& state, const TraceRecord* record) {
        const bool known = record != nullptr && record->name == state.activity;
        if (state.kind == StateKind::machine && state.activity)
            line("    machine ", name(state.machine), " is in state ", name(state.activity),
                 known ? cat(", set", origin(*record)) : "",
                 state.suspended_machines != 0 ? cat(", above ", state.suspended_machines, " suspended") : "");
        if (state.kind == StateKind::brain && state.activity)
            line("    runs ", name(state.activity),
                 known ? cat(", chosen at ", seconds(record->time), " with score ", rounded(record->number, 1000),
                             place(*record))
                       : "");
    }

    void tell_alert() {
        const double level = world_.alert_level(agent_);
        const std::vector<Symbol>& rungs = archetype_.rungs;
        if (rungs.empty() && level == 0) return;
        line("Alert level ", rounded(level));
        if (!rungs.empty()) {
            const std::uint32_t index = world_.alert_index(agent_);
            const auto rung = [&](std::size_t at) {
                return cat(name(rungs[at]), " (from ", rounded(archetype_.thresholds[at]), ')');
            };
            text_ += cat(" calls for ", rung(index), index + 1 < rungs.size() ? cat(", below ", rung(index + 1)) : "");
            const auto& ladder = simulation_.storage.archetype_of(slot_of(agent_)).ladder;
            if (index + 1 == ladder.enemy_rung && memory_.enemy == AgentId::none)
                text_ += ", which also needs an enemy";
        }
        text_ += '.';
        if (memory_.cause)
            line("  Its cause is '", name(memory_.cause), '\'',
                 memory_.cause_subject != AgentId::none ? cat(" of ", who(memory_.cause_subject)) : "", " at ",
                 point(memory_.cause_position), ", noticed at ", seconds(memory_.cause_time), '.');
        if (const TraceRecord* change = latest(TraceKind::alert))
            line("  It was last set to ", rounded(change->number), origin(*change), '.');
    }

    void tell_enemy() {
        if (memory_.enemy == AgentId::none) return;
        const TraceRecord* record = latest(TraceKind::enemy);
        line("Enemy: ", who(memory_.enemy), record != nullptr ? cat(", chosen", origin(*record)) : "",
             "; last known at ", point(memory_.enemy_position), " at ", seconds(memory_.enemy_time), '.');
    }

    void tell_tasks() {
        const std::vector<TaskInfo> tasks = world_.tasks(agent_);
        if (!tasks.empty()) line("Tasks:");
        for (const TaskInfo& task : tasks) {
            line("  ", name(task.lane), ": ", name(task.name), " for ", name(task.owner), ", ",
                 !task.running  ? "waiting"
                 : task.on_host ? "running on the host"
                                : "running");
            const auto start = std::ranges::find_if(records_, [&](const TraceRecord* record) {
                return record->kind == TraceKind::task_start && record->name == task.name &&
                       record->detail == task.lane;
            });
            if (task.running && start != records_.end())
                text_ += cat(" since ", seconds((*start)->time), place(**start));
        }
    }

    void tell_options() {
        const std::vector<Option> options = world_.explain(agent_);
        if (options.empty()) return;
        const std::vector<const Option*> ranked = best_of_each_behaviour(options);
        const bool has_winner = ranked.front()->wins;
        line(has_winner ? "Scores now:" : "Scores now (none wins):");
        const std::size_t shown = std::min(ranked.size(), 1 + rivals_shown);
        for (const Option* option : std::span(ranked).first(shown)) {
            line("  ", option->behaviour, option->target != AgentId::none ? cat(" on ", who(option->target)) : "");
            if (!option->excluded.empty()) {
                text_ += cat(" is not scored: ", option->excluded);
                continue;
            }
            text_ += cat(option->wins ? " wins with " : " scores ", rounded(option->score, 1000), " (weight ",
                         rounded(option->weight),
                         option->momentum != 1 ? cat(", momentum ", rounded(option->momentum)) : "", ')');
            for (const Option::Consideration& factor : option->considerations)
                line("    ", factor.name, ": input ", rounded(factor.input, 1000), ", score ",
                     rounded(factor.score, 1000));
        }
        if (shown < options.size()) line("  explain() lists all ", options.size(), " options.");
    }

    World& world_;
    const Simulation& simulation_;
    AgentId agent_;
    std::vector<StateInfo> stack_; ///< From the top.
    ArchetypeInfo archetype_;
    Memory memory_;
    bool traced_;
    std::vector<const TraceRecord*> records_; ///< The agent's, newest first.
    std::string text_;
};

} // namespace

std::vector<const Option*> best_of_each_behaviour(std::span<const Option> options) {
    std::vector<const Option*> ranked;
    for (const Option& option : options) ranked.push_back(&option);
    // Pointers into one array order as its items do, so ties keep the Brain's order.
    std::ranges::sort(ranked, [](const Option* a, const Option* b) {
        return std::tuple(!a->wins, !a->excluded.empty(), -a->score, a) <
               std::tuple(!b->wins, !b->excluded.empty(), -b->score, b);
    });
    std::set<std::string_view> met;
    std::erase_if(ranked, [&](const Option* option) { return !met.insert(option->behaviour).second; });
    return ranked;
}

std::string World::why(AgentId agent) { return Account(*this, idle(), agent).tell(); }

} // namespace mindstack
