// States, Tasks and inputs that are written in GDScript.
#include "binder.hpp"

#include <new>

namespace mindstack::godot {
namespace {

/// A Callable that makes an instance of a script, or that evaluates an input.
struct Script {
    Runtime& runtime;
    Variant callable;
};

Script& script_of(void* user) { return *static_cast<Script*>(user); }
/// An instance's memory is a Variant that holds the script's object.
const Variant& object_of(const void* self) { return *static_cast<const Variant*>(self); }

/// Calls MindstackScripted._mst_run_hook.
Variant run_hook(void* user, void* self, Hook hook, const char* method, const List& arguments = {}) {
    static const Name run_hook("_mst_run_hook");
    Runtime& runtime = script_of(user).runtime;
    mst_context_info info{};
    if (runtime.is_closing() || mst_context_get_info(hook.context, &info, sizeof info) != MST_OK) return {};
    hook.agent = info.self;
    const Runtime::Busy busy(runtime, hook);
    return object_of(self).call(run_hook, {info.self, info.dt, method, arguments});
}

Hook in(mst_state_context* state) { return {.context = mst_state_base(state), .state = state}; }
Hook in(mst_task_context* task) { return {.context = mst_task_base(task)}; }

Variant text_of(Hook hook, mst_symbol symbol) {
    const char* text = "";
    mst_context_text(hook.context, symbol, &text);
    return text;
}

/// As a MindstackState.Outcome.
Variant outcome_of(std::uint32_t outcome) {
    switch (outcome) {
    case MST_OUTCOME_SUCCEEDED: return 1;
    case MST_OUTCOME_CANCELLED: return 3;
    case MST_OUTCOME_TIMED_OUT: return 4;
    default: return 2;
    }
}

List fields_of(Hook hook, const mst_message& message) {
    const mst_payload& it = message.payload;
    return {text_of(hook, message.name), it.sender, it.subject, place_or_null(it.position, it.has_position), it.number};
}

/// Sets the fields that a State's definition and a Task's share.
template <class Definition>
void describe_instances(Definition& definition, Text file) {
    definition.instance_size = sizeof(Variant);
    definition.file = file.c_str();
    definition.create = [](void* user, void* self) -> mst_status {
        const Runtime::Busy busy(script_of(user).runtime);
        new (self) Variant(script_of(user).runtime.is_closing() ? Variant() : script_of(user).callable({}));
        return MST_OK;
    };
    definition.destroy = [](void* user, void* self) {
        const Runtime::Busy busy(script_of(user).runtime);
        object_of(self).~Variant();
    };
    definition.save = [](void* user, const void* self, mst_writer* writer) {
        static const Name to_bytes("_mst_to_bytes");
        const Runtime::Busy busy(script_of(user).runtime);
        const Bytes bytes = object_of(self).call(to_bytes).bytes();
        return mst_writer_write(writer, bytes.data(), bytes.size());
    };
    definition.restore = [](void* user, void* self, mst_reader* reader) {
        static const Name from_bytes("_mst_from_bytes");
        std::size_t size = 0;
        mst_reader_remaining(reader, &size);
        Bytes bytes(size);
        const mst_status status = mst_reader_read(reader, bytes.data(), size);
        const Runtime::Busy busy(script_of(user).runtime);
        object_of(self).call(from_bytes, {bytes});
        return status;
    };
}

/// The Library owns the Script once it has taken the definition.
template <class Definition, class Add>
void add_to_library(Runtime& runtime, Text name, Any callable, Definition definition, Add add) {
    auto script = std::make_unique<Script>(Script{runtime, callable});
    definition.user = script.get();
    definition.release = [](void* user) { delete &script_of(user); };
    check(add(runtime.library(), name.c_str(), &definition));
    definition.user = script.release();
}

void on_stimulus(void* user, void* self, mst_state_context* state, const mst_stimulus* stimulus) {
    const List fields{text_of(in(state), stimulus->kind), 0, stimulus->subject, stimulus->position, stimulus->add};
    if (run_hook(user, self, in(state), "_on_stimulus", fields).is_true())
        mst_context_react(in(state).context, stimulus);
}

void add_state(Runtime& runtime, Text name, Text file, Any factory, bool judges_stimuli) {
    mst_state_def def;
    check(mst_state_def_init(&def, sizeof def));
    describe_instances(def, file);
    def.enter = [](void* user, void* self, mst_state_context* state) {
        mst_message message{};
        mst_state_get_payload(state, &message);
        run_hook(user, self, in(state), "_enter", fields_of(in(state), message));
    };
    def.think = [](void* user, void* self, mst_state_context* state) { run_hook(user, self, in(state), "_think"); };
    def.suspend = [](void* user, void* self, mst_state_context* state) { run_hook(user, self, in(state), "_suspend"); };
    def.resume = [](void* user, void* self, mst_state_context* state, mst_symbol outcome) {
        run_hook(user, self, in(state), "_resume", {text_of(in(state), outcome)});
    };
    def.exit = [](void* user, void* self, mst_state_context* state) { run_hook(user, self, in(state), "_exit"); };
    def.on_message = [](void* user, void* self, mst_state_context* state, const mst_message* message) {
        run_hook(user, self, in(state), "_on_message", fields_of(in(state), *message));
    };
    def.on_task_finished = [](void* user, void* self, mst_state_context* state, const mst_task_result* result) {
        run_hook(user, self, in(state), "_on_task_finished",
                 {text_of(in(state), result->name), outcome_of(result->outcome)});
    };
    if (judges_stimuli) def.on_sight = def.on_sound = def.on_stimulus = on_stimulus;
    add_to_library(runtime, name, factory, def, mst_library_add_state);
}

void add_task(Runtime& runtime, Text name, Text file, Any factory) {
    mst_task_def def;
    check(mst_task_def_init(&def, sizeof def));
    describe_instances(def, file);
    def.start = [](void* user, void* self, mst_task_context* task) {
        mst_arguments it{};
        mst_task_get_arguments(task, &it);
        run_hook(
            user, self, in(task), "_start",
            {it.text == nullptr ? "" : it.text, it.number, it.subject, place_or_null(it.position, it.has_position)});
    };
    def.think = [](void* user, void* self, mst_task_context* task) -> std::uint32_t {
        const Variant status = run_hook(user, self, in(task), "_think");
        const bool is_status = status.type() == GDEXTENSION_VARIANT_TYPE_INT && status.id() <= MST_TASK_FAILED;
        return is_status ? static_cast<std::uint32_t>(status.id()) : std::uint32_t{MST_TASK_FAILED};
    };
    def.suspend = [](void* user, void* self, mst_task_context* task) { run_hook(user, self, in(task), "_suspend"); };
    def.resume = [](void* user, void* self, mst_task_context* task) { run_hook(user, self, in(task), "_resume"); };
    def.stop = [](void* user, void* self, mst_task_context* task, std::uint32_t outcome) {
        run_hook(user, self, in(task), "_stop", {outcome_of(outcome)});
    };
    add_to_library(runtime, name, factory, def, mst_library_add_task);
}

// A failure here would spoil the whole batch, so the script reports a fault itself, for the one agent.
void add_input(Runtime& runtime, Text name, Any evaluate, bool takes_target) {
    mst_input_def def;
    check(mst_input_def_init(&def, sizeof def));
    def.takes_target = takes_target ? 1 : 0;
    def.evaluate = [](void* user, const mst_input_batch* batch, float* out, std::size_t count) -> mst_status {
        const Script& script = script_of(user);
        const Runtime::Busy busy(script.runtime);
        for (std::size_t at = 0; at < count; ++at) {
            const mst_agent target = batch->targets == nullptr ? 0 : batch->targets[at];
            out[at] = script.runtime.is_closing()
                          ? 0
                          : static_cast<float>(script.callable({batch->agents[at], target}).number());
        }
        return MST_OK;
    };
    add_to_library(runtime, name, evaluate, def, mst_library_add_input);
}

mst_context* context_of(const Runtime& runtime) {
    if (runtime.hook.context == nullptr) throw std::logic_error("only a running State or Task can do this");
    return runtime.hook.context;
}

mst_state_context* state_of(const Runtime& runtime) {
    if (runtime.hook.state == nullptr) throw std::logic_error("only a running State can do this");
    return runtime.hook.state;
}

/// A refused request has raised an event, which says more than its status.
void request(mst_status status) {
    if (status != MST_REFUSED) check(status);
}

mst_arguments arguments_of(Text text, double number, mst_agent subject, Any place) {
    mst_arguments arguments{.text = text.c_str(), .number = number, .subject = subject};
    arguments.has_position = read_place(place, arguments.position);
    return arguments;
}

// In two of these, `verb` is a MindstackState._Verb, which picks from a table of calls.
void bind_requests() {
    bind("change_state", [](Runtime& runtime, std::size_t verb, Text name, mst_agent subject, Any place) {
        const mst_payload payload = payload_of(0, subject, place, 0);
        const bool has_payload = subject != 0 || payload.has_position != 0;
        const auto change = std::array{mst_state_push, mst_state_switch, mst_state_end}.at(verb);
        request(change(state_of(runtime), name.c_str(), has_payload ? &payload : nullptr));
    });
    bind("give_task", [](Runtime& runtime, std::size_t verb, Text lane, Text name, mst_agent subject, Any place,
                         double number, double timeout) {
        const std::string no_text;
        const mst_arguments arguments = arguments_of(no_text, number, subject, place);
        mst_task_options options;
        check(mst_task_options_init(&options, sizeof options));
        options.timeout = timeout;
        const auto give = std::array{mst_state_push_task, mst_state_switch_task, mst_state_queue_task}.at(verb);
        request(give(state_of(runtime), lane.c_str(), name.c_str(), &arguments, &options, nullptr));
    });
    bind("clear_tasks",
         [](Runtime& runtime, Text lane) { request(mst_state_clear_tasks(state_of(runtime), lane.c_str())); });
    bind("time_in_state", [](Runtime& runtime) {
        double seconds = 0;
        check(mst_state_get_time_in_state(state_of(runtime), &seconds));
        return seconds;
    });
    bind("command", [](Runtime& runtime, Text name, Text text, double number, mst_agent subject, Any place) {
        const mst_arguments arguments = arguments_of(text, number, subject, place);
        check(mst_context_command(context_of(runtime), name.c_str(), &arguments));
    });
    bind("random", [](Runtime& runtime) {
        double fraction = 0;
        check(mst_context_random(context_of(runtime), &fraction));
        return fraction;
    });
    bind("fail", [](Runtime& runtime, Text reason) { check(mst_context_fail(context_of(runtime), reason.c_str())); });
}

} // namespace

void bind_scripts() {
    bind("add_state", [](Runtime& runtime, Text name, Text file, Any factory, bool judges_stimuli) {
        add_state(runtime, name, file, factory, judges_stimuli);
    });
    bind("add_task",
         [](Runtime& runtime, Text name, Text file, Any factory) { add_task(runtime, name, file, factory); });
    bind("add_input", [](Runtime& runtime, Text name, Any evaluate, bool takes_target) {
        add_input(runtime, name, evaluate, takes_target);
    });
    bind_requests();
}

} // namespace mindstack::godot
