module mindstack.library;

import mindstack.std;

namespace mindstack {
namespace {

using plist::Fields;
using plist::Mention;
using plist::Value;

constexpr std::pair<std::string_view, std::uint32_t Rung::*> list_keys[] = {{"on_rise", &Rung::on_rise},
                                                                            {"on_fall", &Rung::on_fall}};

struct LadderSpec {
    Ladder ladder; ///< Without its States and commands.
    std::vector<Mention> states;
};

Fields ladder_fields(std::string_view name, const Value& value, Diagnostics& found) {
    return {value, cat("ladder '", name, '\''), found, {"like", "rungs", "maximum", "dead_time", "hysteresis"}};
}

Fields rung_fields(const Value& value, Diagnostics& found) {
    return {value,
            "a rung",
            found,
            {"state", "threshold", "decay_time", "decay_fuzz", "needs_enemy", "grace_time", "grace_fraction",
             "grace_count", "on_rise", "on_fall"}};
}

/// Calls `visit(number, rung)` for the items of an array of rungs, or for the entries of a dictionary of changes.
template <class Visitor>
void each_written_rung(const Value& ladder, Visitor visit) {
    const Value* const rungs = ladder.find("rungs");
    if (rungs == nullptr) return;
    for (std::size_t at = 0; at < rungs->items.size(); ++at) visit(cat(at), rungs->items[at]);
    for (const plist::Entry& change : rungs->entries) visit(change.key, change.value);
}

RungCommands read_list(std::string_view ladder, std::string_view number, const Value& rung, std::string_view key) {
    Diagnostics reported_by_check;
    const Fields fields = rung_fields(rung, reported_by_check);
    return {{std::string(key), fields.where(key)}, cat(ladder, '.', number, '.', key), fields.names(key)};
}

/// A dictionary of changes may name only the rungs that the parent has.
bool fits_parent(Value& inherited, const Value& own, Diagnostics& found) {
    const Value *const changes = own.find("rungs"), *const rungs = inherited.find("rungs");
    if (changes == nullptr || rungs == nullptr || !rungs->is_array()) return true;
    const auto count = static_cast<double>(rungs->items.size());
    return std::ranges::all_of(changes->entries, [&](const plist::Entry& change) {
        const double number = parse_number(change.key).value_or(-1);
        if (number >= 0 && number < count && number == std::floor(number)) return true;
        found.error(change.where, cat("the ladder that it is like has rungs 0 to ", count - 1, ", and no rung '",
                                      change.key, "'; to add a rung, give all the 'rungs' as an array"));
        return false;
    });
}

void read_rung(const Value& value, LadderSpec& spec, Diagnostics& found) {
    const Fields fields = rung_fields(value, found);
    for (const auto& list : list_keys) fields.names(list.first);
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

LadderSpec read_ladder(std::string_view name, const Value& value, Diagnostics& found) {
    const Fields fields = ladder_fields(name, value, found);
    LadderSpec spec;
    const auto rungs = fields.items("rungs");
    if (rungs.empty() || rungs.size() > Ladder::max_rungs) {
        found.error(fields.where("rungs"), cat("a ladder needs from 1 to ", Ladder::max_rungs, " 'rungs'"));
        return spec;
    }
    Ladder& ladder = spec.ladder;
    ladder.rungs.clear();
    for (const Value& rung : rungs) read_rung(rung, spec, found);
    const double highest = ladder.rungs.back().threshold;
    ladder.maximum = fields.number("maximum", highest > 0 ? 2 * highest : 1, {.lowest = highest, .above_lowest = true});
    ladder.dead_time = fields.number("dead_time", 0.3, plist::non_negative);
    ladder.hysteresis = fields.number("hysteresis", 0, plist::non_negative);
    if (ladder.hysteresis > 0 && ladder.hysteresis >= ladder.threshold(1))
        found.error(fields.where("hysteresis"), cat("'hysteresis' must be below the first threshold, ",
                                                    ladder.threshold(1), ", or an agent could never calm down"));
    return spec;
}

} // namespace

void check_ladder(std::string_view name, const Value& value, Diagnostics& found) {
    if (value.find("like") == nullptr) {
        read_ladder(name, value, found);
        return;
    }
    // Its numbers must agree with those that it inherits, so linking checks them.
    ladder_fields(name, value, found).name("like");
    each_written_rung(value, [&](std::string_view /*number*/, const Value& rung) { rung_fields(rung, found); });
}

std::vector<RungCommands> commands_of_rungs(std::string_view name, const Value& ladder) {
    std::vector<RungCommands> lists;
    each_written_rung(ladder, [&](std::string_view number, const Value& rung) {
        for (const auto& list : list_keys)
            if (rung.find(list.first) != nullptr) lists.push_back(read_list(name, number, rung, list.first));
    });
    return lists;
}

Dialect dialect_of_rungs() { return dialect_of(code_kind, Rules::standard); }

LinkedLadders link_ladders(const Catalog& catalog, Linker& linker) {
    LinkedLadders linked;
    auto& routines = linker.blueprint.routines;
    Inheritance inheritance(catalog[Section::ladders], "ladder", fits_parent, linker.found);
    for (const auto& [name, definition] : catalog[Section::ladders]) {
        // One that has been refused keeps its name, so that its archetypes add no errors of their own.
        Ladder& ladder = linked.ladders[name];
        const Value* const merged = inheritance.merged(name);
        if (merged == nullptr) continue;
        const LadderSpec spec = read_ladder(name, *merged, linker.found);
        ladder = spec.ladder;
        for (std::size_t at = 0; at < spec.states.size(); ++at) {
            Rung& rung = ladder.rungs[at];
            rung.state = linker.state(spec.states[at]);
            rung.where = linker.place(spec.states[at].where);
            for (const auto& [key, routine] : list_keys) {
                RungCommands list = read_list(name, cat(at), merged->find("rungs")->items[at], key);
                if (list.commands.empty()) continue;
                rung.*routine = static_cast<std::uint32_t>(routines.size());
                routines.emplace_back();
                linked.lists.emplace_back(rung.*routine, std::move(list));
            }
        }
    }
    return linked;
}

void compile_rungs(const LinkedLadders& linked, Linker& linker, const Vocabulary& vocabulary) {
    CommandCompiler compiler(linker, vocabulary, dialect_of_rungs());
    for (const auto& [routine, written] : linked.lists) {
        CommandList compiled = compiler.compile(written.label, written.commands);
        linker.blueprint.routines[routine] = [list = std::move(compiled)](Thinker& thinker) {
            run_commands(thinker, list);
        };
    }
}

} // namespace mindstack
