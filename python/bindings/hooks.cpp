#include "running.hpp"

// Python's States, Tasks and callbacks as the core sees them, and their contexts as Python sees them.
import mindstack.sending;

namespace mindstack::python {
namespace {

/// What Python's States and Tasks share: an object that the World's facade keeps, under this one's address.
template <class Base>
class Proxy : public Base {
public:
    explicit Proxy(std::uint32_t hook) {
        box_.with_facade([&](const py::object& facade) {
            watches_child_ = py::bool_(call_package("create_object", py::make_tuple(facade, address(), hook)));
        });
    }
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;
    ~Proxy() override {
        try {
            box_.with_facade(
                [&](const py::object& facade) { call_package("destroy_object", py::make_tuple(facade, address())); });
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the facade has gone, and the object with it.
        }
    }

    // Ids are written as such, apart from the text, so that importing a group can renumber them.
    void save(Writer& out) const override {
        box_.with_facade([&](const py::object& facade) {
            const auto [text, agents, tasks] =
                call_package("save_object", py::make_tuple(facade, address())).template cast<Saved>();
            out.write_text(text);
            write_ids(out, agents);
            write_ids(out, tasks);
        });
    }
    void restore(Reader& in) override {
        if (in.remaining() == 0) throw std::runtime_error("it was saved with no fields, as a batched State is");
        const py::str text = to_text(in.read_text());
        const auto agents = read_ids<AgentId>(in);
        const auto tasks = read_ids<TaskId>(in);
        box_.with_facade([&](const py::object& facade) {
            call_package("restore_object", py::make_tuple(facade, address(), text, agents, tasks));
        });
    }
    void shift_origin(Vec3 offset) override {
        box_.skip_if_given_up();
        box_.with_facade(
            [&](const py::object& facade) { call_package("shift_object", py::make_tuple(facade, address(), offset)); });
    }

protected:
    std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(this); }

    /// Calls a method of the object, for what it does.
    template <class Context, class... Argument>
    void call(Context& ctx, py::handle method, const Argument&... argument) {
        run_hook(box_, ctx, [&](const HookObjects& objects) {
            return call_method(method,
                               {objects.object(address()), objects.context(ctx), objects.argument(ctx, argument)...});
        });
    }
    /// Calls one for its answer. Any but the `usual` one goes to the package's function `reader`, which checks it.
    template <class Answer, class Context>
    Answer ask(Context& ctx, py::handle method, py::handle usual, Answer answer, const char* reader) {
        run_hook(box_, ctx, [&](const HookObjects& objects) {
            const py::object object = objects.object(address());
            py::object given = call_method(method, {object, objects.context(ctx)});
            if (!given.is(usual)) answer = call_package(reader, py::make_tuple(object, given)).template cast<Answer>();
            return given;
        });
        return answer;
    }

    WorldBox& box_ = WorldBox::current();
    bool watches_child_ = false; ///< It is a State that overrides `child_goes_on`.

private:
    using Saved = std::tuple<std::string, std::vector<AgentId>, std::vector<TaskId>>;

    template <class Id>
    static void write_ids(Writer& out, const std::vector<Id>& ids) {
        out.write(static_cast<std::uint32_t>(ids.size()));
        for (const Id id : ids) out.write(id);
    }
    template <class Id>
    static std::vector<Id> read_ids(Reader& in) {
        std::vector<Id> ids(in.read_count(sizeof(Id)));
        for (Id& id : ids) in.read(id);
        return ids;
    }
};

class PythonState final : public Proxy<State> {
public:
    using Proxy::Proxy;

    void enter(StateContext& ctx) override { call(ctx, "enter"_name); }
    void think(StateContext& ctx) override {
        if (box_.interrupts() == 0) call(ctx, "think"_name);
    }
    void suspend(StateContext& ctx) override { call(ctx, "suspend"_name); }
    void resume(StateContext& ctx, Symbol outcome) override { call(ctx, "resume"_name, outcome); }
    void exit(StateContext& ctx) override { call(ctx, "exit"_name); }
    void on_message(StateContext& ctx, const Message& message) override { call(ctx, "on_message"_name, message); }
    void on_task_finished(StateContext& ctx, const TaskResult& result) override {
        call(ctx, "on_task_finished"_name, result);
    }
    void on_sight(StateContext& ctx, const Stimulus& sight) override { call(ctx, "on_sight"_name, sight); }
    void on_sound(StateContext& ctx, const Stimulus& sound) override { call(ctx, "on_sound"_name, sound); }
    void on_stimulus(StateContext& ctx, const Stimulus& stimulus) override { call(ctx, "on_stimulus"_name, stimulus); }
    void on_sight_lost(StateContext& ctx, const Stimulus& sight) override { call(ctx, "on_sight_lost"_name, sight); }
    bool child_goes_on(StateContext& ctx) override {
        return !watches_child_ || box_.interrupts() != 0 ||
               ask(ctx, "child_goes_on"_name, Py_True, true, "read_child_goes_on");
    }
};

class PythonTask final : public Proxy<Task> {
public:
    using Proxy::Proxy;

    void start(TaskContext& ctx) override { call(ctx, "start"_name); }
    TaskStatus think(TaskContext& ctx) override {
        if (box_.interrupts() != 0) return TaskStatus::running;
        return ask(ctx, "think"_name, Py_None, TaskStatus::running, "read_task_status");
    }
    void suspend(TaskContext& ctx) override { call(ctx, "suspend"_name); }
    void resume(TaskContext& ctx) override { call(ctx, "resume"_name); }
    void stop(TaskContext& ctx, TaskOutcome outcome) override { call(ctx, "stop"_name, outcome); }
};

template <class Object>
Factory factory_of(std::uint32_t hook) {
    return {sizeof(Object), alignof(Object), [hook](void* storage) { return ::new (storage) Object(hook); }};
}

/// Calls a function of the package that returns an array with a row for each of `out`.
template <class Row, class... Arguments>
void fill_from_hook(std::span<Row> out, const char* function, const Arguments&... arguments) {
    WorldBox& box = WorldBox::current();
    box.skip_if_given_up();
    box.with_facade([&](const py::object& facade) {
        const py::object array = call_package(function, py::make_tuple(facade, arguments...));
        const auto rows = array.cast<Rows<const Row>>();
        std::copy_n(rows.begin(), std::min(rows.size(), out.size()), out.begin());
    });
}

std::span<const AgentId> neighbors_with(AgentContext& ctx, const std::vector<Name>& tags,
                                        const std::vector<Name>& without_tags, std::optional<Stance> stance) {
    return ctx.neighbors_with(tags, without_tags, stance);
}

void bind_agent_context(py::module_& module) {
    module.def("time", in_hook(&AgentContext::time))
        .def("dt", in_hook(&AgentContext::dt))
        .def("random", in_hook(&AgentContext::random))
        .def("tuning", in_hook(&AgentContext::tuning))
        .def("up", in_hook(&AgentContext::up))
        .def("units_per_metre", in_hook(&AgentContext::units_per_metre))
        .def("heading", in_hook(&AgentContext::heading))
        .def("stance_towards", in_hook(&AgentContext::stance_towards))
        .def("set_value", in_hook(&AgentContext::set_value))
        .def("set_tag", in_hook(&AgentContext::set_tag))
        .def("neighbors", in_hook(&AgentContext::neighbors))
        .def("neighbors_with", in_hook(neighbors_with))
        .def("nearest_neighbor", in_hook(&AgentContext::nearest_neighbor))
        .def("random_neighbor", in_hook(&AgentContext::random_neighbor))
        .def("sees", in_hook(&AgentContext::sees))
        .def("nearest_seen", in_hook(&AgentContext::nearest_seen))
        .def("alert_level", in_hook(&AgentContext::alert_level))
        .def("alert_index", in_hook(&AgentContext::alert_index))
        .def("alert_threshold", in_hook(&AgentContext::alert_threshold))
        .def("set_alert_level", in_hook(&AgentContext::set_alert_level))
        .def("raise_alert_to", in_hook(&AgentContext::raise_alert_to))
        .def("add_alert", in_hook(&AgentContext::add_alert))
        .def("memory", in_hook(&AgentContext::memory))
        .def("set_enemy", in_hook(&AgentContext::set_enemy))
        .def("set_alert_cause", in_hook(&AgentContext::set_alert_cause))
        .def("react", in_hook(&AgentContext::react))
        .def("route", in_hook(&AgentContext::route))
        .def("post", in_hook(&AgentContext::post))
        .def("send_priority", in_hook(&AgentContext::send_priority))
        .def("broadcast", in_hook(&AgentContext::broadcast))
        .def("raise_alarm", in_hook(+[](AgentContext& ctx, float range, std::optional<double> share) {
                 share ? ctx.raise_alarm(range, *share) : ctx.raise_alarm(range);
             }))
        .def("make_sound", in_hook(&AgentContext::make_sound))
        .def("command", in_hook(&AgentContext::command))
        .def("spawn", in_hook(&AgentContext::spawn))
        .def("remove", in_hook(&AgentContext::remove))
        .def("fail", in_hook(&AgentContext::fail));
}

void bind_context_bearings(py::module_& module) {
    module.def("awareness", in_hook(&AgentContext::awareness))
        .def("scale_senses", in_hook(&AgentContext::scale_senses))
        .def("hold_alert", in_hook(&AgentContext::hold_alert))
        .def("waypoint", in_hook(&AgentContext::waypoint))
        .def("pass_waypoint", in_hook(&AgentContext::pass_waypoint))
        .def("ask_path", in_hook(&AgentContext::ask_path))
        .def("path_to", in_hook(&AgentContext::path_to))
        .def("give_up", in_hook(&AgentContext::give_up));
}

void bind_context_ties(py::module_& module) {
    module.def("recall", in_hook(&AgentContext::recall))
        .def("remember", in_hook(&AgentContext::remember))
        .def("world_value", in_hook(&AgentContext::world_value))
        .def("set_world_value", in_hook(&AgentContext::set_world_value))
        .def("add_world_value", in_hook(&AgentContext::add_world_value))
        .def("relation", in_hook(&AgentContext::relation))
        .def("set_relation", in_hook(&AgentContext::set_relation))
        .def("set_stance_towards", in_hook(&AgentContext::set_stance_towards))
        .def("claims_on", in_hook(&AgentContext::claims_on))
        .def("holds_claim", in_hook(&AgentContext::holds_claim))
        .def("claim", in_hook(&StateContext::claim))
        .def("release_claims", in_hook(&StateContext::release_claims));
}

} // namespace

AgentContext* running_context(const WorldBox& box) {
    const RunningHook* const hook = RunningHook::innermost;
    return hook != nullptr && &hook->box == &box ? std::get<AgentContext*>(hook->contexts) : nullptr;
}

bool is_in_input(const WorldBox& box) {
    const RunningHook* const hook = RunningHook::innermost;
    return hook != nullptr && &hook->box == &box && running_context(box) == nullptr;
}

Factory python_state(std::uint32_t hook) { return factory_of<PythonState>(hook); }
Factory python_task(std::uint32_t hook) { return factory_of<PythonTask>(hook); }

CommandCallback python_command(std::uint32_t hook) {
    return [hook](CommandContext& ctx) {
        run_hook(WorldBox::current(), ctx,
                 [&](const HookObjects& objects) { return call_with(objects.function(hook), objects.context(ctx)); });
    };
}

InputCallback python_input(std::uint32_t hook) {
    return [hook](const InputBatch& batch, std::span<float> out) {
        const RunningHook running(WorldBox::current());
        const auto ask = [&] {
            fill_from_hook(out, "run_input", hook, to_buffer(batch.agents), to_buffer(batch.targets),
                           to_buffer(batch.keys), to_buffer(batch.target_keys));
        };
        QuietInputs::current() != nullptr ? WorldBox::current().without_raising(ask) : ask();
    };
}

QueryCallback python_queries() {
    return [](std::span<const Query> queries, std::span<float> fractions) {
        fill_from_hook(fractions, "run_queries", to_buffer(queries));
    };
}

AnswerCallback python_answers() {
    return [](std::span<const Query> queries, std::span<QueryAnswer> answers) {
        fill_from_hook(answers, "run_answers", to_buffer(queries));
    };
}

void bind_contexts(py::module_& module) {
    py::module_ contexts = module.def_submodule("context", "Each function takes the token of the running hook.");
    bind_agent_context(contexts);
    bind_context_bearings(contexts);
    bind_context_ties(contexts);
    contexts.def("payload", in_hook(&StateContext::payload))
        .def("time_in_state", in_hook(&StateContext::time_in_state))
        .def("check_alert_level", in_hook(&StateContext::check_alert_level))
        .def("push_state", in_hook(&StateContext::push_state))
        .def("switch_state", in_hook(&StateContext::switch_state))
        .def("supervise", in_hook(&StateContext::supervise))
        .def("end_state", in_hook(&StateContext::end_state))
        .def("push_task", in_hook(&StateContext::push_task))
        .def("queue_task", in_hook(&StateContext::queue_task))
        .def("switch_task", in_hook(&StateContext::switch_task))
        .def("clear_tasks", in_hook(&StateContext::clear_tasks))
        .def("front_task", in_hook(&StateContext::front_task))
        .def("task", in_hook(&TaskContext::task))
        .def("arguments", in_hook(&TaskContext::arguments))
        .def("elapsed", in_hook(&TaskContext::elapsed));
}

} // namespace mindstack::python
