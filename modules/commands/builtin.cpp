module mindstack.commands;

import mindstack.std;
import mindstack.sending;

namespace mindstack {

plist::Mention CommandSite::rest() {
    if (words.empty()) throw BadArgument{"an argument is missing"};
    return {join_words(std::exchange(words, {})), where};
}

plist::Mention CommandSite::word() {
    if (words.empty()) throw BadArgument{"an argument is missing"};
    plist::Mention first{std::move(words.front()), where};
    words.erase(words.begin());
    return first;
}

double CommandSite::number(double Instruction::* field, plist::Range range, std::size_t instruction) {
    if (is_at_expression()) {
        computed.push_back({instruction, field, range, expression()});
        return range.lowest;
    }
    std::string written = word().name;
    const Blueprint& blueprint = linker.blueprint;
    if (const std::uint32_t constant = blueprint.constant_names.find(Symbol::of(written)); constant != no_index)
        written = format_number(blueprint.constants[constant]);
    Diagnostics found;
    const double number = plist::read_number({.text = written}, "its argument", found, range);
    if (!found.failed()) return number;
    const bool is_value = blueprint.schema.values.find(Symbol::of(written)) != no_index || written == "time";
    throw BadArgument{
        cat(found.all().front().message, is_value ? cat("; did you mean '(", written, ")'?")
                                                  : blueprint.constant_names.suggest(written, blueprint.names))};
}

std::optional<std::size_t> CommandSite::trailing(std::span<const std::string_view> choices) {
    const auto chosen = words.empty() ? choices.end() : std::ranges::find(choices, words.back());
    if (chosen == choices.end()) return std::nullopt;
    words.pop_back();
    return static_cast<std::size_t>(chosen - choices.begin());
}

Builtin::Compile without_argument(Instruction::Function run) {
    return [run](CommandSite& /*site*/, std::vector<Instruction>& out) { out.push_back({.run = run}); };
}

Builtin::Compile with_number(Instruction::Function run) {
    return [run](CommandSite& site, std::vector<Instruction>& out) {
        out.push_back({.run = run, .number = site.number()});
    };
}

Builtin::Compile with_name(Instruction::Function run) {
    return [run](CommandSite& site, std::vector<Instruction>& out) {
        out.push_back({.run = run, .name = site.linker.intern(site.rest().name)});
    };
}

std::span<const Builtin> shared_builtins() {
    static const std::vector<Builtin> builtins = [] {
        std::vector<Builtin> all;
        for (const auto& table : {message_builtins(), stack_builtins(), value_builtins(), target_builtins(),
                                  tie_builtins(), way_builtins()})
            all.insert(all.end(), table.begin(), table.end());
        return all;
    }();
    return builtins;
}

std::string doubt_unless_listed(const CommandText& text, const Blueprint& blueprint) {
    if (blueprint.listed_builtins.find(Symbol::of(text.name)) != no_index) return {};
    return "the vocabulary's 'builtins' does not list it";
}

std::optional<Stance> stance_of(std::uint32_t word) {
    return word == any_stance ? std::nullopt : std::optional(static_cast<Stance>(word));
}

void answer(Thinker& thinker, Symbol name, const Payload& payload) { thinker.inbox().send_priority({payload, name}); }

AgentId subject_of(const Thinker& thinker) {
    const Payload* target = thinker.target();
    return target == nullptr ? AgentId::none : thinker.storage().agents.if_alive(target->subject);
}

/// The target, as a row would have it.
Payload aim_of(const Thinker& thinker) {
    const Command row = make_row(thinker, {}, {}, 0, thinker.target());
    return {.subject = row.subject, .position = row.has_position ? std::optional(row.position) : std::nullopt};
}

} // namespace mindstack
