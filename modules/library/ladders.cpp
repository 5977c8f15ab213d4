module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

using plist::Fields;
using plist::Mention;

void read_rung(const plist::Value& value, LadderSpec& spec, Diagnostics& found) {
    const Fields fields(value, "a rung", found,
                        {"state", "threshold", "decay_time", "decay_fuzz", "needs_enemy", "grace_time",
                         "grace_fraction", "grace_count"});
    Ladder& ladder = spec.ladder;
    const bool bottom = ladder.rungs.empty();
    fields.require("state");
    const Mention state = fields.name("state");
    if (state && std::ranges::find(spec.states, state.name, &Mention::name) != spec.states.end())
        found.error(state.where, cat('\'', state.name, "' is already a rung of this ladder"));
    Rung rung{.threshold = fields.number("threshold", 0, plist::non_negative),
              .decay_time = fields.number("decay_time", 0, plist::non_negative),
              .grace_time = fields.number("grace_time", 0, plist::non_negative),
              .grace_fraction = fields.number("grace_fraction", 1, plist::non_negative),
              .grace_count = static_cast<std::uint32_t>(fields.number("grace_count", 0, plist::a_count))};
    rung.decay_fuzz = fields.number("decay_fuzz", 0, {.lowest = 0, .highest = rung.decay_time});
    if (bottom && rung.threshold != 0)
        found.error(fields.where("threshold"), "the first rung is always there, so its threshold must be 0");
    if (!bottom && fields.require("threshold") && rung.threshold <= ladder.rungs.back().threshold)
        found.error(fields.where("threshold"),
                    cat("thresholds must rise, but ", rung.threshold, " follows ", ladder.rungs.back().threshold));
    if (fields.flag("needs_enemy", false)) {
        if (bottom)
            found.error(fields.where("needs_enemy"), "the first rung is always there, so it cannot need an enemy");
        ladder.enemy_rung = std::min(ladder.enemy_rung, static_cast<std::uint32_t>(ladder.rungs.size()));
    }
    ladder.rungs.push_back(rung);
    spec.states.push_back(state);
}

} // namespace

LadderSpec read_ladder(std::string_view name, const plist::Value& value, Diagnostics& found) {
    const Fields fields(value, cat("ladder '", name, '\''), found, {"rungs", "maximum", "dead_time", "hysteresis"});
    LadderSpec spec;
    const auto rungs = fields.items("rungs");
    if (rungs.empty() || rungs.size() > Ladder::max_rungs) {
        found.error(fields.where("rungs"), cat("a ladder needs from 1 to ", Ladder::max_rungs, " 'rungs'"));
        return spec;
    }
    Ladder& ladder = spec.ladder;
    ladder.rungs.clear();
    for (const plist::Value& rung : rungs) read_rung(rung, spec, found);
    const double highest = ladder.rungs.back().threshold;
    ladder.maximum = fields.number("maximum", highest > 0 ? 2 * highest : 1, {.lowest = highest, .above_lowest = true});
    ladder.dead_time = fields.number("dead_time", 0.3, plist::non_negative);
    ladder.hysteresis = fields.number("hysteresis", 0, plist::non_negative);
    if (ladder.hysteresis > 0 && ladder.hysteresis >= ladder.threshold(1))
        found.error(fields.where("hysteresis"), cat("'hysteresis' must be below the first threshold, ",
                                                    ladder.threshold(1), ", or an agent could never calm down"));
    return spec;
}

Ladder link_ladder(const LadderSpec& spec, Linker& linker) {
    Ladder ladder = spec.ladder;
    for (std::size_t rung = 0; rung < spec.states.size(); ++rung) {
        ladder.rungs[rung].state = linker.state(spec.states[rung]);
        ladder.rungs[rung].where = linker.place(spec.states[rung].where);
    }
    return ladder;
}

} // namespace mindstack
