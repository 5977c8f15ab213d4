module mindstack.brain;

import mindstack.std;
import mindstack.core;
import mindstack.mind;
import mindstack.phrases;

namespace mindstack {

std::vector<const Option*> best_of_each_behaviour(std::span<const Option> options) {
    // Pointers into one array order as its items do, so ties keep the Brain's order.
    const auto rank = [](const Option* option) {
        // Of those that are not scored, one that got past the filters has more to tell.
        const bool is_excluded = !option->excluded.empty();
        return std::tuple(!option->wins, is_excluded, is_excluded && option->considerations.empty(), -option->score,
                          option);
    };
    const auto rank_in_behaviour = [&](const Option* option) {
        const auto [loses, is_excluded, is_filtered, lack, place] = rank(option);
        const auto zeros = std::ranges::count(option->considerations, 0.F, &Option::Consideration::score);
        return std::tuple(loses, lack, is_filtered, option->has_wrong_target, is_excluded, zeros, place);
    };
    std::map<std::string_view, const Option*> best;
    for (const Option& option : options)
        if (const Option*& held = best[option.behaviour];
            held == nullptr || rank_in_behaviour(&option) < rank_in_behaviour(held))
            held = &option;
    std::vector<const Option*> ranked;
    ranked.reserve(best.size());
    for (const auto& [behaviour, option] : best) ranked.push_back(option);
    std::ranges::sort(ranked, {}, rank);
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
        const float compensation = compensation_for(option->considerations.size());
        for (const auto& [name, input, score] : option->considerations) {
            const std::string plain = Phrases::score(score);
            const std::string compensated = Phrases::score(score + score * compensation * (1 - score));
            text += cat("\n    ", name, ": input ", Phrases::score(input), ", score ", plain,
                        compensated != plain ? cat(", compensated to ", compensated) : "");
        }
    }
    // A designer who asks why a behaviour does not run must learn what vetoes it, however low it ranks.
    for (const Option* option : std::span(ranked).subspan(shown))
        if (!option->excluded.empty() && !option->considerations.empty())
            text += cat("\n  ", title_of(*option), " is not scored: ", option->excluded);
    if (shown < options.size()) text += cat("\n  explain() lists all ", options.size(), " options.");
    return text;
}

} // namespace mindstack
