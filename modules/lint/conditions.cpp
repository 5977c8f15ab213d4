module mindstack.lint;

import mindstack.std;
import mindstack.core;
import mindstack.agents;
import mindstack.expressions;
import :analysis;

// Finds the conditions that contradict themselves, such as "world.hour > 22 and world.hour < 6".
namespace mindstack::linting {
namespace {

using Kind = Operation::Kind;

/// The numbers that a part of a condition may still be. Both ends are among them.
struct Span {
    double lowest = -infinity, highest = infinity;
    bool is_whole = false;
    std::vector<double> left_out;

    bool is_empty() const {
        const double low = is_whole ? std::ceil(lowest) : lowest, high = is_whole ? std::floor(highest) : highest;
        const auto lacks = [&](double number) { return std::ranges::count(left_out, number) != 0; };
        return low > high || ((low == high || (is_whole && high == low + 1)) && lacks(low) && lacks(high));
    }

    void narrow(Kind comparison, double bound) {
        if (comparison == Kind::less || comparison == Kind::at_most || comparison == Kind::equal)
            highest = std::min(highest, bound);
        if (comparison == Kind::greater || comparison == Kind::at_least || comparison == Kind::equal)
            lowest = std::max(lowest, bound);
        if (comparison == Kind::less || comparison == Kind::greater || comparison == Kind::unequal)
            left_out.push_back(bound);
    }
};

Span span_of(InputSource source) {
    using enum InputSource;
    switch (source) {
    case tag:
    case has_enemy:
    case is_enemy:
    case known:
    case visible:
    case noticed:
    case reachable:
    case claimed: return {0, 1, true};
    case claims: return {0, infinity, true};
    case stance:
    case awareness:
    case InputSource::random: return {0, 1};
    case path_length:
    case distance_to:
    case InputSource::distance: return {0, infinity};
    default: return {};
    }
}

/// `b OP a`, for `a OP b`.
Kind mirrored(Kind comparison) {
    switch (comparison) {
    case Kind::less: return Kind::greater;
    case Kind::at_most: return Kind::at_least;
    case Kind::at_least: return Kind::at_most;
    case Kind::greater: return Kind::less;
    default: return comparison;
    }
}

Kind opposite(Kind comparison) {
    switch (comparison) {
    case Kind::less: return Kind::at_least;
    case Kind::at_most: return Kind::greater;
    case Kind::equal: return Kind::unequal;
    case Kind::unequal: return Kind::equal;
    case Kind::at_least: return Kind::less;
    default: return Kind::at_most;
    }
}

/// Tries each way through a condition's `or`s. What it does not understand may be true or false, so it never accuses
/// a sound condition. An unknown input makes nothing true that a known one could not.
class Search {
public:
    explicit Search(const Expression& condition) : condition_(condition), operations_(condition.operations) {}

    std::optional<std::string> objection() && {
        if (may_meet({{operations_.size() - 1, true}}, {})) return std::nullopt;
        return std::move(reason_);
    }

private:
    struct Goal {
        std::size_t at = 0;
        bool is_wanted = true;
    };
    /// What the goals so far say of one part.
    struct Fact {
        std::size_t part = 0;
        Span span;
    };

    std::size_t left_of(std::size_t at) const { return operations_[at - 1].first - 1; }
    std::span<const Operation> part(std::size_t at) const {
        return operations_.subspan(operations_[at].first, at + 1 - operations_[at].first);
    }
    std::optional<double> number_at(std::size_t at) const {
        const Operation& operation = operations_[at];
        if (operation.kind != Kind::input || operation.input.source != InputSource::number) return std::nullopt;
        return operation.input.number;
    }
    std::string text_of(std::size_t at) const {
        const Operation& operation = operations_[at];
        return cat('\'', condition_.text.substr(operation.begin, operation.end - operation.begin), '\'');
    }

    bool are_alike(std::size_t first, std::size_t second) const {
        const auto fields = [](const Operation& it) {
            return std::tie(it.kind, it.input.source, it.input.whose, it.input.entry, it.input.key, it.input.number,
                            it.neighbors.tags.required, it.neighbors.tags.forbidden, it.neighbors.stance);
        };
        return std::ranges::equal(part(first), part(second), [&](const Operation& a, const Operation& b) {
            // Each `random` is a draw of its own.
            return fields(a) == fields(b) && a.input.source != InputSource::random;
        });
    }

    Span span_at(std::size_t at) const {
        switch (const Operation& operation = operations_[at]; operation.kind) {
        case Kind::input: return span_of(operation.input.source);
        case Kind::count: return {0, infinity, true};
        case Kind::abs:
        case Kind::sqrt: return {0, infinity};
        case Kind::floor: return {.is_whole = true};
        case Kind::modulo: return number_at(at - 1) > 0 ? Span{0, operations_[at - 1].input.number} : Span{};
        default: return {};
        }
    }

    /// False if the goal, which is neither `and`, `or` nor `not`, contradicts the facts.
    bool assume(Goal goal, std::vector<Fact>& facts) {
        std::size_t subject = goal.at;
        Kind comparison = Kind::unequal;
        double bound = 0;
        if (const Operation& operation = operations_[goal.at]; operation.is_comparison()) {
            const std::size_t left = left_of(goal.at), right = goal.at - 1;
            const std::optional<double> before = number_at(left), after = number_at(right);
            if (!before && !after) return true;
            subject = after ? left : right;
            comparison = after ? operation.kind : mirrored(operation.kind);
            bound = after ? *after : *before;
        }
        // `false`, or a constant, is how a condition is switched off.
        if (number_at(subject)) return true;

        const auto known = std::ranges::find_if(facts, [&](const Fact& it) { return are_alike(it.part, subject); });
        Fact& fact = known != facts.end() ? *known : facts.emplace_back(Fact{subject, span_at(subject)});
        const Kind wanted = goal.is_wanted ? comparison : opposite(comparison);
        Span alone = span_at(subject);
        alone.narrow(wanted, bound);
        const bool had_range = fact.span.lowest < fact.span.highest;
        fact.span.narrow(wanted, bound);
        // A lower bound above an upper one is how a night's hours are miswritten.
        const bool is_wrapped = had_range && wanted != Kind::equal && fact.span.lowest > fact.span.highest;
        if (alone.is_empty())
            reason_ = cat(text_of(goal.at), goal.is_wanted ? " never holds" : " always holds");
        else if (fact.span.is_empty())
            reason_ = cat("what it asks of ", text_of(subject), " cannot all hold at once",
                          is_wrapped ? "; for a range that wraps round, use 'or'" : "");
        return !fact.span.is_empty();
    }

    bool may_meet(std::vector<Goal> goals, std::vector<Fact> facts) {
        while (!goals.empty()) {
            if (++steps_ > most_steps) return true;
            const Goal goal = goals.back();
            goals.pop_back();
            const Kind kind = operations_[goal.at].kind;
            if (kind == Kind::logical_not) {
                goals.push_back({goal.at - 1, !goal.is_wanted});
            } else if (kind == Kind::logical_and || kind == Kind::logical_or) {
                const Goal left{left_of(goal.at), goal.is_wanted};
                goals.push_back({goal.at - 1, goal.is_wanted});
                if ((kind == Kind::logical_and) != goal.is_wanted) {
                    if (may_meet(goals, facts)) return true;
                    goals.pop_back();
                }
                goals.push_back(left);
            } else if (!assume(goal, facts)) {
                return false;
            }
        }
        return true;
    }

    static constexpr int most_steps = 1000;

    const Expression& condition_;
    std::span<const Operation> operations_;
    std::string reason_;
    int steps_ = 0;
};

} // namespace

std::optional<std::string> why_never_true(const Expression& condition) { return Search(condition).objection(); }

} // namespace mindstack::linting
