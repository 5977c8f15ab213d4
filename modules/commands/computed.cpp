module mindstack.commands;

import mindstack.std;

// Commands whose numbers are expressions.
namespace mindstack {
namespace {

/// No built-in with a number compiles to more.
constexpr std::size_t most_instructions = 2;

bool is_within(double number, plist::Range range) {
    return (range.above_lowest ? number > range.lowest : number >= range.lowest) && number <= range.highest &&
           (!range.whole || number == std::floor(number));
}

void refuse_number(Thinker& thinker, const ComputedNumber& computed, double number) {
    Diagnostics found;
    plist::read_number({.text = is_finite(number) ? format_number(number) : "infinity"},
                       cat('\'', computed.expression.text, '\''), found, computed.range);
    thinker.report(EventKind::refused, cat(found.all().front().message, ", so the command does nothing"));
}

} // namespace

Expression CommandSite::expression() {
    if (!is_at_expression()) throw BadArgument{"an expression in parentheses is missing"};
    std::string written;
    std::ptrdiff_t open = 0;
    do {
        const std::string next = word().name;
        open += std::ranges::count(next, '(') - std::ranges::count(next, ')');
        written += cat(written.empty() ? "" : " ", next);
    } while (open > 0 && !words.empty());

    const plist::Mention whole{cat(text.name, ' ', text.argument), where};
    LinkerNames names(linker);
    std::optional<Expression> compiled = compile_expression(whole, names, ExpressionUse::command, linker.found,
                                                            whole.name.find(written), written.size());
    if (!compiled) throw BadArgument{};
    if (compiled->reads(InputSource::host)) linker.blueprint.thinks_with_inputs = true;
    if (compiled->reads(InputSource::time_in_state) || compiled->reads(InputSource::dt)) needs_clock = true;
    return std::move(*compiled);
}

bool CommandSite::compute_if_possible(std::vector<std::string> part, double Instruction::* field, plist::Range range) {
    if (part.empty() || !part.front().starts_with('(') || !part.back().ends_with(')')) return false;
    Diagnostics mistakes(linker.found.suggestions());
    Linker trial(linker.blueprint, mistakes);
    CommandSite inner{trial, vocabulary, text, where, lenient, active, std::move(part)};
    bool compiles = true;
    try {
        inner.number(field, range);
    } catch (const BadArgument&) {
        compiles = false;
    }
    for (const CodedDiagnostic& mistake : mistakes.all())
        linker.found.warning(
            {where.source, mistake.line, mistake.column},
            cat(compiles ? "" : "this is taken for plain text, and not an expression: ", mistake.message));
    if (!compiles || !inner.words.empty()) return false;
    computed.push_back(std::move(inner.computed.front()));
    needs_clock = needs_clock || inner.needs_clock;
    return true;
}

Instruction CommandSite::routine(std::function<void(Thinker&)> code) {
    auto& routines = linker.blueprint.routines;
    routines.push_back(std::move(code));
    return {.run = [](Thinker& thinker, const Instruction& it) { thinker.blueprint().routines[it.bits](thinker); },
            .bits = routines.size() - 1};
}

void CommandSite::wrap_computed(std::vector<Instruction>& out, std::size_t first) {
    if (computed.empty()) return;
    const std::size_t count = out.size() - first;
    std::array<Instruction, most_instructions> blank;
    for (std::size_t at = 0; at < count; ++at) blank.at(at) = out[first + at];

    const Instruction wrapper = routine([blank, count, numbers = std::move(computed)](Thinker& thinker) {
        auto filled = blank;
        for (const ComputedNumber& wanted : numbers) {
            const double number = evaluate_number(wanted.expression, thinker);
            if (std::isnan(number)) return;
            if (!is_within(number, wanted.range)) return refuse_number(thinker, wanted, number);
            filled[wanted.instruction].*wanted.field = number;
        }
        for (const Instruction& it : std::span(filled).first(count)) it.run(thinker, it);
    });
    // The other fields stay, since the command's Effects are read from them.
    out.resize(first + 1);
    out.back().run = wrapper.run;
    out.back().bits = wrapper.bits;
}

} // namespace mindstack
