module mindstack.commands;

import mindstack.std;
import mindstack.sending;

// The built-ins that work on an agent's inbox, or tell others something.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

void roll_die(Thinker& thinker, const Instruction& die) {
    const auto& fixed = thinker.storage().draws.roll;
    const auto sides = static_cast<std::uint32_t>(die.number);
    const std::uint32_t face = 1 + (fixed ? *fixed % sides : thinker.mind().random.below(sides));
    std::array<char, 16> name{'R', 'O', 'L', 'L', '_'};
    const char* const end = std::to_chars(name.data() + 5, name.data() + name.size(), face).ptr;
    answer(thinker, Symbol::of({name.data(), end}));
}

void compile_roll(Site& site, Out& out) {
    constexpr plist::Range sides{.lowest = 1, .highest = 2147483647, .whole = true};
    if (site.lenient) {
        const std::string text = site.rest().name;
        site.words = {text.substr(0, text.find_first_not_of("0123456789", 1))};
    }
    const double written = site.number(&Instruction::number, sides);
    const auto count = static_cast<std::uint32_t>(site.computed.empty() ? written : sides.highest);
    // So that traces can name the faces that have no handler.
    for (std::uint32_t face = 1; face <= std::min(count, 100U); ++face) site.linker.intern(cat("ROLL_", face));
    out.push_back({.run = roll_die, .number = written, .index = count});
}

void compile_drop(Site& site, Out& out) {
    const std::string names = site.rest().name;
    for (std::size_t start = 0, end = 0; start <= names.size(); start = end + 1) {
        end = std::min(names.find(',', start), names.size());
        const CommandText trimmed = CommandText::split(std::string_view(names).substr(start, end - start));
        out.push_back({.run = [](Thinker& thinker, const Instruction& drop) { thinker.inbox().drop(drop.name); },
                       .name = Symbol::of(cat(trimmed.name, trimmed.argument.empty() ? "" : " ", trimmed.argument))});
    }
}

void compile_broadcast(Site& site, Out& out) {
    constexpr double earshot = 20;
    const auto audience =
        stance_filter(site.trailing(stance_filter_words).value_or(static_cast<std::size_t>(Stance::friendly)));
    double range = earshot;
    if (site.words.size() > 1 && site.words.back().find_first_of("+-.0123456789") == 0 &&
        !site.words.back().ends_with(')')) {
        std::rotate(site.words.begin(), site.words.end() - 1, site.words.end());
        range = site.number(&Instruction::number, plist::non_negative);
    } else if (site.words.size() > 1) {
        const auto open = std::ranges::find_if(site.words.begin() + 1, site.words.end(),
                                               [](const std::string& word) { return word.starts_with('('); });
        if (site.compute_if_possible({open, site.words.end()}, &Instruction::number, plist::non_negative))
            site.words.erase(open, site.words.end());
    }
    const auto run = [](Thinker& thinker, const Instruction& it) {
        call_out(thinker, Signal::broadcast, it.name, static_cast<float>(it.number), stance_of(it.index),
                 aim_of(thinker));
    };
    out.push_back({.run = run, .name = site.linker.intern(site.rest().name), .number = range, .index = audience});
}

void compile_alarm(Site& site, Out& out) {
    const auto run = [](Thinker& thinker, const Instruction& it) {
        AgentContext(thinker).raise_alarm(static_cast<float>(it.number), it.second_number);
    };
    out.push_back({.run = run,
                   .number = site.number(&Instruction::number, plist::non_negative),
                   .second_number = site.words.empty() ? default_alarm_share
                                                       : site.number(&Instruction::second_number, plist::zero_to_one)});
}

void compile_sound(Site& site, Out& out) {
    const double loudness = site.number();
    const auto run = [](Thinker& thinker, const Instruction& it) {
        AgentContext(thinker).make_sound(static_cast<float>(it.number), it.name);
    };
    out.push_back({.run = run,
                   .name = site.words.empty() ? words::sound.symbol : site.linker.intern(site.rest().name),
                   .number = loudness});
}

constexpr Name bark_task = "bark", bark_lane = "communication";

/// Has the nearest few friends in earshot keep from saying the same.
void share_line(Thinker& thinker, Symbol line, double seconds) {
    constexpr float earshot = 15;
    const Storage& storage = thinker.storage();
    std::array<AgentId, Search::most> friends{};
    const std::size_t count = Search{.test = {.stance = Stance::friendly}}.find(thinker, friends);
    for (const AgentId hearer : std::span(friends).first(count))
        if (distance(storage.agents.positions[slot_of(hearer)], storage.agents.positions[thinker.slot()]) <=
            earshot * storage.settings.units_per_metre)
            thinker.outbox().envelopes.push_back(
                {.to = hearer, .message = {{.number = seconds}, line}, .is_overheard = true});
}

/// The cooldown of a line is the agent's, whichever State says it.
void bark(Thinker& thinker, std::span<const Symbol> lines, double priority, double seconds) {
    constexpr double longest_line = 5;
    const std::uint32_t lane = thinker.blueprint().lanes.find(bark_lane.symbol), front = thinker.tasks().front(lane);
    if (front != no_index && thinker.chunk().tasks[front].name == bark_task.symbol &&
        thinker.chunk().tasks[front].number >= priority)
        return;
    Symbol chosen;
    std::uint32_t fresh = 0;
    for (const Symbol line : lines)
        if (!end_of_rest(thinker.storage(), thinker.slot(), {}, line, {}) && thinker.mind().random.below(++fresh) == 0)
            chosen = line;
    if (!chosen) return;
    thinker.ties().rest({}, chosen, {}, seconds);
    share_line(thinker, chosen, seconds);
    thinker.tasks().add(Placement::replace, lane, bark_task.symbol, {.text = chosen, .number = priority},
                        {.timeout = longest_line, .keep = true});
}

void compile_bark(Site& site, Out& out) {
    constexpr double usual_silence = 20;
    const double priority = site.number();
    std::vector<Symbol> lines;
    for (bool has_more = true; has_more;) {
        std::string line = site.word().name;
        has_more = line.ends_with(',');
        if (has_more) line.pop_back();
        if (line.empty()) throw BadArgument{"a line is missing before a comma"};
        lines.push_back(site.linker.intern(line));
    }
    const double seconds = site.words.empty() ? usual_silence : site.number(&Instruction::number, plist::non_negative);
    if (!site.computed.empty()) throw BadArgument{"the numbers of a bark cannot be expressions"};
    Instruction it = site.routine([=](Thinker& thinker) { bark(thinker, lines, priority, seconds); });
    it.name = site.linker.intern(bark_task.text);
    out.push_back(it);
}

} // namespace

std::vector<Builtin> message_builtins() {
    using enum EffectKind;
    return {
        // Those that Oolite has do not yield to the host.
        {"doNothing", Effects::none(), [](Site&, Out&) {}, false},
        {"rollD: SIDES", Effects(rolls, &Instruction::index), compile_roll, false},
        {"dropMessages: MESSAGE, MESSAGE...", Effects(drops_messages, whole_argument), compile_drop, false},
        {"messageSelf: MESSAGE", Effects(sends, whole_argument).later(),
         with_name([](Thinker& t, It it) { t.inbox().post({{}, it.name}); }), false},

        {"clearMessages", Effects(drops_messages), without_argument([](Thinker& t, It) { t.inbox().replace({}); })},
        {"messageTarget: MESSAGE", Effects(sends, whole_argument),
         with_name([](Thinker& t, It it) { send(t, subject_of(t), it.name, {}, false); })},
        {"priorityMessageTarget: MESSAGE", Effects(sends, whole_argument),
         with_name([](Thinker& t, It it) { send(t, subject_of(t), it.name, {}, true); })},
        {"broadcast: MESSAGE [METRES] [friendly|neutral|enemy|any]", Effects(sends, &Instruction::name),
         compile_broadcast},
        {"raiseAlarm: METRES [SHARE]", Effects::none(), compile_alarm},
        {"makeSound: DECIBELS [KIND]", Effects::none(), compile_sound},
        {"bark: PRIORITY LINE, LINE... [SECONDS]", Effects(starts_task, &Instruction::name), compile_bark, true,
         doubt_unless_listed},
    };
}

} // namespace mindstack
