module mindstack.expressions;

import mindstack.std;
import mindstack.phrases;

namespace mindstack {
namespace {

using Kind = Operation::Kind;

constexpr double truth(bool holds) { return holds ? 1 : 0; }

/// Its sign is the divisor's, so that a time of day is never negative.
double wrapped(double number, double span) {
    if (span == 0 || !is_finite(number)) return unknown;
    const double rest = std::fmod(number, span);
    return rest != 0 && (rest < 0) != (span < 0) ? rest + span : rest;
}

void apply_to_one(Kind kind, std::span<double> numbers) {
    const auto each = [&](auto result_of) {
        for (double& number : numbers) number = result_of(number);
    };
    switch (kind) {
    case Kind::negate: return each([](double a) { return -a; });
    case Kind::logical_not: return each([](double a) { return std::isnan(a) ? unknown : truth(a == 0); });
    case Kind::abs: return each([](double a) { return std::abs(a); });
    case Kind::floor: return each([](double a) { return std::floor(a); });
    default: return each([](double a) { return a >= 0 ? std::sqrt(a) : unknown; });
    }
}

void apply_to_two(Kind kind, std::span<double> left, std::span<const double> right) {
    const auto each = [&](auto result_of) {
        for (std::size_t row = 0; row < left.size(); ++row) left[row] = result_of(left[row], right[row]);
    };
    const auto if_both_known = [](double a, double b, double result) {
        return std::isnan(a) || std::isnan(b) ? unknown : result;
    };
    const auto compare = [&](auto holds) {
        each([&](double a, double b) { return if_both_known(a, b, truth(holds(a, b))); });
    };
    switch (kind) {
    case Kind::add: return each([](double a, double b) { return a + b; });
    case Kind::subtract: return each([](double a, double b) { return a - b; });
    case Kind::multiply: return each([](double a, double b) { return a * b; });
    case Kind::divide: return each([](double a, double b) { return b != 0 ? a / b : unknown; });
    case Kind::modulo: return each(wrapped);
    case Kind::min: return each([&](double a, double b) { return if_both_known(a, b, std::min(a, b)); });
    case Kind::max: return each([&](double a, double b) { return if_both_known(a, b, std::max(a, b)); });
    // One side may decide these two, though the other is unknown.
    case Kind::logical_and:
        return each([&](double a, double b) { return a == 0 || b == 0 ? 0 : if_both_known(a, b, 1); });
    case Kind::logical_or:
        return each([&](double a, double b) { return is_true(a) || is_true(b) ? 1 : if_both_known(a, b, 0); });
    case Kind::less: return compare([](double a, double b) { return a < b; });
    case Kind::at_most: return compare([](double a, double b) { return a <= b; });
    case Kind::equal: return compare([](double a, double b) { return a == b; });
    case Kind::unequal: return compare([](double a, double b) { return a != b; });
    case Kind::at_least: return compare([](double a, double b) { return a >= b; });
    default: return compare([](double a, double b) { return a > b; });
    }
}

/// `results`, if it is not empty, gets the first asker's result of each operation.
std::span<const double> run(const Expression& expression, Thinker& thinker, OwnView view, std::span<const Asker> askers,
                            std::span<double> stack, std::span<double> results) {
    const std::size_t rows = askers.size();
    const auto level = [&](std::size_t height) { return stack.subspan((height - 1) * rows, rows); };
    std::size_t height = 0;
    for (std::size_t at = 0; at < expression.operations.size(); ++at) {
        const Operation& operation = expression.operations[at];
        height = height + 1 - operation.operands();
        const std::span<double> top = level(height);
        if (operation.kind == Kind::input)
            read_input(operation.input, at, thinker, view, askers, top);
        else if (operation.kind == Kind::count)
            for (std::size_t row = 0; row < rows; ++row)
                top[row] = count_neighbors(thinker.storage(), askers[row], operation.neighbors, top[row]);
        else if (operation.operands() == 1)
            apply_to_one(operation.kind, top);
        else
            apply_to_two(operation.kind, top, level(height + 1));
        if (!results.empty()) results[at] = top[0];
    }
    return level(1);
}

double evaluate_alone(const Expression& expression, Thinker& thinker, const Asker& asker) {
    std::array<double, max_expression_depth> stack;
    return run(expression, thinker, OwnView::thinker, {&asker, 1}, stack, {})[0];
}

Asker asker_for(const Expression& expression, Thinker& thinker) {
    Asker asker = asker_of(thinker);
    if (expression.counts_neighbors) asker.neighbors = thinker.own().neighbors();
    thinker.inputs().report_again();
    return asker;
}

double evaluate_for_command(const Expression& expression, Thinker& thinker, bool traces_false) {
    const Asker asker = asker_for(expression, thinker);
    if (!thinker.mind().traced) return evaluate_alone(expression, thinker, asker);
    const Blame blame = evaluate_and_blame(expression, thinker, OwnView::thinker, asker);
    if (std::isnan(blame.result) || (traces_false && blame.result == 0)) blame.trace(thinker, expression);
    return blame.result;
}

/// What a trace record's number says of the part that is blamed.
constexpr double is_unknown = -1, is_false = 0, is_false_comparison = 1;

double verdict_of(const Blame& blame) {
    return std::isnan(blame.result) ? is_unknown : blame.part->is_comparison() ? is_false_comparison : is_false;
}

std::string words_for(std::string_view part, double verdict, double left, double right) {
    if (verdict == is_unknown) return cat('\'', part, "' is unknown");
    if (verdict == is_false) return cat('\'', part, "' is false");
    return cat('\'', part, "' is false, as it compares ", Phrases::score(left), " with ", Phrases::score(right));
}

} // namespace

std::span<const double> evaluate(const Expression& expression, Thinker& thinker, OwnView view,
                                 std::span<const Asker> askers, std::span<double> stack) {
    return run(expression, thinker, view, askers, stack, {});
}

Blame evaluate_and_blame(const Expression& expression, Thinker& thinker, OwnView view, const Asker& asker) {
    std::array<double, max_expression_depth> stack;
    // Each operation takes at least one byte of the text.
    std::array<double, Expression::max_bytes> results;
    Blame blame{run(expression, thinker, view, {&asker, 1}, stack, results)[0]};
    if (is_true(blame.result)) return blame;

    const std::vector<Operation>& operations = expression.operations;
    const bool blames_unknown = std::isnan(blame.result);
    const auto is_to_blame = [&](std::size_t at) {
        return blames_unknown ? std::isnan(results[at]) : results[at] == 0;
    };
    for (std::size_t at = operations.size() - 1;;) {
        const Operation& operation = operations[at];
        const std::size_t right = at - 1, left = operation.operands() == 2 ? operations[right].first - 1 : right;
        if (operation.text) blame.part = &operation;
        const bool goes_deeper =
            blames_unknown ? operation.operands() > 0 && (is_to_blame(left) || is_to_blame(right)) : !operation.text;
        if (goes_deeper) {
            at = is_to_blame(left) ? left : right;
            continue;
        }
        if (operation.is_comparison()) std::tie(blame.left, blame.right) = std::pair(results[left], results[right]);
        return blame;
    }
}

void Blame::trace(Thinker& thinker, const Expression& expression) const {
    const auto shown = [](double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); };
    thinker.trace(TraceKind::condition, expression.name, part->text, verdict_of(*this), AgentId::none,
                  {shown(left), shown(right), 0});
}

std::string Blame::in_words(const Expression& expression) const {
    return words_for(expression.text.substr(part->begin, part->end - part->begin), verdict_of(*this), left, right);
}

std::string blame_in_words(const TraceRecord& record, const Phrases& say) {
    return words_for(say.name(record.detail), record.number, record.position.x, record.position.y);
}

std::uint64_t pure_seed(const Storage& storage, Slot slot, std::uint64_t salt) {
    return mix(mix(storage.seed_of(slot) + std::bit_cast<std::uint64_t>(storage.now)) + salt);
}

Asker asker_of(Thinker& thinker) {
    Asker asker{.slot = thinker.slot(), .dt = thinker.period()};
    if (const Payload* target = thinker.target()) asker.target = {target->subject, target->position};
    const Message* const message = thinker.inbox().message();
    asker.sender = message != nullptr ? message->sender : thinker.stack().payload().sender;
    if (const Frame* top = thinker.top(); top != nullptr && top->entered)
        asker.time_in_state =
            thinker.storage().now - thinker.top_type().entered_at(thinker.chunk(), *top).value_or(unknown);
    return asker;
}

double evaluate_number(const Expression& expression, Thinker& thinker) {
    return evaluate_for_command(expression, thinker, false);
}

bool evaluate_condition(const Expression& expression, Thinker& thinker) {
    return is_true(evaluate_for_command(expression, thinker, true));
}

double evaluate_for(const Expression& expression, Thinker& thinker, AgentId target) {
    Asker asker = asker_for(expression, thinker);
    asker.target = {target};
    // Which candidates are tried, and in what order, must not matter.
    asker.seed = pure_seed(thinker.storage(), thinker.slot(), thinker.storage().seed_of(slot_of(target)));
    return evaluate_alone(expression, thinker, asker);
}

} // namespace mindstack
