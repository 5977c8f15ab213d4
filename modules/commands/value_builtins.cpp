module mindstack.commands;

import mindstack.std;
import mindstack.impressions;
import mindstack.sending;

// The built-ins that read or write an agent's values, tags, alert level and senses.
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

// `setValue:` and `addValue:` write one of the agent's values, a world value, or its relation to another agent. The
// Instruction has the column or the world value in `index`; or else the relation in `name`, and whom it is about in
// `second_index` and `text`.

/// Nothing for one of the agent's own values, whose column is then in the Instruction.
std::optional<InputSource> read_destination(Site& site, Instruction& it) {
    const plist::Mention name = site.word();
    const bool is_value = site.linker.blueprint.schema.values.find(Symbol::of(name.name)) != no_index;
    if (is_value || name.name.find('.') == std::string::npos) {
        it.index = site.linker.value(name);
        return std::nullopt;
    }
    LinkerNames names(site.linker);
    const std::optional<Input> input = find_input(name, names);
    if (!input) {
        const std::string whole = cat(site.text.name, ' ', site.text.argument);
        const Location where = site.where.inside(whole, site.text.name.size() + 1).value_or(site.where);
        report_unknown_input({name.name, where}, names, site.linker.found);
        throw BadArgument{};
    }
    if (input->source != InputSource::world_value && input->source != InputSource::relation &&
        input->source != InputSource::stance)
        throw BadArgument{cat('\'', name.name,
                              "' cannot be written: an agent writes its own values, its relations and ",
                              "stances, and world values")};
    it.index = static_cast<std::uint32_t>(input->key);
    it.name = {input->key};
    it.second_index = static_cast<std::uint32_t>(input->whose);
    it.text = input->entry;
    return input->source;
}

AgentId other_of(Thinker& thinker, It it) {
    return aim_of(thinker.storage(), asker_of(thinker), static_cast<Whose>(it.second_index), it.text).agent;
}

double relation_in(Thinker& thinker, It it) {
    return relation_of(thinker.storage(), thinker.slot(), other_of(thinker, it), it.name);
}

void set_relation(Thinker& thinker, It it, double number) {
    thinker.ties().set_relation(other_of(thinker, it), it.name, number);
}

void compile_set_value(Site& site, Out& out) {
    Instruction it{.run = [](Thinker& t, It own) { t.own().set_value(own.index, own.number); }};
    const std::optional<InputSource> source = read_destination(site, it);
    if (source == InputSource::world_value)
        it.run = [](Thinker& t, It own) { write_world_value(t, own.index, own.number, false); };
    if (source == InputSource::relation) it.run = [](Thinker& t, It own) { set_relation(t, own, own.number); };
    if (source == InputSource::stance) {
        constexpr std::array<std::string_view, 4> stances{stance_words[0], stance_words[1], stance_words[2], "faction"};
        static_assert(stances[any_stance] == words::personal_stances[any_stance].text);
        const std::optional<std::size_t> stance = site.trailing(stances);
        if (!stance) throw BadArgument{"a stance is friendly, neutral, enemy, or faction for that of their factions"};
        it.index = static_cast<std::uint32_t>(*stance);
        it.run = [](Thinker& t, It own) { t.ties().set_stance(other_of(t, own), stance_of(own.index)); };
    } else {
        it.number = site.number();
    }
    out.push_back(it);
}

double amount_of(Thinker& thinker, It it) { return it.number * (it.bits != 0 ? thinker.dt() : 1); }
double bounded(double number, It it) { return std::max(it.number, std::min(number, it.second_number)); }

/// How to add, and how then to keep the sum within bounds.
struct Adding {
    Instruction::Function add, bound;
};

constexpr Adding to_value{
    [](Thinker& t, It it) { t.own().set_value(it.index, t.own().value(it.index) + amount_of(t, it)); },
    [](Thinker& t, It it) {
        if (const double sum = t.own().value(it.index); bounded(sum, it) != sum)
            t.own().set_value(it.index, bounded(sum, it));
    }};

constexpr Adding to_relation{[](Thinker& t, It it) { set_relation(t, it, relation_in(t, it) + amount_of(t, it)); },
                             [](Thinker& t, It it) {
                                 if (const double sum = relation_in(t, it); bounded(sum, it) != sum)
                                     set_relation(t, it, bounded(sum, it));
                             }};

// Only the Commit knows the sum, so the bounds go there too.
constexpr Adding to_world_value{
    [](Thinker& t, It it) { write_world_value(t, it.index, amount_of(t, it), true); },
    [](Thinker& t, It it) { t.outbox().world_writes.push_back({it.index, true, 0, it.number, it.second_number}); }};

AgentId sender_of(Thinker& thinker) {
    const Message* const handled = thinker.inbox().message();
    return handled != nullptr ? handled->sender : thinker.stack().payload().sender;
}

void compile_check(Site& site, Out& out) {
    Expression condition = site.expression();
    const Symbol yes = site.linker.intern(site.word().name);
    const Symbol no = site.words.empty() ? Symbol{} : site.linker.intern(site.word().name);
    Instruction it = site.routine([condition = std::move(condition), yes, no](Thinker& thinker) {
        // The answer's handler goes on with this one's work, and may have to reply to the same agent.
        if (const Symbol reply = evaluate_condition(condition, thinker) ? yes : no)
            answer(thinker, reply, {.sender = sender_of(thinker)});
    });
    it.name = yes;
    it.text = no;
    out.push_back(it);
}

/// Plain words in parentheses, as in "check: (door) now", are no condition unless they name an input.
std::string doubt_check(const CommandText& text, const Blueprint& blueprint) {
    if (!text.argument.starts_with('(')) return "the built-in one starts with a condition in parentheses";
    const std::string inner = text.argument.substr(1, text.argument.find(')') - 1), padded = cat(' ', inner, ' ');
    const auto has_word = [&](std::string_view word) { return padded.find(word) != std::string::npos; };
    if (inner.find_first_of("<>=!+*/%.(&|") != std::string::npos ||
        std::ranges::any_of(std::array{" and ", " or ", " not ", " - "}, has_word))
        return {};
    BlueprintNames names(blueprint, blueprint.schema, blueprint.names);
    const plist::Mention word{CommandText::split(inner).name};
    if (find_input(word, names)) return {};
    Diagnostics unknown;
    report_unknown_input(word, names, unknown);
    return cat("it has no operator, and an ", unknown.all().front().message);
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
    const auto found = std::ranges::find(operators, sign);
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

void compile_cause_weight(Site& site, Out& out) {
    const auto run = [](Thinker& t, It it) {
        if (t.has_faculties() && t.faculties().memory.cause)
            t.faculties().memory.cause_weight = static_cast<float>(it.number);
    };
    out.push_back({.run = run, .number = site.number(&Instruction::number, plist::non_negative)});
}

void compile_hold_alert(Site& site, Out& out) {
    out.push_back({.run = [](Thinker& t, It it) { t.alert().hold(it.number); },
                   .number = site.number(&Instruction::number, plist::non_negative)});
}

void compile_scale_senses(Site& site, Out& out) {
    constexpr plist::Range scale{.lowest = 0, .highest = max_sense_scale};
    const auto run = [](Thinker& t, It it) {
        scale_own_senses(t, {static_cast<float>(it.number), static_cast<float>(it.second_number)});
    };
    out.push_back({.run = run,
                   .number = site.number(&Instruction::number, scale),
                   .second_number = site.number(&Instruction::second_number, scale)});
}

} // namespace

Builtin::Compile value_adder(bool per_second) {
    return [per_second](Site& site, Out& out) {
        Instruction it{.bits = per_second ? 1U : 0U};
        const std::optional<InputSource> source = read_destination(site, it);
        if (source == InputSource::stance) throw BadArgument{"a stance can only be set, with 'setValue:'"};
        const Adding adding = !source ? to_value : source == InputSource::relation ? to_relation : to_world_value;
        it.run = adding.add;
        it.number = site.number();
        out.push_back(it);
        if (site.words.empty()) return;
        it.run = adding.bound;
        it.number = site.number(&Instruction::number, {}, 1);
        it.second_number = site.number(&Instruction::second_number, {.lowest = it.number}, 1);
        out.push_back(it);
    };
}

std::vector<Builtin> value_builtins() {
    using enum EffectKind;
    return {
        {"setValue: NAME NUMBER", Effects::none(), compile_set_value},
        {"addValue: NAME NUMBER [LOWEST HIGHEST]", Effects::none(), value_adder(false)},
        {"compare: INPUT OPERATOR NUMBER MESSAGE [OTHERWISE]",
         Effects(replies, &Instruction::name) + Effects(replies, &Instruction::text), compile_compare},
        {"check: (CONDITION) MESSAGE [OTHERWISE]",
         Effects(replies, &Instruction::name) + Effects(replies, &Instruction::text), compile_check, true, doubt_check},
        {"addTag: TAG", Effects::none(), tag_command(true)},
        {"removeTag: TAG", Effects::none(), tag_command(false)},

        {"setAlertLevel: LEVEL", Effects::none(),
         with_number([](Thinker& t, It it) { t.alert().set_level(it.number); })},
        {"raiseAlertTo: LEVEL", Effects::none(), with_number([](Thinker& t, It it) { t.alert().raise_to(it.number); })},
        {"addAlert: AMOUNT", Effects::none(),
         with_number([](Thinker& t, It it) { t.alert().add(it.number, subject_of(t)); })},
        {"setAlertCause: KIND", Effects::none(), with_name(set_alert_cause)},
        {"setCauseWeight: WEIGHT", Effects::none(), compile_cause_weight, true, doubt_unless_listed},
        {"holdAlert: SECONDS", Effects::none(), compile_hold_alert, true, doubt_unless_listed},
        {"scaleSenses: SIGHT HEARING", Effects::none(), compile_scale_senses, true, doubt_unless_listed},
    };
}

} // namespace mindstack
