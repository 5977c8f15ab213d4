module mindstack.mind;

import mindstack.std;

namespace mindstack {

std::string Blueprint::suggest_state(std::string_view wrong) const {
    std::vector<std::string_view> known;
    known.reserve(states.size());
    for (const auto& state : states) known.push_back(names.text(state->name));
    return did_you_mean(wrong, known);
}

std::uint32_t Blueprint::find_state(Symbol name, StateKind kind) const {
    const std::uint32_t state = state_index.find(name);
    return state != no_index && states[state]->kind == kind ? state : no_index;
}

std::uint32_t Blueprint::find_archetype(Symbol name) const {
    const std::uint32_t archetype = archetype_names.find(name), state = state_index.find(name);
    return archetype != no_index || state == no_index ? archetype : archetype_names.find(states[state]->name);
}

} // namespace mindstack
