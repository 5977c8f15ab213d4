module mindstack.commands;

import mindstack.std;

namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;

std::optional<Stance> stance_of(std::uint32_t word) {
    return word == any_stance ? std::nullopt : std::optional(static_cast<Stance>(word));
}

void answer(Thinker& thinker, Symbol name, const Payload& payload = {}) {
    thinker.inbox().send_priority({payload, name});
}

AgentId subject_of(const Thinker& thinker) {
    const Payload* target = thinker.target();
    return target == nullptr ? AgentId::none : thinker.storage().agents.if_alive(target->subject);
}

/// The target, as a row would have it.
Payload aim_of(const Thinker& thinker) {
    const Command row = make_row(thinker, {}, {}, 0, thinker.target());
    return {.subject = row.subject, .position = row.has_position ? std::optional(row.position) : std::nullopt};
}

Builtin plain(std::string_view usage, Instruction::Function run) {
    return {usage, [run](Site&, Out& out) { out.push_back({.run = run}); }};
}

Builtin with_number(std::string_view usage, Instruction::Function run) {
    return {usage, [run](Site& site, Out& out) { out.push_back({.run = run, .number = site.number()}); }};
}

Builtin with_name(std::string_view usage, Instruction::Function run, bool yields_to_host = true) {
    return {usage,
            [run](Site& site, Out& out) { out.push_back({.run = run, .name = site.linker.intern(site.rest().name)}); },
            yields_to_host};
}

// Oolite's

void roll_die(Thinker& thinker, const Instruction& die) {
    const auto& fixed = thinker.storage().draws.roll;
    const std::uint32_t face = 1 + (fixed ? *fixed % die.index : thinker.mind().random.below(die.index));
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
    const auto count = static_cast<std::uint32_t>(site.number(sides));
    // So that traces can name the faces that have no handler.
    for (std::uint32_t face = 1; face <= std::min(count, 100U); ++face) site.linker.intern(cat("ROLL_", face));
    out.push_back({.run = roll_die, .index = count});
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

// States and tasks

Builtin state_change(std::string_view usage, Change change) {
    return {usage, [change](Site& site, Out& out) {
                const plist::Mention state = site.rest();
                const auto run = [](Thinker& thinker, const Instruction& it) {
                    if (it.index != no_index)
                        thinker.stack().request(static_cast<Change>(it.bits), it.index);
                    else
                        thinker.report(EventKind::missing, cat("there is no State '", thinker.text(it.name), '\''));
                };
                out.push_back({.run = run,
                               .name = site.linker.intern(state.name),
                               .index = site.linker.state(state, Severity::warning),
                               .bits = static_cast<std::uint64_t>(change)});
            }};
}

void end_state(Thinker& thinker, const Instruction& it) { thinker.stack().request(Change::end, no_index, it.name); }

void add_task(Thinker& thinker, const Instruction& it) {
    const Payload* target = thinker.target();
    Arguments arguments{.text = it.text, .number = it.number};
    if (target != nullptr) {
        arguments.subject = target->subject;
        arguments.position = target->position;
    }
    thinker.tasks().add(static_cast<Placement>(it.second_index), it.index, it.name, arguments,
                        {it.second_number, it.bits != 0});
}

Builtin task_command(std::string_view usage, Placement placement) {
    return {usage, [placement](Site& site, Out& out) {
                constexpr std::string_view timeout = "timeout=";
                Instruction it{.run = add_task,
                               .index = site.linker.lane(site.word()),
                               .second_index = static_cast<std::uint32_t>(placement)};
                const std::string task = site.word().name;
                it.name = site.linker.intern(task);
                const auto& declared = site.vocabulary.tasks;
                if (!declared.empty() && !declared.contains(task) &&
                    site.linker.blueprint.task_factory.find(it.name) == no_index)
                    site.linker.found.add(
                        Severity::error, site.where,
                        cat("unknown task '", task, '\'', site.linker.found.suggestions().among(task, declared)),
                        {Mistake::unknown_task, task});
                std::vector<std::string> text;
                while (!site.words.empty()) {
                    if (site.words.front().starts_with(timeout)) {
                        site.words.front().erase(0, timeout.size());
                        it.second_number = site.number(plist::positive);
                    } else if (std::string word = site.word().name; word == "keep") {
                        it.bits = 1;
                    } else {
                        text.push_back(std::move(word));
                    }
                }
                it.text = site.linker.intern(join_words(text));
                it.number = leading_number(join_words(text));
                out.push_back(it);
            }};
}

// Values and tags

Builtin tag_command(std::string_view usage, bool present) {
    return {usage, [present](Site& site, Out& out) {
                out.push_back({.run = [](Thinker& thinker,
                                         const Instruction& it) { thinker.own().set_tags(it.bits, it.index != 0); },
                               .index = present ? 1U : 0U,
                               .bits = site.linker.tags({site.rest()})});
            }};
}

void compile_set_value(Site& site, Out& out) {
    const std::uint32_t column = site.linker.value(site.word());
    out.push_back({.run = [](Thinker& thinker, const Instruction& it) { thinker.own().set_value(it.index, it.number); },
                   .number = site.number(),
                   .index = column});
}

enum class Quantity : std::uint32_t { alert_level, distance, value, target_value };

/// Nothing if it needs a target and there is none.
std::optional<double> measure(Thinker& thinker, Quantity quantity, std::uint32_t column) {
    const Population& agents = thinker.storage().agents;
    if (quantity == Quantity::alert_level) return AgentContext(thinker).alert_level(thinker.self());
    if (quantity == Quantity::value) return thinker.own().value(column);
    const Payload aim = aim_of(thinker);
    if (quantity == Quantity::distance && aim.position)
        return distance(*aim.position, agents.positions[thinker.slot()]) / thinker.storage().settings.units_per_metre;
    if (quantity == Quantity::target_value && aim.subject != AgentId::none)
        return agents.values[column][slot_of(aim.subject)];
    return std::nullopt;
}

void compare(Thinker& thinker, const Instruction& it) {
    const auto quantity = static_cast<Quantity>(it.second_index);
    const auto measured = measure(thinker, quantity, it.index);
    // Values are floats, and 0.1 must equal the 0.1 that was stored.
    const double limit = quantity >= Quantity::value ? static_cast<float>(it.number) : it.number;
    const bool holds = measured && (it.bits & (*measured < limit ? 1 : *measured == limit ? 2 : 4)) != 0;
    if (const Symbol reply = holds ? it.name : it.text) answer(thinker, reply);
}

void compile_compare(Site& site, Out& out) {
    // Each operator's position, plus one, has a bit for each of less, equal and greater.
    constexpr std::array<std::string_view, 6> operators{"<", "==", "<=", ">", "!=", ">="};
    constexpr std::string_view of_target = "target.";
    plist::Mention input = site.word();
    const Quantity quantity = input.name == "alert_level"         ? Quantity::alert_level
                              : input.name == "distance"          ? Quantity::distance
                              : input.name.starts_with(of_target) ? Quantity::target_value
                                                                  : Quantity::value;
    if (quantity == Quantity::target_value) input.name.erase(0, of_target.size());
    Instruction it{.run = compare,
                   .index = quantity >= Quantity::value ? site.linker.value(input) : no_index,
                   .second_index = static_cast<std::uint32_t>(quantity)};
    const std::string sign = site.word().name;
    const auto* const found = std::ranges::find(operators, sign);
    if (found == operators.end()) throw BadArgument{cat('\'', sign, "' is none of < <= == != >= >")};
    it.bits = static_cast<std::uint64_t>(found - operators.begin()) + 1;
    it.number = site.number();
    it.name = site.linker.intern(site.word().name);
    if (!site.words.empty()) it.text = site.linker.intern(site.word().name);
    out.push_back(it);
}

// The target

constexpr Name target_found = "TARGET_FOUND", nothing_found = "NOTHING_FOUND";
constexpr Name enemy_answers[] = {"NO_ENEMY", "ENEMY_HIDDEN", "ENEMY_VISIBLE"};

void report_search(Thinker& thinker, AgentId found) {
    if (found != AgentId::none) thinker.stack().set_target(found, {});
    answer(thinker, (found != AgentId::none ? target_found : nothing_found).symbol, {.subject = found});
}

Builtin search(std::string_view usage, Instruction::Function run) {
    return {usage, [run](Site& site, Out& out) {
                site.linker.intern(target_found.text);
                site.linker.intern(nothing_found.text);
                Instruction it{.run = run, .index = any_stance};
                if (site.text.name.ends_with(':')) {
                    const auto stance = site.trailing(stance_filter_words);
                    it.index = stance_filter(stance.value_or(any_stance));
                    if (!stance || !site.words.empty()) {
                        const plist::Mention tag = site.rest();
                        site.linker.tags({tag});
                        it.name = Symbol::of(tag.name);
                    }
                }
                out.push_back(it);
            }};
}

enum class Aim : std::uint32_t { none, self, sender, subject, enemy, last_seen, alert, home, next_waypoint };

/// The point after the nearest one, so that following a route needs no memory.
std::optional<Vec3> next_waypoint(AgentContext& ctx) {
    const auto route = ctx.route();
    if (route.empty()) return std::nullopt;
    const auto nearest =
        std::ranges::min_element(route, {}, [&](Vec3 point) { return distance(point, ctx.position(ctx.self())); });
    return route[static_cast<std::size_t>(nearest - route.begin() + 1) % route.size()];
}

void set_target(Thinker& thinker, const Instruction& it) {
    AgentContext ctx(thinker);
    const Memory memory = ctx.memory();
    const Message about = thinker.inbox().message() != nullptr ? *thinker.inbox().message() : thinker.stack().payload();
    switch (static_cast<Aim>(it.index)) {
    case Aim::none: return thinker.stack().set_target(AgentId::none, {});
    case Aim::self: return thinker.stack().set_target(ctx.self(), {});
    case Aim::sender: return thinker.stack().set_target(about.sender, {});
    case Aim::subject: return thinker.stack().set_target(about.subject, about.position);
    case Aim::enemy: return thinker.stack().set_target(memory.enemy, {});
    case Aim::last_seen: return thinker.stack().set_target(AgentId::none, memory.enemy_position);
    case Aim::alert:
        return thinker.stack().set_target(AgentId::none,
                                          memory.cause ? memory.cause_position : ctx.position(ctx.self()));
    case Aim::home: return thinker.stack().set_target(AgentId::none, memory.home);
    case Aim::next_waypoint: return thinker.stack().set_target(AgentId::none, next_waypoint(ctx).value_or(memory.home));
    }
}

void compile_set_target(Site& site, Out& out) {
    constexpr std::array<std::string_view, 9> aims{"none",      "self",  "sender", "subject",      "enemy",
                                                   "last_seen", "alert", "home",   "next_waypoint"};
    const auto aim = site.trailing(aims);
    if (!aim)
        throw BadArgument{
            cat("there is no target '", site.text.argument, '\'', did_you_mean(site.text.argument, aims))};
    out.push_back({.run = set_target, .index = static_cast<std::uint32_t>(*aim)});
}

void scatter_target(Thinker& thinker, const Instruction& it) {
    AgentContext ctx(thinker);
    const Vec3 centre = aim_of(thinker).position.value_or(ctx.position(ctx.self()));
    const auto reach = static_cast<float>(it.number * ctx.units_per_metre() * std::sqrt(ctx.random()));
    const Vec3 point = centre + ctx.heading(360 * ctx.random()) * reach;
    if (thinker.accepts("scatterTarget:", 0, point)) thinker.stack().set_target(AgentId::none, point);
}

// Talking

void compile_broadcast(Site& site, Out& out) {
    constexpr double earshot = 20;
    const auto audience =
        stance_filter(site.trailing(stance_filter_words).value_or(static_cast<std::size_t>(Stance::friendly)));
    double range = earshot;
    if (site.words.size() > 1 && site.words.back().find_first_of("+-.0123456789") == 0) {
        std::rotate(site.words.begin(), site.words.end() - 1, site.words.end());
        range = site.number(plist::non_negative);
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
                   .number = site.number(plist::non_negative),
                   .second_number = site.words.empty() ? default_alarm_share : site.number(plist::zero_to_one)});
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

void compile_check_enemy(Site& site, Out& out) {
    for (const Name reply : enemy_answers) site.linker.intern(reply.text);
    out.push_back({.run = [](Thinker& thinker, const Instruction&) {
        const AgentContext ctx(thinker);
        const AgentId enemy = ctx.memory().enemy;
        answer(thinker, enemy_answers[enemy == AgentId::none ? 0 : ctx.sees(enemy) ? 2 : 1].symbol);
    }});
}

} // namespace

Builtin value_adder(std::string_view usage, bool per_second) {
    return {
        usage, [per_second](Site& site, Out& out) {
            const std::uint32_t column = site.linker.value(site.word());
            const auto add = [](Thinker& thinker, const Instruction& it) {
                thinker.own().set_value(it.index,
                                        thinker.own().value(it.index) + it.number * (it.bits != 0 ? thinker.dt() : 1));
            };
            out.push_back({.run = add, .number = site.number(), .index = column, .bits = per_second ? 1U : 0U});
            if (site.words.empty()) return;
            const auto clamp = [](Thinker& thinker, const Instruction& it) {
                const double number = thinker.own().value(it.index);
                if (number < it.number || number > it.second_number)
                    thinker.own().set_value(it.index, std::clamp(number, it.number, it.second_number));
            };
            const double lowest = site.number();
            out.push_back(
                {.run = clamp, .number = lowest, .second_number = site.number({.lowest = lowest}), .index = column});
        }};
}

const std::vector<Builtin>& shared_builtins() {
    using It = const Instruction&;
    static const std::vector<Builtin> builtins{
        {"doNothing", [](Site&, Out&) {}, false},
        {"rollD: SIDES", compile_roll, false},
        {"dropMessages: MESSAGE, MESSAGE...", compile_drop, false},
        with_name(
            "messageSelf: MESSAGE", [](Thinker& t, It it) { t.inbox().post({{}, it.name}); }, false),
        plain("clearMessages", [](Thinker& t, It) { t.inbox().replace({}); }),

        state_change("pushState: STATE", Change::push),
        state_change("switchState: STATE", Change::replace),
        plain("endState", end_state),
        with_name("endState: OUTCOME", end_state),
        plain("checkAlertLevel", [](Thinker& t, It) { StateContext(t).check_alert_level(); }),
        plain("removeSelf", [](Thinker& t, It) { t.outbox().removals.push_back(t.self()); }),

        task_command("pushTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", Placement::push),
        task_command("queueTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", Placement::queue),
        task_command("switchTask: LANE TASK [TEXT] [timeout=SECONDS] [keep]", Placement::replace),
        {"clearTasks: LANE",
         [](Site& site, Out& out) {
             out.push_back(
                 {.run = [](Thinker& t, It it) { t.tasks().clear(it.index); }, .index = site.linker.lane(site.rest())});
         }},

        with_number("setAlertLevel: LEVEL", [](Thinker& t, It it) { t.alert().set_level(it.number); }),
        with_number("raiseAlertTo: LEVEL", [](Thinker& t, It it) { t.alert().raise_to(it.number); }),
        with_number("addAlert: AMOUNT", [](Thinker& t, It it) { t.alert().add(it.number, subject_of(t)); }),
        with_name("setAlertCause: KIND",
                  [](Thinker& t, It it) {
                      const Payload aim = aim_of(t);
                      t.alert().set_cause(
                          {it.name, aim.subject, aim.position.value_or(t.storage().agents.positions[t.slot()])});
                  }),
        plain("setEnemy", [](Thinker& t, It) { t.alert().set_enemy(subject_of(t)); }),
        plain("forgetEnemy", [](Thinker& t, It) { t.alert().set_enemy(AgentId::none); }),
        {"checkEnemy", compile_check_enemy},

        {"setValue: NAME NUMBER", compile_set_value},
        value_adder("addValue: NAME NUMBER [LOWEST HIGHEST]", false),
        {"compare: INPUT OPERATOR NUMBER MESSAGE [OTHERWISE]", compile_compare},
        tag_command("addTag: TAG", true),
        tag_command("removeTag: TAG", false),

        search("findNearest: [TAG] [friendly|neutral|enemy|any]",
               [](Thinker& t, It it) {
                   report_search(t, AgentContext(t).nearest_neighbor({it.name, stance_of(it.index)}));
               }),
        search("findRandom: [TAG] [friendly|neutral|enemy|any]",
               [](Thinker& t, It it) {
                   report_search(t, AgentContext(t).random_neighbor({it.name, stance_of(it.index)}));
               }),
        search("findSeen", [](Thinker& t, It) { report_search(t, AgentContext(t).nearest_seen()); }),
        {"setTarget: none|self|sender|subject|enemy|last_seen|alert|home|next_waypoint", compile_set_target},
        with_number("scatterTarget: METRES", scatter_target),

        with_name("messageTarget: MESSAGE", [](Thinker& t, It it) { send(t, subject_of(t), it.name, {}, false); }),
        with_name("priorityMessageTarget: MESSAGE",
                  [](Thinker& t, It it) { send(t, subject_of(t), it.name, {}, true); }),
        {"broadcast: MESSAGE [METRES] [friendly|neutral|enemy|any]", compile_broadcast},
        {"raiseAlarm: METRES [SHARE]", compile_alarm},
        {"makeSound: DECIBELS [KIND]", compile_sound},
    };
    return builtins;
}

} // namespace mindstack
