module mindstack.stalls;

import mindstack.std;
import :model;
import :judge;

// The leaves of Trees that wait for one answer of several.
namespace mindstack::stalls {
namespace {

/// The messages that one command may bring, of which only one comes.
std::vector<std::string> answers_to(const Habits& habits, const Outline::Command& command,
                                    std::span<const Effect> effects) {
    if (const auto found = habits.answers.find(command.text.name); !command.is_builtin && found != habits.answers.end())
        return found->second.one_of;
    std::vector<std::string> answers;
    for (const Effect& effect : effects) {
        // A refused claim has a rule of its own.
        if (effect.kind == EffectKind::replies && !effect.name.starts_with("CLAIM")) answers.push_back(effect.name);
        if (effect.kind != EffectKind::starts_task || effect.lane == no_index) continue;
        for (const TaskOutcome outcome : outcomes_of(habits, effect.name))
            answers.push_back(cat(message_of(outcome), ' ', effect.name));
    }
    return answers;
}

bool hears(std::string_view handled, std::string_view message) {
    return message == handled || (message.starts_with("TASK_") && message.substr(0, message.find(' ')) == handled);
}

/// `asker` is the last handler that runs before the leaf waits.
void check_wait(const Model& model, const Outline::Node& leaf, const Outline::Handler& asker, const Names& handled,
                std::vector<Stall>& stalls) {
    std::span<const Effect> effects = asker.effects;
    for (const Outline::Command& command : asker.commands) {
        const std::vector<std::string> answers =
            answers_to(model.subject.habits, command, effects.first(command.effect_count));
        effects = effects.subspan(command.effect_count);
        if (std::ranges::none_of(answers, [&](const std::string& it) { return hears(leaf.awaited.name, it); }))
            continue;
        for (const std::string& answer : answers) {
            const bool is_task = answer.starts_with("TASK_");
            if (handled.contains(answer) || (is_task && handled.contains(answer.substr(0, answer.find(' '))))) continue;
            const std::string asked = quoted(command.text);
            stalls.push_back({is_task ? "unhandled-failure" : "unhandled-reply",
                              diagnose(Severity::warning, leaf.awaited.where,
                                       cat(asked, " may bring ", answer, ", and then this waits for ",
                                           leaf.awaited.name, " in vain; give it a 'timeout'")),
                              leaf.label,
                              cat("it runs ", asked, '\n', answer, " comes, while it waits for ", leaf.awaited.name)});
        }
    }
}

void check_unit(const Model& model, Id number, std::vector<Stall>& stalls) {
    const Unit& unit = model.subject.units[number];
    Names handled;
    for (const Outline::Node* node : unit.nodes)
        if (node->role == Outline::Role::whole)
            for (const Outline::Handler& handler : node->handlers) handled.insert(handler.trigger.name);
    for (const Id message : model.units[number].passed_down) handled.insert(model.text(message));
    const Outline::Node* before = nullptr;
    for (const Outline::Node* node : unit.nodes) {
        if (node->awaited && !node->has_way_out && before != nullptr && !before->handlers.empty())
            check_wait(model, *node, before->handlers.front(), handled, stalls);
        before = node;
    }
}

} // namespace

void check_waits(const Model& model, std::vector<Stall>& stalls) {
    for (Id unit = 0; unit < model.units.size(); ++unit)
        if (const Unit& given = model.subject.units[unit];
            given.is_checked && !given.is_machine && !model.units[unit].is_watched)
            check_unit(model, unit, stalls);
}

} // namespace mindstack::stalls
