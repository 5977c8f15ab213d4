module mindstack.mind;

import mindstack.std;

namespace mindstack {

using plist::Fields;
using plist::Mention;

namespace {

std::uint32_t number_in(const NameList& known, std::string_view kind, const Mention& name, Linker& linker) {
    const std::uint32_t number = known.find(Symbol::of(name.name));
    if (number != no_index) return number;
    const NameList none;
    const NameList& searched = linker.found.suggestions().afford(known.size()) ? known : none;
    linker.found.error(name.where, unknown_name(searched, linker.blueprint.names, kind, name.name));
    return no_index;
}

} // namespace

Symbol Linker::intern(std::string_view text) {
    const Symbol symbol = Symbol::of(text);
    // Everything is looked up by Symbol, so linking cannot go on with two names that share one.
    if (const std::string_view known = blueprint.names.text(symbol); blueprint.names.contains(symbol) && known != text)
        throw Error(ErrorCode::limit,
                    cat("the names '", text, "' and '", known, "' have the same 64-bit hash; change one of them"));
    return blueprint.names.add(text);
}

Symbol Linker::place(const Location& where) { return intern(where.brief()); }

std::string Blueprint::suggest_state(std::string_view wrong) const {
    std::vector<std::string_view> known;
    known.reserve(states.size());
    for (const auto& state : states) known.push_back(names.text(state->name));
    return did_you_mean(wrong, known);
}

std::uint32_t Linker::state(const Mention& name, Severity severity) {
    const std::uint32_t state = blueprint.state_index.find(Symbol::of(name.name));
    if (state != no_index) return state;
    std::string message = cat("there is no State or machine '", name.name, '\'');
    if (found.suggestions().afford(blueprint.states.size())) message += blueprint.suggest_state(name.name);
    if (severity == Severity::error)
        found.error(name.where, std::move(message));
    else
        found.warning(name.where, std::move(message));
    return no_index;
}

std::uint32_t Linker::value(const Mention& name) { return number_in(blueprint.schema.values, "value", name, *this); }
std::uint32_t Linker::lane(const Mention& name) { return number_in(blueprint.lanes, "lane", name, *this); }

template <class Lookup>
auto Linker::within_limit(const Mention& name, Lookup lookup) {
    try {
        return (blueprint.schema.*lookup)(intern(name.name));
    } catch (const Error& refusal) {
        found.error(name.where, refusal.what());
        return decltype((blueprint.schema.*lookup)({})){};
    }
}

std::uint32_t Linker::declare_value(const Mention& name) { return within_limit(name, &Schema::value_column); }
std::uint8_t Linker::faction(const Mention& name) { return within_limit(name, &Schema::faction_number); }

std::uint64_t Linker::tags(const std::vector<Mention>& names) {
    std::uint64_t bits = 0;
    for (const Mention& name : names) bits |= within_limit(name, &Schema::tag_bit);
    return bits;
}

namespace {

bool is_empty_string(const plist::Value& value) { return value.is_string() && value.text.empty(); }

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

FlowSpec read_flow(std::string_view name, const plist::Value& value, Diagnostics& found) {
    const Fields fields(value, cat("flow '", name, '\''), found, {"start", "children", "check_alert_level"});
    fields.require("start");
    fields.require("children");
    FlowSpec spec{.start = fields.name("start"), .check_alert_level = fields.flag("check_alert_level", false)};
    std::set<std::string_view> names;
    for (const plist::Entry& child : fields.entries("children")) {
        names.insert(child.key);
        spec.children.push_back({child.key, child.where});
        for (const plist::Entry& row :
             plist::read_entries(child.value, cat("the outcomes of '", child.key, '\''), found)) {
            FlowSpec::Row& added = spec.rows.emplace_back(FlowSpec::Row{spec.children.back(), {row.key, row.where}});
            if (!row.value.is_dictionary())
                added.next = plist::read_name(row.value, "the next child", found);
            else if (const Fields ending(row.value, "a row that ends the flow", found, {"end"});
                     ending.require("end") && !is_empty_string(*ending.find("end")))
                added.ending = ending.name("end").name;
        }
    }
    const auto check_child = [&](const Mention& child) {
        if (!child || names.contains(child.name)) return;
        const std::string near = found.suggestions().among(child.name, names);
        found.error(child.where, cat("flow '", name, "' has no child '", child.name, '\'',
                                     near.empty() ? "; add it to 'children'" : near));
    };
    check_child(spec.start);
    for (const FlowSpec::Row& row : spec.rows) check_child(row.next);
    return spec;
}

void link_flow(const FlowSpec& spec, Flow& flow, Linker& linker) {
    for (const Mention& child : spec.children) linker.state(child);
    const auto state_of = [&](const Mention& child) {
        return linker.blueprint.state_index.find(Symbol::of(child.name));
    };
    flow.checks_alert_level = spec.check_alert_level;
    flow.start = state_of(spec.start);
    for (const FlowSpec::Row& row : spec.rows)
        flow.rows.push_back({state_of(row.child), linker.intern(row.outcome.name), state_of(row.next),
                             linker.intern(row.ending), linker.place(row.outcome.where)});
}

} // namespace mindstack
