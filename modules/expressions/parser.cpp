module mindstack.expressions;

import mindstack.std;

namespace mindstack {
namespace {

using Kind = Operation::Kind;

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' || (byte & 0x80) != 0;
}
constexpr bool is_in_name(char byte) { return is_letter(byte) || is_digit(byte) || byte == '.'; }

struct Operator {
    std::string_view text;
    Kind kind;
};
constexpr Operator comparisons[] = {{"<", Kind::less},     {"<=", Kind::at_most},  {"==", Kind::equal},
                                    {"!=", Kind::unequal}, {">=", Kind::at_least}, {">", Kind::greater}};
constexpr Operator sums[] = {{"+", Kind::add}, {"-", Kind::subtract}};
constexpr Operator products[] = {{"*", Kind::multiply}, {"/", Kind::divide}, {"%", Kind::modulo}};
constexpr Operator conjunctions[] = {{"and", Kind::logical_and}}, disjunctions[] = {{"or", Kind::logical_or}};
constexpr Operator functions_of_one[] = {{"abs", Kind::abs}, {"floor", Kind::floor}, {"sqrt", Kind::sqrt}};
constexpr std::array<std::string_view, 7> function_names{"min", "max", "abs", "clamp", "floor", "sqrt", "count"};

/// What other languages and word processors put where we want something else.
constexpr std::pair<std::string_view, std::string_view> foreign_signs[] = {
    {"&&", "and"}, {"&", "and"},   {"AND", "and"}, {"||", "or"}, {"|", "or"},  {"OR", "or"},
    {"!", "not"},  {"NOT", "not"}, {"=", "=="},    {"<>", "!="}, {"=<", "<="}, {"=>", ">="},
    {"≤", "<="},   {"≥", ">="},    {"≠", "!="},    {"×", "*"},   {"−", "-"},   {"–", "-"}};

/// Thrown once a mistake has been reported.
struct Abandoned {};

class Parser {
public:
    Parser(const plist::Mention& string, std::size_t offset, std::size_t length, InputNames& names, ExpressionUse use,
           Diagnostics& found)
        : string_(string), offset_(offset), text_(std::string_view(string.name).substr(offset, length)), names_(names),
          use_(use), found_(found) {}

    Expression parse() && {
        if (text_.size() > Expression::max_bytes)
            fail(cat("an expression has at most ", Expression::max_bytes, " bytes; keep a part of it in a value"));
        if (start_ = text_.find("\xc2\xa0"); start_ != std::string_view::npos)
            fail("this is a no-break space (U+00A0); replace it with a plain space");
        start_ = 0;
        advance();
        disjunction();
        if (!token_.empty()) unexpected(token_ == ")" ? "" : "an operator");
        made_.text = text_;
        made_.name = names_.intern(text_);
        name_parts(made_.operations.size() - 1, true);
        return std::move(made_);
    }

private:
    // Words

    void advance() {
        last_token_ = token_;
        end_of_last_ = start_ + token_.size();
        start_ = std::min(text_.find_first_not_of(" \t\r\n", end_of_last_), text_.size());
        const std::string_view rest = text_.substr(start_);
        token_ = rest.substr(0, length_of_token(rest));
    }

    static std::size_t length_of_token(std::string_view rest) {
        constexpr std::array<std::string_view, 9> pairs{"<=", ">=", "==", "!=", "&&", "||", "<>", "=<", "=>"};
        if (rest.empty() || !is_in_name(rest.front()))
            return std::ranges::find(pairs, rest.substr(0, 2)) != pairs.end() ? 2 : 1;
        std::size_t size = 1;
        const auto is_exponent_sign = [&] {
            return !is_letter(rest.front()) && (rest[size] == '-' || rest[size] == '+') &&
                   (rest[size - 1] == 'e' || rest[size - 1] == 'E');
        };
        while (size < rest.size() && (is_in_name(rest[size]) || is_exponent_sign())) ++size;
        return size;
    }

    bool take(std::string_view token) {
        if (token_ != token) return false;
        advance();
        return true;
    }

    const Operator* take_one_of(std::span<const Operator> operators) {
        const auto found = std::ranges::find(operators, token_, &Operator::text);
        if (found == operators.end()) return nullptr;
        advance();
        return &*found;
    }

    // Mistakes

    /// Without a source to point into, it is the place of the whole string.
    Location here() const { return string_.where.inside(string_.name, offset_ + start_).value_or(string_.where); }

    [[noreturn]] void fail(std::string reason, DiagnosticCode code = {}) {
        if (!string_.where.inside(string_.name, offset_ + start_) && text_.size() <= Expression::max_bytes) {
            reason = cat("in '", text_, "', ", start_ == text_.size() ? "at the end" : cat("at byte ", start_ + 1),
                         ": ", reason);
        }
        found_.add(Severity::error, here(), std::move(reason), std::move(code));
        throw Abandoned{};
    }

    void refuse_foreign_sign() {
        for (const auto& [foreign, ours] : foreign_signs)
            if (token_ == foreign) fail(cat("write '", ours, "' for '", token_, '\''));
    }

    [[noreturn]] void unexpected(std::string_view wanted) {
        refuse_foreign_sign();
        if (wanted.empty()) fail("this ')' has no '('");
        if (token_.empty()) fail(cat("the expression ends where ", wanted, " should follow"));
        constexpr std::array<std::string_view, 2> words{"and", "or"};
        fail(cat(wanted, " should stand here, not '", token_, '\'', did_you_mean(token_, words)));
    }

    void expect(std::string_view token) {
        if (!take(token)) unexpected(cat('\'', token, '\''));
    }

    Scoped<std::size_t> nest() {
        if (nesting_ == Expression::max_nesting)
            fail(cat("an expression nests at most ", Expression::max_nesting, " deep; keep a part of it in a value"));
        return {nesting_, nesting_ + 1};
    }

    // Operations

    Operation& emit(Kind kind, std::size_t begin) {
        std::vector<Operation>& operations = made_.operations;
        Operation operation{.kind = kind,
                            .first = static_cast<std::uint32_t>(operations.size()),
                            .begin = static_cast<std::uint32_t>(begin),
                            .end = static_cast<std::uint32_t>(end_of_last_)};
        for (std::size_t left = operation.operands(); left > 0; --left)
            operation.first = operations[operation.first - 1].first;
        height_ = height_ + 1 - operation.operands();
        made_.depth = std::max(made_.depth, height_);
        return operations.emplace_back(operation);
    }

    /// Values are floats, and 0.1 must equal the 0.1 that was stored.
    void match_precision() {
        Operation& right = made_.operations.back();
        Operation& left = made_.operations[right.first - 1];
        for (const auto& [stored, written] : {std::pair(&left, &right), std::pair(&right, &left)}) {
            const InputSource source = stored->input.source;
            const bool is_float = source == InputSource::value || source == InputSource::relation ||
                                  source == InputSource::light || source == InputSource::host;
            if (is_float && std::abs(written->input.number) <= std::numeric_limits<float>::max())
                written->input.number = static_cast<float>(written->input.number);
        }
    }

    /// Names the parts that a trace may blame: the clauses of an `and`, and whatever can be unknown of itself.
    void name_parts(std::size_t at, bool is_clause) {
        Operation& operation = made_.operations[at];
        const bool splits = is_clause && operation.kind == Kind::logical_and;
        if ((is_clause && !splits) || (operation.kind == Kind::input && operation.input.source != InputSource::number))
            operation.text = names_.intern(text_.substr(operation.begin, operation.end - operation.begin));
        if (operation.operands() == 2) name_parts(made_.operations[at - 1].first - 1, splits);
        if (operation.operands() > 0) name_parts(at - 1, splits);
    }

    // The grammar, from the loosest binding to the tightest

    void chain(std::span<const Operator> operators, void (Parser::*operand)()) {
        const std::size_t begin = start_;
        (this->*operand)();
        while (const Operator* sign = take_one_of(operators)) {
            (this->*operand)();
            emit(sign->kind, begin);
        }
    }

    void disjunction() { chain(disjunctions, &Parser::conjunction); }
    void conjunction() { chain(conjunctions, &Parser::negation); }

    void negation() {
        const std::size_t begin = start_;
        if (token_ != "not" || find_input({"not", string_.where}, names_)) return comparison();
        const auto deeper = nest();
        advance();
        negation();
        emit(Kind::logical_not, begin);
    }

    void comparison() {
        const std::size_t begin = start_;
        sum();
        const Operator* const sign = take_one_of(comparisons);
        if (sign == nullptr) return;
        sum();
        match_precision();
        emit(sign->kind, begin);
        if (std::ranges::find(comparisons, token_, &Operator::text) != std::end(comparisons))
            fail("comparisons do not chain; write 'a < b and b < c'");
    }

    void sum() { chain(sums, &Parser::product); }
    void product() { chain(products, &Parser::signed_operand); }

    void signed_operand() {
        const std::size_t begin = start_;
        if (token_ != "-" && token_ != "+") return operand();
        const auto deeper = nest();
        const bool negates = take_one_of(sums)->kind == Kind::subtract;
        signed_operand();
        Operation& last = made_.operations.back();
        if (last.kind == Kind::input && last.input.source == InputSource::number) {
            last.input.number *= negates ? -1 : 1;
            last.begin = static_cast<std::uint32_t>(begin);
        } else if (negates) {
            emit(Kind::negate, begin);
        }
    }

    void operand() {
        if (token_ == "(") {
            const auto deeper = nest();
            advance();
            disjunction();
            return expect(")");
        }
        if (token_.empty() || !is_in_name(token_.front())) unexpected("a number, a name or '('");
        const std::size_t next = text_.find_first_not_of(" \t\r\n", start_ + token_.size());
        if (is_letter(token_.front()) && next != std::string_view::npos && text_[next] == '(') return call();
        const std::size_t begin = start_;
        const Input input = is_letter(token_.front()) ? named_input() : Input{.number = number()};
        advance();
        emit(Kind::input, begin).input = input;
    }

    double number() {
        const std::optional<double> number = parse_number(token_);
        if (!number) fail(cat('\'', token_, "' is not a number"));
        return *number;
    }

    bool is_compared() const {
        const std::size_t next = text_.find_first_not_of(" \t\r\n", start_ + token_.size());
        return std::ranges::count(comparisons, last_token_, &Operator::text) != 0 ||
               (next != std::string_view::npos && std::string_view("<>=!").find(text_[next]) != std::string_view::npos);
    }

    Input named_input() {
        if (const auto input = find_input({std::string(token_), string_.where}, names_)) {
            if (const std::string_view reason = objection_to(*input, use_); !reason.empty())
                fail(cat('\'', token_, "' ", reason));
            if (token_ == "enemy" && input->source == InputSource::number && !is_compared() &&
                names_.find(InputNames::Names::constants, token_) == no_index)
                fail("say what to read of the enemy, as in 'enemy.known'; alone it is a stance to compare with");
            return *input;
        }
        refuse_foreign_sign();
        if (token_ == "and" || token_ == "or") fail(cat("a number, a name or '(' should stand before '", token_, '\''));
        if (token_ == "not") fail("put 'not' and what follows it in parentheses");
        Diagnostics unknown(found_.suggestions());
        report_unknown_input({std::string(token_)}, names_, unknown);
        fail(unknown.all().front().message, unknown.all().front().code);
    }

    void call() {
        const std::size_t begin = start_;
        const std::string_view name = token_;
        if (std::ranges::find(function_names, name) == function_names.end()) {
            refuse_foreign_sign();
            const std::string near = did_you_mean(name, function_names);
            fail(cat("there is no function '", name, '\'',
                     near.empty() ? "; there are min, max, abs, clamp, floor, sqrt and count" : near));
        }
        const auto deeper = nest();
        advance();
        advance();
        if (name == "count") return count(begin);
        disjunction();
        if (const auto one = std::ranges::find(functions_of_one, name, &Operator::text);
            one != std::end(functions_of_one)) {
            expect(")");
            emit(one->kind, begin);
            return;
        }
        // clamp(x, low, high) is min(max(x, low), high).
        std::size_t arguments = 1;
        for (; arguments < 2 || (name == "clamp" ? arguments < 3 : token_ == ","); ++arguments) {
            expect(",");
            disjunction();
            emit(name == "max" || (name == "clamp" && arguments == 1) ? Kind::max : Kind::min, begin);
        }
        expect(")");
        made_.operations.back().end = static_cast<std::uint32_t>(end_of_last_);
    }

    /// count(TAG, not TAG, STANCE, within METRES), in any order and each optional.
    void count(std::size_t begin) {
        NeighborTest test;
        bool has_radius = false;
        for (bool more = token_ != ")"; more; more = take(",")) {
            if (token_ != "within") {
                count_term(test);
                continue;
            }
            if (std::exchange(has_radius, true)) fail("a count has only one 'within'");
            advance();
            sum();
        }
        expect(")");
        if (!has_radius) emit(Kind::input, begin).input.number = infinity;
        emit(Kind::count, begin).neighbors = test;
        made_.counts_neighbors = true;
    }

    void count_term(NeighborTest& test) {
        const bool forbids = take("not");
        if (token_.empty() || !is_letter(token_.front()))
            unexpected(forbids ? "a tag" : "a tag, a stance, or 'within' and a distance,");
        const auto word = std::ranges::find(stance_filter_words, token_);
        if (word != stance_filter_words.end() && names_.find(InputNames::Names::tags, token_) == no_index) {
            if (forbids || test.stance) fail("a count has only one stance, without 'not'");
            const std::uint32_t stance = stance_filter(static_cast<std::size_t>(word - stance_filter_words.begin()));
            if (stance != any_stance) test.stance = static_cast<Stance>(stance);
        } else {
            const std::string tag(token_.starts_with("tag.") ? token_.substr(4) : token_);
            const std::uint64_t bit = names_.tag_bit({tag, string_.where});
            (forbids ? test.tags.forbidden : test.tags.required) |= bit;
            // No agent has a tag that the World has never met, and so none is counted.
            if (bit == 0 && !forbids) test.tags.forbidden = ~std::uint64_t{0};
        }
        advance();
    }

    const plist::Mention& string_;
    std::size_t offset_;
    std::string_view text_, token_, last_token_;
    std::size_t start_ = 0, end_of_last_ = 0, nesting_ = 0, height_ = 0;
    InputNames& names_;
    ExpressionUse use_;
    Diagnostics& found_;
    Expression made_;
};

} // namespace

std::optional<Expression> compile_expression(const plist::Mention& string, InputNames& names, ExpressionUse use,
                                             Diagnostics& found, std::size_t offset, std::size_t length) {
    try {
        return Parser(string, offset, length, names, use, found).parse();
    } catch (const Abandoned&) {
        return std::nullopt;
    }
}

Expression expression_of(const Input& input, std::string_view name, InputNames& names) {
    const Symbol text = names.intern(name);
    const Operation read{.input = input, .end = static_cast<std::uint32_t>(name.size()), .text = text};
    return {.text = std::string(name), .name = text, .operations = {read}, .depth = 1};
}

std::string_view objection_to(const Input& input, ExpressionUse use) {
    const bool is_of_behaviour = input.source == InputSource::cooldown || input.source == InputSource::runtime;
    if (is_of_behaviour && use != ExpressionUse::scoring) return "is only for a behaviour's 'when' and considerations";
    if (input.whose == Whose::sender && use == ExpressionUse::scoring)
        return "cannot be scored, since only a message has a sender; remember the sender in the blackboard";
    const bool has_age = input.whose == Whose::enemy || input.whose == Whose::alert || input.whose == Whose::entry;
    if (input.source == InputSource::age && !has_age)
        return "cannot be read, since only the enemy, the alert and a blackboard's entries have an age";
    if (input.source == InputSource::wait && input.whose != Whose::waypoint)
        return "cannot be read, since only the waypoint has a wait";
    return {};
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && is_letter(name.front()) &&
           std::ranges::all_of(name, [](char byte) { return is_in_name(byte) && byte != '.'; });
}

} // namespace mindstack
