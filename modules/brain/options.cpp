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
        return std::tuple(!a->wins, !a->excluded.empty(), -a->score, a) <
               std::tuple(!b->wins, !b->excluded.empty(), -b->score, b);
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
    const std::size_t shown = std::min(ranked.size(), 1 + rivals_shown);
    for (const Option* option : std::span(ranked).first(shown)) {
        text +=
            cat("\n  ", option->behaviour, option->target != AgentId::none ? cat(" on ", say.who(option->target)) : "");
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
    if (shown < options.size()) text += cat("\n  explain() lists all ", options.size(), " options.");
    return text;
}

} // namespace mindstack
