module mindstack.commands;

import mindstack.std;
import mindstack.sending;

// The built-ins that remember other agents, claim them, or make them.
namespace mindstack {
namespace {

using Out = std::vector<Instruction>;
using Site = CommandSite;
using It = const Instruction&;

constexpr Name spawn_answers[] = {words::spawned};
constexpr std::string_view at_target = " at target";

std::string doubt_unless_in(const NameList& known, std::string_view kind, std::string_view name,
                            const Blueprint& blueprint) {
    return known.find(Symbol::of(name)) != no_index ? "" : unknown_name(known, blueprint.names, kind, name);
}

std::string doubt_entry(const CommandText& text, const Blueprint& blueprint) {
    return doubt_unless_in(blueprint.entry_names, entry_kind, text.argument, blueprint);
}

std::string doubt_purpose(const CommandText& text, const Blueprint& blueprint) {
    return doubt_unless_in(blueprint.purposes, "claim", text.argument.substr(0, text.argument.find(' ')), blueprint);
}

std::string_view archetype_in(std::string_view argument) {
    return argument.ends_with(at_target) ? argument.substr(0, argument.size() - at_target.size()) : argument;
}

std::string doubt_spawn(const CommandText& text, const Blueprint& blueprint) {
    const std::string_view name = archetype_in(text.argument);
    if (blueprint.spawned_names.find(Symbol::of(name)) != no_index) return {};
    return cat("the vocabulary's 'spawns' does not list '", name, '\'');
}

Builtin::Compile with_entry(Instruction::Function run) {
    return [run](Site& site, Out& out) {
        const plist::Mention entry = site.word();
        site.linker.number_in(site.linker.blueprint.entry_names, entry_kind, entry);
        out.push_back({.run = run, .name = Symbol::of(entry.name)});
    };
}

void remember(Thinker& thinker, It it) {
    const Payload aim = aim_of(thinker);
    if (!aims(aim)) return;
    // Another agent is followed wherever it goes, but an agent that remembers itself means the place.
    if (aim.subject == thinker.self()) return thinker.ties().remember(it.name, AgentId::none, aim.position);
    thinker.ties().remember(it.name, aim.subject, thinker.target()->position);
}

void remember_place(Thinker& thinker, It it) {
    if (const auto place = aim_of(thinker).position) thinker.ties().remember(it.name, AgentId::none, place);
}

Symbol read_purpose(Site& site) {
    const plist::Mention purpose = site.word();
    site.linker.number_in(site.linker.blueprint.purposes, "claim", purpose);
    return Symbol::of(purpose.name);
}

void compile_claim(Site& site, Out& out) {
    out.push_back({.run = [](Thinker& t, It it) { t.claims().ask(subject_of(t), it.name, it.number); },
                   .name = read_purpose(site),
                   .number = site.words.empty() ? 0 : site.number()});
}

void compile_release(Site& site, Out& out) {
    out.push_back(
        {.run = [](Thinker& t, It it) { t.claims().release(t.mind().top, it.name); }, .name = read_purpose(site)});
}

void spawn(Thinker& thinker, It it) {
    const std::optional<Vec3> place = it.bits != 0 ? aim_of(thinker).position : std::nullopt;
    if (it.bits == 0 || place) request_spawn(thinker, it.index, place);
}

void compile_spawn(Site& site, Out& out) {
    const Blueprint& blueprint = site.linker.blueprint;
    const std::string argument = site.rest().name;
    const std::string_view name = archetype_in(argument);
    const std::uint32_t archetype = blueprint.find_archetype(Symbol::of(name));
    if (archetype == no_index) {
        const bool suggests = site.linker.found.suggestions().afford(blueprint.archetype_names.size());
        throw BadArgument{cat("there is no archetype or State '", name, '\'',
                              suggests ? blueprint.archetype_names.suggest(name, blueprint.names) : "")};
    }
    out.push_back({.run = spawn, .index = archetype, .bits = name != argument ? 1U : 0U});
}

} // namespace

void aim_at_entry(Thinker& thinker, const Instruction& it) {
    const Recollection held = recall(thinker.storage(), thinker.slot(), it.name);
    thinker.stack().set_target(held.agent, held.position);
}

std::vector<Builtin> tie_builtins() {
    using enum EffectKind;
    return {
        {"remember: ENTRY", Effects::none(), with_entry(remember), true, doubt_entry},
        {"rememberPlace: ENTRY", Effects::none(), with_entry(remember_place), true, doubt_entry},
        {"forget: ENTRY", Effects::none(),
         with_entry([](Thinker& t, It it) { t.ties().remember(it.name, AgentId::none, {}); }), true, doubt_entry},
        {"claim: PURPOSE [SCORE]", Effects(replies, words::claim_messages).later(), compile_claim, true, doubt_purpose},
        {"release: PURPOSE", Effects::none(), compile_release, true, doubt_purpose},
        {"spawn: ARCHETYPE [at target]", Effects(replies, spawn_answers).later(), compile_spawn, true, doubt_spawn},
    };
}

} // namespace mindstack
