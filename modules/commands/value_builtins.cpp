module mindstack.commands;

import mindstack.std;

// The built-ins that read or write an agent's values, tags and alert level.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

Builtin::Compile tag_command(bool present) {
    return [present](Site& site, Out& out) {
        out.push_back(
            {.run = [](Thinker& thinker, const Instruction& it) { thinker.own().set_tags(it.bits, it.index != 0); },
             .index = present ? 1U : 0U,
             .bits = site.linker.tags({site.rest()})});
    };
}

void compile_set_value(Site& site, Out& out) {
    const std::uint32_t column = site.linker.value(site.word());
    out.push_back({.run = [](Thinker& thinker, const Instruction& it) { thinker.own().set_value(it.index, it.number); },
                   .number = site.number(),
                   .index = column});
}

enum class Quantity : std::uint32_t { alert_level, distance, value, target_value };

/// Nothing if it needs a target and there is none.
std::optional<double> measure(Thinker& thinker, Quantity quantity, std::uint32_t column) {
    const Population& agents = thinker.storage().agents;
    if (quantity == Quantity::alert_level) return AgentContext(thinker).alert_level(thinker.self());
    if (quantity == Quantity::value) return thinker.own().value(column);
    const Payload aim = aim_of(thinker);
    if (quantity == Quantity::distance && aim.position)
        return distance(*aim.position, agents.positions[thinker.slot()]) / thinker.storage().settings.units_per_metre;
    if (quantity == Quantity::target_value && aim.subject != AgentId::none)
        return agents.values[column][slot_of(aim.subject)];
    return std::nullopt;
}

void compare(Thinker& thinker, const Instruction& it) {
    const auto quantity = static_cast<Quantity>(it.second_index);
    const auto measured = measure(thinker, quantity, it.index);
    // Values are floats, and 0.1 must equal the 0.1 that was stored.
    const double limit = quantity >= Quantity::value ? static_cast<float>(it.number) : it.number;
    const bool holds = measured && (it.bits & (*measured < limit ? 1 : *measured == limit ? 2 : 4)) != 0;
    if (const Symbol reply = holds ? it.name : it.text) answer(thinker, reply);
}

void compile_compare(Site& site, Out& out) {
    // Each operator's position, plus one, has a bit for each of less, equal and greater.
    constexpr std::array<std::string_view, 6> operators{"<", "==", "<=", ">", "!=", ">="};
    constexpr std::string_view of_target = "target.";
    plist::Mention input = site.word();
    const Quantity quantity = input.name == "alert_level"         ? Quantity::alert_level
                              : input.name == "distance"          ? Quantity::distance
                              : input.name.starts_with(of_target) ? Quantity::target_value
                                                                  : Quantity::value;
    if (quantity == Quantity::target_value) input.name.erase(0, of_target.size());
    Instruction it{.run = compare,
                   .index = quantity >= Quantity::value ? site.linker.value(input) : no_index,
                   .second_index = static_cast<std::uint32_t>(quantity)};
    const std::string sign = site.word().name;
    const auto* const found = std::ranges::find(operators, sign);
    if (found == operators.end()) throw BadArgument{cat('\'', sign, "' is none of < <= == != >= >")};
    it.bits = static_cast<std::uint64_t>(found - operators.begin()) + 1;
    it.number = site.number();
    it.name = site.linker.intern(site.word().name);
    if (!site.words.empty()) it.text = site.linker.intern(site.word().name);
    out.push_back(it);
}

void set_alert_cause(Thinker& thinker, const Instruction& it) {
    const Payload aim = aim_of(thinker);
    thinker.alert().set_cause(
        {it.name, aim.subject, aim.position.value_or(thinker.storage().agents.positions[thinker.slot()])});
}

} // namespace

Builtin::Compile value_adder(bool per_second) {
    return [per_second](Site& site, Out& out) {
        const std::uint32_t column = site.linker.value(site.word());
        const auto add = [](Thinker& thinker, const Instruction& it) {
            thinker.own().set_value(it.index,
                                    thinker.own().value(it.index) + it.number * (it.bits != 0 ? thinker.dt() : 1));
        };
        out.push_back({.run = add, .number = site.number(), .index = column, .bits = per_second ? 1U : 0U});
        if (site.words.empty()) return;
        const auto clamp = [](Thinker& thinker, const Instruction& it) {
            const double number = thinker.own().value(it.index);
            if (number < it.number || number > it.second_number)
                thinker.own().set_value(it.index, std::clamp(number, it.number, it.second_number));
        };
        const double lowest = site.number();
        out.push_back(
            {.run = clamp, .number = lowest, .second_number = site.number({.lowest = lowest}), .index = column});
    };
}

std::vector<Builtin> value_builtins() {
    using enum EffectKind;
    return {
        {"setValue: NAME NUMBER", Effects::none(), compile_set_value},
        {"addValue: NAME NUMBER [LOWEST HIGHEST]", Effects::none(), value_adder(false)},
        {"compare: INPUT OPERATOR NUMBER MESSAGE [OTHERWISE]",
         Effects(replies, &Instruction::name) + Effects(replies, &Instruction::text), compile_compare},
        {"addTag: TAG", Effects::none(), tag_command(true)},
        {"removeTag: TAG", Effects::none(), tag_command(false)},

        {"setAlertLevel: LEVEL", Effects::none(),
         with_number([](Thinker& t, It it) { t.alert().set_level(it.number); })},
        {"raiseAlertTo: LEVEL", Effects::none(), with_number([](Thinker& t, It it) { t.alert().raise_to(it.number); })},
        {"addAlert: AMOUNT", Effects::none(),
         with_number([](Thinker& t, It it) { t.alert().add(it.number, subject_of(t)); })},
        {"setAlertCause: KIND", Effects::none(), with_name(set_alert_cause)},
    };
}

} // namespace mindstack
