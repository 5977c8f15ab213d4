module mindstack.commands;

import mindstack.std;

namespace mindstack {

Effects::Effects(std::vector<Declared> declared) : declared_(std::move(declared)) {}
Effects::Effects(EffectKind kind) : declared_{{.kind = kind}} {}
Effects::Effects(EffectKind kind, WholeArgument /*tag*/) : declared_{{.kind = kind, .names_argument = true}} {}
Effects::Effects(EffectKind kind, Symbol Instruction::* name) : declared_{{.kind = kind, .name = name}} {}
Effects::Effects(EffectKind kind, std::uint32_t Instruction::* sides) : declared_{{.kind = kind, .sides = sides}} {}

Effects::Effects(EffectKind kind, std::span<const Name> names) {
    for (const Name name : names) declared_.push_back({.kind = kind, .fixed_name = name.text});
}

Effects Effects::none() { return Effects(std::vector<Declared>()); }

Effects Effects::with(Detail detail) const {
    Effects detailed = *this;
    for (Declared& declared : detailed.declared_) declared.detail = detail;
    return detailed;
}

Effects Effects::later() const {
    return with([](const Instruction& /*it*/, Effect& effect) { effect.is_later = true; });
}

Effects Effects::operator+(const Effects& more) const {
    Effects both = *this;
    both.declared_.insert(both.declared_.end(), more.declared_.begin(), more.declared_.end());
    return both;
}

void Effects::intern_names(Linker& linker) const {
    for (const Declared& declared : declared_) linker.intern(declared.fixed_name);
}

std::vector<Effect> Effects::of(const plist::Mention& argument, std::span<const Instruction> compiled,
                                const NameTable& names) const {
    std::vector<Effect> effects;
    for (const Declared& declared : declared_) {
        Effect effect{declared.kind, declared.names_argument ? argument.name : std::string(declared.fixed_name),
                      argument.where};
        if (declared.name != nullptr) {
            if (compiled.empty() || !(compiled.front().*declared.name)) continue;
            effect.name = names.text(compiled.front().*declared.name);
        }
        if (declared.sides != nullptr) {
            if (compiled.empty()) continue;
            effect.sides = compiled.front().*declared.sides;
        }
        if (declared.detail != nullptr && !compiled.empty()) declared.detail(compiled.front(), effect);
        effects.push_back(std::move(effect));
    }
    return effects;
}

} // namespace mindstack
