// What the tests of Worlds share. Include it last: it imports the library.
#pragma once

#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
import mindstack;

using namespace mindstack;

inline std::string join(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// What a call throws, or "accepted".
inline std::string refusal(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

inline boost::test_tools::assertion_result says(std::string_view text, std::string_view part) {
    boost::test_tools::assertion_result result(contains(text, part));
    result.message() << '"' << text << "\" does not say \"" << part << '"';
    return result;
}

#define CHECK_SAYS(text, part) BOOST_CHECK(says(text, part))
#define CHECK_REFUSES(call, part) CHECK_SAYS(refusal([&] { call; }), part)

/// The hooks of a code State, as functions.
struct Script {
    using Hook = std::function<void(StateContext&)>;

    Hook enter, think, suspend, resume, exit;
    std::function<void(StateContext&, const Message&)> on_message;
    std::function<void(StateContext&, const TaskResult&)> on_task_finished;
    std::function<void(StateContext&, const Stimulus&)> on_sound, on_stimulus;
};

/// Runs a Script, and logs every hook but `think`.
class ScriptedState final : public State {
public:
    ScriptedState(std::string name, const Script& script, std::vector<std::string>& log)
        : name_(std::move(name)), script_(script), log_(log) {}

    void enter(StateContext& ctx) override { run("enter", script_.enter, ctx); }
    void think(StateContext& ctx) override {
        if (script_.think) script_.think(ctx);
    }
    void suspend(StateContext& ctx) override { run("suspend", script_.suspend, ctx); }
    void resume(StateContext& ctx, Symbol outcome) override {
        run(outcome ? "resume " + std::string(ctx.text(outcome)) : "resume", script_.resume, ctx);
    }
    void exit(StateContext& ctx) override { run("exit", script_.exit, ctx); }
    void on_message(StateContext& ctx, const Message& message) override {
        run(std::string(ctx.text(message.name)), script_.on_message, ctx, message);
    }
    void on_task_finished(StateContext& ctx, const TaskResult& result) override {
        constexpr std::array outcomes{" succeeded", " failed", " timed out", " cancelled"};
        run(std::string(ctx.text(result.name)) + outcomes.at(static_cast<std::size_t>(result.outcome)),
            script_.on_task_finished, ctx, result);
    }
    void on_sound(StateContext& ctx, const Stimulus& sound) override {
        if (script_.on_sound)
            script_.on_sound(ctx, sound);
        else
            ctx.react(sound);
    }
    void on_stimulus(StateContext& ctx, const Stimulus& stimulus) override {
        if (script_.on_stimulus)
            script_.on_stimulus(ctx, stimulus);
        else
            State::on_stimulus(ctx, stimulus);
    }

private:
    template <class Hook, class... Arguments>
    void run(const std::string& what, const Hook& hook, Arguments&... arguments) {
        log_.push_back(name_ + '.' + what);
        if (hook) hook(arguments...);
    }

    std::string name_;
    const Script& script_;
    std::vector<std::string>& log_;
};

/// Holds a World once a test has made one. Using it before that fails the test, where an optional would be undefined.
class WorldSlot {
public:
    template <class... Given>
    World& emplace(Given&&... given) {
        return world_.emplace(std::forward<Given>(given)...);
    }
    WorldSlot& operator=(World&& world) {
        world_ = std::move(world);
        return *this;
    }
    void reset() { world_.reset(); }

    World& operator*() { return made(world_); }
    World* operator->() { return &made(world_); }
    const World* operator->() const { return &made(world_); }

private:
    static auto made(auto& world) -> decltype(*world) {
        if (!world) throw std::logic_error("the test has no World");
        return *world;
    }

    std::optional<World> world_;
};

/// A Library and a World, with what happens in them as text.
struct Stage {
    std::vector<std::string> log;
    std::map<std::string, Script> scripts;
    Library library;
    WorldSlot world;

    Stage() = default;
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() {
        // The World runs exit hooks as it ends, and by then the test's own variables are gone.
        for (auto& script : scripts) script.second = {};
    }

    /// The sections of a definitions file.
    void define(const std::string& sections) { library.load_text("test.plist", "{ mindstack = 1; " + sections + " }"); }
    /// Registers a State, whose Script may be filled in at any time.
    Script& script(const std::string& name, CodeOptions options = {}) {
        if (!scripts.contains(name))
            library.add_state(
                name,
                {sizeof(ScriptedState), alignof(ScriptedState),
                 [this, name](void* storage) { return new (storage) ScriptedState(name, scripts[name], log); }},
                std::move(options));
        return scripts[name];
    }
    World& start(const Settings& settings = {}, HostOptions host = {}) {
        return world.emplace(library, settings, std::move(host));
    }
    void run(double seconds, double dt = 0.125) {
        for (int tick = 0; tick < static_cast<int>(seconds / dt + 1e-6); ++tick) world->tick(dt);
    }

    std::string text(Symbol symbol) const { return std::string(world->text(symbol)); }
    std::string hooks() { return join(std::exchange(log, {})); }
    std::string stack(AgentId agent) const {
        std::vector<std::string> names;
        for (const StateInfo& state : world->stack(agent)) names.push_back(text(state.name));
        return join(names);
    }
    std::string activity(AgentId agent) const { return text(world->stack(agent).back().activity); }
    std::string commands() {
        constexpr std::array kinds{"", "start ", "suspend ", "resume ", "cancel ", "removed", "spawned "};
        std::vector<std::string> rows;
        for (const Command& row : world->drain_commands())
            rows.push_back(kinds.at(static_cast<std::size_t>(row.kind)) + text(row.name) +
                           (row.text ? ' ' + text(row.text) : ""));
        return join(rows);
    }
    std::string events() {
        std::vector<std::string> lines;
        for (const Event& event : world->drain_events()) lines.push_back(event.to_string());
        return join(lines);
    }
};
