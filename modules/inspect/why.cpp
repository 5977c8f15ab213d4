module mindstack.inspect;

import mindstack.std;
import mindstack.phrases;

// World::why: an agent's stack, alert, tasks and scores, in words.
namespace mindstack {
namespace {

/// The records behind one State on the stack; null where the trace does not reach.
struct Origin {
    const TraceRecord* push = nullptr;
    const TraceRecord* replaced = nullptr; ///< The end of the State that switched to it.
    const TraceRecord* alert = nullptr;    ///< The last change of level before the push.
    const TraceRecord* uncovered = nullptr;
    const TraceRecord* activity = nullptr; ///< The last time that it began something.
};

class Account : Phrases {
public:
    Account(Thinker& thinker, const Tracing& tracing)
        : Phrases(thinker.storage()), thinker_(thinker), storage_(thinker.storage()), slot_(thinker.slot()),
          agent_(thinker.self()), stack_(stack_of(storage_, slot_)), archetype_(archetype_info_of(storage_, slot_)),
          memory_(storage_.memory_of(slot_)), traced_(thinker.mind().traced) {
        std::ranges::reverse(stack_);
        // Records from before tracing stopped could mislead.
        if (traced_) records_ = tracing.past_of(agent_);
    }

    std::string tell(std::span<const Option> options) {
        if (stack_.empty())
            return cat(who(agent_), " has no Mind, so it is in no State.", account_of_ties(storage_, slot_, records_));
        const Symbol activity = stack_.front().activity;
        text_ = cat("At ", seconds(storage_.now), ", ", who(agent_), " is in ", name(stack_.front().name),
                    activity ? cat(" (", name(activity), ')') : "", '.');
        tell_stack();
        tell_why_it_waits();
        tell_held_interrupt();
        tell_alert();
        tell_enemy();
        tell_tasks();
        text_ += account_of_bearings(storage_, slot_);
        text_ += account_of_ties(storage_, slot_, records_);
        text_ += explain_options(options, *this);
        if (!traced_)
            line("This agent is not traced. Call start_tracing() first to learn when, why and at which line.");
        return text_;
    }

private:
    template <class... Parts>
    void line(const Parts&... parts) {
        text_ += cat('\n', parts...);
    }
    const TraceRecord* latest(TraceKind kind, std::size_t from = 0) const {
        for (std::size_t at = from; at < records_.size(); ++at)
            if (records_[at]->kind == kind) return records_[at];
        return nullptr;
    }

    /// Walks back through the pushes and pops, passing over the States that have since ended.
    std::vector<Origin> origins() const {
        std::vector<Origin> found(stack_.size());
        std::size_t frame = 0, ended = 0;
        for (std::size_t at = 0; at < records_.size() && frame < stack_.size(); ++at) {
            const TraceRecord& record = *records_[at];
            Origin& came = found[frame];
            if (record.kind == TraceKind::pop) {
                if (ended++ == 0 && frame == 0 && came.uncovered == nullptr) came.uncovered = &record;
            } else if (record.kind == TraceKind::push && ended > 0) {
                --ended;
            } else if (record.kind == TraceKind::push) {
                if (record.name != stack_[frame++].name) break;
                came.push = &record;
                came.alert = latest(TraceKind::alert, at);
                const TraceRecord* before = at + 1 < records_.size() ? records_[at + 1] : nullptr;
                if (before != nullptr && before->kind == TraceKind::pop && before->time == record.time &&
                    before->cause == record.cause && before->where == record.where)
                    came.replaced = before;
            } else if (starts_activity(record.kind)) {
                if (ended == 0 && came.activity == nullptr) came.activity = &record;
            }
        }
        return found;
    }

    void tell_stack() {
        const std::vector<Origin> found = origins();
        line("Stack, from the top:");
        const Pool<Frame>& frames = storage_.chunk_of(slot_).frames;
        const Frame* frame = nullptr;
        for (std::size_t at = 0; at < stack_.size(); ++at) {
            const StateInfo& state = stack_[at];
            frame = at == 0 ? storage_.top_of(slot_) : &frames[frame->next];
            line("  ", name(state.name), " (", storage_.type_of(*frame).title(),
                 state.rung >= 0 ? cat(", rung ", state.rung) : "", state.entered ? "" : ", passed through",
                 state.target != AgentId::none && state.target != agent_ ? cat(", target ", who(state.target)) : "",
                 frame->supervises ? ", supervising" : "", ')');
            tell_origin(found[at], state.entered);
            tell_interrupt(*frame);
            tell_activity(*frame, state, found[at].activity);
        }
    }

    void tell_origin(const Origin& came, bool entered) {
        if (came.push != nullptr) {
            text_ += cat(came.replaced != nullptr ? cat(" took over from ", name(came.replaced->name))
                                                  : std::string(" was pushed"),
                         origin(*came.push));
            if (entered && came.push->cause == words::ladder.symbol && came.alert != nullptr)
                line("    because the alert level was set to ", number(came.alert->number), origin(*came.alert));
        } else if (traced_) {
            text_ += " was pushed before the trace begins";
        }
        if (const TraceRecord* end = came.uncovered)
            line("    on top since ", name(end->name), " ended",
                 end->detail ? cat(" with '", name(end->detail), '\'') : "", origin(*end));
    }

    void tell_interrupt(const Frame& frame) {
        const Symbol message = interrupt_behind(storage_.chunk_of(slot_), frame);
        const Interrupt* const found = storage_.archetype_of(slot_).interrupt_of(message);
        const Interrupt rules = found != nullptr ? *found : Interrupt{};
        if (!frame.is_final() && rules.priority == 0 && rules.has_senses) return;
        line("    for the interrupt '", name(message), '\'',
             frame.is_final()      ? ", which is final: nothing ends or interrupts it"
             : rules.priority != 0 ? cat(", of priority ", rules.priority)
                                   : "",
             rules.has_senses ? "" : "; its senses are off");
    }

    void tell_held_interrupt() {
        const auto held = std::ranges::find_if(
            records_, [](const TraceRecord* record) { return record->kind == TraceKind::message && record->detail; });
        if (held == records_.end()) return;
        line("The interrupt '", name((*held)->name), "' pushed nothing at ", seconds((*held)->time), ", since '",
             name((*held)->detail), "' outranked it.");
    }

    void tell_activity(const Frame& frame, const StateInfo& info, const TraceRecord* record) {
        if (!frame.entered) return;
        const RunningState state{storage_.chunk_of(slot_), frame, info,
                                 record != nullptr && record->name == info.activity ? record : nullptr, thinker_};
        if (const std::string words = storage_.type_of(frame).why(state); !words.empty()) line("    ", words);
    }

    /// What keeps an agent from doing anything for a noticeable time.
    void tell_why_it_waits() {
        constexpr double long_interval = 1;
        constexpr std::size_t most_named = 4;
        const Mind& mind = thinker_.mind();
        if (mind.dormant)
            line("It is dormant, so it does not think until the host wakes it.");
        else if (mind.interval >= long_interval)
            line("It thinks only once every ", seconds(mind.interval), '.');
        const std::vector<Message> inbox = inbox_of(storage_, slot_);
        if (inbox.empty()) return;
        line("Waiting in its inbox: ");
        for (std::size_t at = 0; at < std::min(inbox.size(), most_named); ++at)
            text_ += cat(at == 0 ? "" : ", ", name(inbox[at].name));
        text_ += inbox.size() > most_named ? cat(", and ", inbox.size() - most_named, " more.") : ".";
    }

    void tell_alert() {
        const double level = storage_.alert_level_of(slot_);
        const std::vector<Symbol>& rungs = archetype_.rungs;
        if (rungs.empty() && level == 0) return;
        line("Alert level ", number(level));
        if (!rungs.empty()) {
            const std::uint32_t index = storage_.alert_index_of(slot_);
            const auto rung = [&](std::size_t at) {
                return cat(name(rungs[at]), " (from ", number(archetype_.thresholds[at]), ')');
            };
            text_ += cat(" calls for ", rung(index), index + 1 < rungs.size() ? cat(", below ", rung(index + 1)) : "");
            const auto& ladder = storage_.archetype_of(slot_).ladder;
            if (index + 1 == ladder.enemy_rung && memory_.enemy == AgentId::none)
                text_ += ", which also needs an enemy";
        }
        text_ += '.';
        if (memory_.cause)
            line("  Its cause is '", name(memory_.cause), '\'',
                 memory_.cause_subject != AgentId::none ? cat(" of ", who(memory_.cause_subject)) : "", " at ",
                 point(memory_.cause_position), ", noticed at ", seconds(memory_.cause_time), '.');
        if (const double end = level > 0 ? storage_.faculties_of(slot_)->decay_start : 0;
            end > storage_.now + storage_.archetype_of(slot_).ladder.dead_time)
            line("  It is held, and does not decay before ", seconds(end), '.');
        if (const TraceRecord* change = latest(TraceKind::alert))
            line("  It was last set to ", number(change->number), origin(*change), '.');
    }

    void tell_enemy() {
        if (memory_.enemy == AgentId::none) {
            if (archetype_.rungs.empty() && storage_.archetype_of(slot_).awareness.rate == 0 &&
                memory_.cause == Symbol::of("sight") && storage_.agents.is_alive(memory_.cause_subject))
                line("With no ladder and no awareness, sight gives it no enemy. Its State can run setEnemy on SEEN.");
            return;
        }
        const TraceRecord* record = latest(TraceKind::enemy);
        line("Enemy: ", who(memory_.enemy), record != nullptr ? cat(", chosen", origin(*record)) : "",
             "; last known at ", point(memory_.enemy_position), " at ", seconds(memory_.enemy_time), '.');
    }

    void tell_tasks() {
        const std::vector<TaskInfo> tasks = tasks_of(storage_, slot_);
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

    Thinker& thinker_;
    const Storage& storage_;
    Slot slot_;
    AgentId agent_;
    std::vector<StateInfo> stack_; ///< From the top.
    ArchetypeInfo archetype_;
    Memory memory_;
    bool traced_;
    std::vector<const TraceRecord*> records_; ///< The agent's, newest first.
    std::string text_;
};

} // namespace

std::string why_of(Thinker& thinker, const Tracing& tracing, std::span<const Option> options) {
    return Account(thinker, tracing).tell(options);
}

} // namespace mindstack
