module mindstack.stalls;

import mindstack.std;
import :model;

// What the States beneath a machine, and the archetypes that run it, do for it.
namespace mindstack::stalls {
namespace {

bool names_unit(const Effect& effect) {
    return effect.kind == EffectKind::pushes_machine || effect.kind == EffectKind::switches_machine ||
           effect.kind == EffectKind::pushes_state || effect.kind == EffectKind::switches_state;
}

void add_node(Model& model, Id unit, const Outline::Node& node) {
    const auto add_successor = [&](std::string_view name) {
        if (const Id successor = model.find_unit(name); successor != none)
            model.units[unit].successors.insert(successor);
    };
    if (node.role == Outline::Role::child) add_successor(node.name.name);
    for (const Outline::Handler& handler : node.handlers)
        for (const Effect& effect : handler.effects) {
            if (names_unit(effect)) add_successor(effect.name);
            if (effect.kind == EffectKind::sends && !effect.is_later)
                model.words[model.intern(effect.name)].is_sent_by_others = true;
        }
}

void add_supervisor(Model& model, const Unit& supervisor) {
    std::set<Id> handled;
    for (const Outline::Node* node : supervisor.nodes)
        if (node->role == Outline::Role::whole)
            for (const Outline::Handler& handler : node->handlers) handled.insert(model.intern(handler.trigger.name));
    for (const Outline::Node* node : supervisor.nodes)
        if (const Id child = node->supervised.empty() ? none : model.find_unit(node->supervised); child != none) {
            model.units[child].passed_down.insert(handled.begin(), handled.end());
            model.units[child].is_watched |= node->has_way_out;
        }
}

void add_archetype(Model& model, const Archetype& archetype) {
    const std::vector<Rung>& rungs = archetype.ladder.rungs;
    for (std::size_t rung = 1; rung < rungs.size(); ++rung)
        if (rungs[rung].state != no_index) model.units[rungs[rung].state].is_watched = true;
    std::vector<Id> states{archetype.first_state};
    for (const Rung& rung : rungs) states.push_back(rung.state);
    for (const Interrupt& interrupt : archetype.interrupts) states.push_back(interrupt.state);
    for (const Interrupt& interrupt : archetype.interrupts) {
        const Id message = model.intern(model.subject.blueprint.names.text(interrupt.message));
        for (const Id state : states)
            if (state != no_index) model.units[state].interrupts.insert(message);
        if (interrupt.is_final || interrupt.state == no_index || archetype.first_state == no_index) continue;
        const Unit& pushed = model.subject.units[interrupt.state];
        // A State that never ends gives the agent nothing to come back from.
        if (pushed.outcomes.empty() && !pushed.is_opaque && model.units[interrupt.state].successors.empty()) continue;
        std::vector<Id>& interrupters = model.units[archetype.first_state].interrupters;
        if (!has(interrupters, interrupt.state)) interrupters.push_back(interrupt.state);
    }
}

/// What a supervisor or an archetype does for a State, it does for all that the child runs.
void hand_down(Model& model) {
    std::vector<Id> open(model.units.size());
    std::iota(open.begin(), open.end(), Id{0});
    while (!open.empty()) {
        const UnitFacts& above = model.units[open.back()];
        open.pop_back();
        for (const Id successor : above.successors) {
            UnitFacts& facts = model.units[successor];
            if (&facts == &above) continue;
            const auto sizes = [&] {
                return std::tuple(facts.passed_down.size(), facts.interrupts.size(), facts.is_watched);
            };
            const auto before = sizes();
            facts.interrupts.insert(above.interrupts.begin(), above.interrupts.end());
            facts.passed_down.insert(above.passed_down.begin(), above.passed_down.end());
            facts.is_watched |= above.is_watched;
            if (before != sizes()) open.push_back(successor);
        }
    }
}

/// Answers that no machine near it handles all lead to the same. If they cannot be findings either, one stands for all.
void merge_idle_answers(Model& model, Id unit) {
    const UnitFacts& facts = model.units[unit];
    // Beyond this it is quicker to play them.
    constexpr std::size_t most_successors = 32;
    if (facts.successors.size() > most_successors) return;
    for (Id step = facts.first_step; step < facts.end_step; ++step) {
        if (model.steps[step].act != Act::ask) continue;
        Question& question = model.questions[model.steps[step].subject];
        const auto is_handled = [&](Id answer) { return facts.handled.contains(answer); };
        const auto is_event = [&](Id answer) {
            return model.words[answer].is_event && !model.words[answer].is_failure;
        };
        if (std::ranges::any_of(question.answers, is_handled) && !std::ranges::all_of(question.answers, is_event))
            continue;
        bool has_idle_one = question.may_be_silent;
        std::erase_if(question.answers, [&](Id answer) {
            const Word& word = model.words[answer];
            const auto handles = [&](Id other) { return model.units[other].handled.contains(answer); };
            const bool matters = word.is_final || facts.interrupts.contains(answer) ||
                                 facts.passed_down.contains(answer) || is_handled(answer) ||
                                 std::ranges::any_of(facts.successors, handles);
            return !matters && std::exchange(has_idle_one, true);
        });
    }
}

} // namespace

void add_surroundings(Model& model) {
    for (Id unit = 0; unit < model.units.size(); ++unit) {
        for (const Outline::Node* node : model.subject.units[unit].nodes) add_node(model, unit, *node);
        add_supervisor(model, model.subject.units[unit]);
    }
    for (const Archetype& archetype : model.subject.blueprint.archetypes) add_archetype(model, archetype);
    hand_down(model);
    for (Id unit = 0; unit < model.units.size(); ++unit) merge_idle_answers(model, unit);
}

} // namespace mindstack::stalls
