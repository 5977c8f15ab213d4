module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.mind;

namespace mindstack {

std::vector<const Option*> best_of_each_behaviour(std::span<const Option> options) {
    std::vector<const Option*> ranked;
    for (const Option& option : options) ranked.push_back(&option);
    // Pointers into one array order as its items do, so ties keep the Brain's order.
    std::ranges::sort(ranked, [](const Option* a, const Option* b) {
        // Of those that are not scored, one that got past the filters has more to tell.
        const auto rank = [](const Option* option) {
            const bool is_excluded = !option->excluded.empty();
            return std::tuple(!option->wins, is_excluded, is_excluded && option->considerations.empty(), -option->score,
                              option);
        };
        return rank(a) < rank(b);
    });
    std::set<std::string_view> met;
    std::erase_if(ranked, [&](const Option* option) { return !met.insert(option->behaviour).second; });
    return ranked;
}

std::string explain_options(std::span<const Option> options, const Phrases& say) {
    constexpr std::size_t rivals_shown = 3;
    if (options.empty()) return {};
    const std::vector<const Option*> ranked = best_of_each_behaviour(options);
    std::string text = ranked.front()->wins ? "\nScores now:" : "\nScores now (none wins):";
    const auto title_of = [&](const Option& option) {
        return cat(option.behaviour, option.target != AgentId::none ? cat(" on ", say.who(option.target)) : "");
    };
    const std::size_t shown = std::min(ranked.size(), 1 + rivals_shown);
    for (const Option* option : std::span(ranked).first(shown)) {
        text += cat("\n  ", title_of(*option));
        if (!option->excluded.empty()) {
            text += cat(" is not scored: ", option->excluded);
            continue;
        }
        text += cat(option->wins ? " wins with " : " scores ", Phrases::score(option->score), " (weight ",
                    Phrases::number(option->weight),
                    option->momentum != 1 ? cat(", momentum ", Phrases::number(option->momentum)) : "", ')');
        for (const Option::Consideration& factor : option->considerations)
            text += cat("\n    ", factor.name, ": input ", Phrases::score(factor.input), ", score ",
                        Phrases::score(factor.score));
    }
    // A designer who asks why a behaviour does not run must learn what vetoes it, however low it ranks.
    for (const Option* option : std::span(ranked).subspan(shown))
        if (!option->excluded.empty() && !option->considerations.empty())
            text += cat("\n  ", title_of(*option), " is not scored: ", option->excluded);
    if (shown < options.size()) text += cat("\n  explain() lists all ", options.size(), " options.");
    return text;
}

} // namespace mindstack
