#include <cmath>

#include "support/stage.hpp"

// Random expressions, worked out by a plain evaluator and by each of the ways in which a World does it.
namespace {

/// What an expression may read of one agent and its target.
struct Facts {
    double a = 0, b = 0, is_red = 0;
    std::optional<double> target_a, distance;
};
using Number = std::optional<double>;

/// An expression as text, and as a function that knows nothing of the text.
struct Term {
    std::string text;
    int rank = 7; ///< How tightly its outermost operator binds.
    std::function<Number(const Facts&)> value;
};

class Generator {
public:
    explicit Generator(std::uint64_t seed) : random_{seed} {}

    Term term(int depth) {
        const std::uint32_t choice = depth == 0 ? 0 : random_.below(10);
        return choice == 0 ? leaf() : choice < 3 ? of_one(term(depth - 1)) : of_two(depth - 1);
    }

private:
    Term leaf() {
        const double number = random_.below(9) * 0.25;
        switch (random_.below(8)) {
        case 0: return {"a", 7, [](const Facts& it) { return it.a; }};
        case 1: return {"b", 7, [](const Facts& it) { return it.b; }};
        case 2: return {"tag.Red", 7, [](const Facts& it) { return it.is_red; }};
        case 3: return {"friend.a", 7, [](const Facts& it) { return it.target_a; }};
        case 4: return {"friend.distance", 7, [](const Facts& it) { return it.distance; }};
        case 5: return {"world.w", 7, [](const Facts&) { return -1.5; }};
        default: return {std::to_string(number), 7, [=](const Facts&) { return number; }};
        }
    }

    /// With parentheses only where they are needed, and now and then where they are not.
    std::string operand(const Term& term, int rank) {
        return term.rank < rank || random_.below(8) == 0 ? '(' + term.text + ')' : term.text;
    }

    Term of_one(const Term& inner) {
        const auto applying = [&](std::string text, int rank, Number (*function)(double)) {
            return Term{std::move(text), rank, [=](const Facts& it) {
                            const Number x = inner.value(it);
                            return x ? function(*x) : x;
                        }};
        };
        switch (random_.below(5)) {
        case 0: return applying('-' + operand(inner, 6), 6, [](double x) -> Number { return -x; });
        case 1: return applying("not " + operand(inner, 2), 2, [](double x) -> Number { return x == 0; });
        case 2: return applying("abs(" + inner.text + ')', 7, [](double x) -> Number { return std::abs(x); });
        case 3: return applying("floor(" + inner.text + ')', 7, [](double x) -> Number { return std::floor(x); });
        default:
            return applying("sqrt(" + inner.text + ')', 7, [](double x) { return x < 0 ? Number() : std::sqrt(x); });
        }
    }

    static Number result_of(std::string_view sign, Number left, Number right) {
        if (sign == "and" && (left == 0.0 || right == 0.0)) return 0;
        if (sign == "or" && (left.value_or(0) != 0 || right.value_or(0) != 0)) return 1;
        if (!left || !right) return {};
        const double x = *left, y = *right;
        if (y == 0 && (sign == "/" || sign == "%")) return {};
        const double rest = std::fmod(x, y);
        const std::map<std::string_view, double> results{{"or", 0},
                                                         {"and", 1},
                                                         {"<", x < y},
                                                         {"<=", x <= y},
                                                         {"==", x == y},
                                                         {"!=", x != y},
                                                         {">=", x >= y},
                                                         {">", x > y},
                                                         {"+", x + y},
                                                         {"-", x - y},
                                                         {"*", x * y},
                                                         {"/", x / y},
                                                         {"%", rest * y < 0 ? rest + y : rest},
                                                         {"min", std::min(x, y)},
                                                         {"max", std::max(x, y)}};
        return results.at(sign);
    }

    Term of_two(int depth) {
        constexpr std::array<std::pair<const char*, int>, 15> signs{{{"or", 0},
                                                                     {"and", 1},
                                                                     {"<", 3},
                                                                     {"<=", 3},
                                                                     {"==", 3},
                                                                     {"!=", 3},
                                                                     {">=", 3},
                                                                     {">", 3},
                                                                     {"+", 4},
                                                                     {"-", 4},
                                                                     {"*", 5},
                                                                     {"/", 5},
                                                                     {"%", 5},
                                                                     {"min", 7},
                                                                     {"max", 7}}};
        const Term left = term(depth), right = term(depth);
        const std::string sign = signs.at(random_.below(signs.size())).first;
        const int rank = std::ranges::find(signs, sign, &std::pair<const char*, int>::first)->second;
        const std::string first = operand(left, rank == 3 ? 4 : rank),
                          gap = rank < 3 || random_.below(2) == 0 ? " " : "";
        return {rank == 7 ? sign + '(' + left.text + ", " + right.text + ')'
                          : first + gap + sign + gap + operand(right, rank + 1),
                rank, [=](const Facts& it) { return result_of(sign, left.value(it), right.value(it)); }};
    }

    Random random_;
};

/// More agents than one batch holds. A third have no friend, and so inputs that are unknown.
struct Crowd : Stage {
    std::vector<AgentId> agents;
    std::vector<Facts> facts;

    void gather(std::string_view archetype) {
        Random random{5};
        agents.clear();
        facts.assign(300, {});
        start();
        for (Facts& it : facts) {
            it = {random.below(9) * 0.5 - 2, random.below(5) * 0.25, static_cast<double>(random.below(2))};
            agents.push_back(world->spawn(archetype, {.values = {{"a", it.a}, {"b", it.b}, {"out", 99}}}));
            world->set_tag(agents.back(), "Red", it.is_red != 0);
            if (random.below(3) == 0) continue;
            it.target_a = random.below(5) - 2.0;
            it.distance = random.below(4);
            world->remember(agents.back(), "friend",
                            world->spawn({}, {.position = {static_cast<float>(*it.distance), 0, 0},
                                              .values = {{"a", *it.target_a}}}));
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_CASE(random_expressions_agree_with_a_plain_evaluator_alone_and_batched, Crowd) {
    const std::string declared =
        "vocabulary = { values = (a, b, out); blackboard = (friend); world_values = { w = -1.5; }; };";
    define(declared);
    gather("");
    std::size_t known = 0, unknown = 0;
    std::vector<double> batched(agents.size());
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const Term term = Generator(seed).term(1 + static_cast<int>(seed % 5));
        BOOST_TEST_INFO_SCOPE(term.text);
        world->evaluate(agents, term.text, {}, batched);
        for (std::size_t row = seed % 7; row < agents.size(); row += 7) {
            const Number wanted = term.value(facts[row]);
            ++(wanted ? known : unknown);
            BOOST_REQUIRE((wanted ? batched[row] == *wanted : std::isnan(batched[row])));
            if (row < 28) BOOST_REQUIRE((world->evaluate(agents[row], term.text) == wanted));
        }
    }
    BOOST_TEST((known > 5000 && unknown > 2000));

    for (std::uint64_t seed = 1000; seed < 1040; ++seed) {
        const Term term = Generator(seed).term(3);
        BOOST_TEST_INFO_SCOPE(term.text);
        library = Library();
        define(declared + "machines = { m = { GLOBAL = { UPDATE = (\"setValue: out (" + term.text + ")\"); }; }; };" +
               "brains = { b = { behaviours = { no = { weight = 0.1; }; yes = { when = \"" + term.text +
               "\"; }; }; }; };");
        gather("m");
        run(0.125);
        for (std::size_t row = 0; row < agents.size(); ++row)
            BOOST_REQUIRE_EQUAL(world->value(agents[row], "out"),
                                static_cast<float>(term.value(facts[row]).value_or(99)));
        gather("b");
        run(0.125);
        for (std::size_t row = 0; row < agents.size(); ++row)
            BOOST_REQUIRE_EQUAL(activity(agents[row]), term.value(facts[row]).value_or(0) != 0 ? "yes" : "no");
    }
}

// `explain` scores every option alone and prunes none, so it is what the batched and pruned choice must agree with.
BOOST_FIXTURE_TEST_CASE(pruning_never_changes_the_winner, Crowd) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Generator generator(seed);
        std::string behaviours;
        for (int made = 0; made < 4; ++made) {
            behaviours += "b" + std::to_string(made) + " = { context = single_target; when = \"target.a != (" +
                          generator.term(1).text;
            behaviours += ")\"; considerations = ({ input = \"" + generator.term(2).text;
            behaviours += "\"; bookends = (-2, 2); }, { input = random; }, { input = distance; bookends = 9; curve = "
                          "falling; }); };";
        }
        library = Library();
        define("vocabulary = { values = (a, b, out); blackboard = (friend); world_values = { w = -1.5; }; };"
               "archetypes = { c = { ai_type = b; neighbor_radius = 5; max_neighbors = 6; }; };"
               "brains = { b = { momentum = 1; behaviours = {" +
               behaviours + "}; }; };");
        gather("c");
        run(0.125);
        std::size_t choosers = 0;
        for (std::size_t row = 0; row < agents.size(); row += 11) {
            const std::vector<Option> options = world->explain(agents[row]);
            const Option& best = *std::ranges::max_element(options, {}, &Option::score);
            choosers += best.score > 0 ? 1 : 0;
            BOOST_REQUIRE_EQUAL(activity(agents[row]), best.score > 0 ? best.behaviour : "");
            if (best.score > 0) BOOST_REQUIRE((world->stack(agents[row]).back().target == best.target));
        }
        BOOST_TEST(choosers > 0U);
    }
}
