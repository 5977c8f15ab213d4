#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>
import mindstack;
import mindstack.core;
import mindstack.plist;
import mindstack.mind;
import mindstack.commands;
import mindstack.library;

using namespace mindstack;

// A built-in's row does not compile unless it states its Effects.
static_assert(!std::is_default_constructible_v<Effects>);
static_assert(!std::is_constructible_v<Builtin, std::string_view, Builtin::Compile>);

namespace {

using enum EffectKind;

struct Listener final : OutlineListener {
    bool on_command(const OutlinedCommand& /*command*/, std::string_view /*label*/) override { return true; }
    void on_mistake(const CodedDiagnostic& /*mistake*/, std::string_view /*label*/) override {}
};

/// A definition that runs a command when it is sent TRY, by section.
std::string trying(std::string_view section, const std::string& command) {
    const std::string handler = R"({ TRY = ("setTarget: self", ")" + command + "\"); }";
    if (section == "machines") return "{ GLOBAL = " + handler + "; Other = {}; }";
    return "{ behaviours = { idle = {}; }; messages = " + handler + "; }";
}

std::vector<Effect> effects_of(std::string_view section, const std::string& command, const std::string& words = "{}") {
    Diagnostics found;
    Vocabulary vocabulary;
    vocabulary.read(plist::read(words, "v").root, found);
    found.throw_if_failed();
    const Definition definition{
        .value = std::make_shared<const plist::Value>(plist::read(trying(section, command), "d").root)};
    Blueprint blueprint;
    blueprint.lanes.find_or_add(Symbol::of("action"));
    const KindDescriptor& kind = *kind_of(section_named(section));
    Listener listener;
    Outliner outliner(blueprint, vocabulary, dialect_of(kind, Rules::standard), found.suggestions(), listener);
    const Outline outline = kind.outline("d", definition, nullptr, outliner);
    std::vector<Effect> effects;
    for (const Outline::Node& node : outline.nodes)
        for (const Outline::Handler& handler : node.handlers)
            effects.insert(effects.end(), handler.effects.begin(), handler.effects.end());
    return effects;
}

bool is_only(const std::vector<Effect>& effects, EffectKind kind, const std::string& name) {
    return effects.size() == 1 && effects[0].kind == kind && effects[0].name == name;
}

/// A use of a built-in, from its usage: the first of each choice, and none of what is optional.
std::string example_of(const Builtin& builtin) {
    const std::map<std::string, std::string> samples{{"STATE", "Other"},  {"MACHINE", "Other"},     {"LANE", "action"},
                                                     {"NAME", "health"},  {"INPUT", "alert_level"}, {"OPERATOR", "<"},
                                                     {"MESSAGE", "PING"}, {"TASK", "dig"}};
    const CommandText usage = CommandText::split(builtin.usage.substr(0, builtin.usage.find('[')));
    std::string example = usage.name;
    for (const std::string& word : usage.words()) {
        const auto sample = samples.find(word);
        example += ' ' + (sample != samples.end()       ? sample->second
                          : word.find('|') != word.npos ? word.substr(0, word.find('|'))
                                                        : "2");
    }
    return usage.argument.empty() && usage.name.ends_with(':') ? example + " any" : example;
}

/// Whether one of the Effects accounts for a trace record. A record that shows no steering needs none.
bool explains(const std::vector<Effect>& effects, TraceKind kind, std::string_view name) {
    const auto has = [&](std::initializer_list<EffectKind> kinds, bool must_name = false) {
        return std::ranges::any_of(effects, [&](const Effect& effect) {
            return std::ranges::count(kinds, effect.kind) != 0 && (!must_name || effect.name == name);
        });
    };
    switch (kind) {
    case TraceKind::machine_state:
        return has({enters, pushes_machine, switches_machine, pops_machine, clears_machines, pushes_state,
                    switches_state, ends});
    case TraceKind::push: return has({pushes_state, switches_state}, true) || has({ends});
    case TraceKind::pop: return has({switches_state, ends, removes_agent});
    case TraceKind::remove: return has({removes_agent, ends});
    case TraceKind::task_start: return has({starts_task}, true);
    case TraceKind::post:
    case TraceKind::message:
        return name == "TRY" || has({sends, replies}, true) || (name.starts_with("ROLL_") && has({rolls}));
    default: return true;
    }
}

/// The names in the trace records of a command's run that the Effects do not account for.
std::string unexplained(std::string_view section, const std::string& command, const std::vector<Effect>& effects) {
    Library library;
    library.load_text("a.plist", R"({ mindstack = 1; vocabulary = { values = health; };
        machines = { Other = { GLOBAL = {}; }; Below = { GLOBAL = { ENTER = ("setAITo: Subject"); }; }; }; })");
    library.load_text("b.plist",
                      cat("{ mindstack = 1; ", section, " = { Subject = ", trying(section, command), "; }; }"));
    World world(library);
    const AgentId agent = world.spawn(section == "machines" ? "Below" : "Subject");
    world.tick(0.25);
    world.start_tracing();
    world.send_priority(agent, "TRY");
    world.tick(0.25);
    std::string names;
    for (const TraceRecord& record : world.trace())
        if (!explains(effects, record.kind, world.text(record.name))) names += cat('[', world.text(record.name), ']');
    return names;
}

} // namespace

BOOST_AUTO_TEST_CASE(a_built_in_does_nothing_that_steers_without_declaring_it) {
    for (const std::string_view section : {"machines", "brains"})
        for (const auto builtins : {shared_builtins(), kind_of(section_named(section))->builtins()})
            for (const Builtin& builtin : builtins) {
                const std::string command = example_of(builtin);
                BOOST_TEST_CONTEXT(section << ": " << command) {
                    BOOST_TEST(unexplained(section, command, effects_of(section, command)) == "");
                }
            }
}

BOOST_AUTO_TEST_CASE(an_effect_that_is_left_out_would_be_noticed) {
    for (const std::string command :
         {"setStateTo: Other", "setAITo: Other", "exitAI", "clearAIStack", "pushState: Other", "switchState: Other",
          "endState", "removeSelf", "messageSelf: PING", "messageTarget: PING", "checkEnemy", "rollD: 2",
          "pushTask: action dig"})
        BOOST_TEST(unexplained("machines", command, {}) != "", command);
}

BOOST_AUTO_TEST_CASE(an_outline_applies_aliases_and_lets_the_host_override) {
    for (const std::string_view section : {"machines", "brains"}) BOOST_TEST_CONTEXT(section) {
            const std::string aliases = R"({ aliases = { "call:" = "pushState:"; quit = ("endState:", done); }; })";
            BOOST_TEST(is_only(effects_of(section, "call: Other", aliases), pushes_state, "Other"));
            BOOST_TEST(is_only(effects_of(section, "quit early", aliases), ends, "done"));
            BOOST_TEST(effects_of(section, "call: Other").empty());
            BOOST_TEST(effects_of(section, "pushState: Other", R"({ commands = "pushState:"; })").empty());
            BOOST_TEST(
                is_only(effects_of(section, "messageSelf: HI", R"({ commands = "messageSelf:"; })"), sends, "HI"));
        }
    BOOST_TEST(is_only(effects_of("machines", "setStateMachine: Other"), pushes_machine, "Other"));
    BOOST_TEST(effects_of("brains", "setStateMachine: Other").empty());
}

BOOST_AUTO_TEST_CASE(a_code_outlives_the_rewording_of_a_lenient_dialect) {
    Blueprint blank;
    Vocabulary vocabulary{.commands = {"wave"}};
    Diagnostics found;
    Linker linker(blank, found);
    CommandCompiler compiler(linker, vocabulary, {.is_lenient = true});
    compiler.compile("list", std::vector<plist::Mention>{{"wav"}, {"pushState: bob's.plist"}});
    BOOST_TEST_REQUIRE(found.all().size() == 2U);
    BOOST_TEST((found.all()[0].code.mistake == Mistake::unknown_command && found.all()[0].code.name == "wav"));
    BOOST_TEST((found.all()[1].code.mistake == Mistake::missing_state && found.all()[1].code.name == "bob's.plist"));
}
