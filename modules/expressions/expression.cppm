export module mindstack.expressions:expression;

import mindstack.std;
import mindstack.core;
import mindstack.plist;
import mindstack.agents;
import :inputs;

// Expressions once they are compiled, and the compiling of them.
export namespace mindstack {

/// Which neighbors are meant.
struct NeighborTest {
    TagFilter tags;
    std::optional<Stance> stance;
};

/// One step of an expression. It takes its operands from a stack, and leaves its result there.
struct Operation {
    enum class Kind : std::uint8_t {
        input,
        // With one operand. That of `count` is a radius.
        count,
        negate,
        logical_not,
        abs,
        floor,
        sqrt,
        // With two.
        add,
        subtract,
        multiply,
        divide,
        modulo,
        min,
        max,
        logical_and,
        logical_or,
        // The comparisons.
        less,
        at_most,
        equal,
        unequal,
        at_least,
        greater,
    };

    Kind kind = Kind::input;
    Input input;
    NeighborTest neighbors;
    std::uint32_t first = 0;          ///< The first of the operations that make up its operands; or itself.
    std::uint32_t begin = 0, end = 0; ///< Its part of the text.
    Symbol text;                      ///< That part, if a trace may name it.

    constexpr std::size_t operands() const { return kind == Kind::input ? 0 : kind < Kind::add ? 1 : 2; }
    constexpr bool is_comparison() const { return kind >= Kind::less; }
};

/// It has no loops and changes nothing. Nothing changes it either, so threads and Worlds may share it.
struct Expression {
    static constexpr std::size_t max_bytes = 1024;
    static constexpr std::size_t max_nesting = 32; ///< Of parentheses, calls, `not` and signs.

    std::string text;
    Symbol name;                       ///< Of the text.
    std::vector<Operation> operations; ///< Each comes after its operands.
    std::size_t depth = 0;             ///< The most numbers that its stack holds.
    bool counts_neighbors = false;

    template <class Predicate>
    bool reads(Predicate matches) const {
        return std::ranges::any_of(operations, [&](const Operation& operation) {
            return operation.kind == Operation::Kind::input && matches(operation.input);
        });
    }
    inline bool reads(InputSource source) const {
        return reads([&](const Input& input) { return input.source == source; });
    }
};

/// Each level of nesting holds at most one number for each of the five ranks of operator, and one for a call.
inline constexpr std::size_t max_expression_depth = 6 * (Expression::max_nesting + 1) + 1;

/// Where an expression stands, which decides what it may read.
enum class ExpressionUse : std::uint8_t {
    command,
    scoring, ///< It may read `cooldown` and `runtime`, and has no sender.
};

/// Compiles `length` bytes of a string, from `offset` on. Nothing if it has a mistake, which is then reported at its
/// place inside the string.
std::optional<Expression> compile_expression(const plist::Mention& string, InputNames& names, ExpressionUse use,
                                             Diagnostics& found, std::size_t offset = 0,
                                             std::size_t length = std::string::npos);
/// One input alone, whose name need not be one that an expression could spell.
Expression expression_of(const Input& input, std::string_view name, InputNames& names);
/// Why an input cannot stand there; empty if it can.
std::string_view objection_to(const Input& input, ExpressionUse use);
/// Whether an expression can spell the name, as one word without a dot.
bool is_plain_name(std::string_view name);

} // namespace mindstack
