module mindstack.stalls;

import mindstack.std;
import :model;

// Turns the handlers of machines into Steps.
namespace mindstack::stalls {
namespace {

/// A pause that an expression gives is taken to be over after this many seconds.
constexpr double longest_unknown_pause = 3600;

bool leads_on(const Model& model, const Step& step) {
    if (step.act == Act::start_activity) return !model.activities[step.subject].is_rest;
    if (step.act == Act::ask) return !model.questions[step.subject].may_be_silent || step.command->is_builtin;
    return step.act != Act::other && step.act != Act::pause && step.act != Act::drop && step.act != Act::cancel_tasks &&
           step.act != Act::clear_machines && step.act != Act::unknown;
}

class MachineReader {
public:
    MachineReader(Model& model, Id unit) : model_(model), unit_(unit), facts_(model.units[unit]) {}

    void read() {
        const Unit& unit = model_.subject.units[unit_];
        const auto first = static_cast<Id>(model_.places.size());
        for (const Outline::Node* node : unit.nodes) {
            facts_.places.emplace(model_.intern(node->name.name), static_cast<Id>(model_.places.size()));
            model_.places.push_back({.unit = unit_, .node = node});
            for (const Outline::Handler& handler : node->handlers)
                facts_.handled.insert(model_.intern(handler.trigger.name));
        }
        facts_.start = find_place(unit.start);
        facts_.first_step = static_cast<Id>(model_.steps.size());
        for (Id place = first; place < model_.places.size(); ++place) read_state(model_.places[place]);
        facts_.end_step = static_cast<Id>(model_.steps.size());
        for (Place& place : std::span(model_.places).subspan(first))
            for (Id above = place.parent; above != none; above = model_.places[above].parent) ++place.depth;
    }

private:
    Id find_place(std::string_view name) const {
        const auto found = facts_.places.find(model_.find_word(name));
        return found == facts_.places.end() ? none : found->second;
    }

    Id explained(std::string_view message) {
        const Id word = model_.intern(message);
        model_.words[word].is_explained = true;
        return word;
    }

    /// A posted message has one text, so this picks the form that the machine has a handler for.
    Id as_handled(std::string_view message, std::string_view qualifier) {
        const std::string exact = cat(message, ' ', qualifier);
        return explained(facts_.handled.contains(model_.find_word(exact)) ? exact : message);
    }

    void read_state(Place& place) {
        const Outline::Node& node = *place.node;
        if (!node.parent.empty()) place.parent = find_place(node.parent);
        if (node.timeout) place.timeout = explained(node.timeout->message);
        for (const Outline::Handler& written : node.handlers) {
            Handler handler{model_.intern(written.trigger.name), static_cast<Id>(model_.steps.size())};
            std::span<const Effect> effects = written.effects;
            for (const Outline::Command& command : written.commands) {
                command_ = &command;
                command.is_builtin ? read_builtin(effects.first(command.effect_count)) : read_host_command();
                effects = effects.subspan(command.effect_count);
            }
            handler.step_count = static_cast<Id>(model_.steps.size()) - handler.first_step;
            handler.leads_on =
                std::ranges::any_of(model_.steps_of(handler), [&](const Step& it) { return leads_on(model_, it); });
            handler.written = &written;
            place.handlers.push_back(handler);
        }
        std::ranges::sort(place.handlers, {}, &Handler::message);
    }

    void add(Act act, Id subject = none, double seconds = 0) {
        const auto alike = firsts_.try_emplace({act, quoted(command_->text)}, static_cast<Id>(model_.steps.size()));
        model_.steps.push_back({act, subject, command_, seconds, alike.first->second});
    }

    void ask(Question question) {
        add(Act::ask, static_cast<Id>(model_.questions.size()));
        model_.questions.push_back(std::move(question));
    }

    void read_host_command() {
        const Habits& habits = model_.subject.habits;
        const std::string& name = command_->text.name;
        const std::size_t before = model_.steps.size();
        const auto activity = std::ranges::lower_bound(model_.activities, name, {}, &Activity::command);
        if (activity != model_.activities.end() && activity->command == name)
            add(Act::start_activity, static_cast<Id>(activity - model_.activities.begin()));
        if (const auto found = habits.answers.find(name); found != habits.answers.end()) {
            const Habits::Answers& said = found->second;
            Question question{.is_at_once = said.is_at_once, .may_be_silent = said.may_be_silent};
            // A message that may or may not be posted is played as the event that it also is.
            for (const std::string& answer : said.one_of)
                if (!said.may_be_silent || said.is_at_once || !habits.events.contains(answer))
                    question.answers.push_back(model_.intern(answer));
            if (said.is_anything) add(Act::unknown);
            if (!question.answers.empty()) ask(std::move(question));
        }
        if (habits.final.contains(name)) add(Act::leave);
        // A host that lists no answers at all has not said that this command has none.
        if (model_.steps.size() == before) add(habits.answers.empty() ? Act::unknown : Act::other);
    }

    void read_builtin(std::span<const Effect> effects) {
        if (effects.empty()) return add(Act::other);
        const Effect& effect = effects.front();
        switch (effect.kind) {
        case EffectKind::enters: return add(Act::enter, model_.intern(effect.name));
        case EffectKind::pushes_machine: return add_change(Act::push_machine, effect, true);
        case EffectKind::switches_machine: return add_change(Act::switch_machine, effect, true);
        case EffectKind::pushes_state: return add_change(Act::push_state, effect, false);
        case EffectKind::switches_state: return add_change(Act::switch_state, effect, false);
        case EffectKind::pops_machine:
            facts_.pops = true;
            return add(Act::pop_machine, effects.size() > 1 ? explained(effects[1].name) : model_.restarted);
        case EffectKind::clears_machines: return add(Act::clear_machines);
        case EffectKind::ends:
            facts_.pops = true;
            return add(Act::end_state,
                       effect.name.empty() ? model_.restarted : explained(cat("RESTARTED ", effect.name)));
        case EffectKind::runs_child:
        case EffectKind::removes_agent: return add(Act::leave);
        case EffectKind::sends: return effect.is_later ? add(Act::post, explained(effect.name)) : add(Act::other);
        case EffectKind::replies: return add_question(effects);
        case EffectKind::rolls: return add(Act::roll, effect.sides);
        case EffectKind::starts_task: return add_task(effect);
        case EffectKind::cancels_tasks: return add(Act::cancel_tasks, effect.lane);
        case EffectKind::pauses:
            return add(Act::pause, none, has_expression() ? longest_unknown_pause : effect.seconds);
        case EffectKind::drops_messages: return add_drops(effect.name);
        }
    }

    bool has_expression() const { return command_->text.argument.find('(') != std::string::npos; }

    void add_change(Act act, const Effect& effect, bool needs_machine) {
        const Id unit = model_.find_unit(effect.name);
        const bool can_be_followed = unit != none && (!needs_machine || model_.subject.units[unit].is_machine);
        can_be_followed ? add(act, unit) : add(Act::leave);
    }

    void add_question(std::span<const Effect> replies) {
        const bool is_later = replies.front().is_later;
        // A test with one message says nothing when it fails.
        Question question{.is_at_once = !is_later, .may_be_silent = !is_later && replies.size() == 1};
        const std::string purpose = CommandText::split(command_->text.argument).name;
        for (const Effect& reply : replies) {
            const Id answer = is_later ? as_handled(reply.name, purpose) : explained(reply.name);
            if (reply.name != claim_lost.text) question.answers.push_back(answer);
        }
        ask(std::move(question));
    }

    void add_task(const Effect& effect) {
        // A bark or a waypoint's action finds its own lane, so only the news of its end is followed.
        if (effect.lane == no_index) return ask({{as_handled(message_of(TaskOutcome::succeeded), effect.name)}});
        Task task{&effect, outcomes_of(model_.subject.habits, effect.name)};
        if (effect.seconds > 0) task.outcomes.push_back(TaskOutcome::timed_out);
        for (std::size_t outcome = 0; outcome < task.messages.size(); ++outcome) {
            const std::string_view message = message_of(static_cast<TaskOutcome>(outcome));
            task.messages.at(outcome) = {model_.intern(cat(message, ' ', effect.name)), model_.intern(message)};
        }
        if (const std::vector<std::string> written = command_->text.words(); effect.name == "wait")
            task.duration = written.size() > 2 ? leading_number(written[2]) : 0;
        add(Act::start_task, static_cast<Id>(model_.tasks.size()));
        model_.tasks.push_back(std::move(task));
    }

    void add_drops(std::string_view names) {
        if (names.empty()) return add(Act::drop);
        for (std::size_t start = 0, end = 0; start <= names.size(); start = end + 1) {
            end = std::min(names.find(',', start), names.size());
            const CommandText name = CommandText::split(names.substr(start, end - start));
            add(Act::drop, model_.intern(cat(name.name, name.argument.empty() ? "" : " ", name.argument)));
        }
    }

    Model& model_;
    Id unit_;
    UnitFacts& facts_;
    const Outline::Command* command_ = nullptr;
    std::map<std::pair<Act, std::string>, Id> firsts_;
};

void add_stand_in(Model& model, Id number) {
    const Unit& unit = model.subject.units[number];
    UnitFacts& facts = model.units[number];
    facts.start = static_cast<Id>(model.places.size());
    model.places.push_back({.unit = number});
    if (unit.is_machine ? model.subject.habits.returning_machines.contains(unit.name) : unit.is_opaque)
        facts.outcomes.push_back({model.restarted});
    for (const std::string& outcome : unit.outcomes)
        facts.outcomes.push_back(outcome.empty()
                                     ? MessageForms{model.restarted}
                                     : MessageForms{model.intern(cat("RESTARTED ", outcome)), model.restarted});
}

} // namespace

void add_machines(Model& model) {
    for (Id unit = 0; unit < model.units.size(); ++unit) {
        const Unit& given = model.subject.units[unit];
        given.is_machine && !given.is_opaque ? MachineReader(model, unit).read() : add_stand_in(model, unit);
    }
}

} // namespace mindstack::stalls
