module mindstack.monitor;

import mindstack.std;
import mindstack.agents;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;
import :outlines;

// What a running World's definitions hold, for graphs and for breakpoints.
namespace mindstack::monitoring {
namespace {

struct KeepingAll final : OutlineListener {
    bool on_command(const OutlinedCommand& /*command*/, std::string_view /*label*/) override { return true; }
    void on_mistake(const CodedDiagnostic& /*mistake*/, std::string_view /*label*/) override {}
};

/// Calls `visit(outline)` for those of `states` whose definitions in the Library are the ones that were linked.
template <class Visitor>
void each_outline(World& world, std::span<const StateType* const> states, Visitor visit) {
    const Blueprint& blueprint = world.gate().storage().blueprint;
    world.gate().read().host().catalog->read([&](const Catalog& catalog) {
        Diagnostics reported_by_linking;
        const Vocabulary vocabulary = read_vocabulary(catalog, reported_by_linking);
        for (const StateType* const state : states) {
            const KindDescriptor& kind = *std::ranges::find(state_kinds, state->kind, &KindDescriptor::kind);
            const std::string_view name = blueprint.names.text(state->name);
            const auto definition = catalog.of(kind).find(name);
            if (definition == catalog.of(kind).end()) continue;
            if (const auto& source = definition->second.where.source; source && !source->text.empty()) {
                const auto linked = blueprint.sources.find(source->name);
                if (linked == blueprint.sources.end() ||
                    (linked->second != source && linked->second->text != source->text))
                    continue;
            }
            KeepingAll listener;
            // A Tree's nodes are known from linking, and code has none.
            const bool has_outline = !kind.is_code && state->nodes.empty();
            visit(has_outline ? outline_alone(kind, name, definition->second, vocabulary, listener, state) : Outline());
        }
    });
}

} // namespace

Outline outline_of(World& world, const StateType& state) {
    std::optional<Outline> found;
    each_outline(world, std::array{&state}, [&](Outline outline) { found = std::move(outline); });
    if (!found)
        refuse_argument(
            cat("the definition of '", world.text(state.name), "' has changed since the World was linked; reload"));
    return std::move(*found);
}

KnownNames known_names(World& world) {
    KnownNames names;
    const Blueprint& blueprint = world.gate().storage().blueprint;
    std::vector<const StateType*> states;
    for (const auto& state : blueprint.states) {
        states.push_back(&*state);
        names.states.emplace(world.text(state->name));
        for (const NodeInfo& node : state->nodes) {
            names.nodes.emplace(world.text(node.path));
            if (node.name) names.nodes.emplace(world.text(node.name));
        }
    }
    for (const Archetype& archetype : blueprint.archetypes)
        for (const Interrupt& interrupt : archetype.interrupts) names.messages.emplace(world.text(interrupt.message));
    each_outline(world, states, [&](const Outline& outline) {
        for (const Outline::Node& node : outline.nodes) {
            names.states.insert(node.name.name);
            if (node.role != Outline::Role::state && node.role != Outline::Role::whole) continue;
            // A handler's name may go on with a qualifier.
            for (const Outline::Handler& handler : node.handlers)
                names.messages.insert(handler.trigger.name.substr(0, handler.trigger.name.find(' ')));
        }
    });
    for (const char* hook : {"ENTER", "EXIT", "UPDATE"}) names.messages.erase(hook);
    return names;
}

} // namespace mindstack::monitoring
