module mindstack.commands;

import mindstack.std;

// The built-ins that change the stack of States, or hand out tasks.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

Builtin::Compile state_change(Change change) {
    return [change](Site& site, Out& out) {
        const plist::Mention state = site.rest();
        const auto run = [](Thinker& thinker, const Instruction& it) {
            if (it.index != no_index)
                thinker.stack().request(static_cast<Change>(it.bits), it.index);
            else
                thinker.report(EventKind::missing, cat("there is no State '", thinker.text(it.name), '\''));
        };
        out.push_back({.run = run,
                       .name = site.linker.intern(state.name),
                       .index = site.linker.state(state, Severity::warning),
                       .bits = static_cast<std::uint64_t>(change)});
    };
}

void end_state(Thinker& thinker, const Instruction& it) { thinker.stack().request(Change::end, no_index, it.name); }

void add_task(Thinker& thinker, const Instruction& it) {
    const Payload* target = thinker.target();
    Arguments arguments{.text = it.text, .number = it.number};
    if (target != nullptr) {
        arguments.subject = target->subject;
        arguments.position = target->position;
    }
    thinker.tasks().add(static_cast<Placement>(it.second_index), it.index, it.name, arguments,
                        {it.second_number, it.bits != 0});
}

Builtin::Compile task_command(Placement placement) {
    return [placement](Site& site, Out& out) {
        constexpr std::string_view timeout = "timeout=";
        Instruction it{.run = add_task,
                       .index = site.linker.lane(site.word()),
                       .second_index = static_cast<std::uint32_t>(placement)};
        const std::string task = site.word().name;
        it.name = site.linker.intern(task);
        const auto& declared = site.vocabulary.tasks;
        if (!declared.empty() && !declared.contains(task) &&
            site.linker.blueprint.task_factory.find(it.name) == no_index)
            site.linker.found.add(
                Severity::error, site.where,
                cat("unknown task '", task, '\'', site.linker.found.suggestions().among(task, declared)),
                {Mistake::unknown_task, task});
        std::vector<std::string> text;
        while (!site.words.empty()) {
            if (site.words.front().starts_with(timeout)) {
                site.words.front().erase(0, timeout.size());
                it.second_number = site.number(&Instruction::second_number, plist::positive);
            } else if (std::string word = site.word().name; word == "keep") {
                it.bits = 1;
            } else {
                text.push_back(std::move(word));
            }
        }
        it.text = site.linker.intern(join_words(text));
        it.number = leading_number(join_words(text));
        site.compute_if_possible(text, &Instruction::number);
        out.push_back(it);
    };
}

void describe_task(const Instruction& it, Effect& effect) {
    effect.lane = it.index;
    effect.placement = static_cast<Placement>(it.second_index);
    effect.seconds = it.second_number;
    effect.is_kept = it.bits != 0;
}

void compile_clear_tasks(Site& site, Out& out) {
    out.push_back(
        {.run = [](Thinker& t, It it) { t.tasks().clear(it.index); }, .index = site.linker.lane(site.rest())});
}

} // namespace

std::vector<Builtin> stack_builtins() {
    using enum EffectKind;
    const Effects a_task = Effects(starts_task, &Instruction::name).with(describe_task);
    return {
        {"pushState: STATE", Effects(pushes_state, whole_argument), state_change(Change::push)},
        {"switchState: STATE", Effects(switches_state, whole_argument), state_change(Change::replace)},
        {"endState", Effects(ends), without_argument(end_state)},
        {"endState: OUTCOME", Effects(ends, whole_argument), with_name(end_state)},
        // Any State may be ended by the ladder, so that counts as no Effect of a command.
        {"checkAlertLevel", Effects::none(),
         without_argument([](Thinker& t, It) { StateContext(t).check_alert_level(); })},
        {"removeSelf", Effects(removes_agent),
         without_argument([](Thinker& t, It) { t.outbox().removals.push_back(t.self()); })},

        {"pushTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", a_task, task_command(Placement::push)},
        {"queueTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", a_task, task_command(Placement::queue)},
        {"switchTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", a_task, task_command(Placement::replace)},
        {"clearTasks: LANE", Effects(cancels_tasks).with([](It it, Effect& effect) { effect.lane = it.index; }),
         compile_clear_tasks},
    };
}

} // namespace mindstack
